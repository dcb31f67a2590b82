"""The log of changes, as rows with a summary in words."""

from collections.abc import Sequence
from datetime import date, datetime
from typing import Any

from sqlalchemy import Connection

from ontocrawl.domain import Domain
from ontocrawl.errors import OntocrawlError, suggestion
from ontocrawl.mediator.queries.filters import moment
from ontocrawl.mediator.row_values import Row, plain
from ontocrawl.sheets import column_name
from ontocrawl.store.access.entities import Change, ChangeKind, changes_since
from ontocrawl.store.access.register import start_of_last_run

CHANGE_COLUMNS = ("at", "kind", "entity", "class", "name", "slot", "before", "after", "summary")
MOST_NAMED = 3

_LAST_RUN = ("last", "last_run", "the_last_run")


def change_rows(connection: Connection, domain: Domain, since: str | date | None, slots: Sequence[str]) -> list[Row]:
    """Return the changes, oldest first. `since` is a time or `last-run`; `slots`, if any, are the only ones wanted."""
    known = {"class", *(name for cls in domain.classes for name in domain.shown_slots(cls))}
    for slot in slots:
        if column_name(slot) not in known:
            raise OntocrawlError(f'no class has a slot "{slot}"; {suggestion(slot, sorted(known))}')
    found = changes_since(connection, _start(connection, since), [column_name(slot) for slot in slots])
    return list(map(change_row, found))


def change_row(c: Change) -> Row:
    at = c.at.isoformat(timespec="seconds")
    values = at, c.kind, c.entity, c.cls, c.name, c.slot, c.before, c.after, change_summary(c)
    return dict(zip(CHANGE_COLUMNS, values, strict=True))


def _start(connection: Connection, since: str | date | None) -> datetime | None:
    if isinstance(since, str) and column_name(since) in _LAST_RUN:
        return start_of_last_run(connection)
    return moment(since) if since else None


def change_summary(change: Change) -> str:
    match change.kind:
        case ChangeKind.NEW:
            return f"new {change.cls}"
        case ChangeKind.GONE:
            return f"{change.before} is gone" if change.before else "no page presents it now"
        case ChangeKind.BACK:
            return f"{change.after} is back"
        case ChangeKind.OVERRULED:
            return f"on its page, {_difference(change)}; your correction stands"
    return _difference(change)


def _difference(change: Change) -> str:
    slot, before, after = (change.slot or "").replace("_", " "), change.before, change.after
    if isinstance(before, list) or isinstance(after, list):
        moves = (("gained", _missing(after, before)), ("lost", _missing(before, after)))
        return f"{slot} " + " and ".join(f"{verb} {values}" for verb, values in moves if values)
    if before is None or after is None:
        return f"{slot} is now {plain(after)}" if before is None else f"{slot} is no longer {plain(before)}"
    return f"{slot} {'moved' if str(after)[:4].isdigit() else 'changed'} from {plain(before)} to {plain(after)}"


def _missing(values: list[Any] | None, others: list[Any] | None) -> str:
    extra = [value for value in values or () if value not in (others or ())]
    return plain(extra[:MOST_NAMED]) + (f" and {len(extra) - MOST_NAMED} more" if len(extra) > MOST_NAMED else "")
