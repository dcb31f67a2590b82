"""Tables as people save them, and tables that are safe to open in a spreadsheet."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime, time
from decimal import Decimal
from pathlib import Path
from typing import TextIO

from ontocrawl.errors import OntocrawlError

WORKBOOK_SUFFIXES = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods")

#: The rows that hold anything, each with its number in the file.
Lines = list[tuple[int, list[str]]]

_ARCHIVE_SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
# Among all encodings, a detector takes the few accents of a small table for another language's: £5 becomes Ł5.
_TEXT_ENCODINGS = frozenset({"UTF-8", "UTF-8-SIG", "UTF-16LE", "UTF-16BE", "windows-1252"})
_DELIMITERS = ",;\t|"
_SEPARATOR_LINE = re.compile(r'"?sep=(.)"?\r?\n', re.IGNORECASE)
_NUMBER = re.compile(r"[-+]?\d+(?:[.,]\d+)*")
#: An international phone number. The space after the country's code keeps it from being a sum.
_PHONE = re.compile(r"\+[0-9]{1,3} [0-9][0-9 ./-]*")
_FORMULA_MARKS = ("=", "+", "-", "@", "＝", "＋", "－", "＠")


@dataclass(frozen=True, slots=True)
class Row:
    """A row of a sheet.

    `cells` has every column of the sheet. A column whose header is repeated has a value for each time.
    """

    line: int
    cells: dict[str, tuple[str, ...]]

    def __getitem__(self, column: str) -> str:
        """Return the first value in a column, or the empty string."""
        return next(iter(self.cells.get(column, ())), "")


@dataclass(frozen=True, slots=True)
class Sheet:
    """A table that was read. Column names are spelled as by `column_name`."""

    columns: tuple[str, ...]
    rows: tuple[Row, ...]


def column_name(header: str) -> str:
    """Return `unit_price` for `Unit Price`, `unit-price` or `UNIT_PRICE`."""
    return re.sub(r"[\W_]+", "_", header.casefold()).strip("_")


def read_sheet(path: Path, *required: Sequence[str]) -> Sheet:
    """Read a table from a workbook, or from a CSV file with any usual delimiter.

    Each of `required` lists the names that one column may have, and the sheet calls it by the first. The header is
    the first row that has them all; titles and notes above it are skipped. Of a workbook's sheets, the first with
    such a row is read. Raise OntocrawlError if there is none.
    """
    tables = read_workbook(path) if is_workbook(path) else _csv_tables(path)
    headed = [found for lines in tables if (found := _split_at_header(lines, required))]
    if not headed:
        wanted = " and ".join(f'"{names[0]}"' for names in required)
        raise OntocrawlError(f"{path}: no header row names {wanted}" if any(tables) else f"{path} is empty")
    header, lines = headed[0] if is_workbook(path) else max(headed, key=lambda found: len(found[0]))
    # The header may be repeated further down.
    rows = (_row(path, line, header, cells) for line, cells in lines if _header(cells, required) != header)
    return Sheet(tuple(dict.fromkeys(filter(None, header))), tuple(rows))


def is_workbook(path: Path) -> bool:
    return path.suffix.lower() in WORKBOOK_SUFFIXES


def read_workbook(path: Path) -> list[Lines]:
    """Return the rows of each visible sheet of an Excel or OpenDocument file, with dates and times in ISO form."""
    from python_calamine import CalamineError, CalamineWorkbook, PasswordError, SheetTypeEnum, SheetVisibleEnum

    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(_read_bytes(path)))
        shown = (sheet for sheet in book.sheets_metadata if sheet.visible == SheetVisibleEnum.Visible)
        names = [sheet.name for sheet in shown if sheet.typ == SheetTypeEnum.WorkSheet]
        sheets = [book.get_sheet_by_name(name, load_merged_cells=False) for name in names]
    except PasswordError as error:
        raise OntocrawlError(f"{path} has a password; save it without one") from error
    except CalamineError as error:
        raise OntocrawlError(f"{path} is damaged, or is no workbook; save it again as XLSX, ODS or CSV") from error
    tables = []
    for sheet in sheets:
        first = sheet.start[0] + 1 if sheet.start else 1
        rows = ((line, list(map(_cell_text, cells))) for line, cells in enumerate(sheet.to_python(), first))
        tables.append([(line, cells) for line, cells in rows if any(cells)])
    return tables


def read_text(path: Path) -> str:
    """Return the text of a file that an editor or a spreadsheet saved as UTF-8, UTF-16 or Windows-1252.

    Raise OntocrawlError if it can't be read, or is not such a text.
    """
    from turbohtml.detect import Detection, detect

    data = _read_bytes(path)
    if data.startswith(_ARCHIVE_SIGNATURES):
        raise OntocrawlError(f"{path} is a workbook or an archive; name a workbook .xlsx or .ods, or save plain text")
    text = data.decode(detect(data, Detection(allowed=_TEXT_ENCODINGS)).codec or "utf-8", "replace")
    if "\0" in text:
        raise OntocrawlError(f"{path} is not text; save it as UTF-8")
    return text.removeprefix("\ufeff").rstrip("\x1a")


def write_csv(out: TextIO, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Stream rows as CSV. None is an empty cell, and no cell becomes a formula."""
    writer = csv.writer(out, lineterminator="\n")
    writer.writerow(map(inert, header))
    writer.writerows(map(inert, row) for row in rows)


