"""Reads a user's right answers: in each row of a table or JSON Lines file, a page with its class and its values."""

import json
import os
import re
from collections.abc import Callable, Container, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from unicodedata import normalize
from urllib.parse import urlsplit
from urllib.request import url2pathname

from ontocrawl.agents.results import Role
from ontocrawl.crawl.inputs.url_lists import typed_url
from ontocrawl.domain import Domain, Slot
from ontocrawl.domain.typed_values import day_order, holds_dates, typed_date
from ontocrawl.errors import OntocrawlError, suggestion
from ontocrawl.sheets import Row, Sheet, column_name, is_workbook, read_sheet, read_text

PAGE_COLUMNS = ("page_url", "url", "urls", "pages", "link", "page", "file", "filename", "file_name", "path", "address")
#: A sheet without any of those may name its pages in this.
SOURCE_COLUMN = "source"
#: The last two aliases are taken for the class only in a sheet without further columns.
CLASS_COLUMN, CLASS_ALIASES = "class", ("label", "category", "type")
#: The further columns of an export, which can be corrected and used as it is, and how those of its evidence end.
EXPORTED = ("id", "is_a", "confidence", "changed", "sources")
EVIDENCE_ENDINGS = ("evidence", "probability", "source", "quote")
#: What people write for a page of none of the classes, and for a value that a page doesn't have.
NO_CLASS = frozenset({"", "none", "null", "other", "n_a", "na", "garbage"})
NO_VALUE = frozenset({"-", "–", "—", "n/a", "#n/a", "none", "null"})
#: A cell that has yet to be filled in.
UNKNOWN = "?"
#: A page with one of these in the column `role` is about its class, but is not of it.
OTHER_ROLES = frozenset({"part", "list", "message", "garbage"})
LARGEST_FILE = 64 * 2**20

Warn = Callable[[str], None]

_BETWEEN_VALUES = re.compile(r"\s*[;\n]\s*")
#: What an export writes after a value that has a record, as in "2031-05-09 (abstracts)".
_QUALIFIERS = re.compile(r" \(.*\)$")


@dataclass(frozen=True, slots=True)
class Label:
    """What a user says of one page, or of one of the things that it lists."""

    url: str
    #: Spelled as a class's name; None for a page of none of the classes, and `UNKNOWN` if the user doesn't say.
    cls: str | None
    #: Its file and row, or its judgement.
    place: str
    #: By slot, for the slots that the user knows. An empty tuple says that there is none. Dates are ISO.
    values: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    #: The page as the file names it, and the row's number there.
    page: str = ""
    line: int = 0


def read_labels(
    path: Path,
    domain: Domain | None = None,
    warn: Warn = lambda _: None,
    folders: Sequence[Path] = (),
    blank_is_none: bool = False,
) -> list[Label]:
    """Return a file's labels, with the values of the domain's slots. Raise OntocrawlError if it has none.

    A file that a row names is looked for in `folders`, then beside the labels, then in the current folder.
    An empty class beside values is unknown. With `blank_is_none` it is none, if other rows give a class.
    """
    slots = _slots_by_column(domain) if domain else {}
    sheet, is_json = _read(path, slots)
    columns = {column: slots[column] for column in _value_columns(sheet, slots) if column in slots}
    class_column = next((name for name in (CLASS_COLUMN, *CLASS_ALIASES) if name in sheet.columns), None)
    if columns:
        class_column = _class_column(sheet, [name for name in sheet.columns if name not in columns])
    if not (columns or class_column):
        raise OntocrawlError(f'{path} has no answers; head a column "class", or with the name of a slot')
    for column in _value_columns(sheet, slots) if domain else ():
        if column not in (*columns, class_column):
            warn(f'{path}: the column "{column}" is no slot, and is left out; {suggestion(column, slots)}')
    dated = {found[0].name: found[0] for found in columns.values() if all(map(holds_dates, found))}
    day_first = day_order(cell for row in sheet.rows for name in dated for cell in row.cells.get(column_name(name), ()))
    blank_is_none &= any(_class_of(row, class_column, False) not in (None, UNKNOWN) for row in sheet.rows)
    labels, blank = [], []
    for row in sheet.rows:
        values = _values(row, columns, is_json)
        try:
            for name in dated.keys() & values.keys():
                values[name] = tuple(typed_date(cell, dated[name].precision, day_first) for cell in values[name])
        except OntocrawlError as error:
            raise OntocrawlError(f"{path}:{row.line}: {error}") from error
        cls = _class_of(row, class_column, any(values.values()))
        if cls == UNKNOWN and blank_is_none and class_column in row.cells and not row[class_column or ""]:
            blank.append(row.line)
            cls, values = None, {}
        page = _page_of(row, is_listed=bool(domain and cls and domain.inherited(cls, "rows", False)))
        if cls != UNKNOWN or values:
            url = _url_of(page, (*folders, path.parent, Path()))
            labels.append(Label(url, cls, f"{path}:{row.line}", values, page, row.line))
    if blank:
        warn(f'{path}:{blank[0]}: the values of rows with an empty class are left out; write "?" if it is not known')
    if not labels:
        raise OntocrawlError(f"{path} has no labels")
    return labels


