import json
import shutil
import subprocess
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

import pytest
from gathering import Gathered
from loopback import Reply, Site

import ontocrawl
from ontocrawl.errors import OntocrawlError
from ontocrawl.fetch import Settings
from ontocrawl.learn.discovery.command import Request, discover
from ontocrawl.mediator.judgements.forgetting import forget_entity, forget_site
from ontocrawl.store import Database


def listing(heading: str, *names: str) -> str:
    entries = "".join(f'<li><a href="/{name.lower()}">{name}</a></li>' for name in names)
    return f"<title>Harbour</title><p>Welcome to the water.</p><h2>{heading}</h2><ul>{entries}</ul>"


def prose(*sentences: str) -> str:
    return "".join(f"<p>{sentence}</p>" for sentence in sentences)


EXAMPLES = ["Vesk", "Orlan"]
HOME = {"https://a.example/": listing("Our vessels", "Vesk", "Orlan", "Tamsk", "Quillon")}
#: No example is here, so only what the first cycle finds leads to it.
SECOND = {"https://b.example/": listing("In port", "Tamsk", "Quillon", "Brume")}
CALLED = {"https://c.example/": listing("Historic vessels", "Ketterly", "Zorvan", "Ulmar")}
UNRELATED = {"https://d.example/": listing("Quays", "Northmole", "Saltgate", "Tarwharf")}
ALL = {"Vesk", "Orlan", "Tamsk", "Quillon", "Brume", "Ketterly", "Zorvan", "Ulmar"}


class Harbours(Gathered):
    def discover(self, cls="boat", **options):
        return discover(Request(cls=cls, workers=1, **options), self.db, settings=Settings(delay=0))

    def names(self, cls="boat") -> set[str]:
        names = [row["name"] for row in self.rows(cls)]
        assert len(names) == len(set(names))
        return set(names)

    def rule(self, name: str) -> str:
        with ontocrawl.KnowledgeBase(self.db) as base:
            return base.explain(name).slots["name"][0].rule


BARE = "classes: {quay: {}}\nslots: {quay.name: {type: title}}\n"


@pytest.fixture(scope="module")
def originals(tmp_path_factory) -> Path:
    folder = tmp_path_factory.mktemp("originals")
    (bare := folder / "bare.yaml").write_text(BARE)
    Harbours(folder, "empty.db").add(UNRELATED, domain=bare)
    Harbours(folder, "harbours.db").add(UNRELATED | HOME | SECOND | CALLED, domain=bare)
    return folder


@pytest.fixture
def empty(tmp_path, originals) -> Harbours:
    shutil.copy(originals / "empty.db", tmp_path / "test.db")
    return Harbours(tmp_path)


@pytest.fixture
def harbours(tmp_path, originals) -> Harbours:
    shutil.copy(originals / "harbours.db", tmp_path / "test.db")
    return Harbours(tmp_path)


def test_each_cycle_builds_on_the_last_and_says_so(harbours):
    result = harbours.discover(examples=EXAMPLES)
    assert harbours.names() == ALL
    assert [sum(map(len, cycle.found.values())) for cycle in result.cycles] == [5, 1, 0]
    assert harbours.rule("Vesk").startswith("discovered in cycle 0, by example")
    assert harbours.rule("Ulmar") == 'discovered in cycle 1, by caption: listed under "vessels"'
    assert harbours.rule("Brume") == 'discovered in cycle 2, by list: listed with "Tamsk", "Quillon"'
    assert {row["name"]: row["link"] for row in harbours.rows("boat")}["Ulmar"] == "https://c.example/ulmar"


def test_the_cycles_are_bounded(harbours):
    assert len(harbours.discover(examples=EXAMPLES, cycles=1).cycles) == 1
    assert harbours.names() == ALL - {"Brume"}


def test_finds_survive_and_rules_apply_to_later_pages(harbours):
    harbours.discover(examples=EXAMPLES)
    ids = {row["id"] for row in harbours.rows("boat")}
    ontocrawl.reread(harbours.db)
    harbours.add({"https://e.example/": listing("Vessels", "Pellam", "Drusk")})
    assert harbours.names() == ALL | {"Pellam", "Drusk"}
    assert ids < {row["id"] for row in harbours.rows("boat")}
    assert "cycle 2, by list" in harbours.rule("Brume")


def test_saved_rules_work_in_another_database(harbours, tmp_path):
    harbours.discover(examples=EXAMPLES, out=tmp_path / "boats")
    pages = {
        "https://f.example/": listing("Vessels for hire", "Pellam", "Drusk"),
        "https://h.example/boats": "<title>Boats</title><h1>Boats</h1><p>No boat is named on this page.</p>",
        "https://g.example/": listing("Seen today", "Orlan", "Vesk", "Yarrick"),
    }
    other = Harbours(tmp_path, "other.db").add(pages | UNRELATED, domain=tmp_path / "boats")
    assert other.names() == {"Pellam", "Drusk", "Orlan", "Vesk", "Yarrick"}
    assert "cycle 1, by caption" in other.rule("Drusk")


