"""`serve` and `mcp`: the knowledge base in a browser, and as tools for an assistant."""

import sys
from typing import Annotated

import typer

from ontocrawl.cli.options import DEFAULT_DB, Db
from ontocrawl.extras import require_extra

DEFAULT_PORT = 8765


def serve(
    db: Db = DEFAULT_DB,
    port: Annotated[int, typer.Option(min=0, max=65535, metavar="N", help="0 takes any free port.")] = DEFAULT_PORT,
    host: Annotated[
        str, typer.Option(metavar="ADDRESS", help="Any other than loopback needs a token in ONTOCRAWL_TOKEN.")
    ] = "127.0.0.1",
    read_only: Annotated[bool, typer.Option("--read-only", help="Allow no correction and no crawl.")] = False,
    allow_private: Annotated[
        bool, typer.Option("--allow-private", help="Let crawls from the browser reach private and loopback addresses.")
    ] = False,
) -> None:
    """Explore, query and correct the database in a browser, or through a JSON API."""
    import os

    from ontocrawl.server import app
    from ontocrawl.server.access import Access

    token = os.environ.get("ONTOCRAWL_TOKEN", "").strip() or None
    access = Access(host=host, token=token, read_only=read_only, allow_private=allow_private)
    app.serve(db, port, access, lambda message: print(message, file=sys.stderr, flush=True))


def mcp(db: Db = DEFAULT_DB) -> None:
    """Answer an MCP client on standard input and output, read-only."""
    require_extra("mcp", "mcp", "the MCP server")
    from ontocrawl.server.mcp import mcp_server
    from ontocrawl.store import Database

    with Database(db) as database:
        mcp_server(database).run("stdio")
