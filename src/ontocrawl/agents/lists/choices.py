"""Decide which of a slot's choices an entry has, by its own words and by the labels above it."""

from collections.abc import Iterator

from ontocrawl.agents.lists.entries import ListEntry
from ontocrawl.agents.lists.labels import LabelMatcher
from ontocrawl.late import late_compile
from ontocrawl.layout.periods import PeriodState, state_of
from ontocrawl.page import Block, Span
from ontocrawl.text.scripts import COLONS

#: How far a concept is trusted: on an entry's first lines, in a label, in a line's first sentence, and in a later one.
OWN, LABEL, PROSE, LATER = 5.0, 4.0, 3.0, 1.55
#: A paragraph says what an entry is within this many characters.
BIOGRAPHY = 600
#: The first of the vague concepts is trusted this far, and each further one by a step less.
VAGUE, STEP = 2.5, 0.1
#: What a vague concept loses among other words, and a label that names several choices.
AMONG_WORDS, SEVERAL = 1.0, 2.0
#: An entry's own lines are its first few, where they are short.
OWN_LINES, SHORT = 4, 110

_PIECE_END = late_compile(r"[,;|·•()\[\]\n]| [-–—] |$")
_MOVED_ON = late_compile(r"→|->|⇒|➔|➡")


def choice_of(matcher: LabelMatcher, entry: ListEntry) -> str | None:
    """Return the choice with the most trusted vote, or None if nothing names one."""
    if is_past(matcher, entry):
        return matcher.rules.past
    votes = [vote for vote in _votes(matcher, entry) if vote[1] != matcher.rules.past]
    return max(votes, key=lambda vote: vote[0])[1] if votes else None


def is_past(matcher: LabelMatcher, entry: ListEntry) -> bool:
    """Return whether a label says so, or the entry: in words, by an arrow onward, or by a period that has ended."""
    if not matcher.rules.past:
        return False
    said = next((label.past for label in reversed(entry.labels) if label.past is not None), None)
    if said:
        return True
    context = matcher.context
    for start, end in _own_spans(matcher, entry):
        for concept in matcher.past:
            for first, last in context.matches.within((concept,), start, end):
                opens_role = first - start < 3 and context.matches.any_in(matcher.choice_concepts, last, last + 2)
                if concept not in matcher.rules.vague or (opens_role and start - entry.head.end < 3):
                    return True
    if any(label.past is False and label.rank for label in entry.labels):
        return False
    line = context.page.text[entry.head.line.start : min(entry.end, entry.head.line.end)]
    has_ended = state_of(line) is PeriodState.ENDED and context.layout.periods.has_ongoing
    return (has_ended and not matcher.choices_in((entry.head.end, entry.head.line.end))) or bool(_MOVED_ON.search(line))


def is_excluded(matcher: LabelMatcher, entry: ListEntry) -> bool:
    """Return whether a person's own role puts the entry on another list: "Jane Doe, collaborator"."""
    context, slot = matcher.context, matcher.slot
    for start, end in _own_spans(matcher, entry)[:2] if slot.type == "person_name" and slot.rules.cards else ():
        if matcher.roles(start, end):
            return False
        is_role = not context.scan.links_in(start, end) and not context.page.block_at(start).text.endswith(COLONS)
        if is_role and context.matches.any_in(slot.rules.other_lists[:1], start, end):
            return not matcher.spare_words((start, end))
    return False


def _own_spans(matcher: LabelMatcher, entry: ListEntry) -> list[Span]:
    """Return the rest of the head's line and the short lines after it, each up to any digression."""
    spans = []
    for line in (*_first_lines(matcher, entry), *entry.below):
        start, end = max(line.start, entry.head.end), line.end if line in entry.below else min(line.end, entry.end)
        end = min([end, *(first for first, _ in matcher.digressions(start, end))])
        if 0 < end - start <= SHORT:
            spans.append((start, end))
    return spans


def _first_lines(matcher: LabelMatcher, entry: ListEntry) -> Iterator[Block]:
    """Yield an entry's first lines, up to one that only announces other matters, such as "Education"."""
    context = matcher.context
    for line in context.page.blocks_in(entry.head.end, entry.end)[: OWN_LINES + 1]:
        cues = matcher.digressions(line.start, line.start + 1)
        if any(not context.folded[end : line.end].strip() for _, end in cues):
            return
        yield line


def _votes(matcher: LabelMatcher, entry: ListEntry) -> Iterator[tuple[float, str]]:
    """Yield each choice that is named, with how far that is trusted. Of equal votes, the first wins."""
    context, vague = matcher.context, matcher.rules.vague

    def trust(concept: str, firm: float) -> float:
        return VAGUE - STEP * vague.index(concept) if concept in vague else firm

    for label in reversed(entry.labels):
        named = matcher.choices_in(label.span)
        several = len({matcher.choice_of[concept] for _, concept in named}) > 1
        for _, concept in named:
            doubt = SEVERAL * (several and concept not in vague) + STEP / 2 * several
            yield trust(concept, LABEL) - doubt, matcher.choice_of[concept]
    own = _own_spans(matcher, entry)
    for place, span in enumerate(own):
        # A line with a period that has ended may be of the entry's career.
        is_career = span[0] > entry.head.line.end and state_of(context.page.text[slice(*span)]) is PeriodState.ENDED
        for (start, _), concept in matcher.choices_in(span):
            is_suffix = start - entry.head.end <= 2 and context.page.text[entry.head.end : start] in (", ", " ")
            doubt = AMONG_WORDS * (concept in vague and (is_suffix or not _is_alone(matcher, span, start)))
            doubt += AMONG_WORDS * (concept in vague[:1] and is_suffix)
            yield trust(concept, OWN if place < 2 and not is_career else PROSE) - doubt, matcher.choice_of[concept]
    for span, is_opening in _statements(matcher, entry):
        for _, concept in matcher.choices_in(span):
            if is_opening:
                yield trust(concept, PROSE) - AMONG_WORDS * (concept in vague), matcher.choice_of[concept]
            elif concept not in vague:
                yield LATER, matcher.choice_of[concept]
    before = (entry.head.line.start, entry.head.start)
    yield from ((trust(c, VAGUE) - STEP * len(vague), matcher.choice_of[c]) for _, c in matcher.choices_in(before))


def _statements(matcher: LabelMatcher, entry: ListEntry) -> Iterator[tuple[Span, bool]]:
    """Yield what the sentences of an entry's first lines say of its present, and whether that opens its line.

    A digression lasts to the end of its sentence, or to a concept of `current`: "She studied at X, and is now a Y."
    """
    context = matcher.context
    for line in _first_lines(matcher, entry):
        start = first = max(line.start, entry.head.end)
        while start < min(line.end, entry.end, first + BIOGRAPHY):
            end = min(max(context.layout.sentence(line, start)[1], start), entry.end)
            returns = sorted(
                at for at, _ in context.matches.within(matcher.rules.current, start, min(end, first + BIOGRAPHY))
            )
            for at in (start, *returns):
                yield (at, min([end, *(cue for cue, _ in matcher.digressions(at, end))])), start == first
            start = end + 1


def _is_alone(matcher: LabelMatcher, span: Span, at: int) -> bool:
    """Return whether a concept is all that its line says, apart from asides."""
    piece_end = _PIECE_END.search(matcher.context.page.text, at, span[1])
    is_first = not matcher.context.folded[span[0] : at].strip()
    return is_first and not matcher.spare_words((at, max(piece_end.start() if piece_end else at, span[1])))
