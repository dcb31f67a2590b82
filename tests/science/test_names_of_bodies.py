"""What a group is called, and where a person works."""

import pytest

from ontocrawl.agents.context import PageContext
from ontocrawl.agents.extractor import Extractor
from ontocrawl.domain import load_domain
from ontocrawl.page import parse


def best(html, cls, name):
    science = load_domain("science")
    slot = science.slots(cls)[name]
    claims = Extractor(PageContext(parse(html, "https://site.example/"), science)).claims(slot)
    return next((claim.value for claim in claims if claim.weight >= slot.rules.least), None)


@pytest.mark.parametrize(
    ("html", "name"),
    [
        (
            "<title>Loam Acoustics</title>"
            "<p>Led by Dr. Ann Ode, Earthworm Lab's research group consists of members at two sites.",
            "Loam Acoustics",
        ),
        (
            "<title>Home</title><h6>Sound & Vibration in Agricultural Soils Research Laboratory</h6>"
            "<h5>Applied Earth Sciences Institute</h5>",
            "Sound & Vibration in Agricultural Soils Research Laboratory",
        ),
    ],
)
def test_a_group_is_not_named_by_a_possessive_or_its_institute(html, name):
    assert best(html, "organization", "name") == name


@pytest.mark.parametrize(
    "line",
    [
        "Search for Oskar Lindqvist's papers on the Research page",
        "Oskar is a student in the Premedical (BS/MD) program.",
        "Oskar studies how worms find their way.",
        "Oskar is a technician at the Valdero lab, where he keeps the worms.",
    ],
)
def test_a_persons_name_is_no_affiliation(line):
    html = f"<title>Oskar Lindqvist</title><p>Oskar Lindqvist, Postdoctoral Researcher<p>{line}"
    assert best(html, "person", "affiliation") is None


@pytest.mark.parametrize("honour", ["University Distinguished Professor", "University Faculty Scholar"])
def test_an_honour_is_no_institution(honour):
    html = f"<title>Loam Lab</title><h1>Loam Lab</h1><p>{honour}<p>Our lab is at Tulane University."
    assert best(html, "organization", "institution") == "Tulane University"
