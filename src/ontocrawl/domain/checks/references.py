"""Checks that the names in a domain refer to something, and that its rules make sense together."""

from collections import Counter
from collections.abc import Iterator

from ontocrawl.domain.checks.names import Names
from ontocrawl.domain.concepts import CONCEPT_CONDITIONS
from ontocrawl.domain.patterns import pattern_fault
from ontocrawl.domain.problems import DomainProblem, Path, unknown
from ontocrawl.domain.schema import (
    ASSOCIATE,
    SITE,
    Adjustment,
    Agent,
    Area,
    Case,
    Class,
    Conditions,
    Slot,
    Spec,
    Template,
)
from ontocrawl.domain.tree import ancestry, slot_needs
from ontocrawl.plugins import bundled
from ontocrawl.values import TYPES, key
from ontocrawl.values.types import names_a_type

#: What a record's field can be besides a value type or a part of the value.
RECORD_SOURCES = ("label", "heading", "link", "choice")
#: The columns that every exported entity has.
#: `export` takes these words in the place of a class.
RESERVED_CLASSES = ("pages", "documents", "warc")
RESERVED_SLOTS = ("id", "class", "is_a", "pages", "sources", "confidence", "changed", SITE, ASSOCIATE)
#: Checking and reading take time with the product of these.
MOST_ENTRIES = {"classes": 2000, "slots": 5000, "cases": 10_000}
LONGEST_LINEAGE = 50


def concepts_used(spec: Spec) -> set[str]:
    checker = Checker(spec, dict(spec))
    for _ in checker.problems():
        pass
    return checker.concepts_seen


