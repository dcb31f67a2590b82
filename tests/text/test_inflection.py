import pytest

from ontocrawl.text.inflection import is_plural, known_singular, plural, singulars


@pytest.mark.parametrize(
    ("one", "many"),
    [
        *(("hotel", "hotels"), ("company", "companies"), ("day", "days"), ("movie", "movies"), ("class", "classes")),
        *(("box", "boxes"), ("church", "churches"), ("niche", "niches"), ("campus", "campuses"), ("course", "courses")),
        *(("thesis", "theses"), ("contact person", "contact people"), ("topic", "topics"), ("menu", "menus")),
    ],
)
def test_a_plural_leads_back_to_its_singular(one, many):
    assert plural(one) == many
    assert one in singulars(many)
    assert is_plural(many)
    assert not is_plural(one)


def test_a_known_noun_takes_a_plain_s_too():
    known = {"mechanic", "person", "job_vacancy"}
    plurals = ("mechanics", "persons", "people", "job_vacancies", "person", "cars")
    assert [known_singular(noun, known) for noun in plurals] == [
        "mechanic",
        "person",
        "person",
        "job_vacancy",
        None,
        None,
    ]


@pytest.mark.parametrize("noun", ["physics", "address", "status", "basis", "as", ""])
def test_a_final_s_is_not_always_a_plural(noun):
    assert singulars(noun) == []
