"""Chooses the pages that `refresh` asks for again, looks up what is held of them, and notes which have moved."""

from datetime import UTC, datetime

from sqlalchemy import Connection, bindparam, case, func, select

from ontocrawl.crawl.frontier.entries import CHUNK, starts_with
from ontocrawl.crawl.frontier.leads import LeadSource
from ontocrawl.crawl.recording.stand_ins import is_successor, stored_capture
from ontocrawl.fetch.revalidation import HeldVersion
from ontocrawl.outcomes import FAILED, PASSING, Outcome
from ontocrawl.store.access.readings import mark_changed_pages
from ontocrawl.store.access.register import final_target
from ontocrawl.store.dialect import Prepared, update_rows
from ontocrawl.store.schema.crawl import State, in_state, urls, versions

#: A page that is gone may come back, but it is asked for last.
GONE_WEIGHT = 0.01

_HELD = select(urls.c.url, *(versions.c[name] for name in HeldVersion._fields)).join_from(
    urls, versions, versions.c.id == urls.c.version_id
)
_HELD_PAGE = Prepared(_HELD.where(urls.c.url == bindparam("url")))


def mark_due(connection: Connection, older_than: float) -> None:
    """Queue the pages that `refresh` should ask for again, the oldest and most changeable first.

    Their priorities lie between -1 and 0, so that a new page that one of them links to is fetched at once.
    """
    revisited = urls.c.version_id.is_not(None) | urls.c.outcome.in_((Outcome.SITEMAP, Outcome.MAILBOX))
    revisited |= urls.c.outcome.in_(FAILED & PASSING)  # a link that was first tried on a bad night
    pages = select(urls.c.id, urls.c.checked_at, urls.c.visits, urls.c.changes, urls.c.gone).order_by(urls.c.id)
    pages = pages.where(revisited, urls.c.source != LeadSource.MAILBOX, urls.c.url.startswith("http"))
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
    """Put back as they were the pages that a refresh did not get to.

    New URLs keep waiting, for a refresh or a gather.
    """
    state = case((urls.c.version_id.is_(None) & urls.c.outcome.in_(FAILED), State.FAILED.value), else_=State.DONE.value)
    connection.execute(urls.update().where(in_state(State.DUE), urls.c.outcome.is_not(None)).values(state=state))


def held_version(connection: Connection, url: str) -> HeldVersion | None:
    """Return a URL's current version, or None if it has none."""
    return next((HeldVersion._make(row[1:]) for row in _HELD_PAGE.rows(connection, url=url)), None)


def held_messages(connection: Connection, mailbox: str) -> dict[str, HeldVersion]:
    """Return the current versions of a mailbox's messages, by their URLs."""
    rows = connection.execute(_HELD.where(starts_with(mailbox.partition("?")[0] + "?")))
    return {row.url: HeldVersion._make(row[1:]) for row in rows}


def confirm_moves(connection: Connection) -> None:
    """Have settling join each page that has moved to the page at its new address.

    A temporary redirect is a move if it leads to much the same page.
    """
    redirected = urls.c.redirect_id.is_not(None) & urls.c.version_id.is_not(None)
    for old in connection.execute(select(urls).where(redirected)).all():
        new = final_target(connection, old.id)
        if new.redirect_id is not None or new.version_id is None or new.gone:
            continue
        captures = (stored_capture(connection, row.id, row.version_id) for row in (old, new))
        if new.visits == 1 if old.gone else is_successor(*captures):
            connection.execute(urls.update().where(urls.c.id == old.id).values(gone=True, reason=None))
            mark_changed_pages(connection, {old.id: old.final_url})
