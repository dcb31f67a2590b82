"""The regions of a page that a case can ask about, and the tests of what they hold."""

from bisect import bisect_right
from collections.abc import Iterator, Mapping
from functools import cached_property, partial
from itertools import islice
from typing import Self

from ontocrawl.agents.context import PageContext, once_per_page
from ontocrawl.agents.extractor import Extractor
from ontocrawl.agents.results import Claim
from ontocrawl.agents.site import url_words
from ontocrawl.domain import Matches, Slot
from ontocrawl.domain.patterns import first_match
from ontocrawl.domain.schema import Area
from ontocrawl.late import LazyDict
from ontocrawl.page import OWN_REGIONS, Block, Region
from ontocrawl.values import TYPES, Found, key
from ontocrawl.values.types import names_a_type

#: Values count from this confidence on.
COUNTED = 0.7
#: An entry is a line of at most this length and this many values, of which the first begins within so many characters.
LONGEST_ENTRY, ENTRY_VALUES, ENTRY_INDENT = 120, 2, 8
#: Values are counted in this many lines.
MOST_LINES = 250
#: In a region of at most this many lines, a value counts wherever the page states it best.
FEW_LINES = 6
#: `years_apart` needs this many different years.
FEWEST_YEARS = 3
#: A reason quotes this many of the concepts in `any`, and this many characters of a match.
QUOTED_CONCEPTS, QUOTED = 2, 60


class TextRegion:
    """Some lines of the page, or a text of its own such as the URL. `matches` are the concepts in all of `text`."""

    def __init__(self, text: str, matches: Matches, blocks: list[Block] | None = None) -> None:
        self.text = text
        self.blocks = blocks
        self._matches = matches
        self._edges = [0, len(text)] if blocks is None else _edges_of(blocks)
        #: Where each of the region's concepts first occurs in it.
        self.first = matches.first_inside(self._edges)
        self._concepts = frozenset(self.first)

    @classmethod
    def of_words(cls, context: PageContext, words: str) -> Self:
        """Return a region for a text that is no part of the page's."""
        return cls(words, context.matcher.match(words))

    @cached_property
    def words(self) -> str:
        return self.text if self.blocks is None else "\n".join([block.text for block in self.blocks])

    def holds(self, offset: int) -> bool:
        """Return whether an offset in the page's text lies in the region's lines."""
        return self.blocks is not None and bisect_right(self._edges, offset) % 2 == 1

    def allows(self, area: Area) -> bool:
        """Return whether an area's conditions on concepts hold."""
        concepts = self._concepts
        if (area.any and concepts.isdisjoint(area.any)) or not concepts.isdisjoint(area.none):
            return False
        if not concepts.issuperset(area.concepts):
            return False
        return not area.count or all(name in TYPES or self.count(name) >= n for name, n in area.count.items())

    def count(self, concept: str) -> int:
        """Return how often a concept occurs in the region."""
        spans = self._matches.spans[concept] if concept in self.first else ()
        return sum([bisect_right(self._edges, start) % 2 for start, _ in spans])


def _edges_of(blocks: list[Block]) -> list[int]:
    """Return the start and the end of each run of adjacent lines."""
    edges: list[int] = []
    for block in blocks:
        if edges and edges[-1] + 1 >= block.start:
            edges[-1] = block.end
        else:
            edges += block.start, block.end
    return edges


@once_per_page
def regions_of(context: PageContext) -> Mapping[str, TextRegion]:
    """Return the regions by the names that cases call them, such as `title`, `url` or `text`."""
    return LazyDict(partial(_region, context))


def _region(context: PageContext, name: str) -> TextRegion:
    page = context.page
    if name == "url":
        region = TextRegion.of_words(context, url_words(page.url.partition("://")[2]))
        region.words = page.url
        return region
    if name == "name":
        return TextRegion(context.name, context.name_matches)
    if name == "links":
        return TextRegion.of_words(context, "\n".join([link.text for link in page.links]))
    if name == "text":
        return TextRegion(page.text, context.matches, [block for block in page.blocks if block.region in OWN_REGIONS])
    blocks = context.regions[{"menu": Region.NAVIGATION, "headings": "heading"}.get(name, name)]
    return TextRegion(page.text, context.matches, blocks)


