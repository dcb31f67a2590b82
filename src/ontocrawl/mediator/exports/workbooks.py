"""Rows as an Excel workbook, within its limits. Text stays text, so no cell is a formula.

A cell with a doubtful value is shaded.
"""

import re
from collections import Counter
from collections.abc import Container
from contextlib import suppress
from datetime import date, datetime
from pathlib import Path
from shutil import copyfileobj
from tempfile import TemporaryDirectory
from typing import Any, BinaryIO

from xlsxwriter import Workbook
from xlsxwriter.exceptions import FileCreateError

from ontocrawl.domain.columns import Column
from ontocrawl.errors import OntocrawlError
from ontocrawl.mediator.doubt import PROBABILITIES, has_doubt
from ontocrawl.mediator.exports.table import ExportTable, encodable
from ontocrawl.settle.values.probability import DOUBTFUL
from ontocrawl.sheets import looks_like_formula

#: Excel's limits. A sheet's rows include its header, and a cell's length is in UTF-16 units.
MOST_ROWS, MOST_COLUMNS, LONGEST_CELL, FIRST_YEAR = 1_048_576, 16_384, 32_767, 1900
#: A sheet's name may have 31 characters, with its number.
LONGEST_NAME = 26
CUT = " [cut]"
SHADE, SHADE_NOTE = "#FFF3CD", f"A shaded cell has a value whose probability is below {DOUBTFUL}."
_STYLES: dict[str, dict[str, object]] = {
    "plain": {},
    "date": {"num_format": "yyyy-mm-dd"},
    "time": {"num_format": "yyyy-mm-dd hh:mm:ss"},
    # Such a cell stays text even when it is edited.
    "quoted": {"quote_prefix": True},
}
_WIDTHS = {
    "date": 12,
    "year": 8,
    "number": 12,
    "flag": 8,
    "time": 20,
    "text": 24,
    "url": 36,
    "time_of_day": 8,
    "duration": 12,
}


def write_xlsx(out: BinaryIO, table: ExportTable) -> None:
    """Write a table as a workbook, and warn of what Excel's limits changed.

    Raise OntocrawlError for too many columns.
    """
    columns = table.flat_columns()
    if len(columns) > MOST_COLUMNS:
        raise OntocrawlError(f"xlsx holds {MOST_COLUMNS:,} columns, not {len(columns):,}; export a subclass, or jsonl")
    with TemporaryDirectory(prefix="ontocrawl-") as folder:
        # Made as a file first: a ZIP archive that is cut off in mid-stream complains until the process ends.
        book = _Book(path := Path(folder, "book.xlsx"), table.cls or "pages", columns)
        for row in table.rows:
            book.add(table.flat_row(row), {name for name in row.get(PROBABILITIES, ()) if has_doubt(row, name)})
        book.close()
        with path.open("rb") as made:
            copyfileobj(made, out)
    if book.cut:
        table.warn(
            f"{book.cut.total():,} cell(s) of {', '.join(book.cut)} passed Excel's {LONGEST_CELL:,} characters and "
            f'end in "{CUT.strip()}"; other formats keep them whole.'
        )
    if book.sheets > 1:
        table.warn(f"A sheet holds {MOST_ROWS:,} rows, so the workbook has {book.sheets} sheets.")


class _Book:
    def __init__(self, path: Path, name: str, columns: list[Column]) -> None:
        self._book = Workbook(path, {"constant_memory": True, "tmpdir": path.parent, "use_zip64": True})
        self._name, self._columns = re.sub(r"\W", "_", name, flags=re.ASCII)[:LONGEST_NAME], columns
        self._header = self._book.add_format({"bold": True, "quote_prefix": True})
        self._styles = {name: self._book.add_format(style) for name, style in _STYLES.items()}
        self._shaded = {name: self._book.add_format(style | {"bg_color": SHADE}) for name, style in _STYLES.items()}
        self._has_shade = False
        self.cut: Counter[str] = Counter()
        self.sheets = 0
        self._new_sheet()

    def add(self, cells: list[Any], doubtful: Container[str]) -> None:
        """Add a row, and shade its cells in the `doubtful` columns."""
        if self._row + 1 == MOST_ROWS:
            self._end_sheet()
            self._new_sheet()
        self._row += 1
        for at, value in enumerate(cells):
            if value is not None and value != "":
                self._write(at, value, self._columns[at].name in doubtful)

    def close(self) -> None:
        self._end_sheet()
        try:
            self._book.close()
        except FileCreateError as error:
            raise error.args[0] from None

    def _new_sheet(self) -> None:
        self.sheets, self._row = self.sheets + 1, 0
        # Excel keeps the name "History" for itself.
        numbered = self.sheets > 1 or self._name.lower() == "history"
        self._sheet = self._book.add_worksheet(f"{self._name} {self.sheets}" if numbered else self._name)
        self._sheet.freeze_panes(1, 0)
        for at, column in enumerate(self._columns):
            self._sheet.set_column(at, at, max(_WIDTHS[column.kind], len(column.name) + 4))
            self._write_text(at, column.name, self._header)

    def _end_sheet(self) -> None:
        self._sheet.autofilter(0, 0, self._row, len(self._columns) - 1)

    def _write(self, at: int, value: Any, is_shaded: bool) -> None:
        kind, styles = self._columns[at].kind, self._shaded if is_shaded else self._styles
        if is_shaded and not self._has_shade:
            self._has_shade = True
            self._sheet.write_comment(self._row, at, SHADE_NOTE)
        if isinstance(value, bool):
            self._sheet.write_boolean(self._row, at, value, styles["plain"])
        elif isinstance(value, int | float):
            self._sheet.write_number(self._row, at, value, styles["plain"])
        elif when := _moment(value, kind):
            self._sheet.write_datetime(self._row, at, when, styles[kind])
        else:
            self._write_text(at, value, styles["quoted" if looks_like_formula(value) else "plain"])

    def _write_text(self, at: int, value: str, style: object) -> None:
        text = encodable(value)
        if len(units := text.encode("utf-16-le")) > 2 * LONGEST_CELL:
            text = units[: 2 * (LONGEST_CELL - len(CUT))].decode("utf-16-le", "ignore") + CUT
            self.cut[self._columns[at].name] += 1
        if text.startswith("<r>") and text.endswith("</r>"):
            # XlsxWriter would take it for its own markup and not escape it. In pieces, it does.
            self._sheet.write_rich_string(self._row, at, text[0], text[1], text[2:], style)
        else:
            self._sheet.write_string(self._row, at, text, style)


def _moment(value: str, kind: str) -> date | None:
    if kind in ("date", "time"):
        with suppress(ValueError):
            when = date.fromisoformat(value) if kind == "date" else datetime.fromisoformat(value).replace(tzinfo=None)
            return when if when.year >= FIRST_YEAR else None
    return None
