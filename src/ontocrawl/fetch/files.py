"""Documents on the user's disk."""

import hashlib
import mimetypes
import os
from collections.abc import Callable, Iterator
from datetime import UTC, datetime
from pathlib import Path

from ontocrawl.fetch.answers import Answer, Miss, Response
from ontocrawl.fetch.settings import Settings, never_read
from ontocrawl.fetch.warc import is_warc, read_warc
from ontocrawl.outcomes import Outcome
from ontocrawl.page import split_documents

MAILBOX = "application/mbox"

#: The system's own table differs from machine to machine.
DOCUMENT_TYPES = {
    **dict.fromkeys((".html", ".htm", ".xhtml", ".shtml", ".php", ".asp", ".aspx"), "text/html"),
    **dict.fromkeys((".txt", ".text", ".md"), "text/plain"),
    **dict.fromkeys((".xml", ".rss", ".atom"), "application/xml"),
    ".pdf": "application/pdf",
    ".ps": "application/postscript",
    ".eml": "message/rfc822",
    ".mbox": MAILBOX,
}
_OTHER_TYPES = mimetypes.MimeTypes(filenames=()).types_map[True]


def looks_like_warc(path: Path) -> bool:
    return ".warc" in (suffix.lower() for suffix in path.suffixes)


def read_path(path: Path, settings: Settings, warn: Callable[[str], None]) -> Iterator[Answer]:
    """The documents of a file, a WARC file or a folder. A file counts as fetched when it was last changed."""
    for file in _files(path, warn) if path.is_dir() else [path]:
        if file.suffix.lower() not in DOCUMENT_TYPES and is_warc(file):
            yield from read_warc(file, settings, warn)
        elif looks_like_warc(file):
            warn(f"{file} is not a WARC file, or its start is damaged")
        else:
            yield from _documents(file, settings)


def _files(folder: Path, warn: Callable[[str], None]) -> Iterator[Path]:
    for parent, folders, names in os.walk(folder, onerror=lambda error: warn(f"{error.filename}: {error.strerror}")):
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        files = (Path(parent, name) for name in sorted(names) if not name.startswith("."))
        yield from filter(Path.is_file, files)


def _documents(file: Path, settings: Settings) -> list[Answer]:
    url, suffix = file.resolve().as_uri(), file.suffix.lower()
    content_type = DOCUMENT_TYPES.get(suffix) or _OTHER_TYPES.get(suffix, "")
    if miss := never_read(url, content_type):
        return [miss]
    try:
        facts = file.stat()
        if content_type != MAILBOX and facts.st_size > settings.size_limit(content_type):
            return [settings.too_large(url, content_type)]
        body = file.read_bytes()
    except OSError as error:
        return [Miss(url, Outcome.UNREADABLE, error.strerror or "it can't be opened")]
    changed = datetime.fromtimestamp(facts.st_mtime, UTC)
    parts = list(split_documents(body, content_type))
    if len(parts) == 1 and parts[0][0] == body:
        return [Response(url, changed, body, content_type)]
    # Named by content, so that a message keeps its URL when others are deleted.
    return [Response(f"{url}?part={hashlib.sha256(part).hexdigest()[:12]}", changed, part, kind) for part, kind in parts]
