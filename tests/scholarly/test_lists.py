"""One small list, set in many styles."""

from itertools import product

import pytest
from gathering import Gathered, names
from hypothesis import given, settings
from hypothesis import strategies as st

from ontocrawl.page import parse
from ontocrawl.scholarly.citations.listing import citations_in, find_citations
from ontocrawl.scholarly.citations.tagging.tokens import tokens_in

WORKS = [
    (
        "Counting Earthworms with Buried Microphones",
        ["Ines Valdero", "Tomas Brekke"],
        "Journal of Soil Acoustics",
        2021,
    ),
    ("Rootnet: Tracing Roots in Radar Images", ["Priya Nandakar", "Ines Valdero"], "Conference on Field Robots", 2022),
    ("Why do compost heaps overheat at night?", ["Ines Valdero", "Oskar Lindqvist"], "Soil Science Letters", 2018),
    ("Sensor Drift in Wet Clay", ["Tomas Brekke", "Wen Zhao", "Ines Valdero"], "Workshop on Buried Sensors", 2019),
]
ABSTRACT = "We bury microphones and listen. Our method is cheap, and it works in most of the soils that we have tried."
STYLES = {
    "printed": "<li>{authors}. {title}. <i>{venue}</i>, 12(3), pp. 1-9, {year}.",
    "quoted": "<p>[3] {authors}, “{title},” in {venue}, {year}.</p>",
    "author-year": "<p>{authors} ({year}). {title}. {venue}, 4, 10–19.</p>",
    "title first": "<li><a href=p.pdf>{title}</a>, {authors}, {venue}, March {year}.",
    "lines": "<p><b>{title}</b><br>{authors}<br>{venue}, {year}<br><a href=x>PDF</a> <a href=y>Code</a></p>",
    "flat": "<p>{title}</p><p>{authors}</p><p>{venue} {year}</p>",
    "venue before authors": "<div><h4>{title}</h4><div>{venue}, {year}</div><div>{authors}</div></div>",
    "year in a heading": "<h2>{year}</h2><div><div>{title}</div><div>{authors}</div><em>{venue}</em></div>",
    "table": "<table><tr><td>{year}<td>{authors}<td>{title}<td>{venue}</table>",
    "definitions": "<dt>{title}<dd>{authors}. {venue}, {year}.",
    "abstract": f"<article><h3>{{title}}</h3><p>{{authors}}<p>{{venue}}, {{year}}<p>{ABSTRACT}</article>",
    "wide marks": "<li>{authors}，“{title}”，{venue}，{year}。",
    "venue in brackets": "<details><summary>{title} ({venue} {year})</summary><p>{authors}</p></details>",
    "run together": "{authors}. “{title}”. {venue}, {year}. ",
}


def styled(style, works=WORKS):
    return "".join(style.format(title=t, authors=", ".join(a), venue=v, year=y) for t, a, v, y in works)


def listed(html, **options):
    return [found.value for found in find_citations(parse(html, "https://loam.example/papers.html"), **options)]


@pytest.mark.parametrize("style", STYLES)
def test_each_style_gives_the_same_works(style):
    found = listed(styled(STYLES[style]))
    assert [(one["title"], one["authors"], one["venue"], one["year"]) for one in found] == WORKS


def test_a_badge_gives_the_year_and_the_acronym():
    (*_, last) = listed(
        styled("<tr><td>[WOBS'19]<td>{title}<br>{authors}<br>{venue}</tr>").join(["<table>", "</table>"])
    )
    assert (last["venue"], last["year"]) == ("Workshop on Buried Sensors (WOBS)", 2019)


def test_a_menu_of_years_and_a_range_date_nothing():
    entries = styled("<p>{title}<br>{authors}<br>{venue}</p>")
    for above in ("<ul><li>2022<li>2021<li>2020</ul>", "<h2>2020</h2><h2>Before 2020</h2>"):
        assert {one["year"] for one in listed(above + entries)} == {None}


