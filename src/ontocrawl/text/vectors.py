"""Word vectors, in which words of like meaning lie close together, in any of thirteen languages.

`training/word_vectors.py` makes them; data/NOTICE.md has their source.
"""

from collections.abc import Sequence
from functools import cache
from importlib.resources import files

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]


@cache
def _table() -> tuple[dict[str, int], NDArray[np.int8]]:
    with files(__package__).joinpath("data/vectors.npz").open("rb") as file, np.load(file) as stored:
        words = stored["words"].tobytes().decode().split("\n")
        return dict(zip(words, range(len(words)), strict=True)), stored["vectors"]


def word_rows() -> dict[str, int]:
    """Return the row of each folded word that has a vector. Callers must not change it."""
    return _table()[0]


def vectors_at(rows: Sequence[int] | NDArray[np.intp]) -> Floats:
    """Return the vectors in some rows, each of length 1."""
    return unit(_table()[1][np.asarray(rows, np.intp)].astype(np.float32))


def vector_of(words: Sequence[str]) -> Floats:
    """Return the direction of some folded words together; zeros if none of them is known."""
    rows = word_rows()
    return unit(vectors_at([rows[word] for word in words if word in rows]).sum(0))


def unit(vectors: Floats) -> Floats:
    scaled: Floats = vectors / np.maximum(np.sqrt((vectors * vectors).sum(-1, keepdims=True)), 1e-6)
    return scaled
