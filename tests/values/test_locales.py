"""What CLDR writes in each of many locales is read back."""

from datetime import date, time, timedelta
from decimal import Decimal
from random import Random

import pytest
from babel import Locale, dates, numbers, units

from ontocrawl.page import parse
from ontocrawl.values import TYPES, Scan

LOCALES = """ar_EG bg_BG ca_ES cs_CZ da_DK de_AT de_CH de_DE el_GR en_AU en_GB en_IN en_US es_AR es_ES es_MX fi_FI fr_CA
fr_FR he_IL hi_IN hr_HR hu_HU id_ID it_IT ja_JP ko_KR lt_LT nb_NO nl_NL pl_PL pt_BR pt_PT ro_RO ru_RU sk_SK sv_SE th_TH
tr_TR uk_UA vi_VN zh_CN"""
EXAMPLES = 20

pytestmark = pytest.mark.parametrize("locale", LOCALES.split())


def read(kind, text, locale):
    page = parse(f'<html lang="{locale.replace("_", "-")}"><p>{text}', "https://site.example/")
    return [found.value for found in TYPES[kind].find(Scan(page), page.blocks[0])]


def some_numbers(locale, most_decimals):
    random = Random(locale)
    for _ in range(EXAMPLES):
        yield Decimal(random.randrange(1, 10 ** random.randint(1, 9))).scaleb(-random.randint(0, most_decimals))


def test_numbers(locale):
    for at, number in enumerate(some_numbers(locale, 3)):
        number = -number if at % 3 == 0 else number
        text = numbers.format_decimal(number, locale=locale, numbering_system="default")
        assert read("number", text, locale) == [float(number)], text


def test_sums(locale):
    own = numbers.get_territory_currencies(Locale.parse(locale).territory, date(2026, 6, 1))[0]
    for currency in (own, "EUR"):
        for amount in some_numbers(locale, min(numbers.get_currency_precision(currency), 2)):
            text = numbers.format_currency(amount, currency, locale=locale)
            expected = "$" if (locale, currency) == ("en_US", "USD") else currency
            assert [(v["amount"], v["currency"]) for v in read("money", text, locale)] == [(float(amount), expected)], (
                text
            )


def test_sums_with_a_scale(locale):
    for amount in (1_200_000, 35_000_000, 2_500_000_000):
        text = numbers.format_compact_decimal(amount, format_type="long", fraction_digits=2, locale=locale) + " EUR"
        assert [value["amount"] for value in read("money", text, locale)] == [amount], text


def test_dates(locale):
    random = Random(locale)
    for _ in range(EXAMPLES):
        day = date(1990, 1, 1) + timedelta(random.randrange(25_000))
        short = Locale.parse(locale).date_formats["short"].pattern.replace("yy", "y")
        for style in (short, "medium", "long", "full"):
            text = dates.format_date(day, style, locale=locale)
            assert read("date", text, locale) == [{"start": day.isoformat(), "end": day.isoformat()}], text


def test_times(locale):
    random = Random(locale)
    for _ in range(EXAMPLES):
        moment = time(random.randrange(24), random.randrange(60))
        text = dates.format_time(moment, "short", locale=locale)
        assert [value["time"] for value in read("time", text, locale)] == [f"{moment:%H:%M}"], text


def test_durations(locale):
    for hours, minutes in ((3, 5), (5, 21), (12, 44)):
        parts = ((hours, "duration-hour"), (minutes, "duration-minute"))
        text = " ".join(units.format_unit(amount, unit, locale=locale) for amount, unit in parts)
        assert [value["minutes"] for value in read("duration", text, locale)] == [60 * hours + minutes], text
