"""The numbers by which the fitted model knows a proposal. None of them names a class or a slot."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ontocrawl.agents.context import PageContext, once_per_page
from ontocrawl.agents.ranking.cues import MEASURE_SHARES, Cue, FieldCue, fits_of, names_the_thing, promise, texts_of
from ontocrawl.agents.ranking.fields import FIELD_FEATURES, FieldPlace
from ontocrawl.agents.ranking.proposals import Proposal
from ontocrawl.agents.ranking.survey import SPAN_FEATURES, TextPlace, survey_of
from ontocrawl.domain import Slot
from ontocrawl.domain.default_templates import NAMING_TYPES
from ontocrawl.domain.vocabulary import Measure
from ontocrawl.late import late_compile
from ontocrawl.text.folding import key
from ontocrawl.text.memo import memoised
from ontocrawl.text.vectors import Floats
from ontocrawl.values import Found
from ontocrawl.values.subjects import name_words

#: What stands for a number that a proposal doesn't have, such as the position of a value that only markup states.
ABSENT = -1000.0
#: A field of this strength names the slot.
NAMED_FIELD = 0.8
#: The characters of a value whose words are compared with the slot's.
VALUE_WORDS = 80
#: A proposal's order is counted among this many of the most promising.
MOST_RIVALS = 200
#: A value's occurrences are counted in this many characters of its page.
LONGEST_COUNTED = 30_000

_MEASURES = [measure.name.lower() for measure in Measure]
_OF_SLOT = ("takes_many", "names_thing", "is_shapeless", "is_person", "is_date", "is_number", "is_count", "is_sole")
_OF_VALUE = (
    *("length", "words", "digits", "capitalised", "commas", "ends_sentence", "has_marks", "brackets_unmatched"),
    *("recognised", "is_whole_number", "magnitude", "is_partial", "is_entry"),
    *("share_of_title", "opens_title", "is_social_title", "in_url", "is_site", "is_subject"),
    *("times_on_page", "times_in_text", "times_in_markup", "template_weight"),
)
_OF_CONTEST = (
    *("promise", "promise_behind", "promise_rank", "field_promise", "field_promise_behind", "best_promise"),
    *("best_field_promise", "template_behind", "rivals", "order", "value_rank"),
)
FEATURES = (
    *_OF_SLOT,
    *_OF_VALUE,
    *(f"value_{measure}" for measure in _MEASURES),
    *SPAN_FEATURES,
    *(f"{cue.name.lower()}_{measure}" for cue in Cue for measure in _MEASURES),
    *(f"anywhere_{measure}" for measure in _MEASURES[:3]),
    *(f"beside_{measure}" for measure in _MEASURES[:3]),
    *FIELD_FEATURES,
    *(f"{cue.name.lower()}_{measure}" for cue in FieldCue for measure in _MEASURES),
    *(f"item_{measure}" for measure in _MEASURES[:3]),
    *_OF_CONTEST,
)

_COUNT = late_compile(r"\b(?:count|number of|how many|num|total)\b")
_BESIDE = [Cue.LABEL, Cue.BEFORE, Cue.ELEMENT]


@dataclass(frozen=True, slots=True)
class Described:
    """A row of `FEATURES` for each proposal, and the span and the field that speak for it best."""

    rows: Floats
    spans: list[tuple[TextPlace, Found] | None]
    fields: list[FieldPlace | None]
    #: Whether that field names the slot.
    is_from_markup: list[bool]


def describe(context: PageContext, slot: Slot, proposals: list[Proposal]) -> Described:
    """Return the features of a slot's proposals, of which there is at least one."""
    texts, count = texts_of(context), len(proposals)
    own_words = [texts[proposal.text[:VALUE_WORDS]] for proposal in proposals]
    fits = fits_of(context, slot.owner).of(slot)
    spans, in_text, strength = _of_spans(context, fits, proposals, names_the_thing(context, slot))
    fields, in_markup, field_strength = _of_fields(fits, proposals)
    types = fits_of(context, slot.owner).of(None)[[place.field.item_type if place else 0 for place in fields]]
    titles = _titles_of(context)
    of_value = np.array([_of_value(proposal, span, titles) for proposal, span in zip(proposals, spans, strict=True)])
    starts = np.array([span[0].start if span else np.inf for span in spans])
    best = np.argsort(-strength, kind="stable")[:MOST_RIVALS]
    contest = [
        strength,
        strength.max() - strength,
        np.searchsorted(np.sort(-strength), -strength),
        field_strength,
        field_strength.max() - field_strength,
        np.full(count, strength.max()),
        np.full(count, field_strength.max()),
        of_value[:, -1].max() - of_value[:, -1],
        np.full(count, count),
        ((starts[:, None] > starts[best]) & (strength[:, None] - 0.1 < strength[best])).sum(1),
        _value_ranks(slot, proposals),
    ]
    by_markup = (field_strength >= NAMED_FIELD).tolist()
    columns = [
        np.tile(_of_slot(context, slot), (count, 1)),
        of_value,
        fits[own_words],
        in_text,
        in_markup,
        types[:, :3],
    ]
    return Described(np.column_stack([*columns, *contest]).astype(np.float32), spans, fields, by_markup)


