"""Derive `ontocrawl/values/data/locales.json.gz` from the Unicode CLDR, so that reading need not import Babel.

Needs `pip install babel`. Run: python training/locales.py
"""

import gzip
import json
import re
from collections import Counter, defaultdict
from datetime import date
from pathlib import Path
from unicodedata import normalize

from babel import Locale, localedata
from babel.core import get_global
from babel.numbers import get_currency_precision, get_decimal_symbol, get_territory_currencies

TABLE = Path(__file__).resolve().parent.parent / "src/ontocrawl/values/data/locales.json.gz"
TODAY = date(2026, 6, 1)
LANGUAGES = (
    "af ar az be bg bn bs ca cs cy da de el en es et eu fa fi fil fr ga gl he hi hr hu hy id is it ja ka kk ko lt lv "
    "mk ms nb nl nn pl pt ro ru sk sl sq sr sv sw ta th tr uk ur vi zh"
)
#: Locales whose words count as their language's.
VARIANTS = {
    "ar": ["ar_SY"],
    "de": ["de_AT"],
    "fr": ["fr_CA"],
    "es": ["es_419"],
    "pt": ["pt_PT"],
    "sr": ["sr_Latn"],
    "zh": ["zh_Hant"],
    "en": ["en_GB"],
}
DURATIONS = ("year", "month", "week", "day", "hour", "minute", "second")
UNITS = {
    "length": "millimeter mm, centimeter cm, meter m, kilometer km, inch in, foot ft, yard yd, mile mi",
    "mass": "milligram mg, gram g, kilogram kg, tonne t, ounce oz, pound lb",
    "volume": "milliliter ml, centiliter cl, deciliter dl, liter l, cubic-meter m³, gallon gal, cup cup, "
    "tablespoon tbsp, teaspoon tsp",
    "area": "square-meter m², square-kilometer km², square-foot ft², hectare ha, acre ac",
    "speed": "kilometer-per-hour km/h, mile-per-hour mph, knot kn",
    "power": "watt W, kilowatt kW, horsepower hp",
    "energy": "kilocalorie kcal, kilojoule kJ, kilowatt-hour kWh",
    "electric": "volt V, ampere A",
    "digital": "megabyte MB, gigabyte GB, terabyte TB",
}


def cleaned(word):
    return " ".join(re.sub("[\u200e\u200f\u061c]", "", normalize("NFC", word)).split()).strip(".")


def notation(locale):
    """The decimal mark, and the order of day, month and year in a short date."""
    letters = re.findall("[dMy]", re.sub("'.*?'", "", locale.date_formats["short"].pattern))
    decimal = "," if get_decimal_symbol(locale) == "," else "."
    return {"decimal": decimal, "order": "".join(dict.fromkeys(letters)).upper()}


def calendar_names(contexts):
    names = (
        (cleaned(name).lower(), number)
        for widths in contexts.values()
        for width in ("abbreviated", "wide")
        for number, name in widths[width].items()
    )
    return {name: number for name, number in names if len(name) > 1 and not name[0].isdigit()}


def scales(locale):
    """The power of ten of each word in the compact forms of numbers, as "Mio" in "0 Mio."."""
    found = {}
    for by_plural in locale.compact_decimal_formats.values():
        for patterns in by_plural.values():
            for size, pattern in patterns.items():
                if parts := re.fullmatch(r"\u200f?(0+)(\D+)", pattern.pattern.replace("'", "")):
                    found[cleaned(parts[2]).lower()] = len(size) - len(parts[1])
    return found


def unit_words(locale, unit, widths):
    by_width = locale._data["unit_patterns"].get(unit, {})
    patterns = (text for width in widths for plural, text in by_width.get(width, {}).items() if plural != "per")
    return [cleaned(pattern[3:]) for pattern in patterns if re.match(r"\{0}\s?[^\s/]", pattern)]


def words(locale):
    units = (
        (f"{group}-{entry.split()[0]}", entry.split()[1]) for group, all in UNITS.items() for entry in all.split(", ")
    )
    periods = locale.day_periods["format"]["abbreviated"]
    return {
        "months": calendar_names(locale.months),
        "weekdays": calendar_names(locale.days),
        "scales": scales(locale),
        "halves": {cleaned(periods[half]).lower(): half for half in ("am", "pm") if half in periods},
        "durations": {
            word.lower(): unit
            for unit in DURATIONS
            for word in unit_words(locale, f"duration-{unit}", ("long", "short"))
        },
        "units": {word: symbol for unit, symbol in units for word in unit_words(locale, unit, ("long", "short"))},
    }


def languages():
    found = {}
    for code in LANGUAGES.split():
        entry = words(Locale.parse(code))
        for variant in VARIANTS.get(code, ()):
            entry = {name: table | entry[name] for name, table in words(Locale.parse(variant)).items()}
        territory = get_global("likely_subtags")[code].rpartition("_")[2]
        found[code] = entry | notation(Locale.parse(code)) | {"territory": territory}
    return found


def territories():
    """Each territory's currency with its signs there, and its notation: by language, and under "" in its main one."""
    locales = defaultdict(dict)
    for name in sorted(localedata.locale_identifiers(), key=lambda name: (len(name), name)):
        language, *_, territory = name.split("_") if "_" in name else (name, "")
        if language in LANGUAGES.split() and len(territory) == 2:
            locales[territory].setdefault(language, Locale.parse(name))
    found = {}
    for territory, own in locales.items():
        spoken = get_global("territory_languages").get(territory, {})
        main = max(own, key=lambda language: spoken.get(language, {}).get("population_percent", 0))
        currency = next(iter(get_territory_currencies(territory, TODAY)), "")
        signs = {cleaned(locale.currency_symbols.get(currency, currency)) for locale in own.values()}
        notations = {language: notation(locale) for language, locale in own.items()}
        found[territory] = {
            "currency": currency,
            "signs": sorted(signs),
            "notations": notations | {"": notations[main]},
        }
    return found


def currencies(by_territory):
    """Each currency's number of decimals, the decimal mark of most places that use it, and its home's language."""
    marks = defaultdict(Counter)
    for entry in by_territory.values():
        marks[entry["currency"]][entry["notations"][""]["decimal"]] += 1
    codes = {
        code for territory in get_global("territory_currencies") for code in get_territory_currencies(territory, TODAY)
    }
    return {
        code: {
            "digits": get_currency_precision(code),
            "decimal": max(marks[code] or ".", key=marks[code].get),
            "language": get_global("likely_subtags").get(f"und_{code[:2]}", "en").partition("_")[0],
        }
        for code in codes
    }


def main():
    by_territory = territories()
    table = {"languages": languages(), "territories": by_territory, "currencies": currencies(by_territory)}
    table["language_names"] = {code: name.lower() for code, name in Locale("en").languages.items() if code.isalpha()}
    text = json.dumps(table, ensure_ascii=False, sort_keys=True, separators=(",", ":"))
    TABLE.write_bytes(gzip.compress(text.encode(), mtime=0))


if __name__ == "__main__":
    main()
