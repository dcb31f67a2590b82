"""Opens a PDF and reads its pages into sheets of lines."""

import ctypes
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass
from threading import Lock

import pypdfium2
import pypdfium2.raw as pdfium

from ontocrawl.page.errors import UnreadablePage
from ontocrawl.page.pdf.lines import Line, lines_of
from ontocrawl.page.pdf.words import Word, WordReader, upright

#: Of a longer document only the first and the last pages are read; the references are at the end.
FIRST_PAGES = 30
LAST_PAGES = 10
MOST_LINKS_A_PAGE = 500

_INFO_KEYS = ("Title", "Author", "Subject", "Keywords", "Creator", "CreationDate")
_PDFIUM = Lock()  # the library is not thread-safe

_Box = tuple[float, float, float, float]


@dataclass(frozen=True, slots=True)
class Sheet:
    """One page, turned so that its text is upright. `links` are those that cover no word."""

    number: int
    width: float
    height: float
    lines: list[Line]
    links: list[str]


def read_sheets(body: bytes) -> tuple[list[Sheet], dict[str, str]]:
    """The sheets, and the document's page count and information fields."""
    with _PDFIUM:
        try:
            with closing(pypdfium2.PdfDocument(body)) as document:
                count = len(document)
                chosen = sorted({*range(min(count, FIRST_PAGES)), *range(max(count - LAST_PAGES, 0), count)})
                sheets = list(_readable_sheets(document, chosen))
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


def _readable_sheets(document: pypdfium2.PdfDocument, indices: list[int]) -> Iterator[Sheet]:
    for index in indices:
        try:
            with closing(document[index]) as page, closing(page.get_textpage()) as text_page:
                yield _sheet(index + 1, page.get_bbox(), WordReader(text_page.raw).words(), _links(document, page))
        except pypdfium2.PdfiumError:
            continue  # one damaged page must not cost the others


def _sheet(number: int, box: _Box, words: list[Word], links: list[tuple[_Box, str]]) -> Sheet:
    turn = Counter(word.turn for word in words).most_common(1)[0][0] if words else 0
    bare = [href for area, href in links if not _attach(href, upright(area, turn), words)]
    frames = [upright(box, quarter) for quarter in range(4)]
    for word in words:
        left, _, _, top = frames[word.turn]
        word.left, word.right, word.base = word.left - left, word.right - left, top - word.base
    left, bottom, right, top = frames[turn]
    return Sheet(number, max(right - left, 1), max(top - bottom, 1), lines_of(words, turn), bare)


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
