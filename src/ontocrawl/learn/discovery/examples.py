"""What the loop starts from: the names that the user gave, now and before, or else the database's own things."""

from collections.abc import Sequence
from dataclasses import dataclass
from heapq import nlargest

from sqlalchemy import Connection

from ontocrawl.agents.learned.kinds import MOST_CHARACTERS, kind_of
from ontocrawl.domain import Domain
from ontocrawl.domain.checks.references import RESERVED_CLASSES
from ontocrawl.errors import OntocrawlError
from ontocrawl.learn.judged import judged_names
from ontocrawl.settle.mentions.of_wholes import is_discovered
from ontocrawl.store.access.discoveries import names_given
from ontocrawl.store.access.entities import entities_of
from ontocrawl.store.access.mentions import mentions_of
from ontocrawl.values import key

#: The most names that can be given for a class, and the most entities that stand in for them.
MOST_EXAMPLES = 1000
LONGEST_EXAMPLE = 2 * MOST_CHARACTERS


@dataclass(frozen=True, slots=True)
class Start:
    """The names that a run of the loop begins with."""

    cls: str
    #: The value type of its names.
    kind: str
    given: list[str]
    rejected: list[str]
    #: The given names, or where there are none, those of the database's entities.
    examples: list[str]
    #: The rejected names, and those that judgements call wrong.
    unwanted: list[str]


def class_named(name: str, domain: Domain) -> str:
    """Return the domain's class, or the name for a new one."""
    try:
        return domain.require_class(name)
    except OntocrawlError:
        cls = "_".join(name.lower().replace("-", " ").split())
    if cls in RESERVED_CLASSES:
        raise OntocrawlError(f'"{name}" can\'t name a class, since `export {cls}` means something else')
    if not cls.isidentifier() or len(cls) > MOST_CHARACTERS // 2:
        raise OntocrawlError(f'"{name}" can\'t name a class; use a few letters, digits and underscores')
    return cls


def start_of(connection: Connection, domain: Domain, cls: str, examples: Sequence[str], reject: Sequence[str]) -> Start:
    """Return the names to begin with. What is said now overrides what was said of the same name before."""
    wanted, unwanted = _by_key(examples, "--example"), _by_key(reject, "--reject")
    if both := [wanted[name] for name in wanted if name in unwanted]:
        raise OntocrawlError(f'"{both[0]}" is given both as an example and to be rejected; keep one')
    earlier, refused = (_by_key(names_given(connection, cls, flag), "--example") for flag in (False, True))
    given = [name for k, name in sorted((earlier | wanted).items()) if k not in unwanted]
    rejected = [name for k, name in sorted((refused | unwanted).items()) if k not in wanted]
    if max(len(given), len(rejected)) > MOST_EXAMPLES:
        raise OntocrawlError(f"a class can have at most {MOST_EXAMPLES} examples, and as many rejected names")
    right, wrong = judged_names(connection, domain, cls)
    barred = {key(name): name for name in (*wrong, *rejected) if key(name) not in map(key, given)}
    known = (*(given or _entity_names(connection, domain, cls)), *(n for n in right if len(n) <= LONGEST_EXAMPLE))
    names = list({key(name): name for name in known if key(name) not in barred}.values())
    if cls not in domain.classes and not given:
        domain.require_class(cls)  # more likely misspelled than new
    if len(names) < 2 and not unwanted:
        raise OntocrawlError(f'give two or more things of the class "{cls}", as the pages name them, with --example')
    slot = domain.slots(cls).get("name") if cls in domain.classes else None
    if slot and (slot.target or slot.kind.parts or slot.type == "choice"):
        raise OntocrawlError(f'the slot "{cls}.name" holds no plain name, so its things can\'t be discovered')
    return Start(cls, slot.type if slot else kind_of(names), given, rejected, names, list(barred.values()))


def _by_key(names: Sequence[str], option: str) -> dict[str, str]:
    tidied = [" ".join("".join(c for c in name if c.isprintable() or c.isspace()).split()) for name in names]
    for name in tidied:
        if not key(name) or len(name) > LONGEST_EXAMPLE:
            raise OntocrawlError(f'{option} takes a name of up to {LONGEST_EXAMPLE} characters, not "{name[:40]}"')
    return {key(name): name for name in tidied}


def _entity_names(connection: Connection, domain: Domain, cls: str) -> list[str]:
    """Return the most confident names. What only `discover` found is left out, or it would confirm itself."""
    named = (entity for entity in entities_of(connection, domain.subclasses(cls)) if entity.name)
    best = nlargest(10 * MOST_EXAMPLES, named, key=lambda entity: entity.confidence)
    founded = {m.entity for m in mentions_of(connection, [entity.id for entity in best]) if not is_discovered(m)}
    names = {key(entity.name): entity.name for entity in best if entity.name and entity.id in founded}
    return [name for name in names.values() if len(name) <= LONGEST_EXAMPLE][:MOST_EXAMPLES]
