"""Reads the corpus's `tune` split as the product does, and notes each chosen value's signs and whether it is right."""

import json
import sys
import tempfile
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from io import BytesIO
from pathlib import Path
from unittest.mock import patch

from msgspec.structs import replace

from ontocrawl import crawl
from ontocrawl.agents import Reading
from ontocrawl.agents.context import PageContext
from ontocrawl.agents.extractor import Extractor
from ontocrawl.agents.ranking import ranker
from ontocrawl.agents.results import CLASS_SLOT
from ontocrawl.domain import load_domain
from ontocrawl.extraction.pages import read_page
from ontocrawl.extraction.things import things_on
from ontocrawl.models.trees import Trees
from ontocrawl.page import parse
from ontocrawl.settle.hosts import SettlingTask, settle_shard
from ontocrawl.settle.mentions.of_wholes import HEARSAY
from ontocrawl.settle.values import probability
from ontocrawl.settle.values.choosing import SourcePage, choose
from ontocrawl.settle.values.signs import ChoiceKind, class_signs, field_signs, signs_of
from ontocrawl.store import Database
from ontocrawl.store.access.own_domain import domain_of
from ontocrawl.store.access.readings import pages_of_hosts
from ontocrawl.store.access.shards import Shard
from ontocrawl.store.schema.knowledge import readings
from ontocrawl.store.structs import ReadPage

sys.path.extend(str(Path(__file__).parents[2] / folder) for folder in ("benchmarks", "training/fields"))
import contacts
import corpus
from values import family_of, fit

import examples

compare, fields, science, wide = map(corpus.tool, ("compare", "fields", "science", "wide"))

SCIENCE = ("science", "science-wide")


@dataclass
class JudgedValue:
    """A chosen value, or with no `kind` a right answer that was not given.

    `family` holds the sets that are left out together. `is_wanted` says whether the slot has a right answer there.
    """

    family: str
    site: str
    slot: str
    kind: str | None = None
    signs: dict[str, float] | None = None
    is_right: bool = False
    is_wanted: bool = True
    value: str = ""

    @property
    def is_calibrated(self) -> bool:
        """Whether it is a winner of a slot whose calibration science ships."""
        return self.family in SCIENCE and self.kind in (ChoiceKind.WRITTEN, ChoiceKind.WRITTEN_ENTRY)


class SignLog:
    """The signs of each choice that the product has made since `recording` began."""

    def __init__(self) -> None:
        self._seen, self._rivals = {}, {}

    @contextmanager
    def recording(self) -> Iterator[None]:
        def noting(slot, choices, pool):
            for choice, seen in zip(choices, signs_of(slot, choices, pool), strict=True):
                self._seen[self._name(slot, choice, choice.weight)] = seen
                self._rivals[self._name(slot, choice, choice.weight)] = choices
                yield seen

        with patch.object(probability, "signs_of", noting):
            yield

    def knows(self, slot, choice, discount=0.0) -> bool:
        return self._name(slot, choice, choice.weight + discount) in self._seen

    def with_losers(self, slot, winners):
        """Return the winners of a slot as `extract` gives them, and after a single one those that it beat."""
        if slot.rules.many or not winners:
            return winners
        losers = self._rivals[self._name(slot, winners[0], winners[0].weight)][1:]
        return [
            *winners,
            *(replace(c, value=c.value.get(slot.part)) if isinstance(c.value, dict) else c for c in losers),
        ]

    def outcome(self, about, slot, choice, is_right, is_wanted=True, discount=0.0) -> JudgedValue:
        kind, signs = self._seen[self._name(slot, choice, choice.weight + discount)]
        signs = {name: round(float(number), 3) for name, number in signs.items() if number}
        return JudgedValue(*about, slot.full_name, kind, signs, is_right, is_wanted, str(choice.value)[:80])

    def judged(self, about, slot, choices, labels, same, also=()) -> Iterator[JudgedValue]:
        """Yield the outcomes of a slot's choices. A value in `also` is right if single, and ignored in a list."""
        choices = [choice for choice in choices if choice.value is not None]
        if not all(self.knows(slot, choice) for choice in choices):
            return  # a date that was postponed has the probability that another slot gave it
        if slot.rules.many:
            won = [choice for choice in choices if choice.won]
            pairs, extra, _ = compare.pair(won, labels, lambda choice, label: same(choice.value, label))
            yield from (self.outcome(about, slot, choice, True) for choice, _ in pairs)
            wrong = (choice for choice in extra if not any(same(choice.value, other) for other in also))
            yield from (self.outcome(about, slot, choice, False) for choice in wrong)
            return
        if labels and not any(choice.won for choice in choices):
            yield JudgedValue(*about, slot.full_name)
        is_settled = False
        for choice in choices:
            is_right = any(same(choice.value, label) for label in (*labels, *also))
            if not is_settled:  # a loser's model gives its chance if the values before it are wrong
                yield self.outcome(about, slot, choice, is_right, bool(labels) or is_right)
            is_settled |= is_right

    @staticmethod
    def _name(slot, choice, weight):
        return slot.name, choice.url, choice.start, choice.end, choice.field, choice.quote, round(weight, 2)


