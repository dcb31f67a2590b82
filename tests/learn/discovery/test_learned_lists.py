import pytest
from gathering import domain_from

from ontocrawl.agents.learned.captions import head_nouns
from ontocrawl.agents.learned.colisted import colisted_names
from ontocrawl.agents.learned.entries import NameSet, RejectedNames
from ontocrawl.agents.learned.kinds import kind_of
from ontocrawl.agents.learned.lists_by_caption import Wanted, lists_called
from ontocrawl.errors import OntocrawlError
from ontocrawl.page import parse

BOATS = ["Vesk", "Orlan", "Tamsk", "Quillon"]


def items(names, template="{}") -> str:
    return "<ul>" + "".join(f"<li>{template.format(name)}</li>" for name in names) + "</ul>"


def beside(html: str, known=("Vesk", "Orlan")) -> list[str]:
    company = colisted_names(parse(html, "https://a.example/"), NameSet(known), "title", RejectedNames())
    return [entry.name for entry in company.near] if company else []


def called(html: str, url: str = "https://a.example/p", cited: bool = False) -> list[str]:
    lists = lists_called(parse(html, url), ["boats"], Wanted("title", cited), RejectedNames())
    return [entry.name for own in lists for entry in own.entries]


@pytest.mark.parametrize(
    "html",
    [
        items(BOATS),
        items(BOATS, "<b>{}</b>: a sturdy hull, which was built long ago."),
        "".join(f"<h3>{name}</h3><p>She is moored at the quay.</p>" for name in BOATS),
        "<p>The harbour had room for these: Vesk, Orlan, Tamsk and Quillon. All came back.</p>",
        items(f"Trip {number} to the outer isles ({name})" for number, name in enumerate(BOATS)),
    ],
)
def test_known_values_bring_those_that_are_laid_out_like_them(html):
    assert beside(html) == BOATS


def test_known_values_in_prose_or_in_another_section_bring_nothing():
    assert beside("<p>Vesk was late, sadly, for the fair.</p><p>However, we saw that Orlan had sunk.</p>") == []
    assert beside(f"<h2>Fleet</h2>{items(BOATS)}<h2>Quays</h2>{items(['Northmole', 'Saltgate'])}") == BOATS


@pytest.mark.parametrize(
    ("html", "url"),
    [
        (f"<h2>Our boats</h2>{items(BOATS)}<h2>Quays</h2>{items(['Northmole', 'Saltgate'])}", "https://a.example/"),
        (items(BOATS), "https://a.example/old_boats.html"),
        (
            "<p>These are the boats:</p>" + "".join(f"<p>{n}. {b}</p>" for n, b in enumerate(BOATS, 1)),
            "https://a.example/",
        ),
    ],
)
def test_a_caption_is_a_heading_a_name_or_a_lead(html, url):
    assert called(html, url) == BOATS


@pytest.mark.parametrize(
    "html",
    [
        f"<h2>Quays for boats</h2>{items(BOATS)}",
        f'<h2><a href="/other">Boats</a></h2>{items(BOATS)}',
        "<h2>Boats</h2>" + items(["Boat 1", "Boat 2", "Boat 3"]),
        "<h2>Boats</h2>" + items(["Anna Lindqvist", "Peter Okoro", "Maria Castell"]),
        "<h2>Boats</h2>" + items(["They are for hire by the hour.", "We ask that you book ahead."]),
    ],
)
def test_other_lists_are_left_alone(html):
    assert called(html) == []


PROSE = "<p>She was built of larch on oak, and has carried the post to the outer isles ever since.</p>"
MENU = '<nav><a href="/boats.html">Boats</a></nav>'
PAPERS = [f"{a} of {b}" for a in ("Drift", "Loading", "Repair", "Rigging") for b in ("Ketches", "Yawls", "Smacks")]
CITED = [f'<a href="/{n}">{title}</a>. Anna Lindqvist, Peter Okoro. Sea Review, 2021' for n, title in enumerate(PAPERS)]


@pytest.mark.parametrize(
    "html",
    [
        "".join(f"<p><b>{name}</b></p>{PROSE}{items(CITED[n::4])}" for n, name in enumerate(BOATS)),
        "".join(f"<h2>{name}</h2>{PROSE}" for name in (*BOATS, "Acknowledgements", "Contact")),
        "".join(f"<h2>Boat {n}: {name} (2001-2019)</h2>{PROSE}" for n, name in enumerate(BOATS)),
        items(f'<b>{owner} Trust</b>, "{name}", 12 metres' for owner, name in zip("WXYZ", BOATS, strict=True)),
        f"{items(BOATS)}<h2>Our sponsors</h2>{items(['Northmole', 'Saltgate'])}",
    ],
    ids=["references", "furniture", "numbers", "quoted", "sponsors"],
)
def test_what_stands_around_the_names_is_left_out(html):
    assert called(f"<h1>Boats</h1>{html}") == BOATS


def test_the_parts_of_a_text_are_no_names():
    assert called("<h1>Boats</h1>" + "".join(f"<h2>{part}</h2>{PROSE}" for part in ("Overview", "Hull", "Goals"))) == []


def test_references_count_only_if_the_examples_were_cited():
    assert called(f"<h1>Boats</h1>{items(CITED)}") == []
    assert called(f"<h1>Boats</h1>{items(CITED)}", cited=True) == PAPERS


@pytest.mark.parametrize(
    ("path", "above", "is_sure"),
    [
        ("boats.html", "<h2>Our current boats</h2>", True),
        ("boats/old-boats.html", f"{MENU}<h2>Old boats</h2>", True),
        ("toy-boats.html", f"{MENU}<h2>Toy boats</h2>", False),
        ("about.html", f"{MENU}{PROSE}<h2>Boats</h2>", False),
        ("toy-boats.html", "<h2>Toy boats</h2>", True),
        ("about.html", f"{PROSE}<h2>Boats</h2>", True),
        ("shop.html", f"{PROSE}<h2>Toy boats</h2>", False),
        ("boats.html", "<h2>Proposed boats</h2>", False),
        ("boats/brume.html", "<h2>Boats</h2>", False),
        ("crew/a.html", "<h1>Anna Lindqvist</h1><h2>Boats</h2>", False),
    ],
)
def test_a_list_stands_by_its_wording_and_its_page(path, above, is_sure):
    page = parse(above + items(BOATS), f"https://a.example/{path}")
    assert [own.is_sure for own in lists_called(page, ["boats"], Wanted("title"), RejectedNames())] == [is_sure]


def test_a_caption_is_its_head_words():
    assert head_nouns("List of Sailing Boats & Crews in 2031") == ["boats", "crews"]


def test_examples_tell_their_type():
    assert kind_of(["Anna Lindqvist", "Peter Okoro"]) == "person_name"
    assert kind_of(BOATS) == "title"


def test_a_mistyped_rule_is_reported_with_its_line(tmp_path):
    slot = "{type: title, many: true, listed_on: any, find: [{learned: {leading: {'aboard [[ <capitalized>': 0.9}}}]}"
    with pytest.raises(OntocrawlError, match=r'domain.yaml:3: .*unknown token "<capitalized>".*<capitalised>'):
        domain_from(tmp_path, f"classes: {{boat: {{}}}}\nslots:\n  boat.found: {slot}\n  boat.name: {{type: title}}\n")
