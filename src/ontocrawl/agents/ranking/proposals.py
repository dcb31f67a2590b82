"""Proposes a slot's values on a page. All the places that state one value, in text or markup, are one proposal."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Any

import numpy as np

from ontocrawl.agents.context import PageContext, once_per_page
from ontocrawl.agents.ranking.cues import MEASURE_SHARES, FieldCue, fits_of, highest, names_the_thing, promise
from ontocrawl.agents.ranking.fields import ADDRESS, LONGEST_NAME, FieldPlace, fields_of, values_in
from ontocrawl.agents.ranking.lines import likely_lines, promising_lines, standing
from ontocrawl.agents.ranking.survey import LONGEST_LINE, TextPlace, survey_of
from ontocrawl.agents.results import Claim
from ontocrawl.domain import Slot
from ontocrawl.domain.default_templates import NAMING_TYPES
from ontocrawl.domain.default_words import lead_words
from ontocrawl.domain.vocabulary import Measure
from ontocrawl.late import late_compile
from ontocrawl.layout import Tie
from ontocrawl.page import Block
from ontocrawl.text.word_lists import word_pattern, word_set
from ontocrawl.values import Found
from ontocrawl.values.found import ambiguity
from ontocrawl.values.names import read_name, split_names
from ontocrawl.values.numbers.prices import is_related

#: The spans without a shape of their own that are proposed for a slot of one value, and of many.
PIECES, PIECES_OF_MANY = 40, 160
#: The most typed values in the text that are proposed, and the most values of markup.
MOST_TYPED, MOST_FIELDS = 40, 60
#: This many fields are likely at most, and they must fit the slot this well.
LIKELY_FIELDS, LEAST_STRENGTH = 8, 0.3
LONGEST_PERSON = 60
#: Text that is not recognised as a person's name, such as a newsroom's, may stand for one if it is this short.
MOST_NAME_WORDS = 4

#: The tops of the usual scales of scores.
SCALES = (5, 10, 100)

_NO_NAME = late_compile(r"\d[.:/]\d|\bwww\.")
_EDGES = " ,;:|-–—·•*>»▢☐"


@dataclass(slots=True, eq=False)
class Proposal:
    """A value, with the places that state it. `written` is the best claim that the slot's templates make for it."""

    found: Found
    #: As the page writes it.
    text: str
    spans: list[tuple[TextPlace, Found]] = field(default_factory=list)
    fields: list[FieldPlace] = field(default_factory=list)
    written: Claim | None = None


def proposals_for(context: PageContext, slot: Slot, written: Iterable[Claim], is_thorough: bool) -> list[Proposal]:
    """Return the values that the slot could have. `written` are the claims of its templates.

    Unless it `is_thorough`, only the likely lines and fields are read.
    """
    lines = promising_lines(context, slot)[0] if is_thorough else likely_lines(context, slot)
    survey, proposals = survey_of(context), dict[str, Proposal]()

    def proposal(found: Found, text: str) -> Proposal:
        key = value_key(slot, found.value)
        if (known := proposals.get(key)) is None:
            known = proposals[key] = Proposal(found, text)
        return known

    for place, found in _in_markup(context, slot, is_thorough):
        proposal(found, found.value if isinstance(found.value, str) else place.value.text).fields.append(place)
    for found in _in_text(context, slot, lines):
        if _is_foreign(context, slot, found):
            continue
        found = _without_lead(context, found) if slot.type == "person_name" else found
        own = proposal(found, context.page.text[found.start : found.end])
        own.spans.append((survey.place(found.start, found.end), found))
    for claim in written:
        evidence = claim.evidence
        found = Found(evidence.start, evidence.end, claim.value)
        if not evidence.field and _is_foreign(context, slot, found):
            continue
        if slot.type == "person_name" and not evidence.field:
            found = _without_lead(context, found)
        elif slot.type == "person_name" and ADDRESS.match(evidence.quote):
            continue
        own = proposal(found, evidence.quote if evidence.field else context.page.text[found.start : found.end])
        if own.written is None or claim.weight > own.written.weight:
            own.written = claim
        if not evidence.field and all(place.start != found.start for place, _ in own.spans):
            own.spans.append((survey.place(found.start, found.end), found))
    proposals.pop("", None)
    return [one for one in proposals.values() if slot.type != "person_name" or may_be_someone(one.text)]


def value_key(slot: Slot, value: Any) -> str:
    """Return what one value's spellings share. Only the markup may say which dollar a sum is in, so that is no part."""
    return str(value["amount"]) if slot.type == "money" and not ambiguity(value) else slot.key(value)


def may_be_someone(text: str) -> bool:
    """Return False for a text that stands where a name would, but is a placeholder, a lead-in, a date or an address."""
    text = text.lower()
    return not (text in word_set(__package__, "nobody") or text in lead_words() or _NO_NAME.search(text))


