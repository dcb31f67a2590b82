"""Values as users type them into a correction, a filter or a sheet.

A typed value is checked by its slot's type. It is kept as typed, or put into the type's standard form, and never cut
or guessed: what can't be read whole raises OntocrawlError, whose message names a spelling that works.
"""

import re
from collections.abc import Callable, Iterable
from typing import Any

from ontocrawl.domain.model import Slot
from ontocrawl.errors import OntocrawlError
from ontocrawl.late import late_compile
from ontocrawl.sheets import column_name
from ontocrawl.values import TYPES, Found, key
from ontocrawl.values.dates.clock import zone_after
from ontocrawl.values.dates.days import find_dates, shown_orders, swapped
from ontocrawl.values.dates.precision import find_partial_dates, precision_of
from ontocrawl.values.found import ambiguity
from ontocrawl.values.locales import ENGLISH, currencies
from ontocrawl.values.months import weekday_named
from ontocrawl.values.numbers.currencies import currency_of, signs_in
from ontocrawl.values.numbers.units import unit_after
from ontocrawl.values.places import gazetteer

LONGEST_VALUE = 10_000

#: Types and parts that may be any words. No gazetteer has every town.
_FREE_TYPES = frozenset({"acronym", "code", "name", "organization_name", "person_name", "text", "title"})
_FREE_PARTS = frozenset({"authors", "city", "full", "postcode", "region", "street", "title", "venue"})
_EXAMPLES = {
    "country": "Germany or DE",
    "currency": "EUR",
    "duration": "1 h 30 min or PT1H30M",
    "email": "ida@example.org",
    "image": "https://example.org/picture.jpg",
    "money": "12.50 EUR",
    "number": "1250.5",
    "opening_hours": "Mo-Fr 09:00-17:00",
    "phone": "+49 30 123456",
    "quantity": "1.5 kg",
    "time": "17:30",
    "unit": "kg",
    "url": "https://example.org/",
    "year": "2027",
    "yes_no": "yes or no",
    "zone": "CET, AoE or UTC+2",
}
#: The parts that are checked as a type of another name.
_PART_TYPES = {"amount": "number", "most": "number", "iso": "duration", "link": "url", "until": "time"}
_COMPACT_DATE = late_compile(r"((?:19|20)\d\d)(\d\d)(\d\d)")
_SHORT_YEAR = late_compile(r"(\d\d?)\.(\d\d?)\.(\d\d)")
_PHONE = late_compile(r"[^\d+(]{0,12}[+(]*(?:\d[ ()./-]{0,3}){3,}.{0,40}")


def typed_value(slot: Slot, text: str) -> Any:
    """Return the value that a slot holds for what a user typed. Raise OntocrawlError if it is none of its type."""
    if len(text) > LONGEST_VALUE:
        raise OntocrawlError(f"a value has at most {LONGEST_VALUE:,} characters")
    if text.encode(errors="replace").decode() != text:
        raise OntocrawlError("the value is not valid UTF-8")
    if slot.type == "choice":
        if column_name(text) not in (choices := {column_name(choice): choice for choice in slot.rules.choices}):
            raise OntocrawlError(f'{slot.name} is one of {", ".join(slot.rules.choices)}, not "{text}"')
        return choices[column_name(text)]
    if slot.type in _FREE_TYPES or slot.part in _FREE_PARTS:
        return text
    if holds_dates(slot):
        try:
            return typed_date(text, slot.precision)
        except OntocrawlError as error:
            raise OntocrawlError(f"{slot.name} takes a value of the type date, and {error}") from None
    name = slot.type if slot.part in (None, "text") else _PART_TYPES.get(slot.part or "", slot.part or "")
    value = _READERS[name](text) if name in _READERS else _whole(name, text) if name in TYPES else text
    if value is None:
        example = f"; write it as {_EXAMPLES[name]}" if name in _EXAMPLES else ""
        what = f"a value of the type {name}" if name in TYPES else f"a {name}" if name != "minutes" else name
        raise OntocrawlError(f'{slot.name} takes {what}, and "{text}" is not one{example}')
    return value


def holds_dates(slot: Slot) -> bool:
    return slot.type == "date" and slot.part in ("start", "end")


