"""Cuts lines into the addresses of authors, and picks the institution out of each."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from ontocrawl.late import late_compile
from ontocrawl.page import Span
from ontocrawl.scholarly.front_matter.bylines import MEMBERSHIP, SIGNS, is_place, names_in, without_emails
from ontocrawl.scholarly.front_matter.first_page import BREAK, MARK, WIDE, PrintedLine
from ontocrawl.scholarly.front_matter.notes import IMPRINT, is_dated
from ontocrawl.scholarly.words import any_of
from ontocrawl.text.folding import key
from ontocrawl.values.acronyms import abbreviates
from ontocrawl.values.found import Found
from ontocrawl.values.lexicon import is_common_word
from ontocrawl.values.organizations import find_organizations, has_institution
from ontocrawl.values.places import gazetteer

# From these words to the end of its sentence, a line names funders, publishers or former employers.
_NO_ADDRESS = late_compile(
    rf"(?:{any_of('acknowledgements')}|\bgrants?\b|\bintern(?:ship)?\b|\bnow (?:at|with)"
    r"|(?:work|research)\s(?:\w+\s){0,3}(?:done|performed|conducted|carried))"
    rf"(?:[^.{MARK}†‡§¶]|\.(?!\s[A-Z][a-z]*\.?\s)|(?<=\b[A-Z])\.)*",
    re.IGNORECASE,
)
_BETWEEN_ADDRESSES = late_compile(
    rf"[{MARK}{SIGNS}]+|(?<!;); | — |\b(?P<verb>is|are|was|were)\s(?:\w+\s)?(?:with|at)\b|\band\s(?:also\s)?with\b"
)


#: The recogniser's confidence in a name like "University of X", as opposed to "X Institute", which may be part of one.
SURE_INSTITUTION = 0.9
MOST_NAME_WORDS = 10

_SEGMENT = late_compile(
    rf"(?<![\w-])[^\W_](?:(?!(?<=[^\W\d_]{{5}})\.\s|(?<=[A-Z]{{3}})\.\s| [–/|·] )[^,;(){WIDE}{BREAK}])*"
)
DEPARTMENT = late_compile(rf"(?:the )?{any_of('departments')}|.*\bdep(?:artmen)?t\b", re.IGNORECASE)
# A larger body may follow, as in "Vision Lab, ACME".
_RESEARCH_UNIT = late_compile(rf"(?i:{any_of('research_units')})|.* (?:Lab|Group|Team)$")
_AFTER_DEPARTMENT = late_compile(r"(?<=\w) (?=(?:The )?Universi\w+ (?:of|de|di) )")
_JOINS_LINES = late_compile(r"(?:\b(?:of|for|and|the|at|de|di)|&)$")
_STREET = late_compile(rf"\b{any_of('streets')}\b\.?(?: \w\w?)?$", re.IGNORECASE)
_NO_INSTITUTION = late_compile(
    rf"(?<![a-z])\d+\b|:|\b(?:{any_of('not_in_institutions')}|contribut\w+)\b|^(?:and|by)\b", re.IGNORECASE
)
_LEADING_WORDS = late_compile(r"(?:(?:and|the|with|at|also)\s)*")


@dataclass(slots=True)
class AuthorAddress:
    """One author's address, which may run over several lines."""

    #: Whether a mark, a name or words like "is with" say that an address begins here.
    announced: bool = False
    #: Its text, line by line, with each part's offset in the page.
    parts: list[tuple[int, str]] = field(default_factory=list)


