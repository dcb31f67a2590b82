"""The public call `ontocrawl.extract`."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar, overload

from ontocrawl.domain import Slot
from ontocrawl.errors import OntocrawlError
from ontocrawl.extraction.pages import read_page
from ontocrawl.extraction.rows import held, value_of
from ontocrawl.extraction.schemas import CompiledSchema, compile_schema, python_value
from ontocrawl.extraction.things import Thing, things_on
from ontocrawl.late import late_compile
from ontocrawl.page import Span, parse_untrusted
from ontocrawl.store.structs import Choice
from ontocrawl.urls import NO_URL

T = TypeVar("T")

_ADDRESS = late_compile(r"(?i)\s*(?:https?://[^\s<>]+|[^<>\n]{1,300}\.(?:x?html?|pdf))\s*")


@dataclass(frozen=True, slots=True)
class FieldEvidence:
    """Where a value stands, and why it won."""

    #: The value with the words around it, or the text of its markup field.
    quote: str
    #: Its offsets in the page's text; None for a value from markup.
    span: Span | None
    #: The markup field that it is from, if any.
    field: str | None
    rule: str
    #: How likely the value is to be right, from 0 to 1.
    probability: float


class ListEvidence(tuple[FieldEvidence, ...]):
    """The evidence for each value of a list, in the same order."""

    @property
    def quote(self) -> str:
        """The distinct quotes, one on each line."""
        return "\n".join(dict.fromkeys(evidence.quote for evidence in self))

    @property
    def probability(self) -> float:
        """That of the least probable value."""
        return min(float(evidence.probability) for evidence in self)


@dataclass(frozen=True, slots=True)
class Extracted(Generic[T]):
    """A thing that a page presents or lists."""

    #: An instance of the schema's class, or a dict.
    value: T
    #: A `FieldEvidence` for each field that has a value from the page, or for a list a `ListEvidence`.
    evidence: Mapping[str, Any]
    #: The page's URL, as it was given.
    url: str
    #: The thing's class in the domain.
    cls: str
    #: The required fields that are None, since the page has no value for them.
    missing: tuple[str, ...]
    #: Why the schema's class refused the page's value for a field.
    errors: Mapping[str, str]


@overload
def extract(html: bytes | str, schema: type[T], url: str = "", *, cls: str | None = None) -> list[Extracted[T]]: ...


@overload
def extract(
    html: bytes | str, schema: str | Sequence[str] | os.PathLike[str], url: str = "", *, cls: str | None = None
) -> list[Extracted[dict[str, Any]]]: ...


def extract(html: bytes | str, schema: object, url: str = "", *, cls: str | None = None) -> list[Extracted[Any]]:
    """Return the thing that a page presents, or each thing that it lists. It fetches and stores nothing.

    `schema` is a pydantic model, a dataclass, a TypedDict, fields such as "name, price", or a domain's name or folder.
    `url` resolves the page's links. `cls` says what the things are, as `--class` does.
    Raise OntocrawlError if the schema is unusable or the document can't be read.
    """
    compiled = compile_schema(schema, cls)
    page = parse_untrusted(_document(html), str(url) if url else NO_URL)
    things = things_on([read_page(page, compiled.domain, compiled.cls)], compiled.domain, compiled.cls)
    return [_extracted(thing, compiled, url) for thing in things]


def _document(html: object) -> bytes | str:
    if isinstance(html, os.PathLike) or (isinstance(html, str) and _ADDRESS.fullmatch(html)):
        raise OntocrawlError(f'extract takes the page itself, not its address "{html}"; read or fetch it first')
    if isinstance(html, bytearray | memoryview):
        return bytes(html)
    if not isinstance(html, bytes | str):
        raise OntocrawlError(f"extract takes a page as str or bytes, such as response.text, not {type(html).__name__}")
    return html


def _extracted(thing: Thing, schema: CompiledSchema, url: str) -> Extracted[Any]:
    values, evidence = {}, {}
    for slot in schema.domain.shown_slots(thing.cls).values():
        name, choices = schema.names.get(slot.name, slot.name), thing.choices.get(slot.name, ())
        values[name] = held(slot, [python_value(slot, value_of(slot, choice)) for choice in choices])
        if choices:
            evidence[name] = _evidence(slot, choices)
    if schema.record_class is None:
        return Extracted(values, evidence, url, thing.cls, (), {})
    value, missing, errors = schema.record_class.build({name: values[name] for name in evidence})
    declared = {field.name: evidence[field.name] for field in schema.record_class.fields if field.name in evidence}
    return Extracted(value, declared, url, thing.cls, missing, errors)


def _evidence(slot: Slot, choices: Sequence[Choice]) -> FieldEvidence | ListEvidence:
    found = [
        FieldEvidence(c.quote, None if c.field else (c.start, c.end), c.field, c.rule, c.probability) for c in choices
    ]
    return ListEvidence(found) if slot.rules.many else found[0]
