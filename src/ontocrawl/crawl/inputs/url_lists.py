"""URLs as people type them: on the command line, a line each, or in a column of a sheet."""

import csv
import re
from collections.abc import Callable
from functools import cache
from itertools import chain
from pathlib import Path

import ada_url

from ontocrawl.errors import OntocrawlError
from ontocrawl.fetch.answers import printable
from ontocrawl.fetch.sources.warc import is_warc
from ontocrawl.sheets import Lines, column_name, is_workbook, read_text, read_workbook

#: A larger file is taken for a list only if its name says so.
LARGEST_GUESSED = 100 * 1024 * 1024
#: A header is looked for in this many rows.
MAX_TITLE_ROWS = 10

#: Texts, each with the number of its line.
Cells = list[tuple[int, str]]

_SHEETS = (".csv", ".tsv")
_LISTS = (*_SHEETS, ".urls", ".list", ".lst")
_MAYBE_LISTS = (".txt", ".text", "")
_URL_HEADERS = ("url", "urls", "seed", "seeds", "link", "links", "website", "web_site", "homepage", "site", "address")
_DELIMITERS = "\t;,|"

_WEB_SCHEME = re.compile(r"https?://", re.IGNORECASE)
_BARE_HOST = re.compile(r"(?P<host>[\w-]+(?:\.[\w-]+)*|\[[\da-f:]+\])(?P<port>:\d+)?(?P<path>[/?#]\S*)?", re.IGNORECASE)
_LOCAL_HOST = re.compile(r"localhost|\d+(?:\.\d+){3}|\[.*", re.IGNORECASE)
# Top-level domains that, without a path, more likely end the name of a file that is missing.
_FILE_ENDINGS = (".md", ".ps", ".zip", ".py", ".sh")
_INVISIBLE = dict.fromkeys(map(ord, "\u200b\u200e\u200f\u2060\ufeff"))
_BULLET = re.compile(r"^(?:[-*•]|\d+[.)])\s+")


def typed_url(text: str) -> str | None:
    """Return the http(s) URL that a user means. Without a scheme it is https, unless it names a port or an address."""
    text = text.translate(_INVISIBLE).strip().strip("\"'“”‘’<>").strip()
    if not _WEB_SCHEME.match(text):
        bare = _BARE_HOST.fullmatch(text)
        if bare is None:
            return None
        host, is_local = bare["host"].lower(), bool(_LOCAL_HOST.fullmatch(bare["host"]))
        is_file = host.endswith(_FILE_ENDINGS) and not (bare["path"] or host.startswith("www."))
        is_surely_host = is_local or (bare["port"] and not host.isdigit())
        if not is_surely_host and (is_file or not _is_registrable(host)):
            return None
        text = ("http://" if is_local or bare["port"] not in (None, ":443") else "https://") + text
    try:
        return ada_url.normalize_url(text)
    except ValueError:
        return None


def without_login(typed: str) -> str:
    """Return what a message may quote of a URL, however malformed."""
    return re.sub(r"//[^/]*@", "//", typed)


def listed_urls(path: Path, warn: Callable[[str], None]) -> list[str] | None:
    """Return the URLs in a file, or None if it is a document. A text is a list if most of its lines start with one.

    Raise OntocrawlError if the file's name says that it is a list, and it has no URL.
    """
    suffix = path.suffix.lower()
    is_list = suffix in _LISTS or is_workbook(path)
    if not is_list and (suffix not in _MAYBE_LISTS or not _may_be_list(path)):
        return None
    try:
        cells = _in_workbook(read_workbook(path)) if is_workbook(path) else _in_text(read_text(path), suffix in _SHEETS)
    except OntocrawlError:
        if is_list:
            raise
        return None
    if cells is None:
        raise OntocrawlError(f"{path} is empty")
    urls = [(number, cell, typed_url(cell)) for number, cell in cells]
    found = [url for _, _, url in urls if url]
    if not is_list and path.is_file() and (not found or 2 * len(found) < len(urls) - 1):
        return None
    if not found:
        raise OntocrawlError(f"{path} has no URLs; give one a line, or a column with the header url")
    for number, cell, url in urls:
        if not url:
            shown = printable(without_login(cell)[:80])
            warn(f'{path}:{number}: "{shown}" is not an http(s) URL, and is left out')
    return found


