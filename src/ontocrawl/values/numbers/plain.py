"""Plain numbers, with their sign. One that the page leaves ambiguous, as "1.250" may be, is marked so."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from ontocrawl.late import late_compile
from ontocrawl.text.folding import fold
from ontocrawl.text.word_lists import word_list, word_pattern, word_set
from ontocrawl.values.found import AMBIGUOUS, READINGS, Found, ambiguity
from ontocrawl.values.locales import ENGLISH, WORDS, Conventions, ascii_digits
from ontocrawl.values.numbers.coordinates import as_coordinate
from ontocrawl.values.numbers.numerals import (
    Numeral,
    as_number,
    numerals,
    scale_after,
    scaled,
    sign_start,
    with_exponent,
)

#: How far a number is trusted that only qualifies another: the 5 of "4.5/5".
QUALIFIER = 0.5

_WORD = late_compile(rf"(?<![\w.])({word_pattern(WORDS, 'numbers', 'en')})\b([ -]and[ -]a[ -]half\b)?", re.IGNORECASE)
_PART = word_pattern(WORDS, "number_parts")
_PART_BEFORE, _PART_AFTER = late_compile(rf"(?i)\b{_PART}(?:[ -]| and )$"), late_compile(rf"(?i)[ -]{_PART}\b")
_OUT_OF = late_compile(r"\d ?(?:/|out of|von|sur|de|su|van) ?$")
_IN_LABEL = late_compile(r"[^():]{0,20}\) ?:")
_BELOW_ZERO = late_compile(rf"(?: ?[^\s\d]{{1,8}})? {word_pattern(WORDS, 'below_zero')}")
_LATIN_OR_POINT = late_compile(r"[A-Za-z_À-ɏͰ-ӿ.]")


def find_numbers(text: str, conventions: Conventions = ENGLISH) -> list[Found]:
    """Return the numbers in digits, and the English words from one to twelve."""
    text, found = ascii_digits(text), []
    for numeral in signed_numerals(text, conventions):
        if _IN_LABEL.match(text, numeral.end):  # the 2 of "Weight (2 pack): 12"
            continue
        qualifies = _OUT_OF.search(text, max(numeral.start - 9, 0), numeral.start)
        found.append(Found(numeral.start, numeral.end, value_of(text, numeral), QUALIFIER if qualifies else 1.0))
    words = list(_in_words(text))
    return sorted([*found, *words], key=lambda number: number.start) if words else found


def number_key(value: Any) -> str:
    return ambiguity(value) or str(value)


def signed_numerals(text: str, conventions: Conventions) -> Iterator[Numeral]:
    """Yield the numerals that are no part of a word, with their scale and sign, and their marks settled if possible."""
    taken = 0
    for numeral in numerals(text, conventions.language):
        if numeral.start < taken or (numeral.start and _is_within_word(text, numeral.start)):
            continue
        numeral = as_coordinate(text, with_exponent(text, numeral), conventions.language)
        numeral = _with_scale(text, numeral, conventions)
        if numeral.unclear_mark and (is_decimal := conventions.is_decimal(numeral.unclear_mark)) is not None:
            numeral = numeral.resolved(is_decimal)
        start, taken = sign_start(text, numeral.start), numeral.end
        is_negative = start < numeral.start or _BELOW_ZERO.match(text, numeral.end)
        yield replace(numeral, start=start, value=-abs(numeral.value)) if is_negative else numeral


def value_of(text: str, numeral: Numeral) -> Any:
    """Return a numeral's number, or an ambiguous value with the reason."""
    if not numeral.unclear_mark:
        return as_number(numeral.value)
    readings = [as_number(numeral.value / divisor) for divisor in (1, 1000)]
    reason = f'"{text[numeral.start : numeral.end]}" may be {readings[0]} or {readings[1]}'
    return {"value": readings[0], AMBIGUOUS: reason, READINGS: readings}


def _in_words(text: str) -> Iterator[Found]:
    """Yield the numbers in words, unless they are part of a larger one such as "twenty-four"."""
    if word_set(WORDS, "numbers", "en").isdisjoint(fold(text).split()):
        return
    for word in _WORD.finditer(text):
        start, end = word.span()
        is_part = _PART_BEFORE.search(text, max(start - len("thousand and "), 0), start) or _PART_AFTER.match(text, end)
        if word[0].isascii() and not is_part:
            whole = word_list(WORDS, "numbers", "en").index(word[1].lower()) + 1
            yield Found(start, end, whole + 0.5 if word[2] else whole)


def _is_within_word(text: str, at: int) -> bool:
    is_dimension = text[at - 1] == "x" and text[max(at - 2, 0)].isdigit()
    return bool(_LATIN_OR_POINT.match(text, at - 1)) and not is_dimension


def _with_scale(text: str, numeral: Numeral, conventions: Conventions) -> Numeral:
    """Apply a scale's letter where it can't be a unit: in "12k" and "1.2M", but not in "4K" or "1.8 m"."""
    if not (scale := scale_after(text, numeral.end, conventions.language)):
        return numeral
    word = scale[0]
    is_glued = text[numeral.end] != " "
    is_letter = word.isascii() and len(word) <= 2 and word != "bn"
    if is_letter and not (is_glued and (word == "k" or (word in "KMB" and not numeral.is_plain))):
        return numeral
    return scaled(text, numeral, scale, conventions)
