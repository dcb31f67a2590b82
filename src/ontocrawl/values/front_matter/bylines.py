"""Cuts one line into the names of people that open it."""

import re
from collections.abc import Iterator
from functools import lru_cache

from ontocrawl.page import Span
from ontocrawl.values import gazetteer
from ontocrawl.values.emails import find_emails
from ontocrawl.values.folding import key
from ontocrawl.values.front_matter.head import BREAK, MARK, WIDE, Line
from ontocrawl.values.lexicon import FUNCTION_WORDS, is_common_word, is_family_name, is_given_name
from ontocrawl.values.names import find_names
from ontocrawl.values.organizations import find_organizations

#: How sure the recogniser must be of one name in a line, for the others to pass by their shape.
SURE_NAME = 0.62
LONGEST_BYLINE = 1500
MOST_NAME_WORDS = 5

_SEPARATOR = re.compile(rf"[{MARK}{WIDE},;·•⋅|&*∗⋆†‡§¶✉♣♠♦♢♡♥\d]+|\s(?:and|AND|und|et)\s|^(?:and|AND|[Bb]y|BY|Authors?:)\s")
_ASIDE = re.compile(r"\([^()]{0,60}\)|\[[^\[\]]{0,40}\]|\b(?:(?:Senior|Student|Life|Graduate) )*(?:Member|Fellow),? [A-Z]{3,5}\b")
_TRIMMED = re.compile(r"(?:(?:Dr|Prof|Mr|Ms|Mrs)\.? )*([^\W\d_].*?)(?: (?:[a-z]|ID|iD|Jr\.?|I{2,3}))*[\W_]*$", re.DOTALL)
_PARTICLES = frozenset("al bin da das de del della den der di do dos du el la le ten ter van von y zu".split())  # noqa: SIM905
_NAME_WORD = re.compile(r"(?:[dl]['’]|al-|el-)?[^\W\d_a-z](?:[^\W\d_]|[-‐.'’\u0300-\u036f])*")
_INITIALS = re.compile(r"(?:[^\W\d_](?:\.-?|-|$))+")


def names_in(line: Line, among_authors: bool = False) -> list[Span]:
    """`among_authors` says that the line is set like the authors' lines, so that an unknown name will do."""
    names, sure = _leading_names(line.marked[:LONGEST_BYLINE])
    return [(line.start + start, line.start + end) for start, end in names] if sure or among_authors else []


def names_institution(text: str) -> bool:
    """Whether most of a text is the name of an organisation or of a part of one."""
    named = (found for found in find_organizations(text) if "proper_name" not in found.traits)
    return any(found.end - found.start > len(text) / 2 and len(found.value.split()) < 9 for found in named)


def without_emails(text: str) -> str:
    for found in find_emails(text.replace(BREAK, " ")):
        text = text[: found.start] + ";" * (found.end - found.start) + text[found.end :]
    return re.sub(r"\S*@\S*|https?://\S+|\b[Ee]-?mails?\b:?", lambda rest: ";" * len(rest[0]), text)


def is_place(text: str) -> bool:
    name = key(text)
    return bool(gazetteer.country(name) or gazetteer.regions(name) or gazetteer.cities(name))


@lru_cache(maxsize=256)
def _leading_names(marked: str) -> tuple[tuple[Span, ...], bool]:
    text = _ASIDE.sub(lambda aside: " " * len(aside[0]), without_emails(marked))
    names: list[Span] = []
    pieces = list(_pieces(text))
    for start, end in pieces:
        if run := _names_of_piece(text, start, end):
            names += run
        elif end - start > 3 and (not names or " " in text[start:end]):
            break
    # "Grand Avenue, Springfield" opens like a name too.
    if len(names) == 1 and re.match(r"\d|[^,]+ \d{2}", text.lstrip(f"{MARK} ")):
        return (), False
    likeness = [_likeness(text[start:end]) for start, end in names]
    is_list = len(names) > 2 and len(names) >= len(pieces)
    return tuple(names), is_list or max(likeness, default=0) >= SURE_NAME


def _pieces(text: str) -> Iterator[Span]:
    cuts = [separator.span() for separator in _SEPARATOR.finditer(text)]
    for (_, start), (end, _) in zip([(0, 0), *cuts], [*cuts, (len(text), 0)], strict=True):
        parts = text[start:end].split(BREAK)
        # A break between names leaves a whole name on each side; one inside a name does not.
        for part in parts if all(len(part.split()) > 1 for part in parts) else [text[start:end]]:
            if trimmed := _TRIMMED.search(part):
                yield start + trimmed.start(1), start + trimmed.end(1)
            start += len(part) + 1


def _names_of_piece(text: str, start: int, end: int) -> list[Span]:
    """One name, or several that only spaces divide, as in plain text."""
    words = [word.span() for word in re.compile(r"\S+").finditer(text, start, end)]
    spelled = [text[first:last] for first, last in words]
    if not _has_name_shape(spelled) or names_institution(" ".join(spelled)) or is_place(text[start:end]):
        return []
    full = [at for at, word in enumerate(spelled) if word not in _PARTICLES and not _INITIALS.fullmatch(word)]
    cuts, opened = [], 0
    for at in full:
        rest = spelled[at + 1 :]
        starts_name = len(rest) > 1 and rest[0] not in _PARTICLES
        if at > opened and starts_name and (_INITIALS.fullmatch(rest[0]) or len(rest) > 2 or _is_given(rest[0])):
            cuts.append((opened, at))
            opened = at + 1
    cuts.append((opened, len(words) - 1))
    names = [(words[first][0], words[last][1]) for first, last in cuts]
    fits = all(0 < last - first < MOST_NAME_WORDS + 1 for first, last in cuts)
    return names if fits and not any(_is_phrase(text[first:last]) for first, last in names) else []


def _has_name_shape(words: list[str]) -> bool:
    return len(words) > 1 and all(word.lower() in _PARTICLES or _NAME_WORD.fullmatch(word) for word in words)


def _is_given(word: str) -> bool:
    return is_given_name(key(word).partition(" ")[0])


def _is_phrase(name: str) -> bool:
    """Ordinary words in capitals, such as "Final Report"."""
    words = [word for word in key(name).split() if len(word) > 2]
    plain = [word for word in words if is_common_word(word) and not is_given_name(word) and not is_family_name(word)]
    if any(word in FUNCTION_WORDS for word in plain):
        return True
    opens_like_name = _is_given(name) or _INITIALS.fullmatch(name.split()[0])
    return len(plain) > 1 or (bool(plain) and not opens_like_name and (words[0] in plain or len(plain[0]) > 6))


def _likeness(name: str) -> float:
    name = " ".join(name.split())
    return max((found.confidence for found in find_names(name) if found.end - found.start >= len(name) - 1), default=0)
