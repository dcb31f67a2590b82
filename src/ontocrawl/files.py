"""Replaces a user's file in one step, keeping who may read it."""

import os
import secrets
import shutil
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

_OWNER_ONLY, _BY_UMASK = 0o600, 0o666


@contextmanager
def replacing(path: str | os.PathLike[str]) -> Iterator[BinaryIO]:
    """Yield a stream whose content replaces the file if the block ends without an error. Raise OSError on failure.

    The file keeps its mode, access control list and, where the system allows, its owner and group. A symbolic link
    stays, and its target is replaced. A device or a pipe is written to directly.
    """
    target = Path(path)
    if target.exists() and not target.is_file():
        with target.open("wb") as stream:
            yield stream
        return
    target = Path(os.path.realpath(target))
    draft = target.with_name(f".ontocrawl-{secrets.token_hex(8)}.part")
    is_new = not target.exists()
    mode = _BY_UMASK if is_new else _OWNER_ONLY
    try:
        with open(draft, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as stream:
            yield stream
        if not is_new:
            _copy_access(target, draft)
        draft.replace(target)
    finally:
        with suppress(OSError):
            draft.unlink()


def replace_file(path: str | os.PathLike[str], content: bytes) -> None:
    """Replace a file's content, as `replacing` does."""
    with replacing(path) as stream:
        stream.write(content)


def _copy_access(old: Path, new: Path) -> None:
    before = old.stat()
    if hasattr(os, "chown"):
        for owner, group in ((-1, before.st_gid), (before.st_uid, -1)):
            with suppress(OSError):  # only root may give a file away
                os.chown(new, owner, group)
    with suppress(OSError):  # some file systems have no modes
        shutil.copystat(old, new)
        os.utime(new)
        if new.stat().st_gid != before.st_gid:
            new.chmod(stat.S_IMODE(before.st_mode) & ~stat.S_IRWXG)
