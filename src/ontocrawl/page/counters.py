"""Compares two URLs for a counter that has moved: `?page=3` to `?page=4`, `news/` to `news/page/2/`."""

import re
from enum import Enum, auto

from ontocrawl.urls import address

_PAGE_COUNTER = re.compile(
    r"(?:(?<![a-z])(?:pg|pn|pno|pag|seite|sayfa|strona|sida|part|index)|page[sd]?|p[aá]gina|/p(?=[\d/]))"
    r"[-_]?(?:n[or]|num(?:ber)?|index)?[-_=/:,]?(\d{1,5})(?!\d)"
)
_OFFSET = re.compile(r"(?:start|offset|skip|(?<![a-z])(?:from|first|st))(?:[-_]?(?:at|row|index))?[-_=/:](\d{1,7})\b")
_CURSOR = re.compile(r"[?&](?:after|cursor|updated-max|max_id|page_?token|continuation)=")
# "p" counts pages in a shop or a forum, and names posts in a blog, where it is never small next to a bare URL.
_SHORT_COUNTER = re.compile(r"[?&;]p=(\d{1,5})\b")
_DIGITS = re.compile(r"(\d{1,9})")
_SECOND = re.compile(r"[-_/,.]?(?:[?&]\w+=)?2")


class Step(Enum):
    #: A counter that is called a page or an offset went up.
    PAGE = auto()
    #: Some other number went up, and nothing else changed.
    NUMBER = auto()
    #: A page counter went down, or leapt.
    BACK = auto()
    NONE = auto()


def step(here: str, there: str) -> Step:
    here, there = address(here).lower(), address(there).lower()
    old, new = _count(_PAGE_COUNTER, here), _count(_PAGE_COUNTER, there)
    if new is not None and new != old:
        return Step.PAGE if new in ((1, 2) if old is None else (old + 1,)) else Step.BACK
    old_offset, new_offset = _count(_OFFSET, here) or 0, _count(_OFFSET, there)
    if new_offset is not None and new_offset != old_offset:
        return Step.PAGE if new_offset > old_offset else Step.BACK
    if _CURSOR.search(there) or (_count(_SHORT_COUNTER, here), _count(_SHORT_COUNTER, there)) == (None, 2):
        return Step.PAGE
    if there.startswith(here) and _SECOND.fullmatch(there, len(here)):
        return Step.PAGE
    if old is not None and new is None:
        return Step.BACK
    return _unnamed_step(here, there)


def _count(pattern: re.Pattern[str], url: str) -> int | None:
    counts = pattern.findall(url)
    return int(counts[-1]) if counts else None


def _unnamed_step(here: str, there: str) -> Step:
    old, new = _DIGITS.split(here), _DIGITS.split(there)
    if old[::2] == new[::2]:
        moves = [int(b) - int(a) for a, b in zip(old[1::2], new[1::2], strict=True) if a != b]
        return Step.NUMBER if len(moves) == 1 and moves[0] > 0 else Step.NONE
    return Step.NUMBER if len(new) > len(old) else Step.NONE
