"""Cuts lines into the addresses of authors, leaving out names, e-mail addresses and acknowledgements."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from ontocrawl.page import Span
from ontocrawl.scholarly.front_matter.bylines import MEMBERSHIP, SIGNS, names_in, without_emails
from ontocrawl.scholarly.front_matter.head import MARK, Line
from ontocrawl.text.folding import key
from ontocrawl.values.places import gazetteer

# From these words to the end of its sentence, a line names funders, publishers or former employers.
_NO_ADDRESS = re.compile(
    r"(?:support|funded|funding|sponsor|\bgrants?\b|thank|permission|copyright|©|published by|licen[cs]e|key ?words"
    r"|index terms|correspond(?:ing|ence)|equal(?:ly)? (?:contrib|advis)|contributed equally|\bintern(?:ship)?\b"
    r"|(?:work|research)\s(?:\w+\s){0,3}(?:done|performed|conducted|carried)|\bnow (?:at|with)|on leave)"
    rf"(?:[^.{MARK}†‡§¶]|\.(?!\s[A-Z][a-z]*\.?\s)|(?<=\b[A-Z])\.)*",
    re.IGNORECASE,
)
_BETWEEN_ADDRESSES = re.compile(
    rf"[{MARK}{SIGNS}]+|(?<!;); | — |\b(?P<verb>is|are|was|were)\s(?:\w+\s)?(?:with|at)\b|\band\s(?:also\s)?with\b"
)


@dataclass(slots=True)
class Address:
    #: Whether a mark, a name or words like "is with" say that an address begins here.
    announced: bool = False
    #: Its text, line by line, with each part's offset in the page.
    parts: list[tuple[int, str]] = field(default_factory=list)


def addresses_in(lines: list[Line], authors: list[Span]) -> Iterator[Address]:
    address = Address()
    for line in lines:
        text = _blanked(line, authors)
        at = 0
        for cut in _BETWEEN_ADDRESSES.finditer(text):
            # What stands before "is with" is who is meant.
            end = max(text.rfind(";", at, cut.start()), at) if cut["verb"] else cut.start()
            address.parts.append((line.start + at, text[at:end]))
            yield address
            address, at = Address(announced=cut[0] != "; " or address.announced), cut.end()
        address.parts.append((line.start + at, text[at:]))
        if "@" in line.text[-40:] or gazetteer.country(key(line.text.rpartition(",")[2][-40:])):
            yield address
            address = Address()
    yield address


def _blanked(line: Line, authors: list[Span]) -> str:
    """As long as the line, with a mark for each letter of a name and a semicolon for all else that is no address."""
    text = without_emails(line.marked)
    for pattern in (MEMBERSHIP, _NO_ADDRESS):
        text = pattern.sub(lambda words: ";" * len(words[0]), text)
    names = [(start, end) for start, end in authors if start < line.end and line.start < end]
    if not names and not line.marked.startswith((MARK, *SIGNS)):
        names = names_in(line)
    for start, end in names:
        first, last = max(start - line.start, 0), min(end - line.start, len(text))
        text = text[:first] + MARK * (last - first) + text[last:]
    return text
