"""Tells a PDF's title and section headings by their size, weight and numbering."""

import re
from collections import Counter

from ontocrawl.late import late_compile
from ontocrawl.page.pdf.lines import Line
from ontocrawl.page.pdf.paragraphs import Paragraph
from ontocrawl.page.pdf.sheets import PdfSheet

#: Text stands out when it is this much larger than the body's.
PROMINENT = 1.12
#: A title lies in this upper share of its page, and has more letters than a drop capital or a logo.
TITLE_ZONE = 0.7
FEWEST_TITLE_LETTERS = 5
LONGEST_HEADING = 100

_FIRST_SECTION = late_compile(r"(?:[1I]\.? )?(?:introduction|abstract)", re.IGNORECASE)
_NUMBERED = late_compile(r"(?:\d{1,2}|[A-H](?=\.)|[IVX]{1,4}(?=\.))((?:\.\d{1,2})*)\.? +[^\W\d_a-z]")


def body_size(sheets: list[PdfSheet]) -> float:
    sizes: Counter[float] = Counter()
    for sheet in sheets:
        for line in sheet.lines:
            sizes[line.size] += len(line.text)
    return max(sizes, key=sizes.__getitem__, default=0.0)


def title_size(sheet: PdfSheet, body: float) -> float:
    """Return the size of the largest words in the upper part of a page, or 0 if nothing stands out."""
    lines = [line for line in sheet.lines if could_be_title(line, sheet)]
    largest = max((line.size for line in lines), default=0.0)
    return largest if largest >= PROMINENT * min([body, *(line.size for line in lines if len(lines) < 12)]) else 0.0


def could_be_title(line: Line, sheet: PdfSheet) -> bool:
    letters = 0 if _FIRST_SECTION.fullmatch(line.text) else sum(map(str.isalpha, line.text))
    return not line.sideways and line.base < TITLE_ZONE * sheet.height and letters >= FEWEST_TITLE_LETTERS


def heading_level(paragraph: Paragraph, body: float, among_names: bool) -> int:
    """Return 2 to 4, or 0 for no heading. `among_names` says that it is under the title, where names are large."""
    first, text = paragraph.lines[0], paragraph.text
    if len(text) > LONGEST_HEADING or len(paragraph.lines) > 2 or text[0].islower() or text[-1] in ",;":
        return 0
    if sum(map(str.isalpha, text)) < max(4, len(text) / 2) or first.size < 0.85 * body:
        return 0
    prominent = first.size >= PROMINENT * body
    if (numbered := _NUMBERED.match(text)) and (prominent or first.bold or text.isupper()):
        return min(2 + numbered[1].count("."), 4)
    if among_names:
        return 2 if " " not in text and (prominent or first.bold or text.isupper()) else 0
    return 2 if prominent or (text.isupper() and (first.bold or text.isalpha()) and len(text) > 7) else 0
