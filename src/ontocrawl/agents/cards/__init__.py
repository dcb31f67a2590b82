"""Lists whose entries have several lines each: a name or title at the head, and the fields that follow it."""

from collections.abc import Iterator
from typing import Any

from ontocrawl.agents.cards.dealing import deal
from ontocrawl.agents.cards.fields import fields_of, is_excluded
from ontocrawl.agents.cards.model import Card, Head, Label
from ontocrawl.agents.cards.names import name_heads
from ontocrawl.agents.cards.roles import is_past
from ontocrawl.agents.cards.titles import title_heads
from ontocrawl.agents.cards.wording import Wording
from ontocrawl.agents.context import Candidate, PageContext
from ontocrawl.domain import Slot
from ontocrawl.domain.schema import Template
from ontocrawl.values import Found

#: Of two entries with one name, as of a student who came back, the one that is not past stands.
PAST_CONFIDENCE = 0.75
#: In a sentence, the words that qualify a value stand within this many characters of it.
LABEL_REACH = 40

__all__ = ["card_record", "cards_under"]


def cards_under(context: PageContext, slot: Slot, template: Template) -> Iterator[Candidate]:
    wording = Wording(context, slot, template)
    if not (lines := wording.lines()):
        return
    heads = name_heads(wording, lines) if slot.type == "person_name" else title_heads(wording, lines)
    for card in deal(wording, lines, heads):
        if not is_excluded(wording, card):
            head = card.head
            context.cards[slot, head.start] = (wording, card)
            confidence = PAST_CONFIDENCE if is_past(wording, card) else 1.0
            yield Candidate(Found(head.start, head.end, head.value, confidence), head.line, slot.type)


def card_record(context: PageContext, slot: Slot, candidate: Candidate) -> dict[str, Any]:
    """A value that another template found has the rest of its sentence as its card, and the start as its label."""
    found, line = candidate.found, candidate.block
    if known := context.cards.get((slot, found.start)):
        return fields_of(*known)
    start, end = context.sentence(line, found.start)
    label = Label((max(start, found.start - LABEL_REACH), found.start), 0)
    head = Head(found.start, found.end, str(found.value), line, line.node)
    links = [link] if (link := context.scan.link_over(found)) else []
    return fields_of(Wording(context, slot, Template()), Card(head, (label,), min(end, found.end + LABEL_REACH), links))
