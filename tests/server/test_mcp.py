import asyncio
import json
import os
import sys

import pytest
from gathering import COMMAND, Gathered, demo_pages
from mcp import Client, StdioServerParameters
from stocked import club_and_players, said, stocked, thing

from ontocrawl.cli.commands import serve as command
from ontocrawl.errors import OntocrawlError
from ontocrawl.mediator.answers import LONGEST_ANSWER
from ontocrawl.server.mcp import mcp_server
from ontocrawl.store import Database


def ask(db, tool, **arguments):
    """The answer, or the words of the error."""

    async def call(database):
        async with Client(mcp_server(database)) as client:
            return await client.call_tool(tool, arguments)

    with Database(db) as database:
        result = asyncio.run(call(database))
    assert len(result.content[0].text) <= LONGEST_ANSWER
    return result.content[0].text if result.is_error else result.structured_content


@pytest.fixture(scope="module")
def clubs(tmp_path_factory):
    return stocked(tmp_path_factory.mktemp("clubs"), club_and_players())


def test_a_client_walks_from_a_search_to_the_evidence_over_stdio(tmp_path):
    db = Gathered(tmp_path).add(demo_pages()).db
    server = StdioServerParameters(
        command=COMMAND[0], args=[*COMMAND[1:], "mcp", "--db", str(db)], env=dict(os.environ)
    )

    async def walk():
        async with Client(server) as client:

            async def call(tool, **arguments):
                return json.loads((await client.call_tool(tool, arguments)).content[0].text)

            tools = {tool.name: tool.annotations.read_only_hint for tool in (await client.list_tools()).tools}
            assert tools == dict.fromkeys(("search", "list", "entity", "evidence"), True)
            found = await call("search", query="sensing soil", class_name="workshop")
            (listed,) = (await call("list", class_name="workshops", where=["year=2027"]))["rows"]
            assert listed["id"] in {row["entity"] for row in found["rows"]}
            assert (await call("entity", entity=listed["id"]))["deadline"] == "2027-03-15"
            won, *lost = (await call("evidence", entity=listed["id"], slot="deadline"))["rows"]
            assert won["won"]
            assert "March 15" in won["quote"]
            assert "2027-03-01" in [one["value"] for one in lost]

    asyncio.run(walk())


def test_classes_and_kinds_of_evidence(clubs):
    player = {"class": "player", "is_a": None, "slots": "name, email, phone, rating", "count": 2}
    assert player in ask(clubs, "list")["rows"]
    kinds = {row["slot"]: row["kind"] for row in ask(clubs, "evidence", entity="Zurich Shuttlers")["rows"]}
    assert [kinds[slot] for slot in ("name", "founded", "link", "courts")] == ["page", "metadata", "library", "user"]


@pytest.mark.parametrize(
    ("tool", "arguments", "words"),
    [
        ("list", {"class_name": "clob"}, 'did you mean "club"?'),
        ("list", {"class_name": "club", "where": ["courts"]}, "not a condition"),
        ("list", {"class_name": "club", "limit": 101}, "limit"),
        ("list", {"sort": "name"}, "need a class_name"),
        ("entity", {"entity": "nobody"}, "no entity"),
        ("evidence", {"entity": "c1", "slot": "court"}, 'did you mean "courts"?'),
    ],
)
def test_a_fault_is_named(clubs, tool, arguments, words):
    assert words in ask(clubs, tool, **arguments)


def test_evidence_has_probabilities_and_a_list_can_leave_out_the_improbable(tmp_path):
    db = stocked(tmp_path, [thing("c1", "club", name="Shuttlers", courts=[said(4, probability=0.2)])])
    assert [row["probability"] for row in ask(db, "evidence", entity="c1", slot="courts")["rows"]] == [0.2]
    (row,) = ask(db, "list", class_name="club", slots=["name", "courts"], min_probability=0.3)["rows"]
    assert (row["name"], row["courts"]) == ("Shuttlers", None)


def test_answers_are_bounded_and_paging_misses_nothing(tmp_path):
    things = [thing(f"c{n:02}", "club", name=f"{n:02} " + "long " * 9000) for n in range(25)]
    things.append(thing("z", "club", name="Zed", fixtures=[said(f"{2000 + n}-01-01") for n in range(150)]))
    db, seen, offset = stocked(tmp_path, things), [], 0
    while offset is not None:
        answer = ask(db, "list", class_name="club", limit=100, offset=offset)
        seen, offset = seen + [row["id"] for row in answer["rows"]], answer["next_offset"]
        assert len(answer["rows"]) < answer["total"] == 26
    assert seen == [one.key for one in things]
    assert ask(db, "entity", entity="z")["fixtures"][-1] == "… 140 more"
    last = ask(db, "entity", entity="z", slot="fixtures", offset=149)
    assert (last["rows"], last["next_offset"]) == ([{"value": "2149-01-01"}], None)


def test_the_missing_extra_is_named(clubs, monkeypatch):
    monkeypatch.setitem(sys.modules, "mcp", None)
    with pytest.raises(OntocrawlError, match=r"pip install 'ontocrawl\[mcp\]'"):
        command.mcp(str(clubs))
