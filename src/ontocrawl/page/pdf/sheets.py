"""Opens a PDF and reads its pages into sheets of lines."""

import ctypes
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from threading import Lock

import pypdfium2
import pypdfium2.raw as pdfium

from ontocrawl.page.errors import UnreadablePage
from ontocrawl.page.pdf.lines import Line, lines_of
from ontocrawl.page.pdf.paragraphs import plain_paragraphs
from ontocrawl.page.pdf.words import Word, WordReader, upright

#: The pages that are laid out, for the front matter and the references. Those between give their plain text, at a
#: tenth of the cost.
FIRST_PAGES, LAST_PAGES = 30, 20
#: Of a longer document, the pages before the last ones are left out.
MOST_PAGES = 2000
MOST_LINKS_A_PAGE = 500

_INFO_KEYS = ("Title", "Author", "Subject", "Keywords", "Creator", "CreationDate")
_PDFIUM = Lock()  # the library is not thread-safe

_Box = tuple[float, float, float, float]


@dataclass(frozen=True, slots=True)
class PdfSheet:
    """One page, turned so that its text is upright. `links` are those that cover no word.

    A page that is not laid out has `plain` paragraphs in place of `lines`.
    """

    number: int
    width: float
    height: float
    lines: list[Line]
    links: list[str]
    plain: Sequence[str] = ()


def read_sheets(body: bytes) -> tuple[list[PdfSheet], dict[str, str]]:
    """Return the sheets, and the page count and information fields. Raise UnreadablePage if there is no sheet."""
    with _PDFIUM:
        try:
            with closing(pypdfium2.PdfDocument(body)) as document:
                count = len(document)
                sheets = list(_readable_sheets(document))
                info = {key.lower(): _info(document, key) for key in _INFO_KEYS}
        except pypdfium2.PdfiumError as error:
            if error.err_code == pdfium.FPDF_ERR_PASSWORD:
                raise UnreadablePage("the PDF needs a password") from None
            raise UnreadablePage("broken PDF: it is cut short, damaged or no PDF at all") from None
    if not sheets:
        raise UnreadablePage("broken PDF: none of its pages can be opened")
    return sheets, {"pages": str(count), **info}


def _info(document: pypdfium2.PdfDocument, key: str) -> str:
    try:
        return " ".join(document.get_metadata_value(key).replace("\0", "").split())
    except UnicodeDecodeError:
        return ""


def _readable_sheets(document: pypdfium2.PdfDocument) -> Iterator[PdfSheet]:
    count = len(document)
    last = range(max(count - LAST_PAGES, 0), count)
    for index in (*range(min(last.start, MOST_PAGES - LAST_PAGES)), *last):
        try:
            with closing(document[index]) as page, closing(page.get_textpage()) as text_page:
                reader, links = WordReader(text_page.raw), _links(document, page)
                if index < FIRST_PAGES or index in last:
                    yield _sheet(index + 1, page.get_bbox(), reader.words(), links)
                else:
                    plain, (width, height) = plain_paragraphs(reader.plain_text()), page.get_size()
                    yield PdfSheet(index + 1, width, height, [], [href for _, href in links], plain)
        except pypdfium2.PdfiumError:
            continue  # one damaged page must not cost the others


def _sheet(number: int, box: _Box, words: list[Word], links: list[tuple[_Box, str]]) -> PdfSheet:
    turn = Counter(word.turn for word in words).most_common(1)[0][0] if words else 0
    bare = [href for area, href in links if not _attach(href, upright(area, turn), words)]
    frames = [upright(box, quarter) for quarter in range(4)]
    for word in words:
        left, _, _, top = frames[word.turn]
        word.left, word.right, word.base = word.left - left, word.right - left, top - word.base
    left, bottom, right, top = frames[turn]
    return PdfSheet(number, max(right - left, 1), max(top - bottom, 1), lines_of(words, turn), bare)


def _attach(href: str, area: _Box, words: list[Word]) -> bool:
    left, bottom, right, top = area
    covered = [
        word for word in words if bottom - 1 <= word.base < top - 1 and left < (word.left + word.right) / 2 < right
    ]
    for word in covered:
        word.href = href
    return bool(covered)


def _links(document: pypdfium2.PdfDocument, page: pypdfium2.PdfPage) -> list[tuple[_Box, str]]:
    links: list[tuple[_Box, str]] = []
    position, link, rect = ctypes.c_int(0), pdfium.FPDF_LINK(), pdfium.FS_RECTF()
    target = ctypes.create_string_buffer(4096)
    while len(links) < MOST_LINKS_A_PAGE and pdfium.FPDFLink_Enumerate(page, position, ctypes.byref(link)):
        action = pdfium.FPDFLink_GetAction(link)
        length = pdfium.FPDFAction_GetURIPath(document, action, target, len(target)) if action else 0
        if 1 < length <= len(target) and pdfium.FPDFLink_GetAnnotRect(link, rect):
            bottom, top = sorted((rect.bottom, rect.top))
            links.append(((rect.left, bottom, rect.right, top), target.value.decode(errors="replace")))
    return links
