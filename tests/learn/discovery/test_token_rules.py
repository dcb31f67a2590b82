import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ontocrawl.agents.learned.token_rules import TokenRules, surroundings
from ontocrawl.learn.discovery.induction import Marked, RuleTerms, induce
from ontocrawl.models.bits import bits_of, places_of
from ontocrawl.models.rules import WINDOW, EdgeRule, Tagger
from ontocrawl.values.tokens import tokens_of

quick = settings(max_examples=60, derandomize=True, deadline=None)


def marked(text: str) -> Marked:
    """The value is between guillemets."""
    start, plain = text.find("«"), text.replace("«", "").replace("»", "")
    return Marked(tokens_of(plain), [(start, text.index("»") - 1)] if start >= 0 else [])


def tagged(tagger: Tagger, text: str) -> list[str]:
    return [text[found.start : found.end] for found in tagger.tag(tokens_of(text))]


def test_rules_carry_over_to_values_that_they_never_saw():
    guests = ["Ilse Varga", "Tomas Okoro", "Mina Castell", "Piet Larue", "Oona Brandt", "Ravi Holm"]
    pairs = zip(guests, reversed(guests), strict=True)
    tagger = induce([marked(f"Host: {host}\nGuest: «{guest}»\nTea follows.") for guest, host in pairs], RuleTerms())
    assert tagged(tagger, "Host: Anna Lindqvist\nGuest: Edda Marchetti\nTea follows.") == ["Edda Marchetti"]


def test_a_portable_rule_needs_two_different_values_and_names_neither():
    terms, tails = RuleTerms(leading=0.55, unmarked=0.1, portable=True), ["at noon", "for good", "by chance", "in May"]
    assert not induce([marked(f"We sailed aboard «Vesk» {tail}.") for tail in tails], terms).leading
    ships = zip(["Vesk", "Orlan", "Vesk", "Tamsk"], tails, strict=True)
    tagger = induce([marked(f"We sailed aboard «{ship}» {tail}.") for ship, tail in ships], terms)
    assert tagger.leading
    assert {word for rule in tagger.leading for word in rule.words} <= {"we", "sailed", "aboard"}
    assert tagged(tagger, "We sailed aboard Quillon last week.") == ["Quillon"]


def test_nothing_is_learned_from_no_values():
    assert tagged(induce([marked("Nothing is marked.")], RuleTerms()), "Nothing is marked.") == []


def test_a_phrase_cuts_neither_a_word_nor_a_name():
    leading, completing = {EdgeRule.parse("aboard [[ <capitalised>"): 0.9}, {EdgeRule.parse("<capitalised> ]]"): 0.6}
    phrases = TokenRules(Tagger(leading, completing, {}, 4), "title")
    text = "We went aboard Grey Heron today,\nand aboard Sea-Wren later."
    assert [entry.name for entry, _ in phrases.find(text)] == ["Grey Heron", "Sea-Wren"]


@pytest.mark.parametrize("text", ["guest :", "[[ a ]]", "[[", "a b c d e [[", "[[ <any>"])
def test_a_malformed_rule_is_refused(text):
    with pytest.raises(ValueError, match="it needs"):
        EdgeRule.parse(text)


@quick
@given(
    st.booleans(),
    st.dictionaries(st.integers(-WINDOW, WINDOW - 1), st.sampled_from(["[", "]", "<", "tea", "<rare>"]), min_size=1),
)
def test_a_rule_reads_back_as_it_was_written(opens, conditions):
    rule = EdgeRule(opens, tuple(sorted(conditions.items())))
    assert EdgeRule.parse(str(rule)) == rule


@quick
@given(st.sets(st.integers(0, 300)))
def test_places_survive_as_bits(places):
    assert list(places_of(bits_of(list(places)))) == sorted(places)


@quick
@given(st.text("ab \n", min_size=1, max_size=900), st.data())
def test_surroundings_hold_their_places_and_do_not_overlap(text, data):
    starts = sorted(data.draw(st.sets(st.integers(0, len(text) - 1), max_size=5)))
    stretches = surroundings(text, [(start, start + 1) for start in starts])
    assert all(any(first <= start < last for first, last in stretches) for start in starts)
    edges = [edge for stretch in stretches for edge in stretch]
    assert edges == sorted(edges)
