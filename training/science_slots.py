"""Fits the corrections of the science domain's rules: python training/science_slots.py [--validate]

It gathers the tune splits with the rules as they are written, and fits each labelled slot on the rival values that
settling kept. With --validate it writes nothing, and prints how often each setting is right on sites it did not see.
"""

import sys
import tempfile
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from shutil import copytree, ignore_patterns
from typing import Any
from zlib import crc32

from sqlalchemy import select

from ontocrawl import crawl
from ontocrawl.agents.extractor import rule_names
from ontocrawl.agents.reasons import rule_name
from ontocrawl.domain import Domain, load_domain
from ontocrawl.domain.loading.files import SHIPPED
from ontocrawl.domain.loading.model_files import SLOT_MODEL_FILE
from ontocrawl.learn.slots.regression import Contest, fit_weights
from ontocrawl.models.slot_model import LearnedSlot, SlotModel
from ontocrawl.settle.site.format_support import with_formats_learned
from ontocrawl.settle.site.grouping import Site
from ontocrawl.settle.site.whole import Whole
from ontocrawl.settle.values.choosing import choose
from ontocrawl.store import Database
from ontocrawl.store.access.readings import pages_of_hosts
from ontocrawl.store.schema.crawl import urls

sys.path.append(str(Path(__file__).parent.parent / "benchmarks"))
import corpus

compare = corpus.tool("compare")

#: How much a thing of each set counts. The rules were written on the last two, so they look too good there.
IMPORTANCE = {"science-wide": 1.0, "science": 0.5, "wikicfp": 0.05}
PENALTY, FOLDS = 1.0, 5
#: A smaller correction is left out.
SMALLEST = 0.05
#: Each set's archive, and the class that each of its files labels.
LABELS = {"events": "event", "researchers": "person", "articles": "publication"}
SETS = {"science-wide": ("web", LABELS), "science": ("web", LABELS), "wikicfp": ("calls", {"calls": "event"})}

Row = dict[str, Any]


@dataclass(frozen=True, slots=True)
class Field:
    """A label's key, how a value is compared with it, and the part of a compound value that it is about."""

    key: str
    same: Callable[[Any, Any], bool] = compare.equal
    part: str | None = None

    def wanted(self, label: Row) -> list[Any]:
        given = label[self.key] if isinstance(label[self.key], list) else [label[self.key]]
        return [value for value in (*given, *label.get("also_ok", {}).get(self.key, ())) if value is not None]

    def accepts(self, value: Any, label: Row) -> bool:
        value, wanted = value.get(self.part) if self.part else value, self.wanted(label)
        return any(self.same(value, other) for other in wanted) if value else not wanted


#: The slots of one value that the corpus labels. The entries of a list have no rivals, and a fit gains them nothing.
FIELDS = {
    "event.name": [Field("name", compare.same_name)],
    "event.acronym": [Field("acronym", compare.same_acronym)],
    "event.stated_year": [Field("start_date", lambda year, day: day.startswith(str(year)))],
    "event.dates": [Field("start_date", part="start"), Field("end_date", part="end")],
    "event.place": [Field("city", compare.same_city, "city"), Field("country", part="country")],
    "event.deadline": [Field("deadline", part="end")],
    "event.notification": [Field("notification", part="end")],
    "event.camera_ready": [Field("camera_ready", part="end")],
    "event.colocated_with": [Field("colocated_with", compare.same_acronym)],
    "event.contact_email": [Field("contact_email", compare.same_email)],
    "person.name": [Field("name", compare.same_person)],
    "person.position": [Field("position")],
    "person.affiliation": [Field("affiliation", compare.same_institution)],
    "person.email": [Field("email", compare.same_email)],
    "publication.name": [Field("title", compare.similar)],
    "publication.year": [Field("year")],
}
#: A page may state these although its label has none.
OPTIONAL = ("event.stated_year", "publication.year")


@dataclass(frozen=True, slots=True)
class LabelledContest:
    """The rival values of one slot of one labelled thing."""

    slot: str
    corpus: str
    site: str
    contest: Contest


def wholes_in(archive: Path, file: str, domain: Domain) -> dict[str, Whole]:
    """Gather an archive into a file, and return the whole of each page, by its address."""
    crawl.gather(crawl.Plan(sources=[archive], workers=1), file, domain=domain)
    with Database(file) as database, database.connect() as connection:
        hosts = pages_of_hosts(connection, connection.scalars(select(urls.c.host).distinct()).all())
    read = ([page.unpacked() for page in pages] for pages in hosts.values())
    sites = (Site(with_formats_learned(pages, domain), domain) for pages in read)
    return {compare.address(page.url): whole for site in sites for page, whole in site.whole_of.items()}


