"""`show`: the rows of a class, for people."""

import sys
from typing import Annotated

import typer

from ontocrawl.cli.options import (
    DEFAULT_DB,
    About,
    ChangedSince,
    Db,
    MinConfidence,
    MinProbability,
    Sort,
    Upcoming,
    Where,
)


def show(
    cls: Annotated[str, typer.Argument(metavar="CLASS", help="A class of the domain, such as event; or pages.")],
    db: Db = DEFAULT_DB,
    where: Where = None,
    about: About = None,
    upcoming: Upcoming = False,
    changed_since: ChangedSince = None,
    min_confidence: MinConfidence = 0.0,
    min_probability: MinProbability = 0.0,
    sort: Sort = None,
    columns: Annotated[str | None, typer.Option(metavar="SLOT,...", help="The slots to show.")] = None,
    mentioned: Annotated[bool, typer.Option("--mentioned", help="Also what is only named on others' pages.")] = False,
    limit: Annotated[int, typer.Option(min=1, metavar="N", help="At most N rows.")] = 100,
) -> None:
    """Print a table of what was found."""
    from ontocrawl.cli.output.findings import entity_table
    from ontocrawl.cli.output.terminal import console
    from ontocrawl.mediator.doubt import LEGEND, has_doubt
    from ontocrawl.mediator.knowledge_base import rows_on
    from ontocrawl.mediator.queries.conditions import columns_named
    from ontocrawl.mediator.queries.evidence import with_probabilities
    from ontocrawl.mediator.queries.filters import Query
    from ontocrawl.mediator.queries.tables import default_columns
    from ontocrawl.mediator.rows import PAGE_COLUMNS, entity_columns
    from ontocrawl.store import Database
    from ontocrawl.store.access.discoveries import DISCOVERED
    from ontocrawl.store.access.own_domain import domain_of

    query, hidden = Query(where or (), upcoming, changed_since, min_confidence, sort, about, min_probability), 0
    with Database(db) as database, database.connect() as connection:
        domain = domain_of(database)
        if cls.lower() == "pages":
            rows = rows_on(database, connection, domain, None, query)
            known, shown = list(PAGE_COLUMNS), ["role", "class", "url"]
        else:
            cls = domain.require_class(cls)
            rows, known = rows_on(database, connection, domain, cls, query), entity_columns(domain, cls)
            shown = ["id", *["class"] * (len(domain.subclasses(cls)) > 1), *default_columns(domain, cls)]
            # The things that `discover` finds are only named, and the user asked for just those.
            mentioned |= any(slot.name == DISCOVERED and domain.is_a(slot.owner, cls) for slot in domain.listings)
        if columns:
            shown = columns_named(columns, known)
        kept, total = [], 0
        for row in rows:
            if not mentioned and row.get("pages") == []:
                hidden += 1
            elif (total := total + 1) <= limit:
                kept.append(row)
        kept = kept if cls.lower() == "pages" else list(with_probabilities(connection, domain, kept))
    if kept:
        console().print(entity_table(kept, shown, domain))
    notes = [f"{len(kept)} of {total:,} rows; --limit shows more."] * (total > limit)
    notes += ["Nothing matches." if query != Query(()) else f"No {cls} was found."] * (not total)
    notes += [f"{hidden:,} {'more ' * bool(total)}only named on other pages; --mentioned shows them."] * bool(hidden)
    notes += [f"{LEGEND}; --min-probability empties such values."] * any(has_doubt(row, *shown) for row in kept)
    if notes:
        print(*notes, file=sys.stderr)
