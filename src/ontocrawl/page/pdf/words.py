"""Reads the words of one PDF page from PDFium, each with its place and font.

A call into PDFium costs about as much as all else that is done for a character, so a word is measured at its
two ends only.
"""

import ctypes
import math
import re
from ctypes import c_int, c_uint, c_void_p
from dataclasses import dataclass
from typing import Any

import pypdfium2.raw as pdfium

from ontocrawl.late import late_compile
from ontocrawl.page.pdf.accents import ACCENTS, accented

#: How many characters away from its letter a detached accent may be stored.
ACCENT_REACH = 40
#: Bitmap fonts state no usable size. An average letter is about half as wide as its font is high.
SMALLEST_STATED_SIZE = 2.0
LETTERS_PER_EM = 2.0

_WORD = late_compile(r"[^\s\x02\ufffe]+[\x02\ufffe]?")
_HYPHEN_IN_WORD = late_compile(r"[\x02\ufffe](?=[a-z])")
_ACCENT = late_compile(f"[{re.escape(''.join(ACCENTS))}]")
_BOLD_FONT = late_compile(r"bold|black|heavy|demi|-medi(?:ital)?$|cmbx|cmb\d|cmssbx|sf[bs]x|T[BZ]I?$|[.-]BI?$", re.I)
_REMOVED = "\u200b"
# PDFium marks a hyphen that ends a line; ligatures would hide a word from every search.
_SPELLED_OUT = str.maketrans(
    {
        "\x02": "-",
        "\ufffe": "-",
        "‐": "-",
        _REMOVED: "",
        "ﬀ": "ff",
        "ﬁ": "fi",
        "ﬂ": "fl",
        "ﬃ": "ffi",
        "ﬄ": "ffl",
        "ﬆ": "st",
    }
)


def _by_address(function: Any, result: Any, *arguments: Any) -> Any:
    """Return a function of PDFium that takes and gives pointers as integers, which is cheaper to call."""
    return ctypes.cast(function, ctypes.PYFUNCTYPE(result, *arguments))


_text_object = _by_address(pdfium.FPDFText_GetTextObject, c_void_p, c_void_p, c_int)
_unicode = _by_address(pdfium.FPDFText_GetUnicode, c_uint, c_void_p, c_int)
_font_of = _by_address(pdfium.FPDFTextObj_GetFont, c_void_p, c_void_p)
_loose_char_box = _by_address(pdfium.FPDFText_GetLooseCharBox, c_int, c_void_p, c_int, c_void_p)


@dataclass(slots=True)
class Style:
    size: float
    bold: bool
    #: Quarter turns, anticlockwise.
    turn: int
    #: The height of the baseline. Like `Word.left`, it is measured with the text turned upright.
    base: float
    font: int


@dataclass(slots=True)
class Word:
    """Characters of one size on one baseline, with no space between them."""

    text: str
    left: float
    right: float
    base: float
    size: float
    bold: bool
    turn: int
    #: Whether a space comes before it; None where only the distance can tell.
    spaced: bool | None
    href: str | None = None


def upright(box: tuple[float, float, float, float], turn: int) -> tuple[float, float, float, float]:
    """Return a (left, bottom, right, top) box as it lies when text with this turn is read."""
    left, bottom, right, top = box
    for _ in range(turn):
        left, bottom, right, top = bottom, -right, top, -left
    return left, bottom, right, top


