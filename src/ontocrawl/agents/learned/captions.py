"""What a page calls its lists: the head words of its name, its headings and the lines that lead into lists."""

import re
from collections.abc import Iterator
from enum import StrEnum
from typing import NamedTuple

from ontocrawl.agents import site
from ontocrawl.late import late_compile
from ontocrawl.layout import layout_of
from ontocrawl.page import Page, Span
from ontocrawl.text.word_lists import word_pattern, word_set
from ontocrawl.urls import address
from ontocrawl.values import key

#: The most words of a name or heading, of a part of a title, and of a line that ends in a colon.
NAME_WORDS, TITLE_WORDS, LEAD_WORDS = 6, 3, 14


_PARTS = late_compile(r"[|:&/,;()·•»–—]| - | and ", re.IGNORECASE)
_QUALIFIED = late_compile(rf" {word_pattern(__package__, 'qualifiers')} .*")


class CaptionPlace(StrEnum):
    """Where a caption stands: in the site's name for the page, in its title, or in its text."""

    NAME = "name"
    TITLE = "title"
    HEADING = "heading"
    LEAD = "lead"


class Caption(NamedTuple):
    """A noun that says what a part of a page lists."""

    word: str
    place: CaptionPlace
    #: The text that it is the caption of.
    scope: Span
    #: Its whole wording.
    text: str


def parts_of(text: str) -> list[str]:
    """Return the folded phrases that punctuation or "and" divides a text into."""
    return [key(part) for part in _PARTS.split(text)]


def head_nouns(text: str, most_words: int = NAME_WORDS) -> list[str]:
    """Return the nouns that say what a phrase names: `tools` in "Our tools for teachers" and "List of tools"."""
    parts = parts_of(text)
    phrases = (_QUALIFIED.sub("", part).split(" of ") for part in parts if len(part.split()) <= most_words)
    nouns = ([word for word in phrase.split() if word.isalpha()][-1:] for each in phrases for phrase in each)
    return list(
        dict.fromkeys(word for noun in nouns for word in noun if word not in word_set(__package__, "empty_captions"))
    )


def captions_of(page: Page) -> Iterator[Caption]:
    """Yield a caption for each head noun of the page's names, its title, its headings and its leads."""
    whole = (0, len(page.text))
    names = " | ".join(site.names_of(page))
    yield from (Caption(word, CaptionPlace.NAME, whole, names) for word in head_nouns(names))
    yield from (Caption(word, CaptionPlace.TITLE, whole, page.title) for word in head_nouns(page.title, TITLE_WORDS))
    sections = layout_of(page).sections
    own = address(page.url)
    leads_away = {(link.start, link.end) for link in page.links if link.kind == "anchor" and address(link.url) != own}
    for section in sections:
        line = section.heading
        if line is None or (line.start, line.end) in leads_away:  # it names another page's list
            continue
        if line.level:
            is_short = len(line.text.split()) <= 2 * NAME_WORDS
            place, words = CaptionPlace.HEADING, head_nouns(line.text) if is_short else []
        else:
            place, words = CaptionPlace.LEAD, head_nouns(line.text.rpartition(". ")[2], LEAD_WORDS)
        if words and (scope := sections.scope(line))[0] < scope[1]:
            yield from (Caption(word, place, scope, line.text) for word in words)
