"""The instant that a day, a time and a zone stand for."""

from datetime import UTC, datetime, tzinfo
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from ontocrawl.text.word_lists import word_table
from ontocrawl.values.locales import WORDS

#: "Anywhere on Earth": a day lasts until it has ended in every zone.
ANYWHERE = "AoE"


def instant_of(day: str, time: str, zone: str, country: str | None = None) -> datetime | None:
    """Return a local time in UTC, or None if its zone is unknown. `country` settles codes such as CST and IST."""
    local = time_zone(zone, country)
    return datetime.fromisoformat(f"{day}T{time}").replace(tzinfo=local).astimezone(UTC) if local else None


def time_zone(zone: str, country: str | None = None) -> tzinfo | None:
    """Return the zone for a code, an offset such as `UTC+02:00` or an IANA name, or None if there is none."""
    codes = word_table(WORDS, "zone_offsets")
    name = codes.get(f"{zone} {country}") or codes.get(zone, zone)
    try:
        return datetime.strptime(name, "UTC%z").tzinfo if name.startswith("UTC") else ZoneInfo(name)
    except (ValueError, OSError, ZoneInfoNotFoundError):
        return None
