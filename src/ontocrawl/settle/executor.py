"""Settling's pure work may be done elsewhere, such as in the processes that read the pages."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Protocol, TypeVar

from ontocrawl.domain import Domain

T = TypeVar("T")
R = TypeVar("R")


class Executor(Protocol):
    """Runs pure work on tasks, perhaps in other processes."""

    @property
    def is_remote(self) -> bool:
        """Whether the work is done on other machines."""

    def map(self, work: Callable[[Domain, T], R], tasks: Iterable[T]) -> Iterator[R]:
        """Return the results, in the order of the tasks. The function, its tasks and its results can all be pickled."""


@dataclass(frozen=True, slots=True)
class InlineExecutor:
    """Runs the work in this process."""

    domain: Domain
    is_remote = False

    def map(self, work: Callable[[Domain, T], R], tasks: Iterable[T]) -> Iterator[R]:
        return (work(self.domain, task) for task in tasks)
