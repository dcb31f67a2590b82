"""Find what a user typed on a page, whatever its case, spaces, accents and punctuation."""

import re
import unicodedata
from difflib import SequenceMatcher

from ontocrawl.late import late_compile
from ontocrawl.page import Page, Span
from ontocrawl.text.memo import memoised

_WORD = late_compile(r"[^\W_]+")
_STROKED = {"ø": "o", "ł": "l", "đ": "d", "ı": "i", "ħ": "h", "ς": "σ"}
#: Letters that are typed as two.
_PAIRS = {"ß": "ss", "æ": "ae", "œ": "oe", "ﬁ": "fi", "ﬂ": "fl", "ﬀ": "ff"}
_SPELLED_OUT = str.maketrans(_PAIRS)
_PAIR = late_compile(f"[{''.join(_PAIRS)}]")
_FOREIGN = late_compile(r"[^\x00-\x7f]")
_ACCENT = late_compile("[\u0300-\u036f]")
_NEAREST_LINES = 20


def folded(text: str) -> str:
    """Return a text in lower case and without accents. Every character keeps its offset."""
    return (text if text.isascii() else _FOREIGN.sub(lambda match: _plain(match[0]), text)).lower()


def words_of(text: str) -> list[str]:
    if not text.isascii():
        text = _ACCENT.sub("", folded(unicodedata.normalize("NFC", text)).translate(_SPELLED_OUT))
    return _WORD.findall(text.lower())


def squeezed(text: str) -> str:
    """Return what all spellings of a text share."""
    return "".join(words_of(text))


class TextFinder:
    """Searches one page for any number of texts."""

    def __init__(self, page: Page) -> None:
        self.page = page
        self._text = folded(page.text)
        self._pairs = set(_PAIR.findall(self._text))

    def find(self, typed: str, within: Span | None = None) -> list[Span]:
        """Return where a text stands as whole words; failing that, as part of a word."""
        typed, within = typed.strip(), within or (0, len(self._text))
        letters = squeezed(typed)
        if not letters:
            marks = re.compile(re.escape(typed)).finditer(self.page.text, *within)
            return [match.span() for match in marks] if typed else []
        spans = [match.span() for match in re.compile(self._pattern(letters)).finditer(self._text, *within)]
        if letters.isdecimal():  # 1.25 is not 12.5
            spans = [span for span in spans if _same_number(typed, self.page.text[span[0] : span[1]])]
        whole = [span for span in spans if self._is_edge(span[0]) and self._is_edge(span[1])]
        return [self._with_marks(span, typed) for span in whole or (() if letters.isdecimal() else spans)]

    def find_reordered(self, typed: str) -> list[Span]:
        """Return where a few words stand in any order, with at most one more among them: `Doe, Dr Jane`."""
        wanted, spans = set(words_of(typed)), []
        for line in self.page.blocks if 2 <= len(wanted) <= 4 else ():
            words = list(_WORD.finditer(self._text, line.start, line.end))
            for at in (at for at, word in enumerate(words) if word[0] in wanted):
                near = [word for word in words[at : at + len(wanted) + 1] if word[0] in wanted][: len(wanted)]
                if {word[0] for word in near} == wanted:
                    spans.append((near[0].start(), near[-1].end()))
        return spans

    def missing(self, typed: str) -> str:
        """Return the end of a message about a text that `find` does not find."""
        nearest = self._nearest(typed)
        return f'the nearest text is "{nearest}"' if nearest else "the page has no text; is it filled in by a script?"

    def _pattern(self, letters: str) -> str:
        for letter in self._pairs:
            letters = letters.replace(_PAIRS[letter], letter)
        units = (f"(?:{char}|{_PAIRS[char][0]}\\W?{_PAIRS[char][1]})" if char in _PAIRS else char for char in letters)
        return r"[\W_]{0,8}".join(units)

    def _is_edge(self, at: int) -> bool:
        pair = self._text[max(at - 1, 0) : at + 1]
        return len(pair) < 2 or not (pair.isalpha() or pair.isdecimal())

    def _with_marks(self, span: Span, typed: str) -> Span:
        """Return a span with the marks that the user typed around it, such as a currency sign."""
        (start, end), text = span, self.page.text
        marks = re.split(r"[^\W_]+", typed)
        for mark in reversed(marks[0].replace(" ", "")):
            gap = text[max(start - 1, 0) : start] == " "
            start -= (1 + gap) * text.endswith(mark, 0, start - gap)
        while _ACCENT.match(text, end):
            end += 1
        for mark in marks[-1].replace(" ", ""):
            gap = text.startswith(" ", end)
            end += (1 + gap) * text.startswith(mark, end + gap)
        return start, end

    def _nearest(self, typed: str) -> str:
        wanted, size = folded(typed), len(typed.split())
        grams = {wanted[at : at + 3] for at in range(len(wanted))}
        lines = sorted(self.page.blocks, key=lambda b: -sum(map(self._text[b.start : b.end].__contains__, grams)))
        windows = [
            " ".join(words[at : at + width])
            for words in (line.text.split()[:300] for line in lines[:_NEAREST_LINES])
            for width in (size, size + 1)
            for at in range(max(len(words) - width, 0) + 1)
        ]
        best = max(windows, key=lambda text: SequenceMatcher(None, folded(text), wanted).ratio(), default="")
        return best.strip(" ,;")


def _same_number(typed: str, found: str) -> bool:
    a, b = (_WORD.findall(re.sub(r"(?<=\d)[,. '](?=\d{3}\b)", "", text)) for text in (typed, found))
    return a == b or len("".join(a)) > 6


@memoised
def _plain(char: str) -> str:
    if char in _PAIRS:
        return char
    parts = unicodedata.normalize("NFKD", char)
    base = (parts[0] if all(map(unicodedata.combining, parts[1:])) else char).lower()[0]
    return _STROKED.get(base, base)
