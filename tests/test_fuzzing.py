"""Keeps the targets in fuzzing/ working, without atheris."""

import runpy

import pytest
from gathering import ROOT

from ontocrawl.domain import load_domain
from ontocrawl.values import Found, ValueType

HARNESS = runpy.run_path(str(ROOT / "fuzzing" / "targets.py"))
TARGETS, seeds = HARNESS["TARGETS"], HARNESS["seeds"]


@pytest.mark.parametrize("name", TARGETS)
def test_a_target_passes_its_seeds(name):
    assert len(seeds(name)) > 1
    for seed in seeds(name):
        TARGETS[name](seed)


@pytest.mark.parametrize("seed", seeds("domains"), ids=lambda seed: seed[:20])
def test_the_seed_domains_are_sound(tmp_path, seed):
    (tmp_path / ("topics.txt" if seed.startswith(b"# topics") else "domain.yaml")).write_bytes(seed)
    assert load_domain(tmp_path)


def test_a_target_notices_a_broken_promise(monkeypatch):
    overlong = ValueType(lambda text: [Found(0, len(text) + 1, 2027)])
    monkeypatch.setitem(HARNESS["values"].__globals__, "value_type", lambda _: overlong)
    with pytest.raises(AssertionError, match="0:5 in a text of 4"):
        TARGETS["values"](b"2027")
