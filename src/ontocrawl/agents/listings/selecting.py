"""Select the lists of a page whose records fill a class's slots best."""

from collections import Counter
from dataclasses import dataclass
from math import log
from statistics import fmean

from ontocrawl.agents.context import PageContext
from ontocrawl.agents.listings.cells import PROSE, header_over
from ontocrawl.agents.listings.matching import ListingRow, match_rows
from ontocrawl.agents.listings.targets import Target, Targets, ValueShape
from ontocrawl.layout import selector_of
from ontocrawl.layout.records import Cover, Record, RecordList
from ontocrawl.page import OWN_REGIONS

#: This many of the finder's best series are tried, if their ranks are this close to the best, each on a sample.
MOST_SERIES, RANK_MARGIN, SAMPLE = 10, 12.0, 8
#: What a list's merit gains by the logarithm of its rows' worth and by the finder's rank, beside that of its length.
WORTH, RANK = 2.0, 0.18
#: A slot is usual if this share of the best list's rows fill it.
USUAL = 0.7
#: A row of a further list needs this share of the usual slots, and a row of the best list the lesser one.
FURTHER, STRAY = 0.6, 0.4
#: A list may divide another if it has this many times as many records.
FINER = 1.5
#: Records are also looked for around the dates that stand within this many characters of a line's start.
LEADING = 60
#: A longer record is a section of the page.
LONGEST_RECORD = 6000


@dataclass(frozen=True, slots=True)
class TriedList:
    """A list, and the rows of a sample of its records."""

    records: RecordList
    sample: list[ListingRow]

    @property
    def row_worth(self) -> float:
        return fmean(row.worth for row in self.sample)

    @property
    def usual(self) -> set[Target]:
        """The slots that most of its rows fill, but for links and pictures."""
        rows = [row for row in self.sample if row.worth]
        counts = Counter(target for row in rows for target in row.core)
        return {target for target, count in counts.items() if count >= USUAL * len(rows)}

    @property
    def merit(self) -> float:
        return log(len(self.records.records)) + WORTH * log(self.row_worth) + RANK * self.records.score


def tried_lists(context: PageContext, targets: Targets) -> list[TriedList]:
    """Return the page's lists that have any row, best first. Several may be views of the same text."""
    finder, page = context.layout.records, context.page
    lists: list[RecordList] = []
    for score, series in finder.ranked:
        own = [r for r in series.records if page.block_at(r.start).region in OWN_REGIONS or not lists]
        if len(lists) == MOST_SERIES or score < finder.ranked[0][0] - RANK_MARGIN:
            break
        if len(own) > 1 and _may_be_things(context, own) and not any(_is_view(own, one) for one in lists):
            lists.append(RecordList(finder.elements, own, score))
    if any(target.slot.type == "date" for target in targets.all) and (dated := _around_dates(context)):
        dated.score = fmean(one.score for one in lists) if lists else 0.0
        lists.append(dated)
    tried = [TriedList(one, [row for row in match_rows(context, targets, _sample(one)) if row.cells]) for one in lists]
    tried = sorted((one for one in tried if one.sample and one.row_worth), key=lambda one: -one.merit)
    finer = next((one for one in tried[1:] if _divides(one, tried[0])), None)
    return [finer, *(one for one in tried if one is not finer)] if finer else tried


def _divides(inner: TriedList, outer: TriedList) -> bool:
    """Return whether the outer list's records are groups of the inner one's, which are things by themselves."""
    records, groups = inner.records.records, outer.records.records
    if len(records) < FINER * len(groups) or inner.row_worth < FURTHER * outer.row_worth:
        return False
    cover = Cover(outer.records.elements.end)
    for group in groups:
        cover.take(group)
    is_inside = sum(not cover.is_free(record) for record in records) >= USUAL * len(records)
    return is_inside and len(inner.usual) > 1 and all(row.worth for row in inner.sample)


def _may_be_things(context: PageContext, records: list[Record]) -> bool:
    """Return False for the sections of a page, and for the cells of a table that has a header."""
    longest, middle = max(end - start for start, end, _ in records), records[len(records) // 2].node
    is_cell = middle.tag == "td" and bool(header_over(context, middle))
    return longest < max(LONGEST_RECORD, len(context.page.text) / 4) and not is_cell


def _is_view(records: list[Record], other: RecordList) -> bool:
    """Return whether some records are all among those of another list, and are most of them."""
    return 2 * len(records) > len(other.records) and {r[:2] for r in records} <= {r[:2] for r in other.records}


def _around_dates(context: PageContext) -> RecordList | None:
    """Return the records that dates open. They need no elements in common, as in a schedule that was typed by hand."""
    lines = (line for line in context.page.blocks if line.region in OWN_REGIONS and len(line.text) <= 2 * PROSE)
    firsts = ((line, found) for line in lines for found in context.values("date", line)[:1])
    spans, last = [], None
    for line, found in firsts:
        if found.start - line.start <= LEADING and found.start < found.end and found.value["start"][-5:] != last:
            spans.append((found.start, found.end))
            last = found.value["start"][-5:]
    return context.layout.records.around(spans) if len(spans) > 1 else None


def _sample(records: RecordList) -> RecordList:
    count = len(records.records)
    places = sorted({step * (count - 1) // (SAMPLE - 1) for step in range(SAMPLE)})
    return RecordList(records.elements, [records.records[at] for at in places], records.score)


def selected_rows(context: PageContext, targets: Targets, tried: list[TriedList]) -> list[list[ListingRow]]:
    """Return the rows of the best list, and of each further one that is filled alike and lies elsewhere."""
    usual = tried[0].usual
    # Schedules are split into coming and past dates, and set in any way. Other lists beside the main one are asides.
    is_dated = any(target.slot.type == "date" for target in usual)
    cover, found = Cover(len(context.page.text)), list[list[ListingRow]]()
    for one in tried:
        free = [record for record in one.records.records if cover.is_free(record)]
        least = FURTHER if found else STRAY
        if not free or not any(_is_alike(row, usual, least) for row in one.sample):
            continue
        if found and not (is_dated or _is_set_alike(one, tried[0])):
            continue
        is_sampled = len(free) == len(one.sample) == len(one.records.records)
        rows = one.sample if is_sampled else match_rows(context, targets, RecordList(one.records.elements, free))
        if rows := [row for row in rows if _is_alike(row, usual, least)]:
            found.append(rows)
            for row in rows:
                cover.take(row.record)
    return found


def _is_set_alike(one: TriedList, best: TriedList) -> bool:
    """Return whether a list's records are elements like the best list's, and are filled nearly as well."""
    own, other = (tried.records.records[0].node for tried in (one, best))
    is_twin = selector_of(own) == selector_of(other) and own.tag_path == other.tag_path
    return is_twin and one.row_worth >= FURTHER * best.row_worth


def _is_alike(row: ListingRow, usual: set[Target], least: float) -> bool:
    """Return whether a row has a share of the usual slots. A name counts least, since any words may be one."""
    weights = {target: 1 / 2 if target.shape is ValueShape.NAME else 1 for target in usual}
    return row.worth > 0 and sum(weights[target] for target in usual & row.core) >= least * sum(weights.values())
