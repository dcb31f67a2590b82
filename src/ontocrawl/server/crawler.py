"""The process of a crawl that a browser started. It reads its job as a line of JSON, and reports in such lines.

It stops when its input is closed, and so also when the server dies.
"""

import _thread
import json
import os
import signal
import sys
import threading
from contextlib import suppress
from dataclasses import asdict

from ontocrawl import crawl
from ontocrawl.domain.fields import domain_to_gather
from ontocrawl.errors import OntocrawlError
from ontocrawl.fetch import Settings


class _Reporter(crawl.Watcher):
    def progress(self, progress: crawl.Progress) -> None:
        _tell(**asdict(progress))

    def warn(self, message: str) -> None:
        _tell(notes=[message])


def _tell(**news: object) -> None:
    with suppress(OSError):
        print(json.dumps(news), flush=True)


def _await_stop() -> None:
    while os.read(sys.stdin.fileno(), 1):  # unbuffered, or this thread would hold a lock at exit
        pass
    _thread.interrupt_main()


def main() -> int:
    """Run the crawl that standard input describes, and return the exit status."""
    job = json.loads(sys.stdin.readline())
    signal.signal(signal.SIGINT, signal.default_int_handler)  # a server in the background passes on none
    try:
        threading.Thread(target=_await_stop, daemon=True).start()
        plan, settings = crawl.Plan(**job["plan"]), Settings(delay=job["delay"])
        domain = domain_to_gather(job["fields"], job["cls"]).compiled() if job["fields"] else job["domain"]
        report = crawl.gather(plan, job["db"], domain=domain, settings=settings, watcher=_Reporter())
    except KeyboardInterrupt:
        _tell(notes=["Stopped."])
    except OntocrawlError as error:
        _tell(notes=[str(error)])
        return 1
    else:
        lost = [f"{url} gave no page: {reason}" for url, reason in report.lost_seeds.items()]
        cut = [f"{urls[0]} was read in part: {limit}" for limit, urls in report.limits.items()]
        _tell(pages=report.pages, notes=[*lost, *cut, f"{report.stop.capitalize()}."])
    return 0


if __name__ == "__main__":
    sys.exit(main())
