"""`discover`: from a few examples of a class to the rest of its things."""

import shlex
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ontocrawl.cli import crawl_options as option
from ontocrawl.cli.options import DEFAULT_DB, Db

if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence

    from ontocrawl.learn.discovery.command import Result
    from ontocrawl.learn.discovery.loop import Cycle

#: The names that one line of the report shows, and the characters of each.
SHOWN, LONGEST = 4, 40


def discover(
    cls: Annotated[str, typer.Argument(metavar="CLASS", help="A class of the domain, or a name for a new one.")],
    example: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="A thing of the class; give two or more. Default: the database's own."),
    ] = None,
    reject: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="Withdraw a wrong find and all that it alone taught; may be repeated."),
    ] = None,
    db: Db = DEFAULT_DB,
    cycles: Annotated[int, typer.Option(metavar="N", help="At most N cycles.")] = 4,
    out: Annotated[
        Path | None,
        typer.Option(metavar="FOLDER", help="The domain that gets the learned rules. Default: beside the database."),
    ] = None,
    use_engine: Annotated[
        bool, typer.Option("--use-engine", help="Also ask the search engine for pages with the known names.")
    ] = False,
    delay: option.Delay = None,
    timeout: option.Timeout = None,
    contact: option.Contact = None,
    allow_private: option.AllowPrivate = False,
    settings: option.SettingsFile = None,
    workers: option.Workers = None,
) -> None:
    """Find more things like some examples in the stored pages, and learn rules that find them on other sites."""
    from ontocrawl.cli.output.progress import ProgressDisplay
    from ontocrawl.cli.output.terminal import console, safe
    from ontocrawl.learn.discovery import command
    from ontocrawl.store.location import shown

    def say(lines: "Iterator[str]") -> None:
        for line in lines:
            console(stderr=True).print(safe(line), soft_wrap=True)

    request = command.Request(
        cls=cls,
        examples=example or (),
        reject=reject or (),
        cycles=cycles,
        out=out,
        search=use_engine,
        allow_private=allow_private,
        workers=workers,
    )
    manners = option.settings(settings, delay, timeout, contact)
    with ProgressDisplay() as display:
        result = command.discover(request, db, settings=manners, watcher=display, on_cycle=lambda c: say(_of_cycle(c)))
    say(_of_result(result, shown(db)))


def _of_cycle(cycle: "Cycle") -> "Iterator[str]":
    from ontocrawl.errors import counted

    yield f"Cycle {cycle.number}: {counted(cycle.teachers, 'known name')} on {counted(cycle.pages, 'page')}"
    if cycle.queries:
        yield f"  searched  {counted(cycle.fetched, 'new page')} for {'; '.join(cycle.queries)}"
    yield from (f'  learned   lists called "{word}"' for word in cycle.captions)
    yield from (f"  learned   {rule}" for rule in cycle.rules[:SHOWN])
    if len(cycle.rules) > SHOWN:
        yield f"  learned   {counted(len(cycle.rules) - SHOWN, 'further rule')}"
    for strategy, names in cycle.found.items():
        if names:
            yield f"  {strategy:9} {len(names)} new: {_some(names)}"
    if not any(cycle.found.values()):
        yield "  nothing new"


def _of_result(result: "Result", db: str) -> "Iterator[str]":
    from ontocrawl.errors import counted

    yield from (f'No stored page names the example "{name}".' for name in result.missing)
    yield from (f'"{name}" was forgotten, so it is no example.' for name in result.forgotten)
    if result.withdrawn:
        yield f"Withdrawn: {counted(len(result.withdrawn), 'name')}: {_some(result.withdrawn)}"
    waiting = result.cycles[-1].unconfirmed
    tail = f"; {waiting} more had no independent evidence" if waiting else ""
    of_class = f' of the new class "{result.cls}"' * result.is_new
    yield f"Found {counted(result.names, 'name')}{of_class} on {counted(result.sites, 'site')}{tail}."
    yield f"The rules are in {result.rules}; that folder is now the database's domain."
    yield f"Next: ontocrawl show {result.cls}" + (f" --db {shlex.quote(db)}" if db != DEFAULT_DB else "")


def _some(names: "Sequence[str]") -> str:
    shown = [name if len(name) <= LONGEST else f"{name[: LONGEST - 1]}…" for name in names[:SHOWN]]
    return "; ".join([*shown, *["…"] * (len(names) > SHOWN)])
