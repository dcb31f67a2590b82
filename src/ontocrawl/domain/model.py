"""A checked domain, arranged for reading and settling."""

import hashlib
import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cache, cached_property, lru_cache
from graphlib import TopologicalSorter
from itertools import chain
from typing import TYPE_CHECKING, Any, Self, TypeVar

from ontocrawl.domain import schema
from ontocrawl.domain.languages import Languages
from ontocrawl.domain.precision import demands_day, is_in_calendar
from ontocrawl.domain.relations import inheritance, inverse_pairs, qualifiers
from ontocrawl.domain.tree import ancestry, slot_needs
from ontocrawl.errors import OntocrawlError, suggestion
from ontocrawl.models.classifier import PageModel
from ontocrawl.models.slot_model import LearnedSlot, SiteTemplate, SlotModel
from ontocrawl.text.inflection import known_singular
from ontocrawl.values import TYPES, ValueType, key
from ontocrawl.values.types import names_a_type, value_type

if TYPE_CHECKING:
    from ontocrawl.lists import Wrapper

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class DomainSource:
    """A domain as plain data, for a worker process or the database. No `agents` means all of them."""

    name: str
    spec: str
    agents: tuple[str, ...] = ()

    @property
    def fingerprint(self) -> str:
        return hashlib.sha256(json.dumps([self.spec, self.agents]).encode()).hexdigest()[:16]

    def to_json(self) -> str:
        return json.dumps({"name": self.name, "spec": self.spec, "agents": self.agents})

    @classmethod
    def from_json(cls, text: str) -> Self:
        stored = json.loads(text)
        return cls(stored["name"], stored["spec"], tuple(stored["agents"]))


@dataclass(frozen=True, slots=True, eq=False)
class Slot:
    owner: str
    name: str
    rules: schema.Slot
    #: The name of the value type that recognises it; for a relation, that of the other class's naming slot.
    type: str
    #: The class at the other end, if the slot is a relation.
    target: str | None
    #: For a date, the least precise that it takes: `day`, `month` or `year`.
    precision: str = "day"
    learned: LearnedSlot = LearnedSlot()  # noqa: RUF009 (it is frozen)
    #: The full names of the slots that state the same relation from its other end.
    inverses: tuple[str, ...] = ()
    #: The kind of each field that its values have: those of its `record`, and those that qualify its inverses.
    fields: Mapping[str, str] = field(default_factory=dict)
    #: Where it inherits a value from: each a relation of its class, and a slot of the related thing.
    inherits: tuple[tuple[str, str], ...] = ()

    @property
    def full_name(self) -> str:
        """Its key among a domain's `slots`."""
        return f"{self.owner}.{self.name}"

    @property
    def recogniser(self) -> str:
        """The name of its value type, or of the variant for its precision."""
        return self.type if self.precision == "day" else f"{self.type}/{self.precision}"

    @property
    def kind(self) -> ValueType:
        return value_type(self.recogniser)

    @property
    def part(self) -> str | None:
        """What it holds of a compound value, such as the `end` of a date."""
        return self.rules.take or next(iter(self.kind.parts), None)

    def key(self, value: Any, record: Mapping[str, Any] | None = None) -> str:
        """What claims of the same value share. One date under two labels is two values."""
        label = record and next((record[name] for name, source in self.rules.record.items() if source == "label"), None)
        return f"{self.kind.key(value)} {key(label)}" if label else self.kind.key(value)


@lru_cache(maxsize=1024)
def parsed_wrapper(text: str, name: str = "the template") -> "Wrapper":
    """Return the wrapper in a text. Raise OntocrawlError, with `name` as the file's, if it is unsound."""
    from ontocrawl.lists import Wrapper

    return Wrapper.from_yaml(text, name)


