"""Rows as RDF, in JSON-LD or Turtle: the domain's `same_as` terms where it has them, and PROV for the evidence."""

import json
import re
from collections.abc import Iterator
from decimal import Decimal
from itertools import count
from pathlib import Path
from typing import Any, BinaryIO, TextIO
from urllib.parse import quote

from pyoxigraph import BlankNode, Literal, NamedNode, RdfFormat, Triple, serialize

from ontocrawl.domain import Slot
from ontocrawl.domain.columns import slot_column
from ontocrawl.domain.terms import EXPORTED, OWN_NAMESPACE, PREFIXES, expanded, shortened
from ontocrawl.mediator.exports.table import ExportTable, encodable
from ontocrawl.mediator.row_values import Row, listed
from ontocrawl.settle.site.whole import digest
from ontocrawl.values.dates.precision import precision_of

#: An object of JSON-LD. Turtle is written from the same ones, so the two say the same.
Node = dict[str, Any]

_DATATYPES = {"date": "xsd:date", "year": "xsd:gYear", "time": "xsd:dateTime", "duration": "xsd:duration"}
_PARTIAL_DATES = {"month": "xsd:gYearMonth", "year": "xsd:gYear"}
_STRAY_PERCENT = re.compile("%(?![0-9A-Fa-f]{2})")
_AFTER_HOST = re.compile(r"(\w[\w+.-]*://[^/?#]*|urn:)([^#]*)(#?)(.*)", re.DOTALL)


def write_jsonld(out: TextIO, table: ExportTable) -> None:
    graph = _LinkedData(table)
    out.write(f'{{"@context": {json.dumps(graph.prefixes)},\n"@graph": [')
    for place, node in enumerate(graph.nodes()):
        out.write(",\n"[not place :] + json.dumps(node, ensure_ascii=False))
    out.write("\n]}\n")


def write_turtle(out: BinaryIO, table: ExportTable) -> None:
    graph = _LinkedData(table)
    triples = (triple for node in graph.nodes() for triple in graph.triples(graph.term(node), node))
    serialize(triples, out, RdfFormat.TURTLE, prefixes=graph.prefixes)


class _LinkedData:
    def __init__(self, table: ExportTable) -> None:
        self._table, self._domain = table, table.domain
        self.prefixes = PREFIXES | {
            "prov": "http://www.w3.org/ns/prov#",
            "ontocrawl": f"{OWN_NAMESPACE}terms#",
            "entity": f"{OWN_NAMESPACE}entity:",
            "domain": f"{EXPORTED}{quote(Path(self._domain.name).stem, safe='')}#",
        }
        self._types = {cls: self._types_of(cls) for cls in self._domain.classes}
        slots = {slot for cls in self._domain.classes for slot in self._domain.slots(cls).values()}
        self._properties = {slot: _foreign(slot.rules.same_as) or _own(f"{slot.owner}.{slot.name}") for slot in slots}
        self._columns = {slot: slot_column(slot) for slot in slots}
        self._numbers = count()

    def nodes(self) -> Iterator[Node]:
        for row in self._table.rows:
            yield from self._entity(row) if self._table.cls else [self._page(row)]

    def triples(self, subject: Any, node: Node) -> Iterator[Triple]:
        inner = []
        for name, held in node.items():
            if name == "@type":
                yield from (Triple(subject, self._iri("rdf:type"), self._iri(cls)) for cls in listed(held))
            elif name != "@id":
                for value in listed(held):
                    yield Triple(subject, self._iri(name), term := self.term(value))
                    inner += [] if isinstance(term, Literal) else [(term, value)]
        for term, value in inner:
            yield from self.triples(term, value)

    def term(self, value: Any) -> NamedNode | BlankNode | Literal:
        if not isinstance(value, dict):
            return Literal(value)
        if "@value" in value:
            return Literal(value["@value"], datatype=self._iri(value["@type"]))
        return self._iri(value["@id"]) if "@id" in value else self._blank(value)

    def _blank(self, node: Node) -> BlankNode:
        """Return a blank node whose label is the same in each export, and unlike those of other classes' files."""
        return BlankNode("b" + digest(json.dumps(node), str(next(self._numbers))))

    def _iri(self, name: str) -> NamedNode:
        prefix, _, rest = name.partition(":")
        return NamedNode(self.prefixes[prefix] + rest if prefix in self.prefixes and rest[:2] != "//" else name)

    def _types_of(self, cls: str) -> list[str]:
        same = (_foreign(self._domain.classes[name].same_as) for name in self._domain.lineage(cls))
        return list(dict.fromkeys([*filter(None, same), *map(_own, self._domain.lineage(cls))]))

    def _page(self, row: Row) -> Node:
        address = _address(row["url"])
        said = {
            "schema:url": _value(row["url"], "url"),
            "schema:name": _value(row["title"] or None),
            "schema:about": row["entity"] and {"@id": f"entity:{row['entity']}"},
            "schema:isPartOf": _value(row["whole"], "url") if row["whole"] != row["url"] else None,
            "ontocrawl:role": row["role"],
            "ontocrawl:class": row["class"] and {"@id": _own(row["class"])},
            "ontocrawl:gone": row["gone"] or None,
        }
        return _pruned({"@id": address, "@type": "schema:WebPage"} | said)

    def _entity(self, row: Row) -> Iterator[Node]:
        """Yield the thing, and then a statement for each value that has fields or evidence."""
        node: Node = {"@id": f"entity:{row['id']}", "@type": self._types[row["class"]]}
        statements = []
        for name, slot in self._domain.slots(row["class"]).items():
            evidence = listed(row.get(self._table.evidence[name])) if name in self._table.evidence else []
            for place, held in enumerate(listed(row.get(name))):
                value = self._object(slot, held)
                node.setdefault(self._properties[slot], []).append(value)
                notes = self._fields(slot, held) | _provenance(evidence[place] if evidence else None)
                if notes:
                    statements.append(
                        {"@type": "rdf:Statement", "rdf:subject": {"@id": node["@id"]}}
                        | {"rdf:predicate": {"@id": self._properties[slot]}}
                        | {"rdf:object": {"@id": value["@id"]} if slot.target else value}
                        | notes
                    )
        node.setdefault("schema:mainEntityOfPage", []).extend(_value(url, "url") for url in row["pages"])
        node["prov:wasDerivedFrom"] = [_value(url, "url") for url in row["sources"]]
        node["ontocrawl:confidence"] = _value(row["confidence"])
        node["ontocrawl:changed"] = _value(row["changed"], "time")
        yield _pruned(node)
        yield from statements

    def _object(self, slot: Slot, held: Any) -> Any:
        if not slot.target:
            return _value(held.get("value", held) if isinstance(held, dict) else held, self._columns[slot].kind)
        naming = self._domain.slots(slot.target).get("name")
        name = {self._properties[naming] if naming else "rdfs:label": _value(held.get("name"))}
        return _pruned({"@id": f"entity:{held['id']}", "@type": self._types[slot.target]} | name)

    def _fields(self, slot: Slot, held: Any) -> Node:
        fields = self._columns[slot].fields if isinstance(held, dict) else ()
        return _pruned({_own(f"{slot.owner}.{slot.name}.{f.name}"): _value(held.get(f.name), f.kind) for f in fields})


