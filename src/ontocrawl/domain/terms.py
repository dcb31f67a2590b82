"""Terms of other vocabularies, such as `schema:openingHours`, and the words in them."""

import re
from urllib.parse import unquote

from ontocrawl.late import late_compile

#: The vocabularies that `same_as` may name by a prefix.
PREFIXES = {
    "schema": "https://schema.org/",
    "foaf": "http://xmlns.com/foaf/0.1/",
    "dc": "http://purl.org/dc/elements/1.1/",
    "dcterms": "http://purl.org/dc/terms/",
    "skos": "http://www.w3.org/2004/02/skos/core#",
    "xsd": "http://www.w3.org/2001/XMLSchema#",
    "rdf": "http://www.w3.org/1999/02/22-rdf-syntax-ns#",
    "rdfs": "http://www.w3.org/2000/01/rdf-schema#",
    "owl": "http://www.w3.org/2002/07/owl#",
}
OWN_NAMESPACE = "urn:ontocrawl:"
#: Where an exported domain's terms are, and the annotation that gives a property's value type.
EXPORTED = f"{OWN_NAMESPACE}domain:"
VALUE_TYPE = f"{OWN_NAMESPACE}terms#valueType"

_SEAM = late_compile(r"(?<=[a-z\d])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])|[\W_]+")


def local_name(term: str) -> str:
    return unquote(re.split("[/#:]", term.rstrip("/#"))[-1])


def spelled_out(name: str) -> str:
    """Return the words "opening hours", of `openingHours` or `opening_hours`."""
    return " ".join(_SEAM.sub(" ", name).lower().split())


def shortened(iri: str) -> str:
    spelled = iri.replace("http://schema.org/", PREFIXES["schema"])
    short = (f"{prefix}:{spelled[len(base) :]}" for prefix, base in PREFIXES.items() if spelled.startswith(base))
    return next(short, iri)


def expanded(term: str) -> str:
    prefix, _, rest = term.partition(":")
    return PREFIXES[prefix] + rest if prefix in PREFIXES else term
