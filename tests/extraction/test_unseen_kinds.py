"""Kinds of things that no model was fitted on, amid what real pages have around them."""

import pytest
from gathering import reading_of

import ontocrawl
from ontocrawl.domain.fields import field_domain, parse_fields

URL = "https://site.example/all/"
DOGS = [("Biscuit", "Beagle", 250), ("Luna", "Collie", 200), ("Otis", "Greyhound", 180), ("Juno", "Poodle", 220)]


def page(title, body):
    menu = '<nav><a href="/">Home</a> <a href="/about">About</a> <a href="/adopt">Our dogs</a></nav>'
    return f"<title>{title} | Willow</title>{menu}<main><h1>{title}</h1>{body}</main>"


def facts(*pairs):
    return "<table>" + "".join(f"<tr><th>{label}</th><td>{value}</td></tr>" for label, value in pairs) + "</table>"


def cards(price_of="£{}".format):
    return "".join(
        f'<div class="card"><h3><a href="/dogs/{name}">{name}</a></h3><p>Breed: {breed}</p><p>{price_of(fee)}</p></div>'
        for name, breed, fee in DOGS
    )


def rows(html, fields):
    return [found.value for found in ontocrawl.extract(html, fields, url=URL)]


def read_as_dog(html):
    return reading_of(html, field_domain(parse_fields("name, breed, age, sex, price"), "dog").compiled(), URL)


def test_a_crawl_reads_listings_for_fields_with_a_price():
    reading = read_as_dog(page("Dogs for adoption", cards()))
    assert (reading.verdict.role, len(reading.rows)) == ("list", len(DOGS))


def test_a_crawl_prefers_a_link_with_the_plural_of_the_class_to_one_that_only_mentions_it():
    html = page("Welcome", '<p><a href="/blog/chips">Why we microchip every dog</a></p>')
    scores = {hint.url.removeprefix("https://site.example"): hint.score for hint in read_as_dog(html).hints}
    assert scores["/adopt"] > scores["/blog/chips"] > scores["/about"]


def test_a_page_that_names_the_class_but_has_none_of_its_fields_is_left_alone():
    html = page("Why we microchip every dog", "<p>A chip brings a lost dog home, and we raised £900 to fit them.</p>")
    assert read_as_dog(html).verdict.role == "garbage"


@pytest.mark.parametrize("heading", ["Similar dogs", "More like this", "Ähnliche Hunde"])
def test_related_items_fill_no_field(heading):
    html = page("Rocco", facts(("Age", "7"), ("Sex", "Male")) + "<p>He likes long walks.</p>" * 12)
    html += f"<section><h2>{heading}</h2>{cards()}</section>"
    (row,) = rows(html, "name, age, breed, price")
    assert (row["name"], row["age"], row["breed"], row["price"]) == ("Rocco", 7, None, None)


@pytest.mark.parametrize("body", ["<h2>Reviews</h2><p>2 May 2026</p><p>Lovely.</p>", "<p>1,204 reviews</p>"])
def test_neither_a_date_nor_a_count_of_reviews_is_a_rating(body):
    assert rows(page("Hotel Miramar", body), "name, rating") == [{"name": "Hotel Miramar", "rating": None}]


@pytest.mark.parametrize("body", [facts(("Year built", "1732"), ("Roof", "Slate")), "<p>Built in 1732, of stone.</p>"])
def test_an_early_year_is_read_where_it_is_set_apart(body):
    assert rows(page("Elm House", body), "name, year_built")[0]["year_built"] == 1732


def test_a_courses_number_is_no_early_year():
    html = page("Linear Algebra (1570)", "<p>Instructor: Ida Brandt</p><h2>Syllabus</h2><p>Homework is due weekly.</p>")
    assert [found.value["year"] for found in ontocrawl.extract(html, "science", URL, cls="course")] == [None]


def test_a_date_is_found_by_the_participle_of_its_name():
    html = page("Folding hinge", facts(("Filed", "2015-03-12"), ("Granted", "2018-01-23")))
    (row,) = rows(html, "title, grant_date, filing_date")
    assert (row["filing_date"].year, row["grant_date"].year) == (2015, 2018)


def test_a_rows_label_is_no_name():
    html = "<title>Helle 3-Zimmer-Wohnung</title><h1>Helle 3-Zimmer-Wohnung mit Balkon</h1>"
    html += facts(("Zimmer", "3"), ("Baujahr", "1990"))
    assert rows(html, "title, rooms")[0]["title"].startswith("Helle")


def test_a_struck_price_in_one_card_loses():
    html = page("Dogs", cards(lambda fee: f"<del>£{fee + 50}</del> £{fee}" if fee == 200 else f"£{fee}"))
    assert [row["price"] for row in rows(html, "name, price")] == [fee for *_, fee in DOGS]


def test_a_row_without_the_link_that_is_asked_for_takes_no_other():
    lines = (
        f'<tr><td>Board {n}<td>{n} May 2027<td><a href="/m{n}.pdf">Minutes</a> '
        + f'<a href="/a{n}.pdf">Agenda</a>' * (n < 4)
        for n in range(1, 5)
    )
    html = page("Meetings", f"<table><tr><th>Meeting<th>When<th>Documents{''.join(lines)}</table>")
    agendas = [row["agenda"] for row in rows(html, "title, date, agenda:url")]
    assert agendas == [*(f"https://site.example/a{n}.pdf" for n in range(1, 4)), None]


def test_a_name_may_stand_in_the_first_cell_of_a_table_that_lays_out_the_page():
    html = (
        "<title>Find Jobs - Soil Surveyor Jobs in Leeds</title><table><tr><td><b>Soil Surveyor</b><td>Apply now</table>"
    )
    assert rows(html + "<p>Company: Fieldlab</p>", "title, company")[0]["title"] == "Soil Surveyor"
