"""A text's words, as the index and a query both see them."""

import re
import threading
from collections.abc import Callable, Iterable
from typing import Generic, TypeVar
from zlib import crc32

import numpy as np
import Stemmer
from numpy.typing import NDArray

from ontocrawl.text.word_lists import word_set
from ontocrawl.values import key
from ontocrawl.values.lexicon import FUNCTION_WORDS

STOP_WORDS = FUNCTION_WORDS | word_set(__package__, "stop_words")
MOST_REMEMBERED = 500_000

T = TypeVar("T")
Codes = NDArray[np.uint32]

_MIX = 0x9E3779B1
_UNSPACED = re.compile("[\u3040-\u30ff\u3400-\u9fff\u0e00-\u0e7f]+")
_local = threading.local()


class _Memo(dict[str, T], Generic[T]):
    def __init__(self, work: Callable[[str], T]) -> None:
        self._work = work

    def __missing__(self, word: str) -> T:
        if len(self) >= MOST_REMEMBERED:
            self.clear()
        self[word] = found = self._work(word)
        return found


def per_word(work: Callable[[str], T]) -> Callable[[str], T]:
    """Cache a function that is called for every word of every page.

    An LRU cache's bookkeeping would double the time.
    """
    return _Memo(work).__getitem__


def words_of(text: str) -> list[str]:
    """Return a text's folded words. A script without spaces gives its pairs of characters."""
    folded = key(text)
    return (folded if folded.isascii() else _UNSPACED.sub(_pairs, folded)).split()


def stems(words: Iterable[str]) -> list[str]:
    if not hasattr(_local, "stemmer"):  # a stemmer must not be shared between threads
        _local.stemmer = Stemmer.Stemmer("english", 0)
    return list(_local.stemmer.stemWords(list(words)))


def code(token: str) -> int:
    """Return the number that stands for a token in the index. It is never 0."""
    return crc32(token.encode(errors="replace")) or 1


@per_word
def word_code(word: str) -> int:
    """Return the code of a word's stem, or 0 for a stop word."""
    return 0 if word in STOP_WORDS else code(stems([word])[0])


def pair_codes(codes: Codes) -> Codes:
    """Return the code of each word with the next, or 0 if one is a stop word."""
    first, second = codes[:-1], codes[1:]
    return (first * np.uint32(_MIX) ^ second) * ((first > 0) & (second > 0))


def topic_code(topic: int) -> int:
    return code(f"#{topic}")


def term_code(term: str) -> int:
    return code(f"={term}")


def _pairs(run: re.Match[str]) -> str:
    text = run[0]
    return f" {' '.join(text[at : at + 2] for at in range(max(len(text) - 1, 1)))} "
