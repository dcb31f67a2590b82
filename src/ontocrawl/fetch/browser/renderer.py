"""Renders pages that are built by scripts. Chromium is offline: every request it makes is ours to make or refuse."""

import asyncio
import os
import shutil
from contextlib import AsyncExitStack, suppress
from typing import TYPE_CHECKING

from ontocrawl.errors import OntocrawlError
from ontocrawl.extras import installing
from ontocrawl.fetch.answers import Response, printable
from ontocrawl.fetch.canonical import anonymous, is_web
from ontocrawl.fetch.settings import Settings

if TYPE_CHECKING:
    from playwright.async_api import Browser, Route

    from ontocrawl.fetch.browser.subresources import Subresources

NO_EXTRA = f"a script builds it; install the browser extra ({installing('browser')}), then run refresh"
PAGES_AT_ONCE = 2
MOST_REQUESTS = 40

_PROGRAMS = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable")
_NEEDED = frozenset({"script", "xhr", "fetch"})
_FLAGS = (
    "--host-resolver-rules=MAP * ~NOTFOUND",
    "--no-proxy-server",
    "--disable-quic",
    "--force-webrtc-ip-handling-policy=disable_non_proxied_udp",
    "--webrtc-ip-handling-policy=disable_non_proxied_udp",
)


class NotRendered(OntocrawlError):
    """The browser could not render a page."""


class Renderer:
    """Renders pages in Chromium, which it starts when the first page needs it."""

    def __init__(self, subresources: "Subresources", settings: Settings) -> None:
        self._subresources = subresources
        self._settings = settings
        self._opened = AsyncExitStack()
        self._browser: Browser | None = None
        self._problem: str | None = None
        self._starting = asyncio.Lock()
        self._room = asyncio.Semaphore(PAGES_AT_ONCE)

    async def close(self) -> None:
        await self._opened.aclose()

    async def render(self, shell: Response) -> Response:
        """Return the page once its scripts have run. Raise NotRendered if that fails."""
        browser = await self._started()
        from playwright.async_api import Error

        async with self._room:
            try:
                async with asyncio.timeout(self._settings.timeout):
                    markup = await self._run(browser, shell)
            except TimeoutError:
                raise NotRendered(f"rendering took more than {self._settings.timeout:g} s (--timeout)") from None
            except Error as error:
                raise NotRendered(f"the browser failed: {_first_line(error)}") from error
        body = markup.encode(errors="replace")
        if len(body) > self._settings.size_limit("text/html"):
            raise NotRendered("once rendered, it is " + self._settings.too_large(shell.url, "text/html").reason)
        # The shell may stay the same while its data changes, so its validators say nothing about this body.
        return shell._replace(body=body, content_type="text/html; charset=utf-8", etag=None, last_modified=None)

    async def _run(self, browser: "Browser", shell: Response) -> str:
        from playwright.async_api import Error

        fetches: list[asyncio.Task[Response | None]] = []

        async def answer(route: "Route") -> None:
            request, found = route.request, None
            if request.is_navigation_request() and anonymous(request.url) == shell.url:
                found = shell
            elif request.resource_type == "stylesheet":  # an app may refuse to start if one fails
                found = shell._replace(body=b"", content_type="text/css")
            elif (
                request.resource_type in _NEEDED
                and request.method == "GET"
                and is_web(request.url)
                and len(fetches) < MOST_REQUESTS
            ):
                url, is_script = anonymous(request.url), request.resource_type == "script"
                fetch = asyncio.create_task(self._subresources.fetch(shell.url, url, request.headers, is_script))
                fetches.append(fetch)
                await asyncio.wait([fetch])
                found = None if fetch.cancelled() else fetch.result()
            with suppress(Error):  # the page may be closed by now
                if found is None:
                    await route.abort("aborted")
                else:
                    await route.fulfill(body=found.body, content_type=found.content_type or "text/html")

        context = await browser.new_context(
            user_agent=self._settings.user_agent, offline=True, service_workers="block", accept_downloads=False
        )
        try:
            await context.route("**/*", answer)
            await context.route_web_socket("**/*", lambda socket: None)
            page = await context.new_page()
            await page.goto(shell.url, wait_until="networkidle", timeout=0)
            return await page.content()
        finally:
            for fetch in fetches:
                fetch.cancel()
            await context.close()

    async def _started(self) -> "Browser":
        async with self._starting:
            if self._problem is None and not (self._browser and self._browser.is_connected()):
                try:
                    self._browser = await self._launch()
                except NotRendered as error:
                    self._problem = str(error)
            if self._problem or self._browser is None:
                raise NotRendered(self._problem)
            return self._browser

    async def _launch(self) -> "Browser":
        try:
            from playwright.async_api import Error, async_playwright
        except ImportError:
            raise NotRendered(NO_EXTRA) from None
        await self._opened.aclose()
        playwright = await self._opened.enter_async_context(async_playwright())
        program = self._settings.browser or next(filter(None, map(shutil.which, _PROGRAMS)), None)
        is_root = hasattr(os, "geteuid") and os.geteuid() == 0  # for whom Chromium's sandbox won't start
        try:
            browser = await playwright.chromium.launch(
                executable_path=program, args=_FLAGS, chromium_sandbox=not is_root, handle_sigint=False
            )
        except Error as error:
            advice = "install Chromium, or name it with the setting browser"
            raise NotRendered(f"the browser did not start ({_first_line(error)}); {advice}") from error
        self._opened.push_async_callback(browser.close)
        return browser


def _first_line(error: Exception) -> str:
    return printable(str(error).partition("\n")[0])
