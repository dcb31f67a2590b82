"""Peak memory and CPU time of `export` in each format, on databases of made-up publications of growing size.

    python benchmarks/export_memory.py [--entities 10000 50000 100000]

Linux only: memory is read from /proc.
"""

import argparse
import os
import subprocess
import sys
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory

from ontocrawl.agents.reasons import note
from ontocrawl.domain import load_domain
from ontocrawl.settle.entities.merging import entity_of
from ontocrawl.store import Database
from ontocrawl.store.access.entities import save_entities
from ontocrawl.store.access.mentions import insert_mentions
from ontocrawl.store.dialect import batches
from ontocrawl.store.structs import Choice, Mention

RUNS = ["jsonl", "csv", "xlsx", "parquet", "turtle", "jsonld", "jsonl --evidence --no-personal"]
PEOPLE, AUTHORS = 5000, 3
#: The command itself, which then tells its own peak: a child's `ru_maxrss` starts at its parent's.
MEASURED = """
import atexit, re, sys
from ontocrawl.cli import main
atexit.register(lambda: print(re.search(r"VmHWM:\\s*(\\d+)", open("/proc/self/status").read())[1]))
main()
"""


def mention(cls: str, number: int, slots: dict[str, list[tuple[object, str | None]]]) -> Mention:
    key, url = f"{cls}{number}", f"https://lab{number % 997}.example/{cls}/{number}"
    choices = {
        slot: [
            Choice(value, 3.0, (note("is in a citation"),), f"As it says here: {value}", url, 1, target=to)
            for value, to in said
        ]
        for slot, said in slots.items()
    }
    return Mention(key, "lab.example", cls, True, 3.0, [url], choices, entity=key)


def person(number: int) -> Mention:
    return mention("person", number, {"name": [(f"Ada Quill{number}", None)]})


def article(number: int) -> Mention:
    authors = [(number * 7 + place) % PEOPLE for place in range(AUTHORS)]
    slots = {
        "name": [(f"On the {number * 7919 % 1000003}th way to sense the moisture of clay soils", None)],
        "abstract": [(f"Probe {number} was buried for a year, and its readings were compared with cores. " * 4, None)],
        "year": [(1990 + number % 35, None)],
        "authors": [(f"Ada Quill{author}", f"person{author}") for author in authors],
    }
    return mention("journal_article", number, slots)


def fill(db: Path, made) -> None:
    domain, now = load_domain(), datetime.now(UTC)
    with Database(db, "create") as database, database.begin() as connection:
        for batch in batches(made):
            insert_mentions(connection, batch)
            save_entities(connection, [entity_of([one], domain, now) for one in batch], [])


def measure(db: Path, run: str) -> tuple[float, float]:
    command = [sys.executable, "-c", MEASURED, "export", "publication", "--db", db, "--out", db.with_name("out")]
    before = os.times()
    done = subprocess.run([*command, "--format", *run.split()], check=True, stdout=subprocess.PIPE)
    after = os.times()
    seconds = after.children_user + after.children_system - before.children_user - before.children_system
    return int(done.stdout) / 1024, seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--entities", type=int, nargs="+", default=[10_000, 50_000, 100_000])
    sizes, peaks = sorted(parser.parse_args().entities), {run: [] for run in RUNS}
    with TemporaryDirectory() as folder:
        db = Path(folder, "made.db")
        fill(db, map(person, range(PEOPLE)))
        for have, size in zip([0, *sizes], sizes, strict=False):
            fill(db, map(article, range(have, size)))
            for run in RUNS:
                megabytes, seconds = measure(db, run)
                peaks[run].append(megabytes)
                print(f"{size:>8,} {run:<32} {megabytes:5.0f} MB {seconds:6.1f} s of CPU", flush=True)
    for run, seen in peaks.items():
        ratios = (f"{seen[-1] / peak:.2f} times that at {size:,}" for size, peak in zip(sizes[:-1], seen, strict=False))
        print(f"{run:<32} peak at {sizes[-1]:,}: {', '.join(ratios)}")


if __name__ == "__main__":
    main()
