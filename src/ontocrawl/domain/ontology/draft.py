"""A domain in the making: its sections, the names that are taken, and what was left out."""

from collections import defaultdict
from collections.abc import Container, Iterable, Mapping
from itertools import count
from typing import Any

from ontocrawl.domain.ontology.graph import Graph
from ontocrawl.domain.terms import OWN_NAMESPACE, local_name, spelled_out
from ontocrawl.values import key

Entry = dict[str, Any]


class ImportDraft:
    """The sections of a domain that is being imported, and what was left out."""

    def __init__(self, graph: Graph) -> None:
        self.graph = graph
        self.classes: dict[str, Entry] = {}
        self.concepts: dict[str, list[str]] = {}
        self.slots: dict[str, Entry] = {}
        self.topics: dict[str, Entry] = {}
        self.same_as: dict[str, str | None] = {}
        #: Names, by the reason.
        self.left_out: dict[str, dict[str, None]] = defaultdict(dict)

    def leave_out(self, reason: str, *terms: str, note: str = "") -> None:
        for term in terms:
            self.left_out[reason][f"{local_name(term)} {note}".strip()] = None

    def add_synonyms(self, name: str, labels: Iterable[str]) -> None:
        """Add labels to the concept of a class's or slot's name, which its default rules use."""
        spelled = (spelled_out(label) if " " not in label else label for label in labels)
        if synonyms := [words for words in spelled if key(words) not in (key(spelled_out(name)), "")]:
            self.concepts[name] = list(dict.fromkeys([*self.concepts.get(name, ()), *synonyms]))

    def about(self, term: str, *equivalences: str) -> Entry:
        """Return a term's `same_as` and description.

        `same_as` is a schema.org term where the ontology gives one, since pages are marked up with those.
        """
        others = self.graph.objects(term, *equivalences)
        known = [other for other in (term, *others) if other.startswith("schema:")]
        same_as = next((t for t in (*known, term, *others) if not t.startswith((OWN_NAMESPACE, "_:"))), None)
        self.same_as[term] = same_as
        return pruned({"same_as": same_as, "description": self.graph.description(term)})


def identifier(words: str) -> str:
    name = "".join(char for char in words.replace(" ", "_") if f"_{char}".isidentifier())
    return name if name.isidentifier() else f"n{name}"


def unused(name: str, taken: Container[str]) -> str:
    return next(n for n in (f"{name}_{number}" if number > 1 else name for number in count(1)) if n not in taken)


def pruned(entry: Entry) -> Entry:
    return {name: value for name, value in entry.items() if value}


def as_tree(parents: Mapping[str, list[str]], roots: Iterable[str] = ()) -> dict[str, str | None]:
    """Return one parent for each term, parents before their children; with `roots`, only what is below them.

    A term keeps the parent that is farthest from the top. Of a cycle that hangs from nothing, one term becomes a root.
    """
    children: dict[str, list[str]] = defaultdict(list)
    for term, own in parents.items():
        for parent in own:
            children[parent].append(term)
    starts = list(roots) or [*(term for term, own in parents.items() if not own), *parents]
    rank: dict[str, int] = {}
    for start in starts:
        reached = [] if start in rank else [start]
        rank.setdefault(start, len(rank))
        for term in reached:
            for child in children[term]:
                if child not in rank:
                    rank[child] = len(rank)
                    reached.append(child)
    tree: dict[str, str | None] = {}
    depth: dict[str | None, int] = {None: 0}
    for term in rank:
        tree[term] = max((parent for parent in parents[term] if parent in tree), key=depth.__getitem__, default=None)
        depth[term] = depth[tree[term]] + 1
    return tree