def typed_date(text: str, precision: str = "day", day_first: bool | None = None) -> str:
    """Return one date in ISO form. Raise OntocrawlError if it is less precise than `precision`, or ambiguous."""
    words = _COMPACT_DATE.sub(r"\1-\2-\3", text) if len(text) == len("20310509") else text
    if short := _SHORT_YEAR.fullmatch(words):  # in running text, 1.2.31 is a version
        words = f"{short[1]}.{short[2]:0>2}.{short[3]}"
    days = find_dates(words, day_first)
    found = _alone(words, days or find_partial_dates(words, [], "year"), _is_weekday)
    if found and ambiguity(found.value):
        day = found.value["end"]
        raise OntocrawlError(f'"{text}" may have its day or its month first; write {day} or {swapped(day)}')
    allowed = ("day", "month", "year")[: ("day", "month", "year").index(precision) + 1]
    if not found or found.traits & {"range", "yearless"} or precision_of(found.value["end"]) not in allowed:
        forms = " or ".join(("2031-05-09", "2031-05", "2031")[: len(allowed)])
        what = "one day with its year" if precision == "day" else "one date"
        raise OntocrawlError(f'"{text}" is not {what}; write it as {forms}')
    return str(found.value["end"])


def typed_clock(text: str) -> dict[str, str]:
    """Return the `time` and `zone` that are typed with a date, as far as they are."""
    dates = find_dates(text)
    return {part: dates[0].value[part] for part in ("time", "zone") if dates and dates[0].value.get(part)}


def day_order(cells: Iterable[str]) -> bool | None:
    """Return whether the day comes first in a sheet's dates, if they show it and agree."""
    shown = {order for cell in cells for order in shown_orders(cell)}
    return shown.pop() if len(shown) == 1 else None


def typed_number(text: str) -> float | None:
    """Return the one number in a text, which may have a unit or currency. "1,250" is read as in English."""
    if re.fullmatch(r"[-+]?\d{1,9}[eE][-+]?\d", text):
        return float(text)
    found = TYPES["money"].in_text(text) or TYPES["number"].in_text(text)
    if (
        len(found) != 1
        or "range" in found[0].traits
        or any(map(str.isdigit, text[: found[0].start] + text[found[0].end :]))
    ):
        return None
    number: float = found[0].value["amount"] if isinstance(found[0].value, dict) else found[0].value
    return number


def _is_weekday(word: str) -> bool:
    return weekday_named(word) is not None or word in ("г", "r")  # the Russian and Polish "year"


def _alone(text: str, found: list[Found], is_spare: Callable[[str], bool] = lambda _: False) -> Found | None:
    """Return the only value in a text, unless the text has other words."""
    if len(found) != 1:
        return None
    return (
        found[0] if all(map(is_spare, re.findall(r"\w+", f"{text[: found[0].start]} {text[found[0].end :]}"))) else None
    )


def _whole(name: str, text: str) -> Any:
    """Return the standard form of a value, which may follow a prefix such as "mailto:"."""
    kind = TYPES[name]
    prefix = re.match(r"(?i)(?:mailto:|doi: ?|https?://(?:dx\.)?(?:doi|orcid)\.org/)?", text)
    found = _alone(text, kind.in_text(text), re.findall(r"\w+", prefix[0] if prefix else "").__contains__)
    value = found and kind.complete(found.value, None)
    return value[kind.parts[0]] if value and kind.parts else value


def _as_typed(name: str) -> Callable[[str], str | None]:
    return lambda text: text if TYPES[name].in_text(text) else None


def _opening_hours(text: str) -> str | None:
    return _whole("opening_hours", text) or _as_typed("opening_hours")(text)


def _minutes(text: str) -> float | None:
    duration = _alone(text, TYPES["duration"].in_text(text))
    return duration.value["minutes"] if duration else typed_number(text)


def _country(text: str) -> str | None:
    return text.upper() if text.upper() in gazetteer.country_codes() else gazetteer.country(key(text))


def _currency(text: str) -> str | None:
    if text.upper() in currencies():
        return text.upper()
    return next((currency_of(sign, ENGLISH) for sign in signs_in(text, ENGLISH) if sign.text == text), None)


def _unit(text: str) -> str:
    """Return a unit's standard spelling, or else the text as typed, since no list has every unit."""
    unit = unit_after(text, 0, "en")
    return unit[0] if unit and unit[1] == len(text) else text


def _zone(text: str) -> str | None:
    zones = (zone_after(spelling, 0) for spelling in (text, text.upper()))
    return next((zone for zone, end in zones if end == len(text)), None)


def _url(text: str) -> str | None:
    return text if re.fullmatch(r"(?i)https?://[^\s/]+\S*", text) else _whole("url", text)


_READERS: dict[str, Callable[[str], Any]] = {
    "country": _country,
    "currency": _currency,
    "image": _url,
    "minutes": _minutes,
    "money": _as_typed("money"),
    "number": typed_number,
    "opening_hours": _opening_hours,
    "phone": lambda text: text if _PHONE.fullmatch(text) else None,
    "quantity": _as_typed("quantity"),
    "unit": _unit,
    "url": _url,
    "year": lambda text: int(text) if re.fullmatch(r"[12]?[0-9]{3}", text) else None,
    "zone": _zone,
}
