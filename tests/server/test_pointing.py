"""Pointing at a right value, through the API and in Chromium."""

import shutil
import sqlite3

import pytest
import wine_shops
from bookshop import BOOKS, FIELDS, ROOT, book_page, shop, url_of
from gathering import Gathered, names
from playwright.sync_api import expect
from serving import serving

import ontocrawl

FIRST, SECOND, THIRD, FOURTH, LAST = BOOKS


@pytest.fixture(scope="module")
def gathered(tmp_path_factory):
    return Gathered(tmp_path_factory.mktemp("shop")).add(shop(), cls="book", fields=FIELDS).db


@pytest.fixture
def books(gathered, tmp_path):
    shutil.copy(gathered, tmp_path / "test.db")
    return Gathered(tmp_path)


@pytest.fixture
def client(books):
    with serving(books.db) as client:
        yield client


def column(client, slot):
    rows = {row["title"]: row for row in client.rows("book")}
    return [rows[title][slot] for title in BOOKS if title in rows]


def id_of(client, title):
    return column(client, "id")[list(BOOKS).index(title)]


def point(client, title, slot, *texts, **options):
    asked = {"entity": id_of(client, title), "slot": slot, "text": texts, **options}
    answer = client.post("/api/pointings", json=asked)
    assert answer.status_code == 201, answer.text
    return answer.json()


def preview(client, title, slot, text):
    return client.get("/api/pointings/preview", params={"entity": id_of(client, title), "slot": slot, "text": text})


def test_a_slot_of_any_type_is_taught_by_one_page_and_undone_at_once(client):
    before = client.rows("book")
    right = {
        "price": ("£9.99", [9.99, 15.25, 7.5, 12, 4.75]),
        "published": ("2011-03-03", ["2011-03-03", "2012-05-14", "2013-06-21", "2014-07-30", "2015-08-08"]),
        "authors": ("Ida Brandt", [authors for authors, *_ in BOOKS.values()]),
        "cover": (f"{ROOT}pictures/0.jpg", [f"{ROOT}pictures/{number}.jpg" for number in range(5)]),
        "sample": ("Look inside", [f"{ROOT}read/{number}.html" for number in range(5)]),
        "binding": ("Made in paper", ["paper", "cloth", "paper", "cloth", "paper"]),
    }
    for slot, (text, values) in right.items():
        assert column(client, slot) != values, slot
        point(client, FIRST, slot, text, keep=False)
        assert column(client, slot) == values, slot
    assert column(client, "price_currency") == ["GBP"] * 5
    judgements = client.get("/api/judgements").json()
    assert [judgement["kind"] for judgement in judgements] == ["point"] * len(right)
    assert judgements[0]["summary"] == "price as pointed at, on 5 pages of shop.example"
    stated = client.get(f"/api/entities/{id_of(client, THIRD)}/evidence").json()["price"][0]["statements"][0]
    assert (stated["url"], stated["quote"]) == (url_of(THIRD), "📦 Yours for £7.50 today")
    for judgement in judgements:
        client.delete(f"/api/judgements/{judgement['id']}").raise_for_status()
    assert [row | {"changed": ""} for row in client.rows("book")] == [row | {"changed": ""} for row in before]


def test_corrections_stay_and_an_earlier_pointing_changes_only_if_ticked(client):
    client.post(
        "/api/corrections", json={"entity": id_of(client, SECOND), "slot": "publisher", "value": "Tin House Ltd"}
    )
    before, shown = column(client, "publisher"), preview(client, FIRST, "publisher", "Heron Press").json()
    assert [(change["name"], change["added"]) for change in shown["others"]] == [
        (THIRD, ["Oak and Wool"]),
        (FOURTH, ["Heron Press"]),
    ]
    assert (shown["corrected"], shown["lacking"], column(client, "publisher")) == (1, 1, before)
    point(client, FIRST, "publisher", "Heron Press", others=[id_of(client, SECOND), id_of(client, THIRD)])
    assert column(client, "publisher") == ["Heron Press", "Tin House Ltd", "Oak and Wool", *before[3:]]
    shown = preview(client, FOURTH, "publisher", "Parcel Service 3 Ltd").json()
    assert [(change["name"], change["ticked"]) for change in shown["others"]] == [(THIRD, False)]
    point(client, FOURTH, "publisher", "Parcel Service 3 Ltd")
    assert column(client, "publisher")[:3] == ["Heron Press", "Tin House Ltd", "Oak and Wool"]


