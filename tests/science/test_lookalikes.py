"""Entries that are set like publications or members, and are none."""

import pytest
from gathering import reading_of

from ontocrawl.domain import load_domain

SCIENCE = load_domain("science")
PAPERS = [
    "I. Brandt, O. Reyes and L. Tan. Measuring soil moisture with cheap radios. In Proceedings of SenSys, 2021.",
    "I. Brandt. A survey of buried sensor networks. ACM Computing Surveys, 54(3), 2022. Best Paper Award.",
    "I. Brandt. Counting probes in wet clay. In International Colloquium on Soil Sensing, 2020.",
    "I. Brandt. Keynote: the ground beneath our feet. In Proceedings of EWSN, pages 1-4, 2019.",
]


def kept(reading, cls, slot):
    least = SCIENCE.spec.slots[f"{cls}.{slot}"].least
    return [c.value for c in reading.claims if (c.cls, c.slot) == (cls, slot) and c.weight >= least]


@pytest.mark.parametrize(
    "entry",
    [
        "I. Brandt. What farmers want from their sensors. Invited talk at the Field Robotics Workshop, Oslo, 2023.",
        "I. Brandt. Ten years of buried radios in practice. Colloquium, University of Leeds, 2021.",
        "Young Investigator Prize of the Soil Science Society, Berlin, 2019.",
        '"The best course that I took in four years of study." Maria Lopez, Class of 2021.',
    ],
)
def test_a_talk_an_award_or_a_testimonial_among_publications_is_left_out(entry):
    items = "".join(f"<li>{one}</li>" for one in [*PAPERS, entry])
    reading = reading_of(f"<title>Publications - Ida Brandt</title><h1>Publications</h1><ul>{items}</ul>", SCIENCE)
    assert len(kept(reading, "publication", "listed")) == len(PAPERS)


def test_those_whom_a_lab_works_with_give_it_no_members_and_no_institution():
    html = """<title>People - Soil Lab</title><h1>Soil Lab: People</h1>
        <h2>PhD students</h2><ul><li>Omar Reyes</li><li>Priya Raman</li><li>Leo Tan</li></ul>
        <h2>We work with</h2><ul><li>Maria Lopez, University of Madrid</li><li>John Baker, MIT</li></ul>"""
    reading = reading_of(html, SCIENCE, "https://lab.example/people/")
    assert kept(reading, "organization", "members") == ["Omar Reyes", "Priya Raman", "Leo Tan"]
    assert kept(reading, "organization", "institution") == []


@pytest.mark.parametrize(
    "entry",
    [
        "I. Brandt. The research seminar as a genre of academic speech. Applied Linguistics, 2018.",
        "I. Brandt. Turn taking in talk at work among farmers. Oxford University Press, 2017.",
        "I. Brandt. Fixed points of drainage maps. Colloquium Mathematicum, 2016.",
        "“Who do they think I am.” Identity in online farming forums. New Media & Society, 2019.",
    ],
)
def test_a_paper_with_the_words_of_a_talk_or_a_testimonial_stays(entry):
    items = "".join(f"<li>{one}</li>" for one in [*PAPERS, entry])
    reading = reading_of(f"<title>Publications - Ida Brandt</title><h1>Publications</h1><ul>{items}</ul>", SCIENCE)
    assert len(kept(reading, "publication", "listed")) == len(PAPERS) + 1
