"""Cuts the work on entities into tasks of about the same size, though one entity may have thousands of mentions."""

from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import Protocol, TypeVar

#: A task aims at this many mentions, and a transaction takes tasks until it has that many.
TASK_MENTIONS, TRANSACTION_MENTIONS = 1500, 10_000
#: The items of the first task, when nothing is known of their size; and how much larger each further task may be.
FIRST_ITEMS, MOST_GROWTH = 100, 4


class _Task(Protocol):
    @property
    def size(self) -> int:
        """The number of its mentions."""


Item = TypeVar("Item")
Task = TypeVar("Task", bound=_Task)


def tasks_of_a_transaction(waiting: Iterable[Item], task_of: Callable[[list[Item]], Task]) -> Iterator[Task]:
    """Yield tasks for the first of some waiting items, each made only when it is asked for."""
    rest, count, room = iter(waiting), FIRST_ITEMS, TRANSACTION_MENTIONS
    while room > 0 and (items := list(islice(rest, count))):
        yield (task := task_of(items))
        room -= task.size
        count = max(min(MOST_GROWTH * count, count * TASK_MENTIONS // max(task.size, 1), TASK_MENTIONS), 1)
