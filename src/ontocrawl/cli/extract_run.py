"""One run of `extract`: its sources, its things, and what it tells the user about them."""

import shutil
import sys
import time
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory

import typer

from ontocrawl.crawl.extracting import ExtractPlan, read_sources
from ontocrawl.crawl.inputs.sources import Sources, sort_sources
from ontocrawl.crawl.inputs.url_lists import listed_urls, typed_url, without_login
from ontocrawl.crawl.report import Progress, Watcher
from ontocrawl.errors import OntocrawlError, counted
from ontocrawl.extraction.things import WINDOW, PageClaims, Thing, things_on
from ontocrawl.extraction.unfilled import FillTally
from ontocrawl.fetch import Answer, Miss, Response, Settings
from ontocrawl.fetch.canonical import anonymous
from ontocrawl.fetch.sources.warc import is_warc
from ontocrawl.urls import NO_URL

STANDARD_INPUT = "-"
#: Pages from the web come slowly, so their rows wait for fewer of them.
LIVE_WINDOW = 10
#: So many pages that fail for one reason are named, and the others only counted.
NAMED_FAILURES = 10
PROGRESS_SECONDS = 0.5
#: The exit status after Ctrl-C.
INTERRUPTED = 130


@contextmanager
def opened_sources(
    names: Sequence[str], url: str | None, settings: Settings, warn: Callable[[str], None]
) -> Iterator[tuple[Sources, list[Answer]]]:
    """Yield the sources, and the page on standard input if there is one. It may also hold a WARC, or URLs."""
    others = [name for name in names if name != STANDARD_INPUT]
    if url is not None and len(others) == len(names):
        raise OntocrawlError("--url says where the page on standard input is from; give - as the SOURCE")
    if url is not None and not typed_url(url):
        raise OntocrawlError(f'--url takes an http or https URL, not "{without_login(url)}"')
    if len(others) == len(names):
        yield sort_sources(names, warn), []
        return
    with TemporaryDirectory(prefix="ontocrawl-") as folder:
        with (copy := Path(folder, "standard input")).open("wb") as stream:
            shutil.copyfileobj(sys.stdin.buffer, stream)
        if not (size := copy.stat().st_size):
            raise OntocrawlError("standard input is empty")
        if url is None and (is_warc(copy) or listed_urls(copy, lambda _: None)):
            yield sort_sources([copy, *others], warn), []
            return
        address = anonymous(typed_url(url or "") or NO_URL)
        is_large = size > settings.size_limit("")
        page = settings.too_large(address, "") if is_large else Response(address, datetime.now(UTC), copy.read_bytes())
        yield sort_sources(others, warn), [page]


class ExtractRun:
    """Yields the things of a plan's pages, and reports on the pages meanwhile."""

    def __init__(self, plan: ExtractPlan, watcher: Watcher, site_learning: bool) -> None:
        self._plan, self._watcher, self._site_learning = plan, watcher, site_learning
        self._tally = FillTally(plan.domain, plan.cls)
        self._pages, self._failures = 0, Counter[str]()
        self._is_interrupted = False

    def things(self) -> Iterator[Thing]:
        """Yield the things in the order of their pages. Raise OntocrawlError if no page could be read."""
        plan = self._plan
        window = LIVE_WINDOW if plan.sources.seeds and not plan.archive else WINDOW
        for thing in things_on(self._read(), plan.domain, plan.cls, self._site_learning, window):
            self._tally.add_thing(thing)
            self._watcher.clear()
            yield thing
        if not self._pages and self._is_interrupted:
            raise typer.Exit(INTERRUPTED)
        if not self._pages:
            raise OntocrawlError("no page could be read" if self._failures else "the sources hold no page")

    def conclude(self, names: Mapping[str, str], out: Path | None) -> None:
        """Tell of the fields that stayed empty, and count the rows. `names` are what the user calls the slots."""
        for note in self._tally.notes(names):
            self._watcher.warn(note)
        if not self._tally.things:
            self._watcher.warn(
                "no page presents or lists a thing of the domain; name one with --class, or give --fields"
            )
        if self._pages > 1 or self._failures or out:
            rows = f"{counted(self._tally.things, 'row')} from {counted(self._pages, 'page')}"
            failures = ", ".join(f"{count:,} {outcome}" for outcome, count in self._failures.most_common())
            self._watcher.warn(rows + f" written to {out}" * bool(out) + f"; not read: {failures}" * bool(failures))
        if self._is_interrupted:
            self._watcher.warn("interrupted; the rows are those of the pages that were read until then")
            raise typer.Exit(INTERRUPTED)

    def _read(self) -> Iterator[PageClaims]:
        shown = time.monotonic()
        try:
            for page in read_sources(self._plan, self._watcher.warn):
                if time.monotonic() - shown >= PROGRESS_SECONDS:
                    shown = time.monotonic()
                    self._watcher.progress(Progress(self._pages, 0, self._failures.total(), None))
                if isinstance(page, Miss):
                    self._note_failure(page)
                    continue
                self._pages += 1
                self._tally.add_page(page)
                for limit in page.reading.limits:
                    self._watcher.warn(f"{page.url} was read in part: {limit}")
                yield page
        except KeyboardInterrupt:
            self._is_interrupted = True

    def _note_failure(self, miss: Miss) -> None:
        self._failures[miss.outcome.value] += 1
        if self._failures[miss.outcome.value] <= NAMED_FAILURES:
            self._watcher.warn(f"{miss.url}: {miss.reason}")
