"""Where data goes: standard output, or a file that is replaced only once the new one is whole."""

import io
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO, TextIO

from ontocrawl.errors import OntocrawlError


@contextmanager
def binary_output(path: Path | None) -> Iterator[BinaryIO]:
    if path is None:
        yield sys.stdout.buffer
        sys.stdout.buffer.flush()
        return
    # A device or a pipe can't be replaced.
    draft = path if path.exists() and not path.is_file() else path.resolve().with_name(f".{path.name}.part")
    try:
        with draft.open("wb") as stream:
            yield stream
        if draft != path:
            draft.replace(path.resolve())
    except OSError as error:
        raise OntocrawlError(f"cannot write {path}: {error.strerror}") from error
    finally:
        if draft != path and draft.is_file():
            draft.unlink()


@contextmanager
def text_output(path: Path | None) -> Iterator[TextIO]:
    """UTF-8, whatever the locale."""
    with binary_output(path) as binary:
        stream = io.TextIOWrapper(binary, encoding="utf-8", errors="replace", newline="")
        try:
            yield stream
        finally:
            stream.detach()
