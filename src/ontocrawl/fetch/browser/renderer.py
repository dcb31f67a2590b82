"""Renders pages that are built by scripts. Chromium is offline: every request it makes is ours to make or refuse."""

import asyncio
import os
import shutil
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from importlib.util import find_spec
from typing import TYPE_CHECKING

from ontocrawl.errors import OntocrawlError
from ontocrawl.extras import installing
from ontocrawl.fetch.answers import Response, printable
from ontocrawl.fetch.canonical import anonymous, is_web, origin_of
from ontocrawl.fetch.settings import Settings
from ontocrawl.page.scripts import Scripts, can_fill

if TYPE_CHECKING:
    from playwright.async_api import Browser, Route

    from ontocrawl.fetch.browser.subresources import Subresources

NO_EXTRA = f"a script builds it; install the browser extra ({installing('browser')}), then run refresh"
NO_SCRIPT = "it is empty, and no script that could fill it can be loaded"
PAGES_AT_ONCE = 2
MOST_REQUESTS = 40

#: The headless shell opens no window, so a page costs it a third of the time.
_PROGRAMS = (
    "chromium-headless-shell",
    "chrome-headless-shell",
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
)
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
        #: Why no page can be rendered, once that is known.
        self.problem = None if find_spec("playwright") else NO_EXTRA
        self._starting = asyncio.Lock()
        self._room = asyncio.Semaphore(PAGES_AT_ONCE)

    async def close(self) -> None:
        await self._opened.aclose()

    async def render(self, shell: Response, scripts: Scripts) -> Response:
        """Return the page once its scripts have run. Raise NotRendered if that fails, or if they could not fill it."""
        if self.problem:
            raise NotRendered(self.problem)
        async with self._limited():
            if not (scripts.has_inline or await self._loads_filler(shell.url, scripts)):
                raise NotRendered(NO_SCRIPT)
        browser = await self._started()
        from playwright.async_api import Error

        try:
            async with self._limited():
                markup = await self._run(browser, shell)
        except Error as error:
            raise NotRendered(f"the browser failed: {_first_line(error)}") from error
        body = markup.encode(errors="replace")
        if len(body) > self._settings.size_limit("text/html"):
            raise NotRendered("once rendered, it is " + self._settings.too_large(shell.url, "text/html").reason)
        # The shell may stay the same while its data changes, so its validators say nothing about this body.
        return shell._replace(body=body, content_type="text/html; charset=utf-8", etag=None, last_modified=None)

    @asynccontextmanager
    async def _limited(self) -> AsyncIterator[None]:
        """Wait until there is room for a page, and raise NotRendered if the block then takes too long."""
        try:
            async with self._room, asyncio.timeout(self._settings.timeout):
                yield
        except TimeoutError:
            raise NotRendered(f"rendering took more than {self._settings.timeout:g} s (--timeout)") from None

    async def _loads_filler(self, page: str, scripts: Scripts) -> bool:
        """Fetch a page's scripts until one could fill it, and return whether one could."""
        for url, is_cors in scripts.sources[:MOST_REQUESTS]:
            if url.startswith("data:"):  # which the browser loads by itself
                return True
            headers = {"accept": "*/*"} | ({"origin": origin_of(page)} if is_cors else {})
            script = await self._subresources.script(page, anonymous(url), headers) if is_web(url) else None
            if script and (scripts.may_reveal or can_fill(script.body.decode(errors="replace"))):
                return True
        return False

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
                get = self._subresources.script if request.resource_type == "script" else self._subresources.data
                fetch = asyncio.create_task(get(shell.url, anonymous(request.url), request.headers))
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
            if self.problem is None and not (self._browser and self._browser.is_connected()):
                try:
                    self._browser = await self._launch()
                except NotRendered as error:
                    self.problem = str(error)
            if self.problem or self._browser is None:
                raise NotRendered(self.problem)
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
