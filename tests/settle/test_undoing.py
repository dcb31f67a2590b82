"""Judgements that are taken back, repeated or interrupted."""

import pytest
from authors import PAPERS, Web, cv, paper
from gathering import names, write_archive
from serving import serving

import ontocrawl
from ontocrawl.agents import Role
from ontocrawl.cli.commands.export import copy
from ontocrawl.errors import OntocrawlError
from ontocrawl.mediator.judgements.forgetting import forget_entity, forget_site
from ontocrawl.mediator.judgements.judging import correct, keep_apart, label, merge, split, undo
from ontocrawl.store import Database
from ontocrawl.store.access.judgements import all_judgements

ADA, BO = "Ada Lindqvist", "Bo Berglund"
HOMES = {"https://x.example/cv": cv(ADA, email="ada@x.example"), "https://y.example/cv": cv(BO, email="bo@y.example")}


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    return Web(tmp_path_factory.mktemp("judged")).add(PAPERS | HOMES)


@pytest.fixture
def found(original, tmp_path):
    (tmp_path / "test.db").write_bytes(original.db.read_bytes())
    return Web(tmp_path)


def numbers(found):
    with Database(found.db) as database, database.connect() as connection:
        return [judgement.id for judgement in all_judgements(connection)]


def by_name(found):
    return {row["name"]: row for row in found.presented("person")}


@pytest.mark.parametrize("order", [(ADA, BO), (BO, ADA)])
def test_a_correction_made_during_a_merge_stays_with_the_id(found, order):
    before = {name: row["id"] for name, row in by_name(found).items()}
    judgement = found.judge(merge, order)
    (both,) = found.presented("person")
    found.judge(correct, both["id"], "born", "1990-05-03")
    found.judge(undo, judgement.id)
    assert {name: row["id"] for name, row in by_name(found).items()} == before
    assert [row["id"] for row in found.rows("person") if row["born"]] == [both["id"]]
    ontocrawl.reread(found.db)
    assert [row["id"] for row in found.rows("person") if row["born"]] == [both["id"]]


@pytest.mark.parametrize("email", ["ada@x.example", "bo@y.example"])
def test_a_confirmed_value_goes_back_to_the_one_whose_page_states_it(found, email):
    judgement = found.judge(merge, [ADA, BO])
    found.judge(correct, found.presented("person")[0]["id"], "email", email)
    found.judge(undo, judgement.id)
    assert {name: row["email"] for name, row in by_name(found).items()} == {ADA: "ada@x.example", BO: "bo@y.example"}


@pytest.mark.parametrize(("title", "author"), [("Peat", "Ingrid Solheim"), ("Silt", ADA)])
def test_a_removal_goes_back_to_the_one_that_had_the_value(found, title, author):
    judgement = found.judge(merge, ["Peat", "Silt"])
    both = next(row["id"] for row in found.rows("paper") if len(row["pages"]) == 2)
    found.judge(correct, both, "authors", author, False)
    found.judge(undo, judgement.id)
    assert [author in names(row["authors"]) for row in found.rows("paper", where=f"name={title}")] == [False]


def test_a_relation_to_the_merged_thing_follows_the_id(found):
    judgement = found.judge(merge, [ADA, BO])
    (both,) = found.presented("person")
    found.judge(correct, "Peat", "authors", both["id"])
    found.judge(undo, judgement.id)
    authors = {author["id"] for author in found.rows("paper", where="name=Peat")[0]["authors"]}
    assert authors & {row["id"] for row in found.presented("person")} == {both["id"]}


def test_a_number_is_never_given_again(found, any_db):
    found.judge(undo, found.judge(correct, ADA, "born", "1990-05-03").id)
    assert found.judge(correct, ADA, "born", "1991-05-03").id == 2
    with pytest.raises(OntocrawlError, match="no judgement 1 any more"):
        found.judge(undo, 1)
    found.judge(undo, found.judge(forget_entity, ADA).judgement.id)
    copy(str(found.db), any_db)
    with Database(any_db, "write") as database:
        assert correct(database, BO, "born", "1992-05-03").id == 4


@pytest.mark.parametrize(
    "request_",
    [
        (correct, ADA, "born", "1990-05-03"),
        (correct, "Peat", "authors", "Ingrid Solheim", False),
        (correct, ADA, "name", "Ada Roe"),
        (merge, [ADA, BO]),
        (keep_apart, [ADA, BO]),
        (split, "Tomas Quiroga", ["d.example"]),
        (label, "https://x.example/cv", Role.GARBAGE, None),
        (forget_entity, ADA),
        (forget_site, "x.example"),
    ],
    ids=lambda request: request[0].__name__,
)
def test_the_same_request_twice_makes_one_judgement(found, request_):
    found.judge(*request_)
    found.judge(*request_)
    assert numbers(found) == [1]


def test_the_same_words_are_a_new_judgement_after_another_or_after_a_crawl(found):
    for day in ("1990-05-03", "1991-05-03", "1990-05-03"):
        found.judge(correct, ADA, "born", day)
    assert by_name(found)[ADA]["born"] == "1990-05-03"
    found.add({"https://x.example/cv": cv(ADA, "moved")}).judge(correct, ADA, "born", "1990-05-03")
    assert numbers(found) == [1, 2, 3, 4]


def test_a_double_click_in_a_form_or_the_api(found):
    ada = by_name(found)[ADA]["id"]
    with serving(found.db) as client:
        saved = [client.post("/correct", data={"entity": ada, "slot": "born", "value": "1990-05-03"}) for _ in "12"]
        merged = [client.post("/api/merges", json={"entities": [ADA, BO]}).json() for _ in "12"]
        assert merged[0] == merged[1] and numbers(found) == [1, 2]
        undone = [client.post("/undo/1") for _ in "12"]
    assert [response.status_code for response in (*saved, *undone)] == [303] * 4
    assert numbers(found) == [2]


def interrupt(*_):
    raise KeyboardInterrupt


def copied(found):
    copy(str(found.db), str(found.folder / "copy.db"))
    found.db = found.folder / "copy.db"


def fetched_only(found):
    pages = {"https://z.example/paper": paper("Clay", "Wei Wang")}
    found.run("gather", write_archive(found.folder, pages), "--fetch-only")


WRITERS = {
    "reread": lambda found: ontocrawl.reread(found.db),
    "fetch": fetched_only,
    "correct": lambda found: found.judge(correct, ADA, "born", "1990-05-03"),
    "forget": lambda found: found.judge(forget_entity, BO),
    "copy": copied,
}


@pytest.mark.parametrize(
    ("step", "writer"),
    [*(("settle", writer) for writer in WRITERS), ("erase_history", "correct"), ("Database.scrub", "correct")],
)
def test_the_next_writer_finishes_an_interrupted_forget(found, monkeypatch, step, writer):
    with monkeypatch.context() as patched, pytest.raises(KeyboardInterrupt):
        patched.setattr(f"ontocrawl.settle.erasure.{step}", interrupt)
        found.judge(forget_entity, BO)
    WRITERS[writer](found)
    stored = b"".join(path.read_bytes() for path in found.folder.glob(f"{found.db.name}*"))
    assert b"Berglund" not in stored and b"bo@y" not in stored
    with ontocrawl.KnowledgeBase(found.db) as base:
        history = str(base.changes())
    assert "Berglund" not in history and ("1990-05-03" in history) == (writer == "correct")
