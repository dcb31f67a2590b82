"""Memory and rate of long crawls of a loopback web, and how close a polite crawl comes to the rate that is allowed.

    python benchmarks/crawl_scale.py growth [--read] [--pages 10000 100000]
    python benchmarks/crawl_scale.py cores
    python benchmarks/crawl_scale.py polite
    python benchmarks/crawl_scale.py refresh

`cores` reads an archive on one core and on two, and needs both idle. Linux only: memory is read from /proc.
"""

import argparse
import math
import os
import sqlite3
import subprocess
import sys
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

import corpus

GROWTH_ARCHIVES = ["science/tune/web.warc.gz", "webkb/cornell.warc.gz"]
#: Light pages, so that reading 100,000 takes minutes.
READ_ARCHIVES = ["webkb/cornell.warc.gz", "webkb/texas.warc.gz"]
#: Of either.
PAGES_PER_COPY = 1600
CORES_ARCHIVE = "science/tune/web.warc.gz"
#: The main host of each of these has hundreds of pages, so a hundred copies keep 200 hosts busy.
POLITE_ARCHIVES = ["webkb/cornell.warc.gz", "webkb/texas.warc.gz"]
POLITE_COPIES, POLITE_SECONDS, LATENCY, DELAY = 100, 60, 0.1, 1.0


@dataclass(frozen=True)
class Crawl:
    pages: int
    seconds: float
    cpu_seconds: float
    #: The peaks of the main process and of the largest worker.
    main_mb: float
    worker_mb: float


