"""The strategy that reads running text, by token rules induced where the known values stand."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from math import log
from random import Random

from ontocrawl.agents.learned.entries import ListedName
from ontocrawl.agents.learned.token_rules import TokenRules, surroundings
from ontocrawl.learn.discovery.induction import Marked, RuleTerms, induce
from ontocrawl.learn.discovery.knowledge import Knowledge, Sighting, Strategy, Trust
from ontocrawl.learn.discovery.page_cache import CachedPage, PageCache
from ontocrawl.models.rules import EdgeRule, Tagger
from ontocrawl.page import Span
from ontocrawl.values import key
from ontocrawl.values.tokens import tokens_of

#: Few values are known, so an unmarked match is hardly an error.
TERMS = RuleTerms(leading=0.55, completing=0.4, unmarked=0.1, portable=True, most_tried=40)
#: Rules are induced from this many places of one value, this many stretches in all, and this many of other text.
PER_VALUE, MOST_STRETCHES, BACKGROUND = 10, 250, 1500
#: A value is in running text if its stretch has this many other characters.
RUNNING = 20
#: A rule finds values by itself once it has found this many known ones, and they are this share of all that it finds.
PROVEN, PROVEN_SHARE = 3, 0.5
#: Besides those, a cycle hears this many rules, which need this share of known values. Below the second share, a rule
#: can't confirm what another with the same words found.
MOST_HEARD, HEARD_SHARE, FAINT_SHARE = 5, 0.08, 0.15

NO_RULES = Tagger({}, {}, {}, 1)


class TokenRuleStrategy:
    """Induces token rules around the known names, and applies them."""

    def __init__(self, cache: PageCache, known: Knowledge) -> None:
        self._cache, self._known = cache, known
        #: The proven rules, and the cycle that induced them.
        self.proven, self.cycle = NO_RULES, 0

    def sightings(self, cycle: int) -> Iterator[Sighting]:
        """Yield the names that rules induced from the known ones find."""
        if not (marked := list(self._marked())):
            return
        tagger = induce([*marked, *self._background()], TERMS)
        found = list(self._applied(tagger))
        names: dict[EdgeRule, dict[str, str]] = defaultdict(dict)
        for _, entry, rules in found:
            for rule in rules:
                names[rule][key(entry.name)] = entry.name
        known = {rule: len(seen.keys() & self._known.teaching.keys()) for rule, seen in names.items()}
        wrong = {rule: sum(name in self._known.rejected for name in seen.values()) for rule, seen in names.items()}
        shares = {rule: known[rule] / len(names[rule]) for rule in names if known[rule] > max(2 * wrong[rule], 1)}
        # Riloff's measure: a rule is good if it finds many known values and little else.
        ranked = sorted(shares, key=lambda rule: (-shares[rule] * log(known[rule]), len(rule.conditions), rule))
        proven = _distinct([rule for rule in ranked if shares[rule] >= PROVEN_SHARE and known[rule] >= PROVEN], names)
        if proven:
            self.proven, self.cycle = replace(tagger, leading={rule: tagger.leading[rule] for rule in proven}), cycle
            for leaf, entry, rules in self._applied(self.proven):
                yield Sighting(entry, leaf, Strategy.PHRASE, f"found by `{rules[0]}`", Trust.SURE)
        for rule in _distinct([rule for rule in ranked if shares[rule] >= HEARD_SHARE], names)[:MOST_HEARD]:
            hinge = frozenset(rule.words if shares[rule] < FAINT_SHARE else ())
            for leaf, entry, _ in (one for one in found if rule in one[2]):
                yield Sighting(entry, leaf, Strategy.PHRASE, f"found by `{rule}`", Trust.UNSURE, hinge)

    def _applied(self, tagger: Tagger) -> Iterator[tuple[CachedPage, ListedName, tuple[EdgeRule, ...]]]:
        phrases = TokenRules(tagger, self._known.kind)
        for leaf in self._cache if tagger.leading else ():
            yield from ((leaf, entry, rules) for entry, rules in phrases.find(leaf.text))

    def _marked(self) -> Iterator[Marked]:
        """Return the marked texts. Each wording counts once, however many pages repeat it."""
        stretches: dict[str, list[Span]] = {}
        used: dict[str, int] = defaultdict(int)
        for leaf, places in self._known.places.items():
            text = leaf.text
            for first, last in surroundings(text, places):
                spans = [(start - first, end - first) for start, end in places if first <= start < last]
                stretch = text[first:last]
                names = {key(stretch[start:end]) for start, end in spans}
                is_running = len(stretch) - sum(end - start for start, end in spans) >= RUNNING
                if is_running and stretch not in stretches and min(used[name] for name in names) < PER_VALUE:
                    stretches[stretch] = spans
                    used |= {name: used[name] + 1 for name in names}
        for stretch, spans in Random(0).sample(list(stretches.items()), min(len(stretches), MOST_STRETCHES)):
            yield Marked(tokens_of(stretch), spans, self._known.rejected.places(stretch))

    def _background(self) -> Iterator[Marked]:
        """Return other lines, in which a rule that is too wide shows itself."""
        chance, leaves = Random(0), self._cache.leaves
        for leaf in chance.sample(leaves, min(len(leaves), BACKGROUND)):
            lines = [line[:400] for line in leaf.text.split("\n") if len(line.strip()) >= RUNNING]
            for line in chance.sample(lines, min(len(lines), -(-BACKGROUND // len(leaves)))):
                if not self._known.teachers.places(line):
                    yield Marked(tokens_of(line), (), self._known.rejected.places(line))


def _distinct(rules: list[EdgeRule], names: dict[EdgeRule, dict[str, str]]) -> list[EdgeRule]:
    """Return the rules without those that find only what a better one with the same words finds."""
    kept: list[EdgeRule] = []
    for rule in rules:
        alike = (other for other in kept if set(other.words) & set(rule.words))
        if not any(names[rule].keys() <= names[other].keys() for other in alike):
            kept.append(rule)
    return kept
