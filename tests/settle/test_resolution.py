import json
import random
from xml.etree import ElementTree

import networkx as nx
import pytest
from authors import PAPERS, Web, cv, paper

from ontocrawl.values.names import name_form


@pytest.mark.parametrize(
    ("a", "b"),
    [
        ("Zoë Müller", "Zoe Mueller"),
        ("Z. Müller", "Zoë Müller"),
        ("Müller, Zoë", "Zoë A. Müller"),
        ("MULLER Zoë", "Zoë Müller"),
        ("Okafor NC", "Ngozi C. Okafor"),
        ("NC Okafor", "Ngozi Okafor"),
        ("Zhang Xiaoming", "Xiao-Ming Zhang"),
        ("Chris Halloran", "Christopher Halloran Jr."),
        ("Mike O'Dell", "Michael ODell"),
    ],
)
def test_spellings_of_one_name_fit(a, b):
    assert name_form(a).block == name_form(b).block
    assert name_form(a).fits(name_form(b)) and name_form(b).fits(name_form(a))


@pytest.mark.parametrize(
    ("a", "b"),
    [("Yu Wang", "Yuan Wang"), ("Daniel Roe", "Daniela Roe"), ("Ann B. Roe", "Ann C. Roe"), ("Wei Li", "Wei Ming Li")],
)
def test_other_names_do_not(a, b):
    assert not name_form(a).fits(name_form(b))


def test_an_address_or_orcid_joins_spellings_across_sites(tmp_path):
    icon = '<a href="https://orcid.org/0000-0001-2345-6789"><img src="i.png"></a>'
    found = Web(tmp_path).add(
        {
            "https://a.example/cv": cv("Robert Halloran", email="bob@a.example"),
            "https://b.example/cv": cv("Bob Halloran", icon, email="bob@a.example"),
            "https://c.example/cv": cv("R. Halloran", "ORCID: 0000-0001-2345-6789"),
        }
    )
    assert [len(row["pages"]) for row in found.people("Halloran")] == [3]


def test_co_authors_join_a_common_name_and_namesakes_stay_apart_in_any_order(tmp_path):
    for seed in range(2):
        found = Web(tmp_path, f"{seed}.db")
        for url in random.Random(seed).sample(sorted(PAPERS), len(PAPERS)):
            found.add({url: PAPERS[url]})
        assert sorted(len(row["sources"]) for row in found.people("Wang")) == [1, 2]
        assert [row["name"] for row in found.people("Solheim")] == ["Ingrid Solheim"]
        assert len(found.people("Quiroga")) == 1


def test_a_mention_that_fits_two_namesakes_joins_neither_and_ids_last(tmp_path):
    found = Web(tmp_path).add(PAPERS | {"https://x.example/cv": cv("Ada Lindqvist", employer="Tarn University")})
    (before,) = found.people("Lindqvist")
    found.add({"https://y.example/cv": cv("Ada Lindqvist", employer="Fjord University")})
    after = found.people("Lindqvist")
    assert len(after) == 3
    assert [row["pages"] for row in after if row["id"] == before["id"]] == [["https://x.example/cv"]]


def test_communities_are_born_merge_split_and_end(tmp_path):
    a, b, c = (
        [f"{given} {family}" for given in ("Anna", "Boris", "Clara")] for family in ("Solheim", "Quiroga", "Okafor")
    )
    works = [(2018, a), (2018, b), (2018, c), (2019, a + b), (2020, a), (2020, b)]
    found = Web(tmp_path).add(
        {
            f"https://a.example/paper/{n}": paper(f"Work {'x' * n}", *who, year=year)
            for n, (year, who) in enumerate(works)
        }
    )
    rows = [json.loads(line) for line in found.run("communities", "--years", "1", "--format", "jsonl").splitlines()]
    assert sorted((row["period"], *row["events"]) for row in rows) == [
        ("2018", "born"),
        ("2018", "born"),
        ("2018", "born", "ended"),
        ("2019", "merged", "split"),
        ("2020", "continued"),
        ("2020", "continued"),
    ]
    around = found.run("communities", "--years", "1", "--around", "Anna Okafor")
    assert "Boris Okafor" in around and "Solheim" not in around
    found.run("communities", "--years", "1", "--out", str(tmp_path / "all.graphml"))
    graph = nx.read_graphml(tmp_path / "all.graphml")
    assert sum(kind == "becomes" for *_, kind in graph.edges(data="kind")) == 4
    ids = [edge.get("id") for edge in ElementTree.parse(tmp_path / "all.graphml").findall(".//{*}edge")]
    assert len(ids) == len(set(ids))
