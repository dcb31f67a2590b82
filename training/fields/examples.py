"""Turns the corpus's `tune` pages into contests: a slot's proposals on one page, with the right ones marked.

Each page is read as it was served, and again without its markup. The corpus labels few kinds of field, so further
slots are made up for each page: from what its markup states, from its own labels, and from fields that it can't have.
"""

import json
import random
import re
import sys
import tempfile
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
from invented import invent

from ontocrawl.agents.context import Candidate, PageContext
from ontocrawl.agents.extractor import Extractor
from ontocrawl.agents.ranking.features import describe
from ontocrawl.agents.ranking.lines import promising_lines
from ontocrawl.agents.ranking.proposals import proposals_for
from ontocrawl.agents.ranking.ranker import extents_of, groups_of
from ontocrawl.domain import load_domain
from ontocrawl.domain.default_templates import NAMING_TYPES
from ontocrawl.domain.default_words import other_wordings
from ontocrawl.layout import layout_of
from ontocrawl.layout.labels import Tie
from ontocrawl.page import OWN_REGIONS, parse
from ontocrawl.page.markup import markup_of
from ontocrawl.text.folding import key
from ontocrawl.text.word_lists import word_list
from ontocrawl.values import TYPES
from ontocrawl.values.found import part_of

sys.path.append(str(Path(__file__).parents[2] / "benchmarks"))
import corpus

scorer = corpus.tool("fields")

#: Slots whose right values the markup gives, by their paths in the main item: name, type, whether many.
FROM_MARKUP = {
    "publisher.name": ("publisher", "name", False),
    "dateModified": ("last_updated", "date", False),
    "description": ("summary", "text", False),
    "keywords": ("tags", "text", True),
    "articleSection": ("section", "text", False),
    "commentCount": ("comment_count", "number", False),
    "nutrition.calories": ("calories", "number", False),
    "nutrition.proteinContent": ("protein", "text", False),
    "recipeInstructions.text": ("steps", "text", True),
}
#: Slots that pages about other things don't fill.
ALIEN = {
    "salary": "money", "rent": "money", "bedrooms": "number", "population": "number", "architect": "person_name",
    "coach": "person_name", "warranty": "text", "transmission": "text", "serial_number": "text", "colour": "text",
    "landlord": "name", "airline": "name", "deadline": "date", "founded": "date", "flight_duration": "duration",
    "wingspan": "quantity", "ticket_link": "url",
}  # fmt: skip
#: How many slots of each kind are made up for a page: a page of few labelled sites gives more.
MARKUP_SLOTS, ALIEN_SLOTS, LABEL_SLOTS, LABEL_SLOTS_OF_FEW = 2, 1, 1, 4
INVENTED_PAGES = 1200
#: A slot that labels have taught gets thorough proposals, so the model also sees one in so many contests that way.
THOROUGH_STEP = 4
_LABEL = re.compile(r"[A-Za-z]{3,}(?: [A-Za-z]{2,}){0,2}")
_TYPED = ("date", "money", "duration", "phone", "email", "number", "time", "quantity")


@dataclass
class Contest:
    """`kind` is `described`, `plain` or `made up`. `matches` has, for each proposal, the label that it fits, or -1."""

    is_thorough: bool
    set: str
    site: str
    url: str
    kind: str
    slot: str
    many: bool
    labels: list
    rows: np.ndarray
    #: What the slot's written adjustments add to each score.
    offsets: np.ndarray
    values: list
    matches: np.ndarray
    groups: list
    extents: list
    #: The same contest among the slot's promising lines. A line is right if a right proposal stands there.
    lines: "Contest | None" = None


def set_folders() -> list[Path]:
    """Return the folders of the corpus's sets whose pages present one thing each."""
    return [one for one in sorted(corpus.path("fields").iterdir()) if one.is_dir() and one.name not in scorer.LISTINGS]


def all_contests(thorough: list[Contest] | None = None) -> list[Contest]:
    """Return the contests that the model of values is fitted on. `thorough` saves reading those again."""
    return read_contests(is_thorough=False) + (thorough or read_contests(is_thorough=True))[::THOROUGH_STEP]


