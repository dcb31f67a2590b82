from hypothesis import given, settings
from hypothesis import strategies as st

from ontocrawl.text.folding import SHORT, fold


@settings(derandomize=True, database=None, max_examples=200)
@given(st.text(st.characters() | st.sampled_from("Az9 .\ud800é"), min_size=SHORT))
def test_a_long_text_is_folded_as_its_characters_are(text):
    assert fold(text) == "".join(map(fold, text))