def test_a_correction_is_a_further_example(books):
    moved = {url_of(title): book_page(title, house=None) + f"<b>{BOOKS[title][1]}</b>" for title in (THIRD, FOURTH)}
    with serving(books.add(moved).db) as client:
        assert [change["name"] for change in preview(client, FIRST, "publisher", "Heron Press").json()["others"]] == [
            SECOND
        ]
        client.post(
            "/api/corrections", json={"entity": id_of(client, THIRD), "slot": "publisher", "value": "Oak and Wool"}
        )
        point(client, FIRST, "publisher", "Heron Press")
        assert column(client, "publisher")[:4] == [house for _, house, *_ in BOOKS.values()][:4]


def test_pointed_values_follow_their_pages_and_go_with_what_is_forgotten(books):
    with serving(books.db) as client:
        point(client, FIRST, "price", "£9.99")
        point(client, FIRST, "publisher", "Heron Press")
    books.add({url_of(SECOND): book_page(SECOND, price="16.40"), url_of(FOURTH): book_page(FOURTH, house=None)})
    books.run("reread", check=True)
    books.run("forget", FIRST, check=True)
    books.run("forget", "--site", url_of(THIRD), check=True)
    with serving(books.db) as client:
        assert column(client, "price") == [16.4, 12, 4.75]
        assert column(client, "publisher")[:2] == ["Tin House", "Parcel Service 3 Ltd"]
        assert "changed since" not in client.get("/review/values").text
    with sqlite3.connect(books.db) as connection:
        stored = str(connection.execute("SELECT side FROM judged").fetchall())
    assert "Tin House" in stored and "salt-roads" not in stored and "Oak and Wool" not in stored


def test_train_learns_from_a_pointing_for_pages_gathered_later(tmp_path):
    books = Gathered(tmp_path).add(dict(list(shop().items())[:4]), cls="book", fields=FIELDS)
    with serving(books.db) as client:
        point(client, FIRST, "price", "£9.99")
    books.run("train", "--out", tmp_path / "book", check=True)
    (found,) = ontocrawl.extract(book_page(LAST), tmp_path / "book", url=url_of(LAST))
    assert float(found.value["price"]) == 4.75


def test_many_pages_are_previewed_in_part(client, monkeypatch):
    monkeypatch.setattr("ontocrawl.mediator.pointing.proposals.PREVIEWED", 1)
    shown = preview(client, FIRST, "price", "£9.99").json()
    assert (len(shown["others"]), shown["unread"]) == (1, 3)
    assert "on 2 pages" in point(client, FIRST, "price", "£9.99", unread=False)["summary"]
    point(client, FIRST, "price", "£9.99")
    assert column(client, "price") == [9.99, 15.25, 7.5, 12, 4.75]


def test_what_marks_no_value_is_refused_by_name(client):
    for asked, parameter, reason in (
        ({"text": ["Enlarge"]}, "text", "price takes"),
        ({"text": ["Herring Press"]}, "text", 'the nearest text is "Heron Press"'),
        ({"text": ["£9.99", "€30.00"]}, "text", "takes one value"),
        ({}, "text", "mark the right price"),
        ({"at": ["5-99999"]}, "at", "no span"),
        ({"slot": "prize"}, "slot", 'did you mean "price"'),
        ({"url": url_of(LAST)}, "url", "says nothing of this book"),
        ({"text": ["£9.99"], "version": 999}, "version", "has changed"),
    ):
        problem = client.post("/api/pointings", json={"entity": id_of(client, FIRST), "slot": "price"} | asked).json()
        assert problem["parameter"] == parameter and reason in problem["error"], problem
    assert client.get("/api/judgements").json() == []


def test_a_pointed_relation_names_new_things_at_both_ends(copy):
    call = "<title>{0} 2019</title><h1>{0} 2019: Workshop on {1}</h1><p>3 May 2019, Bremen<h2>Call for Papers</h2>"
    call += "<p>Submission deadline: March 1, 2019<h2>Speakers</h2><ul><li>{2}</ul><h2>On the stage</h2><ul>{3}</ul>"
    guests = "<li>Gustav Holm, Lund University<li>Mira Kovac, University of Split<li>Bo Ekberg, Aalto University"
    copy.add({"https://keys.example/": call.format("KEYS", "Keys", "Piet de Wit", guests)})
    with serving(copy.db) as client:
        (event,) = client.rows("event", q="KEYS")
        asked = {"entity": event["id"], "slot": "speakers", "text": ["Gustav Holm"], "similar": True, "keep": False}
        judgement = client.post("/api/pointings", json=asked).json()
        speakers = client.rows("event", q="KEYS")[0]["speakers"]
        assert names(speakers) == ["Gustav Holm", "Mira Kovac", "Bo Ekberg"]
        (mira,) = client.rows("person", q="Kovac")
        assert (mira["affiliation"], mira["spoke_at"][0]["id"]) == ("University of Split", event["id"])
    copy.run("forget", "Bo Ekberg", check=True)
    with serving(copy.db) as client:
        assert client.rows("event", q="KEYS")[0]["speakers"] == speakers[:2]
        rejection = client.post("/api/rejections", json={"entity": event["id"]}).json()
        assert client.rows("person", q="Kovac") == []
        client.delete(f"/api/judgements/{rejection['id']}").raise_for_status()
        client.delete(f"/api/judgements/{judgement['id']}").raise_for_status()
        assert client.rows("event", q="KEYS")[0]["speakers"] == event["speakers"]
        assert client.rows("person", q="Kovac") == []


