import pytest

from ontocrawl.page import parse
from ontocrawl.values import TYPES, Scan
from ontocrawl.values.acronyms import abbreviates


def values(kind, text, least=0.6):
    return [found.value for found in TYPES[kind].in_text(text) if found.confidence >= least]


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Roe, Dr Martha", ["Martha Roe"]),
        ("MARTHA NOVAK", ["Martha Novak"]),
        ("Wei (Sam) Zhou", ["Wei Zhou"]),
        ("Dr.Martha Novak M.S.", ["Martha Novak"]),
        ("Pieter van den Broek and Ana Souza", ["Pieter van den Broek", "Ana Souza"]),
        ("Novak, M., & Souza, A. (2020)", ["M. Novak", "A. Souza"]),
        ("Martha Novak's Home Page", ["Martha Novak"]),
        ("Important Dates", []),
    ],
)
def test_names(text, names):
    assert values("person_name", text) == names


def test_markup_ends_a_name_that_is_glued_to_its_affiliation():
    page = parse("<p><b>Martha Novak</b><i>Genentech</i>", "https://a.example/")
    assert [found.value for found in TYPES["person_name"].find(Scan(page), page.blocks[0])] == ["Martha Novak"]


@pytest.mark.parametrize(
    ("text", "addresses"),
    [
        ("mn(at)uni(dot)edu", ["mn@uni.edu"]),
        ("mnATuniDOTedu", ["mn@uni.edu"]),
        ("Email: mn at cs dot uni dot edu", ["mn@cs.uni.edu"]),
        ("mn (arroba) uni.br", ["mn@uni.br"]),
        ("mn@nospam.uni.edu", ["mn@uni.edu"]),
        ("{mn,as}@uni.edu", ["mn@uni.edu", "as@uni.edu"]),
        ("Write to mn@uni.edu.The office is closed", ["mn@uni.edu"]),
        ("The code is available at tools.org", []),
        ("See guide.html#intro.part for more", []),
    ],
)
def test_addresses(text, addresses):
    assert values("email", text) == addresses


@pytest.mark.parametrize(
    ("text", "place"),
    [
        ("Town Hall, Tucson, Arizona, USA", ("Tucson", "Arizona", "US")),
        ("Cambridge, MA", ("Cambridge", "Massachusetts", "US")),
        ("Cambridge, UK", ("Cambridge", None, "GB")),
        ("held in Kyoto next spring", ("Kyoto", None, "JP")),
    ],
)
def test_places(text, place):
    assert [tuple(value.values()) for value in values("place", text)] == [place]


@pytest.mark.parametrize(
    ("text", "cities"),
    [
        ("May 25 & 26, 2019 — Berlin", ["Berlin"]),
        ("Bath, 3 May 2027", ["Bath"]),
        ("It will be held in Reading on 3 May.", ["Reading"]),
        ("Il aura lieu à Nancy.", ["Nancy"]),
        ("University of Oxford", ["Oxford"]),
        ("Advances in Reading", []),
        ("Nice to see you, 3 May", []),
        ("Ask Nancy, our host", []),
    ],
)
def test_a_town_that_is_called_like_a_word_needs_a_sign(text, cities):
    assert [value["city"] for value in values("place", text, least=0)] == cities


@pytest.mark.parametrize(
    ("text", "title"),
    [
        ("A 7ª Escola de Solos da Bahia será em maio.", "7ª Escola de Solos da Bahia"),
        ("Las IV Jornadas de Suelos y Aguas se harán en mayo.", "IV Jornadas de Suelos y Aguas"),
        ("Il Convegno sull'Argilla è a maggio.", "Il Convegno sull'Argilla"),
    ],
)
def test_titles_in_sentences_of_other_languages(text, title):
    page = parse(f"<p>{text}", "https://a.example/")
    assert [found.value for found in TYPES["title"].find(Scan(page), page.blocks[0])] == [title]


def test_organisations():
    text = "Professor at the Institute of Logic of University of Otago, formerly at Acme Robotics, Inc."
    assert values("organization_name", text) == ["Institute of Logic", "University of Otago", "Acme Robotics"]


def test_phones_codes_and_dois():
    assert values("phone", "Tel. +44 113 496 0123") == ["+44 113 496 0123"]
    assert values("code", "CS 760 meets in Room 204 in May 2025") == ["CS 760"]
    assert values("doi", "(doi:10.1234/AB.5).") == ["10.1234/ab.5"]


def test_acronyms():
    assert values("acronym", "CALL FOR PAPERS") == []
    assert values("acronym", "Soil Sensing (SoSe'27) at AGRITEL 2027") == ["SoSe", "AGRITEL"]
    assert abbreviates("SoSe", "Soil Sensing")
    assert not abbreviates("AGRITEL", "Soil Sensing")


def test_an_address_that_is_written_backwards():
    assert values("email", "Email: ude.ogato.sc@kavon.m") == ["m.novak@cs.otago.edu"]
    assert values("email", "ude.ogato@kavon or lab@otago.edu") == ["novak@otago.edu", "lab@otago.edu"]
    assert values("email", "gro.berg@otago.edu") == ["gro.berg@otago.edu"]
