"""How well what a domain found agrees with the right answers."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Self

from ontocrawl.authoring.answers import Answer
from ontocrawl.authoring.rereading import Thing
from ontocrawl.domain import Domain, Slot
from ontocrawl.domain.agreement import agrees
from ontocrawl.mediator.row_values import listed, plain

CLASS = "class"


@dataclass(frozen=True, slots=True)
class Mark:
    """One cell of the sheet beside what was found. A wrong value is both missed and extra."""

    answer: Answer
    slot: str
    right: int
    missed: tuple[str, ...]
    extra: tuple[str, ...]
    #: Whether the page was taken to present a thing at all.
    recognised: bool

    @property
    def is_mistake(self) -> bool:
        return bool(self.missed or self.extra)


@dataclass(frozen=True, slots=True)
class Score:
    """A rate is None where there is nothing to divide by."""

    right: int
    missed: int
    extra: int

    @classmethod
    def of(cls, marks: Sequence[Mark]) -> Self:
        return cls(sum(m.right for m in marks), sum(len(m.missed) for m in marks), sum(len(m.extra) for m in marks))

    @property
    def precision(self) -> float | None:
        return _share(self.right, self.right + self.extra)

    @property
    def recall(self) -> float | None:
        return _share(self.right, self.right + self.missed)

    @property
    def f1(self) -> float | None:
        return _share(2 * self.right, 2 * self.right + self.missed + self.extra)


def marks_of(answers: Iterable[Answer], things: Mapping[str, Thing | None], domain: Domain) -> list[Mark]:
    """Compare each answer with what was found. Answers whose page could not be read get none."""
    return [mark for answer in answers if answer.url in things for mark in _marks(answer, things[answer.url], domain)]


def scores_of(marks: Sequence[Mark]) -> dict[str, Score]:
    return {slot: Score.of([m for m in marks if m.slot == slot]) for slot in dict.fromkeys(m.slot for m in marks)}


def mean_f1(scores: Mapping[str, Score]) -> float | None:
    figures = [score.f1 for score in scores.values() if score.f1 is not None]
    return _share(sum(figures), len(figures))


def _marks(answer: Answer, thing: Thing | None, domain: Domain) -> Iterator[Mark]:
    cls = thing[CLASS] if thing else ""
    if answer.cls is not None:
        is_right = bool(cls) and domain.is_a(cls, answer.cls)
        missed, extra = ((), ()) if is_right else (_stated(answer.cls), _stated(cls))
        yield Mark(answer, CLASS, int(is_right), missed, extra, bool(thing))
    for name, expected in answer.values.items():
        slot = domain.slots(cls).get(name) if thing else None
        held = thing.get(name) if thing and slot else None
        found, unmet = [*listed(held)], []
        for value in expected:
            at = next((at for at, other in enumerate(found) if slot and _is(domain, slot, value, other)), None)
            if at is None:
                unmet.append(value)
            else:
                del found[at]
        yield Mark(answer, name, len(expected) - len(unmet), tuple(unmet), tuple(map(plain, found)), bool(thing))


def _is(domain: Domain, slot: Slot, expected: str, found: Any) -> bool:
    """A corrected export has a value with what qualifies it, as in "2031-05-09 (abstracts)"."""
    return expected == plain(found) or agrees(domain, slot, expected, found)


def _stated(cls: str) -> tuple[str, ...]:
    return (cls,) if cls else ()


def _share(part: float, whole: float) -> float | None:
    return part / whole if whole else None
