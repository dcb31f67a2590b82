"""Each site's count of things and of filled slots, kept for the run that last changed it and the one before."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from sqlalchemy import Connection, delete, exists, func, select

from ontocrawl.domain import Domain
from ontocrawl.domain.checks.documents import all_parts
from ontocrawl.store import dialect
from ontocrawl.store.schema.coverage import coverage
from ontocrawl.store.schema.crawl import runs
from ontocrawl.store.schema.knowledge import readings
from ontocrawl.store.structs import Mention

#: By top class: the number of its `things`, and for each of its `slots` how many fill it and how many have it.
Tally = dict[str, dict[str, Any]]


def record_coverage(connection: Connection, hosts: Sequence[str], found: Iterable[Mention], domain: Domain) -> None:
    """Store each host's counts of things and filled slots. `found` are all the mentions of the hosts."""
    tallies: dict[str, Tally] = {host: {} for host in hosts}
    tagged = {part.slot for _, _, part in all_parts(domain.spec)}
    for mention in found:
        if mention.presented:
            _count(tallies[mention.host], mention, domain, tagged)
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


def _count(tally: Tally, mention: Mention, domain: Domain, tagged: set[str | None]) -> None:
    """Add a mention to a tally.

    Only the slots that the thing's own pages can fill count: by templates, or as `tagged` parts of a document.
    """
    own = tally.setdefault(domain.lineage(mention.cls)[-1], {"things": 0, "slots": {}})
    own["things"] += 1
    for name, slot in domain.slots(mention.cls).items():
        if (slot.rules.find or slot.rules.from_ or name in tagged) and not slot.rules.internal:
            filled, having = own["slots"].get(name, (0, 0))
            own["slots"][name] = (filled + (mention.value(name) is not None), having + 1)
