"""The filters and the order that `show` and every export take."""

import operator
import pickle
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, date, datetime, timedelta
from tempfile import SpooledTemporaryFile
from typing import Any

from ontocrawl.domain import Domain, Slot
from ontocrawl.domain.typed_values import holds_dates, typed_date, typed_number, typed_value
from ontocrawl.errors import OntocrawlError, suggestion
from ontocrawl.mediator.row_values import Row, listed, plain
from ontocrawl.settle.values.probability import require_probability
from ontocrawl.store.access.cells import text_key
from ontocrawl.values import key
from ontocrawl.values.dates.durations import seconds_of
from ontocrawl.values.dates.precision import first_day, last_day

Test = Callable[[Row], bool]
#: By name, the slots whose values have a standard form that a condition's value is put into.
TypedSlots = Mapping[str, Slot]

_CONDITION = re.compile(r"\s*([\w -]+?)\s*(!=|<=|>=|==|=|<|>|~)\s*(.*?)\s*", re.DOTALL)
_SIGNS = {"=": operator.eq, "<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}
_STANDARD_PARTS = ("start", "end", "country", "iso", "time", "until")
_AGO = re.compile(r"(\d{1,4})\s*([hdw])")
_HOURS = {"h": 1, "d": 24, "w": 168}
#: Beyond this, rows that are being sorted wait in a temporary file, and only their keys stay in memory.
SORTED_IN_MEMORY = 16 * 1024 * 1024


@dataclass(frozen=True, slots=True)
class Query:
    """The filters and the order that choose some rows."""

    where: Sequence[str]
    upcoming: bool = False
    changed_since: str | date | None = None
    min_confidence: float = 0.0
    sort: str | None = None
    #: A subject. It needs the index, so the rows are chosen by it before `apply` sees them.
    about: str | None = None
    #: Less probable values are emptied in the rows that `apply` has chosen. That needs the database too.
    min_probability: float = 0.0

    def apply(self, rows: Iterable[Row], columns: Sequence[str], slots: TypedSlots) -> Iterator[Row]:
        """Return the chosen rows in order. Raise OntocrawlError for a faulty query, before any row is read."""
        tests = [condition(written, columns, slots) for written in self.where]
        if self.about is not None and not key(self.about):
            raise OntocrawlError('--about needs words, such as --about "soil ecology"')
        if "confidence" not in columns and (self.upcoming or self.changed_since or self.min_confidence):
            raise OntocrawlError("pages have no dates or confidence; choose among them with --where")
        if require_probability(self.min_probability) and "confidence" not in columns:
            raise OntocrawlError("pages have no probabilities; --min-probability is for the values of a class")
        if self.upcoming:
            if not (dates := date_slots(slots)):
                raise OntocrawlError("this class has no dates, so nothing of it can be upcoming")
            today = date.today().isoformat()
            tests.append(
                lambda row: any(last_day(str(value)) >= today for slot in dates for value in _values(row, slot))
            )
        if self.changed_since:
            since = moment(self.changed_since).replace(microsecond=0)
            tests.append(lambda row: datetime.fromisoformat(row["changed"]) >= since)
        if not 0 <= self.min_confidence <= 1:
            raise OntocrawlError(f"the least confidence is a number from 0 to 1, not {self.min_confidence:g}")
        if self.min_confidence:
            tests.append(lambda row: row["confidence"] >= self.min_confidence)
        kept = (row for row in rows if all(test(row) for test in tests))
        return in_order(kept, self.sort, columns, slots) if self.sort else kept


def moment(when: str | date) -> datetime:
    """Return the moment of an ISO date or time, local unless it names a zone, or of a time ago such as `7d`."""
    if isinstance(when, str) and (ago := _AGO.fullmatch(when.strip().lower())):
        return datetime.now(UTC) - timedelta(hours=int(ago[1]) * _HOURS[ago[2]])
    try:
        return datetime.fromisoformat(when.strip() if isinstance(when, str) else when.isoformat()).astimezone(UTC)
    except (ValueError, OverflowError):
        raise OntocrawlError(f'"{when}" is not a date; write 2027-03-01, or a time ago such as 12h, 7d or 2w') from None


def column_named(name: str, columns: Sequence[str]) -> str:
    spelled = re.sub(r"[ -]", "_", name.strip().lower())
    if found := next((column for column in columns if column.lower() == spelled), None):
        return found
    raise OntocrawlError(f'no slot "{name}"; {suggestion(name, columns)}')


def parse_condition(written: str, columns: Sequence[str], slots: TypedSlots) -> tuple[str, str, str]:
    """Return a condition's column, its sign, and its value in the slot's standard form."""
    if not (match := _CONDITION.fullmatch(written)):
        raise OntocrawlError(f'"{written}" is not a condition; write SLOT=VALUE, with one of = != < <= > >= ~')
    column, sign, wanted = column_named(match[1], columns), match[2], match[3]
    if (slot := slots.get(column)) is None or sign == "~" or not wanted:
        return column, sign, wanted
    try:
        if holds_dates(slot):
            return column, sign, date.today().isoformat() if wanted.lower() == "today" else typed_date(wanted, "year")
        is_code = slot.part == "country" and len(wanted) <= len("DE") and wanted.upper() != "UK"
        return column, sign, wanted if is_code else typed_value(slot, wanted)
    except OntocrawlError as error:
        raise OntocrawlError(f'"{written}": {error}') from None


def condition(written: str, columns: Sequence[str], slots: TypedSlots) -> Test:
    """Return the test for `country=DE`, `deadline>=2027-01-01` or `name~learning`.

    `city=` asks for no value, and `city!=` for any.
    """
    column, sign, wanted = parse_condition(written, columns, slots)
    positive = "=" if sign in ("==", "!=") else sign

    def holds(row: Row) -> bool:
        values = _values(row, column)
        if positive == "=" and not wanted:
            return bool(values) == (sign == "!=")
        return any(compares(slots.get(column), value, positive, wanted) for value in values) != (sign == "!=")

    return holds


def compares(slot: Slot | None, value: Any, sign: str, wanted: str) -> bool:
    """Return whether a value stands to another as a sign says. A month or year must do so with all its days."""
    if sign == "~":
        return text_key(wanted) in text_key(value)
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
        return bool(_SIGNS[sign](seconds_of(str(value).upper()) or 0, seconds_of(wanted) or 0))
    if isinstance(value, int | float) and not isinstance(value, bool):
        return bool(_SIGNS[sign](value, number_in(wanted)))
    return bool(_SIGNS[sign](text_key(value), text_key(wanted)))


def number_in(wanted: str) -> float:
    """Return a condition's value as a number. Raise OntocrawlError if it is none."""
    if (number := typed_number(wanted)) is None:
        raise OntocrawlError(f'"{wanted}" is not a number')
    return number


def typed_slots(domain: Domain, cls: str) -> dict[str, Slot]:
    """Return those slots of a class and its subclasses that hold dates, times, durations or countries."""
    slots = (slot for sub in domain.subclasses(cls) for slot in domain.shown_slots(sub).values())
    return {slot.name: slot for slot in slots if slot.part in _STANDARD_PARTS and not slot.target}


def date_slots(slots: TypedSlots) -> list[str]:
    return [name for name, slot in slots.items() if holds_dates(slot)]


def holds_durations(slot: Slot | None) -> bool:
    return slot is not None and slot.type == "duration" and slot.part == "iso"


def in_order(rows: Iterable[Row], sort: str, columns: Sequence[str], slots: TypedSlots) -> Iterator[Row]:
    """Return the rows by a column, falling if its name has a `-` before it. Rows without a value come last."""
    column = column_named(sort.removeprefix("-"), columns)
    return _sorted(rows, column, sort.startswith("-"), holds_durations(slots.get(column)))


def _sorted(rows: Iterable[Row], column: str, falling: bool, by_length: bool) -> Iterator[Row]:
    known, unknown = [], []
    try:
        with SpooledTemporaryFile(SORTED_IN_MEMORY) as file:
            for row in rows:
                if values := _values(row, column):
                    known.append((_sort_key(seconds_of(str(values[0])) or 0 if by_length else values[0]), file.tell()))
                else:
                    unknown.append(file.tell())
                file.write(pickle.dumps(row))
            known.sort(key=operator.itemgetter(0), reverse=falling)
            for place in [place for _, place in known] + unknown:
                file.seek(place)
                yield pickle.load(file)
    except OSError as error:
        raise OntocrawlError(
            f"the rows can't be sorted ({error.strerror}); set TMPDIR to a folder with room"
        ) from error


def _values(row: Row, column: str) -> list[Any]:
    held = [row["class"], *row["is_a"]] if column == "class" else row.get(column)
    values: list[Any] = []
    for value in listed(held):
        names = [value.get(name) for name in ("value", "name", "acronym")] if isinstance(value, dict) else [value]
        values += [name for name in names if name is not None]
    return values


def _sort_key(value: Any) -> tuple[float, str]:
    return (value, "") if isinstance(value, int | float) else (0, key(plain(value)))
