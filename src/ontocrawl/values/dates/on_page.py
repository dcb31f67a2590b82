"""Dates as a page sets them: struck, restated in another zone, in a `<time>` element, or marked as an update's."""

from collections.abc import Callable
from dataclasses import replace
from datetime import date
from functools import lru_cache, partial

from ontocrawl.late import late_compile
from ontocrawl.page import Block
from ontocrawl.text.memo import memoised
from ontocrawl.text.word_lists import word_pattern, word_set
from ontocrawl.values.cues import (
    cue_pattern,
    element_names,
    is_in_comment,
    label_above,
    meaning_before,
    words_after,
    words_before,
)
from ontocrawl.values.dates.clock import REACH, clock_in, find_times
from ontocrawl.values.dates.days import find_dates
from ontocrawl.values.dates.order import day_first
from ontocrawl.values.dates.precision import Precision, find_partial_dates
from ontocrawl.values.found import Found, ambiguity, merged
from ontocrawl.values.locales import WORDS
from ontocrawl.values.scan import LONGEST_PAGE, Scan

ROLES = ("published", "updated", "comment")
#: This many words may stand between a cue and its date: "revised by our editors on".
WORDS_BETWEEN = 4
#: A deadline is called one on its line, or on one of this many before it.
DEADLINE_LINES = 6

_DIGIT = late_compile(r"\d")
_RESTATING = late_compile(r"[\s)\]]*(?:[(\[/=|,;–—-]|i\.e\.|that is|which is|or\b|equivalent to)[\w\s:,.+(/=-]*")
_OTHER_WORD = late_compile(r"\b(?!that|which|equivalent|correspond|noon|\w+day\b)[A-Za-z][a-z]{3,}")
_ELSEWHERE = late_compile(r",? (?:(?:in|for|en|à) (?:the |most of |parts of )?[A-Z]|(?:[\w-]+ ){1,2}time\b)")
_FOR_ALL = late_compile(
    r"(?=[AaEeTD])\b(?:(?:[Aa]ll|ALL|[Ee]ach|[Ee]very|Alle|Toutes les|Todas las)\b[^.\n]{0,30}?"
    rf"(?i:{word_pattern(WORDS, 'date_nouns')})"
    r"|(?:Deadlines|Dates|Times)(?: (?:below|above|listed|shown))? are\b)[^\n]{0,120}"
)
_UPDATE_NAMES = word_set(WORDS, "update_names")
_PUBLICATION_NAMES = word_set(WORDS, "publication_names")


def dates_in(scan: Scan, block: Block) -> list[Found]:
    """Return a line's whole dates."""
    found = _written(scan, block) if _DIGIT.search(block.text) else []
    if scan.page.times:
        found = _with_time_elements(scan, block, found)
    if len(found) > 1:
        found = _without_restatements(scan.page.text, found)
    if found and (general := scan.once(_general_clocks)):
        found = [_with_general_clock(scan, block, day, general[0]) for day in found]
    return found


def dates_in_text(scan: Scan, text: str) -> list[Found]:
    """Return the whole dates in some text of a page, or in a field of its markup. Callers must not change the list."""
    found = _finder(scan.conventions.language)(text)
    if any(ambiguity(day.value) for day in found) and (order := scan.once(_day_first)) is not None:
        return find_dates(text, order, scan.conventions.language)
    return found


def periods_in(precision: Precision, scan: Scan, block: Block) -> list[Found]:
    """Return a line's dates with those that are only as precise as `precision`, in order."""
    days, text = scan.in_block(dates_in, block), scan.plain_text(block)
    if not _DIGIT.search(text):
        return days
    taken = [day.moved(-block.start) for day in days]
    periods = find_partial_dates(text, taken, precision, scan.conventions.language)
    return merged(days, (period.moved(block.start) for period in periods))


def times_in(scan: Scan, block: Block) -> list[Found]:
    """Return a line's times of day. A `<time>` element that shows none may state one, which counts unless it is UTC."""
    found = [time.moved(block.start) for time in find_times(scan.plain_text(block), scan.conventions)]
    for node in scan.elements_in(scan.page.times, block):
        stated = find_times((node.attrs.get("datetime") or "")[:REACH].strip())[:1]
        own = [replace(time, start=node.start, end=min(node.end, block.end)) for time in stated]
        found += [time for time in own if not found and time.value["zone"] not in ("UTC", "UTC+00:00")]
    return found


def role_of(scan: Scan, found: Found) -> str | None:
    """Return which of `ROLES` a date has, by the words before it or the names of its elements."""
    block = scan.page.block_at(found.start)
    if is_in_comment(block, found):
        return "comment"
    others = scan.in_block(dates_in, block)
    lead = f"{label_above(scan, found)} {words_before(scan.page, found, others)}"
    trail, following = words_after(scan.page, found, others)
    remark = (
        trail.strip(" ()（）[]")
        if not following and cue_pattern("before_date").fullmatch(trail.strip(" ()（）[]"))
        else ""
    )
    if role := meaning_before(remark or lead, "before_date", WORDS_BETWEEN):
        return role
    names = {word for words in element_names(block, found, others) for word in words}
    if len(others) < 2 and "last" not in names:
        names.discard("updated")  # hAtom gives this class to an entry's only date
    return "published" if names & _PUBLICATION_NAMES else "updated" if names & _UPDATE_NAMES else None


