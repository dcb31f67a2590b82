"""The filters and the order that `show` and every export take."""

import operator
import pickle
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, date, datetime, timedelta
from tempfile import SpooledTemporaryFile
from typing import Any

from ontocrawl.domain import Slot
from ontocrawl.errors import OntocrawlError
from ontocrawl.mediator.queries.conditions import FilterColumns, column_named, holds_durations, values_in
from ontocrawl.mediator.row_values import Row, plain
from ontocrawl.settle.values.probability import require_probability
from ontocrawl.values import key
from ontocrawl.values.dates.durations import seconds_of
from ontocrawl.values.dates.precision import last_day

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
    #: Whether to keep the things that no page presents.
    mentioned: bool = True

    def apply(self, rows: Iterable[Row], columns: FilterColumns) -> Iterator[Row]:
        """Return the chosen rows in order. Raise OntocrawlError for a faulty query, before any row is read."""
        tests = list(columns.tests([columns.parse(written) for written in self.where]))
        are_pages = "confidence" not in columns.names
        if self.about is not None and not key(self.about):
            raise OntocrawlError('--about needs words, such as --about "soil ecology"')
        if are_pages and (self.upcoming or self.changed_since or self.min_confidence):
            raise OntocrawlError("pages have no dates or confidence; choose among them with --where")
        if require_probability(self.min_probability) and are_pages:
            raise OntocrawlError("pages have no probabilities; --min-probability is for the values of a class")
        if not self.mentioned:
            if are_pages:
                raise OntocrawlError("no page is only mentioned; --no-mentioned is for the things of a class")
            tests.append(lambda row: bool(row["pages"]))
        if self.upcoming:
            if not (dates := columns.dates):
                raise OntocrawlError("this class has no dates, so nothing of it can be upcoming")
            today = date.today().isoformat()
            tests.append(
                lambda row: any(last_day(str(value)) >= today for slot in dates for value in values_in(row, slot))
            )
        if self.changed_since:
            since = moment(self.changed_since).replace(microsecond=0)
            tests.append(lambda row: datetime.fromisoformat(row["changed"]) >= since)
        if not 0 <= self.min_confidence <= 1:
            raise OntocrawlError(f"the least confidence is a number from 0 to 1, not {self.min_confidence:g}")
        if self.min_confidence:
            tests.append(lambda row: row["confidence"] >= self.min_confidence)
        kept = (row for row in rows if all(test(row) for test in tests))
        return in_order(kept, self.sort, columns.names, columns.typed) if self.sort else kept


def moment(when: str | date) -> datetime:
    """Return the moment of an ISO date or time, local unless it names a zone, or of a time ago such as `7d`."""
    if isinstance(when, str) and (ago := _AGO.fullmatch(when.strip().lower())):
        return datetime.now(UTC) - timedelta(hours=int(ago[1]) * _HOURS[ago[2]])
    try:
        return datetime.fromisoformat(when.strip() if isinstance(when, str) else when.isoformat()).astimezone(UTC)
    except (ValueError, OverflowError):
        raise OntocrawlError(f'"{when}" is not a date; write 2027-03-01, or a time ago such as 12h, 7d or 2w') from None


def in_order(rows: Iterable[Row], sort: str, columns: Sequence[str], slots: Mapping[str, Slot]) -> Iterator[Row]:
    """Return the rows by a column, falling if its name has a `-` before it. Rows without a value come last."""
    column = column_named(sort.removeprefix("-"), columns)
    return _sorted(rows, column, sort.startswith("-"), holds_durations(slots.get(column)))


def _sorted(rows: Iterable[Row], column: str, falling: bool, by_length: bool) -> Iterator[Row]:
    known, unknown = [], []
    try:
        with SpooledTemporaryFile(SORTED_IN_MEMORY) as file:
            for row in rows:
                if values := values_in(row, column):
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


def _sort_key(value: Any) -> tuple[float, str]:
    return (value, "") if isinstance(value, int | float) else (0, key(plain(value)))
