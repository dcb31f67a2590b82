"""The arrays over all pages, by which they are browsed and searched."""

import io
from collections.abc import Collection
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sqlalchemy import Connection

from ontocrawl.topics.index import postings
from ontocrawl.topics.index.cluster_labels import Cluster, labelled
from ontocrawl.topics.index.clustering import NOISE, Clustering, Density
from ontocrawl.topics.index.postings import Postings, Sites
from ontocrawl.topics.index.profiles import WIDTH
from ontocrawl.topics.mapping.enhancement import Enhancer
from ontocrawl.topics.mapping.similarity import TopicSets

#: Raised when the same pages would give other profiles or arrays, which makes every database index them again.
FORMAT = 3

Arrays = dict[str, NDArray[Any]]


@dataclass(eq=False)
class Index:
    """The arrays by which all pages are browsed and searched.

    Each of `arrays` that is about pages has a row for each, in the order of `url_id`. `mass` is the weight of all its
    topics, `head` the first page of its whole, and `site` the front above that. `documents` are the pages that are
    clustered, and `presents` has their parts too. Arrays that begin with "dbscan_" let the clustering go on.
    """

    enhancer: Enhancer
    arrays: Arrays
    #: The postings that the database may not have.
    unsaved: dict[str, bytes] = field(default_factory=dict)
    #: The pages that were left for when the running crawl has ended.
    left_out: int = 0

    def __len__(self) -> int:
        return len(self.arrays["url_id"])

    @property
    def sets(self) -> TopicSets:
        return TopicSets(self.arrays["topics"], self.arrays["weights"])

    @cached_property
    def sites(self) -> Sites:
        return Sites(self.arrays["site"])

    @cached_property
    def clusters(self) -> list[Cluster]:
        return labelled(self.enhancer.tree, self.sets, self.arrays["cluster"])

    @cached_property
    def cluster_of(self) -> NDArray[np.intp]:
        """Each page's place in `clusters`, or NOISE. A further page of a whole goes with the first."""
        places = np.full(len(self), NOISE, np.intp)
        for place, cluster in enumerate(self.clusters):
            places[cluster.pages] = place
        return np.where(self.arrays["documents"], places, places[self.arrays["head"]])

    def clusters_at(self, density: Density) -> list[Cluster]:
        if density == Density():
            return self.clusters
        groups = self.grouped(Clustering(self.enhancer.tree, density, WIDTH))
        return labelled(self.enhancer.tree, self.sets, groups)

    def grouped(self, clustering: Clustering) -> NDArray[np.intp]:
        groups = np.full(len(self), NOISE, np.intp)
        chosen = self.arrays["documents"] & (self.arrays["weights"][:, 0] > 0)
        groups[chosen] = clustering.update(self.sets[chosen])
        return groups

    def look_up(self, connection: Connection, tokens: Collection[int]) -> dict[int, Postings]:
        return postings.look_up(connection, self.arrays["segments"].tolist(), self.unsaved, tokens)


def packed(arrays: Arrays) -> bytes:
    stream = io.BytesIO()
    np.savez(stream, allow_pickle=False, **arrays)
    return stream.getvalue()


def unpacked(data: bytes) -> Arrays:
    return dict(np.load(io.BytesIO(data)))
