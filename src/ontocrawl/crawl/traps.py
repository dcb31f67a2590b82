"""URLs that show by their shape that they lead nowhere."""

from collections import Counter

from ontocrawl.fetch import Settings


def trap_in(url: str, settings: Settings) -> str | None:
    if len(url) > settings.url_length:
        return f"longer than {settings.url_length} characters (setting url_length)"
    segments = url.partition("?")[0].removesuffix("/").split("/")[3:]
    if len(segments) > settings.url_segments:
        return f"more than {settings.url_segments} path segments (setting url_segments)"
    if len(segments) - len(set(segments)) + 1 >= settings.segment_repeats:
        # Short numbers are spared, since /2011/11/11/11 is a date and an hour.
        names = Counter(segment for segment in segments if not (segment.isdigit() and len(segment) <= 2))
        if max(names.values(), default=0) >= settings.segment_repeats:
            return f"a path segment occurs {settings.segment_repeats} times (setting segment_repeats)"
    return None
