"""What a row is, and its values as a list or as text."""

from typing import Any

Row = dict[str, Any]


def plain(value: Any) -> str:
    """Return a value as one line of text: a related entity by its name, and a list with semicolons."""
    if isinstance(value, list):
        return "; ".join(map(plain, value))
    if isinstance(value, dict):
        if "value" not in value:
            return plain(value.get("name") or value.get("acronym") or value.get("id"))
        notes = ", ".join(str(note) for name, note in value.items() if note and name != "value")
        return f"{value['value']} ({notes})" if notes else str(value["value"])
    return "" if value is None else str(value)


def listed(held: Any) -> list[Any]:
    """Return the values of a slot, whether it takes one or many."""
    return held if isinstance(held, list) else [] if held is None else [held]
