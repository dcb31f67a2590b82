"""The title: large, early, above the authors, and not the name of a journal or of an institution."""

import re
from itertools import dropwhile

from ontocrawl.late import late_compile
from ontocrawl.scholarly.front_matter.bylines import is_phrase, names_in
from ontocrawl.scholarly.front_matter.first_page import FirstPage, PrintedLine
from ontocrawl.scholarly.front_matter.notes import IMPRINT, is_dated
from ontocrawl.scholarly.words import any_of, by_language
from ontocrawl.values.names.scripts import CASELESS
from ontocrawl.values.organizations import find_organizations

#: What each sign adds to a line's type area as a share of the largest.
ABOVE_AUTHORS = 0.3
BOLD = 0.05
EACH_LINE_LATER = -0.01
EACH_RIVAL_BEFORE = -0.2
ONE_WORD = -0.3
LOOKS_OTHERWISE = -0.55

LONGEST_TITLE = 300
MOST_TITLE_LINES = 4
#: A title begins in this upper share of its page.
LOWEST_TOP = 0.7
#: Its lines begin at most this share of the page below each other.
WIDEST_LEADING = 0.12
#: So many short words of a language show a line to be in it.
TELLING_WORDS = 2

_GENRE = late_compile(
    rf"(?:(?:{any_of('genre_modifiers')}|(?:master|bachelor)'?’?s?|ph\.?d\.?)\s+)*{any_of('genres')}\b[\W\d]*",
    re.IGNORECASE,
)
_MASTHEAD = late_compile(r"^(?:the )?(?:\w+ )?(?:journal|proceedings|transactions) o[fn]\b|@|://|www\.", re.IGNORECASE)
_UNIT = late_compile(r"(?:the )?(?:department|dept\.?|school|faculty|institute?|cent(?:er|re)) (?:of|for|nat)", re.I)
_FOREIGN_UNIT = late_compile(rf"{any_of('unit_openings')}\b", re.IGNORECASE)
_ADDRESS_OR_NUMBER = late_compile(
    r"\b[A-Z]{2},? \d{5}|\b\d{3}[-) ]+\d{3}-\d{4}|^\W*[A-Z][A-Z/-]+ ?\d[\w/-]{3,}$"
    r"|^\W*\w+ (?:\d\d?, )?(?:19|20)\d\d\W*$"
    r"|^\(.*\)$|\bPublishers\b|\bBox \d|\b(?:19|20)\d\d\.$|^Reprinted"
)
_UNDER_MASTHEAD = late_compile(r"journal homepage|www\.|https?:", re.IGNORECASE)
_UNFINISHED = late_compile(rf"(?:[:,–—-]|\b{any_of('title_joints')})$", re.IGNORECASE)
_ABOUT_THE_WORK = late_compile(r"[(\[]|(?:by|a (?:\w+ )?(?:thesis|dissertation)|presented|version)\b", re.IGNORECASE)


def find_title(first_page: FirstPage) -> list[PrintedLine]:
    """Return the lines of the title, or none."""
    lines = [line for line in first_page.opening if _could_be_title(line)]
    if not lines:
        return []
    largest = max(line.block.size for line in lines)
    scores = [_score(line, place, first_page, largest) for place, line in enumerate(lines)]
    return _with_continuation(lines[scores.index(max(scores))], first_page)


def _could_be_title(line: PrintedLine) -> bool:
    if line.block.node.tag == "footer" or line.top > LOWEST_TOP or len(line.text) > LONGEST_TITLE:
        return False
    return sum(map(str.isalpha, line.text)) >= 4 and not _GENRE.fullmatch(line.text)


