"""How much a phrase is like the seeds in its words."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from math import log
from statistics import fmean

from ontocrawl.layout.records.shapes import kind_of, pattern_of
from ontocrawl.values.lexicon import FUNCTION_WORDS
from ontocrawl.values.names import find_names

#: Phrases of this many words are titles: they have no fixed shape, and are told from their neighbours by their words.
TITLE_WORDS = 4
_YEAR = re.compile(r"\b(?:19|20)\d\d\b")
_TOKEN = re.compile(r"[^\W\d_]+|\d+|[^\w\s-]")


class Wording:
    """Compares a phrase's text with the seeds', and with what else their records say."""

    def __init__(self, seeds: Sequence[str]) -> None:
        self.of_titles = fmean(len(seed.split()) for seed in seeds) >= TITLE_WORDS and not any(map(_is_code, seeds))
        kinds = {kind_of(seed) for seed in seeds}
        self.kind = kinds.pop() if len(kinds) == 1 else None
        self._patterns = {pattern_of(seed) for seed in seeds}
        self._lengths = [log(len(seed)) for seed in seeds]
        self._has_years = any(map(_YEAR.search, seeds))
        self._inside: Counter[str] = Counter()
        self._outside: Counter[str] = Counter()
        self._records = 0

    def study(self, entries: Iterable[tuple[str, str]]) -> None:
        """Learn the page's own vocabulary from entries, each a name and the rest of its record."""
        self._inside, self._outside, self._records = Counter(), Counter(), 0
        for name, rest in entries:
            self._inside.update(set(_tokens(name)))
            self._outside.update(_company(rest))
            self._records += 1

    def likeness(self, text: str) -> float:
        """1 for a text like the seeds, and below 0 for one that can't be of their kind."""
        length, tokens = log(len(text)), _tokens(text)
        slack = 0.5 if self.of_titles else 0.4
        score = 1 - 0.6 * max(min(self._lengths) - slack - length, length - max(self._lengths) - slack, 0)
        if self.kind:
            return score if kind_of(text) == self.kind else score - 1.5
        score -= 0.8 * bool(kind_of(text))
        if self.of_titles:
            score -= 1.2 * max(_name_share(text) - 0.4, 0) * ("," in text or " and " in text or len(tokens) < 6)
            score -= 0.5 * (text[0].islower() and text.partition(" ")[0].islower())
            score -= 0.4 * (not self._has_years and _YEAR.search(text) is not None)
        elif None not in self._patterns:
            score += 0.3 * (pattern_of(text) in self._patterns) - 0.6 * (pattern_of(text) is None)
        telling = [token for token in tokens if token not in FUNCTION_WORDS]
        foreign = [self._outside[token] / (self._outside[token] + 3 * self._inside[token] + 1.5) for token in telling]
        return score - 2 * max(fmean(foreign or [0]) - 0.15, 0)

    def familiarity(self, rest: str) -> float:
        """The share that a text has of the words that usually accompany an entry."""
        usual = {t: n for t, n in self._outside.most_common(25) if 3 * n > self._records and len(t) > 1}
        return sum(usual.get(token, 0) for token in _company(rest)) / (sum(usual.values()) + self._records / 2)


def _tokens(text: str) -> list[str]:
    """Words in lower case; a number stands for its length, and a capital letter for any initial."""
    return [
        "9" * len(token) if token.isdigit() else "I" if len(token) == 1 and token.isupper() else token.lower()
        for token in _TOKEN.findall(text[:600])
    ]


def has_names(text: str) -> bool:
    return any(name.confidence > 0.6 for name in find_names(text[:300]))


def _company(text: str) -> set[str]:
    """That people are named beside an entry counts as much as two shared words."""
    return {*_tokens(text), *(("NAME", "NAMES") if has_names(text) else ())}


def _is_code(text: str) -> bool:
    return 4 * sum(map(str.isdigit, text)) > len(text) or kind_of(text) is not None


def _name_share(text: str) -> float:
    names = find_names(text[:200])
    return sum(name.end - name.start + 2 for name in names if name.confidence > 0.5) / (min(len(text), 200) + 2)
