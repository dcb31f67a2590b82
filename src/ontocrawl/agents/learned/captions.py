"""What a page calls its lists: the head words of its name, its headings and the lines that lead into lists."""

import re
from collections.abc import Iterator
from itertools import takewhile
from typing import NamedTuple

from ontocrawl.agents import site
from ontocrawl.layout import after_bullet
from ontocrawl.page import IMPLIED_HEADING, MARGINS, Block, Page, Span
from ontocrawl.urls import address
from ontocrawl.values import key

#: The most words of a name or heading, of a part of a title, and of a line that ends in a colon.
NAME_WORDS, TITLE_WORDS, LEAD_WORDS = 6, 3, 14

#: Words that say nothing of what is listed.
_EMPTY = frozenset(
    """all contents details examples home index information items kinds links list lists more others overview page
    pages selection some table types""".split()  # noqa: SIM905
)
_PARTS = re.compile(r"[|:&/,;()·•»–—]| - | and ", re.IGNORECASE)
_QUALIFIED = re.compile(r" (?:about|as|at|by|for|from|in|into|on|that|to|which|with) .*")


class Caption(NamedTuple):
    word: str
    #: Its page's `name` or `title`, a `heading`, or a `lead`.
    place: str
    #: The text that it is the caption of.
    scope: Span
    #: Its whole wording.
    text: str


def parts_of(text: str) -> list[str]:
    return [key(part) for part in _PARTS.split(text)]


def heads_of(text: str, most_words: int = NAME_WORDS) -> list[str]:
    """The nouns that say what a phrase names: `tools` in "Our tools for teachers" and in "List of tools"."""
    parts = parts_of(text)
    phrases = (_QUALIFIED.sub("", part).split(" of ") for part in parts if len(part.split()) <= most_words)
    nouns = ([word for word in phrase.split() if word.isalpha()][-1:] for each in phrases for phrase in each)
    return list(dict.fromkeys(word for noun in nouns for word in noun if word not in _EMPTY))


def captions_of(page: Page) -> Iterator[Caption]:
    whole = (0, len(page.text))
    names = " | ".join(site.names_of(page))
    yield from (Caption(word, "name", whole, names) for word in heads_of(names))
    yield from (Caption(word, "title", whole, page.title) for word in heads_of(page.title, TITLE_WORDS))
    lines = [line for line in page.blocks if line.region not in MARGINS]
    own = address(page.url)
    leads_away = {(link.start, link.end) for link in page.links if link.kind == "anchor" and address(link.url) != own}
    for at, line in enumerate(lines[:-1]):
        if (line.start, line.end) in leads_away:  # it names another page's list
            continue
        if line.level and (words := heads_of(line.text)) and len(line.text.split()) <= 2 * NAME_WORDS:
            place, below = "heading", _section(line, lines, at + 1)
        elif line.text.endswith(":") and (words := heads_of(line.text.rpartition(". ")[2], LEAD_WORDS)):
            place, below = "lead", _run(line, lines, at + 1)
        else:
            continue
        if below:
            yield from (Caption(word, place, (below[0].start, below[-1].end), line.text) for word in words)


def _following(lines: list[Block], first: int) -> Iterator[Block]:
    return (lines[at] for at in range(first, len(lines)))


def _section(heading: Block, lines: list[Block], first: int) -> list[Block]:
    def belongs(line: Block) -> bool:
        if line.level == heading.level == IMPLIED_HEADING:  # bold entries may stand under a bold line
            return line.node.tag_path != heading.node.tag_path
        return not 0 < line.level <= heading.level

    return list(takewhile(belongs, _following(lines, first)))


def _run(lead: Block, lines: list[Block], first: int) -> list[Block]:
    """The list element or the bulleted lines that come straight after a lead."""
    item = lines[first].item
    if item is not None and item is not lead.item and item.parent is not None:
        holder = next((node for node in item.lineage() if node.tag == "table" and node.start > lead.start), item.parent)
        return list(takewhile(lambda line: line.start < holder.end, _following(lines, first)))
    return list(takewhile(_is_bulleted, _following(lines, first)))


def _is_bulleted(line: Block) -> bool:
    return after_bullet(line) > line.start and any(map(str.isalnum, line.text))
