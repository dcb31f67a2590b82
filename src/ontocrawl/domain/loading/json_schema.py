"""The language as a JSON Schema, from which editors complete and check a domain's files."""

import json
from typing import Any

from ontocrawl.domain.loading.files import SECTIONS
from ontocrawl.domain.schema import FORMAT, Spec
from ontocrawl.values import TYPES

_WORDS = {"type": ["string", "number"]}


def json_schema() -> str:
    """Return the JSON Schema of a domain's files, as text."""
    generated = Spec.model_json_schema(by_alias=True)
    entries = {name: _as_written(entry) for name, entry in generated["$defs"].items()}
    # An entry may override only some keys of an imported one.
    for name in ("Case", "Agent", "Document"):
        entries[name].pop("required", None)
    entries["Slot"]["properties"]["type"] = {
        "description": "A value type, choice, or a class.",
        "anyOf": [{"enum": [*TYPES, "choice"]}, {"type": "string"}],
    }
    choices = entries["Slot"]["properties"]["choices"]
    entries["Slot"]["properties"]["choices"] = {"anyOf": [choices, {"type": "array", "items": _WORDS}]}
    sections = {name: _as_written(generated["properties"][name]) | {"type": ["object", "null"]} for name in SECTIONS}
    imports = {"description": "Domains to build on, by name or folder.", **_one_or_more({"type": "string"})}
    schema = {
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": "An ontocrawl domain",
        "type": "object",
        "additionalProperties": False,
        "properties": {"format": {"const": FORMAT}, "imports": imports, **sections},
        "definitions": entries,
    }
    return json.dumps(schema, indent=1).replace("#/$defs/", "#/definitions/") + "\n"


def _as_written(node: dict[str, Any]) -> dict[str, Any]:
    """Loosen a schema to what files may say.

    A file may have one word for a list, a number for a word, and nothing after an entry's name.
    """
    node = {key: value for key, value in node.items() if key != "title" and not (key == "default" and not value)}
    if "$ref" in node:
        return {"$ref": node["$ref"]}
    if "properties" in node:
        node["properties"] = {name: _as_written(part) for name, part in node["properties"].items()}
        node["type"] = "object" if "required" in node else ["object", "null"]
    if isinstance(node.get("additionalProperties"), dict):
        node["additionalProperties"] = _as_written(node["additionalProperties"])
    if "anyOf" in node:
        node["anyOf"] = [_as_written(option) for option in node["anyOf"]]
    if node.get("type") == "array" and "items" in node:
        item = _as_written(node["items"])
        return node | {"items": item} if "$ref" in item else _one_or_more(item)
    return node | _WORDS if node.get("type") == "string" and "enum" not in node else node


def _one_or_more(item: dict[str, Any]) -> dict[str, Any]:
    return {"anyOf": [{"type": "array", "items": item}, item]}
