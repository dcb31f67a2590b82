"""Takes a fitted slot's value from the page's markup where that leaves no doubt, and skips the search of the text.

That is so if a property of the main item is called what the slot is, has one value or one list, and the text agrees.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from ontocrawl.agents.context import PageContext, once_per_page
from ontocrawl.agents.ranking.cues import FieldCue, fits_of, names_the_thing, texts_of
from ontocrawl.agents.ranking.fields import MarkupField, fields_of, values_in
from ontocrawl.agents.ranking.proposals import may_be_someone, value_key
from ontocrawl.agents.ranking.survey import survey_of
from ontocrawl.agents.reasons import Reason, ReasonKind, note
from ontocrawl.agents.results import Claim, Evidence
from ontocrawl.agents.taught.locating import is_placeholder
from ontocrawl.domain import Slot
from ontocrawl.domain.default_templates import FREE_TEXT, INNER_ITEMS, NAMING_TYPES
from ontocrawl.domain.vocabulary import OWN, Measure
from ontocrawl.late import late_compile
from ontocrawl.page import OWN_REGIONS, Block, Span
from ontocrawl.page.markup import markup_of
from ontocrawl.text.folding import key
from ontocrawl.values import Found
from ontocrawl.values.found import ambiguity

#: The types that one property holds whole. A price or an address is pieced together from several.
STATED_TYPES = NAMING_TYPES | {"date", "year", "duration", "number", "quantity", "code", "phone", "email"}
#: The weight of a stated value and of a stated entry, which is what the model usually gives them.
STATED, STATED_ENTRY = 4.5, 2.8
#: A value is looked for in this many lines that have its words or digits, and recognised in the best few.
MOST_LINES, MOST_READ = 40, 6
#: A text is a list if its commas part at least this many pieces, each of at most so many words.
LEAST_PIECES, PIECE_WORDS = 3, 3
#: Markup that lists this many entries has the whole list; the text would only add other spellings of them.
STATED_LIST = 3
#: An entry of a shorter list that the text lacks has at most this many words.
LONGEST_LONE_ENTRY = 6
#: A list of people that has a less certain name, such as a newsroom's, tends to lack those whom the text names.
SURE_NAME = 0.5
#: A list's place is taught to the site if its entries are this share of the lines that are set like them.
FILLS_FORMAT = 0.8
#: The lowest heading that can be a thing's name.
NAMING_LEVEL = 3

_DIGITS = late_compile(r"[1-9]\d*")
_SHOWN = note("the text has it too")


@dataclass(slots=True)
class _Stated:
    """A value, with the names of the fields that have it and the first one's text."""

    found: Found
    text: str
    fields: list[str]


def stated_claims(context: PageContext, slot: Slot) -> list[Claim]:
    """Return a slot's claims if the page's markup leaves no doubt of them, and otherwise nothing."""
    if slot.type not in STATED_TYPES or not (values := _stated_values(context, slot)):
        return []
    if (len(values) > 1 and not slot.rules.many) or any(_is_doubtful(slot, one.found) for one in values):
        return []
    # Pages reword the entries of a list, but not a name or a figure.
    if slot.rules.many and slot.type in FREE_TEXT:
        spans = [_span_of_words(context, one.found.value) for one in values]
    elif not all(spans := [_span_of(context, slot, one) for one in values]):
        return []
    if slot.rules.many and _may_lack_entries(context, slot, values, list(filter(None, spans))):
        return []
    form = _format(context, slot, spans)
    return [_claim(slot, one, span is not None, form) for one, span in zip(values, spans, strict=True)]


def _stated_values(context: PageContext, slot: Slot) -> list[_Stated]:
    """Return the different values of the fields that name a slot, or nothing if it is unclear what commas part."""
    values: dict[str, _Stated] = {}
    for field in _naming_fields(context, slot):
        for value in field.values:
            read = values_in(context, slot, field.item, value)
            if pieces := [found for found in read if "entry" in found.traits]:
                is_list = len(pieces) >= LEAST_PIECES and all(len(p.value.split()) <= PIECE_WORDS for p in pieces)
                if len(field.values) == 1 and not is_list:
                    return []
                read = pieces if len(field.values) == 1 else read[: -len(pieces)]
            for found in read:
                stated = values.setdefault(value_key(slot, found.value), _Stated(found, value.text, []))
                stated.fields.append(field.name)
    values.pop("", None)
    return list(values.values())


def _naming_fields(context: PageContext, slot: Slot) -> Iterator[MarkupField]:
    """Yield the main item's fields whose properties say nothing but what the slot's name and description do."""
    fields, cues = _own_fields(context)
    fits, texts = fits_of(context, slot.owner).of(slot), texts_of(context).listed
    for at in fits[cues, Measure.NAMED].nonzero()[0].tolist():
        words, _, path = fields[at].cues
        is_named = fits[words, Measure.NAMED] >= OWN or _words_of(slot).issuperset(key(texts[words]).split())
        if is_named and (not path or texts[path] in INNER_ITEMS or fits[path, : Measure.RELATED].any()):
            yield fields[at]


