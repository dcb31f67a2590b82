"""Decide whether a text could be the name of a thing of some value type."""

from collections.abc import Sequence

from ontocrawl.late import late_compile
from ontocrawl.layout.records.titles import REFERENCE
from ontocrawl.page import Page, Span
from ontocrawl.text.word_lists import word_pattern
from ontocrawl.values import TYPES
from ontocrawl.values.lexicon import FUNCTION_WORDS

#: The types that are told by their look. Any other name is a title.
TOLD_BY_LOOK = ("email", "doi", "code", "person_name")
#: A recogniser must be this sure, of this share of the text.
SURE, COVERED = 0.7, 0.7
#: The share of examples that settles their type.
MOST = 0.75
MOST_WORDS, MOST_CHARACTERS = 18, 140
#: A description has this many words in lower case, and a reference at most this many characters.
PROSE_WORDS, LONGEST_REFERENCE = 9, 500

_SENTENCE = late_compile(rf"\b{word_pattern(__package__, 'sentence_words')}\b|[a-z]{{3}}[.!] [A-Z]")
_NO_NAME = late_compile(r"://|\w@\w|\bet al\b|©|, (?:19|20)\d\d\b")
_YEAR = late_compile(r"(?<!\d)(?:19|20)\d\d(?!\d)")
_PERIOD = late_compile(r"(?:19|20)\d\d ?(?:[-–—~]|to)")


def kind_of(names: Sequence[str]) -> str:
    """Return the value type that most of some names have, or `title`."""
    fitting = (kind for kind in TOLD_BY_LOOK if sum(is_a(kind, name) for name in names) >= MOST * len(names))
    return next(fitting, "title")


def is_a(kind: str, text: str) -> bool:
    """Return whether a sure value of a type is most of a text."""
    found = TYPES[kind].in_text(text)
    return any(value.confidence >= SURE and value.end - value.start >= COVERED * len(text) for value in found)


def could_name(kind: str, text: str) -> bool:
    """Return whether a text may be a name of a type. A title is short, and no sentence, address or date."""
    if kind in TOLD_BY_LOOK:
        return any(value.end - value.start >= COVERED * len(text) for value in TYPES[kind].in_text(text))
    words = text.split()
    if len(words) > MOST_WORDS or len(text) > MOST_CHARACTERS or not any(map(str.isalpha, text)):
        return False
    if len(text) < 2 or (text.istitle() and text.lower() in FUNCTION_WORDS) or words[-1] in FUNCTION_WORDS:
        return False
    return not (_SENTENCE.search(text) or _NO_NAME.search(text) or is_a("date", text))


def is_description(text: str) -> bool:
    """Return whether a text is prose, and no reference."""
    return sum(word.islower() for word in text.split()) >= PROSE_WORDS and not is_reference(text)


def is_reference(text: str) -> bool:
    """Return whether a text has a year, with the marks of a source or with several people."""
    if len(text) > LONGEST_REFERENCE or not _YEAR.search(text) or _PERIOD.search(text):
        return False
    return bool(REFERENCE.search(text)) or len(TYPES["person_name"].in_text(text)) > 1


def is_cited(page: Page, span: Span) -> bool:
    """Return whether a record is a reference and no more."""
    text = page.text[span[0] : span[1]]
    return is_reference(text.replace("\n", ". ")) and not any(map(is_description, text.split("\n")[1:]))