def test_the_link_is_the_papers_and_gives_the_doi():
    links = "<a href=/talk.pdf>slides</a> <a href='https://doi.org/10.5555/W{year}'>paper</a>"
    first = listed(styled(f"<li>{{title}}<br>{{authors}}<br>{{venue}}, {{year}}<br>{links}"))[0]
    assert (first["link"], first["doi"]) == ("https://doi.org/10.5555/W2021", "10.5555/w2021")


def test_the_pages_format_finds_a_title_that_reads_like_a_venue():
    odd = [
        *WORKS,
        *((f"Further {t}", a, v, y) for t, a, v, y in WORKS),
        ("Proceedings of the Worm Workshop", *WORKS[0][1:]),
    ]
    style = "<li><span class=x>{title}</span><br>{authors}<br>{venue}, {year}"
    assert listed(styled(style, odd))[-1]["title"] == "Proceedings of the Worm Workshop"
    assert "Proceedings of the Worm Workshop" not in [one["title"] for one in listed(styled(style, odd[-1:]))]


BIBTEX = """<pre>@article{{k{year},
  title = {{{title}}},
  author = {{Valdero, Ines and Br{{\\"e}}kke, Tomas and Zhao, Wen and Ode, Ann}},
  journal = {{{venue}}},
  year = {year}
}}</pre>"""


@pytest.mark.parametrize("entry", ["", "<p><b>{title}</b><br>Ines Valdero, Tomas Brëkke, and 2 more authors</p>"])
def test_bibtex_completes_a_list_or_is_the_list(entry):
    found = listed(styled(entry + BIBTEX))
    assert [(one["title"], one["venue"], one["year"]) for one in found] == [(t, v, y) for t, _, v, y in WORKS]
    assert found[0]["authors"] == ["Ines Valdero", "Tomas Brëkke", "Wen Zhao", "Ann Ode"]


def test_a_single_reference_is_parsed():
    (found,) = citations_in("Valdero, I., & Brekke, T. (2021). Counting earthworms by ear. Soil Letters, 4(2), 1-9.")
    assert [found.value[part] for part in ("title", "authors", "venue", "year")] == [
        "Counting earthworms by ear",
        ["I. Valdero", "T. Brekke"],
        "Soil Letters",
        2021,
    ]


def test_a_page_is_read_up_to_a_number_of_words(monkeypatch):
    page = parse(
        "<li>Valdero, I. (2021). Counting earthworms by ear. Soil Letters, 4(2), 1-9." * 9, "https://a.example/"
    )
    assert len(find_citations(page)) == 9
    monkeypatch.setattr("ontocrawl.scholarly.citations.tagging.tokens.MOST_TOKENS", 40)
    assert len(find_citations(page)) == 3


@pytest.mark.parametrize("form", ["I. {}", "{}, I.", "{} I"])
def test_a_citation_keeps_a_thousand_authors_and_the_title_after_them(form):
    families = [f"Valder{''.join(letters)}" for letters in product("aeiouklmns", repeat=3)]
    authors = ", ".join(map(form.format, families))
    page = parse(
        f"<li>{authors.rstrip('.')}. Counting earthworms by ear. Soil Letters, 4(2), 2021.", "https://a.example/"
    )
    (found,) = find_citations(page)
    assert (found.value["title"], len(found.value["authors"])) == ("Counting earthworms by ear", 1000)
    assert page.limits == []


def test_a_line_that_is_cut_short_is_reported(monkeypatch):
    monkeypatch.setattr("ontocrawl.scholarly.citations.tagging.tokens.LONGEST_LINE", 50)
    page = parse("<li>I. Valdero, T. Brekke. Counting earthworms by ear. Soil Letters, 2021.", "https://a.example/")
    find_citations(page)
    assert page.limits == ["over the limit of 50 characters in a citation"]


def test_only_the_opening_of_an_abstract_is_tagged_unless_a_source_follows_it():
    cited, prose = "I. Valdero, T. Brekke. Counting earthworms by ear. ", "We listen to the worms in a field. " * 40
    page = parse(f"<p>{cited}Soil Letters, 2021. {prose}<p>{cited}{prose} Soil Letters, 2021.", "https://a.example/")
    short, whole = (line.stop - line.first for line in tokens_in(page, [page.blocks]).lines)
    assert short < 100
    assert whole == len(page.blocks[-1].text.split())
    assert find_citations(page)[0].value["venue"] == "Soil Letters"


