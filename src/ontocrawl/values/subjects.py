"""The names of things that pages are about, such as a shop, a product or a post: a line, or a piece of one.

A page tends to state its subject twice, in its title and by itself in its text. Such a name is `echoed`.
"""

import re

from ontocrawl.late import late_compile
from ontocrawl.page import OWN_REGIONS, Block, Page, Region, Span
from ontocrawl.text.folding import key
from ontocrawl.text.memo import memoised
from ontocrawl.text.word_lists import word_pattern
from ontocrawl.urls import host_of, path_of
from ontocrawl.values.cutting import at_elements, between
from ontocrawl.values.found import Found
from ontocrawl.values.places import is_place

#: How sure a name is before its traits count, and what each adds.
PLAIN = 0.5
SIGNS = {
    "echoed": 0.25,
    "leading": 0.15,
    "whole_line": 0.1,
    "fragment": -0.5,
    "padded": -0.4,
    "place": -0.6,
    "site": -0.6,
}
LONGEST, MOST_WORDS = 160, 26
#: A page's subject is named within this many lines of its start.
MOST_LINES = 800
MOST_ELEMENTS = 30

# Each branch opens with a fixed character, which lets `re` skip all others at once.
_BAR = r" [|•»] ?|\| ?|• ?|» ?"
_SEPARATOR = late_compile(rf" (?:[·•»›>~/–—]+|:+|-+) |{_BAR}|: ")
# What follows one of these may say where the thing is, or whose.
_JOINT = late_compile(rf"{_BAR}|, | (?:{word_pattern(__package__, 'place_leads')} |@ |\()")
_TITLE_JOINT = late_compile(rf"{_SEPARATOR.pattern}|{_JOINT.pattern}")
_LEAD = late_compile(rf" ?(?:{word_pattern(__package__, 'owner_leads')}|@) ")
_REGION = late_compile(r",? [A-Z]{2}\b")
_EDGES = " ,;:|-–—·•*>»"
_SITE_TAGS = ("og:site_name", "application-name")
_SITE_EXTRAS = late_compile(r"^(?:www|the)|and|(?:com|net|org|couk)$")


