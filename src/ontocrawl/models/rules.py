"""Token rules of the (LP)² family. Each marks one edge of a value by the tokens around it.

`speaker : [[ <capitalised>` opens a value after "Speaker:", and `<rare> ]] project` closes one before "project".
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from math import log
from typing import NamedTuple, Self

from ontocrawl.models.bits import bits_of, places_of

OPEN, CLOSE, ANY = "[[", "]]", "<any>"
#: A rule sees this many tokens on each side of its edge.
WINDOW = 4
#: A value's weight adds up these shares of the log odds of the better and the worse edge's leading rule, of each
#: edge's completing rule and of its shape, and of the logarithm of the number of rules that agree.
BETTER_EDGE, WORSE_EDGE, COMPLETED, SHAPED, AGREEING = 0.75, 0.35, 0.2, 0.5, 0.3
#: The precision that is assumed where no rule applies, and the most that any has.
UNRULED, SUREST = 0.12, 0.99

#: A token's place from the edge, where 0 is the first after it, and a trait that the token must have.
Condition = tuple[int, str]


class Token(NamedTuple):
    start: int
    end: int
    #: Its word in lower case, then its classes, in angle brackets.
    traits: tuple[str, ...]
    #: The one trait that stands for it in a value's shape.
    shape: str = ""


class Tokens:
    """A run of tokens. A set of places in it is the bits of an integer, so a rule is tried everywhere at once."""

    def __init__(self, tokens: Sequence[Token]) -> None:
        self.tokens = tokens
        self.everywhere = (1 << len(tokens)) - 1
        self._places: dict[str, list[int]] = defaultdict(list)
        self._bits: dict[str, int] = {}
        for place, token in enumerate(tokens):
            for trait in token.traits:
                self._places[trait].append(place)

    def meeting(self, condition: Condition) -> int:
        """Return the edges at which a condition holds. Edge n lies before token n."""
        offset, trait = condition
        if trait not in self._bits:
            self._bits[trait] = bits_of(self._places.get(trait, ()))
        return self._bits[trait] >> offset if offset >= 0 else self._bits[trait] << -offset


@dataclass(frozen=True, slots=True, order=True)
class EdgeRule:
    opens: bool
    conditions: tuple[Condition, ...]

    @classmethod
    def parse(cls, text: str) -> Self:
        """Read a rule from its text. Raise ValueError, with the reason, if it is none."""
        parts = text.lower().split()
        marks = [at for at, part in enumerate(parts) if part in (OPEN, CLOSE)]
        if len(marks) != 1:
            raise ValueError(f"it needs one {OPEN} or {CLOSE}, with a space on each side")
        opens = parts.pop(marks[0]) == OPEN
        conditions = tuple((at - marks[0], part) for at, part in enumerate(parts) if part != ANY)
        if not conditions or not all(-WINDOW <= offset < WINDOW for offset, _ in conditions):
            raise ValueError(f"it needs a word or a class, and at most {WINDOW} on each side of the edge")
        return cls(opens, conditions)

    def __str__(self) -> str:
        traits = dict(self.conditions)
        before = [traits.get(offset, ANY) for offset in range(min(traits), 0)]
        after = [traits.get(offset, ANY) for offset in range(max(traits) + 1)]
        return " ".join([*before, OPEN if self.opens else CLOSE, *after])

    @property
    def words(self) -> tuple[str, ...]:
        """The words, and not the classes or punctuation, that it asks for."""
        return tuple(trait for _, trait in self.conditions if trait[0].isalpha())

    def edges(self, tokens: Tokens) -> int:
        found = tokens.everywhere
        for condition in self.conditions:
            if not (found := found & tokens.meeting(condition)):
                break
        return found


class Tagged(NamedTuple):
    start: int
    end: int
    weight: float
    shape: str
    #: The leading rules that found it, best first.
    rules: tuple[EdgeRule, ...]


#: For each opening or closing edge, the rules that mark it, best first.
Marks = dict[tuple[bool, int], list[tuple[float, EdgeRule]]]


@dataclass(frozen=True, slots=True)
class Tagger:
    """A `leading` rule finds a value, and any rule its other edge. Each rule and each shape has its precision."""

    leading: Mapping[EdgeRule, float]
    completing: Mapping[EdgeRule, float]
    shapes: Mapping[str, float]
    #: The most tokens in a value.
    longest: int

    def tag(self, run: Sequence[Token]) -> list[Tagged]:
        return heaviest(self.candidates(run))

    def candidates(self, run: Sequence[Token]) -> Iterator[Tagged]:
        tokens = Tokens(run)
        if not (led := _marks(self.leading, tokens)):
            return
        completed = _marks(self.completing, tokens)
        edges = led.keys() | completed.keys()
        for first in (edge for opens, edge in edges if opens and edge):
            for last in range(first + 1, first + self.longest + 1):
                both = (True, first), (False, last)
                if both[1] not in edges or not (leads := [mark for edge in both for mark in led.get(edge, ())]):
                    continue
                shape = " ".join(shape for shape, _ in groupby(token.shape for token in run[first:last]))
                worse, better = sorted(_odds(led[edge][0][0] if edge in led else UNRULED) for edge in both)
                weight = BETTER_EDGE * better + WORSE_EDGE * worse + SHAPED * _odds(self.shapes.get(shape, UNRULED))
                for edge in both:
                    weight += COMPLETED * _odds(completed[edge][0][0] if edge in completed else UNRULED)
                    weight += AGREEING * sum(log(1 + len(marks.get(edge, ()))) for marks in (led, completed))
                rules = tuple(rule for _, rule in sorted(leads, reverse=True))
                yield Tagged(run[first].start, run[last - 1].end, round(weight, 3), shape, rules)


def heaviest(candidates: Iterable[Tagged]) -> list[Tagged]:
    """Return the spans that no heavier one overlaps, in order."""
    kept: list[Tagged] = []
    for found in sorted(candidates, key=lambda found: (-found.weight, found.start, found.end)):
        if not any(found.start < other.end and other.start < found.end for other in kept):
            kept.append(found)
    return sorted(kept)


def _marks(rules: Mapping[EdgeRule, float], tokens: Tokens) -> Marks:
    marks: Marks = {}
    for rule, precision in rules.items():
        for edge in places_of(rule.edges(tokens)):
            marks.setdefault((rule.opens, edge), []).append((precision, rule))
    return {edge: sorted(found, reverse=True) for edge, found in marks.items()}


def _odds(precision: float) -> float:
    bounded = min(max(precision, 1 - SUREST), SUREST)
    return log(bounded / (1 - bounded))
