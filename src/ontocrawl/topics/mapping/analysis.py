"""A text's words, as the index and a query both see them."""

import re
import threading
import unicodedata
from collections.abc import Callable, Iterable
from typing import TypeVar
from zlib import crc32

import numpy as np
import Stemmer
from numpy.typing import NDArray

from ontocrawl.text.memo import memoised
from ontocrawl.text.word_lists import word_set
from ontocrawl.values import fold
from ontocrawl.values.lexicon import FUNCTION_WORDS

STOP_WORDS = FUNCTION_WORDS | word_set(__package__, "stop_words")
MOST_REMEMBERED = 500_000

T = TypeVar("T")
Codes = NDArray[np.uint32]

_MIX = 0x9E3779B1
_UNSPACED = re.compile("[\u3040-\u30ff\u3400-\u9fff\u0e00-\u0e7f]+")
_SIGNS = re.compile(r"(?<=[A-Za-z])\+\+(?![+A-Za-z])|(?<=\b[A-Za-z])#(?![#A-Za-z0-9])")
_SIGNED_WORD = re.compile(r"\b(\w+)\+\+")
_local = threading.local()


def per_word(work: Callable[[str], T]) -> Callable[[str], T]:
    """Cache a function that is called for every word of every page.

    An LRU cache's bookkeeping would double the time.
    """
    return memoised(work, MOST_REMEMBERED)


def fold_keeping_signs(text: str) -> str:
    """Return a text folded, but for the signs that make another name of a word, as in C++ and F#."""
    folded, parts, end = fold(text), [], 0
    for signs in _SIGNS.finditer(text) if "++" in text or "#" in text else ():
        parts += [folded[end : signs.start()], signs[0]]
        end = signs.end()
    return "".join([*parts, folded[end:]])


def words_of(text: str) -> list[str]:
    """Return a text's folded words. A script without spaces gives its pairs of characters."""
    folded = fold_keeping_signs(text if text.isascii() else unicodedata.normalize("NFC", text))
    folded = _SIGNED_WORD.sub(_with_and_without_signs, folded) if "+" in folded else folded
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


def _with_and_without_signs(word: re.Match[str]) -> str:
    """Return "c++" alone, but "pointnet++" as "pointnet" too, of which it is a version."""
    return f"{word[1]} {word[0]} " if len(word[1]) > 1 else f"{word[0]} "


def _pairs(run: re.Match[str]) -> str:
    text = run[0]
    return f" {' '.join(text[at : at + 2] for at in range(max(len(text) - 1, 1)))} "
