"""A user's pydantic model, dataclass or TypedDict: its fields, and instances of it."""

import dataclasses
import inspect
from collections.abc import Callable, Iterator, Mapping, Sequence
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from enum import Enum
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, NamedTuple, NotRequired, Required, Union, get_args, get_origin
from typing import get_type_hints as type_hints

from pydantic import AnyUrl, BaseModel, EmailStr, PydanticUserError, TypeAdapter, ValidationError
from pydantic.fields import FieldInfo

from ontocrawl.domain.fields import NamedField
from ontocrawl.errors import OntocrawlError

#: The field type of each Python type. A subclass comes before its base.
_TYPES: dict[Any, str] = {
    bool: "bool",
    int: "int",
    float: "float",
    Decimal: "decimal",
    datetime: "datetime",
    date: "date",
    time: "time",
    timedelta: "duration",
    AnyUrl: "url",
    EmailStr: "email",
    str: "str",
}
_COLLECTIONS = (list, set, frozenset, tuple, Sequence)
_USABLE = "str, int, float, Decimal, bool, date, time, datetime, timedelta, a URL, a Literal, an Enum, or a list of one"


class _Declared(NamedTuple):
    """A field as its class declares it."""

    annotation: Any
    description: str
    #: Whether it may be left out, as one with a default may.
    is_optional: bool


class Built(NamedTuple):
    """An instance, with what the class would have it hold and it does not."""

    value: Any
    #: The required fields that are None for want of a value.
    missing: tuple[str, ...]
    #: Why the class refused the values of some fields. Under "" is why it refused them together.
    errors: dict[str, str]


class RecordClass:
    """Raise OntocrawlError if the class is of another kind, or has an annotation that no page can fill."""

    def __init__(self, cls: type) -> None:
        self._cls = cls
        self.name = cls.__name__
        own = inspect.cleandoc(vars(cls).get("__doc__") or "")
        self.description = "" if own.startswith(f"{self.name}(") else own  # a dataclass's signature
        try:
            self._fields = {name: _Field(self.name, name, declared) for name, declared in _declared_in(cls)}
        except NameError as error:
            raise OntocrawlError(f"the annotations of {self.name} can't be resolved: {error}") from error
        if not self._fields:
            raise OntocrawlError(f"{self.name} has no fields")
        self.fields = [field.named for field in self._fields.values()]

    def build(self, found: Mapping[str, Any]) -> Built:
        """Return an instance with the values that were found. It is made even if the class would refuse it."""
        values, errors = {}, {}
        for name, field in self._fields.items():
            if name in found:
                try:
                    values[name] = field.converted(found[name], found.get(f"{name}_time"))
                except ValidationError as error:
                    errors[name] = error.errors()[0]["msg"]
        while True:
            absent = {name: field for name, field in self._fields.items() if name not in values}
            blanks = {name: field.blank() for name, field in absent.items() if not field.is_optional}
            missing = tuple(name for name, blank in blanks.items() if blank is None and not absent[name].allows_none)
            try:
                return Built(self._instance(values | blanks), missing, errors)
            except (ValueError, TypeError, AttributeError) as error:  # the last two: its own code met a None
                faults = _faults(error)
            if not (refused := {name: fault for name, fault in faults.items() if name in values}):
                errors |= {name: fault for name, fault in faults.items() if not missing}
                return Built(self._unchecked(values | blanks), missing, errors)
            errors |= refused
            values = {name: value for name, value in values.items() if name not in refused}

    def _instance(self, values: dict[str, Any]) -> Any:
        if issubclass(self._cls, BaseModel):
            return self._cls.model_validate(values, by_alias=False, by_name=True)
        return self._cls(**values)

    def _unchecked(self, values: dict[str, Any]) -> Any:
        """Return an instance without running the class's own checks."""
        if issubclass(self._cls, BaseModel):
            return self._cls.model_construct(**values)
        made: Any = object.__new__(self._cls)
        for field in dataclasses.fields(made):
            object.__setattr__(made, field.name, values[field.name] if field.name in values else _default(field))
        return made


