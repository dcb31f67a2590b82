"""Five project names from one lab, and the other labs' projects that `discover` finds with them, cycle by cycle.

    python benchmarks/discovery.py [--split check] [--mistakes]

Each `tune` lab that lists five projects is the seed in turn. No template of the science domain takes part. The class
is called "project", and then "unnamed", so that its name gives nothing away. The last column is for the saved rules
alone: they are learned with only the seed lab stored, and `gather --domain` applies them to the other labs.
A find on a lab without labelled projects is wrong; one whose label is ambiguous counts neither way.
"""

import argparse
import tempfile
import time
from collections import Counter
from collections.abc import Iterable
from datetime import UTC, datetime
from pathlib import Path
from random import Random

import corpus

import ontocrawl
from ontocrawl import crawl
from ontocrawl.fetch import Response
from ontocrawl.fetch.sources.warc_writing import write_records
from ontocrawl.learn.discovery.command import DEFAULT_CYCLES, Request, discover
from ontocrawl.learn.discovery.knowledge import Knowledge
from ontocrawl.learn.discovery.loop import DiscoveryLoop
from ontocrawl.learn.discovery.page_cache import PageCache
from ontocrawl.store import Database
from ontocrawl.values import key

SEEDS = 5
same_name = corpus.tool("compare").same_name


def labs_of(split: str) -> dict[str, list[dict]]:
    labels = corpus.rows(f"science/{split}/projects.jsonl")
    bases = [site["base"] for site in corpus.rows(f"science/{split}/sites.jsonl") if site["kind"] == "lab"]
    return {base: [label for label in labels if label["page"].startswith(base)] for base in bases}


def stored(path: Path, pages: list[Response], bases: Iterable[str], domain: Path, fetch_only: bool = True) -> Path:
    with path.with_suffix(".warc.gz").open("wb") as out:
        write_records(out, (page for page in pages if page.url.startswith(tuple(bases))), True)
    crawl.gather(
        crawl.Plan(sources=[path.with_suffix(".warc.gz")], fetch_only=fetch_only, workers=1), path, domain=domain
    )
    return path


def tally(found: list[tuple[str, str]], labs: dict[str, list[dict]], mistakes: bool = False) -> Counter:
    """`found` has names and the pages that gave them."""
    counts: Counter = Counter()
    for base, labels in labs.items():
        names = list({key(name): name for name, url in found if url.startswith(base)}.values())
        sure = [label["name"] for label in labels if not label.get("ambiguous")]
        wrong = [name for name in names if not any(same_name(name, label["name"]) for label in labels)]
        missed = [label for label in sure if not any(same_name(name, label) for name in names)]
        counts.update(right=len(sure) - len(missed), wrong=len(wrong), wanted=len(sure))
        if mistakes and (wrong or missed):
            print(f"    {base} wrong: {wrong}; missed: {missed}")
    return counts


def figures(counts: Counter) -> str:
    offered = counts["right"] + counts["wrong"]
    precision = f"{counts['right'] / offered:.2f}" if offered else "   -"
    return f"{precision}/{counts['right'] / counts['wanted']:.2f}"


def by_cycle(shelf: PageCache, cls: str, examples: list[str], labs: dict, mistakes: bool) -> list[Counter]:
    loop = DiscoveryLoop(shelf, Knowledge(examples, "title"), cls)
    list(loop.run(DEFAULT_CYCLES))
    found = [(sighting.cycle, sighting.entry.name, sighting.leaf.url) for sighting in loop.sightings()]
    return [
        tally([(name, url) for cycle, name, url in found if cycle <= last], labs, mistakes and last == DEFAULT_CYCLES)
        for last in range(1, DEFAULT_CYCLES + 1)
    ]


def by_saved_rules(work: Path, pages: list[Response], seed: str, examples: list[str], labs: dict) -> Counter:
    folder = Path(tempfile.mkdtemp(dir=work))
    alone = stored(folder / "seed.db", pages, [seed], work / "bare")
    rules = discover(Request(cls="project", examples=examples, workers=1), alone).rules.parent
    with ontocrawl.KnowledgeBase(stored(folder / "others.db", pages, labs, rules, fetch_only=False)) as base:
        return tally([(row["name"], url) for row in base.entities("project") for url in row["sources"]], labs)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--split", choices=["tune", "check"], default="tune", help="the labs that are scored")
    parser.add_argument("--mistakes", action="store_true")
    options, started, now = parser.parse_args(), time.process_time(), datetime.now(UTC)
    seeds, scored = labs_of("tune"), labs_of(options.split)
    archives = (corpus.responses(f"science/{split}/web.warc.gz") for split in dict.fromkeys(["tune", options.split]))
    pages = [Response(url, now, body, kind) for archive in archives for url, kind, body in archive]
    totals: dict[tuple[str, int], Counter] = {}
    with tempfile.TemporaryDirectory() as folder:
        work = Path(folder)
        (work / "bare").mkdir()
        (work / "bare" / "bare.yaml").write_text("classes: {site: {}}\n")
        with Database(stored(work / "labs.db", pages, seeds | scored, work / "bare")) as database:
            (shelf := PageCache(database)).stock()
            print(f"{len(shelf.leaves)} pages; precision/recall on the other labs after each cycle, and of saved rules")
            for seed, labels in seeds.items():
                if len(names := sorted({label["name"] for label in labels})) < SEEDS:
                    continue
                examples = Random(0).sample(names, SEEDS)
                others = {base: own for base, own in scored.items() if base != seed}
                for cls in ("project", "unnamed"):
                    row = by_cycle(shelf, cls, examples, others, options.mistakes)
                    row += [by_saved_rules(work, pages, seed, examples, others)] if cls == "project" else []
                    print(f"{seed:40} {cls:8}", *map(figures, row), sep="  ")
                    totals |= {(cls, at): totals.get((cls, at), Counter()) + counts for at, counts in enumerate(row)}
    for cls in ("project", "unnamed"):
        print(f"{'all seeds':40} {cls:8}", *(figures(c) for (own, _), c in totals.items() if own == cls), sep="  ")
    print(f"{time.process_time() - started:.0f} s of CPU")


if __name__ == "__main__":
    main()
