"""The optional parts of the package."""

import shlex
import subprocess
import sys
from importlib.util import find_spec

from ontocrawl.errors import OntocrawlError


def require_extra(extra: str, module: str, purpose: str) -> None:
    if find_spec(module) is None:
        raise OntocrawlError(f"{purpose} needs the {extra} extra: {installing(extra)}")


def installing(extra: str) -> str:
    """Return the command that installs an extra. Any other Python's pip would ask an index for our name."""
    words = [sys.executable, "-m", "pip", "install", f"ontocrawl[{extra}]"]
    return subprocess.list2cmdline(words) if sys.platform == "win32" else shlex.join(words)
