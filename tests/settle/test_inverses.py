"""A relation and its inverse are one fact, and a thing inherits values through its relations."""

import random
import sqlite3
from contextlib import closing, suppress

import pytest
from gathering import Gathered, domain_from, names

from ontocrawl.agents import Role
from ontocrawl.errors import OntocrawlError
from ontocrawl.mediator.judgements import forgetting, judging, pointing
from ontocrawl.mediator.pointing.selection import UserMarks
from ontocrawl.mediator.row_values import listed
from ontocrawl.page import parse
from ontocrawl.settle.mentions.pointed_values import PickedSpan
from ontocrawl.store import Database
from ontocrawl.store.access.judgements import all_judgements
from ontocrawl.store.access.own_domain import domain_of

MENU = "<nav><a href=/>Home</a> <a href=/people.html>People</a></nav>"
LAB = f"<title>Moss Lab</title>{MENU}<h1>Moss Lab</h1><p>Our lab does research on moss at the University of Bergen.</p>"
PAGES = {
    "https://moss.example/": LAB,
    "https://moss.example/people.html": f"<title>People</title>{MENU}<h2>PhD Students</h2><ul><li>Ravi Menon"
    "<li>Ana Silva</ul><h2>Alumni</h2><ul><li>Peter Novak<li>Laura Ricci</ul>",
    "https://moss.example/publications.html": f"<title>Publications</title>{MENU}<h1>Publications</h1><ul>"
    "<li>Ravi Menon and Ana Silva. How mosses hold water through dry summers. In Proceedings of BRYO, 2021."
    "<li>Ravi Menon and Peter Novak. Counting the microbes of a peat bog. Journal of Bryology 12(3), 2022."
    "<li>Ana Silva and Ravi Menon. A survey of spores in northern forests. In Proceedings of BRYO, 2023.</ul>",
}

#: Relations of many to many, one to many and one to one, and one that is its own inverse. Pages state both ends.
CLUBS = """
classes:
  club: {single_page: true, identified_by: [[name]]}
  player: {single_page: true, identified_by: [[name]]}
concepts:
  {club: [club], player: [player], squad: [squad], fans: [fans], captain: [captain], plays: [plays for],
   leads: [leads], friends: [friends], town: [town]}
slots:
  club.name: {type: title, find: [{in: headline}]}
  club.town: {type: name, find: [{labelled: town}]}
  club.squad: {type: player, many: true, inverse: club, record: {since: year}, find: [{list_under: squad}]}
  club.fans: {type: player, many: true, inverse: supports, record: {since: year}, find: [{list_under: fans}]}
  club.captain: {type: player, inverse: leads, find: [{labelled: captain}]}
  player.name: {type: person_name, find: [{in: headline}]}
  player.town: {type: name, inherits: club.town, find: []}
  player.club: {type: club, find: [{labelled: plays}]}
  player.leads: {type: club, find: [{labelled: leads}]}
  player.supports: {type: club, many: true, find: []}
  player.friends: {type: player, many: true, inverse: friends, find: [{list_under: friends}]}
cases:
  a_club: {gives: {role: content, class: club}, title: {any: [club]}}
  a_player: {gives: {role: content, class: player}, title: {any: [player]}}
"""
#: Three slots share one inverse, and one of them takes a single value.
SHARED = (
    CLUBS.replace("inverse: club,", "inverse: supports,")
    .replace("inverse: leads", "inverse: supports")
    .replace("inherits: club.town, ", "")
    .replace("  player.club: {type: club, find: [{labelled: plays}]}\n", "")
    .replace("  player.leads: {type: club, find: [{labelled: leads}]}\n", "")
    .replace("many: true, find: []", "many: true, find: [{labelled: plays}]")
)
PLAYERS = ["Ravi Menon", "Ana Silva", "Peter Novak", "Laura Ricci", "Marta Olsen"]
TEAMS = ["Fjord Rovers", "Tundra United", "Harbour Rangers"]
UNSTORED = ["Kenji Morimoto", "Lucy Pemberton"]


def named(base, cls, name):
    (row,) = (row for row in base.rows(cls) if row["name"] == name)
    return row


@pytest.fixture
def lab(tmp_path):
    return Gathered(tmp_path).add(PAGES, workers=1)


def test_a_listed_paper_is_among_what_its_authors_wrote_with_its_evidence(lab):
    assert len(named(lab, "person", "Ravi Menon")["wrote"]) == 3
    assert names(lab.rows("person", where="wrote~peat bog")) == ["Peter Novak", "Ravi Menon"]
    assert "Counting the microbes" in lab.run("explain", "Peter Novak", check=True).stdout
    exported = lab.run("export", "person", "--evidence", "--where", "name=Peter Novak", check=True).stdout
    assert '"wrote_evidence": [{"kind": "page", "url": "https://moss.example/publications.html"' in exported


