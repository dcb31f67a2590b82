"""Index, cluster and search a database of made-up pages. Run: python benchmarks/topic_scale.py [PAGES]

Each page has 300 words, drawn by Zipf's law from WordNet, among them the terms of up to six topics; and five incoming
links. The pages are written straight into the database, and every one is content. Times are CPU time.
"""

import os
import random
import resource
import statistics
import sys
import tempfile
import time
from datetime import UTC, datetime
from itertools import accumulate
from pathlib import Path

import zstandard

import ontocrawl
from ontocrawl.domain import load_domain
from ontocrawl.store import Database
from ontocrawl.store.dialect import batches
from ontocrawl.store.schema.crawl import links, urls, versions
from ontocrawl.store.schema.knowledge import readings, verdicts
from ontocrawl.topics.index.clustering import Clustering, Density
from ontocrawl.topics.index.indexer import Indexer
from ontocrawl.topics.index.profiles import WIDTH, short_set
from ontocrawl.topics.mapping.embeddings import VARIABLE
from ontocrawl.topics.mapping.similarity import TopicSets
from ontocrawl.topics.mapping.tree import tree_of
from ontocrawl.topics.mapping.wordnet import nouns
from ontocrawl.values.lexicon import FUNCTION_WORDS, lines

WORDS, LINKS, PAGES_PER_SITE = 300, 5, 10
QUERIES = (
    *("machine learning", "large language models", "protein folding", "robots that walk", "volcanoes", "feline"),
    *("keeping data safe from criminals", "people time work", "sparrow migration", "xqzzy", "computing"),
)

DOMAIN = load_domain()
TREE = tree_of(DOMAIN)
NARROW = [topic for topic in range(len(TREE)) if topic not in TREE.broad]
OF_FIELD = {field: [topic for topic in NARROW if TREE.fields[topic] == field] for field in TREE.fields}
VOCABULARY = [*sorted(FUNCTION_WORDS), *sorted(lines("words"), key=lambda word: (-nouns().uses(word), word[::-1]))]
ZIPF = list(accumulate(1 / rank for rank in range(3, len(VOCABULARY) + 3)))
chance = random.Random(0)


def mixture(field=None):
    own = OF_FIELD[field or TREE.fields[chance.choice(NARROW)]]
    topics = chance.choices(own, k=chance.randint(1, 3)) + chance.choices(NARROW, k=chance.randint(0, 3))
    return {topic: chance.uniform(1, 6) / (1 + at / 3) for at, topic in enumerate(topics)}


def made_up_page():
    terms = [chance.choice(TREE.synonyms[topic]) for topic, weight in mixture().items() for _ in range(round(weight))]
    words = chance.choices(VOCABULARY, cum_weights=ZIPF, k=WORDS) + terms
    title = f"{terms[0]} {' '.join(words[:3])}"
    chance.shuffle(words)
    body = "".join(f"<p>{' '.join(line)}.</p>" for line in batches(words, 40))
    return title, f"<!DOCTYPE html><meta charset=utf-8><title>{title}</title><h1>{title}</h1>{body}".encode()


def add_pages(database, numbers):
    fetched = {"fetched_at": datetime.now(UTC), "status": 200, "content_type": "text/html", "digest": ""}
    for batch in batches(numbers):
        rows = {table: [] for table in (urls, versions, readings, verdicts, links)}
        for at in batch:
            (title, body), host = made_up_page(), f"site{at // PAGES_PER_SITE}.example"
            place = {"url": (url := f"https://{host}/{at}"), "host": host}
            rows[urls] += [place | {"id": at, "state": "done", "source": "file", "version_id": at, "final_url": url}]
            rows[versions] += [fetched | {"id": at, "url_id": at, "size": len(body), "body": zstandard.compress(body)}]
            rows[readings] += [place | {"url_id": at, "version_id": at, "packed": b""}]
            rows[verdicts] += [place | {"url_id": at, "role": "content", "score": 3, "reasons": [], "title": title}]
            for source in chance.sample(range(1, numbers.stop), LINKS):
                around = " ".join(chance.choices(VOCABULARY, cum_weights=ZIPF, k=6))
                rows[links] += [{"from_id": source, "to_id": at, "anchor": title, "context": f"{title} {around}"}]
        with database.begin() as connection:
            for table, values in rows.items():
                connection.execute(table.insert(), values)


def timed(work):
    started = time.process_time()
    return work(), time.process_time() - started


def report(what, seconds):
    print(f"{what:58} {seconds:7.1f} s   peak {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024:5.0f} MB")


def cluster(sets):
    return Clustering(TREE, Density(), WIDTH).update(sets)


def main(pages):
    os.environ[VARIABLE] = "off"
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "scale.db"
        with Database(path, "create") as database:
            database.set_meta("domain", DOMAIN.source.to_json())
            add_pages(database, range(1, pages + 1))
        size = path.stat().st_size
        with ontocrawl.KnowledgeBase(path) as base:
            rows, seconds = timed(base.topics)
            report(f"first `topics`: parse, index and cluster {len(rows):,} pages", seconds)
            print(f"{len({row['cluster'] for row in rows}) - 1} clusters, {sum(not r['cluster'] for r in rows)} noise")
        del rows
        print(f"the database grows from {size / 2**20:.0f} to {path.stat().st_size / 2**20:.0f} MB")
        with ontocrawl.KnowledgeBase(path) as base:
            print(f"first search, which loads the index: {1000 * timed(lambda: base.search('robots'))[1]:.0f} ms")
            for when in ("for the first time", "again"):
                times = [1000 * timed(lambda query=query: base.search(query))[1] for query in QUERIES]
                print(
                    f"{len(times)} queries {when}: median {statistics.median(times):.0f}, slowest {max(times):.0f} ms"
                )
        with Database(path, "write") as database:
            add_pages(database, range(pages + 1, pages + pages // 100 + 1))
        with Database(path) as database, database.connect() as connection:
            index, seconds = timed(lambda: Indexer(database, DOMAIN).index(connection))
            report("bringing the index up to date after 1% more pages", seconds)
    report("the clustering alone, anew", timed(lambda: cluster(index.sets[index.sets.weights[:, 0] > 0]))[1])
    largest = max(OF_FIELD, key=lambda field: len(OF_FIELD[field]))
    one_field = TopicSets.of([held for _ in range(pages) if (held := short_set(mixture(largest), TREE))], WIDTH)
    report("the same, if nearly all pages are of one field", timed(lambda: cluster(one_field))[1])


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 100_000)
