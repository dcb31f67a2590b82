"""How long tables and entity pages take to answer with 100,000 entities, while a crawl writes to the same database.

    python benchmarks/server_scale.py [--entities 100000] [--rounds 7] [--keep FILE]

All entities are events, the class with the most slots and facets. The times are those of a client on loopback. On
Linux, the server's CPU time stands beside them, which other work on the machine disturbs less.
"""

import argparse
import hashlib
import http.client
import os
import random
import re
import shutil
import statistics
import subprocess
import sys
import threading
import time
from datetime import UTC, date, datetime, timedelta
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlalchemy import func, select

from ontocrawl.agents.reasons import note
from ontocrawl.store import Database
from ontocrawl.store.access.entities import StoredEntity, save_entities
from ontocrawl.store.access.mentions import insert_mentions
from ontocrawl.store.dialect import batches
from ontocrawl.store.schema.crawl import versions
from ontocrawl.store.structs import Choice, Mention

COMMAND = [sys.executable, "-m", "ontocrawl"]
COUNTRIES = ["US"] * 6 + ["DE"] * 3 + ["FR", "JP", "BR", "IN", "IT", "CA", "CN", "AU", "ES", "SE", "KR"]
VIEWS = {
    "table": "/classes/event",
    "sorted": "/classes/event?sort=-deadline",
    "one facet, sorted": "/classes/event?where=country%3DUS&sort=name",
    "three filters, sorted": "/classes/event?where=country%3DDE&where=year%3E%3D2015&where=class%3Dworkshop&sort=city",
    "one year": "/classes/event?where=year%3D2020",
    "the most rows with exact facets": "/classes/event?where=start_date%3E%3D2020-01&where=start_date%3C%3D2020-05",
    "words in the name": "/classes/event?q=soil",
    "page 1,000, sorted": "/classes/event?sort=start_date&page=1000",
    "page 300, filtered and sorted": "/classes/event?where=country%3DUS&sort=start_date&page=300",
    "entity": "/entities/{id}",
    "evidence": "/entities/{id}/deadline",
    "API, filtered and sorted": "/api/classes/event/entities?where=country%3DUS&sort=-deadline",
}


def word(number: int) -> str:
    return "".join("bcdfghjklm"[int(digit)] + "aeiou"[int(digit) % 5] for digit in str(number)).capitalize()


def id_of(number: int) -> str:
    return hashlib.sha256(str(number).encode()).hexdigest()[:12]


def event(number: int, count: int, dice: random.Random) -> tuple[StoredEntity, Mention]:
    start, url = date(2005, 1, 1) + timedelta(dice.randrange(22 * 365)), f"https://event{number}.example/"
    name = f"{word(dice.randrange(9999))} Meeting on {dice.choice(['Soil', 'Rivers', 'Bees', 'Wind'])} {word(number)}"
    slots = {"name": name, "acronym": word(number).upper(), "start_date": str(start), "year": start.year}
    slots |= {"end_date": str(start + timedelta(2)), "deadline": str(start - timedelta(90))}
    slots |= {"city": word(dice.randrange(800)), "country": dice.choice(COUNTRIES), "homepage": url}
    choices = {slot: [Choice(value, 4.0, (note("a rule"),), str(value), url, 0)] for slot, value in slots.items()}
    other, cls, key = dice.randrange(count), dice.choice(["workshop", "conference"]), id_of(number)
    slots["colocated_with"] = {"mention": id_of(other), "name": word(other).upper()}
    entity = StoredEntity(key, cls, name, True, 0.8, [url], [url], slots, datetime.now(UTC))
    return entity, Mention(key, f"event{number}.example", cls, True, 6.0, [url], choices, key)


def fill(db: Path, count: int) -> None:
    dice = random.Random(0)
    with Database(db, "create") as database, database.begin() as connection:
        for batch in batches(sorted(range(count), key=id_of), 5000):
            entities, mentions = zip(*(event(number, count, dice) for number in batch), strict=True)
            save_entities(connection, entities, [])
            insert_mentions(connection, mentions)


class EndlessSite(BaseHTTPRequestHandler):
    def do_GET(self) -> None:
        number = int(re.sub(r"\D", "", self.path) or 0)
        links = "".join(
            f'<li><a href="/{word(n)}{n}.html">{word(n)}</a>' for n in range(3 * number + 1, 3 * number + 4)
        )
        text = " ".join(word(number * 50 + at) for at in range(50))
        body = f"<title>{word(number)} Workshop</title><h1>Call for Papers</h1><p>{text}<ul>{links}</ul>".encode()
        self.send_response(404 if self.path.endswith((".txt", ".xml")) else 200)
        self.send_header("Content-Type", "text/html")
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_: object) -> None:
        pass


def cpu_seconds(pid: int) -> float:
    path = Path(f"/proc/{pid}/stat")
    return sum(map(int, path.read_text().split()[13:15])) / os.sysconf("SC_CLK_TCK") if path.exists() else 0.0


def stored_pages(db: Path) -> int:
    with Database(db) as database, database.connect() as connection:
        return connection.scalar(select(func.count()).select_from(versions)) or 0


def timed(port: int, path: str) -> float:
    client, started = http.client.HTTPConnection("127.0.0.1", port), time.perf_counter()
    client.request("GET", path)
    response = client.getresponse()
    assert response.read() and response.status == 200, path
    client.close()
    return 1000 * (time.perf_counter() - started)


def measure(db: Path, rounds: int, server: subprocess.Popen, crawl: subprocess.Popen) -> None:
    port = int(re.search(r":(\d+)/", server.stderr.readline())[1])
    while not stored_pages(db) and crawl.poll() is None:
        time.sleep(0.2)
    before, started = stored_pages(db), time.monotonic()
    print(f"{'view':38}{'first':>8}{'median':>8}{'worst':>8}{'CPU':>8}  ms")
    for name, path in VIEWS.items():
        first, cpu = timed(port, path.format(id=id_of(0))), cpu_seconds(server.pid)
        times = [timed(port, path.format(id=id_of(turn + 1))) for turn in range(rounds)]
        spent = 1000 * (cpu_seconds(server.pid) - cpu) / rounds
        print(f"{name:38}{first:8.0f}{statistics.median(times):8.0f}{max(times):8.0f}{spent:8.0f}", flush=True)
    assert crawl.poll() is None, "the crawl ended too soon"
    print(f"Meanwhile the crawl stored {stored_pages(db) - before} pages in {time.monotonic() - started:.0f} s.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--entities", type=int, default=100_000)
    parser.add_argument("--rounds", type=int, default=7)
    parser.add_argument("--keep", type=Path, help="where the filled database is kept for the next run")
    options = parser.parse_args()
    with TemporaryDirectory() as folder, ThreadingHTTPServer(("127.0.0.1", 0), EndlessSite) as site:
        db, filled = Path(folder) / "serving.db", options.keep or Path(folder) / "filled.db"
        if not filled.exists():
            fill(filled, options.entities)
        shutil.copy(filled, db)
        threading.Thread(target=site.serve_forever, daemon=True).start()
        gather = ["gather", f"http://127.0.0.1:{site.server_port}/", "--delay", "0.02", "--max-pages", "100000"]
        with (
            subprocess.Popen(
                [*COMMAND, "serve", "--db", db, "--port", "0"], stderr=subprocess.PIPE, text=True
            ) as server,
            subprocess.Popen([*COMMAND, *gather, "--workers", "1", "--db", db], stderr=subprocess.DEVNULL) as crawl,
        ):
            try:
                measure(db, options.rounds, server, crawl)
            finally:
                server.terminate()
                crawl.kill()


if __name__ == "__main__":
    main()
