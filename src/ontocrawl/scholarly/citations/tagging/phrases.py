"""Cuts lines into phrases and sentences, and says roughly what each holds, and what each line does."""

from enum import IntEnum, auto
from functools import cache, lru_cache
from itertools import product
from typing import NamedTuple

import numpy as np

from ontocrawl.models.categorical import Categorical, Indexes, Mask
from ontocrawl.scholarly.citations.tagging.table import TokenTable

#: A phrase is a list of names if this share of its words may be parts of names.
NAMES_SHARE = 0.75
#: A line is prose if it has more plain words than the first, or more words than the second and "I" or "we" among as
#: many opening words as the third.
LONGEST_TITLE, LONGEST_REMARK, OPENING_WORDS = 28, 12, 6
#: A stop after a longer word ends a sentence.
LONGEST_ABBREVIATION = 6
#: Phrases of up to so many words recur, so their kinds are cached.
LONGEST_RECURRING = 6

_NAME_KINDS = frozenset({"initial", "given", "family", "Rare", "either", "particle", "capitals"})
_SURE_NAME_KINDS = frozenset({"initial", "given", "family"})
PLAIN_KINDS = frozenset({"word", "Word", "function", "rare", "in", "with", "self"})
_NUMBER_KINDS = frozenset({"digits", "number", "range", "issue", "year", "day", "month", "volume", "pages"})
_WORDED = ("words", "Words", "mixed")
_OF_VENUES = ("meeting", "periodical", "archive", "society", "dated")
_TELLING = (
    "meeting",
    "periodical",
    "archive",
    "society",
    "genre",
    "press",
    "school",
    "editor",
    "praise",
    "career",
    "dated",
)
#: A line holds Names, Words of a title, a Venue or a Year; or else Buttons, Prose, or a short rest.
_LINE_KINDS = (*("".join(has) or "s" for has in product(*(("", letter) for letter in "NWVY"))), "B", "P")


class _WordGap(IntEnum):
    """How strongly two words are parted. A phrase or sentence ends at its own break, and at stronger ones."""

    NONE = auto()
    COLON = auto()
    COMMA = auto()
    STOP = auto()


class Stretches(NamedTuple):
    """The phrases or the sentences of a table: each one's first token, its length, and what its words mostly are."""

    firsts: Indexes
    sizes: Indexes
    kinds: Categorical[str]


class Phrasing(NamedTuple):
    """A table's phrases and sentences, and the kind of each of its lines."""

    lines: Categorical[str]
    phrases: Stretches
    sentences: Stretches


def phrasing_of(tokens: TokenTable) -> Phrasing:
    """Return the phrases and sentences of all lines."""
    gaps, kinds = _gaps(tokens), tuple(tokens.kind.tolist())

    @cache  # a phrase is often a whole sentence too
    def kind_of(first: int, stop: int) -> str:
        return (_short_kind if stop - first <= LONGEST_RECURRING else _kind)(kinds[first:stop])

    def stretches(least: _WordGap) -> Stretches:
        cuts = np.flatnonzero(gaps >= least)
        own = Categorical.of(map(kind_of, cuts[:-1].tolist(), cuts[1:].tolist()))
        return Stretches(cuts[:-1], cuts[1:] - cuts[:-1], own)

    return Phrasing(_line_kinds(tokens, stretches(_WordGap.COMMA)), stretches(_WordGap.COLON), stretches(_WordGap.STOP))


