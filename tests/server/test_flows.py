"""Each flow of the web pages, walked in Chromium."""

import csv
import re

from loopback import Reply, page
from playwright.sync_api import expect
from serving import ROOT, TEAM, YEAR, roster, serving

import ontocrawl
from ontocrawl.store import Database


def click(tab, name, role="link"):
    tab.get_by_role(role, name=name, exact=isinstance(name, str)).first.click()


def names(tab):
    return tab.locator(".data tbody th")


def test_a_crawl_is_started_watched_stopped_and_continued_on_an_empty_database(tab, tmp_path, site):
    links = [f"/{number}.html" for number in range(200)]
    site.routes |= {"/": page("Start", "/lost.html", *links), "/lost.html": Reply("No", 403)}
    site.routes["*"] = lambda request: page(f"Page {request.path}")
    Database(tmp_path / "new.db", "create").close()
    with serving(tmp_path / "new.db", allow_private=True) as client:
        tab.goto(client.url)
        expect(tab.locator("main")).to_contain_text("Nothing has been gathered yet")
        tab.get_by_label("URLs to start from").fill(f"{site.url}/\n{site.url}/lost.html")
        tab.get_by_label("Pause").fill("0.3")
        click(tab, "Start crawl", "button")
        expect(tab.locator("#crawl")).to_contain_text(re.compile(r"Fetching…\s+([3-9]|\d\d+) of at most 200"))
        expect(tab.locator("#failures")).to_contain_text("HTTP error")
        assert client.post("/api/labels", json={"url": site.url, "role": "garbage"}).status_code == 409
        click(tab, "Stop", "button")
        expect(tab.locator("#crawl")).to_contain_text("The crawl ended")
        expect(tab.get_by_role("img", name="The harvest curve")).to_be_visible()
        assert 3 <= client.get("/api/pages").json()["total"] < 200
        click(tab, "HTTP error")
        expect(tab.locator(".data")).to_contain_text("lost.html")
        fetched = client.get("/api/pages").json()["total"]
    with serving(tmp_path / "new.db", allow_private=True) as client:
        tab.goto(client.url)
        expect(tab.get_by_label("pages in all")).to_have_value("200")
        tab.get_by_label("pages in all").fill(str(fetched + 2))
        click(tab, "Continue", "button")
        expect(tab.locator("#crawl")).to_contain_text("The page budget is spent")
        assert client.get("/api/pages").json()["total"] == fetched + 2
        expect(tab.get_by_label("pages in all")).to_have_value(str(2 * (fetched + 2)))
        assert site.paths.count("/") == 1


def test_a_kind_of_thing_and_its_fields_start_a_crawl(tab, tmp_path, site):
    site.routes["/"] = "<title>Marlow Kettle</title><h1>Marlow Kettle</h1><p>Price: £49.90<p>Brand: Hartwell"
    Database(tmp_path / "new.db", "create").close()
    with serving(tmp_path / "new.db", allow_private=True) as client:
        order = {"urls": site.url, "class_name": "kettle", "fields": "price:flot"}
        assert 'unknown type \\"flot\\"' in client.post("/api/crawl", json=order).text
        assert client.post("/api/crawl", json=order | {"class_name": "", "fields": "price"}).status_code == 400
        tab.goto(client.url)
        tab.get_by_label("URLs to start from").fill(site.url)
        tab.get_by_label("Kind of thing").fill("Kettle")
        tab.get_by_label("Its fields").fill("name, price:flot")
        tab.get_by_label("Pause").fill("0")
        click(tab, "Start crawl", "button")
        expect(tab.locator("form").get_by_role("alert")).to_contain_text('unknown type "flot"')
        expect(tab.get_by_label("Its fields")).to_be_focused()
        tab.get_by_label("Its fields").fill("name, price\nbrand")
        click(tab, "Start crawl", "button")
        expect(tab.locator("#crawl")).to_contain_text("The crawl ended")
        assert [(row["price"], row["brand"]) for row in client.rows("kettle")] == [(49.9, "Hartwell")]
        expect(tab.get_by_role("button", name="Continue")).to_have_count(0)
        assert client.post("/api/crawl/continue").status_code == 409


def test_a_table_is_faceted_sorted_paged_and_downloaded_with_its_state_in_the_url(tab, reader):
    tab.goto(f"{reader.url}/classes/event?size=3")
    tab.get_by_label("Facets").get_by_role("link", name="Bremen").click()
    for _ in range(2):
        click(tab, re.compile("^deadline"))
        tab.wait_for_load_state()
    expect(names(tab)).to_contain_text(["Nut Groves", "Vineyards", "Hop Gardens"])
    click(tab, "Next →")
    expect(names(tab)).to_contain_text(["Beehives"])
    assert tab.url.endswith("?size=3&where=city%3DBremen&sort=-deadline&page=2")
    tab.get_by_label("Slot", exact=True).select_option("deadline")
    tab.get_by_label("Comparison").select_option(">")
    tab.get_by_label("Value", exact=True).fill("2019-02-02")
    click(tab, "Filter", "button")
    expect(names(tab)).to_have_count(2)
    tab.get_by_text("Download").click()
    with tab.expect_download() as download:
        click(tab, "csv", "button")
    with download.value.path().open(encoding="utf-8-sig") as file:
        assert [row["acronym"] for row in csv.DictReader(file)] == ["MLNUT", "MLVINE"]


