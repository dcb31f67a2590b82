"""The lines around the first page's text that say where and when a document was published."""

import re

from ontocrawl.late import late_compile
from ontocrawl.page import Span
from ontocrawl.scholarly.front_matter.first_page import FirstPage, PrintedLine, is_running_text
from ontocrawl.scholarly.words import any_of

#: Running feet and imprints lie below this share of the page.
IMPRINT_TOP = 0.6
#: Below this share, a line of any size is at the page's foot.
FOOT_TOP = 0.9
LONGEST_NOTE = 600

IMPRINT = late_compile(
    r"©|\b(?:copyright|doi\b|is[sb]n\b|vol(?:\.|ume) ?\d|pp\. ?\d|arxiv:|preprint|manuscript (?:no|rec|sub)|published\b"
    r"|(?:to )?appear(?:s|ed)? in|submitted\b|accepted\b|received\b|under review|proceedings\b|proc\.|reference format"
    r"|tech(?:nical|\.) rep|partial fulfil|for the degree|an? (?:\w+ )?(?:thesis|dissertation)\b|cite this)",
    re.IGNORECASE,
)
_YEAR = late_compile(r"(?<![\w-])(?:19[5-9]\d|20[0-4]\d)(?![\w-])|[A-Z] ?['’]\d\d\b")
_KIND_OF_WORK = late_compile(rf"\b(?:{any_of('kinds_of_work')}|{any_of('meetings')})\b|\b10\.\d{{4,}}/", re.IGNORECASE)
_NO_NOTE = late_compile(
    r"support|funded|\bgrants?\b|permission to make|subject classification|@"
    r"|^(?:fig(?:ure|\.)|table) ?\d|^[BM]\.\w{1,3}\.|^\[\d+\]",
    re.IGNORECASE,
)
# The venue's line may run on from the licence above it.
_LICENCE = late_compile(r"Permission to make .*(?:@[\w.]+|a fee\.|owner/author\(s\)\.) (?=\S)")
_CITE_AS = late_compile(r"(?:reference format|cite (?:this|as)[\w ]*|citation[\w ()]*):$", re.IGNORECASE)


def is_dated(text: str) -> bool:
    """Return whether a text has a year."""
    return bool(_YEAR.search(text))


def find_notes(first_page: FirstPage, title: list[PrintedLine], taken: list[Span]) -> list[Span]:
    """Return the spans of the notes. In a line with a `taken` name or institution, a year is a postal code."""
    notes = [line for line in first_page.cover if _reads_as_note(line) and is_dated(line.text)]
    tails: list[Span] = []
    for before, line in zip([None, *first_page.lines], first_page.lines, strict=False):
        if line in title or (len(line.text) > LONGEST_NOTE and not _LICENCE.match(line.text)):
            continue
        if licence := _LICENCE.match(line.text):
            tails += [(line.start + licence.end(), line.end)] if is_dated(line.text[licence.end() :]) else []
        elif before and _CITE_AS.search(before.text):
            notes.append(line)
        elif title and line in first_page.opening and line.top <= title[0].top and line.start < title[0].start:
            notes += [line] if sum(map(str.isalpha, line.text)) > 3 else []
        elif _is_at_edge(line, first_page) and _reads_as_note(line):
            is_address = any(line.start <= start < line.end for start, _ in taken)
            notes += [line] if IMPRINT.search(line.text) or not is_address else []
    seen = {line.text for line in first_page.lines}
    heads = {line.text: line for line in reversed(first_page.running) if line.text not in seen}
    notes += [line for text, line in heads.items() if is_dated(text) and any(map(str.isalpha, text))]
    return sorted(span for span in [*(line.span for line in notes), *tails] if span[0] < span[1])


def _is_at_edge(line: PrintedLine, first_page: FirstPage) -> bool:
    if line in first_page.opening or line.block.node.tag == "footer":
        return True
    if not first_page.body_size:
        return not is_running_text(line.text)
    return line.top > FOOT_TOP or (
        first_page.is_small_print(line) and (line.top > IMPRINT_TOP or bool(IMPRINT.match(line.text)))
    )


def _reads_as_note(line: PrintedLine) -> bool:
    hints = not is_running_text(line.text) and (is_dated(line.text) or _KIND_OF_WORK.search(line.text))
    return bool(hints or IMPRINT.search(line.text)) and not _NO_NOTE.search(line.text[:80])
