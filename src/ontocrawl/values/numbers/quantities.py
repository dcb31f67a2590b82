"""Quantities: a number with its unit. A value has its `text`, the `amount`, the `most` of a range, and the `unit`."""

from typing import Any

from ontocrawl.late import late_compile
from ontocrawl.values.found import AMBIGUOUS, Found, ambiguity
from ontocrawl.values.locales import ENGLISH, Conventions, ascii_digits
from ontocrawl.values.numbers.numerals import RANGE, Numeral, as_number
from ontocrawl.values.numbers.plain import signed_numerals, value_of
from ontocrawl.values.numbers.units import unit_after

PARTS = ("text", "amount", "most", "unit")
#: Units that are written in pairs, as in "6 ft 2 in", and how many of the second make one of the first.
_PAIRS = {("ft", "in"): 12, ("lb", "oz"): 16, ("st", "lb"): 14, ("m", "cm"): 100, ("kg", "g"): 1000}
_BY = late_compile(r" ?[x×*] ?")


def find_quantities(text: str, conventions: Conventions = ENGLISH) -> list[Found]:
    """Return each quantity. A pair of units gives the smaller, and dimensions such as "20 x 30 cm" have no amount."""
    text, found = ascii_digits(text), []
    numbers = list(signed_numerals(text, conventions))
    units = [unit_after(text, number.end, conventions.language) for number in numbers]
    ends = [unit[1] if unit else number.end for number, unit in zip(numbers, units, strict=True)]
    gaps = [text[end : following.start] for end, following in zip(ends, numbers[1:], strict=False)]
    symbols = [unit[0] if unit else "" for unit in units]
    first = 0
    while first < len(numbers):
        last, parts = _extent(text, numbers, symbols, gaps, first)
        if symbols[last]:
            start, end = numbers[first].start, ends[last]
            value = {"text": text[start:end], "amount": None, "most": None, "unit": symbols[last]} | parts
            found.append(Found(start, end, value, traits=frozenset(["range"] * ("most" in parts))))
        first = last + 1 if symbols[last] else first + 1
    return found


def quantity_key(value: dict[str, Any]) -> str:
    return str(value["text"]) if value["amount"] is None else f"{value['amount']}/{value['most']} {value['unit']}"


def _extent(
    text: str, numbers: list[Numeral], units: list[str], gaps: list[str], first: int
) -> tuple[int, dict[str, Any]]:
    """Return the last numeral of the quantity that one opens, and its amounts."""
    last = first
    while last < min(len(gaps), first + 2) and _BY.fullmatch(gaps[last]):
        last += 1
    if last > first:
        return last, {}
    amount = value_of(text, numbers[first])
    if ambiguity(amount):
        return first, {AMBIGUOUS: ambiguity(amount)}
    if first < len(gaps) and not (following := numbers[first + 1]).unclear_mark:
        if (factor := _PAIRS.get((units[first], units[first + 1]))) and gaps[first] in ("", " ", ", ", ". "):
            return first + 1, {"amount": as_number(numbers[first].value * factor + following.value)}
        is_range = RANGE.fullmatch(gaps[first]) and following.value > numbers[first].value
        if is_range and units[first + 1] and units[first] in ("", units[first + 1]):
            return first + 1, {"amount": amount, "most": as_number(following.value)}
    return first, {"amount": amount}
