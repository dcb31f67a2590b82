"""The entries of the list under a label: names, other typed values, or the items of a plain list."""

import re
from collections.abc import Iterator
from dataclasses import replace
from statistics import fmean

from ontocrawl.agents.candidates.text import candidates_in
from ontocrawl.agents.cards import cards_under
from ontocrawl.agents.context import Candidate, PageContext
from ontocrawl.agents.items import items_under
from ontocrawl.agents.scoping import scoped
from ontocrawl.agents.sections import Line, labelled_lines
from ontocrawl.domain import Slot
from ontocrawl.domain.schema import Template
from ontocrawl.values import Found, key
from ontocrawl.values.lexicon import is_common_word
from ontocrawl.values.names import HONORIFIC, TITLES
from ontocrawl.values.titles import is_prose

#: How sure a name must be to stand without the support of like lines.
SURE = 0.75
VOUCHED = 0.1
LONGEST_SENTENCE = 400

_OPENING = re.compile(rf"(?:[\W\d_]|\b{TITLES}|\b(?i:{HONORIFIC}|assoc\w*|assist\w*|dipl|inf|by|and|[ap]m)\b)*")
_INVERTED = re.compile(r"([A-Z][a-z]+), ([A-Z][a-z]+(?:[- ][A-Z][a-z]*\.?)?)$")
_JOINED = re.compile(rf"(?:[,;&/·•|)]\d?|\band)\s*(?:{HONORIFIC}\.?\s+)*$")
_CAPITALISED = re.compile(
    r"[^\W\d_a-z][^\W\d_]*(?:[-.'’]\w*)*(?: [^\W\d_][^\W\d_]*(?:[-.'’]\w*)*){1,3}?(?=\s*(?:$|[,(;:|–—]|- ))"
)


def entries_under(context: PageContext, slot: Slot, template: Template) -> Iterator[Candidate]:
    if slot.rules.cards:
        yield from cards_under(context, slot, template)
        return
    if slot.type == "text":
        yield from items_under(context, template.list_under)
        return
    rivals = context.domain.list_labels(slot.owner)
    lines = [line for line in labelled_lines(context, rivals) if line.concept in template.list_under]
    if slot.type == "person_name":
        yield from _names(context, lines)
    else:
        yield from (
            s for line in lines for s in candidates_in(context, slot, line.block) if s.found.start >= line.start
        )


def _names(context: PageContext, lines: list[Line]) -> Iterator[Candidate]:
    return scoped([(_format(context, line), _candidates(context, line)) for line in lines])


def _candidates(context: PageContext, line: Line) -> list[Candidate]:
    """Names that are joined on one line vouch for each other."""
    names = _names_in(context, line) or _unfamiliar(context, line)
    typical = fmean(name.confidence for name in names) if names else 0.0
    scores = (max(name.confidence + VOUCHED * _is_vouched_for(context, line, name), typical) for name in names)
    return [
        Candidate(replace(name, confidence=min(score, 1.0)), line.block, "person_name")
        for name, score in zip(names, scores, strict=True)
    ]


def _is_vouched_for(context: PageContext, line: Line, name: Found) -> bool:
    """Whether a name opens its line with a title before it, or with a bracket after it."""
    opening = context.page.text[line.start : name.start]
    return bool(_OPENING.fullmatch(opening)) and (
        any(map(str.isalpha, opening)) or context.page.text.startswith(" (", name.end)
    )


def _format(context: PageContext, line: Line) -> object:
    block = line.block
    before = context.neighbour(block, -1)
    opens_node = before is None or before.node is not block.node
    column = (
        block.item.parent.children.index(block.item)
        if block.item and block.item.tag == "td" and block.item.parent
        else 0
    )
    tags = [node.tag for node, _ in zip(block.node.lineage(), range(3), strict=False)]
    return (*tags, block.node.attrs.get("class"), block.bold, opens_node, column)


def _names_in(context: PageContext, line: Line) -> list[Found]:
    """The name that opens a line, and those that are joined on to it."""
    block, text = line.block, context.page.text
    names = [name for name in context.values("person_name", block) if name.start >= line.start]
    names = [kept for name in names if (kept := _as_person(context, line, name))] if len(block.text) < 3000 else []
    if not names or not _OPENING.fullmatch(text, line.start, names[0].start):
        # A sentence counts if it is mostly names, or gives a name its affiliation.
        sure = [name for name in names if name.confidence >= SURE - 0.1]
        if (
            len(sure) > 2
            and block.text.endswith(".")
            and "(" not in block.text
            and 2 * sum(name.end - name.start for name in sure) > len(block.text)
        ):
            return sure
        is_brief = len(block.text) < LONGEST_SENTENCE and is_prose(block.text) and len(sure) <= 2
        announces = len(sure) == 1 and (before := context.neighbour(block, -1)) and len(before.text) < 25
        return [n for n in sure if is_brief and n.confidence > SURE and (announces or text.startswith(" (", n.end))]
    if is_prose(block.text) and len(names) * 80 < len(block.text):
        emphasised = context.scan.link_over(names[0]) or any(a <= names[0].start < b for a, b in context.page.bold)
        return names[:1] if emphasised else []
    joined = (
        name
        for name in names[1:]
        if name.confidence >= (SURE - 0.25 if len(names) > 2 else SURE)
        and ("set_apart" in name.traits or _JOINED.search(text, max(name.start - 25, line.start), name.start))
        and text.count("(", line.start, name.start) <= text.count(")", line.start, name.start)
    )
    return [names[0], *joined]


def _as_person(context: PageContext, line: Line, name: Found) -> Found | None:
    """None if the words are better read as an organisation or a place."""
    if "set_apart" in name.traits and name.confidence > SURE:
        return name
    for other in context.values("organization_name", line.block):
        if other.start < name.end and name.start < other.end and "proper_name" not in other.traits:
            return name if name.confidence > SURE and other.start == name.start and other.end > name.end + 15 else None
    if name.confidence < 0.95:
        places = context.values("place", line.block)
        if any(
            place.start <= name.start and name.end <= place.end and "unlisted" not in place.traits for place in places
        ):
            return None
    return name


def _unfamiliar(context: PageContext, line: Line) -> list[Found]:
    opening = _OPENING.match(context.page.text, line.start, line.block.end)
    words = _CAPITALISED.match(context.page.text, opening.end() if opening else line.start, line.block.end)
    if inverted := _INVERTED.match(context.page.text, line.start, line.block.end):
        return [Found(*inverted.span(), f"{inverted[2]} {inverted[1]}", 0.35)]
    if not words or not words[0].rpartition(" ")[2][0].isupper() or all(map(is_common_word, key(words[0]).split())):
        return []
    name = _as_person(context, line, Found(*words.span(), words[0], 0.35))
    return [name] if name else []
