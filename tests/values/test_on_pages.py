"""Values as pages of many layouts and languages set them, read by bare slots."""

import json

import pytest
from gathering import domain_from, reading_of

from ontocrawl.settle.site.whole import HEAD
from ontocrawl.settle.values.choosing import SourcePage, choose, part_of
from ontocrawl.store.structs import ReadPage

SLOTS = {
    "product": {"price": "money", "weight": "number", "capacity": "quantity", "image": "image", "manual": "url"},
    "offer": {"price": "money", "old_price": "money", "shipping": "money"},
    "article": {"published": "date"},
    "post": {"published": "date", "updated": "date"},
    "company": {"founded": "date", "logo": "image", "website": "url"},
    "beacon": {"longitude": "number", "elevation": "number"},
    "essay": {"author": "person_name", "email": "email"},
    "grant": {"deadline": "date"},
    "recipe": {"total_time": "duration", "prep_time": "duration"},
    "concert": {"time": "time", "date": "date"},
}


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    slots = {
        f"{cls}.{name}": {"type": kind} for cls, own in SLOTS.items() for name, kind in {"name": "name", **own}.items()
    }
    domain = domain_from(
        tmp_path_factory.mktemp("domain"), json.dumps({"classes": {cls: {} for cls in SLOTS}, "slots": slots})
    )

    def read(entry, body, part=None, language="en", host="site.example", markup=None):
        """Return the value of CLASS.SLOT on a page, or one part of it."""
        cls, name = entry.split(".")
        item = json.dumps(
            {"@context": "https://schema.org", "@type": cls.title(), "name": "Alder Grove"} | (markup or {})
        )
        html = f'<html lang="{language}"><title>Alder Grove</title><script type="application/ld+json">{item}</script>'
        url = f"https://{host}/alder/"
        reading = reading_of(f"{html}<h1>Alder Grove</h1>{body}", domain, url)
        read.choices = choose(domain, cls, [SourcePage(ReadPage(0, 0, url, reading), HEAD)]).get(name, [])
        value = next((choice.value for choice in read.choices if choice.won), None)
        part = part or domain.slots(cls)[name].part
        return part_of(value, part) if value and part else value

    return read


@pytest.mark.parametrize(
    ("body", "amount"),
    [
        ("<p>$19<sup>99</sup>", 19.99),
        ("<p><sup>$</sup>1,299<sup>00</sup>", 1299),
        ("<p>$19<sup>.99</sup>", 19.99),
        ("<p>19,<sup>99</sup> €", 19.99),
        ("<p>19<sup>€99</sup>", 19.99),
        ("<p>€ 19 <span class=price__cents>99</span>", 19.99),
        ("<p><span class=a>$</span><span class=b>19</span><span class=c>99</span>", 19.99),
        ("<p><b>$19</b><small>99</small>", 19.99),
        ('<p>$19<span style="vertical-align: super">99</span>', 19.99),
        ("<p><span class=t>$4</span><span class=t>50</span>", 450),
        ("<p><span>$</span><span>19</span><span>99</span>", 19.99),
        ("<div class=whole>$19</div><div class=cents>99</div>", 19.99),
        ("<p>Price: <span class=fraction>45</span> €", 45),
        ('<p>Price: $<a href="#">45</a>', 45),
        ("<p>Price: $120<sup class=footnote>12</sup>", 120),
        ("<p>$80 → $59", 59),
        ("<p>MSRP $9,970<p>Invoice $9,872", 9970),
        ("<table><tr><th>List price<th>Price<tr><td>$80<td>$59</table>", 59),
        ("<p>Cart: $0.00<p>$59", 59),
        ("<p>Free shipping $50+<p>$19", 19),
        ("<p>Fast delivery<p>$59", 59),
        ("<p>59,00 € Versand in 2 Tagen", 59),
        ("<p>Price: $199<sup>1</sup>", 199),
        ('<p>Price: $199<sup><a href="#note">12</a></sup>', 199),
        ("<p>Price: $19.99<sup>2</sup>", 19.99),
        ("<p><del>$80</del> <ins>$59</ins>", 59),
        ("<p>Was $80<p>Now $59", 59),
        ("<p>List price: $80<p>$59", 59),
        ("<table><tr><td>RRP<td>£80<tr><td>Our price<td>£59<tr><td>You save<td>£21</table>", 59),
        ("<p>Price: $59 (was $80)", 59),
        ("<p>Reduced from $80 to $59", 59),
        ('<div class="price price--compare">$80</div><div class="price price--sale">$59</div>', 59),
        ('<p class=price><span class="regularPrice">$80</span><span class="finalPrice">$59</span>', 59),
        ('<p class="regular-price">$80', 80),
        ("<p>MSRP: $21,000", 21000),
        ("<p>UVP 80,00 €<p>59,00 € inkl. MwSt., zzgl. Versand", 59),
        ("<p>statt 80,00 € nur 59,00 €", 59),
        ("<p>Au lieu de 80 € : 59 €", 59),
        ("<p>Antes: 80 € Ahora: 59 €", 59),
        ("<p>De R$ 80,00 por R$ 59,00 ou 10x de R$ 5,90", 59),
        ("<p>Van € 80,- voor € 59,-", 59),
        ("<p>通常価格 8,000円<p>5,900円", 5900),
        ("<p>Save $21!<p>$59", 59),
        ("<p>$21 off<p>$59", 59),
        ("<p>-$21<p>$59", 59),
        ("<p>$59 Save $21", 59),
        ("<p>Free shipping on orders over $35<p>$59", 59),
        ("<p>Spend £50 for free delivery<p>£19", 19),
        ("<p>Versandkostenfrei ab 29 €<p>59 €", 59),
        ("<p>Livraison offerte dès 49 € d'achat<p>19 €", 19),
        ("<p>Free delivery over £50", None),
        ("<p>+ $4.99 shipping<p>$59", 59),
        ("<p>$59 Shipping: $4.99", 59),
        ("<p>Free shipping<p>$59", 59),
        ("<p>From $25/mo with Affirm<p>$599", 599),
        ("<p>4 interest-free payments of $15.00<p>$60.00", 60),
        ("<p>$9 per month", 9),
        ("<p>(3,98 € / kg)<p>1,99 €", 1.99),
        ("<p>£0.45 per 100g<p>£2.25", 2.25),
        ("<p>1 l = 2,65 €<p>1,99 €", 1.99),
        ("<p>Price: £12 per kg", 12),
    ],
)
def test_the_price(read, body, amount):
    assert read("product.price", body, "amount") == amount


