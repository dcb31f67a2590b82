"""The type that a field has by its name, from the table `words/en/field_types.txt`."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from ontocrawl.late import late_compile
from ontocrawl.text.inflection import is_plural, known_singular
from ontocrawl.text.word_lists import word_list

#: The types of which a plural, such as `points`, is still one value.
COUNTED = frozenset({"number", "quantity", "duration", "yes_no", "opening_hours"})
#: The types that a name keeps with "name" after it, as in `author_name`.
_NAMED = frozenset({"person_name", "name", "place"})
#: What follows one of these only qualifies the name: "price per night", "date of birth".
_QUALIFIER = late_compile(r" (?:of|per|in|for|to|from|with|at|on) .*")


class FieldType(NamedTuple):
    """A value type, the part of its values that is taken, and whether there are many."""

    type: str
    take: str | None = None
    many: bool = False


def type_by_name(words: str) -> FieldType:
    """Return the type that a field's name suggests, which is `text` if nothing does. `words` are in lower case."""
    head = _QUALIFIER.sub("", words)
    bare, _, last = head.rpartition(" ")
    if last in ("name", "names") and bare and (named := type_by_name(bare)).type in _NAMED:
        return named._replace(many=last == "names")
    table = _table()
    for name in _keys(words, head):
        if name in table:
            return table[name]
        if singular := known_singular(name, table):
            return table[singular]._replace(many=table[singular].type not in COUNTED)
    return FieldType("text", many=is_plural(head))


def _keys(words: str, head: str) -> Iterator[str]:
    """Yield what the table may know a name by, surest first."""
    split, of_head = words.split(), head.split()
    openings = [f"{' '.join(split[:count])} *" for count in (2, 1) if len(split) > count]
    yield words
    # "has phone" and "number of rooms" are decided by how they open, but "price list url" by how it ends.
    yield from (opening for opening in openings if opening in _table() and _table()[opening].type in COUNTED)
    yield from (" ".join(of_head[at:]) for at in range(len(of_head)))
    yield from openings
    if len(split) > 1:
        yield f"* {split[-1]}"


@cache
def _table() -> dict[str, FieldType]:
    table: dict[str, FieldType] = {}
    for line in word_list("ontocrawl.domain", "field_types", "en"):
        written, _, names = line.partition(": ")
        kind, _, take = written.removesuffix("[]").partition(".")
        table |= dict.fromkeys(names.split(", "), FieldType(kind, take or None, written.endswith("[]")))
    return table
