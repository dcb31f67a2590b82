"""Measures how well a page's words, such as a label or an element's name, fit each slot of a class.

A slot's name and description reach other wordings and languages through the table of usual labels, and through word
vectors. Nothing here knows a particular class or slot.
"""

from bisect import bisect_right
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from functools import cache, lru_cache
from itertools import accumulate, chain

import numpy as np
from numpy.typing import NDArray

from ontocrawl.domain.concepts import Matcher
from ontocrawl.domain.default_templates import NAMING_TYPES, TITLES, is_naming
from ontocrawl.domain.default_words import naming_labels, other_wordings, spellings, synonyms, translations
from ontocrawl.domain.model import Domain, Slot
from ontocrawl.text.folding import key
from ontocrawl.text.vectors import Floats, unit, vector_of, vectors_at, word_rows
from ontocrawl.text.word_lists import word_set


class Measure(IntEnum):
    """The ways in which a text fits a slot, each from 0 to 1. They index the last axis of `Vocabulary.fit`."""

    #: It has the slot's name, or a usual label for it. The more of the text that is, the higher.
    NAMED = 0
    #: It has a word of the slot's name or description, or a word such as "by" that leads in to its value.
    HINTED = 1
    #: Its meaning is close to that of the slot's name and description.
    RELATED = 2
    #: How much better it names another slot of the class.
    RIVALLED = 3


#: How sure each kind of phrase is. A label in another language than the page's may be a chance likeness.
OWN, USUAL, FOREIGN = 1.0, 0.8, 0.45
PART, LEAD, DESCRIBED = 0.6, 0.6, 0.4
#: The words of a text whose meaning counts.
MOST_WORDS = 12
#: The lines whose fits a vocabulary remembers. Names of elements and of properties recur from site to site.
REMEMBERED = 20_000

_GAP = " | "


@dataclass(frozen=True, slots=True)
class _Phrases:
    """Some phrases that speak for one term."""

    term: int
    measure: Measure
    sureness: float
    language: str = ""


@dataclass(frozen=True, slots=True)
class Term:
    """A slot or a class, as far as words go. `labels` are further words that surely name it."""

    name: str
    description: str = ""
    same_as: str | None = None
    type: str = ""
    labels: tuple[str, ...] = ()
    #: The domain's own labels for it, by language.
    translated: Mapping[str, list[str]] = field(default_factory=dict)


class Vocabulary:
    """The words of some terms. `context` are words that all their descriptions may have, such as the class's name."""

    def __init__(self, terms: Sequence[Term], context: Sequence[str] = ()) -> None:
        self.terms = terms
        idle = word_set(__package__, "idle_words").union(context)
        described = [[word for word in key(term.description).split() if word not in idle] for term in terms]
        phrases = [found for at, term in enumerate(terms) for found in _phrases_of(at, term, described[at], idle)]
        names = {words for term in terms for words in spellings(term.name, term.same_as)}
        phrases = [(kind, [w for w in own if kind.sureness != USUAL or w not in names]) for kind, own in phrases]
        self._phrases = {str(at): kind for at, (kind, _) in enumerate(phrases)}
        self._matcher = Matcher({str(at): words for at, (_, words) in enumerate(phrases)})
        vectors = np.array([vector_of(key(" ".join(spellings(term.name, term.same_as))).split()) for term in terms])
        meanings = np.concatenate([vectors, unit(vectors + np.array(list(map(vector_of, described))))])
        # In single precision, a product's last digit would depend on which other words are compared with it.
        self._meanings = meanings.T.astype(np.float64)
        self._likeness = np.zeros((len(word_rows()), len(meanings)), np.float32)
        self._is_compared = np.zeros(len(word_rows()), bool)
        #: By language and line, the bytes of its array by term and `Measure`.
        self._known: dict[str, dict[str, bytes]] = {}

    def fit(self, texts: Sequence[str], language: str = "") -> Floats:
        """Return an array by text, term and `Measure`. A text of several lines fits as well as its best line."""
        if not texts:
            return np.zeros((0, len(self.terms), len(Measure)), np.float32)
        if sum(map(len, self._known.values())) > REMEMBERED:
            self._known = {}
        language, lines = language[:2].lower(), "\n".join(texts).split("\n")
        known = self._known.setdefault(language, {})
        if new := list(set(lines).difference(known)):
            known.update(zip(new, map(np.ndarray.tobytes, self._fit_lines(new, language)), strict=True))
        by_line = np.frombuffer(b"".join(map(known.__getitem__, lines)), np.float32).reshape(len(lines), -1)
        firsts = [0, *accumulate(text.count("\n") + 1 for text in texts[:-1])]
        fits: Floats = np.maximum.reduceat(by_line, firsts).reshape(len(texts), -1, len(Measure))
        named = fits[:, :, Measure.NAMED]
        fits[:, :, Measure.RIVALLED] = named.max(1, keepdims=True) - named
        return fits

    def _fit_lines(self, lines: list[str], language: str) -> Floats:
        folded = list(map(key, lines))
        fits = np.zeros((len(lines), len(self.terms), len(Measure)), np.float32)
        starts = [0, *accumulate(len(line) + len(_GAP) for line in folded)]
        for concept, spans in self._matcher.match_folded(_GAP.join(folded)).spans.items():
            phrases = self._phrases[concept]
            sureness = phrases.sureness if phrases.language in ("", language) else FOREIGN * phrases.sureness
            for first, last in spans:
                at = bisect_right(starts, first) - 1
                place = at, phrases.term, phrases.measure
                fits[place] = max(fits.item(place), sureness * (0.5 + 0.5 * (last - first) / len(folded[at])))
        fits[:, :, Measure.RELATED] = self._relatedness(folded)
        return fits

    def _relatedness(self, lines: list[str]) -> Floats:
        """Half the likeness of a line's closest word, and half that of its words together."""
        row_of = _telling_rows().get
        known = [[row for row in map(row_of, line.split()[:MOST_WORDS]) if row is not None] for line in lines]
        counts = np.array(list(map(len, known)))
        related = np.zeros((len(lines), len(self.terms)), np.float32)
        if counts.any():
            firsts = (np.cumsum(counts) - counts)[counts > 0]
            likeness = self._likeness_at(np.fromiter(chain.from_iterable(known), np.intp))
            together = np.add.reduceat(likeness, firsts) / counts[counts > 0, None]
            both = (np.maximum.reduceat(likeness, firsts) + together) / 2
            related[counts > 0] = both.reshape(len(firsts), 2, -1).max(1)
        return np.maximum(related, 0)

    def _likeness_at(self, rows: NDArray[np.intp]) -> Floats:
        """Return how close each of some words is to each meaning. A word is compared when it is first met."""
        if len(new := rows[~self._is_compared[rows]]):
            self._likeness[new] = vectors_at(new) @ self._meanings
            self._is_compared[new] = True
        return self._likeness[rows]


