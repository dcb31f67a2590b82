"""Finds the topics' names and synonyms, called terms, in a text."""

import re
from collections import defaultdict
from collections.abc import Sequence

from ahocorasick_rs import AhoCorasick, MatchKind

from ontocrawl.text.inflection import plural, singulars
from ontocrawl.text.word_lists import word_table
from ontocrawl.topics.mapping.analysis import STOP_WORDS, words_of
from ontocrawl.topics.mapping.tree import TopicTree

#: An acronym in capitals, or in mixed case up to this length, matches only as written: "CHI", but not "Chi".
SHORT = 6

_CAPITALS = re.compile(r"\b[a-z]?[A-Z0-9][a-z0-9]{0,4}[A-Z][A-Za-z0-9]*", re.ASCII)
SHORTEST_SINGULAR = 3
_OTHER_SPELLINGS = word_table(__package__, "other_spellings").items()


class Terms:
    """A term matches whole words, in the singular or plural. Where terms overlap, the longest counts."""

    def __init__(self, tree: TopicTree) -> None:
        #: The topics that each term, folded, may mean.
        self.topics: dict[str, list[int]] = {}
        self._acronyms: dict[str, str] = {}
        spellings: dict[str, str] = {}
        for topic, synonyms in enumerate(tree.synonyms):
            for synonym in synonyms:
                written = " ".join(words_of(synonym))
                if _CAPITALS.fullmatch(synonym) and (len(synonym) <= SHORT or synonym.isupper()):
                    term = self._acronyms[synonym] = written
                else:
                    term = spellings.get(written, written)
                    for spelling in [written] if synonym.istitle() else _spellings(written):  # "Mars" is no plural
                        spellings.setdefault(spelling, term)
                if topic not in self.topics.setdefault(term, []):
                    self.topics[term].append(topic)
        self._capitalised = frozenset(self._acronyms.values())
        self._terms = list(spellings.values())
        patterns = [_spaced(spelling.split()) for spelling in spellings]
        self._automaton = AhoCorasick(patterns, matchkind=MatchKind.LeftmostLongest)

    def find(self, text: str, words: Sequence[str]) -> tuple[list[str], list[str]]:
        """Return the terms in a text with these words, and the words outside of them."""
        spaced, found, rest, end = _spaced(words), [], [], 0
        for pattern, start, stop in self._automaton.find_matches_as_indexes(spaced):
            found.append(self._terms[pattern])
            rest.append(spaced[end:start])
            end = stop
        outside = ("".join(rest) + spaced[end:]).split()
        acronyms = defaultdict[str, list[str]](list)
        for written in _CAPITALS.findall(text):
            bare = written if written in self._acronyms else written.removesuffix("s").rstrip("0123456789")
            if term := self._acronyms.get(bare):
                acronyms[written.lower()].append(term)
        if not acronyms:
            return found, outside
        # One within a longer term, as in "explainable AI", is not among the words outside.
        found += [acronyms[word].pop() for word in outside if acronyms.get(word)]
        return found, [word for word in outside if word not in acronyms]

    def in_query(self, query: str) -> tuple[list[str], list[str]]:
        """Return a query's terms and its other words. People type acronyms in any case."""
        found, outside = (list(dict.fromkeys(part)) for part in self.find(query, words_of(query)))
        others = [word for word in outside if word not in STOP_WORDS]
        return [*found, *(w for w in others if w in self.topics)], [w for w in others if w not in self.topics]

    def is_acronym(self, term: str) -> bool:
        return term in self._capitalised


def _spaced(words: Sequence[str]) -> str:
    """Join words so that each has spaces of its own, and neighbouring matches don't overlap."""
    return f" {'  '.join(words)} "


def _spellings(term: str) -> list[str]:
    others = singulars(term)
    forms = [term, *(form for form in others if len(form) >= SHORTEST_SINGULAR)] if others else [term, plural(term)]
    return [*forms, *(form.replace(*change) for change in _OTHER_SPELLINGS if change[0] in term for form in forms)]
