"""Documents on the user's disk, and those of other packages' sources, each known by its URL scheme."""

import mimetypes
import os
from collections.abc import Callable, Iterable, Iterator
from datetime import UTC, datetime
from pathlib import Path

from ontocrawl.fetch.answers import Answer, Miss, Response
from ontocrawl.fetch.canonical import is_web
from ontocrawl.fetch.settings import Settings, never_read
from ontocrawl.fetch.sources.warc import WarcReader, is_warc, looks_like_warc
from ontocrawl.outcomes import Outcome
from ontocrawl.page import content_type_for
from ontocrawl.page.formats import postscript_refusal
from ontocrawl.page.media_types import MAILBOX
from ontocrawl.plugins import plugins

#: Python's own table, since the system's differs from machine to machine.
_OTHER_TYPES = mimetypes.MimeTypes(filenames=()).types_map[True]


def read_paths(paths: Iterable[Path | str], settings: Settings, warn: Callable[[str], None]) -> Iterator[Answer]:
    """Yield the documents of files, WARC files, folders and plug-ins' addresses. A file dates from its last change."""
    archives = WarcReader(settings, warn)
    for path in paths:
        if isinstance(path, str):
            yield from map(_without_postscript, read_plugged(path, settings))
            continue
        for file in _files(path, warn) if path.is_dir() else [path]:
            if content_type_for(file.name) is None and is_warc(file):
                yield from map(_without_postscript, archives.captures(file))
            elif looks_like_warc(file):
                warn(f"{file} is not a WARC file, or its start is damaged")
            else:
                yield _document(file, settings)
    yield from map(_without_postscript, archives.revisits())


def _without_postscript(answer: Answer) -> Answer:
    """Refuse PostScript that only claims to be a local file, since `parse_untrusted` would believe its URL."""
    if isinstance(answer, Miss) or is_web(answer.url):
        return answer
    reason = postscript_refusal(answer.body, answer.content_type, answer.url)
    return Miss(answer.url, Outcome.UNSUPPORTED, reason) if reason else answer


def _files(folder: Path, warn: Callable[[str], None]) -> Iterator[Path]:
    for parent, folders, names in os.walk(folder, onerror=lambda error: warn(f"{error.filename}: {error.strerror}")):
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        files = (Path(parent, name) for name in sorted(names) if not name.startswith("."))
        yield from filter(Path.is_file, files)


def _document(file: Path, settings: Settings) -> Answer:
    url, suffix = file.resolve().as_uri(), file.suffix.lower()
    content_type = content_type_for(file.name) or _OTHER_TYPES.get(suffix, "")
    if miss := never_read(url, content_type):
        return miss
    try:
        facts = file.stat()
        if content_type != MAILBOX and facts.st_size > settings.size_limit(content_type):
            return settings.too_large(url, content_type)
        body = file.read_bytes()
    except OSError as error:
        return Miss(url, Outcome.UNREADABLE, error.strerror or "it can't be opened")
    return Response(url, datetime.fromtimestamp(facts.st_mtime, UTC), body, content_type)


def read_plugged(source: str, settings: Settings) -> Iterator[Answer]:
    with plugins("sources")[source.partition(":")[0].lower()].running() as documents:
        for url, body, content_type in documents(source):
            if not (isinstance(url, str) and isinstance(body, bytes) and isinstance(content_type, str)):
                raise TypeError("a document is a URL (str), a body (bytes) and a content type (str)")
            if len(body) > settings.size_limit(content_type):
                yield settings.too_large(url, content_type)
            else:
                yield never_read(url, content_type) or Response(url, datetime.now(UTC), body, content_type)
