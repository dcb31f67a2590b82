"""A domain's classes and slots as OWL, and its topics as SKOS."""

from collections.abc import Iterator
from itertools import count
from pathlib import Path
from urllib.parse import quote

from pyoxigraph import BlankNode, Literal, NamedNode, RdfFormat, Triple, serialize

from ontocrawl.domain.model import Domain, Slot
from ontocrawl.domain.terms import EXPORTED, PREFIXES, VALUE_TYPE, expanded, spelled_out
from ontocrawl.page.xml import NOT_IN_XML

#: By value type, or by the part of one that a slot takes.
_DATATYPES = {
    "start": "date",
    "end": "date",
    "year": "gYear",
    "number": "decimal",
    "url": "anyURI",
    "image": "anyURI",
    "iso": "duration",
    "minutes": "decimal",
    "yes_no": "boolean",
}

Subject = NamedNode | BlankNode


def as_owl(domain: Domain, as_xml: bool) -> bytes:
    ontology = _Ontology(domain)
    prefixes = {name: PREFIXES[name] for name in ("rdf", "rdfs", "owl", "xsd", "skos", "schema")}
    prefixes |= {"ontocrawl": VALUE_TYPE.rpartition("#")[0] + "#"} | ({} if as_xml else {"": f"{ontology.iri}#"})
    syntax = RdfFormat.RDF_XML if as_xml else RdfFormat.TURTLE
    return serialize(ontology.statements(), format=syntax, prefixes=prefixes) or b""


class _Ontology:
    def __init__(self, domain: Domain) -> None:
        self.domain = domain
        self.iri = f"{EXPORTED}{quote(Path(domain.name).stem, safe='')}"
        self._numbers = count(1)

    def statements(self) -> Iterator[Triple]:
        """Yield the triples of the domain's classes, slots and topics."""
        yield _said(NamedNode(self.iri), "rdf:type", _term("owl:Ontology"))
        yield _said(NamedNode(VALUE_TYPE), "rdf:type", _term("owl:AnnotationProperty"))
        for name, cls in self.domain.classes.items():
            yield from self._about(name, spelled_out(name), "owl:Class", cls.description)
            yield from self._synonyms(name, self.domain.spec.concepts.get(name, ()))
            yield from self._links(name, "rdfs:subClassOf", cls.is_a, "owl:equivalentClass", cls.same_as)
            for slot in self.domain.shown_slots(name).values():
                if slot.owner == name:
                    yield from self._property(slot)
        for name, topic in self.domain.spec.topics.items():
            yield from self._about(f"topic-{name}", name, "skos:Concept", topic.description)
            yield from self._synonyms(f"topic-{name}", topic.synonyms)
            broader = topic.is_a and f"topic-{topic.is_a}"
            yield from self._links(f"topic-{name}", "skos:broader", broader, "skos:exactMatch", topic.same_as)

    def _own(self, name: str) -> NamedNode:
        return NamedNode(f"{self.iri}#{quote(name, safe='')}")

    def _about(self, name: str, label: str, kind: str, description: str) -> Iterator[Triple]:
        is_topic = kind == "skos:Concept"
        yield _said(self._own(name), "rdf:type", _term(kind))
        yield _said(self._own(name), "skos:prefLabel" if is_topic else "rdfs:label", _text(label))
        if description:
            yield _said(self._own(name), "skos:definition" if is_topic else "rdfs:comment", _text(description))

    def _synonyms(self, name: str, synonyms: tuple[str, ...]) -> Iterator[Triple]:
        return (_said(self._own(name), "skos:altLabel", _text(synonym)) for synonym in synonyms)

    def _links(self, name: str, below: str, parent: str | None, like: str, same_as: str | None) -> Iterator[Triple]:
        if parent:
            yield _said(self._own(name), below, self._own(parent))
        if same_as and (iri := expanded(same_as)).startswith(("http://", "https://", "urn:")):
            yield _said(self._own(name), like, NamedNode(quote(iri, safe=":/#?&=%@+,;~()!*'$")))

    def _property(self, slot: Slot) -> Iterator[Triple]:
        """Yield the triples of a slot.

        Two classes' slots of one name are two properties, since OWL would take a thing with it for both classes.
        """
        name, rules = f"{slot.owner}.{slot.name}", slot.rules
        own, kind = self._own(name), "owl:ObjectProperty" if slot.target else "owl:DatatypeProperty"
        yield from self._about(name, spelled_out(slot.name), kind, rules.description)
        if not rules.many:
            yield _said(own, "rdf:type", _term("owl:FunctionalProperty"))
        yield _said(own, "rdfs:domain", self._own(slot.owner))
        back = self.domain.slots(slot.target).get(rules.inverse or "") if slot.target else None
        inverse = f"{back.owner}.{back.name}" if back and not back.rules.internal else None
        yield from self._links(name, "owl:inverseOf", inverse, "rdfs:subPropertyOf", rules.same_as)
        yield from self._synonyms(name, self.domain.spec.concepts.get(slot.name, ()))
        if slot.target:
            yield _said(own, "rdfs:range", self._own(slot.target))
        elif rules.choices:
            yield from self._one_of(own, list(rules.choices))
        else:
            part = slot.part or slot.type
            datatype = "time" if slot.type == "time" and part != "zone" else _DATATYPES.get(part, "string")
            yield _said(own, "rdfs:range", _term(f"xsd:{datatype}"))
            yield _said(own, VALUE_TYPE, _text(f"{slot.type} {rules.take or ''}".strip()))

    def _one_of(self, own: NamedNode, choices: list[str]) -> Iterator[Triple]:
        datatype, *cells = (BlankNode(f"n{next(self._numbers)}") for _ in range(len(choices) + 1))
        yield _said(own, "rdfs:range", datatype)
        yield _said(datatype, "rdf:type", _term("rdfs:Datatype"))
        yield _said(datatype, "owl:oneOf", cells[0])
        for at, choice in enumerate(choices):
            yield _said(cells[at], "rdf:first", _text(choice))
            yield _said(cells[at], "rdf:rest", cells[at + 1] if cells[at + 1 :] else _term("rdf:nil"))


def _said(subject: Subject, predicate: str, value: Subject | Literal) -> Triple:
    return Triple(subject, _term(predicate), value)


def _term(name: str) -> NamedNode:
    return NamedNode(expanded(name))


def _text(words: str) -> Literal:
    return Literal(NOT_IN_XML.sub(" ", words))
