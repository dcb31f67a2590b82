"""The values that a list's records offer to each slot, scored by their labels and their shapes."""

import re
from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache
from itertools import takewhile
from urllib.parse import unquote

from ontocrawl.agents.candidates.text import candidates_in
from ontocrawl.agents.context import PageContext, once_per_page
from ontocrawl.agents.listings.cells import LONGEST_LABEL, PROSE, Cell, header_over, is_control, stretches
from ontocrawl.agents.listings.targets import Shape, Target, Targets
from ontocrawl.domain.vocabulary import Measure
from ontocrawl.layout import node_at
from ontocrawl.layout.records import RecordList
from ontocrawl.layout.records.shapes import kind_of, pattern_of
from ontocrawl.page import IMPLIED_HEADING, Block, Link, Span
from ontocrawl.text.folding import key
from ontocrawl.text.word_lists import word_pattern, word_set
from ontocrawl.values import Found
from ontocrawl.values.cues import name_words
from ontocrawl.values.dates.on_page import dates_in_text
from ontocrawl.values.found import ambiguity
from ontocrawl.values.names import LIKELY, name_score

#: What each measure of a label's fit is worth. Likeness of meaning counts from CHANCE on.
NAMED, HINTED, RELATED, RIVALLED, CHANCE = 4.0, 1.2, 2.5, -1.5, 0.4
#: How far each source of words is trusted, beside a header or a label.
BY_ELEMENT, BY_NEIGHBOURS, BY_ADDRESS, BY_HEADING = 0.7, 0.8, 0.7, 0.6
#: What a value of a slot's type is worth with no label, if no other slot has that type.
UNLABELLED = {
    "date": 2.0,
    "time": 2.0,
    "money": 2.0,
    "email": 2.0,
    "phone": 1.5,
    "postal_address": 2.0,
    "opening_hours": 1.5,
    "image": 1.5,
    "duration": 1.2,
    "quantity": 1.2,
    "choice": 1.0,
    "place": 0.5,
    "year": 0.5,
    "person_name": 0.2,
}
#: What a value gains by filling its cell, and loses in running text, in another role, and for each like it before it.
FILLING, IN_PROSE, OTHER_ROLE, LATER, MOST_LATER = 0.8, -1.8, -2.5, -0.25, 3
#: What a name is worth as such, and gains by being a heading, linked, bold or the first text of its record.
ANY_NAME, HEADING, LINKED, BOLD, FIRST = 1.0, 1.2, 0.8, 0.4, 0.45
#: What it loses by being one word. Its next two words each win back WHOLE.
ONE_WORD = -0.4
#: What it gains by having the class's own word.
OF_CLASS = 0.8
#: What an identifier, a building's name and running text are worth to a slot of that shape.
SHAPED = 1.3
#: What an identifier gains by its share of digits, and of its cell.
DIGITS, WHOLE = 0.4, 0.3
#: What any link is worth to a class's only slot for links.
ANY_LINK = 1.0
#: What a label costs that says nothing for the slot, and a hidden line.
FOREIGN_LABEL, HIDDEN = -0.5, -0.4
#: A sentence has more words in lower case than this.
SENTENCE_WORDS = 3
#: A date may be set in up to three lines of at most this many characters.
BADGE_LINE = 10
LONGEST_NAME, SHORTEST_PROSE, LONGEST_CODE = 300, 50, 32

#: The types whose values a label can point out though the recogniser doesn't know them.
_NAMED_TYPES = ("person_name", "organization_name")
_HARMLESS_ROLES = (None, "published")
#: A sum by the month or by the unit yields to a plain one, but may be all that a record has.
_RATE_ROLES = ("instalment", "unit_price")
_PART_BREAK = re.compile(r"[,;] | [|·•–—-] |[()\[\]]|: ")
_CODE_BREAK = re.compile(r",? and |[,;] | & ")
_CODE = re.compile(r"(?<!\S)(?:[A-Z&.]{2,6} )*\S*\d\S*(?:(?: [A-Z][\w&.]{0,5}){0,4} \S*\d\S*)*")
#: A volume, a series and a place in it: "12 Phys. Rev. 345".
_SERIAL_REFERENCE = re.compile(r"\d+ \D+ \d+(?:\(\w\))?")
_WORDS_BEFORE = re.compile(r"(?:[^\W\d_]+\W{1,3}){1,2}$")
_WORD_AFTER = re.compile(r" ?[^\W\d_]+")
_ADDRESS_WORD = re.compile(r"[A-Z]?[a-z]{2,}|[A-Z]{2,}(?![a-z])")


