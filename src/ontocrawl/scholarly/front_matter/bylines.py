"""Cuts one line into the names of people that open it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from ontocrawl.page import Span
from ontocrawl.scholarly.front_matter.head import BREAK, MARK, WIDE, Line
from ontocrawl.scholarly.front_matter.name_shapes import INITIALS, PARTICLES, Likeness, is_given, likeness
from ontocrawl.values.emails import find_emails
from ontocrawl.values.names import HONORIFIC

LONGEST_BYLINE = 1500
SIGNS = "*∗⋆★†‡§¶✉♣♠♦♢◇⋄♡♥♯♭♮"
MEMBERSHIP = re.compile(r"\b(?:(?:Senior|Student|Life|Graduate|Associate)\s)*(?:Member|Fellow),?\s[A-Z]{3,5}\b")

_SEPARATOR = re.compile(
    rf"[{MARK}{WIDE},;·•⋅|&{SIGNS}\d]+|(?<=[\s,])(?:and|AND|und|et)\s|^(?:and|AND|[Bb]y|BY|Authors?:)\s"
)
_ASIDE = re.compile(rf"\([^()]{{0,60}}\)|\[[^\[\]]{{0,40}}\]|{MEMBERSHIP.pattern}")
_TRIMMED = re.compile(rf"(?:{HONORIFIC}\.? )*([^\W\d_].*?)(?: (?:[a-z]|ID|iD|Jr\.?|III?|Ph\.?D))*[\W_]*$", re.DOTALL)
_MARKED = re.compile(rf",? ?[{MARK}{SIGNS}]")
_WORD = re.compile(r"(?:[A-Z]\.)+(?=[A-Z][a-z])|\S+")
_HOUSE_NUMBER = re.compile(r"\d|[^,]+ \d{2}")


@dataclass(frozen=True, slots=True)
class _Name:
    start: int
    end: int
    likeness: Likeness


def names_in(line: Line, among_authors: bool = False) -> list[Span]:
    """`among_authors` says that the line is set like the authors' lines, so that an unknown name will do."""
    names, sure = _names(line.marked[:LONGEST_BYLINE])
    return [(line.start + name.start, line.start + name.end) for name in names] if sure or among_authors else []


def is_phrase(line: Line) -> bool:
    """Whether all that could be names in a line are ordinary words."""
    return all(name.likeness is Likeness.PHRASE for name in _names(line.marked[:LONGEST_BYLINE])[0])


def without_emails(text: str) -> str:
    for found in find_emails(text.replace(BREAK, " ")):
        text = text[: found.start] + ";" * (found.end - found.start) + text[found.end :]
    return re.sub(r"(?<!\S)\S*@\S*|https?://\S+|\b[Ee]-?mails?\b:?", lambda rest: ";" * len(rest[0]), text)


@lru_cache(maxsize=256)
def _names(marked: str) -> tuple[tuple[_Name, ...], bool]:
    """The names, and whether the line proves by itself that they are names."""
    text = _ASIDE.sub(lambda aside: " " * len(aside[0]), without_emails(marked))
    names, whole = _leading(text, 0)
    # "Grand Avenue, Springfield" opens like a name too.
    if not names or (len(names) == 1 and _HOUSE_NUMBER.match(text.lstrip(f"{MARK} "))):
        return (), False
    likely = [name for name in names if name.likeness >= Likeness.POSSIBLE]
    is_marked = not text.startswith(MARK) and any(_MARKED.match(text, name.end) for name in likely)
    sure = any(name.likeness is Likeness.SURE for name in names) or (whole and (len(likely) > 2 or is_marked))
    if not whole and text[names[0].start : names[0].end].isupper():
        # "NAME, Institution" runs on into the next author's line where it fills its own.
        for wrap in re.finditer(BREAK, text[names[-1].end :]):
            further, _ = _leading(text, len(text) - len(wrap.string) + wrap.end())
            names += [name for name in further if text[name.start : name.end].isupper()]
    return tuple(names), sure


def _leading(text: str, offset: int) -> tuple[list[_Name], bool]:
    """The names from an offset on, and whether nothing else follows them."""
    names: list[_Name] = []
    whole = True
    for start, end in _pieces(text, offset):
        run = _names_of_piece(text, start, end)
        changes_case = bool(names) and text[offset:start].isupper() and not text[start:end].isupper()
        if run and not changes_case:
            names += run
        elif end - start > 3 and (not names or " " in text[start:end] or changes_case):
            whole = False
            break
    # Ordinary words after a name are its affiliation, unless they are marked or joined on as an author is.
    while len(names) > 1 and (last := names[-1]).likeness is Likeness.PHRASE:
        if _MARKED.match(text, last.end) or text[: last.start].rstrip().endswith(("and", "&")):
            break
        names.pop()
        whole = False
    return names, whole


def _pieces(text: str, offset: int) -> Iterator[Span]:
    cuts = [separator.span() for separator in _SEPARATOR.finditer(text, offset)]
    for (_, start), (end, _) in zip([(0, offset), *cuts], [*cuts, (len(text), 0)], strict=True):
        parts = text[start:end].split(BREAK)
        # A break between names leaves a whole name on each side; one inside a name does not.
        apart = all(len(part.split()) > 1 for part in (parts[:1] if start == offset else parts))
        for part in parts if apart else [text[start:end]]:
            if trimmed := _TRIMMED.search(part):
                yield start + trimmed.start(1), start + trimmed.end(1)
            start += len(part) + 1


def _names_of_piece(text: str, start: int, end: int) -> list[_Name]:
    """One name, or several that only spaces divide, as in plain text."""
    words = list(_WORD.finditer(text, start, end))
    spelled = [word[0] for word in words]
    cuts, opened = [], 0
    for at, word in enumerate(spelled):
        rest = spelled[at + 1 :]
        if at == opened or word in PARTICLES or INITIALS.fullmatch(word) or len(rest) < 2 or rest[0] in PARTICLES:
            continue
        if INITIALS.fullmatch(rest[0]) and len(rest) == 2 and not INITIALS.fullmatch(spelled[opened]):
            continue  # a middle initial after two given names
        if INITIALS.fullmatch(rest[0]) or len(rest) > 2 or is_given(rest[0]):
            cuts.append((opened, at))
            opened = at + 1
    cuts.append((opened, len(words) - 1))
    names = [_Name(words[a].start(), words[b].end(), likeness(spelled[a : b + 1])) for a, b in cuts]
    if len(names) > 1 and all(
        name.likeness >= (Likeness.POSSIBLE if len(words) > 4 else Likeness.SURE) for name in names
    ):
        return names
    whole = _Name(start, end, likeness(spelled))
    return [whole] if whole.likeness > (Likeness.PHRASE if len(names) > 1 else Likeness.NONE) else []
