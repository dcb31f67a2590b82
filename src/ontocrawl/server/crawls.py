"""Starts and stops one crawl at a time. It is a process of its own, so that it can't slow the pages down."""

import json
import socket
import subprocess
import sys
import threading
from contextlib import suppress
from typing import Literal
from urllib.parse import urlsplit

from pydantic import BaseModel, ConfigDict, Field
from sqlalchemy import Connection

from ontocrawl.crawl.inputs.url_lists import typed_url
from ontocrawl.crawl.report import Stop
from ontocrawl.fetch.http.addresses import is_literal, is_public
from ontocrawl.server.refusals import Refusal
from ontocrawl.store import Database
from ontocrawl.store.access.register import ORDER_KEY, count_runs, last_run
from ontocrawl.store.meta import get_meta, set_meta

MOST_SEEDS, MOST_PAGES = 100, 1_000_000
#: How long a crawl gets to wind down when the server ends.
PATIENCE = 20

#: How a run that has URLs left may have ended. A killed one has no `stop`.
_CUT_SHORT = (None, Stop.INTERRUPTED, Stop.PAGES)
#: Stands in the database for an order that is kept in memory only.
_WITHHELD = "withheld"


class CrawlOrder(BaseModel):
    model_config = ConfigDict(extra="forbid")

    urls: str = Field(max_length=100_000, description="Where to start: http or https URLs, one on each line.")
    max_pages: int = Field(200, ge=1, le=MOST_PAGES, description="At most this many pages.")
    scope: Literal["site", "web"] = Field("site", description="Keep to the URLs' sites, or follow links anywhere.")
    want: str = Field("", max_length=100, description="Steer the crawl toward this class.")
    delay: float = Field(1, ge=0, le=3600, description="The least pause for each host, in seconds.")
    domain: str = Field("", max_length=100, description="A built-in one, for a database that has no domain yet.")
    class_name: str = Field("", max_length=100, description="In place of a domain: the kind of thing to gather.")
    fields: str = Field("", max_length=10_000, description='What to find out about it, such as "name, price".')


class CrawlState(BaseModel):
    """The latest crawl that this server started."""

    phase: Literal["idle", "fetching", "settling", "stopping", "ended", "failed"] = "idle"
    pages: int = 0
    failed: int = 0
    budget: int = 0
    notes: list[str] = Field(default=[], description="Warnings, the seeds that gave no page, and why it ended.")


class Crawls:
    """Runs one crawl at a time, in a process of its own."""

    def __init__(self, location: str, allow_private: bool) -> None:
        self._location, self._allow_private = location, allow_private
        self._process: subprocess.Popen[bytes] | None = None
        self._latest: str | None = None
        self.state = CrawlState()

    @property
    def is_running(self) -> bool:
        return self.state.phase in ("fetching", "settling", "stopping")

    def unfinished(self, connection: Connection) -> CrawlOrder | None:
        """Return the order that goes on with the latest crawl, if that was cut short and nothing has run since.

        A budget that is spent is doubled.
        """
        stored = get_meta(connection, ORDER_KEY)
        if self.is_running or not (stored := self._latest if stored == _WITHHELD else stored):
            return None
        latest, run = json.loads(stored), last_run(connection)
        if not run or count_runs(connection) != latest["runs"] + 1 or run.stop not in _CUT_SHORT:
            return None
        order = CrawlOrder(**latest["order"])
        budget = min(order.max_pages * (2 if run.stop == Stop.PAGES else 1), MOST_PAGES)
        # By now the database has the domain that the order chose.
        return order.model_copy(update={"domain": "", "class_name": "", "fields": "", "max_pages": budget})

    def start(self, order: CrawlOrder) -> None:
        seeds = self._seeds(order.urls)
        self._remember(order.model_copy(update={"urls": "\n".join(seeds)}))
        plan = {"sources": seeds, "max_pages": order.max_pages, "scope": order.scope}
        plan |= {"want": [order.want] * bool(order.want), "allow_private": self._allow_private, "trust_seeds": False}
        job = {"plan": plan, "db": self._location, "domain": order.domain or None, "delay": order.delay}
        job |= {"cls": order.class_name, "fields": order.fields.strip()}
        # With -P, no file in the working folder is taken for a module.
        command = [sys.executable, "-P", "-m", "ontocrawl.server.crawler"]
        process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, start_new_session=True)
        assert process.stdin
        process.stdin.write(json.dumps(job).encode() + b"\n")
        process.stdin.flush()
        self._process, self.state = process, CrawlState(phase="fetching", budget=order.max_pages)
        threading.Thread(target=self._follow, args=(process, self.state), daemon=True).start()

    def stop(self) -> None:
        """Ask the crawl to wind down. It keeps what it has fetched."""
        if self.is_running and self._process and self._process.stdin:
            self.state.phase = "stopping"
            with suppress(OSError):
                self._process.stdin.close()

    def close(self) -> None:
        self.stop()
        if self._process:
            try:
                self._process.wait(PATIENCE)
            except subprocess.TimeoutExpired:
                self._process.kill()

    def _remember(self, order: CrawlOrder) -> None:
        """Keep an order so that it can be continued: also by a later server, unless a seed holds a password."""
        has_login = any(urlsplit(seed).username or urlsplit(seed).password for seed in order.urls.split())
        with Database(self._location, "write") as database, database.begin() as connection:
            self._latest = json.dumps({"order": order.model_dump(), "runs": count_runs(connection)})
            set_meta(connection, ORDER_KEY, _WITHHELD if has_login else self._latest)

    def _follow(self, process: subprocess.Popen[bytes], state: CrawlState) -> None:
        with process:
            for news in map(json.loads, process.stdout or ()):
                state.notes += news.get("notes", ())
                state.pages, state.failed = news.get("pages", state.pages), news.get("failed", state.failed)
                if news.get("is_settling") and state.phase == "fetching":
                    state.phase = "settling"
        state.phase = "failed" if process.returncode and state.phase != "stopping" else "ended"

    def _seeds(self, typed: str) -> list[str]:
        lines = typed.split()
        if not 0 < len(lines) <= MOST_SEEDS:
            raise Refusal(400, f"give from 1 to {MOST_SEEDS} URLs, one on each line", "urls")
        seeds = []
        for line in lines:
            if not (url := typed_url(line)):
                raise Refusal(400, f'"{line[:200]}" is no http or https URL; files need `ontocrawl gather`', "urls")
            if not self._allow_private and _is_private(host := urlsplit(url).hostname or ""):
                raise Refusal(400, f"{host} is not a public address; that needs `serve --allow-private`", "urls")
            seeds.append(url)
        return seeds


def _is_private(host: str) -> bool:
    """Return whether a host has a private address, to tell the user at once.

    The crawl checks again when it connects.
    """
    try:
        found = [host] if is_literal(host) else [str(entry[4][0]) for entry in socket.getaddrinfo(host, None)]
        return not all(map(is_public, found))
    except (OSError, ValueError):
        return False