@lru_cache(maxsize=8)
def _finder(language: str) -> Callable[[str], list[Found]]:
    return memoised(partial(find_dates, language=language))


def _day_first(scan: Scan) -> bool | None:
    return day_first(scan.conventions)


def _written(scan: Scan, block: Block) -> list[Found]:
    text = scan.plain_text(block)
    found = dates_in_text(scan, text)
    if scan.page.struck and (live := scan.unstruck(block)) != text:
        # Read again without what is struck, so that "May <s>1</s> 15" is the 15th.
        found = merged(dates_in_text(scan, live), (old.marked("struck") for old in found))
    return [day.moved(block.start) for day in found]


def _with_time_elements(scan: Scan, block: Block, written: list[Found]) -> list[Found]:
    """Add the `datetime` of each element whose words give no whole date. Where they do, theirs is the local day."""
    found = written[:]
    for node in scan.elements_in(scan.page.times, block):
        stated = find_dates((node.attrs.get("datetime") or "")[:REACH].strip())
        if len(stated) != 1 or ambiguity(stated[0].value) or "yearless" in stated[0].traits:
            continue
        own = replace(stated[0], start=node.start, end=min(node.end, block.end))
        own = own.marked("struck") if scan.page.is_struck(own.start, own.end) else own
        shown = next(filter(own.overlaps, found), None)
        if shown is None:
            found.append(own)
        elif ambiguity(shown.value) or "yearless" in shown.traits:
            found[found.index(shown)] = _settled_by(shown, own)
    return sorted(found, key=lambda day: day.start)


def _settled_by(shown: Found, stated: Found) -> Found:
    if "yearless" not in shown.traits:
        return shown if "range" in shown.traits else replace(shown, value=stated.value)
    year, (start, end) = int(stated.value["start"][:4]), (shown.value[part][1:] for part in ("start", "end"))
    if "02-29" in (start[1:], end[1:]):
        return stated
    value = shown.value | {"start": f"{year}{start}", "end": f"{year + (end < start)}{end}"}
    return replace(shown, value=value, traits=shown.traits - {"yearless"})


def _without_restatements(text: str, dates: list[Found]) -> list[Found]:
    """Join a deadline with the same moment in another zone. Its day is that of AoE if named, else the first."""
    kept = dates[:1]
    for second in dates[1:]:
        first = kept[-1]
        if not _restates(text, first, second):
            kept.append(second)
            continue
        main, other = (second, first) if second.value.get("zone") == "AoE" else (first, second)
        if (
            "yearless" in main.traits
            and "yearless" not in other.traits
            and main.value["end"][-5:-3] == other.value["end"][-5:-3]
        ):
            main = _settled_by(main, other)
        kept[-1] = replace(main, start=first.start, end=second.end)
    return kept


def _restates(text: str, first: Found, second: Found) -> bool:
    gap = text[first.end : second.start]
    if len(gap) > REACH or not _RESTATING.fullmatch(gap) or _OTHER_WORD.search(gap):
        return False
    is_placed = _ELSEWHERE.match(text, second.end)  # "March 16 in Asia"
    is_elsewhere = is_placed or first.value.get("zone") != second.value.get("zone")
    if {"range", "struck"} & (first.traits | second.traits) or not is_elsewhere:
        return False
    days = [date.fromisoformat(f"2000-{day.value['end'][-5:]}") for day in (first, second)]
    if not (first.value.get("zone") and (second.value.get("zone") or is_placed)) and not set(gap) & set("([="):
        return False
    apart = abs((days[0] - days[1]).days)
    return apart in (0, 1, 365) or sorted(day.isoformat()[5:] for day in days) == ["02-28", "03-01"]


def _general_clocks(scan: Scan) -> list[Found]:
    """Return the times and zones that sentences such as "All deadlines are 23:59 AoE" state."""
    sentences = _FOR_ALL.finditer(scan.page.text, 0, LONGEST_PAGE)
    clocks = [Found(*match.span(), clock) for match in sentences if (clock := clock_in(match[0]))]
    return clocks if len({clock.value["zone"] for clock in clocks}) == 1 else []


def _with_general_clock(scan: Scan, block: Block, day: Found, clock: Found) -> Found:
    if "zone" in day.value:
        return day
    lines = scan.page.blocks[max(block.index - DEADLINE_LINES, 0) : block.index + 2]
    if "range" not in day.traits and any(cue_pattern("deadline").search(line.text, 0, 200) for line in lines):
        return replace(day, value=clock.value | day.value)
    return replace(day, value=day.value | {"zone": clock.value["zone"]}) if "time" in day.value else day
