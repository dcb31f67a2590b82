"""Whether a word is an ordinary one or a known name. The lists load on first use; data/NOTICE.md has their sources."""

import gzip
from functools import cache, lru_cache
from importlib.resources import files
from itertools import filterfalse

from ontocrawl.text.word_lists import word_list, word_set

FUNCTION_WORDS = word_set(__package__, "function_words", "en")
PARTICLES = word_set(__package__, "common_particles")
#: An ordinary word has at least this many letters before an ending that shows it.
SHORTEST_STEM = 2
_ENDINGS = (("s", ""), ("es", ""), ("ies", "y"), ("ed", ""), ("ed", "e"), ("ing", ""), ("ing", "e"), ("ers", ""))


def lines(name: str) -> list[str]:
    """Return the lines of one of the files in `data/`."""
    return gzip.decompress(files(__package__).joinpath(f"data/{name}.txt.gz").read_bytes()).decode().split("\n")


@cache
def word_file(name: str) -> frozenset[str]:
    """Return the words of one of the lists in `data/`."""
    return frozenset(lines(name))


def is_given_name(word: str) -> bool:
    """Return whether a folded word in Latin letters is a known given name."""
    return word in word_file("given_names")


def is_family_name(word: str) -> bool:
    """Return whether a folded word in Latin letters is a known family name."""
    return word in word_file("family_names")


@lru_cache(maxsize=50_000)
def is_common_word(word: str) -> bool:
    """Return whether a folded word is ordinary English, inflected or not."""
    words = word_file("words")
    if word in words or word in FUNCTION_WORDS or word in word_set(__package__, "web_words"):
        return True
    stems = (word.removesuffix(end) + stem for end, stem in _ENDINGS if word.endswith(end))
    return len(word) > 4 and word.endswith(("s", "ed", "ing")) and not words.isdisjoint(stems)


def uncommon_words(words: set[str]) -> set[str]:
    """Return those of some folded words that are no ordinary English."""
    return set(filterfalse(is_common_word, words - word_file("words")))


def known_names(words: set[str]) -> set[str]:
    """Return those of some folded words that are known given or family names."""
    return (words & word_file("given_names")) | (words & word_file("family_names"))


@lru_cache(maxsize=50_000)
def is_foreign_word(word: str) -> bool:
    """Return whether a folded word is an ordinary one of another language than English, and no known name."""
    words, endings = word_set(__package__, "common_words"), word_list(__package__, "common_endings")
    is_listed = not words.isdisjoint((word, word.removesuffix("s"), word.removesuffix("es")))
    return (is_listed or word[SHORTEST_STEM:].endswith(endings)) and not (is_given_name(word) or is_family_name(word))


def is_ordinary_word(word: str) -> bool:
    """Return whether a folded word is an ordinary one, in English or another language."""
    return is_common_word(word) or is_foreign_word(word)


def is_function_word(word: str) -> bool:
    """Return whether a folded word is an article, a preposition or the like, in English or another language."""
    return word in FUNCTION_WORDS or word in word_set(__package__, "joining_words")
