"""The state of a database at a glance."""

from sqlalchemy import Connection, case, func, select

from ontocrawl.agents import Role
from ontocrawl.domain import Domain
from ontocrawl.mediator.rows import Row
from ontocrawl.store.register import count_outcomes, last_run, paused_hosts
from ontocrawl.store.schema.crawl import urls
from ontocrawl.store.schema.knowledge import entities, verdicts


def status(connection: Connection, domain: Domain) -> Row:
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
    """A URL was right if it led to a thing's own page: of the class that was asked for, where one was."""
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
