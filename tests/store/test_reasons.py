import pytest
import sqlalchemy as sa
from released.test_released import restored

import ontocrawl
from ontocrawl.agents import Claim, Evidence, Reading, Verdict
from ontocrawl.agents.reasons import Reason, ReasonKind, adjustment, note
from ontocrawl.settle.mentions.of_wholes import is_discovered
from ontocrawl.store.access.mentions import unpacked
from ontocrawl.store.access.readings import reasons_of
from ontocrawl.store.packed_readings import pack, unpack
from ontocrawl.store.schema.knowledge import mentions, readings, verdicts
from ontocrawl.store.structs import Choice, Mention


@pytest.mark.parametrize("value", ["Helix", 10**30], ids=["msgpack", "json"])
def test_reasons_are_stored_whole(value):
    reasons = (Reason(ReasonKind.TEMPLATE, "labelled; bold", 3), adjustment(-1.5, "struck"), note("its page is gone"))
    reading = Reading(
        Verdict(reasons=(Reason(ReasonKind.CASE, "", 2, "a_snail"),)),
        claims=(Claim("snail", "name", value, reasons, 1.5, Evidence("Helix")),),
    )
    assert unpack(pack(reading).packed) == reading
    assert reading.claims[0].rule == "labelled; bold; -1.5 struck; its page is gone"


def test_a_rule_is_not_taken_for_a_discovery_by_its_words():
    def mention(kind):
        name = Choice("Helix", 2.0, (Reason(kind, "discovered in Kent"),), "", "https://a.example/", 1)
        return Mention("k", "a.example", "snail", False, 2.0, choices={"name": [name]})

    assert is_discovered(mention(ReasonKind.DISCOVERY)) and not is_discovered(mention(ReasonKind.TEMPLATE))


def stored_rows(name, folder, *tables):
    ontocrawl.KnowledgeBase(db := restored(name, folder)).close()
    with sa.create_engine(f"sqlite:///{db}", poolclass=sa.NullPool).connect() as connection:
        return [connection.execute(sa.select(table)).all() for table in tables]


def test_the_worded_reasons_of_format_0001_get_their_kinds(tmp_path):
    read, judged = stored_rows("science", tmp_path, readings, verdicts)
    claims = [claim for row in read for claim in unpack(row.packed).claims]
    assert {claim.reasons[0].kind for claim in claims} == {ReasonKind.TEMPLATE}
    assert {reason.kind for claim in claims for reason in claim.reasons[1:]} >= {ReasonKind.ADJUSTMENT}
    assert {reason.kind for row in judged for reason in reasons_of(row)} >= {ReasonKind.CASE, ReasonKind.VOTE}


def test_the_discoveries_of_format_0001_stay_discoveries(tmp_path):
    (rows,) = stored_rows("discovered", tmp_path, mentions)
    found = [unpacked(row.key, row.entity, row.packed, row.presence) for row in rows]
    by_words = [one.key for one in found if all(c.rule.startswith("discovered") for c in one.choices["name"])]
    assert by_words and [one.key for one in found if is_discovered(one)] == by_words
