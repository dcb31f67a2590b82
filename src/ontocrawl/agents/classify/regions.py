"""The regions of a page that a case can ask about, and the tests of what they hold."""

from collections.abc import Iterator, Mapping
from functools import cached_property
from itertools import islice
from typing import Self

from ontocrawl.agents.context import PageContext, once_per_page
from ontocrawl.agents.extractor import Extractor
from ontocrawl.agents.results import Claim
from ontocrawl.agents.site import url_words
from ontocrawl.domain import Matches, Slot
from ontocrawl.domain.patterns import compiled
from ontocrawl.domain.schema import Area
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
    """Some blocks of the page, or a text of its own such as the URL. `matches` are its concepts, placed in `text`."""

    def __init__(self, text: str, matches: Matches, blocks: list[Block] | None = None) -> None:
        self.text = text
        self.matches = matches
        self.blocks = blocks

    @classmethod
    def of_words(cls, context: PageContext, words: str) -> Self:
        """Return a region for a text that is no part of the page's."""
        return cls(words, context.matcher.match(words))

    @classmethod
    def of_blocks(cls, context: PageContext, blocks: list[Block]) -> Self:
        """Return the region of some lines, which are in order."""
        runs: list[list[int]] = []
        for block in blocks:
            if runs and runs[-1][1] + 1 >= block.start:
                runs[-1][1] = block.end
            else:
                runs.append([block.start, block.end])
        return cls(context.page.text, context.matches.inside(runs), blocks)

    @cached_property
    def words(self) -> str:
        return self.text if self.blocks is None else "\n".join(block.text for block in self.blocks)

    def allows(self, area: Area) -> bool:
        """Return whether an area's conditions on concepts hold."""
        spans = self.matches.spans
        if (area.any and spans.keys().isdisjoint(area.any)) or (area.none and not spans.keys().isdisjoint(area.none)):
            return False
        if area.concepts and not all(concept in spans for concept in area.concepts):
            return False
        return not area.count or all(name in TYPES or len(spans.get(name, ())) >= n for name, n in area.count.items())


@once_per_page
def region_of(context: PageContext, name: str) -> TextRegion:
    """Return the region that a case calls by a name, such as `title`, `url` or `text`."""
    if name == "url":
        region = TextRegion.of_words(context, url_words(context.page.url.partition("://")[2]))
        region.words = context.page.url
        return region
    if name == "name":
        return TextRegion(context.name, context.name_matches)
    if name == "links":
        return TextRegion.of_words(context, "\n".join(link.text for link in context.page.links))
    if name == "text":
        return TextRegion.of_blocks(context, [b for b in context.page.blocks if b.region in OWN_REGIONS])
    return TextRegion.of_blocks(
        context, context.regions[{"menu": Region.NAVIGATION, "headings": "heading"}.get(name, name)]
    )


def check_area(
    context: PageContext, extractor: Extractor, slots: Mapping[str, Slot], region: TextRegion, area: Area
) -> list[str] | None:
    """Return what meets an area's conditions, in words, or None if one fails. Call `region.allows` first."""
    spans = region.matches.spans
    present = [*area.concepts, *islice((concept for concept in area.any if concept in spans), QUOTED_CONCEPTS)]
    seen = [f'"{region.text[slice(*spans[concept][0])]}"' for concept in present]
    if area.pattern:
        if not (match := compiled(area.pattern).search(region.words)):
            return None
        seen.append(f'"{match[0][:QUOTED]}"')
    for name, least in area.count.items():
        is_type = names_a_type(name, context.domain.spec.concepts)
        if len([*islice(_values(context, region, name) if is_type else spans.get(name, ()), least)]) < least:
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
    if any(_has_claim(context, extractor, slots[name], region) for name in area.lacks):
        return None
    seen += [f"no {name}" for name in area.lacks]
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


def _listed(context: PageContext, extractor: Extractor, region: TextRegion, full_name: str) -> Iterator[Block]:
    """Yield the line of each value that a slot of any class, such as `firm.staff`, has in the region."""
    cls, _, name = full_name.partition(".")
    slot, blocks = context.domain.slots(cls)[name], set(region.blocks or ())
    standing = (claim for claim in extractor.claims(slot) if claim.best_weight >= slot.rules.least)
    return (line for claim in standing if (line := context.page.block_at(claim.evidence.start)) in blocks)


def _has_claim(context: PageContext, extractor: Extractor, slot: Slot, region: TextRegion) -> bool:
    while slot.rules.from_:
        slot = context.domain.slots(slot.owner)[slot.rules.from_]
    claims = (claim for claim in extractor.claims(slot) if claim.weight >= slot.rules.least)
    blocks = set(region.blocks or ())
    return any(_stands_in(context, claim, region, blocks) for claim in claims)


def _stands_in(context: PageContext, claim: Claim, region: TextRegion, blocks: set[Block]) -> bool:
    if not claim.evidence.field and context.page.block_at(claim.evidence.start) in blocks:
        return True
    if isinstance(claim.value, str | int) and len(blocks) <= FEW_LINES:
        return key(str(claim.value)) in key(region.words)
    return claim.evidence.field is not None
