"""Who works where and with whom, and tables and their files, walked in Chromium."""

import codecs
import re
from importlib.util import find_spec

import pytest
from gathering import Gathered
from labs import GUESTS, lab_pages, workshop_pages
from playwright.sync_api import expect
from serving import serving


@pytest.fixture(scope="module")
def served(tmp_path_factory):
    base = Gathered(tmp_path_factory.mktemp("labs")).add(lab_pages() | workshop_pages(), workers=1)
    with serving(base.db, read_only=True) as client:
        yield client


def click(tab, name, role="link"):
    tab.get_by_role(role, name=name, exact=isinstance(name, str)).first.click()


def open_entity(tab, served, cls, name):
    tab.goto(f"{served.url}/entities/{served.rows(cls, q=name)[0]['id']}")


def add_filter(tab, slot, sign, value):
    tab.get_by_label("Slot", exact=True).select_option(slot)
    tab.get_by_label("Comparison").select_option(sign)
    tab.get_by_label("Value", exact=True).fill(value)
    with tab.expect_navigation():
        click(tab, "Filter", "button")


def names(tab):
    return tab.locator(".data tbody th a")


def test_a_person_has_papers_co_authors_and_an_affiliation_with_the_lab_as_evidence(tab, served):
    open_entity(tab, served, "person", "Ravi Menon")
    expect(tab.locator("#wrote + dd")).to_contain_text("Counting the microbes of a peat bog")
    first = tab.locator("#co-publication tbody tr").first
    expect(first).to_contain_text(re.compile(r"Anneke Verhoef\s+2\s+2021–2023"))
    for words in ("Moss Lab", "Fern Lab (alumni)", "University of Bergen"):
        expect(first).to_contain_text(words)
    expect(tab.locator("#co-publication tbody tr:visible")).to_have_count(12)
    tab.locator("#co-publication summary").click()
    expect(tab.locator("#co-publication tbody tr:visible")).to_have_count(len(GUESTS) + 2)
    first.get_by_role("link", name="2", exact=True).click()
    expect(names(tab)).to_contain_text(["A survey of spores", "How mosses hold water"])
    tab.go_back()
    tab.locator("#affiliation + dd a.value").click()
    expect(tab.locator(".rule")).to_contain_text("is the institution of Moss Lab")
    expect(tab.frame_locator("iframe").locator("mark")).to_contain_text("University of Bergen")


def test_a_lab_has_its_alumni_apart_and_a_filter_asks_for_the_position_there(tab, served):
    open_entity(tab, served, "organization", "Moss Lab")
    expect(tab.locator("#members + dd li")).to_contain_text(["Ravi Menon", "Anneke Verhoef"])
    expect(tab.locator("#members + dd")).not_to_contain_text("Laura Ricci")
    expect(tab.locator("#members-past + dd li")).to_contain_text(["Jürgen Novak", "Laura Ricci"])
    tab.locator("#members-past + dd").get_by_role("link", name="as a table").click()
    expect(names(tab)).to_have_text(["Jürgen Novak", "Laura Ricci"])
    expect(tab.locator(".chips")).to_contain_text("member_of=Moss Lab")
    tab.goto(f"{served.url}/classes/person")
    add_filter(tab, "member_of.position", "!=", "alumni")
    add_filter(tab, "member_of", "=", "Fern Lab")
    expect(names(tab)).to_have_text(["Laura Ricci", "Marta Olsen"])


def test_a_community_lists_all_its_members_and_anyone_is_found_in_the_graph(tab, served):
    tab.set_viewport_size({"width": 390, "height": 700})
    tab.goto(f"{served.url}/communities")
    tab.get_by_label("Find a member").fill("nora tanabe")
    click(tab, "Find", "button")
    found = tab.locator("svg #found")
    expect(found).to_have_text("Nora Tanabe")
    expect(found).to_be_in_viewport()
    assert found.bounding_box()["height"] >= 14
    assert tab.evaluate("document.documentElement.scrollWidth") <= 390
    open_entity(tab, served, "person", "Ravi Menon")
    tab.locator("#communities").get_by_role("link", name="Around").click()
    communities = [[member["name"] for member in one["members"]] for one in served.get("/api/communities").json()]
    expect(names(tab)).to_have_text(next(members for members in communities if "Ravi Menon" in members))
    expect(tab.locator("#members tr[aria-current]")).to_contain_text("Moss Lab")
    click(tab, "Communities")
    click(tab, re.compile(r"and \d+ more"))
    expect(names(tab)).to_have_text(communities[0])
    assert served.get("/communities/1900-1904/1").status_code == 404


def test_countries_go_by_name_facets_open_and_a_filter_that_cannot_apply_says_so(tab, served):
    tab.goto(f"{served.url}/classes/event?sort=country")
    expect(tab.locator(".data tbody tr")).to_contain_text(["Austria", "France", "Germany", "Spain", "Switzerland"])
    facet = tab.locator("#facet-country")
    expect(facet).not_to_contain_text("Portugal")
    facet.get_by_role("link", name="1 more").click()
    expect(facet).to_contain_text("Portugal")
    add_filter(tab, "country", "=", "Germany")
    expect(facet.locator("[aria-current]")).to_contain_text("Germany")
    add_filter(tab, "year", ">", "soon")
    expect(tab.get_by_role("alert")).to_contain_text('"soon" is not a number')
    expect(names(tab)).to_have_count(2)
    click(tab, "Remove")
    add_filter(tab, "", "=", "Bremen")
    expect(tab.get_by_role("alert")).to_contain_text("names no slot")


def test_only_downloads_that_can_be_made_are_offered_and_none_lands_on_json(tab, served, monkeypatch):
    monkeypatch.setattr("ontocrawl.extras.find_spec", lambda name: None if name == "pyarrow" else find_spec(name))
    offered = tab.locator(".download button:visible")
    tab.goto(f"{served.url}/classes/publication?where=authors~novak&where=year>soon")
    tab.get_by_text("Download").click()
    expect(offered).to_have_text(["jsonl", "csv", "xlsx", "turtle", "jsonld", "bibtex"])
    tab.get_by_label("With evidence").check()
    expect(offered).to_have_text(["jsonl", "csv", "xlsx", "turtle", "jsonld"])
    tab.get_by_label("With evidence").uncheck()
    tab.get_by_label("Only the table's columns").check()
    expect(offered).to_have_text(["jsonl", "csv", "xlsx"])
    with tab.expect_download() as download:
        click(tab, "csv", "button")
    header, row = download.value.path().read_bytes().splitlines()
    assert header == codecs.BOM_UTF8 + b"name,authors,year,venue,class" and "Jürgen Novak".encode() in row
    tab.goto(f"{served.url}/api/classes/person/export?format=ics")
    expect(tab.get_by_role("alert")).to_contain_text('no "calendar"')
    assert "calendar" in served.get("/api/classes/person/export?format=ics").json()["error"]


def test_c_plus_plus_is_not_searched_as_c(tab, served):
    tab.goto(served.url)
    tab.get_by_label("Search", exact=True).fill("C++")
    tab.keyboard.press("Enter")
    expect(tab.locator(".results h2")).to_have_text(["WSA 2019"])
    expect(tab.locator(".results mark").first).to_have_text("C++")
