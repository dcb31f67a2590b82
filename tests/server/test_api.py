import json
from concurrent.futures import ThreadPoolExecutor

import pytest
import schemathesis
from gathering import Gathered
from hypothesis import HealthCheck, Phase, given, settings
from schemathesis.checks import not_a_server_error
from serving import YEAR, serving

import ontocrawl
from ontocrawl.mediator.queries import tables
from ontocrawl.server import crawls

CONDITIONS = {
    "event": [
        *("city=bremen", "city!=Bremen", "city=", "country!=", "name~soil", "name~%", "acronym>=MLN", "class=workshop"),
        *("deadline=2019-02", "deadline<2019-02-03", "deadline<=2019", "deadline>2019", "deadline>=today"),
        *("year=2019", "year>2019.5", "year~01", "page_limit<10", "confidence>=0.6", "class!=workshop"),
        *("organizers=tomaz vidmar", "committee~kenji", "committee=", "topics~clay", "deadlines=2019-02-01"),
    ],
    "person": ["position=phd", "affiliation~university", "wrote~plums", "email!="],
}


def test_every_filter_chooses_the_rows_that_the_library_does(reader, original):
    with ontocrawl.KnowledgeBase(original) as base:
        for cls, conditions in CONDITIONS.items():
            for where in (*conditions, conditions[:4], conditions[1:4:2]):
                expected = sorted(base.entities(cls, where=where), key=lambda row: row["id"])
                assert sorted(reader.rows(cls, where=where), key=lambda row: row["id"]) == expected, where


@pytest.mark.parametrize("sort", ["deadline", "-deadline", "-year", "city", "-confidence", "class"])
def test_pages_follow_each_other_in_order_with_the_unknown_last(reader, original, sort, monkeypatch):
    monkeypatch.setattr("ontocrawl.mediator.queries.selections.FIRST_STRETCH", 3)
    rows, address = [], f"/api/classes/event/entities?size=2&sort={sort}"
    while address:
        answer = reader.get(address).json()
        rows, address = rows + answer["rows"], answer["next"]
    assert len({row["id"] for row in rows}) == len(rows) == answer["total"] > 6
    values = [row[sort.lstrip("-")] for row in rows]
    known = [value for value in values if value is not None]
    assert values == sorted(known, reverse=sort.startswith("-")) + [None] * (len(values) - len(known))


def test_unsorted_pages_have_the_presented_first_and_each_row_once(reader):
    everyone = reader.rows("person")
    assert [row for page in range(1, 12) for row in reader.rows("person", size=2, page=page)] == everyone
    assert [bool(row["pages"]) for row in everyone] == sorted((bool(row["pages"]) for row in everyone), reverse=True)


def test_the_facets_of_a_large_selection_say_that_they_are_estimates(reader, monkeypatch):
    assert "≈" not in reader.get("/classes/person").text
    monkeypatch.setattr(tables, "MOST_COUNTED", 5)
    monkeypatch.setattr(tables, "SMALL_DATABASE", 5)
    monkeypatch.setattr(tables, "SAMPLE", 10)
    assert "≈" in reader.get("/classes/person").text


def test_more_requests_at_once_than_there_are_connections(reader):
    with ThreadPoolExecutor(40) as threads:
        assert set(threads.map(lambda _: reader.get("/api/status").status_code, range(40))) == {200}


def test_the_pages_serve_another_domain(tmp_path):
    inn = (
        "<title>Hotel Seeblick</title><h1>Hotel Seeblick</h1><p>Our hotel has 24 rooms and suites. Book your stay!"
        "<p>Check-in from 3 pm. Double room from €90 per night.<address>Seestraße 4, 78464 Konstanz, Germany</address>"
    )
    with serving(Gathered(tmp_path).add({"https://seeblick.example/": inn}, domain="tourism").db) as client:
        assert "Konstanz" in client.get("/classes/venue").text
        entity = f"/entities/{client.rows('venue')[0]['id']}"
        for path in ("/", entity, f"{entity}/address", "/classes/event/timeline", "/review/values", "/topics", "/docs"):
            assert client.get(path).is_success, path


def test_evidence_names_the_winner_and_the_losers(reader):
    won, *lost = reader.get(f"/api/entities/{reader.workshop()['id']}/evidence").json()["deadline"]
    assert (won["value"], won["won"]) == (f"{YEAR}-03-15", True) and "March 15" in won["statements"][0]["quote"]
    assert lost and not any(candidate["won"] for candidate in lost)


def test_pages_are_listed_by_outcome_and_class(reader):
    assert "MLBEE" in reader.get("/pages?outcome=page&class=workshop").text
    assert "HTTP error | server error" in reader.get("/docs").text


def test_a_science_event_is_exported_in_schema_org_terms(reader):
    turtle = reader.get("/api/classes/event/export?format=turtle").text
    assert all(f"schema:{term} " in turtle for term in ("alternateName", "location", "organizer", "keywords"))


def test_a_download_can_leave_personal_slots_out(reader):
    lines = reader.get("/api/classes/person/export", params={"q": "okafor nneka", "personal": False}).text.splitlines()
    assert [json.loads(line)["position"] for line in lines] == ["faculty"] and "Okafor" not in lines[0]


def test_schemathesis_finds_no_server_error(writer, monkeypatch, tmp_path):
    def check_only(self, order):
        self._seeds(order.urls)

    # Made-up URLs are neither looked up nor crawled.
    monkeypatch.setattr(crawls, "_is_private", lambda host: False)
    monkeypatch.setattr(crawls.Crawls, "start", check_only)
    monkeypatch.chdir(tmp_path)
    schema, entity = schemathesis.openapi.from_dict(writer.get("/openapi.json").json()), writer.workshop()["id"]
    quick = settings(
        max_examples=8,
        derandomize=True,
        database=None,
        deadline=None,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    statuses = set()

    def attempt(case):
        # With a real class and entity, the other parameters get past the first check.
        real = {"class": "event", "id": entity}
        for path_parameters in (case.path_parameters, {n: real.get(n, v) for n, v in case.path_parameters.items()}):
            case.path_parameters = path_parameters
            statuses.add(case.call_and_validate(writer.url, checks=[not_a_server_error], timeout=60).status_code)

    for operation in (result.ok() for result in schema.get_all_operations()):
        for mode in schemathesis.GenerationMode:
            if operation.body or operation.query or mode is schemathesis.GenerationMode.POSITIVE:
                quick(given(case=operation.as_strategy(generation_mode=mode))(attempt))()
    assert {200, 400, 404, 422} <= statuses
