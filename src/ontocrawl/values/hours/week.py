"""Lays rules over each other to make a week, and writes it in OpenStreetMap's notation."""

from collections.abc import Iterator
from itertools import combinations, groupby

from ontocrawl.values.found import Found
from ontocrawl.values.hours.periods import NOON, OpeningPeriod
from ontocrawl.values.hours.rules import HoursRule, rules_of
from ontocrawl.values.hours.tokenizer import runs_in
from ontocrawl.values.hours.vocabulary import WEEK, Kind
from ontocrawl.values.locales import ascii_digits

#: How far the hours of a single day are trusted; they may be an event's.
ONE_DAY = 0.6
#: The minute that parts a day's first opening, in the morning or for lunch, from its second.
EARLY_AFTERNOON = NOON + 60
#: A first opening has ended by this minute, or else it lasts all day.
LATE_AFTERNOON = NOON + 4 * 60


def find_hours(text: str) -> list[Found]:
    """Return each timetable in a text. Public holidays, single dates and hours that conflict are left out."""
    text, found = ascii_digits(text), list[Found]()
    for run in runs_in(text):
        rules = [rule for rule in rules_of(run) if rule.days]
        own = [rule for rule in rules if not rule.scope.is_service]
        for timetable in _timetables(own if any(rule.periods for rule in own) else rules):
            found += filter(None, [_found(timetable)])
    return found


def _timetables(rules: list[HoursRule]) -> Iterator[list[HoursRule]]:
    """Cut rules where days are given other times anew, as for a second branch."""
    current: list[HoursRule] = []
    for rule in rules:
        if any(_conflict(rule, earlier) for earlier in current):
            yield current
            current = []
        current.append(rule)
    if current:
        yield current


def _conflict(rule: HoursRule, earlier: HoursRule) -> bool:
    is_elsewhere = rule.scope.season != earlier.scope.season or rule.start == earlier.start
    is_amendment = rule.days < earlier.days or (rule.days > earlier.days and len(rule.days) == len(WEEK))
    if is_elsewhere or rule.days.isdisjoint(earlier.days) or (is_amendment and rule.scope == earlier.scope):
        return False
    stated = [period for period in rule.periods if period.opens is not None]
    return any(period.overlaps(other) for period in stated for other in earlier.periods)


def _found(rules: list[HoursRule]) -> Found | None:
    # A season that only closes days can be written if it has months.
    seasons = dict.fromkeys(rule.scope.season for rule in rules if rule.periods or rule.scope.season[:1].isalpha())
    weeks: dict[str, dict[int, list[OpeningPeriod]]] = {}
    for season in sorted(seasons, key=bool):
        # What is closed under no season is closed in all.
        own = [rule for rule in rules if rule.scope.season == season or not (rule.scope.season or rule.periods)]
        if (week := _week(own)) is None:
            return None
        if any(week.values()) or (week and weeks):
            weeks[season] = week
    is_single_day = len({day for week in weeks.values() for day in week}) == 1
    if not weeks or (is_single_day and all(rule.is_bare for rule in rules if rule.periods)):
        return None
    if len(weeks) == 1 and next(iter(weeks)).startswith('"'):
        weeks = {"": next(iter(weeks.values()))}
    # A later rule replaces an earlier one after ";", so seasons that have no months are given as alternatives.
    separator = " || " if any(season.startswith('"') for season in weeks) else "; "
    value = separator.join(_written(week, season) for season, week in weeks.items())
    start, end = min(rule.start for rule in rules), max(rule.end for rule in rules)
    return Found(start, end, value, ONE_DAY if is_single_day else 1.0)


