"""The laws of the similarity, and the clustering against a plain DBSCAN."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ontocrawl.domain.schema import Topic
from ontocrawl.topics.index import clustering
from ontocrawl.topics.index.cluster_labels import hierarchy, labelled
from ontocrawl.topics.index.clustering import NOISE, Clustering, Density
from ontocrawl.topics.mapping.similarity import TopicSets, similarity
from ontocrawl.topics.mapping.tree import TopicTree

PARENTS = {"animal": None, "cat": "animal", "lynx": "cat", "tiger": "cat", "dog": "animal", "pug": "dog"}
PARENTS |= {"food": None, "menu": "food"}
TREE = TopicTree({name: Topic(is_a=parent) for name, parent in PARENTS.items()})
quick = settings(max_examples=150, derandomize=True, deadline=None, database=None)

topics = st.integers(1, len(TREE) - 1)
any_sets = st.dictionaries(topics, st.floats(1 / 64, 64, width=32), min_size=1, max_size=5)
page_sets = st.lists(st.dictionaries(topics, st.sampled_from([0.25, 0.5, 1.0]), min_size=1, max_size=3), max_size=30)
densities = st.builds(Density, st.sampled_from([0.7, 0.8, 0.86, 0.93, 1.0]), st.integers(1, 5))


def named(**weights):
    return {TREE.names.index(name): weight for name, weight in weights.items()}


def alike(one, other):
    return float(similarity(TREE.table, TopicSets.of([one]), TopicSets.of([other]))[0, 0])


def by_the_formula(one, other):
    def side(own, theirs):
        chosen = []
        for k, w in own.items():
            shares = {h: (w + v) / (2 * max(w, v)) for h, v in theirs.items()}
            chosen.append(max((round(share * float(TREE.table[k, h]), 6), share) for h, share in shares.items()))
        return sum(product for product, _ in chosen) / sum(share for _, share in chosen)

    return (side(one, other) + side(other, one)) / 2


def test_a_worked_example():
    assert alike(named(cat=1, menu=0.5), named(dog=0.5, menu=0.5)) == pytest.approx(6 / 7)
    assert alike(named(animal=1), named(food=1)) == 0.5
    assert alike({}, named(cat=1)) == 0


@quick
@given(any_sets, any_sets)
def test_the_similarity_is_symmetric_bounded_and_reflexive_and_sees_only_ratios(one, other):
    assert 0 < alike(one, other) == alike(other, one) <= 1
    assert alike(one, one) == 1
    assert alike(*({topic: 4 * weight for topic, weight in held.items()} for held in (one, other))) == alike(one, other)


@quick
@given(page_sets.filter(len))
def test_many_pairs_at_once_are_what_the_formula_gives(sets):
    expected = [[by_the_formula(one, other) for other in sets] for one in sets[:4]]
    assert similarity(TREE.table, TopicSets.of(sets[:4]), TopicSets.of(sets)) == pytest.approx(
        np.array(expected), abs=1e-5
    )


def assert_is_dbscan(sets, density, found):
    """Cores that reach each other share a cluster, a border page joins a nearest core, and the rest is noise."""
    fields = np.array([TREE.fields[next(iter(held))] for held in sets])
    likeness = similarity(TREE.table, TopicSets.of(sets, 3), TopicSets.of(sets, 3)) * (fields[:, None] == fields)
    near = likeness >= density.min_sim - 1e-6
    core = near.sum(1) >= density.min_docs
    reach = near & core & core[:, None]
    for _ in range(5):
        reach = reach @ reach
    assert np.array_equal(reach[core][:, core], found[core][:, None] == found[core])
    assert NOISE not in found[core]
    for page in np.flatnonzero(~core):
        nearest = core & near[page] & (likeness[page] == likeness[page][core].max(initial=0))
        assert found[page] in (found[nearest] if nearest.any() else [NOISE])


@quick
@given(st.lists(page_sets, min_size=1, max_size=4), densities, st.sampled_from([2, 512]), st.randoms())
def test_adding_and_removing_pages_gives_what_clustering_anew_would(batches, density, piece, random):
    made, sets = Clustering(TREE, density, 3), []
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(clustering, "ROWS", piece)
        patch.setattr(clustering, "COLUMNS", 4 * piece)
        for batch in batches:
            sets = random.sample(sets, max(len(sets) - random.choice([0, 0, 2]), 0)) + batch
            made = Clustering.unpacked(TREE, density, made.arrays())
            found = made.update(TopicSets.of(sets, 3))
            if sets:
                assert_is_dbscan(sets, density, found)
                assert_is_dbscan(sets, density, Clustering(TREE, density, 3).update(TopicSets.of(sets, 3)))


def test_an_added_page_is_compared_only_within_its_field_and_not_the_others_with_each_other(monkeypatch):
    sets = [named(cat=1, dog=weight / 40) for weight in range(1, 41)] + [named(menu=1)] * 5
    made, pairs = Clustering(TREE, Density(), 2), []
    made.update(TopicSets.of(sets))
    monkeypatch.setattr(clustering, "similarity", lambda t, a, b: pairs.append(len(a) * len(b)) or similarity(t, a, b))
    found = made.update(TopicSets.of([*sets, named(cat=1)]))
    assert found[-1] == found[0] != found[-2]
    assert sum(pairs) <= 2 * 41


def test_labels_are_shares_of_pages_and_clusters_stand_under_their_topics():
    sets = TopicSets.of([named(lynx=1, menu=0.25)] + [named(lynx=1)] * 3 + [named(pug=1)] * 3 + [named(menu=1)] * 3)
    clusters = labelled(TREE, sets, Clustering(TREE, Density(0.8), 2).update(sets))
    assert [(one.name, len(one.pages)) for one in clusters] == [("lynx", 4), ("pug", 3), ("menu", 3)]
    assert clusters[0].label == named(lynx=1, menu=0.25)
    animal, menu = hierarchy(TREE, clusters).branches
    assert (TREE.names[animal.topic], animal.pages, menu.clusters) == ("animal", 7, clusters[2:])
    assert [branch.clusters for branch in animal.branches] == [clusters[:1], clusters[1:2]]
