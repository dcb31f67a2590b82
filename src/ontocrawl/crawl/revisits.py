"""Chooses the pages that `refresh` asks for again: the oldest and most changeable first."""

from datetime import UTC, datetime

from sqlalchemy import Connection, func, select

from ontocrawl.crawl.entries import CHUNK
from ontocrawl.crawl.leads import Source
from ontocrawl.outcomes import Outcome
from ontocrawl.store.dialect import update_rows
from ontocrawl.store.schema.crawl import State, in_state, urls

#: A page that is gone may come back, but it is asked for last.
GONE_WEIGHT = 0.01


def mark_due(connection: Connection, older_than: float) -> None:
    """Their priorities lie between -1 and 0, so that a new page that one of them links to is fetched at once."""
    revisited = urls.c.version_id.is_not(None) | urls.c.outcome.in_((Outcome.SITEMAP, Outcome.MAILBOX))
    pages = select(urls.c.id, urls.c.checked_at, urls.c.visits, urls.c.changes, urls.c.gone).order_by(urls.c.id)
    pages = pages.where(revisited, urls.c.source != Source.MAILBOX, urls.c.url.startswith("http"))
    now, last = datetime.now(UTC), 0
    while rows := connection.execute(pages.where(urls.c.id > last).limit(CHUNK)).all():
        due = []
        for row in rows:
            age = max((now - row.checked_at).total_seconds(), 0.0)
            if age >= older_than:
                changeability = (row.changes + 0.5) / (row.visits + 1) * (GONE_WEIGHT if row.gone else 1)
                due.append((State.DUE.value, -1 / (1 + age * changeability), row.id))
        update_rows(connection, urls, ("state", "priority"), due)
        last = rows[-1].id


def count_due(connection: Connection) -> int:
    return connection.scalar(select(func.count()).select_from(urls).where(in_state(State.DUE))) or 0


def clear_due(connection: Connection) -> None:
    """What a refresh did not get to is as it was. New URLs keep waiting, for a refresh or a gather."""
    connection.execute(urls.update().where(in_state(State.DUE), urls.c.outcome.is_not(None)).values(state=State.DONE))
