"""Which words of a page label which values."""

from ontocrawl.layout.labels.index import Labels
from ontocrawl.layout.labels.pairs import Pair, Tie
from ontocrawl.layout.labels.typed import TypedLabels

__all__ = ["Labels", "Pair", "Tie", "TypedLabels"]
