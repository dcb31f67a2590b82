"""Finds the link to the next page of the same document or list.

"Next" alone proves little, since posts and talks are chained by the same word. So the evidence for each target is
added up: what its links say, whether it follows the current number in a row of numbers, and whether its URL is
this page's with a counter moved on.
"""

import re
from collections import defaultdict
from enum import Enum, auto

from ontocrawl.late import late_compile
from ontocrawl.page.model import Link, Page
from ontocrawl.text.memo import memoised
from ontocrawl.text.word_lists import word_pattern
from ontocrawl.urls import address, site_host


class Step(Enum):
    #: A counter that is called a page or an offset went up.
    PAGE = auto()
    #: Some other number went up, and nothing else changed.
    NUMBER = auto()
    #: A page counter went down, or leapt.
    BACK = auto()
    NONE = auto()


#: What a target needs in all, and what each sign gives.
ENOUGH = 3
SAYS_NEXT_PAGE = 3
SAYS_NEXT = 2
SAYS_MORE = 1
FOLLOWS_IN_ROW = 2
IN_PAGER = 1
STEPS = {Step.PAGE: 2, Step.NUMBER: 0, Step.NONE: -1, Step.BACK: -4}

LONGEST_LABEL = 70
LONGEST_BUTTON_LABEL = 20
#: How many ancestors of a link may name it as part of a pager.
PAGER_DEPTH = 4
#: How many links before one are looked at for a row of numbers.
ROW_REACH = 4

_NEXT, _PAGE = (word_pattern("ontocrawl.page", name) for name in ("next", "page"))
_SAYS_NEXT_PAGE = late_compile(rf"(?:go to )?(?:the )?{_NEXT} ?{_PAGE}へ?|{_PAGE} {_NEXT}")
_SAYS_NEXT = late_compile(rf"{_NEXT}(?: ?\d+ ?\w*| results| {_PAGE}\b.*)?")
_MORE, _CONTINUE = (word_pattern("ontocrawl.page", name) for name in ("more_words", "continue_words"))
_SAYS_MORE = late_compile(rf"{_MORE}(?: \w+)?|{_CONTINUE}")
_ARROW = late_compile(r"[›→⇒▶►▸❯〉＞⟩]|-*>")
_DOUBLE_ARROWS = ("»", ">>", "≫")  # these may also mean the last page
_ORNAMENT = late_compile(r"^[\W_]+|[\W_]+$")
_NUMBER = late_compile(rf"(?:{_PAGE} ?)?(\d{{1,5}})")
_BETWEEN_NUMBERS = " \n|,.·•-–/[]()<>"
_PAGER_NAME = late_compile(r"pagin|pager|paging|page[-_]?(?:nav|num|link|list)|pages\b", re.IGNORECASE)
_OTHER_THING = late_compile(rf"{_NEXT} [^\W\d]")
_PAGE_COUNTER = late_compile(
    rf"(?:(?<![a-z]){word_pattern('ontocrawl.page', 'url_page_words')}|page[sd]?|p[aá]gina|/p(?=[\d/]))"
    r"[-_]?(?:n[or]|num(?:ber)?|index)?[-_=/:,]?(\d{1,5})(?!\d)"
)
_OFFSET = late_compile(r"(?:start|offset|skip|(?<![a-z])(?:from|first|st))(?:[-_]?(?:at|row|index))?[-_=/:](\d{1,7})\b")
_CURSOR = late_compile(r"[?&](?:after|cursor|updated-max|max_id|page_?token|continuation)=")
# "p" counts pages in a shop or a forum, and names posts in a blog, where it is never small next to a bare URL.
_SHORT_COUNTER = late_compile(r"[?&;]p=(\d{1,5})\b")
_DIGITS = late_compile(r"(\d{1,9})")
_SECOND = late_compile(r"[-_/,.]?(?:[?&]\w+=)?2")


def next_page(page: Page) -> Link | None:
    """Return the link that continues this document or list, or None. A link to the next post or talk is none."""
    here, host = page.url.partition("#")[0], site_host(page.url)
    signs: dict[str, dict[str, int]] = defaultdict(dict)
    links: dict[str, Link] = {}
    for place, link in enumerate(page.links):
        if len(link.text) > LONGEST_LABEL or not (found := _signs(page, place)):
            continue
        target = link.url.partition("#")[0]
        if site_host(target) == host and address(target) != address(here):
            if target not in links or links[target].kind == "head":
                links[target] = link
            for name, weight in found.items():
                signs[target][name] = max(weight, signs[target].get(name, weight))
    scores = {target: sum(found.values()) + _step_weight(here, target, found) for target, found in signs.items()}
    best = max(scores, key=scores.__getitem__, default=None)
    return links[best] if best and scores[best] >= ENOUGH else None