def contests_of(whole: Whole, label: Row, name: str) -> Iterator[LabelledContest]:
    """Yield a contest for each slot that has candidates and a sure label."""
    slots = whole.domain.slots(whole.exact_class)
    chosen = choose(whole.domain, whole.exact_class, whole.sources, single_only=True)
    for own, rivals in chosen.items():
        slot, fields = slots[own], FIELDS.get(slots[own].full_name, ())
        if not fields or any(label.get(field.key, compare.UNSURE) == compare.UNSURE for field in fields):
            continue
        if slot.full_name in OPTIONAL and not fields[0].wanted(label):
            continue
        if any(rivals[0] in chosen.get(other or "", ()) for other in (slot.rules.otherwise, slot.rules.postponed_by)):
            continue  # another slot's rules gave the value
        written = rule_names(slot)
        contest = Contest(
            odds=[rival.weight - slot.rules.least for rival in rivals],
            features=[[rule for rule in map(rule_name, rival.reasons) if rule in written] for rival in rivals],
            right=[all(field.accepts(rival.value, label) for field in fields) for rival in rivals],
        )
        yield LabelledContest(slot.full_name, name, label.get("site") or label["url"], contest)


def labelled_contests() -> Iterator[LabelledContest]:
    with tempfile.TemporaryDirectory() as work:
        folder = copytree(SHIPPED / "science", Path(work) / "unfitted", ignore=ignore_patterns(SLOT_MODEL_FILE))
        domain = load_domain(folder)
        for name, (archive, files) in SETS.items():
            wholes = wholes_in(corpus.path(f"{name}/tune/{archive}.warc.gz"), f"{work}/{name}.db", domain)
            for file, cls in files.items():
                for label in corpus.rows(f"{name}/tune/{file}.jsonl"):
                    found = (wholes.get(compare.address(url)) for url in label.get("urls") or [label["url"]])
                    if whole := next((whole for whole in found if whole and domain.is_a(whole.cls, cls)), None):
                        yield from contests_of(whole, label, name)


def corrections(labelled: Sequence[LabelledContest], penalty: float, importance: Row) -> dict[str, dict[str, float]]:
    """Return what is to be added to each rule's weight, by slot."""
    contests = defaultdict(list)
    for one in labelled:
        contests[one.slot].append(replace(one.contest, importance=importance[one.corpus]))
    return {slot: fit_weights(own, penalty) for slot, own in sorted(contests.items())}


def is_won(contest: Contest, gains: dict[str, float]) -> bool:
    """Return whether a right value wins with these corrections, or none does where none is right."""
    odds = [
        own + sum(gains.get(rule, 0) for rule in rules)
        for own, rules in zip(contest.odds, contest.features, strict=True)
    ]
    return contest.right[odds.index(max(odds))] if max(odds) >= 0 else not any(contest.right)


def validate(labelled: Sequence[LabelledContest]) -> None:
    """Print the share of each set's choices that are right in cross-validation by site."""
    folds = [[one for one in labelled if crc32(one.site.encode()) % FOLDS == fold] for fold in range(FOLDS)]
    for penalty, old in [(1e6, 0), *((penalty, old) for penalty in (0.5, 1, 2, 4) for old in (0, 0.5, 1))]:
        won = defaultdict(list)
        for held in folds:
            rest = [one for fold in folds if fold is not held for one in fold]
            gains = corrections(rest, penalty, IMPORTANCE | {"science": old})
            for one in held:
                won[one.corpus].append(is_won(one.contest, gains.get(one.slot, {})))
        shares = (f"{name} {sum(own)}/{len(own)}" for name, own in sorted(won.items()))
        print(f"penalty {penalty:g}, science counts {old:g}:", *shares)


def write(gains: dict[str, dict[str, float]]) -> None:
    """Replace the rules' corrections in the shipped model, and keep whatever else it has."""
    path = SHIPPED / "science" / SLOT_MODEL_FILE
    slots = SlotModel.model_validate_json(path.read_text()).slots if path.exists() else {}
    for slot, own in gains.items():
        rules = {rule: round(gain, 2) for rule, gain in sorted(own.items()) if abs(gain) >= SMALLEST}
        slots[slot] = slots.get(slot, LearnedSlot()).model_copy(update={"rules": rules})
    path.write_text(SlotModel(slots=slots).to_json() + "\n")


def main() -> None:
    labelled = list(labelled_contests())
    if "--validate" in sys.argv:
        validate(labelled)
    else:
        write(corrections(labelled, PENALTY, IMPORTANCE))


if __name__ == "__main__":
    main()
