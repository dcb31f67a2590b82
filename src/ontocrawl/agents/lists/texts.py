"""The items of a plain list of texts, or of an enumeration within a sentence."""

import re
from collections.abc import Iterator

from ontocrawl.agents.context import Candidate, PageContext
from ontocrawl.late import late_compile
from ontocrawl.layout.records import acts_as_heading
from ontocrawl.page import OWN_REGIONS, Block
from ontocrawl.text.scripts import COLONS, has_unspaced
from ontocrawl.text.word_lists import word_pattern
from ontocrawl.values import Found
from ontocrawl.values.titles import is_prose

#: An enumeration has at least this many members, each of more than this many characters.
FEWEST_MEMBERS, SHORTEST_MEMBER = 3, 3
#: The confidence of a member, whose ends only commas mark.
ENUMERATED = 0.7
#: A concept introduces a list within this many characters before its line's last sentence,
LEAD_REACH = 100
#: and an enumeration whose lead begins within this many characters before and after its end.
BEFORE_LEAD, AFTER_LEAD = 10, 90

_LAST_LEAD = word_pattern(__package__, "last_leads")
_LEAD = late_compile(
    rf"(?:\b(?:{word_pattern(__package__, 'enumeration_leads')}|{_LAST_LEAD}|\w+s on)\b[ ):,]*|[:：]\s*)+"
    rf"(?![^:]{{0,40}}(?::|{_LAST_LEAD}))"
)
# Dates, addresses and page limits make a list of instructions.
_INSTRUCTION = late_compile(r"\b20\d\d\b|https?:|@|\d pages|\d\d:\d\d")
_LAST_JOINT = late_compile(rf"\s*(?:{word_pattern(__package__, 'last_joints')}\s+)?")


def text_candidates(context: PageContext, concepts: tuple[str, ...]) -> Iterator[Candidate]:
    """Yield the items of each list that a concept introduces; failing those, of the first enumeration."""
    leads = [block for block in context.blocks_with(concepts) if block.region in OWN_REGIONS]
    lists = [items for lead in leads if _introduces(context, lead, concepts) and (items := _list_after(context, lead))]
    lists = [items for items in lists if 3 * sum(bool(_INSTRUCTION.search(item.value)) for item in items) < len(items)]
    if not lists:
        lists = [items for lead in leads if (items := _enumeration(context, lead, concepts))][:1]
    for found in (found for items in lists for found in items):
        yield Candidate(found, context.page.block_at(found.start), "text")


def _introduces(context: PageContext, block: Block, concepts: tuple[str, ...]) -> bool:
    if block.item is not None and block.item.tag == "li" and not block.level and not block.text.endswith(COLONS):
        return False
    return context.matches.any_in(
        concepts, max(context.layout.sentence(block, block.end - 1)[0] - LEAD_REACH, block.start), block.end
    )


def _list_after(context: PageContext, lead: Block) -> list[Found]:
    page = context.page
    spans = context.layout.records.items_after(lead)
    following = context.layout.neighbour(lead, 1)
    if not spans and following and (acts_as_heading(lead) or lead.text.endswith(COLONS)):
        is_series = sum(map(following.text.count, ",;、，；")) > FEWEST_MEMBERS
        return (
            _split(context, following.start, following.end) if is_series and not is_prose(following.text[:200]) else []
        )
    return [Found(start, end, page.text[start:end]) for start, end in spans]


def _enumeration(context: PageContext, block: Block, concepts: tuple[str, ...]) -> list[Found]:
    """Return the members of a list inside a sentence: "Goods include a, b and c"."""
    _, mention = context.matches.within(concepts, block.start, block.end)[0]
    end = context.layout.sentence(block, mention - 1)[1]
    opening = _LEAD.search(context.page.text, max(mention - BEFORE_LEAD, block.start), min(end, mention + AFTER_LEAD))
    if not opening:
        return []
    return _split(context, opening.end(), end)


def _split(context: PageContext, first: int, end: int) -> list[Found]:
    text = context.page.text
    separator = next((mark for mark in ";；、，" if text.count(mark, first, end) > 1), ",")
    found = []
    for piece in re.compile(rf"(?:[^{separator}(]|\([^)]{{0,300}}\))+").finditer(text, first, end):
        start = joint.end() if (joint := _LAST_JOINT.match(text, piece.start())) else piece.start()
        words = text[start : piece.end()].rstrip(" .。等")
        if len(words) > SHORTEST_MEMBER or has_unspaced(words):
            found.append(Found(start, start + len(words), words, ENUMERATED))
    if len(found) >= FEWEST_MEMBERS and found[-1].value.count(" and ") == 1 and text[found[-1].start - 2] == separator:
        first, _, last = found[-1].value.partition(" and ")
        start, end = found[-1].start, found[-1].end
        found[-1:] = [
            Found(start, start + len(first), first, ENUMERATED),
            Found(end - len(last), end, last, ENUMERATED),
        ]
    return found if len(found) >= FEWEST_MEMBERS else []
