"""The conditions of `--where`: how they are written, and which rows meet them."""

import operator
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from typing import Any

from ontocrawl.agents.results import Role
from ontocrawl.domain import Domain, Slot
from ontocrawl.domain.columns import Column, slot_columns
from ontocrawl.domain.typed_values import holds_dates, typed_date, typed_number, typed_value
from ontocrawl.errors import OntocrawlError, suggestion
from ontocrawl.mediator.row_values import Row, listed
from ontocrawl.mediator.rows import AFTER_SLOTS, BEFORE_SLOTS, OF_PAGES
from ontocrawl.sheets import column_name
from ontocrawl.store.access.cells import text_key
from ontocrawl.values.dates.durations import seconds_of
from ontocrawl.values.dates.precision import first_day, last_day
from ontocrawl.values.places.gazetteer import country_name

Test = Callable[[Row], bool]
#: The values of a closed set, each with the concepts that stand for it on pages.
Choices = Mapping[str, Sequence[str]]

SIGNS = {"=": operator.eq, "<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}
_CONDITION = re.compile(r"\s*([\w .-]*?)\s*(!=|<=|>=|==|=|<|>|~)\s*(.*?)\s*", re.DOTALL)
_STANDARD_PARTS = ("start", "end", "country", "iso", "time", "until")


@dataclass(frozen=True, slots=True)
class Condition:
    """One condition, parsed. `wanted` is in the slot's standard form."""

    column: str
    #: The field of the column's values that it is about, if any.
    field: str | None
    sign: str
    wanted: str

    @property
    def is_negated(self) -> bool:
        """Whether it holds where no value compares, as `city!=Oslo` and `city=` do."""
        return (self.sign == "!=") == bool(self.wanted)

    @property
    def comparison(self) -> str:
        """Its sign, without any negation."""
        return "=" if self.sign == "!=" else self.sign


class FilterColumns:
    """What filters can ask about in the rows of a class, or with None in those of pages."""

    def __init__(self, domain: Domain, cls: str | None, names: Sequence[str] = ()) -> None:
        columns = [*BEFORE_SLOTS, *slot_columns(domain, cls), *AFTER_SLOTS] if cls else OF_PAGES
        self._domain, self.names = domain, list(names or (column.name for column in columns))
        self._columns = {column.name: column for column in columns}
        self._slots: dict[str, list[Slot]] = defaultdict(list)
        for slot in (slot for sub in domain.subclasses(cls or "") for slot in domain.shown_slots(sub).values()):
            self._slots[slot.name].append(slot)
        own = (slot for slots in self._slots.values() for slot in slots)
        #: The slots that hold dates, times, durations or countries, which have a standard form.
        self.typed = {slot.name: slot for slot in own if slot.part in _STANDARD_PARTS and not slot.target}
        self.dates = [name for name, slot in self.typed.items() if holds_dates(slot)]

    def fields(self, name: str) -> list[str]:
        """Return the fields that a column's values have."""
        return [field.name for field in self._column(name).fields]

    def is_relation(self, name: str) -> bool:
        return self._column(name).related

    def parse(self, written: str) -> Condition:
        """Return the condition for `country=DE`, `deadline>=2027-01-01`, `name~learning` or `members.position=phd`.

        `city=` asks for no value, and `city!=` for any. Raise OntocrawlError if it can't apply to these columns.
        """
        if not (match := _CONDITION.fullmatch(written)):
            raise OntocrawlError(f'"{written}" is not a condition; write SLOT=VALUE, with one of = != < <= > >= ~')
        if not match[1]:
            raise OntocrawlError(f'"{written}" names no slot to compare with')
        name, dot, field = match[1].partition(".")
        column, sign = column_named(name, self.names), match[2].replace("==", "=")
        if dot and column_name(field) not in (known := {column_name(own): own for own in self.fields(column)}):
            advice = suggestion(field, known.values()) if known else "it has none"
            raise OntocrawlError(f'{column} has no field "{field}"; {advice}')
        asked = Condition(column, known[column_name(field)] if dot else None, sign, match[3])
        try:
            return Condition(column, asked.field, sign, self._standard(asked))
        except OntocrawlError as error:
            raise OntocrawlError(f'"{written}": {error}') from None

    def tests(self, conditions: Sequence[Condition]) -> Iterator[Test]:
        """Yield tests that a row passes if it meets all conditions.

        Those on a column's fields must hold of one value together, and of one that the column's others ask for.
        """
        for condition in conditions:
            on_fields = [other for other in conditions if other.field and other.column == condition.column]
            if condition.is_negated and not condition.field:
                yield self._test(condition.column, [condition], all)
            else:
                yield self._test(condition.column, [condition, *on_fields], any)

    def _test(self, column: str, conditions: list[Condition], quantifier: Callable[[Iterable[bool]], bool]) -> Test:
        return lambda row: quantifier(all(self._meets(value, c) for c in conditions) for value in _held(row, column))

    def _meets(self, value: Any, condition: Condition) -> bool:
        sign, wanted = condition.comparison, condition.wanted
        if condition.field:
            slot, texts = None, listed(value.get(condition.field)) if isinstance(value, dict) else []
        else:
            slot, texts = self.typed.get(condition.column), _texts(value)
            texts += [value["id"]] if sign == "=" and isinstance(value, dict) and "id" in value else []
        return any(not wanted or compares(slot, text, sign, wanted) for text in texts) != condition.is_negated

    def _column(self, name: str) -> Column:
        return self._columns.get(name) or Column(name)

    def _standard(self, asked: Condition) -> str:
        """Return a condition's value in its standard form. Raise OntocrawlError if nothing could compare with it."""
        name, wanted, is_equality = asked.field or asked.column, asked.wanted, asked.comparison == "="
        if not (wanted or is_equality):
            raise OntocrawlError(f"{asked.sign} needs a value to compare with")
        if not wanted or asked.sign == "~":
            return wanted
        column, choices = self._column(asked.column), self._choices(asked)
        column = next(field for field in column.fields if field.name == name) if asked.field else column
        slot, is_class = None if asked.field else self.typed.get(name), (asked.column, asked.field) == ("class", None)
        if not is_equality and (choices or is_class or column.related or holds_countries(slot)):
            raise OntocrawlError(f"{name} has no order; compare it with =, != or ~")
        if is_class:
            return self._domain.require_class(wanted)
        if choices:
            if not (choice := next((one for one in choices if column_name(one) == column_name(wanted)), None)):
                raise OntocrawlError(f"{name} is one of {', '.join(choices)}{self._meant(wanted, choices)}")
            return wanted if text_key(wanted) in map(text_key, choices) else choice
        if column.kind == "date" or (slot and holds_dates(slot)):
            return date.today().isoformat() if wanted.lower() == "today" else typed_date(wanted, "year")
        if column.kind in ("number", "year"):
            number_in(wanted)
        return typed_value(slot, wanted) if slot else wanted

    def _meant(self, words: str, choices: Choices) -> str:
        """Return a question that names the choice whose concepts the words are of, or nothing."""
        found = self._domain.languages.match(words)
        return next((f'; did you mean "{one}"?' for one, own in choices.items() if found.has(own)), "")

    def _choices(self, asked: Condition) -> Choices:
        """Return the values that a column or field can have, if they are a closed set."""
        if not (slots := self._slots.get(asked.column)):
            return {role.value: () for role in Role} if asked.column == "role" else {}
        sets: list[Choices] = [slot.rules.choices for slot in slots]
        if asked.field:
            ends = (end for slot in slots for end in (slot, *self._domain.inverses(slot)))
            sets = [self._field_choices(end, asked.field) for end in ends if asked.field in end.rules.record]
        return {choice: concepts for own in sets for choice, concepts in own.items()} if all(sets) else {}

    def _field_choices(self, slot: Slot, field: str) -> Choices:
        if slot.rules.record[field] != "choice" or not slot.rules.cards:
            return {}
        namesake = self._domain.slots(slot.target or "").get(field)
        return slot.rules.cards.choices | (namesake.rules.choices if namesake else {})


def column_named(name: str, columns: Sequence[str]) -> str:
    """Return the column that a user means. Raise OntocrawlError if there is none."""
    spelled = re.sub(r"[ -]", "_", name.strip().lower())
    if found := next((column for column in columns if column.lower() == spelled), None):
        return found
    raise OntocrawlError(f'no slot "{name}"; {suggestion(name, columns)}')


def columns_named(names: str, columns: Sequence[str]) -> list[str]:
    """Return the columns that a list with commas names, each once."""
    return list(dict.fromkeys(column_named(name, columns) for name in names.split(",") if name.strip()))


def compares(slot: Slot | None, value: Any, sign: str, wanted: str) -> bool:
    """Return whether a value stands to another as a sign says. A month or year must do so with all its days."""
    if sign == "~":
        return any(text_key(wanted) in text_key(text) for text in (value, shown(slot, value)))
    if slot and wanted and holds_dates(slot):
        (first, last), (least, most) = ((first_day(day), last_day(day)) for day in (str(value), wanted))
        return {
            "=": least <= first and last <= most,
            "<": last < least,
            "<=": last <= most,
            ">": first > most,
            ">=": first >= least,
        }[sign]
    if slot and wanted and holds_durations(slot):
        return bool(SIGNS[sign](seconds_of(str(value).upper()) or 0, seconds_of(wanted) or 0))
    if isinstance(value, int | float) and not isinstance(value, bool):
        return bool(SIGNS[sign](value, number_in(wanted)))
    return bool(SIGNS[sign](text_key(value), text_key(wanted)))


def number_in(wanted: str) -> float:
    """Return a condition's value as a number. Raise OntocrawlError if it is none."""
    if (number := typed_number(wanted)) is None:
        raise OntocrawlError(f'"{wanted}" is not a number')
    return number


def holds_durations(slot: Slot | None) -> bool:
    return slot is not None and slot.type == "duration" and slot.part == "iso"


def holds_countries(slot: Slot | None) -> bool:
    return slot is not None and slot.part == "country" and not slot.target


def shown(slot: Slot | None, value: Any) -> Any:
    """Return a slot's value as people read it: a country by its name, and anything else as it is."""
    return country_name(value) if isinstance(value, str) and holds_countries(slot) else value


def values_in(row: Row, column: str) -> list[Any]:
    """Return what a row is compared by in a column: its values, and for related things their names."""
    return [text for value in _held(row, column) for text in _texts(value)]


def _held(row: Row, column: str) -> list[Any]:
    return listed([row["class"], *row["is_a"]] if column == "class" else row.get(column))


def _texts(value: Any) -> list[Any]:
    texts = [value.get(name) for name in ("value", "name", "acronym")] if isinstance(value, dict) else [value]
    return [text for text in texts if text is not None]
