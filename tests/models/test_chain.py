import io
from itertools import pairwise, product

import numpy as np
import pytest

from ontocrawl.models.categorical import Categorical
from ontocrawl.models.chain import Chain, FeatureColumn


def chain_of(random, labels=3):
    return Chain("abc"[:labels], ["x", "y"], random.normal(size=(2, labels)), 3 * random.normal(size=(labels, labels)))


def by_all_paths(scores, transitions):
    paths = list(product(range(len(transitions)), repeat=len(scores)))
    worths = np.array([sum(scores[range(len(p)), p]) + sum(transitions[a, b] for a, b in pairwise(p)) for p in paths])
    chances = np.zeros_like(scores)
    for path, share in zip(paths, np.exp(worths) / np.exp(worths).sum(), strict=True):
        chances[range(len(path)), path] += share
    return list(paths[worths.argmax()]), chances


@pytest.mark.parametrize("seed", range(5))
def test_sequences_decoded_together_get_what_trying_every_path_gives(seed):
    random, lengths = np.random.default_rng(seed), [2, 1, 11, 4, 1, 11, 9]
    transitions, scores = 3 * random.normal(size=(2, 2)), 3 * random.normal(size=(sum(lengths), 2))
    labels, chances = Chain("ab", [], np.zeros((0, 2)), transitions).decode(scores, np.array(lengths))
    for start, end in pairwise([0, *np.cumsum(lengths)]):
        best, expected = by_all_paths(scores[start:end], transitions)
        assert labels[start:end].tolist() == best
        assert chances[start:end] == pytest.approx(expected)


def test_a_long_sequence_with_large_scores_has_probabilities():
    random = np.random.default_rng(0)
    _, chances = chain_of(random).decode(200 * random.normal(size=(3000, 3)), np.array([3000]))
    assert chances.sum(axis=1) == pytest.approx(np.ones(3000))


def test_an_item_scores_the_weights_of_its_spelled_features_and_nothing_for_unknown_ones():
    random, known = np.random.default_rng(0), ["pair=a|x", "pair=b|y", "pair==|", "one=a", "flag"]
    chain = Chain("ab", known, random.normal(size=(len(known), 2)), np.zeros((2, 2)))
    first, second = Categorical.of("abac="), Categorical.of(["x", "y", "y", "x", ""])
    only = np.array([True, False, False, True, False])
    columns = [
        FeatureColumn("pair", first, second),
        FeatureColumn("one", first, only=only),
        FeatureColumn("new", first),
    ]
    columns.append(FeatureColumn("flag", only=only))
    spelled = [[column.spelled(item) for column in columns] for item in range(5)]
    assert spelled[:2] == [["pair=a|x", "one=a", "new=a", "flag"], ["pair=b|y", None, "new=b", None]]
    expected = [sum((chain.weights(name) for name in row if name in known), np.zeros(2)) for row in spelled]
    assert chain.scores(columns, 5) == pytest.approx(np.array(expected), abs=1e-6)


def test_a_shifted_column_has_the_edge_beyond_each_group():
    column, groups = Categorical.of("abcab"), np.array([0, 0, 0, 1, 1])
    assert ["".join(column.shifted(by, groups, "-").tolist()) for by in (1, -2, 9)] == ["bc-b-", "--a--", "-----"]


def test_a_saved_chain_loads_as_it_was():
    chain, file = Chain.of({("é", "a"): 1.5, ("y", "b"): -2.0}, {("a", "b"): 0.5}), io.BytesIO()
    chain.save(file)
    loaded = Chain.load(io.BytesIO(file.getvalue()))
    assert (loaded.labels, loaded.weights("é").tolist()) == (["a", "b"], [1.5, 0])
    assert loaded.decode(np.zeros((2, 2)), np.array([2]))[0].tolist() == [0, 1]
