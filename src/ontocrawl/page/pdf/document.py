"""Composes a PDF's paragraphs into a Page."""

import re
from itertools import groupby, pairwise

from ontocrawl.late import late_compile
from ontocrawl.page.composer import Composer
from ontocrawl.page.model import GAP, WRAP, Link, Page, Position
from ontocrawl.page.pdf.headings import body_size, could_be_title, heading_level, title_size
from ontocrawl.page.pdf.lines import Line
from ontocrawl.page.pdf.order import in_reading_order
from ontocrawl.page.pdf.paragraphs import BULLET, Paragraph, paragraphs_of, same_size
from ontocrawl.page.pdf.sheets import MOST_PAGES, PdfSheet, read_sheets
from ontocrawl.page.pdf.words import Word
from ontocrawl.urls import resolve

#: Running heads and feet lie in this share of the page's height, at its top or its bottom.
MARGIN = 0.13
#: A space of this share of the font size is wider than those between words.
WIDE_SPACE = 0.7
WIDER_THAN_USUAL = 1.5
#: In points: the long side of A3, with some slack.
LONGEST_HANDHELD_SIDE = 1250
#: How many pages may carry a title: a cover sheet may come before the document's own first page.
TITLE_PAGES = 2
SHORTEST_PROSE = 250

_ORDINAL_ENDING = late_compile(r"(?:st|nd|rd|th|er|e|ème)\W*")


def parse_pdf(body: bytes, url: str, format: str = "pdf") -> Page:
    sheets, info = read_sheets(body)
    composer = Composer(url, format)
    info |= {"shape": _shape(sheets[0], int(info["pages"])), "size": f"{sheets[0].width:.0f}x{sheets[0].height:.0f}"}
    composer.meta = {f"pdf:{name}": [value] for name, value in info.items() if value}
    size, running = body_size(sheets), _running_lines(sheets)
    for place, sheet in enumerate(sheet for sheet in sheets if sheet.lines or sheet.plain):
        if sheet.plain:
            _compose_plain(composer, sheet, size)
            continue
        largest = title_size(sheet, size) if place < TITLE_PAGES else 0.0
        margins = {id(line) for line in sheet.lines if _is_marginal(line, sheet, running, largest)}
        paragraphs = paragraphs_of(in_reading_order([line for line in sheet.lines if id(line) not in margins]), largest)
        title = _title(paragraphs, sheet, largest) if place == 0 else None
        if title:
            composer.element("title", _without_marks(title))
        composer.start_element("section")
        among_names = title is not None
        for paragraph in paragraphs:
            level = 1 if paragraph is title else heading_level(paragraph, size, among_names)
            among_names = among_names and len(paragraph.text) < SHORTEST_PROSE
            tag = f"h{level}" if level else "li" if BULLET.match(paragraph.text) else "p"
            _compose(composer, tag, paragraph, sheet)
        for line in sheet.lines:
            if id(line) in margins:
                _compose(composer, "footer", Paragraph([line]), sheet)
        composer.end_element("section")
    targets = (resolve(url, href) for sheet in sheets for href in sheet.links)
    composer.links += [Link(target, "", 0, 0) for target in targets if target]
    page = composer.finish()
    page.exceeds(int(info["pages"]), MOST_PAGES, "pages of a PDF")
    if len(sheets) < min(int(info["pages"]), MOST_PAGES):
        page.limits.append("some pages of the PDF are damaged")
    return page


def _shape(first: PdfSheet, pages: int) -> str:
    if pages <= 2 and max(first.width, first.height) > LONGEST_HANDHELD_SIDE:
        return "poster"
    return "landscape" if first.width > first.height else "portrait"


