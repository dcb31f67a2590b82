"""The data that a page holds for its scripts, such as Next.js's `__NEXT_DATA__`, to items.

Such data has no vocabulary. An object's type is the one that it states, or else is told from the key that it stands
under or from its properties, and its usual keys are also given under schema.org's names.
"""

import re
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from ontocrawl.late import late_compile
from ontocrawl.page.markup.items import MAX_ITEMS, Item, Syntax, local_name
from ontocrawl.page.markup.json_ld import DECODER, MAX_REPAIRED_LENGTH, ItemBuilder, json_literal
from ontocrawl.page.markup.vocabulary import PACKAGE, is_known_type, with_supertypes
from ontocrawl.page.model import Page
from ontocrawl.text.word_lists import word_set, word_table

#: Lists may hold each other in Nuxt's format, so the values that are visited are counted too.
MAX_VALUES = 5 * MAX_ITEMS

_ASSIGNMENT = late_compile(r"__[\w\"'\]]{0,40}\s*+=\s*+(?:JSON\.parse\(\s*+(?=[\"'])|(?=[{\[]))")
_FLIGHT_CHUNK = late_compile(r"__next_f\.push\(\[1,\s*+(?=\")")
_FLIGHT_ROW = late_compile(r"^[0-9a-f]+:(?=[\[{])", re.MULTILINE)
_SINGLE_QUOTED = late_compile(r"'((?:[^'\\]|\\.)*+)'")
_TYPE_KEYS = ("@type", "__typename", "_type", "type")
_WORD = late_compile(r"[A-Z]?[a-z]+")
#: Keys that mark a product of Shopify, whose bare price is in hundredths.
_PRICED_IN_CENTS = frozenset({"pricevaries", "compareatpricemin"})
_NUXT_WRAPPERS = ("Reactive", "ShallowReactive", "Ref", "ShallowRef")


def inline_items(page: Page) -> list[Item]:
    """Return the items of the page's data scripts, the outer ones first."""
    reader = _StateReader(page)
    for document in _documents(page.data_scripts):
        reader.add(document)
    return [*reader.embedded.tops, *reader.items]


def _documents(scripts: list[str]) -> Iterator[Any]:
    flight: list[str] = []
    for script in map(str.strip, scripts):
        if script.startswith(("{", "[")):
            yield _from_nuxt(_parse(script, 0))
            continue
        flight += (str(_parse(script, chunk.end()) or "") for chunk in _FLIGHT_CHUNK.finditer(script))
        if assignment := _ASSIGNMENT.search(script):
            yield _assigned(script, assignment.end())
    # React's server components arrive as rows of JSON, cut into strings at any point.
    rows = "".join(flight)
    yield from (_parse(row, start.end()) for row in rows.split("\n") if (start := _FLIGHT_ROW.match(row)))


def _parse(text: str, at: int) -> Any:
    try:
        return DECODER.raw_decode(text, at)[0]
    except (ValueError, RecursionError):
        return None


def _assigned(script: str, at: int) -> Any:
    """Return the value at an offset of a script: JSON, a string of JSON, or an object in JavaScript's notation."""
    if quoted := _SINGLE_QUOTED.match(script, at):
        escaped = re.sub(r'\\.|"', lambda mark: {'"': '\\"', "\\'": "'"}.get(mark[0], mark[0]), quoted[1])
        script, at = f'"{escaped}"', 0
    value = _parse(script, at)
    if value is None and len(script) <= MAX_REPAIRED_LENGTH:
        from json_repair import loads  # late, as few pages need it

        with suppress(ValueError, RecursionError):
            return loads(script[at:], skip_json_loads=True)
    return _parse(value, 0) if isinstance(value, str) else value