def test_the_timeline_has_what_is_coming_and_a_feed(tab, reader):
    tab.goto(f"{reader.url}/classes/event")
    click(tab, "Timeline")
    expect(tab.locator(".month", has_text=f"March {YEAR}")).to_contain_text("Papers due")
    expect(tab.locator("main")).not_to_contain_text("Beehives")
    feed = reader.get(tab.get_by_role("link", name="Calendar feed").get_attribute("href"))
    assert feed.headers["content-type"].startswith("text/calendar") and f"DTSTART:{YEAR}0316T115900Z" in feed.text


def test_one_click_shows_a_value_on_its_page_with_its_rule_and_rivals(tab, reader):
    tab.set_viewport_size({"width": 1100, "height": 600})
    tab.goto(f"{reader.url}/entities/{reader.workshop()['id']}")
    click(tab, f"{YEAR}-03-15")
    mark = tab.frame_locator("iframe").locator("mark")
    expect(mark).to_contain_text("March 15")
    expect(mark).to_be_in_viewport()
    expect(tab.locator(".rule")).to_contain_text("labelled submission")
    expect(tab.locator(".card", has_text="Candidates that lost")).to_contain_text(f"{YEAR}-03-01")
    tab.go_back()
    click(tab, "Nneka Okafor")
    expect(tab.locator(".slots")).to_contain_text("Sensing Soil at Scale")


def test_search_topics_communities_and_messages(tab, reader):
    tab.goto(reader.url)
    tab.keyboard.press("/")
    tab.keyboard.type("vineyards\n")
    expect(tab.locator(".results li").first).to_contain_text("MLVINE")
    click(tab, "Topics")
    tab.get_by_label("The topic tree").get_by_role("link", name="deep learning").first.click()
    expect(tab.locator(".data")).to_contain_text("MLHOP")
    click(tab, "Communities")
    expect(tab.locator("#graph")).to_contain_text("Aiko Tanabe")
    tab.wait_for_load_state()
    tab.get_by_role("slider").press("Home")
    expect(tab.locator("#graph")).to_contain_text("Omar Reyes")
    expect(tab.locator("#graph")).not_to_contain_text("Aiko Tanabe")
    assert "period=0" in tab.url
    click(tab, "Messages")
    tab.get_by_label("Facets").get_by_role("link", name="joined").click()
    expect(tab.locator(".data")).to_contain_text("events → all")


def test_values_are_confirmed_corrected_rejected_and_the_judgements_undone(tab, writer):
    tab.goto(f"{writer.url}/review/values")
    first = tab.locator(".queue > li > :first-child").first.inner_text()
    click(tab, "Confirm", "button")
    expect(tab.get_by_role("status")).to_contain_text("Saved")
    assert first not in tab.locator(".queue > li > :first-child").all_inner_texts()
    entity = f"{writer.url}/entities/{writer.workshop()['id']}"
    tab.goto(f"{entity}/deadline")
    tab.get_by_label("The right value").fill(f"20 March {YEAR}")
    click(tab, "Correct", "button")
    expect(tab.locator("h1")).to_have_text(f"{YEAR}-03-20")
    tab.goto(entity)
    expect(tab.locator(".history")).to_contain_text(f"deadline moved from {YEAR}-03-15 to {YEAR}-03-20")
    click(tab, "Evidence for Kenji Morimoto")
    click(tab, "Reject", "button")
    expect(tab.get_by_role("status")).to_contain_text("is not Kenji Morimoto")
    assert len(writer.workshop()["committee"]) == 2
    click(tab, "Undo", "button")
    expect(tab.get_by_role("status")).to_contain_text("Took back")
    assert len(writer.workshop()["committee"]) == 3


def test_a_page_is_relabelled_and_entities_are_merged_and_split(tab, writer):
    tab.goto(f"{writer.url}/pages/{writer.page('note.html')['id']}")
    tab.get_by_label("Role").select_option("content")
    tab.get_by_label("Class").select_option("person")
    click(tab, "Save label", "button")
    click(tab, "Gustav Lindqvist")
    tab.get_by_label("The same thing as").fill("Priya Raman")
    click(tab, "Merge", "button")
    expect(tab.locator(".card", has_text="Its pages")).to_contain_text("priya.html")
    tab.get_by_label(f"{ROOT[8:]}fieldlab/people/priya.html").check()
    click(tab, "Split off", "button")
    expect(tab.get_by_role("status")).to_contain_text("is another")
    click(tab, "Review")
    click(tab, "Judgements")
    expect(tab.locator(".queue .tag")).to_have_text(["split", "merge", "label"])
    assert writer.page("note.html")["entity"] != writer.page("priya.html")["entity"]


