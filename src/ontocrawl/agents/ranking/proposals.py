"""Proposes a slot's values on a page. All the places that state one value, in text or markup, are one proposal."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from itertools import islice

import numpy as np

from ontocrawl.agents.candidates.markup_fields import read_field
from ontocrawl.agents.context import PageContext, once_per_page
from ontocrawl.agents.ranking.survey import LONGEST_LINE, LONGEST_VALUE, Cue, FieldCue, FieldPlace, TextPlace, survey_of
from ontocrawl.agents.results import Claim
from ontocrawl.domain import Slot
from ontocrawl.domain.default_templates import NAMING_TYPES
from ontocrawl.domain.default_words import lead_words
from ontocrawl.domain.vocabulary import Measure, naming_slot, vocabulary_of
from ontocrawl.layout import Tie
from ontocrawl.page import Block, Region
from ontocrawl.text.vectors import Floats
from ontocrawl.text.word_lists import word_pattern, word_set
from ontocrawl.values import Found
from ontocrawl.values.found import ambiguity
from ontocrawl.values.names import read_name, split_names
from ontocrawl.values.numbers.prices import is_related

#: The spans without a shape of their own that are proposed for a slot of one value, and of many.
PIECES, PIECES_OF_MANY = 40, 160
#: The most typed values in the text that are proposed, and the most fields of markup.
MOST_TYPED, MOST_FIELDS = 40, 60
#: The lines around a page's subject are proposed whatever their words.
NEAR_SUBJECT = 6
#: The lines in which they are looked for.
LINES, LINES_OF_MANY = 36, 90
LONGEST_NAME, LONGEST_PERSON = 200, 60
#: Text that is not recognised as a person's name, such as a newsroom's, may stand for one if it is this short.
MOST_NAME_WORDS = 4
#: What each cue counts in choosing the spans to propose, by `Cue`, and what each `Measure` of it does.
CUE_SHARES = np.array([1.0, 0.9, 0.6, 0.8, 0.4, 0.7, 0.9, 0.6, 0.7], np.float32)
MEASURE_SHARES = np.array([1.0, 0.6, 0.5, -0.2], np.float32)

#: The tops of the usual scales of scores.
SCALES = (5, 10, 100)
#: Pages are full of values of these types, so they are looked for in promising lines only.
EVERYWHERE = frozenset({"person_name", "number", "quantity", "url", "year", "place", "code", "duration"})

_ADDRESS = re.compile(r"https?:|www\.|\S*/\S*/\S*$")
_NO_NAME = re.compile(r"\d[.:/]\d|\bwww\.")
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


class Fits:
    """How well each text of a page's survey fits each slot of a class."""

    def __init__(self, context: PageContext, cls: str) -> None:
        self._context, self._texts = context, survey_of(context).texts
        self._vocabulary, self._places = vocabulary_of(context.domain, cls)
        self._known = np.zeros((0, len(self._vocabulary.terms), len(Measure)), np.float32)

    def of(self, slot: Slot | None) -> Floats:
        """Return an array by the number of a text and by `Measure`, for a slot or for the class itself."""
        if len(self._texts) > len(self._known):
            new = self._vocabulary.fit(list(islice(self._texts, len(self._known), None)), self._context.page.language)
            self._known = np.concatenate([self._known, new])
        return self._known[:, self._places[slot.name] if slot else -1]


@once_per_page
def fits_of(context: PageContext, cls: str) -> Fits:
    return Fits(context, cls)


def names_the_thing(context: PageContext, slot: Slot) -> bool:
    """Return whether a slot holds what the thing is called, as its `name` or `title` does."""
    return slot is naming_slot(context.domain, slot.owner)


def promise(fits: Floats, places: Sequence[TextPlace]) -> Floats:
    """Return how strongly each place's cues point to the slot."""
    by_cue = (fits @ MEASURE_SHARES)[np.array([place.cues for place in places], np.intp).reshape(-1, len(Cue))]
    by_cue *= CUE_SHARES
    total: Floats = by_cue.max(1) + 0.15 * by_cue.sum(1)
    return total


def proposals_for(context: PageContext, slot: Slot, written: Iterable[Claim]) -> list[Proposal]:
    """Return the values that the slot could have. `written` are the claims of its templates."""
    survey, proposals = survey_of(context), dict[str, Proposal]()

    def proposal(found: Found, text: str) -> Proposal:
        # Markup and text state one sum, although only the markup may say which dollar it is in.
        key = (
            str(found.value["amount"]) if slot.type == "money" and not ambiguity(found.value) else slot.key(found.value)
        )
        if (known := proposals.get(key)) is None:
            known = proposals[key] = Proposal(found, text)
        return known

    for place, found in _in_markup(context, slot):
        proposal(found, found.value if isinstance(found.value, str) else place.value.text).fields.append(place)
    for found in _in_text(context, slot):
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
        elif slot.type == "person_name" and _ADDRESS.match(evidence.quote):
            continue
        own = proposal(found, evidence.quote if evidence.field else context.page.text[found.start : found.end])
        if own.written is None or claim.weight > own.written.weight:
            own.written = claim
        if not evidence.field and all(place.start != found.start for place, _ in own.spans):
            own.spans.append((survey.place(found.start, found.end), found))
    proposals.pop("", None)
    return [proposal for proposal in proposals.values() if slot.type != "person_name" or _may_be_someone(proposal)]


