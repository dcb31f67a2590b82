"""Entities as BibTeX entries, by the `bibtex` mapping of their classes."""

import re
from collections.abc import Iterable
from typing import Any, TextIO

from ontocrawl.domain import Domain
from ontocrawl.errors import OntocrawlError
from ontocrawl.late import late_compile
from ontocrawl.mediator.row_values import Row, listed, plain
from ontocrawl.scholarly.tex import to_tex
from ontocrawl.values import key

_VERBATIM = str.maketrans({"{": "%7B", "}": "%7D", "\\": "%5C"})
_VERBATIM_FIELDS = ("doi", "url")
_NAME_FIELDS = ("author", "editor")
_KEY_DIGITS = 4
_SUFFIX = late_compile(r",? (?P<suffix>[JS]r\b\.?|II|III|IV)(?=,|$)")


def write_bibtex(out: TextIO, rows: Iterable[Row], domain: Domain, cls: str) -> None:
    """Write an entry for each row. Raise OntocrawlError if neither the class nor a subclass has a mapping."""
    if not any(_fields_of(domain, sub) for sub in domain.subclasses(cls)):
        raise OntocrawlError(f'"{cls}" has no "bibtex" in the domain, so it can\'t be exported as bibtex')
    used: set[str] = set()
    for row in rows:
        if not (mapping := _fields_of(domain, row["class"])):
            continue
        entry = mapping.pop("entry", "misc")
        values = {field: texts for field, slot in mapping.items() if (texts := _texts(row.get(slot)))}
        values |= {"url": row["pages"][:1]} if row["pages"] else {}
        name = _citation_key(values) + row["id"][:_KEY_DIGITS]
        name = name + row["id"][_KEY_DIGITS:] if name in used else name
        used.add(name)
        lines = "".join(f"  {field} = {{{_written(field, texts)}}},\n" for field, texts in values.items())
        out.write(f"@{entry}{{{name},\n{lines}}}\n\n")


def _fields_of(domain: Domain, cls: str) -> dict[str, str]:
    """Return a class's mapping with its ancestors'. A slot that a subclass maps anew leaves its old field."""
    fields: dict[str, str] = {}
    for name in domain.lineage(cls)[::-1]:
        own = domain.classes[name].bibtex
        fields = {field: slot for field, slot in fields.items() if slot not in own.values()} | own
    return fields


def _texts(held: Any) -> list[str]:
    """Return a slot's values as text. A related thing without a name, as when that is personal, has none."""
    named = (value for value in listed(held) if not isinstance(value, dict) or value.get("name") or "value" in value)
    return [text for value in named if (text := " ".join(plain(value).split()))]


def _citation_key(values: dict[str, list[str]]) -> str:
    if "author" in values:
        words = key(_SUFFIX.sub("", values["author"][0]).partition(",")[0]).split()[-1:]
    else:
        words = key(values.get("title", [""])[0]).split()[:1]
    return re.sub(r"[^a-z0-9]", "", "".join([*words, *values.get("year", ())])) + "-"


def _written(field: str, texts: list[str]) -> str:
    if field in _VERBATIM_FIELDS:
        return "; ".join(texts).translate(_VERBATIM)
    if field in _NAME_FIELDS:
        return " and ".join(map(_name, texts))
    # The inner braces keep a title's capitals.
    return f"{{{to_tex(texts[0])}}}" if field == "title" else "; ".join(map(to_tex, texts))


def _name(name: str) -> str:
    """Return a name as BibTeX takes it apart. With a suffix, that is "von Last, Jr, First"."""
    suffix, bare = _SUFFIX.search(name), _SUFFIX.sub("", name, count=1)
    if " and " in name.lower() or bare.count(",") > bool(suffix):
        return f"{{{to_tex(name)}}}"  # an organisation's, which stays whole
    if not suffix:
        return to_tex(name)
    family, comma, given = bare.partition(",")
    if not comma:
        words = bare.split()
        start = next((at for at, word in enumerate(words) if word.islower()), len(words) - 1)
        family, given = " ".join(words[start:]), " ".join(words[:start])
    return to_tex(f"{family}, {suffix['suffix']}, {given.strip()}" if given else name.replace(",", ""))
