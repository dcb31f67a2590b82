"""Where data goes, and in which `--format`: `text` for people, `jsonl` or `csv` for rows, and `json` for a report."""

import io
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any, BinaryIO, TextIO

import typer

from ontocrawl.errors import OntocrawlError
from ontocrawl.files import replacing


class RowsChoice(StrEnum):
    """The `--format` of a command that prints rows."""

    TEXT = "text"
    JSONL = "jsonl"
    CSV = "csv"


class ReportChoice(StrEnum):
    """The `--format` of a command that prints a report."""

    TEXT = "text"
    JSON = "json"


def format_option(help: str = "text is for people.") -> Any:
    return typer.Option("--format", case_sensitive=False, help=help)


RowsFormat = Annotated[RowsChoice, format_option()]
ReportFormat = Annotated[ReportChoice, format_option()]


def write_rows(rows: Iterable[dict[str, Any]], columns: Sequence[str], format: RowsChoice) -> None:
    from ontocrawl.mediator.exports.formats import write_jsonl, write_table

    with text_output(None) as out:
        return write_jsonl(out, rows) if format is RowsChoice.JSONL else write_table(out, rows, columns)


def print_lines(rows: Iterable[dict[str, Any]], line: str, none: str) -> None:
    """Print each row by the pattern `line`. If there is none, print `none` on standard error."""
    from ontocrawl.cli.output.terminal import safe

    with text_output(None) as out:
        written = sum(out.write(f"{safe(line.format(**row)).plain}\n") for row in rows)
    if not written:
        print(none, file=sys.stderr)


@contextmanager
def binary_output(path: Path | None, signature: bytes = b"") -> Iterator[BinaryIO]:
    """Yield standard output, or a stream that replaces a file and begins with `signature`."""
    if path is None:
        yield sys.stdout.buffer
        sys.stdout.buffer.flush()
        return
    try:
        with replacing(path) as stream:
            stream.write(signature)
            yield stream
    except OSError as error:
        raise OntocrawlError(f"cannot write {path}: {error.strerror}") from error


@contextmanager
def text_output(path: Path | None) -> Iterator[TextIO]:
    """Yield a UTF-8 stream, whatever the locale."""
    with binary_output(path) as binary:
        stream = io.TextIOWrapper(binary, encoding="utf-8", errors="replace", newline="")
        try:
            yield stream
        finally:
            stream.detach()