def test_rejecting_withdraws_what_a_name_alone_taught_until_it_is_an_example(harbours):
    harbours.discover(examples=EXAMPLES)
    assert set(harbours.discover(reject=["tamsk"]).withdrawn) == {"Tamsk", "Brume"}
    assert harbours.names() == ALL - {"Tamsk", "Brume"}
    harbours.discover()
    assert harbours.names() == ALL - {"Tamsk", "Brume"}
    harbours.discover(examples=["Tamsk"])
    assert harbours.names() == ALL


def test_two_rejected_entries_discredit_their_list(harbours):
    harbours.discover(examples=EXAMPLES, reject=["Ketterly", "Zorvan"])
    assert harbours.names() == ALL - {"Ketterly", "Zorvan", "Ulmar"}


def test_forgetting_counts_as_rejection_and_leaves_no_name_in_the_rules(harbours):
    harbours.discover(examples=EXAMPLES)
    with Database(harbours.db, "write") as database:
        for name in ("Tamsk", "Ketterly", "Zorvan"):
            forget_entity(database, name)
    assert "Tamsk" not in harbours.rule("Brume")
    result = harbours.discover(examples=["Tamsk"])
    assert result.forgotten == ["Tamsk"]
    assert "tamsk" not in result.rules.read_text().lower()
    harbours.add({"https://e.example/": listing("Vessels", "Tamsk", "Pellam", "Drusk")})
    assert harbours.names() == {"Vesk", "Orlan", "Quillon", "Pellam", "Drusk"}


def test_forgetting_takes_the_name_out_of_the_rules_at_once(harbours):
    rules = harbours.discover(examples=EXAMPLES).rules
    with Database(harbours.db, "write") as database:
        assert not forget_entity(database, "Tamsk").unchanged
        assert "Tamsk" not in database.meta("domain") + rules.read_text()
    assert rules.read_text().startswith("# Written by") and "Quillon" in rules.read_text()
    pages = {"https://e.example/": listing("Vessels", "Tamsk", "Pellam", "Drusk")}
    assert harbours.add(pages).names() == ALL - {"Tamsk"} | {"Pellam", "Drusk"}


def test_forgetting_a_site_takes_only_its_own_names_out_of_the_rules(harbours):
    rules = harbours.discover(examples=EXAMPLES).rules
    assert "Vesk" in rules.read_text()
    with Database(harbours.db, "write") as database:
        assert not forget_site(database, "a.example").unchanged
        assert "Vesk" not in database.meta("domain") + rules.read_text()
    assert "Tamsk" in rules.read_text()
    pages = {"https://e.example/": listing("Vessels", "Vesk", "Pellam", "Drusk")}
    assert harbours.add(pages).names() == ALL - {"Orlan"} | {"Pellam", "Drusk"}


def test_a_broken_rules_file_does_not_stop_forgetting(harbours):
    (rules := harbours.discover(examples=EXAMPLES).rules).write_text("- Tamsk")
    with Database(harbours.db, "write") as database:
        assert forget_entity(database, "Tamsk").unchanged == (rules.resolve(),)
    assert "Tamsk" not in harbours.names()


def test_a_sites_main_list_makes_its_others_wait(harbours):
    pages = {"vessels": listing("Vessels", "Pellam", "Drusk"), "shop": listing("Vessels", "Yarrick", "Bexwick")}
    pages["shop"] += '<nav><a href="/vessels.html">Vessels</a></nav>'
    harbours.add({f"https://e.example/{name}.html": html for name, html in pages.items()}).discover(examples=EXAMPLES)
    assert harbours.names() == ALL | {"Pellam", "Drusk"}


def test_a_weak_list_needs_another_site_to_agree(empty):
    others = [f"{first}{last}" for first in ("Ald", "Bex", "Cor") for last in ("wick", "mere")]
    examples = ["Vesk", "Orlan", "Tamsk", "Quillon", "Brume"]
    seen = listing("Seen", "Vesk", "Orlan", "Yarrick", *others[:3])
    empty.add({"https://a.example/": listing("Fleet", *examples), "https://m.example/": seen})
    assert empty.discover(examples=examples).cycles[-1].unconfirmed == 4
    empty.add({"https://n.example/": listing("Heard of", "Tamsk", "Quillon", "Yarrick", *others[3:])}).discover()
    assert empty.names() == {*examples, "Yarrick"}
    assert "example/ agrees" in empty.rule("Yarrick")