def _of_slot(context: PageContext, slot: Slot) -> list[bool]:
    kinds = [other.type for other in context.domain.slots(slot.owner).values()]
    return [
        slot.rules.many,
        names_the_thing(context, slot),
        slot.type in NAMING_TYPES and slot.type != "person_name",
        slot.type == "person_name",
        slot.type in ("date", "year"),
        slot.type == "number",
        slot.type == "number" and bool(_COUNT.search(key(f"{slot.name} {slot.rules.description}"))),
        slot.type not in (*NAMING_TYPES, "number", "url") and kinds.count(slot.type) == 1,
    ]


def _of_spans(
    context: PageContext, fits: Floats, proposals: list[Proposal], is_name: bool
) -> tuple[list[tuple[TextPlace, Found] | None], Floats, Floats]:
    survey, width = survey_of(context), len(SPAN_FEATURES) + len(Cue) * len(Measure)
    rows, strength = np.zeros((len(proposals), width + 6), np.float32), np.zeros(len(proposals), np.float32)
    rows[:, : len(SPAN_FEATURES)] = ABSENT
    chosen: list[tuple[TextPlace, Found] | None] = [None] * len(proposals)
    owners = np.array([at for at, proposal in enumerate(proposals) for _ in proposal.spans], np.intp)
    if not len(owners):
        return chosen, rows, strength
    spans = [span for proposal in proposals for span in proposal.spans]
    places, subject = [place for place, _ in spans], survey.subject.index if survey.subject else 0
    cues = fits[np.array([place.cues for place in places])]
    promised = promise(cues)
    nearness = np.array([1 / (3 + abs(place.block.index - subject)) - 0.2 * place.block.hidden for place in places])
    order = np.lexsort((-(promised + nearness * (6 if is_name else 1)), owners))
    firsts = np.flatnonzero(np.diff(owners, prepend=-1))
    best, held = order[firsts], owners[firsts]
    rows[held, : len(SPAN_FEATURES)] = [survey.features(places[at]) for at in best]
    rows[held, len(SPAN_FEATURES) : width] = cues[best].reshape(len(best), -1)
    rows[held, width : width + 3] = np.maximum.reduceat(cues.max(1), firsts)[:, :3]
    rows[held, width + 3 :] = np.maximum.reduceat(cues[:, _BESIDE].max(1), firsts)[:, :3]
    strength[held] = promised[best]
    for owner, at in zip(held, best, strict=True):
        chosen[owner] = spans[at]
    return chosen, rows, strength


