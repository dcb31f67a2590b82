"""What the words and the element around a value say that it is: a former price, say, or the date of an update."""

import re
from functools import cache
from itertools import islice

from ontocrawl.page import Block, Node, Page
from ontocrawl.page.model import node_at
from ontocrawl.text.word_lists import word_table
from ontocrawl.values.found import Found
from ontocrawl.values.locales import WORDS

#: A cue stands within this many characters of its value, and on a line of its own has no more.
REACH = 70
#: This many words may stand between a cue and its value.
WORDS_BETWEEN = 2
#: The names of this many elements around a value count.
LEVELS = 4

_NAME_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])")
_WORD = re.compile(r"[^\W\d]{2,}")


def words_before(page: Page, found: Found, others: list[Found]) -> str:
    """Return the text since the last of `others` on the value's line, or else the label on the line before."""
    block = page.block_at(found.start)
    earlier = [other.end for other in others if other.end <= found.start]
    lead = page.text[max([block.start, found.start - REACH, *earlier]) : found.start]
    if earlier or _WORD.search(lead) or not block.index:
        return lead
    above = page.blocks[block.index - 1]
    is_label = len(above.text) <= REACH / 2 and not any(map(str.isdigit, above.text)) and not 0 < above.level <= 2
    return f"{above.text} {lead}" if is_label else lead


def meaning_before(lead: str, table: str) -> str | None:
    """Return the meaning of the last cue of a word table in a text, if that ends soon after it."""
    cues = [*cue_pattern(table).finditer(lead)]
    if not cues or len(_WORD.findall(lead, cues[-1].end())) > WORDS_BETWEEN:
        return None
    return word_table(WORDS, table).get(cues[-1][0].lower())


@cache
def cue_pattern(table: str) -> re.Pattern[str]:
    """Return a pattern for the whole words of a word list or table, in any case."""
    words = "|".join(map(re.escape, sorted(word_table(WORDS, table), key=len, reverse=True)))
    letter = "[A-Za-zÀ-ӿ]"
    return re.compile(rf"(?:(?<!{letter})|(?!{letter}))(?:{words})(?:(?!{letter})|(?<!{letter}))", re.IGNORECASE)


def element_names(block: Block, found: Found, others: list[Found]) -> list[list[str]]:
    """Return the words that name each element around a value, innermost first, while it holds none of `others`."""
    names = []
    for node in islice(node_at(block, found.start, found.end).lineage(), LEVELS):
        is_shared = any(other != found and node.start <= other.start < node.end for other in others)
        if is_shared or node.end - node.start > found.end - found.start + REACH:
            break
        names.append(name_words(node))
    return names


def name_words(node: Node) -> list[str]:
    """Return the words of an element's class, id and itemprop, in lower case."""
    names = " ".join(filter(None, map(node.attrs.get, ("class", "id", "itemprop", "data-price-type", "data-testid"))))
    return [word.lower() for word in _NAME_WORD.findall(names[:300])]
