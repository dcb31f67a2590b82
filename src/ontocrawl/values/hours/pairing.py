"""Pairs the days of a run with their times: as the punctuation groups them, or by their order in a table."""

from collections.abc import Iterator
from itertools import groupby, pairwise
from typing import NamedTuple

from ontocrawl.late import late_compile
from ontocrawl.values.hours.periods import is_made_of
from ontocrawl.values.hours.run import TIES, HoursToken, TokenRun
from ontocrawl.values.hours.vocabulary import Kind

#: What it costs a pair to run over a comma, a line's end, the end of a clause, and other words.
COMMA, LINE, CLAUSE, WORDS = 1.0, 2.0, 3.0, 1.0
#: What it costs to leave a token out of all pairs, and to let times come before their days.
UNPAIRED, TIMES_FIRST = 6.0, 0.2
#: The cost of a gap that no pair runs over: prose, an empty cell, or times that could not be read.
UNRELATED = float("inf")
MAX_PAIR_TOKENS = 16
#: Two days on successive lines, amid other days' times, are more likely a row with an empty cell and the next.
LEAST_LATER_HEADS = 3

_SENTENCE_END = late_compile(r"[.!?] \W?[A-Z]\w* \w")
_LIST_MARK = late_compile(r"[,&/+]|\w")


class DayTimes(NamedTuple):
    days: list[HoursToken]
    times: list[HoursToken]


class _Pairing(NamedTuple):
    cost: float
    pairs: list[DayTimes]


def pair_days(run: TokenRun) -> Iterator[DayTimes]:
    """Yield days with their times, from a run that holds nothing else."""
    groups = [list(group) for _, group in groupby(run.tokens, key=lambda token: token.kind is Kind.DAYS)]
    rest: list[HoursToken] = []
    while groups:
        group = groups.pop(0)
        heads = _heads(run, group, rest) if group[0].kind is Kind.DAYS and groups else []
        if heads and len(groups[0]) > 1 and not run.share_line(group[-1], groups[0][-1]):
            yield from _across(run, heads, groups.pop(0))
            group = group[: -sum(map(len, heads))]
        rest += group
    yield from min(_cheapest(run, rest, True), _cheapest(run, rest, False), key=lambda pairing: pairing.cost).pairs


def _heads(run: TokenRun, days: list[HoursToken], earlier: list[HoursToken]) -> list[list[HoursToken]]:
    """Return the days that head a column each, as they do if no comma or word lists them together."""
    if len(days) >= LEAST_LATER_HEADS and all(run.gap(*pair).strip(".") == " " for pair in pairwise(days)):
        return [[token] for token in days]
    lines = run.lines(days)[bool(earlier and run.share_line(earlier[-1], days[0])) :]
    follows_days = any(token.kind is Kind.DAYS for token in earlier)
    return lines if len(lines) >= (LEAST_LATER_HEADS if follows_days else 2) else []


def _across(run: TokenRun, heads: list[list[HoursToken]], times: list[HoursToken]) -> Iterator[DayTimes]:
    """Pair days that head columns with the cells below them. If the cells can't be told apart, nothing is paired."""
    ascending: list[list[HoursToken]] = []
    for token in times:
        last = ascending[-1][-1].period if ascending else None
        if last and token.period and last.span[1] <= token.period.span[0]:  # lunch and dinner, in one cell
            ascending[-1].append(token)
        else:
            ascending.append([token])
    lines = run.lines(times)
    cells = next((cut for cut in (lines, [[token] for token in times], ascending) if len(cut) == len(heads)), lines)
    if len(cells) % len(heads) == 0:
        for at, head in enumerate(heads):
            yield DayTimes(head, [token for cell in cells[at :: len(heads)] for token in cell])


def _cheapest(run: TokenRun, tokens: list[HoursToken], days_first: bool) -> _Pairing:
    """Return the cheapest way to cut tokens into pairs of one order. "Closed" may stand on either side of its days."""
    gaps = [_gap_cost(run, *pair) for pair in pairwise(tokens)]
    best = [_Pairing(0.0, [])]
    for end in range(1, len(tokens) + 1):
        choice, turns = _Pairing(best[-1].cost + UNPAIRED, best[-1].pairs), 0
        for start in range(end - 2, max(end - MAX_PAIR_TOKENS, 0) - 1, -1):
            turns += (tokens[start].kind is Kind.DAYS) != (tokens[start + 1].kind is Kind.DAYS)
            if turns > 1:
                break
            times_first = tokens[start].kind is not Kind.DAYS
            cost = best[start].cost + sum(gaps[start : end - 1]) + TIMES_FIRST * times_first
            if turns and cost < choice.cost and (pair := _pair(tokens[start:end], days_first)):
                choice = _Pairing(cost, [*best[start].pairs, pair])
        best.append(choice)
    return best[-1]


def _pair(tokens: list[HoursToken], days_first: bool) -> DayTimes | None:
    """Return tokens as a pair, or None if their order is not the one that is asked for."""
    times = [token for token in tokens if token.kind is not Kind.DAYS]
    periods = [token for token in times if token.period]
    if periods and (days_first != (tokens[0].kind is Kind.DAYS) or (not days_first and periods != times)):
        return None
    return DayTimes([token for token in tokens if token.kind is Kind.DAYS], times)


def _gap_cost(run: TokenRun, first: HoursToken, second: HoursToken) -> float:
    gap = run.gap(first, second)
    from_days, to_days, has_words = first.kind is Kind.DAYS, second.kind is Kind.DAYS, not is_made_of(gap, *TIES)
    if has_words and (to_days or (from_days and _SENTENCE_END.search(gap))):
        return UNRELATED
    if from_days and to_days and "\n" in gap and not _LIST_MARK.search(gap):
        return UNRELATED
    ends_clause = not set(gap).isdisjoint(";|•·。") or (". " in gap and not from_days) or ("(" in gap and to_days)
    cost = LINE if "\n" in gap else CLAUSE if ends_clause else COMMA if "," in gap else 0.0
    mixes_times = first.kind is not second.kind and not (from_days or to_days)
    return cost + WORDS * has_words + COMMA * mixes_times
