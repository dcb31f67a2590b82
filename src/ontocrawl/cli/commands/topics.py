"""`topics` and `search`: the pages by what they are about."""

import sys
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Annotated

import typer

from ontocrawl.cli.options import DEFAULT_DB, Db, Upcoming, Where
from ontocrawl.cli.output.formats import RowsChoice, format_option, write_rows
from ontocrawl.errors import OntocrawlError, suggestion

if TYPE_CHECKING:
    from ontocrawl.mediator.row_values import Row

# As `Density` has them; importing it would slow `--help` down.
MIN_SIM, MIN_DOCS = 0.75, 3

Format = Annotated[RowsChoice, format_option("text is for people; the others have a row for each page.")]


def topics(
    under: Annotated[
        list[str] | None, typer.Argument(metavar="[TOPIC]", help="List the pages under this topic or cluster number.")
    ] = None,
    db: Db = DEFAULT_DB,
    format: Format = RowsChoice.TEXT,
    min_sim: Annotated[
        float, typer.Option(metavar="0..1", help="How alike neighbours are; higher gives finer clusters.")
    ] = MIN_SIM,
    min_docs: Annotated[
        int, typer.Option(metavar="N", help="The neighbours that make a page a cluster's core.")
    ] = MIN_DOCS,
) -> None:
    """Browse the pages as clusters, labelled by their topics."""
    from ontocrawl.cli.output.topics import IndexProgress, print_outline, print_pages
    from ontocrawl.mediator.queries.clusters import CLUSTER_COLUMNS, Clusters
    from ontocrawl.store import Database
    from ontocrawl.store.access.own_domain import domain_of
    from ontocrawl.topics.index.clustering import Density
    from ontocrawl.topics.index.indexer import Indexer

    density = Density(min_sim, min_docs)
    with Database(db) as database, database.connect() as connection:
        domain = domain_of(database)
        with IndexProgress() as display:
            index = display.done(Indexer(database, domain, display.progress).index(connection))
        clusters = Clusters(index, domain, density, " ".join(under) if under else None)
        if format is not RowsChoice.TEXT:
            _write(format, clusters.rows(connection), CLUSTER_COLUMNS)
        elif under:
            print_pages(clusters.rows(connection))
        else:
            print_outline(clusters.outline(connection), len(clusters.noise))


def search(
    query: Annotated[list[str], typer.Argument(metavar="QUERY", help="Plain words: a topic, a name, a question.")],
    db: Db = DEFAULT_DB,
    cls: Annotated[
        str | None, typer.Option("--class", metavar="CLASS", help="Only things of this class, each by its best page.")
    ] = None,
    where: Where = None,
    upcoming: Upcoming = False,
    limit: Annotated[int, typer.Option(min=1, metavar="N", help="At most N pages.")] = 10,
    format: Format = RowsChoice.TEXT,
) -> None:
    """Find pages by meaning, and by their words."""
    from ontocrawl.cli.output.topics import IndexProgress, print_results
    from ontocrawl.mediator.queries.filters import Query
    from ontocrawl.mediator.queries.search import RESULT_COLUMNS
    from ontocrawl.mediator.queries.search import search as search_pages
    from ontocrawl.store import Database
    from ontocrawl.store.access.own_domain import domain_of
    from ontocrawl.topics.index.indexer import Indexer

    if option := next(
        (word for word in query if word.startswith("--") and word[2:3].isalpha() and " " not in word), ""
    ):
        known = ("--db", "--class", "--where", "--upcoming", "--limit", "--format")
        raise OntocrawlError(f'search has no option "{option}"; {suggestion(option, known)}')
    with Database(db) as database, database.connect() as connection:
        domain = domain_of(database)
        cls = cls and domain.require_class(cls)
        with IndexProgress() as display:
            index = display.done(Indexer(database, domain, display.progress).index(connection))
        rows = search_pages(connection, index, domain, " ".join(query), limit, cls, Query(where or (), upcoming))
    if format is RowsChoice.TEXT:
        print_results(rows)
    else:
        _write(format, rows, [column for column in RESULT_COLUMNS if column != "marks"])
    if not rows:
        print("Nothing found.", file=sys.stderr)


def _write(format: RowsChoice, rows: Iterable["Row"], columns: Sequence[str]) -> None:
    def flat(row: "Row") -> "Row":
        weighted = {name: held for name, held in row.items() if isinstance(held, dict)}
        return row | {
            name: [f"{topic} ({weight})" for topic, weight in held.items()] for name, held in weighted.items()
        }

    write_rows(rows if format is RowsChoice.JSONL else map(flat, rows), columns, format)