class Domain:
    def __init__(self, source: DomainSource) -> None:
        self.source = source
        self.name = source.name
        self.spec = schema.Spec.model_validate_json(source.spec)
        self.classes = self.spec.classes
        #: The agents that run.
        self.agents = {name: agent for name, agent in self.spec.agents.items() if name in (source.agents or (name,))}
        self._owners = {agent.cls: name for name, agent in self.agents.items()}
        self._lineages = {name: ancestry(self.spec, name) for name in self.classes}
        self._slots: dict[str, dict[str, Slot]] = {}

    @cached_property
    def languages(self) -> Languages:
        """The words of its concepts in each language."""
        return Languages(self.spec.concepts, self.spec.words)

    @cached_property
    def models(self) -> list[PageModel]:
        return [PageModel.model_validate_json(text) for text in self.spec.models]

    @cached_property
    def templates(self) -> list[SiteTemplate]:
        """The templates that were taught for its classes, the latest folder's first."""
        return [one for model in self._slot_models[::-1] for one in model.templates if one.cls in self.classes]

    def with_slot_model(self, model: SlotModel) -> "Domain":
        """Return the domain that imports this one, and has learned a model."""
        spec = json.loads(self.source.spec) | {"slot_models": [*self.spec.slot_models, model.to_json()]}
        return Domain(replace(self.source, spec=json.dumps(spec)))

    @cached_property
    def _slot_models(self) -> list[SlotModel]:
        return [SlotModel.model_validate_json(text) for text in self.spec.slot_models]

    @cached_property
    def _learned(self) -> dict[str, LearnedSlot]:
        learned: dict[str, LearnedSlot] = {}
        for model in self._slot_models:
            for name, own in model.slots.items():
                learned[name] = own.upon(learned[name]) if name in learned else own
        return learned

    @cached_property
    def _inverses(self) -> dict[str, list[str]]:
        return inverse_pairs(self.spec)

    @cached_property
    def inner_names(self) -> tuple[str, ...]:
        """The concepts that name a site's parts and lists."""
        return tuple(name for agent in self.spec.agents.values() for name in (*agent.wants.parts, *agent.wants.lists))

    @cached_property
    def metadata_prefixes(self) -> set[str]:
        """What stands before the first dot in the names of the metadata fields that templates and cases ask for."""
        names = [name for slot in self.spec.slots.values() for template in slot.find for name in template.metadata]
        names += [name for case in self.spec.cases.values() for name in case.page.metadata]
        return {part.strip().lower().partition(".")[0] for name in names for part in name.split("+")}

    def lineage(self, cls: str) -> tuple[str, ...]:
        """The class, then its ancestors."""
        return self._lineages.get(cls, (cls,))

    def is_a(self, cls: str | None, ancestor: str) -> bool:
        return cls is not None and ancestor in self.lineage(cls)

    def subclasses(self, cls: str) -> list[str]:
        """The class and all below it."""
        return [name for name, line in self._lineages.items() if cls in line]

    def require_class(self, name: str) -> str:
        """The class that a user means, who may write it in the plural, with hyphens or by its agent's name."""
        wanted = name.strip().lower().replace("-", "_").replace(" ", "_")
        known = {agent: entry.cls for agent, entry in self.spec.agents.items()} | {c.lower(): c for c in self.classes}
        if found := known.get(wanted) or known.get(known_singular(wanted, known) or ""):
            return found
        raise OntocrawlError(f'the domain has no class "{name}"; {suggestion(name, self.classes)}')

    @property
    def only_class(self) -> str | None:
        """The class that all others are subclasses of, if there is one."""
        roots = [name for name, entry in self.classes.items() if entry.is_a is None]
        return roots[0] if len(roots) == 1 else None

    def inherited(self, cls: str, option: str, default: T) -> T:
        """A class's option, from the nearest class of its lineage that sets it."""
        entries = (self.classes[name] for name in self.lineage(cls) if name in self.classes)
        return next((getattr(entry, option) for entry in entries if option in entry.model_fields_set), default)

    def concrete(self, cls: str) -> str:
        """The class itself, or for an abstract one its default subclass."""
        while default := self.classes[cls].default:
            cls = default
        return cls

    def agent_for(self, cls: str | None) -> str | None:
        """The running agent that a class belongs to."""
        for name in self.lineage(cls or ""):
            if name in self._owners:
                return self._owners[name]
        return None

    def restates(self, case: str | None) -> bool:
        """Whether a case marks a page that presents its whole anew, and so stays content when it joins."""
        return case in self.spec.cases and self.spec.cases[case].restates

    def is_tended(self, cls: str | None) -> bool:
        """Whether things of the class are gathered: its agent runs, or the domain gives it none."""
        return bool(self.agent_for(cls)) or not any(self.is_a(cls, agent.cls) for agent in self.spec.agents.values())

    def slots(self, cls: str) -> dict[str, Slot]:
        """A class's slots, inherited ones first."""
        if cls not in self._slots:
            declared = self._declared_slots(cls).items()
            self._slots[cls] = {name: self._slot(owner, name) for name, (owner, r) in declared if not r.listed_on}
        return self._slots[cls]

    @cache  # noqa: B019
    def shown_slots(self, cls: str) -> dict[str, Slot]:
        """Those of a class's slots that users see."""
        return {name: slot for name, slot in self.slots(cls).items() if not slot.rules.internal}

    def inverses(self, slot: Slot) -> list[Slot]:
        """The slots that state a relation from its other end."""
        return [self._slot(*name.split(".", 1)) for name in slot.inverses]

    def past_choice(self, slot: Slot, record: Mapping[str, Any] | None) -> str | None:
        """The choice among the fields of a relation's value which says that it has ended, such as alumni."""
        ended = {end.rules.cards.past for end in (slot, *self.inverses(slot)) if end.rules.cards}
        choices = (value for name, value in (record or {}).items() if slot.fields.get(name) == "choice")
        return next((choice for choice in choices if choice in ended), None)

    @cached_property
    def listings(self) -> list[Slot]:
        """The slots whose values are the names of things that a page lists, and not values of one thing."""
        return [self._slot(*name.split(".", 1)) for name, rules in self.spec.slots.items() if rules.listed_on]

    def slots_below(self, classes: Iterable[str]) -> list[Slot]:
        """The slots with templates that a thing of one of the classes may turn out to have."""
        return list(dict.fromkeys(chain.from_iterable(map(self._slots_below, classes))))

    @cache  # noqa: B019
    def _slots_below(self, cls: str) -> list[Slot]:
        slots = (slot for sub in self.subclasses(cls) for slot in self.slots(sub).values())
        return [slot for slot in dict.fromkeys(slots) if slot.rules.find]

    @cache  # noqa: B019
    def list_labels(self, cls: str) -> frozenset[str]:
        """The concepts that compete to label the lists of a class."""
        rules = [slot.rules for slot in self.slots_below([cls]) if slot.type != "text"]
        labels = [template.list_under for slot in rules for template in slot.find]
        return frozenset(concept for group in (*labels, *(slot.other_lists for slot in rules)) for concept in group)

    def wrapper(self, name: str) -> "Wrapper":
        return parsed_wrapper(self.spec.wrappers[name], name)

    @cache  # noqa: B019
    def slots_in_order(self, cls: str) -> list[Slot]:
        """A class's slots, each after those that it depends on."""
        slots = self.slots(cls)
        needs = {name: [n for group in slot_needs(slot.rules).values() for n in group] for name, slot in slots.items()}
        return [slots[name] for name in TopologicalSorter(needs).static_order()]

    @cache  # noqa: B019
    def _declared_slots(self, cls: str) -> dict[str, tuple[str, schema.Slot]]:
        entries = [(full.partition(".")[0], full.partition(".")[2], rules) for full, rules in self.spec.slots.items()]
        return {
            name: (owner, rules) for line in self.lineage(cls)[::-1] for owner, name, rules in entries if owner == line
        }

    @cache  # noqa: B019 (a process has few domains, and a subclass must get the very same slot)
    def _slot(self, owner: str, name: str) -> Slot:
        slot = self._written_slot(owner, name)
        inverses = tuple(self._inverses.get(slot.full_name, ()))
        shared = dict(pair for other in inverses for pair in qualifiers(self.spec, self.spec.slots[other]).items())
        return replace(
            slot,
            learned=self._learned.get(slot.full_name, slot.learned),
            inverses=inverses,
            fields=shared | slot.rules.record,
            inherits=tuple(inheritance(self.spec, owner, slot.rules)),
        )

    def _written_slot(self, owner: str, name: str) -> Slot:
        rules = self.spec.slots[f"{owner}.{name}"]
        source, source_name = rules, name
        while origin := source.from_:
            source, source_name = self._declared_slots(owner)[origin][1], origin
        kind = source.type or "text"
        if kind == "date":
            needs_day = demands_day(source_name, source) or is_in_calendar(self.spec, owner, source_name)
            return Slot(owner, name, rules, kind, None, source.precision or ("day" if needs_day else "year"))
        if names_a_type(kind, self.classes) or kind not in self.classes:
            return Slot(owner, name, rules, kind, None)
        naming = self._declared_slots(kind)[source.named_by][1].type or "text"
        return Slot(owner, name, rules, naming if naming in TYPES else "text", kind)
