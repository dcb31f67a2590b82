"""Opening hours, on one line or several. A value is in OpenStreetMap's notation: `Mo-Fr 09:00-17:30; Su off`."""

from ontocrawl.values.hours.on_page import hours_in
from ontocrawl.values.hours.week import find_hours

__all__ = ["find_hours", "hours_in"]
