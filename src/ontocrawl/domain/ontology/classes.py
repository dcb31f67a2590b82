"""An ontology's classes as a tree."""

from functools import cached_property

from ontocrawl.domain.checks.references import LONGEST_LINEAGE, MOST_ENTRIES
from ontocrawl.domain.ontology.draft import ImportDraft, as_tree, identifier, pruned, unused
from ontocrawl.domain.ontology.graph import LABELS, Graph, is_named
from ontocrawl.domain.terms import local_name
from ontocrawl.errors import OntocrawlError
from ontocrawl.values import TYPES

#: Everything is one of these, so their properties belong to every class.
TOPS = ("owl:Thing", "rdfs:Resource", "schema:Thing")
DOMAINS = ("rdfs:domain", "schema:domainIncludes")
_BUILT_IN = ("rdf:", "rdfs:", "owl:", "xsd:", "skos:")
_VALUE_CLASSES = ("schema:DataType", "schema:Enumeration")
#: A slot's type could not tell a class of such a name from the value type.
_RESERVED = ("pages", "choice", "list", "any")


class Hierarchy:
    """The named classes of things, each with all its parents."""

    def __init__(self, graph: Graph) -> None:
        self.graph = graph
        below = [term for pair in graph.pairs("rdfs:subClassOf") for term in pair]
        self._owners = set(graph.alternatives(owner for name in DOMAINS for _, owner in graph.pairs(name)))
        named = dict.fromkeys([*graph.of_type("owl:Class", "rdfs:Class"), *filter(is_named, below)])
        named |= dict.fromkeys(sorted(filter(is_named, self._owners)))
        self.declared = [term for term in named if term not in TOPS and not term.startswith(_BUILT_IN)]
        self._above = {term: self._parents(term) for term in self.declared}
        for term in self.declared:
            for member in self._united(term):
                self._above.get(member, []).append(term)

    def _parents(self, term: str) -> list[str]:
        stated = self.graph.objects(term, "rdfs:subClassOf")
        defined = [term, *stated, *self.graph.objects(term, "owl:equivalentClass")]
        parts = [part for other in defined for part in self.graph.members(other, "owl:intersectionOf")]
        return [parent for parent in dict.fromkeys([*stated, *parts]) if is_named(parent) and parent != term]

    def _united(self, term: str) -> list[str]:
        unions = [term, *(other for other in self.graph.objects(term, "owl:equivalentClass") if not is_named(other))]
        return [member for union in unions for member in self.graph.members(union, "owl:unionOf") if member != term]

    def ancestors(self, term: str) -> list[str]:
        """Return the class and all above it, nearest first."""
        line, seen = [term], {term}
        for member in line:
            line += [parent for parent in dict.fromkeys(self._above.get(member, ())) if parent not in seen]
            seen.update(self._above.get(member, ()))
        return line

    def common_ancestor(self, terms: list[str]) -> str | None:
        lines = [self.ancestors(term) for term in terms]
        return next((term for line in lines[:1] for term in line if all(term in other for other in lines)), None)

    def choices(self, term: str) -> list[str]:
        """Return the members of a class that is only a closed set of values."""
        graph = self.graph
        defined = [term, *graph.objects(term, "owl:equivalentClass")]
        defined += [part for other in defined for part in graph.members(other, "owl:intersectionOf")]
        if listed := [member for other in defined for member in graph.members(other, "owl:oneOf")]:
            return listed
        is_enumeration = "schema:Enumeration" in self.ancestors(term)
        return graph.of_type(term) if is_enumeration else []

    @cached_property
    def values(self) -> set[str]:
        """The classes of plain values, such as schema.org's texts and enumerations."""
        roots = [*_VALUE_CLASSES, *self.graph.of_type("schema:DataType")]
        return set(as_tree({root: [] for root in roots} | self._above, roots))

    def things(self) -> tuple[dict[str, list[str]], dict[str, str]]:
        """Return the classes that a domain can have, with their parents among them; and the others, with the reason."""
        graph = self.graph
        described = {term for term in self.declared if graph.texts(term, *LABELS) or self._above[term]}
        homes = {term.removesuffix(local_name(term)) for term in described}
        is_all_bare = not described and not graph.of_type("skos:Concept")
        kept, others = {}, {}
        for term in self.declared:
            if graph.is_retired(term):
                others[term] = "retired classes"
            elif term in self.values or (term not in self._owners and self.choices(term)):
                others[term] = "classes of plain values, which became the types and choices of slots"
            elif is_all_bare or term in self._owners or term.removesuffix(local_name(term)) in homes:
                kept[term] = self._above[term]
            else:
                others[term] = "classes of other ontologies that the file only names"
        return {term: [parent for parent in parents if parent in kept] for term, parents in kept.items()}, others


def add_classes(draft: ImportDraft, things: dict[str, list[str]], branches: list[str]) -> dict[str, str]:
    """Add the classes to the draft, and return each imported term's name, parents first."""
    tree = as_tree(things, branches)
    if len(tree) > MOST_ENTRIES["classes"]:
        most = MOST_ENTRIES["classes"]
        raise OntocrawlError(f"{len(tree):,} classes are more than a domain's {most:,}; choose some with --branch")
    names: dict[str, str] = {}
    depths: dict[str | None, int] = {None: 0}
    for term, parent in tree.items():
        if depths[parent] >= LONGEST_LINEAGE:
            raise OntocrawlError(f"{local_name(term)} is over {LONGEST_LINEAGE} classes deep; choose a lower --branch")
        depths[term] = depths[parent] + 1
        name = identifier(draft.graph.words(term))
        names[term] = name = unused(f"{name}_thing" if name in (*TYPES, *_RESERVED) else name, draft.classes)
        about = draft.about(term, "owl:equivalentClass")
        draft.classes[name] = pruned({"is_a": parent and names[parent]}) | about
        draft.add_synonyms(name, draft.graph.labels(term))
        line = _line(tree, term)
        for other in things[term]:
            if other in tree and other not in line:
                reason = "second parents, whose slots the class got (a class has one parent, and no cycle)"
                draft.leave_out(reason, other, note=f"of {local_name(term)}")
    return names


def _line(tree: dict[str, str | None], term: str) -> list[str]:
    line = [term]
    while parent := tree[line[-1]]:
        line.append(parent)
    return line
