"""The options of a slot that holds words: a name, an identifier, a place, running text or anything labelled."""

import re
from collections.abc import Iterator, Sequence
from functools import cache

from ontocrawl.agents.context import PageContext
from ontocrawl.agents.listings.cells import LONGEST_LABEL, PROSE, Cell, is_control, stretches
from ontocrawl.agents.listings.options import (
    BY_NEIGHBOURS,
    FILLING,
    FOREIGN_LABEL,
    HIDDEN,
    IN_PROSE,
    LATER,
    OTHER_ROLE,
    SHAPED,
    WHOLE,
    Option,
    cell_cues,
    words_beside,
)
from ontocrawl.agents.listings.targets import Target, Targets, ValueShape
from ontocrawl.late import late_compile
from ontocrawl.layout import node_at
from ontocrawl.layout.records.shapes import kind_of, pattern_of
from ontocrawl.page import IMPLIED_HEADING, Block, Span
from ontocrawl.text.word_lists import word_pattern
from ontocrawl.values import Found
from ontocrawl.values.names import LIKELY, name_score

#: What a name is worth as such, and gains by being a heading, linked, bold or the first text of its record.
ANY_NAME, HEADING, LINKED, BOLD, FIRST = 1.0, 1.2, 0.8, 0.4, 0.45
#: What it loses by being one word. Its next two words each win back WHOLE.
ONE_WORD = -0.4
#: What it gains by having the class's own word.
OF_CLASS = 0.8
#: What an identifier gains by its share of digits.
DIGITS = 0.4
#: A sentence has more words in lower case than this.
SENTENCE_WORDS = 3
LONGEST_NAME, SHORTEST_PROSE = 300, 50
SHORTEST_CODE, LONGEST_CODE = 4, 32

_PART_BREAK = late_compile(r"[,;] | [|·•–—-] |[()\[\]]|: ")
_CODE_BREAK = late_compile(r",? and |[,;] | & ")
_CODE = late_compile(r"(?<!\S)(?:[A-Z&.]{2,6} )*\S*\d\S*(?:(?: [A-Z][\w&.]{0,5}){0,4} \S*\d\S*)*")
#: A volume, a series and a place in it: "12 Phys. Rev. 345".
_SERIAL_REFERENCE = late_compile(r"\d+ \D+ \d+(?:\(\w\))?")


def code_options(context: PageContext, target: Target, cells: Sequence[Cell], taken: list[Span]) -> Iterator[Option]:
    """Yield the identifiers in one record's cells: whole cells with digits, and such parts of longer ones."""
    text, is_sure = context.page.text, target.shape is ValueShape.CODE
    for cell in cells:
        for at, (start, end, share) in enumerate(_codes(context, cell, taken)):
            value = text[start:end]
            digits = sum(map(str.isdigit, value)) / len(value)
            is_count = len(value.strip(".")) < SHORTEST_CODE or kind_of(value) in ("year", "price", "date")
            follows_word = text[start - 2 : start].strip().isalpha()
            fits = is_sure != bool(_SERIAL_REFERENCE.fullmatch(value))
            score = SHAPED * fits + DIGITS * digits * is_sure + WHOLE * share + HIDDEN * cell.line.hidden
            score += FOREIGN_LABEL * follows_word + OTHER_ROLE * (is_count and not cell.header)
            found = Found(start, end, value)
            cues = [*cell_cues(cell), ("neighbouring words", words_beside(context, found, False), BY_NEIGHBOURS)]
            cues = cues if share == 1 else cues[1:]
            yield Option(target, cell.record, (cell.column, at), found, score, "an identifier", cues)


