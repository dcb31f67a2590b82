"""From an ontology's file to the files of a domain."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ontocrawl.domain.checks.references import MOST_ENTRIES
from ontocrawl.domain.loading.files import LARGEST_FILE
from ontocrawl.domain.loading.writing import as_yaml
from ontocrawl.domain.ontology.classes import Hierarchy, add_classes
from ontocrawl.domain.ontology.draft import ImportDraft
from ontocrawl.domain.ontology.graph import Graph, is_named
from ontocrawl.domain.ontology.parsing import statements
from ontocrawl.domain.ontology.properties import Properties
from ontocrawl.domain.ontology.topics import add_topics, broader_concepts
from ontocrawl.domain.schema import FORMAT
from ontocrawl.domain.terms import local_name, shortened, spelled_out
from ontocrawl.errors import OntocrawlError, suggestion

#: The statements that a domain can't make.
_UNSAID = {
    "owl:onProperty": "restrictions on properties",
    "owl:disjointWith": "statements that classes are disjoint",
    "owl:equivalentClass": "definitions of classes by other classes",
    "rdfs:subPropertyOf": "statements that one property is a kind of another",
    "skos:related": "links between related concepts",
}
_HEADER = "# yaml-language-server: $schema=domain.schema.json\n"
_ADVICE = {
    "classes": "A class without cases is recognised by its name and its slots. Remove those that you don't need.",
    "concepts": "A concept with the name of a class or slot gives it further names.",
    "slots": 'A slot without "find" looks for its own name; `ontocrawl domain show --defaults` prints the rules.',
    "topics": "Pages are clustered and searched by these.",
}


@dataclass(frozen=True, slots=True)
class Imported:
    """The files of an imported domain, the sizes of its sections, and what was left out."""

    #: The text of each of the domain's files.
    files: dict[str, str]
    #: The number of entries in each section.
    sizes: dict[str, int]
    #: Names, by the reason.
    left_out: dict[str, list[str]]


def import_ontology(path: Path, branches: Sequence[str] = ()) -> Imported:
    """Turn an ontology's file into a domain's files.

    `branches` name the classes or concepts to take, each with all below it; none means everything.
    """
    graph = Graph(statements(path))
    draft, hierarchy = ImportDraft(graph), Hierarchy(graph)
    (things, others), concepts = hierarchy.things(), broader_concepts(graph)
    if not things and not concepts:
        raise OntocrawlError(f"{path} defines no class of OWL or RDFS, and no concept of SKOS")
    roots = [_term_named(graph, branch, [*things, *concepts]) for branch in branches]
    top_classes, top_concepts = [r for r in roots if r in things], [r for r in roots if r not in things]
    names = add_classes(draft, things, top_classes) if top_classes or not roots else {}
    properties = Properties(draft, hierarchy, names)
    properties.add_slots()
    if top_concepts or not roots:
        add_topics(draft, concepts, top_concepts)
    else:
        draft.leave_out("concepts outside the branch", *concepts)
    for term in (term for term in hierarchy.declared if term not in names):
        is_outside = roots and set(roots).isdisjoint(hierarchy.ancestors(term))
        draft.leave_out("classes outside the branch" if is_outside or term in things else others[term], term)
    if len(draft.slots) > MOST_ENTRIES["slots"]:
        raise OntocrawlError(f"{len(draft.slots):,} slots are too many for a domain; choose classes with --branch")
    _note_the_rest(draft, list(names), {*names, *properties.imported(), *concepts})
    sections = {name: entries for name in _ADVICE if (entries := getattr(draft, name))}
    left_out = {reason: list(terms) for reason, terms in draft.left_out.items()}
    return Imported(dict(_files(sections)), {name: len(entries) for name, entries in sections.items()}, left_out)


def _term_named(graph: Graph, branch: str, terms: list[str]) -> str:
    if shortened(branch) in terms:
        return shortened(branch)
    known = {spelled_out(words): term for term in reversed(terms) for words in graph.labels(term)}
    known |= {spelled_out(local_name(term)): term for term in reversed(terms)}
    squeezed = {words.replace(" ", ""): term for words, term in known.items()}
    wanted = spelled_out(local_name(branch))
    if term := squeezed.get(wanted.replace(" ", "")):
        return term
    raise OntocrawlError(f'the file has no class or concept "{branch}"; {suggestion(wanted, known)}')


def _note_the_rest(draft: ImportDraft, classes: list[str], imported: set[str]) -> None:
    graph = draft.graph
    for predicate, reason in _UNSAID.items():
        for subject, value in graph.pairs(predicate):
            # What is said of a class without a name is said of the classes below it.
            for term in [subject] if is_named(subject) else graph.subjects("rdfs:subClassOf", subject):
                if term in imported and draft.same_as.get(term) != value:
                    draft.leave_out(reason, term, note=f"({local_name(value)})" * is_named(value))
    draft.leave_out("individuals", *graph.of_type(*classes))
    for _, other in graph.pairs("owl:imports"):
        draft.left_out["imported ontologies, which are not fetched"][other] = None


def _files(sections: dict[str, dict[str, Any]]) -> Iterator[tuple[str, str]]:
    """Yield a file for each section, or several if one would be too large."""
    for section, entries in sections.items():
        texts = list(_pieces(section, list(entries.items())))
        for number, text in enumerate(texts, 1):
            name = f"{section}_{number:02}.yaml" if texts[1:] else f"{section}.yaml"
            yield name, f"{_HEADER}# {_ADVICE[section]}\nformat: {FORMAT}\n\n{text}"


def _pieces(section: str, entries: list[tuple[str, Any]]) -> Iterator[str]:
    if len(entries) > 1 and len(str(entries).encode()) > LARGEST_FILE // 2:
        yield from _pieces(section, entries[: len(entries) // 2])
        yield from _pieces(section, entries[len(entries) // 2 :])
    else:
        yield as_yaml({section: dict(entries)})
