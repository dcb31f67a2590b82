import pytest

from ontocrawl.values import TYPES
from ontocrawl.values.places import place_in_field
from ontocrawl.values.places.postal import find_addresses

ADDRESSES = {
    "123 Main St San Francisco CA 94110": ("123 Main St", "San Francisco", "94110", "US"),
    "12 Oak St Smallville KS 66002": ("12 Oak St", "Smallville", "66002", "US"),
    "42 E. 20th St. (at Park Ave.) New York, NY 10003": ("42 E. 20th St.", "New York", "10003", "US"),
    "100 Park Avenue West Palm Beach, FL 33401": ("100 Park Avenue", "West Palm Beach", "33401", "US"),
    "900 N Michigan\nChicago, IL 60611-1542 (312) 555-0100": ("900 N Michigan", "Chicago", "60611-1542", "US"),
    "77 Lake Dr\nSuite 4\nCity:\nErie\nState:\nPA\nZip:\n16501": ("77 Lake Dr, Suite 4", "Erie", "16501", "US"),
    "200 King St W, Toronto, ON, M5H 3T4, Canada": ("200 King St W", "Toronto", "M5H 3T4", "CA"),
    "High Street, Burford, Oxfordshire OX18 4QA": ("High Street", "Burford", "OX18 4QA", "GB"),
    "Shop 4, 100 George Street, Sydney NSW 2000": ("Shop 4, 100 George Street", "Sydney", "2000", "AU"),
    "5 rue de la Bûcherie, 75005 Paris, France": ("5 rue de la Bûcherie", "Paris", "75005", "FR"),
    "Calle Cuchilleros, 17, 28005 Madrid": ("Calle Cuchilleros, 17", "Madrid", "28005", "ES"),
    "Berliner Str. 5\nD-14467 Potsdam\nTel. 0331 234567": ("Berliner Str. 5", "Potsdam", "14467", "DE"),
    "Prinsengracht 191, 1015 DS Amsterdam": ("Prinsengracht 191", "Amsterdam", "1015 DS", "NL"),
    "ul. Floriańska 3, 31-019 Kraków": ("ul. Floriańska 3", "Kraków", "31-019", "PL"),
    "1-2-3 Ginza, Chuo-ku, Tokyo 104-0061": ("1-2-3 Ginza", "Tokyo", "104-0061", "JP"),
    "Find us at 1200 Madison Avenue.": ("1200 Madison Avenue", None, None, None),
}


def values(kind, text):
    return [found.value for found in TYPES[kind].in_text(text)]


@pytest.mark.parametrize("text", ADDRESSES)
def test_addresses(text):
    [found] = find_addresses(text)
    assert tuple(found.value[part] for part in ("street", "city", "postcode", "country")) == ADDRESSES[text]
    assert text[found.start :].startswith(found.value["street"][:8])


def test_prose_with_numbers_has_no_address():
    assert find_addresses("Rated 5 stars on Main Street in 2010 by 12 Happy Diners, 3 Miles Drive away") == []


@pytest.mark.parametrize(
    ("text", "parts"),
    [
        ("from £120 per night", [120, None, "GBP"]),
        ("1.234,50 €", [1234.5, None, "EUR"]),
        ("$50-60k", [50_000, 60_000, "$"]),
        ("US$20 - 2 nights", [20, None, "USD"]),
        ("EUR 4.2 million in 2026", [4_200_000, None, "EUR"]),
    ],
)
def test_money(text, parts):
    assert [[value["amount"], value["most"], value["currency"]] for value in values("money", text)] == [parts]


def test_phones_stand_apart_from_their_neighbours():
    assert values("phone", "CA 94110 415-555-0112 / (212) 555-0113") == ["415-555-0112", "(212) 555-0113"]
    assert values("phone", "01 43 26 68 04, open 9.00 - 17.30") == ["01 43 26 68 04"]


def test_a_labelled_town_may_be_small():
    towns = [place_in_field(text) for text in ("US-CA-San Jose", "Smallville, KS", "Reston", "Online", "Room 101")]
    assert [town and town.value["city"] for town in towns] == ["San Jose", "Smallville", "Reston", None, None]
