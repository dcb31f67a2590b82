"""Which pages hold a token. Pages are indexed in segments, and a search reads only its tokens' buckets of each."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from sqlalchemy import Connection

from ontocrawl.topics.index.profiles import TOKEN, Profile
from ontocrawl.topics.index.storage import load

SEGMENT, BUCKETS = 8192, 1024

_POSTING = np.dtype([("code", "<u4"), ("page", "<u2"), ("count", "<f2")])

#: What all further pages together count beside the first, if there are many; with this many, it is half as much.
FURTHER, HALF_OF_IT = 1.0, 2


class Postings(NamedTuple):
    """The pages that hold one token, and its count on each."""

    pages: NDArray[np.intp]
    counts: NDArray[np.float32]


def buckets_of(segment: str, profiles: Sequence[Profile]) -> dict[str, bytes]:
    tokens: NDArray[Any] = np.frombuffer(b"".join(profile.tokens.tobytes() for profile in profiles), TOKEN)
    postings = np.zeros(len(tokens), _POSTING)
    postings["code"], postings["count"] = tokens["code"], tokens["count"]
    postings["page"] = np.repeat(np.arange(len(profiles)), [len(profile.tokens) for profile in profiles])
    buckets = (postings["code"] % BUCKETS).astype(np.uint16)
    parts = np.split(postings[buckets.argsort(kind="stable")], np.bincount(buckets, minlength=BUCKETS).cumsum()[:-1])
    return {f"{segment} {bucket}": part.tobytes() for bucket, part in enumerate(parts) if len(part)}


def look_up(
    connection: Connection, segments: Sequence[str], unsaved: Mapping[str, bytes], tokens: Collection[int]
) -> dict[int, Postings]:
    """Return the postings of each token, from the stored and the unsaved segments."""
    names = {f"{segment} {token % BUCKETS}" for segment in segments for token in tokens}
    held = load(connection, names - unsaved.keys()) | {name: unsaved[name] for name in names & unsaved.keys()}
    found = {}
    for token in tokens:
        pages, counts = [np.zeros(0, np.intp)], [np.zeros(0, np.float32)]
        for number, segment in enumerate(segments):
            bucket = np.frombuffer(held.get(f"{segment} {token % BUCKETS}", b""), _POSTING)
            own = np.flatnonzero(bucket["code"] == token)
            pages.append(bucket["page"][own].astype(np.intp) + number * SEGMENT)
            counts.append(bucket["count"][own].astype(np.float32))
        found[token] = Postings(np.concatenate(pages), np.concatenate(counts))
    return found


class Sites:
    """Each site of several pages as one more document: its front, with the average of its further pages.

    The documents are the pages, followed by the sites. `front_of` has the front of each page's site.
    """

    def __init__(self, front_of: NDArray[Any]) -> None:
        pages = np.arange(len(front_of))
        further = np.bincount(front_of[front_of != pages], minlength=len(pages))
        fronts = np.flatnonzero(further)
        places = pages.copy()
        places[fronts] = len(pages) + np.arange(len(fronts))
        #: The page that stands for each document.
        self.page_of = np.concatenate([pages, fronts])
        #: The document of each page's site; its own if it stands alone.
        self.site_of = places[front_of]
        self._shares = np.where(front_of == pages, further > 0, FURTHER / (further[front_of] + HALF_OF_IT))

    def amounts(self, of_pages: NDArray[Any]) -> NDArray[np.float32]:
        """Return, for each document, what adds up over pages, such as a length."""
        amounts = np.bincount(self.site_of, of_pages * self._shares, len(self.page_of)).astype(np.float32)
        amounts[: len(of_pages)] = of_pages
        return amounts

    def postings(self, of_pages: Postings) -> Postings:
        pages, counts = of_pages
        first = len(self.site_of)
        summed = np.bincount(np.maximum(self.site_of[pages] - first, 0), counts * self._shares[pages])
        sites = np.flatnonzero(summed)
        return Postings(np.concatenate([pages, first + sites]), np.concatenate([counts, summed[sites]], dtype="f4"))
