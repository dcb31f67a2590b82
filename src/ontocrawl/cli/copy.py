"""`copy`: move a knowledge base between SQLite and PostgreSQL."""

from typing import Annotated

import typer


def copy(
    source: Annotated[str, typer.Argument(metavar="SOURCE", help="A database: a file or a postgresql:// URL.")],
    target: Annotated[str, typer.Argument(metavar="TARGET", help="A new file, or the URL of an empty database.")],
) -> None:
    """Copy a whole knowledge base, such as from a file to PostgreSQL or back."""
    from ontocrawl.cli.terminal import console, safe
    from ontocrawl.crawl.writing import open_for_writing
    from ontocrawl.store.copying import copy_database
    from ontocrawl.store.location import shown

    out = console(stderr=True)
    with out.status("Copying") as status:
        rows = copy_database(source, target, lambda table, count: status.update(f"Copying {table}: {count:,}"))
        with open_for_writing(target):  # which finishes a `forget` that was interrupted in the source
            pass
    counts = f"{rows['urls']:,} URLs, {rows['versions']:,} versions of pages and {rows['entities']:,} entities"
    out.print(safe(f"Copied {counts} to {shown(target)}."), soft_wrap=True)
