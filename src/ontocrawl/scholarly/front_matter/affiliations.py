"""The authors' institutions: under their names, in the first page's small print, or at the document's end."""

import re
from collections.abc import Iterable

from ontocrawl.late import late_compile
from ontocrawl.page import Page, Region, Span
from ontocrawl.scholarly.front_matter.addresses import AuthorAddress, addresses_in, institutions_in, other_name_in
from ontocrawl.scholarly.front_matter.authors import before_other_people
from ontocrawl.scholarly.front_matter.bylines import SIGNS
from ontocrawl.scholarly.front_matter.first_page import FirstPage, PrintedLine, is_running_text, line_of
from ontocrawl.scholarly.front_matter.notes import IMPRINT, is_dated
from ontocrawl.scholarly.words import any_of
from ontocrawl.text.folding import key
from ontocrawl.text.scripts import has_unspaced
from ontocrawl.values.found import Found

#: Small print that holds addresses lies below this share of the page.
FOOTNOTE_TOP = 0.5
#: A blank strip of this share of the page ends the addresses under the names.
GAP_BELOW_ADDRESSES = 0.04
GAP_ABOVE_FIGURE = 0.018
#: In a text without fonts, it is among this many last lines of the first page.
FOOTNOTE_LINES = 8
#: Addresses that close a document are among this many last blocks, and this many before an e-mail address.
CLOSING_BLOCKS = 40
LINES_BEFORE_EMAIL = 2

_SAYS_ADDRESS = late_compile(r"\b(?:is|are|was|were) (?:\w+ )?(?:with|at)\b|address(?:es)?:|@|\be-?mail", re.IGNORECASE)
_THESIS = late_compile(rf"\b{any_of('theses')}\b", re.IGNORECASE)
_CAPTION = late_compile(r"(?:fig(?:ure|\.)|table) ?\d", re.IGNORECASE)
_EARLIER_DEGREE = late_compile(r"(?:[BM]\. ?(?:A|S|Sc|E|Eng|Tech)\.?|[BM](?:Sc|Eng))[ ,(]")


def find_affiliations(page: Page, first_page: FirstPage, title: list[PrintedLine], authors: list[Span]) -> list[Span]:
    """Return one span for each institution, at its first mention."""
    opening = [line for line in first_page.opening if line not in title and _may_name_institution(line)]
    after_title = before_other_people([line for line in opening if title and line.start > title[0].start])
    under = [line for line in after_title or opening if authors and line.end > authors[0][0]]
    small_print = [
        line for line in first_page.lines if line not in first_page.opening and _holds_address(line, first_page)
    ]
    # A title page is full of short lines in capitals, and its university is easy to tell.
    is_thesis = any(_THESIS.search(line.text) for line in first_page.opening if line not in title)
    has_figure = any(_CAPTION.match(line.text) for line in first_page.opening)
    near = _with_names(under, authors, GAP_ABOVE_FIGURE if has_figure else GAP_BELOW_ADDRESSES)
    found = _names(addresses_in(near, authors), guess=not is_thesis)
    found += _names(addresses_in([line for line in under if line not in near], authors), guess=not (is_thesis or found))
    if not any("institution" in name.traits for name in found):
        found += _names(addresses_in(small_print, authors), guess=not found, announced=True)
    if not found:
        found = (
            _names(addresses_in(before_other_people(opening), authors)) or _names(addresses_in(opening, authors))[:1]
        )
    if not found and authors:
        found = _names(addresses_in(_closing_lines(page), authors), guess=True)
    first: dict[str, Span] = {}
    # Beside names in Chinese, Japanese or Korean, those in Latin letters are their translations.
    for name in [name for name in found if has_unspaced(name.value)] or found:
        first.setdefault(key(name.value).removeprefix("the "), (name.start, name.end))
    return sorted(first.values())


def _names(addresses: Iterable[AuthorAddress], guess: bool = False, announced: bool = False) -> list[Found]:
    """Return the institutions in addresses.

    With `guess`, any proper name that opens an address will do; with `announced` too, only where one is announced.
    """
    names: list[Found] = []
    for address in addresses:
        may_guess = guess and (address.announced or not announced)
        names += institutions_in(address) or [name for name in other_name_in(address) if may_guess or name.traits]
    return names


def _with_names(lines: list[PrintedLine], authors: list[Span], gap: float) -> list[PrintedLine]:
    """Return the lines down to the first gap under the names. Below it, capitals may be a figure's labels."""
    bottom = max((line.bottom for line in lines if line.start <= authors[-1][0]), default=0.0)
    for line in sorted(lines, key=lambda line: line.top):
        if line.top - bottom <= gap:
            bottom = max(bottom, line.bottom)
    return [line for line in lines if line.top <= bottom]


def _may_name_institution(line: PrintedLine) -> bool:
    if line.block.node.tag == "footer" or _EARLIER_DEGREE.match(line.text) or _CAPTION.match(line.text):
        return False
    if IMPRINT.match(line.text):
        return "universi" in line.text.lower()
    return not (is_dated(line.text) and len(line.text) < 25)


def _holds_address(line: PrintedLine, first_page: FirstPage) -> bool:
    if not first_page.body_size:
        return not is_running_text(line.text) and line in first_page.lines[-FOOTNOTE_LINES:]
    if not first_page.is_small_print(line) or line.top < FOOTNOTE_TOP or not _may_name_institution(line):
        return bool(line.top > FOOTNOTE_TOP and re.search(r"\b(?:is|are) with the (?:Dep|School|Inst)", line.text))
    # The authors' note of a working paper goes on with thanks, which are left out later.
    says_address = _SAYS_ADDRESS.search(line.text) or line.text.startswith(tuple(SIGNS))
    return bool(says_address) or not (is_running_text(line.text) or IMPRINT.search(line.text))


def _closing_lines(page: Page) -> list[PrintedLine]:
    """Return the lines near e-mail addresses at the document's end, where mathematics journals print addresses."""
    blocks = [block for block in page.blocks[-CLOSING_BLOCKS:] if block.region is not Region.FOOTER]
    lines = []
    for place, block in enumerate(blocks):
        near_email = any("@" in other.text for other in blocks[place : place + LINES_BEFORE_EMAIL + 1])
        if near_email and not (is_running_text(block.text) or block.level or block.text.startswith("[")):
            lines += [line_of(block)] if "@" in block.text or not block.text.endswith(".") else []
    return lines
