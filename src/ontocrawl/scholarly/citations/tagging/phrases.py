"""Cuts a line into phrases and sentences, and says roughly what each holds, and what the line does."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from ontocrawl.scholarly.citations.tagging.tokens import Token
from ontocrawl.scholarly.citations.tagging.words import Word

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
#: How strongly two words are parted. Each kind of stretch ends at its own break, and at the stronger ones.
_NONE, _COLON, _COMMA, _STOP = range(4)

#: A start and an end among the line's tokens, and what the words between them mostly are.
Stretch = tuple[int, int, str]


class Outline(NamedTuple):
    kind: str
    phrases: list[Stretch]
    sentences: list[Stretch]


def outline_of(tokens: Sequence[Token]) -> Outline:
    kinds = tuple([token.word.kind for token in tokens])
    breaks = [
        (at, _break(a.word, b.word, a.format == b.format))
        for at, (a, b) in enumerate(pairwise(tokens), 1)
        if a.word.after or b.word.before or a.format != b.format or a.word.kind == "mark"
    ]

    def stretches(least: int) -> list[Stretch]:
        cuts = [0, *[at for at, strength in breaks if strength >= least], len(kinds)] if kinds else []
        return [(start, end, _kind(kinds[start:end])) for start, end in pairwise(cuts)]

    phrases = stretches(_COLON)
    has_colon = any(strength == _COLON for _, strength in breaks)
    return Outline(_line_kind(kinds, stretches(_COMMA) if has_colon else phrases), phrases, stretches(_STOP))


def _break(word: Word, following: Word, is_same_format: bool) -> int:
    after = word.after
    if '"' in after or following.before == '"' or after == "·" or (word.kind == "mark" and after == "-"):
        return _STOP
    if not is_same_format and after != "," and "and" not in (word.kind, following.kind):
        return _STOP
    if _ends_sentence(word, following):
        return _STOP
    if "," in after or ";" in after or ")" in after:
        return _COMMA
    if not is_same_format or following.before == "(" or word.kind == "mark":
        return _COMMA
    return _COLON if ":" in after else _NONE


def _ends_sentence(word: Word, following: Word) -> bool:
    if word.after != ".":
        return "." in word.after or "?" in word.after or "!" in word.after
    if word.kind == "initial":
        return following.kind in ("Word", "function", "year", "acronym")
    return word.kind not in ("meeting", "periodical", "volume", "pages", "genre") or len(word.folded) > 6


@lru_cache(maxsize=4096)
def _kind(of_words: tuple[str, ...]) -> str:
    """What a stretch of words mostly is."""
    kinds = [kind for kind in of_words if kind not in ("mark", "and")]
    if not kinds:
        return "mark"
    names, plain = sum(map(_NAME_KINDS.__contains__, kinds)), sum(map(PLAIN_KINDS.__contains__, kinds))
    if names > 1 and names >= 0.75 * len(kinds):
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


def _line_kind(of_words: tuple[str, ...], phrases: list[Stretch]) -> str:
    """What a line holds: Names, Words as in a title, a Venue, a Year, Buttons; or Prose, or else something short."""
    kinds = {kind for _, _, kind in phrases}
    worded = sum([end - start for start, end, kind in phrases if kind in _WORDED and end - start > 2])
    if (worded > 28 and "names" not in kinds) or (len(of_words) > 12 and "self" in of_words[:6]):
        return "P"
    has_names, has_venue = "names" in kinds or of_words.count("initial") > 1, not kinds.isdisjoint(_OF_VENUES)
    has = "N" * has_names + "W" * (worded > 2) + "V" * has_venue + "Y" * ("year" in of_words)
    return has or ("B" if "button" in kinds else "s")
