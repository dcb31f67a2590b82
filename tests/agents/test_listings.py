"""Pages that list things give a row for each."""

import json
from calendar import Calendar
from datetime import date

import pytest
from gathering import Gathered, domain_from, reading_of

from ontocrawl.agents.context import PageContext
from ontocrawl.agents.extractor import Extractor
from ontocrawl.agents.listings import listed_things
from ontocrawl.page import parse
from ontocrawl.settle.values.choosing import part_of

URL = "https://site.example/all/"
BOATS = ["Sea Swallow", "Northern Light", "Kittiwake", "Morning Star", "Grey Heron", "Wild Rover", "Halcyon", "Puffin"]
TALKS = ["Bees in Winter", "Old Maps", "River Birds", "Night Skies", "Making Bread", "Stone Walls", "Local Fossils"]
TAKEN = {"money": {"take": "amount"}}


def yaml_of(cls, **slots):
    typed = {f"{cls}.{name}": {"type": kind} | TAKEN.get(kind, {}) for name, kind in slots.items()}
    return json.dumps({"classes": {cls: {"single_page": True}}, "slots": typed})


BOAT = yaml_of("boat", name="name", price="money", berths="number", builder="name", link="url")
TALK = yaml_of("talk", title="name", date="date", time="time", venue="text", slides="url", recording="url")


def page(title, body):
    menu = "".join(f'<li><a href="/{word}/">{word}</a>' for word in ("Home", "About", "News", "Shop", "Contact"))
    return f"<title>{title}</title><nav><ul>{menu}</ul></nav><main><h1>{title}</h1>{body}</main>"


def table(headers, rows):
    head = "".join(f"<th>{header}</th>" for header in headers)
    body = "".join("<tr>" + "".join(f"<td>{cell}</td>" for cell in row) + "</tr>" for row in rows)
    return f"<table><tr>{head}</tr>{body}</table>"


def cards(first=0, price=9000):
    return "".join(
        f'<div class="card"><h3><a href="/boats/{n}">{name}</a></h3><p><del>£{price + 900 + n}</del> £{price + n}</p>'
        f"<p>{n % 4 + 2} berths</p><p>Builder: Yard {name[0]}</p><button>Add to basket</button></div>"
        for n, name in enumerate(BOATS, first)
    )


@pytest.fixture
def rows(tmp_path):
    def read(html, spec):
        domain = domain_from(tmp_path, spec)
        (cls,) = domain.classes
        context, slots = PageContext(parse(html, URL), domain), domain.slots(cls)
        things = listed_things(context, Extractor(context), cls)
        for claim in (claim for claims in things for claim in claims):
            assert claim.evidence.quote and claim.reasons
        return [
            {c.slot: part_of(c.value, part) if (part := slots[c.slot].part) else c.value for c in reversed(claims)}
            for claims in things
        ]

    return read


def test_cards_give_their_names_prices_labels_and_links(rows):
    found = rows(page("Boats for sale", cards()), BOAT)
    assert [row["name"] for row in found] == BOATS
    link = "https://site.example/boats/1"
    assert found[1] == {"name": "Northern Light", "price": 9001, "berths": 3, "builder": "Yard N", "link": link}


def test_headers_assign_columns_in_any_order_and_wording(rows):
    body = [[f"Yard {n}", n + 20, n + 2, name, f"£{n + 5},000"] for n, name in enumerate(BOATS)]
    body[2][0] = ""
    found = rows(page("Boats", table(["Builder", "Length", "Berths", "Boat", "Asking price"], body)), BOAT)
    assert found[0] == {"name": "Sea Swallow", "price": 5000, "berths": 2, "builder": "Yard 0"}
    assert found[2] == {"name": "Kittiwake", "price": 7000, "berths": 4}


def test_one_line_fills_several_slots_and_links_go_by_their_text(rows):
    items = "".join(
        f'<li>{n + 3} March 2027, 7:30 pm – {title} <a href="/v/{n}">Recording</a> <a href="/d/{n}">Slides</a>'
        for n, title in enumerate(TALKS)
    )
    assert rows(page("Talks", f"<ul>{items}</ul>"), TALK)[1] == {
        "title": "Old Maps",
        "date": "2027-03-04",
        "time": "19:30",
        "slides": "https://site.example/d/1",
        "recording": "https://site.example/v/1",
    }


