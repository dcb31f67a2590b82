"""Asks again for the URLs that a site redirected only because a cookie was missing.

Each hop of a redirect is a URL of its own in the queue, so `/a -> /check -> /a` would otherwise be a loop.
"""

from collections import defaultdict

from sqlalchemy import Connection

from ontocrawl.crawl.frontier.entries import look_up
from ontocrawl.crawl.workers.results import Attempt, Origin
from ontocrawl.fetch import Response
from ontocrawl.fetch.answers import PERMANENT_REDIRECTS
from ontocrawl.outcomes import Outcome
from ontocrawl.urls import host_of


class CookieChecks:
    """Watches the redirects of one run, which is how long cookies last."""

    def __init__(self) -> None:
        self._targets: dict[str, str] = {}
        #: The URLs whose redirects set a cookie, and their hosts.
        self._setters: set[str] = set()
        self._hosts: set[str] = set()
        #: By target, the URLs that redirect to it for the time being.
        self._detours: defaultdict[str, list[str]] = defaultdict(list)
        self._repeated: set[str] = set()
        self._due: list[str] = []

    def note(self, connection: Connection, attempt: Attempt, target: str) -> bool:
        """Note a redirect. Return whether it or its target is to be asked for again, which breaks any loop."""
        url, redirect = attempt.url, attempt.answer
        if attempt.origin is not Origin.WEB or not isinstance(redirect, Response):
            return False
        self._targets[url] = target
        is_temporary = redirect.status not in PERMANENT_REDIRECTS
        found: list[str] = []
        if redirect.sets_cookie:
            self._setters.add(url)
            self._hosts.add(host_of(url))
            found += self._detours.pop(url, ())
        if is_temporary and target in self._setters:
            found.append(url)
        elif is_temporary:
            self._detours[target].append(url)
        if any(host_of(hop) in self._hosts for hop in self._loop_from(url)) or self._is_stale(connection, target):
            found.append(target)
        repeated = [again for again in dict.fromkeys(found) if again not in self._repeated]
        self._repeated.update(repeated)
        self._due += repeated
        for again in repeated:
            self._targets.pop(again, None)
        return url in repeated or target in repeated

    def take_repeats(self) -> list[str]:
        """Return the URLs that may answer differently now. None is returned twice."""
        due, self._due = self._due, []
        return due

    def _loop_from(self, url: str) -> list[str]:
        """Return the hops by which a URL redirects to itself, if it does."""
        hops = [url]
        while (step := self._targets.get(hops[-1])) and step not in hops:
            hops.append(step)
        return hops if step == url else []

    def _is_stale(self, connection: Connection, url: str) -> bool:
        """Return whether a URL redirected in an earlier run, whose cookies are gone."""
        entry = None if url in self._targets else look_up(connection, [url]).get(url)
        return entry is not None and entry.outcome in (Outcome.REDIRECT, Outcome.BAD_REDIRECT)
