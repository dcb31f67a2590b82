"""Which lists, and which of their entries, count as publications."""

import pytest
from gathering import Gathered, names, reading_of
from scholarly.test_lists import ABSTRACT, HOME, STYLES, WORKS, styled

from ontocrawl.agents.context import PageContext
from ontocrawl.agents.extractor import Extractor
from ontocrawl.domain import load_domain
from ontocrawl.page import parse
from ontocrawl.scholarly.citations import listing
from ontocrawl.scholarly.citations.details import clean_title
from ontocrawl.scholarly.citations.titles import opening_of, openings_in, places_in
from ontocrawl.values import key

TITLES = [title for title, *_ in WORKS]
PUBLICATIONS = "<title>Publications</title><h1>Publications</h1>"


@pytest.fixture(scope="module")
def titles_on():
    science = load_domain("science")

    def titles(html, path="publications.html"):
        claims = reading_of(html, science, f"https://loam.example/{path}").claims
        own = (claim for claim in claims if claim.cls == "publication" and claim.slot.startswith("listed"))
        return list(dict.fromkeys(claim.value["title"] for claim in own))

    return titles


@pytest.mark.parametrize(
    "style",
    [
        "<li><a href=p.pdf>{title}</a>",
        "<li><a href=p.pdf>{title}</a> ({year})",
        f"<div><h3>{{title}}</h3><p>{ABSTRACT}</p><a href=p.pdf>PDF</a></div>",
        "<div><h4>{title}</h4><p>Ines Valdero et al.</p></div>",
        "<li>{title}, joint with Tomas Brekke. <a href=p.pdf>arXiv</a>",
    ],
)
def test_an_announced_list_needs_no_venues(titles_on, style):
    assert titles_on(PUBLICATIONS + styled(style)) == TITLES


def test_titles_that_nothing_announces_are_no_list(titles_on):
    assert not titles_on(HOME.replace("Publications", "Hobbies").format(styled("<li>{title}")), "")


def test_the_topics_that_divide_a_list_are_no_titles(titles_on):
    entries = (f"<h3>Studies of Soil and {topic}</h3>" for topic in ("Sound", "Light", "Heat", "Rain"))
    html = "".join(topic + styled(STYLES["quoted"], [work]) for topic, work in zip(entries, WORKS, strict=True))
    assert titles_on(PUBLICATIONS + html) == TITLES


@pytest.mark.parametrize(
    ("path", "opening"),
    [
        ("writing/", "<h1>Writing</h1>"),
        ("notes.html", "<h1>Notes</h1><h2>Working papers</h2>"),
        ("seite.html", "<h1>Veröffentlichungen</h1>"),
        ("publications.html", "<title>Loam</title><div class=navbar><a href=/>Home</a>"),
    ],
)
def test_a_list_goes_by_other_names_and_may_be_in_an_unclosed_menu(titles_on, path, opening):
    assert titles_on(opening + styled(STYLES["quoted"]), path) == TITLES


@pytest.mark.parametrize(
    "opening",
    [
        "<h1>Publications</h1><h2>Soil and Social Media</h2>",
        "<h3>Teaching</h3><p>Soil science for beginners.</p><div class=section>Selected papers</div>",
    ],
)
def test_the_nearest_label_says_what_a_list_is(titles_on, opening):
    home = HOME.partition("<h2>")[0] + opening + styled("<li><a href=p.pdf>{title}</a>. <i>{venue}</i>, {year}.")
    talks = styled("<li><a href=t.pdf>More on {title}</a>. <i>{venue}</i>, {year}.")
    assert titles_on(f"{home}<h2>Invited talks</h2>{talks}", "") == TITLES


def test_a_front_page_may_be_a_list_with_years_between(titles_on):
    assert titles_on(PUBLICATIONS + styled("<h2>{year}</h2>" + STYLES["lines"]), "") == TITLES


def test_a_title_ends_before_a_bracket_that_is_left_open():
    assert clean_title("Sensor Drift in Wet Clay (Soil Letters B") == "Sensor Drift in Wet Clay"


def test_a_page_that_opens_with_citations_is_a_list(titles_on):
    works = [*WORKS, *((f"Further {title}", *rest) for title, *rest in WORKS)]
    assert len(titles_on("<h2>2023</h2>" + styled(STYLES["quoted"], works), "page3.html")) == len(works)


