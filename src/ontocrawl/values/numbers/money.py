"""Sums of money. A value has its `text`, the `amount`, the `most` of a range, and the ISO `currency` or a bare sign."""

import re
from dataclasses import dataclass
from decimal import Decimal
from itertools import pairwise, zip_longest
from typing import Any
from unicodedata import normalize

from ontocrawl.late import late_compile
from ontocrawl.text.word_lists import word_pattern
from ontocrawl.values.found import Found
from ontocrawl.values.locales import ENGLISH, WORDS, Conventions, ascii_digits, currencies
from ontocrawl.values.numbers.currencies import Sign, currency_of, signs_in
from ontocrawl.values.numbers.numerals import (
    RANGE,
    SUPERSCRIPTS,
    Numeral,
    as_number,
    numerals,
    scale_after,
    scaled,
    sign_start,
)

PARTS = ("text", "amount", "most", "currency")

_DIGIT = late_compile(r"\d")
_BEFORE_AMOUNT = late_compile(r"[ \u200e\u200f]{0,3}(?P<minus>[-−]\u200e?)?| - |(?:\)|(?<=\))): ")
_BRACKETED = late_compile(r"^\(?([^()]+)\): ")
_SIZE = late_compile(rf"(?i)[ ,/|-]{{1,3}}{word_pattern(WORDS, 'sizes')}\b")
_PENCE = late_compile(r"(?<![\w.,:£–-])\d\d?(?:\.\d)?(p)(?![\w–-]|\.\w)")
_POUNDS = late_compile(rf"(?i)\b{word_pattern(WORDS, 'price_leads')}:?(?: [a-z]{{2,5}})? [\d,.]{{1,12}} (pounds?)\b")
_AFTER_AMOUNT = late_compile(r"[ \u200e\u200f]{0,3}(?:de |d['’]|di |of )?")
_RAISED_CENTS = late_compile(rf"[.,]? ?([{SUPERSCRIPTS}]{{2}})(?![{SUPERSCRIPTS}])")
_CENTS_AFTER_SIGN = late_compile(r"(\d\d)(?![\d€]|[.,]\d| €)")
_NO_CENTS = late_compile(r"[.,][-–—]{1,2}(?!\d)|/-")
_PER_MEASURE = late_compile(r"[^\d/]{0,5}(?:/| per | pro | le | par | a ) ?(?i:l|lit(?:er|re|ro)|gal(?:lon)?|kwh)\b")


@dataclass(slots=True)
class _Amount:
    """A numeral with its cents or scale, and the currencies that stand beside it."""

    number: Numeral
    power: int = 0
    before: Sign | None = None
    after: Sign | None = None

    @property
    def start(self) -> int:
        return self.before.start if self.before else self.number.start

    @property
    def end(self) -> int:
        return max(self.after.end if self.after else 0, self.number.end)

    @property
    def sign(self) -> Sign | None:
        """The more telling of its two: CAD in "$35 CAD"."""
        return min(filter(None, (self.before, self.after)), key=lambda sign: len(sign.codes), default=None)


def find_money(text: str, conventions: Conventions = ENGLISH) -> list[Found]:
    """Return the sums that name their currency. Superscript digits are cents: "$19⁹⁹"."""
    if not _DIGIT.search(text):
        return []
    text = ascii_digits(text)
    signs = sorted([*signs_in(text, conventions), *_local_signs(text, conventions)], key=lambda sign: sign.start)
    if not signs:
        return []
    amounts, found, at = _amounts(text, signs, conventions), [], 0
    while at < len(amounts):
        low, high = amounts[at], amounts[at + 1] if at + 1 < len(amounts) else None
        is_joined = high and RANGE.fullmatch(text, low.end, high.start)
        if high and is_joined and (spread := _sum(text, low, high, conventions)):
            found.append(spread)
            at += 1
        elif single := _sum(text, low, None, conventions):
            found.append(single)
        at += 1
    return found


def money_key(value: dict[str, Any]) -> str:
    return f"{value['amount']}/{value['most']} {value['currency']}"


