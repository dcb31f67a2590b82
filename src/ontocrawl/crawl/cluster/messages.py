"""What the coordinator and a worker tell each other. Their clocks are never compared."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, NamedTuple

from ontocrawl.fetch import Response, Settings
from ontocrawl.fetch.answers import Parking

if TYPE_CHECKING:
    from ontocrawl.crawl.focus import Focus


class SessionSetup(NamedTuple):
    """The coordinator's first message. `settings` has the sites' secrets only if the worker `fetches`."""

    domain_json: str | None
    settings: Settings
    focus: "Focus | None"
    readers: int
    fetches: bool
    trusted: frozenset[str]
    allow_private: bool


class Turn(NamedTuple):
    """Leave for one request to a host, to be begun before `until` on the worker's clock."""

    number: int
    host: str
    until: float
    crawl_delay: float


class Fetch(NamedTuple):
    """Answered twice: to `left` with the Visit, and to `done` with the attempts."""

    url: str
    conditions: Mapping[str, str]
    turn: Turn
    left: int
    done: int


class Read(NamedTuple):
    """Answered with a Gleaning."""

    response: Response
    done: int


class TurnRequest(NamedTuple):
    """A worker asks for a turn. It is answered with one, or with a Rest if the host is parked."""

    host: str
    done: int


class Reply(NamedTuple):
    number: int
    value: object


class HostPause(NamedTuple):
    """How long a host is to be left alone from now. It gives `turn` back."""

    host: str
    pause: float
    parking: Parking | None
    crawl_delay: float = 0.0
    turn: int | None = None


class Heartbeat(NamedTuple):
    """Heads each batch of a worker's messages."""

    clock: float
    is_behind: bool


class Failure(NamedTuple):
    """The worker can't go on, and neither does the run."""

    reason: str
