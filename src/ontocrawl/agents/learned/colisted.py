"""The names that a page lists together with known ones."""

from collections import defaultdict
from collections.abc import Hashable
from typing import NamedTuple

from ontocrawl.agents.learned.captions import head_nouns
from ontocrawl.agents.learned.entries import SET_OFF, ListedName, NameSet, entry_at, is_discredited
from ontocrawl.agents.learned.inline import LONGEST_RECORD, enumerated, fields
from ontocrawl.agents.learned.kinds import could_name
from ontocrawl.layout import style_of
from ontocrawl.lists.examples.phrases import CLAUSE, Phrase, phrase
from ontocrawl.lists.examples.seeds import bounded
from ontocrawl.lists.finding import lists_around
from ontocrawl.lists.spans import SpanIndex
from ontocrawl.page import MARGINS, Page, Span
from ontocrawl.values import key

#: A wrapper is induced from at most this many known values, among the first so many places.
MOST_SEEDS, MOST_PLACES = 5, 200
#: A list is trusted by itself with this many known entries, which are this share of it; or with fewer that are half.
WELL_KNOWN, KNOWN_SHARE = 3, 0.25
#: The clarity of a phrase that tags bound.
ELEMENT = 0.9


class CoListedNames(NamedTuple):
    """Names listed with known ones: `near` in their sections or in those called alike, `far` elsewhere."""

    near: list[ListedName]
    far: list[ListedName]
    known: list[str]
    #: Whether the entries are only a field of their records.
    is_field: bool = False

    @property
    def share(self) -> float:
        return len(self.known) / max(len({key(entry.name) for entry in self.near}), 1)

    @property
    def is_well_known(self) -> bool:
        return self.share >= (KNOWN_SHARE if len(self.known) >= WELL_KNOWN and not self.is_field else 0.5)


def colisted_names(page: Page, known: NameSet, kind: str, rejected: NameSet) -> CoListedNames | None:
    """Return the entries that are laid out like two or more known values: as records, else as a series or a field."""
    places = [span for span in known.places(page.text) if page.block_at(span[0]).region not in MARGINS][:MOST_PLACES]
    if len({key(page.text[start:end]) for start, end in places}) < 2:
        return None
    found = [_divided(_records(page, places, kind), known)]
    for wrapper in (enumerated, fields):
        entries = [entry for entry in wrapper(page, places, known) if could_name(kind, entry.name)]
        found.append(CoListedNames(entries, [], known.among(entries), wrapper is fields))
    best = max(found, key=lambda company: len(company.known))
    return None if len(best.known) < 2 or is_discredited(best.near, rejected, len(best.known)) else best


def _records(page: Page, places: list[Span], kind: str) -> dict[str, list[ListedName]]:
    """Return, by their headings, the names of the records that have the format of most known values."""
    span_index = SpanIndex(page)
    formats: dict[Hashable, dict[str, Phrase]] = defaultdict(dict)
    for place in places:
        if _is_set_apart(seed := bounded(span_index, *place)):
            format_ = seed.node.tag_path, style_of(seed.node, 2), seed.opener == "^"
            formats[format_].setdefault(key(page.text[seed.start : seed.end]), seed)
    groups = (list(group.values()) for group in formats.values() if len(group) > 1)
    sections: dict[str, list[ListedName]] = defaultdict(list)
    if not (seeds := max(groups, key=lambda group: sum(seed.clarity for seed in group), default=None)):
        return sections
    tags, openers = {seed.node.tag for seed in seeds}, {seed.opener for seed in seeds}
    for item in lists_around(span_index, seeds[:: -(-len(seeds) // MOST_SEEDS)])[0].items:
        entry = entry_at(page, item.name_span, item.url)
        own = phrase(span_index, entry.start, entry.end)
        # A link is no part of the format: some entries have none.
        is_alike = own.node.tag in tags or (tags == {"a"} and own.opener == "^" and own.closer == "$")
        is_placed = own.line.node.tag_path == seeds[0].line.node.tag_path and own.line.region not in MARGINS
        if is_alike and is_placed and ("^" in openers) == (own.opener == "^") and could_name(kind, entry.name):
            sections["".join(item.headings[-1:])].append(entry)
    return sections


def _is_set_apart(seed: Phrase) -> bool:
    """Return whether a phrase is a line, an element, a quotation, or the words before a colon or dash."""
    if seed.opener == "^":
        return seed.clarity >= ELEMENT or (seed.clarity >= CLAUSE and seed.closer in SET_OFF)
    return seed.clarity >= ELEMENT and len(seed.line.text) <= LONGEST_RECORD


def _divided(sections: dict[str, list[ListedName]], known: NameSet) -> CoListedNames:
    """Return the sections' names as near and far. Where most sections have known values, all are near."""
    own = [heading for heading, entries in sections.items() if known.among(entries)]
    words = {word for heading in own for word in head_nouns(heading)}
    near, far = list[ListedName](), list[ListedName]()
    for heading, entries in sections.items():
        is_near = heading in own or 2 * len(own) > len(sections) or not words.isdisjoint(head_nouns(heading))
        (near if is_near else far).extend(entries)
    return CoListedNames(near, far, known.among(near))