def _of_fields(fits: Floats, proposals: list[Proposal]) -> tuple[list[FieldPlace | None], Floats, Floats]:
    rows = np.zeros((len(proposals), len(FIELD_FEATURES) + len(FieldCue) * len(Measure)), np.float32)
    rows[:, : len(FIELD_FEATURES)] = ABSENT
    chosen: list[FieldPlace | None] = [None] * len(proposals)
    strength, by_text = np.zeros(len(proposals), np.float32), (fits @ MEASURE_SHARES).tolist()

    def strength_of(place: FieldPlace) -> float:
        own, gloss, _ = place.field.cues
        is_main = place.name.startswith("main.") and 0.3 / place.name.count(".")
        return float(by_text[own] + 0.2 * by_text[gloss] + is_main)

    for at, proposal in enumerate(proposals):
        if proposal.fields:
            best = chosen[at] = max(proposal.fields, key=strength_of)
            rows[at], strength[at] = [*best.features, *fits[list(best.field.cues)].ravel()], strength_of(best)
    return chosen, rows, strength


class _Titles:
    """What a page calls itself."""

    def __init__(self, context: PageContext) -> None:
        self._context, self.subjects, self.text = context, context.scan.subjects, context.page.text
        self.title, self.url = (
            name_words(context.page.title),
            key(context.page.url.partition("://")[2].partition("/")[2]),
        )
        self.social = {
            name_words(text) for tag in ("og:title", "twitter:title") for text in context.page.meta.get(tag, ())
        }

    @cached_property
    def subject(self) -> str:
        line = survey_of(self._context).subject
        return name_words(line.text) if line else ""


@once_per_page
def _titles_of(context: PageContext) -> _Titles:
    return _Titles(context)


def _of_value(proposal: Proposal, span: tuple[TextPlace, Found] | None, titles: _Titles) -> list[float]:
    words, shape = _shape(proposal.text)
    found = span[1] if span else proposal.found
    number = _number(found.value)
    is_long = len(words) > 2
    return [
        *shape,
        found.confidence,
        ABSENT if number is None else number % 1 == 0,
        ABSENT if number is None else number,
        not found.traits.isdisjoint(("yearless", "month_only", "year_only", "range")),
        "entry" in found.traits or bool(span and span[0].is_entry),
        len(words) / len(titles.title) if is_long and words in titles.title else 0,
        is_long and titles.subjects.title.startswith(words),
        words in titles.social,
        len(words) / len(titles.url) if is_long and words in titles.url else 0,
        titles.subjects.is_site(words),
        len(words) / len(titles.subject) if is_long and words in titles.subject else 0,
        titles.text.count(proposal.text, 0, LONGEST_COUNTED) if is_long else ABSENT,
        len({place.block for place, _ in proposal.spans}),
        len(proposal.fields),
        proposal.written.weight if proposal.written else 0,
    ]


@memoised
def _shape(text: str) -> tuple[str, tuple[float, ...]]:
    words = text.split() or [""]
    return name_words(text[:200]), (
        len(text),
        len(words),
        sum(map(str.isdigit, text)) / max(len(text), 1),
        sum(word[:1].isupper() for word in words) / len(words),
        text.count(","),
        text.endswith((".", "!", "?", "…")),
        any(mark in text for mark in (": ", " | ", " - ", " – ", " · ", " • ")),
        text.count("(") != text.count(")"),
    )


def _number(value: object) -> float | None:
    return float(value) if isinstance(value, int | float) and abs(value) < 1e15 else None


def _value_ranks(slot: Slot, proposals: list[Proposal]) -> Floats:
    """Return each value's place among the others of its type, from 0 for the least or earliest to 1."""
    part = next((part for part in ("start", "amount", "minutes") if part in slot.kind.parts), None)
    if part is None or len(proposals) < 2:
        return np.full(len(proposals), ABSENT, np.float32)
    values = [proposal.found.value[part] or (0 if part != "start" else "") for proposal in proposals]
    return (np.argsort(np.argsort(values)) / (len(values) - 1)).astype(np.float32)
