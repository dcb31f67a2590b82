"""Finds all of a domain's concepts in a text in one pass."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Mapping, Sequence
from copy import copy
from itertools import accumulate, chain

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


#: The names of some concepts, of which any will do.
Concepts = tuple[str, ...]


class Matches:
    """Where each concept occurs in one text. Callers must not change the lists."""

    __slots__ = ("_merged", "spans")

    def __init__(self, spans: dict[str, list[Span]]) -> None:
        self.spans = spans
        self._merged: dict[Concepts, list[Span]] = {}

    def has(self, concepts: Iterable[str]) -> bool:
        return not self.spans.keys().isdisjoint(concepts)

    def of(self, concepts: Concepts) -> list[Span]:
        """Return the occurrences of some concepts, in order."""
        spans = self._merged.get(concepts)
        if spans is None:
            spans = self._merged[concepts] = sorted(chain.from_iterable(filter(None, map(self.spans.get, concepts))))
        return spans

    def any_in(self, concepts: Concepts, start: int, end: int) -> bool:
        """Return whether one of the concepts begins within a span."""
        spans = self.of(concepts)
        at = bisect_left(spans, (start,))
        return at < len(spans) and spans[at][0] < end

    def within(self, concepts: Concepts, start: int, end: int) -> list[Span]:
        """Return the occurrences that begin within a span, in order."""
        spans = self.of(concepts)
        return spans[bisect_left(spans, (start,)) : bisect_left(spans, (end,))]

    def first_inside(self, edges: Sequence[int]) -> dict[str, Span]:
        """Return each concept's first occurrence in some spans. `edges` are their starts and ends, in order."""
        found, last = {}, edges[-1] if edges else 0
        for concept, spans in self.spans.items():
            for span in spans:
                if span[0] >= last:
                    break
                if bisect_right(edges, span[0]) % 2:
                    found[concept] = span
                    break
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
        excepted = []
        for name, found in spans.items():
            if len(found) > 1:
                spans[name] = sorted(set(found))
            if name[0] == EXCEPTION:
                excepted.append(name)
        for name in excepted:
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
            (tuple(names), form[0] == " ", form[-1] == " ", has_unspaced(form)) for form, names in meanings.items()
        ]

    def collect(self, folded: str, spans: dict[str, list[Span]]) -> None:
        """Add each occurrence in a text to the spans of its concept."""
        padded = f" {folded} "
        for pattern, start, end in self._automaton.find_matches_as_indexes(padded, overlapping=True):
            concepts, opens_word, ends_word, is_unspaced = self._meanings[pattern]
            # A span has whole words, without the spaces around them, at their offsets before the padding.
            first = start if opens_word else start - 1 if is_unspaced else padded.rfind(" ", 0, start)
            last = end - 2 if ends_word else end - 1 if is_unspaced else padded.find(" ", end) - 1
            span = first, last
            for concept in concepts:
                if concept in spans:
                    spans[concept].append(span)
                else:
                    spans[concept] = [span]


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
    endings = ("",) if synonym.endswith("*") else (" ", "s ") if len(words) > 3 and words[-1] != "s" else (" ",)
    forms = [lead + words + ending for ending in endings]
    # "Ph.D. student" has two gaps where "PhD student" has one.
    if len(words) != len(synonym) and (spaced := fold(synonym).strip()) != words:
        forms += [lead + spaced + ending for ending in endings]
    return forms
