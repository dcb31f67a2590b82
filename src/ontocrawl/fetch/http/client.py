"""One HTTP request, with its cookies and proxy, within the limits of size, time and address.

Politeness is the job of `live`. Cookies live in memory for one run, and never leave the host that set them.
"""

import asyncio
import os
import urllib.request
from collections import OrderedDict
from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime

import aiohttp
from aiohttp import CookieJar
from aiohttp.abc import AbstractResolver
from multidict import CIMultiDict
from yarl import URL

from ontocrawl.errors import OntocrawlError
from ontocrawl.fetch.answers import REDIRECTS, Answer, Miss, Response, printable, refusal
from ontocrawl.fetch.canonical import hostname_of
from ontocrawl.fetch.compression import ACCEPTED, inflated
from ontocrawl.fetch.http.addresses import PrivateAddress, PublicResolver
from ontocrawl.fetch.settings import Settings, SiteSettings, never_read
from ontocrawl.outcomes import Outcome
from ontocrawl.urls import host_of

ACCEPT = "text/html,application/xhtml+xml,application/xml;q=0.9,*/*;q=0.8"
#: Longer than the usual pause, and short enough that a broad crawl does not run out of sockets.
KEEP_ALIVE_SECONDS = 3
#: Content security policies outgrow aiohttp's 8 KiB.
HEADER_BYTES = 64 * 1024

#: Beyond this many, the jar that was used longest ago is forgotten.
MOST_JARS = 5_000


def system_resolver() -> AbstractResolver:
    return aiohttp.ThreadedResolver()