def test_a_rejection_at_either_end_holds_at_both_until_it_is_undone(lab):
    title = "Counting the microbes of a peat bog"
    lab.run("correct", "Peter Novak", "wrote", title, "--remove", check=True)
    assert names(named(lab, "publication", title)["authors"]) == ["Ravi Menon"]
    assert named(lab, "person", "Peter Novak")["wrote"] == []
    lab.run("judgements", "--undo", 1, check=True)
    assert names(named(lab, "publication", title)["authors"]) == ["Ravi Menon", "Peter Novak"]


def test_changes_tell_of_a_relation_at_the_end_that_did_not_state_it(lab):
    home = f"<title>Ravi Menon</title>{MENU}<h1>Ravi Menon</h1><p>I am a PhD student at the University of Bergen.</p>"
    lab.add({"https://moss.example/people/rm.html": home}, workers=1)
    url = "https://moss.example/publications.html"
    lab.add({url: PAGES[url].replace("Ana Silva and Ravi Menon", "Ana Silva and Laura Ricci")}, workers=1)
    told = lab.run("changes", "--since", "last-run", "--slot", "wrote", check=True).stdout
    assert "wrote lost A survey of spores in northern forests" in " ".join(told.split())


def test_a_current_member_inherits_the_labs_institution_and_follows_its_correction(lab):
    def affiliations():
        return [named(lab, "person", name)["affiliation"] for name in ("Ravi Menon", "Ana Silva", "Peter Novak")]

    assert affiliations() == ["University of Bergen", "University of Bergen", None]
    assert named(lab, "person", "Peter Novak")["member_of"][0]["position"] == "alumni"
    assert "is the institution of Moss Lab" in " ".join(lab.run("explain", "Ana Silva").stdout.split())
    lab.run("correct", "Moss Lab", "institution", "University of Oslo", check=True)
    assert affiliations() == ["University of Oslo", "University of Oslo", None]
    lab.run("correct", "Ana Silva", "affiliation", "University of Oslo", "--remove", check=True)
    assert affiliations() == ["University of Oslo", None, None]


@pytest.mark.parametrize(
    ("path", "message"),
    [("clb.town", "club"), ("club.twn", "town"), ("name.town", "RELATION.SLOT"), ("club.name", "another kind")],
)
def test_a_faulty_inheritance_is_named(tmp_path, path, message):
    with pytest.raises(OntocrawlError, match=message):
        domain_from(tmp_path, CLUBS.replace("inherits: club.town", f"inherits: {path}"))


def test_an_inverse_that_slots_share_holds_what_any_of_them_does(tmp_path):
    (folder := tmp_path / "clubs").mkdir()
    domain_from(folder, SHARED)
    club = (
        "<title>Club</title><h1>Fjord Rovers</h1><p>Captain: Ana Silva<h2>Fans</h2><ul><li>Ana Silva<li>Ravi Menon</ul>"
    )
    pages = {"https://club.example/": club, "https://pn.example/": "<title>Player</title><h1>Peter Novak</h1><p>Hello."}
    base = Gathered(tmp_path).add(pages, domain=folder, workers=1)

    def held():
        row = named(base, "club", "Fjord Rovers")
        return [names(listed(row[slot])) for slot in ("captain", "squad", "fans")]

    assert names(base.rows("player", where="supports=Fjord Rovers")) == ["Ana Silva", "Ravi Menon"]
    base.run("correct", "Peter Novak", "supports", "Fjord Rovers", check=True)
    base.run("correct", "Ravi Menon", "supports", "Fjord Rovers", check=True)
    assert held() == [["Ana Silva"], ["Peter Novak"], ["Ana Silva", "Ravi Menon"]]
    base.run("correct", "Fjord Rovers", "captain", "Ana Silva", "--remove", check=True)
    assert names(named(base, "player", "Ana Silva")["supports"]) == ["Fjord Rovers"]
    base.run("correct", "Ana Silva", "supports", "Fjord Rovers", "--remove", check=True)
    assert held() == [[], ["Peter Novak"], ["Ravi Menon"]]


def random_page(dice):
    def some(heading):
        entries = (f"<li>{name}, {dice.randrange(2010, 2020)}" for name in dice.sample(PLAYERS, dice.randint(2, 3)))
        return f"<h2>{heading}</h2><ul>{''.join(entries)}</ul>"

    if dice.random() < 0.5:
        facts = f"<p>Captain: {dice.choice(PLAYERS)}<p>Town: {dice.choice(['Bergen', 'Oslo'])}"
        return f"<title>Club</title><h1>{dice.choice(TEAMS)}</h1>{facts}{some('Squad')}{some('Fans')}"
    facts = f"<p>Plays for: {dice.choice(TEAMS)}<p>Leads: {dice.choice(TEAMS)}"
    return f"<title>Player</title><h1>{dice.choice(PLAYERS)}</h1>{facts}{some('Friends')}"


