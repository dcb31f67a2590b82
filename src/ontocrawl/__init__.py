"""Turn a region of the web into a database of things. Only the names in `__all__` are public."""

from typing import TYPE_CHECKING

from ontocrawl.late import late_names

if TYPE_CHECKING:
    from ontocrawl.api import gather, refresh, reread
    from ontocrawl.errors import OntocrawlError
    from ontocrawl.extraction.call import extract
    from ontocrawl.lists import find_lists, learn_wrapper, load_wrapper
    from ontocrawl.mediator import KnowledgeBase

__version__ = "0.1.0"
__all__ = [
    "KnowledgeBase",
    "OntocrawlError",
    "extract",
    "find_lists",
    "gather",
    "learn_wrapper",
    "load_wrapper",
    "refresh",
    "reread",
]

# Imported on first use, so that `--help` and the reading workers start quickly.
_HOMES = {
    "KnowledgeBase": "mediator",
    "OntocrawlError": "errors",
    "extract": "extraction.call",
    **dict.fromkeys(("gather", "refresh", "reread"), "api"),
    **dict.fromkeys(("find_lists", "learn_wrapper", "load_wrapper"), "lists"),
}


__getattr__ = late_names(__name__, _HOMES)


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
