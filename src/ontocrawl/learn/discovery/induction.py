"""Induce token rules from marked texts, after Ciravegna's (LP)².

The tokens around an example's edge are the most specific rule. Its generalisations drop tokens or widen them to a
class; the best few under an error limit are kept, and the examples are covered in turn.
"""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from heapq import nlargest
from itertools import islice
from typing import NamedTuple

from ontocrawl.models.bits import bits_of
from ontocrawl.models.rules import UNRULED, WINDOW, Condition, EdgeRule, Tagger, Token, Tokens
from ontocrawl.page import Span
from ontocrawl.values.lexicon import FUNCTION_WORDS

#: The generalisations that are pursued at each length, their most conditions, and those kept for one example.
BEAM, MOST_CONDITIONS, KEPT = 12, 5, 6
#: A rule is taken to have made this many errors more than were seen, and this many for each condition.
UNSEEN_ERRORS, PER_CONDITION = 0.6, 0.15
#: NameSet are at most as long as this share of the examples, and a token.
USUAL_LENGTH = 0.97
#: A shape is taken to have been seen this often, with the precision of an unknown one.
SHAPE_PRIOR = 1.5
_NAMING = frozenset({"<rare>", "<person>", "<number>"})
_BETWEEN_TEXTS = [Token(0, 0, ())] * WINDOW


class Marked(NamedTuple):
    """A text's tokens, the spans of its values, and those that are known to be none."""

    tokens: Sequence[Token]
    values: Sequence[Span]
    refused: Sequence[Span] = ()


@dataclass(frozen=True, slots=True)
class RuleTerms:
    """The terms in which token rules are written."""

    #: The least precision of a leading rule, and of a completing one.
    leading: float = 0.7
    completing: float = 0.4
    #: What an unmarked match counts as an error: 1 where all values are marked.
    unmarked: float = 1.0
    #: Rules must hold for other values than the marked: they cover two that differ, skip no token, and name no
    #: word of a value, nor one that is itself a name. A leading one names the very words beside the value.
    portable: bool = False
    #: The most examples that are generalised for each kind of rule. The others only test the rules.
    most_tried: int | None = None


def induce(texts: Sequence[Marked], terms: RuleTerms) -> Tagger:
    """Return ensembles that cover the examples, each as many as it can of those that are left."""
    run: list[Token] = []
    values: list[Span] = []
    refused: list[Span] = []
    for text in texts:
        values += _places(text.tokens, text.values, len(run))
        refused += _places(text.tokens, text.refused, len(run))
        run += [*text.tokens, *_BETWEEN_TEXTS]
    if not values:
        return Tagger({}, {}, {}, 1)
    lengths = sorted(end - start for start, end in values)
    tokens, longest = Tokens(run), lengths[int(USUAL_LENGTH * len(lengths))] + 1
    leading: dict[EdgeRule, float] = {}
    completing: dict[EdgeRule, float] = {}
    for opens in (True, False):
        learner = _Learner(tokens, opens, values, refused, terms)
        leading |= learner.rules(tokens.everywhere, leads=True)
        reach = (range(max(b - longest, 0), b) if opens else range(a + 1, a + longest + 1) for a, b in values)
        completing |= learner.rules(bits_of([edge for edges in reach for edge in edges]), leads=False)
    unshaped = Tagger(leading, completing, {}, longest)
    return replace(unshaped, shapes=_shapes(unshaped, texts, terms))


def _shapes(tagger: Tagger, texts: Sequence[Marked], terms: RuleTerms) -> dict[str, float]:
    """Return how often a candidate of each shape is a value. Shapes that tell little are left out."""
    right: Counter[str] = Counter()
    wrong: dict[str, float] = defaultdict(float)
    for text in texts:
        for found in tagger.candidates(text.tokens):
            if found[:2] in text.values:
                right[found.shape] += 1
            else:
                overlaps = any(found.start < end and start < found.end for start, end in (*text.values, *text.refused))
                wrong[found.shape] += 1 if overlaps else terms.unmarked
    seen = sorted(shape for shape in {*right, *wrong} if right[shape] or wrong[shape] >= SHAPE_PRIOR)
    sums = {shape: right[shape] + wrong[shape] + SHAPE_PRIOR for shape in seen}
    return {shape: round((right[shape] + UNRULED * SHAPE_PRIOR) / sums[shape], 2) for shape in seen}