def _in_workbook(sheets: list[Lines]) -> Cells | None:
    """Return the cells that should hold URLs, from every sheet that has one. None if the workbook is empty."""
    tables = [kept for rows in sheets if (kept := [row for row in rows if not row[1][0].startswith("#")])]
    columns = (_under_header(rows) or _first_urls(rows) for rows in tables)
    return (
        [cell for cells in columns if any(typed_url(text) for _, text in cells) for cell in cells] if tables else None
    )


def _in_text(text: str, is_sheet: bool) -> Cells | None:
    """Return the cells or words that should be URLs. None if the text is empty."""
    lines = [(number, line) for number, line in _lines(text, is_sheet) if _says_something(line)]
    if not lines:
        return None
    for delimiter in _DELIMITERS:
        if _under_header(_split(lines[: MAX_TITLE_ROWS + 1], delimiter)) is not None:
            return _under_header(_split(lines, delimiter))
    if not is_sheet:
        return [(number, _first_word(line)) for number, line in lines]
    delimiter = max(_DELIMITERS, key=lambda mark: sum(mark in line for _, line in lines))
    return _first_urls(
        _split(lines, delimiter if 2 * sum(delimiter in line for _, line in lines) > len(lines) else "\t")
    )


def _may_be_list(path: Path) -> bool:
    """Return whether a file may be a list of URLs. A pipe can be read only once, so it is not looked into."""
    return not path.is_file() or (path.stat().st_size <= LARGEST_GUESSED and not is_warc(path))


def _lines(text: str, is_sheet: bool) -> Cells:
    """Return a text's numbered lines. In a sheet, a quoted cell may run over several lines."""
    joins = is_sheet and text.count('"') % 2 == 0
    lines: Cells = []
    for number, line in enumerate(text.splitlines(), 1):
        if joins and lines and lines[-1][1].count('"') % 2:
            lines[-1] = (lines[-1][0], f"{lines[-1][1]} {line}")
        else:
            lines.append((number, line))
    return lines


def _says_something(line: str) -> bool:
    return bool(line.strip(_DELIMITERS + ' "\xa0')) and not line.lstrip(' \t"').startswith(("#", "sep="))


def _first_word(line: str) -> str:
    words = _BULLET.sub("", line.translate(_INVISIBLE).strip()).split()
    return words[0].rstrip(",;") if words else ""


def _under_header(rows: Lines) -> Cells | None:
    """Return the cells under a header that names URLs, which only titles may stand above. None without one."""
    for at, (_, cells) in enumerate(rows[:MAX_TITLE_ROWS]):
        header = list(map(column_name, cells))
        if name := next((name for name in _URL_HEADERS if name in header), None):
            place, below = header.index(name), rows[at + 1 :]
            return [(number, row[place]) for number, row in below if row != cells and any(row[place : place + 1])]
        if any(map(_WEB_SCHEME.search, cells)):
            break
    return None


def _first_urls(rows: Lines) -> Cells:
    """Return each row's first URL, or else its first filled cell."""
    return [
        (number, next(chain(filter(_WEB_SCHEME.match, row), filter(typed_url, row), filter(None, row)), ""))
        for number, row in rows
    ]


def _split(lines: Cells, delimiter: str) -> Lines:
    return [(number, _cells(line, delimiter)) for number, line in lines]


def _cells(line: str, delimiter: str) -> list[str]:
    try:
        return [cell.strip() for cell in next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))]
    except csv.Error:
        return [line]


@cache
def _suffixes() -> Callable[[str], str | None]:
    from publicsuffixlist import PublicSuffixList

    return PublicSuffixList(accept_unknown=False, only_icann=True).privatesuffix


def _is_registrable(host: str) -> bool:
    return "." in host and (host.endswith((".example", ".test", ".localhost")) or _suffixes()(host) is not None)