def inert(value: object) -> str:
    """Return a cell's text, with an apostrophe before it if a spreadsheet would run it."""
    text = "" if value is None else str(value).replace("\r\n", "\n").replace("\r", "\n")
    is_harmless = _NUMBER.fullmatch(text) or _PHONE.fullmatch(text)
    return f"'{text}" if looks_like_formula(text) and not is_harmless else text


def looks_like_formula(text: str) -> bool:
    return text.startswith("\t") or text.lstrip().startswith(_FORMULA_MARKS)


def _read_bytes(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError as error:
        raise OntocrawlError(f"cannot read {path}: {error.strerror}") from error


def _cell_text(value: object) -> str:
    """Return a workbook's cell as a user would type it. Workbooks store every number with a fraction."""
    if isinstance(value, float):
        return f"{Decimal(f'{value:.15g}'):f}"
    if isinstance(value, datetime):
        return value.isoformat(" ", "minutes").removesuffix(" 00:00")
    if isinstance(value, time):
        return value.isoformat("minutes")
    return str(value).lower() if isinstance(value, bool) else str(value).strip()


def _csv_tables(path: Path) -> list[Lines]:
    """Return a text file's rows once for each delimiter that it may have."""
    text, delimiters, skipped = read_text(path), _DELIMITERS, 0
    if declared := _SEPARATOR_LINE.match(text):
        text, delimiters, skipped = text[declared.end() :], declared[1], 1
    return [_lines(path, text, delimiter, skipped) for delimiter in delimiters]


def _split_at_header(lines: Lines, required: Sequence[Sequence[str]]) -> tuple[list[str], Lines] | None:
    for at, (_, cells) in enumerate(lines):
        header = _header(cells, required)
        if all(names[0] in header for names in required):
            return header, lines[at + 1 :]
    return None


def _header(cells: list[str], required: Sequence[Sequence[str]]) -> list[str]:
    """Return the names of a header's columns.

    Where a sheet has several of a column's names, such as `class` and `type`, only the earliest listed is it.
    """
    given = list(map(column_name, cells))
    aliases = {next((name for name in names if name in given), None): names[0] for names in required}
    return [aliases.get(name, name) for name in given]


def _lines(path: Path, text: str, delimiter: str, skipped: int) -> Lines:
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True)
    lines, line = [], 1
    try:
        for cells in reader:
            if any(cell.strip() for cell in cells):
                lines.append((line + skipped, [cell.strip() for cell in cells]))
            line = reader.line_num + 1
    except csv.Error as error:
        raise OntocrawlError(f"{path}:{line + skipped}: {error}; is a quotation mark left open?") from error
    return lines


def _row(path: Path, line: int, header: list[str], cells: list[str]) -> Row:
    if any(cells[len(header) :]):
        raise OntocrawlError(
            f"{path}:{line}: {len(cells)} cells under {len(header)} headers; "
            "put quotation marks around a value that contains the delimiter"
        )
    values: dict[str, tuple[str, ...]] = dict.fromkeys(filter(None, header), ())
    for column, cell in zip(header, cells, strict=False):
        if column and cell:
            values[column] += (cell,)
    return Row(line, values)
