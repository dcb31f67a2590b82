"""Fetches what a rendered page asks for, and keeps the same-origin policy, which Playwright sets aside."""

from collections import OrderedDict
from collections.abc import Mapping
from dataclasses import replace

from ontocrawl.fetch.answers import Answer, Miss, Response
from ontocrawl.fetch.canonical import origin_of
from ontocrawl.fetch.http.client import Client
from ontocrawl.fetch.http.live import LiveWeb
from ontocrawl.fetch.settings import MIB, Settings
from ontocrawl.fetch.waiting import follow_redirects

#: Headers that are the robot's to choose, or that would get less than a whole answer.
_NOT_PASSED_ON = ("accept-encoding", "connection", "content-length", "cookie", "host", "range", "referer", "user-agent")
_PREFIXES_NOT_PASSED_ON = ("if-", "proxy-", "sec-", ":")
#: Beyond either of these, the script that was used longest ago is forgotten.
MOST_SCRIPTS, MOST_SCRIPT_BYTES = 500, 32 * MIB


class Subresources:
    """A page's own site is asked as the crawl asks it. Any other is asked as a stranger would ask it.

    A stranger has no login and no cookies, and a seed opens no private address to it.
    """

    def __init__(self, web: LiveWeb, settings: Settings, allow_private: bool) -> None:
        self._web = web
        self._settings = settings
        self._allow_private = allow_private
        self._stranger: tuple[Client, LiveWeb] | None = None
        self._scripts: OrderedDict[tuple[object, ...], Response | None] = OrderedDict()

    async def close(self) -> None:
        if self._stranger:
            await self._stranger[0].close()

    async def data(self, page: str, url: str, headers: Mapping[str, str]) -> Response | None:
        """Return a resource, or None if it can't be had or the page may not read it. Header names are lower-case."""
        answer = await self._fetch(page, url, headers, needs_consent=True)
        return answer if isinstance(answer, Response) else None

    async def script(self, page: str, url: str, headers: Mapping[str, str]) -> Response | None:
        """Return a script, as `data` would. It is fetched once for all pages that have the same rights."""
        # As in a browser, a classic script may come from anywhere. Modules are requested with an Origin.
        needs_consent = "origin" in headers
        key = url, origin_of(page), self._settings.login_site(page), needs_consent
        if key in self._scripts:
            self._scripts.move_to_end(key)
            return self._scripts[key]
        answer = await self._fetch(page, url, headers, needs_consent)
        script = answer if isinstance(answer, Response) else None
        if not (isinstance(answer, Miss) and answer.is_transient):
            self._scripts[key] = script
            while len(self._scripts) > MOST_SCRIPTS or self._script_bytes() > MOST_SCRIPT_BYTES:
                self._scripts.popitem(last=False)
        return script

    def _script_bytes(self) -> int:
        return sum(len(script.body) for script in self._scripts.values() if script)

    async def _fetch(self, page: str, url: str, headers: Mapping[str, str], needs_consent: bool) -> Answer | None:
        """Return the last answer of a resource's redirects, or None if the page may not read it."""
        origin, is_own, crosses_origins = origin_of(page), True, False

        async def ask(hop: str) -> Answer:
            nonlocal is_own, crosses_origins
            # A redirect that has left the site does not regain its rights by coming back.
            is_own = is_own and self._is_own(page, hop)
            crosses_origins = crosses_origins or origin_of(hop) != origin
            sent = _passed_on(headers) if origin_of(hop) == origin_of(url) else {}
            if crosses_origins and needs_consent:
                sent["origin"] = origin
            return await (self._web if is_own else self._as_stranger()).ask(hop, sent)

        answer = await follow_redirects(url, ask, self._settings.redirects)
        if isinstance(answer, Response) and crosses_origins and needs_consent:
            return answer if answer.allow_origin in ("*", origin) else None
        return answer

    def _is_own(self, page: str, url: str) -> bool:
        """Return whether a URL has the page's origin, and no login that the page itself lacks."""
        return origin_of(url) == origin_of(page) and page.startswith(self._settings.login_site(url) or "")

    def _as_stranger(self) -> LiveWeb:
        if self._stranger is None:
            sites = {prefix: replace(site, headers={}, cookies={}) for prefix, site in self._settings.sites.items()}
            client = Client(replace(self._settings, sites=sites), (), self._allow_private, keeps_cookies=False)
            self._stranger = client, LiveWeb(client, self._web.pace)
        return self._stranger[1]


def _passed_on(headers: Mapping[str, str]) -> dict[str, str]:
    return {
        name: value
        for name, value in headers.items()
        if name not in _NOT_PASSED_ON and not name.startswith(_PREFIXES_NOT_PASSED_ON)
    }