def test_raised_cents_are_written_out(read):
    assert read("product.price", "<p>$19<sup>99</sup>") == "$19.99"


def test_a_slot_may_ask_for_another_sum(read):
    body = "<p><s>$80</s> $59<p>+ $4.99 delivery"
    assert [read(f"offer.{name}", body, "amount") for name in SLOTS["offer"]] == [59, 80, 4.99]


@pytest.mark.parametrize(
    ("price", "currency", "body", "amount"),
    [
        ("42.500", "EUR", "", 42.5),
        ("12.990", "CLP", "", 12990),
        ("1.299", "EUR", "<p>1.299 €", 1299),
        ("500", "PHP", "", 500),
    ],
)
def test_a_point_in_markup(read, price, currency, body, amount):
    markup = {"offers": {"@type": "Offer", "price": price, "priceCurrency": currency}}
    assert read("product.price", body, "amount", "de", markup=markup) == amount


def test_numbers_and_quantities(read):
    assert read("product.weight", "<p>Weight: 12<sup>1</sup> kg") == 12
    assert read("product.weight", "<p>Weight: 1.250 kg", language="de") == 1250
    assert read("product.capacity", "<p>Capacity: 1,7 l", "amount") == 1.7
    assert read("product.capacity", "<p>Capacity: 2 m<sup>3</sup>", "unit") == "m³"
    markup = {"capacity": {"@type": "QuantitativeValue", "value": 1.5, "unitCode": "LTR"}}
    assert read("product.capacity", "", "unit", markup=markup) == "l"


def test_an_ambiguous_number_is_left_out_with_the_reason(read):
    assert read("product.weight", "<p>Weight: 1.250 kg", language="") is None
    assert 'left out: "1.250" may be 1250 or 1.25' in read.choices[0].rule