def _local_signs(text: str, conventions: Conventions) -> list[Sign]:
    """Return what is a currency only in some settings: "50p", "costs 20 pounds", and the Nordic "299:-" and "299,-"."""
    if conventions.language in ("", "en"):
        marks = ((mark, power) for sign, power in ((_PENCE, -2), (_POUNDS, 0)) for mark in sign.finditer(text))
        return [Sign(*mark.span(1), mark[1], ("GBP",), False, power) for mark, power in marks]
    if conventions.language not in ("sv", "nb", "nn", "da"):
        return []
    dashes = re.finditer(r"(?<=\d)[:,.][-–](?!\d| ?(?:kr|[A-Z]{3}|€))", text)
    return [Sign(*mark.span(), "kr", ("SEK", "NOK", "DKK"), False) for mark in dashes]


def _amounts(text: str, signs: list[Sign], conventions: Conventions) -> list[_Amount]:
    starts, ends = {sign.start: sign for sign in signs}, {sign.end: sign for sign in signs}
    amounts: list[_Amount] = []
    for numeral in numerals(text):
        if amounts and numeral.start < amounts[-1].number.end:
            continue
        leading = (ends[end] for end in range(numeral.start, numeral.start - 5, -1) if end in ends)
        before = next((sign for sign in leading if _BEFORE_AMOUNT.fullmatch(text, sign.end, numeral.start)), None)
        amount = _with_scale(text, numeral, before, starts, conventions) or _with_cents(text, numeral, starts)
        amount.before = before
        gap = _AFTER_AMOUNT.match(text, amount.number.end)
        amount.after = amount.after or starts.get(amount.number.end) or starts.get(gap.end() if gap else -1)
        if amount.before or not (numeral.start and _is_latin(text[numeral.start - 1])):
            amounts.append(amount)
    _share_out(amounts)
    return amounts


def _with_scale(
    text: str, numeral: Numeral, sign: Sign | None, starts: dict[int, Sign], conventions: Conventions
) -> _Amount | None:
    """Return a numeral with its scale word, which may be in the language of its currency: "R$ 350 mil"."""
    is_spaced = text[numeral.end : numeral.end + 1] == " "
    if numeral.end + is_spaced in starts:
        return None
    at_home = [currencies()[code]["language"] for code in (sign.codes[:1] if sign else ()) if code in currencies()]
    is_borrowed = sign and conventions.language in ("", "en") and not {"EUR", "USD"} & set(sign.codes)
    languages = [*at_home, conventions.language] if is_borrowed else [conventions.language]
    scale = next(filter(None, (scale_after(text, numeral.end, language) for language in languages)), None)
    if not scale or (scale[0] in ("m", "b") and is_spaced and numeral.is_plain):
        return None
    if scale[0] == "M" and is_spaced and _SIZE.match(text, scale[2]):
        return None
    return _Amount(scaled(text, numeral, scale, conventions), scale[1])


def _with_cents(text: str, numeral: Numeral, starts: dict[int, Sign]) -> _Amount:
    """Return a numeral with the cents that follow it: raised, a dash for none, or as in "35€99"."""
    if numeral.end not in starts and (dash := _NO_CENTS.match(text, numeral.end)):
        return _Amount(Numeral(numeral.start, dash.end(), numeral.value))
    if not (numeral.is_plain or numeral.unclear_mark or " " in text[numeral.start : numeral.end]):
        return _Amount(numeral)
    sign = starts.get(numeral.end) or starts.get(numeral.end + (text[numeral.end : numeral.end + 1] == " "))
    cents = _RAISED_CENTS.match(text, numeral.end) or (sign and _RAISED_CENTS.match(text, sign.end))
    if not cents and sign and sign.text == "€" and sign.start == numeral.end:
        cents = _CENTS_AFTER_SIGN.match(text, sign.end)
    if not cents or (cents.start() > numeral.end and numeral.start and text[numeral.start - 1] == "€"):
        return _Amount(numeral)
    value = numeral.value + Decimal(normalize("NFKC", cents[1])) / 100
    return _Amount(Numeral(numeral.start, cents.end(), value), after=sign if cents.start() > numeral.end else None)


