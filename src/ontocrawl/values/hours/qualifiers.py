"""Takes the words that qualify times out of a run: breaks, parts of days, labels and exceptions."""

from dataclasses import dataclass
from itertools import groupby, pairwise

from ontocrawl.values.hours.periods import OpeningPeriod
from ontocrawl.values.hours.run import LABELS, PARTS_OF_DAY, TIMES, HoursScope, HoursToken, TokenRun
from ontocrawl.values.hours.vocabulary import Kind

#: "Closed" governs this many tokens: "closed Sunday evening and Monday lunch".
CLAUSE_TOKENS = 5

_CLOSING = (Kind.CLOSED, Kind.EXCEPT)


@dataclass(frozen=True, slots=True)
class HoursBreak:
    """A period in which the venue is closed: on some days, or if they are None, on those of the times before it."""

    start: int
    end: int
    period: OpeningPeriod
    days: frozenset[int] | None


def take_breaks(run: TokenRun) -> list[HoursBreak]:
    """Take out "closed 1-2 pm", "12-13 Uhr Mittagspause" and "closed Fridays 12-1". A kitchen's break is dropped."""
    breaks = []
    for token in run.tokens[:]:
        if token.period and (phrase := _break_phrase(run, run.tokens.index(token), token.period)):
            tokens = run.tokens[phrase]
            label = run.tokens[phrase.start - 1]
            if not (label.kind is Kind.SERVICE and run.is_phrase(label, tokens[0])):
                days = next((other.days for other in tokens if other.kind is Kind.DAYS), None)
                breaks.append(HoursBreak(tokens[0].start, tokens[-1].end, token.period, days))
            del run.tokens[phrase]
    return breaks


def _break_phrase(run: TokenRun, at: int, period: OpeningPeriod) -> slice | None:
    """Return the place of the tokens that call a period a break, with that period's own."""
    is_within = any(other.period and other.period.surrounds(period) for other in run.tokens[:at])
    markers = (Kind.BREAK, *_CLOSING) if is_within else (Kind.BREAK,)
    first = at - 2 if run.kind_at(at - 1) in (*PARTS_OF_DAY, Kind.DAYS) else at - 1
    # In "Monday closed, Tuesday 10-4", the word belongs to the day before it.
    is_taken = run.kind_at(first) is Kind.CLOSED and run.kind_at(first - 1) is Kind.DAYS
    has_own_times = run.kind_at(at - 1) is Kind.DAYS and run.kind_at(first) is Kind.EXCEPT
    if run.kind_at(first) in markers and not (is_taken or has_own_times) and run.is_phrase(*run.tokens[first : at + 1]):
        return slice(first, at + 1)
    # In "Saturday 10-2, closed Sunday", it belongs to the day after it.
    leads_on = at + 2 < len(run.tokens) and run.is_phrase(*run.tokens[at + 1 : at + 3])
    is_free = run.kind_at(at - 1) is not Kind.DAYS and not leads_on and run.kind_at(at + 1) is not Kind.EXCEPT
    if is_free and run.kind_at(at + 1) in markers and run.is_phrase(*run.tokens[at : at + 2]):
        return slice(at, at + 2)
    return None


def take_closed_parts(run: TokenRun) -> None:
    """Take out the part of the day in "closed Wednesday afternoons", and note it in the days' token."""
    for days, part in pairwise(run.tokens[:]):
        if days.kind is Kind.DAYS and part.kind in PARTS_OF_DAY and run.is_phrase(days, part):
            at = run.tokens.index(part)
            has_times = run.kind_at(at + 1) is Kind.PERIOD and run.is_phrase(part, run.tokens[at + 1])
            if not has_times and any(run.kind_at(near) in _CLOSING for near in range(at - CLAUSE_TOKENS, at + 2)):
                days.part, days.end = part.kind, part.end
                del run.tokens[at]


def take_labels(run: TokenRun) -> None:
    """Take out seasons, "kitchen", "lunch" and the like, and give the other tokens their scopes."""
    groups = [list(group) for _, group in groupby(run.tokens, key=lambda token: token.kind in LABELS)]
    standing, columns = HoursScope(), list[HoursScope]()
    for before, group, after in zip([[], *groups], groups, [*groups[1:], []], strict=False):
        if group[0].kind not in LABELS:
            for token in group:
                token.scope, token.columns = token.scope or standing, columns
            continue
        clause = _clause_ended_by(run, group[0], before, [*group[1:], *after])
        for token in clause:
            token.scope = (token.scope or standing).under(group[0])
        if not (labels := group[bool(clause) :]) or not after:
            continue
        scope = standing
        for label in labels:
            scope = scope.under(label)
        if after[0].kind in TIMES and run.is_phrase(labels[-1], after[0]):  # "(kitchen 12-9)" holds for its line only
            for token in run.lines(after)[0]:
                token.scope = scope
        else:
            columns = [standing.under(label) for label in labels if not run.share_line(label, after[0])]
            standing = scope
    run.tokens = [token for token in run.tokens if token.kind not in (*LABELS, Kind.BREAK)]


def _clause_ended_by(
    run: TokenRun, label: HoursToken, before: list[HoursToken], after: list[HoursToken]
) -> list[HoursToken]:
    """Return the tokens that a label qualifies from behind, as in "Mo-Fr 9-17 (April to October)"."""
    is_last = not after or not run.share_line(label, after[0]) or run.text[label.end : label.end + 1] == ")"
    line = [token for token in before if run.share_line(token, label)] if is_last else []
    closing = max((at for at, token in enumerate(line) if token.kind in _CLOSING), default=None)
    if closing is not None and run.is_phrase(*line[closing:], label) and line[closing + 1 :]:
        return line[closing:]  # "closed Mondays in winter"
    return line if any(token.period for token in line) else []


def take_exceptions(run: TokenRun) -> list[HoursToken]:
    """Take out "except Tuesdays", and return those days. Days that go on to have their own times stay in the run."""
    excepted: list[HoursToken] = []
    for word in [token for token in run.tokens if token.kind is Kind.EXCEPT]:
        at = run.tokens.index(word)
        end = at + 1
        while run.kind_at(end) is Kind.DAYS and run.is_phrase(*run.tokens[end - 1 : end + 1]):
            end += 1
        follows_times = any(token.period and run.share_line(token, word) for token in run.tokens[:at])
        if follows_times and run.kind_at(end) in TIMES and run.is_phrase(*run.tokens[end - 1 : end + 1]):
            end = at + 1
        excepted += run.tokens[at + 1 : end]
        if at and end > at + 1 and run.is_phrase(*run.tokens[at - 1 : at + 1]):
            run.tokens[at - 1].end = run.tokens[end - 1].end  # so that no gap is left in "daily except Tuesdays 9-5"
        del run.tokens[at:end]
    return excepted
