"""Remember what a function makes of short texts, which recur on a page and across the pages of a site."""

from collections.abc import Callable
from typing import TypeVar

T = TypeVar("T")

#: A function remembers this many texts, of at most this many characters each.
MOST_TEXTS, LONGEST_TEXT = 10_000, 150


class _Memo(dict[str, T]):
    __slots__ = ("_function",)

    def __init__(self, function: Callable[[str], T]) -> None:
        self._function = function

    def __missing__(self, text: str) -> T:
        result = self._function(text)
        if len(text) <= LONGEST_TEXT:
            if len(self) >= MOST_TEXTS:
                self.clear()
            self[text] = result
        return result


def memoised(function: Callable[[str], T]) -> Callable[[str], T]:
    """Return a pure function of one text, with its results kept. Callers must not change them.

    Unlike `functools.lru_cache` it keeps no long text, so its memory is bounded whatever a page holds.
    """
    return _Memo(function).__getitem__
