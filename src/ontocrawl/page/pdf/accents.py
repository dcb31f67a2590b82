"""TeX draws an accented letter as two glyphs, which come out of a PDF as `M¨uller`."""

from unicodedata import normalize

#: The spacing form of each accent, and its combining form.
ACCENTS = {
    "`": "\u0300",
    "´": "\u0301",
    "ˆ": "\u0302",
    "^": "\u0302",
    "˜": "\u0303",
    "~": "\u0303",
    "¯": "\u0304",
    "˘": "\u0306",
    "˙": "\u0307",
    "¨": "\u0308",
    "˚": "\u030a",
    "˝": "\u030b",
    "ˇ": "\u030c",
    "¸": "\u0327",
    "˛": "\u0328",
}
ACCENTS |= {mark: mark for mark in ACCENTS.values()}
_DOTTED = {"ı": "i", "ȷ": "j"}


def accented(letter: str, accent: str) -> str | None:
    """Return the one character for a letter under an accent, if there is one."""
    composed = normalize("NFC", _DOTTED.get(letter, letter) + ACCENTS[accent])
    return composed if len(composed) == 1 and composed.isalpha() else None
