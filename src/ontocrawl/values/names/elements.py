"""Names on a page: the edges that elements give them, fields that hold one, and the part that they play."""

import re
from dataclasses import replace
from itertools import islice

from ontocrawl.late import late_compile
from ontocrawl.page import Block, Page, Region, Span
from ontocrawl.page.model import node_at
from ontocrawl.text.folding import key
from ontocrawl.text.word_lists import word_pattern, word_set
from ontocrawl.values.cues import is_in_comment, name_words
from ontocrawl.values.cutting import at_elements
from ontocrawl.values.found import Found
from ontocrawl.values.names.finding import find_names, merge_names
from ontocrawl.values.names.scoring import LIKELY, LONGEST_NAME
from ontocrawl.values.names.scripts import BOTH_KNOWN, CASELESS, CREDIT_REACH, score_caseless
from ontocrawl.values.names.vocabulary import WordKind, word_kind
from ontocrawl.values.scan import LONGEST_BLOCK, Scan

#: `subject`: the name is in the page's title or headline. `comment`: it is that of a comment's writer.
#: `mentioned`: nothing shows that it is a byline's.
ROLES = frozenset({"subject", "comment", "mentioned"})
#: The score and the length from which the words of an element are a name by themselves.
SET_APART, SHORTEST_NAME = 0.5, 5
#: The score from which a subheading is a name rather than a section's title.
NAME_AS_HEADING = 0.85
#: This many elements around a name may call it an author's.
CREDIT_LEVELS = 3
#: A line of this many words, that goes on in lower case after a name, is a sentence about that person.
SENTENCE_WORDS = 6
#: The headline is among this many lines of a page.
HEADLINE_REACH = 200
MOST_ELEMENTS = 400

_CREDITS = f"{word_pattern(__package__, 'credits')}|{word_pattern(__package__, 'byline_words')}"
_CREDIT = late_compile(rf"(?<![a-z])(?:{_CREDITS})[\s:：/／]*$", re.IGNORECASE)
_OTHER_CREDIT = late_compile(rf"(?:\b{word_pattern(__package__, 'picture_credits')}|©)(?: \w+)?[\s:/]*$", re.IGNORECASE)
_SENTENCE_GOES_ON = late_compile(rf"(?:['’]s|,)?(?: [a-z]\S*){{2}}(?: \S+){{{SENTENCE_WORDS - 4}}}")
_COMMENTS = late_compile(rf" {word_pattern(__package__, 'comment_verbs')} ?:$")
_IN_SENTENCE = late_compile(r"\b[a-z]+ [a-z]+ $")


def names_in(scan: Scan, block: Block) -> list[Found]:
    """Return the names in a line. One that fills an element ends with it, and has the trait `set_apart`."""
    if block.text.isascii() and block.text.isalpha():  # one word, as in a menu
        return []
    found = find_names(block.text[:LONGEST_BLOCK])
    apart: list[Found] = []
    for start, end in _pieces(block):
        if (name := _name_of_piece(scan.page, block, start, end)) and not _goes_on(block, end):
            apart = merge_names(apart, [name.marked("set_apart")])
    if not (found or apart) and (name := _unfamiliar(scan.page, block, 0, block.text)):
        found = [name]
    return [name.moved(block.start) for name in merge_names(apart, found)]


def names_in_field(_: Scan, text: str) -> list[Found]:
    """Return the names in a field that is meant to hold one. A given name, or a name's mere shape, will do."""
    if names := find_names(text):
        return [
            replace(name, confidence=max(name.confidence, LIKELY)) if "inverted" in name.traits else name
            for name in names
        ]
    is_given_name = text.isalpha() and text.istitle() and word_kind(text) is WordKind.GIVEN
    return [Found(0, len(text), text, LIKELY)] if is_given_name or _has_caseless_shape(text) else []


def names_in_span(scan: Scan, start: int, end: int) -> list[Found]:
    """Return the names in a span of a page, read without the words around it."""
    return [name.moved(start) for name in find_names(scan.page.text[start:end].replace("\n", " "))]