def _gaps(tokens: TokenTable) -> Indexes:
    """Return the `_WordGap` before each token, and one after the last."""
    after, kind, opening = tokens.after[:-1], tokens.kind[:-1], tokens.before[1:]
    is_restyled = tokens.format.codes[:-1] != tokens.format.codes[1:]
    is_mark, is_and = kind.among({"mark"}), tokens.kind.among({"and"})
    is_comma = after.where(lambda marks: "," in marks or ";" in marks or ")" in marks)
    is_stop = after.where(lambda marks: '"' in marks or marks == "·") | opening.among({'"'}) | _ends_sentence(tokens)
    is_stop |= (is_mark & after.among({"-"})) | (is_restyled & ~(after.among({","}) | is_and[:-1] | is_and[1:]))
    gaps = np.full(len(tokens) + 1, _WordGap.STOP)
    between = gaps[1:-1]
    between[:] = np.where(after.where(lambda marks: ":" in marks), _WordGap.COLON, _WordGap.NONE)
    between[is_comma | is_restyled | is_mark | opening.among({"("})] = _WordGap.COMMA
    between[is_stop] = gaps[tokens.line_firsts] = _WordGap.STOP
    return gaps


def _ends_sentence(tokens: TokenTable) -> Mask:
    """Return for each token but the last whether a sentence ends with it."""
    after, kind, following = tokens.after[:-1], tokens.kind[:-1], tokens.kind[1:]
    is_short = tokens.folded[:-1].where(lambda word: len(word) <= LONGEST_ABBREVIATION)
    is_abbreviation = is_short & kind.among({"meeting", "periodical", "volume", "pages", "genre"})
    is_initial = kind.among({"initial"}) & ~following.among({"Word", "function", "year", "acronym"})
    has_stop = after.where(lambda marks: "." in marks or "?" in marks or "!" in marks)
    return has_stop & ~(after.among({"."}) & (is_abbreviation | is_initial))


def _kind(of_words: tuple[str, ...]) -> str:
    """Return what a run of words mostly is, given their kinds."""
    kinds = [kind for kind in of_words if kind not in ("mark", "and")]
    if not kinds:
        return "mark"
    names, plain = sum(map(_NAME_KINDS.__contains__, kinds)), sum(map(PLAIN_KINDS.__contains__, kinds))
    if names > 1 and names >= NAMES_SHARE * len(kinds):
        return "names" if not _SURE_NAME_KINDS.isdisjoint(kinds) else "Rares"
    if len(kinds) == 1:
        return kinds[0]
    if telling := next(filter(set(kinds).__contains__, _TELLING), None):
        return telling
    if 2 * kinds.count("button") >= len(kinds):
        return "button"
    if 2 * sum(map(_NUMBER_KINDS.__contains__, kinds)) > len(kinds):
        return "year" if "year" in kinds else "numbers"
    if "year" in kinds:
        return "dated"
    if 2 * plain < len(kinds):
        return "namelike" if 2 * names >= len(kinds) else "mixed"
    return "words" if kinds.count("word") > kinds.count("Word") else "Words"


_short_kind = lru_cache(maxsize=16_384)(_kind)


def _line_kinds(tokens: TokenTable, phrases: Stretches) -> Categorical[str]:
    lines, count = tokens.line_of[phrases.firsts], len(tokens.lines)

    def has_phrase(*kinds: str) -> Mask:
        return np.bincount(lines[phrases.kinds.among(kinds)], minlength=count) > 0

    def words(mask: Mask) -> Indexes:
        return np.bincount(tokens.line_of[mask], minlength=count)

    worded = np.bincount(lines, phrases.sizes * (phrases.kinds.among(_WORDED) & (phrases.sizes > 2)))
    has_list = has_phrase("names")
    has_names = has_list | (words(tokens.kind.among({"initial"})) > 1)
    has = has_names, worded > 2, has_phrase(*_OF_VENUES), words(tokens.kind.among({"year"})) > 0
    codes = np.ravel_multi_index(has, (2,) * len(has))
    is_personal = words(tokens.kind.among({"self"}) & (tokens.place < OPENING_WORDS)) > 0
    is_prose = ((worded > LONGEST_TITLE) & ~has_list) | (is_personal & (tokens.line_sizes > LONGEST_REMARK))
    codes[(codes == 0) & has_phrase("button")] = _LINE_KINDS.index("B")
    codes[is_prose] = _LINE_KINDS.index("P")
    return Categorical(_LINE_KINDS, codes)
