"""The facts that one agent passes to another: what its pages say of the other's things."""

from collections.abc import Iterator

from ontocrawl.agents.links.messages import Message, MessageKind, Performative
from ontocrawl.domain import Domain
from ontocrawl.store.mentions import Mention


def facts_passed(mentions: list[Mention], domain: Domain) -> Iterator[Message]:
    for mention in mentions:
        sender = domain.agent_for(mention.cls) if mention.presented else None
        for slot in domain.slots(mention.cls).values() if sender else ():
            receiver = domain.agent_for(slot.target)
            if not (sender and receiver) or receiver == sender:
                continue
            for choice in mention.choices.get(slot.name, ()):
                if choice.won:
                    content = {"name": choice.value, "slot": slot.name, "of": mention.value("name"), "page": choice.url}
                    yield Message(Performative.TELL, MessageKind.FACT, sender, receiver, content)
