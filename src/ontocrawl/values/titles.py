"""Titles of works and occasions: a line that is one, or a capitalised phrase inside a sentence."""

import re
from functools import partial

from ontocrawl.late import late_compile
from ontocrawl.page import Block, Page, Region
from ontocrawl.text.folding import key
from ontocrawl.text.memo import memoised
from ontocrawl.text.scripts import has_unspaced
from ontocrawl.text.word_lists import word_list, word_pattern
from ontocrawl.values.acronyms import ROMAN_NUMERAL, abbreviates
from ontocrawl.values.cutting import between
from ontocrawl.values.found import Found
from ontocrawl.values.lexicon import FUNCTION_WORDS, is_common_word

LONGEST = 220
MOST_LINES = 4
#: The confidence of a capitalised phrase within a sentence.
IN_SENTENCE = 0.8
#: A title is `long` from this many words of its own, or from this many characters of a script without spaces.
LONG_WORDS, LONG_CHARACTERS = 3, 9
#: A word of this many letters that is not English is a compound of two, as in German.
COMPOUND = 12
#: A line this long that ends in a colon is a title with a subtitle to come, not a label.
LONGEST_LABEL = 30
#: The share of an acronym's letters that must open words for it to stand for a title's first line alone.
SURE_INITIALS = 0.7

_words = partial(word_pattern, __package__)

_JOINTS = _words("title_joints")
_ABBREVIATIONS = word_list(__package__, "title_abbreviations")
_ABBREVIATION_STOP = "|".join(rf"(?<=\b{re.escape(word)})\." for word in _ABBREVIATIONS)
_ORDINAL = rf"\d+\.?{_words('ordinal_endings')}(?!\w)"
_WORD = (
    rf"(?:{_ORDINAL}|(?:19|20)\d\d\b"
    rf"|\(?[a-z]{{0,6}}[-'’]?\d?[^\W\d_a-zß-ÿ][\w'’/&+-]*(?:\.\d|{_ABBREVIATION_STOP})?(?:-\))?)"
)
_PHRASE = late_compile(rf"(?<![\w@./-]){_WORD}(?:[,:]?(?: (?:{_JOINTS})){{0,3}} [\"“«]?(?!\((?!\w+-\))){_WORD})+")
_SEPARATOR = late_compile(
    r"\s(?:[|·•»@–—]|::|-{1,2})\s|\s?[|•｜]\s?|\s?（[^）]*）?\s?|\s?https?://\S+\s?"
    r"|\s?\((?![^)]*-\))[^)]*\)?\s?|[.!]\s+(?=[A-Z])"
    r"(?<!\b[A-Z]\. )" + "".join(rf"(?<!{re.escape(word)}\. )" for word in _ABBREVIATIONS)
)
_OPEN_END = late_compile(rf"(?:\b(?:{_JOINTS}|(?i:{_words('title_joints', 'en')}))|[:,&-])$")
_OPEN_START = late_compile(rf"(?:(?:{_JOINTS}|ON|OF|FOR|AND|IN) (?!{_words('title_asides')}))")
# A title that is cut by a line's end, and the rest of it, which ends in its acronym.
_BROKEN_OFF = late_compile(r"(?i: (?:on|for|in) )[^\d()]*$")
_REST = late_compile(r"(?P<words>[A-Z][^\d()]{3,90})\((?P<acronym>[A-Za-z]{2,12})")
_VERB = late_compile(rf"\b{_words('sentence_words')}\b")
_ARTICLE = rf"{_words('title_articles')}(?= (?:{_ORDINAL}|{ROMAN_NUMERAL}))"
_LEAD = late_compile(rf"(?:[^\w(]+|(?:{_words('title_leads')}|{_ARTICLE}|In(?= [A-Z]))\b)*")
_NUMBERED = late_compile(
    rf"(?i:{_ORDINAL}|{_words('ordinals')}) |{ROMAN_NUMERAL} |.{{0,20}}[第제]\s?[\d一二三四五六七八九十]"
)
_TAIL = late_compile(rf"(?=\W|\b\w)(?:[\s,:;.!*¶#\"”“»'(–—-]|\b(?:{_JOINTS}|at)\b)+$")


def find_titles(page: Page, block: Block) -> list[Found]:
    """Return the titles that begin in a line, with the page's offsets: one may run on through the following lines."""
    if is_prose(block.text):
        spans, confidence = [match.span() for match in _PHRASE.finditer(block.text)], IN_SENTENCE
    elif block.index and _runs_on(page.blocks[block.index - 1], block):
        return []
    else:
        line = page.text[block.start : _last_line(page, block).end].replace("\n", " ")
        spans, confidence = between(_SEPARATOR, line), 1.0
    pieces = (tidy(page.text, block.start + start, block.start + end, confidence) for start, end in spans)
    return [piece for piece in pieces if piece]


def tidy(text: str, start: int, end: int, confidence: float = 1.0) -> Found | None:
    """Return the title within a span, without articles and punctuation at its ends, or None if nothing is left."""
    title = _title_in(text[start:end]) if end - start <= LONGEST else None
    return title and Found(start + title.start, start + title.end, title.value, confidence, title.traits)


@memoised
def _title_in(text: str) -> Found | None:
    lead, tail = _LEAD.match(text), _TAIL.search(text, max(len(text) - 20, 0))
    start, end = lead.end() if lead else 0, tail.start() if tail else len(text)
    title = text[start:end].replace("\n", " ")
    if len(title) < 3 or not any(map(str.isalpha, title)):
        return None
    words = sum(map(_words_in, title.split()))
    length = "long" if words >= LONG_WORDS or (len(title) >= LONG_CHARACTERS and has_unspaced(title)) else "short"
    traits = {length, "numbered"} if _NUMBERED.match(title) else {length}
    return Found(start, end, title, traits=frozenset(traits))


@memoised
def _words_in(word: str) -> int:
    """Return how many words of a title's own a written word counts for."""
    if word.lower() in FUNCTION_WORDS or word[0].isdigit() or word.lower() == word.upper():
        return 0
    return 2 if len(word) >= COMPOUND and word.istitle() and word.isalpha() and not is_common_word(key(word)) else 1


@memoised
def is_prose(text: str) -> bool:
    """Return whether a line is a sentence, by its length or its words."""
    return len(text) > LONGEST or "。" in text or bool(_VERB.search(text))


def _last_line(page: Page, block: Block) -> Block:
    for following in page.blocks[block.index + 1 : block.index + MOST_LINES]:
        if not _runs_on(block, following):
            break
        block = following
    return block


def _runs_on(line: Block, following: Block) -> bool:
    """Return whether the following line continues a title."""
    if line.region is not following.region or line.region is Region.NAVIGATION or is_prose(line.text):
        return False
    if is_prose(following.text) or line.item is not following.item:
        return False
    if line.text.endswith(":"):
        return line.node is following.node and len(line.text) > LONGEST_LABEL
    if _OPEN_END.search(line.text[-10:]) or _OPEN_START.match(following.text):
        return True
    if _BROKEN_OFF.search(line.text) and (rest := _REST.match(following.text)):
        acronym, joined = rest["acronym"], f"{line.text} {rest['words']}"
        return abbreviates(acronym, joined) and not abbreviates(acronym, line.text, SURE_INITIALS)
    unfinished = not any(char.isdigit() or char == ")" for char in line.text[-3:] + following.text[:12])
    return bool(line.level) and line.node is following.node and unfinished and " " in line.text
