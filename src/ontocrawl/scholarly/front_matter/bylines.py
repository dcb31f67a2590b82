"""Finds the names of authors that open a printed line.

The line is cut at its footnote marks, wide spaces and line ends, which only print has. `split_names` reads the pieces.
"""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache

from ontocrawl.late import late_compile
from ontocrawl.page import Span
from ontocrawl.scholarly.front_matter.first_page import BREAK, MARK, WIDE, PrintedLine
from ontocrawl.scholarly.words import any_of
from ontocrawl.text.folding import key
from ontocrawl.values import Found
from ontocrawl.values.emails import find_emails
from ontocrawl.values.names import PARTICLES, POSSIBLE, WordKind, is_capitalised, split_names, word_kind
from ontocrawl.values.names.scripts import CASELESS, score_caseless
from ontocrawl.values.places import gazetteer

#: A name of this score proves its line to be a byline. Two unknown words score just less, as a firm's name may.
CERTAIN = 0.75
#: So many likely names prove it too, if nothing else follows them.
PROVING_NAMES = 3
#: A piece of at most so many characters between names is a stray mark.
LONGEST_MARK = 3

SIGNS = "*∗⋆★†‡§¶✉♣♠♦♢◇⋄♡♥♯♭♮"
MEMBERSHIP = late_compile(r"\b(?:(?:Senior|Student|Life|Graduate|Associate)\s)*(?:Member|Fellow),?\s[A-Z]{3,5}\b")

_SEPARATOR = late_compile(
    rf"[{MARK}{WIDE},;，、·•⋅|&{SIGNS}\d]+|(?<=[\s,])(?:and|AND|und|et)\s|^(?:[ye]|(?i:and|{any_of('author_labels')}:?))\s"
)
_ASIDE = late_compile(rf"\([^()]{{0,60}}\)|\[[^\[\]]{{0,40}}\]|{MEMBERSHIP.pattern}")
# A letter or an ORCID icon after a name is a mark too.
_TRIMMED = late_compile(r"([^\W\d_].*?)(?: (?:[a-z]|ID|iD))*[\W_]*$", re.DOTALL)
_MARKED = late_compile(rf",? ?[{MARK}{SIGNS}]")
_HOUSE_NUMBER = late_compile(r"\d|[^,]+ \d{2}")
_NO_NAME = late_compile(rf"\b(?:{any_of('not_in_names')}\b|{any_of('not_in_names_stems')})")
# As in "Cambridge MA", or the number of a report.
_CODE = late_compile(r"[a-z] [A-Z]{1,2}$|[:/]")
# A Spanish or Portuguese name is as long as two others.
_IBERIAN = late_compile(r" d(?:el?|[ao]s?) ")
_INITIAL = late_compile(r"\b[^\W\d_a-z]\. ?\w")
_ACRONYM = late_compile(r"[A-Z]{2,} (.*[a-z].*)")


def names_in(line: PrintedLine, among_authors: bool = False) -> list[Span]:
    """Return the spans of the names that open a line, if they prove it to be a byline or `among_authors` says so."""
    names, is_proven = _names(line.marked)
    return [(line.start + name.start, line.start + name.end) for name in names] if is_proven or among_authors else []


def is_phrase(line: PrintedLine) -> bool:
    """Return whether all that could be names in a line are more likely ordinary words."""
    return all(name.confidence < POSSIBLE for name in _names(line.marked)[0])


def is_place(text: str) -> bool:
    """Return whether the gazetteer knows a whole text."""
    return gazetteer.knows(key(text))


def without_emails(text: str) -> str:
    """Return the text, at the same length, with semicolons for its e-mail addresses and URLs."""
    for found in find_emails(text.replace(BREAK, " ")):
        text = text[: found.start] + ";" * (found.end - found.start) + text[found.end :]
    return re.sub(r"(?<!\S)\S*@\S*|https?://\S+|\b[Ee]-?mails?\b:?", lambda rest: ";" * len(rest[0]), text)


