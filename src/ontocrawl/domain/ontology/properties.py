"""An ontology's properties as slots."""

from collections import defaultdict

from ontocrawl.domain.checks.references import RESERVED_SLOTS
from ontocrawl.domain.ontology.classes import DOMAINS, TOPS, Hierarchy
from ontocrawl.domain.ontology.draft import Entry, ImportDraft, identifier, pruned, unused
from ontocrawl.domain.ontology.graph import is_named
from ontocrawl.domain.ontology.value_types import naming_type, part_of_name, type_of_name, type_of_range
from ontocrawl.domain.terms import EXPORTED, VALUE_TYPE, local_name, spelled_out
from ontocrawl.late import late_compile
from ontocrawl.values import TYPES, key

RANGES = ("rdfs:range", "schema:rangeIncludes")
KINDS = ("owl:ObjectProperty", "owl:DatatypeProperty", "owl:FunctionalProperty", "rdf:Property")
MOST_CHOICES = 100

_HAS = late_compile(r"^has (?:an? |the )?(?=\S)")
_FILLERS = ("owl:someValuesFrom", "owl:allValuesFrom", "owl:onClass", "owl:onDataRange")


class Properties:
    """Turns an ontology's properties into slots. `names` has the name of each imported class, parents first."""

    def __init__(self, draft: ImportDraft, hierarchy: Hierarchy, names: dict[str, str]) -> None:
        self.draft, self.graph, self.hierarchy, self.names = draft, draft.graph, hierarchy, names
        #: The slot that each property became in each class that has it, inherited or not.
        self._slots: dict[str, dict[str, str]] = {}
        self._entries: dict[str, Entry | None] = {}

    def add_slots(self) -> None:
        """Add each class's slots to the draft, and note the properties that are left out."""
        by_owner = self._by_owner()
        for term, cls in self.names.items():
            parent = self.draft.classes[cls].get("is_a")
            self._slots[cls] = held = dict(self._slots[parent]) if parent else {}
            ancestors = self.hierarchy.ancestors(term)
            kind = naming_type([self.graph.words(ancestor) for ancestor in ancestors])
            if not parent or kind != self.draft.slots[held[""]]["type"]:
                held[""] = f"{cls}.name"
                self.draft.slots[held[""]] = {"type": kind}
            for owner in (*ancestors, TOPS[0]):
                for prop in by_owner.get(owner, ()):
                    if prop not in held:
                        self._add(cls, prop, held)
        self._pair_inverses()
        unseen = (prop for props in by_owner.values() for prop in props if prop not in self._entries)
        self.draft.leave_out("properties of classes that were left out", *unseen)

    def imported(self) -> list[str]:
        return [prop for prop, entry in self._entries.items() if entry]

    def _by_owner(self) -> dict[str, list[str]]:
        graph, owned = self.graph, defaultdict(list)
        annotations = dict.fromkeys(graph.of_type("owl:AnnotationProperty"))
        self.draft.leave_out("annotation properties", *(prop for prop in annotations if prop != VALUE_TYPE))
        placed = (prop for name in DOMAINS for prop, _ in graph.pairs(name) if is_named(prop))
        for prop in dict.fromkeys([*graph.of_type(*KINDS), *placed]):
            if prop in annotations:
                continue
            if not (owners := self._owners(prop)):
                self.draft.left_out["properties of other ontologies that the file only names"][prop] = None
            for owner in owners:
                owned[TOPS[0] if owner in TOPS else owner].append(prop)
        return owned

    def _stated(self, prop: str, own: tuple[str, ...], opposite: tuple[str, ...]) -> list[str]:
        """Return a domain or range: the property's own, its inverse's opposite, or that of a property above it."""
        for term in self.graph.reachable(prop, "rdfs:subPropertyOf"):
            stated = self.graph.objects(term, *own)
            if stated := stated or [c for other in self._inverses(term) for c in self.graph.objects(other, *opposite)]:
                return list(self.graph.alternatives(stated))
        return []

    def _inverses(self, prop: str) -> list[str]:
        names = ("owl:inverseOf", "schema:inverseOf")
        return [*self.graph.objects(prop, *names), *(s for name in names for s in self.graph.subjects(name, prop))]

    def _owners(self, prop: str) -> list[str]:
        """Return the classes that have a property.

        Without a domain, it is of the class above those that restrict it, or else of all.
        """
        graph = self.graph
        restricting = graph.subjects("rdfs:subClassOf", *graph.subjects("owl:onProperty", prop))
        if owners := list(filter(is_named, self._stated(prop, DOMAINS, RANGES))):
            return owners
        if owners := list(filter(is_named, restricting)):
            return [common] if (common := self.hierarchy.common_ancestor(owners)) else owners
        homes = (term.removesuffix(local_name(term)) for term in self.names)
        is_own = graph.labels(prop) or graph.objects(prop, *RANGES) or prop.removesuffix(local_name(prop)) in homes
        return [TOPS[0]] if is_own else []

    def _add(self, cls: str, prop: str, held: dict[str, str]) -> None:
        words = self.graph.words(prop)
        if prop.startswith(EXPORTED):
            words = spelled_out(local_name(prop).rpartition(".")[2])
        words = _HAS.sub("", words)
        if prop not in self._entries:
            self._entries[prop] = self._entry(prop, words)
        name = identifier(words)
        if name == "name" or not (entry := self._entries[prop]):
            return
        taken = {full_name.partition(".")[2] for full_name in held.values()}
        name = f"{name}_value" if name in RESERVED_SLOTS else name
        if name in taken and prop.startswith(EXPORTED):  # a subclass's own version of a slot
            taken.remove(name)
        held[prop] = f"{cls}.{unused(name, taken)}"
        self.draft.slots[held[prop]] = dict(entry)
        labels = (_HAS.sub("", label if " " in label else spelled_out(label)) for label in self.graph.labels(prop))
        self.draft.add_synonyms(held[prop].partition(".")[2], labels)

    def _entry(self, prop: str, words: str) -> Entry | None:
        graph = self.graph
        if graph.is_retired(prop):
            self.draft.leave_out("retired properties", prop)
            return None
        rules = graph.subjects("owl:onProperty", prop)
        fillers = [filler for rule in rules for filler in graph.objects(rule, *_FILLERS)]
        examples = (value for rule in rules for value in graph.objects(rule, "owl:hasValue"))
        fillers += [kind for value in examples for kind in graph.objects(value, "rdf:type")]
        ranges = [c for c in self._stated(prop, RANGES, DOMAINS) or graph.alternatives(fillers) if c not in TOPS]
        if not (typed := self._typed(prop, words, ranges)):
            self.draft.leave_out("properties that lead to classes which were left out", prop)
            return None
        kinds = graph.objects(prop, "rdf:type")
        may_be_many = "owl:ObjectProperty" in kinds and typed["type"] in self.draft.classes
        many = (may_be_many or prop.startswith(EXPORTED)) and "owl:FunctionalProperty" not in kinds
        return pruned(typed | {"many": many}) | self.draft.about(prop, "owl:equivalentProperty", "rdfs:subPropertyOf")

    def _typed(self, prop: str, words: str, ranges: list[str]) -> Entry | None:
        if members := [member for term in ranges if term not in self.names for member in self.hierarchy.choices(term)]:
            return self._choice(words, list(dict.fromkeys(members)))
        stated, _, part = next(iter(self.graph.texts(prop, VALUE_TYPE)), "").partition(" ")
        if stated in TYPES:
            return {"type": stated, "take": part if part in TYPES[stated].parts else None}
        lines = [self.hierarchy.ancestors(term) for term in ranges if is_named(term)]
        values = [kind for line in lines for term in line if (kind := type_of_range(self.graph.words(term)))]
        is_text = not lines or any(term.startswith(("xsd:", "rdf")) or term in self.hierarchy.values for term in ranges)
        if "yes_no" in values:  # whatever its name, as with "has phone"
            return {"type": "yes_no"}
        by_name = type_of_name(words)
        # A thing that pages show as one value, such as an address, is of more use as that value.
        if not (by_name and by_name in values) and (target := self._target(ranges)):
            return {"type": target}
        if "schema:Time" in ranges or ("schema:Text" in ranges and by_name not in values and values[:1] == ["url"]):
            values = []
        preferred = [by_name] if by_name and (by_name in values or not values or is_text) else []
        if not (kind := next(iter([*preferred, *values]), "text" if is_text else None)):
            return None
        return {"type": kind, "take": part_of_name(kind, words)}

    def _target(self, ranges: list[str]) -> str | None:
        """Return the nearest imported class above all the imported ranges, or else the first of those."""
        own = [term for term in ranges if term in self.names]
        return self.names.get(self.hierarchy.common_ancestor(own) or "", self.names[own[0]]) if own else None

    def _choice(self, words: str, members: list[str]) -> Entry:
        choices = {}
        for member in members[:MOST_CHOICES]:
            is_term = bool(self.graph.objects(member, "rdf:type")) or "://" in member
            if key(said := self.graph.words(member) if is_term else spelled_out(member)):
                choices[identifier(said)] = concept = identifier(f"{words} {said}")
                labels = (label if " " in label else spelled_out(label) for label in self.graph.labels(member))
                self.draft.concepts[concept] = list(dict.fromkeys([said, *labels]))
        self.draft.leave_out(f"choices beyond the first {MOST_CHOICES} of a slot", *members[MOST_CHOICES:])
        return {"type": "choice", "choices": choices} if choices else {"type": "text"}

    def _pair_inverses(self) -> None:
        slots = self.draft.slots
        for prop, full_name in {pair for held in self._slots.values() for pair in held.items() if pair[0]}:
            theirs = self._slots.get(slots[full_name]["type"], {})
            back = next((theirs[other] for other in self._inverses(prop) if other in theirs), None)
            if back and slots[back]["type"] in self._slots:
                slots[full_name]["inverse"] = back.partition(".")[2]
