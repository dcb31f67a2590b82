"""Finds the corpus, in the folder that ONTOCRAWL_SHARED names, and splits sets that come unsplit."""

import json
import os
import sys
from collections.abc import Iterator
from hashlib import sha256
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import Any

SHARED = Path(os.environ.get("ONTOCRAWL_SHARED", "../shared"))


def path(name: str) -> Path:
    found = SHARED / "corpus" / name
    if not found.exists():
        sys.exit(f"{found} is missing: set ONTOCRAWL_SHARED to the folder that holds corpus/ and tools/")
    return found


def rows(name: str) -> list[dict[str, Any]]:
    with path(name).open(encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def tool(name: str) -> ModuleType:
    """A module of the corpus's own scorer."""
    sys.path.append(str(path("../tools")))
    return import_module(name)


def responses(name: str) -> Iterator[tuple[str, str, bytes]]:
    """The URL, content type and body of each response in an archive."""
    yield from tool("warc").responses(path(name))


def half(key: str) -> str:
    """Whether a site or a document may be studied, or is only measured."""
    return "held-out" if sha256(key.encode()).digest()[0] % 2 else "studied"
