"""Search engines, which turn queries into starting points."""

import asyncio
import os
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Protocol

import aiohttp

from ontocrawl.errors import OntocrawlError
from ontocrawl.fetch.answers import printable
from ontocrawl.fetch.canonical import canonical, is_web
from ontocrawl.fetch.http.client import Proxies, retry_after
from ontocrawl.fetch.settings import Settings

NO_ENGINE = (
    "no search engine is set up: set SEARXNG_URL to a SearXNG server that has `json` among its search formats, "
    "or BRAVE_API_KEY to a key from https://brave.com/search/api/"
)
BRAVE_URL = "https://api.search.brave.com/res/v1/web/search"
#: Brave serves no more than ten pages of results, and few engines behind SearXNG do.
MOST_PAGES = 10
#: The constant of reciprocal rank fusion, which keeps one engine's first result from outweighing agreement.
RANK_OFFSET = 60


class SearchFailed(OntocrawlError):
    """An engine gave no usable answer."""


class _Inconclusive(Exception):
    """A page of results is empty, but some of the engines behind it gave no answer."""


class Engine(Protocol):
    """How to ask one search engine, and how to read its replies."""

    @property
    def name(self) -> str: ...

    def request(self, query: str, page: int) -> tuple[str, dict[str, str], dict[str, str]]:
        """Return the URL, parameters and headers that ask for a page of results, counted from 0."""
        ...

    def results(self, reply: Any) -> tuple[list[str], bool]:
        """Return the URLs in a reply, and whether there may be more."""
        ...

    def problem(self, status: int, reply: Any) -> str:
        """Return what a refusal means."""
        ...


@dataclass(frozen=True, slots=True, repr=False)
class SearXNG:
    """A SearXNG instance's JSON API."""

    url: str
    name: str = "SearXNG"

    def request(self, query: str, page: int) -> tuple[str, dict[str, str], dict[str, str]]:
        endpoint = self.url.rstrip("/").removesuffix("/search") + "/search"
        return endpoint, {"q": query, "format": "json", "pageno": str(page + 1)}, {}

    def results(self, reply: Any) -> tuple[list[str], bool]:
        urls = [result["url"] for result in reply["results"] if "url" in result]
        if not urls and (silent := reply.get("unresponsive_engines")):
            raise _Inconclusive(", ".join(": ".join(pair[:2]) for pair in silent))
        return urls, bool(urls)

    def problem(self, status: int, reply: Any) -> str:
        if status == 403:
            return "it refuses JSON; add `json` to `search.formats` in its settings.yml"
        if status == 429:
            return "its limiter turns robots away; set `limiter: false` on it, or add this machine to its `pass_ip`"
        return f"HTTP {status}"


@dataclass(frozen=True, slots=True, repr=False)
class Brave:
    """Brave's web search API."""

    key: str
    name: str = "Brave"

    def request(self, query: str, page: int) -> tuple[str, dict[str, str], dict[str, str]]:
        parameters = {"q": query, "count": "20", "offset": str(page), "result_filter": "web,query"}
        return BRAVE_URL, parameters, {"X-Subscription-Token": self.key}

    def results(self, reply: Any) -> tuple[list[str], bool]:
        urls = [result["url"] for result in (reply.get("web") or {}).get("results", ())]
        return urls, bool((reply.get("query") or {}).get("more_results_available"))

    def problem(self, status: int, reply: Any) -> str:
        error = reply.get("error") if isinstance(reply, dict) else None
        error = error if isinstance(error, dict) else {}
        if status in (401, 403) or error.get("code") == "SUBSCRIPTION_TOKEN_INVALID":
            return "it does not accept the key in BRAVE_API_KEY"
        return "the plan's quota is used up" if status in (402, 429) else f"HTTP {status} {error.get('detail', '')}"


def configured_engines() -> list[Engine]:
    engines: list[Engine] = []
    if url := os.environ.get("SEARXNG_URL", "").strip():
        engines.append(SearXNG(url if "://" in url else f"http://{url}"))
    if key := os.environ.get("BRAVE_API_KEY", "").strip():
        engines.append(Brave(key))
    return engines


