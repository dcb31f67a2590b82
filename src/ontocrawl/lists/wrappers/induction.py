"""The master algorithm: covers a field's examples with conjunctions of conditions, and unions of those."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import combinations
from math import exp, log
from typing import NamedTuple

from ontocrawl.lists.clues import CLUES, SURROUNDING_TEXT, ClueValue, build
from ontocrawl.lists.cuts import Cut
from ontocrawl.lists.spans import Take
from ontocrawl.lists.wrappers.field_examples import FieldExample, SpanMasks
from ontocrawl.lists.wrappers.former import is_marked_former
from ontocrawl.lists.wrappers.rules import RuleEnsemble, WrapperRule, field_spans

MOST_RULES = 7
MOST_VOTES = 6
#: The ways of taking a value, and the occurrences of it on one page, that are tried.
MOST_FORMS, MOST_SEEDS = 6, 8
#: Doubt is added for a rule that needs to stop at its first match, by the logarithm of its wrong matches.
DOUBT_OF_FIRST = 0.6
DOUBT_OF_CONJUNCTION = 0.6
#: Doubt is added for each share of the pages or values that a rule misses, or gets wrong.
DOUBT_OF_MISS, DOUBT_OF_ERROR = 5.0, 9.0
#: Rules this much more doubtful than the best are left out.
DOUBT_RANGE = 2.0
#: The share of all weight that a value needs.
LEAST_SHARE = 0.2

#: Clues that match whatever moves up when a page lacks the field, so that they can't elect a value alone.
_BLIND = frozenset({"position", "path", "column_number", "before"})
#: Clues that name a value's label, and those that are any other words in or around it.
_LABELS, _WORDS = frozenset({"label", "row", "column"}), frozenset(clue.name for clue in SURROUNDING_TEXT)

_Form = tuple[Take, Cut]


class _Conjunction(NamedTuple):
    doubt: float
    conditions: tuple[ClueValue, ...]
    form: _Form
    #: How many values it finds, and on how many pages it is wrong.
    found: int
    errors: int


def induce(examples: Sequence[FieldExample]) -> tuple[RuleEnsemble, ...]:
    """Return ensembles that cover the examples, each as many as it can of those that are left."""
    votes: list[RuleEnsemble] = []
    left, otherwise = list(examples), False
    while len(votes) < MOST_VOTES and (vote := _best_vote(left) or (None if votes else _vote_of_one(left))):
        before = sum(len(example.missed(field_spans(votes, example.page))) for example in examples)
        votes.append(replace(vote, otherwise=otherwise))
        found = [field_spans(votes, example.page) for example in examples]
        left = [replace(example, wanted=example.missed(spans)) for example, spans in zip(examples, found, strict=True)]
        if sum(len(example.wanted) for example in left) >= before:
            return tuple(votes[:-1] or votes)
        if otherwise := any(example.wanted and not spans for example, spans in zip(left, found, strict=True)):
            left = [example for example, spans in zip(left, found, strict=True) if not spans]
    return tuple(votes)


def by_place(votes: Sequence[RuleEnsemble]) -> tuple[RuleEnsemble, ...]:
    """Return some votes without the rules that lean on words, or nothing if the value has a label.

    One page doesn't show whether the words around a value are its template's or its thing's own.
    """
    rules = [rule for vote in votes for rule in vote.rules]
    if any(rule.cut.is_labelled or _LABELS.intersection(dict(rule.conditions)) for rule in rules):
        return ()
    kept = ((vote, tuple(rule for rule in vote.rules if _WORDS.isdisjoint(dict(rule.conditions)))) for vote in votes)
    return tuple(replace(vote, rules=own, least=own[0].weight) for vote, own in kept if own)


def _vote_of_one(examples: Sequence[FieldExample]) -> RuleEnsemble | None:
    """Return a start for examples whose places have nothing in common."""
    shown = [example for example in examples if example.wanted]
    return _best_vote([shown[0], *(example for example in examples if not example.wanted)]) if len(shown) > 1 else None


def _best_vote(examples: Sequence[FieldExample]) -> RuleEnsemble | None:
    forms = Counter(form for example in examples for form in example.forms())
    tried = sorted(forms, key=lambda form: (-forms[form], form[1].doubt))[:MOST_FORMS]
    several = any(len(example.wanted) > 1 for example in examples)
    searches = [_ConjunctionSearch(form, [example.target(*form) for example in examples], examples) for form in tried]
    single = sorted((trial for search in searches for trial in search.trials(False)), key=_order)
    every = sorted((trial for search in searches for trial in search.trials(True)), key=_order) if several else []
    if not single:
        return None
    takes_all = bool(every) and not every[0].errors and every[0].found > single[0].found
    rules = _diverse(every if takes_all else single, takes_all)
    blind = sum(
        rule.weight for rule in rules if not rule.cut.start and all(clue in _BLIND for clue, _ in rule.conditions)
    )
    least = round(min(max(LEAST_SHARE * sum(rule.weight for rule in rules), blind + 1), rules[0].weight), 1)
    vote = RuleEnsemble(rules, "all" if takes_all else "one", least, former=True)
    shown = [(example.page.span_index, span) for example in examples for span in vote.spans(example.page)]
    if not takes_all and all(span_index.at(*span).node.tag in ("a", "li", "dd") for span_index, span in shown):
        series = replace(vote, count="series")
        vote = series if all(series.spans(each.page) == vote.spans(each.page) for each in examples) else vote
    vote = replace(vote, former=any(is_marked_former(span_index, span) for span_index, span in shown))
    lines = [(span_index.page.block_at(start), start, end) for span_index, (start, end) in shown]
    return replace(vote, whole_line=all((line.start, line.end) == (a, b) and " " in line.text for line, a, b in lines))


def _order(trial: _Conjunction) -> tuple[float, tuple[ClueValue, ...]]:
    return trial.doubt, trial.conditions


def _diverse(trials: list[_Conjunction], takes_all: bool) -> tuple[WrapperRule, ...]:
    """Return the most trusted rules that don't lean on each other's conditions."""
    rules: list[WrapperRule] = []
    used: set[ClueValue] = set()
    kinds = Counter[str]()
    best = trials[0]
    for trial in trials:
        if len(rules) == MOST_RULES or trial.doubt > best.doubt + DOUBT_RANGE:
            break
        cut = trial.form[1]
        kind = cut.start if cut.is_labelled else " ".join(clue for clue, _ in trial.conditions)
        if (
            used.isdisjoint(trial.conditions)
            and kinds[kind] < 2
            and trial.errors <= best.errors
            and (trial.found >= best.found or takes_all)
        ):
            used.update(trial.conditions)
            kinds[kind] += 1
            rules.append(
                WrapperRule(trial.conditions, *trial.form, weight=round(10 * exp((best.doubt - trial.doubt) / 1.2)))
            )
    return tuple(rules)


@dataclass
class _ConjunctionSearch:
    """Tries the conjunctions of the conditions that a value meets, for one way of taking values."""

    form: _Form
    targets: list[SpanMasks]
    examples: Sequence[FieldExample]

    def __post_init__(self) -> None:
        self._pages = sum(bool(example.wanted) for example in self.examples)
        self._values = sum(len(example.wanted) for example in self.examples)
        self._masks = cache(lambda condition: [target.index.meeting([condition]) for target in self.targets])
        self._seeds = list(dict.fromkeys(self._structures()))

    def trials(self, takes_all: bool) -> Iterator[_Conjunction]:
        tried: dict[tuple[ClueValue, ...], _Conjunction | None] = {}

        def attempt(conditions: tuple[ClueValue, ...]) -> _Conjunction | None:
            if conditions not in tried:
                tried[conditions] = self._trial(conditions, takes_all)
            return tried[conditions]

        if self.form[1].is_labelled:
            attempt(())
        for seed in self._seeds:
            alone = {condition: attempt((condition,)) for condition in seed}
            loose = [c for c, trial in alone.items() if trial is None or trial.doubt > self._doubt((c,)) + 0.3]
            pairs = [trial for pair in combinations(loose, 2) if (trial := attempt(pair))]
            for trial in sorted(pairs, key=_order)[:2]:
                while trial.errors or trial.doubt > self._doubt(trial.conditions) + 1:
                    longer = (attempt(tuple(sorted({*trial.conditions, condition}))) for condition in loose)
                    if (better := min(filter(None, longer), key=_order)).doubt >= trial.doubt:
                        break
                    trial = better
            attempt(seed)
        return filter(None, tried.values())

    def _structures(self) -> Iterator[tuple[ClueValue, ...]]:
        """Yield for each occurrence of a value its conditions that hold for values on the most pages."""
        for target in [target for target in self.targets if target.wanted][:3]:
            text_spans = list(target.index.spans_in(target.wanted))
            for text_span in text_spans[:MOST_SEEDS]:
                by_pages: dict[int, list[ClueValue]] = defaultdict(list)
                for condition in build(target.index.span_index, [text_span]):
                    masks = zip(self._masks(condition), self.targets, strict=True)
                    by_pages[sum(bool(mask & other.wanted) for mask, other in masks)].append(condition)
                most = max(by_pages)
                yield tuple(
                    sorted(c for pages, conditions in by_pages.items() if 3 * pages >= 2 * most for c in conditions)
                )

    def _doubt(self, conditions: tuple[ClueValue, ...]) -> float:
        doubts = [CLUES[clue].doubt + 0.04 * value.count(">") for clue, value in conditions] or [1.0]
        extra = sum(doubts) / len(doubts) * 0.3 + DOUBT_OF_CONJUNCTION / 2
        return max(doubts) + extra * (len(doubts) - 1) + self.form[1].doubt + 0.2 * (self.form[0] != "text")

    def _trial(self, conditions: tuple[ClueValue, ...], takes_all: bool) -> _Conjunction | None:
        found = errors = strays = 0
        for target, *masks in zip(self.targets, *map(self._masks, conditions), strict=True):
            mask = target.able
            for other in masks:
                mask &= other
            wrong = mask & ~target.harmless
            if takes_all:
                errors += bool(wrong)
                found += sum(bool(mask & text_spans) for text_spans in target.values)
            else:
                errors += bool(mask & -mask & wrong)
                found += bool(mask & -mask & target.wanted)
                strays = max(strays, wrong.bit_count())
        if not found:
            return None
        missed = 1 - found / (self._values if takes_all else self._pages)
        doubt = self._doubt(conditions) + DOUBT_OF_FIRST * log(1 + strays) + 0.3 * bool(strays)
        doubt += DOUBT_OF_MISS * missed + DOUBT_OF_ERROR * errors / len(self.targets)
        return _Conjunction(round(doubt, 3), conditions, self.form, found, errors)
