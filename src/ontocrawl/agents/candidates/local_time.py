"""Timestamps that markup gives in UTC, brought to the day and the time of the place that the page speaks of."""

import re
from collections.abc import Iterator
from datetime import UTC, date, datetime, time, timedelta, timezone
from functools import cache
from importlib.resources import files
from itertools import chain
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from ontocrawl.agents.context import PageContext
from ontocrawl.late import late_compile
from ontocrawl.page.markup import Item
from ontocrawl.page.markup.properties import follow
from ontocrawl.text.folding import key
from ontocrawl.values import TYPES, Found
from ontocrawl.values.places import gazetteer

#: The offsets from UTC between which nearly all people live.
WESTMOST, EASTMOST = timedelta(hours=-10), timedelta(hours=13)
#: Zones differ from UTC by a multiple of this.
ZONE_STEP = timedelta(minutes=30)
#: The lines in which the page's own wording of a date is looked for.
MAX_LINES = 30
#: A line of this many characters is running text.
PROSE = 150

_UTC_TIMESTAMP = late_compile(r"\d{4}-?\d\d-?\d\d[T ]\d\d[\d:.]*(?:Z|[+-]00:?00)")
_ZONE_PATHS = ("timeZone", "eventSchedule.scheduleTimezone", "location.timeZone")
_ADDRESS_PATHS = ("location.address", "address", "location")


def local_timestamp(context: PageContext, item: Item | None, text: str, needs_time: bool = False) -> str:
    """Return a UTC timestamp in local time, or as its local day alone. Any other text is returned as it is.

    The zone is the one that the item states, or else follows from how the page words the same moment, or from the
    item's country. If nothing tells it, the timestamp stays, unless `needs_time`: then the result is empty.
    """
    try:
        moment = datetime.fromisoformat(text) if _UTC_TIMESTAMP.fullmatch(text) else None
    except ValueError:
        moment = None
    if moment is None or not date.min.year < moment.year < date.max.year:
        return text
    if zone := next(_stated_zones(item), None):
        return moment.astimezone(zone).isoformat()
    days = {(moment + offset).date() for offset in (WESTMOST, timedelta(), EASTMOST)}
    shown = [(day, found) for day in sorted(days) for found in _shown_dates(context, day)]
    if local := next(filter(None, (_same_moment(moment, day, found) for day, found in shown)), None):
        return local.isoformat()
    # At midnight sharp, a site has mostly put a bare day into a timestamp.
    in_country = {local.isoformat(): local.date() for local in _in_country(moment, item) if moment.time() != time()}
    # An article's running text and captions tell of other days than its own.
    is_event = item is not None and item.is_a("Event")
    shown_days = {day for day, found in shown if is_event or len(context.page.block_at(found.start).text) < PROSE}
    if len(in_country) == 1 and (not shown_days or not shown_days.isdisjoint(in_country.values())):
        return next(iter(in_country))
    if needs_time:
        return ""
    likely = [*in_country.values()] or [moment.date()]
    agreed = [day for day in likely if day in shown_days] or sorted(shown_days) or likely
    day = max(agreed, key=agreed.count)
    return text if day == moment.date() else day.isoformat()


def stated_country(address: Item) -> str | None:
    """Return the ISO 3166 code of a PostalAddress's country, which it may give as that code or by name."""
    name = next((value.text for _, value in follow(address, "addressCountry")), "")
    return name.upper() if name.upper() in _zone_names() else gazetteer.country(key(name))


def _shown_dates(context: PageContext, day: date) -> Iterator[Found]:
    """Yield the dates in the page's text that start or end on a day."""
    page, number = context.page, re.compile(rf"(?<!\d)0?{day.day}(?!\d)")
    blocks = dict.fromkeys(page.block_at(match.start()) for match in number.finditer(page.text))
    spellings = (day.isoformat(), f"-{day.isoformat()[4:]}")
    for block in list(blocks)[:MAX_LINES]:
        dates = context.values("date", block)
        yield from (found for found in dates if found.value["start"] in spellings or found.value["end"] in spellings)


def _same_moment(moment: datetime, day: date, shown: Found) -> datetime | None:
    """Return the moment in the zone in which it has the day and the time that the page shows, if there is one."""
    if not shown.value.get("time"):
        return None
    offset = datetime.combine(day, time.fromisoformat(shown.value["time"]), UTC) - moment.replace(
        second=0, microsecond=0
    )
    return moment.astimezone(timezone(offset)) if WESTMOST <= offset <= EASTMOST and not offset % ZONE_STEP else None


def _stated_zones(item: Item | None) -> Iterator[ZoneInfo]:
    names = (value.text for path in _ZONE_PATHS for _, value in (follow(item, path) if item else ()))
    return filter(None, (_zone(name) for name in names if "/" in name))


def _in_country(moment: datetime, item: Item | None) -> list[datetime]:
    """Return the moment in each zone of the country of the item's address."""
    addresses = [value for path in _ADDRESS_PATHS for _, value in (follow(item, path) if item else ())]
    stated = (stated_country(value.parts) for value in addresses if value.parts)
    read = (found.value["country"] for value in addresses for found in TYPES["postal_address"].in_text(value.text))
    if not (country := next(filter(None, chain(stated, read)), None)):
        return []
    return [moment.astimezone(zone) for zone in map(_zone, _zone_names().get(country, ())) if zone]


@cache
def _zone_names() -> dict[str, list[str]]:
    """Return the IANA zones of each country, by its ISO 3166 code."""
    names: dict[str, list[str]] = {}
    for line in files("tzdata").joinpath("zoneinfo", "zone.tab").read_text(encoding="utf-8").splitlines():
        if not line.startswith("#"):
            country, _, name, *_ = line.split("\t")
            names.setdefault(country, []).append(name)
    return names


def _zone(name: str) -> ZoneInfo | None:
    try:
        return ZoneInfo(name)
    except (ZoneInfoNotFoundError, ValueError, OSError):
        return None