def test_rows_take_the_date_of_the_heading_above_them(rows):
    days = "".join(
        f"<h2>{day} June 2027</h2>"
        + table(["Time", "Talk"], [[f"{10 + n}:00", f"{TALKS[n]} {part}"] for n in range(4)])
        for day, part in ((14, "I"), (15, "II"))
    )
    found = rows(page("Talks", days), TALK)
    assert [row["date"] for row in found] == ["2027-06-14"] * 4 + ["2027-06-15"] * 4
    assert found[5] == {"title": "Old Maps II", "date": "2027-06-15", "time": "11:00"}


def test_a_remark_gives_the_time_and_a_heading_the_year(rows):
    years = "".join(
        f"<h2>{year}</h2><ul>" + "".join(f"<li>May {n + 1}: {title}" for n, title in enumerate(TALKS)) + "</ul>"
        for year in (2027, 2026)
    )
    found = rows(page("Talks", f"<p>All talks start at 6 pm in the Corn Hall.</p>{years}"), TALK)
    assert found[0] == {"title": "Bees in Winter", "date": "2027-05-01", "time": "18:00", "venue": "Corn Hall"}
    assert found[7]["date"] == "2026-05-01"


def test_a_date_whose_year_nothing_tells_is_left_out(rows):
    body = [[f"May {n + 1}", "18:00", title] for n, title in enumerate(TALKS)]
    found = rows(page("Talks", table(["Date", "Time", "Title"], body)), TALK)
    assert found == [{"title": title, "time": "18:00"} for title in TALKS]


def test_markup_lists_things_by_itself(rows):
    offers = [{"@type": "Product", "name": name, "offers": {"price": 70, "priceCurrency": "EUR"}} for name in BOATS]
    data = {"@type": "ItemList", "itemListElement": [{"@type": "ListItem", "item": item} for item in offers]}
    html = page("Models", f'<script type="application/ld+json">{json.dumps(data)}</script>')
    found = rows(html, yaml_of("product", name="name", price="money"))
    assert found == [{"name": name, "price": 70} for name in BOATS]


def detail(name, price):
    story = f"<p>{name} has been in one family since she was launched, and was refitted last winter. "
    facts = table(["", ""], [["Price:", f"£{price}"], ["Berths:", 6], ["Builder:", "Hillyard"]])
    related = "".join(f'<li><a href="/boats/{n}">{BOATS[n]}</a> £{n + 1},500' for n in range(4, 8))
    story += "She sails well in light airs, and comes with a full set of covers. " * 2
    return page(name, f"{story * 3}{facts}<h2>Similar</h2><ul>{related}</ul>")


def test_a_page_about_one_thing_has_no_rows(rows):
    assert rows(detail("Sea Swallow", 8500), BOAT) == []


def test_labelled_lines_are_one_things_fields(rows):
    html = "<h1>Salt Roads</h1><p>ID: B-77<p>Pages: 212<p>Class: Travel"
    assert rows(html, yaml_of("thing", code="text", number_of_pages="number", category="text", name="name")) == []


def test_a_page_of_nothing_but_a_few_cards_is_a_listing(rows):
    few = "".join(f'<div class="card"><a href="/b/{n}">{BOATS[n]}</a><p>£{n + 4}00</p></div>' for n in range(3))
    found = rows(page("Harbour Brokers", few), yaml_of("thing", name="name", price="money"))
    assert found == [{"name": BOATS[n], "price": 100 * (n + 4)} for n in range(3)]


def test_a_calendars_leaf_is_a_date_and_each_card_has_its_picture(rows):
    leaves = "".join(
        f'<article><img src="/p/{n}.jpg"><div>Mar</div><div>{n + 10}</div><h3>{title}</h3></article>'
        for n, title in enumerate(TALKS)
    )
    found = rows(page("Talks in 2027", leaves), yaml_of("talk", title="name", date="date", image="image"))
    assert found[1] == {"title": "Old Maps", "date": "2027-03-11", "image": "https://site.example/p/1.jpg"}


