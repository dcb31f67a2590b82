"""Parse a list of fields, each written as `NAME[:TYPE][[]] [(DESCRIPTION)]`."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from ontocrawl.errors import OntocrawlError
from ontocrawl.late import late_compile

EXAMPLE = '"name, price, agenda:url, tags[]"'
#: An error quotes this much of what it is about.
LONGEST_QUOTE = 60

_SEPARATORS = ",;\n"
_FIELD = late_compile(
    r"(?P<name>\w[\w .'/#-]*?) ?(?P<many>\[ ?\])? ?(?:: ?(?P<type>[^:()\[\]]+?) ?(?P<many_of_type>\[ ?\])?)? ?"
    r"(?:\((?P<description>.*)\))?"
)
_LIST_OF = late_compile(r"(?i): ?list(?:\[([^\]]+)\])?(?= ?(?:\(|$))")


@dataclass(frozen=True, slots=True)
class NamedField:
    """A field as a user names it. What is None follows from the name."""

    name: str
    type: str | None = None
    many: bool | None = None
    description: str = ""
    #: The values that it may take, if its type is `choice`.
    choices: tuple[str, ...] = ()
    #: Whether a date must have its day.
    needs_day: bool = False


def parse_fields(given: str | Sequence[str]) -> tuple[NamedField, ...]:
    """Return the fields in a text, or in several. Raise OntocrawlError if there is none, or one is malformed."""
    texts = [given] if isinstance(given, str) else given
    if not all(isinstance(text, str) for text in texts):
        raise OntocrawlError(f"fields are text, such as {EXAMPLE}")
    entries = (" ".join(entry.split()) for text in texts for entry in _entries(text.lstrip("\ufeff")))
    if not (fields := tuple(_field(entry) for entry in entries if entry)):
        raise OntocrawlError(f"name at least one field, such as {EXAMPLE}")
    return fields


def _entries(text: str) -> Iterator[str]:
    """Yield the parts of a text between the separators that stand outside parentheses."""
    start = depth = 0
    for at, char in enumerate(text):
        depth = max(depth + (char == "(") - (char == ")"), 0)
        if char in _SEPARATORS and not depth:
            yield text[start:at]
            start = at + 1
    yield text[start:]


def _field(entry: str) -> NamedField:
    found = _FIELD.fullmatch(_LIST_OF.sub(lambda of: f":{of[1]}[]" if of[1] else "[]", entry))
    if found is None:
        raise OntocrawlError(
            f"the field {entry[:LONGEST_QUOTE]!r} is malformed; write NAME, NAME:TYPE, NAME[] or NAME (description)"
        )
    many = True if found["many"] or found["many_of_type"] else None
    kind, description = found["type"], (found["description"] or "").strip()
    if kind and "|" in kind:
        choices = tuple(dict.fromkeys(filter(None, map(str.strip, kind.split("|")))))
        return NamedField(found["name"], "choice", many, description, choices)
    return NamedField(found["name"], kind, many, description)