@pytest.mark.parametrize(
    ("body", "options", "day"),
    [
        ("Friday 2/5/2027", {}, "02-05"),
        ("2/5/2027 (Sunday)", {"language": "en-US"}, "05-02"),
        ("02/05/2027<p>Opens 28/01/2027", {"language": "en-US"}, "05-02"),
        ("02/05/2027<p>Results on Monday 6/7/2027", {}, "02-05"),
        ("02/05/2027<p>That is February 5, 2027.", {"language": "en-GB"}, "02-05"),
        ("02/05/2027 (dd/mm/yyyy)", {"language": "en-US"}, "05-02"),
        ("02/05/2027", {"language": "en-GB"}, "05-02"),
        ("02/05/2027", {"language": "en-US"}, "02-05"),
        ("02/05/2027", {"language": "fr"}, "05-02"),
        ("02/05/2027", {"language": "en-US", "host": "fund.org.au"}, "05-02"),
        ("02/05/2027", {"host": "college.edu"}, "02-05"),
        ("02/05/2027<p>Boston, MA, USA", {}, "02-05"),
        ("02/05/2027<p>Lyon, France", {"language": "en-US"}, "05-02"),
        ("02/05/2027, 5pm EST", {}, "02-05"),
        ("02/05/2027, 17:00 CET", {}, "05-02"),
        ("02/05/2027<p>Panel 09/05/2027<p>Award 01/06/2027", {}, "05-02"),
        ("02.05.2027", {}, "05-02"),
        ("05/05/2027", {}, "05-05"),
        ('<time datetime="2027-02-05">2/5/2027</time>', {}, "02-05"),
        ('<time datetime="2027-02-05">Feb 5</time>', {}, "02-05"),
        ("March 2<sup>1</sup>, 2027", {}, "03-02"),
        ("2 March 2027<sup>3</sup>", {}, "03-02"),
        ("March 2<sup>nd</sup>, 2027", {}, "03-02"),
        ('March 2<a href="#note">1</a>, 2027', {}, "03-02"),
        ("March 2, 20<span>27</span>", {}, "03-02"),
        ("15 March 2027 AoE (16 March 11:59 UTC)", {}, "03-15"),
        ("16 March 2027, 11:59 UTC (15 March, AoE)", {}, "03-15"),
        ("March 15, 2027, 11:59pm PST / March 16, 2027, 8:59am CET", {}, "03-15"),
        ("31 March 2027, 23:59 AoE, i.e. 1 April 2027, 13:59 CEST", {}, "03-31"),
    ],
)
def test_the_day_of_a_deadline(read, body, options, day):
    assert read("grant.deadline", f"<p>Deadline: {body}", **options) == f"2027-{day}"


def test_an_ambiguous_date_is_left_out_with_the_reason(read):
    assert read("grant.deadline", "<p>Deadline: 03/04/2027<p>Awarded in the week of June 14, 2027") is None
    assert 'left out: "03/04/2027" may have its day or its month first' in read.choices[0].rule


@pytest.mark.parametrize(
    "mention",
    [
        "Our clients are found throughout Europe, Asia, Australia and Africa.",
        "The last meeting was in Lyon, France, and the prize is €500.",
        "The last meeting was in Boston, MA, USA.",
    ],
)
def test_what_a_sentence_mentions_does_not_settle_day_and_month(read, mention):
    assert read("grant.deadline", f"<p>Deadline: 05/06/2011<p>{mention}", host="fund.com") is None
    assert "may have its day or its month first" in read.choices[0].rule


def test_a_zone_that_is_stated_once(read):
    body = "<p>Deadline: 1 May 2027<h2>Notes</h2><p>All deadlines are at 12:00 noon Central European Time."
    assert [read("grant.deadline", body, part) for part in ("time", "zone")] == ["12:00", "CET"]


@pytest.mark.parametrize(
    ("body", "day"),
    [
        ("<p>Updated 9 January 2026<p>2 March 2024", "2024-03-02"),
        ("<p>Aktualisiert am 09.01.2026, veröffentlicht am 02.03.2024", "2024-03-02"),
        ("<p>Mis à jour le 9 janvier 2026 - Publié le 2 mars 2024", "2024-03-02"),
        ("<dl><dt>Last modified<dd>2026-01-09<dt>Created<dd>2024-03-02</dl>", "2024-03-02"),
        (
            "<p><time class=updated>Jan 9, 2026</time> <time class='entry-date published'>Mar 2, 2024</time>",
            "2024-03-02",
        ),
        ("<p><time class='published updated'>Mar 2, 2024</time>", "2024-03-02"),
        ('<p>By Ida Brandt, <time datetime="2024-03-02T09:00">yesterday</time>', "2024-03-02"),
        ('<p><time datetime="2024-03-03T01:00Z">March 2, 2024</time>', "2024-03-02"),
        ("<div class=comment><p>Posted 9 January 2026</div><p>2 March 2024", "2024-03-02"),
        ("<p>January 9, 2026 (updated)<p>March 2, 2024", "2024-03-02"),
        ("<p>Omar replied on 9 January 2026<p>2 March 2024", "2024-03-02"),
        ("<p>Last updated: 9 January 2026", None),
        ("<p>June 2010", "2010-06"),
        ("<p>It was the best year since 2008.", None),
    ],
)
def test_the_date_of_publication(read, body, day):
    assert read("article.published", body) == day


