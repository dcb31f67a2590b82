"""Structured markup as sites write it, read end to end by a domain without rules and by tourism."""

import json

import pytest
from gathering import Gathered, domain_from, reading_of
from single_pages import thing_on

from ontocrawl.domain import load_domain

TOURISM = load_domain("tourism")
BARE = """\
classes:
  product: {same_as: "schema:Product"}
  event: {same_as: "schema:Event"}
  article: {same_as: "schema:Article"}
  job: {same_as: "schema:JobPosting"}
  shop: {same_as: "schema:Store"}
slots:
  product.name: {type: name}
  product.brand: {type: name}
  product.price: {type: money}
  product.amount: {from: price, take: amount}
  product.most: {from: price, take: most}
  product.currency: {from: price, take: currency}
  product.availability: {type: choice, choices: [in_stock, out_of_stock]}
  event.name: {type: name}
  event.start_date: {type: date}
  event.end_date: {type: date}
  event.status: {type: choice, choices: [scheduled, cancelled, postponed]}
  event.address: {type: postal_address}
  event.city: {from: address, take: city}
  article.title: {type: title}
  article.author: {type: person_name}
  article.published: {type: date, same_as: "schema:datePublished"}
  job.title: {type: title}
  job.salary: {type: money, same_as: "schema:baseSalary"}
  job.least: {from: salary, take: amount}
  job.most: {from: salary, take: most}
  shop.name: {type: name}
  shop.hours: {type: opening_hours}
"""
PORTLAND = {"streetAddress": "12 Alder St", "addressLocality": "Portland", "addressRegion": "OR", "postalCode": "97205"}
SYDNEY = {"streetAddress": "3 Wharf Rd", "addressLocality": "Sydney", "addressCountry": "AU"}


@pytest.fixture(scope="module")
def bare(tmp_path_factory):
    return domain_from(tmp_path_factory.mktemp("bare"), BARE)


def script(*items):
    return "".join(f'<script type="application/ld+json">{json.dumps(item)}</script>' for item in items)


def item(kind, name=None, **properties):
    named = {"name": name} if name else {}
    return {"@type": kind} | named | {key.replace("_id", "@id"): value for key, value in properties.items()}


def page(name, *parts):
    return f"<title>{name} | Example Site</title><h1>{name}</h1>{''.join(parts)}"


def check(html, domain, **expected):
    thing = thing_on(html, domain)
    assert {slot: thing.get(slot) for slot in expected} == expected


def offer(price=None, currency="EUR", kind="Offer", **others):
    return item(kind, price=price, priceCurrency=currency, **others)


@pytest.mark.parametrize(
    ("offers", "amount", "most", "currency"),
    [
        (offer(30.5), 30.5, None, "EUR"),
        (offer("1495", "sek"), 1495, None, "SEK"),
        (offer("19.990000"), 19.99, None, "EUR"),
        (offer("1.299,00"), 1299, None, "EUR"),
        (offer("1,299.00", "USD"), 1299, None, "USD"),
        (offer("$35.00", "CAD"), 35, None, "CAD"),
        (offer("£12.50", "GBP"), 12.5, None, "GBP"),
        ([offer(""), offer("8")], 8, None, "EUR"),
        (item("AggregateOffer", lowPrice=20, highPrice="45.50", priceCurrency="USD"), 20, 45.5, "USD"),
        (item("AggregateOffer", lowPrice=20, highPrice=20, priceCurrency="USD"), 20, None, "USD"),
        (item("AggregateOffer", priceCurrency="CHF", offers=[item("Offer", price=7)]), 7, None, "CHF"),
        (item("Offer", priceSpecification=offer(12, kind="PriceSpecification")), 12, None, "EUR"),
        (item("Offer", price=9, priceSpecification={"priceCurrency": "PLN"}), 9, None, "PLN"),
        (
            item(
                "Offer",
                priceSpecification=[
                    offer(15, kind="UnitPriceSpecification", priceType="https://schema.org/StrikethroughPrice"),
                    offer(10, kind="UnitPriceSpecification"),
                ],
            ),
            *(10, None, "EUR"),
        ),
        (offer("0.00"), None, None, None),
        (offer("{{ price }}"), None, None, None),
    ],
)
def test_offers(bare, offers, amount, most, currency):
    html = page("Dune Hammock", script(item("Product", "Dune Hammock", offers=offers)))
    check(html, bare, amount=amount, most=most, currency=currency)


