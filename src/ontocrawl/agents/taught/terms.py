"""The general layer: describes a value by terms that mean the same on any site, and adds up their learned weights."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Mapping, Sequence

from ontocrawl.agents.reasons import Reason, adjustment
from ontocrawl.domain import Slot
from ontocrawl.late import late_compile
from ontocrawl.text.folding import key
from ontocrawl.text.memo import memoised

#: The term that every value on a thing's own page has, and every value in a listing's row.
ANY_VALUE, ANY_ROW = "any value", "any row"
#: The words of a text, and the characters of its shape, that count.
MOST_WORDS, SHAPE_LENGTH, OPENING_LENGTH = 12, 12, 3
#: A reason names this many terms.
NAMED_TERMS = 3

Terms = list[str]

_LETTERS, _DIGITS, _MARK = late_compile(r"[^\W\d_]+"), late_compile(r"\d+"), late_compile(r"[^\w\s]")


def word_terms(where: str, text: str) -> Terms:
    """Return a term for each of a text's first words. All numbers are one word."""
    return [f"{where}: {word}" for word in _words(text)]


def value_terms(text: str, where: str = "value") -> Terms:
    """Return the terms of a value's own words, shape and punctuation. The shape of "ISO 9001" is "A 9999"."""
    text = text[: MOST_WORDS * SHAPE_LENGTH]
    shape = _DIGITS.sub(lambda number: "9" * min(len(number[0]), 5), _LETTERS.sub(_case_of, text))
    shapes = [f"{where} shaped: {shape[:SHAPE_LENGTH]}", f"{where} opens as: {shape[:OPENING_LENGTH]}"]
    return [*word_terms(where, text), *shapes, *(f"{where} has: {mark}" for mark in sorted(set(_MARK.findall(text))))]


def range_terms(numbers: Mapping[str, float], bounds: Mapping[str, Sequence[float]]) -> Iterator[str]:
    """Yield a term for the range that each number is in. `bounds` has the upper ends of all ranges but the last."""
    for name, ends in bounds.items():
        at = bisect_left(ends, numbers[name])
        yield f"{name}: up to {ends[at]:g}" if at < len(ends) else f"{name}: over {ends[-1]:g}"


def gain_of(slot: Slot, terms: Iterable[str]) -> float:
    """Return what some terms add to a value's log odds."""
    weights = slot.learned.terms
    return sum(weights.get(term, 0.0) for term in terms)


def reason_for(slot: Slot, terms: Iterable[str], gain: float) -> Reason:
    """Return the reason for a weight's `gain`, with the terms that did most for it."""
    weights, sign = slot.learned.terms, 1 if gain > 0 else -1
    telling = (term for term in terms if term not in (ANY_VALUE, ANY_ROW) and sign * weights.get(term, 0) > 0)
    named = sorted(telling, key=lambda term: -sign * weights[term])[:NAMED_TERMS]
    like = f"{'like' if gain > 0 else 'unlike'} the labelled values"
    return adjustment(round(gain, 1), f"{like} ({', '.join(named)})" if named else like)


@memoised
def _words(text: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys(_DIGITS.sub("0", word) for word in key(text).split()[:MOST_WORDS]))


def _case_of(word: re.Match[str]) -> str:
    return "A" if word[0].isupper() else "C" if word[0][0].isupper() else "a"
