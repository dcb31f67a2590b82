"""Compile what a program asks for: a pydantic model, a dataclass, a TypedDict, some fields, or a domain."""

import os
from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass
from datetime import date, time, timedelta
from decimal import Decimal
from functools import lru_cache
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter

from ontocrawl.domain import Domain, Slot, load_domain
from ontocrawl.domain.columns import slot_column
from ontocrawl.domain.fields import field_domain, parse_fields
from ontocrawl.domain.loading.files import is_domain
from ontocrawl.errors import OntocrawlError
from ontocrawl.extraction.record_classes import RecordClass
from ontocrawl.values.dates.precision import precision_of

_DURATION = TypeAdapter(timedelta)
#: By a column's kind, what makes a Python value of a row's.
_CONVERTERS: dict[str, Callable[[Any], Any]] = {
    "date": lambda iso: date.fromisoformat(iso) if precision_of(iso) == "day" else iso,
    "duration": _DURATION.validate_python,
}


@dataclass(frozen=True, slots=True)
class CompiledSchema:
    """A schema as a domain."""

    domain: Domain
    #: The class that pages are taken to present or list; None if each page's verdict decides.
    cls: str | None
    #: The field of each slot, where it has another name.
    names: Mapping[str, str]
    #: The class of the results, unless they are dicts.
    record_class: RecordClass | None = None


def compile_schema(schema: object, cls: str | None) -> CompiledSchema:
    """Return a schema's domain, which is made only once. Raise OntocrawlError if the schema is unusable."""
    schema = tuple(schema) if isinstance(schema, list) else schema
    is_text = isinstance(schema, tuple) and all(isinstance(entry, str) for entry in schema)
    if not (is_text or isinstance(schema, type | str | os.PathLike)):
        raise OntocrawlError(
            'a schema is a pydantic model, a dataclass, a TypedDict, fields such as "name, price", or a domain; '
            f"not an object of the type {type(schema).__name__}"
        )
    return _compiled(schema, cls)


@lru_cache(maxsize=64)
def _compiled(schema: Hashable, cls: str | None) -> CompiledSchema:
    if isinstance(schema, type):
        record_class = RecordClass(schema)
        made = field_domain(record_class.fields, cls or record_class.name, record_class.description)
        return CompiledSchema(made.compiled(), made.cls, made.names, record_class)
    if isinstance(schema, os.PathLike) or (isinstance(schema, str) and _names_a_domain(schema)):
        domain = load_domain(schema)
        return CompiledSchema(domain, domain.require_class(cls) if cls else domain.only_class, {})
    assert isinstance(schema, str | tuple)
    made = field_domain(parse_fields(schema), cls)
    return CompiledSchema(made.compiled(), made.cls, made.names)


def _names_a_domain(text: str) -> bool:
    """Return whether a text is a domain's name or path. One that only looks like a path gets a domain's error."""
    is_path = text.startswith(("/", "./", "../", "~")) or Path(text).suffix in (".yaml", ".yml")
    return is_path or is_domain(text)


def python_value(slot: Slot, value: Any) -> Any:
    """Return a row's value as a date, time, timedelta, Decimal or bool, where it is one."""
    if isinstance(value, dict):
        return value | {"value": python_value(slot, value["value"])} if "value" in value else value
    if slot.type == "yes_no":
        return value == "yes"
    if slot.type == "money" and slot.part in ("amount", "most"):
        return Decimal(str(value))
    if slot.part == "time" or (slot.type == "time" and slot.part == "until"):
        return time.fromisoformat(value)
    convert = _CONVERTERS.get(slot_column(slot).kind)
    return convert(value) if convert else value
