"""Select the plain list that a line introduces, and take its items' texts."""

from collections.abc import Iterator, Sequence

from ontocrawl.late import late_compile
from ontocrawl.layout.records.elements import Record
from ontocrawl.layout.records.series import Series
from ontocrawl.page import OWN_REGIONS, Block, Page, Span
from ontocrawl.text.scripts import COLONS, UNSPACED
from ontocrawl.text.word_lists import word_pattern

#: A list begins within this many lines of a heading, and of a sentence that leads into it.
AFTER_HEADING, AFTER_SENTENCE = 4, 2
#: A lead this short serves as a heading, and a line this short as a subheading within a list.
SHORT_LEAD, LONGEST_SUBHEADING = 30, 80
#: The most characters that are taken of an item, and that an item without a bullet has.
LONGEST_ITEM, LONGEST_BARE_ITEM = 600, 160
#: Elements within a line are its items if there are this many, and they fill this share of it.
FEWEST_CHIPS, CHIP_SHARE = 3, 0.9

_SIGNS = "•·●○◦▪■□►▶➢➤✓✔★☆◆"
_BULLET = late_compile(
    rf"(?:[-–—*+→o§{_SIGNS}]|\(?\d{{1,2}}[.)]|\(?[a-z]\)|{word_pattern(__package__, 'numbered_items')} \d\d?[.:])\s+"
    # Without a space after it:
    rf"|[•·●▪■・]|(?:[①-⑳]|（\d\d?）|\d\d?[、．）]|(?:[-－*※◇◎ㅇ{_SIGNS}]|\(?\d\d?[.)])(?=\s?[{UNSPACED}]))\s*"
)


def acts_as_heading(lead: Block) -> bool:
    """Return whether a line is a heading, or short enough to serve as one."""
    return bool(lead.level) or len(lead.text) < SHORT_LEAD


def bulleted_items(page: Page, lead: Block, lines: Sequence[Block]) -> list[Span]:
    """Return the items of the bulleted list that opens the lines after a lead, or none if no such list does."""
    lines = [line for line in lines if any(map(str.isalpha, line.text))]
    for skipped, line in enumerate(lines[: AFTER_HEADING if acts_as_heading(lead) else AFTER_SENTENCE]):
        if _is_bulleted(line) and line.item is not (lead.item or line):
            return _texts(page, _bulleted(lead, lines[skipped:]))
        if skipped and 0 < line.level <= lead.level:
            break
    return []


def bare_items(page: Page, lead: Block, found: Sequence[Series]) -> list[Span]:
    """Return the items of the first and longest series of short texts after a lead."""
    lists = (items for series in found if len(items := _bare(page, lead, series.records)) > 1)
    return _texts(page, min(lists, key=lambda items: (items[0][0], -len(items)), default=[]))


def _texts(page: Page, items: Sequence[Span]) -> list[Span]:
    texts = [piece for span in items for piece in _without_bullets(page.text, *span)]
    return texts if len(texts) > 1 else []


def _is_bulleted(line: Block) -> bool:
    return (line.item is not None and line.item.tag == "li") or bool(_BULLET.match(line.text))


def _bulleted(lead: Block, lines: Sequence[Block]) -> list[Span]:
    """Return the first bulleted lines, nested ones too, across the subheadings that group them."""
    first, items = lines[0], [lines[0]]
    for line, following in zip(lines[1:], [*lines[2:], None], strict=False):
        if line.region not in OWN_REGIONS:
            break
        if _is_bulleted(line):
            items += [line] if line.item is not (items[-1].item or line) or _BULLET.match(line.text) else []
            continue
        is_wrapped = not line.level and line.node is items[-1].node and line.text[0].islower()
        # Subheadings group the items only if one stood before the first.
        is_subheading = (
            first.index - lead.index > 1 and len(line.text) < LONGEST_SUBHEADING and not 0 < line.level <= lead.level
        )
        if not (is_wrapped or (is_subheading and following and _is_bulleted(following))):
            break
    return [(line.start, line.end) for line in items]


def _bare(page: Page, lead: Block, records: Sequence[Record]) -> list[Span]:
    """Return the elements that fill a line, or the short first lines of adjoining records."""
    first = page.block_at(records[0].start)
    if first.index > lead.index + 2 or first.text.endswith(COLONS):
        return []
    if len(chips := [record[:2] for record in records if record.end <= first.end]) > 1:
        fills = sum(end - start + 1 for start, end in chips) >= CHIP_SHARE * len(first.text)
        return chips if fills and len(chips) >= FEWEST_CHIPS else []
    items, reached = [], records[0].start
    for record in records:
        lines = (line for line in page.blocks_in(record.start, record.end) if any(map(str.isalpha, line.text)))
        if (line := next(lines, None)) is None or record.start > reached + 1 or line.region not in OWN_REGIONS:
            break
        if len(line.text) > LONGEST_BARE_ITEM or 0 < line.level <= (lead.level or 3):
            break
        items.append((line.start, line.end))
        reached = record.end
    return items


def _without_bullets(text: str, start: int, end: int) -> Iterator[Span]:
    """Yield the text after a bullet. A line may hold several items, each behind the same sign."""
    bullet = _BULLET.match(text, start, end)
    sign, start = (bullet[0].strip(), bullet.end()) if bullet else ("", start)
    line = text[start : min(end, start + LONGEST_ITEM)]
    for piece in line.split(f" {sign} ") if len(sign) == 1 and sign in _SIGNS else [line]:
        if words := piece.rstrip(" ;,.:；，。：、"):
            yield start, start + len(words)
        start += len(piece) + len(f" {sign} ")
