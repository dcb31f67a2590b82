"""The sums on a page, whose cents and currency may stand in elements or on lines of their own."""

from dataclasses import replace
from itertools import islice

from ontocrawl.late import late_compile
from ontocrawl.page import Block
from ontocrawl.page.model import node_at
from ontocrawl.text.word_lists import word_set
from ontocrawl.values.cues import LEVELS, label_above, name_words
from ontocrawl.values.found import Found
from ontocrawl.values.locales import WORDS
from ontocrawl.values.numbers.money import find_money
from ontocrawl.values.scan import Scan, raised

_DIGIT = late_compile(r"\d")
_LAST_DIGITS, _TWO_DIGITS = late_compile(r"\d(\d\d)(?!\d)\D*$"), late_compile(r"\d\d")
_CENTS_NAMES = word_set(WORDS, "cents_names")
_NUMBER = late_compile(r"\d[\d.,'’ ]{0,15}")
_PIECES = late_compile(
    rf"(?:(?P<before>[^\d\n]{{1,4}})\n)?(?P<whole>{_NUMBER.pattern})"
    r"(?:\n(?:[.,]\n?)?(?P<cents>\d\d))?(?:\s(?P<after>[^\d\n]{1,4}))?"
)
_LABELS_CURRENCY = late_compile(r"(?:\(|\b(?:in|en) )([^\s()]{1,4})\)?:")


def sums_in(scan: Scan, block: Block) -> list[Found]:
    """Return a line's sums. Two last digits that are set differently from the others are cents."""
    if not _DIGIT.search(block.text):
        return []
    if _NUMBER.fullmatch(block.text):
        return _sum_around(scan, block)
    text = plain = scan.plain_text(block)
    sums = find_money(text, scan.conventions)
    for found in sums:
        digits = _LAST_DIGITS.search(plain, found.start, found.end)
        if glued := _glued_digits(scan, block, found):
            text = text[: found.end - glued] + " " * glued + text[found.end :]
        elif digits and _is_set_apart(scan, block, block.start + digits.start(1)):
            text = raised(text, *digits.span(1))
    below = scan.page.blocks[block.index + 1 : block.index + 2] if sums and sums[-1].end == len(text) else []
    if below and _TWO_DIGITS.fullmatch(below[0].text) and not _CENTS_NAMES.isdisjoint(name_words(below[0].node)):
        text += f" {raised(below[0].text, 0, 2)}"
    if text != plain:
        sums = find_money(text, scan.conventions)
    return [found.moved(block.start) for found in sums]


def _glued_digits(scan: Scan, block: Block, found: Found) -> int:
    """Return how many of a sum's last digits open the next element's own words: "<b>$25</b><i class=…>12 left</i>"."""
    start, end = block.start + found.start, block.start + found.end
    own, other = node_at(block, start, start + 1), node_at(block, end - 1, end)
    if not (start < other.start == own.end and scan.page.text[other.start - 1 : end].isdigit()):
        return 0
    is_other = other.attrs.get("class") not in (None, own.attrs.get("class")) and other.end > end + len(" kr")
    return end - other.start if is_other and _CENTS_NAMES.isdisjoint(name_words(other)) else 0


def _is_set_apart(scan: Scan, block: Block, at: int) -> bool:
    """Return whether cents look different, or the whole number has its own element too. Editors cut text anywhere."""
    cents, whole = node_at(block, at, at + 2), node_at(block, at - 1, at)
    if (
        cents is whole
        or (cents.start != at and whole.end != at)
        or (cents.start == at and cents.end > at + len("99 kr"))
    ):
        return False
    looks_different = (cents.tag, cents.attrs.get("class")) != (whole.tag, whole.attrs.get("class"))
    return looks_different or (
        cents.end == at + 2 and scan.page.text[whole.start].isdigit() and not scan.page.text[whole.start - 1].isdigit()
    )


def _sum_around(scan: Scan, block: Block) -> list[Found]:
    """Return the sum of a line that is only a number, if the lines of its box or its label give the currency."""
    text = _from_pieces(scan, block)
    if not text and (label := _LABELS_CURRENCY.search(label_above(scan, Found(block.start, block.end, None)))):
        text = f"{label[1]} {scan.plain_text(block)}"
    whole = (found for found in find_money(text, scan.conventions) if (found.start, found.end) == (0, len(text)))
    return [replace(found, start=block.start, end=block.end) for found in whole]


def _from_pieces(scan: Scan, block: Block) -> str:
    """Return the text of a box that has only a sum's sign, whole number and cents, if the line is its whole number."""
    box = next((node for node in islice(block.node.lineage(), LEVELS) if node.end - node.start > len(block.text)), None)
    pieces = box and _PIECES.fullmatch(scan.page.text, box.start, box.end)
    if not (box and pieces) or pieces.start("whole") != block.start or (pieces["cents"] and box.tag == "tr"):
        return ""
    number = pieces["whole"].rstrip(".,") + raised(pieces["cents"] or "", 0, 2)
    return " ".join(filter(None, (pieces["before"], number, pieces["after"])))
