"""Marks the values of a row that may well be wrong, or leaves them out.

A row that is to be marked has a further key, `PROBABILITIES`, with a list for each slot in the order of its values.
"""

from collections.abc import Iterable, Iterator
from itertools import repeat
from typing import Any

from ontocrawl.mediator.row_values import Row, listed, plain
from ontocrawl.settle.values.probability import DOUBTFUL

#: No slot can have this name.
PROBABILITIES = "@probabilities"
#: Follows a doubtful value in text.
MARK = "(?)"
LEGEND = f"{MARK} marks a value whose probability is below {DOUBTFUL}"


def rated_values(row: Row, name: str) -> list[tuple[Any, float]]:
    """Return each value of a column with its probability, which is 1 where the row has none."""
    values = listed(row.get(name))
    return list(zip(values, row.get(PROBABILITIES, {}).get(name) or repeat(1.0), strict=False))


def has_doubt(row: Row, *names: str) -> bool:
    """Return whether a value in any of some columns is doubtful."""
    return any(probability < DOUBTFUL for name in names for _, probability in rated_values(row, name))


def marked(value: Any, probability: float, longest: int | None = None) -> str:
    """Return a value as text. A doubtful one ends in `MARK`, and is cut so that this is within `longest` characters."""
    text = plain(value)
    if probability >= DOUBTFUL:
        return text
    if longest and len(f"{text} {MARK}") > longest:
        text = text[: longest - len(f"… {MARK}")] + "…"
    return f"{text} {MARK}"


def marked_text(row: Row, name: str, longest: int | None = None) -> str:
    """Return a column as one line of text, with each doubtful value marked."""
    return "; ".join(marked(value, probability, longest) for value, probability in rated_values(row, name))


def without_improbable(rows: Iterable[Row], least: float) -> Iterator[Row]:
    """Yield the rows without the values whose probability is below `least`."""
    for row in rows:
        kept = {name: [pair for pair in rated_values(row, name) if pair[1] >= least] for name in row[PROBABILITIES]}
        values = {name: [value for value, _ in pairs] for name, pairs in kept.items()}
        held = {name: own if isinstance(row[name], list) else next(iter(own), None) for name, own in values.items()}
        yield row | held | {PROBABILITIES: {name: [p for _, p in pairs] for name, pairs in kept.items()}}


def without_probabilities(rows: Iterable[Row]) -> Iterator[Row]:
    """Yield the rows as users get them."""
    return ({name: held for name, held in row.items() if name != PROBABILITIES} for row in rows)
