"""Mentions that are taken for one thing, and what speaks against taking two such clusters for one."""

from dataclasses import dataclass, field
from functools import lru_cache

from ontocrawl.domain import Domain
from ontocrawl.settle.mentions.identifiers import is_named_as_a_person
from ontocrawl.settle.site.sameness import is_other_edition, is_same_occasion, is_successor
from ontocrawl.settle.values.consistency import names_a_kind_of_body
from ontocrawl.store.structs import Mention, Presence
from ontocrawl.values import key
from ontocrawl.values.lexicon import FUNCTION_WORDS, is_common_word
from ontocrawl.values.names import NameForm, name_form

#: Of a cluster's presented mentions, this many are compared with another's.
MOST_COMPARED = 8


@dataclass(slots=True, eq=False)
class MentionCluster:
    """Mentions that are taken for one thing so far."""

    mentions: list[Mention]
    presented: bool
    #: The least of its mentions' keys, which breaks ties whatever order they came in.
    first: str
    #: Its mentions that pages present, or did.
    shown: list[Mention] = field(default_factory=list)
    forms: set[NameForm] = field(default_factory=set)
    #: For each slot of `differs_by` that it has, what would show another value to be the same.
    signs: dict[str, set[str]] = field(default_factory=dict)
    #: For each split that a user made, the side that it is on.
    sides: dict[str, str] = field(default_factory=dict)

    @classmethod
    def of(cls, mention: Mention, domain: Domain) -> "MentionCluster":
        cluster = cls([mention], mention.presented, mention.key, [mention] * mention.presented)
        if is_named_as_a_person(domain, mention.cls) and (name := mention.value("name")):
            cluster.forms.add(name_form(name))
        for slot in _differs_by(domain, mention.cls):
            if slot in mention.choices and (value := mention.value(slot)) is not None:
                own = domain.slots(mention.cls)[slot]
                cluster.signs[slot] = set(_signs(value) if own.type == "organization_name" else [own.kind.key(value)])
        return cluster

    def absorb(self, other: "MentionCluster") -> None:
        self.mentions += other.mentions
        self.presented |= other.presented
        self.shown = [*self.shown, *other.shown][:MOST_COMPARED]
        self.first = min(self.first, other.first)
        self.forms |= other.forms
        self.sides |= other.sides
        for slot, signs in other.signs.items():
            self.signs.setdefault(slot, set()).update(signs)

    def precedence(self) -> tuple[object, ...]:
        """A sort key by which those that say most about who they are come first."""
        spelled = max((sum(map(len, form.given)) for form in self.forms), default=0)
        return not self.presented, not self.is_spelled_out, not self.signs, -spelled, self.first

    @property
    def is_crowded(self) -> bool:
        return any(form.is_crowded for form in self.forms)

    @property
    def is_spelled_out(self) -> bool:
        return any(form.is_full for form in self.forms)

    def is_split_from(self, other: "MentionCluster") -> bool:
        return any(other.sides.get(split, side) != side for split, side in self.sides.items())

    def is_told_apart_from(self, other: "MentionCluster", domain: Domain) -> bool:
        """Return whether they are two editions, or one has taken the other's place at an address."""
        return any(
            is_other_edition(a, b, domain) if a.presence is b.presence is Presence.LIVE else is_successor(a, b, domain)
            for a in self.shown
            for b in other.shown
        )

    def is_same_occasion_as(self, other: "MentionCluster", domain: Domain) -> bool:
        """Return whether pages present both as one occasion, as a call and a home page do."""
        return all(is_same_occasion(a, b, domain) for a in self.shown for b in other.shown)

    def is_named_like(self, other: "MentionCluster") -> bool:
        return all(own.fits(form) for own in self.forms for form in other.forms)

    def differs_from(self, other: "MentionCluster") -> bool:
        """Return whether both have some slot of `differs_by`, and they agree in none."""
        both = self.signs.keys() & other.signs.keys()
        return bool(both) and all(self.signs[slot].isdisjoint(other.signs[slot]) for slot in both)


@lru_cache(maxsize=1024)
def _differs_by(domain: Domain, cls: str) -> tuple[str, ...]:
    return domain.inherited(cls, "differs_by", ())


@lru_cache(maxsize=50_000)
def _signs(organization: str) -> frozenset[str]:
    """Return what identifies an organization: its words that aren't everyone's, its initials, and its whole name."""
    words = [word for word in key(organization).split() if word not in FUNCTION_WORDS]
    own = [word for word in words if len(word) > 2 and not is_common_word(word) and not names_a_kind_of_body(word)]
    initials = "".join(word[0] for word in words)
    return frozenset([*own, " ".join(words), *[initials] * (len(initials) > 2)])
