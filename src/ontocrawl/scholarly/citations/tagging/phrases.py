"""Cuts a line into phrases and sentences, and says roughly what each holds, and what the line does."""

from collections.abc import Sequence
from enum import IntEnum, auto
from functools import lru_cache
from itertools import pairwise

from ontocrawl.scholarly.citations.tagging.tokens import Phrase, Phrasing, TaggedToken
from ontocrawl.scholarly.citations.tagging.words import WordShape

#: A phrase is a list of names if this share of its words may be parts of names.
NAMES_SHARE = 0.75
#: A line is prose if it has more plain words than the first, or more words than the second and "I" or "we" among as
#: many opening words as the third.
LONGEST_TITLE, LONGEST_REMARK, OPENING_WORDS = 28, 12, 6
#: A stop after a longer word ends a sentence.
LONGEST_ABBREVIATION = 6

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


class _WordGap(IntEnum):
    """How strongly two words are parted. A phrase or sentence ends at its own break, and at stronger ones."""

    NONE = auto()
    COLON = auto()
    COMMA = auto()
    STOP = auto()


def phrasing_of(tokens: Sequence[TaggedToken]) -> Phrasing:
    """Return the phrases and sentences of a line."""
    kinds = tuple([token.word.kind for token in tokens])
    breaks = [
        (at, _break(a.word, b.word, a.format == b.format))
        for at, (a, b) in enumerate(pairwise(tokens), 1)
        if a.word.after or b.word.before or a.format != b.format or a.word.kind == "mark"
    ]

    def stretches(least: _WordGap) -> list[Phrase]:
        cuts = [0, *[at for at, strength in breaks if strength >= least], len(kinds)] if kinds else []
        return [(start, end, _kind(kinds[start:end])) for start, end in pairwise(cuts)]

    phrases = stretches(_WordGap.COLON)
    has_colon = any(strength == _WordGap.COLON for _, strength in breaks)
    return Phrasing(
        _line_kind(kinds, stretches(_WordGap.COMMA) if has_colon else phrases), phrases, stretches(_WordGap.STOP)
    )


def _break(word: WordShape, following: WordShape, is_same_format: bool) -> _WordGap:
    after = word.after
    if '"' in after or following.before == '"' or after == "·" or (word.kind == "mark" and after == "-"):
        return _WordGap.STOP
    if not is_same_format and after != "," and "and" not in (word.kind, following.kind):
        return _WordGap.STOP
    if _ends_sentence(word, following):
        return _WordGap.STOP
    if "," in after or ";" in after or ")" in after:
        return _WordGap.COMMA
    if not is_same_format or following.before == "(" or word.kind == "mark":
        return _WordGap.COMMA
    return _WordGap.COLON if ":" in after else _WordGap.NONE


def _ends_sentence(word: WordShape, following: WordShape) -> bool:
    if word.after != ".":
        return "." in word.after or "?" in word.after or "!" in word.after
    if word.kind == "initial":
        return following.kind in ("Word", "function", "year", "acronym")
    return (
        word.kind not in ("meeting", "periodical", "volume", "pages", "genre")
        or len(word.folded) > LONGEST_ABBREVIATION
    )


@lru_cache(maxsize=4096)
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


def _line_kind(of_words: tuple[str, ...], phrases: list[Phrase]) -> str:
    """Return letters for what a line holds: Names, Words of a title, Venue, Year, Buttons, Prose, or a short rest."""
    kinds = {kind for _, _, kind in phrases}
    worded = sum([end - start for start, end, kind in phrases if kind in _WORDED and end - start > 2])
    if (worded > LONGEST_TITLE and "names" not in kinds) or (
        len(of_words) > LONGEST_REMARK and "self" in of_words[:OPENING_WORDS]
    ):
        return "P"
    has_names, has_venue = "names" in kinds or of_words.count("initial") > 1, not kinds.isdisjoint(_OF_VENUES)
    has = "N" * has_names + "W" * (worded > 2) + "V" * has_venue + "Y" * ("year" in of_words)
    return has or ("B" if "button" in kinds else "s")