def _step_weight(here: str, target: str, signs: dict[str, int]) -> int:
    moved = _step(here, target)
    # Posts, issues and talks are numbered too, and their links sit in pagers: only a row of numbers tells them apart.
    if moved is Step.NUMBER and "row" not in signs and signs.get("says", 0) < SAYS_NEXT_PAGE:
        return STEPS[Step.NONE]
    return STEPS[moved]


def _signs(page: Page, place: int) -> dict[str, int]:
    link = page.links[place]
    says, number = _read_label(link.text)
    if says < SAYS_NEXT and ("next" in link.rel or _is_named_next(link)):
        says = SAYS_NEXT
    signs = {"says": says} if says else {}
    if not (number or says):
        return signs
    before = page.links[max(place - ROW_REACH, 0) : place]
    if (number and _follows_current(page, link, number, before)) or (says >= SAYS_NEXT and _ends_row(link, before)):
        signs["row"] = FOLLOWS_IN_ROW
    if signs and _in_pager(link):
        signs["pager"] = IN_PAGER
    return signs


@memoised
def _read_label(text: str) -> tuple[int, int]:
    """Return how clearly a link's text says "next", and the page number that it is, or 0."""
    label = _ORNAMENT.sub("", text).lower()
    if number := _NUMBER.fullmatch(label):
        return 0, int(number[1])
    if _SAYS_NEXT_PAGE.fullmatch(label):
        return SAYS_NEXT_PAGE, 0
    if _SAYS_NEXT.fullmatch(label) or _ARROW.fullmatch(text):
        return SAYS_NEXT, 0
    hints = _SAYS_MORE.fullmatch(label) or _OTHER_THING.match(label) or text in _DOUBLE_ARROWS
    return SAYS_MORE if hints else 0, 0


def _is_named_next(link: Link) -> bool:
    """Return whether "next" is in the class, title or picture of the link, or of a wrapper around it alone."""
    node = link.node
    if node is None or node.parent is None or len(link.text) > LONGEST_BUTTON_LABEL:
        return False
    parts = [node, *node.children[:1], node.parent] if len(node.parent.children) == 1 else [node, *node.children[:1]]
    names = " ".join([value for part in parts for key, value in part.attrs.items() if value and key != "href"]).lower()
    return "next" in names and "prev" not in names


def _follows_current(page: Page, link: Link, number: int, earlier: list[Link]) -> bool:
    """Return whether a numbered link follows the current number, which is the one that leads nowhere else."""
    window = max(link.start - 16, 0)
    before, current = page.text[window : link.start].rstrip(_BETWEEN_NUMBERS), str(number - 1)
    if not before.endswith(current):
        return False
    at = window + len(before) - len(current)
    near = [other for other in (*earlier, link) if other.start <= at <= other.end and other.text]
    # Only a style sheet may keep the numbers apart, so "91011" can be three of them.
    if page.text[at - 1 : at].isdigit() and not any(at in (other.start, other.end) for other in near):
        return False
    over = next((other for other in near if at < other.end and other.url.startswith("http")), None)
    return over is None or address(over.url) == address(page.url) or _is_marked_current(over)


def _ends_row(link: Link, earlier: list[Link]) -> bool:
    """Return whether linked page numbers stand right before it, as in `1 2 3 … 9 Next`."""
    numbers = [other for other in earlier if len(other.text) <= LONGEST_LABEL and _read_label(other.text)[1]]
    return len(numbers) > 1 and 0 <= link.start - numbers[-1].end <= LONGEST_BUTTON_LABEL


def _is_marked_current(link: Link) -> bool:
    nodes = (link.node, link.node.parent) if link.node and link.node.parent else ()
    return any(
        "aria-current" in node.attrs or re.search("current|active|selected", node.attrs.get("class") or "", re.I)
        for node in nodes
    )


def _in_pager(link: Link) -> bool:
    lineage = zip(link.node.lineage() if link.node else (), range(PAGER_DEPTH + 1), strict=False)
    return any(
        _PAGER_NAME.search(node.attrs.get(name) or "")
        for node, _ in lineage
        if node.tag not in ("body", "html")
        for name in ("class", "id", "aria-label")
    )


def _step(here: str, there: str) -> Step:
    """Return how a counter has moved between two URLs: `?page=3` to `?page=4`, `news/` to `news/page/2/`."""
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
