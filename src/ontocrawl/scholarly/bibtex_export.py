"""Entities as BibTeX entries, by the `bibtex` mapping of their classes."""

import re
from collections.abc import Iterable
from typing import Any, TextIO

from ontocrawl.domain import Domain
from ontocrawl.errors import OntocrawlError
from ontocrawl.mediator.row_values import Row, listed, plain
from ontocrawl.values import key

_TEX = {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"}
# BibTeX counts braces even when they are escaped.
_TEX |= {"{": r"\textbraceleft{}", "}": r"\textbraceright{}"} | {char: "\\" + char for char in "&%$#_"}
_ESCAPES = str.maketrans(_TEX)
_VERBATIM = str.maketrans({"{": "%7B", "}": "%7D", "\\": "%5C"})
_VERBATIM_FIELDS = ("doi", "url")
_KEY_DIGITS = 4


def write_bibtex(out: TextIO, rows: Iterable[Row], domain: Domain, cls: str) -> None:
    """Write an entry for each row. Raise OntocrawlError if neither the class nor a subclass has a mapping."""
    if not any(_fields_of(domain, sub) for sub in domain.subclasses(cls)):
        raise OntocrawlError(f'"{cls}" has no "bibtex" in the domain, so it can\'t be exported as bibtex')
    used: set[str] = set()
    for row in rows:
        if not (mapping := _fields_of(domain, row["class"])):
            continue
        entry = mapping.pop("entry", "misc")
        values = {field: row[slot] for field, slot in mapping.items() if row.get(slot)}
        values |= {"url": row["pages"][0]} if row["pages"] else {}
        name = _citation_key(values) + row["id"][:_KEY_DIGITS]
        name = name + row["id"][_KEY_DIGITS:] if name in used else name
        used.add(name)
        lines = "".join(f"  {field} = {{{_written(field, value)}}},\n" for field, value in values.items())
        out.write(f"@{entry}{{{name},\n{lines}}}\n\n")


def _fields_of(domain: Domain, cls: str) -> dict[str, str]:
    """Return a class's mapping with its ancestors'. A slot that a subclass maps anew leaves its old field."""
    fields: dict[str, str] = {}
    for name in domain.lineage(cls)[::-1]:
        own = domain.classes[name].bibtex
        fields = {field: slot for field, slot in fields.items() if slot not in own.values()} | own
    return fields


def _citation_key(values: dict[str, Any]) -> str:
    authors = values.get("author") or values.get("title") or ""
    words = key(plain(authors[0] if isinstance(authors, list) else authors)).split()
    word = (words[-1] if "author" in values else words[0]) if words else ""
    return re.sub(r"[^a-z0-9]", "", f"{word}{values.get('year', '')}") + "-"


def _written(field: str, value: Any) -> str:
    if field in _VERBATIM_FIELDS:
        return plain(value).translate(_VERBATIM)
    texts = [" ".join(plain(one).split()).translate(_ESCAPES) for one in listed(value)]
    if field in ("author", "editor"):
        return " and ".join(f"{{{text}}}" if " and " in text or "," in text else text for text in texts)
    # The inner braces keep a title's capitals.
    return f"{{{texts[0]}}}" if field == "title" else "; ".join(texts)
