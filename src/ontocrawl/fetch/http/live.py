"""The live web, asked politely: robots.txt, pace, retries and Retry-After."""

from collections import Counter
from collections.abc import Mapping
from datetime import UTC, datetime, timedelta

from ontocrawl.fetch.answers import Answer, Miss, Parking, Visit, redirect_target
from ontocrawl.fetch.canonical import origin_of
from ontocrawl.fetch.http.client import Client
from ontocrawl.fetch.http.pace import Pace, Parked
from ontocrawl.fetch.http.robots import Robots, RobotsCache, robots_from
from ontocrawl.fetch.waiting import follow_redirects, wait_for_answer
from ontocrawl.outcomes import Outcome
from ontocrawl.urls import host_of

#: How long a host that seems to be down is left alone.
OUTAGE_SECONDS = 1800
#: URLs in a row that can't be reached, after which their host is taken to be down and the rest are kept.
OUTAGE_FAILURES = 3
LONGEST_RETRY_AFTER = 7 * 24 * 3600


class LiveWeb:
    """A visit never sleeps through a host's pause: it says how long that is, so that the crawl can go elsewhere."""

    def __init__(self, client: Client, pace: Pace | None = None) -> None:
        self.pace = pace or Pace()
        self._client = client
        self._settings = client.settings
        self._robots = RobotsCache()
        self._failures_by_url = Counter[str]()
        self._failures_by_host = Counter[str]()

    async def visit(self, url: str, conditions: Mapping[str, str], any_type: bool = False) -> Visit:
        try:
            return await self._visit(url, conditions, any_type)
        except Parked:
            return self._visited(host_of(url), None)

    async def _visit(self, url: str, conditions: Mapping[str, str], any_type: bool) -> Visit:
        host, origin = host_of(url), origin_of(url)
        robots = self._robots.get(origin)
        if robots and (objection := robots.objection(url)):
            self._robots.used(origin)
            return self._visited(host, objection)
        if self.pace.pause(host):
            return self._visited(host, None)
        if robots is None:
            robots = await self._learn_robots(url)
            return self._visited(host, None, robots.sitemaps if robots else ())
        self._robots.used(origin)
        if self._is_too_slow(url, robots):
            return self._visited(host, None)
        async with self.pace.turn(host, self._delay(url, robots)):
            answer = await self._client.get(url, conditions, any_type=any_type)
            again = self._back_off(url, answer)
        if again:
            return self._visited(host, None)
        self._watch_for_outage(host, answer)
        return self._visited(host, answer)

    async def fetch(self, url: str) -> Answer:
        """Return one resource of any type, outside the queue. This does wait, and follows redirects."""
        return await follow_redirects(url, lambda hop: self.ask(hop, {}), self._settings.redirects)

    async def ask(self, url: str, headers: Mapping[str, str]) -> Answer:
        """Wait for the host's turn, and return its answer of any type, which may be a redirect."""
        return await wait_for_answer(url, lambda: self.visit(url, headers, any_type=True))

    def _visited(self, host: str, answer: Answer | None, sitemaps: tuple[str, ...] = ()) -> Visit:
        return Visit(answer, self.pace.pause(host), self.pace.parking(host), sitemaps)

    async def _learn_robots(self, page: str) -> Robots | None:
        host, origin = host_of(page), origin_of(page)
        answer = await self._get_robots(f"{origin}/robots.txt", self._delay(page, None))
        again = self._back_off(f"{origin}/robots.txt", answer)
        robots = robots_from(answer, self._settings)
        if robots:
            self._robots.put(origin, robots)
            if not self._is_too_slow(page, robots):
                self.pace.set_crawl_delay(host, robots.crawl_delay)
                self.pace.hold(host, self._delay(page, robots))
        elif not again and isinstance(answer, Miss):
            about = "" if answer.outcome is Outcome.UNREACHABLE else "robots.txt can't be read: "
            self.pace.hold(host, OUTAGE_SECONDS, Parking(about + answer.reason))
        return robots

    async def _get_robots(self, url: str, delay: float) -> Answer:
        for _ in range(self._settings.robots_redirects + 1):
            try:
                async with self.pace.turn(host_of(url), max(delay, self._delay(url, None))):
                    answer = await self._client.get(url, {}, head_bytes=self._settings.robots_kib * 1024)
            except Parked as parked:
                return Miss(url, Outcome.UNREACHABLE, parked.parking.reason)
            target = redirect_target(answer)
            if target is None:
                return answer
            url = target
        return Miss(url, Outcome.BAD_REDIRECT, "too many redirects")

    def _delay(self, url: str, robots: Robots | None) -> float:
        own = self._settings.overrides(url).delay
        return max(self._settings.delay if own is None else own, robots.crawl_delay if robots else 0.0)

    def _is_too_slow(self, url: str, robots: Robots) -> bool:
        """Park the host if its Crawl-delay is more than we wait, and return whether it is."""
        longest = max(self._settings.longest_wait, self._delay(url, None))
        if robots.crawl_delay <= longest:
            return False
        reason = f"its Crawl-delay of {robots.crawl_delay:g} s is above {longest:g} s (setting longest_wait)"
        self.pace.hold(host_of(url), self._settings.robots_lifetime, Parking(reason))
        return True

    def _back_off(self, url: str, answer: Answer) -> bool:
        """Pause the host after a failure that may pass, and say whether to try the URL again."""
        failures = self._failures_by_url.pop(url, 0)
        if not (isinstance(answer, Miss) and answer.is_transient):
            return False
        asked = min(answer.retry_after or 0.0, LONGEST_RETRY_AFTER)
        parking = None
        if asked > self._settings.longest_wait:
            until = datetime.now(UTC) + timedelta(seconds=asked)
            parking = Parking(f"{answer.reason}, and it asks for a pause until {until:%Y-%m-%d %H:%M} UTC", until)
        again = failures < self._settings.retries
        backoff = self._settings.backoff * 2**failures if again or answer.status in (429, 503) else 0.0
        self.pace.hold(host_of(url), max(asked, backoff), parking)
        if again:
            self._failures_by_url[url] = failures + 1
        return again

    def _watch_for_outage(self, host: str, answer: Answer) -> None:
        failures = self._failures_by_host.pop(host, 0) + 1
        if isinstance(answer, Miss) and answer.outcome is Outcome.UNREACHABLE:
            if failures < OUTAGE_FAILURES:
                self._failures_by_host[host] = failures
            else:
                self.pace.hold(host, OUTAGE_SECONDS, Parking(answer.reason))
