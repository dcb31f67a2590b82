"""The API's documentation, as a page made from its OpenAPI description."""

from collections import defaultdict
from typing import Any

from fastapi import APIRouter
from fastapi.responses import HTMLResponse

from ontocrawl.server.backend import Visiting
from ontocrawl.server.rendering import render

Schema = dict[str, Any]

router = APIRouter()


@router.get("/docs")
def reference(visit: Visiting) -> HTMLResponse:
    description = visit.request.app.openapi()
    shapes, groups = description["components"]["schemas"], defaultdict(list)
    for path, methods in description["paths"].items():
        for method, call in methods.items():
            fields = [_field(p["name"], p["schema"], p["required"], p["in"]) for p in call.get("parameters", ())]
            fields += _fields(_json_of(call.get("requestBody", {})), shapes, "body")
            answer = _json_of(next(iter(call["responses"].values())))
            example = path.replace("{class}", next(iter(visit.domain.classes), "{class}"))
            groups[call["tags"][0]].append(
                {"method": method, "path": path, "id": call["operationId"], "about": call["description"]}
                | {"fields": fields, "answer": _type(answer) if answer else "a file", "parts": _fields(answer, shapes)}
                | {"example": example if method == "get" and "{" not in example else None}
            )
    return render(visit, "reference.html", groups=groups)


def _json_of(message: Schema) -> Schema:
    schema: Schema = message.get("content", {}).get("application/json", {}).get("schema", {})
    return schema


def _fields(schema: Schema, shapes: dict[str, Schema], place: str = "") -> list[Schema]:
    """Return the properties of an object, or of the objects in a list or on a page."""
    shape = shapes.get(schema.get("items", schema).get("$ref", "").rpartition("/")[2], {})
    if rows := shape.get("properties", {}).get("rows"):
        return _fields(rows, shapes)
    required = shape.get("required", ()) if place else ()
    return [_field(name, own, name in required, place) for name, own in shape.get("properties", {}).items()]


def _field(name: str, schema: Schema, required: bool, place: str) -> Schema:
    about, default = schema.get("description", ""), schema.get("default")
    return {"name": name, "type": _type(schema), "required": required, "in": place, "about": about, "default": default}


def _type(schema: Schema) -> str:
    if name := schema.get("$ref", "").rpartition("/")[2]:
        return str(name.replace("Paged_", "a page of ").strip("_"))
    if "anyOf" in schema:
        return " | ".join(_type(one) for one in schema["anyOf"] if one.get("type") != "null")
    if "enum" in schema:
        return " | ".join(filter(None, schema["enum"]))
    return f"list of {_type(schema['items'])}" if "items" in schema else str(schema.get("type", "any"))