@dataclass(slots=True, eq=False)
class Option:
    """A value that a record offers to a slot. Its counterparts in the other records have the same `column`."""

    target: Target
    record: int
    column: Hashable
    found: Found
    score: float
    #: What speaks for it but for words: its type or shape.
    why: str
    #: The words around it: where each stands, its text, and how far it is trusted.
    cues: Sequence[tuple[str, str, float]] = ()
    #: The best of those, in words, and what it has added to the score.
    cue: str = ""
    gain: float = 0.0
    is_labelled: bool = False
    #: Whether it is its record's first text, and so may be its name under any header.
    is_first: bool = False
    #: The further values of a slot of many.
    more: list[Found] = field(default_factory=list)


def weigh_cues(context: PageContext, targets: Targets, options: Sequence[Option]) -> None:
    """Add to each option's score what the best of its cues says for its slot."""
    known = _known_fits(context, targets.vocabulary)
    if new := list({text for option in options for _, text, _ in option.cues if text not in known}):
        fits = targets.vocabulary.fit(new, context.scan.conventions.language or "")
        gains = NAMED * fits[:, :, Measure.NAMED] + HINTED * fits[:, :, Measure.HINTED]
        gains += RELATED * (fits[:, :, Measure.RELATED] - CHANCE).clip(0)
        for target in targets.all:  # a cell has both words and links, so those are no rivals
            rivals = [other.term for other in targets.all if other.is_link == target.is_link]
            named = fits[:, :, Measure.NAMED]
            gains[:, target.term] += RIVALLED * (named[:, rivals].max(1) - named[:, target.term])
            if target.shape is Shape.NAME:
                labels = word_set(__package__, "name_slots") | targets.singulars
                gains[[key(text) in labels for text in new], target.term] += NAMED / 2
            elif target.shape is Shape.CODE:
                are_codes = [key(text).rpartition(" ")[2] in word_set(__package__, "code_slots") for text in new]
                gains[are_codes, target.term] = gains[are_codes, target.term].clip(0) + NAMED / 2
        known.update(zip(new, gains.tolist(), strict=True))
    for option in options:
        said = [(trust * known[text][option.target.term], where, text) for where, text, trust in option.cues if text]
        gain, where, text = max(said, default=(0.0, "", ""))
        against = min((own for own, place, _ in said if place in ("header", "label")), default=None)
        if gain > 0:
            option.gain, option.cue = gain, f'its {where} "{" ".join(text.split())[:LONGEST_LABEL]}"'
        option.is_labelled = against is not None
        option.score += option.gain
        if against is not None and gain < -FOREIGN_LABEL:
            option.score += min(against, 0 if option.target.is_link or option.is_first else FOREIGN_LABEL)


@once_per_page
def _known_fits(context: PageContext, vocabulary: object) -> dict[str, list[float]]:
    return {}


def _cues(cell: Cell) -> list[tuple[str, str, float]]:
    return [("header", cell.header, 1.0), ("label", cell.label, 1.0), ("element", cell.element, BY_ELEMENT)]


def typed_options(context: PageContext, target: Target, cells: Sequence[Cell]) -> Iterator[Option]:
    """Yield the values of a slot's type in one record's cells."""
    slot, text, seen = target.slot, context.page.text, 0
    base = UNLABELLED.get(slot.type, 0.0) if target.is_sole else -FILLING
    for cell in cells:
        is_prose = cell.end - cell.start > PROSE
        if is_prose and slot.type in (*_NAMED_TYPES, "place", "number"):
            continue
        values = [value for value in values_in(context, target, cell) if not ambiguity(value.value)]
        if slot.type in _NAMED_TYPES and not is_prose and not any(map(str.isdigit, text[cell.start : cell.end])):
            values = values or [Found(cell.start, cell.end, text[cell.start : cell.end], 0.0)]
        for at, found in enumerate(values[:1] if slot.rules.many else values):
            share = min((found.end - found.start) / (cell.end - cell.start), 1)
            score = base + FILLING * share + LATER * min(max(seen, at), MOST_LATER) + HIDDEN * cell.line.hidden
            score += IN_PROSE * (is_prose and found.start - cell.start > PROSE / 2) - (1 - found.confidence)
            score += _by_role(context, target, found)
            if slot.type == "number" and not target.counts and _is_tally(text, cell, found):
                continue
            beside = _words_beside(context, found, slot.type == "number")
            cues = [*_cues(cell), ("neighbouring words", beside, BY_NEIGHBOURS)]
            why = f"a value of type {slot.type}"
            more = values[1:] if slot.rules.many else []
            yield Option(target, cell.record, (cell.column, at), found, score, why, cues, more=more)
            seen += slot.type in UNLABELLED and slot.type not in _NAMED_TYPES


