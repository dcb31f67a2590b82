"""How settling's cost grows with the database, or with one host.

python benchmarks/settle_scale.py [--pages 300] [--copies 1 10]

Some pages are read once, and their readings are cloned to further hosts. The clones repeat every name and title, so
entities and blocks of names grow with them. Two further crawls follow: of a host that was held back, and of one more
clone of another, all of whose things every copy names.

python benchmarks/settle_scale.py --host 2000 20000

A shop's product page and listing are read once, and varied to fill one host. It is settled, and again after each of
three changes. Each time has a process of its own, for its peak memory.
"""

import argparse
import dataclasses
import gc
import json
import re
import time
from collections.abc import Collection, Sequence
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import corpus
import msgspec
import zstandard
from sqlalchemy import Connection, Table, func, insert, select

import ontocrawl
from ontocrawl.agents import read
from ontocrawl.agents.results import Claim, ListedThing, Reading
from ontocrawl.domain import Domain, load_domain
from ontocrawl.garbage import YOUNG_OBJECTS
from ontocrawl.page import parse
from ontocrawl.settle import settle
from ontocrawl.store import Database
from ontocrawl.store.access.readings import StoredReading, mark_unsettled, save_readings
from ontocrawl.store.dialect import batches, insert_new_rows
from ontocrawl.store.packing import Packing
from ontocrawl.store.schema.crawl import links, urls, versions
from ontocrawl.store.schema.knowledge import mentions, readings
from ontocrawl.urls import address, host_of

ARCHIVE = "science/tune/web.warc.gz"
#: Row numbers that each clone has to itself.
ROOM = 10**7
PACKING = Packing[Any](tuple[Any, ...])

SHOP, ROWS = "https://boats.example/", 20
SLOTS = {"name": {"type": "name"}, "price": {"type": "money", "take": "amount"}, "berths": {"type": "number"}}
BOATS = {"classes": {"boat": {"single_page": True}}, "slots": {f"boat.{name}": own for name, own in SLOTS.items()}}
SYLLABLES = ("ba", "de", "fi", "go", "ku", "la", "me", "ni", "ro", "su")
#: The id of its URL, the URL, its reading, and the numbers of the products that it links to.
ShopPage = tuple[int, str, Reading, Sequence[int]]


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


class Shop:
    """Stores the readings of a shop: a page for each product, and listings of them all."""

    def __init__(self, products: int) -> None:
        self.products, self.domain = products, shop_domain()
        menu = "".join(f'<li><a href="/{word}/">{word}</a>' for word in ("about", "news", "contact"))
        facts = "<p>Price: £9000<p>Berths: 4<p>Builder: Fairway Yard<p>She lies afloat, and is ready for the season."
        card = '<div><h3><a href="/boat/{}">{}</a></h3><p>£{}</p><p>4 berths</p></div>'
        cards = "".join(card.format(number, self._name(number), 9000 + number) for number in range(ROWS))
        pages = (
            f"<title>{title}</title><nav><ul>{menu}</ul></nav><main><h1>{title}</h1>{body}</main>"
            for title, body in ((self._name(0), facts), ("Boats for sale", cards))
        )
        self._product, self._listing = (read(parse(page, f"{SHOP}page"), self.domain) for page in pages)

    def fill(self, connection: Connection) -> None:
        for numbers in batches(range(self.products)):
            self.store(connection, [self.product(number) for number in numbers])
            self.store(connection, [self.listing(number) for number in numbers if number % ROWS == 0])

    def product(self, number: int, discount: int = 0) -> ShopPage:
        claims = self._claims(self._product.claims, number, discount)
        related = [(number * step + 1) % self.products for step in (7, 11, 13, 17)]
        return 2 * number + 1, f"{SHOP}boat/{number}", dataclasses.replace(self._product, claims=claims), related

    def listing(self, first: int, discount: int = 0) -> ShopPage:
        numbers, row = range(first, first + ROWS), self._listing.rows[0]
        rows = tuple(ListedThing(self._claims(row.claims, n, discount), f"{SHOP}boat/{n}") for n in numbers)
        hub = dataclasses.replace(self._listing.hub, addresses=tuple(address(row.link) for row in rows))
        reading = dataclasses.replace(self._listing, rows=rows, hub=hub)
        return 2 * first + 2, f"{SHOP}boats?page={first // ROWS}", reading, numbers

    def store(self, connection: Connection, pages: list[ShopPage], version: int = 1) -> None:
        register = [(url_id, url, host_of(url), "done", "link", version) for url_id, url, *_ in pages]
        insert_new_rows(connection, urls, ("id", "url", "host", "state", "source", "version_id"), register)
        linked = [(url_id, 2 * to + 1, self._name(to), "") for url_id, *_, targets in pages for to in targets]
        insert_new_rows(connection, links, ("from_id", "to_id", "anchor", "context"), linked)
        distinct = ((url_id, url, dataclasses.replace(own, fingerprint=url_id << 32)) for url_id, url, own, _ in pages)
        save_readings(connection, [StoredReading.of(url_id, version, url, own) for url_id, url, own in distinct])

    def _claims(self, claims: tuple[Claim, ...], number: int, discount: int) -> tuple[Claim, ...]:
        def varied(claim: Claim) -> Any:
            if claim.slot == "price":
                return claim.value | {"amount": 9000 + number - discount}
            return self._name(number) if claim.value == self._name(0) else claim.value

        return tuple(msgspec.structs.replace(claim, value=varied(claim)) for claim in claims)

    @staticmethod
    def _name(number: int) -> str:
        return "Grey " + "".join(SYLLABLES[int(digit)] for digit in f"{number:03}").title()


