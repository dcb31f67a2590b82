"""`noindex` and `nofollow`, in meta tags and in X-Robots-Tag."""

import re
from collections.abc import Iterator, Mapping, Sequence

from ontocrawl.fetch.settings import ROBOT_NAME

_ADDRESSEE = re.compile(r"\s*(?!max-|unavailable_after)([\w-]+)\s*:")
# "max-image-preview: none" is not "none".
_NOT_A_WORD = re.compile(r"max-[\w-]+\s*:\s*[\w-]+|[,;]")


def directives(robots_tag: str | None, meta: Mapping[str, Sequence[str]]) -> tuple[bool, bool]:
    """Whether a page may be indexed, and whether its links may be followed."""
    rules = [*meta.get("robots", ()), *meta.get(ROBOT_NAME, ()), *_for_us(robots_tag or "")]
    words = set(_NOT_A_WORD.sub(" ", " ".join(rules).lower()).split())
    return words.isdisjoint(("noindex", "none")), words.isdisjoint(("nofollow", "none"))


def _for_us(robots_tag: str) -> Iterator[str]:
    """Headers are joined by semicolons. One that starts with a robot's name is for that robot alone."""
    for header in robots_tag.lower().split(";"):
        addressee = _ADDRESSEE.match(header)
        if addressee is None:
            yield header
        elif addressee[1] == ROBOT_NAME:
            yield header[addressee.end() :]
