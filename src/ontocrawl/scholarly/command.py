"""`confirm`: look the database's publications up in digital libraries."""

from pathlib import Path
from typing import Annotated

import typer

from ontocrawl.cli import crawl_options as option
from ontocrawl.cli.options import DEFAULT_DB, Db


def confirm(
    libraries: Annotated[list[str], typer.Argument(metavar="LIBRARY...", help="dblp, crossref or both.")],
    db: Db = DEFAULT_DB,
    max_requests: Annotated[int, typer.Option(metavar="N", help="At most N requests to each library.")] = 500,
    contact: Annotated[str | None, typer.Option(metavar="EMAIL", help="Who to tell the libraries is asking.")] = None,
    settings: Annotated[Path | None, typer.Option(metavar="FILE", help="A YAML file of limits.")] = None,
) -> None:
    """Look the publications up in digital libraries, which are sent titles and authors. The same command resumes."""
    from ontocrawl.cli.output.terminal import console, safe
    from ontocrawl.scholarly.libraries.confirm import confirm_works

    limits, out = option.settings(settings, contact=contact), console(stderr=True)
    with out.status("Asking") as status:
        outcomes = confirm_works(
            db,
            option.names(*libraries),
            limits,
            max_requests,
            lambda library, requests: status.update(f"{library}: request {requests}"),
        )
    for one in outcomes:
        counts = f"{one.confirmed} confirmed, {one.unknown} not found, {one.waiting} not asked for"
        out.print(safe(f"{one.library}: {counts} ({one.requests} request{'s' * (one.requests != 1)})"), soft_wrap=True)
        if one.problem:
            out.print(safe(f"{one.library} failed: {one.problem}; {one.advice}"), soft_wrap=True)
        elif one.waiting:
            out.print("Run this again to go on, or raise --max-requests.")