def shop_domain() -> Domain:
    with TemporaryDirectory() as work:
        Path(work, "boats.yaml").write_text(json.dumps(BOATS))
        return load_domain(Path(work, "boats.yaml"))


def change_shop(db: Path, pages: int, change: str) -> None:
    shop = Shop(pages * ROWS // (ROWS + 1) // ROWS * ROWS)
    changed = {
        "a changed page": shop.product(77, discount=500),
        "a new page": shop.product(shop.products),
        "a changed listing": shop.listing(2 * ROWS, discount=500),
    }
    with Database(db, "create") as database, database.begin() as connection:
        if change in changed:
            shop.store(connection, [changed[change]], version=2)
        else:
            shop.fill(connection)


def settle_shop(db: Path) -> tuple[float, float]:
    """Return the CPU seconds of settling, and the peak memory of this process in megabytes."""
    gc.set_threshold(YOUNG_OBJECTS)
    domain = shop_domain()
    with Database(db, "write") as database:
        start = time.process_time()
        settle(database, domain)
        seconds = time.process_time() - start
    # A child's `ru_maxrss` starts at its parent's.
    return seconds, int(re.findall(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())[0]) / 1024


def compare_hosts(sizes: list[int]) -> None:
    with TemporaryDirectory() as work, ProcessPoolExecutor(1, max_tasks_per_child=1) as fresh:
        for change in ("all pages", "a changed page", "a new page", "a changed listing"):
            costs = []
            for pages in sizes:
                change_shop(db := Path(work, f"{pages}.db"), pages, change)
                costs.append(fresh.submit(settle_shop, db).result())
            told = (f"{s:.2f} s and {peak:.0f} MB at {pages:,}" for pages, (s, peak) in zip(sizes, costs, strict=True))
            time_ratio, memory_ratio = (large / small for small, large in zip(*costs, strict=True))
            print(f"{change}: {', '.join(told)}: {time_ratio:.2f} times the CPU, {memory_ratio:.2f} times the memory")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--pages", type=int, default=300, help="the pages of one copy")
    parser.add_argument("--copies", type=int, nargs=2, default=[1, 10])
    parser.add_argument("--host", type=int, nargs=2, help="compare one host of these numbers of pages instead")
    arguments = parser.parse_args()
    if arguments.host:
        compare_hosts(arguments.host)
        return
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
