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
from typing import Any, BinaryIO, NamedTuple

import zstandard

from ontocrawl.crawl.gleaning import Gleaning, fault
from ontocrawl.outcomes import Outcome

LENGTH = struct.Struct("<Q")
#: The pool starts a worker with the collector off, since a page's objects live until the page is done. Cycles are
#: looked for among the new objects after each page, and among all objects after this many.
PAGES_PER_SWEEP = 2000
#: The status of a worker that took too long over a page.
TIMED_OUT = 1 if sys.platform == "win32" else -signal.SIGALRM


class Errand(NamedTuple):
    """Other work than reading a page. The function is given the domain and the task, and takes as long as it needs."""

    work: Callable[[Any, Any], object]
    task: object


def framed(message: object) -> bytes:
    data = pickle.dumps(message, pickle.HIGHEST_PROTOCOL)
    return LENGTH.pack(len(data)) + data


def main() -> None:
    from ontocrawl.crawl.gleaner import Served, glean  # late, since the parent imports this module too

    requests, answers = sys.stdin.buffer, os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # a library that prints must not garble the answers
    domain_json, settings, focus = _receive(requests)
    domain = None
    if domain_json:
        from ontocrawl.domain import DomainSource, compile_domain

        domain = compile_domain(DomainSource.from_json(domain_json))
    unpacker = zstandard.ZstdDecompressor()
    gc.freeze()
    _send(answers, None)
    for served in count(1):
        request = _receive(requests)
        try:
            if isinstance(request, Errand):
                answer = request.work(domain, request.task)
            else:
                _die_after(settings.reading_timeout)
                url, packed, *headers = request  # a plain tuple, since every class slows pickle down
                answer = glean(Served(url, unpacker.decompress(packed), *headers), domain, settings, focus)
        except Exception as error:
            answer = Gleaning(Outcome.UNREADABLE, fault(error))
        _die_after(0)
        _send(answers, answer)
        del request, answer
        gc.collect(0 if served % PAGES_PER_SWEEP else 2)


def _die_after(seconds: float) -> None:
    """0 is never. Neither way needs the interpreter, so a parser that hangs in native code is stopped too."""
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
