"""`refresh`, left running: bad nights, moves, and the next edition at the same URLs."""

import json
import re

import pytest
from gathering import Gathered, demo_pages, names
from loopback import Reply, redirect

import ontocrawl
from ontocrawl import crawl
from ontocrawl.fetch import Settings
from ontocrawl.mediator.judgements import forgetting, judging
from ontocrawl.mediator.queries.review_queues import contested_values
from ontocrawl.store import Database
from ontocrawl.store.access.own_domain import domain_of

PAGES = {
    url.partition("soilsense2027")[2]: html.replace('<a href="../soilsense2026/">Last year</a>', "")
    for url, html in demo_pages().items()
    if "soilsense2027" in url
}
NEXT_EDITION = {
    path: html.replace("2027", "2028").replace("4th", "5th").replace("March 15", "March 9")
    for path, html in PAGES.items()
}
ADVERTS = "<title>Related searches</title>" + "".join(f"<p>Cheap {word} near you" for word in PAGES["/"][::-1].split())


def in_template(words):
    return lambda request: PAGES[request.path].partition("</nav>")[0] + f"</nav><h1>SoilSense 2027</h1><p>{words}"


def halved(request):
    body = PAGES[request.path].encode()
    return Reply(iter([body[: len(body) // 2]]))


BAD_NIGHTS = {
    "notice": "<h1>We will be back soon</h1>",
    "notice in the site's template": in_template("Down for maintenance."),
    "unknown words in the site's template": in_template("Huoltokatko."),
    "parked": ADVERTS,
    "empty": Reply(),
    "accepted": Reply(status=202),
    "bot check": "<title>Making sure you're not a bot!</title><meta name=robots content=noindex><p>Calculating",
    "half a body": halved,
}


class Nightly(Gathered):
    def __init__(self, folder, site):
        super().__init__(folder)
        self.site = site
        crawl.gather(crawl.Plan(sources=(site.url + "/",), workers=1), self.db, settings=Settings(delay=0))

    def night(self, routes=None, **settings):
        self.site.routes = self.site.routes if routes is None else routes
        return crawl.refresh(crawl.Plan(workers=1), self.db, settings=Settings(delay=0, retries=0, **settings))

    def events(self):
        return {row["year"]: row for row in self.presented("event")}

    def uids(self):
        calendar = self.run("export", "event", "--format", "ics", check=True).stdout
        return sorted(re.findall(r"UID:\S+", calendar))

    def news(self, **options):
        with ontocrawl.KnowledgeBase(self.db) as base:
            return [(row["kind"], row["slot"]) for row in base.changes(**{"since": "last-run", **options})]

    def judge(self, act, *arguments):
        with Database(self.db, "write") as database:
            return act(database, *arguments)

    def contested(self):
        with Database(self.db) as database, database.connect() as connection:
            return [(c.slot, c.offered.value) for c in contested_values(connection, domain_of(database))]


@pytest.fixture
def job(tmp_path, serve):
    return Nightly(tmp_path, serve(PAGES))


def test_bad_nights_change_nothing(job):
    before = job.events(), job.uids()
    assert before[0][2027]["deadline"] == "2027-03-15"
    for name, answer in BAD_NIGHTS.items():
        assert job.night({"*": answer}).outcomes == {"unusable": len(PAGES)}, name
        assert (job.events(), job.uids(), job.news()) == (*before, []), name
    assert job.night(PAGES).outcomes == {"unchanged": len(PAGES)}
    for routes in (
        {},
        {"*": redirect("/down"), "/down": "Back soon"},
        {"*": redirect("/down"), "/down": Reply("", 503)},
    ):
        job.night(routes)
        assert (job.events(), job.uids(), job.news()) == (*before, []), routes
        assert not any(page["gone"] for page in job.rows("pages"))


def test_a_first_404_after_a_notice_and_a_home_page_at_every_url_change_nothing(job):
    before = job.events(), job.uids()
    for routes in ({"*": "We will be back soon"}, {}, {"*": PAGES["/"]}, PAGES):
        job.night(routes)
        assert (job.events(), job.uids(), job.news()) == (*before, []), routes


def test_a_page_with_a_large_frame_outlasts_the_loss_of_its_middle_or_its_end(tmp_path, serve):
    head, _, rest = PAGES["/cfp.html"].partition("<h2>")
    frame = "<html><body>" + head + "<p>Sponsored by the friends of loam, silt, peat and chalk"
    call = f"{frame}<h2>{rest}</body></html>"
    job = Nightly(tmp_path, serve(PAGES | {"/cfp.html": call}))
    for answer in (
        frame.replace("ul>", "!--", 1).replace("</ul>", "-->") + "<p>Huoltokatko</html>",
        "<!--7-->" + call[:-230],
    ):
        assert job.night(PAGES | {"/cfp.html": answer}).outcomes["unusable"] == 1
        assert job.news() == []


def test_real_changes_are_not_held_back(job):
    venue = in_template("The workshop takes place at Grand Hotel Union.")
    committee = PAGES["/committee.html"].partition("<h2>Program")[0]
    report = job.night(PAGES | {"/venue.html": venue, "/committee.html": committee})
    assert (report.outcomes["page"], job.events()[2027]["committee"]) == (2, [])


@pytest.mark.parametrize("routes", [{}, {"*": "We will be back soon"}, {"*": ADVERTS}], ids=["404", "notice", "other"])
def test_an_absence_that_lasts_is_told_once_and_keeps_the_id(job, routes):
    event, uids = job.events()[2027], job.uids()
    job.judge(judging.correct, event["id"], "city", "Bled")
    told = [(job.night(routes, gone_after=0), job.news())[1] for _ in range(3)]
    assert told == [[], [("gone", None)], []]
    assert job.uids() == uids
    job.night(PAGES)
    assert (job.news(), job.uids()) == ([("back", None)], uids)
    (back,) = job.presented("event")
    assert (back["id"], back["city"], back["committee"]) == (event["id"], "Bled", event["committee"])


@pytest.mark.parametrize("status", [301, 302])
def test_a_site_that_moves_and_is_down_for_a_night_keeps_its_ids(job, serve, status):
    event, uids = job.events()[2027], job.uids()
    job.judge(judging.correct, event["id"], "city", "Bled")
    moved = {path: html.replace("14–15 June", "21–22 June") for path, html in PAGES.items()}
    new = serve({"*": Reply("", 503)})
    job.night({"*": lambda request: redirect(new.url + request.path, status)})
    for new.routes in (moved, {"*": "We will be back soon"}, moved):
        job.night()
    (now,) = job.presented("event")
    assert (now["id"], now["city"], now["start_date"], job.uids()) == (event["id"], "Bled", "2027-06-21", uids)
    assert job.news(since=None).count(("new", None)) == 1


def test_the_next_edition_leaves_the_last_one_with_its_id_and_corrections(job):
    old = job.events()[2027]
    number = job.judge(judging.correct, old["id"], "deadline", "2027-03-20").id
    job.judge(judging.correct, old["id"], "committee", old["committee"][0]["id"], False)
    uids, committee = job.uids(), names(old["committee"])
    job.night(NEXT_EDITION)
    assert sorted(job.news()) == [("gone", None), ("new", None)]
    crawl.reread(crawl.Plan(workers=1), job.db)
    past, new = (job.events()[year] for year in (2027, 2028))
    assert (past["id"], past["deadline"], names(past["committee"])) == (old["id"], "2027-03-20", committee[1:])
    assert (new["deadline"], names(new["committee"])) == ("2028-03-09", committee)
    assert past["committee"] == new["committee"][1:]
    assert set(uids) < set(job.uids())

    job.night(PAGES)  # the site is restored from a backup
    assert {year: (row["id"], row["deadline"]) for year, row in job.events().items()} == {
        2027: (old["id"], "2027-03-20"),
        2028: (new["id"], "2028-03-09"),
    }
    job.night(NEXT_EDITION)
    job.judge(judging.undo, number)
    assert job.events()[2027]["deadline"] == "2027-03-15"
    job.judge(forgetting.forget_entity, old["id"])
    assert {year: row["deadline"] for year, row in job.events().items()} == {2028: "2028-03-09"}
    job.judge(forgetting.forget_site, job.site.url)
    assert job.rows("event") == job.rows("person") == []


def test_a_past_edition_is_joined_by_its_archived_copy(job):
    old = job.events()[2027]
    home = NEXT_EDITION["/"].replace("</nav>", '<a href="2027/">Last year</a></nav>')
    job.night(NEXT_EDITION | {"/": home} | {"/2027" + path: html for path, html in PAGES.items()})
    assert [row["year"] for row in job.presented("event")].count(2027) == 1
    assert job.events()[2027]["id"] == old["id"]
    assert job.news() != [("gone", None)]


def test_a_call_of_the_last_edition_gives_the_next_no_deadline(job):
    job.night(PAGES | {"/": NEXT_EDITION["/"]})
    assert {year: row["deadline"] for year, row in job.events().items()} == {2027: "2027-03-15", 2028: None}


def test_a_call_that_goes_on_before_the_home_page_leaves_the_edition_its_deadline(job):
    job.night(PAGES | {"/cfp.html": NEXT_EDITION["/cfp.html"]})
    crawl.reread(crawl.Plan(workers=1), job.db)
    assert job.news(since=None) == [("new", None)]
    job.night(NEXT_EDITION)
    assert {year: row["deadline"] for year, row in job.events().items()} == {2027: "2027-03-15", 2028: "2028-03-09"}


def test_a_merge_that_is_undone_after_the_next_edition_restores_the_ids(job):
    other = PAGES["/"].replace("SoilSense", "MudMeet").replace("Sensing Soil", "Measuring Mud")
    ids = {row["acronym"]: row["id"] for row in job.add({"https://mud.example/": other}).presented("event")}
    number = job.judge(judging.merge, list(ids.values())).id
    job.add({job.site.url + path: html for path, html in NEXT_EDITION.items()})
    job.judge(judging.undo, number)
    assert {row["acronym"]: row["id"] for row in job.presented("event") if row["year"] == 2027} == ids


def test_a_rescheduled_event_keeps_its_id_and_a_later_one_gets_its_own(tmp_path):
    def dates_after(day):
        event = {"@type": "Event", "name": "Harbour Lights Festival", "startDate": day, "location": "Old Quay"}
        page = f'<script type="application/ld+json">{json.dumps(event)}</script><h1>{event["name"]}</h1>'
        rows = gathered.add({"https://lights.example/": page}, domain="tourism").presented("event")
        return {row["id"]: row["start_date"] for row in rows}

    gathered = Gathered(tmp_path)
    (first,) = dates_after("2027-12-18")
    assert dates_after("2028-01-08") == {first: "2028-01-08"}
    assert sorted(dates_after("2028-12-16").values()) == ["2028-01-08", "2028-12-16"]


def test_a_page_that_changes_a_corrected_value_is_told_and_offered_for_review(job):
    event = job.events()[2027]
    job.judge(judging.correct, event["id"], "deadline", "2027-03-20")
    job.night(PAGES | {"/cfp.html": PAGES["/cfp.html"].replace("March 15", "March 29").replace("April 19", "April 26")})
    assert job.events()[2027]["deadline"] == "2027-03-20"
    assert job.news(slot="deadline") == [("overruled", "deadline")]
    assert job.news(slot="Notification") == [("changed", "notification")]
    said = job.run("changes", "--since", "last-run", "--slot", "deadline").stdout
    assert "on its page, deadline moved from 2027-03-15 to 2027-03-29; your correction stands" in said
    job.night()
    assert (job.news(), job.contested()) == ([], [("deadline", "2027-03-29")])
    job.judge(judging.correct, event["id"], "deadline", "2027-03-20")
    assert job.contested() == []
    with pytest.raises(ontocrawl.OntocrawlError, match='did you mean "deadline"'):
        job.news(slot="dedline")


def test_translations_that_name_each_other_are_one_thing(tmp_path):
    root = "https://soil.example/"
    links = "".join(f'<link rel="alternate" hreflang="{code}" href="/{code}/">' for code in ("en", "de"))
    english = links + PAGES["/"]
    german = english.replace("4th International Workshop on Sensing Soil at Scale", "4. Workshop zur Bodensensorik")
    other = links + PAGES["/"].replace("SoilSense", "MudMeet").replace("Sensing Soil", "Measuring Mud")
    events = (
        Gathered(tmp_path).add({root + "en/": english, root + "de/": german, root + "mud/": other}).presented("event")
    )
    assert sorted(sorted(row["pages"]) for row in events) == [[root + "de/", root + "en/"], [root + "mud/"]]


def test_an_unread_page_that_speaks_of_maintenance_outlasts_a_parked_domain(robot, serve):
    site = serve({"/": "<h1>Software Maintenance</h1>" + "".join(f"<p>Talk{number}" for number in range(200))})
    robot.fetch(site.url)
    site.routes["/"] = ADVERTS
    assert robot.refresh(fetch_only=True).outcomes == {"unusable": 1}


def test_a_new_etag_on_the_same_body_is_used_next_time(robot, serve):
    site = serve({"/": Reply(PAGES["/"], headers={"ETag": '"1"'})})
    robot.fetch(site.url)
    site.routes["/"] = Reply(PAGES["/"], headers={"ETag": '"2"'})
    robot.refresh(fetch_only=True)
    robot.refresh(fetch_only=True)
    assert (site.requests[-1].headers["If-None-Match"], robot.story(site.url).versions) == ('"2"', 1)
