"""Turns what `discover` found into mentions."""

from collections.abc import Sequence

from msgspec.structs import replace

from ontocrawl.agents.reasons import Reason, ReasonKind
from ontocrawl.domain import Domain
from ontocrawl.settle.mentioning import HEARSAY
from ontocrawl.settle.whole import digest
from ontocrawl.store.discoveries import Discovery
from ontocrawl.store.mentions import Choice, Mention
from ontocrawl.store.readings import ReadPage
from ontocrawl.urls import address

#: The slot that takes the link on a discovered name, if the class has it.
LINK_SLOT = "link"


def with_discovered(
    mentions: Sequence[Mention], found: Sequence[Discovery], pages: Sequence[ReadPage], domain: Domain
) -> list[Mention]:
    """Return the mentions, with one for each discovery.

    A discovery replaces what its saved template finds on the same page, but yields to any other template.
    """
    by_key, urls = {mention.key: mention for mention in mentions}, {page.url_id: page.url for page in pages}
    for one in found:
        slots = domain.slots(one.cls) if one.cls in domain.classes else {}
        if "name" not in slots or not (url := urls.get(one.url_id)):
            continue
        key = digest(address(url), one.cls, slots["name"].key(one.name))
        if key in by_key and not is_discovered(by_key[key]):
            continue
        reasons = (Reason(ReasonKind.DISCOVERY, one.rule, one.weight),)
        name = Choice(one.name, one.weight - HEARSAY, reasons, one.quote, url, one.version_id, one.start, one.end)
        choices = {"name": [name]}
        if one.link and LINK_SLOT in slots and slots[LINK_SLOT].type == "url":
            choices[LINK_SLOT] = [replace(name, value=one.link)]
        by_key[key] = Mention(key, one.host, domain.concrete(one.cls), False, name.weight, choices=choices)
    return list(by_key.values())


def is_discovered(mention: Mention) -> bool:
    """Return whether only discovery vouches for a mention's name: neither another template nor a user."""
    names = mention.choices.get("name", ())
    return bool(names) and all(any(why.kind is ReasonKind.DISCOVERY for why in name.reasons) for name in names)