def left_out_rankers(folder: Path) -> dict[str, Trees]:
    """Return for each family a ranker that never saw it. They are kept in `folder`, since they take ten minutes."""
    paths = {family_of(one.name): folder / f"{family_of(one.name)}.npz" for one in examples.set_folders()}
    if not all(path.exists() for path in paths.values()):
        contests = examples.all_contests()
        for family, path in paths.items():
            with path.open("wb") as file:
                fit([contest for contest in contests if family_of(contest.set) != family]).save(file)
    return {family: Trees.load(BytesIO(path.read_bytes())) for family, path in paths.items()}


def of_fields(rankers: dict[str, Trees] | None, is_plain: bool = False) -> Iterator[JudgedValue]:
    """Yield the outcomes on the pages that present one thing: by left-out rankers, or else by the default rules."""
    for one, domain in _sets(listings=False, is_fitted=rankers is not None):
        family = family_of(one.name)
        with patch.object(ranker, "value_model", lambda own=rankers and rankers[family]: own):
            pages = read_set(one, domain, is_plain)
        with (log := SignLog()).recording():
            things = list(things_on(pages, domain, one.cls))
        firsts = {compare.address(thing.url): thing for thing in reversed(things)}
        for label in one.labels:
            thing = firsts.get(compare.address(label["url"]))
            for name, values in label["values"].items():
                if not is_plain or not values or name in label["visible"] or one.fields[name]["type"] == "url":
                    choices, slot = thing.choices.get(name, ()) if thing else (), domain.slots(one.cls)[name]
                    yield from log.judged(
                        (family, label["site"]), slot, log.with_losers(slot, choices), values, one.same(name)
                    )


def of_listings() -> Iterator[JudgedValue]:
    """Yield the outcomes in the rows of listings. Rows are matched with labels as the corpus's scorer does it.

    Rows without a label are left aside: the scrapers that made the labels skip many a real meeting or opinion.
    """
    for one, domain in _sets(listings=True):
        slots, by_page = domain.slots(one.cls), defaultdict(list)
        with (log := SignLog()).recording():
            for thing in things_on(read_set(one, domain), domain, one.cls):
                by_page[compare.address(thing.url)].append({name: own[0] for name, own in thing.choices.items()})
        for label in one.labels:
            about, rows = (one.name, label["site"]), by_page[compare.address(label["url"])]
            for record in label["records"]:
                agreeing = [fields.agreeing(one, {n: c.value for n, c in row.items()}, record) for row in rows]
                if right := max(agreeing, key=len, default=[]):
                    row = rows.pop(agreeing.index(right))
                    yield from (log.outcome(about, slots[n], row[n], n in right) for n in record if n in row)


