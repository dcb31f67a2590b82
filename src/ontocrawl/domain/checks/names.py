"""Looks up the names that a domain's entries refer to, for its checks."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping

from ontocrawl.domain.problems import DomainProblem, Path, unknown
from ontocrawl.domain.schema import Spec
from ontocrawl.domain.tree import ancestry, slots_in_a_cycle


class Names:
    """Looks up the names that entries refer to.

    `declared` has the names in each section, also of entries too malformed to be in `spec`.
    """

    def __init__(self, spec: Spec, declared: Mapping[str, Collection[str]]) -> None:
        self.spec = spec
        self.declared = declared
        self.concepts_seen: set[str] = set()
        self._own_slots: dict[str, dict[str, str]] = defaultdict(dict)
        for full_name in declared["slots"]:
            owner, _, name = full_name.partition(".")
            if not (full_name in spec.slots and spec.slots[full_name].listed_on):  # which is no slot of one thing
                self._own_slots[owner][name] = full_name
        self._all_slots: dict[str | None, dict[str, str]] = {}
        self._cycles: dict[str, Collection[str]] = {}

    def _known(
        self, path: Path, kind: str, names: Iterable[str | None], known: Collection[str]
    ) -> Iterator[DomainProblem]:
        for place, name in enumerate(names):
            if name is not None and kind.startswith("concept"):
                self.concepts_seen.add(name)
            if name is not None and name not in known:
                yield unknown((*path, place), kind, name, known)

    def _concepts(self, path: Path, names: Iterable[str]) -> Iterator[DomainProblem]:
        return self._known(path, "concept", names, self.declared["concepts"])

    def _classes(self, path: Path, *names: str | None) -> Iterator[DomainProblem]:
        return self._known(path, "class", names, self.declared["classes"])

    def _slots_of(self, cls: str | None) -> dict[str, str]:
        """Return a class's slots, inherited ones too, and their full names."""
        if cls not in self._all_slots:
            line = ancestry(self.spec, cls)[::-1] if cls else ()
            self._all_slots[cls] = {name: full for owner in line for name, full in self._own_slots[owner].items()}
        return self._all_slots[cls]

    def _slots(self, path: Path, cls: str | None, names: Iterable[str | None]) -> Iterator[DomainProblem]:
        if cls is None or cls in self.spec.classes:
            yield from self._known(path, "slot", names, self._slots_of(cls))

    def _circular(self, cls: str) -> Collection[str]:
        if cls not in self._cycles:
            slots = self._slots_of(cls).items()
            self._cycles[cls] = slots_in_a_cycle(
                {n: self.spec.slots[full] for n, full in slots if full in self.spec.slots}
            )
        return self._cycles[cls]