def addresses_in(lines: list[PrintedLine], authors: list[Span]) -> Iterator[AuthorAddress]:
    """Yield the addresses in some lines, without names, e-mail addresses and acknowledgements."""
    address = AuthorAddress()
    for line in lines:
        text = _blanked(line, authors)
        at = 0
        for cut in _BETWEEN_ADDRESSES.finditer(text):
            # What stands before "is with" is who is meant.
            end = max(text.rfind(";", at, cut.start()), at) if cut["verb"] else cut.start()
            address.parts.append((line.start + at, text[at:end]))
            yield address
            address, at = AuthorAddress(announced=cut[0] != "; " or address.announced), cut.end()
        address.parts.append((line.start + at, text[at:]))
        if "@" in line.text[-40:] or gazetteer.country(key(line.text.rpartition(",")[2][-40:])):
            yield address
            address = AuthorAddress()
    yield address


def _blanked(line: PrintedLine, authors: list[Span]) -> str:
    """Return the line at the same length, with MARK for names and semicolons for all else that is no address."""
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


def institutions_in(address: AuthorAddress) -> list[Found]:
    """Return the names that have a word like "University". A university outranks the institute within it."""
    named = [found.moved(start) for start, text in address.parts for found in find_organizations(_unwrapped(text))]
    named = [found for found in named if "institution" in found.traits and _stands_alone(found.value)]
    return [found for found in named if found.confidence >= SURE_INSTITUTION]


def other_name_in(address: AuthorAddress) -> list[Found]:
    """Return the name before the street and the town, if any, as a firm's or a laboratory's is."""
    names: list[Found] = []
    closed = False
    for segment in _segments(address):
        name = segment.value
        if len(names) > 1 and gazetteer.country(key(name)) and " " not in (last := names[-1].value) and last.istitle():
            names.pop()  # a town that the gazetteer lacks
        if _STREET.search(name) or is_dated(name) or IMPRINT.search(name) or _is_town(name):
            break
        if closed or _NO_INSTITUTION.search(name) or not _is_proper(name):
            if names:
                break
        elif not (DEPARTMENT.match(name) or (names and abbreviates(name, names[-1].value))):
            names.append(segment)
            closed = not _RESEARCH_UNIT.match(name)
    return [name.marked("institution") if has_institution(name.value) else name for name in names[-1:]]


def _stands_alone(name: str) -> bool:
    return not (DEPARTMENT.match(name) or _STREET.search(name) or is_place(name))


def _is_town(name: str) -> bool:
    """Return whether a name is a place. Three capitals are more often a firm than a country."""
    bare = re.sub(r"[\d-]+|\b[A-Z]{2}$", "", name).strip() or name
    return is_place(bare) and (not bare.isupper() or len(bare) != 3 or bare in ("USA", "PRC", "UAE"))


def _is_proper(name: str) -> bool:
    words = name.split()
    return len(name) > 2 and 2 * sum(word[0].isupper() for word in words) > len(words) <= MOST_NAME_WORDS


def _segments(address: AuthorAddress) -> Iterator[Found]:
    for offset, text in address.parts:
        for segment in _SEGMENT.finditer(_unwrapped(text)):
            skipped = len(leading[0]) if (leading := _LEADING_WORDS.match(segment[0] + " ")) else 0
            if name := segment[0][skipped:].rstrip(" .").removesuffix(" and"):
                yield Found(0, len(name), name).moved(offset + segment.start() + skipped)


def _unwrapped(text: str) -> str:
    """Return the text with a semicolon for each line break between two names, and a space for the others."""
    lines = text.split(BREAK)
    joined = lines[0]
    for line in lines[1:]:
        before, after = joined.rpartition(",")[2].strip(), line.partition(",")[0]
        is_new = _is_named(after) or not all(map(is_common_word, key(after).split()[:1]))
        apart = (
            _is_named(before)
            and is_new
            and (_is_named(after) or DEPARTMENT.match(before))
            and not _JOINS_LINES.search(before)
        )
        joined += (";" if apart else " ") + line
    return _AFTER_DEPARTMENT.sub(";", joined) if DEPARTMENT.match(joined.strip()) else joined


def _is_named(text: str) -> bool:
    return any("proper_name" not in found.traits for found in find_organizations(text))
