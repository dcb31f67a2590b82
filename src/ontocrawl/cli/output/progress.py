"""Shows how a run goes, on standard error: one line that changes in a terminal, and a line now and then in a log."""

import shutil
import sys
import time
from typing import Self

from ontocrawl.crawl.report import Progress, Watcher
from ontocrawl.errors import counted
from ontocrawl.fetch.answers import printable

LOG_SECONDS = 10
_CLEAR_LINE = "\r\x1b[K"


class ProgressDisplay(Watcher):
    """Shows a run's progress and warnings on standard error."""

    def __init__(self) -> None:
        self._in_terminal = sys.stderr.isatty()
        self._started = self._logged = time.monotonic()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._write("")

    def progress(self, progress: Progress) -> None:
        now = time.monotonic()
        counts = {"read again": progress.read_again, "failed": progress.failed, "more allowed": progress.room}
        parts = [counted(progress.pages, "page"), *(f"{count:,} {name}" for name, count in counts.items() if count)]
        minutes, seconds = divmod(int(now - self._started), 60)
        line = f"{minutes}:{seconds:02}  {', '.join(parts)}" + "; joining pages into things" * progress.is_settling
        if self._in_terminal:
            self._write(line[: shutil.get_terminal_size().columns - 1])
        elif now - self._logged >= LOG_SECONDS:
            self._logged = now
            self._write(f"{line}\n")

    def clear(self) -> None:
        if self._in_terminal and sys.stdout.isatty():
            self._write("")

    def warn(self, message: str) -> None:
        self._write(f"ontocrawl: {printable(message)}\n")

    def _write(self, text: str) -> None:
        print(_CLEAR_LINE * self._in_terminal + text, end="", file=sys.stderr, flush=True)
