"""What an exporter is given: rows that come one at a time, and what is known of them beforehand."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from ontocrawl.domain import Domain
from ontocrawl.domain.columns import Column, DistinctNames
from ontocrawl.mediator.row_values import Row, listed, plain


@dataclass(frozen=True, slots=True)
class ExportTable:
    """The columns and rows that an exporter writes."""

    domain: Domain
    #: None for pages.
    cls: str | None
    columns: tuple[Column, ...]
    rows: Iterable[Row]
    #: The key under which a row has each slot's evidence; empty if none was asked for.
    evidence: Mapping[str, str]
    quotes: bool
    warn: Callable[[str], None]
    #: How many days before each entry a calendar reminds of it.
    reminders: tuple[int, ...] = ()

    def flat_columns(self) -> list[Column]:
        """Return a spreadsheet's columns, where a slot's evidence follows it in columns of its own."""
        names, flat = DistinctNames(column.name for column in self.columns), []
        for column in self.columns:
            flat.append(column)
            if column.name in self.evidence:
                flat += [Column(names.take(f"{column.name}_{part}")) for part in ["source", *["quote"] * self.quotes]]
                flat.append(Column(names.take(f"{column.name}_probability"), "number"))
        return flat

    def flat_row(self, row: Row) -> list[Any]:
        """Return a row's cells for `flat_columns`."""
        cells: list[Any] = []
        for column in self.columns:
            held = row.get(column.name)
            cells.append(plain(held) if isinstance(held, list | dict) else held)
            if column.name in self.evidence:
                found = [one or {} for one in listed(row.get(self.evidence[column.name]))]
                cells.append(_lines([one.get("url") or one.get("kind") for one in found]))
                cells += [_lines([one.get("quote") for one in found])] * self.quotes
                shares = [one.get("probability") for one in found]
                cells.append(shares[0] if len(set(shares)) == 1 else "\n".join(map(plain, shares)))
        return cells


def encodable(value: Any) -> str:
    """Return a value as text without lone surrogates, which a page's JSON can hold and UTF-8 can't."""
    text = plain(value)
    return text if text.isascii() else text.encode(errors="replace").decode()


def _lines(texts: list[str | None]) -> str:
    """Return a line for each value, or one line if it is the same for all."""
    return "\n".join(" ".join((text or "").split()) for text in (texts if len(set(texts)) > 1 else texts[:1]))
