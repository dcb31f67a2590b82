"""Learns the templates of sites: for each design of page, a wrapper from the places of its lessons' values."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field

from ontocrawl.agents.taught.likeness import LIKENESS, formats_of, host_of, likeness, line_hash, lines_of, looks_of
from ontocrawl.agents.taught.locating import day_orders, places_of
from ontocrawl.domain import Slot
from ontocrawl.domain.typed_values import holds_dates
from ontocrawl.errors import OntocrawlError
from ontocrawl.layout import layout_of
from ontocrawl.learn.slots.trials import Lesson, Trial, by_source
from ontocrawl.lists import Wrapper
from ontocrawl.lists.wrappers.record_teaching import ListExample, taught_records
from ontocrawl.lists.wrappers.teaching import taught
from ontocrawl.models.slot_model import SiteTemplate
from ontocrawl.page import OWN_REGIONS, Page, Span
from ontocrawl.values import Found

#: A wrapper is learned from at most this many pages, and a design is known by this many of its formats and lines.
MOST_PAGES, MOST_FORMATS = 12, 100
#: So many pages without a slot's value, and none with it, say that a design has no place for it.
PAGES_WITHOUT = 2
#: A record is looked for at this many places of its rarest value.
MOST_PLACES = 200


@dataclass(slots=True, eq=False)
class Design:
    """The lessons whose pages are on one host, of one class, and set alike."""

    host: str
    cls: str
    is_listing: bool
    #: What all of the pages have.
    formats: frozenset[int]
    lessons: list[Lesson] = field(default_factory=list)


def designs_of(lessons: Sequence[Lesson]) -> list[Design]:
    """Group some lessons by the design of their labelled pages."""
    designs: dict[tuple[str, str, bool], list[Design]] = {}
    for lesson in lessons:
        kind, formats = (host_of(lesson.page), lesson.cls, lesson.is_row), formats_of(lesson.page)
        known = designs.setdefault(kind, [])
        if not (design := next((one for one in known if likeness(one.formats, formats) >= LIKENESS), None)):
            known.append(design := Design(*kind, formats))
        design.formats &= formats
        design.lessons.append(lesson)
    return [design for own in designs.values() for design in own]


def template_of(
    trial: Trial, design: Design, lessons: Sequence[Lesson], slots: Collection[Slot]
) -> SiteTemplate | None:
    """Return the template that some of a design's lessons teach for some slots, or None if no rule is found."""
    try:
        wrapper = _of_records(trial, lessons, slots) if design.is_listing else _of_pages(trial, lessons, slots)
    except OntocrawlError:
        return None
    formats, pages = sorted(design.formats)[:MOST_FORMATS], len({lesson.page for lesson in lessons})
    known = {"host": design.host, "class": design.cls, "pages": pages, "formats": formats}
    if not design.is_listing:
        known |= _usual_texts(wrapper, lessons[:MOST_PAGES])
    if len(orders := _day_orders(trial, lessons)) == 1:
        known["day_first"] = orders.pop()
    return SiteTemplate.model_validate(known | {"wrapper": wrapper.to_yaml()}) if wrapper.fields else None


def record_places(trial: Trial, lesson: Lesson) -> dict[Slot, list[Span]]:
    """Return the place of each value of a thing that a page lists: where they all stand closest together."""
    context = trial.context(lesson.page)
    answers = ((source, slot, one) for source, (slot, own) in by_source(trial.domain, lesson).items() for one in own)
    places = [(source, spans) for source, slot, one in answers if (spans := places_of(context, slot, one))]

    def nearest(centre: Span) -> list[Span]:
        return [min(spans, key=lambda span: abs(span[0] - centre[0])) for _, spans in places]

    rarest = min((spans for _, spans in places), key=len, default=[])
    closest = min(map(nearest, rarest[:MOST_PLACES]), key=lambda spans: max(spans)[0] - min(spans)[0], default=[])
    found: dict[Slot, list[Span]] = {}
    for (source, _), span in zip(places, closest, strict=True):
        found.setdefault(source, []).append(span)
    return found