def check_area(
    context: PageContext, extractor: Extractor, slots: Mapping[str, Slot], region: TextRegion, area: Area
) -> list[str] | None:
    """Return what meets an area's conditions, in words, or None if one fails. Call `region.allows` first."""
    present = [*area.concepts, *islice(filter(region.first.__contains__, area.any), QUOTED_CONCEPTS)]
    seen = [f'"{region.text[slice(*region.first[concept])]}"' for concept in present]
    if area.pattern:
        if (match := first_match(area.pattern, region.words)) is None:
            return None
        seen.append(f'"{match[:QUOTED]}"')
    for name, least in area.count.items():
        is_type = names_a_type(name, context.domain.spec.concepts)
        if (len([*islice(_values(context, region, name), least)]) if is_type else region.count(name)) < least:
            return None
        seen.append(f"{least} or more of {name}")
    for name, least in area.entries.items():
        is_type = name in TYPES
        entries = _entries(context, region, name) if is_type else _listed(context, extractor, region, name)
        if len([*islice(entries, least)]) < least:
            return None
        seen.append(f"{least} or more {'lines that open with a' if is_type else 'entries of'} {name}")
    for name in area.slots:
        if not _has_claim(context, extractor, slots[name], region):
            return None
        seen.append(name)
    for name in area.lacks:
        if _has_claim(context, extractor, slots[name], region):
            return None
        seen.append(f"no {name}")
    if area.years_apart:
        years = _years(context, region, from_dates="date" in area.count)
        if len(years) < FEWEST_YEARS or years[-1] - years[0] < area.years_apart:
            return None
        seen.append(f"years from {years[0]} to {years[-1]}")
    return seen


def _years(context: PageContext, region: TextRegion, from_dates: bool) -> list[int]:
    if not from_dates:
        return sorted({found.value for found in _values(context, region, "year")})
    days = (found.value["start"] for found in _values(context, region, "date"))
    return sorted({int(day[:4]) for day in days if day[0] != "-"})


def _values(context: PageContext, region: TextRegion, kind: str) -> Iterator[Found]:
    if region.blocks is None:
        values = iter(TYPES[kind].in_text(region.text))
    else:
        values = (found for block in region.blocks[:MOST_LINES] for found in context.values(kind, block))
    return (found for found in values if found.confidence >= COUNTED)


def _entries(context: PageContext, region: TextRegion, kind: str) -> Iterator[Block]:
    for block in (region.blocks or [])[:MOST_LINES]:
        if len(block.text) <= LONGEST_ENTRY and (values := context.values(kind, block)):
            first = values[0]
            if first.confidence >= COUNTED and first.start - block.start < ENTRY_INDENT and len(values) <= ENTRY_VALUES:
                yield block


def _listed(context: PageContext, extractor: Extractor, region: TextRegion, full_name: str) -> Iterator[Claim]:
    """Yield the values that a slot of any class, such as `firm.staff`, has in the region."""
    cls, _, name = full_name.partition(".")
    slot = context.domain.slots(cls)[name]
    return (c for c in extractor.claims(slot) if c.best_weight >= slot.rules.least and region.holds(c.evidence.start))


def _has_claim(context: PageContext, extractor: Extractor, slot: Slot, region: TextRegion) -> bool:
    while slot.rules.from_:
        slot = context.domain.slots(slot.owner)[slot.rules.from_]
    return any(claim.weight >= slot.rules.least and _stands_in(claim, region) for claim in extractor.claims(slot))


def _stands_in(claim: Claim, region: TextRegion) -> bool:
    if not claim.evidence.field and region.holds(claim.evidence.start):
        return True
    if isinstance(claim.value, str | int) and len(region.blocks or ()) <= FEW_LINES:
        return key(str(claim.value)) in key(region.words)
    return claim.evidence.field is not None