def test_phrases_are_learned_saved_and_applied_elsewhere(empty, tmp_path):
    ships = zip(["Vesk", "Orlan", "Tamsk", "Brume"], ["at dawn", "for a week", "with ease", "in fog"], strict=True)
    empty.add({f"https://{ship}.example/": prose(f"The crew sailed aboard {ship} {how}.") for ship, how in ships})
    result = empty.discover(examples=["Vesk", "Orlan", "Tamsk"])
    assert empty.names() == {"Vesk", "Orlan", "Tamsk", "Brume"}
    assert "by phrase: found by `aboard" in empty.rule("Brume")
    pages = {"https://z.example/": prose("Our guests came aboard Yarrick at noon.", "They met Drusk at noon.")}
    assert Harbours(tmp_path, "other.db").add(pages, domain=result.rules.parent).names() == {"Yarrick"}


def test_the_databases_own_things_serve_as_examples(tmp_path):
    slot = "{type: title, many: true, listed_on: any, find: [{pattern: '^(Vesk|Orlan)$'}]}"
    (bare := tmp_path / "boats.yaml").write_text(
        f"classes: {{boat: {{}}}}\nslots: {{boat.name: {{type: title}}, boat.two: {slot}}}"
    )
    harbours = Harbours(tmp_path).add(HOME | CALLED, domain=bare)
    for _ in range(2):
        assert harbours.discover("boats").cycles[0].teachers == 2
        assert harbours.names() == ALL - {"Brume"}


def test_a_second_class_joins_the_same_domain(harbours):
    first = harbours.discover(examples=EXAMPLES)
    assert harbours.discover("Landing place", examples=["Northmole", "Saltgate"]).rules.parent == first.rules.parent
    harbours.discover()
    assert (harbours.names(), harbours.names("landing_place")) == (ALL, {"Northmole", "Saltgate", "Tarwharf"})


def test_names_stay_text_in_the_saved_rules(empty):
    names = ["No", "Yes: a boat", "1e3 #2", "{Vesk}", "O'Orlan"]
    empty.add({"https://a.example/": listing("Vessels", *names, "Tamsk")}).discover(examples=names)
    assert "Tamsk" in empty.names()


def test_the_search_engine_is_asked_only_when_wanted(empty, monkeypatch):
    web = Site({"/fleet": HOME["https://a.example/"]})
    reply = Reply(json.dumps({"results": [{"url": f"{web.url}/fleet"}]}), content_type="application/json")
    engine = Site({"/search": reply})
    monkeypatch.setenv("SEARXNG_URL", engine.url)
    monkeypatch.delenv("BRAVE_API_KEY", raising=False)
    try:
        with pytest.raises(OntocrawlError, match="no stored page names an example"):
            empty.discover(examples=EXAMPLES)
        assert not engine.requests
        empty.discover(examples=EXAMPLES, search=True, allow_private=True)
    finally:
        web.close()
        engine.close()
    queries = [parse_qs(urlsplit(path).query)["q"][0] for path in engine.paths]
    assert list(dict.fromkeys(queries)) == ['"Orlan" "Vesk"', '"Tamsk" "Quillon"']
    assert empty.names() == {"Vesk", "Orlan", "Tamsk", "Quillon"}


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"examples": ["Vesk"]}, "two or more"),
        ({"examples": ["Vesk", " ? "]}, "--example takes a name"),
        ({"examples": EXAMPLES, "reject": ["vesk"]}, "both as an example and to be rejected"),
        ({"examples": EXAMPLES, "cycles": 0}, "--cycles"),
        ({"examples": EXAMPLES, "cls": "../boat"}, "can't name a class"),
        ({"examples": EXAMPLES, "cls": "Documents"}, "export documents"),
        ({"cls": "quai"}, 'did you mean "quay"'),
    ],
)
def test_bad_requests_change_nothing(harbours, options, message):
    with pytest.raises(OntocrawlError, match=message):
        harbours.discover(**options)
    assert not list(harbours.folder.rglob("discovered-*"))


def test_rules_that_would_break_a_domain_are_taken_back(harbours, tmp_path):
    (folder := tmp_path / "taken").mkdir()
    (folder / "mine.yaml").write_text("classes: {boat: {}}\n")
    with pytest.raises(OntocrawlError, match="try another --out"):
        harbours.discover(examples=EXAMPLES, out=folder)
    assert [path.name for path in folder.iterdir()] == ["mine.yaml"]


def test_the_command_reports_and_show_lists_the_finds(harbours):
    def run(*arguments: str) -> subprocess.CompletedProcess:
        return harbours.run(*arguments, check=True)

    report = run("discover", "boat", "--example", "Vesk", "--example", "Orlan", "--example", "Nemo").stderr
    assert 'learned   lists called "vessels"' in report
    assert "Cycle 2" in report
    assert 'No stored page names the example "Nemo"' in report
    assert "Ketterly" in run("show", "boats").stdout
