"""The shipped corrections and the written rules belong together."""

import pytest
from gathering import domain_from

from ontocrawl.agents.extractor import rule_names
from ontocrawl.domain import load_domain
from ontocrawl.models.slot_model import SlotModel

SCIENCE = load_domain("science")
LEARNED = SlotModel.model_validate_json(SCIENCE.spec.slot_models[0]).slots


@pytest.mark.parametrize("name", [name for name, learned in LEARNED.items() if learned.rules])
def test_each_correction_names_one_written_rule(name):
    cls, slot = name.split(".")
    written = rule_names(SCIENCE.slots(cls)[slot])
    stale = [rule for rule in LEARNED[name].rules if written.count(rule) != 1]
    assert not stale, "run training/science_slots.py, and give rules of one wording a `says` each"


def test_rules_that_a_domain_overrides_keep_their_written_weights(tmp_path):
    domain = domain_from(tmp_path, "imports: [science]\nslots: {event.name: {find: [{in: title, weight: 5}]}}")
    assert {rule.partition(":")[0] for rule in LEARNED["event.name"].rules} == {"find", "weigh"}
    assert {rule.partition(":")[0] for rule in domain.slots("event")["name"].learned.rules} == {"weigh"}
