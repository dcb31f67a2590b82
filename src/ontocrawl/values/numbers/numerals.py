"""Numerals: digits with their separators, fractions, scale words and sign. All readers of numbers share these."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import cache
from unicodedata import normalize

from ontocrawl.late import late_compile
from ontocrawl.text.word_lists import alternation, word_table
from ontocrawl.values.locales import WORDS, Conventions, language_words
from ontocrawl.values.numbers.units import unit_after

#: A numeral with more digits is a code, and a float would not hold it.
MOST_DIGITS = 17
SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹"
#: The denominators of everyday fractions. "4/5" and "8/10" are scores unless more shows them to be fractions.
DENOMINATORS = frozenset({2, 3, 4, 6, 8, 16, 32, 64})
#: What joins the ends of a range.
RANGE = late_compile(r" ?(?:[-‐-―~～〜]|\b(?:to|bis|à|a|tot|till?|do|до)\b) ?")

_VULGAR = "¼-¾⅐-⅞"
_NUMERAL = late_compile(
    rf"(?=[\d.,{SUPERSCRIPTS}{_VULGAR}])(?:"
    rf"(?:(?P<whole>\d{{1,4}})(?: ?(?=[{SUPERSCRIPTS}{_VULGAR}])|[ -]| and | & ))?"
    rf"(?P<fraction>[{_VULGAR}]|(?:(?<![/\d])\d\d?|[{SUPERSCRIPTS}]{{1,2}})[/⁄][\d₀-₉]{{1,2}}(?![\d/]|[.,]\d))"
    r"|[1-9]\d{0,2}(?: \d{3})++(?:[.,]\d++)?(?![\d%]| \d{4}|[-/:]\d{4})"
    r"|\d++(?:[.,]\d++|['’]\d{3}(?!\d))*+"
    r"|(?<![\w.,)])[.,]\d++(?![.,]\d))"
)
_DIGIT = late_compile(rf"[\d{SUPERSCRIPTS}{_VULGAR}]")
_GROUPED = late_compile(
    r"(?P<whole>\d*|[1-9]\d{0,2}(?P<group>[.,'’ ])(?:(?:\d{3}(?P=group))*|(?:\d\d(?P=group))+)\d{3})"
    r"(?:(?!(?P=group))[.,](?P<decimals>\d+))?"
)
_TWO_WAYS = late_compile(r"[1-9]\d{0,2}([.,])\d{3}")
_MINUS = late_compile(r"(?:(?<![\w%°)\]/+–−-])(?<![\d%°] )[-‐–‑‒﹣－]|(?<!\d)(?<!\d )− ?|(?<=: )– |\bminus )\u200e?$")
_EXPONENT = late_compile(
    rf"(?:(?<=\.\d)|(?<=\.\d\d))[eE]([-+]?\d\d?)\b|[eE]([-+]\d\d?)\b| ?[×x·] ?10(⁻?[{SUPERSCRIPTS}]{{1,2}})"
)
_LESSER_PART = late_compile(r" (\d{1,3})(?= )")
_EAST_ASIAN_PART = late_compile(r" ?(\d{1,4}(?:,\d{3})?)([千천]?[万萬만億亿억]?)(?<!\d )(?![\d.])")


#: A scale word, its power of ten, and where it ends.
Scale = tuple[str, int, int]


@dataclass(slots=True)  # never changed; not frozen, for speed
class Numeral:
    start: int
    end: int
    value: Decimal
    #: For a numeral such as "1.250", its separator. `value` takes that for a group separator.
    unclear_mark: str | None = None
    #: Whether it is digits alone.
    is_plain: bool = False

    def resolved(self, is_decimal: bool) -> "Numeral":
        """Return the numeral with its unclear mark read as a decimal mark, or as a group separator."""
        if not self.unclear_mark:
            return self
        return replace(self, value=self.value / 1000 if is_decimal else self.value, unclear_mark=None)


def numerals(text: str, language: str = "en") -> Iterator[Numeral]:
    """Yield the unsigned numerals of a text with ASCII digits. Versions and numeric dates such as 1.2.10 are none.

    Before a unit of the language, any proper fraction is one: "1/5 cup".
    """
    if not (first := _DIGIT.search(text)):
        return
    for match in _NUMERAL.finditer(text, max(first.start() - 1, 0)):
        if match["fraction"]:
            yield from _fraction(match, language)
        elif match[0].isdecimal():
            if len(match[0]) <= MOST_DIGITS:
                yield Numeral(*match.span(), Decimal(match[0]), is_plain=True)
        elif two_ways := _TWO_WAYS.fullmatch(match[0]):
            yield Numeral(*match.span(), Decimal(match[0].replace(two_ways[1], "")), two_ways[1])
        elif len(match[0]) <= 2 * MOST_DIGITS and (parts := _GROUPED.fullmatch(match[0])):
            whole = "".join(filter(str.isdecimal, parts["whole"]))
            if len(whole) <= MOST_DIGITS:
                yield Numeral(*match.span(), Decimal(f"{whole or 0}.{parts['decimals'] or 0}"))


def _fraction(match: re.Match[str], language: str) -> Iterator[Numeral]:
    above, below = map(int, re.split("[/⁄]", normalize("NFKC", match["fraction"])))
    is_typeset = "/" not in match["fraction"] or not match["fraction"].isascii()
    is_mixed = 0 < len(match["whole"] or "") <= 2 and below < 10 and "-" not in match[0]
    is_fraction = below in DENOMINATORS or is_typeset or is_mixed
    if 0 < above < below and (is_fraction or unit_after(match.string, match.end(), language)):
        yield Numeral(*match.span(), int(match["whole"] or 0) + Decimal(above) / below)
    else:
        digits = re.compile(r"\d+").finditer(match.string, *match.span())
        yield from (Numeral(*run.span(), Decimal(run[0]), is_plain=True) for run in digits)


def sign_start(text: str, at: int) -> int:
    """Return where the minus sign before an offset starts, or that offset if there is none. A range's dash is none."""
    if at and text[at - 1] in "-‐–‑‒﹣－− \u200e" and (minus := _MINUS.search(text, max(at - len("minus "), 0), at)):
        return minus.start()
    return at


