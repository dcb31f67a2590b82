"""robots.txt, as RFC 9309 reads it."""

import re
import time
from collections import OrderedDict
from dataclasses import dataclass

from protego import Protego

from ontocrawl.fetch.answers import Answer, Miss
from ontocrawl.fetch.settings import ROBOT_NAME, Settings
from ontocrawl.late import late_compile
from ontocrawl.outcomes import Outcome

#: Beyond either of these, the rules that were used longest ago are forgotten, and fetched again if need be.
MOST_ORIGINS = 20_000
MOST_BYTES = 8 * 1024 * 1024

_AGENT_LINE = late_compile(r"(\s*user[- ]?agent\b[\s:]*)\**([\w-]+)", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Robots:
    """One origin's rules. `barrier` is a failure that every URL of the origin would meet, such as its certificate."""

    expires: float
    rules: Protego | None = None
    size: int = 0
    barrier: Miss | None = None

    def objection(self, url: str) -> Miss | None:
        if self.barrier:
            return Miss(url, self.barrier.outcome, self.barrier.reason)
        if self.rules and not self.rules.can_fetch(url, ROBOT_NAME):
            return Miss(url, Outcome.DISALLOWED, "the host's robots.txt disallows it")
        return None

    @property
    def crawl_delay(self) -> float:
        delay = self.rules.crawl_delay(ROBOT_NAME) if self.rules else None
        return delay if delay and delay > 0 else 0.0

    @property
    def sitemaps(self) -> tuple[str, ...]:
        return tuple(self.rules.sitemaps) if self.rules else ()


def robots_from(answer: Answer, settings: Settings) -> Robots | None:
    """Return the rules that an answer to /robots.txt stands for.

    None if they are unknown, and nothing may be fetched.
    """
    expires = time.monotonic() + settings.robots_lifetime
    if isinstance(answer, Miss):
        if answer.outcome in (Outcome.BAD_CERTIFICATE, Outcome.PRIVATE_ADDRESS):
            return Robots(expires, barrier=answer)
        return Robots(expires) if answer.outcome in (Outcome.HTTP_ERROR, Outcome.BAD_REDIRECT) else None
    from ontocrawl.page.encoding import decode  # late, since it brings in the parser

    body = answer.body
    if len(body) >= settings.robots_kib * 1024:
        body = body[: max(body.rfind(b"\n"), body.rfind(b"\r"), 0)]  # half a rule would be another rule
    lines = decode(body, "text/plain; charset=utf-8").splitlines()
    return Robots(expires, Protego.parse("\n".join(map(_with_exact_agent, lines))), len(body))


def _with_exact_agent(line: str) -> str:
    """Return the line, in which only our whole name, with or without a version, addresses us.

    Protego would take `onto` for us, and not `ontocrawl/1.0`.
    """
    if found := _AGENT_LINE.match(line):
        return found[1] + (ROBOT_NAME if found[2].lower() == ROBOT_NAME else "another")
    return line


class RobotsCache:
    """The robots.txt rules of the origins that a run has asked."""

    def __init__(self) -> None:
        self._by_origin: OrderedDict[str, Robots] = OrderedDict()
        self._bytes = 0
        #: Rules serve one request at least, even if the host's pause outlasts them.
        self._unused: set[str] = set()

    def get(self, origin: str) -> Robots | None:
        robots = self._by_origin.get(origin)
        if robots is None or (robots.expires < time.monotonic() and origin not in self._unused):
            return None
        self._by_origin.move_to_end(origin)
        return robots

    def used(self, origin: str) -> None:
        self._unused.discard(origin)

    def put(self, origin: str, robots: Robots) -> None:
        if old := self._by_origin.pop(origin, None):
            self._bytes -= old.size
        while self._by_origin and (len(self._by_origin) >= MOST_ORIGINS or self._bytes > MOST_BYTES):
            forgotten, old = self._by_origin.popitem(last=False)
            self._bytes -= old.size
            self.used(forgotten)
        self._unused.add(origin)
        self._by_origin[origin] = robots
        self._bytes += robots.size
