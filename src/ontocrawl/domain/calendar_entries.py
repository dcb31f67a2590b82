"""A thing's dates as the entries of a calendar, one for each fact.

Several slots may state one fact: a main deadline is also in the list of all deadlines, where it has its label, time
and zone. Calendars, the timeline and corrections all take such values as one.
"""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, TypeGuard

from ontocrawl.domain import schema
from ontocrawl.domain.model import Domain, Slot
from ontocrawl.late import late_compile
from ontocrawl.text.word_lists import word_set
from ontocrawl.values import key
from ontocrawl.values.cues import cue_pattern
from ontocrawl.values.dates.clock import END_OF_DAY
from ontocrawl.values.dates.precision import first_day, last_day
from ontocrawl.values.dates.zones import ANYWHERE, instant_of
from ontocrawl.values.lexicon import FUNCTION_WORDS

#: A label of more words or characters than this is no title.
TITLE_WORDS, TITLE_LENGTH = 8, 60
#: Words of labels are compared by this many of their first letters.
STEM_LENGTH = 5

_ISO_DATE = late_compile(r"\d{4}(?:-\d\d){0,2}")
_TIME_OF_DAY = late_compile(r"(?:[01]\d|2[0-3]):[0-5]\d")
#: Shows a label to be running text, or to be a date itself, as the heading of a news item is.
_NO_TITLE = late_compile(r"[!?;。！？]|[a-z]{3}\. |\b\d\d?(?:st|nd|rd|th)?\b.*\b(?:19|20)\d\d\b")
#: The fields of a record that tell when, not what.
_CLOCK_FIELDS = ("value", "time", "zone")


@dataclass(frozen=True, slots=True)
class DatedValue:
    """One value of a date slot."""

    slot: Slot
    #: ISO, and possibly only a month or a year.
    day: str
    #: Names it among its thing's dates, and lasts when the day changes.
    handle: str
    #: Its fields, if the slot has a `record`.
    record: Mapping[str, Any] = field(default_factory=dict)

    @property
    def labels(self) -> list[str]:
        """The fields that say what the date is for."""
        return [str(held) for name, held in self.record.items() if held and not _is_clock(self.slot, name)]

    @property
    def title(self) -> str:
        """Those of its labels that can head an entry."""
        title = ", ".join(filter(_is_title, self.labels))
        return title[:1].upper() + title[1:]


@dataclass(frozen=True, slots=True)
class CalendarEntry:
    """One fact about a thing's dates. `values` state it, and the first of them gives the entry its identity."""

    values: tuple[DatedValue, ...]
    #: Empty for the days on which the thing itself takes place.
    title: str
    last: str
    time: str | None = None
    zone: str | None = None
    #: When it is, in UTC, if it has one day, a time and a known zone.
    instant: datetime | None = None

    @property
    def handle(self) -> str:
        return self.values[0].handle

    @property
    def first(self) -> str:
        return self.values[0].day

    @property
    def clock(self) -> str:
        """Its time and zone as pages give them, or nothing."""
        return " ".join(filter(None, (self.time, self.zone)))


def calendar_of(domain: Domain, cls: str) -> schema.Calendar | None:
    calendar: schema.Calendar | None = domain.inherited(cls, "calendar", None) if cls in domain.classes else None
    return calendar


def calendar_entries(domain: Domain, cls: str, held: Mapping[str, Any]) -> list[CalendarEntry]:
    """Return the entries of a thing whose slots hold these values, or none if its class has no `calendar`."""
    if not (calendar := calendar_of(domain, cls)):
        return []
    slots = domain.slots(cls)
    country = next((held.get(name) for name, slot in slots.items() if slot.part == "country"), None)

    def entry(values: Sequence[DatedValue], title: str, last: str, time: Any = None) -> CalendarEntry:
        time, zone = _clock(values, slots, held, time)
        day, moment = first_day(values[0].day), time or (END_OF_DAY if zone == ANYWHERE and title else None)
        instant = instant_of(day, moment, zone, country) if moment and zone and day == last_day(last) else None
        return CalendarEntry(tuple(values), title, last, time, zone, instant)

    entries = []
    for start in _dated_values(slots[calendar.start], held):
        end = held.get(calendar.end or "")
        entries.append(entry([start], "", end if is_date(end) else start.day, held.get(calendar.time or "")))
    days: dict[str, list[DatedValue]] = defaultdict(list)
    for value in (value for name in slots if name in calendar.dates for value in _dated_values(slots[name], held)):
        days[value.day].append(value)
    for day, values in sorted(days.items()):
        for fact in _facts(values, calendar):
            own_title = fact[0].title if fact[0].slot.rules.many else ""
            sharing = [value for value in fact if not value.slot.rules.many] or fact[:1]
            entries.append(entry(fact, own_title or ", ".join(calendar.dates[one.slot.name] for one in sharing), day))
    return entries


def clocks_of(domain: Domain, cls: str, held: Mapping[str, Any]) -> dict[str, str]:
    """Return the time and zone of each slot of one date that has them only in a list's entry for the same fact."""
    lists = [(name, held.get(name)) for name in calendar.dates] if (calendar := calendar_of(domain, cls)) else []
    records = ((name, one) for name, own in lists if isinstance(own, list) for one in own if isinstance(one, dict))
    slots = domain.slots(cls) if lists else {}
    days = {one["value"] for name, one in records if any(one[part] and _is_clock(slots[name], part) for part in one)}
    if not days:
        return {}
    # A table asks for every row, so the other days are left out.
    timed = {name: own for name, own in lists if isinstance(own, list) or str(own) in days}
    entries = (entry for entry in calendar_entries(domain, cls, timed) if entry.clock)
    return {v.slot.name: entry.clock for entry in entries for v in entry.values if not (v.record or v.slot.rules.many)}