def test_a_price_and_its_currency_joined_as_format_1_did(tmp_path):
    slots = "slots: {hat.price: {type: money, find: [{metadata: main.offers.priceCurrency + main.offers.price}]}}"
    domain = domain_from(tmp_path, f'classes: {{hat: {{same_as: "schema:Product"}}}}\n{slots}')
    check(page("Cap", script(item("Product", "Cap", offers=offer(30, "USD")))), domain, price="USD 30")


def test_a_group_has_its_variants_price(bare):
    variants = [item("Product", "Cap, red", offers=offer(12))]
    check(page("Cap", script(item("ProductGroup", "Cap", hasVariant=variants))), bare, name="Cap", amount=12)


def test_a_salary(bare):
    salary = item("MonetaryAmount", currency="GBP", value=item("QuantitativeValue", minValue=4e4, maxValue=50000))
    html = page("Tree Surgeon", script(item("JobPosting", title="Tree Surgeon", baseSalary=salary)))
    check(html, bare, title="Tree Surgeon", least=40000, most=50000)


KETTLE = item("Product", "Tin Kettle", offers=offer(24, availability="https://schema.org/OutOfStock"))
RELATED = [item("Product", f"Mug {n}", brand="Potters", url=f"/mug{n}", offers=offer(5)) for n in (1, 2)]
STORE = item("Store", "Example Site", telephone="01632 960012", priceRange="€5", url="https://site.example/")
CRUMBS = item("BreadcrumbList", itemListElement=[item("ListItem", "Kitchen", position=1)])


@pytest.mark.parametrize(
    "markup",
    [
        script(STORE, CRUMBS, *RELATED, KETTLE),
        script(KETTLE | {"isRelatedTo": RELATED, "review": item("Review", "Awful", author="Bo Reed")}),
        script(item("ItemPage", "Tin Kettle | Example Site", mainEntity=KETTLE), *RELATED),
        script(item("Review", "A fine kettle", itemReviewed=KETTLE)),
        script(
            {"@graph": [KETTLE | {"offers": {"@id": "#o"}}, KETTLE["offers"] | {"@id": "https://site.example/page#o"}]}
        ),
        script(item("Product", "Tin Kettle", _id="#p"), item("Product", _id="#p", offers=KETTLE["offers"])),
        script(item("Product", "Tin Kettle", sku="1"), KETTLE),
        """<div itemscope itemtype="http://schema.org/Product" itemref="buy"><meta itemprop=name content="Tin Kettle">
        </div><div id=buy itemprop=offers itemscope itemtype="http://schema.org/Offer"><del itemprop=price>30</del>
        <b itemprop=price>24</b><meta itemprop=priceCurrency content=EUR>
        <link itemprop=availability href="http://schema.org/OutOfStock"></div>""",
        """<div vocab="https://schema.org/" typeof="Product"><span property="name">Tin Kettle</span>
        <p property="offers" typeof="Offer"><span property="price" content="24.00">24,-</span>
        <meta property="priceCurrency" content="EUR"><link property="availability" href="https://schema.org/OutOfStock">
        </div>""",
        script(STORE)
        + """<meta property=og:type content=product><meta property=og:title content="Tin Kettle | Example Site">
        <meta property=product:price:amount content=24><meta property=product:price:currency content=EUR>
        <meta property=product:availability content="out of stock">""",
    ],
)
def test_the_main_product_alone_gives_values(bare, markup):
    expected = {"class": "product", "name": "Tin Kettle", "amount": 24, "brand": None, "availability": "out_of_stock"}
    check(page("Tin Kettle", markup), bare, **expected)