def name_role(scan: Scan, name: Found) -> str | None:
    """Return one of `ROLES`, or None for a name that is credited or stands by itself, as in a byline."""
    page = scan.page
    block = page.block_at(name.start)
    lead = page.text[max(name.start - CREDIT_REACH, block.start) : name.start]
    if _OTHER_CREDIT.search(lead):
        return "mentioned"
    if _COMMENTS.match(page.text, name.end, block.end) or is_in_comment(block, name):
        return "comment"
    if _is_credited(page, block, name.start, name.end):
        return None
    headlines = _headlines(page)
    if block.region is Region.TITLE or block in headlines:
        is_added = block in headlines and name.start > block.start and "set_apart" in name.traits
        return None if is_added else "subject"
    words = f" {key(page.text[name.start : name.end])} "
    if any(words in f" {key(line.text)} " for line in headlines):
        return "mentioned"
    return None if _stands_alone(page, block, name, lead) else "mentioned"


def _stands_alone(page: Page, block: Block, name: Found, lead: str) -> bool:
    """Return whether a name is neither in a sentence nor as likely to be a heading or an ordinary word."""
    if CASELESS.match(name.value):
        return "titled" in name.traits or name.confidence >= BOTH_KNOWN
    if 0 < block.level <= 6:
        return name.confidence >= NAME_AS_HEADING
    in_sentence = _IN_SENTENCE.search(lead) or _SENTENCE_GOES_ON.match(page.text, name.end, block.end)
    return not in_sentence or "set_apart" in name.traits


def _headlines(page: Page) -> list[Block]:
    """Return the headings of the first rank that the title repeats, or else the first of that rank."""
    first_rank, title = [line for line in page.blocks[:HEADLINE_REACH] if line.level == 1], key(page.title)
    return [line for line in first_rank if key(line.text) in title] or first_rank[:1]


def _is_credited(page: Page, block: Block, start: int, end: int) -> bool:
    """Return whether a word such as "by" stands before a span of the page, or its element is called an author's."""
    if _CREDIT.search(page.text, max(start - CREDIT_REACH, 0), start):
        return True
    around = islice(node_at(block, start, end).lineage(), CREDIT_LEVELS)
    small = (node for node in around if node.attrs and node.end - node.start <= end - start + CREDIT_REACH)
    return any(not word_set(__package__, "author_elements").isdisjoint(name_words(node)) for node in small)


def _name_of_piece(page: Page, block: Block, start: int, end: int) -> Found | None:
    words = block.text[start:end].strip(" ,;*")
    if len(words) > LONGEST_NAME or not ((" " in words and len(words) >= SHORTEST_NAME) or CASELESS.match(words)):
        return None
    start = block.text.index(words, start)
    if not (names := find_names(words)):
        return _unfamiliar(page, block, start, words)
    is_whole = len(names) == 1 and names[0].confidence >= SET_APART and names[0].end >= len(words)
    return names[0].moved(start) if is_whole else None


def _unfamiliar(page: Page, block: Block, start: int, words: str) -> Found | None:
    """Return words that only have the shape of a name in their script, if the page credits them."""
    end = start + len(words)
    is_name = _has_caseless_shape(words) and _is_credited(page, block, block.start + start, block.start + end)
    return Found(start, end, words, LIKELY) if is_name else None


def _has_caseless_shape(text: str) -> bool:
    return len(text) <= LONGEST_NAME and bool(CASELESS.match(text) and score_caseless(text))


def _pieces(block: Block) -> list[Span]:
    """Return the stretches between the edges of a line's elements, and the elements themselves, longest first."""
    if not 0 < len(block.node.children) <= MOST_ELEMENTS:
        return []
    pieces = at_elements(block) - {(0, len(block.text))}
    return sorted(pieces, key=lambda span: (span[0] - span[1], span))


def _goes_on(block: Block, end: int) -> bool:
    return block.text[end : end + 1].islower() or block.text[end - 1 : end + 1].startswith("-")
