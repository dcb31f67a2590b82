"""Runs commands and reads pages in the test's own process, which has its imports done and its word lists loaded.

A fresh process costs a second or two. Tests of the processes themselves start real ones: with `COMMAND`, with more than
one worker, or with the fixture `reading_processes`.
"""

import asyncio
import gc
import io
import logging
import pickle
import subprocess
import sys
from contextlib import chdir, redirect_stderr, redirect_stdout
from unittest.mock import patch

from ontocrawl import cli
from ontocrawl.crawl.workers import pool
from ontocrawl.crawl.workers.process import LENGTH, RequestHandler


def run(*arguments, cwd=".", check=False) -> subprocess.CompletedProcess[str]:
    """Run `ontocrawl ARGUMENTS` as `subprocess.run` would, with its output captured."""
    command, status = ["ontocrawl", *map(str, arguments)], 0
    out, err = (io.TextIOWrapper(io.BytesIO(), "utf-8", errors) for errors in ("strict", "backslashreplace"))
    with (
        chdir(cwd),
        redirect_stdout(out),
        redirect_stderr(err),
        patch.object(sys, "argv", command),
        patch.object(logging.root, "handlers", []),  # or pytest would keep the warnings from standard error
    ):
        try:
            cli.main()
        except SystemExit as end:
            status = end.code or 0
        finally:
            gc.unfreeze()
        if isinstance(status, str):
            print(status, file=err)
            status = 1
    done = subprocess.CompletedProcess(command, status, _text_of(out), _text_of(err))
    assert not (check and status), done.stderr
    return done


def _text_of(stream):
    stream.seek(0)
    return stream.read()


class InProcessWorker:
    """Stands in for a pool's only worker. It is given the same bytes, and its answers are pickled too."""

    jobs = ()

    def __init__(self, greeting, _settings):
        self._handler = RequestHandler(*pickle.loads(greeting[LENGTH.size :]))
        self.task = asyncio.create_task(asyncio.Event().wait())

    async def submit(self, request, _gathering=0):
        await asyncio.sleep(0)
        return pickle.loads(pickle.dumps(self._handler.answer(pickle.loads(request[LENGTH.size :]))))


def read_in_process(monkeypatch):
    """Make pools have one worker by default, and every pool of one read in this process."""
    start = pool.Pool.__init__

    def start_in_process(self, domain_json, settings, size, focus=None):
        start(self, domain_json, settings, size, focus)
        if size == 1:
            self.new_worker = InProcessWorker

    monkeypatch.setattr(pool, "MOST_WORKERS", 1)
    monkeypatch.setattr(pool.Pool, "__init__", start_in_process)
