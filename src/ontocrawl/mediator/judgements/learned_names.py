"""Takes a forgotten name out of the rules that `discover` saved: in the database's domain, and in its files."""

import json
from collections.abc import Collection, Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from sqlalchemy import Connection

from ontocrawl.agents.learned.entries import mark_of
from ontocrawl.domain import Domain
from ontocrawl.errors import OntocrawlError
from ontocrawl.files import replace_file
from ontocrawl.mediator.row_values import listed
from ontocrawl.sheets import read_text
from ontocrawl.store.access.discoveries import DISCOVERED, file_name
from ontocrawl.store.meta import set_meta
from ontocrawl.values import key
from ontocrawl.values.lexicon import is_common_word
from ontocrawl.yaml_files import dump_yaml, parse_yaml

#: The width of a rules file, in which a list of words stays on one line.
WIDTH = 400


def unlearn(
    connection: Connection, domain: Domain, classes: Collection[str], names: Collection[str], *, bar: bool
) -> tuple[Path, ...]:
    """Take names out of the saved rules of some classes, and return the files that could not be changed.

    With `bar`, hashes of the names stay, and keep the rules from finding them again.
    """
    if not names:
        return ()
    spec = json.loads(domain.source.spec)
    if _unlearn(spec, classes, names, bar):
        set_meta(connection, "domain", replace(domain.source, spec=json.dumps(spec)).to_json())
    folder, failed = Path(domain.name), []
    for path in sorted(folder.glob(file_name("*"))) if folder.is_absolute() else ():
        try:
            if _unlearn(document := parse_yaml(path, read_text(path)), classes, names, bar):
                replace_file(path, dump_yaml(document, WIDTH).encode(errors="replace"))
        except (OSError, OntocrawlError, AttributeError, TypeError):  # the last two: it is no domain file
            failed.append(path)
    return tuple(failed)


def _unlearn(document: Any, classes: Collection[str], names: Collection[str], bar: bool) -> bool:
    """Take the names out of a domain's data in place. Return whether it had any rules."""
    keys = set(map(key, names))
    words = {word for name in keys for word in name.split() if len(word) > 2 and not is_common_word(word)}
    found = list(_learned(document, classes))
    for learned in found:
        for part in {"list_with", "rejected"} & learned.keys():
            learned[part] = [name for name in listed(learned[part]) if key(str(name)) not in keys]
        for part in {"leading", "completing"} & learned.keys():
            learned[part] = {rule: p for rule, p in learned[part].items() if words.isdisjoint(key(rule).split())}
        if bar:
            learned["forgotten"] = sorted({*map(str, listed(learned.get("forgotten", []))), *map(mark_of, names)})
    return bool(found)


def _learned(document: Any, classes: Collection[str]) -> Iterator[Any]:
    slots = document.get("slots", {})
    for cls in classes:
        templates = slots.get(f"{cls}.{DISCOVERED}", {}).get("find", ())
        yield from (template["learned"] for template in templates if template.get("learned"))
