"""What one changed page costs if it names an entity that many do: python benchmarks/resolution_change.py [PAGES]

Every page presents a product of one brand. The brand lists its products, and they inherit its country. The times are
those of storing the page's mentions, resolving them and remaking entities. Memory is what Python allocates meanwhile.
"""

import gc
import sys
import tempfile
import time
import tracemalloc
from pathlib import Path

from ontocrawl.agents.reasons import note
from ontocrawl.domain import Domain, load_domain
from ontocrawl.garbage import YOUNG_OBJECTS
from ontocrawl.settle import settle
from ontocrawl.settle.entities.replacing import replace_mentions, rows_of
from ontocrawl.settle.mentions.identifiers import identify
from ontocrawl.settle.mentions.of_wholes import name_related
from ontocrawl.settle.site.whole import digest
from ontocrawl.store import Database
from ontocrawl.store.structs import Choice, Mention

DOMAIN = """
classes:
  product: {single_page: true}
  brand: {identified_by: [[name]]}
slots:
  product.name: {type: title}
  product.price: {type: number}
  product.brand: {type: brand, record: {country: text}, inverse: products}
  product.country: {type: text, inherits: brand.country}
  brand.name: {type: name}
  brand.country: {type: text}
  brand.products: {type: product, many: true}
"""
PAGES_A_HOST = 500


def page(domain: Domain, host: str, number: int, name: str, price: int = 10) -> list[Mention]:
    url, named = f"https://{host}/{number}", {}

    def said(value: object, **more: object) -> Choice:
        return Choice(value, 4.0, (note("is labelled"),), f"{name} by Acme, {price}", url, price, price, **more)

    own = Mention(digest(url), host, "product", True, 4.0, [url], {"name": [said(name)], "price": [said(price)]})
    brand = said("Acme", record={"country": "Norway"})
    own.choices["brand"] = [name_related(domain.slots("product")["brand"], brand, own, named, domain)]
    return [own, *named.values()]


def store(database: Database, domain: Domain, host: str, found: list[Mention]) -> None:
    identify(found, domain)
    with database.begin() as connection:
        replace_mentions(connection, [host], rows_of(found, domain), domain, {}, ())


def main(pages: int) -> None:
    gc.set_threshold(YOUNG_OBJECTS)
    with tempfile.TemporaryDirectory() as folder, Database(f"{folder}/shop.db", "create") as database:
        Path(folder, "domain.yaml").write_text(DOMAIN)
        domain = load_domain(Path(folder))
        for first in range(0, pages, PAGES_A_HOST):
            host, numbers = f"shop{first}.example", range(first, first + PAGES_A_HOST)
            store(database, domain, host, [m for n in numbers for m in page(domain, host, n, f"Kettle {n}")])
        settle(database, domain)

        def change(host: str, name: str, price: int) -> None:
            store(database, domain, host, page(domain, host, 0, name, price))
            settle(database, domain)

        for what, *state in (("A new page", "Urn", 10), ("A new price", "Urn", 12), ("A new name", "Tea urn", 12)):
            start = time.process_time()
            change("timed.example", *state)
            seconds = time.process_time() - start
            tracemalloc.start()  # it slows all down, so it has a change of its own
            change("traced.example", *state)
            print(f"{what}: {seconds * 1000:,.0f} ms, {tracemalloc.get_traced_memory()[1] / 1e6:.1f} MB", flush=True)
            tracemalloc.stop()


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 20_000)
