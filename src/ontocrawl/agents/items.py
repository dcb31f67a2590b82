"""The items of the plain list that a heading or a sentence introduces."""

import re
from collections.abc import Iterator

from ontocrawl.agents.context import Candidate, PageContext
from ontocrawl.page import OWN_REGIONS, Block
from ontocrawl.values import Found
from ontocrawl.values.titles import is_prose

#: The list begins within this many lines of what introduces it.
LEAD_LINES = 4
#: A line this short serves as a heading.
SHORT_LEAD = 30
FEWEST_ITEMS = 3
LONGEST_ITEM = 600
#: Lines without bullets make a list if they are this short.
LONGEST_BARE_ITEM = 160

_BULLET = re.compile(
    r"(?:[-–—•·*+●○◦▪■□►▶➢➤✓✔★☆◆→o§]|\(?\d{1,2}[.)]|\(?[a-z]\)|(?:Section|Track|Topic|Theme|Area) \d\d?[.:])\s+"
    r"|[•·●▪■・]"
)
_SIGNS = "•·●○◦▪■□►▶➢➤✓✔★☆◆"
_RUN_ON = re.compile(
    r"(?:\b(?:includ(?:e|es|ing)|such as|for example|(?:limited|restricted) to|following|are|\w+s on)\b[ ):,]*|:\s*)+"
    r"(?![^:]{0,40}(?::|limited to|restricted to))"
)
# Dates, addresses and page limits make a list of instructions.
_NO_SUBJECT = re.compile(r"\b20\d\d\b|https?:|@|\d pages|\d\d:\d\d")
_LAST_JOINT = re.compile(r"\s*(?:(?:and|or)\s+)?")


def items_under(context: PageContext, concepts: tuple[str, ...]) -> Iterator[Candidate]:
    leads = [block for block in context.blocks_with(concepts) if block.region in OWN_REGIONS]
    lists = [items for lead in leads if _introduces(context, lead, concepts) and (items := _list_after(context, lead))]
    lists = [items for items in lists if 3 * sum(bool(_NO_SUBJECT.search(item.value)) for item in items) < len(items)]
    if not lists:
        lists = [items for lead in leads if (items := _run_on(context, lead, concepts))][:1]
    for found in (found for items in lists for found in items):
        yield Candidate(found, context.page.block_at(found.start), "text")


def _introduces(context: PageContext, block: Block, concepts: tuple[str, ...]) -> bool:
    if block.item is not None and block.item.tag == "li" and not block.level and not block.text.endswith(":"):
        return False
    return context.matches.any_in(
        concepts, max(context.sentence(block, block.end - 1)[0] - 100, block.start), block.end
    )


def _is_bulleted(block: Block) -> bool:
    return (block.item is not None and block.item.tag == "li") or bool(_BULLET.match(block.text))


def _list_after(context: PageContext, lead: Block) -> list[Found]:
    following = [b for b in context.page.blocks[lead.index + 1 : lead.index + 200] if any(map(str.isalpha, b.text))]
    is_heading = bool(lead.level) or len(lead.text) < SHORT_LEAD
    reach = LEAD_LINES if is_heading else 2
    for skipped, block in enumerate(following[:reach]):
        if _is_bulleted(block) and block.item is not (lead.item or block):
            return _enough(_bulleted(lead, following[skipped:]))
        if block.level and block.level <= lead.level and skipped:
            break
    if not (is_heading or lead.text.endswith(":")) or not following:
        return []
    if chips := next(filter(None, (_chips(context, block) for block in following[:2])), None):
        return chips
    first = following[0]
    if first.text.count(",") + first.text.count(";") > FEWEST_ITEMS and not is_prose(first.text[:200]):
        return _split(context, first.start, first.end)
    opening = next(
        (n for n, block in enumerate(following[:2]) if block.text.endswith(":") or len(block.text) > LONGEST_BARE_ITEM),
        -1,
    )
    return _enough(_bare(lead, following[opening + 1 :]))