def test_towns_head_groups_and_a_sum_by_the_month_counts(rows):
    flats = "".join(
        f"<h2>{town}</h2><ul>"
        + "".join(f'<li><a href="/{town}/{n}">{name} Flat</a> – €{n + 7}00 per month' for n, name in enumerate(BOATS))
        + "</ul>"
        for town in ("Munich", "Hamburg")
    )
    found = rows(page("Flats", flats), yaml_of("flat", title="name", location="text", rent="money"))
    assert found[9] == {"title": "Northern Light Flat", "location": "Hamburg", "rent": 800}


def test_a_plain_first_row_is_a_header_in_another_language(rows):
    body = [
        ("Stelle", "Arbeitgeber", "Gehalt"),
        *((job, f"{job}haus", "£30,000") for job in ("Koch", "Maler", "Pilot")),
    ]
    html = "<html lang=de><h1>Stellen</h1><table>" + "".join("<tr><td>" + "<td>".join(row) for row in body)
    found = rows(html, yaml_of("job", title="name", company="name", salary="money"))
    assert [(row["title"], row["company"]) for row in found] == [(job, f"{job}haus") for job, _, _ in body[1:]]


def test_the_one_text_left_fills_the_one_slot_left(rows):
    staff = {"Jane Doe": "Chemist", "Tom Baker": "Engineer", "Maria Lopez": "Manager", "Wei Zhang": "Designer"}
    team = "".join(f"<div><h3>{name}</h3><p>{job}<p>{name[:3]}@lab.example</div>" for name, job in staff.items())
    found = rows(page("Team", team), yaml_of("member", name="person_name", position="text", email="email"))
    assert {row["name"]: row["position"] for row in found} == staff


def test_a_cell_gives_several_values_to_a_slot_of_many(tmp_path):
    spec = json.loads(BOAT)
    spec["slots"]["boat.extras"] = {"type": "text", "many": True}
    html = page("Boats", table(["Name", "Price", "Extras"], [[name, "£900", "Radio, Dinghy"] for name in BOATS]))
    first, *_ = reading_of(html, domain_from(tmp_path, json.dumps(spec)), URL).rows
    assert [claim.value for claim in first.claims if claim.slot == "extras"] == ["Radio", "Dinghy"]


@pytest.mark.parametrize("html", ["", "<img src=a.png>", "<ul><li><li></ul>", "<table><tr><td>£5<tr><td></table>"])
def test_a_page_with_next_to_nothing_has_no_rows(rows, html):
    assert rows(html, BOAT) == rows(html, TALK) == []


def test_a_crawl_prefers_the_links_of_rows(tmp_path):
    reading = reading_of(page("Boats for sale", cards()), domain_from(tmp_path, BOAT), URL)
    scores = {hint.url: hint.score for hint in reading.hints}
    assert scores["https://site.example/boats/3"] > scores["https://site.example/Shop/"]


def test_gathered_rows_are_entities_and_merge_with_their_own_pages(tmp_path):
    domain_from(tmp_path, BOAT)
    own = detail("Sea Swallow", 8500).replace("Sea Swallow</title>", "Sea Swallow | Boat for sale</title>")
    pages = {URL: page("Boats for sale", cards()), "https://site.example/boats/0": own}
    gathered = Gathered(tmp_path).add(pages, domain=tmp_path)
    boats = {row["name"]: row for row in gathered.rows("boat")}
    assert gathered.roles()[URL] == ("list", "boat")
    assert sorted(row["name"] for row in gathered.rows("boat")) == sorted(BOATS)
    assert (boats["Sea Swallow"]["price"], boats["Sea Swallow"]["link"]) == (8500, "https://site.example/boats/0")
    assert boats["Puffin"]["price"] == 9007

    gathered.add({URL: page("Boats for sale", cards(price=7000))})
    (puffin,) = (row for row in gathered.rows("boat") if row["name"] == "Puffin")
    assert (puffin["id"], puffin["price"]) == (boats["Puffin"]["id"], 7007)


def test_a_listing_of_another_kind_of_thing_is_left_alone(tmp_path):
    body = [[f"{n + 1} May 2027", f'<a href="/t/{n}">{title}</a>', "Jane Doe"] for n, title in enumerate(TALKS)]
    html = page("Talks", table(["Date", "Title", "Author"], body))
    essay = yaml_of("essay", title="name", date="date", author="person_name")
    assert reading_of(html, domain_from(tmp_path, essay), URL).rows == ()
    assert len(reading_of(html.replace("Talks", "Essays"), domain_from(tmp_path, essay), URL).rows) == len(TALKS)