class _Field:
    """One field: what it asks of pages, and how a found value becomes its own type."""

    def __init__(self, owner: str, name: str, declared: _Declared) -> None:
        self.is_optional = declared.is_optional
        outer, self.allows_none, notes = _unwrapped(declared.annotation)
        self._collection = next((kind for kind in _COLLECTIONS if kind is (get_origin(outer) or outer)), None)
        self._item = _unwrapped(next(iter(get_args(outer)), str))[0] if self._collection else outer
        self._choices = _choices_of(self._item)
        kind = "choice" if self._choices else _type_of(self._item)
        try:
            self._adapter = TypeAdapter[Any](declared.annotation) if kind else None
        except (PydanticUserError, ImportError):
            self._adapter = None
        if self._adapter is None:
            shown = outer.__name__ if type(outer) is not UnionType and not get_args(outer) else outer
            raise OntocrawlError(f"{owner}.{name} has the annotation {shown}, which no page can fill; use {_USABLE}")
        self._validate: Callable[..., Any] = self._adapter.validate_python
        description = declared.description or next(filter(None, map(_description, notes)), "")
        given = None if self._item is Any else kind
        many, needs_day = self._collection is not None, kind in ("date", "datetime")
        self.named = NamedField(name, given, many, description, tuple(self._choices), needs_day)

    def blank(self) -> Any:
        """Return what the field holds without a value: an empty collection, or None."""
        if self._collection is None:
            return None
        return [] if self._collection is Sequence else self._collection()

    def converted(self, value: Any, time_of_day: object) -> Any:
        """Return a value in the field's type. Raise ValidationError if it does not fit."""
        if self._collection:
            return self._validate([self._one(item, None) for item in value], strict=False)
        return self._validate(self._one(value, time_of_day), strict=False)

    def _one(self, value: Any, time_of_day: object) -> Any:
        if self._choices:
            return self._choices.get(value, value)
        if self._item is datetime and isinstance(time_of_day, time):
            return datetime.combine(value, time_of_day)
        if _type_of(self._item) == "str" and isinstance(value, date | time | timedelta):
            return _as_text(value)
        return value


def _as_text(value: date | time | timedelta) -> str:
    """Return a value as a row has it, in ISO 8601."""
    if isinstance(value, timedelta):
        return str(TypeAdapter(timedelta).dump_python(value, mode="json"))
    return value.isoformat("minutes") if isinstance(value, time) else value.isoformat()


def _declared_in(cls: type) -> Iterator[tuple[str, _Declared]]:
    if issubclass(cls, BaseModel):
        cls.model_rebuild()
        for name, info in cls.model_fields.items():
            yield name, _Declared(info.rebuild_annotation(), info.description or "", not info.is_required())
    elif dataclasses.is_dataclass(cls):
        hints = type_hints(cls, include_extras=True)
        for field in (field for field in dataclasses.fields(cls) if field.init):
            if isinstance(own := field.default, FieldInfo):  # as in pydantic's dataclasses
                yield field.name, _Declared(hints[field.name], own.description or "", not own.is_required())
                continue
            has_default = field.default is not dataclasses.MISSING or field.default_factory is not dataclasses.MISSING
            yield field.name, _Declared(hints[field.name], field.metadata.get("description", ""), has_default)
    elif issubclass(cls, dict) and hasattr(cls, "__required_keys__"):
        for name, hint in type_hints(cls, include_extras=True).items():
            marker = get_origin(hint)
            is_optional = marker is NotRequired or (marker is not Required and name not in cls.__required_keys__)
            yield name, _Declared(get_args(hint)[0] if marker in (Required, NotRequired) else hint, "", is_optional)
    else:
        raise OntocrawlError(f"{cls.__name__} is no pydantic model, dataclass or TypedDict")


def _unwrapped(annotation: Any) -> tuple[Any, bool, tuple[object, ...]]:
    """Return the type within `Annotated` and `| None`, whether None is allowed, and what `Annotated` notes."""
    annotation = getattr(annotation, "__supertype__", annotation)  # a NewType
    origin, arguments = get_origin(annotation), get_args(annotation)
    if origin is Annotated:
        inner, allows_none, notes = _unwrapped(arguments[0])
        return inner, allows_none, (*arguments[1:], *notes)
    others = [argument for argument in arguments if argument is not NoneType]
    if origin in (Union, UnionType) and (len(others) == 1 or set(others) <= {int, float, Decimal}):
        inner, _, notes = _unwrapped(others[0])
        return inner, NoneType in arguments, notes
    return annotation, annotation is Any, ()


def _type_of(annotation: Any) -> str | None:
    if annotation is Any:
        return "text"
    if not isinstance(annotation, type):
        return None
    return next((kind for base, kind in _TYPES.items() if issubclass(annotation, base)), None)


def _choices_of(annotation: Any) -> dict[str, Any]:
    """Return the values of a Literal or an Enum, by the words that a page would have for each."""
    if get_origin(annotation) is Literal:
        return {_words_of(value): value for value in get_args(annotation) if value is not None}
    is_enum = isinstance(annotation, type) and issubclass(annotation, Enum)
    return {_words_of(member): member for member in annotation} if is_enum else {}


def _words_of(choice: object) -> str:
    if isinstance(choice, Enum):
        return choice.value if isinstance(choice.value, str) else choice.name.lower()
    return str(choice)


def _description(note: object) -> str:
    if isinstance(note, FieldInfo):
        return note.description or ""
    return note if isinstance(note, str) else ""


def _default(field: "dataclasses.Field[Any]") -> Any:
    if field.default_factory is not dataclasses.MISSING:
        return field.default_factory()
    if isinstance(field.default, FieldInfo):
        return field.default.get_default(call_default_factory=True)
    return None if field.default is dataclasses.MISSING else field.default


def _faults(error: Exception) -> dict[str, str]:
    """Return what a class has against each field's value; under "", against all of them."""
    if not isinstance(error, ValidationError):
        return {"": str(error)}
    return {str(next(iter(fault["loc"]), "")): fault["msg"] for fault in error.errors()}
