"""Tables and text for the terminal. What pages say stays text: no markup and no control characters get through."""

import os
import re
import sys
from collections.abc import Iterable, Sequence

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

#: The width of output that goes to a file or pipe.
PIPED_WIDTH = 160
LONGEST_CELL = 90

_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def console(stderr: bool = False) -> Console:
    made = Console(stderr=stderr, highlight=False, markup=False, emoji=False)
    if not (sys.stderr if stderr else sys.stdout).isatty() and "COLUMNS" not in os.environ:
        made.width = PIPED_WIDTH
    return made


def safe(text: object, style: str = "", longest: int | None = None) -> Text:
    words = _CONTROLS.sub(" ", str(text))
    return Text(words[: longest - 1] + "…" if longest and len(words) > longest else words, style)


def table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> Table:
    """Return a table whose short columns keep their values whole, and whose long ones wrap."""
    cells = [[safe(cell, longest=LONGEST_CELL) for cell in row] for row in rows]
    made = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    for at, name in enumerate(header):
        is_short = all(len(row[at]) <= 12 for row in cells)
        made.add_column(safe(name), no_wrap=is_short, overflow="fold")
    for row in cells:
        made.add_row(*row)
    return made