@lru_cache(maxsize=256)
def _names(marked: str) -> tuple[tuple[Found, ...], bool]:
    """Return the names that open a line, and whether they prove it to be a byline."""
    text = _ASIDE.sub(lambda aside: " " * len(aside[0]), without_emails(marked))
    names, is_all = _leading_names(text, 0)
    # "Grand Avenue, Springfield" opens like a name too.
    if not names or (len(names) == 1 and _HOUSE_NUMBER.match(text.lstrip(f"{MARK} "))):
        return (), False
    likely = [name for name in names if name.confidence >= POSSIBLE]
    is_marked = not text.startswith(MARK) and any(_MARKED.match(text, name.end) for name in likely)
    is_list = is_all and (len(likely) >= PROVING_NAMES or is_marked)
    is_proven = is_list or any(map(_proves_byline, names))
    if not is_all and text[names[0].start : names[0].end].isupper():
        # "NAME, Institution" runs on into the next author's line where it fills its own.
        for wrap in re.compile(BREAK).finditer(text, names[-1].end):
            further, _ = _leading_names(text, wrap.end())
            names += [name for name in further if text[name.start : name.end].isupper()]
    return tuple(names), is_proven


def _leading_names(text: str, offset: int) -> tuple[list[Found], bool]:
    """Return the names from an offset on, and whether nothing else follows them."""
    names: list[Found] = []
    is_all = True
    for start, end in _pieces(text, offset):
        piece = text[start:end].replace(BREAK, " ")
        run = _run_of_names(piece)
        changes_case = bool(names) and text[offset:start].isupper() and not piece.isupper()
        if run and not changes_case and all(_may_be_author(piece[name.start : name.end], name.value) for name in run):
            names += [replace(name, value=piece[name.start : name.end]).moved(start) for name in run]
        elif len(piece) > LONGEST_MARK and (not names or " " in piece or changes_case):
            is_all = False
            break
    # Ordinary words after a name are its affiliation, unless they are marked or joined on as an author is.
    while len(names) > 1 and (last := names[-1]).confidence < POSSIBLE:
        if _MARKED.match(text, last.end) or text[: last.start].rstrip().endswith(("and", "&")):
            break
        names.pop()
        is_all = False
    return names, is_all


def _run_of_names(piece: str) -> list[Found]:
    """Return the names in a piece of a byline, in which only spaces may part them."""
    if CASELESS.match(piece) and len(words := [*re.finditer(r"\S+ \S+", piece)]) > 1:  # each a family and a given name
        pairs = [name.moved(pair.start()) for pair in words for name in split_names(pair[0])]
        if len(pairs) == len(words):
            return pairs
    return (split_names(piece) if _IBERIAN.search(piece) else []) or split_names(piece, run_on=True)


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


def _proves_byline(name: Found) -> bool:
    """Return whether a name is certain. Under a title, an initial or a known given name is proof enough."""
    has_given_name = word_kind(name.value.split()[0]) is WordKind.GIVEN and name.confidence >= POSSIBLE
    return name.confidence >= CERTAIN or has_given_name or (name.confidence > 0 and bool(_INITIAL.search(name.value)))


def _may_be_author(name: str, clean: str) -> bool:
    """Return False for words that a first page sets like a name: a place, a body, or the kind of document."""
    if CASELESS.match(name):
        return bool(score_caseless(clean))
    words = clean.split()
    if len(words) < 2 or not is_capitalised(words[0]) or not all(w in PARTICLES or is_capitalised(w) for w in words):
        return False
    is_branch = (acronym := _ACRONYM.fullmatch(name)) and is_place(acronym[1])  # as in "ACME Berlin"
    return not (_NO_NAME.search(key(name).removeprefix("ai ")) or _CODE.search(name) or is_place(name) or is_branch)
