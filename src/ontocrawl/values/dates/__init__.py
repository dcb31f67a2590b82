"""Dates, times of day and durations."""

from ontocrawl.values.dates.days import complete, date_key, find_dates

__all__ = ["complete", "date_key", "find_dates"]
