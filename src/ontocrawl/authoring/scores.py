"""How well what a domain found agrees with the right answers."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from ontocrawl.authoring.rereading import Thing
from ontocrawl.domain import Domain
from ontocrawl.learn.labels import UNKNOWN, Label
from ontocrawl.learn.scores import Score, share, total, unmatched
from ontocrawl.mediator.row_values import listed, plain

CLASS = "class"


@dataclass(frozen=True, slots=True)
class Mark:
    """One cell of the sheet beside what was found. A wrong value is both missed and extra."""

    answer: Label
    slot: str
    right: int
    missed: tuple[str, ...]
    extra: tuple[str, ...]
    #: Whether the page was taken to present a thing at all.
    recognised: bool

    @property
    def score(self) -> Score:
        return Score(self.right, len(self.missed), len(self.extra))

    @property
    def is_mistake(self) -> bool:
        return bool(self.missed or self.extra)


def marks_of(answers: Iterable[Label], things: Mapping[str, Thing | None], domain: Domain) -> list[Mark]:
    """Compare each answer with what was found. Answers whose page could not be read get none."""
    return [mark for answer in answers if answer.url in things for mark in _marks(answer, things[answer.url], domain)]


def scores_of(marks: Sequence[Mark]) -> dict[str, Score]:
    return {slot: total(m.score for m in marks if m.slot == slot) for slot in dict.fromkeys(m.slot for m in marks)}


def mean_f1(scores: Mapping[str, Score]) -> float | None:
    figures = [score.f1 for score in scores.values() if score.f1 is not None]
    return share(sum(figures), len(figures))


def _marks(answer: Label, thing: Thing | None, domain: Domain) -> Iterator[Mark]:
    cls = thing[CLASS] if thing else ""
    if answer.cls != UNKNOWN:
        is_right = bool(cls) and domain.is_a(cls, answer.cls or "")
        classes = ((), ()) if is_right else (_stated(answer.cls), _stated(cls))
        yield Mark(answer, CLASS, int(is_right), *classes, bool(thing))
    for name, expected in answer.values.items():
        slot = domain.slots(cls).get(name) if thing else None
        held = thing.get(name) if thing and slot else None
        found = listed(held)
        missed, extra = unmatched(domain, slot, expected, found) if slot else (expected, ())
        wrong = tuple(plain(found[at]) for at in extra)
        yield Mark(answer, name, len(expected) - len(missed), tuple(missed), wrong, bool(thing))


def _stated(cls: str | None) -> tuple[str, ...]:
    return (cls,) if cls else ()
