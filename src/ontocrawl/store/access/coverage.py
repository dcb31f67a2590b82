"""Each site's count of things and of filled slots, kept for the run that last changed it and the one before."""

from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from typing import Any

from sqlalchemy import Connection, delete, exists, func, select, update

from ontocrawl.domain import Domain
from ontocrawl.domain.checks.documents import all_parts
from ontocrawl.store import dialect
from ontocrawl.store.schema.coverage import coverage
from ontocrawl.store.schema.crawl import runs
from ontocrawl.store.schema.knowledge import readings
from ontocrawl.store.schema.shards import shards
from ontocrawl.store.structs import Mention

#: By top class: the number of its `things`, and for each of its `slots` how many fill it and how many have it.
Tally = dict[str, dict[str, Any]]


def tally_of(found: Iterable[Mention], domain: Domain) -> Tally:
    """Count the things that some mentions present, and their filled slots."""
    tally: Tally = {}
    for mention in found:
        slots = {name: (mention.value(name) is not None, 1) for name in _own_slots(domain, mention.cls)}
        _add(tally, {domain.lineage(mention.cls)[-1]: {"things": 1, "slots": slots}})
    return tally


def record_shard_coverage(connection: Connection, host: str, tallies: Mapping[str, Tally]) -> None:
    """Store the tallies of some shards of a host that is cut, by their names, and the host's as the sum of all."""
    for name, tally in tallies.items():
        connection.execute(update(shards).filter_by(host=host, name=name).values(tally=tally))
    total: Tally = {}
    for own in connection.scalars(select(shards.c.tally).filter_by(host=host).order_by(shards.c.name)):
        _add(total, own or {})
    record_coverage(connection, {host: total})


def record_coverage(connection: Connection, tallies: Mapping[str, Tally]) -> None:
    """Store each host's counts of things and filled slots."""
    hosts = list(tallies)
    run_id = connection.scalar(select(func.max(runs.c.id))) or 0
    earlier = {row.host: row for row in connection.execute(select(coverage).where(coverage.c.host.in_(hosts)))}
    rows = []
    for host, tally in tallies.items():
        row = earlier.get(host)
        before = None if row is None else row.before if row.run_id == run_id else row.now
        if tally or row:
            rows.append({"host": host, "run_id": run_id, "now": tally, "before": before})
    if rows:
        connection.execute(dialect.upsert(connection, coverage), rows)
    # A site that was forgotten has not drifted, and its name is not to be kept.
    has_pages = exists().where(readings.c.host == coverage.c.host)
    connection.execute(delete(coverage).where(coverage.c.host.in_(hosts), ~has_pages))


def tallies(connection: Connection) -> Iterator[tuple[str, Tally, Tally | None]]:
    """Yield each host, its tally, and that of the crawl before, if it had one.

    A revisit that changed nothing is a crawl.
    """
    revisit = connection.scalar(select(func.max(runs.c.id)).where(runs.c.command != "gather")) or 0
    for row in connection.execute(select(coverage).order_by(coverage.c.host)):
        yield row.host, row.now, row.before if row.run_id >= revisit else row.now


def _add(total: Tally, tally: Tally) -> None:
    for cls, counts in tally.items():
        own = total.setdefault(cls, {"things": 0, "slots": {}})
        own["things"] += counts["things"]
        for name, (filled, having) in counts["slots"].items():
            before = own["slots"].get(name, (0, 0))
            own["slots"][name] = before[0] + filled, before[1] + having


@lru_cache(maxsize=1024)
def _own_slots(domain: Domain, cls: str) -> list[str]:
    """Return the slots that a thing's own pages can fill: by templates, or as tagged parts of a document."""
    tagged = {part.slot for _, _, part in all_parts(domain.spec)}
    shown = (slot for slot in domain.slots(cls).values() if not slot.rules.internal)
    return [slot.name for slot in shown if slot.rules.find or slot.rules.from_ or slot.name in tagged]
