"""Names, table entries and patterns that are made on first use, so that a command pays only for what it needs."""

import re
from collections import UserDict
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from importlib import import_module
from typing import Any, AnyStr, TypeVar, cast

K = TypeVar("K")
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


class LazyDict(dict[K, T]):
    """A dictionary that fills in `make(key)` when a key is first indexed. After that it costs no Python call."""

    __slots__ = ("_make",)

    def __init__(self, make: Callable[[K], T]) -> None:
        self._make = make

    def __missing__(self, key: K) -> T:
        value = self[key] = self._make(key)
        return value


class _LatePattern:
    def __init__(self, pattern: str | bytes, flags: int) -> None:
        self.pattern, self._flags = pattern, flags

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        if "_compiled" not in vars(self):
            self._compiled = re.compile(self.pattern, self._flags)
        setattr(self, name, value := getattr(self._compiled, name))
        return value


def late_compile(pattern: AnyStr, flags: int = 0) -> re.Pattern[AnyStr]:
    """Return a regular expression that is compiled when one of its methods is first used.

    It is for all patterns at a module's top level. The functions of `re` don't accept it: call its methods.
    """
    return cast("re.Pattern[AnyStr]", _LatePattern(pattern, flags))
