"""How settling's CPU time grows with the database: python benchmarks/settle_scale.py [--pages 300] [--copies 1 10]

Some pages are read once, and their readings are cloned to further hosts. The clones repeat every name and title, so
entities and blocks of names grow with them. Two further crawls follow: of a host that was held back, and of one more
clone of another, all of whose things every copy names.
"""

import argparse
import gc
import json
import time
from collections.abc import Collection
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import corpus
import zstandard
from sqlalchemy import Connection, Table, func, insert, select

import ontocrawl
from ontocrawl.cli import YOUNG_OBJECTS
from ontocrawl.domain import Domain, load_domain
from ontocrawl.settle import settle
from ontocrawl.store import Database
from ontocrawl.store.access.readings import mark_unsettled
from ontocrawl.store.packing import Packing
from ontocrawl.store.schema.crawl import links, urls, versions
from ontocrawl.store.schema.knowledge import mentions, readings

ARCHIVE = "science/tune/web.warc.gz"
#: Row numbers that each clone has to itself.
ROOM = 10**7
PACKING = Packing[Any](tuple[Any, ...])


class Original:
    def __init__(self, connection: Connection) -> None:
        tables = (urls, links, versions, readings)
        self.rows = {table: [row._asdict() for row in connection.execute(select(table))] for table in tables}
        by_size = select(mentions.c.host).group_by(mentions.c.host).order_by(func.count(), mentions.c.host)
        self.hosts = connection.scalars(by_size).all()

    def clone(self, connection: Connection, hosts: Collection[str], copy: int) -> int:
        """Returns the pages."""
        rows: dict[Table, list[dict[str, Any]]] = {urls: [], links: [], readings: []}
        for host in hosts:
            twin, shift = f"{host}.c{copy}", copy * ROOM
            own = [row for row in self.rows[urls] if row["host"].removeprefix("www.") == host]
            ids = {row["id"] for row in own}
            for row in own:
                renamed = {name: row[name] and row[name].replace(host, twin) for name in ("url", "host", "final_url")}
                redirect = row["redirect_id"] and row["redirect_id"] + shift
                rows[urls].append(row | renamed | {"id": row["id"] + shift, "redirect_id": redirect})
            for row in self.rows[links]:
                if row["from_id"] in ids and row["to_id"] in ids:
                    rows[links].append(row | {name: row[name] + shift for name in ("from_id", "to_id")})
            for row in (row for row in self.rows[readings] if row["url_id"] in ids):
                text = json.dumps(PACKING.unpack(zstandard.decompress(row["packed"]))).replace(host, twin)
                moved = {"url_id": row["url_id"] + shift, "url": row["url"].replace(host, twin), "host": twin}
                rows[readings].append(row | moved | {"packed": zstandard.compress(PACKING.pack(json.loads(text)))})
            mark_unsettled(connection, [twin])
        for table in filter(rows.get, rows):
            connection.execute(insert(table), rows[table])
        return len(rows[readings])


def measure(original: Original, copies: int, db: Path, domain: Domain) -> list[float]:
    """Milliseconds a page: for all at once, for the new host, and for the further clone."""
    known, held = original.hosts[len(original.hosts) * 2 // 3 - 1 :][:2]
    steps = [([host for host in original.hosts if host != held], range(copies)), ([held], [0]), ([known], [copies])]
    costs, told = [], []
    with Database(db, "create") as database:
        with database.begin() as connection:
            connection.execute(insert(versions), original.rows[versions])
        for hosts, numbers in steps:
            with database.begin() as connection:
                pages = sum(original.clone(connection, hosts, copy) for copy in numbers)
            gc.collect()
            start = time.process_time()
            settle(database, domain)
            costs.append(1000 * (time.process_time() - start) / pages)
            told.append(f"{pages:,} pages at {costs[-1]:.1f} ms")
    print(f"{copies:3} copies: {', then '.join(told)}", flush=True)
    return costs


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--pages", type=int, default=300, help="the pages of one copy")
    parser.add_argument("--copies", type=int, nargs=2, default=[1, 10])
    arguments = parser.parse_args()
    gc.set_threshold(YOUNG_OBJECTS)
    with TemporaryDirectory() as work:
        ontocrawl.gather(corpus.path(ARCHIVE), db=Path(work, "read.db"), max_pages=arguments.pages)
        with Database(Path(work, "read.db")) as database, database.connect() as connection:
            original, domain = Original(connection), load_domain()
        print("To load models and fill caches:")
        measure(original, 1, Path(work, "warm.db"), domain)
        print("Measured:")
        small, large = (measure(original, n, Path(work, f"{n}.db"), domain) for n in arguments.copies)
    for name, few, many in zip(("all at once", "a new host", "a further clone"), small, large, strict=True):
        print(f"{name}: a page costs {many / few:.2f} times as much in the larger database")


if __name__ == "__main__":
    main()
