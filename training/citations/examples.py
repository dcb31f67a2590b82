"""A line as the trainer takes it."""

from collections.abc import Callable
from typing import NamedTuple

from ontocrawl.scholarly.citations.tagging.features import features_of
from ontocrawl.scholarly.citations.tagging.table import TokenTable
from ontocrawl.scholarly.citations.tagging.words import WordShape


class Example(NamedTuple):
    """The words of a line, with the features and the label of each."""

    words: list[WordShape]
    features: list[list[str]]
    labels: list[str]


def examples_of(tokens: TokenTable, label_at: Callable[[int], str]) -> list[Example]:
    """Return an example for each line. `label_at` gives the label at an offset in the text."""
    columns = list(features_of(tokens)) if tokens.lines else []
    rows = [[feature for column in columns if (feature := column.spelled(at))] for at in range(len(tokens))]
    labels = list(map(label_at, tokens.starts))
    return [Example(*(own[line.first : line.stop] for own in (tokens.words, rows, labels))) for line in tokens.lines]
