from pathlib import Path

import pytest
from zoo import TREE

from ontocrawl.domain import DomainError, load_domain
from ontocrawl.errors import OntocrawlError
from ontocrawl.topics.mapping import embeddings, wordnet
from ontocrawl.topics.mapping.enhancement import Enhancer
from ontocrawl.topics.mapping.tree import tree_of
from ontocrawl.topics.search.queries import meaning_of


def topics_of(enhancer, text):
    found = enhancer.topics(enhancer.keywords([(text, 2.0)]))
    return [enhancer.tree.names[topic] for topic in sorted(found, key=found.get, reverse=True)]


def load(folder, content, name="topics.txt"):
    (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return load_domain(folder).spec.topics


def test_an_outline_is_the_same_tree_as_its_yaml(tmp_path):
    (tmp_path / "one").mkdir()
    outline = load(tmp_path / "one", "# pets\nanimals (broad): fauna,\n    beast\n  cats: kitten\n    lynx\n  dogs\n")
    section = """topics:
      animals: {synonyms: [fauna, beast], broad: true}
      cats: {is_a: animals, synonyms: kitten}
      lynx: {is_a: cats}
      dogs: {is_a: animals}"""
    assert {name: topic.model_dump() for name, topic in outline.items()} == {
        name: topic.model_dump() for name, topic in load(tmp_path, section, "tree.yaml").items()
    }


@pytest.mark.parametrize(
    "saved",
    [
        TREE.replace("\n", " \r\n\r\n").encode("utf-8-sig"),
        TREE.encode("utf-16"),
        TREE.replace("  ", "\t").replace(",", ";"),
        TREE.replace("  ", "\u00a0\u00a0").replace("(broad)", "(Broad)"),
        "\n".join(line.replace(line.strip(), f"- {line.strip()}") for line in TREE.strip().split("\n")),
        TREE.replace(": ", "\uff1a").replace(", ", "\u3001").replace("  ", "\u3000"),
    ],
    ids=["windows", "utf-16", "tabs", "pasted", "bullets", "wide"],
)
def test_an_outline_as_people_save_it(tmp_path, saved):
    assert load(tmp_path, saved) == load(tmp_path, TREE)


def test_a_faulty_tree_names_each_line(tmp_path):
    (tmp_path / "more.yaml").write_text("topics:\n  a: {is_a: b}\n  b: {is_a: a}\n  lynx: {is_a: catz}\n")
    with pytest.raises(DomainError) as raised:
        load(tmp_path, "cats\n  dogs: ++\n")
    for fault in (
        'topics.txt:2: "dogs"',
        'more.yaml:2: "a" is its own',
        '"cats"?',
    ):
        assert fault in str(raised.value)
    with pytest.raises(DomainError, match=r'txt:3: "cats" is on line 1 too'):
        load(tmp_path, "cats\n  dogs\ncats")
    with pytest.raises(DomainError, match="more than 5000 topics"):
        load(tmp_path, "\n".join(f"topic {number}" for number in range(5001)))


def test_a_tree_that_is_too_deep_is_refused_in_one_line(tmp_path):
    lines = [f"{' ' * depth}level {depth}" for depth in range(200)]
    assert len(load(tmp_path, "\n".join(lines[:50]))) == 50
    with pytest.raises(DomainError, match='txt:51: "level 50" is more than 50 topics deep') as raised:
        load(tmp_path, "\n".join(lines))
    assert str(raised.value).count("topics deep") == 1


def test_a_stray_comma_does_not_swallow_the_next_topic(tmp_path):
    with pytest.raises(DomainError, match='txt:2: indent this line if "cats" goes on'):
        load(tmp_path, "cats: kitten,\ndogs\n  hounds: beagle")
    assert list(load(tmp_path, "cats: kitten,\ndogs: puppy")) == ["cats", "dogs"]


def test_a_remark_after_a_topic_is_no_synonym(tmp_path):
    topics = load(tmp_path, "#tools\nlanguages: C#, #hashtag  # more to come: Go, Rust\nmusic # later")
    assert {name: list(topic.synonyms) for name, topic in topics.items()} == {
        "languages": ["C#", "#hashtag"],
        "music": [],
    }


def test_the_longest_term_counts_in_singular_or_plural_and_an_acronym_only_in_capitals(enhancer):
    found = enhancer.keywords([("Wild-cat, kittens, puppies; SUVs and a suv. Concatenate!", 1.0)])
    assert found.terms == {"wild cats": 1, "kitten": 1, "puppy": 1, "suv": 1}


def test_a_term_of_two_topics_goes_with_its_neighbours(enhancer):
    assert topics_of(enhancer, "a jaguar and a sedan") == ["cars"]
    assert topics_of(enhancer, "a jaguar and a lynx") == ["wild cats"]
    assert topics_of(enhancer, "the crane by the bulldozer") == ["building sites"]


@pytest.mark.parametrize(
    ("text", "topic"),
    [("sparrows and finches", "birds"), ("a poodle", "dogs"), ("felines", "cats"), ("baguette", "baking")],
)
def test_wordnet_maps_what_the_tree_does_not_name(enhancer, text, topic):
    assert topics_of(enhancer, text)[0].endswith(topic)


def test_a_words_sense_is_chosen_by_its_neighbours(enhancer):
    assert topics_of(enhancer, "a racer beside a sedan and an SUV") == ["cars"]
    assert topics_of(enhancer, "a racer among animals, animals, animals") == ["animals"]


def test_the_noun_table_is_small_and_knows_inflections():
    assert (Path(wordnet.__file__).parent / "data/nouns.npz").stat().st_size < 10**6
    nouns = wordnet.nouns()
    (cat, *_), (dog, *_), (oven, *_) = map(nouns.senses, ("cats", "dog", "ovens"))
    assert nouns.wu_palmer(cat, cat) == 1 > nouns.wu_palmer(cat, dog) > nouns.wu_palmer(cat, oven)
    assert nouns.senses("geese")[0] == nouns.senses("goose")[0]
    assert nouns.senses("xqzzy") == []


def test_the_science_tree_is_deep_and_wide():
    tree = tree_of(load_domain())
    assert len(tree) > 300 and max(map(len, tree.paths)) >= 5
    enhancer = Enhancer(tree)
    for query, field in {"volcanoes": "earth and environment", "sparrow": "ecology and evolution"}.items():
        assert tree.names[tree.fields[next(iter(meaning_of(query, enhancer).topics))]] == field


def test_minilm_maps_what_wordnet_lacks(enhancer, monkeypatch):
    pytest.importorskip("onnxruntime")
    monkeypatch.delenv(embeddings.VARIABLE)
    with_model = Enhancer(enhancer.tree, embeddings.chosen_model())
    assert topics_of(enhancer, "doggo") == []
    assert topics_of(with_model, "doggo") == ["dogs"]
    assert enhancer.tree.names[next(iter(meaning_of("toyota corolla", with_model).topics))] == "cars"


def test_a_model_that_cannot_be_had_says_how_to_go_on(enhancer, monkeypatch, tmp_path):
    monkeypatch.setenv(embeddings.VARIABLE, str(tmp_path))
    with pytest.raises(OntocrawlError, match=embeddings.VARIABLE):
        topics_of(Enhancer(enhancer.tree, embeddings.chosen_model()), "doggo")
