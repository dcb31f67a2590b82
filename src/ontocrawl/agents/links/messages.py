"""What agents tell each other. The performatives are KQML's."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from enum import StrEnum
from typing import TYPE_CHECKING, Any

from ontocrawl.agents.results import Hint

if TYPE_CHECKING:
    from ontocrawl.domain import Domain


class Performative(StrEnum):
    REGISTER = "register"
    ADVERTISE = "advertise"
    REPLY = "reply"
    ACHIEVE = "achieve"
    TELL = "tell"


class MessageKind(StrEnum):
    JOINED = "joined"
    RULES = "rules"
    HINT = "hint"
    FACT = "fact"


EVERYONE = "*"


@dataclass(frozen=True, slots=True)
class Message:
    performative: Performative
    kind: MessageKind
    sender: str
    receiver: str
    content: dict[str, Any]


def introductions(domain: "Domain", present: Collection[str]) -> Iterator[Message]:
    """Yield the messages in which the agents that aren't yet `present` join, and swap their rules with the others."""
    others = [name for name in domain.agents if name in present]
    for name, agent in domain.agents.items():
        if name in present:
            continue
        yield Message(Performative.REGISTER, MessageKind.JOINED, name, EVERYONE, {"class": agent.cls})
        for other in others:
            yield Message(Performative.ADVERTISE, MessageKind.RULES, name, other, _rules(domain, name))
            yield Message(Performative.REPLY, MessageKind.RULES, other, name, _rules(domain, other))
        others.append(name)


def hint_message(hint: Hint, sender: str) -> Message:
    """Return the message that asks a hint's agent to follow it."""
    content = {"url": hint.url, "class": hint.cls, "source": hint.source, "score": hint.score, "anchor": hint.anchor}
    return Message(Performative.ACHIEVE, MessageKind.HINT, sender, hint.agent or EVERYONE, content)


def _rules(domain: "Domain", name: str) -> dict[str, Any]:
    return domain.agents[name].wants.model_dump(exclude_defaults=True)
