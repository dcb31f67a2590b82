"""python training/probabilities CACHE [SOURCE...]: refit the values' probabilities on the corpus's `tune` split.

It writes the general models and science's calibrations, and prints how reliable they are on what they did not see.
The folder CACHE keeps what was read of each source, so only the sources that you name, or that it lacks, are read.
Name `science science-wide` after a change to science's rules, and empty it after one to the ranker or the signs.
All of it takes about 25 minutes and needs `pip install lightgbm`; science alone takes two.
"""

import argparse
import json
from dataclasses import asdict
from functools import partial
from pathlib import Path

import outcomes
from fitting import fit_calibrations, fit_models
from reliability import held_out, report

from ontocrawl.domain import load_domain
from ontocrawl.domain.loading.files import SHIPPED
from ontocrawl.models.slot_model import LearnedSlot, SlotModel
from ontocrawl.settle.values import probability
from ontocrawl.settle.values.signs import ChoiceKind

SOURCES = {
    "described": lambda cache: outcomes.of_fields(outcomes.left_out_rankers(cache)),
    "plain": lambda cache: outcomes.of_fields(outcomes.left_out_rankers(cache), is_plain=True),
    "rules": lambda _: outcomes.of_fields(None),
    "listings": lambda _: outcomes.of_listings(),
    "contacts": lambda _: outcomes.of_contacts(),
    **{name: partial(lambda own, _: outcomes.of_science(own), name) for name in outcomes.SCIENCE},
}


def values_of(source: str, cache: Path, is_stale: bool) -> list[outcomes.JudgedValue]:
    path = cache / f"{source}.json"
    if is_stale or not path.exists():
        path.write_text(json.dumps(list(map(asdict, SOURCES[source](cache)))))
    return [outcomes.JudgedValue(**row) for row in json.loads(path.read_text())]


def write_calibrations(calibrations: dict[str, tuple[float, float]]) -> None:
    """Write science's calibrations beside what else its slots have learned."""
    path = SHIPPED / "science/slot_model.json"
    model = SlotModel.model_validate_json(path.read_bytes())
    domain = load_domain("science")
    for slot in (*(slot for cls in domain.classes for slot in domain.shown_slots(cls).values()), *domain.listings):
        of_kind = calibrations[ChoiceKind.WRITTEN_ENTRY if slot.rules.many else ChoiceKind.WRITTEN]
        if slot.rules.find or slot.rules.from_:
            update = {"calibration": calibrations.get(slot.full_name, of_kind)}
            model.slots[slot.full_name] = model.slots.get(slot.full_name, LearnedSlot()).model_copy(update=update)
    path.write_text(model.to_json() + "\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("cache", type=Path)
    parser.add_argument("stale", nargs="*", metavar="SOURCE", help=", ".join(SOURCES))
    given = parser.parse_args()
    if unknown := set(given.stale) - SOURCES.keys():
        parser.error(f"no source {min(unknown)}")
    given.cache.mkdir(exist_ok=True)
    by_source = {source: values_of(source, given.cache, source in given.stale) for source in SOURCES}
    values = [value for own in by_source.values() for value in own]
    models = fit_models(values)
    Path(probability.__file__).with_name(probability.MODEL_FILE).write_text(json.dumps(models, indent=1) + "\n")
    write_calibrations(fit_calibrations(models, [value for value in values if value.is_calibrated]))
    print(report(by_source, held_out(values)))


if __name__ == "__main__":
    main()
