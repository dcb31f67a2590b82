"""What the coordinator and a worker tell each other. Their clocks are never compared."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, NamedTuple

from ontocrawl.crawl.workers.process import WorkerTask
from ontocrawl.fetch import Response, Settings
from ontocrawl.fetch.answers import Parking
from ontocrawl.fetch.revalidation import HeldVersion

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
    """Permission for one request to a host, to be begun before `until` on the worker's clock."""

    number: int
    host: str
    until: float
    crawl_delay: float


class Fetch(NamedTuple):
    """A request to fetch and read a URL.

    It is answered twice: to `left` with the Visit, and to `done` with the attempts.
    """

    url: str
    held: Mapping[str, HeldVersion]
    turn: Turn
    left: int
    done: int


class Read(NamedTuple):
    """A request to read a response. It is answered with a ProcessedDocument."""

    response: Response
    done: int


class Work(NamedTuple):
    """A request to have a reading process do a task. It is answered with the result."""

    task: WorkerTask
    done: int


class StopFetching(NamedTuple):
    """The crawl is over, so the open requests are to be dropped. Tasks may still follow."""


class TurnRequest(NamedTuple):
    """A worker's request for a turn. It is answered with one, or with a HostPause if the host is parked."""

    host: str
    done: int


class Reply(NamedTuple):
    """The answer to the request with this number."""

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
    """A worker's clock, and whether it is behind. It heads each batch of the worker's messages."""

    clock: float
    is_behind: bool


class Failure(NamedTuple):
    """The worker can't go on, and neither does the run."""

    reason: str
