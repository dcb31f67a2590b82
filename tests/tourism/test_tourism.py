import json

import pytest
from gathering import Gathered, reading_of
from single_pages import thing_on

import ontocrawl
from ontocrawl.domain import load_domain

TOURISM = load_domain("tourism")
FOOTER = "<div id='bottom'>© 2026 Eatguide Inc, 900 Market Street, San Francisco, CA 94102 · 415-555-0100</div>"
NEARBY = "<h3>Nearby restaurants</h3><ul>{}</ul>".format(
    "".join(
        f"<li><a href='/r/{n}'>{name}</a><br>{n}0 Elm St, Austin, TX 78701<br>(512) 555-010{n}</li>"
        for n, name in enumerate(("Casa Verde", "Noodle Barn", "The Tin Cup"), 1)
    )
)
REVIEW = "<p>The chef changes the menu weekly, and dinner is better than lunch. Ask for the dessert.</p>"
MARKED_UP = {
    "@type": "CafeOrCoffeeShop",
    "name": "Heron & Reed",
    "openingHoursSpecification": [
        {"dayOfWeek": ["https://schema.org/Monday", "Tuesday"], "opens": "08:00:00", "closes": "16:00:00"},
        {"dayOfWeek": "Saturday", "opens": "09:00", "closes": "13:00"},
    ],
    "telephone": "(512) 555-0188",
    "address": {
        "streetAddress": "41 Quarry Lane",
        "addressLocality": "Austin",
        "addressRegion": "TX",
        "postalCode": "78704",
    },
}
DIRECTORY_PAGES = {
    "headed": f"""<title>Heron &amp; Reed - Austin, TX Restaurants | Eatguide</title><h1>Eatguide</h1>{NEARBY}
        <h2>Heron &amp; Reed</h2><p>41 Quarry Lane<br>Austin, TX 78704<br>Fax: (512) 555-0189<br>(512) 555-0188</p>
        {REVIEW}{FOOTER}""",
    "table": f"""<title>Eatguide.example: Austin Restaurants: Heron and Reed Restaurant Review</title>
        <table><tr><td><font size=4><b>Heron &amp; Reed</b></font></td></tr>
        <tr><td>Cuisine:</td><td>Southern</td></tr><tr><td>Address:</td><td>41 Quarry Lane</td></tr>
        <tr><td>City:</td><td>Austin</td></tr><tr><td>State:</td><td>TX</td></tr><tr><td>Zip:</td><td>78704</td></tr>
        <tr><td>Phone:</td><td>(512) 555-0188</td></tr></table>{REVIEW}{NEARBY}{FOOTER}""",
    "hcard": f"""<title>Restaurant reviews and menus at Eatguide</title><div class=vcard>
        <span class="fn org">Heron &amp; Reed</span><div class=adr><span class=street-address>41 Quarry Lane</span>
        <span class=locality>Austin</span>, <span class=region>TX</span> <span class=postal-code>78704</span></div>
        <span class=tel>(512) 555-0188</span></div>{REVIEW}{NEARBY}{FOOTER}""",
    "heading with a place": f"""<title>Heron &amp; Reed in Austin, TX 78704 - Eatguide</title>
        <h1>Heron &amp; Reed <small>South Austin</small></h1>{REVIEW}<h3>Details</h3>
        <p>41 Quarry Lane (at Oak St.), Austin, TX 78704 | (512) 555-0188</p>{NEARBY}{FOOTER}""",
    "json-ld": f"""<title>Eatguide</title><script type="application/ld+json">
        [{{"@type": "Organization", "name": "Eatguide", "telephone": "415-555-0100"}}, {json.dumps(MARKED_UP)}]
        </script>{NEARBY}{FOOTER}""",
}
HOTEL = {
    "https://larkspurhouse.example/": """<title>Larkspur House | A small hotel in Bath</title>
        <nav><a href="rooms.html">Rooms</a> <a href="contact.html">Contact</a></nav><h1>Sleep above the weir</h1>
        <p>A four star hotel with twelve double rooms, all en suite. Book a room from £120 per night.</p>
        <h2>Where to eat</h2><p><a href="https://osteria.example/">Osteria Sette</a></p>
        <h2>Getting here</h2><p><a href="https://avonboats.example/">The river ferry</a></p>""",
    "https://larkspurhouse.example/contact.html": """<title>Contact | Larkspur House</title><a href="/">Home</a>
        <h1>Contact</h1><p>8 Weir Terrace<br>Bath<br>Somerset BA2 4AN</p><p>T: 01225 496012 F: 01225 496013</p>
        <p><a href="mailto:stay@larkspurhouse.example">Write to us</a></p>""",
    "https://larkspurhouse.example/rooms.html": """<title>The Garden Rooms | Larkspur House Hotel</title>
        <a href="/">Home</a><h1>The Garden Rooms</h1><p>Our rooms have a king bed and room service.</p>
        <footer>8 Weir Terrace, Bath BA2 4AN</footer>""",
}
OTHERS = {
    "https://glas.example/besuch/museum.html": """<title>Museum für Glas</title><h1>Museum für Glas</h1>
        <p>Lindenstraße 12, 14467 Potsdam</p><h2>Öffnungszeiten</h2><p>Di–So 10–18 Uhr<br>Montag geschlossen</p>
        <p>Eintritt: 9,50 €. Führung nach Anmeldung. Telefon +49 331 2345678</p>""",
    "https://avonboats.example/": """<title>Avon Ferry</title><h1>Avon Ferry</h1><p>See our timetable. Departures
        every hour; the fare is £4 one way.</p><p>2 Mill Quay, Bath BA1 1EE. Call 01225 496555</p>""",
    "https://town.example/events/lanterns": """<title>Lantern Festival - Town</title><h1>Lantern Festival</h1>
        <p>When: 12–14 November 2027</p><p>Venue: Old Corn Hall</p><p>3 Corn Street, Bath BA1 1UF</p>
        <p>Tickets: £6. Doors open at six.</p>""",
}


