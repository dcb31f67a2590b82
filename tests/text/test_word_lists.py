"""The patterns that are made of word lists."""

import re

from ontocrawl.text.word_lists import alternation


def test_the_longest_word_wins_in_any_case():
    pattern = alternation(["de", "Dr", "de la", "dra", "d'", "van", "van der", "v.d."])
    assert re.findall(pattern, "de la van der v.d. vxdx Dra d'") == ["de la", "van der", "v.d.", "Dr", "d'"]
    assert re.findall(pattern, "Dra DE LA Van", re.IGNORECASE) == ["Dra", "DE LA", "Van"]


def test_no_words_match_nothing():
    assert re.search(alternation([]), "any text") is None
