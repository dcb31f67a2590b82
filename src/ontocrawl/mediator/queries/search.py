"""Search results as rows, and the test behind `--about`."""

from collections.abc import Iterable, Iterator
from itertools import islice

import numpy as np
from sqlalchemy import Connection, select

from ontocrawl.domain import Domain
from ontocrawl.errors import OntocrawlError
from ontocrawl.mediator.queries import filters
from ontocrawl.mediator.queries.clusters import described
from ontocrawl.mediator.queries.conditions import FilterColumns
from ontocrawl.mediator.row_values import Row, plain
from ontocrawl.mediator.rows import rows_of
from ontocrawl.store.access.entities import entities_by_id
from ontocrawl.store.dialect import BATCH, batches
from ontocrawl.store.schema.knowledge import readings
from ontocrawl.topics.index.arrays import Index
from ontocrawl.topics.index.catalog import texts_of
from ontocrawl.topics.index.clustering import NOISE
from ontocrawl.topics.mapping.keywords import TITLE
from ontocrawl.topics.search import ranking
from ontocrawl.topics.search.queries import meaning_of
from ontocrawl.topics.search.relevance import RELEVANT, Subject
from ontocrawl.topics.search.snippets import SnippetFinder

RESULT_COLUMNS = ("url", "score", "title", "snippet", "marks", "cluster", "label", "role", "class", "entity")


def search(
    connection: Connection, index: Index, domain: Domain, words: str, limit: int, cls: str | None, query: filters.Query
) -> list[Row]:
    """Return the pages that match, best first.

    With a class, they present its things, to which `query` applies; else it applies to them.
    """
    if limit < 1:
        raise OntocrawlError("the limit must be above 0")
    if query.upcoming and not cls:
        raise OntocrawlError("--upcoming needs a --class, such as --class event")
    meaning = meaning_of(words, index.enhancer)
    ranked = ranking.in_order(index, ranking.scores(connection, index, meaning)) if len(index) else iter(())
    rows = _rows(connection, index, domain, ranked, BATCH if cls or query.where else min(limit, BATCH))
    rows = _of_class(connection, domain, rows, cls, query) if cls else query.apply(rows, FilterColumns(domain, None))
    snipper, found = SnippetFinder(meaning, index.enhancer), []
    best = list(islice(rows, min(limit, len(index))))
    texts = dict(texts_of(connection, [row["url_id"] for row in best]))
    for row in best:
        text = texts[row["url_id"]]
        snippet = snipper.snippet(text)
        row |= {"title": row["title"] or text.title, "snippet": snippet.text, "marks": list(map(list, snippet.marks))}
        found.append({column: row[column] for column in RESULT_COLUMNS})
    return found


def about(connection: Connection, index: Index, subject: str, rows: Iterable[Row]) -> Iterator[Row]:
    """Yield the pages that are about a subject, or the things whose pages together are, or whose name is."""
    enhancer = index.enhancer
    wanted, tokens = Subject.of(subject, enhancer), {}
    for token, postings in index.look_up(connection, wanted.tokens).items():
        tokens[token] = np.bincount(postings.pages, postings.counts, len(index))
    places = {url_id: place for place, url_id in enumerate(index.arrays["url_id"].tolist())}
    by_url = {url: places.get(url_id) for url_id, url in connection.execute(select(readings.c.url_id, readings.c.url))}
    for row in rows:
        pages = [at for url in row.get("pages", [row.get("url")]) if (at := by_url.get(url)) is not None]
        # Its first page may be enough. The others are averaged, or a thing with many would be about anything.
        relevances = [
            wanted.relevance(
                {token: float(counts[some].mean()) for token, counts in tokens.items()},
                float(index.arrays["mass"][some].mean()),
                float(index.arrays["length"][some].mean()),
            )
            for some in (pages[:1], pages)
            if some
        ]
        if not pages and "name" in row:
            keywords = enhancer.keywords([(plain(row["name"]), TITLE)])
            relevances.append(wanted.relevance_of(keywords, enhancer.topics(keywords), enhancer.tree))
        if max(relevances, default=0.0) >= RELEVANT:
            yield row


def _rows(
    connection: Connection, index: Index, domain: Domain, ranked: Iterator[tuple[int, float]], size: int
) -> Iterator[Row]:
    for batch in batches(ranked, size):
        for (page, score), row in zip(batch, described(connection, index, (page for page, _ in batch)), strict=True):
            place = int(index.cluster_of[page])
            cluster = {"cluster": place + 1, "label": index.clusters[place].name} if place != NOISE else {}
            is_a = list(domain.lineage(row["class"])[1:]) if row["class"] else []
            yield (
                row | {"score": round(score, 4), "is_a": is_a, "gone": False, "cluster": None, "label": None} | cluster
            )


def _of_class(
    connection: Connection, domain: Domain, rows: Iterable[Row], cls: str, query: filters.Query
) -> Iterator[Row]:
    """Yield the best page of each thing."""

    def things() -> Iterator[Row]:
        seen = set[str]()
        for batch in batches(rows):
            best = {row["entity"]: row for row in reversed(batch) if row["entity"] and row["entity"] not in seen}
            seen.update(best)
            stored = [one for one in entities_by_id(connection, best).values() if domain.is_a(one.cls, cls)]
            found = {thing["id"]: thing for thing in rows_of(connection, domain, stored)}
            yield from (found[r["entity"]] | {"": r} for r in batch if r["entity"] in found and best[r["entity"]] is r)

    return (thing[""] for thing in query.apply(things(), FilterColumns(domain, cls)))