def read_contests(is_thorough: bool) -> list[Contest]:
    """Return the contests of all those sets, and of invented pages."""
    of_sets = [contest for folder in set_folders() for contest in contests_of(folder, is_thorough)]
    return of_sets + invented_contests(INVENTED_PAGES, is_thorough)


def contests_of(folder: Path, is_thorough: bool) -> list[Contest]:
    """Return all contests of one set of the corpus."""
    with tempfile.TemporaryDirectory() as work:
        one, contests = scorer.Set(folder, "tune", Path(work)), []
        domain, labels = load_domain(one.domain()), {scorer.address(label["url"]): label for label in one.labels}
        for url, kind, body in scorer.warc.responses(one.archive):
            if label := labels.get(scorer.address(url)):
                served, plain = parse(body, url, kind), parse(scorer.MARKUP.sub(b"", body), url, kind)
                about = is_thorough, one.name, label["site"], url
                contests += _labelled(PageContext(served, domain), one, label, (*about, "described"))
                contests += _labelled(PageContext(plain, domain), one, label, (*about, "plain"))
                contests += _made_up(served, plain, one, Path(work), (*about, "made up"))
    return contests


def _labelled(context, one, label, about):
    extractor = Extractor(context)
    for name, values in label["values"].items():
        if about[-1] == "described" or not values or name in label["visible"] or one.fields[name]["type"] == "url":
            yield contest(context, extractor, context.domain.slots(one.cls)[name], values, one.same(name), about)


def contest(context, extractor, slot, labels, same, about) -> Contest:
    proposals = proposals_for(context, slot, extractor.written(slot), is_thorough=about[0])
    if not proposals:
        nothing = np.zeros(0, np.float32)
        return Contest(*about, slot.name, slot.rules.many, labels, nothing, nothing, [], nothing, [], [])
    described = describe(context, slot, proposals)
    offsets = [
        sum(reason.gain for reason in extractor.adjustments(slot, Candidate(span[1], span[0].block, slot.type)))
        if span and not is_from_markup
        else 0
        for span, is_from_markup in zip(described.spans, described.is_from_markup, strict=True)
    ]
    values = [_exported(slot, proposal.found.value) for proposal in proposals]
    matches = [next((at for at, label in enumerate(labels) if v is not None and same(v, label)), -1) for v in values]
    numbers: dict[object, int] = {}
    groups = [numbers.setdefault(group, len(numbers)) for group in groups_of(context, described)]
    lists = (groups, extents_of(proposals, described)) if slot.rules.many else ([], [])
    offsets, matches = np.array(offsets, np.float32), np.array(matches)
    whole = Contest(*about, slot.name, slot.rules.many, labels, described.rows, offsets, values, matches, *lists)
    lines, rows = promising_lines(context, slot)
    right = {span[0].block: match for span, match in zip(described.spans, matches, strict=True) if span and match >= 0}
    of_lines = np.array([right.get(line, -1) for line in lines], int)
    return replace(whole, lines=replace(whole, rows=rows, offsets=np.zeros(len(rows), np.float32), matches=of_lines))


def _exported(slot, value):
    value = slot.kind.complete(value, None)
    return part_of(value, slot.part) if slot.part and value is not None else value


def _made_up(served, plain, one, work, about):
    chance = random.Random(served.url)
    stated, shown = list(_stated(served)), list(_shown(plain, one))
    is_few = one.name.startswith("swde")
    slots = chance.sample(stated, min(MARKUP_SLOTS, len(stated)))
    slots += chance.sample(shown, min(LABEL_SLOTS_OF_FEW if is_few else LABEL_SLOTS, len(shown)))
    slots += chance.sample(listed := list(_listed(plain)), min(1, len(listed)))
    words = plain.text.lower()
    aliens = [(name, kind, False, []) for name, kind in ALIEN.items() if name.partition("_")[0] not in words]
    slots += [] if is_few else chance.sample(aliens, min(ALIEN_SLOTS, len(aliens)))
    wanted = {name: (kind, many) for name, kind, many, _ in slots}
    context = PageContext(plain if chance.random() < 0.7 else served, domain_of(one.cls, wanted, work))
    return _written_down(context, one.cls, {name: texts for name, _, _, texts in slots}, about)


