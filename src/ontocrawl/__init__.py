"""Turn a region of the web into a database of things. Only the names in `__all__` are public."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from ontocrawl.api import gather, refresh, reread
    from ontocrawl.errors import OntocrawlError
    from ontocrawl.lists import find_lists, learn_wrapper, load_wrapper
    from ontocrawl.mediator import KnowledgeBase

__version__ = "0.1.0"
__all__ = [
    "KnowledgeBase",
    "OntocrawlError",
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
    **dict.fromkeys(("gather", "refresh", "reread"), "api"),
    **dict.fromkeys(("find_lists", "learn_wrapper", "load_wrapper"), "lists"),
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'ontocrawl' has no attribute {name!r}")
    return getattr(import_module(f"ontocrawl.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
