"""Remember what a function makes of short texts, which recur on a page and across the pages of a site."""

from collections.abc import Callable
from typing import TypeVar

T = TypeVar("T")

#: A function remembers this many texts by default, of at most this many characters each.
MOST_TEXTS, LONGEST_TEXT = 10_000, 150


class _Memo(dict[str, T]):
    __slots__ = ("_function", "_most")

    def __init__(self, function: Callable[[str], T], most: int) -> None:
        self._function, self._most = function, most

    def __missing__(self, text: str) -> T:
        result = self._function(text)
        if len(text) <= LONGEST_TEXT:
            if len(self) >= self._most:
                self.clear()
            self[text] = result
        return result


def memoised(function: Callable[[str], T], most: int = MOST_TEXTS) -> Callable[[str], T]:
    """Return a pure function of one text, with up to `most` results kept. Callers must not change them.

    Unlike `functools.lru_cache` it keeps no long text, so its memory is bounded whatever a page holds.
    """
    return _Memo(function, most).__getitem__
