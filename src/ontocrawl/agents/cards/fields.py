"""The fields of a card: its choice, its link, and values of any type."""

import re
from collections.abc import Iterator
from typing import Any

from ontocrawl.agents.cards.model import Card
from ontocrawl.agents.cards.openings import resembles
from ontocrawl.agents.cards.roles import choice_of, own_spans
from ontocrawl.agents.cards.wording import Wording
from ontocrawl.agents.site import url_words
from ontocrawl.page import Link
from ontocrawl.urls import address, host_of
from ontocrawl.values import TYPES, Found
from ontocrawl.values.emails import complete, mailto_address

#: What speaks for a link as the entry's own page, and the sum that it takes.
OVER_NAME, WORDED, PICTURE, NAMED, ON_SITE, OF_ANOTHER_KIND, ENOUGH = 4.0, 5.0, 2.0, 2.0, 1.0, -3.0, 1.0
#: A value is another's if it follows one of `not_fields` within this many characters.
CUE_REACH = 20
#: The confidence that a name needs, and that it needs on a line with such a one.
SURE_NAME, FELLOW_NAME = 0.75, 0.6
SHORT_ANCHOR = 30

_PERIOD = re.compile(r"^\W*(?:19|20)\d\d\b|\b(?:19|20)\d\d\W+(?:19|20)\d\d\b")
_DOCUMENT = re.compile(
    r"\.(?:pdf|ps|gz|docx?|pptx?|mp4|zip|jpe?g|png|gif|webp|bib|vcf)$|youtu\.be|/watch\?", re.IGNORECASE
)


def fields_of(wording: Wording, card: Card) -> dict[str, Any]:
    slot = wording.slot
    slots = wording.context.domain.slots(slot.target or slot.owner)
    record: dict[str, Any] = {}
    for name, source in slot.rules.record.items():
        if source == "choice":
            record[name] = choice_of(wording, card)
        elif source == "link":
            record[name] = _link(wording, card)
        elif source in ("label", "heading"):
            start, end = card.labels[-1].span
            record[name] = wording.context.page.text[start:end].rstrip(": ") or None
        else:
            values = list(dict.fromkeys(_values(wording, card, source))) if source in TYPES else []
            record[name] = (values if name in slots and slots[name].rules.many else next(iter(values), None)) or None
    return record


def is_excluded(wording: Wording, card: Card) -> bool:
    """Whether the card's own role puts it on another list: "Jane Doe, collaborator"."""
    if wording.slot.type != "person_name":
        return False
    for start, end in own_spans(wording, card)[:2]:
        if wording.context.matches.any_in(wording.choice_of, start, end):
            return False
        line = wording.context.page.block_at(start)
        is_role = not wording.context.scan.links_in(start, end) and not line.text.endswith(":")
        if is_role and wording.context.matches.any_in(wording.slot.rules.other_lists[:1], start, end):
            return not wording.spare_words((start, end))
    return False


def _values(wording: Wording, card: Card, kind: str) -> Iterator[Any]:
    context, head = wording.context, card.head
    lines = context.page.blocks_in(head.end, card.end)
    found = [value for line in lines for value in context.values(kind, line) if head.end <= value.start < card.end]
    found += [value for line in card.below for value in context.values(kind, line)]
    if kind == "email":
        written = (one.value for one in found if context.page.text[one.start : one.end] and _is_written(wording, one))
        linked = (mailto_address(link.url) for link in card.links if link.url.startswith("mailto:"))
        mails = (complete(mail, head.value) for mail in (*written, *linked) if mail)
        yield from sorted(filter(None, mails), key=lambda mail: not resembles(head.value, mail))
    elif kind == "person_name":
        yield from (one.value for one in found if _is_name(wording, one) and _is_listed(wording, card, one))
    else:
        parts = TYPES[kind].parts
        for one in found:
            first = max(context.page.block_at(one.start).start, one.start - CUE_REACH)
            is_period = kind == "phone" and _PERIOD.search(one.value)
            if not (is_period or context.matches.any_in(wording.slot.rules.not_fields, first, one.start)):
                yield one.value[parts[0]] if parts else one.value


def _is_written(wording: Wording, mail: Found) -> bool:
    """Whether the text spells the address. One that only a link holds goes with that link's card."""
    return bool(TYPES["email"].in_text(wording.context.page.text[mail.start : mail.end])) or mail.confidence < 1


def _is_name(wording: Wording, name: Found) -> bool:
    fellows = wording.context.values("person_name", wording.context.page.block_at(name.start))
    return name.confidence >= FELLOW_NAME and any(one.confidence >= SURE_NAME for one in fellows)


def _is_listed(wording: Wording, card: Card, name: Found) -> bool:
    """Whether a name is one of the card's people: a word for them precedes it, on its line or as the line above."""
    context = wording.context
    line = context.page.block_at(name.start)
    while line.index > card.head.line.index + 1 and not context.matches.any_in(
        wording.rules.people, line.start, line.end
    ):
        names = context.values("person_name", line)
        if not names or 2 * sum(one.end - one.start for one in names) < len(line.text):
            return False
        line = context.page.blocks[line.index - 1]
    first = max(context.sentence(line, min(name.start, line.end - 1))[0], card.head.end)
    return context.matches.any_in(wording.rules.people, first, min(name.start, line.end))


def _link(wording: Wording, card: Card) -> str | None:
    own = address(wording.context.page.url)
    pages = (link for link in card.links if link.url.startswith("http") and address(link.url) != own)
    scored = [(_likeness(wording, card, link), link) for link in pages if not _DOCUMENT.search(link.url)]
    score, link = max(scored, key=lambda pair: pair[0], default=(0.0, None))
    return link.url if link and score >= ENOUGH else None


def _likeness(wording: Wording, card: Card, link: Link) -> float:
    """How much a link is like the one to the entry's own page."""
    head, matcher, rules = card.head, wording.context.domain.matcher, wording.rules
    inner = list(link.node.walk())[:5] if link.node else []
    is_over = link.start < head.end and head.start < link.end
    # An icon says what it stands for in its attributes.
    marks = (node.attrs.get(name) or "" for node in inner for name in ("class", "title", "aria-label", "data-tooltip"))
    words = matcher.match(" ".join([link.text if len(link.text) < SHORT_ANCHOR else "", *marks]))
    is_worded = words.has(rules.links) and not is_over
    is_other = matcher.match(url_words(link.url)).has(rules.not_links) and not (is_over or is_worded)
    is_other = is_other and ".github.io" not in link.url
    is_picture = link.start == link.end <= head.start and any(node.tag == "img" for node in inner)
    return (
        OVER_NAME * is_over
        + WORDED * is_worded
        + PICTURE * is_picture
        + NAMED * (resembles(head.value, link.url) and not is_over)
        + ON_SITE * (is_picture and host_of(link.url) == host_of(wording.context.page.url))
        + OF_ANOTHER_KIND * (is_other or (words.has(rules.not_links) and not is_over))
    )
