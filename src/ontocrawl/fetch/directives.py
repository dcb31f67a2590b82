"""`noindex` and `nofollow`, in meta tags and in X-Robots-Tag."""

from collections.abc import Iterator, Mapping, Sequence

from ontocrawl.fetch.settings import ROBOT_NAME
from ontocrawl.late import late_compile

_ADDRESSEE = late_compile(r"\s*(?!max-|unavailable_after)([a-z][\w-]*)(?:/[\w.]+)?\s*:")
# "max-image-preview: none" is not "none".
_NOT_A_WORD = late_compile(r"max-[\w-]+\s*:\s*[\w-]+|[,;]")


def directives(robots_tag: str | None, meta: Mapping[str, Sequence[str]]) -> tuple[bool, bool]:
    """Return whether a page may be indexed, and whether its links may be followed."""
    rules = [*meta.get("robots", ()), *meta.get(ROBOT_NAME, ()), *(_for_us(robots_tag) if robots_tag else ())]
    if not rules:
        return True, True
    words = set(_NOT_A_WORD.sub(" ", " ".join(rules).lower()).split())
    return words.isdisjoint(("noindex", "none")), words.isdisjoint(("nofollow", "none"))


def _for_us(robots_tag: str) -> Iterator[str]:
    """Yield our rules of headers joined by semicolons. A robot's name holds until the next name or header."""
    for header in robots_tag.lower().split(";"):
        is_ours = True
        for rule in header.split(","):
            if addressee := _ADDRESSEE.match(rule):
                is_ours = addressee[1] == ROBOT_NAME
            if is_ours:
                yield rule[addressee.end() :] if addressee else rule
