"""`domain try`: what a domain makes of a few pages, again after each edit."""

import sys
import time
from collections.abc import Iterable
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ontocrawl.cli import crawl_options as option
from ontocrawl.errors import OntocrawlError, suggestion

if TYPE_CHECKING:
    from ontocrawl.domain.loading.compiling import WrittenDomain
    from ontocrawl.page import Page

MOST_PAGES = 20
#: The seconds between looks at the domain's files.
GLANCE = 0.3


def noting_namesake(name: str) -> str:
    """Return `name`, with a warning if a shipped domain hides a folder of that name."""
    from ontocrawl.domain.loading.files import reference_to

    if Path(name).name == name and reference_to(Path(name)) != name and Path(name).is_dir():
        print(f'ontocrawl: "{name}" is the shipped domain; for your folder, write ./{name}', file=sys.stderr)
    return name


def try_pages(
    sources: Annotated[list[str], typer.Argument(metavar="URL|FILE...", help="The pages to read.")],
    domain: Annotated[
        str, typer.Option(metavar="NAME|FOLDER", callback=noting_namesake, help="The domain to try.")
    ] = "science",
    slot: Annotated[
        str | None, typer.Option(metavar="[CLASS.]SLOT", help="Only this slot, with all its candidates and templates.")
    ] = None,
    everything: Annotated[bool, typer.Option("--all", help="Every case and every candidate.")] = False,
    watch: Annotated[
        bool | None,
        typer.Option("--watch/--once", help="Read again whenever the domain is saved. Default: in a terminal."),
    ] = None,
    delay: option.Delay = None,
    timeout: option.Timeout = None,
    contact: option.Contact = None,
    allow_private: option.AllowPrivate = False,
    settings: option.SettingsFile = None,
) -> None:
    """Show what fires on a page, what nearly does, and which condition fails."""
    from ontocrawl.cli.opening import Opener, tell
    from ontocrawl.domain.loading.compiling import read_domain
    from ontocrawl.domain.loading.files import locate_domain

    watch = sys.stdout.isatty() and sys.stdin.isatty() if watch is None else watch
    location = locate_domain(domain)
    written = None if watch else read_domain(domain)
    with Opener(option.settings(settings, delay, timeout, contact), allow_private) as opener:
        opener.trust(sources)
        pages = list(islice(opener.all(sources), MOST_PAGES + 1))
    if not pages:
        raise OntocrawlError("there is no page to try")
    if pages[MOST_PAGES:]:
        tell(f"only the first {MOST_PAGES} pages are tried; `ontocrawl gather` reads them all")
    if written:
        _print(pages[:MOST_PAGES], written, slot, everything)
        return
    with suppress(KeyboardInterrupt):
        _watch(pages[:MOST_PAGES], domain, {location}, slot, everything)


def _watch(pages: "list[Page]", domain: str, places: set[Path], slot: str | None, everything: bool) -> None:
    from ontocrawl.cli.output.terminal import console
    from ontocrawl.domain.loading.compiling import read_domain

    while True:
        seen = _stamps(places)
        console().clear()
        try:
            written = read_domain(domain)
            places |= written.files.locations
            seen = _stamps(places) | seen
            _print(pages, written, slot, everything)
        except OntocrawlError as error:
            _write((line, "red") for line in str(error).splitlines())
        sys.stdout.flush()
        print("\nSave the domain to try again; Ctrl-C ends.", file=sys.stderr, flush=True)
        while _stamps(places) == seen:
            time.sleep(GLANCE)
        time.sleep(GLANCE / 3)  # an editor may save in several steps


def _stamps(places: set[Path]) -> dict[Path, tuple[int, int]]:
    stamps = {}
    for place in places:
        for file in [*place.glob("[!.]*"), *place.glob("words/[!.]*")] if place.is_dir() else [place]:
            if file.suffix.lower() in (".yaml", ".yml", ".txt", ".json", ".npz"):
                with suppress(OSError):
                    stamps[file] = file.stat().st_mtime_ns, file.stat().st_size
    return stamps


def _print(pages: "list[Page]", written: "WrittenDomain", slot: str | None, everything: bool) -> None:
    from ontocrawl.authoring.trial import try_page
    from ontocrawl.cli.output.trials import trial_lines

    domain = written.compiled()
    cls, _, name = (slot or "").rpartition(".")
    owners = [full.partition(".")[0] for full in domain.spec.slots if full.partition(".")[2] == name]
    if slot and not owners:
        known = {full.partition(".")[2] for full in domain.spec.slots}
        raise OntocrawlError(f'the domain has no slot "{name}"; {suggestion(name, known)}')
    for at, page in enumerate(pages):
        trial = try_page(page, domain, domain.require_class(cls) if cls else None, name or None)
        if slot and not (trial.slots or trial.listings):
            trial = try_page(page, domain, owners[0], name)
        _write([*[("", "")] * bool(at), (page.url, "bold underline")])
        _write(trial_lines(trial, written, everything, only_slots=bool(slot)))


def _write(lines: Iterable[tuple[str, str]]) -> None:
    from ontocrawl.cli.output.terminal import console, safe

    out = console()
    for text, style in lines:
        out.print(safe(text, style), soft_wrap=True)
