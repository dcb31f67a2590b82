"""What a domain says of its relations: which are inverses, what qualifies them, and what is inherited through them."""

from collections import defaultdict
from collections.abc import Iterator

from ontocrawl.domain.schema import Slot, Spec
from ontocrawl.domain.tree import ancestry
from ontocrawl.values.types import names_a_type

#: The kinds of field that describe a relation, even if the other thing has a slot of the same name.
QUALIFYING_KINDS = ("choice", "label", "heading")
#: What a slot inherits by default, in the terms of schema.org: its own term, the relation's, and the other slot's.
_PROPERTY_CHAINS = (("schema:affiliation", "schema:memberOf", "schema:parentOrganization"),)


def inverse_pairs(spec: Spec) -> dict[str, list[str]]:
    """Return the inverses of each relation that has any, by their full names. Either end may name the other."""
    pairs: dict[str, list[str]] = defaultdict(list)
    named: dict[str, list[str]] = defaultdict(list)
    for full_name in filter(lambda name: _is_relation(spec, spec.slots[name]), spec.slots):
        named[full_name.partition(".")[2]].append(full_name)
    for full_name in (name for names in named.values() for name in names):
        rules = spec.slots[full_name]
        for other in named.get(rules.inverse or "", ()):
            if _overlap(spec, other.partition(".")[0], rules.type or ""):
                pairs[full_name].append(other)
                pairs[other].append(full_name)
    return {name: list(dict.fromkeys(others)) for name, others in pairs.items()}


def qualifiers(spec: Spec, rules: Slot) -> dict[str, str]:
    """Return the fields of a relation's record that describe the relation itself, and so belong to its inverse too."""
    theirs = dict(_slots_of(spec, rules.type or ""))
    return {name: kind for name, kind in rules.record.items() if kind in QUALIFYING_KINDS or name not in theirs}


def inheritance(spec: Spec, owner: str, rules: Slot) -> list[tuple[str, str]]:
    """Return where a slot inherits from: each a relation of its class, and a slot of the related thing."""
    if "inherits" in rules.model_fields_set:
        return [(relation, source) for relation, _, source in (path.partition(".") for path in rules.inherits)]
    return [
        (relation, name)
        for term, relation_term, source_term in _PROPERTY_CHAINS
        if rules.same_as == term and not _is_relation(spec, rules)
        for relation, related in _slots_of(spec, owner)
        if related.same_as == relation_term and _is_relation(spec, related)
        for name, source in _slots_of(spec, related.type or "")
        if source.same_as == source_term and source.type == rules.type
    ]


def _is_relation(spec: Spec, rules: Slot) -> bool:
    return rules.type in spec.classes and not names_a_type(rules.type, spec.classes) and not rules.listed_on


def _overlap(spec: Spec, first: str, second: str) -> bool:
    return first in ancestry(spec, second) or second in ancestry(spec, first)


def _slots_of(spec: Spec, cls: str) -> Iterator[tuple[str, Slot]]:
    lineage = ancestry(spec, cls)
    for full_name, rules in spec.slots.items():
        owner, _, name = full_name.partition(".")
        if owner in lineage:
            yield name, rules