def _is_foreign(context: PageContext, slot: Slot, found: Found) -> bool:
    """Return whether a span can't hold the slot's value: a related item's, a row's label, a scale, a date's part."""
    line = context.page.block_at(found.start)
    if not slot.rules.many and _is_of_related_item(context, line):
        return True
    if names_the_thing(context, slot) and not line.level and line.node.tag in ("th", "dt"):
        own = (pair for pair in context.layout.labels.in_line(line) if pair.label[0] == found.start)
        return any(pair.tie in (Tie.ROW, Tie.TERM) for pair in own)
    if slot.type != "number" or len(line.text) > LONGEST_LINE:
        return False
    if found.value in SCALES and _of_scale().search(context.page.text, max(line.start, found.start - 12), found.start):
        return True
    dates = (date for date in context.values("date", line) if "yearless" not in date.traits)
    return any(date.start <= found.start < date.end for date in dates)


@cache
def _of_scale() -> re.Pattern[str]:
    """Return the pattern of a score and the words that lead on to the top of its scale."""
    return re.compile(rf"\d ?{word_pattern(__package__, 'of_scale')} ?$")


@once_per_page
def _is_of_related_item(context: PageContext, line: Block) -> bool:
    return is_related(context.scan, Found(line.start, line.end, None))


def _without_lead(context: PageContext, name: Found) -> Found:
    """Return "Ida Brandt" for a line's "Von Ida Brandt", in which the word is no particle."""
    first, _, rest = str(name.value).partition(" ")
    if " " in rest and first.lower() in lead_words() and context.page.text.startswith(f"{first} ", name.start):
        return replace(name, start=name.start + len(first) + 1, value=rest)
    return name


def _in_markup(context: PageContext, slot: Slot, is_thorough: bool) -> Iterator[tuple[FieldPlace, Found]]:
    fields, cues = fields_of(context)
    fits = fits_of(context, slot.owner).of(slot)[cues]
    by_cue = fits @ MEASURE_SHARES
    strength = by_cue[:, 0] + 0.5 * by_cue[:, 1:].max(1)
    left = MOST_FIELDS if slot.rules.many or slot.type not in NAMING_TYPES else MOST_FIELDS // 3
    taken = {}
    likely = None if is_thorough else min((strength >= LEAST_STRENGTH).sum(), LIKELY_FIELDS)
    for at in np.argsort(-strength, kind="stable")[:likely].tolist():
        if left <= 0:
            break
        taken[at], left = fields[at].values[:left], left - len(fields[at].values)
    for at, values in sorted(taken.items()):
        if not (field := fields[at]).is_aside or fits[at, FieldCue.PATH, Measure.NAMED]:
            for rank, value in enumerate(values):
                place = FieldPlace(field, value, rank)
                yield from ((place, found) for found in values_in(context, slot, field.item, value))


def _in_text(context: PageContext, slot: Slot, lines: list[Block]) -> Iterator[Found]:
    survey = survey_of(context)
    if slot.type in NAMING_TYPES:
        for place in _promising_pieces(context, slot, lines):
            yield from _read_piece(context, slot, place)
    if slot.type not in NAMING_TYPES or slot.type == "person_name":
        short = (line for line in lines if len(line.text) <= LONGEST_LINE)
        typed = [found for line in short for found in context.values(slot.type, line)]
        places = [survey.place(found.start, found.end) for found in typed]
        yield from (typed[at] for at in _best(context, slot, places, MOST_TYPED))


def _promising_pieces(context: PageContext, slot: Slot, lines: list[Block]) -> list[TextPlace]:
    survey = survey_of(context)
    longest = LONGEST_PERSON * (1 + slot.rules.many) if slot.type == "person_name" else LONGEST_NAME
    every = (place for line in lines for place in survey.pieces(line))
    pieces = [place for place in every if slot.type == "text" or place.end - place.start <= longest]
    chosen = [pieces[at] for at in _best(context, slot, pieces, PIECES_OF_MANY if slot.rules.many else PIECES)]
    if slot.rules.many and slot.type != "person_name":
        chosen += (
            entry for place in chosen if place.end - place.start <= LONGEST_NAME for entry in survey.entries(place)
        )
    return list(dict.fromkeys(chosen))[: 2 * PIECES_OF_MANY]


def _best(context: PageContext, slot: Slot, places: Sequence[TextPlace], most: int) -> list[int]:
    """Return the indexes of the most promising places, in order."""
    if len(places) <= most:
        return list(range(len(places)))
    own = standing(context, slot, [place.block for place in places])
    return highest(promise(fits_of(context, slot.owner).of(slot)[[place.cues for place in places]]) + own, most)


def _read_piece(context: PageContext, slot: Slot, place: TextPlace) -> list[Found]:
    written = context.page.text[place.start : place.end]
    text = written.strip(_EDGES).replace("\n", " ")
    start = place.start + len(written) - len(written.lstrip(_EDGES))
    if slot.type != "person_name":
        return [Found(start, start + len(text), text)] if text else []
    names = split_names(text) if slot.rules.many else list(filter(None, [read_name(text)]))
    may_be_name = text.count(" ") < MOST_NAME_WORDS and not text.endswith((".", "!", "?"))
    return [name.moved(start) for name in names] or [Found(start, start + len(text), text, 0.0)] * may_be_name
