"""Reads a user's labels: a URL and a class in each row of a table or a JSON Lines file."""

import json
import os
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from unicodedata import normalize
from urllib.parse import urlsplit
from urllib.request import url2pathname

from ontocrawl.crawl.inputs.url_lists import typed_url
from ontocrawl.errors import OntocrawlError
from ontocrawl.sheets import column_name, is_workbook, read_sheet, read_text

URL_COLUMNS = ("url", "urls", "link", "address", "page", "file", "filename", "file_name", "path")
CLASS_COLUMNS = ("class", "label", "category", "type")
#: What people write for a page of none of the classes.
NONE = frozenset({"", "none", "null", "other", "n_a", "na", "garbage"})
#: The class of a page that has yet to be labelled.
UNKNOWN = "?"
#: A page with one of these in the column `role` is about its class, as in `export pages`, but is not of it.
OTHER_ROLES = frozenset({"part", "list", "message", "garbage"})
LARGEST_FILE = 64 * 2**20


@dataclass(frozen=True, slots=True)
class TrainingLabel:
    """A user's label of one page.

    `cls` is spelled as a class's name, or None for a page of none of the classes. `place` is its file and row.
    """

    url: str
    cls: str | None
    place: str


def read_labels(path: Path, folders: Sequence[Path] = ()) -> list[TrainingLabel]:
    """Return a file's labels. Raise OntocrawlError if it has none.

    A file that a row names is looked for in `folders`, then beside the labels, then in the current folder.
    """
    if path.is_file() and path.stat().st_size > LARGEST_FILE:
        raise OntocrawlError(f"{path} is larger than {LARGEST_FILE // 2**20} MiB; train on a part of it")
    text = "" if is_workbook(path) else read_text(path)
    if path.suffix.lower() in (".jsonl", ".json") or text.lstrip().startswith(("{", "[")):
        rows = list(_json_rows(path, text))
    else:
        sheet = read_sheet(path, URL_COLUMNS, CLASS_COLUMNS)
        rows = [(row.line, row["url"], row["class"], row["role"]) for row in sheet.rows]
    labels = [
        TrainingLabel(_url_of(page.strip(), (*folders, path.parent, Path())), _class_of(cls, role), f"{path}:{line}")
        for line, page, cls, role in rows
        if cls.strip() != UNKNOWN
    ]
    if not labels:
        raise OntocrawlError(f"{path} has no labels")
    return labels


def _class_of(typed: str, role: str) -> str | None:
    name = column_name(normalize("NFC", typed))
    return None if name in NONE or column_name(role) in OTHER_ROLES else name


def _url_of(typed: str, folders: Sequence[Path]) -> str:
    """Return the URL under which that file or address is stored. What is neither stays as it was typed."""
    if typed.lower().startswith("file:"):
        with suppress(ValueError):
            typed = url2pathname(urlsplit(typed).path)
    names = () if "://" in typed else (os.path.expanduser(typed), typed.replace("\\", "/"))  # noqa: PTH111
    for file in (folder / name for name in names for folder in folders):
        if os.path.isfile(file):  # noqa: PTH113 (Path's own raises for a long name)
            return file.resolve().as_uri()
    return typed_url(normalize("NFC", typed)) or typed


def _json_rows(path: Path, text: str) -> Iterator[tuple[int, str, str, str]]:
    for number, line in enumerate(text.replace("\r\n", "\n").replace("\r", "\n").split("\n"), 1):
        if not line.strip():
            continue
        try:
            row = json.loads(line)
        except (ValueError, RecursionError):
            row = None
        cells = {column_name(name): value for name, value in row.items()} if isinstance(row, dict) else {}
        url, cls = (next((cells[n] for n in names if n in cells), ...) for names in (URL_COLUMNS, CLASS_COLUMNS))
        if not (isinstance(url, str) and isinstance(cls, str | None)):
            raise OntocrawlError(
                f'{path}:{number}: expected one object a line, such as {{"url": "...", "class": "..."}}'
            )
        yield number, url, cls or "", str(cells.get("role"))
