"""Brings the index up to date when it is asked for, so that a crawl pays nothing for it."""

import hashlib
from collections.abc import Callable, Sequence

import numpy as np
import zstandard
from sqlalchemy import Connection, select

from ontocrawl.domain import Domain
from ontocrawl.store import Database
from ontocrawl.store.dialect import batches
from ontocrawl.store.schema.topics import profiles
from ontocrawl.topics.index import catalog
from ontocrawl.topics.index.arrays import FORMAT, Arrays, Index, packed, unpacked
from ontocrawl.topics.index.catalog import CatalogPage
from ontocrawl.topics.index.clustering import Clustering, Density
from ontocrawl.topics.index.context import PageSummary, page_arrays
from ontocrawl.topics.index.postings import SEGMENT, buckets_of
from ontocrawl.topics.index.profiles import WIDTH, Profile
from ontocrawl.topics.index.storage import IndexWriter, load
from ontocrawl.topics.mapping.embeddings import chosen_model
from ontocrawl.topics.mapping.enhancement import Enhancer, enhancer_for
from ontocrawl.topics.mapping.keywords import Anchor
from ontocrawl.topics.mapping.tree import tree_of

#: While a crawl writes, the work can't be kept, so only this many new pages are indexed.
MOST_UNSAVED = 5000

#: Is told how many pages are done, and of how many.
Progress = Callable[[int, int], None]


class Indexer:
    """Hands out the index for the state of the database that a connection sees."""

    def __init__(
        self, database: Database, domain: Domain, progress: Progress = lambda *_: None, keep: bool = True
    ) -> None:
        """Without `keep`, nothing is written to the database."""
        self._database, self._domain, self._progress, self._keep = database, domain, progress, keep
        self._latest: tuple[bytes, bytes | None, Index] | None = None

    def index(self, connection: Connection) -> Index:
        """Return the index, bringing it up to date first if the pages have changed."""
        enhancer = enhancer_for(tree_of(self._domain), chosen_model())
        maker = _digest(FORMAT, enhancer.fingerprint)
        wanted, saved = f"{maker} {catalog.stamp(connection)}".encode(), load(connection, ["state"]).get("state")
        if self._latest and self._latest[:2] == (wanted, saved):
            return self._latest[2]
        is_ours = saved is not None and saved.startswith(maker.encode())
        earlier = unpacked(load(connection, ["pages"])["pages"]) if is_ours else {}
        if enhancer.embeddings and earlier:
            enhancer.embeddings.known = earlier["vectors"]
        index = Index(enhancer, earlier)
        if saved != wanted:
            writer = IndexWriter(self._database, self._keep)
            index = _Update(connection, writer, enhancer, maker, self._progress).index(earlier)
            writer.save({"state": wanted, "pages": packed(index.arrays)}, ["state", "pages", *index.arrays["segments"]])
            if writer.is_open:  # this connection can't see what was saved, and the next one reads it back
                return index
        self._latest = wanted, saved, index
        return index


class _Update:
    def __init__(
        self, connection: Connection, writer: IndexWriter, enhancer: Enhancer, maker: str, tell: Progress
    ) -> None:
        self._connection, self._writer, self._enhancer, self._maker, self._tell = (
            connection,
            writer,
            enhancer,
            maker,
            tell,
        )
        self._is_hurried = writer.has_rival
        self._done = self._total = 0

    def index(self, earlier: Arrays) -> Index:
        """Build the index, reusing what still holds of the earlier one."""
        pages = catalog.listed_pages(self._connection)
        late = {page.url_id for page in pages if self._is_hurried and not self._has_profile(page)}
        late = set(sorted(late)[MOST_UNSAVED:])
        pages = [page for page in pages if page.url_id not in late]
        aliases, self._total = catalog.aliases_of(self._connection, pages), len(pages)
        segments, summaries, unsaved = [], [], dict[str, bytes]()
        for segment in batches(pages, SEGMENT):
            made = [pair for batch in batches(segment) for pair in self._profiles(batch, aliases)]
            segments.append(
                name := _digest([page.url_id for page in segment], [(source, one.digest) for source, one in made])
            )
            summaries += [PageSummary(profile.topics, profile.length, profile.digest) for _, profile in made]
            if name not in earlier.get("segments", np.array([], str)).tolist():
                unsaved |= (buckets := buckets_of(name, [profile for _, profile in made]))
                if buckets:
                    self._writer.save(buckets)
        tree = self._enhancer.tree
        arrays = page_arrays(pages, summaries, tree)
        index = Index(self._enhancer, arrays | {"segments": np.array(segments, str)}, unsaved, len(late))
        state = {name.removeprefix("dbscan_"): held for name, held in earlier.items() if name.startswith("dbscan_")}
        clustering = Clustering.unpacked(tree, Density(), state) if state else Clustering(tree, Density(), WIDTH)
        index.arrays["cluster"] = index.grouped(clustering)
        index.arrays |= {f"dbscan_{name}": held for name, held in clustering.arrays().items()}
        if self._enhancer.embeddings:
            index.arrays["vectors"] = self._enhancer.embeddings.vectors
        return index

    def _has_profile(self, page: CatalogPage) -> bool:
        return (page.made_from or "").startswith(f"{page.version_id} {self._maker} ")

    def _profiles(self, pages: Sequence[CatalogPage], aliases: dict[int, list[int]]) -> list[tuple[str, Profile]]:
        """Return the pages' profiles, each with what it is made from."""
        url_ids = [page.url_id for page in pages]
        anchors = catalog.anchors_of(self._connection, url_ids, aliases)
        kept = select(profiles.c.url_id, profiles.c.packed).where(profiles.c.url_id.in_(url_ids))
        stored = {row.url_id: row.packed for row in self._connection.execute(kept)}
        sources = {page.url_id: self._source(page, anchors[page.url_id]) for page in pages}
        stale, rows = [page.url_id for page in pages if page.made_from != sources[page.url_id]], []
        for url_id, text in catalog.texts_of(self._connection, stale):
            stored[url_id] = Profile.of(text, anchors[url_id] if any(text.parts) else (), self._enhancer).packed()
            compressed = zstandard.compress(text.to_json(), 1)
            rows.append({"url_id": url_id, "made_from": sources[url_id], "packed": stored[url_id], "text": compressed})
        self._writer.save_profiles(rows)
        self._done += len(pages)
        self._tell(self._done, self._total)
        return [(sources[url_id], Profile.unpacked(stored[url_id])) for url_id in url_ids]

    def _source(self, page: CatalogPage, anchors: Sequence[Anchor]) -> str:
        if self._is_hurried and page.made_from and self._has_profile(page):  # its new incoming links can wait
            return page.made_from
        return f"{page.version_id} {self._maker} {_digest(anchors)}"


def _digest(*parts: object) -> str:
    return hashlib.sha256(ascii(parts).encode()).hexdigest()[:16]