def test_a_related_product_does_not_stand_in_for_an_unmarked_one(bare):
    check(page("Tin Kettle", script(RELATED[0]), "<p>This product costs €24.</p>"), bare, name="Tin Kettle", amount=24)


def test_the_shop_does_not_name_its_unmarked_product(bare):
    html = page(
        "Tin Kettle",
        script(STORE | {"@type": "AutoDealer"}),
        "<h2>Product details</h2><p>Brand: Quillmark<p>Price: €24",
    )
    claims = reading_of(html.replace("Kettle |", "Kettle product |"), bare, "https://site.example/k").claims
    assert (
        max((claim for claim in claims if claim.slot == "name"), key=lambda claim: claim.weight).value == "Tin Kettle"
    )


STORED = {"id": 7, "title": "Tin Kettle", "brand": {"name": "Quillmark"}, "price": {"amount": 24, "currency": "EUR"}}
MUG = {"id": 8, "title": "Mug", "brand": {"name": "Potters"}, "price": 5, "currency": "EUR"}
NUXT = [["ShallowReactive", 1], {"data": 2}, {"product": 3}, {"name": 4, "brand": 5, "price": 6, "currency": 7}]
FLIGHT = "5:" + json.dumps(["$", "$L6", None, {"product": STORED}]) + "\n"
APOLLO = {
    "Product:7": STORED | {"__typename": "Product", "brand": {"__ref": "Brand:1"}},
    "Brand:1": {"__typename": "Brand", "name": "Quillmark"},
}


def data_script(data, name="__NEXT_DATA__"):
    return f'<script id="{name}" type="application/json">{json.dumps(data)}</script>'


@pytest.mark.parametrize("title", ["Tin Kettle", "Example Site"])
@pytest.mark.parametrize(
    "data",
    [
        script(item("Product", "Tin Kettle", brand="Quillmark", offers=offer(24))),
        data_script({"props": {"pageProps": {"related": [MUG, MUG], "product": STORED}}, "page": "/p/[id]"}),
        data_script({"props": {"pageProps": {"site": {"name": "Example Site", "a": 1, "b": 2}, "data": STORED}}}),
        data_script([*NUXT, "Tin Kettle", "Quillmark", 24, "EUR"], "__NUXT_DATA__"),
        f"<script>window.__APOLLO_STATE__ = {json.dumps(APOLLO)};</script>",
        f"<script>window.__INITIAL_STATE__ = JSON.parse({json.dumps(json.dumps({'productDetail': STORED}))})</script>",
        "<script>window.__DATA__={product:{name:'Tin Kettle',brand:'Quillmark',price:24,currency:'EUR'}};</script>",
        "".join(f"<script>self.__next_f.push([1,{json.dumps(cut)}])</script>" for cut in (FLIGHT[:50], FLIGHT[50:])),
    ],
)
def test_a_shell_is_read_from_its_data(bare, title, data):
    html = f'<title>{title}</title><div id="__next"></div>{data}<script src="app.js"></script>'
    check(html, bare, name="Tin Kettle", brand="Quillmark", amount=24, currency="EUR")


def event(start, end=None, address=PORTLAND, **others):
    place = item("Place", "Alder Hall", address=address) if address else None
    return script(item("MusicEvent", "River Jazz", startDate=start, endDate=end, location=place, **others))


