"""Reads the pages of lessons with a domain, as a crawl would, and marks what it finds."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

from ontocrawl.agents.context import PageContext
from ontocrawl.agents.extractor import Extractor
from ontocrawl.agents.listings import listed_things
from ontocrawl.agents.ranking.ranker import ranked_rivals
from ontocrawl.agents.ranking.rivals import Rival, written_rivals
from ontocrawl.agents.results import Claim, Reading
from ontocrawl.domain import Domain, Slot
from ontocrawl.extraction.rows import value_of
from ontocrawl.learn.scores import Score, unmatched
from ontocrawl.page import Page
from ontocrawl.settle.mentions.of_wholes import fill_mention
from ontocrawl.settle.values.choosing import SourcePage
from ontocrawl.store.structs import Choice, Mention, ReadPage

Winners = Mapping[str, Sequence[Choice]]


@dataclass(frozen=True, slots=True, eq=False)
class Lesson:
    """The right values of one thing. An empty tuple says that it has none."""

    #: Where its label stands.
    place: str
    cls: str
    #: The labelled page and then the thing's others, each with what its claims gain by its place among them.
    pages: Mapping[Page, float]
    answers: Mapping[Slot, tuple[str, ...]]
    #: Whether the page lists the thing among others.
    is_row: bool = False

    @property
    def page(self) -> Page:
        """The labelled page."""
        return next(iter(self.pages))


@dataclass(frozen=True, slots=True)
class Mark:
    """How one slot of one lesson went."""

    score: Score
    missed: Sequence[str]
    #: The probability of each value that was found, and whether it is right.
    outcomes: Sequence[tuple[float, bool]]


class Trial:
    """One domain's readings of some pages, each made once."""

    def __init__(self, domain: Domain) -> None:
        self.domain = domain
        self.context = cache(lambda page: PageContext(page, domain))
        self._extractor = cache(lambda page: Extractor(self.context(page)))
        self.rivals = cache(self._rivals)
        self.listed = cache(self._listed)
        self._presented = cache(self._chosen_on)

    def marks(self, lesson: Lesson) -> dict[Slot, Mark]:
        """Return a mark for each of a lesson's slots. A row's lesson is compared with the best-matching row."""
        pages = tuple(lesson.pages.items())
        things = self.listed(lesson.page, lesson.cls) if lesson.is_row else [self._presented(pages, lesson.cls)]
        marked = ({slot: self._mark(slot, own, thing) for slot, own in lesson.answers.items()} for thing in things)
        unfound = {slot: self._mark(slot, own, {}) for slot, own in lesson.answers.items()}
        best = max(marked, key=_rights, default=unfound)
        return unfound if lesson.is_row and not _rights(best) else best

    def _rivals(self, page: Page, slot: Slot) -> list[Rival]:
        """Return the values that compete for a slot on a page that presents one thing."""
        context, extractor = self.context(page), self._extractor(page)
        if slot.rules.fitted:
            return list(ranked_rivals(context, slot, extractor.written(slot)))
        return list(written_rivals(context, slot, extractor.rivals(slot)))

    def _listed(self, page: Page, cls: str) -> list[Winners]:
        """Return the values of each thing that a page lists."""
        rows = listed_things(self.context(page), self._extractor(page), cls)
        return [self._chosen(cls, [_source(page, claims, 0.0)]) for claims in rows]

    def _chosen_on(self, pages: tuple[tuple[Page, float], ...], cls: str) -> Winners:
        if self.domain.inherited(cls, "rows", False) and (rows := self.listed(pages[0][0], cls)):
            return rows[0]  # the page is mistaken for a listing
        slots = self.domain.slots_below([cls])
        claims = [[claim for slot in slots for claim in self._extractor(page).claims(slot)] for page, _ in pages]
        return self._chosen(cls, [_source(page, own, gain) for (page, gain), own in zip(pages, claims, strict=True)])

    def _chosen(self, cls: str, sources: Sequence[SourcePage]) -> Winners:
        mention = Mention("", "", cls, True, 0.0)
        fill_mention(mention, sources, self.domain)
        return {name: [c for c in own if c.won and c.value is not None] for name, own in mention.choices.items()}

    def _mark(self, slot: Slot, answers: Sequence[str], thing: Winners) -> Mark:
        choices = thing.get(slot.name, ())
        found: list[Any] = [value_of(slot, choice) for choice in choices]
        missed, extra = unmatched(self.domain, slot, answers, found)
        outcomes = [(choice.probability, at not in extra) for at, choice in enumerate(choices)]
        return Mark(Score(len(answers) - len(missed), len(missed), len(extra)), missed, outcomes)


def source_of(domain: Domain, slot: Slot) -> Slot:
    """Return the slot whose claims fill a slot: itself, or the one that it takes its value `from`."""
    while slot.rules.from_:
        slot = domain.slots(slot.owner)[slot.rules.from_]
    return slot


def by_source(domain: Domain, lesson: Lesson) -> dict[Slot, tuple[Slot, tuple[str, ...]]]:
    """Return, for each slot that a lesson teaches, the first labelled slot that has a value of it, and that value."""
    taught: dict[Slot, tuple[Slot, tuple[str, ...]]] = {}
    for slot, answers in lesson.answers.items():
        source = source_of(domain, slot)
        if not (source in taught and taught[source][1]):
            taught[source] = slot, answers
    return taught


def folds_of(groups: Sequence[Sequence[Lesson]], most: int) -> list[list[Lesson]]:
    """Deal some groups of lessons into at most so many folds. Return none if there is only one group."""
    count = min(len(groups), most)
    return [[lesson for group in groups[at::count] for lesson in group] for at in range(count if count > 1 else 0)]


def _rights(marks: Mapping[Slot, Mark]) -> int:
    return sum(mark.score.right for mark in marks.values())


def _source(page: Page, claims: Iterable[Claim], standing: float) -> SourcePage:
    return SourcePage(ReadPage(0, 0, page.url, Reading(claims=tuple(claims))), standing)