def test_a_class_can_do_without_rows(tmp_path):
    domain = domain_from(tmp_path, BOAT.replace('"single_page": true', '"rows": false'))
    assert reading_of(page("Boats for sale", cards()), domain, URL).rows == ()


def month(entry, weekdays="Sun Mon Tue Wed Thu Fri Sat", named="April 2027"):
    """April 2027 in weeks, with days of March and May. The talks are on 30 March, and on 7, 7 and 30 April."""
    talks = {date(2027, 3, 30): TALKS[:1], date(2027, 4, 7): TALKS[1:3], date(2027, 4, 30): TALKS[3:4]}
    weeks = Calendar(6 if weekdays.startswith("S") else 0).monthdatescalendar(2027, 4)
    cells = [[f"<b>{day.day}</b>" + "".join(map(entry.format, talks.get(day, ()))) for day in week] for week in weeks]
    return f"<h2>{named}</h2>{table(weekdays.split(), cells)}"


@pytest.mark.parametrize(
    "html",
    [
        month("<div><span>7:30 pm</span> <a href='/t'>{}</a></div>"),
        month("<p>7:30 pm</p><p>{}</p>"),
        month("<br>{}", "Montag Dienstag Mittwoch Donnerstag Freitag Samstag Sonntag"),
        month("<h4><a href='/t'>{}</a></h4><p>7:30 pm</p>"),
        month("<p>{}</p>", "S M T W T F S"),
        month("<p>{}</p>", "Mo Tu We Th Fr Sa Su"),
        month("<a href='/t'>{}</a><br>"),
    ],
    ids=["linked", "time first", "bare lines", "time last", "initials", "two letters", "no space"],
)
def test_a_month_set_as_weeks_gives_each_entry_with_its_day(rows, html):
    found = [(row["title"], row["date"]) for row in rows(page("Talks", html), TALK)]
    assert found == list(zip(TALKS, ["2027-03-30", "2027-04-07", "2027-04-07", "2027-04-30"], strict=False))


def test_days_that_miss_their_weekdays_get_no_date(rows):
    found = rows(page("Talks", month("<div>7:30 pm <a href='/t'>{}</a></div>", named="June 2027")), TALK)
    assert [row for row in found if "date" in row] == []


def test_a_website_is_no_page_of_the_listing_s_own_site(rows):
    found = rows(page("Boats", cards()), yaml_of("boat", name="name", price="money", website="url"))
    assert len(found) == len(BOATS) and not any("website" in row for row in found)


def test_a_week_s_entries_may_have_a_row_below_its_numbers(rows):
    weeks = Calendar().monthdayscalendar(2027, 4)
    cells = [row for week in weeks for row in ([day or "" for day in week], [TALKS[0] * (day == 7) for day in week])]
    html = f"<h2>April 2027</h2>{table(['Mon', 'Tue', 'Wed', 'Thu', 'Fri', 'Sat', 'Sun'], cells)}"
    assert [(row["title"], row["date"]) for row in rows(page("Talks", html), TALK)] == [(TALKS[0], "2027-04-07")]


def test_a_link_that_says_website_may_lead_through_the_listing_s_own_site(rows):
    html = "".join(
        f"<div><h3><a href='/t/{n}'>{name}</a></h3><p>${n}00</p><a href='/out/{n}'>Website</a></div>"
        for n, name in enumerate(TALKS, 1)
    )
    found = rows(page("Talks", html), yaml_of("talk", name="name", price="money", website="url"))
    assert [row["website"].split("/")[-2] for row in found] == ["out"] * len(TALKS)


@pytest.mark.parametrize("day", ["2019-01-01", "2027-03-01"])
def test_a_listing_may_have_an_article_s_opengraph_tags(rows, day):
    tags = {"og:type": "article", "og:title": "News", "article:published_time": f"{day}T10:00:00Z"}
    html = "".join(f'<meta property="{name}" content="{value}">' for name, value in tags.items()) + "".join(
        f"<div><h2><a href='/n/{n}'>{name}</a></h2><p>{n} March 2027</p></div>" for n, name in enumerate(TALKS, 1)
    )
    assert [row["title"] for row in rows(page("News", html), yaml_of("article", title="name", date="date"))] == TALKS