class WordReader:
    def __init__(self, text_page: Any) -> None:
        self._page = text_page
        self._rect = pdfium.FS_RECTF()
        self._address, self._rect_address = ctypes.addressof(text_page.contents), ctypes.addressof(self._rect)
        self._styles: dict[int | None, Style] = {}
        self._bold_fonts: dict[int, bool] = {}

    def words(self) -> list[Word]:
        text = self._with_accents_attached(self._text())
        words: list[Word] = []
        unsized: dict[int, list[Word]] = {}
        for match in _WORD.finditer(text):
            first, last = match.span()
            spaced = (text[first - 1 : first] == " " and _REMOVED not in text[max(first - 2, 0) : first + 1]) or None
            for start, end, style in self._runs(text, first, last):
                left, right = self._box(start, style.turn)[0], self._box(end - 1, style.turn)[2]
                if not (letters := text[start:end]).isascii() or letters[-1] == "\x02":
                    letters = _spelled(letters)
                words.append(Word(letters, left, right, style.base, style.size, style.bold, style.turn, spaced))
                if style.size < SMALLEST_STATED_SIZE:
                    unsized.setdefault(style.font, []).append(words[-1])
                spaced = None
        for same_font in unsized.values():
            _estimate_size(same_font)
        return [word for word in words if word.text]

    def plain_text(self) -> str:
        """Return the page's lines in the order of the file, without measuring them. Hyphenated words are joined."""
        return _spelled(_HYPHEN_IN_WORD.sub("", self._text()))

    def _text(self) -> str:
        """Return one character for each of PDFium's indices."""
        count = max(pdfium.FPDFText_CountChars(self._page), 0)
        buffer = (ctypes.c_ushort * (2 * count + 1))()
        if pdfium.FPDFText_GetText(self._page, 0, count, buffer) == count + 1:
            return "".join(map(chr, buffer[:count]))
        return "".join([chr(min(_unicode(self._address, at), 0x10FFFF)) for at in range(count)])

    def _with_accents_attached(self, text: str) -> str:
        characters = list(text)
        for accent in _ACCENT.finditer(text):
            at = accent.start()
            left, bottom, right, top = self._box(at)
            near = range(max(at - ACCENT_REACH, 0), min(at + ACCENT_REACH, len(text)))
            for other in sorted(near, key=lambda index: abs(index - at - 0.1)):
                if other == at or not (letter := accented(characters[other], accent[0])):
                    continue
                box = self._box(other)
                if box[0] < (left + right) / 2 < box[2] and box[1] < top and bottom < box[3]:
                    characters[other], characters[at] = letter, _REMOVED
                    break
        return "".join(characters)

    def _runs(self, text: str, start: int, end: int) -> list[tuple[int, int, Style]]:
        """Cut a word where its size or baseline changes, as at a footnote mark."""
        first = self._style(start)
        if _REMOVED not in text[start:end] and (end - start == 1 or self._style(end - 1) is first):
            return [(start, end, first)]
        shown = [at for at in range(start, end) if text[at] != _REMOVED]
        if not shown:
            return []
        runs, start, first = [], shown[0], self._style(shown[0])
        for at in shown[1:]:
            style = self._style(at)
            if style is not first and (style.size != first.size or abs(style.base - first.base) > 1):
                runs.append((start, at, first))
                start, first = at, style
        return [*runs, (start, shown[-1] + 1, first)]

    def _box(self, index: int, turn: int = 0) -> tuple[float, float, float, float]:
        rect = self._rect
        _loose_char_box(self._address, index, self._rect_address)
        box = rect.left, rect.bottom, rect.right, rect.top
        return upright(box, turn) if turn else box

    def _style(self, index: int) -> Style:
        key = _text_object(self._address, index)
        if key not in self._styles:
            matrix, x, y = pdfium.FS_MATRIX(), ctypes.c_double(), ctypes.c_double()
            pdfium.FPDFText_GetMatrix(self._page, index, matrix)
            pdfium.FPDFText_GetCharOrigin(self._page, index, x, y)
            across = math.hypot(matrix.a, matrix.b) or 1.0
            scale = abs(matrix.a * matrix.d - matrix.b * matrix.c) / across
            size = round(abs(pdfium.FPDFText_GetFontSize(self._page, index)) * scale, 1)
            turn = round(math.atan2(matrix.b, matrix.a) / (math.pi / 2)) % 4
            base = upright((x.value, y.value, x.value, y.value), turn)[1]
            font = _font_of(key) or 0
            self._styles[key] = Style(size, self._is_bold(font, index), turn, base, font)
        return self._styles[key]

    def _is_bold(self, font: int, index: int) -> bool:
        if font not in self._bold_fonts:
            name = ctypes.create_string_buffer(256)
            pdfium.FPDFText_GetFontInfo(self._page, index, name, len(name), None)
            self._bold_fonts[font] = bool(_BOLD_FONT.search(name.value.decode("latin-1")))
        return self._bold_fonts[font]


def _spelled(text: str) -> str:
    """Return a text with its ligatures spelled out, and the surrogate pairs that PDFium gives joined."""
    return text.translate(_SPELLED_OUT).encode("utf-16", "surrogatepass").decode("utf-16", "ignore")


def _estimate_size(words: list[Word]) -> None:
    width = sum(word.right - word.left for word in words) / max(sum(len(word.text) for word in words), 1)
    for word in words:
        word.size = max(float(round(LETTERS_PER_EM * width)), SMALLEST_STATED_SIZE)
