"""What the words and the element around a value say that it is: a former price, say, or the date of an update."""

import re
from functools import cache
from itertools import islice

from ontocrawl.late import late_compile
from ontocrawl.page import Block, Node, Page
from ontocrawl.page.model import node_at
from ontocrawl.text.memo import memoised
from ontocrawl.text.word_lists import alternation, word_table
from ontocrawl.values.found import Found, around
from ontocrawl.values.locales import WORDS
from ontocrawl.values.scan import Scan

#: A cue stands within this many characters of its value, and on a line of its own has no more.
REACH = 70
#: The names of this many elements around a value count.
LEVELS = 4
#: A comment's date and author are within this many elements of one that is called a comment.
COMMENT_LEVELS = 5

_NAME_WORD = late_compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])")
_WORD = late_compile(r"[^\W\d]{2,}")


def words_before(page: Page, found: Found, others: list[Found]) -> str:
    """Return the text before a value on its line, since the last of `others`."""
    earlier = [other.end for other in around(others, found, 1) if other.end <= found.start]
    return page.text[max([page.block_at(found.start).start, found.start - REACH, *earlier]) : found.start]


def words_after(page: Page, found: Found, others: list[Found]) -> tuple[str, Found | None]:
    """Return the text after a value on its line, and the next of `others`, at which that ends."""
    following = next((other for other in around(others, found, 1) if other.start >= found.end), None)
    end = following.start if following else page.block_at(found.start).end
    return page.text[found.end : min(end, found.end + REACH)], following


def label_above(scan: Scan, found: Found) -> str:
    """Return the head of the column of a value that opens its line, and the line before if that may be a label."""
    page, block = scan.page, scan.page.block_at(found.start)
    if not block.index or found.start - block.start > 2:
        return ""
    head = scan.grids.column_header(block.item)
    column = f"{page.text_of(head)[:REACH]}:" if head and head.tag == "th" else ""
    above = page.blocks[block.index - 1]
    is_head = (
        column and above.item and above.item.tag == "th" and block.item and above.item.parent is not block.item.parent
    )
    if is_head or len(above.text) > REACH / 2 or any(map(str.isdigit, above.text)) or 0 < above.level <= 2:
        return column
    return f"{column} {above.text}:" if above.item and above.item.tag != "li" else above.text


def meaning_before(lead: str, table: str, words_between: int = 2) -> str | None:
    """Return the meaning of the last cue of a word table in a text, if that ends soon after it."""
    cues = [*cue_pattern(table).finditer(lead)]
    if not cues or len(_WORD.findall(lead, cues[-1].end())) > words_between:
        return None
    return word_table(WORDS, table).get(cues[-1][0].lower())


@cache
def cue_pattern(table: str) -> re.Pattern[str]:
    """Return a pattern for the whole words of a word list or table, in any case."""
    words = alternation(word_table(WORDS, table))
    letter = "[A-Za-zÀ-ӿ]"
    return re.compile(rf"(?:(?<!{letter})|(?!{letter}))(?i:{words})(?:(?!{letter})|(?<!{letter}))")


def element_names(block: Block, found: Found, others: list[Found]) -> list[list[str]]:
    """Return the words that name each element around a value, innermost first, while it holds none of `others`."""
    names = []
    for node in islice(node_at(block, found.start, found.end).lineage(), LEVELS):
        is_shared = any(other != found and node.start <= other.start < node.end for other in around(others, found, 1))
        if is_shared or node.end - node.start > found.end - found.start + REACH:
            break
        names.append(name_words(node))
    return names


def is_in_comment(block: Block, found: Found) -> bool:
    """Return whether a value stands in an element that is called a comment or a reply."""
    outer = islice(node_at(block, found.start, found.end).lineage(), COMMENT_LEVELS)
    holders = (node for node in outer if node.tag not in ("body", "html", "main"))
    return any(name_words(node)[:1] in (["comment"], ["comments"], ["reply"]) for node in holders)


def name_words(node: Node) -> list[str]:
    """Return the words of an element's class, id and itemprop, in lower case."""
    names = " ".join(filter(None, map(node.attrs.get, ("class", "id", "itemprop", "data-price-type", "data-testid"))))
    return words_of_name(names[:300])


@memoised
def words_of_name(name: str) -> list[str]:
    """Return the words of a name such as "oldPrice" or "old-price", in lower case. Callers must not change them."""
    return [word.lower() for word in _NAME_WORD.findall(name)]