def values(row, *slots):
    return [row[slot] for slot in slots]


@pytest.mark.parametrize("layout", DIRECTORY_PAGES)
def test_a_directory_page_gives_its_own_restaurant(layout):
    row = thing_on(DIRECTORY_PAGES[layout], TOURISM, "https://www.eatguide.example/r/77")
    assert row["class"] == "restaurant"
    assert values(row, "name", "street", "city", "postcode", "phone") == [
        *("Heron & Reed", "41 Quarry Lane", "Austin", "78704", "(512) 555-0188")
    ]
    assert row["address"].startswith("41 Quarry Lane") and row["address"].endswith("78704")


def test_hours_in_markup_are_put_together():
    assert thing_on(DIRECTORY_PAGES["json-ld"], TOURISM)["opening_hours"] == "Mo-Tu 08:00-16:00; Sa 09:00-13:00"


def test_a_list_and_an_essay_present_no_restaurant():
    domain, url = TOURISM, "https://eatguide.example/restaurants/austin"
    listing = reading_of(
        f"<title>Best restaurants in Austin</title><h1>Best restaurants</h1>{NEARBY}{FOOTER}", domain, url
    )
    essay = reading_of(
        f"<title>Why I left my restaurant</title><h1>Why I left my restaurant</h1>{REVIEW * 3}", domain, url
    )
    assert (listing.verdict.role, listing.verdict.cls, essay.verdict.role) == ("list", "restaurant", "garbage")
    assert [hint.source for hint in listing.hints] == ["list"] * 3


def test_a_hotel_is_put_together_from_its_own_site(tmp_path):
    [row] = Gathered(tmp_path).add(HOTEL, domain="tourism").presented("venue")
    assert values(row, "class", "name", "stars", "price") == ["hotel", "Larkspur House", 4, "£120"]
    assert values(row, "street", "city", "country", "phone") == ["8 Weir Terrace", "Bath", "GB", "01225 496012"]
    assert values(row, "email", "website") == ["stay@larkspurhouse.example", "https://larkspurhouse.example/"]


def test_a_hotel_recommends_links_to_the_other_agents():
    url, html = next(iter(HOTEL.items()))
    hints = reading_of(html, TOURISM, url).hints
    assert {hint.url: hint.agent for hint in hints if hint.source == "recommendation"} == {
        "https://osteria.example/": "restaurants",
        "https://avonboats.example/": "transport",
    }


def test_attractions_transport_and_events(tmp_path):
    found = Gathered(tmp_path).add(OTHERS, domain="tourism")
    [museum], [ferry], [event] = (found.presented(cls) for cls in ("attraction", "transport", "event"))
    assert values(museum, "address", "opening_hours", "price", "phone") == [
        *("Lindenstraße 12, 14467 Potsdam", "Mo off; Tu-Su 10:00-18:00", "9,50 €", "+49 331 2345678")
    ]
    assert values(ferry, "name", "mode", "price") == ["Avon Ferry", "boat", "£4"]
    assert values(event, "name", "start_date", "end_date", "city") == [
        *("Lantern Festival", "2027-11-12", "2027-11-14", "Bath")
    ]
    assert event["venue"]["name"] == "Old Corn Hall"


def test_a_list_of_venues_gives_each_with_its_address(tmp_path):
    names = ["The Olive Tree", "Green Bird Cafe", "Casa Verde", "Noodle Barn"]
    cards = "".join(
        f"<div class=card><h3>{name}</h3><p>{n} Milsom Street, Bath BA1 1DA</p><p>Phone: 01225 46{n}123</p></div>"
        for n, name in enumerate(names, 3)
    )
    (tmp_path / "list.html").write_text(f"<title>Where to eat in Bath</title><h1>Where to eat</h1>{cards}")
    ontocrawl.gather(tmp_path / "list.html", db=tmp_path / "t.db", domain="tourism")
    with ontocrawl.KnowledgeBase(tmp_path / "t.db") as base:
        found = {row["name"]: (row["street"], row["city"]) for row in base.entities("restaurant")}
    assert found == {name: (f"{n} Milsom Street", "Bath") for n, name in enumerate(names, 3)}


def test_a_listed_name_that_could_open_an_address_does_not_make_the_list_one_hotel():
    names = ["Harbour Inn", "Moor View Hotel", "The Old Mill Lodge", "Abbey Guest House"]
    cards = "".join(
        f"<div><h3>{name}</h3><p>{n} Quay Street, Whitby YO21 1AB</p><p>Tel: 01947 60{n}111</p></div>"
        for n, name in enumerate(names, 3)
    )
    found = ontocrawl.extract(f"<title>Hotels in Whitby</title><h1>Hotels in Whitby</h1>{cards}", "tourism")
    assert [one.value["name"] for one in found] == names
