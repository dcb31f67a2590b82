"""The clusters as plain data: a row for each page, and the hierarchy."""

from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np
from sqlalchemy import Connection, select

from ontocrawl.domain import Domain
from ontocrawl.errors import OntocrawlError, suggestion
from ontocrawl.mediator.row_values import Row
from ontocrawl.store.dialect import batches
from ontocrawl.store.schema.knowledge import mentions, readings, verdicts
from ontocrawl.topics.index.arrays import Index
from ontocrawl.topics.index.cluster_labels import Branch, Cluster, hierarchy
from ontocrawl.topics.index.clustering import Density
from ontocrawl.topics.mapping.similarity import TopicSets, similarity
from ontocrawl.values import key

CLUSTER_COLUMNS = ("url", "cluster", "label", "path", "shares", "topics", "title", "class", "entity")
#: The typical pages that stand for a cluster, and how many pages they are chosen from.
EXAMPLES, EXAMPLES_FROM = 3, 200


def described(connection: Connection, index: Index, pages: Iterable[int]) -> list[Row]:
    """Return what is known of some of the index's pages, in their order.

    Until its site is settled, a page has only a URL.
    """
    url_ids, found = index.arrays["url_id"][list(pages)].tolist(), dict[int, Row]()
    for batch in batches(url_ids):
        query = (
            select(readings.c.url_id, readings.c.url, verdicts.c.title, verdicts.c.role)
            .add_columns(verdicts.c.cls.label("class"), verdicts.c.whole, mentions.c.entity)
            .outerjoin_from(readings, verdicts, verdicts.c.url_id == readings.c.url_id)
            .outerjoin(mentions, mentions.c.key == verdicts.c.mention)
            .where(readings.c.url_id.in_(batch))
        )
        found |= {row["url_id"]: dict(row) for row in connection.execute(query).mappings()}
    return [found[url_id] for url_id in url_ids]


class Clusters:
    """The clusters at one density, numbered from 1 by size. `under` keeps those at or below a topic, or one number."""

    def __init__(self, index: Index, domain: Domain, density: Density, under: str | None = None) -> None:
        if not domain.spec.topics:
            raise OntocrawlError("the database's domain has no topics; add some to it, and run `ontocrawl reread`")
        self._index, self._tree = index, index.enhancer.tree
        self._numbers = {cluster: number for number, cluster in enumerate(index.clusters_at(density), 1)}
        self._clusters = list(self._numbers) if under is None else self._under(under)
        unplaced = index.arrays["documents"] & (under is None)
        for cluster in self._clusters:
            unplaced[cluster.pages] = False
        self.noise = np.flatnonzero(unplaced)

    def rows(self, connection: Connection) -> Iterator[Row]:
        """Yield a row for each page: cluster by cluster, the most typical pages first; then the noise."""
        names = self._tree.names
        for cluster in (*self._clusters, None):
            shared = self._described(cluster) if cluster else {"cluster": None, "label": None, "path": [], "shares": {}}
            for batch in batches(self._by_fit(cluster) if cluster else self.noise.tolist()):
                for page, row in zip(batch, described(connection, self._index, batch), strict=True):
                    row |= shared | {"topics": {names[t]: w for t, w in self._index.sets.members(page).items()}}
                    yield {column: row[column] for column in CLUSTER_COLUMNS}

    def outline(self, connection: Connection) -> Row:
        """Return the nested topics, each with its `pages`, its `clusters` and its `branches`."""

        def of_branch(branch: Branch) -> Row:
            clusters = [
                self._described(cluster) | {"pages": len(cluster.pages), "examples": examples(cluster)}
                for cluster in branch.clusters
            ]
            below = list(map(of_branch, branch.branches))
            return {
                "topic": self._tree.names[branch.topic],
                "pages": branch.pages,
                "clusters": clusters,
                "branches": below,
            }

        def examples(cluster: Cluster) -> list[Row]:
            rows = described(connection, self._index, self._by_fit(cluster)[:EXAMPLES_FROM])
            distinct = {row["title"] or row["url"]: row for row in reversed(rows)}
            return [{"url": row["url"], "title": row["title"]} for row in rows if row in distinct.values()][:EXAMPLES]

        return of_branch(hierarchy(self._tree, self._clusters))

    def _described(self, cluster: Cluster) -> dict[str, Any]:
        shares = {self._tree.names[topic]: round(share, 2) for topic, share in cluster.label.items()}
        path = self._tree.path_names(cluster.topic)
        return {"cluster": self._numbers[cluster], "label": cluster.name, "path": path, "shares": shares}

    def _by_fit(self, cluster: Cluster) -> list[int]:
        fit = similarity(self._tree.table, TopicSets.of([cluster.label]), self._index.sets[cluster.pages])[0]
        return list(cluster.pages[np.argsort(-fit, kind="stable")].tolist())

    def _under(self, name: str) -> list[Cluster]:
        wanted = key(name)
        topics = {topic for topic, own in enumerate(self._tree.synonyms) if wanted in map(key, own)}
        found = [
            cluster
            for cluster, number in self._numbers.items()
            if wanted in (str(number), key(cluster.name)) or topics.intersection(self._tree.paths[cluster.topic])
        ]
        if found:
            return found
        if topics:
            raise OntocrawlError(
                f'no cluster stands under "{name}"; `ontocrawl search` finds the pages that are about it'
            )
        raise OntocrawlError(f'no cluster "{name}"; {suggestion(name, [cluster.name for cluster in self._numbers])}')
