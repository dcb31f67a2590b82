import pytest
from gathering import Gathered, claimed, demo_pages, names, reading_of

from ontocrawl.domain import load_domain

ROOT = "https://soil.example/"


def test_roles(demo):
    assert {url.removeprefix(ROOT): verdict for url, verdict in demo.roles().items()} == {
        "fieldlab/": ("content", "organization"),
        "fieldlab/people/": ("list", "person"),
        "fieldlab/people/priya.html": ("content", "person"),
        "soilsense2026/": ("content", "workshop"),
        "soilsense2027/": ("content", "workshop"),
        "soilsense2027/cfp.html": ("content", "workshop"),
        "soilsense2027/committee.html": ("part", "workshop"),
        "soilsense2027/venue.html": ("part", "workshop"),
        "~nokafor/": ("content", "person"),
        "~nokafor/contact.html": ("part", "person"),
        "~nokafor/papers/radio-through-clay.html": ("content", "conference_article"),
    }


def test_an_event_takes_its_values_from_all_its_pages(demo):
    (event,) = demo.rows("workshop", where="year=2027")
    expected = {
        "name": "4th International Workshop on Sensing Soil at Scale",
        "acronym": "SoilSense",
        "start_date": "2027-06-14",
        "end_date": "2027-06-15",
        "city": "Ljubljana",
        "country": "SI",
        "venue": "University of Ljubljana",
        "abstract_deadline": "2027-02-22",
        "deadline": "2027-03-15",
        "notification": "2027-04-19",
        "camera_ready": "2027-05-10",
        "contact_email": "chairs@soilsense.example",
        "submission_link": "https://papers.example/soilsense27",
        "page_limit": 6,
        "editions": [{"value": ROOT + "soilsense2026/", "year": None}],
    }
    assert {slot: event[slot] for slot in expected} == expected
    assert event["colocated_with"]["acronym"] == "AGRITEL"
    assert event["deadlines"][1] == {
        "value": "2027-03-15",
        "track": None,
        "label": "Paper submission deadline",
        "time": "23:59",
        "zone": "AoE",
    }
    assert names(event["committee"]) == ["Amira Haddad", "Kenji Morimoto", "Lucy Pemberton"]
    assert names(event["speakers"]) == ["Ingrid Halvorsen", "Rafael Montenegro"]
    assert len(event["topics"]) == 3


def test_a_person_is_one_entity_across_sites(demo):
    (person,) = demo.rows("person", where="name=Nneka Okafor")
    assert [person[slot] for slot in ("position", "affiliation", "email", "phone")] == [
        "faculty",
        "University of Leeds",
        "nneka.okafor@computing.example",
        "+44 113 496 0123",
    ]
    assert [event["acronym"] for event in person["organized"]] == ["SoilSense"]
    (paper,) = demo.rows("publication")
    assert (paper["authors"][0]["id"], paper["year"]) == (person["id"], 2026)
    assert paper["affiliations"] == ["University of Leeds", "University of Porto"]


@pytest.mark.parametrize(
    ("bio", "position", "affiliation"),
    [
        ("I was a postdoc at Yale University and am now a research scientist at Google.", "staff", "Google"),
        ("I am doing my PhD at the University of Bern, advised by Professor Ana Souza.", "phd", "University of Bern"),
        ("She is a lecturer at the Institute of Soil, Aalto University.", "faculty", "Aalto University"),
    ],
)
def test_the_present_post_wins(bio, position, affiliation):
    news = "<p>2019: Visiting scholar at Kyoto University"
    reading = reading_of(f"<title>Martha Novak</title><h1>Martha Novak</h1>{news}<p>{bio}", load_domain())
    assert (claimed(reading, "position")[0], claimed(reading, "affiliation")[0]) == (position, affiliation)


@pytest.mark.parametrize(
    ("path", "html", "verdict"),
    [
        ("", "<title>Pottery Workshop</title><h1>Pottery Workshop</h1><p>3 May 2027. Clay is free.", ("garbage", None)),
        ("x.html", "<title>Page not found</title><h1>Workshop on Soil</h1>", ("garbage", None)),
        ("news/award.html", "<h1>An award</h1><p>Our paper on clay won a prize for its research.", ("message", None)),
        ("cs301.html", "<h1>CS 301: Databases</h1><p>Syllabus, homework and office hours.", ("content", "course")),
        (
            "projects/peat/",
            "<h1>PeatWatch</h1><p>" + "This project is funded by the Research Council to watch bogs. " * 3,
            ("content", "project"),
        ),
        (
            "calls.html",
            "<h1>Call for papers</h1><p>Workshop papers"
            + "".join(f"<p>Meeting of 3 May {year}" for year in (2018, 2021, 2024, 2027)),
            ("list", "event"),
        ),
    ],
)
def test_other_kinds_of_page(path, html, verdict):
    found = reading_of(html, load_domain(), ROOT + path).verdict
    assert (found.role, found.cls) == verdict