def _by_role(context: PageContext, target: Target, found: Found) -> float:
    """Return what a value gains by having the role that its slot asks for, or loses by another: a former price."""
    slot = target.slot
    role = slot.kind.role(context.scan, found) if slot.kind.role and slot.type != "person_name" else None
    if role and role == target.role:
        return SHAPED + FILLING
    if role in _RATE_ROLES:
        return FOREIGN_LABEL + LATER
    wants_aside = slot.type == "money" and target.role not in (None, *_RATE_ROLES)
    return OTHER_ROLE * (role not in _HARMLESS_ROLES or "struck" in found.traits or wants_aside)


def _is_tally(text: str, cell: Cell, found: Found) -> bool:
    """Return whether a number counts something beside its element's subject, as "(37)" after a row of stars does."""
    is_bracketed = text[found.start - 1 : found.start] + text[found.end : found.end + 1] == "()"
    return is_bracketed or not word_set(__package__, "tallies").isdisjoint(cell.element.partition("\n")[0].split())


def values_in(context: PageContext, target: Target, cell: Cell) -> list[Found]:
    """Return the values of a slot's type that begin in a cell."""
    values = (candidate.found for candidate in candidates_in(context, target.slot, cell.line))
    own = [found for found in values if cell.start <= found.start < cell.end]
    return own or (_badge(context, cell.line) if target.slot.type == "date" and cell.start == cell.line.start else [])


@once_per_page
def _badge(context: PageContext, line: Block) -> list[Found]:
    """Return the date that opens in a line and is set in several short ones, as on a calendar's leaf."""
    lines = list(takewhile(lambda one: len(one.text) <= BADGE_LINE, context.page.blocks[line.index : line.index + 3]))
    if (
        len(lines) < 2
        or not any(one.text.isdecimal() for one in lines)
        or any(context.values("date", one) for one in lines)
    ):
        return []
    dates = dates_in_text(context.scan, " ".join(one.text for one in lines))
    return [found.moved(line.start) for found in dates[:1] if found.start < len(line.text) < found.end]


def _words_beside(context: PageContext, found: Found, with_unit: bool) -> str:
    """Return the two words before a value, and for a number the word after it: "3 bedrooms"."""
    text, line = context.page.text, context.page.block_at(found.start)
    if with_unit and (after := _WORD_AFTER.match(text, found.end, line.end)):
        return after[0]
    before = _WORDS_BEFORE.search(text, max(line.start, found.start - LONGEST_LABEL), found.start)
    return before[0] if before else ""


def code_options(context: PageContext, target: Target, cells: Sequence[Cell], taken: list[Span]) -> Iterator[Option]:
    """Yield the identifiers in one record's cells: whole cells with digits, and such parts of longer ones."""
    text, is_sure = context.page.text, target.shape is Shape.CODE
    for cell in cells:
        for at, (start, end, share) in enumerate(_codes(context, cell, taken)):
            value = text[start:end]
            digits = sum(map(str.isdigit, value)) / len(value)
            is_count = len(value.strip(".")) < 4 or kind_of(value) in ("year", "price", "date")
            fits = is_sure != bool(_SERIAL_REFERENCE.fullmatch(value))
            score = SHAPED * fits + DIGITS * digits * is_sure + (WHOLE * share) + HIDDEN * cell.line.hidden
            score += FOREIGN_LABEL * (text[start - 2 : start].strip().isalpha()) + OTHER_ROLE * is_count * (
                not cell.header
            )
            found = Found(start, end, value)
            cues = [*_cues(cell), ("neighbouring words", _words_beside(context, found, False), BY_NEIGHBOURS)]
            cues = cues if share == 1 else cues[1:]
            yield Option(target, cell.record, (cell.column, at), found, score, "an identifier", cues)


