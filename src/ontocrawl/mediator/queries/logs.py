"""The crawl's records: a database's status, its URLs, the agents' messages, and the harvest."""

from dataclasses import dataclass
from typing import Any

from sqlalchemy import ColumnElement, Connection, Select, case, func, select

from ontocrawl.agents import Role
from ontocrawl.domain import Domain
from ontocrawl.mediator.row_values import Row
from ontocrawl.store.access.readings import load_reading
from ontocrawl.store.access.register import count_outcomes, last_run, paused_hosts
from ontocrawl.store.schema.crawl import urls
from ontocrawl.store.schema.knowledge import entities, mentions, messages, verdicts

CURVE_POINTS = 120
#: The readings that one look at a running crawl unpacks.
MOST_UNPACKED = 300


@dataclass(frozen=True, slots=True)
class Listing:
    """Some rows of `total`. `counts` has, for a few columns, how often each value occurs among them all."""

    total: int
    rows: list[Row]
    counts: dict[str, dict[str, int]]


def _urls() -> Select[*tuple[Any, ...]]:
    url = func.coalesce(urls.c.final_url, urls.c.url).label("url")
    return (
        select(urls.c.id, url, verdicts.c.title, verdicts.c.role, verdicts.c.cls.label("class"), mentions.c.entity)
        .add_columns(urls.c.outcome, urls.c.reason, urls.c.version_id.label("version"))
        .outerjoin_from(urls, verdicts, verdicts.c.url_id == urls.c.id)
        .outerjoin(mentions, mentions.c.key == verdicts.c.mention)
    )


def url_row(connection: Connection, url_id: int) -> Row | None:
    row = connection.execute(_urls().where(urls.c.id == url_id)).mappings().first()
    return dict(row) if row else None


def latest_urls(connection: Connection, count: int) -> list[Row]:
    query = _urls().where(urls.c.checked_at.is_not(None)).order_by(urls.c.checked_at.desc(), urls.c.id.desc())
    return [dict(row) for row in connection.execute(query.limit(count)).mappings()]


def url_listing(connection: Connection, words: str, wanted: dict[str, str | None], start: int, stop: int) -> Listing:
    """Return the stored pages; or if an `outcome` is wanted, the URLs that came to it.

    `role` and `class` narrow them.
    """
    query = _urls() if wanted.get("outcome") else _urls().where(urls.c.version_id.is_not(None))
    for word in words.split():
        query = query.where(
            urls.c.url.icontains(word, autoescape=True) | verdicts.c.title.icontains(word, autoescape=True)
        )
    columns = {"role": verdicts.c.role, "class": verdicts.c.cls, "outcome": urls.c.outcome}
    return _listing(connection, query.order_by(urls.c.id), columns, wanted, start, stop)


def message_listing(connection: Connection, wanted: dict[str, str | None], start: int, stop: int) -> Listing:
    """Return the agents' messages, newest first. `kind`, `sender` and `receiver` narrow them."""
    query = select(*(messages.c[name] for name in ("at", "performative", "kind", "sender", "receiver", "content")))
    columns = {name: messages.c[name] for name in ("kind", "sender", "receiver")}
    return _listing(connection, query.order_by(messages.c.id.desc()), columns, wanted, start, stop)


def _listing(
    connection: Connection,
    query: Select[*tuple[Any, ...]],
    columns: dict[str, Any],
    wanted: dict[str, str | None],
    start: int,
    stop: int,
) -> Listing:
    tests: list[ColumnElement[bool]] = [columns[name] == value for name, value in wanted.items() if value]
    query = query.where(*tests)
    grouped = query.with_only_columns(*columns.values(), func.count()).group_by(*columns.values()).order_by(None)
    counts: dict[str, dict[str, int]] = {name: {} for name in columns}
    total = 0
    for *values, count in connection.execute(grouped):
        total += count
        for name, value in zip(columns, values, strict=True):
            if value:
                counts[name][value] = counts[name].get(value, 0) + count
    rows = [dict(row) for row in connection.execute(query.slice(start, stop)).mappings()]
    return Listing(total, rows, {name: dict(sorted(own.items(), key=_commonest_first)) for name, own in counts.items()})


