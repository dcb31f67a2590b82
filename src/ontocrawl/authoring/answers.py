"""A user's spreadsheet of right answers: a row for each page, and a column for each slot."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from os.path import isfile
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

from ontocrawl.crawl.inputs.url_lists import typed_url
from ontocrawl.domain import Domain, Slot
from ontocrawl.domain.typed_values import day_order, holds_dates, typed_date
from ontocrawl.errors import OntocrawlError, suggestion
from ontocrawl.sheets import Row, Sheet, column_name, read_sheet
from ontocrawl.urls import address

PAGE_COLUMNS = ("url", "page", "pages", "file", "link", "source")
#: The further columns of an export, which can be corrected and used as it is.
EXPORTED = ("id", "is_a", "confidence", "changed", "sources")
UNKNOWN = "?"
#: What people type for "the page has none".
NONE = ("-", "–", "—", "n/a", "#n/a", "none", "null")
LARGEST_FILE = 16 * 2**20

_BETWEEN_VALUES = re.compile(r"\s*[;\n]\s*")


@dataclass(frozen=True, slots=True)
class Answer:
    """One row of the sheet: a page, its class and its right values."""

    line: int
    #: As the sheet has it, and as a URL.
    page: str
    url: str
    #: The class of the thing that the page presents; "" for none, and None if the sheet doesn't say.
    cls: str | None
    #: By slot; only what the sheet knows. Dates are ISO.
    values: dict[str, tuple[str, ...]]


def slots_by_name(domain: Domain) -> dict[str, list[Slot]]:
    """Return the slots that users see, of any class."""
    found: dict[str, dict[Slot, None]] = {}
    for slot in (slot for cls in domain.classes for slot in domain.shown_slots(cls).values()):
        found.setdefault(slot.name, {})[slot] = None
    return {name: list(slots) for name, slots in found.items()}


def read_answers(path: Path, domain: Domain, warn: Callable[[str], None]) -> list[Answer]:
    """Read a sheet of right answers. Raise OntocrawlError if it is too large, names no page or contradicts itself."""
    if isfile(path) and path.stat().st_size > LARGEST_FILE:  # noqa: PTH113 (Path's own raises for a long name)
        raise OntocrawlError(f"{path} is larger than {LARGEST_FILE // 2**20} MiB; a few dozen rows are enough")
    slots = {column_name(name): found for name, found in slots_by_name(domain).items()}
    sheet, page_column = _sheet(path, slots)
    columns = {column: slots[column] for column in sheet.columns if column in slots and column != page_column}
    for column in sheet.columns:
        if column not in (*columns, page_column, "class", *EXPORTED):
            warn(f'{path}: the column "{column}" is no slot, and is not scored; {suggestion(column, slots)}')
    if not columns and "class" not in sheet.columns:
        raise OntocrawlError(f'{path} has nothing to score; head a column "class", or with the name of a slot')
    dated = [column for column, found in columns.items() if all(map(holds_dates, found))]
    day_first = day_order(cell for row in sheet.rows for column in dated for cell in row.cells[column])
    answers: dict[str, Answer] = {}
    if nameless := [row.line for row in sheet.rows if not row[page_column]]:
        warn(
            f"{path}:{nameless[0]}: the row names no page, and is not scored"
            + f", like {len(nameless) - 1} more" * bool(nameless[1:])
        )
    for row in (row for row in sheet.rows if row[page_column]):
        try:
            values = _values(row, columns)
            for slot in (columns[column][0] for column in dated if columns[column][0].name in values):
                values[slot.name] = tuple(typed_date(cell, slot.precision, day_first) for cell in values[slot.name])
            page = re.split(r";\s+|\n", row[page_column])[0]
            answer = Answer(row.line, page, _url_of(page, path.parent), _class(row, values, domain), values)
        except OntocrawlError as error:
            raise OntocrawlError(f"{path}:{row.line}: {error}") from error
        first = answers.setdefault(address(answer.url) if answer.url[0] == "h" else answer.url, answer)
        if (first.cls, first.values) != (answer.cls, answer.values):
            raise OntocrawlError(f"{path}:{row.line}: {page} has other answers on line {first.line}; keep one row")
    if not answers:
        raise OntocrawlError(f"{path} names no page below its header")
    return list(answers.values())


def _sheet(path: Path, slots: Mapping[str, object]) -> tuple[Sheet, str]:
    """Return the sheet, and its column of pages. One that is headed like a slot is that only if no other is."""
    others = [name for name in PAGE_COLUMNS if name not in slots]
    try:
        return read_sheet(path, others), others[0]
    except OntocrawlError:
        if "url" in others:
            raise
        return read_sheet(path, ["url"]), "url"


def _values(row: Row, columns: Mapping[str, list[Slot]]) -> dict[str, tuple[str, ...]]:
    values = {}
    for column, slots in columns.items():
        # An export puts an apostrophe before what a spreadsheet would run.
        cells = [re.sub(r"^'(?=[-+=@])", "", cell) for cell in row.cells[column] if cell.lower() not in NONE]
        if UNKNOWN not in cells:
            many = any(slot.rules.many for slot in slots)
            pieces = (piece for cell in cells for piece in (_BETWEEN_VALUES.split(cell) if many else [cell]))
            values[slots[0].name] = tuple(" ".join(piece.split()) for piece in pieces if piece)
    return values


def _class(row: Row, values: Mapping[str, tuple[str, ...]], domain: Domain) -> str | None:
    given = row["class"]
    if "class" not in row.cells or given == UNKNOWN or (not given and any(values.values())):
        return None
    return "" if given.lower() in ("", "garbage", *NONE) else domain.require_class(given)


def _url_of(page: str, folder: Path) -> str:
    """Return the URL of a page that the sheet names.

    A file is looked for beside the sheet, then in the current folder.
    """
    if page.lower().startswith("file:"):
        return Path(url2pathname(urlsplit(page).path)).resolve().as_uri()
    for file in (base / name for name in (page, page.replace("\\", "/")) for base in (folder, Path())):
        if isfile(file):  # noqa: PTH113
            return file.resolve().as_uri()
    if url := typed_url(page):
        return url.partition("#")[0]
    raise OntocrawlError(f'"{page}" is no file, and no URL; a URL starts with https://')
