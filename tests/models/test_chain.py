import io
from itertools import pairwise, product

import numpy as np
import pytest

from ontocrawl.models.chain import Chain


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
    labels, chances = Chain("ab", [], np.zeros((0, 2)), transitions).decode(scores, lengths)
    for start, end in pairwise([0, *np.cumsum(lengths)]):
        best, expected = by_all_paths(scores[start:end], transitions)
        assert labels[start:end].tolist() == best
        assert chances[start:end] == pytest.approx(expected)


def test_a_long_sequence_with_large_scores_has_probabilities():
    random = np.random.default_rng(0)
    _, chances = chain_of(random).decode(200 * random.normal(size=(3000, 3)), [3000])
    assert chances.sum(axis=1) == pytest.approx(np.ones(3000))


def test_a_feature_counts_for_every_item_of_its_stretch_and_an_unknown_one_for_none():
    chain = chain_of(np.random.default_rng(0))
    x, y = chain.weights("x"), chain.weights("y")
    scores = chain.scores([[(0, 2, ("x", "new")), (2, 3, ("", "y"))], [], [(1, 3, ("x",))]], 4)
    assert scores == pytest.approx(np.array([x, 2 * x, x + y, 0 * x]))


def test_a_saved_chain_loads_as_it_was():
    chain, file = Chain.of({("é", "a"): 1.5, ("y", "b"): -2.0}, {("a", "b"): 0.5}), io.BytesIO()
    chain.save(file)
    loaded = Chain.load(io.BytesIO(file.getvalue()))
    assert (loaded.labels, loaded.weights("é").tolist()) == (["a", "b"], [1.5, 0])
    assert loaded.decode(np.zeros((2, 2)), [2])[0].tolist() == [0, 1]