def read_set(one, domain, is_plain=False):
    urls = {compare.address(label["url"]) for label in one.labels}
    return [
        read_page(parse(fields.MARKUP.sub(b"", body) if is_plain else body, url, kind), domain, one.cls)
        for url, kind, body in fields.warc.responses(one.archive)
        if compare.address(url) in urls
    ]


def _sets(listings: bool, is_fitted: bool = True):
    with tempfile.TemporaryDirectory() as work:
        for one in fields.sets(corpus.path("fields") / "tune", Path(work), listings):
            spec = json.loads((path := one.domain() / "domain.yaml").read_text())
            spec["slots"] = {n: slot | ({} if is_fitted else {"fitted": False}) for n, slot in spec["slots"].items()}
            path.write_text(json.dumps(spec))
            yield one, load_domain(path.parent)


def of_contacts() -> Iterator[JudgedValue]:
    """Yield the outcomes of tourism's written rules on business pages."""
    labels, domain = {row["url"]: row for row in corpus.rows("contacts/records.jsonl")}, load_domain("tourism")
    slots = domain.slots("venue")
    for url, kind, body in corpus.responses("contacts/contacts.warc.gz"):
        if (row := labels.get(url)) and corpus.half(row["site"]) == "held-out":
            extractor = Extractor(PageContext(parse(body, url, kind), domain))
            claims = [c for name in ("location", "town", "phone", "email") for c in extractor.claims(slots[name])]
            with (log := SignLog()).recording():
                chosen = choose(domain, "venue", [SourcePage(ReadPage(0, 0, url, Reading(claims=tuple(claims))), 0.0)])
            for name, labelled in contacts.LABELS.items():
                if name != "email" or row["subset"] == "us_contact_pages":  # the others hardly label it
                    wanted, same = row["fields"].get(labelled, []), contacts.SAME.get(name, compare.equal)
                    yield from log.judged(("contacts", row["site"]), slots[name], chosen.get(name, ()), wanted, same)


def of_science(name: str) -> Iterator[JudgedValue]:
    """Yield the outcomes of the science domain on one of its two corpora."""
    with tempfile.TemporaryDirectory() as work:
        crawl.gather(crawl.Plan(sources=[corpus.path(f"{name}/tune/web.warc.gz")]), db := f"{work}/science.db")
        yield from of_gathered(name, db)


def of_gathered(name: str, db: str) -> Iterator[JudgedValue]:
    with Database(db) as database, database.connect() as connection:
        hosts = connection.scalars(readings.select().with_only_columns(readings.c.host).distinct()).all()
        domain, pages = domain_of(database), pages_of_hosts(connection, hosts)
    with (log := SignLog()).recording():
        tasks = (SettlingTask(Shard(host), pages[host], {}, [], True, {}) for host in hosts)
        rows = [row for task in tasks for row in settle_shard(domain, task).mentions]
    yield from _ScienceJudge(name, domain, [row.mention() for row in rows], log).outcomes()