def test_a_slot_may_ask_for_the_update(read):
    body = "<p>Veröffentlicht am 02.03.2024 | Aktualisiert am 09.01.2026"
    assert [read(f"post.{name}", body) for name in SLOTS["post"]] == ["2024-03-02", "2026-01-09"]


@pytest.mark.parametrize(
    ("body", "value"),
    [
        ("<p>Founded: 2008", "2008"),
        ("<p>Founded: June 2010", "2010-06"),
        ("<p>Founded: 06/2010", "2010-06"),
        ("<p>Founded: 2010年6月", "2010-06"),
        ("<table><tr><th>Employees<td>1999<tr><th>Founded<td>1887</table>", "1887"),
        ("<p>Founded: 10 December 1815", "1815-12-10"),
        (
            "<p>The firm was founded in 1998 by two sisters, and has made kettles in the same old mill ever since.",
            "1998",
        ),
        ("<p>Founded: 1998<p>Next open day: 3 May 2027", "1998"),
        ("<p>© 2024 Alder Grove", None),
    ],
)
def test_a_date_is_as_precise_as_the_page(read, body, value):
    assert read("company.founded", body) == value


def test_a_deadline_demands_a_day(read):
    assert read("grant.deadline", "<p>Deadline: June 2027") is None
    assert read("article.published", "", markup={"datePublished": "2010-06"}) == "2010-06"


def test_durations(read):
    body = "<ul><li>Prep time: 15 mins<li>Total time: 1 hr 30 mins</ul>"
    assert [read("recipe.total_time", body), read("recipe.prep_time", body, "minutes")] == ["PT1H30M", 15]
    assert read("recipe.total_time", "", "minutes", markup={"totalTime": "PT1H30M"}) == 90


def test_times(read):
    assert read("concert.time", "<p>Saturday 5 June 2027, 7:30 pm") == "19:30"
    assert read("concert.time", "", markup={"startDate": "2027-06-05T20:00:00+02:00"}) == "20:00"


@pytest.mark.parametrize(
    ("body", "markup"),
    [
        ('<img src="/logo.png"><img src="/icons/a.png" width=16><img src="big.jpg" width=600><p>A kettle', None),
        ('<img src="data:image/gif;base64,R0" data-src="big.jpg"><p>A kettle', None),
        ('<img srcset="small.jpg 300w, big.jpg 900w"><p>A kettle', None),
        (
            '<meta property="og:image" content="https://site.example/alder/big.jpg"><img src="other.jpg"><p>A kettle',
            None,
        ),
        ("", {"image": {"@type": "ImageObject", "url": "big.jpg"}}),
    ],
)
def test_the_image(read, body, markup):
    assert read("product.image", body, markup=markup) == "https://site.example/alder/big.jpg"


def test_a_logo(read):
    body = '<img src="/team.jpg"><img src="/a.svg" alt="Our logo"><p>Kettles'
    assert read("company.logo", body) == "https://site.example/a.svg"


@pytest.mark.parametrize(
    ("entry", "body", "url"),
    [
        ("product.manual", '<p>Manual: <a href="m.pdf">PDF, 2 MB</a>', "https://site.example/alder/m.pdf"),
        ("product.manual", '<p><a href="/care">Care</a> | <a href="/m">Manual</a>', "https://site.example/m"),
        ("company.website", "<p>Website: www.alder.example/shop.", "https://www.alder.example/shop"),
    ],
)
def test_a_url(read, entry, body, url):
    assert read(entry, body) == url


RELATED = "<h2>You may also like</h2><ul><li><a href=/a>Pine Stove</a> $30<li><a href=/b>Oak Stove</a> $50</ul>"


@pytest.mark.parametrize(
    ("body", "amount"),
    [
        ("<p>$20 M size", 20),
        ("<p>$20 M in all", 20_000_000),
        ("<p>Price: 50p", 0.5),
        ("<p><b>$25</b><span class=badge>20% off</span>", 25),
        ("<p><span>$25</span><span class=stock>3 left</span>", 25),
        ("<p>Records 720p video from 5p.m.", None),
        ("<p>It costs 20 pounds.", 20),
        ("<p>Weight: 20 pounds", None),
        ("<p>₹2 crore 50 lakh", 25_000_000),
        ("<div><div>$</div><div>19</div><div>99</div></div>", 19.99),
        ("<div><div>24</div><div>,95</div><div>€</div></div>", 24.95),
        ("<div><div>2</div><div>$</div><div>19</div></div>", None),
        ("<p>Price (EUR): 49.90", 49.9),
        ("<table><tr><th>Price (€)<td>49,90</table>", 49.9),
        ("<p>$20<sup>12</sup><p><sup>12</sup> Excludes tax.", 20),
        ("<div>Save</div><div>$49.00</div>", 49),
        ("<div>Save</div><div>$10.00</div><div>$49.00</div>", 49),
        ("<p>Lowest price in the last 30 days: €17<p>€19", 19),
        ("<p>Add gift wrap for $5.00<p>$42.00", 42),
        (f"<p>Sold out{RELATED}", None),
        (f"<div>{RELATED}</div><p>$42.00", 42),
    ],
)
def test_a_sum_is_read_with_its_surroundings(read, body, amount):
    assert read("product.price", body, "amount") == amount