@cache
def _telling_rows() -> dict[str, int]:
    """Return the row of each word's vector, but for the words that say nothing of a value."""
    rows = word_rows().copy()
    for word in word_set(__package__, "idle_words"):
        rows.pop(word, None)
    return rows


@lru_cache(maxsize=256)
def vocabulary_of(domain: Domain, cls: str) -> tuple[Vocabulary, Mapping[str, int]]:
    """Return the vocabulary of a class's slots, and each slot's place in it. The class itself is the last term."""
    slots, entry = domain.slots(cls), domain.classes[cls]
    labels, translated = tuple(domain.spec.concepts.get(cls, ())), domain.languages.translations(cls)
    own = Term(cls, entry.description, entry.same_as, labels=labels, translated=translated)
    terms = [*(_term_of(slot, domain, naming_slot(domain, cls)) for slot in slots.values()), own]
    context = [word for name in domain.lineage(cls) for word in key(" ".join(spellings(name, None))).split()]
    return Vocabulary(terms, context), {name: at for at, name in enumerate(slots)}


def name_words() -> frozenset[str]:
    """Return the words for what a thing is called, such as "title"."""
    return word_set(__package__, "name_slots")


@lru_cache(maxsize=1024)
def naming_slot(domain: Domain, cls: str) -> Slot | None:
    """Return the slot for what a thing is called: `name`, `title`, one such as `case_name`, or a leading name."""
    slots, endings = domain.slots(cls), tuple(f"_{word}" for word in name_words())
    own = [slot for slot in slots.values() if slot.type in NAMING_TYPES and not (slot.rules.many or slot.rules.from_)]
    named = (slot for slot in own if is_naming(slot.name, slot.rules, "name" in slots))
    compound = (slot for slot in own if f"_{slot.name}".endswith(endings))
    first = (slot for slot in own[:1] if slot.type == "name" and slot.name == next(iter(slots)))
    return next(chain(named, compound, first), None)


def _term_of(slot: Slot, domain: Domain, naming: Slot | None) -> Term:
    labels = tuple(domain.spec.concepts.get(slot.name, ()))
    if slot is naming:
        labels += (*naming_labels(spellings(slot.owner, None)), "name", *sorted(TITLES))
    return Term(
        slot.name,
        slot.rules.description,
        slot.rules.same_as,
        slot.type,
        labels,
        domain.languages.translations(slot.name),
    )


def _phrases_of(
    at: int, term: Term, described: list[str], idle: frozenset[str]
) -> Iterator[tuple[_Phrases, list[str]]]:
    yield _Phrases(at, Measure.NAMED, OWN), [*synonyms(term.name, term.same_as, term.type), *term.labels]
    usual = other_wordings(term.name, term.same_as)
    yield _Phrases(at, Measure.NAMED, USUAL), usual.labels
    yield _Phrases(at, Measure.HINTED, LEAD), usual.leads
    for language, labels in term.translated.items():
        yield _Phrases(at, Measure.NAMED, OWN, "" if language == "en" else language), labels
    for language, foreign in translations(term.name, term.same_as).items():
        yield _Phrases(at, Measure.NAMED, USUAL, language), foreign.labels
        yield _Phrases(at, Measure.HINTED, LEAD, language), foreign.leads
    words = [word for name in spellings(term.name, term.same_as) for word in key(name).split() if word not in idle]
    for sureness, own in ((PART, words if len(words) > 1 else []), (DESCRIBED, described)):
        yield _Phrases(at, Measure.HINTED, 1.5 * sureness), own
        yield _Phrases(at, Measure.HINTED, sureness), [label for w in own for label in other_wordings(w, None).labels]