def _codes(context: PageContext, cell: Cell, taken: list[Span]) -> Iterator[tuple[int, int, float]]:
    """Yield the spans of a cell's identifiers, each with its share of the cell."""
    text = context.page.text
    for start, end in stretches(context, cell.start, cell.end, taken):
        whole = text[start:end]
        if (start, end) == (cell.start, cell.end) and is_code(whole) and _is_one_kind(whole):
            yield start, end, 1.0
            continue
        end = min(end, start + PROSE)
        breaks = [match.span() for match in _PART_BREAK.finditer(text, start, end)]
        for first, last in stretches(context, start, end, breaks):
            for match in _CODE.finditer(text[first:last]):
                is_at_edge = match.start() == 0 or (match.end() == last - first and cell.end - cell.start <= PROSE)
                if is_at_edge and len(match[0]) <= LONGEST_CODE and is_code(match[0]):
                    yield first + match.start(), first + match.end(), len(match[0]) / (cell.end - cell.start + 1)


def _is_one_kind(text: str) -> bool:
    """Return whether a text is one identifier, a row of like ones, or bare numbers."""
    parts = _CODE_BREAK.split(text)
    return len({pattern_of(part) for part in parts}) == 1 and " (" not in text


def is_code(text: str) -> bool:
    """Return whether a text is more of an identifier than of words."""
    return 4 * sum(map(str.isdigit, text)) >= len(text) and not re.search(r"[a-z]{5}", text)


def text_options(
    context: PageContext, targets: Targets, target: Target, cells: Sequence[Cell], taken: list[Span]
) -> Iterator[Option]:
    """Yield the stretches of one record's cells that other slots have not `taken`."""
    page, is_first = context.page, True
    for cell in cells:
        is_prose = target.shape is Shape.PROSE and cell.end - cell.start > SHORTEST_PROSE
        own = [span for span in taken if not is_prose or span[0] <= cell.start or span[1] >= cell.end]
        for at, (start, end) in enumerate(stretches(context, cell.start, cell.end, own)):
            if target.shape is Shape.NAME:
                start, end = _name_within(context, start, end)
            value, cues = page.text[start:end], _cues(cell)
            is_label = page.text.startswith(":", end) and (end + 1 >= cell.line.end or " " not in value)
            if is_label or is_control(context.folded[start:end]):
                continue
            score, why = HIDDEN * cell.line.hidden + LATER * at, "a text"
            if target.shape is Shape.NAME:
                if len(value) < 3 or is_code(value) or (value[0].islower() and start > cell.start):
                    continue
                score, why = score + _prominence(context, target, cell, start, end) + FIRST * is_first, "a name"
                score += OF_CLASS * (not targets.singulars.isdisjoint(context.folded[start:end].split()))
            elif target.shape is Shape.PROSE:
                score, why = score + SHAPED * min(len(value) / SHORTEST_PROSE, 1) + WHOLE * is_prose, "running text"
                score += IN_PROSE * (0 < cell.line.level < IMPLIED_HEADING or " " not in value)
                score += FOREIGN_LABEL * (context.scan.link_over(Found(start, end, None)) is not None)
            elif target.shape is Shape.PREMISES and len(value) < PROSE / 2 and not value[0].islower():
                signs = names_premises(value) + FILLING * precedes_address(context, end)
                signs += target.takes_towns and is_town(context, cell.line, start, end)
                score, why = score + (SHAPED + WHOLE) * signs, "the name of a place"
            elif len(value) > PROSE:
                score += IN_PROSE
            found, is_name = Found(start, end, value), target.shape is Shape.NAME
            yield Option(target, cell.record, (cell.column, at), found, score, why, cues, is_first=is_first and is_name)
            is_first = False


def _name_within(context: PageContext, start: int, end: int) -> Span:
    """Return the linked or bold words that open a longer stretch, or else its first clause if it is running text."""
    page = context.page
    links = ((link.start, link.end) for link in context.scan.links_in(start, start + 1))
    for first, last in links:
        if (
            first == start
            and start + LONGEST_LABEL / 4 < last < end
            and not page.text[last : last + 2].strip().islower()
        ):
            return start, last
    if end - start > PROSE and (stop := page.text.find("; ", start, start + PROSE)) > 0:
        return start, stop
    return start, end