class Client:
    """An HTTP client. `trusted` are the host names that may have private addresses."""

    def __init__(
        self,
        settings: Settings,
        trusted: Collection[str] = (),
        allow_private: bool = False,
        *,
        keeps_cookies: bool = True,
    ) -> None:
        self.settings = settings
        self._cookies = Cookies(settings) if keeps_cookies else None
        self._proxies = Proxies()
        resolver = system_resolver()
        self._guard = PublicResolver(resolver, set(trusted), allow_private)
        # A proxy may be private. That opens its machine to no link, since `_route` asks the stricter guard.
        self._connecting = PublicResolver(resolver, {*trusted, *self._proxies.hostnames}, allow_private)
        self._session = aiohttp.ClientSession(
            connector=aiohttp.TCPConnector(resolver=self._connecting, limit=0, keepalive_timeout=KEEP_ALIVE_SECONDS),
            headers={"User-Agent": settings.user_agent, "Accept": ACCEPT, "Accept-Encoding": ACCEPTED},
            auto_decompress=False,
            cookie_jar=aiohttp.DummyCookieJar(),
            timeout=aiohttp.ClientTimeout(sock_connect=settings.idle_timeout, sock_read=settings.idle_timeout),
            max_field_size=HEADER_BYTES,
            max_line_size=HEADER_BYTES,
        )
        # aiohttp would repeat a request on a broken connection at once, behind the back of the pace.
        self._session._retry_connection = False

    async def close(self) -> None:
        await self._session.close()
        await self._guard.close()

    async def get(
        self, url: str, headers: Mapping[str, str], *, head_bytes: int | None = None, any_type: bool = False
    ) -> Answer:
        """Return the response to a GET, or the miss that says why there is none.

        Redirects are reported, not followed. With `head_bytes`, a longer body is cut there rather than refused.
        """
        site, hostname = self.settings.overrides(url), hostname_of(url)
        seconds = site.timeout or self.settings.timeout
        answered = False
        try:
            async with asyncio.timeout(seconds):
                proxy = await self._route(url, hostname)
                target, headers = URL(url, encoded=True), self._headers(url, site, headers)
                async with self._session.get(target, headers=headers, proxy=proxy, allow_redirects=False) as reply:
                    answered = True
                    if self._cookies and (cookies := reply.headers.getall("Set-Cookie", ())):
                        self._cookies.keep(url, cookies)
                    is_public = (self._guard if proxy else self._connecting).found_public(hostname)
                    return await self._read(url, reply, head_bytes, any_type, is_public)
        except PrivateAddress as error:
            return Miss(url, Outcome.PRIVATE_ADDRESS, str(error))
        except aiohttp.ClientSSLError as error:
            return Miss(url, Outcome.BAD_CERTIFICATE, _tls_problem(error))
        except TimeoutError as error:
            idle = f"silent for {self.settings.idle_timeout:g} s (setting idle_timeout)"
            reason = idle if isinstance(error, aiohttp.ClientError) else f"took more than {seconds:g} s (--timeout)"
            return Miss(url, Outcome.TOO_SLOW if answered else Outcome.UNREACHABLE, reason)
        except (aiohttp.ClientError, aiohttp.http.HttpProcessingError, OSError, ValueError) as error:
            if answered:
                return Miss(url, Outcome.CUT_SHORT, "the body broke off, or could not be decompressed")
            return Miss(url, Outcome.UNREACHABLE, _connection_problem(error))

    def _headers(self, url: str, site: SiteSettings, given: Mapping[str, str]) -> CIMultiDict[str]:
        """Return a request's headers. The user's headers and cookies outrank all others of their names."""
        headers = CIMultiDict(given)
        headers.update(site.headers)
        cookies = self._cookies.for_request(url) if self._cookies else {}
        for pair in filter(None, map(str.strip, headers.pop("Cookie", "").split(";"))):
            name, _, cookies[name] = pair.partition("=")
        if cookies := cookies | site.cookies:
            headers["Cookie"] = "; ".join(f"{name}={value}" for name, value in cookies.items())
        return headers

    async def _route(self, url: str, hostname: str) -> URL | None:
        """Check the address, and choose the proxy."""
        self._guard.check_literal(hostname)
        proxy = self._proxies.proxy_for(url)
        if proxy or hostname in self._proxies.hostnames:
            with suppress(OSError):  # behind some proxies, only they can resolve names
                await self._guard.resolve(hostname)
        return proxy

    async def _read(
        self, url: str, reply: aiohttp.ClientResponse, head_bytes: int | None, any_type: bool, is_public: bool
    ) -> Answer:
        headers = reply.headers

        def header(name: str, separator: str = ", ") -> str | None:
            return (printable(separator.join(headers.getall(name))) or None) if name in headers else None

        location = headers.get("Location") if reply.status in REDIRECTS else None
        location = location and _requoted(location)
        if miss := refusal(url, reply.status, location, retry_after(headers)):
            return miss
        content_type = printable(headers.get("Content-Type", ""))
        body = b""
        if reply.status < 300:
            if not (any_type or head_bytes) and (miss := never_read(url, content_type)):
                return miss
            limit = head_bytes or self.settings.size_limit(content_type)
            if not head_bytes and (reply.content_length or 0) > limit:
                return self.settings.too_large(url, content_type)
            sent = await _body_of(reply, limit)
            if len(sent) <= limit or head_bytes:
                body = inflated(sent, headers.get("Content-Encoding", ""), head_bytes or limit + 1)
            if max(len(sent), len(body)) > limit and not head_bytes:
                return self.settings.too_large(url, content_type)
        return Response(
            url,
            datetime.now(UTC),
            body,
            content_type,
            reply.status,
            location,
            is_public=is_public and not self.settings.login_site(url),
            sets_cookie="Set-Cookie" in headers,
            allow_origin=header("Access-Control-Allow-Origin"),
            etag=header("ETag"),
            last_modified=header("Last-Modified"),
            robots_tag=header("X-Robots-Tag", "; "),
            is_delimited=bool(header("Content-Length") or header("Transfer-Encoding")),
        )


async def _body_of(reply: aiohttp.ClientResponse, limit: int) -> bytes:
    """Return a body as it is sent, but stop once it has more bytes than the limit."""
    if reply.content.is_eof():  # most come whole with their headers
        return reply.content.read_nowait()
    sent = bytearray()
    while len(sent) <= limit and (chunk := await reply.content.readany()):
        sent += chunk
    return bytes(sent)


def retry_after(headers: Mapping[str, str]) -> float | None:
    """Return the seconds that a Retry-After header asks for, as a number or as a date."""
    text = headers.get("Retry-After", "").strip()
    if not text:
        return None
    if text.isascii() and text.replace(".", "", 1).isdigit():
        return float(text)
    # A date is counted from the server's own, since its clock may be wrong.
    then, now = _http_date(text), _http_date(headers.get("Date", "")) or datetime.now(UTC)
    return max((then - now).total_seconds(), 0.0) if then else None