def test_every_round_has_its_track_and_the_sections_zone(tmp_path):
    page = demo_pages()[ROOT + "soilsense2026/"].partition("<h2>")[0] + (
        "<h2>Important dates</h2><p>All deadlines are 23:59 AoE."
        "<h3>Round 1</h3><p>Paper submission: 2 February 2026<p>Notification: 2 March 2026"
        "<h3>Round 2</h3><p>Paper submission: 1 April 2026<p>Registration deadline: 1 May 2026"
    )
    (event,) = Gathered(tmp_path).add({ROOT: page}).presented("event")
    assert [tuple(deadline.values()) for deadline in event["deadlines"]] == [
        ("2026-02-02", "Round 1", "Paper submission", "23:59", "AoE"),
        ("2026-04-01", "Round 2", "Paper submission", "23:59", "AoE"),
    ]


def test_a_role_or_the_next_name_is_no_affiliation():
    lines = "<li>Martha Novak (co-chair), DeepMind<li>Ana Souza<li>Dirk Gierdt<li>Peter Jones, Ph.D., Rutgers"
    page = demo_pages()[ROOT + "soilsense2026/"] + f"<h2>Program Committee</h2><ul>{lines}</ul>"
    claims = (claim for claim in reading_of(page, load_domain()).claims if claim.slot == "committee")
    assert [claim.record["affiliation"] for claim in claims] == ["DeepMind", None, None, "Rutgers"]


def test_a_call_with_events_years_apart_is_retracted():
    lines = "".join(f"<p>Workshop on Snow, May 9, {year}. Submission: March 1" for year in (2025, 2026, 2027))
    verdict = reading_of(f"<h1>Call for papers</h1>{lines}", load_domain()).verdict
    assert verdict.role == "list"
    assert "retracts" in str(verdict.reasons[0])


def test_a_call_in_its_own_folder_gathers_the_site_around_it(tmp_path):
    site = "https://suelo.example/2027/"
    menu = "".join(f'<a href="{site}{path}">{path or "Inicio"}</a> · ' for path in ("", "convocatoria/", "comites/"))
    call = "<p>Invitamos a investigadores a las IV Jornadas de Suelos, que se realizarán del 6 al 8 de mayo de 2027."
    call += "<p>Recepción de resúmenes: 15 de enero de 2027<p>Comunicación de aceptación: 20 de febrero de 2027"
    pages = {site: "<p>¡Bienvenidos!", site + "convocatoria/": "<h1>Convocatoria</h1>" + call}
    pages[site + "comites/"] = "<h2>Comité científico</h2><p>Ana Souza (Brasil)<p>Martha Novak (Chile)"
    (event,) = Gathered(tmp_path).add({url: menu + html for url, html in pages.items()}).presented("event")
    assert (event["start_date"], event["notification"]) == ("2027-05-06", "2027-02-20")
    assert (set(event["pages"]), names(event["committee"])) == (set(pages), ["Ana Souza", "Martha Novak"])


def test_a_small_heading_on_a_card_does_not_end_the_list():
    people = ["Ana Souza", "Martha Novak", "Walter Brandt"]
    cards = "".join(f"<div><a href='https://p.example/'>{name}</a><h6>Soil Institute</h6></div>" for name in people)
    page = f"<h1>Workshop on Soil</h1><p>This workshop will take papers on soil.<p><b>Organizers</b></p>{cards}"
    assert claimed(reading_of(page, load_domain()), "organizers") == people


def test_topics_lose_their_numbers_and_may_share_a_line():
    page = "<h1>Workshop on Soil</h1><p>This workshop will take papers.<h2>Topics</h2><p>Track 1: Clay<p>◆ Sand ◆ Peat"
    assert claimed(reading_of(page, load_domain()), "topics") == ["Clay", "Sand", "Peat"]


def test_a_row_of_linked_authors_is_no_menu():
    people = ["Ana Souza", "Martha Novak", "Walter Brandt"]
    row = "".join(f"<td><a href='https://{name[:3]}.example/'>{name}</a>" for name in people)
    page = f"<p>Sending Radio Through Wet Clay<table>{row}</table><p>In ICCV, 2017<p><a href='a.pdf'>PDF</a> of it"
    assert claimed(reading_of(page, load_domain(), "https://site.example/clay/"), "authors") == people


@pytest.mark.parametrize(
    "career",
    [
        "<p>Before joining the University of Otago, I was a postdoc at the University of Leeds. I am a professor.",
        "<p>Professor, University of Otago<h2>Career</h2><p>2008 - Postdoc at the University of Leeds",
        "<p>2008 - 2013: Postdoc, University of Leeds<p>Oct. 2013 - : Professor, University of Otago",
        "<p>After completing my PhD at Yale University, I joined the University of Otago as a Lecturer in 2019.",
        "<p>Ph.D., Yale University<br>Associate Professor<br>Department of History<br>University of Otago",
        "<table><tr><td>2007–12<td>Postdoc, Yale University<tr><td>2012–<td>Professor, University of Otago</table>",
        "<p>Yale University<br>Postdoc, 2017–2020<p>University of Otago<br>Assistant Professor, 2020–",
    ],
)
def test_the_present_post_is_told_from_earlier_ones(tmp_path, career):
    page = f"<title>Martha Novak's home page</title><h1>Martha Novak</h1>{career}"
    (person,) = Gathered(tmp_path).add({"https://novak.example/": page}).presented("person")
    assert (person["position"], person["affiliation"]) == ("faculty", "University of Otago")
