"""Where else a page has a value: in its URL, its title or its text, or as an acronym."""

import re

from ontocrawl.agents.site import url_words
from ontocrawl.agents.view import Spot, View, once_per_view
from ontocrawl.page import Block, Region
from ontocrawl.values import key
from ontocrawl.values.acronyms import abbreviates

#: `in_url` finds a value of at most this many letters only as a word of its own.
SHORT_WORD = 3
LETTERS_PER_INITIAL = 14

_EXTENSION = re.compile(r"\.(?:html?|php|aspx?)$|\.github\.io")
_CAPITALISED = re.compile(r"\b(?:[A-Z][^\W\d]+|on|of|for|and|in|the)\b")


def is_in_url(view: View, spot: Spot, _: bool) -> bool:
    address = _EXTENSION.sub("", view.page.url.partition("://")[2])
    url, words = key(address).replace(" ", ""), key(words_at(view, spot)).split()
    if len(joined := "".join(words)) <= SHORT_WORD:
        return joined in key(url_words(address)).split()
    return joined in url or (spot.type == "person_name" and any(len(w) > 2 and w in url for w in words))


def is_in_title(view: View, spot: Spot, _: bool) -> bool:
    return f" {key(words_at(view, spot))} " in _title_words(view)


@once_per_view
def _title_words(view: View) -> str:
    return f" {key(url_words(view.page.title))} {key(view.page.title)} "


def is_abbreviated(view: View, spot: Spot, _: bool) -> bool:
    """A name has its acronym beside it or in the title; an acronym has the words that it stands for beside it."""
    if spot.type == "acronym":
        start, end, reach = spot.found.start, spot.found.end, LETTERS_PER_INITIAL * len(spot.found.value) + 40
        sides = (view.page.text[max(start - reach, 0) : start], view.page.text[end : end + reach])
        return any(abbreviates(spot.found.value, " ".join(_CAPITALISED.findall(side)), 0.6) for side in sides)
    words = words_at(view, spot)
    return any(abbreviates(acronym, words) for acronym in _acronyms_around(view, spot.block))


@once_per_view
def _acronyms_around(view: View, line: Block) -> set[str]:
    blocks = {*view.page.blocks[max(line.index - 1, 0) : line.index + 3], *view.regions[Region.TITLE]}
    found = ((block, value) for block in blocks for value in view.values("acronym", block) if len(value.value) > 2)
    return {v.value for block, v in found if v.traits or len(block.text) < 30 or block.region is Region.TITLE}


def is_repeated(view: View, spot: Spot, times: int) -> bool:
    return view.folded.count(key(words_at(view, spot))) >= times


def words_at(view: View, spot: Spot) -> str:
    value = spot.found.value
    return (
        value
        if isinstance(value, str) and spot.type not in ("choice", "yes_no")
        else view.page.text[spot.found.start : spot.found.end]
    )
