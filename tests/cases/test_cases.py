"""Regression cases: each folder holds a `page.html`, and a `case.json` with the values that must come out of it.

`case.json` names a shipped domain, or "domain" for the folder of that name beside it. Each entry of `expect` must
match one exported row of `class`: null means that the slot is empty, and a list is compared in any order.
"""

import json
from pathlib import Path

import pytest

import ontocrawl

HERE = Path(__file__).parent
CASES = [pytest.param(path.parent, id=path.parent.name) for path in sorted(HERE.glob("*/case.json"))]


def comparable(value):
    if isinstance(value, list):
        return sorted(entry["name"] if isinstance(entry, dict) else entry for entry in value) or None
    return value


@pytest.mark.parametrize("folder", CASES)
def test_case(folder, tmp_path):
    case = json.loads((folder / "case.json").read_text(encoding="utf-8"))
    domain = folder / "domain" if case["domain"] == "domain" else case["domain"]
    ontocrawl.gather(folder, domain=domain, db=tmp_path / "case.db", workers=1)
    with ontocrawl.KnowledgeBase(tmp_path / "case.db") as base:
        rows = list(base.entities(case["class"]))
    for expected in case["expect"]:
        wanted = {slot: comparable(value) for slot, value in expected.items()}
        assert wanted in [{slot: comparable(row.get(slot)) for slot in expected} for row in rows], case["kind"]