def select(tab, words):
    """Drag the mouse over some words of the stored page."""
    link = tab.frame_locator("iframe").get_by_role("link", name=words)
    link.scroll_into_view_if_needed()
    left, right = link.evaluate(
        """(link, words) => {
            const range = new Range(), at = link.firstChild.data.indexOf(words);
            const edge = link.getBoundingClientRect().left;
            range.setStart(link.firstChild, at), range.setEnd(link.firstChild, at + words.length);
            return [range.getBoundingClientRect().left - edge, range.getBoundingClientRect().right - edge];
        }""",
        words,
    )
    # Playwright's own drag waits for a timer in every frame, and the stored page's frame runs no script.
    box, chromium = link.bounding_box(), tab.context.new_cdp_session(tab)
    for kind, x in (
        ("mousePressed", left + 1),
        ("mouseMoved", left + 20),
        ("mouseMoved", right - 1),
        ("mouseReleased", right - 1),
    ):
        place = {"x": box["x"] + x, "y": box["y"] + 8}
        chromium.send("Input.dispatchMouseEvent", {"type": kind, "button": "left", "clickCount": 1, **place})


def test_values_are_pointed_at_by_click_by_selection_and_by_keyboard(tab, client):
    page, entity = tab.frame_locator("iframe"), f"{client.url}/entities/{id_of(client, FIRST)}"
    before = column(client, "price")
    tab.goto(entity)
    tab.locator("#price + dd").get_by_role("link", name="point").click()
    page.get_by_text("Enlarge").click()
    expect(tab.get_by_role("alert")).to_contain_text("Enlarge")
    page.get_by_text("Yours for").click()
    expect(tab.locator("#others h2")).to_have_text("The same on 4 other pages")
    expect(page.locator("mark")).to_have_text("£9.99")
    tab.get_by_role("checkbox", name=THIRD).uncheck()
    tab.get_by_role("button", name="Apply").click()
    expect(tab.get_by_role("status")).to_contain_text("on 4 pages")
    assert (tab.url, column(client, "price")) == (entity, [9.99, 15.25, before[2], 12, 4.75])
    tab.get_by_role("button", name="Undo").click()
    expect(tab.get_by_role("status")).to_contain_text("Took back")
    assert column(client, "price") == before

    tab.goto(f"{entity}/publisher")
    tab.get_by_role("link", name="Point at the right value").click()
    tab.wait_for_load_state()
    select(tab, "for £9.99")  # after a sign that takes two places in a script's string
    expect(tab.locator("#own ins")).to_have_text("for £9.99")
    tab.get_by_label("A value on the page").fill("heron press")
    tab.keyboard.press("Enter")
    expect(tab.locator("#own ins")).to_have_text("Heron Press")
    expect(tab.locator("#others")).to_contain_text("1 has nothing in that place")
    tab.get_by_role("button", name="Apply").press("Enter")
    expect(tab.get_by_role("status")).to_contain_text("on 4 pages")

    tab.goto(f"{client.url}/point?entity={id_of(client, SECOND)}&slot=authors")
    for name, marked in (("Omar", 2), ("Lena", 3), ("Piet", 2)):
        page.get_by_text(name).click()
        expect(page.locator("mark")).to_have_count(marked)
    tab.get_by_role("link", name="Look at 4 other pages").click()
    tab.get_by_role("button", name="Apply").click()
    expect(tab.get_by_role("status")).to_contain_text("on 5 pages")
    assert column(client, "authors") == [authors for authors, *_ in BOOKS.values()]


def test_a_line_without_a_label_is_taught_by_its_place_and_a_placeholder_there_is_no_value(tmp_path):
    growers = [wine_shops.wine(number)["grower"] for number in range(4)]
    pages = {url: html.replace(growers[3], "N/A") for url, html in wine_shops.shop("a.example", range(4)).items()}
    with serving(Gathered(tmp_path).add(pages, domain=wine_shops.write_domain(tmp_path)).db) as client:
        asked = {"entity": client.rows("wine")[0]["id"], "slot": "grower", "text": growers[:1]}
        client.post("/api/pointings", json=asked).raise_for_status()
        assert [row["grower"] for row in client.rows("wine")] == [*growers[:3], None]