def _prominence(context: PageContext, target: Target, cell: Cell, start: int, end: int) -> float:
    line, value = cell.line, context.page.text[start:end]
    is_linked = context.scan.link_over(Found(start, start + 1, None)) is not None
    score = ANY_NAME + HEADING * (0 < line.level < IMPLIED_HEADING) + LINKED * is_linked
    score += BOLD * (line.bold or node_at(line, start, end).tag in ("b", "strong"))
    is_sentence = value.endswith((".", "?", "!")) and sum(map(str.islower, value.split())) > SENTENCE_WORDS
    score += IN_PROSE * (is_sentence and not is_linked and not line.level)
    score += IN_PROSE * (len(value) > LONGEST_NAME or (len(value) > PROSE and not is_linked and not line.level))
    score += WHOLE * min(value.count(" "), 2) + ONE_WORD + IN_PROSE * bool(kind_of(value))
    if target.slot.type == "person_name":
        score += 2 * (name_score(value) - LIKELY)
    return score


def is_town(context: PageContext, line: Block, start: int, end: int) -> bool:
    """Return whether a span of a line is little but a known place's name."""
    places = (place for place in context.values("place", line) if "unlisted" not in place.traits)
    return any(place.start == start and 2 * (place.end - start) > end - start for place in places)


def precedes_address(context: PageContext, end: int) -> bool:
    """Return whether a street address follows an offset at once, on its line or the next."""
    addresses = context.values("postal_address", context.page.block_at(end + 2))
    return any(0 <= found.start - end <= len(" at (") and "street" in found.traits for found in addresses)


def names_premises(text: str) -> bool:
    """Return whether a text has a word for a building or a room."""
    return bool(premises_pattern().search(text))


@cache
def premises_pattern() -> re.Pattern[str]:
    return re.compile(rf"\b(?=[A-Z])(?i:{word_pattern(__package__, 'premises')})\b")


def link_options(
    context: PageContext, target: Target, records: RecordList, cells: Sequence[Sequence[Cell]], names: dict[int, Span]
) -> Iterator[Option]:
    """Yield the links of each record. `names` are the spans of the records' names."""
    is_own = target.shape is Shape.OWN_LINK
    for number, links in enumerate(records.links):
        links = [link for link in links if leads_away(context, link)]
        name, is_only = names.get(number), len({link.url for link in links}) == 1
        lines = context.page.blocks_in(*records.records[number][:2])
        heading = None if any(line.level for line in lines) else context.layout.sections.at(lines[0]).heading
        places = Counter[Hashable]()
        for link in links:
            cell = next((cell for cell in cells[number] if cell.start < link.end and link.start < cell.end), None)
            is_on_name = bool(name and link.start < name[1] and name[0] < link.end)
            score = (is_own or target.is_sole) * (ANY_LINK + WHOLE * is_only + (WHOLE + is_own) * is_on_name)
            cues = _link_cues(context, link)
            cues += _cues(cell)[:2] if cell else []
            cues += [("heading", heading.text[:PROSE], BY_HEADING)] if heading and is_only else []
            column = cell.column if cell else None
            places[column] += 1
            why = "the link on the name" if is_on_name else "a link"
            found = Found(link.start, link.end, link.url)
            yield Option(target, number, (column, places[column]), found, score, why, cues)


def leads_away(context: PageContext, link: Link) -> bool:
    """Return whether a link leads to another document."""
    return link.url.startswith(("http", "file:")) and link.url.partition("#")[0] != context.page.url


def _link_cues(context: PageContext, link: Link) -> list[tuple[str, str, float]]:
    address = " ".join(
        _ADDRESS_WORD.findall(unquote(link.url.partition("://")[2].partition("/")[2].rpartition("/")[2]))
    )
    cues = [
        ("link text", " ".join(_ADDRESS_WORD.findall(link.text[:PROSE])) or link.text[:PROSE], 1.0),
        ("address", address, BY_ADDRESS),
    ]
    if node := link.node:
        hints = (
            inner.attrs.get(name) for inner in (node, *node.children[:2]) for name in ("title", "alt", "aria-label")
        )
        cues.append(("tooltip", "\n".join(filter(None, hints))[:PROSE], BY_NEIGHBOURS))
        cues.append(("element", " ".join(name_words(node)), BY_ELEMENT))
        cues.append(("header", header_over(context, node), 1.0))
    return cues
