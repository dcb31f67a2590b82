"""The cookies that sites set. They live in memory for one run, and never leave the host that set them."""

from collections import OrderedDict
from collections.abc import Sequence

from aiohttp import CookieJar
from yarl import URL

from ontocrawl.fetch.settings import Settings
from ontocrawl.urls import host_of

#: Beyond this many, the jar that was used longest ago is forgotten.
MOST_JARS = 5_000


class Cookies:
    """A jar for each host. A site with a login has one of its own, since its cookies may be as good as the login."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._jars: OrderedDict[str, CookieJar] = OrderedDict()

    def for_request(self, url: str) -> dict[str, str]:
        """Return the names and values to send with a request."""
        found: dict[str, str] = {}
        for owner in (host_of(url), self._settings.login_site(url)):
            if owner and owner in self._jars:
                self._jars.move_to_end(owner)
                cookies = self._jars[owner].filter_cookies(URL(url, encoded=True))
                found |= {name: cookie.coded_value for name, cookie in cookies.items()}
        return {name: value for name, value in found.items() if (name + value).isprintable()}

    def keep(self, url: str, headers: Sequence[str]) -> None:
        """Take in the Set-Cookie headers of an answer."""
        owner = self._settings.login_site(url) or host_of(url)
        if owner not in self._jars:
            if len(self._jars) >= MOST_JARS:
                self._jars.popitem(last=False)
            self._jars[owner] = CookieJar(unsafe=True, quote_cookie=False)  # `unsafe` allows hosts that are addresses
        self._jars[owner].update_cookies_from_headers(headers, URL(url, encoded=True))
