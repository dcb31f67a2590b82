"""Turn a region of the web into a database of things. Only the names in `__all__` are public."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from ontocrawl.errors import OntocrawlError
    from ontocrawl.lists import find_lists, learn_wrapper, load_wrapper

__version__ = "0.1.0"
__all__ = ["OntocrawlError", "find_lists", "learn_wrapper", "load_wrapper"]

# Imported on first use, so that `--help` and the reading workers start quickly.
_HOMES = {
    "OntocrawlError": "errors",
    "find_lists": "lists",
    "learn_wrapper": "lists",
    "load_wrapper": "lists",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'ontocrawl' has no attribute {name!r}")
    return getattr(import_module(f"ontocrawl.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
