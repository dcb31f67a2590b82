"""The robot: it chooses URLs, has them fetched and read, and records what came of each."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from ontocrawl.crawl.archiving import write_warc
    from ontocrawl.crawl.commands import gather, refresh, reread
    from ontocrawl.crawl.plan import Plan
    from ontocrawl.crawl.report import Progress, Report, Stop, Watcher
    from ontocrawl.crawl.settings_file import load_settings

__all__ = [
    "Plan",
    "Progress",
    "Report",
    "Stop",
    "Watcher",
    "gather",
    "load_settings",
    "refresh",
    "reread",
    "write_warc",
]

# Imported on first use, since a reading worker needs none of them.
_HOMES = {
    **dict.fromkeys(("gather", "refresh", "reread"), "commands"),
    **dict.fromkeys(("Progress", "Report", "Stop", "Watcher"), "report"),
    "Plan": "plan",
    "write_warc": "archiving",
    "load_settings": "settings_file",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