@contextmanager
def served(archives: list[str], copies: int, port: int, latency: float = 0.0) -> Iterator[str]:
    command = [sys.executable, "-B", corpus.path("../tools/serve_web.py"), *map(corpus.path, archives)]
    command += ["--copies", str(copies), "--port", str(port), "--latency", str(latency), "--seconds", "14400"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield server.stdout.readline().strip()
        finally:
            server.terminate()


def crawl(db: Path, *options: object, name: str = "gather") -> Crawl:
    command = [sys.executable, "-m", "ontocrawl", name, "--db", db, "--allow-private", *map(str, options)]
    started, worker_mb = time.monotonic(), 0.0
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
    main_mb = 0.0
    while not (ended := os.wait4(process.pid, os.WNOHANG))[0]:
        with suppress(OSError):
            main_mb = max(main_mb, peak_mb(process.pid))
            for children in Path(f"/proc/{process.pid}/task").glob("*/children"):
                worker_mb = max([worker_mb, *(peak_mb(int(pid)) for pid in children.read_text().split())])
        time.sleep(0.2)
    process.returncode = os.waitstatus_to_exitcode(ended[1])
    if process.returncode:
        sys.exit("the crawl failed")
    with closing(sqlite3.connect(db)) as database:
        (pages,) = database.execute("SELECT count(*) FROM versions").fetchone()
    return Crawl(pages, time.monotonic() - started, ended[2].ru_utime + ended[2].ru_stime, main_mb, worker_mb)


def peak_mb(pid: int) -> float:
    """0 for a process that has just ended."""
    lines = Path(f"/proc/{pid}/status").read_text().splitlines()
    return sum(int(line.split()[1]) for line in lines if line.startswith("VmHWM")) * 1024 / 1e6


def growth(sizes: list[int], read: bool, port: int) -> None:
    """Each web is crawled to its end, so that small and large have the same mix of pages."""
    crawls, archives = [], READ_ARCHIVES if read else GROWTH_ARCHIVES
    for size in sizes:
        with served(archives, math.ceil(size / PAGES_PER_COPY), port) as hub, TemporaryDirectory() as work:
            options = ["--scope", "web", "--delay", 0, "--max-pages", 10 * size, *["--fetch-only"] * (not read)]
            (settings := Path(work, "settings.yaml")).write_text("render: false")  # a browser is no worker
            crawls.append(done := crawl(Path(work, "crawl.db"), hub, "--settings", settings, *options))
        print(
            f"{done.pages:7,} pages  {done.pages / done.seconds:6.1f} a second  "
            f"{done.pages / done.cpu_seconds:6.1f} a CPU second  "
            f"peak {done.main_mb:4.0f} MB, a worker {done.worker_mb:4.0f} MB",
            flush=True,
        )
    first, last = crawls[0], crawls[-1]
    memory = max(last.main_mb, last.worker_mb) / max(first.main_mb, first.worker_mb)
    rate = (last.pages / last.cpu_seconds) / (first.pages / first.cpu_seconds)
    slower = (last.seconds / last.pages) / (first.seconds / first.pages)
    print(f"largest over smallest: peak memory {memory:.2f}, pages a CPU second {rate:.2f}, time a page {slower:.2f}")


def cores() -> None:
    """The whole command, start-up and settling included. It takes a worker for each core that it may use."""
    allowed, crawls = sorted(os.sched_getaffinity(0)), []
    if len(allowed) < 2:
        sys.exit("this needs two cores")
    for count in (1, 2):
        os.sched_setaffinity(0, allowed[:count])
        with TemporaryDirectory() as work:
            crawls.append(done := crawl(Path(work, "crawl.db"), corpus.path(CORES_ARCHIVE)))
        print(f"on {count}: {done.pages} pages in {done.seconds:.1f} s, {done.cpu_seconds:.1f} s CPU", flush=True)
    print(f"two cores are {crawls[0].seconds / crawls[1].seconds:.2f} times as fast as one")


def polite(port: int) -> None:
    """At the default pace, start-up and robots.txt included."""
    server = corpus.tool("serve_web")
    web = server.Web([corpus.path(name) for name in POLITE_ARCHIVES], 1, port)
    largest = Counter(address for address, _ in web.pages).most_common(len(POLITE_ARCHIVES))
    seeds = [server.in_copy(f"http://{host}:{port}/", copy) for host, _ in largest for copy in range(POLITE_COPIES)]
    with served(POLITE_ARCHIVES, POLITE_COPIES, port, LATENCY), TemporaryDirectory() as work:
        db = Path(work, "crawl.db")
        done = crawl(db, *seeds, "--fetch-only", "--max-time", POLITE_SECONDS, "--max-pages", 10**6)
        with closing(sqlite3.connect(db)) as database:
            (answers,) = database.execute("SELECT count(*) FROM urls WHERE state IN ('done', 'failed')").fetchone()
    allowed = len(seeds) / (DELAY + LATENCY)
    for name, count in (("answers", answers), ("pages", done.pages)):
        rate = count / done.seconds
        print(f"{len(seeds)} hosts: {rate:.1f} {name} a second, {rate / allowed:.0%} of the {allowed:.1f} allowed")


def refresh(port: int) -> None:
    """The server sends no ETags, so every page comes back whole. Both commands are timed with their start-up."""
    with served(READ_ARCHIVES, 1, port) as hub, TemporaryDirectory() as work:
        db, settings = Path(work, "crawl.db"), Path(work, "settings.yaml")
        settings.write_text("{delay: 0, render: false}")  # a script may write the time into its page
        first = crawl(db, hub, "--scope", "web", "--max-pages", 10 * PAGES_PER_COPY, "--settings", settings)
        again = crawl(db, "--settings", settings, name="refresh")
    if again.pages != first.pages:
        sys.exit("the refresh stored new versions")
    print(f"{first.pages:,} pages: gather {first.cpu_seconds:.1f} s CPU, refresh {again.cpu_seconds:.1f} s")
    print(f"refreshing unchanged pages costs {again.cpu_seconds / first.cpu_seconds:.2f} of gathering them")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("what", choices=("growth", "cores", "polite", "refresh"))
    parser.add_argument("--pages", type=int, nargs="+", default=[10_000, 100_000])
    parser.add_argument("--read", action="store_true", help="read and settle too, not only fetch")
    parser.add_argument("--port", type=int, default=8811)
    arguments = parser.parse_args()
    if arguments.what == "growth":
        growth(arguments.pages, arguments.read, arguments.port)
    elif arguments.what == "cores":
        cores()
    elif arguments.what == "refresh":
        refresh(arguments.port)
    else:
        polite(arguments.port)