def with_exponent(text: str, numeral: Numeral) -> Numeral:
    """Return a numeral with the power of ten that follows it, as in "1.5e-3" and "3 × 10⁸"."""
    if not (written := _EXPONENT.match(text, numeral.end)):
        return numeral
    power = int(normalize("NFKC", written[written.lastindex or 0]).replace("−", "-"))
    return Numeral(numeral.start, written.end(), numeral.resolved(True).value.scaleb(power))


def scale_after(text: str, at: int, language: str) -> Scale | None:
    """Return the scale word at an offset, such as "Mio.", with its power of ten and its end."""
    pattern, powers = _scales(language)
    if not (match := pattern.match(text, at)) or (power := powers.get(match[1].lower())) is None:
        return None
    return match[1], power, match.end()


def scaled(text: str, numeral: Numeral, scale: Scale, conventions: Conventions) -> Numeral:
    """Return a numeral times its scale, with the lesser parts that follow as in 1億2000万 and "2 crore 50 lakh"."""
    word, power, end = scale
    if numeral.unclear_mark:
        has_point = (
            word.lower() in word_table(WORDS, "scales", "en") or word > "\u0900"
        ) and not conventions.is_decimal(",")
        numeral = numeral.resolved((numeral.unclear_mark == ".") == has_point)
    value, powers = numeral.value.scaleb(power), _scales("")[1]
    while text[end - 1] in "万萬만億亿억兆조" and (part := _EAST_ASIAN_PART.match(text, end)):
        lesser = Decimal(part[1].replace(",", "")).scaleb(sum(powers[sign] for sign in part[2]))
        if lesser >= 10**power or (part[0][0] == " " and text[end - 1] not in "만억조"):
            break
        value, end = value + lesser, part.end()
    while (part := _LESSER_PART.match(text, end)) and (lower := scale_after(text, part.end(), "en")):
        if len(lower[0]) <= len("bn") or lower[1] >= power:
            break
        value, power, end = value + Decimal(part[1]).scaleb(lower[1]), lower[1], lower[2]
    return Numeral(numeral.start, end, value)


def as_number(value: Decimal) -> int | float:
    """Return an int if the value is whole. Thirds are rounded."""
    return int(value) if value == value.to_integral_value() else float(f"{value:.15g}")


@cache
def _scales(language: str) -> tuple[re.Pattern[str], dict[str, int]]:
    # A language's single letters, such as the Vietnamese "N", are too often something else.
    own = {
        word: power for word, power in language_words(language, "scales").items() if len(word) > 1 or word > "\u3000"
    }
    listed = word_table(WORDS, "scales") | (word_table(WORDS, "own_scales", language) if language else {})
    powers = {word: int(power) for word, power in listed.items()} | own
    return re.compile(
        rf"\u200f? ?\u200f?((?i:{alternation(powers)}))"
        r"(?:(?<=[\u3000-\ud7ff])|(?![\w²³/])(?:\.(?= ?[^\w\s]| [a-zа-я]| [A-Z]{3}\b| Euro))?)"
    ), powers