def _running_lines(sheets: list[PdfSheet]) -> set[tuple[str, int]]:
    """Return what recurs at one height in the margins of several pages, numbers aside."""
    pages: dict[tuple[str, int], set[int]] = {}
    for sheet in sheets:
        for line in sheet.lines:
            if not MARGIN < line.base / sheet.height < 1 - MARGIN:
                pages.setdefault(_running_key(line), set()).add(sheet.number)
    return {key for key, numbers in pages.items() if len(numbers) > 1}


def _running_key(line: Line) -> tuple[str, int]:
    return re.sub(r"[\d\s]+", "", line.text), round(line.base / 4)


def _is_marginal(line: Line, sheet: PdfSheet, running: set[tuple[str, int]], title: float) -> bool:
    if line.sideways:
        return True
    in_margin = not MARGIN < line.base / sheet.height < 1 - MARGIN
    return in_margin and _running_key(line) in running and not same_size(line.size, title)


def _title(paragraphs: list[Paragraph], sheet: PdfSheet, size: float) -> Paragraph | None:
    largest = (paragraph for paragraph in paragraphs if same_size(paragraph.size, size))
    return next((paragraph for paragraph in largest if could_be_title(paragraph.lines[0], sheet)), None)


def _without_marks(title: Paragraph) -> str:
    words = ((line, word) for line in title.lines for word in line.words if not line.is_raised(word))
    return "".join(" " + word.text if word.spaced or word is line.words[0] else word.text for line, word in words)


def _compose(composer: Composer, tag: str, paragraph: Paragraph, sheet: PdfSheet) -> None:
    left, top, right, bottom = paragraph.box
    position = Position(
        sheet.number, left / sheet.width, top / sheet.height, right / sheet.width, bottom / sheet.height
    )
    composer.size = paragraph.size
    composer.start_element(tag, position.as_attributes())
    for line, following in zip(paragraph.lines, [*paragraph.lines[1:], None], strict=True):
        last = line.words[-1]
        hyphenated = last.text.endswith("-") and len(last.text) > 1
        if hyphenated and following and following.text[0].islower() and last.text[:-1].lstrip("(“").isalpha():
            last.text = last.text[:-1]
        _compose_line(composer, line)
        if following and not hyphenated:
            composer.element(WRAP, "")
            composer.characters(" ")
    composer.end_element(tag)


def _compose_plain(composer: Composer, sheet: PdfSheet, size: float) -> None:
    composer.size = size
    composer.start_element("section")
    for text in sheet.plain:
        composer.start_element("p", Position(sheet.number, 0, 0, 1, 1).as_attributes())
        composer.characters(text)
        composer.end_element("p")
    composer.end_element("section")


def _compose_line(composer: Composer, line: Line) -> None:
    before: Word | None = None
    gaps = sorted(word.left - other.right for other, word in pairwise(line.words) if word.spaced)
    # Justification widens every space of a line.
    wide = max(WIDE_SPACE * line.size, WIDER_THAN_USUAL * gaps[len(gaps) // 4] if len(gaps) > 1 else 0)
    for (href, bold, raised), words in groupby(line.words, lambda word: (word.href, word.bold, line.is_raised(word))):
        tags = [tag for tag, applies in (("a", href), ("sup", raised), ("b", bold)) if applies]
        for tag in tags:
            composer.start_element(tag, (("href", href),) if tag == "a" else ())
        text = ""
        for word in words:
            if before and word.left - before.right > wide:
                composer.characters(text)
                composer.element(GAP, "")
                text = ""
            text += " " + word.text if word.spaced or (before and _parted_by_mark(line, before, word)) else word.text
            before = word
        composer.characters(text)
        for tag in reversed(tags):
            composer.end_element(tag)


def _parted_by_mark(line: Line, before: Word, word: Word) -> bool:
    """Return whether a raised mark parts two words: `Doe¹` is two, and `3rd` is one."""
    if line.is_raised(word):
        return not line.is_raised(before) and not (before.text[-1:].isdigit() and _ORDINAL_ENDING.fullmatch(word.text))
    return line.is_raised(before) and word.text[0].isalnum()
