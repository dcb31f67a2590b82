"""Gives rules to the slots that have no `find`, words to bare choices, and cases to the classes that have none."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from typing import Any

from ontocrawl.domain.default_templates import (
    NAMING_TYPES,
    NEED_A_LABEL,
    BareSlot,
    Rule,
    SlotWords,
    default_rules,
    is_naming,
)
from ontocrawl.domain.default_words import is_plain, naming_labels, other_wordings, page_phrases, spellings, synonyms
from ontocrawl.domain.schema import Case, Slot, Spec
from ontocrawl.domain.terms import spelled_out
from ontocrawl.domain.tree import ancestry
from ontocrawl.values import TYPES
from ontocrawl.values.types import names_a_type

#: What a page gains toward presenting a class by naming it in each stretch.
NAMED_IN = {"title": 1.5, "headline": 1.5, "url": 1.0, "text": 1.0}
MARKED_UP = 4.0
#: What each slot with a labelled value adds, while the class has few slots, and at least.
FILLED, FEW_SLOTS, LEAST_FILLED = 1.0, 8, 0.25
#: Among very many slots, a plain phone or address still adds this, and needs no label.
PLAIN = 0.5
#: What a page loses if its headline names the class but it fills none of at least this many slots that need a label.
EMPTY, LEAST_SLOTS = -6.0, 3
#: What a web server's list of a folder's files loses, and how it is titled.
FILE_LIST, _FILE_LIST_TITLE = -20.0, "^(?:Index of|Directory listing for) /"
#: The most that the fitted model adds to a page's score.
MOST_FITTED = 8.0
#: That model, and the reader of listings, read a page once for each class, so a domain of more classes goes without.
MOST_FITTED_CLASSES = 8
#: A slot is told from this many others of its class by their labels.
MOST_RIVALS = 20

Sections = dict[str, dict[str, Any]]


def default_entries(spec: Spec, learned: Collection[str]) -> Sections:
    """Return the entries to lay over a checked domain. `learned` are the classes that a trained model gives."""
    defaults = _Defaults(spec)
    slots = {name: default_rules(bare) for name, bare in defaults.bare_slots()}
    for name, slot in spec.slots.items():
        if not all(slot.choices.values()):
            slots.setdefault(name, {})["choices"] = defaults.choices_of(name, slot)
    cases = dict(defaults.cases(learned))
    classes = {name: {"rows": True} for name in spec.classes if defaults.takes_rows(name, cases)}
    return {"classes": classes, "concepts": defaults.concepts, "slots": slots, "cases": cases}


class _Defaults:
    def __init__(self, spec: Spec) -> None:
        self.spec = spec
        self.concepts: dict[str, list[str]] = {}
        self._usual: dict[str, list[str]] = {}
        self.lines = {cls: ancestry(spec, cls) for cls in spec.classes}
        #: Each class and all below it, nearest first.
        self.family: dict[str, list[str]] = defaultdict(list)
        for cls in sorted(self.lines, key=lambda cls: len(self.lines[cls])):
            for ancestor in self.lines[cls]:
                self.family[ancestor].append(cls)
        self.own: dict[str, dict[str, Slot]] = defaultdict(dict)
        for full_name, slot in spec.slots.items():
            owner, _, name = full_name.partition(".")
            self.own[owner][name] = slot

    def slots_of(self, cls: str) -> dict[str, Slot]:
        return {name: slot for owner in self.lines[cls][::-1] for name, slot in self.own[owner].items()}

    def type_of(self, slot: Slot) -> str:
        if names_a_type(slot.type, self.spec.classes) or slot.type not in self.spec.classes:
            return slot.type or ""
        naming = self.slots_of(slot.type)[slot.named_by].type or ""
        return naming if naming in TYPES else "text"

    def words_for(self, entry: str, name: str, same_as: str | None, kind: str = "") -> list[str]:
        """Return the concepts for a class or slot: one made of its name, and the domain's own of that name."""
        made = self.concept(f"the words of {entry}", synonyms(name, same_as, kind))
        return [*made, name] if name in self.spec.concepts else made

    def concept(self, name: str, words: list[str]) -> list[str]:
        """Define a concept unless the domain has it, and return its name in a list; [] if it has no words."""
        if words and name not in self.spec.concepts:
            self.concepts[name] = words
        return [name] if words else []

    def choices_of(self, name: str, slot: Slot) -> dict[str, list[str]]:
        """Return the concepts of each choice, which are its own words if it names none."""
        return {
            choice: list(concepts) or self.words_for(f"{name} {choice}", choice, None)
            for choice, concepts in slot.choices.items()
        }

    def item_types(self, cls: str) -> list[str]:
        return [words.title().replace(" ", "") for words in spellings(cls, self.spec.classes[cls].same_as)]

    def labels_of(self, cls: str, name: str) -> list[str]:
        owner = next(owner for owner in self.lines[cls] if name in self.own[owner])
        slot = self.own[owner][name]
        return self.words_for(f"{owner}.{name}", name, slot.same_as, slot.type or "")

    def other_labels_of(self, cls: str, name: str, taken: set[str]) -> list[str]:
        """Return the concept of a slot's usual wordings, without those that other slots have `taken` as names."""
        owner = next(owner for owner in self.lines[cls] if name in self.own[owner])
        if f"{owner}.{name}" not in self._usual:
            labels = [
                words for words in other_wordings(name, self.own[owner][name].same_as).labels if words not in taken
            ]
            self._usual[f"{owner}.{name}"] = self.concept(f"other words for {owner}.{name}", labels)
        return self._usual[f"{owner}.{name}"]

    def bare_slots(self) -> Iterator[tuple[str, BareSlot]]:
        filled = set(self._filled_by_others())
        for cls in self.spec.classes:
            bare = {n: slot for n, slot in self.own[cls].items() if _is_bare(slot) and (cls, n) not in filled}
            if not bare:
                continue
            slots = self.slots_of(cls)
            naming = {name for name, slot in slots.items() if is_naming(name, slot, "name" in slots)}
            types = {name: self.type_of(slot) for name, slot in slots.items() if name not in {"name", *naming}}
            taken = {words for name, slot in slots.items() for words in spellings(name, slot.same_as)}
            for name, slot in bare.items():
                kind, is_name = self.type_of(slot), name in naming
                kinds = NAMING_TYPES if is_name else {kind}
                alike = [other for other, its in types.items() if its in kinds and other != name]
                rivals = [concept for other in alike[:MOST_RIVALS] for concept in self.labels_of(cls, other)]
                if is_name:
                    rivals += [c for other in alike[:MOST_RIVALS] for c in self.other_labels_of(cls, other, taken)]
                is_sole = not alike or kind == "choice" or is_plain(name, slot.same_as, kind)
                words = self._words(cls, name, is_name, taken)
                yield f"{cls}.{name}", BareSlot(name, slot, kind, words, rivals, self.item_types(cls), is_sole, is_name)

    def _words(self, cls: str, name: str, is_name: bool, taken: set[str]) -> SlotWords:
        own, usual, entry = self.labels_of(cls, name), self.other_labels_of(cls, name, taken), f"{cls}.{name}"
        if not is_name:
            leads = other_wordings(name, self.own[cls][name].same_as).leads
            return SlotWords(own, usual, leads=self.concept(f"the leads of {entry}", leads))
        called = spellings(cls, self.spec.classes[cls].same_as)
        sure = [*self.concept(f"the labels of {entry}", naming_labels(called)), *own[1:]]
        return SlotWords(sure, [*own[:1], *usual], cuts=self.concept(f"the words around {entry}", page_phrases(called)))

    def _filled_by_others(self) -> Iterator[tuple[str, str]]:
        """Yield the slots that a written relation or listing fills, as its inverse or from its record."""
        for full_name, slot in self.spec.slots.items():
            target = full_name.partition(".")[0] if slot.listed_on else slot.type
            if slot.find and target in self.lines:
                names = [*slot.record, *filter(None, [slot.inverse])]
                yield from ((owner, name) for owner in self.lines[target] for name in names if name != "name")

    def cases(self, learned: Collection[str]) -> Iterator[tuple[str, Rule]]:
        """Yield the cases that recognise the top class of each family, and tell its subclasses apart by name.

        Only what does the same job replaces them. A document knows one site's pages, and leaves the others to them.
        """
        written = self.spec.cases.values()
        recognised = {*learned, *(case.gives.class_ for case in written if self._replaces_defaults(case))}
        refined = {case.gives.class_ for case in written if not case.gives.role and case.weight >= 0}
        tagged = {d.gives.class_ for d in self.spec.documents.values() if d.gives.role in (None, "content")}
        presented = {*learned, *tagged, *(case.gives.class_ for case in written if case.gives.role == "content")}
        fallbacks = {cls.default for cls in self.spec.classes.values()}
        for name, cls in self.spec.classes.items():
            family = self.family[name]
            if (cls.abstract and not cls.default) or not recognised.isdisjoint(family):
                continue
            if presented.isdisjoint(self.lines[name][1:]):
                if tagged.isdisjoint(family) or self._has_templates(name):
                    presented.add(name)
                    yield from self._recognising(name)
            elif name not in fallbacks and refined.isdisjoint(family):
                yield from self._refining(name)

    def takes_rows(self, cls: str, cases: dict[str, Rule]) -> bool:
        """Return whether listings are read for a class unasked: its domain is small, and it has only default rules."""
        if "rows" in self.spec.classes[cls].model_fields_set or len(self.spec.classes) > MOST_FITTED_CLASSES:
            return False
        is_recognised = any(case["gives"] == {"role": "content", "class": cls} for case in cases.values())
        written = [case.gives.class_ for case in self.spec.cases.values()]
        written += [document.gives.class_ for document in self.spec.documents.values()]
        slots = [slot for slot in self.slots_of(cls).values() if not slot.from_]
        return is_recognised and cls not in written and len(slots) > 1 and all(map(_is_bare, slots))

    def _replaces_defaults(self, case: Case) -> bool:
        """Return whether a written case replaces the default ones that recognise its class."""
        if case.retracts or case.weight < 0 or not (case.gives.role and case.gives.class_):
            return False
        is_listed = any(slot.listed_on for slot in self.slots_of(case.gives.class_).values())
        return case.gives.role == "content" or case.weight == 0 or is_listed

    def _has_templates(self, cls: str) -> bool:
        """Return whether any slot of the class could be filled from a page that is no known document."""
        return any(slot.find or _is_bare(slot) for slot in self.slots_of(cls).values())

    def _class_words(self, cls: str) -> list[str]:
        return self.words_for(cls, cls, self.spec.classes[cls].same_as)

    def _marks(self, cls: str) -> list[str]:
        return [f"{item}.{field}" for item in self.item_types(cls) for field in ("name", "title", "headline")]

    def _recognising(self, cls: str) -> Iterator[tuple[str, Rule]]:
        gives = {"gives": {"role": "content", "class": cls}}
        words = [concept for member in self.family[cls] for concept in self._class_words(member)]
        marks = [mark for member in self.family[cls] for mark in self._marks(member)]
        yield f"{cls} in the structured data", gives | {"weight": MARKED_UP, "page": {"metadata": marks}}
        if len(self.spec.classes) <= MOST_FITTED_CLASSES:
            yield f"{cls} by the fitted model", gives | {"weight": MOST_FITTED, "fitted": True}
        yield f"{cls} as a folder's name", gives | {"weight": FILE_LIST, "title": {"pattern": _FILE_LIST_TITLE}}
        for stretch, weight in NAMED_IN.items():
            yield f"{cls} in the {stretch}", gives | {"weight": weight, stretch: {"any": words}}
        slots = {name: slot for name, slot in self.slots_of(cls).items() if name != "name" and not slot.listed_on}
        weight = round(max(FILLED * min(1, FEW_SLOTS / max(len(slots), 1)), LEAST_FILLED), 2)
        for name, slot in slots.items():
            labels = [concept for template in slot.find for concept in (*template.labelled, *template.list_under)]
            area = {"any": [*self.labels_of(cls, name), *labels], "slots": name}
            case: Rule = {"weight": weight, "text": area}
            if weight < PLAIN and is_plain(name, slot.same_as, slot.type or ""):
                case = {"weight": PLAIN, "text": {"slots": name}}
            yield f"{cls} with its {spelled_out(name)}", gives | case
        sought = [
            name for name, slot in slots.items() if slot.type in NEED_A_LABEL and not is_naming(name, slot, False)
        ]
        if LEAST_SLOTS <= len(sought) <= FEW_SLOTS:
            empty = {"weight": EMPTY, "headline": {"any": words}, "text": {"lacks": sought}}
            yield f"{cls} without its slots", gives | empty

    def _refining(self, cls: str) -> Iterator[tuple[str, Rule]]:
        # Of two classes that a page names, the more special one wins.
        gives = {"gives": {"class": cls}, "weight": 1 + len(self.lines[cls]) / 10}
        marks = self._marks(cls)
        yield f"{cls} in the structured data", gives | {"weight": MARKED_UP, "page": {"metadata": marks}}
        for stretch in ("title", "headline"):
            yield f"{cls} in the {stretch}", gives | {stretch: {"any": self._class_words(cls)}}


def _is_bare(slot: Slot) -> bool:
    return "find" not in slot.model_fields_set and not slot.from_ and not slot.listed_on
