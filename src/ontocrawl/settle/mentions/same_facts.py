"""Lays a user's word on a slot of a mention, and on the other slots that state the same fact."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from msgspec.structs import replace

from ontocrawl.agents.reasons import note
from ontocrawl.domain import Domain, Slot, schema
from ontocrawl.domain.calendar_entries import DatedValue, calendar_entries, calendar_of, is_date, likeness, may_repeat
from ontocrawl.settle.values.evidence import USER
from ontocrawl.settle.values.user_words import as_corrected, take_back_words
from ontocrawl.store.structs import Choice, Mention
from ontocrawl.values.dates.precision import first_day, last_day

#: Ends the reasons of a word that was said of another slot.
FOLLOWING = note("states the same fact as the slot that was corrected")

Clock = Mapping[str, str]


def lay_words(
    mention: Mention, slot: Slot, words: Sequence[Choice], domain: Domain, clock: Clock | None = None
) -> None:
    """Put a user's words first among a slot's choices, and move the slots that state the same fact along.

    The words are about one value. `clock` has the `time` and `zone` that the user gave with a date. A slot of one value
    that a user has corrected by itself stays as it is.
    """
    if not words[0].won:
        _take_back_followers(mention, slot, words[0])
    clock, word = clock or {}, replace(words[0], reasons=(*words[0].reasons, FOLLOWING), record=None)
    following = [] if slot.target else list(_same_dates(mention, slot, word, domain, clock))
    following += _passed_end(mention, slot, word, domain)
    moved = [(one, said) for one, said in [(slot, word), *following] if not (one.rules.many or one.target)]
    following += [pair for one, said in moved for pair in _parts(mention, one, said, domain, clock)]
    own = (replace(said, record=_with_clock(slot, said.record, clock)) for said in words)
    mention.choices[slot.name] = [*own, *mention.choices.get(slot.name, ())]
    for other, said in reversed(following):
        choices = mention.choices.get(other.name, [])
        if other.rules.many or not any(c.field == USER and c.won and FOLLOWING not in c.reasons for c in choices):
            mention.choices[other.name] = [said, *choices]


def _take_back_followers(mention: Mention, slot: Slot, rejection: Choice) -> None:
    """Put back the slots that followed an earlier word for a value that is now rejected."""
    earlier = (c for c in mention.choices.get(slot.name, ()) if c.field == USER and FOLLOWING not in c.reasons)
    if weights := {word.weight for word in earlier if word.won and word.value == rejection.value}:
        take_back_words(mention, lambda word: word.weight in weights and FOLLOWING in word.reasons)


def _same_dates(
    mention: Mention, slot: Slot, word: Choice, domain: Domain, clock: Clock
) -> Iterator[tuple[Slot, Choice]]:
    """Yield the words that move or remove the other values of the calendar's entries that a word overrules."""
    calendar, slots = calendar_of(domain, mention.cls), domain.slots(mention.cls)
    if not calendar or slot.name not in calendar.dates or (slot.rules.many and word.won):
        return
    entries = calendar_entries(domain, mention.cls, {name: _held(mention, slots[name]) for name in calendar.dates})
    own = (entry for entry in entries if any(value.slot is slot for value in entry.values))
    overruled = [value for entry in own if word.won or entry.first == word.value for value in entry.values]
    kept = [value for entry in entries for value in entry.values if value not in overruled]
    overruled = [value for value in overruled if value.slot is not slot]
    if not word.won or word.value is None:
        yield from ((value.slot, _denial(word, value, kept)) for value in overruled)
        return
    for value in overruled:
        record = _with_clock(value.slot, value.record, clock)
        if (word.value, record) == (value.day, value.record or None):
            continue
        if value.slot.rules.many:
            yield value.slot, _denial(word, value, [*kept, *[value] * (value.day == word.value)])
        if clock or not _is_restated(value, word.value, kept, slot, calendar):
            yield value.slot, replace(word, record=record)
    if clock and not any(value.slot.rules.many for value in overruled):  # only a list may have a place for it
        listings = (slots[name] for name in calendar.dates if slots[name].rules.many and may_repeat(slots[name], slot))
        yield from ((one, replace(word, record=r)) for one in listings if (r := _with_clock(one, None, clock)))


def _passed_end(mention: Mention, slot: Slot, word: Choice, domain: Domain) -> Iterator[tuple[Slot, Choice]]:
    """Yield the word on an end that a thing's start is moved past. That of one day follows, and any other is wrong."""
    calendar = calendar_of(domain, mention.cls)
    if not (calendar and calendar.end and slot.name == calendar.start and word.won and is_date(word.value)):
        return
    end = domain.slots(mention.cls)[calendar.end]
    starts = [held["value"] for held in _held(mention, slot)]
    for last in (held["value"] for held in _held(mention, end)):
        if is_date(last) and last_day(last) < first_day(word.value):
            yield end, word if last in starts else replace(word, value=last, won=False, probability=0.0)


def _denial(word: Choice, value: DatedValue, kept: Sequence[DatedValue]) -> Choice:
    """Return the word that a value is wrong: under any label, unless its slot keeps another value on that day."""
    shares_day = any(other.slot is value.slot and other.day == value.day for other in kept)
    return replace(word, value=value.day, won=False, probability=0.0, record=dict(value.record) if shares_day else None)


def _is_restated(
    value: DatedValue, day: str, kept: Sequence[DatedValue], slot: Slot, calendar: schema.Calendar
) -> bool:
    """Return whether a value's list has the new day already, under a label that fits the corrected slot as well."""
    rivals = (other for other in kept if other.slot is value.slot and other.day == day)
    return any(likeness(rival, slot, calendar) >= likeness(value, slot, calendar) for rival in rivals)


def _parts(mention: Mention, slot: Slot, word: Choice, domain: Domain, clock: Clock) -> Iterator[tuple[Slot, Choice]]:
    """Yield the words for the slots that are taken `from` a slot's value, or from the date that it starts."""
    has_date = slot.type == "date" and slot.part in ("start", "end") and word.won and word.value is not None
    parts: dict[str, Any] = {"year": int(word.value[:4]), **clock} if has_date else {}
    for other in domain.slots(mention.cls).values():
        if (source := other.rules.from_) is None or other is slot or other.rules.many:
            continue
        is_taken = source == slot.name or (other.rules.otherwise == slot.name and mention.value(source) is None)
        if is_taken and (source != slot.name or other.part == slot.part):
            yield other, word
        elif other.part and other.part in parts and (is_taken or (source == slot.rules.from_ and slot.part == "start")):
            yield other, replace(word, value=parts[other.part])


def _held(mention: Mention, slot: Slot) -> list[dict[str, Any]]:
    """Return the values that a mention has in a slot, with the words that were laid on it so far."""
    choices = [choice for _, choice in as_corrected([(None, c) for c in mention.choices.get(slot.name, ())])]
    won = [choice for choice in choices if choice.won]
    if not slot.rules.many:
        won = sorted(won, key=lambda choice: -choice.weight)[:1]
    return [{"value": choice.value, **(choice.record or {})} for choice in won]


def _with_clock(slot: Slot, record: Mapping[str, Any] | None, clock: Clock) -> dict[str, Any] | None:
    """Return a value's record with a time and zone, as far as the slot has fields for them."""
    if given := {name: clock[kind] for name, kind in slot.rules.record.items() if kind in clock}:
        return dict.fromkeys(slot.rules.record) | dict(record or {}) | given
    return dict(record) if record else None
