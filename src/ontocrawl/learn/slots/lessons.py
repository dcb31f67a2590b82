"""Turns labels with values into lessons: each with its thing's pages, and without the values that those don't have."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from sqlalchemy import Connection

from ontocrawl.agents.reader import read
from ontocrawl.agents.taught.locating import finder_of, is_answer, places_of
from ontocrawl.domain import Domain, Slot
from ontocrawl.domain.vocabulary import naming_slot
from ontocrawl.errors import suggestion
from ontocrawl.learn.labels import UNKNOWN, Label, Warn
from ontocrawl.learn.matching import PageRegister, report
from ontocrawl.learn.slots.trials import Lesson, Trial, source_of
from ontocrawl.page import Page
from ontocrawl.settle.site.grouping import Site
from ontocrawl.settle.site.whole import HEAD
from ontocrawl.store.structs import ReadPage
from ontocrawl.text.folding import key
from ontocrawl.urls import address

#: A thing's further pages are looked for among this many that its labelled page links to.
MOST_LINKED = 25
#: A page's only label is of one of its rows if that row has this many of the label's values.
VALUES_OF_A_ROW = 2


def lessons_in(connection: Connection, trial: Trial, labels: Sequence[Label], warn: Warn, follow: bool) -> list[Lesson]:
    """Return a lesson for each label that teaches anything, and warn of what doesn't.

    Several labels of one page are of the things that it lists. `follow` gives a redirect's to its target.
    """
    register, lessons, faults = PageRegister(connection), list[Lesson](), list[str]()
    for url_id, own in register.by_page(labels, warn, follow).items():
        if (page := register.page(url_id)) is None:
            faults.append(f"{own[0].place}: {own[0].url} can't be read")
        else:
            lessons += _on_page(register, trial, page, own, faults)
    report(faults, "labels that can't be used", warn)
    missing: list[str] = []
    lessons = [_as_found(trial, lesson, missing) for lesson in lessons]
    report(missing, "values that are not on their pages", warn)
    return [lesson for lesson in lessons if lesson.answers]


def _on_page(register: PageRegister, trial: Trial, page: Page, labels: list[Label], faults: list[str]) -> list[Lesson]:
    domain, first = trial.domain, labels[0]
    if (cls := _class_of(domain, page, labels)) is None:
        faults.append(f'{first.place}: several classes have these slots; add a column "class"')
        return []
    if cls not in domain.classes:
        faults.append(f'{first.place}: the domain has no class "{cls}"; {suggestion(cls, domain.classes)}')
        return []
    distinct = {tuple(label.values.items()): label for label in reversed(labels)}
    slots = domain.shown_slots(cls)
    lessons = [
        Lesson(label.place, cls, {page: HEAD}, {slots[n]: values for n, values in label.values.items() if n in slots})
        for label in reversed(distinct.values())
    ]
    rows = [replace(lesson, is_row=True) for lesson in lessons]
    if len(rows) > 1 and _are_of_one_thing(trial, rows):
        faults.append(f"{rows[1].place}: {first.url} has other answers in {rows[0].place}; keep one row")
        return []
    if len(rows) > 1 or _is_of_a_row(trial, rows[0]):
        return rows
    is_alone = domain.inherited(cls, "single_page", False)
    return lessons if is_alone else [replace(lessons[0], pages=_pages_of_thing(register, domain, page))]


def _class_of(domain: Domain, page: Page, labels: Sequence[Label]) -> str | None:
    """Return the class that the labels give, or else the one that has their slots and that the page is taken for."""
    if given := next((label.cls for label in labels if label.cls != UNKNOWN), None):
        return given
    names = {name for label in labels for name, values in label.values.items() if values}
    having = [cls for cls in domain.classes if names <= domain.shown_slots(cls).keys()]
    tops = [cls for cls in having if domain.classes[cls].is_a not in having]
    if len(tops) > 1:
        verdict = read(page, domain).verdict
        tops = [cls for cls in tops if domain.is_a(verdict.cls, cls)]
    return tops[0] if len(tops) == 1 else None


def _are_of_one_thing(trial: Trial, rows: Sequence[Lesson]) -> bool:
    """Return whether some labels all give the same name, and their page is not read as a listing."""
    naming = naming_slot(trial.domain, rows[0].cls)
    names = {row.answers.get(naming, ()) for row in rows} if naming else set()
    return len(names) == 1 and any(names) and not trial.listed(rows[0].page, rows[0].cls)


def _is_of_a_row(trial: Trial, row: Lesson) -> bool:
    """Return whether a page's only label is of one of the things that it lists, and doesn't name the page itself."""
    naming = naming_slot(trial.domain, row.cls)
    if naming and any(key(name) in key(row.page.title) for name in row.answers.get(naming, ())):
        return False
    return sum(mark.score.right for mark in trial.marks(row).values()) >= VALUES_OF_A_ROW


def _pages_of_thing(register: PageRegister, domain: Domain, page: Page) -> Mapping[Page, float]:
    """Return a page and the others of its whole, each with its standing there."""
    pages = [page, *(other for other in register.linked_from(page, MOST_LINKED) if other.url != page.url)]
    links = [frozenset(address(link.url) for link in own.links) for own in pages]
    known = [ReadPage(at, at, own.url, read(own, domain), links[at]) for at, own in enumerate(pages)]
    whole = Site(list(known), domain).whole_of.get(known[0])
    return {page: HEAD} | {pages[source.page.url_id]: source.standing for source in (whole.sources if whole else ())}


def _as_found(trial: Trial, lesson: Lesson, missing: list[str]) -> Lesson:
    """Return a lesson without the values that its pages don't have, and add a message for each of those."""
    answers = {}
    for slot, values in lesson.answers.items():
        found = tuple(value for value in values if any(_sightings(trial, lesson, slot, value)))
        missing += (_why_missing(trial, lesson, slot, value) for value in values if value not in found)
        if found or not values:
            answers[slot] = found
    return replace(lesson, answers=answers)


def _why_missing(trial: Trial, lesson: Lesson, slot: Slot, value: str) -> str:
    finder, what = finder_of(trial.context(lesson.page)), f'{lesson.place}: the {slot.name} "{value}"'
    if finder.find(value):
        return f"{what} is on its page, but is not read as that by the slot's type, {slot.type}"
    return f"{what} is not on its page; {finder.missing(value)}"


def _sightings(trial: Trial, lesson: Lesson, slot: Slot, value: str) -> Iterator[bool]:
    """Yield whether the domain finds a value already, whether the text has it, and whether the markup does."""
    domain = trial.domain
    yield value not in trial.marks(lesson)[slot].missed
    for page in lesson.pages:
        yield bool(places_of(trial.context(page), slot, value))
        yield any(is_answer(domain, slot, value, rival.value) for rival in trial.rivals(page, source_of(domain, slot)))
