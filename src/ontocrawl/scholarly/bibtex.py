"""The BibTeX entries that a page offers for citing what it presents or lists."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import Any
from unicodedata import normalize

from ontocrawl.late import late_compile
from ontocrawl.layout import headline_of
from ontocrawl.page import Page, Region, Span
from ontocrawl.text.folding import key

LONGEST_ENTRY = 6000
#: A page with more entries than this lists papers, and presents none.
MOST_ENTRIES = 3

_ENTRY = late_compile(r"@([A-Za-z]{4,15})\s?\{[^,{}]{0,200},")
_FIELD = late_compile(r"[\s,]*([A-Za-z]+)\s*=\s*(?:\{((?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*)\}|\"([^\"]*)\"|(\w+))")
_BIBLATEX_FIELDS = {"journaltitle": "journal", "eventtitle": "booktitle"}
_NAME_PART = late_compile(r"\b(given|prefix|family)=([^,]*)")
_ACCENTS = dict(zip("`'^~\"cv", "\u0300\u0301\u0302\u0303\u0308\u0327\u030c", strict=True))
_ACCENT = late_compile(r"\\([`'^~\"]|[cv][ {])\{?\\?([A-Za-z])")
_TEX = late_compile(r"\\[a-zA-Z]+ ?|\\[^&]|[{}\\]")


def entries_in(text: str) -> Iterator[tuple[Span, dict[str, list[str]]]]:
    """Yield each entry's span and fields. The field `entry` holds its kind."""
    for entry in _ENTRY.finditer(text) if "@" in text else ():
        fields, at = {"entry": [entry[1].lower()]}, entry.end()
        while field := _FIELD.match(text, at, entry.end() + LONGEST_ENTRY):
            name, value = field[1].lower(), _untexed(field[field.lastindex or 0])
            name, value = ("year", value[:4]) if name == "date" else (_BIBLATEX_FIELDS.get(name, name), value)
            fields[name] = [_given_first(one) for one in value.split(" and ")] if name == "author" else [value]
            at = field.end()
        yield (entry.start(), at), fields


def metadata_fields(page: Page) -> dict[str, list[str]]:
    """Return the fields that a domain asks for as `bibtex.NAME`.

    They are those of the entry whose title opens the page, and then `headline` has that title too, or else those of
    the page's only entry.
    """
    entries = [fields for _, fields in islice(entries_in(page.text), MOST_ENTRIES + 1)]
    if not 0 < len(entries) <= MOST_ENTRIES:
        return {}
    headlines = headline_of([block for block in page.blocks if block.region is Region.TOP])
    opening = key(page.text[headlines[0].start : page.top_end]) if headlines else ""
    for fields in entries:
        if (title := key(fields.get("title", [""])[0])) and opening.startswith(title):
            return fields | {"headline": fields["title"]}
    return entries[0] if len(entries) == 1 else {}


def citation_of(fields: dict[str, list[str]]) -> dict[str, Any]:
    """Return an entry's fields as the parts of a citation."""

    def first(*names: str) -> str | None:
        return next((fields[name][0] for name in names if fields.get(name, [""])[0]), None)

    year, doi, link = first("year") or "", first("doi"), first("url") or ""
    return {
        "title": first("title") or "",
        "authors": [name for name in fields.get("author", ()) if name not in ("", "others")],
        "year": int(year) if re.fullmatch(r"[0-9]{4}", year) else None,
        "venue": first("booktitle", "journal", "school", "institution", "publisher"),
        "link": link if link.startswith(("http://", "https://")) else None,
        "doi": doi.lower() if doi and doi.startswith("10.") else None,
    }


def _untexed(value: str) -> str:
    accented = _ACCENT.sub(lambda match: match[2] + _ACCENTS[match[1][0]], value)
    return normalize("NFC", " ".join(_TEX.sub("", accented).split()))


def _given_first(name: str) -> str:
    if parts := dict(_NAME_PART.findall(name)):
        return " ".join(parts[part] for part in ("given", "prefix", "family") if part in parts)
    family, _, given = name.partition(",")
    return f"{given} {family}".strip()