class Checker(Names):
    """Checks a domain's references and rules."""

    def problems(self) -> Iterator[DomainProblem]:
        """Yield the problems of every entry."""
        for section, most in MOST_ENTRIES.items():
            if len(names := list(self.declared[section])) > most:
                yield DomainProblem((section, names[most]), f"more than {most:,} {section}; keep those that you need")
                return
        for name, cls in self.spec.classes.items():
            yield from self._class(("classes", name), name, cls)
        for name, synonyms in self.spec.concepts.items():
            if not synonyms or not all(map(key, synonyms)):
                yield DomainProblem(("concepts", name), f'"{name}" needs synonyms, each with a letter or digit')
        for name, slot in self.spec.slots.items():
            yield from self._slot(("slots", name), name, slot)
        for name, case in self.spec.cases.items():
            yield from self._case(("cases", name), case)
        for name, agent in self.spec.agents.items():
            yield from self._agent(("agents", name), agent)

    def _class(self, path: Path, name: str, cls: Class) -> Iterator[DomainProblem]:
        if not name.isidentifier() or name in RESERVED_CLASSES:
            advice = f"use letters, digits and underscores, and none of {', '.join(RESERVED_CLASSES)}"
            yield DomainProblem(path, f'"{name}" can\'t name a class; {advice}')
        yield from self._classes((*path, "is_a"), cls.is_a)
        if cls.is_a and name in ancestry(self.spec, cls.is_a):
            yield DomainProblem((*path, "is_a"), f'"{name}" is its own ancestor; remove one is_a')
        elif len(ancestry(self.spec, name)) > LONGEST_LINEAGE:
            yield DomainProblem(
                (*path, "is_a"), f'"{name}" is more than {LONGEST_LINEAGE} classes deep; flatten the tree'
            )
        yield from self._classes((*path, "absorbs"), *cls.absorbs)
        yield from self._classes((*path, "absorbs_lists"), *cls.absorbs_lists)
        if cls.default and name not in ancestry(self.spec, cls.default)[1:]:
            below = [other for other in self.declared["classes"] if name in ancestry(self.spec, other)[1:]]
            yield unknown((*path, "default"), "subclass", cls.default, below)
        for option in ("told_apart_by", "identified_by", "known_by"):
            used = [slot for group in getattr(cls, option) for slot in group if slot not in (SITE, ASSOCIATE)]
            yield from self._slots((*path, option), name, used)
        yield from self._slots((*path, "differs_by"), name, cls.differs_by)
        if "also_called" in cls.model_fields_set:
            yield from self._slots((*path, "also_called"), name, [slot for group in cls.also_called for slot in group])
        if community := cls.community:
            yield from self._slots((*path, "community"), name, list(filter(None, (community.of, community.when))))
            makers = [self.spec.slots.get(f"{owner}.{community.of}") for owner in ancestry(self.spec, name)]
            for member in {slot.type for slot in makers if slot and slot.type in self.spec.classes}:
                yield from self._slots((*path, "community", "show"), member, community.show)
            if any(slot and not (slot.many and slot.type in self.spec.classes) for slot in makers):
                yield DomainProblem((*path, "community"), f'"{community.of}" must be a relation with `many: true`')
        yield from self._slots((*path, "show"), name, cls.show)
        yield from self._slots(
            (*path, "bibtex"), name, [slot for field, slot in cls.bibtex.items() if field != "entry"]
        )
        if calendar := cls.calendar:
            used = [calendar.start, calendar.end, calendar.time, calendar.status]
            used += [*calendar.title, *calendar.location, *calendar.dates]
            yield from self._slots((*path, "calendar"), name, used)

    def _slot(self, path: Path, full_name: str, slot: Slot) -> Iterator[DomainProblem]:
        cls, _, name = full_name.partition(".")
        if not name.isidentifier():
            example = (
                f"{cls if name else next(iter(self.declared['classes']), 'fair')}.{key(name or cls).replace(' ', '_')}"
            )
            yield DomainProblem(
                path, f'"{full_name}": write CLASS.SLOT in letters, digits and underscores, as in {example}'
            )
            return
        if name in RESERVED_SLOTS:
            yield DomainProblem(
                path, f'"{full_name}": write CLASS.SLOT, where SLOT is none of {", ".join(RESERVED_SLOTS)}'
            )
            return
        yield from self._classes(path, cls)
        if (slot.type is None) == (slot.from_ is None):
            yield DomainProblem(path, f'"{full_name}" needs either "type" or "from"')
        yield from self._known((*path, "type"), "type", [slot.type], [*TYPES, "choice", *self.declared["classes"]])
        if (slot.type == "choice") != bool(slot.choices):
            yield DomainProblem(path, f'"{full_name}": "type: choice" and "choices" go together; add the other')
        if slot.type in self.spec.classes and not names_a_type(slot.type, self.spec.classes):
            yield from self._slots((*path, "named_by"), slot.type, [slot.named_by])
            yield from self._slots((*path, "inverse"), slot.type, [slot.inverse])
        for relation, _, given in (written.partition(".") for written in slot.inherits):
            yield from self._slots((*path, "inherits"), cls, [relation])
            target = self.spec.slots.get(self._slots_of(cls).get(relation, ""), slot).type
            if target in self.spec.classes and given:
                yield from self._slots((*path, "inherits"), target, [given])
        for choice, concepts in slot.choices.items():
            yield from self._concepts((*path, "choices", choice), concepts)
        bare = Counter(key(choice) for choice, concepts in slot.choices.items() if not concepts)
        if unclear := [c for c, concepts in slot.choices.items() if not concepts and (bare[key(c)] > 1 or not key(c))]:
            advice = "signs don't count, so name concepts for them, or use `type: text`"
            yield DomainProblem(
                (*path, "choices"), f"{', '.join(unclear[:5])} can't be told apart by their words; {advice}"
            )
        yield from self._concepts((*path, "cut_at"), slot.cut_at)
        yield from self._concepts((*path, "other_lists"), slot.other_lists)
        yield from self._concepts((*path, "not_fields"), slot.not_fields)
        yield from self._known(
            (*path, "listed_on"),
            "class",
            slot.listed_on,
            ["any", "list", *(cls + end for cls in self.declared["classes"] for end in ("", "_list"))],
        )
        yield from self._known((*path, "also_on"), "class", slot.also_on, ["list", *self.declared["classes"]])
        if slot.implied:
            yield from self._slots((*path, "implied", "owner"), slot.type, slot.implied.owner)
        if cards := slot.cards:
            for choice, concepts in cards.choices.items():
                yield from self._concepts((*path, "cards", "choices", choice), concepts)
            for option in ("vague", "current", "people", "links", "not_links"):
                yield from self._concepts((*path, "cards", option), getattr(cards, option))
            yield from self._known((*path, "cards", "past"), "choice", [cards.past], cards.choices)
        for keys, others in slot_needs(slot).items():
            yield from self._slots((*path, *keys), cls, others)
        if name in self._circular(cls):
            yield DomainProblem(path, f'"{full_name}" depends on itself through other slots; remove one such reference')
        source = self.spec.slots.get(self._slots_of(cls).get(slot.from_ or "", ""), slot)
        kind = TYPES[source.type] if source.type and names_a_type(source.type, self.spec.classes) else None
        if kind:
            yield from self._known((*path, "take"), "part", [slot.take], kind.parts)
        sources = [*RECORD_SOURCES, *TYPES, *(kind.parts if kind else ())]
        yield from self._known((*path, "record"), "kind of field", slot.record.values(), sources)
        for section, rules in (("find", slot.find), ("weigh", slot.weigh)):
            for place, rule in enumerate(rules):
                yield from self._rule(
                    (*path, section, place), rule, (*kind.traits, *sorted(kind.roles)) if kind else None
                )

    def _rule(self, path: Path, rule: Adjustment, traits: tuple[str, ...] | None) -> Iterator[DomainProblem]:
        yield from self._conditions(path, rule, traits)
        yield from self._conditions((*path, "unless"), rule.unless, traits)
        if isinstance(rule, Template):
            yield from self._concepts((*path, "list_under"), rule.list_under)
            if rule.front_matter is not None:
                parts = bundled("span_finders", "front_matter")
                yield from self._known((*path, "front_matter"), "part", [rule.front_matter], parts)

    def _conditions(
        self, path: Path, conditions: Conditions, traits: tuple[str, ...] | None
    ) -> Iterator[DomainProblem]:
        for option in CONCEPT_CONDITIONS:
            yield from self._concepts((*path, option), getattr(conditions, option))
        yield from self._known((*path, "beside"), "type", conditions.beside, TYPES)
        if traits is not None:
            yield from self._known((*path, "is"), "trait", conditions.is_, [*traits, "struck", "ended", "ongoing"])
        for option in ("pattern", "line"):
            if (pattern := getattr(conditions, option)) is not None and (fault := pattern_fault(pattern)):
                yield DomainProblem((*path, option), fault)

    def _case(self, path: Path, case: Case) -> Iterator[DomainProblem]:
        cls, role = case.gives.class_, case.gives.role
        yield from self._classes((*path, "gives", "class"), cls)
        if cls is None and role not in ("garbage", "message"):
            yield DomainProblem((*path, "gives"), '"class" is missing; only garbage and messages need none')
        for name, area in case.areas():
            yield from self._area((*path, name), cls, area)
        yield from self._slots((*path, "slot"), cls, case.slot)
        for name, area in case.slot.items():
            yield from self._area((*path, "slot", name), cls, area)

    def _area(self, path: Path, cls: str | None, area: Area) -> Iterator[DomainProblem]:
        for option in ("concepts", "any", "none"):
            yield from self._concepts((*path, option), getattr(area, option))
        yield from self._known((*path, "count"), "concept or type", area.count, [*self.declared["concepts"], *TYPES])
        yield from self._known((*path, "entries"), "type or slot", area.entries, [*TYPES, *self.spec.slots])
        yield from self._slots((*path, "slots"), cls, area.slots)
        yield from self._slots((*path, "lacks"), cls, area.lacks)
        if area.pattern is not None and (fault := pattern_fault(area.pattern)):
            yield DomainProblem((*path, "pattern"), fault)

    def _agent(self, path: Path, agent: Agent) -> Iterator[DomainProblem]:
        yield from self._classes((*path, "class"), agent.cls)
        yield from self._classes((*path, "via"), *agent.via)
        for option, names in agent.wants:
            if option == "named_like":
                yield from self._known((*path, "wants", option), "type", names, TYPES)
            else:
                yield from self._concepts((*path, "wants", option), names)
