"""What a page costs each part of a cluster, and what that makes of 100 million pages.

    python benchmarks/cluster_costs.py [--copies 3] [--sqlite] [--update docs/scaling.md]

The science corpus is crawled to its end on loopback: by a single process, then on a cluster, which must find the same
entities, then on the cluster in several copies. A page's cost is the difference between the last two, so start-up is
left out. Settling is what follows the crawl, and the steps that take turns with it. The scheduler, two workers and
PostgreSQL are started as the tests start them.
"""

import argparse
import re
import socket
import sys
import time
from collections import Counter
from contextlib import ExitStack, closing
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil
from crawl_scale import served
from distributed.comm.tcp import TCP
from sqlalchemy import func, select

from ontocrawl import crawl
from ontocrawl.crawl.early_settling import EarlySettler
from ontocrawl.fetch import Settings
from ontocrawl.store import Database
from ontocrawl.store.schema.crawl import links
from ontocrawl.store.schema.knowledge import entities

sys.path.append(str(Path(__file__).parent.parent / "tests"))
from dask_cluster import Cluster
from postgres_server import PostgresServer

ARCHIVES = ["science/tune/web.warc.gz"]
TARGET_PAGES = 100_000_000
#: What a host is taken to need for a page: the default pause, and its answer.
HOST_SECONDS = 1.0 + 0.5
DAY = 86_400
SIZING = re.compile(r"(?<=<!-- sizing -->\n).*(?=<!-- /sizing -->)", re.DOTALL)


class Meter(crawl.Watcher):
    """Running totals of CPU seconds and bytes. This process is the coordinator."""

    def __init__(self, cluster: Cluster, workers: list[int], postgres: PostgresServer | None) -> None:
        self._scheduler, self._workers = cluster.scheduler.process.pid, workers
        self._server = postgres and int((postgres.folder / "data" / "postmaster.pid").read_text().split()[0])
        self._bytes, self._own_seconds = 0, 0.0
        self.settling_early, self.before_settling = Counter(), Counter()
        read, advance = TCP.read, EarlySettler._advance

        async def counting(comm, *arguments, **options):
            message = await read(comm, *arguments, **options)
            self._bytes += len(message) if isinstance(message, bytes) else 0
            return message

        def metered(*arguments):
            before = self.totals()
            advance(*arguments)
            self.settling_early += self.totals() - before

        TCP.read, EarlySettler._advance = counting, metered

    def progress(self, progress: crawl.Progress) -> None:
        if progress.is_settling:
            self.before_settling = self.totals()

    def totals(self) -> Counter:
        began = time.thread_time()
        totals = Counter(
            coordinator=time.process_time() - self._own_seconds,
            server=own_seconds(self._server) + child_seconds(self._server) if self._server else 0.0,
            scheduler=own_seconds(self._scheduler),
            fetching=sum(map(own_seconds, self._workers)),
            reading=sum(map(child_seconds, self._workers)),
            received=self._bytes,
        )
        self._own_seconds += time.thread_time() - began
        return totals


def own_seconds(pid: int) -> float:
    return sum(psutil.Process(pid).cpu_times()[:2])


def child_seconds(pid: int) -> float:
    while True:
        process = psutil.Process(pid)
        try:
            ended = process.cpu_times()[2:4]
            living = sum(own_seconds(child.pid) for child in process.children())
        except psutil.NoSuchProcess:
            continue
        if ended == process.cpu_times()[2:4]:
            return sum(ended) + living


def gather(hub: str, db: str, cluster: str | None, pages: int = 10**7, meter: Meter | None = None) -> crawl.Report:
    plan = crawl.Plan(sources=[hub], scope="web", allow_private=True, max_pages=pages, cluster=cluster)
    report = crawl.gather(plan, db, settings=Settings(delay=0, render=False), watcher=meter)
    print(f"{'cluster' if cluster else 'single process'}: {report.pages:,} pages", file=sys.stderr, flush=True)
    return report


def measure(hub: str, db: str, cluster: str, meter: Meter) -> dict[str, float]:
    start, meter.settling_early = meter.totals(), Counter()
    report = gather(hub, db, cluster, meter=meter)
    middle, end = meter.before_settling, meter.totals()
    costs = {part: end[part] - start[part] for part in start}
    for part in ("coordinator", "server"):
        costs[f"{part} settling"] = end[part] - middle[part] + meter.settling_early[part]
        costs[part] -= costs[f"{part} settling"]
    with Database(db) as database, database.connect() as connection:
        on_server = select(func.pg_database_size(func.current_database()))
        costs["stored"] = connection.scalar(on_server) if "://" in db else Path(db).stat().st_size
        costs["links"] = connection.scalar(select(func.count()).select_from(links))
    return costs | {"pages": report.pages}


