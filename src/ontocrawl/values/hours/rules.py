"""Turns a run of tokens into rules, each of which gives some days their times."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from ontocrawl.values.hours.pairing import DayTimes, pair_days
from ontocrawl.values.hours.periods import OpeningPeriod
from ontocrawl.values.hours.qualifiers import HoursBreak, take_breaks, take_closed_parts, take_exceptions, take_labels
from ontocrawl.values.hours.run import HoursScope, HoursToken, TokenRun
from ontocrawl.values.hours.vocabulary import EVERY_DAY, Kind


@dataclass(slots=True)
class HoursRule:
    """Days with their periods. Without periods or breaks they are closed: all day, or in the `part` of it."""

    start: int
    end: int
    days: frozenset[int]
    periods: list[OpeningPeriod]
    scope: HoursScope
    breaks: list[OpeningPeriod] = field(default_factory=list)
    part: Kind | None = None
    is_bare: bool = False


def rules_of(run: TokenRun) -> list[HoursRule]:
    """Return a run's rules in the order of the text. The run loses its qualifying words."""
    breaks = take_breaks(run)
    take_closed_parts(run)
    take_labels(run)
    closed = [_closed(days, days.start, days.end, days.scope) for days in take_exceptions(run)]
    rules = [rule for pair in pair_days(run) for rule in _paired(run, pair)]
    if any(rule.days for rule in (*rules, *closed)) and not any(rule.periods for rule in rules):
        rules += _on_other_days(run)
    for pause in breaks:
        _add_break(run, rules, pause)
    return sorted([*rules, *closed], key=lambda rule: rule.end)


def _closed(days: HoursToken, start: int, end: int, scope: HoursScope | None) -> HoursRule:
    return HoursRule(start, end, days.days, [], scope or HoursScope(), part=days.part)


def _paired(run: TokenRun, pair: DayTimes) -> Iterator[HoursRule]:
    """Yield a rule for each scope among some days' times, as there are two in a row under two seasons."""
    days, times = pair
    cells, columns = run.lines(times), times[0].columns
    if 1 < len(cells) <= len(columns) and len({token.scope for token in times}) == 1:
        for cell, scope in zip(cells, columns[-len(cells) :], strict=True):
            for token in cell:
                token.scope = scope
    start, end = min(days[0].start, times[0].start), max(days[-1].end, times[-1].end)
    for own_scope in dict.fromkeys(token.scope for token in times):
        own = [token for token in times if token.scope == own_scope]
        if periods := [token.period for token in own if token.period]:
            named = frozenset(day for token in days for day in token.days)
            is_bare = all(token.is_bare for token in own if token.period)
            yield HoursRule(start, end, named, periods, own_scope or HoursScope(), is_bare=is_bare)
        elif any(token.kind is Kind.CLOSED for token in own):
            yield from (_closed(token, start, end, own_scope) for token in days)


def _on_other_days(run: TokenRun) -> Iterator[HoursRule]:
    """Yield the rule that "11 am-10 pm, closed Tuesdays" implies: times without days hold for all the others."""
    times = [token for token in run.tokens if token.period and token.period.opens is not None and not token.is_bare]
    named_once = all(
        Kind.CLOSED in (run.kind_at(at - 1), run.kind_at(at + 1)) or run.kind_at(at - 1) is Kind.DAYS
        for at, token in enumerate(run.tokens)
        if token.kind is Kind.DAYS
    )
    if times and named_once:
        everyday = HoursToken(Kind.DAYS, times[0].start, times[0].start, days=EVERY_DAY)
        yield from _paired(run, DayTimes([everyday], times))


def _add_break(run: TokenRun, rules: list[HoursRule], pause: HoursBreak) -> None:
    """Add a break to the rule on whose line it stands, or else to all."""
    if pause.days is not None:
        rules.append(HoursRule(pause.start, pause.end, pause.days, [], HoursScope(), [pause.period]))
        return
    opened = [rule for rule in rules if rule.periods]
    last = next((rule for rule in reversed(opened) if rule.start < pause.start), None)
    for rule in [last] if last and "\n" not in run.text[last.end : pause.start] else opened:
        rule.breaks.append(pause.period)
    if last:
        last.end = max(last.end, pause.end)
