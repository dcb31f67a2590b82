import pytest
from authors import DOMAIN, PAPERS, Web, cv, paper
from gathering import names
from loopback import Site

import ontocrawl
from ontocrawl.errors import OntocrawlError
from ontocrawl.mediator.judgements.forgetting import forget_entity, forget_site
from ontocrawl.mediator.judgements.judging import correct, merge, split, undo


def authors_of(found, title):
    return names(found.rows("paper", where=f"name={title}")[0]["authors"])


def test_merge_and_split_survive_a_reread_and_can_be_undone(tmp_path):
    found = Web(tmp_path).add(PAPERS)
    found.run("merge", *(row["id"] for row in found.people("Wang")))
    found.run("split", "Tomas Quiroga", "d.example")
    ontocrawl.reread(found.db)
    assert (len(found.people("Wang")), len(found.people("Quiroga"))) == (1, 2)
    found.run("merge", *(row["id"] for row in found.people("Quiroga")))
    assert len(found.people("Quiroga")) == 1
    assert "split" in found.run("judgements")
    found.run("judgements", "--undo", "1")
    assert len(found.people("Wang")) == 2


def test_corrections_outrank_pages_and_are_explained(tmp_path):
    found = Web(tmp_path).add(PAPERS | {"https://x.example/cv": cv("Ada Lindqvist", email="old@x.example")})
    found.run("correct", "Ada Lindqvist", "email", "--remove")
    found.run("correct", "Ada Lindqvist", "Born", "3 May 1990")
    found.run("correct", "Peat", "authors", "Ada Lindqvist")
    found.run("correct", "Peat", "authors", "wei wang", "--remove")
    found.add({"https://x.example/cv": cv("Ada Lindqvist", "moved", email="new@x.example")})
    (ada,) = found.people("Lindqvist")
    assert (ada["email"], ada["born"]) == (None, "1990-05-03")
    assert sorted(names(found.rows("paper", where="name=Peat")[0]["authors"])) == ["Ada Lindqvist", "Ingrid Solheim"]
    assert "your judgement 2" in found.run("explain", ada["id"])
    assert 'no slot "bron"' in found.run("correct", ada["id"], "bron", "1990", status=1)
    assert "type date" in found.run("correct", ada["id"], "born", "soon", status=1)


def test_a_forgotten_person_leaves_no_page_and_does_not_come_back(tmp_path):
    pages = PAPERS | {"https://x.example/cv": cv("Ada Lindqvist", email="secret@x.example")}
    found = Web(tmp_path).add(pages)
    found.run("forget", "Ada Lindqvist")
    assert b"secret@x.example" not in b"".join(path.read_bytes() for path in tmp_path.glob("test.db*"))
    found.add(pages | {"https://e.example/paper5": paper("Loam", "Ada Lindqvist", "Ingrid Solheim")})
    assert not found.people("Lindqvist") and "https://x.example/cv" not in found.roles()
    assert "Lindqvist" not in found.run("export", "paper") + found.run("changes") + found.run("judgements")


def test_forgetting_spares_a_namesake_who_was_split_off(tmp_path):
    pages = {f"https://{host}.example/paper": paper(host * 5, "Ada Lindqvist", "Ingrid Solheim") for host in "ab"}
    found = Web(tmp_path).add(pages)
    found.run("split", "Ada Lindqvist", "b.example")
    found.run("forget", next(row["id"] for row in found.people("Lindqvist") if "//a." in row["sources"][0]))
    assert [row["sources"] for row in found.add(pages).people("Lindqvist")] == [["https://b.example/paper"]]


def test_forgetting_removes_corrections_that_name_the_thing(tmp_path):
    pages = {"https://x.example/cv": cv("Ada Lindqvist"), "https://a.example/paper": paper("Loam", "Ingrid Solheim")}
    found = Web(tmp_path).add(pages)
    found.run("correct", "Loam", "authors", "Ada Lindqvist")
    found.run("forget", "Ada Lindqvist")
    assert "Lindqvist" not in found.run("export", "paper") + found.run("judgements")


def test_a_forgotten_site_is_not_fetched(tmp_path):
    site = Site({"/": '<a href="/a/cv">a</a> <a href="/ab/cv">b</a>', "/a/cv": cv("Al Roe"), "/ab/cv": cv("Bo Roe")})
    (tmp_path / "domain.yaml").write_text(DOMAIN)
    found, options = Web(tmp_path), {"domain": tmp_path / "domain.yaml", "delay": 0}
    try:
        ontocrawl.gather(site.url, db=found.db, **options)
        found.run("forget", "--site", f"{site.url}/a/")
        site.requests.clear()
        ontocrawl.gather(f"{site.url}/a/cv", db=found.db, **options)
        ontocrawl.refresh(found.db, delay=0)
    finally:
        site.close()
    assert "/a/cv" not in site.paths and names(found.people("Roe")) == ["Bo Roe"]


@pytest.mark.parametrize("by", ["id", "name"])
def test_a_related_thing_is_removed_however_the_page_spells_it(tmp_path, by):
    found = Web(tmp_path).add(PAPERS)
    found.judge(correct, "Moss", "authors", found.people("Solheim")[0][by], False)
    assert authors_of(found, "Moss") == ["Wei Wang"]


def test_a_related_thing_is_removed_in_all_its_spellings(tmp_path):
    found = Web(tmp_path).add(PAPERS)
    found.judge(merge, ["Moss", "Peat"])
    (both,) = (row for row in found.rows("paper") if len(row["pages"]) == 2)
    found.judge(correct, both["id"], "authors", "Ingrid Solheim", False)
    assert authors_of(found, both["name"]) == ["Wei Wang"]