class Searcher:
    """Asks all engines, at the pace of the settings. One that fails is reported, and not asked again."""

    def __init__(self, engines: Sequence[Engine], settings: Settings, warn: Callable[[str], None]) -> None:
        self._engines = list(engines)
        self._settings = settings
        self._warn = warn
        self._proxies = Proxies()
        self._asked: set[str] = set()
        self._doubted: set[str] = set()

    @property
    def has_engines(self) -> bool:
        return bool(self._engines)

    async def search(self, query: str, most: int | None = None) -> list[str]:
        """Return the engines' results, merged, best first. Each gives `most`, or as many as the settings say."""
        most = most or self._settings.search_results
        headers = {"User-Agent": self._settings.user_agent, "Accept": "application/json"}
        timeout = aiohttp.ClientTimeout(total=self._settings.timeout)
        async with aiohttp.ClientSession(headers=headers, timeout=timeout) as session:
            rankings = await asyncio.gather(*(self._ranking(session, engine, query, most) for engine in self._engines))
        votes = Counter[str]()
        for ranking in rankings:
            votes.update({url: 1 / (RANK_OFFSET + rank) for rank, url in enumerate(ranking)})
        return [url for url, _ in votes.most_common()]

    async def _ranking(self, session: aiohttp.ClientSession, engine: Engine, query: str, most: int) -> list[str]:
        found: dict[str, None] = {}
        try:
            for page in range(MOST_PAGES):
                urls, more = engine.results(await self._ask(session, engine, query, page))
                new = [url for url in map(canonical, urls) if url and is_web(url) and url not in found]
                found |= dict.fromkeys(new)
                if not (new and more) or len(found) >= most:
                    break
        except _Inconclusive as silent:  # most servers have an engine suspended, so the next query may do well
            if not found and engine.name not in self._doubted:
                self._doubted.add(engine.name)
                self._warn(f"{engine.name} may miss results, since engines gave no answer: {printable(str(silent))}")
        except SearchFailed as error:
            self._give_up(engine, str(error))
        except (aiohttp.ClientError, TimeoutError):
            self._give_up(engine, "it can't be reached")
        except (KeyError, TypeError, AttributeError, ValueError):
            self._give_up(engine, "its answer is not a list of results in JSON")
        return list(found)[:most]

    async def _ask(self, session: aiohttp.ClientSession, engine: Engine, query: str, page: int) -> Any:
        url, parameters, headers = engine.request(query, page)
        pause = self._settings.delay if engine.name in self._asked else 0.0
        self._asked.add(engine.name)
        for attempt in range(self._settings.retries + 1):
            await asyncio.sleep(pause)
            # A redirect is not followed, since it would carry the key along.
            async with session.get(
                url, params=parameters, headers=headers, proxy=self._proxies.proxy_for(url), allow_redirects=False
            ) as response:
                reply = await response.json() if response.content_type == "application/json" else None
            if response.status == 200:
                return reply
            pause = max(_asked_pause(response.headers), self._settings.backoff * 2**attempt)
            if (response.status != 429 and response.status < 500) or pause > self._settings.longest_wait:
                break
        raise SearchFailed(engine.problem(response.status, reply))

    def _give_up(self, engine: Engine, problem: str) -> None:
        self._engines.remove(engine)
        self._warn(f"{engine.name} failed: {printable(problem).strip()}")


def _asked_pause(headers: Mapping[str, str]) -> float:
    """Return the seconds that an engine asks us to wait.

    Brave lists its windows, a second and a month, in three headers. A limit of 0 is no limit.
    """
    columns = (headers.get(f"X-RateLimit-{name}", "").replace(" ", "") for name in ("Limit", "Remaining", "Reset"))
    windows = zip(*(column.split(",") for column in columns), strict=False)
    resets = [float(reset) for limit, left, reset in windows if limit != "0" and left == "0" and reset.isdecimal()]
    return max([retry_after(headers) or 0.0, *resets])
