"""Text without case, accents or punctuation, for matching."""

import unicodedata

from ontocrawl.late import late_compile
from ontocrawl.text.memo import memoised

_UNDECOMPOSED = dict(zip("øłđıðþħ", "oldidth", strict=True))


class _Folds(dict[int, str]):
    """One character for each character, so that offsets hold; filled in as characters are met."""

    def __missing__(self, code: int) -> str:
        char = chr(code)
        if char.isalnum():
            base = char if "\u3000" < char < "\ud7ff" else unicodedata.normalize("NFKD", char)[0].lower()[0]
            folded = _UNDECOMPOSED.get(base, base)
        else:
            folded = " "
        self[code] = folded
        return folded


_FOLDS = _Folds()
#: Bytes are translated several times faster, which pays for a second pass unless a text is this short.
SHORT = 40
_ASCII_FOLDS = bytes(ord(_FOLDS[code]) if code < 128 else code for code in range(256))
_BEYOND_ASCII = late_compile(r"[^\0-\x7f][^\0-\x7f]*")


def fold(text: str) -> str:
    """Return letters and digits in lower case, with a space for everything else. The length stays the same."""
    if text.isascii():
        return text.encode().translate(_ASCII_FOLDS).decode()
    if len(text) < SHORT:
        return text.translate(_FOLDS)
    begun = text.encode(errors="surrogatepass").translate(_ASCII_FOLDS).decode(errors="surrogatepass")
    return _BEYOND_ASCII.sub(lambda run: run[0].translate(_FOLDS), begun)


@memoised
def key(text: str) -> str:
    """Return what different spellings of the same words share."""
    return " ".join(fold(text if text.isascii() else unicodedata.normalize("NFC", text)).split())
