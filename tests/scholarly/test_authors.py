import pytest

from ontocrawl.scholarly.citations.details import clean_title
from ontocrawl.values.names import split_names


@pytest.mark.parametrize(
    ("text", "authors"),
    [
        ("Ines Valdero*, Tomas Brekke†1, and Wen Zhao.", ["Ines Valdero", "Tomas Brekke", "Wen Zhao"]),
        ("Valdero, I., van der Brekke, T. J., & Zhao, W.-L.", ["I. Valdero", "T. J. van der Brekke", "W.-L. Zhao"]),
        ("Valdero, Ines; Brekke, Tomas J;", ["Ines Valdero", "Tomas J Brekke"]),
        ("Valdero, Ines and Brekke Olsen, Tomas", ["Ines Valdero", "Tomas Brekke Olsen"]),
        ("Valdero, Ines, Tomas Brekke, and Wen Zhao", ["Ines Valdero", "Tomas Brekke", "Wen Zhao"]),
        ("Valdero, Ines, Brekke, Tomas", ["Ines Valdero", "Tomas Brekke"]),
        ("I. Valdero, T.-J., Brekke, W. Zhao", ["I. Valdero", "T.-J. Brekke", "W. Zhao"]),
        ("Valdero IM, Brekke T, et al.", ["I. M. Valdero", "T. Brekke"]),
        ("I.Valdero · T. BREKKE", ["I. Valdero", "T. Brekke"]),
        ("(joint work with Dr. Wen (Wendy) Zhao)", ["Wen Zhao"]),
        ("Ines Valdero, ..., Wen Zhao, and 3 more authors", ["Ines Valdero", "Wen Zhao"]),
        ("Or Bramble, Wen Zhao", ["Or Bramble", "Wen Zhao"]),
        ("Press coverage", []),
        ("Loam University, Teaching Assistant", []),
        ("赵文，李明", ["赵文", "李明"]),
    ],
)
def test_authors_are_split_and_turned(text, authors):
    assert [name.value for name in split_names(text)] == authors


def test_names_that_run_on_are_parted_only_if_one_is_likely():
    names = split_names("Bruce A. Carpenter Carla E. Brekke", run_on=True)
    assert [name.value for name in names] == ["Bruce A. Carpenter", "Carla E. Brekke"]
    assert split_names("How Far Can We Dig", run_on=True) == []


@pytest.mark.parametrize(
    ("text", "title"),
    [
        ("“Counting worms,”", "Counting worms"),
        ("[C12] ``Counting worms''. [pdf]", "Counting worms"),
        ("“Dig!”: Counting worms.", "“Dig!”: Counting worms"),
        ("“Dig” or “wait”", "“Dig” or “wait”"),
        ("Do worms count?", "Do worms count?"),
    ],
)
def test_a_title_loses_only_what_surrounds_it(text, title):
    assert clean_title(text) == title
