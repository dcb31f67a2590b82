"""The BibTeX entry that a page offers for citing what it presents."""

import re

LONGEST_ENTRY = 6000

_ENTRY = re.compile(r"@([A-Za-z]{4,15})\s?\{[^,{}]{0,200},")
_FIELD = re.compile(r"[\s,]*([A-Za-z]+)\s*=\s*(?:\{((?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*)\}|\"([^\"]*)\"|(\w+))")
_TEX = re.compile(r"\\[a-zA-Z]+ ?|\\[^&]|[{}\\]")


def sole_entry(text: str) -> dict[str, list[str]]:
    """The fields of the text's one entry, with its kind as `entry`. Nothing if it has none or several."""
    entries = _ENTRY.finditer(text) if "@" in text else iter(())
    if (entry := next(entries, None)) is None or next(entries, None):
        return {}
    fields, at = {"entry": [entry[1].lower()]}, entry.end()
    while field := _FIELD.match(text, at, entry.end() + LONGEST_ENTRY):
        name, value = field[1].lower(), " ".join(_TEX.sub("", field[field.lastindex or 0]).split())
        fields[name] = [_given_first(one) for one in value.split(" and ")] if name == "author" else [value]
        at = field.end()
    return fields


def _given_first(name: str) -> str:
    family, _, given = name.partition(",")
    return f"{given} {family}".strip()