@pytest.mark.parametrize(
    ("entry", "body", "value"),
    [
        ("product.weight", "<p>Weight<sup>1</sup>: 12 kg", 12),
        ("product.weight", "<p>Weight¹: 12 kg", 12),
        ("product.weight", "<p>Weight: 2<span>1/2</span> lb", 2.5),
        ("product.weight", "<p>Weight: two and a half pounds", 2.5),
        ("product.weight", "<p>Weight: twenty-four pounds", None),
        ("product.weight", "<p>Weight: 2 2/5", 2.4),
        ("product.weight", "<p>Weight: 1 & 1/2", 1.5),
        ("beacon.elevation", "<p>Elevation: \u201012 m", -12),
        ("product.weight", "<p>Weight: 70.5 W", 70.5),
        ("product.manual", "<p>Manual: <a href=/m.pdf><i class=icon></i></a>", "https://site.example/m.pdf"),
        ("beacon.longitude", "<p>Longitude: 70°45′00″W", -70.75),
        ("beacon.longitude", "<p>Longitude: 70° 45' E", 70.75),
        ("beacon.longitude", "<p>Longitude: W 70.5", -70.5),
        ("beacon.longitude", "<p>Longitude: 70.125 West", -70.125),
        ("beacon.elevation", "<p>Elevation: 28 m below sea level", -28),
        ("grant.deadline", "<p>Deadline: March 15, 2027 (March 16 in Asia)", "2027-03-15"),
        ("grant.deadline", "<p>Deadline: 15 March 2027, 23:59 UTC-12 / Tuesday 16 March, 20:59 JST", "2027-03-15"),
        ("grant.deadline", "<p>Deadline: March 15, 2027, 23:59 AoE = March 16, 12:59 in Berlin", "2027-03-15"),
        ("article.published", "<p>Correction, May 4, 2026: a name was wrong.<p>March 2, 2025", "2025-03-02"),
        ("essay.author", "<p><b>Ann Lee</b> says:<p>Lovely!", None),
        ("essay.author", "<p>By Ida Brandt<div class=comment><span class=author>Ann Lee</span></div>", "Ida Brandt"),
        ("essay.author", "<p>Author: BRANDT Ida", "Ida Brandt"),
        ("essay.email", "<p>Email: sean.o’brien@birch.example", "sean.o'brien@birch.example"),
        ("essay.email", "<p>Email: <i hidden>trap@x.example</i><p>omar@birch.example", "omar@birch.example"),
        ("essay.email", "<p>Email: <bdo dir=rtl>ed.hcrib@seyer.ramo</bdo>", "omar.reyes@birch.de"),
    ],
)
def test_a_value_is_read_whole_or_not_at_all(read, entry, body, value):
    assert read(entry, body) == value


def test_a_page_may_name_its_dollars_in_words(read):
    assert read("product.price", "<p>$35<p>All prices are in Australian dollars.", "currency") == "AUD"


@pytest.mark.parametrize(("language", "longitude"), [("fr", -4.75), ("de", 4.75)])
def test_the_letter_of_a_hemisphere_goes_by_the_language(read, language, longitude):
    assert read("beacon.longitude", "<p>Longitude: 4,75° O", language=language) == longitude


def test_an_ambiguous_value_among_many_is_kept_as_a_loser(tmp_path):
    slots = {"course.name": {"type": "name"}, "course.dates": {"type": "date", "many": True}}
    domain = domain_from(tmp_path, json.dumps({"classes": {"course": {}}, "slots": slots}))
    item = '<script type="application/ld+json">{"@type": "Course", "name": "Knots"}</script>'
    html = f"<title>Knots</title>{item}<h1>Knots</h1><p>Dates: 2027-06-09, 03/04/2027"
    reading = reading_of(html, domain, "https://site.example/knots")
    won, lost = choose(domain, "course", [SourcePage(ReadPage(0, 0, "", reading), HEAD)])["dates"]
    assert (won.won, won.value["start"], lost.won) == (True, "2027-06-09", False)
    assert "may have its day or its month first" in lost.rule