def _share_out(amounts: list[_Amount]) -> None:
    """Give a sign between two numbers to one of them: in "2 $19.99" the second, in "19 € 25 €" the first."""
    run: list[_Amount] = []
    for amount, following in zip_longest(amounts, amounts[1:]):
        run.append(amount)
        if following and following.before and amount.after and amount.after.start >= following.before.start:
            continue
        leads = bool(run[0].before) or not (run[-1].after or _is_trailing(run))
        for first, second in pairwise(run):
            if leads and not (first.before and first.after and first.after.narrows(first.before)):
                first.after = None
            else:
                second.before = None
        run = []
    for amount in amounts:
        if amount.before and amount.after and not amount.after.narrows(amount.before):
            amount.after = None


def _is_trailing(run: list[_Amount]) -> bool:
    """Whether a lone sign between two numbers is the first's: it touches only that, or only that looks like a sum."""
    if len(run) != 2 or not (sign := run[0].after):
        return False
    first, second = run[0].number, run[1].number
    if (first.end == sign.start) != (sign.end == second.start):
        return first.end == sign.start
    return second.is_plain and (not first.is_plain or not sign.text.isupper())


def _is_latin(character: str) -> bool:
    return character.isalpha() and character < "\u0250"


def _sum(text: str, low: _Amount, high: _Amount | None, conventions: Conventions) -> Found | None:
    """Return one amount's sum, or the range of two. "$20 - 2 nights" is no range."""
    last = high or low
    signs = [sign for sign in (low.sign, last.sign) if sign]
    if not signs or not set(signs[0].codes) & set(signs[-1].codes):
        return None
    is_labelled = conventions.is_markup or text[max(low.start - 2, 0) : low.start] == ": "
    if signs[0].is_doubtful and last.number.is_plain and not is_labelled:
        return None
    currency = currency_of(min(signs, key=lambda sign: len(sign.codes)), conventions)
    least, most = (_value(text, amount.number, currency, conventions).scaleb(signs[-1].power) for amount in (low, last))
    if high and not low.power and least.scaleb(high.power) <= most:  # "$50-60k" has one scale
        least = least.scaleb(high.power)
    is_other_number = high and (text[high.end : high.end + 1] == "%" or (not low.sign and high.before))
    if high and (most <= least or is_other_number):
        return None
    start = sign_start(text, low.start)
    inner = low.before and _BEFORE_AMOUNT.fullmatch(text, low.before.end, low.number.start)
    if not high and (start < low.start or (inner and inner["minus"])):
        least = -least
    start = low.start if high else start
    written = _RAISED_CENTS.sub(lambda cents: _lowered(cents, conventions), text[start : last.end])
    written = _BRACKETED.sub(r"\1 ", written)
    value = {"text": written, "amount": as_number(least), "most": as_number(most) if high else None}
    return Found(start, last.end, value | {"currency": currency}, traits=frozenset(["range"] * bool(high)))


def _lowered(cents: re.Match[str], conventions: Conventions) -> str:
    follows_digit = cents.string[cents.start() - 1].isdigit()
    mark = cents[0][0] if cents[0][0] in ".," else "," if conventions.is_decimal(",") else "."
    return mark * follows_digit + normalize("NFKC", cents[1])


def _value(text: str, number: Numeral, currency: str, conventions: Conventions) -> Decimal:
    """Return a sum's value. "1.299" has three decimals only if its currency and the page both allow it."""
    if not (mark := number.unclear_mark):
        return number.value
    own = currencies().get(currency, {"digits": 2, "decimal": "." if currency == "$" else None})
    on_page = conventions.is_decimal(mark)
    if conventions.is_markup and mark == ".":
        is_decimal = own["digits"] > 0
    elif own["digits"] > 2 or _PER_MEASURE.match(text, number.end):
        is_decimal = mark == own["decimal"] if on_page is None else on_page
    else:
        is_decimal = own["digits"] > 0 and mark == own["decimal"] and (mark == "." if on_page is None else on_page)
    return number.resolved(is_decimal).value
