"""The authors' institutions, from the addresses under their names or in the first page's small print."""

import re
from collections.abc import Iterator

from ontocrawl.page import Span
from ontocrawl.values.folding import key
from ontocrawl.values.found import Found
from ontocrawl.values.front_matter.bylines import is_place, names_in, without_emails
from ontocrawl.values.front_matter.head import BREAK, MARK, WIDE, Head, Line, is_prose
from ontocrawl.values.front_matter.notes import IMPRINT, is_dated
from ontocrawl.values.organizations import find_organizations

#: The recogniser's confidence in a name like "University of X", as opposed to "X Institute", which may be part of one.
SURE_INSTITUTION = 0.9
#: Small print that holds addresses lies below this share of the page.
FOOTNOTE_TOP = 0.5
MOST_NAME_WORDS = 7

# From these words to the end of its sentence, a line names funders, publishers or bodies that grant a degree.
_NO_ADDRESS = re.compile(
    r"(?:support|funded|funding|sponsor|\bgrants?\b|thank|permission|copyright|©|published by|licen[cs]e|key ?words"
    r"|index terms|corresponding|equal(?:ly)? contrib|contributed equally|(?:member|fellow),? [A-Z]{3,5}\b)"
    r"(?:[^.]|\.(?! [A-Z][a-z]*\.? )|(?<=\b[A-Z])\.)*",
    re.IGNORECASE,
)
_SAYS_ADDRESS = re.compile(r"\b(?:is|are|was|were) (?:\w+ )?(?:with|at)\b|address(?:es)?:|@|\be-?mail", re.IGNORECASE)
_BETWEEN_ADDRESSES = re.compile(rf"[{MARK}∗†‡§¶]+|(?<!;); | — |\b(?:is|are) with\b")
_SEGMENT = re.compile(rf"[^\W\d_][^,;(){WIDE}{BREAK}]*")
_DEPARTMENT = re.compile(r"(?:the )?(?:dep(?:artmen)?t|d[ié]part|faculty|school of|division)|.*\bdep(?:artmen)?t\b", re.I)
_AFTER_DEPARTMENT = re.compile(r"(?<=\w) (?=(?:The )?Universi\w+ (?:of|de|di) )")
_JOINS_LINES = re.compile(r"(?:\b(?:of|for|and|the|at|de|di)|&)$")
_STREET = re.compile(r"\d|:|\b(?:street|road|avenue|ave|drive|box|st|rd|campus|building|hall|anonymous)\b", re.IGNORECASE)


def find_affiliations(head: Head, title: list[Line], authors: list[Span]) -> list[Span]:
    """One span for each institution, at its first mention."""
    opening = [line for line in head.opening if line not in title and not _is_imprint(line)]
    under = [line for line in opening if authors and line.start + len(line.text) > authors[0][0]]
    small_print = [line for line in head.lines if line not in head.opening and _holds_address(line, head)]
    found = [name for address in _addresses(under, authors) for name in _institutions(address) or _other_name(address)]
    if not any("institution" in name.traits for name in found):
        elsewhere = (_addresses([line], authors) for line in small_print)
        noted = [name for addresses in elsewhere for address in addresses for name in _institutions(address)]
        found = [*found, *noted] or [name for address in _addresses(opening, authors) for name in _institutions(address)]
    first: dict[str, Span] = {}
    for name in found:
        first.setdefault(key(name.value), (name.start, name.end))
    return sorted(first.values())


def _is_imprint(line: Line) -> bool:
    return bool(IMPRINT.match(line.text)) or (is_dated(line.text) and len(line.text) < 25)


def _holds_address(line: Line, head: Head) -> bool:
    if not head.body_size:
        return not is_prose(line.text) and line in head.lines[-8:]
    if not head.is_small_print(line) or line.top < FOOTNOTE_TOP:
        return False
    return bool(_SAYS_ADDRESS.search(line.text)) or not (is_prose(line.text) or IMPRINT.search(line.text))


def _addresses(lines: list[Line], authors: list[Span]) -> Iterator[list[tuple[int, str]]]:
    """Each address as its pieces of text, with their offsets. A name or a mark begins a new one."""
    address: list[tuple[int, str]] = []
    for line in lines:
        text = _NO_ADDRESS.sub(lambda words: ";" * len(words[0]), without_emails(line.marked))
        names = [span for span in authors if line.start <= span[0] < line.start + len(text)] or names_in(line)
        for start, end in names:
            text = text[: start - line.start] + MARK * (end - start) + text[end - line.start :]
        at = 0
        for cut in _BETWEEN_ADDRESSES.finditer(text):
            yield [*address, (line.start + at, text[at : cut.start()])]
            address, at = [], cut.end()
        address.append((line.start + at, text[at:]))
    yield address


def _institutions(address: list[tuple[int, str]]) -> list[Found]:
    """A university outranks the institute within it."""
    named = [found.moved(start) for start, text in address for found in find_organizations(_unwrapped(text))]
    named = [found for found in named if "institution" in found.traits and not _DEPARTMENT.match(found.value)]
    return [found for found in named if found.confidence >= SURE_INSTITUTION] or named[-1:]


def _unwrapped(text: str) -> str:
    """A break stays one where both sides name something of their own; elsewhere it is a space."""
    lines = text.split(BREAK)
    joined = lines[0]
    for line in lines[1:]:
        before, after = joined.rpartition(",")[2].strip(), line.partition(",")[0]
        apart = _is_named(before) and _is_named(after) and not _JOINS_LINES.search(before)
        joined += (";" if apart else " ") + line
    return _AFTER_DEPARTMENT.sub(";", joined) if _DEPARTMENT.match(joined.strip()) else joined


def _is_named(text: str) -> bool:
    return any("proper_name" not in found.traits for found in find_organizations(text))


def _other_name(address: list[tuple[int, str]]) -> list[Found]:
    """A firm or a laboratory has no word that gives it away: it is what opens an address and is no place."""
    for start, text in address:
        for segment in _SEGMENT.finditer(text):
            name = segment[0].rstrip(" .*")
            if is_place(name) or _STREET.search(name) or is_dated(name) or IMPRINT.search(name):
                return []
            words = name.split()
            is_proper = 2 * sum(word[0].isupper() for word in words) > len(words) and len(words) <= MOST_NAME_WORDS
            if is_proper and len(name) > 2 and name != "AND" and not _DEPARTMENT.match(name):
                return [Found(0, len(name), name).moved(start + segment.start())]
    return []
