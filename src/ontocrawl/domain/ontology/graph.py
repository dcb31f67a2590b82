"""An ontology's statements, indexed. A term is its short name, such as `rdfs:label`, or else its IRI."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from pyoxigraph import BlankNode, Literal, NamedNode, Quad

from ontocrawl.domain.terms import local_name, shortened, spelled_out
from ontocrawl.late import late_compile
from ontocrawl.values import key

LONGEST_DESCRIPTION, LONGEST_LABEL, MOST_LABELS = 200, 100, 50
LABELS = ("skos:prefLabel", "rdfs:label", "skos:altLabel", "skos:hiddenLabel")
DESCRIPTIONS = ("skos:definition", "rdfs:comment", "dcterms:description", "dc:description")

_SENTENCE_END = late_compile(r"(?<=\w\w[.!?])\s+(?=[A-Z(])|\\n")
_MARKUP = late_compile(r"</?\w[^<>]{0,300}>|\[\[|\]\]")
_SERIAL = late_compile(r"\d{3}|^\w?\d")


@dataclass(frozen=True, slots=True)
class Text:
    """A literal, with its language."""

    words: str
    language: str


class Graph:
    """An ontology's statements, indexed. Answers come in the order of the file."""

    def __init__(self, statements: Iterable[Quad]) -> None:
        self._objects: dict[str, dict[str, dict[str, None]]] = defaultdict(lambda: defaultdict(dict))
        self._subjects: dict[str, dict[str, dict[str, None]]] = defaultdict(lambda: defaultdict(dict))
        self._texts: dict[tuple[str, str], list[Text]] = defaultdict(list)
        for quad in statements:
            subject, predicate, value = _term(quad.subject), _term(quad.predicate), quad.object
            if isinstance(value, Literal):
                self._texts[subject, predicate].append(Text(value.value, value.language or ""))
            elif isinstance(value, NamedNode | BlankNode):
                self._objects[predicate][subject][_term(value)] = None
                self._subjects[predicate][_term(value)][subject] = None

    def objects(self, subject: str, *predicates: str) -> list[str]:
        return [value for predicate in predicates for value in self._objects[predicate].get(subject, ())]

    def subjects(self, predicate: str, *values: str) -> list[str]:
        return list(dict.fromkeys(s for value in values for s in self._subjects[predicate].get(value, ())))

    def pairs(self, predicate: str) -> list[tuple[str, str]]:
        return [(subject, value) for subject, values in self._objects[predicate].items() for value in values]

    def of_type(self, *types: str) -> list[str]:
        return list(filter(is_named, self.subjects("rdf:type", *types)))

    def texts(self, subject: str, *predicates: str) -> list[str]:
        """Return a subject's literals: English first, then what names no language, then the rest."""
        texts = [text for predicate in predicates for text in self._texts.get((subject, predicate), ())]
        texts.sort(key=lambda text: (not text.language.startswith("en"), bool(text.language)))
        printable = ("".join(char if char.isprintable() else " " for char in text.words[:2000]) for text in texts)
        return list(dict.fromkeys(filter(None, (" ".join(words.split()) for words in printable))))

    def members(self, subject: str, predicate: str) -> list[str]:
        """Return what the lists under a predicate hold: terms, or the words of literals."""
        return [
            member
            for head in self.objects(subject, predicate)
            for cell in self.reachable(head, "rdf:rest")
            for member in self.objects(cell, "rdf:first") or self.texts(cell, "rdf:first")
        ]

    def reachable(self, start: str, predicate: str) -> list[str]:
        """Return the term, and all that a chain of one predicate leads to, nearest first."""
        found, seen = [start], {start}
        for term in found:
            found += [other for other in self.objects(term, predicate) if other not in seen]
            seen.update(self.objects(term, predicate))
        return found

    def alternatives(self, terms: Iterable[str]) -> Iterator[str]:
        """Yield the terms, with each union replaced by its members."""
        pending, seen = list(terms), set()
        for term in pending:
            if term not in seen:
                seen.add(term)
                union = [] if is_named(term) else self.members(term, "owl:unionOf")
                pending += union
                yield from () if union else (term,)

    def labels(self, term: str) -> list[str]:
        return [label for label in self.texts(term, *LABELS) if key(label) and len(label) <= LONGEST_LABEL][
            :MOST_LABELS
        ]

    def words(self, term: str) -> str:
        """Return what to call a term: by its name, unless that is a serial number and it has a label."""
        name, labels = local_name(term), self.labels(term)
        return spelled_out(labels[0] if labels and (_SERIAL.search(name) or not key(name)) else name)[:LONGEST_LABEL]

    def description(self, term: str) -> str:
        """Return the first sentence of a term's description."""
        text = _MARKUP.sub("", next(iter(self.texts(term, *DESCRIPTIONS)), ""))
        sentence = _SENTENCE_END.split(text, maxsplit=1)[0].strip()
        return sentence if len(sentence) <= LONGEST_DESCRIPTION else sentence[: LONGEST_DESCRIPTION - 1] + "…"

    def is_retired(self, term: str) -> bool:
        return bool(self.objects(term, "schema:supersededBy")) or "true" in self.texts(term, "owl:deprecated")


def is_named(term: str) -> bool:
    return not term.startswith("_:")


def _term(node: object) -> str:
    return shortened(node.value) if isinstance(node, NamedNode) else f"_:{getattr(node, 'value', '')}"
