"""Finds all of a domain's concepts in a text in one pass."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Mapping, Sequence
from copy import copy
from itertools import accumulate

from ahocorasick_rs import AhoCorasick

from ontocrawl.page import Span
from ontocrawl.text.scripts import has_unspaced, simplified, without_unspaced
from ontocrawl.values import fold, key

#: Opens a synonym within which its concept does not occur.
EXCEPTION = "!"

#: The conditions of a template that name concepts.
CONCEPT_CONDITIONS = (
    "labelled",
    "after",
    "before",
    "preceded_by",
    "near",
    "under",
    "contains",
    "not_since",
    "page_says",
    "page_named",
    "page_headed",
    "links_to",
    "marked",
)


class Matches:
    """Where each concept occurs in one text."""

    __slots__ = ("spans",)

    def __init__(self, spans: dict[str, list[Span]]) -> None:
        self.spans = spans

    def has(self, concepts: Iterable[str]) -> bool:
        return not self.spans.keys().isdisjoint(concepts)

    def of(self, concepts: Iterable[str]) -> list[Span]:
        return sorted(span for concept in concepts for span in self.spans.get(concept, ()))

    def any_in(self, concepts: Iterable[str], start: int, end: int) -> bool:
        """Whether one of the concepts begins within a span."""
        for concept in concepts:
            if spans := self.spans.get(concept):
                at = bisect_left(spans, (start, 0))
                if at < len(spans) and spans[at][0] < end:
                    return True
        return False

    def inside(self, runs: Sequence[Sequence[int]]) -> "Matches":
        """The occurrences that begin within some spans, which are in order and don't overlap."""
        edges = [edge for run in runs for edge in run]
        kept: dict[str, list[Span]] = {}
        first, last = ((edges[0], 0), (edges[-1], 0)) if edges else ((0, 0), (0, 0))
        for name, spans in self.spans.items():
            if spans[0] < last and (near := spans[bisect_left(spans, first) : bisect_left(spans, last)]):
                inner = near if len(runs) == 1 else [span for span in near if bisect_right(edges, span[0]) % 2]
                if inner:
                    kept[name] = inner
        return Matches(kept)

    def within(self, concepts: Iterable[str], start: int, end: int) -> list[Span]:
        """The occurrences that begin within a span, concept by concept."""
        found: list[Span] = []
        for concept in concepts:
            if spans := self.spans.get(concept):
                found += spans[bisect_left(spans, (start, 0)) : bisect_left(spans, (end, 0))]
        return found


class Matcher:
    """Finds concepts by their synonyms.

    A synonym matches whole words, whatever their case, accents and punctuation, and also with a plural "s". A `*` at
    its start or end stands for any letters. In a script without spaces it matches anywhere, and simplified and
    traditional Chinese are alike. One that starts with `!` is an exception: the concept does not occur within it.
    """

    def __init__(self, concepts: Mapping[str, Iterable[str]]) -> None:
        self._automata = [_Automaton(concepts)]

    def joined(self, others: Iterable["Matcher"]) -> "Matcher":
        """Return a matcher that has the synonyms of other matchers too."""
        both = copy(self)
        both._automata = [automaton for matcher in (self, *others) for automaton in matcher._automata]
        return both

    def match(self, text: str) -> Matches:
        """Return the concepts in a text."""
        return self.match_folded(fold(text))

    def match_folded(self, folded: str) -> Matches:
        """Return the concepts in a text that is folded already."""
        spans: dict[str, list[Span]] = {}
        # A word in Latin letters also ends where Chinese, Japanese or Korean text begins.
        texts = (simplified(folded), without_unspaced(folded)) if has_unspaced(folded) else (folded,)
        for text in texts:
            for automaton in self._automata:
                automaton.collect(text, spans)
        for concept, found in spans.items():
            if len(found) > 1:
                spans[concept] = sorted(set(found))
        for name in [name for name in spans if name[:1] == EXCEPTION]:
            exceptions, found = spans.pop(name), spans.pop(name[1:], [])
            if kept := _outside(found, exceptions):
                spans[name[1:]] = kept
        return Matches(spans)


class _Automaton:
    """The synonyms of some concepts, compiled. A concept's exceptions go by its name after `EXCEPTION`."""

    def __init__(self, concepts: Mapping[str, Iterable[str]]) -> None:
        meanings: dict[str, dict[str, None]] = {}
        for concept, synonyms in concepts.items():
            for synonym in synonyms:
                name = EXCEPTION + concept if synonym[0] == EXCEPTION else concept
                for form in _forms(synonym.removeprefix(EXCEPTION)):
                    meanings.setdefault(form, {})[name] = None
        self._automaton = AhoCorasick(list(meanings))
        self._meanings = [
            (names, form[0] == " ", form[-1] == " ", has_unspaced(form)) for form, names in meanings.items()
        ]

    def collect(self, folded: str, spans: dict[str, list[Span]]) -> None:
        """Add each occurrence in a text to the spans of its concept."""
        padded = f" {folded} "
        for pattern, start, end in self._automaton.find_matches_as_indexes(padded, overlapping=True):
            concepts, opens_word, ends_word, is_unspaced = self._meanings[pattern]
            # A span has whole words, without the spaces around them, at their offsets before the padding.
            first = start if opens_word else start - 1 if is_unspaced else padded.rfind(" ", 0, start)
            last = end - 2 if ends_word else end - 1 if is_unspaced else padded.find(" ", end) - 1
            for concept in concepts:
                if concept in spans:
                    spans[concept].append((first, last))
                else:
                    spans[concept] = [(first, last)]


def _outside(spans: list[Span], exceptions: list[Span]) -> list[Span]:
    """Return the spans that lie within none of the exceptions, which are sorted."""
    starts, reaches = [start for start, _ in exceptions], [0, *accumulate((end for _, end in exceptions), max)]
    return [(start, end) for start, end in spans if reaches[bisect_right(starts, start)] < end]


def _forms(synonym: str) -> list[str]:
    words = key(synonym)
    if has_unspaced(words):
        words = simplified(words)
        # Spaces are optional in these scripts, and a label of two characters is often spaced out to fill its column.
        return [words, words.replace(" ", ""), *([" ".join(words)] if len(words) == 2 else [])]
    lead = "" if synonym.startswith("*") else " "
    # "Ph.D. student" has two gaps where "PhD student" has one.
    spellings = dict.fromkeys((words, fold(synonym).strip()))
    if synonym.endswith("*"):
        return [lead + spelling for spelling in spellings]
    endings = ("", "s") if len(words) > 3 and words[-1] != "s" else ("",)
    return [f"{lead}{spelling}{ending} " for spelling in spellings for ending in endings]
