"""The scripts of Chinese, Japanese and Korean, in which spaces don't mark where a word ends.

The constants are ranges for a character class of a regular expression.
"""

import math
from functools import cache

from ontocrawl.late import late_compile
from ontocrawl.text.word_lists import word_list

HAN = "\u3005\u3007\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\U00020000-\U0002fa1f"
HIRAGANA = "\u3041-\u309f"
KATAKANA = "\u30a1-\u30fa\u30fc-\u30ff\uff66-\uff9f"
HANGUL = "\uac00-\ud7a3"
#: Korean has spaces, but joins particles to its words and makes compounds freely. Thai has none.
UNSPACED = f"{HAN}{HIRAGANA}{KATAKANA}{HANGUL}\u0e01-\u0e5b"

#: For `str.endswith`: these scripts have a colon of their own width.
COLONS = (":", "：")

#: Text with Chinese characters is Japanese if it has one kana for this many of them.
HAN_PER_KANA = 20
#: The characters of a usual word, and the letters and spaces that say as much as one of them.
WORD_LENGTH, LETTERS_PER_CHARACTER = 2, 3

_UNSPACED_RUN = late_compile(f"[{UNSPACED}]+")
_HAN, _KANA, _HANGUL = (late_compile(f"[{script}]+") for script in (HAN, HIRAGANA + KATAKANA, HANGUL))


def has_unspaced(text: str) -> bool:
    """Return whether a text has a character of a script without spaces between words."""
    return not text.isascii() and _UNSPACED_RUN.search(text) is not None


def without_unspaced(text: str) -> str:
    """Return a text of the same length, with a space for each character of such a script."""
    return _UNSPACED_RUN.sub(lambda run: " " * len(run[0]), text)


def simplified(text: str) -> str:
    """Return a text of the same length, with traditional Chinese characters in their simplified forms."""
    return text.translate(_simplifications())


@cache
def _simplifications() -> dict[int, int]:
    pairs = "".join(word_list(__package__, "simplified", "zh"))
    return str.maketrans(pairs[::2], pairs[1::2])


def letter_count(text: str) -> int:
    """Return about how many characters a text would have in an alphabet."""
    unspaced = 0 if text.isascii() else sum(map(len, _UNSPACED_RUN.findall(text)))
    return len(text) + (LETTERS_PER_CHARACTER - 1) * unspaced


def word_count(folded: str) -> int:
    """Return about how many words a folded text has."""
    if not has_unspaced(folded):
        return len(folded.split())
    runs = _UNSPACED_RUN.findall(folded)
    return len(without_unspaced(folded).split()) + sum(math.ceil(len(run) / WORD_LENGTH) for run in runs)


def script_languages(text: str) -> set[str]:
    """Return those of `zh`, `ja` and `ko` that a text's characters show."""
    if not has_unspaced(text):
        return set()
    han, kana, hangul = (sum(map(len, script.findall(text))) for script in (_HAN, _KANA, _HANGUL))
    is_japanese = HAN_PER_KANA * kana > han
    shown = {"ja": is_japanese, "ko": hangul > 0, "zh": han > hangul and not is_japanese}
    return {language for language, is_shown in shown.items() if is_shown}
