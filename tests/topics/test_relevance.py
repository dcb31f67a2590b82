import pytest

from ontocrawl.domain import load_domain
from ontocrawl.topics.mapping.enhancement import enhancer_for
from ontocrawl.topics.mapping.tree import tree_of
from ontocrawl.topics.search.relevance import RELEVANT, Subject

TEXTS = {
    "cats": "A kitten, a tomcat and their litter box.",
    "dogs": "A puppy in a kennel, and dog walking.",
    "bread": "Sourdough bread from the oven.",
    "treats": "Sourdough bread from the oven, for a puppy in a kennel after dog walking.",
}


@pytest.fixture(scope="module")
def science():
    return enhancer_for(tree_of(load_domain("science")))


@pytest.mark.parametrize(
    ("about", "expected"),
    [
        ("dogs", ["dogs", "treats"]),
        ("baking for dogs", ["treats"]),
        ("animals: cats", ["cats"]),
        ("cats and baking", ["cats", "bread", "treats"]),
        ("cats, dogs", ["cats", "dogs", "treats"]),
    ],
)
def test_topics_narrow_each_other_unless_they_are_listed(enhancer, about, expected):
    def is_relevant(text):
        keywords = enhancer.keywords([(text, 2.0)])
        return subject.relevance_of(keywords, enhancer.topics(keywords), enhancer.tree) >= RELEVANT

    subject = Subject.of(about, enhancer)
    assert [name for name, text in TEXTS.items() if is_relevant(text)] == expected


@pytest.mark.parametrize(
    ("about", "topic"),
    [
        ("explainable AI", "explainable AI"),
        ("generative AI", "generative models"),
        ("serverless computing", "cloud computing"),
        ("machine learning fairness", "algorithmic fairness"),
    ],
)
def test_a_subject_is_not_widened_by_a_wider_topic_in_its_name(science, about, topic):
    assert [science.tree.names[one] for one in Subject.of(about, science).topics] == [topic]


def test_an_acronym_within_a_longer_term_is_not_counted_again(science):
    found = science.keywords([("Explainable AI is AI. See ICML2019, and LLMs.", 1.0)])
    assert found.terms == {"explainable ai": 1, "ai": 1, "icml": 1, "llm": 1}
