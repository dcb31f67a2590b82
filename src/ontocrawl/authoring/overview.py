"""A domain at a glance."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping

from ontocrawl.domain import Domain
from ontocrawl.domain.loading.compiling import WrittenDomain
from ontocrawl.domain.loading.files import SECTIONS
from ontocrawl.domain.schema import Slot
from ontocrawl.errors import counted
from ontocrawl.text.inflection import singulars

LONGEST_DESCRIPTION = 80
#: A topic tree of more topics is shown to this depth only.
MANY_TOPICS, TOP_LEVELS = 120, 2

#: Text, and its style.
Line = tuple[str, str]


def census(written: WrittenDomain) -> str:
    sizes = {section: len(getattr(written.spec, section)) for section in SECTIONS}
    return tally(sizes | {"translations": len(written.spec.words)})


def tally(sizes: Mapping[str, int]) -> str:
    return ", ".join(counted(size, singulars(section)[0], section) for section, size in sizes.items() if size)


def overview(written: WrittenDomain, domain: Domain, only: str | None = None) -> Iterator[Line]:
    """Yield the lines that describe a domain; with `only`, that class with its inherited slots, and its subclasses."""
    cases = Counter(case.gives.class_ for case in written.spec.cases.values())
    by_default = {case["gives"]["class"] for case in written.defaults["cases"].values()}
    learned = {outcome.cls for model in domain.models for outcome in model.outcomes}
    slots: dict[str, list[tuple[str, Slot]]] = defaultdict(list)
    for full_name, slot in written.spec.slots.items():
        owner = full_name.partition(".")[0]
        slots[only if only and domain.is_a(only, owner) else owner].append((full_name, slot))
    for name, branch, stem in _tree({name: cls.is_a for name, cls in domain.classes.items()}, only):
        cls = domain.classes[name]
        notes = ["abstract"] * cls.abstract + [counted(cases[name], "case")] * bool(cases[name])
        notes += [f"document {kind}" for kind, entry in domain.spec.documents.items() if entry.gives.class_ == name]
        notes += ["default cases"] * (name in by_default) + ["trained"] * (name in learned)
        yield _noted(branch + name, notes, cls.description), "bold"
        for full_name, slot in slots[name]:
            yield stem + _slot_line(full_name, slot, "find" in written.defaults["slots"].get(full_name, ())), ""
    if only:
        return
    yield from [("", ""), ("Agents", "bold")] * bool(domain.agents)
    for name, agent in domain.agents.items():
        yield _noted(f"  {name}: {agent.cls}", [f"via {via}" for via in agent.via], agent.description), ""
    yield from _topics({name: topic.is_a for name, topic in domain.spec.topics.items()})
    yield from [("", ""), (census(written), "dim")]


def _slot_line(full_name: str, slot: Slot, has_defaults: bool) -> str:
    kind = slot.type or " of ".join(filter(None, (slot.take, slot.from_)))
    if slot.choices:
        kind = " | ".join(slot.choices)
    notes = [flag for flag in ("many", "personal", "internal") if getattr(slot, flag)]
    notes += [f"listed on {', '.join(slot.listed_on)}"] * bool(slot.listed_on)
    notes += ["default templates"] if has_defaults else [counted(len(slot.find), "template")] * bool(slot.find)
    return _noted(f".{full_name.partition('.')[2]}: {kind}", notes, "")


def _noted(text: str, notes: list[str], description: str) -> str:
    if len(description) > LONGEST_DESCRIPTION:
        description = description[: LONGEST_DESCRIPTION - 1] + "…"
    return text + f" ({', '.join(notes)})" * bool(notes) + f"  {description}" * bool(description)


def _topics(parents: Mapping[str, str | None]) -> Iterator[Line]:
    yield from [("", ""), ("Topics", "bold")] * bool(parents)
    shown = [
        (name, branch)
        for name, branch, _ in _tree(parents)
        if len(parents) <= MANY_TOPICS or len(branch) < TOP_LEVELS * len("├─ ")
    ]
    yield from ((f"  {branch}{name}", "") for name, branch in shown)
    if len(shown) < len(parents):
        yield f"  and {len(parents) - len(shown):,} further down", "dim"


def _tree(parents: Mapping[str, str | None], root: str | None = None) -> Iterator[tuple[str, str, str]]:
    """Yield each name in order, with the lines that lead to it and those that go on beneath it."""
    children: dict[str | None, list[str]] = defaultdict(list)
    for name, parent in parents.items():
        children[parent].append(name)
    pending = [(name, "", "") for name in ([root] if root else children[None][::-1])]
    while pending:
        name, branch, stem = pending.pop()
        yield name, branch, stem + ("│  " if children[name] else "   ")
        for at, child in enumerate(reversed(children[name])):
            pending.append((child, stem + ("├─ " if at else "└─ "), stem + ("│  " if at else "   ")))
