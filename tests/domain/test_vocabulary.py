"""How a page's words fit a slot's."""

from ontocrawl.domain.vocabulary import Measure, Term, Vocabulary

TERMS = [Term("price", type="money"), Term("weight"), Term("breed", "The kind of dog that it is.")]


def test_a_slot_is_named_by_its_own_words_more_surely_than_by_others():
    texts = ["Price", "Price of delivery to your door", "Our price", "Preis", "Colour"]
    own, diluted, _, german, other = Vocabulary(TERMS).fit(texts, "de")[:, 0, Measure.NAMED]
    assert own == 1 > german > diluted > other == 0
    assert 0 < Vocabulary(TERMS).fit(["Preis"], "en")[0, 0, Measure.NAMED] < german


def test_words_that_no_table_has_are_related_by_meaning():
    fits = Vocabulary(TERMS).fit(["kilograms", "perro", "", "???"])[:, :, Measure.RELATED]
    assert (fits[0].argmax(), fits[1].argmax(), fits[2:].max()) == (1, 2, 0)


def test_a_text_fits_as_its_best_line_and_rivals_are_told():
    price, weight, _ = Vocabulary(TERMS).fit(["grid item\nweight"])[0]
    assert (weight[Measure.NAMED], weight[Measure.RIVALLED], price[Measure.RIVALLED]) == (1, 0, 1)


def test_a_fit_does_not_depend_on_what_was_fitted_before():
    texts, used = ["Preis", "net weight\nprice", "kilograms", ""], Vocabulary(TERMS)
    used.fit(["kilograms", "Preis", "heavy parcels"], "en")
    used.fit(["price"], "de")
    assert (used.fit(texts, "de") == Vocabulary(TERMS).fit(texts, "de")).all()
