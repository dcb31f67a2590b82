"""The robot: it chooses URLs, has them fetched and read, and records what came of each."""

from typing import TYPE_CHECKING

from ontocrawl.late import late_names

if TYPE_CHECKING:
    from ontocrawl.crawl.archiving import write_warc
    from ontocrawl.crawl.commands import gather, refresh, reread
    from ontocrawl.crawl.inputs.settings_file import load_settings
    from ontocrawl.crawl.plan import Plan
    from ontocrawl.crawl.report import Progress, Report, Stop, Watcher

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
    "load_settings": "inputs.settings_file",
}


__getattr__ = late_names(__name__, _HOMES)