def point_at_random(dice, database, row, slot, pages):
    url = dice.choice(row["pages"] or list(pages))
    text = parse(pages[url], url).text
    places = [(at, at + len(name)) for name in (*PLAYERS, *TEAMS) if (at := text.rfind(name)) >= 0]
    marks = UserMarks((PickedSpan(*dice.choice(places)),), keep=dice.random() < 0.5)
    pointing.point(database, row["id"], slot.name, url, marks)


def judge_at_random(dice, base, rows, pages):
    row = dice.choice(list(rows.values()))
    alike = [other["id"] for other in rows.values() if other["class"] == row["class"]]
    with Database(base.db, "write") as database, suppress(OntocrawlError):  # such as a merge of one thing with itself
        slot = dice.choice([slot for slot in domain_of(database).slots(row["class"]).values() if slot.target])
        others = [other["id"] for other in rows.values() if other["class"] == slot.target]
        held = [value["id"] for value in listed(row[slot.name])]
        with database.connect() as connection:
            numbers = [judgement.id for judgement in all_judgements(connection)]
        choices = [
            *[lambda: judging.correct(database, row["id"], slot.name, dice.choice(others))] * 2,
            *[lambda: judging.correct(database, row["id"], slot.name, dice.choice(held or [None]), False)] * 2,
            lambda: judging.correct(database, row["id"], slot.name, None, False),
            lambda: judging.correct(database, row["id"], slot.name, dice.choice(UNSTORED), new=True),
            *[lambda: point_at_random(dice, database, row, slot, pages)] * 3,
            lambda: judging.reject(database, row["id"]),
            lambda: judging.keep_apart(database, [row["id"], dice.choice(alike)]),
            lambda: judging.merge(database, [row["id"], dice.choice(alike)]),
            lambda: judging.split(database, row["id"], [dice.choice(row["sources"] or [""])]),
            lambda: judging.label(database, dice.choice(row["sources"] or [""]), Role.GARBAGE, None),
            lambda: forgetting.forget_entity(database, row["id"]),
            *[lambda: judging.undo(database, dice.choice(numbers or [1]))] * 2,
        ]
        dice.choice(choices)()


def assert_one_fact(base, rows):
    with Database(base.db) as database:
        domain = domain_of(database)

    def facts(slot):
        own = (row for row in rows.values() if row["class"] == slot.owner)
        return {(row["id"], one["id"], one.get("since")) for row in own for one in listed(row[slot.name])}

    with closing(sqlite3.connect(base.db)) as sql:
        for slot in (slot for cls in domain.classes for slot in domain.slots(cls).values() if slot.target):
            inverses = domain.inverses(slot)
            turned = {(other, own, since) for inverse in inverses for own, other, since in facts(inverse)}
            if len(inverses) > 1:
                assert {fact[:2] for fact in facts(slot)} == {fact[:2] for fact in turned}, slot.full_name
            elif len(inverses[0].inverses) == 1:
                assert facts(slot) == turned, slot.full_name
            viewed = sql.execute(f"SELECT id, related_id FROM v_{slot.owner}_{slot.name}").fetchall()
            assert sorted(viewed) == sorted(fact[:2] for fact in facts(slot)), slot.full_name
    for row in (row for row in rows.values() if "club" in row):
        assert row["town"] == (row["club"] and rows[row["club"]["id"]]["town"])


@pytest.mark.parametrize(("is_shared", "seed"), [(False, 1), (False, 3), (False, 8), (True, 2)])
def test_every_relation_equals_its_inverse_after_any_gathers_and_judgements(tmp_path, is_shared, seed):
    dice, base, rows, pages, stated = random.Random(seed), Gathered(tmp_path), {}, {}, set()
    (folder := tmp_path / "clubs").mkdir()
    domain_from(folder, SHARED if is_shared else CLUBS)
    for _ in range(25):
        if not rows or dice.random() < 0.3:
            new = {f"https://site{dice.randrange(8)}.example/": random_page(dice) for _ in range(3)}
            base.add(new, domain=folder, workers=1)
            pages |= new
        else:
            judge_at_random(dice, base, rows, pages)
        rows = {row["id"]: row for cls in ("club", "player") for row in base.rows(cls)}
        assert_one_fact(base, rows)
        stated |= {slot for row in rows.values() for slot, held in row.items() if held}
    assert stated >= {"squad", "fans", "captain", "friends", "town"}