def test_an_own_thesis_counts_and_posts_and_press_reports_do_not(titles_on):
    others = """<h2>Thesis</h2><p><b>Acoustic Signatures of Burrowing Animals</b><br>PhD Thesis, Loam University, 2017
    <h2>Earlier</h2><p><b>Moisture Mapping for Small Farms</b><br>Advisors: Tomas Brekke, Wen Zhao<br>Soil Letters, 2015
    <h2>Publications in brief</h2><p><b>“Worms Are Louder Than We Thought”</b>, Wall Street Journal, 2021."""
    found = titles_on(HOME.format(styled(STYLES["lines"])) + others, "")
    assert found == [*TITLES, "Acoustic Signatures of Burrowing Animals"]


def test_initials_on_a_list_add_no_author_to_a_paper_with_its_own_page(tmp_path):
    title, authors, *_ = WORKS[0]
    tags = "".join(f"<meta name=citation_author content='{name}'>" for name in authors)
    works = [(t, ["I.V.", *(name for name in a if name != "Ines Valdero")], v, y) for t, a, v, y in WORKS]
    pages = {
        "https://loam.example/publications.html": PUBLICATIONS + styled(STYLES["lines"], works),
        "https://loam.example/worms.html": f"<meta name=citation_title content='{title}'>{tags}<h1>{title}</h1>",
    }
    rows = {row["name"]: names(row["authors"]) for row in Gathered(tmp_path).add(pages).rows("publication")}
    assert rows[title] == authors
    assert "I.V." in rows[TITLES[1]]


def test_a_workshops_paper_stays_one_though_it_is_cited_as_in_proceedings(tmp_path):
    title, authors, *_ = WORKS[0]
    html = f"""<meta name=citation_title content='{title}'><h1>{title}</h1><p>{", ".join(authors)}
    <p>Published in Buried Sensors Workshop, International Conference on Field Robots<p>Conference paper"""
    (paper,) = Gathered(tmp_path).add({"https://loam.example/worms.html": html}).presented("publication")
    assert paper["class"] == "workshop_article"


def test_a_known_title_is_found_as_whole_words():
    text = f"See: {TITLES[0].upper()}! Not re{TITLES[3]}, but {TITLES[1]}"
    found = places_in(text, [key(TITLES[0]), key(TITLES[1]), key(TITLES[3])])
    assert [text[slice(*span)] for span in found] == [TITLES[0].upper(), TITLES[1]]
    assert [opening_of(TITLES[at]) in openings_in(text) for at in (0, 1, 3)] == [True, True, False]
    assert opening_of("See") is None


def test_only_the_section_of_publications_is_tagged_on_a_page_of_another_kind(monkeypatch):
    tagged, tag = [], listing.tag

    def watched(tokens, lines):
        tagged.extend(line.block.text for line in lines)
        tag(tokens, lines)

    monkeypatch.setattr(listing, "tag", watched)
    works = "".join(f"<li>A. Valdero, T. Brekke. {title}. Proc. Soil Conference, 2021." for title in TITLES)
    other = "<p>B. Olsen, W. Zhao. Mapping peat from the air. Journal of Bogs, 2019."
    html = f"<h1>Soil</h1><p>{ABSTRACT * 5}<h4>Further reading</h4>{other}<h4>Publications</h4><ul>{works}</ul>"
    context = PageContext(parse(html, "https://soil.example/a/b.html"), domain := load_domain())
    (slot,) = (slot for slot in domain.listings if slot.name == "listed_elsewhere")
    assert [claim.value["title"] for claim in Extractor(context).claims(slot)] == TITLES
    assert not any("Mapping peat" in line for line in tagged)


def test_a_page_that_is_clearly_of_another_kind_is_searched_only_once_its_site_absorbs_it(tmp_path):
    works = "".join(f"<li>I. Valdero, T. Brekke. {title}. Proc. Soil Conference, 2021." for title in TITLES)
    listed = f"<title>List of conferences</title><h1>Where I spoke</h1><ul>{works}</ul><a href=/>Home</a>"
    url = "https://valdero.example/contact.html"
    reading = reading_of(listed, load_domain(), url)
    assert (reading.verdict.role, reading.verdict.cls) == ("list", "event")
    assert any(rival.cls == "person" for rival in reading.rivals)
    assert not any(claim.slot == "listed" for claim in reading.claims)
    home = HOME.format("") + "<a href=contact.html>Contact</a>"
    found = Gathered(tmp_path).add({"https://valdero.example/": home, url: listed})
    assert found.roles()[url] == ("part", "person")
    assert sorted(row["name"] for row in found.rows("publication")) == sorted(TITLES)