def _score(line: PrintedLine, place: int, first_page: FirstPage, largest: float) -> float:
    whole = _with_continuation(line, first_page)
    after = first_page.opening[first_page.opening.index(whole[-1]) + 1 :]
    is_masthead = bool(after) and len(line.text) < 60 and bool(_UNDER_MASTHEAD.match(after[0].text))
    if after and _translates(whole, after[0]):
        after = list(dropwhile(lambda other: other.block.size == line.block.size and not _is_byline(other), after))
    earlier = [
        other for other in first_page.opening[: first_page.opening.index(line)] if other.block.size == line.block.size
    ]
    score = (line.block.size / largest) ** 2 + EACH_LINE_LATER * place if largest else 1.0
    score += EACH_RIVAL_BEFORE * sum(_could_be_title(other) and not _looks_otherwise(other) for other in earlier[:9])
    score += BOLD * line.block.bold + ONE_WORD * (len(whole) == 1 and " " not in line.text)
    score += ABOVE_AUTHORS * any(names_in(following) for following in after[:2])
    return score + LOOKS_OTHERWISE * (is_masthead or _looks_otherwise(line))


def _looks_otherwise(line: PrintedLine) -> bool:
    text = line.text
    if IMPRINT.search(text) or _MASTHEAD.search(text) or (is_dated(text) and sum(map(str.isdigit, text)) > 4):
        return True
    return bool(_ADDRESS_OR_NUMBER.search(text)) or _names_institution(text) or _is_byline(line)


def _is_byline(line: PrintedLine) -> bool:
    """Return whether a line is mostly names, or a list of them. A title may open with a name too."""
    names = names_in(line)
    return bool(names) and (3 * sum(end - start for start, end in names) > len(line.text) or "," in line.text)


def _names_institution(text: str) -> bool:
    """Return whether most of a text is the name of an organisation or of a part of one."""
    if _UNIT.match(text) or _FOREIGN_UNIT.match(text):
        return True
    named = (found for found in find_organizations(text) if "proper_name" not in found.traits)
    return any(
        found.end - found.start > len(text) / 2 and len(found.value.split()) < (9 if found.confidence > 0.9 else 5)
        for found in named
    )


def _with_continuation(first: PrintedLine, first_page: FirstPage) -> list[PrintedLine]:
    """Return a title's first line with its further lines and any subtitle."""
    title = [first]
    after = first_page.opening[first_page.opening.index(first) + 1 :]
    for line, following in zip(after[: MOST_TITLE_LINES - 1], [*after[1:], None], strict=False):
        if not _could_be_title(line) or _ABOUT_THE_WORK.match(line.text) or not _continues(title[-1], line, following):
            break
        if _translates(title, line):
            break
        title.append(line)
    return title


def _translates(title: list[PrintedLine], line: PrintedLine) -> bool:
    """Return whether a line begins the title again, in another language."""
    if line.text[0].islower() or _UNFINISHED.search(title[-1].text):
        return False
    own, other = _languages_of(" ".join(above.text for above in title)), _languages_of(line.text)
    return own.isdisjoint(other)


def _languages_of(text: str) -> set[str]:
    """Return the languages that have most of a text's short words. Scripts without capitals count as one."""
    if CASELESS.search(text):
        return {"caseless"}
    words = re.findall(r"\w+", text.lower())
    counts = {
        language: sum(word in common for word in words) for language, common in by_language("common_words").items()
    }
    most = max(counts.values())
    return {language for language, count in counts.items() if count == most or most < TELLING_WORDS}


def _continues(above: PrintedLine, line: PrintedLine, following: PrintedLine | None) -> bool:
    size, next_size = above.block.size, line.block.size
    if size == next_size and _UNFINISHED.search(above.text) and not IMPRINT.search(above.text):
        return True
    if _looks_otherwise(line) or is_dated(line.text) or _looks_otherwise(above):
        return False
    if not size:
        return not names_in(line, among_authors=True) or is_phrase(line)
    if not 0 < line.top - above.top < WIDEST_LEADING or next_size > size:
        return False
    if next_size == size and line.block.bold == above.block.bold:
        return True
    return following is not None and next_size > following.block.size and bool(names_in(following))
