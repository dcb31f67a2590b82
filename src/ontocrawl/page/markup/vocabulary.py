"""The types of schema.org, and which is a kind of which."""

import re
from functools import cache, lru_cache

from ontocrawl.late import late_compile
from ontocrawl.text.word_lists import word_table

PACKAGE = "ontocrawl.page.markup"

_MEMBER = late_compile(r"(?P<prefix>https?://(?:www\.)?schema\.org/|schema:)?(?P<name>(?:[A-Z][a-z]+){1,6})")
# Members repeat the name of their enumeration: EventCancelled, NewCondition, OnlineEventAttendanceMode.
_ENUMERATION = late_compile(r"^Event(?=[A-Z])|(?<=.)(?:Condition|EventAttendanceMode)$")


@lru_cache(maxsize=1024)
def with_supertypes(types: tuple[str, ...]) -> frozenset[str]:
    """Return these types and all that schema.org puts above them, in lower case."""
    own = frozenset(map(str.lower, types))
    return own.union(*(with_supertypes(_parents()[name]) for name in own if name in _parents()))


def is_known_type(name: str) -> bool:
    return name.lower() in _parents()


def gloss_of(name: str) -> str:
    """Return the telling words of what schema.org says of a property, or the empty string if it has no such."""
    return word_table(PACKAGE, "property_glosses").get(name.lower(), "")


def member_words(value: str, is_sure: bool = True) -> str | None:
    """Return `in stock` for `https://schema.org/InStock`, or None for what is no member of an enumeration.

    Sites also write the bare name. That looks like many a brand, so it counts only if one need not be sure.
    """
    member = _MEMBER.fullmatch(value)
    if member is None or (is_sure and not member["prefix"]):
        return None
    return " ".join(re.findall("[A-Z][a-z]+", _ENUMERATION.sub("", member["name"]))).lower()


@cache
def _parents() -> dict[str, tuple[str, ...]]:
    return {name.lower(): tuple(parents.split()) for name, parents in word_table(PACKAGE, "types").items()}
