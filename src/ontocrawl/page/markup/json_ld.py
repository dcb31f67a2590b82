"""JSON-LD scripts to items, with the slips that sites commonly make in them repaired."""

import json
from collections import deque
from collections.abc import Iterator
from html import unescape
from typing import Any

from ontocrawl.late import late_compile
from ontocrawl.page.markup.items import MAX_ITEMS, Item, Literal, Syntax, literal, local_name
from ontocrawl.page.model import Page

#: Repair is slow, and its time grows faster than the text.
MAX_REPAIRED_LENGTH = 100_000
MAX_TYPES = 8
BROKEN = "a block of JSON-LD is cut off, or broken beyond repair"

#: Numbers stay as they are written, so that a price of 9.50 keeps its zero.
DECODER = json.JSONDecoder(strict=False, parse_float=str, parse_int=str, parse_constant=lambda _: None)

_BETWEEN_DOCUMENTS = late_compile(r"(?:[\s;,\ufeff]|<!--|-->|<!\[CDATA\[|\]\]>|//|/\*\s*+|\*/)*+")
_ESCAPED_QUOTES = late_compile(r"[\[{\s]*+&(?:quot|#0*34|#x0*22);")
_NEXT_DOCUMENT = late_compile(r"(?<=\})[\s;,]*+(?=\{\s*+\"@context\")")
_NEXT_MEMBER = late_compile(r",\s*+\"")
_CLOSED_STRING = late_compile(r":\s*+\"[^\"]++\"[\s,]*+$")
_CONTAINERS = ("@value", "@list", "@set")


class ItemBuilder:
    """Turns parsed JSON-LD into items. `items` collects all of them, and `tops` those that stand in no other."""

    def __init__(self, page: Page) -> None:
        self._page = page
        self.items: list[Item] = []
        self.tops: list[Item] = []

    def add_script(self, script: str) -> None:
        documents, is_whole = parse_script(script)
        if not is_whole and BROKEN not in self._page.limits:
            self._page.limits.append(BROKEN)
        self.add(documents)

    def add(self, data: Any) -> None:
        pending: deque[tuple[Item | None, str, Any]] = deque([(None, "", data)])
        while pending:
            owner, name, value = pending.popleft()
            if isinstance(value, list):
                pending.extendleft((owner, name, member) for member in reversed(value))
            elif not isinstance(value, dict):
                if owner:
                    owner.add(name, json_literal(value, Syntax.JSON_LD))
            elif container := next(filter(value.__contains__, _CONTAINERS), None):
                pending.appendleft((owner, name, value[container]))
            elif not self._page.exceeds(len(self.items) + 1, MAX_ITEMS, "items of JSON-LD"):
                item = self._new_item(value)
                pending += [(item, key, member) for key, member in value.items() if not key.startswith("@")]
                pending += ((None, "", value[key]) for key in ("@graph", "@included") if key in value)
                if owner:
                    owner.add(name, item)
                else:
                    self.tops.append(item)

    def _new_item(self, data: dict[str, Any]) -> Item:
        stated, identifier = data.get("@type") or data.get("type"), data.get("@id")
        types = [
            local_name(name) for name in (stated if isinstance(stated, list) else [stated]) if isinstance(name, str)
        ]
        item = Item(Syntax.JSON_LD, tuple(types[:MAX_TYPES]), identifier if isinstance(identifier, str) else None)
        self.items.append(item)
        return item


def json_literal(value: object, syntax: Syntax) -> Literal | None:
    """Return a string, number or boolean of parsed JSON as a literal, and None for anything else."""
    if isinstance(value, bool):
        return Literal(str(value).lower(), syntax)
    return literal(str(value), syntax) if isinstance(value, str | int | float) else None


def parse_script(script: str) -> tuple[list[Any], bool]:
    """Return the JSON documents in a script, and whether that is all of it."""
    documents: list[Any] = []
    at = _skip(script, 0)
    if _ESCAPED_QUOTES.match(script, at):
        script, at = unescape(script[at:]), 0
    while at < len(script):
        try:
            document, at = DECODER.raw_decode(script, at)
        except RecursionError:
            return documents, False
        except json.JSONDecodeError:
            if documents and "{" not in script[at:]:  # a stray bracket or a comment at the end
                break
            repaired, is_whole = _repair(script[at:])
            return [*documents, *repaired], is_whole
        documents.append(document)
        at = _skip(script, at)
    return documents, True


def _skip(script: str, at: int) -> int:
    match = _BETWEEN_DOCUMENTS.match(script, at)
    return match.end() if match else at


def _repair(text: str) -> tuple[list[Any], bool]:
    """Return the documents that can be saved of broken JSON, and whether that is all of it."""
    if len(text) > MAX_REPAIRED_LENGTH:
        return [], False
    from json_repair import loads  # late, as few pages need it

    # A script that is cut off may end within a value, and "price": "12 could have been 1299.
    is_cut = ":" in text[max(text.rfind("}"), text.rfind("]"), 0) :] and not _CLOSED_STRING.search(text[-200:])
    if is_cut:
        text = text[: max((member.start() for member in _NEXT_MEMBER.finditer(text)), default=0)]
    # Of several objects with the same keys, the library would keep only the last.
    pieces = _NEXT_DOCUMENT.split(text) if text.startswith("{") else [text]
    try:
        documents = [loads(piece, skip_json_loads=True) for piece in pieces]
    except (ValueError, RecursionError):
        return [], False
    saved = [list(_objects(document)) for document in documents]
    return saved, all(saved) and not is_cut


def _objects(document: Any) -> Iterator[dict[str, Any]]:
    members = document if isinstance(document, list) else [document]
    return (member for member in members if isinstance(member, dict) and member)
