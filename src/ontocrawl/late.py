"""Names and table entries that are imported on first use, so that a command pays only for what it needs."""

from collections import UserDict
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from importlib import import_module
from typing import Any, TypeVar

T = TypeVar("T")


def late_names(package: str, homes: Mapping[str, str]) -> Callable[[str], Any]:
    """Return the `__getattr__` of a package. `homes` gives each name's module within it."""

    def find(name: str) -> Any:
        if name not in homes:
            raise AttributeError(f"module {package!r} has no attribute {name!r}")
        return getattr(import_module(f"{package}.{homes[name]}"), name)

    return find


@dataclass(frozen=True, slots=True)
class _Deferred:
    load: Callable[[str], Any]


class LateTable(UserDict[str, T]):
    """A dictionary with entries that are loaded when their value is first read. Listing the keys loads nothing."""

    data: dict[str, Any]

    def defer(self, names: Iterable[str], load: Callable[[str], T]) -> None:
        """Add entries whose values are `load(name)`."""
        self.data |= dict.fromkeys(names, _Deferred(load))

    def __getitem__(self, name: str) -> T:
        if isinstance(self.data[name], _Deferred):
            self.data[name] = self.data[name].load(name)
        value: T = self.data[name]
        return value
