"""Asks one library, a request at a time, as slowly as it wishes. A library that fails is left alone."""

import asyncio
import json
import re
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any

import aiohttp

from ontocrawl.fetch.http.client import Proxies, retry_after
from ontocrawl.fetch.settings import MIB, Settings
from ontocrawl.late import late_compile
from ontocrawl.scholarly.libraries.services import Library, LibraryQuery, Work, mirror_of

#: A library is left alone once it has refused this many queries, and at least this share of them.
MOST_REFUSALS, REFUSED_SHARE = 3, 0.1

_EMAIL = late_compile(r"(?:mailto:)?([^\s@/:]+@[^\s@/]+)")
_BOT_CHECK = late_compile(rb"anubis|captcha|challenge-platform|not a (?:ro)?bot|are you (?:a )?(?:robot|human)", re.I)
_MISSHAPEN = (KeyError, IndexError, TypeError, AttributeError, ValueError, RecursionError)


class _Outage(Exception):
    pass


class LibraryClient:
    """Sends queries to one library, until it fails or has had `budget` requests.

    After a failure, `problem` says what went wrong and `advice` what the user can do.
    """

    def __init__(self, library: Library, settings: Settings, budget: int) -> None:
        self.library = library
        self.requests = 0
        self.problem: str | None = None
        self.advice = "run this again later"
        mirror, email = mirror_of(library), _EMAIL.fullmatch(settings.contact or "")
        self.base = mirror or library.home
        self.pause = max(settings.delay, 0 if mirror else library.pause)
        self._settings, self._budget = settings, budget
        self._email = email[1] if email else None
        self._ready_at = 0.0
        self._refusals = 0

    @property
    def is_done(self) -> bool:
        return bool(self.problem) or self.requests >= self._budget

    async def works(self, query: LibraryQuery, is_wanted: Callable[[Work], bool]) -> tuple[list[Work], bool]:
        """Return the wanted works in the answer, and whether it is complete. Paging ends at a page without any."""
        found: dict[str, Work] = {}
        try:
            for page in range(1 if query.title else self.library.most_pages):
                if self.is_done:
                    return list(found.values()), False
                items = await self._items(query, page)
                new = {work["url"]: work for work in self._read(items) if work["url"] not in found and is_wanted(work)}
                found |= new
                if not new or len(items) < self.library.page_size:
                    break
        except _Outage as outage:
            self.problem = str(outage)
        return list(found.values()), not self.problem

    def _read(self, items: list[Any]) -> list[Work]:
        works = []
        for item in items:
            with suppress(*_MISSHAPEN):  # such as a record without a title
                works.append(self.library.work(item))
        return [work for work in works if work["title"]]

    async def _items(self, query: LibraryQuery, page: int) -> list[Any]:
        path, parameters = self.library.request(query, page, self._email)
        problem = ""
        for attempt in range(self._settings.retries + 1):
            try:
                status, asked, body = await self._get(self.base + path, parameters)
            except (aiohttp.ClientError, TimeoutError):
                status, asked, body = 0, 0.0, b""
            if body.lstrip().startswith(b"<") and _BOT_CHECK.search(body):
                self.advice = f"waiting won't help: use another library, or name a mirror in {self.library.variable}"
                raise _Outage("it answers with a bot check, which only a browser can pass")
            if status == 200:
                return self._parsed(body)
            problem = f"it answers HTTP {status}" if status else "it can't be reached"
            if status in (400, 414, 422):
                return self._refused(problem)
            if 0 < status < 500 and status != 429:
                break
            wait = max(asked, self._settings.backoff * 2**attempt)
            if wait > self._settings.longest_wait:
                raise _Outage(f"it asks for a pause of {wait:.0f} seconds")
            self._hold(wait)
            if self.requests >= self._budget:
                break
        raise _Outage(problem)

    async def _get(self, url: str, parameters: Mapping[str, str]) -> tuple[int, float, bytes]:
        """Return the status, the pause that the answer asks for, and the body."""
        await asyncio.sleep(max(self._ready_at - time.monotonic(), 0))
        self.requests += 1
        headers = {"User-Agent": self._settings.user_agent, "Accept": "application/json"}
        timeout, body = aiohttp.ClientTimeout(total=self._settings.timeout), bytearray()
        try:
            async with (
                aiohttp.ClientSession(headers=headers, timeout=timeout) as session,
                session.get(url, params=parameters, proxy=Proxies().proxy_for(url), allow_redirects=False) as response,
            ):
                async for chunk in response.content.iter_any():
                    body += chunk
                    if len(body) > self._settings.page_mib * MIB:
                        raise _Outage(f"its answer is larger than {self._settings.page_mib:g} MiB (setting page_mib)")
        finally:
            self._hold(self.pause)
        self._hold(min(_rate_pause(response.headers), self._settings.longest_wait))
        return response.status, retry_after(response.headers) or 0.0, bytes(body)

    def _parsed(self, body: bytes) -> list[Any]:
        try:
            return self.library.items(json.loads(body))
        except _MISSHAPEN:
            raise _Outage("its answer is not a list of works in JSON") from None

    def _refused(self, problem: str) -> list[Any]:
        """Count a refused query and return no works. Raise _Outage only if the library refuses many."""
        self._refusals += 1
        if self._refusals >= max(MOST_REFUSALS, REFUSED_SHARE * self.requests):
            raise _Outage(problem)
        return []

    def _hold(self, seconds: float) -> None:
        self._ready_at = max(self._ready_at, time.monotonic() + seconds)


def _rate_pause(headers: Mapping[str, str]) -> float:
    """Return the pause that Crossref's rate limit headers ask for, or 0."""
    rate = f"{headers.get('X-Rate-Limit-Limit')} in {headers.get('X-Rate-Limit-Interval')}"
    found = re.fullmatch(r"([1-9][0-9]{0,8}) in ([0-9]{1,8})s", rate)
    return int(found[2]) / int(found[1]) if found else 0.0
