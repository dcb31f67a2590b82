"""Answers from the URL register: what became of one URL, and of them all."""

from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any

from sqlalchemy import Connection, Row, case, func, select

from ontocrawl.store.schema.crawl import State, links, pauses, runs, urls, versions
from ontocrawl.urls import address, resolve, site_host

MOST_INCOMING = 10
#: The `stop` of a run that Ctrl-C ended.
INTERRUPTED = "interrupted"
#: The reason of a pause that is only the delay between two requests.
ORDINARY_PAUSE = "the pause after its last answer is not over"
#: The key of `meta` for what the latest crawl from a browser was asked to do.
ORDER_KEY = "last_crawl_order"


@dataclass(frozen=True, slots=True)
class IncomingLink:
    """A link to a URL: its page, its anchor and the text around it."""

    url: str
    anchor: str
    context: str


@dataclass(frozen=True, slots=True)
class UrlHistory:
    """How a URL was found and what came of it. `outcome` is None while it waits; `reason` may then say what for."""

    id: int
    url: str
    state: str
    outcome: str | None
    reason: str | None
    source: str
    found_on: str | None
    agent: str | None
    cls: str | None
    score: float
    redirects_to: str | None
    version_id: int | None
    versions: int
    checked_at: datetime | None
    gone: bool
    incoming: tuple[IncomingLink, ...]


@dataclass(frozen=True, slots=True)
class StoredRun:
    """One crawling command. `stop` says why it ended, and is None if it is still running or was killed."""

    command: str
    started_at: datetime
    ended_at: datetime | None
    pages: int
    stop: str | None


def find_url(connection: Connection, url: str) -> int | None:
    """Return the row of a URL as a user types it. Failing the exact spelling, a page at the same address will do."""
    typed = resolve("http://x/", url if "://" in url else f"https://{url}") or url
    found: int | None = connection.scalar(select(urls.c.id).where(urls.c.url == typed.partition("#")[0]))
    if found is not None:
        return found
    host = site_host(typed)
    near = select(urls.c.id, urls.c.url).where(urls.c.host.in_([host, f"www.{host}"]))
    rows = connection.execute(near.order_by(urls.c.version_id.is_(None), urls.c.id)).all()
    return next((row.id for row in rows if address(row.url) == address(typed)), None)


def final_target(connection: Connection, url_id: int) -> Row[Any]:
    """Return the row in `urls` that a URL's redirects end at, or its own if it has none."""
    seen = set[int]()
    while True:
        row = connection.execute(select(urls).where(urls.c.id == url_id)).one()
        seen.add(url_id)
        if (url_id := row.redirect_id) is None or url_id in seen:
            return row


def url_history(connection: Connection, url: str) -> UrlHistory | None:
    """Return how a URL was found and what came of it, or None if no page, seed or search ever named it."""
    url_id = find_url(connection, url)
    if url_id is None:
        return None
    row = connection.execute(select(urls).where(urls.c.id == url_id)).one()
    incoming = connection.execute(
        select(urls.c.url, links.c.anchor, links.c.context)
        .join_from(links, urls, urls.c.id == links.c.from_id)
        .where(links.c.to_id == url_id)
        .order_by(links.c.from_id)
        .limit(MOST_INCOMING)
    )
    return UrlHistory(
        id=url_id,
        url=row.url,
        state=row.state,
        outcome=row.outcome,
        reason=row.reason if row.outcome else paused_hosts(connection).get(row.host),
        source=row.source,
        found_on=connection.scalar(select(urls.c.url).where(urls.c.id == row.from_id)),
        agent=row.agent,
        cls=row.cls,
        score=row.score,
        redirects_to=connection.scalar(select(urls.c.url).where(urls.c.id == row.redirect_id)),
        version_id=row.version_id,
        versions=connection.scalar(select(func.count()).where(versions.c.url_id == url_id)) or 0,
        checked_at=row.checked_at,
        gone=row.gone,
        incoming=tuple(IncomingLink(*link) for link in incoming),
    )


def count_outcomes(connection: Connection) -> dict[str, int]:
    """Return how many URLs came to each outcome, commonest first. Those that wait are counted by their state."""
    outcome = case((urls.c.state == State.DUE, urls.c.state), else_=func.coalesce(urls.c.outcome, urls.c.state))
    counts = connection.execute(select(outcome, func.count()).group_by(outcome).order_by(func.count().desc(), outcome))
    return {name: count for name, count in counts}  # noqa: C416 (a result has `keys`, which misleads `dict`)


def paused_hosts(connection: Connection) -> dict[str, str]:
    """Return the hosts that are being left alone beyond the ordinary delay, each with the reason."""
    is_current = pauses.c.until.is_(None) | (pauses.c.until > datetime.now(UTC))
    current = select(pauses).where(is_current, pauses.c.reason != ORDINARY_PAUSE)
    return {row.host: row.reason for row in connection.execute(current.order_by(pauses.c.host))}


def start_of_last_run(connection: Connection) -> datetime | None:
    """Return when the last crawling command began. One that took up a killed or interrupted run began with that."""
    start = None
    for row in connection.execute(select(runs.c.started_at, runs.c.stop).order_by(runs.c.id.desc())).all():
        if start and row.stop not in (None, INTERRUPTED):
            break
        start = row.started_at
    return start


def count_runs(connection: Connection) -> int:
    return connection.scalar(select(func.count()).select_from(runs)) or 0


def last_run(connection: Connection) -> StoredRun | None:
    latest = select(runs.c.command, runs.c.started_at, runs.c.ended_at, runs.c.pages, runs.c.stop)
    row = connection.execute(latest.order_by(runs.c.id.desc()).limit(1)).first()
    return StoredRun(*row) if row else None
