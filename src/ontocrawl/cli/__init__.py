"""The command line. A command imports what it needs when it runs, so that `--help` answers at once."""

import gc
import io
import os
import sys
from typing import Annotated

import typer

from ontocrawl import __version__
from ontocrawl.cli.help import App, Commands
from ontocrawl.cli.options import refuse_stray_database
from ontocrawl.errors import OntocrawlError
from ontocrawl.garbage import rare_collections

app = App(
    cls=Commands, add_completion=False, no_args_is_help=True, rich_markup_mode=None, pretty_exceptions_enable=False
)


def _print_version(wanted: bool) -> None:
    if wanted:
        print(f"ontocrawl {__version__}")
        raise typer.Exit


@app.callback()
def _ontocrawl(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, is_eager=True, help="Show the version and exit.")
    ] = False,
) -> None:
    """Turn a region of the web into a database of things, with evidence for every value."""


@rare_collections()
def main() -> None:
    """Run the command line, and turn an OntocrawlError into a message and an exit status."""
    os.environ.setdefault("OPENBLAS_THREAD_TIMEOUT", "16")  # or NumPy's idle threads spin, one on each core
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")  # data is UTF-8 whatever the locale
    try:
        refuse_stray_database(sys.argv[1:])
        app(prog_name="ontocrawl")
    except OntocrawlError as error:
        sys.exit(f"ontocrawl: {error}")
    except BrokenPipeError:
        # The reader, such as `head`, has had enough. Python would complain again when it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    finally:
        gc.freeze()  # Python would look for cycles among all that was imported, on its way out
