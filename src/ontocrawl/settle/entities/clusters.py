"""Mentions that are taken for one thing, and what speaks against taking two such clusters for one."""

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


class MentionCluster:
    """Mentions that are taken for one thing so far. It begins as one of them."""

    __slots__ = ("first", "forms", "is_crowded", "is_spelled_out", "letters", "mentions", "shown", "sides", "signs")

    def __init__(self, mention: Mention, domain: Domain) -> None:
        self.mentions = [mention]
        #: The least of its mentions' keys, which breaks ties whatever order they came in.
        self.first = mention.key
        #: Its mentions that pages present, or did.
        self.shown = [mention] if mention.presented else []
        name = mention.value("name") if is_named_as_a_person(domain, mention.cls) else None
        #: A person's names; whether any is common, whether any has a given name, and the most letters of given names.
        self.forms, self.is_crowded, self.is_spelled_out, self.letters = _spelling(name)
        #: For each slot of `differs_by` that it has, what would show another value to be the same.
        self.signs: dict[str, set[str]] = {}
        #: For each split that a user made, the side that it is on.
        self.sides: dict[str, str] = {}
        for slot in _differs_by(domain, mention.cls):
            if slot in mention.choices and (value := mention.value(slot)) is not None:
                own = domain.slots(mention.cls)[slot]
                self.signs[slot] = set(_signs(value) if own.type == "organization_name" else [own.kind.key(value)])

    @property
    def presented(self) -> bool:
        return bool(self.shown)

    def absorb(self, other: "MentionCluster") -> None:
        self.mentions += other.mentions
        self.shown += other.shown[: MOST_COMPARED - len(self.shown)]
        self.first = min(self.first, other.first)
        if not other.forms <= self.forms:
            self.forms |= other.forms
            self.is_crowded |= other.is_crowded
            self.is_spelled_out |= other.is_spelled_out
            self.letters = max(self.letters, other.letters)
        self.sides |= other.sides
        for slot, signs in other.signs.items():
            self.signs.setdefault(slot, set()).update(signs)

    def precedence(self) -> tuple[object, ...]:
        """A sort key by which those that say most about who they are come first."""
        return not self.shown, not self.is_spelled_out, not self.signs, -self.letters, self.first

    def is_split_from(self, other: "MentionCluster") -> bool:
        return bool(other.sides) and any(other.sides.get(split, side) != side for split, side in self.sides.items())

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
        return _are_named_alike(self.forms, other.forms)

    def differs_from(self, other: "MentionCluster") -> bool:
        """Return whether both have some slot of `differs_by`, and they agree in none."""
        both = self.signs.keys() & other.signs.keys()
        return bool(both) and all(self.signs[slot].isdisjoint(other.signs[slot]) for slot in both)


@lru_cache(maxsize=20_000)
def _spelling(name: str | None) -> tuple[frozenset[NameForm], bool, bool, int]:
    if not name:
        return frozenset(), False, False, 0
    form = name_form(name)
    return frozenset([form]), form.is_crowded, form.is_full, sum(map(len, form.given))


@lru_cache(maxsize=20_000)
def _are_named_alike(forms: frozenset[NameForm], others: frozenset[NameForm]) -> bool:
    return all(own.fits(other) for own in forms for other in others)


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
