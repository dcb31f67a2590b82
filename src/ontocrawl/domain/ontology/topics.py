"""A SKOS vocabulary's concepts as topics."""

from ontocrawl.domain.checks.topics import MOST_TOPICS
from ontocrawl.domain.ontology.draft import ImportDraft, as_tree, pruned, unused
from ontocrawl.domain.ontology.graph import Graph, is_named
from ontocrawl.domain.terms import local_name
from ontocrawl.values import key


def broader_concepts(graph: Graph) -> dict[str, list[str]]:
    links = [*graph.pairs("skos:broader"), *((below, above) for above, below in graph.pairs("skos:narrower"))]
    labelled = (term for link in links for term in link if is_named(term) and graph.labels(term))
    broader: dict[str, list[str]] = {term: [] for term in (*graph.of_type("skos:Concept"), *labelled)}
    for below, above in dict.fromkeys(links):
        if below in broader and above in broader and below != above:
            broader[below].append(above)
    return broader


def add_topics(draft: ImportDraft, broader: dict[str, list[str]], branches: list[str]) -> None:
    """Add the concepts in the branches to the draft as topics, and note what is left out."""
    graph, tree = draft.graph, as_tree(broader, branches)
    draft.leave_out("concepts outside the branch", *(term for term in broader if term not in tree))
    depths: dict[str | None, int] = {None: 0}
    for term, parent in tree.items():
        depths[term] = depths[parent] + 1
    names: dict[str | None, str | None] = {None: None}
    for term in sorted(tree, key=depths.__getitem__):
        labels = [*graph.texts(term, "skos:prefLabel")[:1], *graph.labels(term), graph.words(term)]
        name = next(filter(key, labels), "topic")
        names[term] = above = names[tree[term]]
        if graph.is_retired(term):
            draft.leave_out("retired concepts", term)
        elif above and key(above.partition(" (")[0]) == key(name):  # a classification repeats a name to fill a level
            draft.leave_out("concepts with the name of their broader one, which got their synonyms", term)
            _add_synonyms(draft, above, graph.labels(term))
        elif len(draft.topics) >= MOST_TOPICS:
            draft.leave_out(f"concepts below the top {MOST_TOPICS:,}", term)
        else:
            names[term] = own = unused(f"{name} ({above})" if name in draft.topics and above else name, draft.topics)
            draft.topics[own] = pruned({"is_a": above}) | draft.about(term, "skos:exactMatch")
            _add_synonyms(draft, own, [name, *graph.labels(term)])
        for other in broader[term]:
            if other in tree and other != tree[term]:
                reason = "second broader concepts (a topic has one parent, and no cycle)"
                draft.leave_out(reason, other, note=f"of {local_name(term)}")


def _add_synonyms(draft: ImportDraft, name: str, labels: list[str]) -> None:
    topic = draft.topics[name]
    synonyms = {key(label): label for label in (*topic.get("synonyms", ()), *labels) if key(label) != key(name)}
    if synonyms:
        topic["synonyms"] = list(synonyms.values())
