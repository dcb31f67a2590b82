"""Events' sites of several kinds, gathered with the science domain."""

import pytest
from gathering import Gathered

SITE = "https://peat.example/2027/"
HEAD = "<title>PETS 2027</title><h1>5th Workshop on Peat Ecology and Tides (PETS 2027)</h1>"
WHEN = "<p>September 14-15, 2027, Leeds, UK<p>This workshop brings researchers together."
MENU = f'<nav><a href="{SITE}">Home</a> <a href="cfp.html">Call for papers</a> <a href="dates.html">Dates</a></nav>'


def dates(deadline="4 June 2027"):
    return f"<h2>Important dates</h2><p>Paper submission deadline: {deadline}<p>Notification: 20 July 2027"


def site(news="", deadline="4 June 2027"):
    pages = {"": HEAD + WHEN + news, "cfp.html": f"<h1>Call for papers</h1><p>Send us your papers.{dates(deadline)}"}
    pages["dates.html"] = dates(deadline)
    return {SITE + name: MENU + html for name, html in pages.items()}


@pytest.mark.parametrize(
    ("news", "deadline"),
    [
        ("<p>News: the submission deadline has been extended to 18 June", "2027-06-18"),
        ("<h2>News</h2><ul><li>1 June 2027: Deadline extended until June 18, 2027!</ul>", "2027-06-18"),
        ("<p>New deadline for submissions: 18 June.", "2027-06-18"),
        ("<p>Submissions are extended to 11 June.<p>We have extended the deadline again, to 18 June.", "2027-06-18"),
        ("<p>The submission deadline has been extended to 28 May.", "2027-06-04"),
        ("<p>The poster deadline has been extended to 18 June.", "2027-06-04"),
        ("<p>The deadline for registration has been extended to 18 August.", "2027-06-04"),
        ("<p>Extended versions are to be submitted by 18 August.", "2027-06-04"),
    ],
)
def test_news_moves_the_deadline_only_if_it_puts_it_off(tmp_path, news, deadline):
    (event,) = Gathered(tmp_path).add(site(news)).presented("event")
    assert event["deadline"] == deadline
    if deadline == "2027-06-18":
        assert [entry["value"] for entry in event["deadlines"]] == [deadline]


def call(heading, day="14"):
    when = f"<p>September {day}-15, 2027, Leeds, UK<p>We invite researchers to submit papers."
    return {"https://calls.example/call-7.html": f"<h1>Call for papers: {heading}</h1>{when}{dates()}"}


@pytest.mark.parametrize(
    ("elsewhere", "events"),
    [
        (call("Fifth International Workshop on Peat Ecology & Tides (PETS 2027)"), 1),
        (call("PETS 2027"), 1),
        (call("PETS 2027 Workshop on Radio Masts for Farms"), 2),
        (call("Workshop on Peat Ecology and Tides (PETS 2027)", day="12"), 2),
    ],
)
def test_a_call_on_another_host_joins_the_home_page_of_its_event(tmp_path, elsewhere, events):
    found = Gathered(tmp_path).add({SITE: MENU + HEAD + WHEN} | elsewhere).presented("event")
    assert len(found) == events
    assert [event["deadline"] for event in found].count("2027-06-04") == 1


def test_a_call_that_heads_itself_otherwise_is_still_its_sites(tmp_path):
    heading = "<title>BOG</title><h1>Workshop on Bogs of the Globe (BOG)</h1><p>Call for papers of PETS 2027."
    pages = {SITE: MENU + HEAD + WHEN, SITE + "cfp.html": MENU + heading + dates()}
    (event,) = Gathered(tmp_path).add(pages).presented("event")
    assert (event["acronym"], event["deadline"]) == ("PETS", "2027-06-04")


@pytest.mark.parametrize(
    ("host", "name"),
    [("SOILCON 2027", "SOILCON"), ("the World Congress of Soil Science (WCSS 2027)", "World Congress of Soil Science")],
)
def test_a_mentioned_event_has_a_name(tmp_path, host, name):
    gathered = Gathered(tmp_path).add(site(f"<p>It is co-located with {host}."))
    assert [event["name"] for event in gathered.rows("event") if not event["pages"]] == [name]
    assert gathered.presented("event")[0]["colocated_with"]["name"] == name


@pytest.mark.parametrize("cue", ["Held in conjunction with", "A satellite event of", "Co-located with"])
def test_a_hosts_name_is_without_the_words_that_introduce_it(tmp_path, cue):
    gathered = Gathered(tmp_path).add(site(f"<p>{cue} the World Congress of Soil Science (WCSS 2027)"))
    assert gathered.presented("event")[0]["colocated_with"]["name"] == "World Congress of Soil Science"


@pytest.mark.parametrize(
    ("motto", "call"),
    [
        ("The community conference for platform engineers", "Our CFP is open until January 31st."),
        ("A conference for platform engineers", "The call for proposals closes on 31 January 2027."),
        ("The friendliest conference in the North", "Talk proposals are open from January 4 until January 31."),
    ],
)
def test_a_practitioners_motto_is_no_name_and_its_call_has_a_deadline(tmp_path, motto, call):
    menu = "".join(f'<a href="#{word}">{word}</a> ' for word in ("Speakers", "Schedule", "Sponsors", "Tickets"))
    html = f"<title>Fjord Ops | {motto}</title><nav>{menu}</nav><h1>Fjord Ops</h1><p>May 11-12, 2027, Oslo, Norway"
    pages = {"https://fjordops.example/": f"{html}<h2>Speakers</h2><p>{call}"}
    (event,) = Gathered(tmp_path).add(pages).presented("event")
    assert (event["name"], event["deadline"]) == ("Fjord Ops", "2027-01-31")


def test_a_practitioners_conference_is_called_as_its_site(tmp_path):
    menu = "".join(f'<a href="#{word}">{word}</a> ' for word in ("Speakers", "Schedule", "Sponsors", "Tickets"))
    editions = "".join(f'<a href="/{year}/">{year}</a> ' for year in range(2022, 2027))
    page = f'<title>Mud Camp</title><nav>{menu}{editions}<a href="coc.html">Code of conduct</a></nav><h1>Mud Camp</h1>'
    page += (
        "<p>May 25th &amp; 26th 2027 — Geneva<p>Two days of talks on mud.<h2>Speakers</h2><p>Ana Souza<p>Martha Novak"
    )
    (event,) = Gathered(tmp_path).add({SITE: page}).presented("event")
    found = [event[slot] for slot in ("class", "name", "end_date", "city", "country")]
    assert found == ["conference", "Mud Camp", "2027-05-26", "Geneva", "CH"]