def test_two_clicks_teach_a_list_whose_wrapper_reads_another_page(tab, reader):
    tab.goto(f"{reader.url}/pages/{reader.page('keys.html')['id']}")
    click(tab, "Take a list from it")
    tab.frame_locator("iframe").get_by_text("Omar Reyes").click()
    expect(tab.locator("h1")).to_have_text("Now click a second entry")
    tab.frame_locator("iframe").get_by_role("link", name="Aiko Tanabe").press("Enter")
    expect(names(tab)).to_contain_text(TEAM)
    with tab.expect_download() as download:
        click(tab, "Save as wrapper")
    others = ["Noor Haddad", "Piet de Wit", "Sara Lund"]
    assert ontocrawl.load_wrapper(download.value.path()).extract(roster(others))["name"] == others


def test_the_keyboard_reaches_a_value_and_no_screen_is_wider_than_a_phone(tab, reader):
    tab.set_viewport_size({"width": 360, "height": 700})
    tab.goto(f"{reader.url}/classes/event?upcoming=true")
    for key in ("Tab", "Enter", "Tab", "Enter"):
        tab.keyboard.press(key)
    expect(tab.get_by_role("button", name="csv")).to_be_visible()
    tab.keyboard.press("Escape")
    for _ in range(30):
        if tab.evaluate("document.activeElement.matches('.value')"):
            break
        tab.keyboard.press("Tab")
    tab.keyboard.press("Enter")
    expect(tab.locator(".rule")).to_be_visible()
    for path in ("/", "/classes/event", f"/entities/{reader.workshop()['id']}", "/review/values", "/docs", "/topics"):
        tab.goto(reader.url + path)
        assert tab.evaluate("document.documentElement.scrollWidth") <= 360, path


def test_a_page_full_of_hostile_markup_stays_inert(tab, copy, site):
    """Each trick would send a request to the test's own site."""
    call, out = f"fetch('{site.url}/script')", site.url
    as_text = f"&lt;img src={out}/text onerror=alert(1)&gt;"
    hostile = f"""<title>TRAP 2019 {as_text}</title><base href="{out}/">
        <meta http-equiv=refresh content="99;url={out}/r">
        <link rel=stylesheet href="{out}/css">
        <style>@import "{out}/import"; body {{ background: url({out}/bg) }}</style>
        <script>{call}; top.document.title = "taken"</script><script src="{out}/js"></script>
        <body onload="{call}"><h1>TRAP 2019: Workshop on "&gt;{as_text} Traps</h1><p>3 May 2019, Bremen, Germany
        <h2>Call for Papers</h2><p onmouseover="{call}" style="background:url({out}/style)">We invite papers.
        <p>Paper submission deadline: February 1, 2019<p>Notification: March 9, 2019<p>Topics of interest include:
        <ul><li>{as_text} and more<li>=HYPERLINK("{out}") in cells<li>{{{{ 7 * 7 }}}} in templates</ul>
        <a href="javascript:{call}">Submit your paper</a><img src="{out}/img" onerror="{call}">
        <svg onload="{call}"></svg>
        <iframe src="{out}/frame"></iframe><object data="{out}/object"></object><video poster="{out}/poster"></video>
        <form action="{out}/form"><input autofocus onfocus="{call}"><button>Send</button></form>
        <table><tr><td colspan='2" onclick="{call}'>Cell</table><xmp></xmp><img src={out}/x></xmp>
        <math><mtext><table><mglyph><style><img src={out}/mxss></style></math>{"<div>" * 3000}Deep"""
    copy.add({"https://trap.example/": hostile})
    tab.on("dialog", lambda dialog: (site.requests.append(dialog.message), dialog.dismiss()))
    with serving(copy.db) as client:
        stored = client.page("trap.example")
        entity, number = f"/entities/{stored['entity']}", stored["id"]
        for path in (entity, "/classes/event?column=topics", "/search?q=traps", "/pages", "/review/values"):
            tab.goto(client.url + path)
            assert tab.locator("main :is(img, script)").count() == 0
        for path in (f"{entity}/deadline", f"/pages/{number}/teach", f"/pages/{number}"):
            tab.goto(client.url + path)
            frame = tab.frame_locator("iframe")
            expect(frame.locator("body")).to_contain_text("onerror=alert(1)")
            assert frame.locator("body :is(script, img, svg, iframe, form, object, [style], [onclick])").count() == 0
        for text in ("We invite papers", "Submit your paper", "Cell"):
            frame.get_by_text(text).first.click()
        policy = client.get(tab.locator("iframe").get_attribute("src")).headers["content-security-policy"]
        assert "default-src 'none'" in policy and policy.endswith("sandbox") and "script-src" not in policy
        assert tab.title().startswith("TRAP") and site.requests == []