def columns_of(path: Path) -> tuple[dict[str, list[tuple[str, ...]]], set[str | None]]:
    """Return the filled cells of each column that could be a slot, and the classes, where no domain says which.

    A column that is filled for pages of no class holds notes.
    """
    sheet, is_json = _read(path, ())
    class_column = _class_column(sheet, columns := _value_columns(sheet, ()))
    classes = [_class_of(row, class_column, False) for row in sheet.rows]
    cells: dict[str, list[tuple[str, ...]]] = {}
    for column in (column for column in columns if column != class_column):
        filled = [
            (cls, own) for cls, row in zip(classes, sheet.rows, strict=True) if (own := _said(row, column, is_json))
        ]
        if all(cls for cls, _ in filled):
            cells[column] = [own for _, own in filled]
    return cells, set(classes) - {UNKNOWN}


def _said(row: Row, column: str, is_json: bool) -> tuple[str, ...]:
    cells = (cell for cell in row.cells.get(column, ()) if cell and cell.lower() not in (UNKNOWN, *NO_VALUE))
    return tuple(piece for cell in cells for piece in ([cell] if is_json else _BETWEEN_VALUES.split(cell)))


def _class_column(sheet: Sheet, free: Sequence[str]) -> str | None:
    """Return the column of the classes. `free` are those that no slot has.

    One of the `CLASS_ALIASES` may as well be a field. It holds classes if it is alone, or if most of its cells recur.
    """
    if CLASS_COLUMN in sheet.columns:
        return CLASS_COLUMN
    if len(_value_columns(sheet, ())) == 1:
        return next((name for name in CLASS_ALIASES if name in free), None)
    name = CLASS_ALIASES[0]
    return name if name in free and 2 * len({row[name] for row in sheet.rows}) <= len(sheet.rows) else None


def _slots_by_column(domain: Domain) -> dict[str, list[Slot]]:
    """Return the slots that users see, of any class."""
    found: dict[str, dict[Slot, None]] = {}
    for slot in (slot for cls in domain.classes for slot in domain.shown_slots(cls).values()):
        found.setdefault(column_name(slot.name), {})[slot] = None
    return {name: list(slots) for name, slots in found.items()}


def _read(path: Path, slots: Container[str]) -> tuple[Sheet, bool]:
    """Return a file's rows, with their pages in the first of `PAGE_COLUMNS`, and whether it is JSON.

    A column that is headed like a slot names the pages only if no other does.
    """
    if os.path.isfile(path) and path.stat().st_size > LARGEST_FILE:  # noqa: PTH113 (Path's own raises for a long name)
        raise OntocrawlError(f"{path} is larger than {LARGEST_FILE // 2**20} MiB; a few dozen rows are enough")
    names = sorted((*PAGE_COLUMNS, SOURCE_COLUMN), key=lambda name: name in slots and name != PAGE_COLUMNS[0])
    text = "" if is_workbook(path) else read_text(path)
    if path.suffix.lower() in (".jsonl", ".json") or text.lstrip().startswith(("{", "[")):
        rows = tuple(_json_rows(path, text, names))
        return Sheet(tuple(dict.fromkeys(name for row in rows for name in row.cells)), rows), True
    try:
        return read_sheet(path, names), False
    except OntocrawlError as error:  # users know that column as `url`
        raise OntocrawlError(str(error).replace(f'names "{PAGE_COLUMNS[0]}"', 'names "url"')) from error


