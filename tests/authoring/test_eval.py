import json
import shutil

import pytest
from gathering import Gathered
from loopback import Site, redirect

from ontocrawl import OntocrawlError

DOMAIN = """\
classes:
  fair: {single_page: true}
  book_fair: {is_a: fair}
slots:
  fair.name: {type: name}
  fair.opens: {type: date}
  fair.phone: {type: phone}
  fair.country: {type: place, take: country}
  fair.stands: {type: number}
  fair.speakers: {type: person_name, many: true}
"""
TOWNS = ["Alder", "Birch", "Cedar", "Damson", "Elder"]
HEADER = "url,class,name,opens,phone,country,stands,speakers\n"
ROW = "https://fairs.example/0,fair,Alder Book Fair,2031-05-13,+44 113 496 0000,GB,1200,Jane Smith; Peter Jones\n"


def fair(number, label="Stands"):
    name = f"{TOWNS[number]} Book Fair"
    return (
        f"<title>{name}</title><h1>{name}</h1><p>Opens: {13 + number} May 2031<p>Country: United Kingdom"
        f"<p>Phone: +44 113 496 000{number}<p>{label}: 1,20{number}"
        "<h2>Speakers</h2><ul><li>Jane Smith<li>Peter Jones</ul>"
    )


def site(host="fairs.example", **options):
    return {f"https://{host}/{number}": fair(number, **options) for number in range(len(TOWNS))}


@pytest.fixture(scope="module")
def gathered_once(tmp_path_factory):
    folder = tmp_path_factory.mktemp("fairs")
    (folder / "fairs.yaml").write_text(DOMAIN)
    pages = site() | site("other.example") | {"https://fairs.example/terms": "<h1>Terms of use</h1>"}
    return Gathered(folder).add(pages, domain=folder / "fairs.yaml")


@pytest.fixture
def gathered(gathered_once, tmp_path):
    shutil.copy(gathered_once.db, tmp_path / "ontocrawl.db")
    return Gathered(tmp_path, "ontocrawl.db")


@pytest.fixture
def scored(run, gathered, tmp_path):
    def score(labels, *options, encoding="utf-8"):
        (tmp_path / "labels.csv").write_text(labels, encoding=encoding)
        return json.loads(run("eval", "--labels", "labels.csv", "--format", "json", *options).stdout)

    return score


def test_each_slot_is_scored_and_each_mistake_listed(scored):
    report = scored(
        HEADER
        + ROW
        + "https://fairs.example/1,book fair,Birch Fair,?,,GB,1201,Jane Smith; Ann Lee\n"
        + "https://fairs.example/terms,,,,,,,\n"
    )
    assert [(m["line"], m["slot"], m["missed"], m["extra"]) for m in report["mistakes"]] == [
        (3, "name", ["Birch Fair"], ["Birch Book Fair"]),
        (3, "phone", [], ["+44 113 496 0001"]),
        (3, "speakers", ["Ann Lee"], ["Peter Jones"]),
    ]
    f1 = {slot: round(figures["f1"], 2) for slot, figures in report["slots"].items()}
    assert f1 == {"class": 1, "name": 0.5, "opens": 1, "phone": 0.67, "country": 1, "stands": 1, "speakers": 0.75}


def test_answers_count_however_they_are_written(scored):
    labels = (
        "Fairs to check;;\r\n\r\nLink;Class;Name;Opens;Phone;Country;Stands;Speakers;Speakers\r\n"
        "www.fairs.example/0/;Fairs;ALDER BOOK-FAIR;13/05/31;0113 496 0000;United Kingdom;1.200;"
        "Peter Jones;Jane Smith\r\n"
        "https://fairs.example/1#top;?;?;14 May 2031;?;?;1 201,00;?;\r\n"
    )
    report = scored(labels, encoding="utf-16")
    assert (report["pages"], report["mistakes"], report["mean_f1"]) == (2, [], 1)


