"""What is wrong with a domain, and where."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any, get_args

from pydantic import BaseModel, ValidationError

from ontocrawl.domain.schema import Spec
from ontocrawl.errors import OntocrawlError, suggestion

#: The keys and list positions that lead to something in the merged domain.
Path = tuple[str | int, ...]

_EXPECTED = {
    "model_type": "expected keys with values, such as {key: value}",
    "dict_type": "expected keys with values, such as {key: value}",
    "tuple_type": 'expected a list; start each entry with "- "',
    "string_type": "expected a word or phrase; put it in quotes if it holds a colon or reads as yes or no",
    "float_parsing": "expected a number, with a point for decimals",
    "bool_parsing": "expected true or false",
}
#: What other tools call the value types.
_TYPES_ELSEWHERE = {
    **dict.fromkeys(("string", "str"), "text"),
    **dict.fromkeys(("int", "integer", "float", "decimal"), "number"),
    **dict.fromkeys(("price", "currency"), "money"),
    **dict.fromkeys(("city", "location", "country"), "place"),
    **dict.fromkeys(("bool", "boolean", "flag"), "yes_no"),
    **dict.fromkeys(("company", "organization", "organisation"), "organization_name"),
    "enum": "choice",
    "link": "url",
    **dict.fromkeys(("timedelta", "interval"), "duration"),
    **dict.fromkeys(("picture", "photo", "img"), "image"),
    "measurement": "quantity",
}


class DomainError(OntocrawlError):
    """All the problems of a domain, one on each line."""

    def __init__(self, lines: Iterable[str]) -> None:
        super().__init__("\n".join("".join(char if char.isprintable() else " " for char in line) for line in lines))


@dataclass(frozen=True, slots=True)
class DomainProblem:
    """A fault in a domain, and the path of keys to it."""

    path: Path
    message: str


def unknown(path: Path, kind: str, name: str, known: Iterable[str]) -> DomainProblem:
    meant = _TYPES_ELSEWHERE.get(name.lower()) if kind == "type" else None
    return DomainProblem(path, f'unknown {kind} "{name}"; {suggestion(meant or name, known)}')


def shape_problems(error: ValidationError) -> Iterator[DomainProblem]:
    """Yield pydantic's errors as problems, in the domain language's words."""
    for detail in error.errors():
        path, kind = detail["loc"], detail["type"]
        name = next(str(step) for step in reversed(path) if isinstance(step, str))
        if kind == "extra_forbidden" and ":" in name:
            yield DomainProblem(path, f'unknown key "{name}"; put a space after the colon')
        elif kind == "extra_forbidden" and len(path) == 3 and name in Spec.model_fields:
            yield DomainProblem(path, f'"{name}" is a section of its own; move it to the left margin')
        elif kind == "model_type" and len(path) == 2 and path[0] == "slots" and isinstance(detail["input"], str):
            yield DomainProblem(path, f"{name}: write {{type: {detail['input']}}}")
        elif kind == "extra_forbidden":
            yield unknown(path, "key", name, _keys_at(path[:-1]))
        elif kind == "missing":
            yield DomainProblem(path, f'"{name}" is missing; add it')
        elif kind == "literal_error":
            choices = detail.get("ctx", {})["expected"].replace(" or ", ", ").replace("'", "").split(", ")
            yield unknown(path, f'value of "{name}":', str(detail["input"]), choices)
        else:
            yield DomainProblem(path, f"{name}: {_EXPECTED.get(kind, detail['msg'].lower())}")


def _keys_at(path: Path) -> list[str]:
    model: Any = Spec
    for step in path:
        fields = {field.alias or name: field for name, field in model.model_fields.items()}
        if step in fields and not (model is not Spec and path.index(step) == 1):
            model = _model_in(fields[step].annotation) or model
    return [field.alias or name for name, field in model.model_fields.items()]


def _model_in(annotation: Any) -> type[BaseModel] | None:
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        return annotation
    return next(filter(None, map(_model_in, get_args(annotation))), None)