def _from_nuxt(table: Any) -> Any:
    """Return the data of a Nuxt payload, which is a table whose objects hold row numbers. Other data is unchanged."""
    first = table[0] if isinstance(table, list) and table else None
    members = first[1:] if isinstance(first, list) and first[:1] and first[0] in _NUXT_WRAPPERS else None
    if not (members or (isinstance(first, dict) and "data" in first and str(first["data"]).isdecimal())):
        return table

    def row(number: Any) -> Any:
        is_row = isinstance(number, str) and number.isdecimal() and len(number) < 9 and int(number) < len(table)
        return table[int(number)] if is_row else None

    for value in table:
        if isinstance(value, dict):
            value.update({key: row(number) for key, number in value.items()})
        elif isinstance(value, list):
            value[:] = value[1:] if value[:1] == ["Date"] else map(row, value)
    return first


class _StateReader:
    def __init__(self, page: Page) -> None:
        self.items: list[Item] = []
        #: JSON-LD that a script would write into the page.
        self.embedded = ItemBuilder(page)
        #: Each object that has been read, by identity, with its item. Holding the object keeps its identity its own.
        self._seen: dict[int, tuple[Any, Item]] = {}
        self._by_key: dict[str, Any] = {}
        self._values_left = MAX_VALUES

    def add(self, document: Any) -> None:
        pending: deque[tuple[Item, str, Any]] = deque([(Item(Syntax.INLINE_JSON), "", document)])
        references: list[tuple[Item, str, str]] = []
        first = len(self.items)
        while pending and self._values_left > 0 and len(self.items) < MAX_ITEMS:
            owner, name, value = pending.popleft()
            if isinstance(value, list):
                self._values_left -= len(value)
                pending.extendleft((owner, name, member) for member in reversed(value))
            elif isinstance(value, str) and value.startswith('{"@context"'):
                self.embedded.add(_parse(value, 0))
            elif not isinstance(value, dict):
                owner.add(name, json_literal(value, Syntax.INLINE_JSON))
            elif isinstance(value.get("__ref"), str):  # Apollo's cache keeps each object once, under this key
                references.append((owner, name, value["__ref"]))
            elif "rendered" in value and isinstance(value["rendered"], str):  # WordPress's form of a text
                owner.add(name, json_literal(value["rendered"], Syntax.INLINE_JSON))
            else:
                if id(value) not in self._seen:
                    item = Item(Syntax.INLINE_JSON, _stated_type(value) or _type_from_key(name))
                    self._seen[id(value)], self._by_key[name] = (value, item), item
                    self.items.append(item)
                    pending += ((item, key, member) for key, member in value.items() if key not in _TYPE_KEYS[:2])
                owner.add(name, self._seen[id(value)][1])
        for owner, name, key in references:
            owner.add(name, self._by_key.get(key))
        for item in self.items[first:]:
            _translate(item)


def _stated_type(data: dict[str, Any]) -> tuple[str, ...]:
    stated = (local_name(name) for key in _TYPE_KEYS if isinstance(name := data.get(key), str))
    return tuple(name[:1].upper() + name[1:] for name in stated if is_known_type(name))[:1]


def _type_from_key(key: str) -> tuple[str, ...]:
    """Return `Product` for `product`, `productData` or `initialProduct`, and no type for `data` or `relatedProduct`."""
    fillers = word_set(PACKAGE, "state_words")
    name = "".join(word for word in map(str.lower, _WORD.findall(key[:60])) if word not in fillers)
    return (word_table(PACKAGE, "type_names").get(name, name.capitalize()),) if name else ()


def _translate(item: Item) -> None:
    """Give an item's usual keys under schema.org's names too, and a type if its properties tell one."""
    if not _PRICED_IN_CENTS.isdisjoint(item.properties):
        item.properties.pop("price", None)
    _add_aliases(item, "")
    if not any(map(is_known_type, item.types)):
        telling = word_table(PACKAGE, "telling_properties")
        item.types += tuple(kind for name, kind in telling.items() if item.get(name))[:1]
    for kind in sorted(with_supertypes(item.types)):
        _add_aliases(item, f"{kind}.")


def _add_aliases(item: Item, prefix: str) -> None:
    aliases = word_table(PACKAGE, "property_names")
    for key, values in list(item.properties.items()):
        if (name := aliases.get(prefix + key)) and not item.get(name):
            for value in values:
                item.add(name, value)