def test_an_export_is_its_own_right_answers(run, scored):
    report = scored(run("export", "fair", "--format", "csv").stdout)
    assert (report["mistakes"], report["mean_f1"]) == ([], 1)


@pytest.mark.parametrize(
    ("labels", "words"),
    [
        (HEADER + ROW.replace("2031-05-13", "05/06/2031"), 'labels.csv:2: "05/06/2031" may have its day or its month'),
        (HEADER + ROW.replace("2031-05-13", "47981"), 'labels.csv:2: "47981" is not one date'),
        (HEADER + ROW.replace(",fair,", ",fare,"), 'labels.csv:2: the domain has no class "fare"'),
        (HEADER + ROW + ROW.replace("GB", "FR"), "labels.csv:3: .* has other answers on line 2"),
        (HEADER + ROW.replace("https://fairs.example/0", "lost.html"), '"lost.html" is no file, and no URL'),
        ("name\nAlder\n", 'no header row names "url"'),
        ("url,notes\nhttps://fairs.example/0,x\n", "has no answers"),
    ],
)
def test_a_faulty_sheet_is_refused_with_its_line(scored, labels, words):
    with pytest.raises(OntocrawlError, match=words):
        scored(labels)


def test_two_versions_are_compared_and_the_database_is_left_alone(run, scored, gathered, tmp_path):
    (tmp_path / "old.yaml").write_text(DOMAIN.replace("{type: phone}", "{type: phone, find: []}"))
    (tmp_path / "new.yaml").write_text(DOMAIN.replace("{type: number}", "{type: number, find: []}"))
    before = gathered.rows("fair")
    report = scored(HEADER + ROW, "--domain", "new.yaml", "--against", "old.yaml")
    assert [[m["slot"] for m in report[kind]] for kind in ("fixed", "broken")] == [["phone"], ["stands"]]
    assert report["against"]["slots"]["phone"]["recall"] == 0
    assert gathered.rows("fair") == before


def test_pages_that_are_not_stored_are_fetched(run, gathered, tmp_path):
    web = Site({"/old": redirect("/fair"), "/fair": fair(2)})
    (tmp_path / "labels.csv").write_text(f"url,stands,stnds\n{web.url}/old,1203,\n{web.url}/lost,5,\n")
    result = run("eval", "--labels", "labels.csv", "--delay", 0)
    web.close()
    assert 'stands: expected "1203", found "1202"' in result.stdout
    assert "/lost: HTTP 404 Not Found; it is not scored" in result.stderr
    assert 'the column "stnds" is no slot, and is left out; did you mean "stands"?' in result.stderr


def test_a_redesign_is_drift_until_the_next_revisit(run, gathered):
    first = run("eval")
    assert (first.exit_code, "stands 100%" in first.stdout) == (0, True)
    gathered.add(site(label="Room for") | {"https://fairs.example/0": fair(0)})
    drifted = run("eval")
    assert drifted.exit_code == 3
    assert drifted.stdout.splitlines()[-2:] == [
        "1 of 2 sites drifted since the crawl before:",
        "  fairs.example: fair.stands fell from 100% to 20%",
    ]
    assert json.loads(run("eval", "--format", "json").stdout)["drifted"] == ["fairs.example"]
    assert run("eval", "--max-drop", 80).exit_code == 0
    run("reread", "--workers", 1)
    assert run("eval").exit_code == 0


def test_things_that_are_no_longer_recognised_are_drift(run, gathered):
    gathered.add({url: f"<h1>Loading {url}</h1>".replace("fairs", "") for url in site()})
    result = run("eval")
    assert (result.exit_code, result.stdout.splitlines()[-1]) == (3, "  fairs.example: fair fell from 5 to 0")


def test_a_forgotten_site_has_not_drifted(run, gathered):
    assert run("forget", "--site", "https://other.example/").exit_code == 0
    result = run("eval")
    assert (result.exit_code, "other.example" in result.stdout) == (0, False)