def domain_of(cls: str, slots: dict[str, tuple[str, bool]], work: Path):
    """Return a bare domain. Each slot has a type, and whether it takes many values."""
    entries = {f"{cls}.{name}": {"type": kind, "many": many} for name, (kind, many) in slots.items()}
    (work / "made").mkdir(exist_ok=True)
    (work / "made/domain.yaml").write_text(json.dumps({"classes": {cls: {}}, "slots": entries}))
    return load_domain(work / "made")


def invented_contests(count: int, is_thorough: bool) -> list[Contest]:
    with tempfile.TemporaryDirectory() as work:
        contests = []
        for page in map(invent, range(count)):
            context = PageContext(parse(page.html, page.url), domain_of(page.thing, page.slots, Path(work)))
            about = is_thorough, "invented", page.url, page.url, "made up"
            contests += _written_down(context, page.thing, page.values, about)
    return contests


def _written_down(context, cls, values, about):
    """Yield the contests of slots whose right values are given as the page writes them, if those are proposed."""
    extractor = Extractor(context)
    for name, texts in values.items():
        slot = context.domain.slots(cls)[name]
        read = (_exported(slot, found.value) for text in texts for found in slot.kind.in_text(text)[:1])
        labels = texts if slot.type in NAMING_TYPES else list(read)
        made = contest(context, extractor, slot, labels, lambda a, b: key(str(a)) == key(str(b)), about)
        if not texts or (made.matches >= 0).any():
            yield made


def _stated(page):
    for path, (name, kind, many) in FROM_MARKUP.items():
        if texts := [value.text for _, value in markup_of(page).lookup(f"main.{path}")]:
            yield name, kind, many, texts[0].split(",") if name == "tags" and len(texts) == 1 else texts


def _shown(page, one):
    """Yield a slot for each label that the page has once. It is named as the label, or by another word for that."""
    pairs = [pair for pair in layout_of(page).labels if pair.tie in (Tie.COLON, Tie.TERM, Tie.ROW)]
    labels = [page.text[slice(*pair.label)] for pair in pairs]
    for pair, label in zip(pairs, labels, strict=True):
        value, block = page.text[slice(*pair.value)], page.block_at(pair.label[0])
        is_field = block.region in OWN_REGIONS and len(block.text) < 100 and not block.level and len(value) < 80
        if is_field and _LABEL.fullmatch(label) and labels.count(label) == 1 and any(map(str.isalnum, value)):
            fitting = (k for k in _TYPED if any(f.end - f.start > 0.7 * len(value) for f in TYPES[k].in_text(value)))
            names = [label.lower(), *_HEADS.get(label.lower(), ())]
            name = random.Random(page.url + label).choice(names).replace(" ", "_")
            if name not in _RESERVED:
                yield name, next(fitting, "text"), False, [value]


def _listed(page):
    """Yield a slot of many values for each heading that has one list under it and nothing else."""
    sections = layout_of(page).sections
    names = [section.heading.text.strip(": ").lower() for section in sections]
    for section, name in zip(sections, names, strict=True):
        lines = page.blocks_in(section.start, section.end)
        holders = {line.item.parent if line.item and line.item.tag == "li" else None for line in lines}
        is_list = 3 <= len(lines) == len({line.item for line in lines}) <= 25 and len(holders) == 1 and all(holders)
        if is_list and _LABEL.fullmatch(name) and names.count(name) == 1 and name not in _RESERVED:
            yield name.replace(" ", "_"), "text", True, [line.text for line in lines]


def _heads() -> dict[str, list[str]]:
    heads: dict[str, list[str]] = {}
    for line in word_list("ontocrawl.domain", "wordings", "en"):
        head = re.split("[,:]", line)[0]
        for label in other_wordings(head, None).labels:
            heads.setdefault(label, []).append(head)
    return heads


_HEADS = _heads()
_RESERVED = ("id", "class", "is_a", "pages", "sources", "confidence", "changed", "name", "title", "headline")
