"""How likely some words are to be a person's name, by the kind of each word and its place."""

from collections.abc import Sequence
from functools import lru_cache

from ontocrawl.values.names.vocabulary import WordKind, word_kind

#: The score that a name needs where other names surround it, among other things, and by itself.
POSSIBLE, LIKELY, SURE = 0.3, 0.55, 0.7
#: What a title such as "Dr" adds to a score.
TITLED = 0.3
#: The most characters in a name, and the most words apart from particles.
LONGEST_NAME, MOST_WORDS = 50, 5

_FIRST_WORD = {
    WordKind.GIVEN: 0.5,
    WordKind.INITIAL: 0.35,
    WordKind.FAMILY: 0.35,
    WordKind.UNKNOWN: 0.3,
    WordKind.EITHER: 0.15,
    WordKind.CODE: -0.1,
}
_MIDDLE_WORD = {WordKind.PLAIN: -0.45, WordKind.CODE: -0.3, WordKind.EITHER: -0.1}
_LAST_WORD = {
    WordKind.FAMILY: 0.5,
    WordKind.GIVEN: 0.45,
    WordKind.UNKNOWN: 0.4,
    WordKind.EITHER: 0.3,
    WordKind.CODE: 0.1,
    WordKind.PLAIN: -0.1,
}
#: For each full middle word after the first.
_FURTHER_WORD = -0.15
#: The score of "Petrov A. B.", by its first word.
_BEFORE_INITIALS = {WordKind.FAMILY: 0.9, WordKind.GIVEN: 0.8, WordKind.UNKNOWN: 0.75}
_OTHER_BEFORE_INITIALS = 0.2


@lru_cache(maxsize=20_000)
def score_words(*words: str) -> float:
    """Return the score, at most 1, of two or more words in the order of a name. It may be negative."""
    first, *middle, last = map(word_kind, words)
    if last is WordKind.INITIAL and middle == [WordKind.INITIAL] and words[-1].endswith("."):
        return _BEFORE_INITIALS.get(first, _OTHER_BEFORE_INITIALS)
    if first is WordKind.GIVEN and last is WordKind.PLAIN and middle[-1:] == [WordKind.PARTICLE]:
        last = WordKind.EITHER
    score = _FIRST_WORD.get(first, 0.0) + _LAST_WORD.get(last, 0.0) + sum(_MIDDLE_WORD.get(kind, 0) for kind in middle)
    full = sum(kind not in (WordKind.INITIAL, WordKind.PARTICLE) for kind in middle)
    return score + _FURTHER_WORD * max(full - 1, 0)


def spell(words: Sequence[str]) -> str:
    """Return the words as one name, with those in capitals put in title case."""
    return " ".join(
        word.title() if word.isupper() and word_kind(word) is not WordKind.INITIAL else word for word in words
    )