@pytest.mark.parametrize(
    ("markup", "start", "end"),
    [
        (event("2027-07-22T02:00:00.000Z", address=None) + "<p>Wednesday, July 21, 7 PM", "07-21", None),
        (event("2027-07-22T02:00:00Z", "2027-07-22T05:00:00Z") + "<p>July 21, 2027, 7-10 PM", "07-21", "07-21"),
        (event("2027-07-22T02:00:00Z", "2027-07-23T03:00:00Z") + "<p>July 21-22, 2027", "07-21", "07-22"),
        (event("2027-07-22T02:00:00+00:00"), "07-21", None),
        (event("2027-07-21T23:00:00Z", address=SYDNEY), "07-22", None),
        (event("2027-07-21T22:00:00Z", address=None) + "<p>22. Juli 2027", "07-22", None),
        (event("2027-07-21T22:30:00Z", address=None, timezone="Europe/Oslo"), "07-22", None),
        (event("2027-07-22T00:00:00Z"), "07-22", None),
        (event("2027-07-22T19:00:00Z") + "<p>Tickets go on sale on July 21", "07-22", None),
        (event("2027-07-21T23:30:00-07:00"), "07-21", None),
        (event("2027-7-21T19:00+2:00", "2027-7-23T22:00+2:00"), "07-21", "07-23"),
        (event("20270721T190000Z"), "07-21", None),
    ],
)
def test_an_event_is_on_its_local_day(bare, markup, start, end):
    html = page("River Jazz", markup)
    check(html, bare, start_date=f"2027-{start}", **{"end_date": f"2027-{end}"} if end else {})
    check(html, TOURISM, start_date=f"2027-{start}", end_date=f"2027-{end or start}")


@pytest.mark.parametrize(
    ("stated", "status"),
    [("https://schema.org/EventCancelled", "cancelled"), ("EventPostponed", "postponed"), (None, None)],
)
def test_an_event_that_is_called_off(bare, stated, status):
    for domain in (bare, TOURISM):
        check(page("River Jazz", event("2027-07-21", eventStatus=stated)), domain, status=status)


def test_a_calendar_cancels_the_event_and_explain_names_a_broken_block(tmp_path):
    html = page("River Jazz", event("2027-07-21", eventStatus="EventCancelled"), script("x").replace('"x"', "Error"))
    web = Gathered(tmp_path).add({"https://jazz.example/": html}, domain="tourism")
    assert "STATUS:CANCELLED" in web.run("export", "event", "--format", "ics").stdout
    assert "JSON-LD is cut off, or broken" in web.run("explain", "https://jazz.example/").stdout


def test_references_are_followed_to_their_end(bare):
    graph = [
        item("Event", "River Jazz", startDate="2027-07-21", location={"@id": "#hall"}, offers=offer(30, "USD")),
        item("MusicVenue", "Alder Hall", _id="#hall", address={"@id": "#address"}, event={"@id": "#jazz"}),
        item("PostalAddress", _id="#address", **PORTLAND),
    ]
    html = page("River Jazz", script({"@graph": graph}))
    check(html, bare, city="Portland")
    check(html, TOURISM, name="River Jazz", venue="Alder Hall", city="Portland", price="USD 30")


def test_a_hotel_behind_its_web_page():
    address = item("PostalAddress", _id="#a", streetAddress="4 Mill Row", addressLocality="Springfield")
    graph = [
        item("WebPage", "Welcome", mainEntity={"@id": "#hotel"}),
        item("Hotel", "Larkspur House", _id="#hotel", address={"@id": "#a"}),
        address | {"addressCountry": item("Country", "US")},
    ]
    html = f"<title>Welcome</title>{script({'@graph': graph})}"
    check(html, TOURISM, name="Larkspur House", street="4 Mill Row", country="US", **{"class": "hotel"})


@pytest.mark.parametrize(("stated", "code"), [("DE", "DE"), ("ca", "CA"), ("Deutschland", "DE"), ("UK", "GB")])
def test_an_address_keeps_its_stated_parts(stated, code):
    address = {"streetAddress": "Mill 4", "addressLocality": "Kleinort", "postalCode": "123", "addressCountry": stated}
    html = page("Larkspur House", script(item("Hotel", "Larkspur House", address=address)))
    check(html, TOURISM, street="Mill 4", city="Kleinort", postcode="123", region=None, country=code)


