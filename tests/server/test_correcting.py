"""The flows of correcting and of the calendar, walked in Chromium."""

import vobject
from playwright.sync_api import expect
from serving import ROOT, YEAR, serving

TOKEN = "a secret of some length"


def press(tab, name):
    tab.get_by_role("button", name=name, exact=True).first.click()


def committee(client):
    return [member["name"] for member in client.workshop()["committee"]]


def test_a_corrected_deadline_moves_in_the_table_the_timeline_and_a_feed_with_a_token(tab, copy):
    with serving(copy.db, token=TOKEN) as client:
        tab.goto(f"{client.url}/classes/event?token={TOKEN}")
        expect(tab.get_by_role("cell", name=f"{YEAR}-03-15")).to_contain_text("23:59 AoE")
        tab.get_by_role("link", name=f"{YEAR}-03-15").click()
        tab.get_by_label("The right value").fill("soon")
        press(tab, "Correct")
        expect(tab.locator("form").get_by_role("alert")).to_contain_text("write it as 2031-05-09")
        expect(tab.get_by_label("The right value")).to_have_value("soon")
        tab.get_by_label("The right value").fill(f"22 March {YEAR}")
        press(tab, "Correct")
        expect(tab.get_by_role("alert")).to_have_count(0)
        tab.goto(f"{client.url}/classes/event/timeline")
        march = tab.locator(".month", has_text=f"March {YEAR}").get_by_role("listitem")
        expect(march).to_have_count(1)
        expect(march.locator("b")).to_have_text("22")
        expect(march).to_contain_text("Papers due 23:59 AoE")
        feed = vobject.readOne(client.get(tab.get_by_label("Subscribe").input_value()).text)
        (due,) = (event for event in feed.vevent_list if f"{YEAR}: Papers due" in event.summary.value)
        assert (due.dtstart.value.isoformat(), due.sequence.value) == (f"{YEAR}-03-23T11:59:00+00:00", "1")


def test_a_wrong_thing_is_rejected_and_brought_back_and_a_missing_one_is_added(tab, writer):
    before, event = writer.workshop()["committee"], f"{writer.url}/entities/{writer.workshop()['id']}"
    tab.goto(event)
    tab.get_by_role("link", name="Kenji Morimoto", exact=True).click()
    press(tab, "This is not a person")
    expect(tab.get_by_role("status")).to_contain_text("is no person")
    assert "Kenji Morimoto" not in committee(writer) and not writer.rows("person", q="Kenji")
    press(tab, "Undo")
    expect(tab.get_by_role("status")).to_contain_text("Took back")
    assert writer.workshop()["committee"] == before

    tab.goto(f"{event}/committee")
    for typed, answer in (("Ola Nordvik", None), ("Nneka Okafr", "This one"), ("Ida Brand", "Add as a new person")):
        tab.get_by_label("Another value").fill(typed)
        press(tab, "Add")
        if answer:
            expect(tab.locator("form").get_by_role("alert")).to_contain_text("choose a similar one")
            press(tab, answer)
        expect(tab.get_by_role("status")).to_contain_text(f"committee is {typed[:8]}")
    assert committee(writer)[len(before) :] == ["Ola Nordvik", "Nneka Okafor", "Ida Brand"]
    added = writer.workshop()["committee"][-1]["id"]
    for path in (f"/entities/{added}", f"/entities/{added}/name", "/review/values", "/review/merges"):
        assert writer.get(path).is_success
    assert writer.post("/api/rejections", json={"entity": added}).json()["kind"] == "reject"
    assert writer.get(f"/api/entities/{added}").status_code == 404


def test_things_are_merged_by_a_search_or_a_link_and_just_the_ticked_pages_are_split_off(tab, writer):
    nneka, priya = (writer.rows("person", q=name)[0] for name in ("Nneka", "Priya"))
    tab.goto(f"{writer.url}/entities/{nneka['id']}")
    for typed, name in (("kenji", "Kenji Morimoto"), (f"{writer.url}/entities/{priya['id']}", priya["name"])):
        tab.wait_for_load_state()
        tab.get_by_label("The same thing as").fill(typed)
        expect(tab.locator("#same li")).to_contain_text([name])
        press(tab, "Merge")
        expect(tab.get_by_role("status")).to_contain_text(name)
    press(tab, "Split off")
    expect(tab.locator("form").get_by_role("alert")).to_contain_text("choose the pages")
    tab.get_by_label(f"{ROOT[8:]}fieldlab/people/priya.html").check()
    press(tab, "Split off")
    expect(tab.get_by_role("status")).to_contain_text("is another")
    assert writer.rows("person", q="Priya")[0]["pages"] == priya["pages"]


def test_a_mistake_that_no_form_of_the_page_claims_is_shown_once_at_its_top(writer):
    page = {"Referer": f"{writer.url}/review/judgements"}
    assert writer.post("/undo/7", headers=page).headers["location"] == "/review/judgements"
    assert ["there is no judgement 7" in writer.get("/review/judgements").text for _ in range(2)] == [True, False]
    assert writer.post("/undo/7").status_code == 404
