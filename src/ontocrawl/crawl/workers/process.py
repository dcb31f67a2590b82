"""A reading process. It takes pickles on standard input, answers each in turn, and ends when its parent does."""

import faulthandler
import gc
import os
import pickle
import signal
import struct
import sys
from collections.abc import Callable
from itertools import count
from typing import TYPE_CHECKING, Any, BinaryIO, NamedTuple

import zstandard

from ontocrawl.crawl.workers.results import ProcessedDocument, fault
from ontocrawl.outcomes import Outcome

if TYPE_CHECKING:
    from ontocrawl.crawl.focus import Focus
    from ontocrawl.fetch import Settings

LENGTH = struct.Struct("<Q")
#: The pool starts a worker with the collector off, since a page's objects live until the page is done. Cycles are
#: looked for among the new objects after each page, and among all objects after this many.
PAGES_PER_SWEEP = 2000
#: The status of a worker that took too long over a page.
TIMED_OUT = 1 if sys.platform == "win32" else -signal.SIGALRM


class WorkerTask(NamedTuple):
    """Other work than reading a page. The function is given the domain and the task."""

    work: Callable[[Any, Any], object]
    task: object
    #: How many times as long as a page it may take.
    timeouts: int = 1


def framed(message: object) -> bytes:
    data = pickle.dumps(message, pickle.HIGHEST_PROTOCOL)
    return LENGTH.pack(len(data)) + data


class RequestHandler:
    """Answers a pool's requests. Without `domain_json` it only looks for links."""

    def __init__(self, domain_json: str | None, settings: "Settings", focus: "Focus | None") -> None:
        from ontocrawl.crawl.workers import process_document  # late, since the parent imports this module too

        self._processing, self._settings, self._focus, self._domain = process_document, settings, focus, None
        self._unpacker = zstandard.ZstdDecompressor()
        if domain_json:
            from ontocrawl.domain import DomainSource, compile_domain

            self._domain = compile_domain(DomainSource.from_json(domain_json))

    def answer(self, request: Any) -> object:
        """Return a task's result, or a processed document. An error is answered as a page that is unreadable."""
        try:
            if isinstance(request, WorkerTask):
                return request.work(self._domain, request.task)
            url, packed, *headers = request  # a plain tuple, since every class slows pickle down
            served = self._processing.RawDocument(url, self._unpacker.decompress(packed), *headers)
            return self._processing.process(served, self._domain, self._settings, self._focus)
        except Exception as error:
            return ProcessedDocument(Outcome.UNREADABLE, fault(error))


def main() -> None:
    """Answer the requests on standard input until it closes."""
    requests, answers = sys.stdin.buffer, os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # a library that prints must not garble the answers
    domain_json, settings, focus = _receive(requests)
    handler = RequestHandler(domain_json, settings, focus)
    gc.freeze()
    _send(answers, None)
    for served in count(1):
        request = _receive(requests)
        _die_after(settings.reading_timeout * (request.timeouts if isinstance(request, WorkerTask) else 1))
        answer = handler.answer(request)
        _die_after(0)
        _send(answers, answer)
        del request, answer
        gc.collect(0 if served % PAGES_PER_SWEEP else 2)


def _die_after(seconds: float) -> None:
    """Have this process killed after some seconds; 0 is never.

    Neither way needs the interpreter, so a parser that hangs in native code is stopped too.
    """
    if sys.platform != "win32":
        signal.setitimer(signal.ITIMER_REAL, seconds)
    elif seconds:
        faulthandler.dump_traceback_later(seconds, exit=True, file=1)
    else:
        faulthandler.cancel_dump_traceback_later()


def _receive(stream: BinaryIO) -> Any:
    try:
        (length,) = LENGTH.unpack(stream.read(LENGTH.size))
        return pickle.loads(stream.read(length))
    except (struct.error, EOFError, pickle.UnpicklingError):
        os._exit(0)


def _send(stream: BinaryIO, message: object) -> None:
    try:
        stream.write(framed(message))
        stream.flush()
    except OSError:
        os._exit(0)
