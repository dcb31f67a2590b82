"""Finds titles in pages, whatever their case, accents and punctuation. They are looked up by their first words."""

import re
from collections.abc import Iterable, Iterator
from zlib import crc32

from ontocrawl.page import Span
from ontocrawl.text.folding import fold, key

#: A title of fewer words may stand in any sentence by chance.
FEWEST_WORDS = 4
#: A text is searched up to this many characters.
LONGEST_TEXT = 1_000_000


def opening_of(title: str) -> int | None:
    """Return a hash of a title's first words, or None if it has too few."""
    words = key(title).split()[:FEWEST_WORDS]
    return crc32(" ".join(words).encode()) if len(words) == FEWEST_WORDS else None


def openings_in(text: str) -> list[int]:
    """Return the sorted hashes of all the title openings that a text may hold."""
    words = fold(text[:LONGEST_TEXT]).encode().split()
    return sorted(set(map(crc32, map(b" ".join, zip(*(words[n:] for n in range(FEWEST_WORDS)), strict=False)))))


def places_in(text: str, titles: Iterable[str]) -> Iterator[Span]:
    """Yield the spans of some titles, given as keys, where they stand as whole words."""
    folded = fold(text[:LONGEST_TEXT])
    spaced = f" {' '.join(folded.split())} "
    for title in titles:
        if f" {title} " in spaced:
            found = re.finditer(" {1,6}".join(map(re.escape, title.split())) + r"(?!\S)", folded)
            yield from (match.span() for match in found if not folded[match.start() - 1 : match.start()].strip())