def _chips(context: PageContext, block: Block) -> list[Found]:
    """A line that is nothing but a row of like elements."""
    chips = [node for node in block.node.children[:200] if block.start <= node.start < node.end <= block.end]
    covered = sum(node.end - node.start + 1 for node in chips)
    if len(chips) < FEWEST_ITEMS or len({node.tag for node in chips}) > 1 or covered < 0.95 * len(block.text):
        return []
    return [Found(node.start, node.end, context.page.text_of(node).strip()) for node in chips]


def _bulleted(lead: Block, blocks: list[Block]) -> list[Block]:
    """Bulleted lines, across the subheadings that group them."""
    items: list[Block] = []
    for block, following in zip(blocks, [*blocks[1:], None], strict=True):
        if block.region not in OWN_REGIONS:
            break
        if _is_bulleted(block):
            if not items or block.item is None or block.item is not items[-1].item or _BULLET.match(block.text):
                items.append(block)
            continue
        section = lead.level or (lead.heading.level if lead.heading else 0)
        wrapped = not block.level and block.node is items[-1].node and block.text[0].islower()
        groups = (
            following and _is_bulleted(following) and len(block.text) < 80 and _groups(block, items[0], section, lead)
        )
        if not (wrapped or groups):
            break
    return items


def _groups(block: Block, first: Block, section: int, lead: Block) -> bool:
    """Whether a line is a subheading within the list: there was one like it before the first item."""
    return first.index - lead.index > 1 and (block.level > section or not block.level)


def _bare(lead: Block, blocks: list[Block]) -> list[Block]:
    items: list[Block] = []
    for block in blocks:
        if block.level and block.level <= (lead.level or 3):
            break
        if items and (block.node.tag, block.level) != (items[0].node.tag, items[0].level):
            if items[0].level and not block.level:  # a card's description
                continue
            break
        if len(block.text) > LONGEST_BARE_ITEM or block.region not in OWN_REGIONS:
            break
        items.append(block)
    return items


def _enough(blocks: list[Block]) -> list[Found]:
    found = []
    for block in blocks:
        bullet = _BULLET.match(block.text)
        start = bullet.end() if bullet else 0
        line = block.text[start : start + LONGEST_ITEM]
        # A line may hold several items, each behind the same sign.
        sign = bullet[0].strip() if bullet else ""
        for piece in line.split(f" {sign} ") if len(sign) == 1 and sign in _SIGNS else [line]:
            if text := piece.rstrip(" ;,.:"):
                found.append(Found(block.start + start, block.start + start + len(text), text))
            start += len(piece) + len(f" {sign} ")
    return found if len(found) >= FEWEST_ITEMS - 1 else []


def _run_on(context: PageContext, block: Block, concepts: tuple[str, ...]) -> list[Found]:
    """A list inside a sentence: "Topics include a, b and c"."""
    _, mention = min(context.matches.within(concepts, block.start, block.end))
    end = context.sentence(block, mention - 1)[1]
    opening = _RUN_ON.search(context.page.text, max(mention - 10, block.start), min(end, mention + 90))
    if not opening:
        return []
    return _split(context, opening.end(), end)


def _split(context: PageContext, first: int, end: int) -> list[Found]:
    text = context.page.text
    separator = ";" if text.count(";", first, end) > 1 else ","
    found = []
    for piece in re.compile(rf"(?:[^{separator}(]|\([^)]{{0,300}}\))+").finditer(text, first, end):
        start = joint.end() if (joint := _LAST_JOINT.match(text, piece.start())) else piece.start()
        if len(words := text[start : piece.end()].rstrip(" .")) > 3:
            found.append(Found(start, start + len(words), words, 0.7))
    if len(found) >= FEWEST_ITEMS and found[-1].value.count(" and ") == 1 and text[found[-1].start - 2] == separator:
        first, _, last = found[-1].value.partition(" and ")
        start, end = found[-1].start, found[-1].end
        found[-1:] = [Found(start, start + len(first), first, 0.7), Found(end - len(last), end, last, 0.7)]
    return found if len(found) >= FEWEST_ITEMS else []
