"""The periods that date the entries of a career or a list, and whether each has ended."""

import re
from bisect import bisect_left
from enum import StrEnum
from functools import cached_property
from itertools import islice

from ontocrawl.late import late_compile
from ontocrawl.layout.sections import rank_of
from ontocrawl.page import OWN_REGIONS, Block, Page
from ontocrawl.text.memo import memoised
from ontocrawl.text.word_lists import word_pattern
from ontocrawl.values.titles import is_prose

#: A longer line is prose, whose dates belong to its clauses. A longer element is no single entry.
LONGEST_LINE, LARGEST_ENTRY = 250, 700
#: An entry's lines are at most this far from its dates, and this many elements below the one that holds both.
ENTRY_LINES, DEEPEST_LINE = 3, 6
#: A line with no more other letters than this holds only its dates.
SPARE_LETTERS = 8
#: A heading of up to this level opens a section. A lesser one may be the title of an entry.
SECTION_LEVEL = 2
#: A word such as "since" begins within this many characters before its year.
LEAD_REACH = 30

_MONTH = r"[^\W\d_]{3,9}+\.?,? "
_YEAR = r"(?:19|20)(?<!\d..)\d\d(?!\d)"
_DATE = rf"(?:{_MONTH}|\d\d?[/.])?{_YEAR}(?:[/.]\d\d?(?!\d)|[年년] ?(?:\d\d?[月월])?)?"
_DASH = r" ?[-–—~〜～]+ ?"
_UNTIL = rf"(?:{_DASH}| {word_pattern(__package__, 'period_joints')} )"
_ONGOING = word_pattern("ontocrawl.layout.records", "ongoing")
_SINCE, _EXPECTED = word_pattern(__package__, "period_starts"), word_pattern(__package__, "expected")
_CLOSED = late_compile(rf"{_DATE}(?:(?: \w+)?{_UNTIL}{_DATE}|[-–]\d\d\b(?![-–/.]\d))", re.IGNORECASE)
_OPEN = late_compile(
    rf"{_DATE}(?:(?: \w+)?(?:{_UNTIL}{_ONGOING}|{_DASH}(?:[):;,]|$))|\W+{_EXPECTED})"
    rf"|\b(?:{_SINCE} |{_EXPECTED}\W+){_DATE}",
    re.IGNORECASE | re.MULTILINE,
)
_OPENING_DATE = late_compile(rf"\W*(?:\d\d?[/., ]+){{0,2}}{_DATE}(?P<dash>{_DASH})?")
_CLOSING_DATE = late_compile(rf"[,(] ?{_DATE}\W*$")
_ANY_YEAR = late_compile(_YEAR)


class PeriodState(StrEnum):
    """Whether what a period dates is over."""

    ENDED = "ended"
    ONGOING = "ongoing"


@memoised
def state_of(text: str) -> PeriodState | None:
    """Return the state of the period that a text states, such as "2019–2023" or "since 2023". An open one wins."""
    if not (year := _ANY_YEAR.search(text)):
        return None
    if _OPEN.search(text, max(year.start() - LEAD_REACH, 0)):
        return PeriodState.ONGOING
    return PeriodState.ENDED if _CLOSED.search(text, year.start()) else None


def opens_with_date(line: Block) -> bool:
    """Return whether a line begins with a year, a month or a day."""
    return bool(_OPENING_DATE.match(line.text))


class Periods:
    """The periods of one page's entries. An entry's dates may stand on a line of their own, before or after it."""

    def __init__(self, page: Page) -> None:
        self._page = page
        self._of_line: dict[Block, PeriodState | None] = {}

    def of(self, line: Block) -> PeriodState | None:
        """Return the state of the period of a line's entry, or None if it has none. A single date has ended."""
        if line not in self._of_line:
            dated = line if line in self._states else self._dates_of(line)
            self._of_line[line] = self._states[dated] if dated else None
        return self._of_line[line]

    @cached_property
    def has_ongoing(self) -> bool:
        """Whether the period of any of the page's entries is still open."""
        return PeriodState.ONGOING in self._states.values()

    @cached_property
    def _states(self) -> dict[Block, PeriodState]:
        """The lines that have dates of their own, in order."""
        page, states, closed = self._page, {}, set()
        lines = dict.fromkeys(page.block_at(year.start()) for year in _ANY_YEAR.finditer(page.text))
        for line in (line for line in lines if len(line.text) <= LONGEST_LINE and line.region in OWN_REGIONS):
            if state := state_of(line.text):
                states[line] = state
                closed |= {line.index} if state is PeriodState.ENDED else set()
            elif opens_with_date(line) or (_CLOSING_DATE.search(line.text) and not is_prose(line.text)):
                states[line] = PeriodState.ENDED
        for line in states:
            # Beside "2010 - 2014 Lecturer", "2014 - Professor" lacks its end. By itself, its dash may be a separator.
            is_beside_closed = line.index not in closed and not closed.isdisjoint((line.index - 1, line.index + 1))
            if is_beside_closed and (opening := _OPENING_DATE.match(line.text)) and opening["dash"]:
                states[line] = PeriodState.ONGOING
        return states

    @cached_property
    def _dated(self) -> list[Block]:
        return list(self._states)

    def _dates_of(self, line: Block) -> Block | None:
        """Return the line that dates another: the only one in its element, or else the next on the side of dates."""
        if len(line.text) > LONGEST_LINE or not self._dated:
            return None
        for box in islice(line.node.lineage(), DEEPEST_LINE):
            first, last = (bisect_left(self._dated, at, key=lambda one: one.start) for at in (box.start, box.end))
            if last - first > 1:
                return self._beside(line)
            if last > first:
                dated = self._dated[first]
                is_entry = box.end - box.start <= LARGEST_ENTRY and self._are_one_entry(line, dated)
                return dated if is_entry and (box.tag in ("p", "li", "tr") or _is_bare_period(dated)) else None
        return None

    def _beside(self, line: Block) -> Block | None:
        """Return the dates of a line in a run of entries that no elements part."""
        at = bisect_left(self._dated, line.start, key=lambda one: one.start)
        near = (
            one for one in self._dated[max(at - 1, 0) : at + 1] if (one in self._leading) == (one.index < line.index)
        )
        return next((one for one in near if _is_bare_period(one) and self._are_one_entry(line, one)), None)

    @cached_property
    def _leading(self) -> set[Block]:
        """The dates that stand before their entries, as all of a run do if its first comes right after its heading."""
        blocks, leading, leads = self._page.blocks, set(), False
        for last, line in zip([None, *self._dated], self._dated, strict=False):
            if not (last and line.index - last.index <= 2 * ENTRY_LINES and self._are_one_run(last, line)):
                above, below = blocks[max(line.index - 1, 0)], blocks[min(line.index + 1, len(blocks) - 1)]
                leads = rank_of(above) < rank_of(below)
            leading |= {line} if leads else set()
        return leading

    def _are_one_run(self, first: Block, second: Block) -> bool:
        """Return whether no heading of a section parts two lines."""
        return not any(0 < one.level <= SECTION_LEVEL for one in self._page.blocks[first.index + 1 : second.index])

    def _are_one_entry(self, line: Block, dated: Block) -> bool:
        first, second = sorted((line, dated), key=lambda one: one.index)
        return second.index - first.index <= ENTRY_LINES and self._are_one_run(first, second)


def _is_bare_period(line: Block) -> bool:
    """Return whether a line holds little but a period. A single date may be that of the page."""
    rest = _CLOSED.sub("", _OPEN.sub("", line.text))
    return rest != line.text and sum(map(str.isalpha, rest)) <= SPARE_LETTERS