class _ScienceJudge:
    """Compares the mentions of one corpus with its labels."""

    def __init__(self, name, domain, mentions, log) -> None:
        self.name, self.domain, self.mentions, self.log = name, domain, mentions, log
        self.by_key = {mention.key: mention for mention in mentions}

    def outcomes(self) -> Iterator[JudgedValue]:
        yield from self._presented("event", "events", science.EVENT_CORE | science.EVENT_MORE | science.EVENT_LISTS)
        yield from self._presented("person", "researchers", wide.PERSON)
        papers = {"name": compare.similar, "year": compare.equal, "authors": compare.same_person}
        yield from self._presented("publication", "articles", papers | {"affiliations": compare.same_institution})
        yield from self._members()
        yield from self._listed("project", "projects", compare.same_name, {})
        details = {"authors": compare.same_person, "year": compare.equal, "venue": compare.same_venue}
        yield from self._listed("publication", "citations", compare.similar, details)

    def _labels(self, file):
        exists = (corpus.path(f"{self.name}/tune") / f"{file}.jsonl").exists()
        return corpus.rows(f"{self.name}/tune/{file}.jsonl") if exists else []

    def _presented(self, cls, file, slots):
        shown = {compare.address(url): m for m in self.mentions if self.domain.is_a(m.cls, cls) for url in m.pages}
        for label in self._labels(file):
            urls = map(compare.address, label.get("urls") or [label["url"]])
            mention = next(filter(None, map(shown.get, urls)), None)
            if cls == "publication":  # another page may rightly supply the year that a document leaves out
                label = label | {"name": label["title"], "year": label["year"] or compare.UNSURE}
            if mention and label.get("type") in (*science.EVENT_TYPES, *science.ARTICLE_TYPES):
                yield from self._classes(label, mention.choices.get(CLASS_SLOT, ()))
            for name, same in slots.items():
                if label[name] != compare.UNSURE:
                    wanted = label[name] if isinstance(label[name], list) else [label[name]]
                    choices, slot = mention.choices.get(name, ()) if mention else (), self.domain.slots(cls)[name]
                    also, about = label.get("also_ok", {}).get(name, ()), (self.name, label["site"])
                    yield from self.log.judged(about, slot, choices, [v for v in wanted if v is not None], same, also)

    def _classes(self, label, choices):
        for choice in choices:
            is_right, signs = self.domain.is_a(choice.value, label["type"]), class_signs(choice, choices)
            yield JudgedValue(self.name, label["site"], CLASS_SLOT, ChoiceKind.CLASS, signs, is_right)
            if is_right:
                return

    def _members(self):
        slot = self.domain.slots("organization")["members"]
        for site, labels in science.grouped(self._labels("members"), "site").items():
            groups = (m for m in self.mentions if any(compare.address(site) in compare.address(u) for u in m.pages))
            members = {c.value: c for group in groups for c in group.choices.get("members", ()) if c.won}
            pairs, extra, _ = compare.pair(list(members.values()), labels, lambda c, v: science.same_member(c.value, v))
            yield from (self.log.outcome((self.name, site), slot, choice, False) for choice in extra)
            for choice, label in pairs:
                yield self.log.outcome((self.name, site), slot, choice, True)
                details = {"email": compare.same_email, "homepage": compare.same_url}
                details |= {} if label.get("ambiguous") else {"position": compare.equal}
                yield from self._fields(site, self.by_key[choice.target], label, details)

    def _listed(self, cls, file, same, details):
        on_page, listings = defaultdict(list), [slot for slot in self.domain.listings if slot.owner == cls]
        for mention in self.mentions:
            if not mention.presented and self.domain.is_a(mention.cls, cls) and "name" in mention.choices:
                on_page[compare.address(mention.choices["name"][0].url)].append(mention)
        for page, labels in science.grouped(self._labels(file), "page").items():
            for mention in on_page[compare.address(page)]:
                name, site = mention.choices["name"][0], labels[0]["site"]
                label = next((label for label in labels if same(name.value, label)), None)
                slot = next((slot for slot in listings if self.log.knows(slot, name, HEARSAY)), None)
                if slot and not (label and label.get("ambiguous")):
                    yield self.log.outcome((self.name, site), slot, name, bool(label), discount=HEARSAY)
                    yield from self._fields(site, mention, label or {}, details)

    def _fields(self, site, mention, label, details):
        """Yield the outcomes of a right entry's fields, where its label has them."""
        for name, same in details.items():
            slot, wanted = self.domain.slots(mention.cls)[name], label.get(name)
            if wanted and not (label.get("authors_truncated") and name == "authors"):
                for choice in mention.choices.get(name, ()):
                    is_right = any(same(choice.value, one) for one in (wanted if slot.rules.many else [wanted]))
                    about = self.name, site, slot.full_name
                    yield JudgedValue(*about, ChoiceKind.FIELD, field_signs(slot), is_right, value=str(choice.value))