def test_a_venue_is_not_one_of_its_events():
    concerts = [item("Event", name, startDate="2027-07-21", location={"@id": "#v"}) for name in ("Jazz", "Folk")]
    html = page("Alder Cafe", script(*concerts, item("CafeOrCoffeeShop", "Alder Cafe", _id="#v", address=PORTLAND)))
    check(html, TOURISM, name="Alder Cafe", **{"class": "restaurant"})


def hours(days, opens=None, closes=None, **others):
    return item("OpeningHoursSpecification", dayOfWeek=days, opens=opens, closes=closes, **others)


@pytest.mark.parametrize(
    ("stated", "expected"),
    [
        ([hours("Saturday", "10:00", "14:00"), hours("Sunday", "00:00", "00:00")], "Sa 10:00-14:00; Su off"),
        (hours("Tuesday", "05:00 PM", "11:00 PM"), "Tu 17:00-23:00"),
        (
            [hours("Monday", "9:00:00", "17:00:00"), hours("Tuesday", "11:00", "22:00")],
            "Mo 09:00-17:00; Tu 11:00-22:00",
        ),
        (hours(["Monday", "Tuesday"], "09:00", "17:00", validFrom="", validThrough=None), "Mo-Tu 09:00-17:00"),
        (hours(["Friday", "Saturday"], "18:00:00+01:00", "03:00:00+01:00"), "Fr-Sa 18:00-03:00"),
        (hours(["Mo", "Tu"], "00:00", "23:59"), "Mo-Tu 00:00-24:00"),
        ([hours("Monday", "09:00", "12:00"), hours("Monday", "14:00", "18:00")], "Mo 09:00-12:00,14:00-18:00"),
        (
            [hours("Monday", "09:00", "17:00"), hours("Tuesday"), hours("Friday", "Closed", "Closed")],
            "Mo 09:00-17:00; Tu off; Fr off",
        ),
        (
            [hours({"@id": "https://schema.org/Monday"}, "09:00", "17:00"), hours("PublicHolidays", "10:00", "12:00")],
            "Mo 09:00-17:00",
        ),
        (
            [
                hours("Friday", "09:00", "17:00"),
                hours("Friday", "00:00", "00:00", validFrom="2027-12-24", validThrough="2027-12-24"),
            ],
            "Fr 09:00-17:00",
        ),
        (
            ["Mo-Fr 09:00-13:00,14:00-18:00", "Sa 10:00-14:00", "Su 00:00-00:00"],
            "Mo-Fr 09:00-13:00,14:00-18:00; Sa 10:00-14:00; Su off",
        ),
        ("Mo 09:00-17:00 Tu 10:00-17:00 We closed", "Mo 09:00-17:00; Tu 10:00-17:00; We off"),
        ("Mo 09:00-17:00, Tu , We 10:00-17:00", "Mo 09:00-17:00; Tu off; We 10:00-17:00"),
    ],
)
def test_opening_hours(bare, stated, expected):
    is_text = isinstance(stated[0] if isinstance(stated, list) else stated, str)
    properties = {"openingHours" if is_text else "openingHoursSpecification": stated, "address": PORTLAND}
    check(page("Alder Cafe", script(item("Restaurant", "Alder Cafe", **properties))), TOURISM, opening_hours=expected)
    check(page("Alder Books", script(item("BookStore", "Alder Books", **properties))), bare, hours=expected)


def test_an_article_in_a_blog_s_graph(bare):
    graph = [
        item(
            "NewsArticle", headline="Leeks on a Balcony — Example Site", author={"@id": "#ida"}, isPartOf={"@id": "#w"}
        ),
        item("WebPage", "Leeks on a Balcony", _id="#w", datePublished="2024-03-02T08:00:00+01:00"),
        item("WebSite", "Example Site"),
        item("Person", "Ida Brandt", _id="#ida"),
        item("VideoObject", "Leeks on a Balcony", datePublished="2020-01-01"),
    ]
    html = page("Leeks on a Balcony", script({"@graph": graph}))
    check(html, bare, title="Leeks on a Balcony", author="Ida Brandt", published="2024-03-02")