def _week(rules: list[HoursRule]) -> dict[int, list[OpeningPeriod]] | None:
    """Return the periods of each day that the rules speak of, or None if they conflict. A closed day has none."""
    week: dict[int, list[OpeningPeriod]] = {}
    for day in range(len(WEEK)):
        # The rule that names fewer days is the exception, wherever it stands.
        own = sorted((rule for rule in rules if day in rule.days), key=lambda rule: (not rule.periods, -len(rule.days)))
        periods = _day(own)
        if periods is None:
            continue
        periods = [
            period for period in periods if not any(other != period and other.covers(period) for other in periods)
        ]
        if any(first.overlaps(second) for first, second in combinations(set(periods), 2)):
            return None
        for pause in (pause for rule in own for pause in rule.breaks):
            periods = [piece for period in periods for piece in _without(period, pause)]
        week[day] = _joined(periods)
    return week


def _day(rules: list[HoursRule]) -> list[OpeningPeriod] | None:
    """Return one day's periods under its rules, the general ones first, or None if they leave it open."""
    periods: list[OpeningPeriod] | None = None
    last: HoursRule | None = None
    for rule in rules:
        stated = [period for period in rule.periods if period.opens is not None]
        if stated:
            is_exception = last is not None and last.scope == rule.scope and rule.days < last.days
            replaces = is_exception and any(period.overlaps(other) for period in stated for other in periods or ())
            if replaces and periods and stated[-1].closes is None:  # "Sundays from noon"
                stated[-1] = OpeningPeriod(stated[-1].opens, periods[-1].closes)
            periods, last = [*(() if replaces else periods or ()), *stated], rule
        elif rule.periods:  # "Thursdays until 9 pm"
            periods = periods and [*periods[:-1], _closing_at(periods[-1], rule.periods[-1])]
        elif rule.part:
            periods = _other_part(periods, rule.part)
        elif not rule.breaks and not _is_other_column(rule, last):
            periods = []
    return periods


def _is_other_column(closed: HoursRule, opened: HoursRule | None) -> bool:
    """Return whether "closed" is said of lunch, say, where the day has times for dinner."""
    return (
        opened is not None
        and opened.scope != closed.scope
        and (closed.start <= opened.start or closed.days == opened.days)
    )


def _closing_at(period: OpeningPeriod, until: OpeningPeriod) -> OpeningPeriod:
    opens, closes = period.span[0], until.span[1]
    return OpeningPeriod(opens, closes if closes > opens else closes + 2 * NOON)


def _other_part(periods: list[OpeningPeriod] | None, closed: Kind) -> list[OpeningPeriod] | None:
    """Return the periods outside a part of the day, or None if one lasts all day and so has no known end."""
    if not periods or any(period.span[0] < EARLY_AFTERNOON and period.span[1] > LATE_AFTERNOON for period in periods):
        return None
    return [period for period in periods if (period.span[0] < EARLY_AFTERNOON) != (closed is Kind.MORNING)]


def _without(period: OpeningPeriod, pause: OpeningPeriod) -> list[OpeningPeriod]:
    return (
        [OpeningPeriod(period.opens, pause.opens), OpeningPeriod(pause.closes, period.closes)]
        if period.surrounds(pause)
        else [period]
    )


def _joined(periods: list[OpeningPeriod]) -> list[OpeningPeriod]:
    """Return periods in order, with those that follow each other without a pause as one."""
    joined: list[OpeningPeriod] = []
    for period in sorted(set(periods), key=lambda period: period.span):
        opens = joined.pop().opens if joined and joined[-1].closes == period.opens else period.opens
        joined.append(OpeningPeriod(opens, period.closes))
    return joined


def _written(week: dict[int, list[OpeningPeriod]], season: str) -> str:
    rules = []
    for periods, group in groupby(range(len(WEEK)), key=week.get):
        names = [WEEK[day] for day in group]
        if periods is not None:
            rule = f"{'-'.join(dict.fromkeys((names[0], names[-1])))} {','.join(map(str, periods)) or 'off'}"
            rules.append(f"{rule} {season}" if season.startswith('"') else f"{season} {rule}".lstrip())
    return "; ".join(rules)
