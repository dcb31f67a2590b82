"""Cuts a list of authors into names, each in given-family order."""

import re
from collections.abc import Iterator
from functools import lru_cache

from ontocrawl.scholarly.citations.words import word_of
from ontocrawl.text.folding import key
from ontocrawl.values.lexicon import PARTICLES

#: A name has at most this many words, initials and particles aside.
MOST_WORDS = 4

#: The same authors recur all through a list.
_remembered = lru_cache(maxsize=2048)

_NAME_KINDS = frozenset(
    {
        "given",
        "family",
        "Rare",
        "rare",
        "either",
        "capitals",
        "acronym",
        "function",
        "self",
        "country",
        "month",
        "particle",
    }
)
_NOISE = re.compile(
    r"\([^()]*\)|\[[^\[\]]*\]|\bet\.? al\b\.?|\b(?:and )?(?:\d+ (?:more|other)s?\b(?: authors?)?|others\b)"
    r"|^\W*(?i:(?:joint(?:ly)? (?:work )?)?with\b|by\b|w/|(?:co-?)?authors?(?:\(s\))?:)"
    r"|\S{1,64}@\S+|\b(?:Prof|Dr|PhD)\b\.?|,? \b(?:Jr|Sr|II|III)\b\.?"
)
_BRACKETED_BYLINE = re.compile(r"^[(\[]([^()\[\]]*)[)\]]\W*$")
_NOT_NAME = re.compile(r"[^\w\s.,;&·•|…'’‐\u0300-\u036f-]|[\d_¹²³⁴α]")
_JOINT = re.compile(r"\s*(?:[;&·•|…\n]|\.{3}|\b(?:and|und|AND)\b(?!-))\s*")
_INITIALS = re.compile(r"(?:[^\W\d_a-z]\.?[ ‐-]*){1,4}")
_JOINED_INITIALS = re.compile(r"(?<=\b[^\W\d_a-z]\.)(?=[^\W\d_a-z][a-z])")


def split_authors(text: str) -> list[str]:
    """A line feed in `text` parts two names."""
    text = _BRACKETED_BYLINE.sub(r"\1", text)
    text = _NOT_NAME.sub("", _NOISE.sub(" ", text.replace("，", ";").replace("、", ";")))
    groups = [[part for raw in group.split(",") if (part := _tidied(raw))] for group in _JOINT.split(text)]
    groups = [group for group in groups if group]
    inverted = all(len(group) == 2 for group in groups) and any(_is_single(group[0]) for group in groups)
    names = [f"{given} {family}" for family, given in groups] if inverted else [n for g in groups for n in _names(g)]
    return list(dict.fromkeys(name for name in map(_spelled, names) if _is_name(name)))


@_remembered
def _tidied(part: str) -> str:
    part = " ".join(_JOINED_INITIALS.sub(" ", part).split()).lstrip(".-‐'’ ").rstrip("-‐ ")
    return part if re.search(r"\b[^\W\d_]\.$", part) else part.rstrip(". ")


@_remembered
def _is_initials(part: str) -> bool:
    return bool(_INITIALS.fullmatch(part)) and part.isupper() and (len(part) < 4 or not part.isalpha())


@_remembered
def _is_single(part: str) -> bool:
    """Whether it is one family name, with any particles."""
    *particles, last = part.split()
    return all(word in PARTICLES for word in particles) and not _is_initials(last)


def _names(parts: list[str]) -> Iterator[str]:
    at = 0
    while at < len(parts):
        part, following = parts[at], parts[at + 1] if at + 1 < len(parts) else ""
        has_initials = any(map(_is_initials, part.split()))
        if following and (
            (_is_initials(following) and not has_initials) or (_is_single(part) and _is_given(following))
        ):
            yield f"{following} {part}"
            at += 2
        elif _has_stray_comma(parts[at : at + 3]):
            yield f"{part} {following}"
            at += 2
        else:
            yield _turned(part)
            at += 1


def _has_stray_comma(parts: list[str]) -> bool:
    """As in "J.-A., Doe", unless the family name goes with initials that follow it."""
    first, *rest = parts
    return (
        bool(rest) and "." in first and _is_initials(first) and _is_single(rest[0]) and not any(map(_is_initials, rest))
    )


def _is_given(part: str) -> bool:
    first, *rest = part.split()
    return not _is_initials(first) or not rest or (len(first) == 2 and _is_initials(rest[-1]))


@_remembered
def _turned(name: str) -> str:
    """`Doe JA` is `J. A. Doe`."""
    words = name.split()
    family = next((at for at in range(len(words), 0, -1) if not _is_initials(words[at - 1])), 0)
    if not family or family == len(words) or _is_initials(words[0]):
        return name
    if name.isupper() and word_of(words[-1].title()).kind == "family":
        return name
    initials = (" ".join(f"{letter}." for letter in word) if word.isalpha() else word for word in words[family:])
    return " ".join([*initials, *words[:family]])


@_remembered
def _spelled(name: str) -> str:
    return " ".join(word.title() if word.isupper() and not _is_initials(word) else word for word in name.split())


@_remembered
def _is_name(name: str) -> bool:
    """One word may be an ordinary one, as many family names are."""
    words = [word for word in name.split() if word.lower() not in PARTICLES and not _is_initials(word)]
    ordinary = sum(word_of(word).kind not in _NAME_KINDS and "-" not in word for word in words)
    has_parts = " " in name or not name.isascii() or name.count(".") > 1
    is_body = any(word_of(word).kind in ("school", "meeting", "genre") for word in words) and len(words) > 1
    return len(key(name)) > 1 and not is_body and has_parts and len(words) <= MOST_WORDS and ordinary <= 1
