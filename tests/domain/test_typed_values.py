import pytest
from gathering import domain_from

from ontocrawl.domain.typed_values import day_order, typed_date, typed_value
from ontocrawl.errors import OntocrawlError

DOMAIN = """
classes: {fair: {}}
slots:
  fair.name: {type: name}
  fair.city: {type: place}
  fair.country: {from: city, take: country}
  fair.address: {type: postal_address}
  fair.deadline: {type: date}
  fair.zone: {from: deadline, take: zone}
  fair.year: {from: deadline, take: year}
  fair.founded: {type: date}
  fair.stands: {type: number}
  fair.price: {type: money}
  fair.amount: {from: price, take: amount}
  fair.currency: {from: price, take: currency}
  fair.doors: {type: time}
  fair.tour: {type: duration}
  fair.minutes: {from: tour, take: minutes}
  fair.area: {type: quantity}
  fair.website: {type: url}
  fair.email: {type: email}
  fair.phone: {type: phone}
  fair.doi: {type: doi}
  fair.dogs: {type: yes_no}
  fair.hours: {type: opening_hours}
"""


@pytest.fixture(scope="module")
def slots(tmp_path_factory):
    return domain_from(tmp_path_factory.mktemp("domain"), DOMAIN).slots("fair")


@pytest.mark.parametrize(
    ("slot", "text"),
    [
        ("city", "Bad Honnef near Bonn"),
        ("address", "Hall 2, behind 12 Mill Lane, Leeds LS1 4AB"),
        ("price", "from 12 EUR, children free"),
        ("area", "about 1,200 m²"),
        ("phone", "+49 30 1234567 ext. 12"),
        ("website", "https://fair.example/a?b=c."),
        ("founded", "2008"),
        ("hours", "Mo-Fr 09:00-17:00"),
    ],
)
def test_kept_as_typed(slots, slot, text):
    assert typed_value(slots[slot], text) == text


@pytest.mark.parametrize(
    ("slot", "text", "value"),
    [
        ("country", "de", "DE"),
        ("country", "Georgia", "GE"),
        ("country", "UK", "GB"),
        ("deadline", "Friday, 5 February 2027", "2027-02-05"),
        ("deadline", "13/04/2027", "2027-04-13"),
        ("deadline", "3.4.2027", "2027-04-03"),
        ("deadline", "2027-04-03 00:00:00", "2027-04-03"),
        ("deadline", "20270403", "2027-04-03"),
        ("deadline", "3-Apr-27", "2027-04-03"),
        ("founded", "June 2010", "2010-06"),
        ("zone", "utc+2", "UTC+02:00"),
        ("year", "1887", 1887),
        ("stands", "-12,5", -12.5),
        ("stands", "1,200 stands", 1200),
        ("amount", "€ 12,50", 12.5),
        ("currency", "€", "EUR"),
        ("doors", "7:30 pm", "19:30"),
        ("tour", "90 min", "PT1H30M"),
        ("minutes", "1 h 30", 90),
        ("website", "fair.example/a", "https://fair.example/a"),
        ("email", "mailto:ida@fair.example", "ida@fair.example"),
        ("doi", "https://doi.org/10.1000/abc123", "10.1000/abc123"),
        ("dogs", "True", "yes"),
    ],
)
def test_put_into_the_standard_form(slots, slot, text, value):
    assert typed_value(slots[slot], text) == value


@pytest.mark.parametrize(
    ("slot", "text", "advice"),
    [
        ("country", "Narnia", "Germany or DE"),
        ("country", "XX", "Germany or DE"),
        ("deadline", "03/04/2027", "write 2027-04-03 or 2027-03-04"),
        ("deadline", "June 2027", "one day with its year"),
        ("deadline", "3 May", "one day with its year"),
        ("deadline", "3-5 May 2027", "one day with its year"),
        ("deadline", "2027-02-30", "one day with its year"),
        ("founded", "30 February 2010", "2031-05 or 2031"),
        ("founded", "2010-13", "2031-05 or 2031"),
        ("founded", "before 2008", "2031-05 or 2031"),
        ("zone", "teatime", "CET"),
        ("year", "27", "2027"),
        ("stands", "10 or 12", "1250.5"),
        ("price", "12", "12.50 EUR"),
        ("currency", "shells", "EUR"),
        ("doors", "25:00", "17:30"),
        ("tour", "long", "PT1H30M"),
        ("website", "ask Ida", "https://"),
        ("email", "ida@fair.example or omar@fair.example", "ida@example.org"),
        ("phone", "ask Ida", r"\+49"),
        ("dogs", "no idea at all", "yes or no"),
    ],
)
def test_refused_with_a_spelling_that_works(slots, slot, text, advice):
    with pytest.raises(OntocrawlError, match=advice):
        typed_value(slots[slot], text)


def test_a_sheet_shows_its_order_of_day_and_month():
    assert typed_date("03/04/27", day_first=day_order(["03/04/27", "04/28/27"])) == "2027-03-04"
    assert day_order(["28/04/27", "04/28/27"]) is None
