"""WordNet's nouns as a tree. Senses are numbered depth first, so those below one form a range."""

from bisect import bisect_left
from functools import cache, cached_property, lru_cache
from importlib.resources import files

import numpy as np
from numpy.typing import NDArray

FORMAT = 1

_ENDINGS = (("s", ""), ("es", ""), ("ies", "y"), ("men", "man"), ("ing", ""), ("ing", "e"), ("ed", ""), ("ed", "e"))
_AMERICAN = (("our", "or"), ("isation", "ization"), ("tre", "ter"))


class Nouns:
    """WordNet's nouns and their senses."""

    def __init__(self) -> None:
        with files(__package__).joinpath("data/nouns.npz").open("rb") as file, np.load(file) as table:
            self._words: list[str] = table["words"].tobytes().decode().split("\n")
            self._starts = np.concatenate([[0], np.cumsum(table["counts"], dtype=np.int64)])
            self._senses, self._subjects = _joined(table["senses"]), _joined(table["subjects"])
            self._depths: NDArray[np.uint8] = table["depths"]
            self._uses: NDArray[np.uint8] = table["uses"]
        self._parents = np.zeros(len(self._depths), np.int32)
        for depth in range(2, int(self._depths.max()) + 1):
            above, level = np.flatnonzero(self._depths == depth - 1), np.flatnonzero(self._depths == depth)
            self._parents[level] = above[np.searchsorted(above, level) - 1]

    def senses(self, words: str) -> list[int]:
        """Return the senses of a folded word or phrase, inflected or not, the commonest first."""
        held = (self._senses[self._starts[at] : self._starts[at + 1]].tolist() for at in self._entries(words)[:2])
        return list(dict.fromkeys(sense for senses in held for sense in senses))

    def uses(self, word: str) -> int:
        """Return how often a word occurs in a sample of everyday English, up to 255."""
        return max((int(self._uses[at]) for at in self._entries(word)), default=0)

    def words(self, sense: int) -> list[str]:
        """Return the words whose first or second sense it is."""
        senses, places = self._by_sense
        found = places[np.searchsorted(senses, sense) : np.searchsorted(senses, sense, "right")]
        owners = np.searchsorted(self._starts, found, "right") - 1
        return [self._words[word] for word in owners[found - self._starts[owners] < 2]]

    @lru_cache(maxsize=50_000)  # noqa: B019 (there is one instance)
    def path(self, sense: int) -> tuple[int, ...]:
        """Return the senses from the root down to this one."""
        return (*self.path(int(self._parents[sense])), sense) if sense else (0,)

    def below(self, sense: int) -> range:
        after = self._depths[sense + 1 :] <= self._depths[sense]
        return range(sense + 1, sense + 1 + (int(after.argmax()) if after.any() else len(after)))

    def children(self, sense: int) -> list[int]:
        below = self.below(sense)
        return [below[at] for at in np.flatnonzero(self._parents[below.start : below.stop] == sense)]

    def subject(self, sense: int) -> int | None:
        """Return the field whose term it is, as "plaintiff" is one of law."""
        return int(self._subjects[sense]) or None

    def wu_palmer(self, one: int, other: int) -> float:
        first, second = self.path(one), self.path(other)
        return 2 * sum(map(int.__eq__, first, second)) / (len(first) + len(second))

    def _entries(self, words: str) -> list[int]:
        bases = [words[: -len(end)] + base for end, base in _ENDINGS if words.endswith(end)]
        is_plural = words.endswith("s") and not words.endswith(("ics", "ss"))  # "fields" is seldom anything else
        forms = [*bases, words] if is_plural else [words, *(base for base in bases if len(base) > 3)]
        forms += [form[: -len(end)] + base for form in forms for end, base in _AMERICAN if form.endswith(end)]
        places = ((form, bisect_left(self._words, form)) for form in forms if len(form) > 2)
        return [at for form, at in places if self._words[at : at + 1] == [form]]

    @cached_property
    def _by_sense(self) -> tuple[NDArray[np.int64], NDArray[np.intp]]:
        places = np.argsort(self._senses)
        return self._senses[places], places


@cache
def nouns() -> Nouns:
    return Nouns()


def _joined(planes: NDArray[np.uint8]) -> NDArray[np.int64]:
    low, middle, high = planes.astype(np.int64)
    return np.asarray(low | middle << 8 | high << 16)
