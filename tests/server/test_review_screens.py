"""Review and the evidence page in Chromium: by keyboard, and on a phone."""

import re

from playwright.sync_api import expect
from serving import serving


def current(tab):
    return tab.locator(".queue > [aria-current]")


def answer(tab, key):
    with tab.expect_navigation():
        tab.keyboard.press(key)


def test_review_is_worked_by_keyboard_and_keeps_its_place(tab, writer):
    tab.goto(f"{writer.url}/review/values?size=8")
    ids = tab.locator(".queue > li").evaluate_all("items => items.map(item => item.id)")
    for key in "jjsk":
        tab.keyboard.press(key)
    tab.get_by_role("button", name="Skip").nth(2).click()
    expect(current(tab)).to_have_id(ids[3])
    assert writer.get("/api/judgements").json() == []

    answer(tab, "y")
    left = tab.locator(".queue > li").evaluate_all("items => items.map(item => item.id)")
    expect(current(tab)).to_have_id(next(one for one in ids[4:] if one in left))
    expect(current(tab)).to_be_focused()
    expect(tab.get_by_role("status")).to_be_in_viewport()
    assert ids[3] not in left and len(writer.get("/api/judgements").json()) == 1
    answer(tab, "u")
    expect(current(tab)).to_have_id(ids[3])

    tab.keyboard.press("e")
    tab.keyboard.type("yjn")  # in a field, letters are text
    tab.keyboard.press("Escape")
    assert writer.get("/api/judgements").json() == []
    answer(tab, "p")
    expect(tab.locator("h1")).to_contain_text("Point at the right")
    tab.go_back()
    expect(current(tab)).to_have_id(ids[3])
    for key in "jjjj":
        tab.keyboard.press(key)
    answer(tab, "j")
    expect(tab).to_have_url(re.compile("page=2"))
    answer(tab, "k")
    expect(current(tab)).to_have_id(ids[-1])


def test_pointing_from_review_leads_back_to_it(writer):
    (event,) = writer.rows("event", q="MLBEE")
    asked = {"entity": event["id"], "slot": "notification", "text": "March 9", "back": "/review/values?page=2"}
    assert writer.post("/point", data=asked).headers["location"] == "/review/values?page=2"
    assert writer.get("/point", params=asked | {"back": "//other.example/"}).status_code == 422


def test_namesakes_are_shown_with_what_tells_them_apart(tab, copy):
    call = "<title>{0} 2019</title><h1>{0} 2019: Workshop on {0}</h1><p>3 May 2019<h2>Call for Papers</h2>"
    call += (
        "<p>Submission deadline: March 1, 2019<h2>Organizers</h2><ul><li>Wei Zhang, {1}<li>{2}, Lund University</ul>"
    )
    places = {"KEYS": ("University of Leeds", "Bo Lund"), "LOCKS": ("Aalto University", "Mira Kovac")}
    copy.add({f"https://{name.lower()}.example/": call.format(name, *rest) for name, rest in places.items()})
    with serving(copy.db) as client:
        tab.goto(f"{client.url}/review/merges")
        differing = tab.locator(".queue > li", has_text="Wei Zhang").locator(".differs")
        for words in ("University of Leeds", "Aalto University", "Workshop on KEYS", "locks.example"):
            expect(differing.filter(has_text=words)).to_have_count(1)
        tab.get_by_role("link", name="Wei Zhang", exact=True).first.focus()
        answer(tab, "n")
        expect(tab.locator(".namesakes", has_text="Wei Zhang")).to_have_count(0)


def test_a_phone_shows_the_marked_value_on_its_first_screen(tab, reader):
    tab.set_viewport_size({"width": 360, "height": 640})
    event = reader.workshop()["id"]
    for path in (f"/entities/{event}/deadline", f"/entities/{event}/name", f"/point?entity={event}&slot=deadline"):
        tab.goto(reader.url + path)
        expect(tab.frame_locator("iframe").locator("#here")).to_be_in_viewport()
        box = tab.frame_locator("iframe").locator("#here").bounding_box()
        assert 0 < box["y"] < 600 and tab.evaluate("[scrollY, document.documentElement.scrollWidth]") == [0, 360], path