def _codes(context: PageContext, cell: Cell, taken: list[Span]) -> Iterator[tuple[int, int, float]]:
    """Yield the spans of a cell's identifiers, each with its share of the cell."""
    text = context.page.text
    for start, end in stretches(context, cell.start, cell.end, taken):
        whole = text[start:end]
        if (start, end) == (cell.start, cell.end) and _is_code(whole) and _is_one_kind(whole):
            yield start, end, 1.0
            continue
        end = min(end, start + PROSE)
        breaks = [match.span() for match in _PART_BREAK.finditer(text, start, end)]
        for first, last in stretches(context, start, end, breaks):
            for match in _CODE.finditer(text[first:last]):
                is_at_edge = match.start() == 0 or (match.end() == last - first and cell.end - cell.start <= PROSE)
                if is_at_edge and len(match[0]) <= LONGEST_CODE and _is_code(match[0]):
                    yield first + match.start(), first + match.end(), len(match[0]) / (cell.end - cell.start + 1)


def _is_one_kind(text: str) -> bool:
    """Return whether a text is one identifier, a row of like ones, or bare numbers."""
    parts = _CODE_BREAK.split(text)
    return len({pattern_of(part) for part in parts}) == 1 and " (" not in text


def _is_code(text: str) -> bool:
    """Return whether a text is more of an identifier than of words."""
    return 4 * sum(map(str.isdigit, text)) >= len(text) and not re.search(r"[a-z]{5}", text)


def text_options(
    context: PageContext, targets: Targets, target: Target, cells: Sequence[Cell], taken: list[Span]
) -> Iterator[Option]:
    """Yield the stretches of one record's cells that other slots have not `taken`."""
    page, is_first = context.page, True
    for cell in cells:
        is_prose = target.shape is ValueShape.PROSE and cell.end - cell.start > SHORTEST_PROSE
        own = [span for span in taken if not is_prose or span[0] <= cell.start or span[1] >= cell.end]
        for at, (start, end) in enumerate(stretches(context, cell.start, cell.end, own)):
            if target.shape is ValueShape.NAME:
                start, end = _name_within(context, start, end)
            value, cues = page.text[start:end], cell_cues(cell)
            is_label = page.text.startswith(":", end) and (end + 1 >= cell.line.end or " " not in value)
            if is_label or is_control(context.folded[start:end]):
                continue
            score, why = HIDDEN * cell.line.hidden + LATER * at, "a text"
            if target.shape is ValueShape.NAME:
                if len(value) < 3 or _is_code(value) or (value[0].islower() and start > cell.start):
                    continue
                score, why = score + _prominence(context, target, cell, start, end) + FIRST * is_first, "a name"
                score += OF_CLASS * (not targets.singulars.isdisjoint(context.folded[start:end].split()))
            elif target.shape is ValueShape.PROSE:
                score, why = score + SHAPED * min(len(value) / SHORTEST_PROSE, 1) + WHOLE * is_prose, "running text"
                score += IN_PROSE * (0 < cell.line.level < IMPLIED_HEADING or " " not in value)
                score += FOREIGN_LABEL * (context.scan.link_over(Found(start, end, None)) is not None)
            elif target.shape is ValueShape.PREMISES and len(value) < PROSE / 2 and not value[0].islower():
                signs = _names_premises(value) + FILLING * _precedes_address(context, end)
                signs += target.takes_towns and is_town(context, cell.line, start, end)
                score, why = score + (SHAPED + WHOLE) * signs, "the name of a place"
            elif len(value) > PROSE:
                score += IN_PROSE
            found, is_name = Found(start, end, value), target.shape is ValueShape.NAME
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


def _precedes_address(context: PageContext, end: int) -> bool:
    """Return whether a street address follows an offset at once, on its line or the next."""
    addresses = context.values("postal_address", context.page.block_at(end + 2))
    return any(0 <= found.start - end <= len(" at (") and "street" in found.traits for found in addresses)


def _names_premises(text: str) -> bool:
    """Return whether a text has a word for a building or a room."""
    return bool(premises_pattern().search(text))


@cache
def premises_pattern() -> re.Pattern[str]:
    return re.compile(rf"\b(?=[A-Z])(?i:{word_pattern(__package__, 'premises')})\b")
