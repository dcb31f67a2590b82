"""`communities`: who works with whom, period by period."""

import json
import sys
from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any

import typer

from ontocrawl.cli.options import DEFAULT_DB, Db
from ontocrawl.cli.output.formats import format_option

#: The members that a table names.
NAMED = 4


class CommunityFormat(StrEnum):
    TEXT = "text"
    JSONL = "jsonl"
    GRAPHML = "graphml"


def communities(
    db: Db = DEFAULT_DB,
    around: Annotated[str | None, typer.Option(metavar="NAME", help="Only those of one member, by name or id.")] = None,
    years: Annotated[int, typer.Option(metavar="N", min=1, help="The length of a period.")] = 3,
    format: Annotated[CommunityFormat | None, format_option("Default: by --out, or else text.")] = None,
    out: Annotated[Path | None, typer.Option(metavar="FILE", help="Write here, not to standard output.")] = None,
) -> None:
    """Show who works with whom in each period, and how those communities are born, merge, split and end."""
    from ontocrawl.cli.output.formats import binary_output, text_output
    from ontocrawl.cli.output.terminal import console, table
    from ontocrawl.mediator.exports.communities import community_rows, write_graphml
    from ontocrawl.mediator.queries.associates import profiles_of
    from ontocrawl.mediator.queries.communities import history, member_named
    from ontocrawl.store import Database
    from ontocrawl.store.access.own_domain import domain_of

    with Database(db) as database, database.connect() as connection:
        domain = domain_of(database)
        found = history(connection, domain, years, around and member_named(connection, domain, around))
        profiles = profiles_of(connection, domain, {member for period in found.periods for member in period.graph})
    rows = list(community_rows(found))
    if not rows:
        whose = f" for {around}" if around else ""
        print(f"No communities{whose}: one takes three or more who made things together.", file=sys.stderr)
    format = format or (
        CommunityFormat.TEXT
        if not out
        else CommunityFormat.GRAPHML
        if out.suffix.lower() == ".graphml"
        else CommunityFormat.JSONL
    )
    if format is CommunityFormat.GRAPHML:
        with binary_output(out) as stream:
            write_graphml(found, profiles, stream)
        return
    with text_output(out) as text:
        if format is CommunityFormat.JSONL:
            text.writelines(json.dumps(row, ensure_ascii=False) + "\n" for row in rows)
        elif rows:
            shown = console()
            shown.file = text
            shown.print(table(("community", "size", "history", "members"), map(_cells, rows)))


def _cells(row: dict[str, Any]) -> tuple[object, ...]:
    before, after = ", ".join(row["from"]), ", ".join(row["to"])
    words = {"continued": f"from {before}", "merged": f"merged from {before}", "split": f"splits into {after}"}
    names = ", ".join(member["name"] for member in row["members"][:NAMED]) + ", …" * (len(row["members"]) > NAMED)
    return row["id"], len(row["members"]), "; ".join(words.get(event, event) for event in row["events"]), names