def _may_be_someone(proposal: Proposal) -> bool:
    """Return False for a text that stands where a name would, but is a placeholder, a lead-in, a date or an address."""
    text = proposal.text.lower()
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


def _in_markup(context: PageContext, slot: Slot) -> Iterator[tuple[FieldPlace, Found]]:
    places = survey_of(context).fields
    if not places:
        return
    fits = fits_of(context, slot.owner).of(slot)[np.array([place.cues for place in places])]
    cues = fits @ MEASURE_SHARES
    strength = cues[:, 0] + 0.5 * cues[:, 1:].max(1)
    most = MOST_FIELDS if slot.rules.many or slot.type not in NAMING_TYPES else MOST_FIELDS // 3
    for at in _highest(strength, most):
        place, text = places[at], places[at].value.text
        is_unasked = place.is_aside and not fits[at, FieldCue.PATH, Measure.NAMED]
        if is_unasked or len(text) > (LONGEST_VALUE if slot.type == "text" else LONGEST_NAME):
            continue
        if slot.type not in NAMING_TYPES:
            yield from ((place, found) for found in read_field(context, slot, place.item, place.value)[:2])
        elif not _ADDRESS.match(text):
            yield from ((place, found) for found in _as_names(context, slot, place))


def _as_names(context: PageContext, slot: Slot, place: FieldPlace) -> list[Found]:
    text = place.value.text
    if slot.type == "person_name":
        names = split_names(text)
        is_one = len(names) < 2 and " " not in text
        return names if names and not is_one else [Found(0, len(text), text, names[0].confidence if names else 0.0)]
    whole = read_field(context, slot, place.item, place.value) if slot.type != "organization_name" else []
    pieces = [piece.strip() for piece in text.split(",")] if slot.rules.many and "," in text else []
    entries = [Found(1, 1, piece, traits=frozenset({"entry"})) for piece in pieces if piece]
    return [*(whole or [Found(0, len(text), text)]), *entries]


def _in_text(context: PageContext, slot: Slot) -> Iterator[Found]:
    survey = survey_of(context)
    if slot.type in NAMING_TYPES:
        for place in _promising_pieces(context, slot):
            yield from _read_piece(context, slot, place)
    if slot.type not in NAMING_TYPES or slot.type == "person_name":
        lines = _promising_lines(context, slot) if slot.type in EVERYWHERE else survey.lines
        short = (line for line in lines if len(line.text) <= LONGEST_LINE)
        typed = [found for line in short for found in context.values(slot.type, line)]
        places = [survey.place(found.start, found.end) for found in typed]
        yield from (typed[at] for at in _best(context, slot, places, MOST_TYPED))


@once_per_page
def _promising_lines(context: PageContext, slot: Slot) -> list[Block]:
    """Return the lines that the slot's words point to, or that are near the page's subject, in order."""
    survey, most = survey_of(context), LINES_OF_MANY if slot.rules.many else LINES
    if len(survey.lines) <= most:
        return survey.lines
    cues = np.array(survey.line_cues)
    words, headings, names = (fits_of(context, slot.owner).of(slot) @ MEASURE_SHARES)[cues].T
    signs = np.array([words, 0.9 * np.roll(words, 1), 0.4 * np.roll(words, -1), 0.7 * headings, 0.8 * names])
    strength = signs.max(0) + 0.15 * signs.sum(0) + _standing(context, slot, survey.lines)
    return [survey.lines[at] for at in _highest(strength, most)]


def _promising_pieces(context: PageContext, slot: Slot) -> list[TextPlace]:
    survey = survey_of(context)
    longest = LONGEST_PERSON * (1 + slot.rules.many) if slot.type == "person_name" else LONGEST_NAME
    every = (place for line in _promising_lines(context, slot) for place in survey.pieces(line))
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
    standing = _standing(context, slot, [place.block for place in places])
    return _highest(promise(fits_of(context, slot.owner).of(slot), places) + standing, most)


def _standing(context: PageContext, slot: Slot, lines: Sequence[Block]) -> Floats:
    """Return what speaks for some lines whatever their words: nearness to the subject, and for a name prominence."""
    subject = survey_of(context).subject
    distances = np.abs(np.array([line.index for line in lines], np.float32) - (subject.index if subject else 0))
    nearness = (1 / (1 + distances / NEAR_SUBJECT)).astype(np.float32)
    if not names_the_thing(context, slot):
        return 0.6 * nearness
    return nearness + np.array([(0 < line.level < 4) + 2 * (line.region is Region.TITLE) for line in lines], np.float32)


def _highest(strength: Floats, most: int) -> list[int]:
    chosen: list[int] = np.sort(np.argsort(-strength, kind="stable")[:most]).tolist()
    return chosen


def _read_piece(context: PageContext, slot: Slot, place: TextPlace) -> list[Found]:
    written = context.page.text[place.start : place.end]
    text = written.strip(_EDGES).replace("\n", " ")
    start = place.start + len(written) - len(written.lstrip(_EDGES))
    if slot.type != "person_name":
        return [Found(start, start + len(text), text)] if text else []
    names = split_names(text) if slot.rules.many else list(filter(None, [read_name(text)]))
    may_be_name = text.count(" ") < MOST_NAME_WORDS and not text.endswith((".", "!", "?"))
    return [name.moved(start) for name in names] or [Found(start, start + len(text), text, 0.0)] * may_be_name