@once_per_page
def _own_fields(context: PageContext) -> tuple[list[MarkupField], list[int]]:
    """Return the fields of the page's main item, unless that is the site, and the numbers of their properties."""
    markup = markup_of(context.page)
    if markup.main is None or markup.may_be_site(markup.main):
        return [], []
    fields = [field for field in fields_of(context)[0] if field.item is markup.main and not field.is_aside]
    return fields, [field.cues[FieldCue.PROPERTY] for field in fields]


@lru_cache(maxsize=1024)
def _words_of(slot: Slot) -> frozenset[str]:
    return frozenset(key(f"{slot.name} {slot.rules.description}").split())


def _is_doubtful(slot: Slot, found: Found) -> bool:
    if slot.type == "person_name":
        return not may_be_someone(found.value) or (slot.rules.many and found.confidence < SURE_NAME)
    return bool(ambiguity(found.value)) or is_placeholder(str(found.value))


def _may_lack_entries(context: PageContext, slot: Slot, values: list[_Stated], spans: list[Span]) -> bool:
    """Return whether the text may have entries that the markup lacks, as when that names only the first author."""
    lines = {context.page.block_at(start): end - start for start, end in spans}
    if slot.type == "person_name":
        named = {value_key(slot, one.found.value) for one in values}
        beside = (found for line in lines for found in context.values(slot.type, line) if found.confidence >= SURE_NAME)
        is_aside = any(line.hidden or line.region not in OWN_REGIONS for line in lines)
        if is_aside or any(value_key(slot, found.value) not in named for found in beside):
            return True
    if len(values) >= STATED_LIST:
        return False
    if not lines:  # a long entry may be a whole list in one string
        return any(len(str(one.found.value).split()) > LONGEST_LONE_ENTRY for one in values)
    filled = (line for line, length in lines.items() if line.region in OWN_REGIONS and 2 * length > len(line.text))
    return any(_list_length(line) > len(values) or key(line.text) == key(slot.name) for line in filled)


def _list_length(line: Block) -> int:
    """Return the number of items in the list that a line is an item of, or 0."""
    return len(line.item.parent.children) if line.item and line.item.tag == "li" and line.item.parent else 0


def _span_of(context: PageContext, slot: Slot, stated: _Stated) -> Span | None:
    """Return where the text has a value."""
    if names_the_thing(context, slot):
        return _span_of_name(context, key(stated.found.value))
    if slot.type in NAMING_TYPES:
        return _span_of_words(context, stated.found.value)
    lines = _lines_with(context, max(_DIGITS.findall(stated.text), key=len, default=stated.text))
    values = (found for line, _ in lines[:MOST_READ] for found in context.values(slot.type, line))
    wanted = value_key(slot, stated.found.value)
    return next(((found.start, found.end) for found in values if value_key(slot, found.value) == wanted), None)


def _span_of_name(context: PageContext, words: str) -> Span | None:
    """Return the page's own heading that is all of a folded name, unless it is one of several main ones."""
    headings = {line: key(line.text) for line in context.regions["heading"] if line.level <= NAMING_LEVEL}
    own = [line for line, text in headings.items() if text == words and line.region in OWN_REGIONS]
    main = {text for line, text in headings.items() if line.level == 1}
    return None if not own or (words in main and len(main) > 1) else (own[0].start, own[0].end)


def _span_of_words(context: PageContext, words: str) -> Span | None:
    return next(((start, start + len(words)) for _, start in _lines_with(context, words)), None)


def _lines_with(context: PageContext, sought: str) -> list[tuple[Block, int]]:
    """Return the lines that have a text, each with its offset: the page's own first, and of those the shortest."""
    page, found = context.page, list[tuple[Block, int]]()
    at = len(page.title)
    while len(found) < MOST_LINES and (at := page.text.find(sought, at)) >= 0:
        found.append((line := page.block_at(at), at))
        at = line.end + 1
    return sorted(found, key=lambda one: (one[0].hidden, one[0].region not in OWN_REGIONS, len(one[0].text)))


def _format(context: PageContext, slot: Slot, spans: list[Span | None]) -> int:
    """Return the format in which the text has the values, or 0 if it has none or much else stands in that too."""
    if (span := next(filter(None, spans), None)) is None:
        return 0
    survey, line = survey_of(context), context.page.block_at(span[0])
    may_hold_others = slot.rules.many and not survey.label_at(span[0])
    if may_hold_others and len(spans) < FILLS_FORMAT * len(context.layout.formats.alike(line)):
        return 0
    return survey.format_at(*span, is_ranked=not slot.rules.many)


def _claim(slot: Slot, stated: _Stated, is_shown: bool, form: int) -> Claim:
    field, weight = stated.fields[0], STATED_ENTRY if slot.rules.many else STATED
    source = Reason(ReasonKind.TEMPLATE, f"in the page's structured data as {field}", weight)
    reasons = (source, _SHOWN) if is_shown else (source,)
    evidence, places = Evidence(stated.text, field=field), (int(is_shown), len(stated.fields))
    return Claim(slot.owner, slot.name, stated.found.value, reasons, weight, evidence, None, form, None, *places)