def _places(tokens: Sequence[Token], spans: Iterable[Span], shift: int) -> list[Span]:
    """Return spans of characters as spans of tokens."""
    starts = [token.start for token in tokens]
    found = ((bisect_left(starts, start, 1), bisect_left(starts, end, 1)) for start, end in spans)
    return [(first + shift, last + shift) for first, last in found if first < last]


class _Tried(NamedTuple):
    promise: float
    conditions: tuple[Condition, ...]
    edges: int


class _Learner:
    """Learns the rules for one of the two edges."""

    def __init__(self, tokens: Tokens, opens: bool, values: list[Span], refused: list[Span], terms: RuleTerms) -> None:
        self._tokens, self._opens, self._terms = tokens, opens, terms
        self._values = {span[not opens]: [t.traits[0] for t in tokens.tokens[span[0] : span[1]]] for span in values}
        self._right = bits_of(list(self._values))
        self._wrong = bits_of([span[not opens] for span in refused])

    def rules(self, within: int, leads: bool) -> dict[EdgeRule, float]:
        """Return the rules for the edge. Matches outside `within` count neither way."""
        kept: dict[EdgeRule, float] = {}
        covered = 0
        uncovered = (edge for edge in self._values if not covered >> edge & 1)
        for edge in islice(uncovered, self._terms.most_tried):
            for precision, conditions, edges in self._generalisations(edge, within, leads):
                kept[EdgeRule(self._opens, conditions)] = round(precision, 2)
                covered |= edges if precision >= self._terms.leading else 0
        return kept

    def _generalisations(self, edge: int, within: int, leads: bool) -> list[_Tried]:
        options = {condition: self._tokens.meeting(condition) for condition in self._conditions(edge, leads)}
        least = self._terms.leading if leads else self._terms.completing
        own = self._values[edge]
        others = bits_of([at for at, value in self._values.items() if value != own])
        beam, good = [_Tried(0, (), within)], {}
        for _ in range(MOST_CONDITIONS):
            tried: dict[int, _Tried] = {}
            for _, conditions, edges in beam:
                used = {offset for offset, _ in conditions}
                for condition, meeting in options.items():
                    if condition[0] in used or (narrower := edges & meeting) == edges or narrower in tried:
                        continue
                    if (right := (narrower & self._right).bit_count()) < 2:
                        continue
                    longer = tuple(sorted((*conditions, condition)))
                    precision = self._precision(narrower, right, len(longer), leads)
                    tried[narrower] = _Tried(precision * right**0.5, longer, narrower)
                    if (
                        precision >= least
                        and narrower not in good
                        and self._is_allowed(longer, narrower & others, leads)
                    ):
                        good[narrower] = _Tried(precision, longer, narrower)
            beam = nlargest(BEAM, tried.values())
        return nlargest(KEPT, good.values())

    def _conditions(self, edge: int, leads: bool) -> Iterator[Condition]:
        """Return the conditions around a token, nearest first: of two equal rules, the first is kept."""
        run, length = self._tokens.tokens, len(self._values[edge])
        for offset in sorted(range(max(-WINDOW, -edge), WINDOW), key=lambda offset: abs(offset + 0.5)):
            traits = run[edge + offset].traits
            if self._terms.portable:
                is_inside = 0 <= offset < length if self._opens else -length <= offset < 0
                if is_inside or not _NAMING.isdisjoint(traits):
                    traits = traits[1:] if is_inside or not leads else ()
                elif leads:
                    traits = traits[:1]
            yield from ((offset, trait) for trait in traits)

    def _precision(self, edges: int, right: int, conditions: int, leads: bool) -> float:
        errors: float = edges.bit_count() - right
        if leads and self._terms.unmarked < 1:
            wrong = (edges & self._wrong).bit_count()
            errors = wrong + self._terms.unmarked * (errors - wrong)
        return right / (right + errors + UNSEEN_ERRORS + PER_CONDITION * conditions)

    def _is_allowed(self, conditions: tuple[Condition, ...], other_values: int, leads: bool) -> bool:
        if not self._terms.portable:
            return True
        offsets = [offset for offset, _ in conditions]
        if offsets != list(range(min(offsets[0], 0), max(offsets[-1] + 1, 0))):
            return False
        words = EdgeRule(self._opens, conditions).words
        return bool(other_values) and (not leads or len(words) > 1 or any(map(_is_telling, words)))


def _is_telling(word: str) -> bool:
    return len(word) > 2 and word not in FUNCTION_WORDS