class Subjects:
    """Finds and scores the names of what one page may be about."""

    def __init__(self, page: Page) -> None:
        labels = [label for label in host_of(page.url).split(".")[:-1] if label != "www"]
        # A host is known by its last label but the "co" of "co.uk".
        known_by = [label for label in labels if len(label) > 3][-1:] or labels[-1:]
        stated = [name for tag in _SITE_TAGS for name in page.meta.get(tag, ())]
        self._sites = {_site_key(name_words(name)) for name in (*stated, *known_by)}
        # A host's front is about what the site is named after.
        self._is_front = path_of(page.url) == "/" and "?" not in page.url
        #: The title's words, from where it gets to the point.
        self.title = name_words(page.title[self._core(page.title, _TITLE_JOINT)[0] :]) + " "
        titles = "".join(f" {name_words(title)} " for title in (page.title, *page.meta.get("og:title", ())))
        #: The lines of the text that repeat a part of the title, each with the words that it repeats.
        self.echoes: dict[Block, set[str]] = {}
        self._headings: set[str] = set()
        self._gists: dict[Block, str] = {}
        for block in page.blocks[:MOST_LINES]:
            if block.region in OWN_REGIONS and len(block.text) <= 2 * LONGEST:
                spans = self._spans(block) if self._core_may_echo(block.text, titles) else _pieces(block)
                keys = [name_words(block.text[start:end]) for start, end in spans]
                if echoed := {words for words in keys if len(words) > 1 and f" {words} " in titles}:
                    self.echoes[block] = echoed
                    self._headings |= echoed & {self._gist(block)} if block.level or block.bold else set()
        self._heading_text = "\n".join(f" {heading} " for heading in self._headings)
        self._echoed = {words for echoed in self.echoes.values() for words in echoed if not self.is_site(words)}

    def in_block(self, block: Block) -> list[Found]:
        """Return the names that a line, or a piece of it, could be."""
        if len(block.text) > 2 * LONGEST:
            return []
        found = (self.named(block, *span) for span in sorted(self._spans(block), key=lambda span: (span[0], -span[1])))
        return list({name.value: name for name in found if name}.values())

    def named(self, block: Block, start: int, end: int) -> Found | None:
        """Return the name in a span of a line's own text, with its traits, or None if it is too long or empty."""
        lead = _LEAD.match(block.text, start, end)
        text = block.text[(start := lead.end() if lead else start) : end]
        start, name = start + len(text) - len(text.lstrip(_EDGES)), text.strip(_EDGES)
        if not (1 < len(name) <= LONGEST and (words := name_words(name)) and words.count(" ") < MOST_WORDS):
            return None
        if (gist := self._gists.get(block)) is None:
            gist = self._gists[block] = self._gist(block)
        is_site = self.is_site(words)
        is_title, region = block.region is Region.TITLE, _REGION.match(block.text, start + len(name))
        holds = {
            "echoed": words in self._echoed or (self._is_front and _site_key(words) in self._sites),
            "leading": self.title.startswith(f"{words} ") and not is_site,
            "whole_line": words in (gist, name_words(block.text)),
            "fragment": words not in self._headings and f" {words} " in self._heading_text,
            "padded": self._core(name, _TITLE_JOINT if is_title else _JOINT) != (0, len(name))
            or (len(words) > len(gist) and not is_title),
            "site": is_site,
            "place": is_place(name) or bool(region and is_place(name + region[0])),
        }
        traits = frozenset(filter(holds.get, holds))
        confidence = round(max(PLAIN + sum(map(SIGNS.__getitem__, traits)), 0), 2)
        return Found(block.start + start, block.start + start + len(name), name, confidence, traits)

    def is_site(self, words: str) -> bool:
        """Return whether `name_words` name the site, on a page that is not its front."""
        return not self._is_front and _site_key(words) in self._sites

    def _core_may_echo(self, text: str, titles: str) -> bool:
        """Return whether a line has joints, and its first piece, which opens its `_core`, may be in the titles."""
        if not (joint := _TITLE_JOINT.search(text)):
            return False
        first = name_words(text[: joint.start()])
        return first in titles or self.is_site(first)

    def _spans(self, block: Block) -> set[Span]:
        text = block.text
        if block.region is not Region.TITLE:
            return {*_pieces(block), self._core(text, _JOINT), self._core(text, _TITLE_JOINT)}
        return {*between(_SEPARATOR, text), *between(_TITLE_JOINT, text), self._core(text, _TITLE_JOINT)}

    def _gist(self, block: Block) -> str:
        """Return a line's words without additions, such as a heading's last element: "Name <small>2027</small>"."""
        text, children = block.text, block.node.children
        if (
            0 < block.level <= 3
            and (added := [child for child in children if block.start < child.start < child.end == block.end])
            and all(child.start > block.start for child in children if child.end > child.start)
        ):
            text = text[: added[0].start - block.start]
        return name_words(text[slice(*self._core(text, _TITLE_JOINT if block.region is Region.TITLE else _JOINT))])

    def _core(self, text: str, joint: re.Pattern[str]) -> Span:
        """Return the span of a text without the site's name at its ends, and without the places that follow it."""
        if not joint.search(text):
            return 0, len(text)
        pieces = between(joint, text)
        while len(pieces) > 1 and self.is_site(name_words(text[slice(*pieces[0])])):
            del pieces[0]
        end = pieces[-1][1]
        while len(pieces) > 1:
            last = text[slice(*pieces[-1])]
            if self.is_site(name_words(last)) or not last:
                end = pieces[-2][1]
            elif not is_place(text[pieces[-1][0] : end]) and not is_place(last):
                break
            del pieces[-1]
        return pieces[0][0], pieces[-1][1]


@memoised
def name_words(text: str) -> str:
    """Return what "Joe's Fish & Chips" and "Joes Fish and Chips" share."""
    return key(text.replace("'", "").replace("’", "")).replace(" and ", " ")


@memoised
def _site_key(words: str) -> str:
    return _SITE_EXTRAS.sub("", words.replace(" ", ""))


def _pieces(block: Block) -> set[Span]:
    """Return the spans of the whole line, what its separators part, and what its elements set apart."""
    spans = {(0, len(block.text)), *between(_SEPARATOR, block.text)}
    if 0 < len(block.node.children) <= MOST_ELEMENTS:
        spans |= at_elements(block)
    return spans
