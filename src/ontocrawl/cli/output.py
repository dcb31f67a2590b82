"""Where data goes: standard output, or a file that is replaced only once the new one is whole."""

import io
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO, TextIO

from ontocrawl.errors import OntocrawlError
from ontocrawl.files import replacing


@contextmanager
def binary_output(path: Path | None) -> Iterator[BinaryIO]:
    if path is None:
        yield sys.stdout.buffer
        sys.stdout.buffer.flush()
        return
    try:
        with replacing(path) as stream:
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