def _http_date(text: str) -> datetime | None:
    try:
        moment = parsedate_to_datetime(text)
    except (ValueError, OverflowError):
        return None
    return moment if moment.tzinfo else moment.replace(tzinfo=UTC)


def _requoted(location: str) -> str:
    """Return a Location with the bytes that were not UTF-8 escaped, as browsers do."""
    return "".join(f"%{ord(char) - 0xDC00:02X}" if "\udc80" <= char <= "\udcff" else char for char in location)


def _tls_problem(error: aiohttp.ClientSSLError) -> str:
    cause = error.__cause__
    return f"TLS failed: {getattr(cause, 'verify_message', None) or getattr(cause, 'reason', None) or 'no handshake'}"


def _connection_problem(error: Exception) -> str:
    """Describe a failure in our own words, since aiohttp's may quote a proxy's password or a server's bytes."""
    if isinstance(error, aiohttp.ClientProxyConnectionError):
        return "the proxy can't be reached"
    if isinstance(error, aiohttp.ClientHttpProxyError):
        return f"the proxy answered HTTP {error.status}"
    if isinstance(error, aiohttp.ClientConnectorDNSError):
        return "the host name was not found"
    if isinstance(error, OSError) and error.errno:
        return os.strerror(error.errno).lower()
    if isinstance(error, aiohttp.ClientConnectionError):
        return "the connection was closed without an answer"
    return "the URL can't be requested" if isinstance(error, ValueError) else "the answer was not HTTP"


class Cookies:
    """A jar for each host. A site with a login has one of its own, since its cookies may be as good as the login."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._jars: OrderedDict[str, CookieJar] = OrderedDict()

    def for_request(self, url: str) -> dict[str, str]:
        """Return the names and values to send with a request."""
        found: dict[str, str] = {}
        for owner in (host_of(url), self._settings.login_site(url)) if self._jars else ():
            if owner and owner in self._jars:
                self._jars.move_to_end(owner)
                cookies = self._jars[owner].filter_cookies(URL(url, encoded=True))
                found |= {name: cookie.coded_value for name, cookie in cookies.items()}
        return found and {name: value for name, value in found.items() if (name + value).isprintable()}

    def keep(self, url: str, headers: Sequence[str]) -> None:
        """Take in the Set-Cookie headers of an answer."""
        owner = self._settings.login_site(url) or host_of(url)
        if owner not in self._jars:
            if len(self._jars) >= MOST_JARS:
                self._jars.popitem(last=False)
            self._jars[owner] = CookieJar(unsafe=True, quote_cookie=False)  # `unsafe` allows hosts that are addresses
        self._jars[owner].update_cookies_from_headers(headers, URL(url, encoded=True))


class Proxies:
    """The proxies that the environment names, read once. aiohttp's own `trust_env` would read them for each request,
    and send the passwords in .netrc.
    """

    def __init__(self) -> None:
        self._environment = urllib.request.getproxies_environment()
        self._by_scheme = {
            scheme: _parse(scheme, text)
            for scheme in ("http", "https")
            if (text := self._environment.get(scheme) or self._environment.get("all"))
        }
        self.hostnames = {proxy.host for proxy in self._by_scheme.values() if proxy.host}

    def proxy_for(self, url: str) -> URL | None:
        proxy = self._by_scheme.get(url.partition(":")[0])
        if proxy is None or urllib.request.proxy_bypass_environment(host_of(url), self._environment):  # type: ignore[attr-defined]
            return None
        return proxy


def _parse(scheme: str, text: str) -> URL:
    try:
        proxy = URL(text if "://" in text else f"http://{text}")
    except ValueError:
        proxy = URL()
    if proxy.scheme not in ("http", "https") or not proxy.host:  # the text may hold a password, so it is not shown
        raise OntocrawlError(f"{scheme}_proxy or all_proxy must name an HTTP proxy, such as http://proxy.example:3128")
    return proxy
