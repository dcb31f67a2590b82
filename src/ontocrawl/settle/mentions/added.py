"""The mentions of related things that users have added, and that no page needs to name."""

from collections.abc import Collection, Mapping
from typing import Any

from sqlalchemy import Connection

from ontocrawl.agents.reasons import note
from ontocrawl.domain import Domain
from ontocrawl.settle.mentions.identifiers import identify
from ontocrawl.settle.values.evidence import USER
from ontocrawl.settle.values.user_words import USER_WEIGHT
from ontocrawl.store.access.judgements import all_judgements
from ontocrawl.store.structs import Choice, Mention

#: The key of a correction's detail that describes the thing which it adds.
ADDED = "added"


def added_things(connection: Connection) -> dict[str, dict[str, Any]]:
    """Return what corrections say of the things that they add, by the keys of their mentions."""
    return {said["key"]: said for judgement in all_judgements(connection) if (said := judgement.detail.get(ADDED))}


def added_mentions(connection: Connection, hosts: Collection[str], domain: Domain) -> list[Mention]:
    """Return the added mentions that are kept with some hosts. One whose class the domain has lost is left out."""
    own = (said for said in added_things(connection).values() if said["host"] in hosts)
    return [added_mention(said, domain) for said in own if said["class"] in domain.classes]


def added_mention(said: Mapping[str, Any], domain: Domain) -> Mention:
    """Return an added thing's mention. It joins those of pages that come to name it, unless it is to stay `apart`."""
    name = Choice(said["name"], USER_WEIGHT, (note("addition"),), "", "", 0, field=USER, probability=1.0)
    mention = Mention(said["key"], said["host"], said["class"], False, USER_WEIGHT, choices={said["slot"]: [name]})
    if not said["apart"]:
        identify([mention], domain)
    return mention
