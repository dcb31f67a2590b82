"""The authors: the first names of people under the title, and all others that are set like them."""

import re
from itertools import takewhile

from ontocrawl.late import late_compile
from ontocrawl.page import Span
from ontocrawl.scholarly.front_matter.bylines import SIGNS, is_phrase, is_place, names_in
from ontocrawl.scholarly.front_matter.first_page import MARK, WIDE, FirstPage, PrintedLine
from ontocrawl.scholarly.words import any_of
from ontocrawl.text.folding import key
from ontocrawl.text.scripts import has_unspaced
from ontocrawl.values.places import gazetteer

#: Font sizes this close, in points, are one.
SIZE_SLACK = 0.3
#: How many lines after its label a name may come, when labels stand side by side.
LABEL_REACH = 3

# What follows these words names people who did not write the document.
_OTHER_PEOPLE = late_compile(rf"\b(?:{any_of('other_people_stems')}|committee(?! on)|editors?\b)", re.IGNORECASE)
_LABEL = late_compile(rf"{any_of('author_labels')}\b ?:?", re.IGNORECASE)
_CAPITALS_THEN_ADDRESS = late_compile(r"(?:[^a-z,]|and ){7,80}, .*[a-z]{3}")
_HALF_NAME_AT_END = late_compile(rf"(?:,|{MARK}|\band) ([^\W\d_a-z][\w.'’-]*(?: [A-Z]\.?)*|(?:\w+ )?Member,)$")
_HALF_NAME_AT_START = late_compile(rf"((?:[a-z]{{2,3}} )*[^\W\d_a-z][\w'’-]+) ?(?:[,{MARK}{WIDE}{SIGNS}]|and |$)")


def find_authors(first_page: FirstPage, title: list[PrintedLine]) -> list[Span]:
    """Return the spans of the authors' names, each once."""
    if not title:
        return []
    after = first_page.opening[first_page.opening.index(title[-1]) + 1 :]
    under = _rejoined(before_other_people(after))
    above = first_page.opening[: first_page.opening.index(title[0])]
    # A column of names beside the abstract may be drawn before the title.
    beside = [line for line in above if line.top > title[0].top]
    return (
        _authors_in(under)
        or _labelled(after)
        or _labelled(above)
        or _authors_in(beside or above[-2:])
        or _unknown(under)
    )


def before_other_people(lines: list[PrintedLine]) -> list[PrintedLine]:
    """Return the lines before the first that brings in supervisors, examiners or editors."""
    return list(takewhile(lambda line: not _OTHER_PEOPLE.search(line.text[:40]), lines))


def _authors_in(lines: list[PrintedLine]) -> list[Span]:
    first = next((line for line in lines if names_in(line)), None)
    if first is None:
        return []
    if _stands_out(lines[0], first) and not is_phrase(lines[0]):
        first = lines[0]
    # Under a byline in Chinese, Japanese or Korean, one in Latin letters names the same people again.
    alike = [
        line for line in lines if _is_set_like(line, first) and has_unspaced(line.text) >= has_unspaced(first.text)
    ]
    known = [line for line in alike if names_in(line)]
    # Where addresses are set like names, the font says nothing about a line.
    stands_apart = all(names_in(line, among_authors=True) or len(line.text) < 4 for line in alike)
    has_own_font = stands_apart and bool(first.block.size) and len(alike) < len(lines)
    authors: dict[str, Span] = {}
    in_address = False
    for place, line in enumerate(alike):
        before = alike[place - 1] if place else None
        follows_address = before is not None and "@" in before.text
        is_expected = stands_apart or line is lines[0] or any(map(line.is_beside, known)) or follows_address
        names = names_in(line, among_authors=has_own_font or (is_expected and not is_phrase(line)))
        if in_address and not is_expected and _reads_as_address(line):
            names = []
        in_address = bool(authors) and not names
        for start, end in names:
            authors.setdefault(key(line.text[start - line.start : end - line.start]), (start, end))
    return list(authors.values())


def _reads_as_address(line: PrintedLine) -> bool:
    """Return whether a place follows the first comma, as in "Murray Hill, NJ", which opens like a name."""
    parts = line.text.split(",")
    return len(parts) > 1 and is_place(re.sub(r"[\d-]", "", parts[1]))


def _labelled(lines: list[PrintedLine]) -> list[Span]:
    """Return the names after a label such as "presented by", on its line or below it."""
    for place, label in enumerate(lines):
        if _LABEL.match(label.text) and (names := names_in(label)):
            return names
        if _LABEL.fullmatch(label.text):
            near = lines[place + 1 : place + 1 + LABEL_REACH]
            for line in sorted(near, key=lambda line: not line.shares_column(label)):
                if names := names_in(line, among_authors=True):
                    return names
    return []


def _unknown(lines: list[PrintedLine]) -> list[Span]:
    return next((names_in(line, among_authors=True) for line in lines if not is_phrase(line)), [])


def _rejoined(lines: list[PrintedLine]) -> list[PrintedLine]:
    """Return the lines, with those joined between which a list breaks in the middle of a name."""
    joined = lines[:1]
    for line in lines[1:]:
        above = joined[-1]
        if line.start == above.end + 1 and _is_set_like(line, above) and _breaks_name(above, line):
            joined[-1] = above.joined(line)
        else:
            joined.append(line)
    return joined


def _breaks_name(above: PrintedLine, line: PrintedLine) -> bool:
    names = names_in(above, among_authors=True)
    if len(names) < 2 or line.is_beside(above):
        return False
    if (half := _HALF_NAME_AT_END.search(above.marked)) and not _is_land(half[1]):
        return True
    rest = _HALF_NAME_AT_START.match(line.marked)
    return names[-1][1] >= above.end - 1 and rest is not None and len(rest[0]) < len(line.text) and bool(names_in(line))


def _is_land(name: str) -> bool:
    return bool(gazetteer.country(key(name)) or gazetteer.regions(key(name)))


def _stands_out(line: PrintedLine, other: PrintedLine) -> bool:
    larger = line.block.size - other.block.size
    return larger > SIZE_SLACK or (larger > -SIZE_SLACK and line.block.bold and not other.block.bold)


def _is_set_like(line: PrintedLine, other: PrintedLine) -> bool:
    # In "NAME, Institution" the longer part gives the line its size.
    if _CAPITALS_THEN_ADDRESS.match(line.text) and _CAPITALS_THEN_ADDRESS.match(other.text):
        return True
    return abs(line.block.size - other.block.size) <= SIZE_SLACK and line.block.bold == other.block.bold
