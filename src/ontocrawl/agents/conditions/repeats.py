"""Where else a page has a value: in its URL, its title or its text, or as an acronym."""

import re

from ontocrawl.agents.context import Candidate, PageContext, once_per_page
from ontocrawl.agents.site import url_words
from ontocrawl.page import Block, Region
from ontocrawl.values import key
from ontocrawl.values.acronyms import abbreviates

#: `in_url` finds a value of at most this many letters only as a word of its own.
SHORT_WORD = 3
LETTERS_PER_INITIAL = 14

_EXTENSION = re.compile(r"\.(?:html?|php|aspx?)$|\.github\.io")
_CAPITALISED = re.compile(r"\b(?:[A-Z][^\W\d]+|on|of|for|and|in|the)\b")


def is_in_url(context: PageContext, candidate: Candidate, _: bool) -> bool:
    address = _EXTENSION.sub("", context.page.url.partition("://")[2])
    url, words = key(address).replace(" ", ""), key(words_at(context, candidate)).split()
    if len(joined := "".join(words)) <= SHORT_WORD:
        return joined in key(url_words(address)).split()
    return joined in url or (candidate.type == "person_name" and any(len(w) > 2 and w in url for w in words))


def is_in_title(context: PageContext, candidate: Candidate, _: bool) -> bool:
    return f" {key(words_at(context, candidate))} " in _title_words(context)


@once_per_page
def _title_words(context: PageContext) -> str:
    return f" {key(url_words(context.page.title))} {key(context.page.title)} "


def is_abbreviated(context: PageContext, candidate: Candidate, _: bool) -> bool:
    """A name has its acronym beside it or in the title; an acronym has the words that it stands for beside it."""
    if candidate.type == "acronym":
        start, end, reach = (
            candidate.found.start,
            candidate.found.end,
            LETTERS_PER_INITIAL * len(candidate.found.value) + 40,
        )
        sides = (context.page.text[max(start - reach, 0) : start], context.page.text[end : end + reach])
        return any(abbreviates(candidate.found.value, " ".join(_CAPITALISED.findall(side)), 0.6) for side in sides)
    words = words_at(context, candidate)
    return any(abbreviates(acronym, words) for acronym in _acronyms_around(context, candidate.block))


@once_per_page
def _acronyms_around(context: PageContext, line: Block) -> set[str]:
    blocks = {*context.page.blocks[max(line.index - 1, 0) : line.index + 3], *context.regions[Region.TITLE]}
    found = ((block, value) for block in blocks for value in context.values("acronym", block) if len(value.value) > 2)
    return {v.value for block, v in found if v.traits or len(block.text) < 30 or block.region is Region.TITLE}


def is_repeated(context: PageContext, candidate: Candidate, times: int) -> bool:
    return context.folded.count(key(words_at(context, candidate))) >= times


def words_at(context: PageContext, candidate: Candidate) -> str:
    value = candidate.found.value
    return (
        value
        if isinstance(value, str) and candidate.type not in ("choice", "yes_no")
        else context.page.text[candidate.found.start : candidate.found.end]
    )
