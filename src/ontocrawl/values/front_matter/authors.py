"""The authors: the first names of people under the title, and all others that are set like them."""

import re
from itertools import takewhile

from ontocrawl.page import Span
from ontocrawl.values.folding import key
from ontocrawl.values.front_matter.bylines import names_in
from ontocrawl.values.front_matter.head import Head, Line

#: Font sizes this close, in points, are one.
SIZE_SLACK = 0.3

# What follows these words names people who did not write the document.
_OTHER_PEOPLE = re.compile(
    r"\b(?:supervis|advis[eo]r|committee|examine|approved|certified|edited by|editors?\b|reviewe[dr]|communicated"
    r"|directed by|betreuer|gutachter|key ?words|index terms)",
    re.IGNORECASE,
)


def find_authors(head: Head, title: list[Line]) -> list[Span]:
    if not title:
        return []
    under = head.opening[head.opening.index(title[-1]) + 1 :]
    under = list(takewhile(lambda line: not _OTHER_PEOPLE.search(line.text[:40]), under))
    above = head.opening[: head.opening.index(title[0])]
    return _authors_in(under) or _authors_in(above[-2:]) or (names_in(under[0], among_authors=True) if under else [])


def _authors_in(lines: list[Line]) -> list[Span]:
    first = next((line for line in lines if names_in(line)), None)
    if first is None:
        return []
    if lines[0].block.size > first.block.size + SIZE_SLACK and names_in(lines[0], among_authors=True):
        first = lines[0]
    alike = [line for line in lines if _is_set_like(line, first)]
    # Where addresses are set like names, the font says nothing about a line.
    stands_apart = all(names_in(line, among_authors=True) or len(line.text) < 4 for line in alike)
    authors: dict[str, Span] = {}
    for place, line in enumerate(alike):
        over_address = place + 1 < len(alike) and "@" in alike[place + 1].text[:40] and "@" in alike[place - 1].text
        for start, end in names_in(line, among_authors=stands_apart or line is lines[0] or over_address):
            authors.setdefault(key(line.text[start - line.start : end - line.start]), (start, end))
    return list(authors.values())


def _is_set_like(line: Line, other: Line) -> bool:
    return abs(line.block.size - other.block.size) <= SIZE_SLACK and line.block.bold == other.block.bold
