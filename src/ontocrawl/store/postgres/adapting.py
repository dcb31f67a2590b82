"""Lets every string that SQLite stores pass through PostgreSQL unchanged.

Its text can't hold a NUL, so that is stored as two characters, and so is their first. Strings sort as they did.
"""

import re
from collections.abc import Callable, Iterable, Sequence
from typing import Any

from psycopg import postgres, pq
from psycopg.abc import Buffer
from psycopg.adapt import AdaptersMap, Dumper, Loader

_ESCAPED = re.compile("\x01([\x01\x02])")


def escaped(text: str) -> str:
    return text.replace("\x01", "\x01\x02").replace("\0", "\x01\x01")


def unescaped(text: str) -> str:
    return _ESCAPED.sub(lambda found: chr(ord(found[1]) - 1), text) if "\x01" in text else text


def in_all(change: Callable[[str], str], texts: Sequence[str | None]) -> Sequence[str | None]:
    """Return a column of texts `escaped` or `unescaped`. Hardly any needs it, which one look at them all shows."""
    joined = "".join(filter(None, texts))
    return [text and change(text) for text in texts] if "\0" in joined or "\x01" in joined else texts


def array_of(values: Iterable[Any]) -> str:
    """Return an array's literal, of strings, numbers, booleans and nulls.

    It is made several times faster than by psycopg.
    """
    items = list(values)
    if set(map(type, items)) == {str} and '"' not in (joined := "".join(items)) and "\\" not in joined:  # such as keys
        return '{"' + '","'.join(items) + '"}'
    return "{" + ",".join([_quoted(v) if isinstance(v, str) else "NULL" if v is None else str(v) for v in items]) + "}"


def adapt_text(adapters: AdaptersMap) -> None:
    adapters.register_dumper(str, _BinaryTextDumper)
    adapters.register_dumper(str, _TextDumper)
    for name in ("text", "varchar"):
        adapters.register_loader(name, _TextLoader)


def _quoted(text: str) -> str:
    return '"' + text.replace("\\", "\\\\").replace('"', '\\"') + '"'


class _TextDumper(Dumper):
    def dump(self, obj: str) -> bytes:
        return (escaped(obj) if "\0" in obj or "\x01" in obj else obj).encode()


class _BinaryTextDumper(_TextDumper):
    format = pq.Format.BINARY
    oid = postgres.types["text"].oid


class _TextLoader(Loader):
    def load(self, data: Buffer) -> str:
        return unescaped(str(data, "utf-8"))
