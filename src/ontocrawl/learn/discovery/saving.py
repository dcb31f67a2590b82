"""Write what the loop learned as a file of a domain, which imports the domain that it builds on."""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from ruamel.yaml.comments import CommentedSeq

from ontocrawl.domain import Domain, load_domain
from ontocrawl.domain.schema import FORMAT, SITE
from ontocrawl.errors import OntocrawlError
from ontocrawl.files import replace_file
from ontocrawl.learn.discovery.knowledge import Strategy
from ontocrawl.learn.discovery.loop import DiscoveryLoop
from ontocrawl.mediator.judgements.learned_names import WIDTH
from ontocrawl.settle.mentions.of_wholes import LINK_SLOT
from ontocrawl.sheets import read_text
from ontocrawl.store.access.discoveries import DISCOVERED, file_name, wording
from ontocrawl.yaml_files import dump_yaml, parse_yaml

WEIGHTS = {Strategy.EXAMPLE: 5.0, Strategy.LIST: 4.5, Strategy.CAPTION: 4.0, Strategy.PHRASE: 3.5}
#: The known values that a domain keeps, so as to recognise their lists on other sites.
MOST_KNOWN = 1000
ONE_LINE = 100

_ONLY_NAMED = "Pages only name these things. This case stands in for the default ones, and decides nothing."
_HEADER = "# Written by `ontocrawl discover`, which replaces this file. Your own entries go in another beside it.\n"


class RulesFile:
    """The file for one class. `base` is the database's domain, which may be this very folder."""

    def __init__(self, folder: Path, cls: str, base: Domain) -> None:
        self.folder, self.path = folder, folder / file_name(cls)
        self._cls, self._base = cls, base
        if folder.exists() and not folder.is_dir():
            raise OntocrawlError(f"{folder} is a file; --out takes a folder")
        if Path(base.name).is_absolute() and not Path(base.name).exists():
            raise OntocrawlError(f"{base.name}, the database's domain, is gone; name another with `reread --domain`")

    def write(self, loop: DiscoveryLoop, rejected: Sequence[str]) -> None:
        """Write the file. Take it back if it makes the domain unsound."""
        text = dump_yaml(_styled(self._document(loop, rejected)), WIDTH)
        former = self.path.read_bytes() if self.path.is_file() else None
        try:
            self.folder.mkdir(parents=True, exist_ok=True)
            replace_file(self.path, (_HEADER + text).encode(errors="replace"))
            load_domain(self.folder.resolve())
        except OSError as error:
            raise OntocrawlError(f"cannot write {self.path}: {error.strerror}") from error
        except OntocrawlError as error:
            self.path.unlink() if former is None else replace_file(self.path, former)
            raise OntocrawlError(
                f"the rules can't join the domain in {self.folder}; try another --out\n{error}"
            ) from error

    def _document(self, loop: DiscoveryLoop, rejected: Sequence[str]) -> dict[str, Any]:
        document = {"format": FORMAT, **self._foundation(loop.known.kind)}
        slot: dict[str, Any] = {"type": loop.known.kind, "many": True, "listed_on": "any"}
        slot["find"] = list(_templates(loop, rejected))
        document["slots"] = {**document.get("slots", {}), f"{self._cls}.{DISCOVERED}": slot}
        return document

    def _foundation(self, kind: str) -> dict[str, Any]:
        """Return the import, and what the class lacks. Where the folder is the base, an earlier run has them."""
        base, cls = self._base, self._cls
        is_own = Path(base.name) == self.folder.resolve()
        if is_own and self.path.is_file():
            return {part: entry for part, entry in self._former().items() if part != "format"}
        name = os.path.relpath(base.name, self.folder.resolve()) if Path(base.name).is_absolute() else base.name
        parts: dict[str, Any] = {} if is_own else {"imports": [name]}
        if cls not in base.classes:
            return parts | _new_class(cls, kind)
        known_by: tuple[tuple[str, ...], ...] = base.inherited(cls, "known_by", ())
        if not (is_own or {"name", SITE} in map(set, known_by)):
            parts["classes"] = {cls: {"known_by": [*map(list, known_by), ["name", SITE]]}}
        return parts if "name" in base.slots(cls) else parts | {"slots": {f"{cls}.name": {"type": kind}}}

    def _former(self) -> dict[str, Any]:
        document = parse_yaml(self.path, read_text(self.path))
        if not isinstance(document, dict) or not isinstance(document.get("slots", {}), dict):
            raise OntocrawlError(f"{self.path} is no domain file any more; `ontocrawl domain check` says why")
        return document


def _new_class(cls: str, kind: str) -> dict[str, Any]:
    # People have namesakes, so a name alone is no proof.
    same = {"known_by": [["name", SITE], ["name"]]} if kind == "person_name" else {"identified_by": [["name"]]}
    # A class without a case gets default ones, which would take the pages of its lists for its things.
    case = {"description": _ONLY_NAMED, "gives": {"role": "list", "class": cls}, "weight": 0}
    return {
        "classes": {cls: {**same, "show": ["name", LINK_SLOT]}},
        "cases": {f"{DISCOVERED}_{cls}": case},
        "slots": {f"{cls}.name": {"type": kind, "find": []}, f"{cls}.{LINK_SLOT}": {"type": "url", "find": []}},
    }


def _styled(node: Any) -> Any:
    """Return the data with each list of words on one line, as people write them."""
    if isinstance(node, dict):
        return {name: _styled(value) for name, value in node.items()}
    if not isinstance(node, list):
        return node
    sequence = CommentedSeq(map(_styled, node))
    if not any(isinstance(entry, dict) for entry in node) and len(str(node)) < ONE_LINE:
        sequence.fa.set_flow_style()
    return sequence


def _templates(loop: DiscoveryLoop, rejected: Sequence[str]) -> Iterator[dict[str, Any]]:
    def template(strategy: Strategy, cycle: int, reason: str, **learned: Any) -> dict[str, Any]:
        refused = {"rejected": list(rejected), "forgotten": sorted(loop.known.rejected.marks)}
        learned |= {name: names for name, names in refused.items() if names}
        return {"says": wording(strategy, cycle, reason), "weight": WEIGHTS[strategy], "learned": learned}

    if len(teachers := list(loop.known.teaching.values())[:MOST_KNOWN]) > 1:
        yield template(Strategy.LIST, loop.cycles, "listed with known values", list_with=teachers)
    cited = {"cited": True} if loop.captions.wanted.cited else {}
    for word, cycle in loop.captions.words.items():
        yield template(Strategy.CAPTION, cycle, f'in a list called "{word}"', list_called=[word], **cited)
    if (tagger := loop.phrasing.proven).leading:
        leading, completing = (
            {str(rule): rules[rule] for rule in sorted(rules, key=lambda rule: (-rules[rule], rule))}
            for rules in (tagger.leading, tagger.completing)
        )
        rules = {"leading": leading, "completing": completing, "shapes": dict(tagger.shapes), "longest": tagger.longest}
        yield template(Strategy.PHRASE, loop.phrasing.cycle, "found by token rules", **rules)