def _commonest_first(counted: tuple[str, int]) -> tuple[int, str]:
    return -counted[1], counted[0]


class Harvest:
    """How many of the pages so far presented a thing. Until a page is settled, its own reading speaks for it."""

    def __init__(self) -> None:
        self._provisional: dict[int, bool] = {}

    def curve(self, connection: Connection) -> list[tuple[int, int]]:
        """Return points of the pages fetched so far against the things found on them."""
        query = select(urls.c.id, urls.c.version_id, verdicts.c.role).where(urls.c.version_id.is_not(None))
        query = query.outerjoin_from(urls, verdicts, verdicts.c.url_id == urls.c.id).order_by(urls.c.version_id)
        pages, known = connection.execute(query).all(), self._provisional
        unknown = [page for page in pages if page.role is None and page.version_id not in known]
        for page in unknown[:MOST_UNPACKED]:
            reading = load_reading(connection, page.id)
            known[page.version_id] = bool(reading and reading.verdict.role is Role.CONTENT)
        points, found, step = [(0, 0)], 0, len(pages) // CURVE_POINTS + 1
        for count, (_, version, role) in enumerate(pages, 1):
            found += role == Role.CONTENT if role else known.get(version, False)
            if count % step == 0 or count == len(pages):
                points.append((count, found))
        return points


def status(connection: Connection, domain: Domain) -> Row:
    """Return the database's last run and its counts, as `status --format json` prints them."""
    run = last_run(connection)
    roles = select(verdicts.c.role, func.count()).group_by(verdicts.c.role)
    roles = roles.order_by(func.count().desc(), verdicts.c.role)
    things: dict[str, dict[str, int]] = {}
    counted = select(entities.c.cls, entities.c.presented, func.count()).group_by(entities.c.cls, entities.c.presented)
    for cls, presented, count in connection.execute(counted.order_by(entities.c.cls)):
        tally = things.setdefault(domain.lineage(cls)[-1], {"presented": 0, "mentioned": 0})
        tally["presented" if presented else "mentioned"] += count
    return {
        "domain": domain.name,
        "agents": list(domain.agents),
        "last_run": run
        and {
            "command": run.command,
            "started": run.started_at.isoformat(timespec="seconds"),
            "pages": run.pages,
            "stop": run.stop,
        },
        "urls": count_outcomes(connection),
        "paused_hosts": paused_hosts(connection),
        "roles": {role: count for role, count in connection.execute(roles)},  # noqa: C416 (a result has `keys`)
        "entities": things,
        "sources": _precision_by_source(connection, domain),
    }


def _precision_by_source(connection: Connection, domain: Domain) -> dict[str, Row]:
    """Return how often the URLs of each source were right.

    A URL was right if it led to a thing's own page: of the class that was asked for, where one was.
    """
    presents = case(
        (verdicts.c.role == Role.CONTENT, 1), ((verdicts.c.role == Role.PART) & (urls.c.source == "part"), 1)
    )
    query = select(urls.c.source, urls.c.agent, urls.c.cls, verdicts.c.cls, func.count(), func.count(presents))
    query = query.join_from(urls, verdicts, verdicts.c.url_id == urls.c.id)
    tallies: dict[str, Row] = {}
    for source, agent, asked, found, pages, right in connection.execute(query.group_by(*query.selected_columns[:4])):
        tally = tallies.setdefault(source, {"pages": 0, "right": 0})
        tally["pages"] += pages
        tally["right"] += right if not (agent and asked) or domain.is_a(found, asked) else 0
    return {source: t | {"precision": round(t["right"] / t["pages"], 2)} for source, t in sorted(tallies.items())}
