"""Whether a page says yes or no to a concept: by an answer ("Dogs: no"), or by how it names it ("No dogs")."""

from collections.abc import Iterator
from functools import partial

from ontocrawl.agents.context import Candidate, PageContext, once_per_page
from ontocrawl.late import late_compile
from ontocrawl.layout import Tie
from ontocrawl.page import Block, Region, Span
from ontocrawl.text.word_lists import word_pattern
from ontocrawl.values import Found
from ontocrawl.values.yes_no import CROSSES, DENIED, GRANTED, NO, TICKS, YES, find_answer

#: The most occurrences of a concept that are looked at.
MOST_MENTIONS = 100
#: A mention's clause reaches this many characters to each side.
REACH = 60
#: The words that a label may have after the concept, and that a list's entry may have besides it.
SPARE_WORDS = 3

_NEXT_WORD = late_compile(r"\s*\w")
_words = partial(word_pattern, "ontocrawl.agents")
# The word that grants or denies may stand up to three words from the concept.
_GAP = r"(?:\W+\w+){0,3}"
_CLAUSE_END = late_compile(rf"[,;.!|•·()]| [-–] |\b{_words('contrasts')}\b")
_DENIED_BEFORE = late_compile(rf"(?i)(?:\b{_words('denying_before')}\b|n['’]t\b|[{CROSSES}]){_GAP}\W*$")
_DENIED_AFTER = late_compile(rf"(?i){_GAP}?(?:\W+(?:{_words('denying_after')}|{DENIED})\b|\W+\w+n['’]t\b)|-free\b")
_GRANTED_BEFORE = late_compile(rf"(?i)(?:\b{_words('granting_before')}\b|[{TICKS}]){_GAP}\W*$")
_GRANTED_AFTER = late_compile(rf"(?i){_GAP}?\W+(?:{GRANTED}|{_words('granting_after')})\b")


@once_per_page
def answers_to(context: PageContext, concepts: tuple[str, ...]) -> list[Candidate]:
    """Return the answers whose labels mention one of the concepts."""
    return [answer for block, span in _mentions(context, concepts) if (answer := _answer(context, block, span))]


def statements_of(context: PageContext, concepts: tuple[str, ...]) -> Iterator[Candidate]:
    """Yield the mentions of the concepts that say yes or no by themselves."""
    for block, span in _mentions(context, concepts):
        if not _answer(context, block, span) and (value := _stated(context, block, span)):
            yield Candidate(Found(*span, value), block, "yes_no")


def _mentions(context: PageContext, concepts: tuple[str, ...]) -> Iterator[tuple[Block, Span]]:
    placed = ((context.page.block_at(span[0]), span) for span in context.matches.of(concepts)[:MOST_MENTIONS])
    return ((block, span) for block, span in placed if block.region is not Region.NAVIGATION and span[1] <= block.end)


def _answer(context: PageContext, block: Block, span: Span) -> Candidate | None:
    """Return the answer that follows a label which mentions a concept, as in "Are dogs allowed indoors? No"."""
    text = context.page.text
    for pair in context.layout.labels.mentioning(*span):
        start, line = pair.value[0], context.page.block_at(pair.value[0])
        found = [answer.moved(start) for answer in find_answer(text[start : min(pair.value[1], start + REACH)])]
        if not found or len(context.folded[span[1] : pair.label[1]].split()) > SPARE_WORDS:
            continue
        # Below an entry of a list, "No smoking" is the next entry.
        may_be_entry = pair.tie is Tie.LINE_BEFORE or (pair.tie is Tie.ROW and not _is_header(block))
        if not (may_be_entry and _NEXT_WORD.match(text, found[0].end, line.end)):
            return Candidate(found[0], line, "yes_no")
    return None


def _is_header(block: Block) -> bool:
    return block.node.tag == "th" or block.text.endswith((":", "：", "?"))


def _stated(context: PageContext, block: Block, span: Span) -> str | None:
    (start, end), text = span, context.page.text
    first, last = context.layout.sentence(block, start)
    before = _CLAUSE_END.split(text[max(first, start - REACH) : start])[-1]
    after = _CLAUSE_END.split(text[end : max(min(last, end + REACH), end)])[0]
    opens_cell = block.node.tag in ("th", "td", "dt") and not before.strip()
    if "?" in after or ":" in after or (opens_cell and not _DENIED_AFTER.match(after)):  # a label without an answer
        return None
    if _DENIED_BEFORE.search(before) or _DENIED_AFTER.match(after) or context.page.is_struck(start, end):
        return NO
    is_listed = block.item is not None and block.item.tag == "li" and not context.scan.link_over(Found(start, end, ""))
    is_entry = is_listed and len(f"{before} {after}".split()) <= SPARE_WORDS
    return YES if is_entry or _GRANTED_BEFORE.search(before) or _GRANTED_AFTER.match(after) else None
