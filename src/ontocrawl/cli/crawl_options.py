"""The options of the commands that fetch or read pages, and how their values are read."""

import math
import re
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from ontocrawl.errors import OntocrawlError

if TYPE_CHECKING:
    from ontocrawl.fetch import Settings

Agents = Annotated[str | None, typer.Option(metavar="NAME,...", help="Run only these agents.")]
MaxTime = Annotated[str | None, typer.Option(metavar="TIME", help="Stop after this long, such as 90s, 10m or 2h.")]
Archive = Annotated[Path | None, typer.Option(metavar="WARC", help="An archive that stands in for the web.")]
Delay = Annotated[float | None, typer.Option(metavar="SECONDS", help="The least pause per host. Default: 1.")]
Timeout = Annotated[float | None, typer.Option(metavar="SECONDS", help="The longest request. Default: 60.")]
Contact = Annotated[str | None, typer.Option(metavar="URL|EMAIL", help="Who to tell sites is crawling them.")]
AllowPrivate = Annotated[
    bool, typer.Option("--allow-private", help="Allow private and loopback addresses that no seed names.")
]
SettingsFile = Annotated[
    Path | None, typer.Option(metavar="FILE", help="A YAML file of limits, and of budgets and headers for sites.")
]
NoSiteLearning = Annotated[bool, typer.Option("--no-site-learning", help="Judge each page alone, for comparison.")]
Workers = Annotated[int | None, typer.Option(metavar="N", help="Reading processes. Default: one a core, up to 8.")]
Cluster = Annotated[
    str | None, typer.Option(metavar="ADDRESS", help="A Dask scheduler, whose workers will fetch and read.")
]

_DURATION = re.compile(r"(\d+(?:\.\d+)?)\s*(?:(s)(?:ec(?:ond)?s?)?|(m)(?:in(?:ute)?s?)?|(h)(?:ours?)?|(d)(?:ays?)?)?")
_SECONDS = {None: 1, "s": 1, "m": 60, "h": 3600, "d": 86400}


def seconds(option: str, text: str | None) -> float | None:
    if text is None:
        return None
    found = _DURATION.fullmatch(text.strip().lower())
    if found is None:
        raise OntocrawlError(f'{option} takes a time such as 90s, 10m, 2h or 7d, not "{text}"')
    return float(found[1]) * _SECONDS[next(filter(None, found.groups()[1:]), None)]


def names(*lists: str | None) -> list[str]:
    return [name.strip() for listed in lists for name in (listed or "").split(",") if name.strip()]


def settings(
    file: Path | None, delay: float | None = None, timeout: float | None = None, contact: str | None = None
) -> "Settings":
    """Return the settings of the file, overridden by the options. Raise OntocrawlError if one is out of range."""
    from ontocrawl.crawl import load_settings
    from ontocrawl.fetch import Settings

    if delay is not None and not 0 <= delay < math.inf:
        raise OntocrawlError("--delay takes a number of seconds, from 0")
    if timeout is not None and not 0 < timeout < math.inf:
        raise OntocrawlError("--timeout takes a number of seconds, above 0")
    if contact and not contact.isprintable():
        raise OntocrawlError("--contact takes one line of text")
    given: dict[str, Any] = {"delay": delay, "timeout": timeout, "contact": contact}
    chosen = {name: value for name, value in given.items() if value is not None}
    return replace(load_settings(file) if file else Settings(), **chosen)
