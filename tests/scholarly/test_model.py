from ontocrawl.scholarly.citations.tagging.features import SPELLED
from ontocrawl.scholarly.citations.tagging.tagger import HINT, OPENS, coarse, load_model
from ontocrawl.scholarly.citations.tagging.words import word_of


def test_the_model_spells_no_names_and_each_hint_moves_only_its_field():
    model = load_model()
    rows = ((feature, zip(model.labels, model.weights(feature), strict=True)) for feature in model.features)
    weights = {(feature, label): weight for feature, row in rows for label, weight in row if weight}
    spelled = {feature.partition("=")[2] for feature, _ in weights if feature.startswith(SPELLED)}
    assert len(spelled) > 300
    assert not [word for word in spelled if len(word) > 4 and word_of(word.title()).kind in ("given", "family")]
    hints = {
        (feature.removeprefix(HINT), label): w for (feature, label), w in weights.items() if feature.startswith(HINT)
    }
    assert all(hint == coarse(label.removeprefix(OPENS)) for hint, label in hints)
    assert len(hints) == 8
    assert all(3 < weight < 8 for weight in hints.values())