def is_date(value: Any) -> TypeGuard[str]:
    """Return whether a value is a date. One that an earlier domain read, or a subclass holds, may be anything."""
    return isinstance(value, str) and bool(_ISO_DATE.fullmatch(value))


def may_repeat(listing: Slot, single: Slot) -> bool:
    """Return whether a list of dates may hold a slot's date: unless their templates look for different labels."""
    return _share_a_label(listing, single) or not (_label_concepts(listing) and _label_concepts(single))


def likeness(listed: DatedValue, single: Slot, calendar: schema.Calendar) -> int:
    """Return how many words a listed date's title shares with a slot's name and with its words in the calendar."""
    return len(_stems(listed.title) & _stems(f"{single.name} {calendar.dates[single.name]}"))


def _dated_values(slot: Slot, held: Mapping[str, Any]) -> Iterator[DatedValue]:
    seen: Counter[str] = Counter()
    values = held.get(slot.name)
    for value in values if isinstance(values, list) else [values]:
        record = dict(value) if isinstance(value, dict) else {"value": value}
        if not is_date(day := record.pop("value", None)):
            continue
        handle = slot.name
        if slot.rules.many:  # subscribers know their entries by these handles, so they must never change
            label = ", ".join(str(text) for name, text in record.items() if text and name not in _CLOCK_FIELDS)
            seen[label] += 1
            handle += f"-{hashlib.sha256(key(label).encode(errors='replace')).hexdigest()[:8]}-{seen[label]}"
        yield DatedValue(slot, day, handle, record)


def _facts(values: Sequence[DatedValue], calendar: schema.Calendar) -> list[list[DatedValue]]:
    """Group the values of one day by the fact that they state. A slot of one value leads its group."""
    singles = [[value] for value in values if not value.slot.rules.many]
    groups = _listed_facts([value for value in values if value.slot.rules.many])
    pairs = [(group, single) for group in groups for single in singles if may_repeat(group[0].slot, single[0].slot)]
    for group, single in sorted(pairs, key=lambda pair: -likeness(pair[0][0], pair[1][0].slot, calendar)):
        if group in groups and len(single) == 1:
            single += group
            groups.remove(group)
    facts: list[list[DatedValue]] = []
    for single in singles:
        # Two slots have read one statement, unless the list has an entry for each.
        alike = (fact for fact in facts if _share_a_label(fact[0].slot, single[0].slot))
        if same := next((fact for fact in alike if len(single) == 1 or not fact[-1].slot.rules.many), None):
            same += single
        else:
            facts.append(single)
    return [*facts, *groups]


def _listed_facts(values: Sequence[DatedValue]) -> list[list[DatedValue]]:
    """Group a day's entries of lists. Two are different facts if the title of each has a word that the other lacks."""
    groups: list[list[DatedValue]] = []
    for value in sorted(values, key=lambda value: not value.title):
        own = _stems(value.title)
        if same := next((g for g in groups if own <= _stems(g[0].title) or own >= _stems(g[0].title)), None):
            same.append(value)
        else:
            groups.append([value])
    return groups


def _share_a_label(one: Slot, other: Slot) -> bool:
    return not _label_concepts(one).isdisjoint(_label_concepts(other))


def _label_concepts(slot: Slot) -> set[str]:
    return {concept for template in slot.rules.find for concept in template.labelled}


def _stems(title: str) -> set[str]:
    """Return the beginnings of the words that tell one date from another."""
    words = key(cue_pattern("deadline").sub(" ", title.replace("_", " "))).split()
    return {word[:STEM_LENGTH].removesuffix("s") for word in words if word not in FUNCTION_WORDS}


def _is_title(label: str) -> bool:
    words = key(label).split()
    if not 0 < len(words) <= TITLE_WORDS or len(label) > TITLE_LENGTH or _NO_TITLE.search(label):
        return False
    leads_on = words[-1] in FUNCTION_WORDS and len(words[-1]) > 1  # as "submit by" does, and "Track A" does not
    return not leads_on and word_set(__package__, "sentence_marks").isdisjoint(words)


def _clock(
    values: Sequence[DatedValue], slots: Mapping[str, Slot], held: Mapping[str, Any], time: Any
) -> tuple[str | None, str | None]:
    """Return a fact's time and zone: from its values' fields, or from slots that take them from the same date."""
    first = values[0].slot
    sources = {first.rules.from_ or first.name, *(name for name in slots if time and held.get(name) == time)}
    stated = [
        {value.slot.rules.record.get(name, name): text for name, text in value.record.items()} for value in values
    ]
    stated.append({slot.part or "": held.get(name) for name, slot in slots.items() if slot.rules.from_ in sources})
    fullest = max(stated, key=lambda parts: (bool(parts.get("zone")), bool(parts.get("time"))))
    time = time or fullest.get("time")
    return time if isinstance(time, str) and _TIME_OF_DAY.fullmatch(time) else None, fullest.get("zone")


def _is_clock(slot: Slot, name: str) -> bool:
    return slot.rules.record.get(name) in _CLOCK_FIELDS
