"""What a run tells its user, as it goes and when it is over."""

import logging
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum


class Stop(StrEnum):
    """Why a run ended."""

    FINISHED = "nothing is left to fetch"
    PAGES = "the page budget is spent"
    TIME = "the time is up"
    ENTITIES = "enough things were found"
    HOSTS_PAUSED = "all URLs that are left are at paused hosts"
    INTERRUPTED = "interrupted"


@dataclass(frozen=True, slots=True)
class Progress:
    """A run's counts so far."""

    pages: int
    read_again: int
    failed: int
    #: The pages that the budget still allows.
    room: int | None
    #: Fetching is over, and the pages are being joined into entities.
    is_settling: bool = False


@dataclass(frozen=True, slots=True)
class Report:
    """One run. Whatever stopped it, the same call goes on from there."""

    stop: Stop
    seconds: float
    #: Pages that were fetched or taken from files, and stored pages that were read again.
    pages: int
    read_again: int
    #: The job's page budget, if it has one.
    budget: int | None
    #: What came of this run's attempts, with one URL and reason for each outcome that has reasons.
    outcomes: Mapping[str, int]
    examples: Mapping[str, tuple[str, str]]
    #: For each limit of size that was hit, the URLs of the pages that were read only in part.
    limits: Mapping[str, Sequence[str]]
    #: URLs in the database that wait to be fetched, and that were left out, by outcome.
    waiting: int
    skipped: Mapping[str, int]
    #: The seeds that gave no page, and the hosts that are being left alone, each with the reason.
    lost_seeds: Mapping[str, str]
    paused_hosts: Mapping[str, str]
    #: Pages in the database.
    stored: int
    warnings: tuple[str, ...]
    #: The pages of this run that are about its subject, if it has one.
    relevant: int | None = None


class Watcher:
    """Receives a run's progress and warnings, from the run's own thread. This base class only logs warnings."""

    def progress(self, progress: Progress) -> None:
        """Take note of the run's progress. It is called about twice a second."""

    def clear(self) -> None:
        """Called before results are printed where progress may be shown."""

    def warn(self, message: str) -> None:
        logging.getLogger("ontocrawl").warning("%s", message)