@pytest.mark.parametrize("url", ["https://d.example/paper4", "https://e.example/paper"])
def test_an_added_relation_outlives_any_one_page_that_names_its_target(tmp_path, url):
    found = Web(tmp_path).add(PAPERS | {"https://e.example/paper": paper("Loam", "Ada Lindqvist")})
    found.judge(correct, "Peat", "authors", "Ada Lindqvist")
    assert "Ada Lindqvist" in authors_of(found.add({url: paper("Silt", "Tomas Quiroga")}), "Peat")


def test_a_split_leaves_the_id_and_corrections_with_the_kept_side(tmp_path):
    found = Web(tmp_path).add({f"https://{host}.example/paper": paper(host * 5, "Ada Lindqvist") for host in "abc"})
    found.judge(correct, "Ada Lindqvist", "email", "ada@a.example")
    (before,) = found.people("Lindqvist")
    judgement = found.judge(split, before["id"], ["b.example", "c.example"])
    sides = {len(row["sources"]): (row["id"] == before["id"], row["email"]) for row in found.people("Lindqvist")}
    assert sides == {1: (True, "ada@a.example"), 2: (False, None)}
    found.judge(undo, judgement.id)
    assert [row["email"] for row in found.people("Lindqvist")] == ["ada@a.example"]


def test_forgetting_spares_a_namesake_with_a_page_of_her_own(tmp_path):
    pages = {f"https://{at}.example/cv": cv("Ada Lindqvist", employer=f"{at} University") for at in ("tarn", "fjord")}
    found = Web(tmp_path).add(pages)
    one, other = (row["id"] for row in found.people("Lindqvist"))
    assert found.judge(forget_entity, one).namesakes == (other,)
    ontocrawl.reread(found.db)
    assert [row["id"] for row in found.people("Lindqvist")] == [other]


def test_a_renamed_person_is_forgotten_under_the_pages_name_too(tmp_path):
    found = Web(tmp_path).add(PAPERS)
    found.judge(correct, "Ada Lindqvist", "name", "Ada Berglund")
    found.judge(forget_entity, "Ada Berglund")
    assert not found.add({"https://d.example/paper9": paper("Clay", "Ada Lindqvist")}).people("Ada")


def test_a_forgotten_name_leaves_the_history_of_other_things(tmp_path):
    found = Web(tmp_path).add({"https://a.example/paper": paper("Peat", "Ingrid Solheim")})
    found.add({"https://a.example/paper": paper("Peat", "Ingrid Solheim", "Ada Lindqvist", "Tomas Quiroga")})
    found.judge(forget_entity, "Ada Lindqvist")
    history = found.run("changes")
    assert "Lindqvist" not in history and "Quiroga" in history


@pytest.mark.parametrize("name", ["Ola Nordvik", "Ada Lindqvist"])
def test_a_forgotten_site_takes_its_corrections_along(tmp_path, name):
    found = Web(tmp_path).add(PAPERS | {"https://x.example/cv": cv(name)})
    found.judge(correct, name, "email", "secret@x.example")
    found.judge(forget_site, "x.example")
    stored = b"".join(path.read_bytes() for path in tmp_path.glob("test.db*"))
    assert b"secret@" not in stored and b"Nordvik" not in stored


def test_bad_values_and_sites_are_refused(tmp_path):
    found = Web(tmp_path).add(PAPERS)
    for slot, value, cause in [("orcid", "junk", "type orcid"), ("employer", "\udcff", "UTF-8")]:
        with pytest.raises(OntocrawlError, match=cause):
            found.judge(correct, "Ada Lindqvist", slot, value)
    with pytest.raises(OntocrawlError, match="is no site"):
        found.judge(forget_site, "*.example")


def test_a_forgotten_person_stays_out_under_a_new_spelling(tmp_path):
    found = Web(tmp_path).add({"https://a.example/paper": paper("Peat", "Daniel Lindqvist", "Ingrid Solheim")})
    found.judge(forget_entity, "Daniel Lindqvist")
    later = {
        "https://b.example/paper": paper("Moss", "D. Lindqvist", "I. Solheim"),
        "https://c.example/paper": paper("Sand", "Dan Lindqvist", "Ingrid Solheim"),
        "https://d.example/paper": paper("Silt", "Dagny Lindqvist", "Ingrid Solheim"),
        "https://e.example/paper": paper("Clay", "D. Lindqvist", "Tomas Quiroga"),
    }
    left = sorted(source for row in found.add(later).people("Lindqvist") for source in row["sources"])
    assert left == ["https://d.example/paper", "https://e.example/paper"]


def test_someone_known_by_an_initial_stays_out_when_it_is_spelled_out(tmp_path):
    found = Web(tmp_path).add({"https://a.example/paper": paper("Peat", "A. Lindqvist", "Ingrid Solheim")})
    found.judge(forget_entity, "A. Lindqvist")
    assert not found.add({"https://b.example/paper": paper("Moss", "Ada Lindqvist", "I. Solheim")}).people("Lindqvist")


def test_someone_known_by_a_short_name_stays_out_under_the_long_one(tmp_path):
    found = Web(tmp_path).add({"https://a.example/paper": paper("Peat", "Dan Lindqvist", "Ingrid Solheim")})
    found.judge(forget_entity, "Dan Lindqvist")
    later = {
        "https://b.example/paper": paper("Moss", "Daniel Lindqvist", "Ingrid Solheim"),
        "https://c.example/paper": paper("Silt", "Dagny Lindqvist", "Ingrid Solheim"),
    }
    assert [row["name"] for row in found.add(later).people("Lindqvist")] == ["Dagny Lindqvist"]