PIECES = ["<li>", "<br>", "<b>", "</b>", "<p>", "<h2>", "<td>", "<sup>", "</sup>", *"“”()[],.;&² "]
PIECES += ["and", "with", "2020", "J.", "Proc.", "@book{b,"]
PIECES += ["title={", "}", "Ines Valdero, Tomas Brekke", WORKS[0][0], "arXiv:2101.00001", "٢٠٢٠", "<a href=x>", "</a>"]


@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(PIECES), max_size=40))
def test_any_markup_gives_ordered_citations_within_the_page(pieces):
    page = parse(" ".join(pieces) + "".join(pieces), "https://loam.example/")
    found = find_citations(page)
    assert all(0 <= one.start < one.end <= len(page.text) and one.value["title"] for one in found)
    assert [one.start for one in found] == sorted(one.start for one in found)


HOME = """<title>Ines Valdero</title><h1>Ines Valdero</h1>
<p>I am an assistant professor at the University of Loam. My research interests are soil and sound.
Email: ines@loam.example
<h2>News</h2><ul><li>May 2022: Our paper with Tomas Brekke and Wen Zhao was accepted at ICSS 2022.</ul>
<h2>Publications</h2><ul>{}</ul>
<h2>Invited talks</h2><ul><li>Listening to the Ground Beneath Us. Workshop on Buried Sensors, 2020.</ul>"""


def test_a_home_page_lists_papers_and_its_owner_is_implied(tmp_path):
    others = [(t, [name for name in a if name != "Ines Valdero"], v, y) for t, a, v, y in WORKS]
    page = HOME.format(styled("<li><b>{title}</b><br>with {authors}<br>{venue}, {year}", others))
    base = Gathered(tmp_path).add({"https://ines.example/": page})
    rows = {row["name"]: row for row in base.rows("publication")}
    assert {title: set(names(row["authors"])) for title, row in rows.items()} == {t: set(a) for t, a, *_ in WORKS}
    assert [rows[title]["class"].removesuffix("_article") for title, *_ in WORKS] == [
        "journal",
        "conference",
        "journal",
        "workshop",
    ]
    assert {row["authors"][0]["id"] for row in rows.values()} == {base.presented("person")[0]["id"]}


def test_titles_on_another_site_are_examples(tmp_path):
    titles = [*(title for title, *_ in WORKS[:2]), "An Unrecorded Study of Peat Bogs"]
    bare = "<title>Peat</title><h1>Peat</h1><ul>" + "".join(f"<li>{title}" for title in titles)
    pages = {"https://peat.example/publications.html": bare}
    pages["https://loam.example/publications.html"] = "<h1>Publications</h1>" + styled(STYLES["printed"])
    assert titles[-1] in names(Gathered(tmp_path).add(pages).rows("publication"))


def test_a_list_of_projects_is_searched_too(tmp_path):
    projects = "".join(f"<h2>Project {name}</h2><p>{ABSTRACT}" for name in ("Rootnet", "Wormwatch", "Claysense"))
    page = f"<title>Projects</title><h1>Research projects</h1>{projects}<ul>{styled(STYLES['printed'])}</ul>"
    base = Gathered(tmp_path).add({"https://loam.example/projects.html": page})
    assert list(base.roles().values()) == [("list", "project")]
    assert sorted(names(base.rows("publication"))) == sorted(title for title, *_ in WORKS)


@pytest.mark.parametrize(("heading", "count"), [("Publications", 4), ("Further reading", 0)])
def test_on_other_pages_a_list_needs_its_heading(tmp_path, heading, count):
    page = f"<title>Blog</title><h1>Notes from the shed</h1><p>{ABSTRACT}<h2>{heading}</h2>{styled(STYLES['quoted'])}"
    base = Gathered(tmp_path).add({"https://loam.example/blog/2024/05/notes.html": page})
    assert "publication" not in [cls for _, cls in base.roles().values()]
    assert len(base.rows("publication")) == count
