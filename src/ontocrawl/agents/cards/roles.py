"""Which of a slot's choices a card has, by its own words and by the labels above it."""

import re
from collections.abc import Iterator

from ontocrawl.agents.cards.model import Card
from ontocrawl.agents.cards.wording import Wording
from ontocrawl.page import Block, Span

#: How far a concept is trusted: on one of the card's first lines, in a label, and in the card's prose.
OWN, LABEL, PROSE = 5.0, 4.0, 3.0
#: The first of the vague concepts is trusted this far, and each further one by a step less.
VAGUE, STEP = 2.5, 0.1
#: What a vague concept loses among other words, and a label that names several choices.
AMONG_WORDS, SEVERAL = 1.0, 2.0
#: A card's own lines are its first few, where they are short.
OWN_LINES, SHORT = 4, 110

_PIECE_END = re.compile(r"[,;|·•()\[\]\n]| [-–—] |$")
_MOVED_ON = re.compile(r"→|->|⇒|➔|➡")


def choice_of(wording: Wording, card: Card) -> str | None:
    if is_past(wording, card):
        return wording.rules.past
    votes = [vote for vote in _votes(wording, card) if vote[1] != wording.rules.past]
    return max(votes, key=lambda vote: vote[0])[1] if votes else None


def is_past(wording: Wording, card: Card) -> bool:
    """A label says so, or the card does: in words, by an arrow to the next post, or by a period that has ended."""
    if not wording.rules.past:
        return False
    said = next((label.past for label in reversed(card.labels) if label.past is not None), None)
    if said:
        return True
    context = wording.context
    for start, end in own_spans(wording, card):
        for concept in wording.past:
            for first, last in context.matches.within((concept,), start, end):
                opens_role = first - start < 3 and context.matches.any_in(wording.choice_of, last, last + 2)
                if concept not in wording.rules.vague or (opens_role and start - card.head.end < 3):
                    return True
    if any(label.past is False and label.rank for label in card.labels):
        return False
    line = context.page.text[card.head.line.start : min(card.end, card.head.line.end)]
    has_ended = wording.has_ended(line)
    return (has_ended and not wording.choices_in((card.head.end, card.head.line.end))) or bool(_MOVED_ON.search(line))


def own_spans(wording: Wording, card: Card) -> list[Span]:
    """The rest of the head's line and the short lines after it, each up to the words that speak of someone else."""
    context = wording.context
    spans = []
    for line in (*_first_lines(wording, card), *card.below):
        start, end = max(line.start, card.head.end), line.end if line in card.below else min(line.end, card.end)
        end = min([end, *(first for first, _ in context.matches.within(wording.slot.rules.not_fields, start, end))])
        if 0 < end - start <= SHORT:
            spans.append((start, end))
    return spans


def _first_lines(wording: Wording, card: Card) -> Iterator[Block]:
    """They end at a line that only announces other matters, such as "Education"."""
    context = wording.context
    for line in context.page.blocks_in(card.head.end, card.end)[: OWN_LINES + 1]:
        cues = context.matches.within(wording.slot.rules.not_fields, line.start, line.start + 1)
        if any(not context.folded[end : line.end].strip() for _, end in cues):
            return
        yield line


def _votes(wording: Wording, card: Card) -> Iterator[tuple[float, str]]:
    """Of equal votes, the first wins."""
    context, vague = wording.context, wording.rules.vague

    def trust(concept: str, firm: float) -> float:
        return VAGUE - STEP * vague.index(concept) if concept in vague else firm

    for label in reversed(card.labels):
        named = wording.choices_in(label.span)
        several = len({wording.choice_of[concept] for _, concept in named}) > 1
        for _, concept in named:
            doubt = SEVERAL * (several and concept not in vague) + STEP / 2 * several
            yield trust(concept, LABEL) - doubt, wording.choice_of[concept]
    own = own_spans(wording, card)
    for place, span in enumerate(own):
        for (start, _), concept in wording.choices_in(span):
            is_suffix = start - card.head.end <= 2 and context.page.text[card.head.end : start] in (", ", " ")
            doubt = AMONG_WORDS * (concept in vague and (is_suffix or not _is_alone(wording, span, start)))
            doubt += AMONG_WORDS * (concept in vague[:1] and is_suffix)
            yield trust(concept, OWN if place < 2 else PROSE) - doubt, wording.choice_of[concept]
    for line in _first_lines(wording, card):
        start, end = context.sentence(line, max(line.start, card.head.end))
        start = max(start, card.head.end)
        end = min([end, card.end, *(at for at, _ in context.matches.within(wording.slot.rules.not_fields, start, end))])
        for _, concept in wording.choices_in((start, end)):
            yield trust(concept, PROSE) - AMONG_WORDS * (concept in vague), wording.choice_of[concept]
    before = (card.head.line.start, card.head.start)
    yield from ((trust(c, VAGUE) - STEP * len(vague), wording.choice_of[c]) for _, c in wording.choices_in(before))


def _is_alone(wording: Wording, span: Span, at: int) -> bool:
    """Whether a concept is all that its line says, apart from asides."""
    piece_end = _PIECE_END.search(wording.context.page.text, at, span[1])
    is_first = not wording.context.folded[span[0] : at].strip()
    return is_first and not wording.spare_words((at, max(piece_end.start() if piece_end else at, span[1])))