def _provenance(evidence: Row | None) -> Node:
    if not evidence:
        return {}
    source = {
        "@type": "prov:Entity",
        "prov:value": _value(evidence.get("quote")),
        "prov:wasQuotedFrom": _value(evidence.get("url"), "url"),
        "prov:wasAttributedTo": {"@id": "ontocrawl:user"} if evidence["kind"] == "user" else None,
    }
    notes = ("kind", "field", "rule", "confidence", "probability")
    source |= {f"ontocrawl:{name}": _value(evidence[name]) for name in notes}
    return {"prov:wasDerivedFrom": _pruned(source)}


def _value(value: Any, kind: str = "text") -> Any:
    if value is None or isinstance(value, bool):
        return value
    if kind == "time_of_day":
        return {"@value": f"{encodable(value)}:00", "@type": "xsd:time"}
    if kind == "date" and precision_of(value) != "day":
        return {"@value": encodable(value), "@type": _PARTIAL_DATES[precision_of(value)]}
    if kind in _DATATYPES:
        return {"@value": encodable(value), "@type": _DATATYPES[kind]}
    if isinstance(value, int | float):
        return {"@value": f"{Decimal(str(value)):f}", "@type": f"xsd:{'integer' if type(value) is int else 'decimal'}"}
    text = encodable(value)
    return {"@id": address} if kind == "url" and (address := _address(text)) else text


def _address(url: str) -> str | None:
    """Return a URL as an IRI, which allows fewer characters than browsers do, or None if it can't be one."""
    if not (parts := _AFTER_HOST.fullmatch(_STRAY_PERCENT.sub("%25", url))):
        return None
    start, path, mark, fragment = parts.groups()
    try:
        return NamedNode(start + mark.join(quote(p, "%/:?@!$&'()*+,;=") for p in (path, fragment))).value
    except ValueError:
        return None


def _own(name: str) -> str:
    return f"domain:{quote(name, safe='')}"


def _foreign(same_as: str | None) -> str | None:
    address = _address(expanded(same_as or ""))
    return address and shortened(address)


def _pruned(node: Node) -> Node:
    kept = ((name, held) for name, held in node.items() if held is not None and held != [])
    return {name: held[0] if isinstance(held, list) and len(held) == 1 else held for name, held in kept}
