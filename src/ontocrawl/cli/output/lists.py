"""Prints the rows of lists and wrappers."""

import json
import sys
from collections.abc import Iterable, Mapping, Sequence

from ontocrawl.fetch.answers import printable
from ontocrawl.lists import ItemList
from ontocrawl.lists.matching import squeezed
from ontocrawl.sheets import write_csv

Cell = str | Sequence[str] | None
Row = Mapping[str, Cell]

#: A table for reading shows columns of about this width, as many as fit.
COLUMN_WIDTH = 16
_OWN_COLUMNS = ("name", "url", "section", "text", "page")


def rows_of(lists: Sequence[ItemList]) -> list[Row]:
    """Return the rows of one list, from one page or more. A field that only ever repeats the name is left out."""
    items = [item for found in lists for item in found.items]
    names = dict.fromkeys(name for found in lists for name in found.columns)
    names = {
        name: None
        for name in names
        if any(squeezed(item.fields.get(name) or item.name) != squeezed(item.name) for item in items)
    }
    return [
        {"name": item.name}
        | {f"{name}_2" if name in _OWN_COLUMNS else name: item.fields.get(name) for name in names}
        | {"url": item.url, "section": " > ".join(item.headings) or None, "text": item.text}
        for item in items
    ]


def export(rows: Iterable[Row], columns: Sequence[str], format: str) -> None:
    if format == "jsonl":
        for row in rows:
            print(json.dumps(row, ensure_ascii=False))
    else:
        write_csv(sys.stdout, columns, ([_flat(row[column]) for column in columns] for row in rows))


def show(title: str, rows: Sequence[Row], most_rows: int | None = None, most_lines: int | None = 1) -> None:
    """Print rows as a table.

    With `most_lines`, columns that never vary are left out, and so are the emptiest if the terminal is narrow.
    """
    from rich import box
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    console, shown = Console(), rows[:most_rows]
    filled = {name: sum(bool(row[name]) for row in shown) for name in shown[0]}
    if most_lines:
        filled = {name: count for name, count in filled.items() if count and name != "text"}
        varied = (name for name in filled if name == "name" or len({_flat(row[name]) for row in rows}) > 1)
        filled = {name: filled[name] for name in varied}
    fitting = sorted(filled, key=lambda name: -filled[name])[
        : max(console.width // COLUMN_WIDTH, 2) if most_lines else None
    ]
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    columns = [name for name in filled if name in fitting]
    widest = 2 * console.width // max(len(columns), 1) - 6
    for name in columns:
        table.add_column(Text(name), overflow="ellipsis" if most_lines else "fold")
    for row in shown:
        cells = [printable(_flat(row[name])) for name in columns]
        table.add_row(
            *(
                Text(cell[: widest + 1] if most_lines and len(columns) > 1 else cell, no_wrap=bool(most_lines))
                for cell in cells
            )
        )
    console.print(Text(printable(title), style="bold"), table)
    left = [f"{len(rows) - len(shown)} more rows"] * (len(rows) > len(shown))
    left += ["columns " + ", ".join(name for name in filled if name not in fitting)] * (len(filled) > len(fitting))
    console.print(Text(f"Not shown: {'; '.join(left)}\n" if left else ""))


def _flat(cell: Cell) -> str:
    return cell or "" if isinstance(cell, str | None) else "; ".join(cell)