def _usual_texts(wrapper: Wrapper, lessons: Sequence[Lesson]) -> dict[str, object]:
    """Return a template's `lines` and `looks`: what its pages all say, and what its values are like."""
    places = [
        (name, page, span)
        for page in {page for lesson in lessons for page in lesson.pages}
        for name, spans in wrapper.spans(page).items()
        for span in spans
    ]
    looks: dict[str, set[str]] = {}
    for name, page, span in places:
        looks.setdefault(name, set()).update(looks_of(page, span))
    shared = frozenset.intersection(*(lines_of(lesson.page) for lesson in lessons)) if lessons[1:] else frozenset()
    fixed = shared - {line_hash(page, page.block_at(span[0])) for _, page, span in places}
    return {"lines": sorted(fixed)[:MOST_FORMATS], "looks": {name: sorted(looks[name]) for name in sorted(looks)}}


def _day_orders(trial: Trial, lessons: Sequence[Lesson]) -> set[bool]:
    """Return the values of `day_first` under which all labelled dates are read right."""
    orders = {True, False}
    for lesson in lessons:
        context = trial.context(lesson.page)
        for slot, answer in ((slot, one) for slot, own in lesson.answers.items() if holds_dates(slot) for one in own):
            for span in places_of(context, slot, answer):
                orders &= day_orders(context, slot, answer, span) or orders
    return orders


def _of_records(trial: Trial, lessons: Sequence[Lesson], slots: Collection[Slot]) -> Wrapper:
    records: dict[Page, list[dict[str, str | None]]] = {}
    for lesson in lessons:
        lacking = {source.name: None for source, (_, own) in by_source(trial.domain, lesson).items() if not own}
        shown = {s.name: _cell_text(trial, lesson.page, s, spans) for s, spans in record_places(trial, lesson).items()}
        own = {slot.name for slot in slots}
        records.setdefault(lesson.page, []).append({n: text for n, text in (shown | lacking).items() if n in own})
    examples = [ListExample(page, own) for page, own in records.items()]
    return Wrapper(*taught_records(examples[:MOST_PAGES], lambda _: None))


def _cell_text(trial: Trial, page: Page, slot: Slot, spans: Sequence[Span]) -> str:
    """Return a record's field as the page writes it: a link's address, or the words that hold all its values."""
    if slot.type == "url" and (link := trial.context(page).scan.link_over(Found(*spans[0], None))):
        return link.url
    return page.text[min(spans)[0] : max(spans)[1]].replace("\n", " ")


def _of_pages(trial: Trial, lessons: Sequence[Lesson], slots: Collection[Slot]) -> Wrapper:
    values: dict[Page, dict[str, list[str]]] = {}
    for slot in sorted(slots, key=lambda slot: slot.name):
        shown = [one for lesson in lessons[:MOST_PAGES] for one in _shown(trial, lesson, slot)]
        if any(places for _, places in shown) or len(shown) >= PAGES_WITHOUT:
            for page, texts in _spellings(shown):
                values.setdefault(page, {})[slot.name] = texts
    fields, _ = taught(list(values.items()), lambda _: None, lambda _: None)
    placed = {name for own in values.values() for name, texts in own.items() if texts}
    return Wrapper({name: own for name, own in fields.items() if own.votes or name not in placed})


def _shown(trial: Trial, lesson: Lesson, source: Slot) -> Iterator[tuple[Page, list[list[Span]]]]:
    """Yield the first of a lesson's pages whose text shows all of a slot's values, with the places of each."""
    if source not in (answers := by_source(trial.domain, lesson)):
        return
    slot, values = answers[source]
    for page in lesson.pages:
        if all(places := [places_of(trial.context(page), slot, value) for value in values]):
            yield page, places
            return


def _spellings(shown: Sequence[tuple[Page, list[list[Span]]]]) -> Iterator[tuple[Page, list[str]]]:
    """Yield each page's values as it writes them. Of several spellings, that in the most usual format counts."""
    usual = Counter(
        form for page, places in shown for form in {layout_of(page).formats.at(*s) for spans in places for s in spans}
    )
    for page, places in shown:
        ranks = {
            span: (usual[layout_of(page).formats.at(*span)], page.block_at(span[0]).region in OWN_REGIONS)
            for spans in places
            for span in spans
        }
        yield page, [page.text[slice(*max(spans, key=ranks.__getitem__))] for spans in places]