def things(db: str) -> list[str]:
    with Database(db) as database, database.connect() as connection:
        rows = connection.execute(select(entities.c.cls, entities.c.name, entities.c.pages, entities.c.slots))
        return sorted(map(repr, rows))


def sizing(page: dict[str, float], pages: float, system: str) -> str:
    """The coordinator waits for each of its statements, so its time and the server's add up."""
    serial = sum(page[part] for part in ("coordinator", "coordinator settling", "server", "server settling"))
    rate, workers = 1 / serial, page["fetching"] + page["reading"]
    parts = {
        "coordinator": "Coordinator, while crawling",
        "coordinator settling": "Coordinator, while settling",
        "server": "PostgreSQL, while crawling",
        "server settling": "PostgreSQL, while settling",
        "scheduler": "Scheduler, which only keeps time",
        "fetching": "Dask workers: fetching and messages",
        "reading": "Their reading processes: reading and settling",
    }
    lines = [
        f"| Measured over {pages:,.0f} pages, on {system} | A page | {TARGET_PAGES // 10**6} million pages |",
        "|---|--:|--:|",
        *(
            f"| {name} | {page[part] * 1000:.2f} ms | {page[part] * TARGET_PAGES / DAY:.1f} CPU days |"
            for part, name in parts.items()
            if page[part] or not part.startswith("server")
        ),
        *(
            f"| {name} | {page[part] / 1000:.1f} kB | {page[part] * TARGET_PAGES / 1e12:.1f} TB |"
            for part, name in (("received", "Sent to the coordinator"), ("stored", "Database"))
        ),
        f"| Links stored | {page['links']:.0f} | {page['links'] * TARGET_PAGES / 1e9:.1f} billion |",
        "",
        "| Estimate | |",
        "|---|--:|",
        f"| The most that one coordinator takes | {rate:,.0f} pages a second |",
        f"| Workers' cores that keep it busy | {rate * workers:,.0f} |",
        f"| Hosts with URLs waiting, at {HOST_SECONDS:g} s a page | {rate * HOST_SECONDS:,.0f} |",
        f"| Into the coordinator | {rate * page['received'] * 8 / 1e6:,.0f} Mbit/s |",
        f"| Crawling and settling | {serial * TARGET_PAGES / DAY:.1f} days |",
    ]
    return "\n".join(lines) + "\n"


def main(copies: int, sqlite: bool) -> str:
    with socket.create_server(("127.1.0.1", 0)) as free:
        port = free.getsockname()[1]
    with ExitStack() as opened:
        work = Path(opened.enter_context(TemporaryDirectory()))
        postgres = None if sqlite else opened.enter_context(closing(PostgresServer()))
        cluster = opened.enter_context(closing(Cluster(work, DASK_LOGGING__DISTRIBUTED="info")))
        meter = Meter(cluster, [worker.process.pid for worker in cluster.add_workers(2)], postgres)
        warm, one, many = (postgres.new_database() if postgres else str(work / f"{n}.db") for n in range(3))
        with served(ARCHIVES, 1, port) as hub:
            gather(hub, alone := str(work / "alone.db"), None)
            gather(hub, warm, cluster.address, pages=20)
            small = measure(hub, one, cluster.address, meter)
        expected, found = things(alone), things(one)
        differing = len(set(expected) ^ set(found))
        print(f"entities: {len(expected):,} alone, {len(found):,} on the cluster, {differing} differ", flush=True)
        with served(ARCHIVES, copies, port) as hub:
            large = measure(hub, many, cluster.address, meter)
    pages = large["pages"] - small["pages"]
    page = {part: max(large[part] - small[part], 0) / pages for part in large}
    return sizing(page, pages, "SQLite" if sqlite else "PostgreSQL")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--copies", type=int, default=3, choices=range(2, 109), metavar="2-108")
    parser.add_argument("--sqlite", action="store_true", help="rather than PostgreSQL")
    parser.add_argument("--update", type=Path, metavar="PAGE", help="put the tables between this page's sizing marks")
    arguments = parser.parse_args()
    print(tables := main(arguments.copies, arguments.sqlite))
    if arguments.update:
        arguments.update.write_text(SIZING.sub(lambda _: tables, arguments.update.read_text("utf-8")), "utf-8")
