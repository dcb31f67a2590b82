"""What each slot of a class looks for in a record."""

from dataclasses import dataclass
from enum import Enum, auto
from functools import lru_cache

from ontocrawl.domain import Domain, Slot
from ontocrawl.domain.default_templates import FREE_TEXT
from ontocrawl.domain.default_words import is_plain, spellings
from ontocrawl.domain.vocabulary import Measure, Vocabulary, naming_slot, vocabulary_of
from ontocrawl.text.folding import key
from ontocrawl.text.inflection import is_plural, plural
from ontocrawl.text.word_lists import word_set
from ontocrawl.values.cues import meaning_before
from ontocrawl.values.numbers.prices import role_named

#: A slot whose meaning is this close to the words for identifiers may hold one.
CODE_LIKENESS = 0.4


class ValueShape(Enum):
    """What a slot's values look like where nothing labels them."""

    #: What the thing is called.
    NAME = auto()
    #: An identifier with digits, and what may be one.
    CODE = auto()
    REFERENCE = auto()
    #: A building, room or town.
    PREMISES = auto()
    PROSE = auto()
    #: Any words, so that only a label can point them out.
    WORDS = auto()
    #: The link to the thing's own page, and any other.
    OWN_LINK = auto()
    LINK = auto()
    #: What the recogniser of the slot's type finds.
    TYPED = auto()


@dataclass(frozen=True, slots=True, eq=False)
class Target:
    """A slot, with its place in the class's vocabulary."""

    slot: Slot
    term: int
    shape: ValueShape
    #: Whether an unlabelled value of its type is its own: it is the class's only such slot, or the plain one.
    is_sole: bool
    #: The role among its type's that its name asks for, as `old_price` does for `former`.
    role: str | None
    #: Whether a town's name may fill it.
    takes_towns: bool

    @property
    def counts(self) -> bool:
        """Whether its name asks how many there are of something."""
        words = _words_of(self.slot)
        return is_plural(words[-1]) or not word_set(__package__, "tallies").isdisjoint(words)

    @property
    def leaves_the_host(self) -> bool:
        """Whether its name asks for another site, which a listing's links to its own pages are not."""
        return _words_of(self.slot)[-1] in word_set(__package__, "site_slots")

    @property
    def is_link(self) -> bool:
        return self.shape in (ValueShape.LINK, ValueShape.OWN_LINK)


@dataclass(frozen=True, slots=True)
class Targets:
    """The slots of a class that records can fill."""

    all: tuple[Target, ...]
    vocabulary: Vocabulary
    #: The folded words for one thing of the class, and for several.
    singulars: frozenset[str]
    plurals: frozenset[str]

    @property
    def name(self) -> Target | None:
        return next((target for target in self.all if target.shape is ValueShape.NAME), None)


@lru_cache(maxsize=256)
def targets_of(domain: Domain, cls: str) -> Targets:
    """Return what the slots of a class look for."""
    vocabulary, terms = vocabulary_of(domain, cls)
    every = domain.slots(cls).values()
    shown = {slot.rules.from_ or slot.name for slot in every if not slot.rules.internal}
    slots = [slot for slot in every if slot.name in shown and not slot.rules.from_]
    naming = naming_slot(domain, cls)
    code_fit, place_fit, town_fit = vocabulary.fit(["reference number code id", "location", "city"], "en")
    targets = []
    for slot in slots:
        term, ending = terms[slot.name], _words_of(slot)[-1]
        if slot is naming:
            shape = ValueShape.NAME
        elif slot.type == "url":
            shape = ValueShape.OWN_LINK if ending in word_set(__package__, "link_slots") else ValueShape.LINK
        elif slot.type == "code" or (slot.type in FREE_TEXT and ending in word_set(__package__, "code_slots")):
            shape = ValueShape.CODE
        elif slot.type not in FREE_TEXT:
            shape = ValueShape.TYPED
        elif ending in word_set(__package__, "prose_slots"):
            shape = ValueShape.PROSE
        elif place_fit[term, Measure.NAMED]:
            shape = ValueShape.PREMISES
        else:
            shape = ValueShape.REFERENCE if code_fit[term, Measure.RELATED] >= CODE_LIKENESS else ValueShape.WORDS
        alike = [other for other in slots if other.type == slot.type and other is not naming]
        plain = [other for other in alike if is_plain(other.name, other.rules.same_as, other.type)]
        unmarked = [other for other in alike if not _role_of(other)] if slot.type == "money" else []
        is_sole = alike == [slot] or slot.type == "choice" or slot in (plain or unmarked)[:1]
        targets.append(Target(slot, term, shape, is_sole, _role_of(slot), bool(town_fit[term, Measure.NAMED])))
    words = {key(name).rpartition(" ")[2] for name in spellings(cls, domain.classes[cls].same_as)}
    words |= set(map(key, domain.spec.concepts.get(cls, ())))
    return Targets(tuple(targets), vocabulary, frozenset(words), frozenset(map(plural, words)))


def _words_of(slot: Slot) -> list[str]:
    return key(spellings(slot.name, None)[0]).split() or [""]


def _role_of(slot: Slot) -> str | None:
    words = _words_of(slot)
    role = role_named(words) if slot.type == "money" else meaning_before(" ".join(words), "before_date")
    return role if role in slot.kind.roles else None