def _value_columns(sheet: Sheet, slots: Container[str]) -> list[str]:
    if _lists_pages(sheet, slots):
        return []
    own = (name for name in sheet.columns if name not in (PAGE_COLUMNS[0], CLASS_COLUMN, *EXPORTED))
    return [name for name in own if name in slots or not _is_evidence(name, sheet)]


def _lists_pages(sheet: Sheet, slots: Container[str]) -> bool:
    """Return whether a sheet is one of `export pages` or of suggested pages. Its `title` is no thing's."""
    has_roles = "role" not in slots and any(column_name(row["role"]) in set(Role) for row in sheet.rows)
    return CLASS_COLUMN in sheet.columns and (
        has_roles or ("probability" in sheet.columns and "probability" not in slots)
    )


def _is_evidence(column: str, sheet: Sheet) -> bool:
    """Return whether a column is an export's evidence, unlike a field such as `power_source`."""
    name, _, ending = column.rpartition("_")
    return ending in EVIDENCE_ENDINGS and (name in sheet.columns or ending in EVIDENCE_ENDINGS[:2])


def _page_of(row: Row, is_listed: bool) -> str:
    """Return a row's first page. In an export, a thing of a class that `is_listed` may have only its listing."""
    pages, sources = (
        [page for cell in row.cells.get(name, ()) for page in re.split(r";\s+|\n", cell)]
        for name in (PAGE_COLUMNS[0], "sources")
    )
    return next(iter(pages or (sources if is_listed and len(sources) == 1 else ())), "").strip()


def _class_of(row: Row, column: str | None, has_values: bool) -> str | None:
    if column not in row.cells or row[column] == UNKNOWN or (has_values and not row[column]):
        return UNKNOWN
    name = column_name(normalize("NFC", row[column]))
    return None if name in NO_CLASS or (column_name(row["role"]) in OTHER_ROLES and not has_values) else name


def _values(row: Row, columns: Mapping[str, list[Slot]], is_json: bool) -> dict[str, tuple[str, ...]]:
    values = {}
    for column, slots in columns.items():
        if (cells := row.cells.get(column)) is None or UNKNOWN in cells:
            continue
        if not is_json:
            # An export puts an apostrophe before what a spreadsheet would run.
            cells = tuple(re.sub(r"^'(?=[-+=@])", "", cell) for cell in cells if cell.lower() not in NO_VALUE)
            if any(slot.rules.many for slot in slots):
                cells = tuple(piece for cell in cells for piece in _BETWEEN_VALUES.split(cell))
            if slots[0].rules.record and not slots[0].target:
                cells = tuple(_QUALIFIERS.sub("", cell) for cell in cells)
        values[slots[0].name] = tuple(filter(None, (" ".join(cell.split()) for cell in cells)))
    return values


def _url_of(typed: str, folders: Sequence[Path]) -> str:
    """Return the URL under which that file or address is stored. What is neither stays as it was typed."""
    if typed.lower().startswith("file:"):
        with suppress(ValueError):
            typed = url2pathname(urlsplit(typed).path)
    names = () if "://" in typed else (os.path.expanduser(typed), typed.replace("\\", "/"))  # noqa: PTH111
    for file in (folder / name for name in names for folder in folders):
        if os.path.isfile(file):  # noqa: PTH113
            return file.resolve().as_uri()
    return (typed_url(normalize("NFC", typed)) or "").partition("#")[0] or typed


def _json_rows(path: Path, text: str, page_columns: Sequence[str]) -> Iterator[Row]:
    for number, line in enumerate(re.split(r"\r\n?|\n", text), 1):
        if not line.strip():
            continue
        try:
            row = json.loads(line)
            cells = {column_name(name): _texts(value) for name, value in row.items()}
        except (ValueError, RecursionError, AttributeError):
            cells = {}
        if (page := next((name for name in page_columns if name in cells), None)) is None:
            example = '{"url": "...", "class": "..."}'
            raise OntocrawlError(f"{path}:{number}: expected one object a line, such as {example}")
        yield Row(number, {PAGE_COLUMNS[0] if name == page else name: own for name, own in cells.items()})


def _texts(value: Any) -> tuple[str, ...]:
    """Return a JSON value as the cells that a user would type. A related thing goes by its name."""
    if isinstance(value, list):
        return tuple(text for entry in value for text in _texts(entry))
    if isinstance(value, dict):
        return _texts(value.get("value") or value.get("name") or value.get("acronym"))
    return () if value is None else (value.strip() if isinstance(value, str) else json.dumps(value),)
