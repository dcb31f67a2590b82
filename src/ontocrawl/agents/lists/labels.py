"""Match a slot's concepts to the labels of a page's lists."""

import re
from bisect import bisect_left
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from functools import cached_property, partial

from ontocrawl.agents.context import PageContext
from ontocrawl.domain import Slot
from ontocrawl.domain.schema import Cards
from ontocrawl.layout import PLAIN_RANK, Tie, rank_of
from ontocrawl.layout.records import Cues
from ontocrawl.page import IMPLIED_HEADING, OWN_REGIONS, Block, Span
from ontocrawl.text.word_lists import word_pattern
from ontocrawl.values import Found
from ontocrawl.values.lexicon import FUNCTION_WORDS
from ontocrawl.values.names import LIKELY, SURE, could_be_name, leading_name, name_score

#: The most characters in a label, and in one that ends in a colon.
LONGEST_LABEL, LONGEST_LEAD = 90, 200
#: The words that a label may have besides its concepts: in a heading above names, and anywhere else.
SPARE_IN_HEADING, SPARE = 8, 1
MOST_LINES = 50_000
#: A page whose body has a smaller share of its lines than this has lost the body to its margins.
LEAST_BODY = 0.05
#: Under a label that is no heading, a heading of a lower rank than this is part of a card.
SECTION_RANK = 3

_JOINT = re.compile(r"\band\b|[&/+,]", re.IGNORECASE)
_ASIDE = re.compile(r"\([^)]*\)")
_SENTENCE_LEAD = re.compile(rf"[^.:]{{3,80}}?( {word_pattern(__package__, 'list_verbs')} )")


@dataclass(frozen=True, slots=True)
class ListLabel:
    """Words that say what the entries below them are."""

    span: Span
    rank: int
    format: Hashable = None
    #: Whether it heads a list of another kind, or a wanted one. A label may do neither.
    shuts: bool = False
    opens: bool = False
    #: Whether its entries are of the past; None if it doesn't say.
    past: bool | None = None


class LabelMatcher(Cues):
    """The labels on one page of the lists that `own` concepts head. `named` concepts may only name the whole page."""

    def __init__(
        self, context: PageContext, slot: Slot, own: tuple[str, ...] = (), named: tuple[str, ...] = ()
    ) -> None:
        super().__init__(context.scan)
        self.context, self.slot, self.rules = context, slot, slot.rules.cards or Cards()
        self.choice_of = {concept: choice for choice, concepts in self.rules.choices.items() for concept in concepts}
        self.past = self.rules.choices.get(self.rules.past or "", ())
        self._own, self._named = own, (*own, *named)
        #: Without `cards`, the labels of all of a class's lists compete, and the longest and innermost wins.
        self._competes = not slot.rules.cards
        if slot.rules.cards:
            self._others = slot.rules.other_lists
            self._roles, self._digressions = tuple(self.choice_of), slot.rules.not_fields
        else:
            self._others = tuple(sorted(context.domain.list_labels(slot.owner).difference(own)))
            self._roles, self._digressions = slot.rules.not_fields, ()
        self._labels: dict[Span, ListLabel | None] = {}

    def values(self, kind: str, line: Block) -> list[Found]:
        return self.context.values(kind, line)

    def is_label(self, line: Block) -> bool:
        return self.label(line) is not None

    def heads_list(self, line: Block) -> bool:
        label = self.label(line)
        return label is not None and bool(line.level or label.past or line.text.lower().endswith(("s", ":")))

    def opens_list(self, line: Block) -> bool:
        return (label := self.label(line)) is not None and label.opens

    def entry_start(self, line: Block) -> int:
        return inline[1] if (inline := self.inline_label(line)) else line.start

    def roles(self, start: int, end: int) -> list[Span]:
        return self.context.matches.within(self._roles, start, end)

    def digressions(self, start: int, end: int) -> list[Span]:
        return self.context.matches.within(self._digressions, start, end)

    def organization_words(self, start: int, end: int) -> list[Span]:
        return self.context.matches.within(self.slot.rules.cut_at, start, end)

    @cached_property
    def page_label(self) -> ListLabel:
        """What the site calls the page, which labels all of it."""
        names, is_joint = self.context.name_matches, bool(_JOINT.search(self.context.name))
        opens = names.has(self._named) and (self._competes or not self.context.is_front)
        shuts = self._shuts(names.of(self._own), names.of(self._others), is_joint)
        return ListLabel((0, 0), 0, opens=opens and not shuts, past=opens and names.has(self.past) and not is_joint)

    def lines(self) -> list[Block]:
        """Return the lines that the wanted labels govern, with only the headings of other lists among them."""
        if not (self.page_label.opens or any(map(self._opens_entries, self.context.blocks_with(self._own)))):
            return []
        page, sections = self.page, self.context.layout.sections
        # None where no label says anything.
        is_open: list[bool | None] = [self.page_label.opens or None] * len(page.blocks)
        headings = (line for line in page.blocks if line.is_declared_heading)
        for line in sorted({*headings, *self.context.blocks_with(self._own)}, key=lambda line: line.index):
            if line.region not in OWN_REGIONS:
                continue
            label, state = self.label(line), is_open[line.index]
            may_open = state is None or (not state and (self._competes or line.level))
            if label and (label.opens or label.shuts if line.is_declared_heading else label.opens and may_open):
                scope = sections.heading_scope(line, partial(self._ends_list, line) if label.opens else None)
                size = len(page.blocks_in(*scope))
                is_open[line.index : line.index + 1 + size] = [True, *[label.opens] * size]
            elif not (state or label) and self._opens_entries(line):
                is_open[line.index] = True
        body = [line for line in page.blocks if line.region in OWN_REGIONS]
        body = body if len(body) > len(page.blocks) * LEAST_BODY else page.blocks[1:]
        return page.limited([line for line in body if is_open[line.index]], MOST_LINES, "lines of a list")

    def label(self, line: Block, end: int | None = None) -> ListLabel | None:
        """Return the label that a line is, or that its opening is up to `end`."""
        span = (line.start, end or line.end)
        if span not in self._labels:
            self._labels[span] = self._label(line, span[1]) if self.concepts_in(*span) else None
            if not (end or self._labels[span]) and self._competes:
                self._labels[span] = self._label_with_topic(line)
        return self._labels[span]

    def inline_label(self, line: Block) -> tuple[ListLabel, int] | None:
        """Return the label that opens a line of entries, and where they begin: "Jury: A, B" or "The jury are A, B"."""
        if not self.concepts_in(line.start, min(line.end, line.start + LONGEST_LABEL)):
            return None
        text = self.page.text
        for (_, end), (start, _), tie in self.context.layout.labels.in_line(line)[:2]:
            if tie in (Tie.COLON, Tie.DASH) and start < line.end and self.concepts_in(line.start, end):
                return (label, start) if (label := self.label(line, start)) else None
        if (lead := _SENTENCE_LEAD.match(text, line.start, line.end)) and (label := self.label(line, lead.start(1))):
            return (label, lead.end()) if label.opens else None
        return None

    def concepts_in(self, start: int, end: int) -> list[tuple[Span, str]]:
        """Return the slot's concepts that lie within a span, in order, and the longest first."""
        first, last = (bisect_left(self._concepts, ((at, 0), "")) for at in (start, end))
        return [one for one in self._concepts[first:last] if one[0][1] <= end + 1]

    def choices_in(self, span: Span) -> list[tuple[Span, str]]:
        """Return the concepts of choices in a span. Of two that overlap, the first stands, unless only it is vague."""
        kept: list[tuple[Span, str]] = []
        for found, concept in self.concepts_in(*span):
            if concept not in self.choice_of:
                continue
            if not kept or found[0] >= kept[-1][0][1]:
                kept.append((found, concept))
            elif kept[-1][1] in self.rules.vague and concept not in self.rules.vague:
                kept[-1] = (found, concept)
        return kept

    def spare_words(self, span: Span) -> int:
        """Return how many words of a span no concept accounts for, asides and numbers apart."""
        start, end = span
        letters = list(self.context.folded[start:end])
        asides = (match.span() for match in _ASIDE.finditer(self.page.text, start, end))
        for first, last in (*(span for span, _ in self.concepts_in(start, end)), *asides):
            letters[first - start : last - start] = " " * (min(last, end) - first)
        return sum(len(word) > 1 and word.isalpha() and word not in FUNCTION_WORDS for word in "".join(letters).split())

    @cached_property
    def _concepts(self) -> list[tuple[Span, str]]:
        spans = self.context.matches.spans
        found = ((span, name) for name in (*self._own, *self._others, *self.choice_of) for span in spans.get(name, ()))
        return sorted(found, key=lambda one: (one[0][0], -one[0][1]))

    def _opens_entries(self, line: Block) -> bool:
        """Return whether a line of the page's own text is a wanted label, or opens with one."""
        if line.region not in OWN_REGIONS:
            return False
        return self.opens_list(line) or bool(self._competes and (inline := self.inline_label(line)) and inline[0].opens)

    def _label(self, line: Block, end: int) -> ListLabel | None:
        text = line.text[: end - line.start]
        leads = text.rstrip().endswith(":")
        if len(text) > (LONGEST_LEAD if leads else LONGEST_LABEL):
            return None
        if self.slot.rules.cards and self.slot.type != "person_name":
            # "Funded projects" is a label, and "Health research" may be a title
            allowed = SPARE * text.lower().endswith("s")
        else:
            allowed = SPARE_IN_HEADING if rank_of(line) < PLAIN_RANK or end < line.end else SPARE
        spare = self.spare_words((line.start, end))
        if not leads and spare > allowed:
            return None
        others = self._outermost(self._others, line.start, end)
        own = self.context.matches.within(self._own, line.start, end)
        own = [span for span in own if not any(first <= span[0] < last for first, last in others)]
        is_name = line.level == 1 or self.organization_words(line.start, end)  # "Machine Teaching Lab"
        if is_name and not own and spare > SPARE and all(last < end - 1 for _, last in others):
            return None
        shuts = self._shuts(own, others, bool(_JOINT.search(text)))
        formats = self.context.layout.formats
        form = formats.at(line.start, end - text.endswith(":")), formats.place(line).is_first, line.text.isupper()
        past = self._says_past(line.start, end)
        return ListLabel((line.start, end), rank_of(line), form, shuts, bool(own) and not shuts, past)

    def _label_with_topic(self, line: Block) -> ListLabel | None:
        """Return the label that opens a line without entries, "Keynote: On moss", and so governs the lines below."""
        if self.slot.type != "person_name" or not (inline := self.inline_label(line)):
            return None
        has_names = any(name.confidence >= LIKELY for name in self.values("person_name", line))
        return None if has_names or line.text.endswith(".") else inline[0]

    def _shuts(self, own: Sequence[Span], others: Sequence[Span], is_joint: bool) -> bool:
        """Return whether a label with these occurrences of concepts heads only another list."""
        if not (own and others) or is_joint:
            return bool(others) and not own
        return not self._competes or max((*own, *others), key=lambda span: (span[1] - span[0], span[0])) not in own

    def _outermost(self, concepts: Sequence[str], start: int, end: int) -> list[Span]:
        """Return the occurrences of some concepts that are no mere part of a longer one."""
        found = self.concepts_in(start, end)
        every = [span for span, _ in found]
        return [span for span, concept in found if concept in concepts and _is_outermost(span, every)]

    def _says_past(self, start: int, end: int) -> bool | None:
        """Return whether a label's entries are past. In "Members and alumni", only some are."""
        text = self.page.text
        end = aside if (aside := text.find(" (incl", start, end)) > 0 else end
        is_current = self.context.matches.any_in(self.rules.current, start, end)
        if not (spans := self._outermost(self.past, start, end)):
            return False if is_current else None
        joint = _JOINT.search(text, start, end)
        return not (joint and (is_current or joint.start() < min(spans)[0]))

    def _ends_list(self, opening: Block, heading: Block) -> bool:
        """Return whether a heading that outranks a list's label ends the list, and is no entry or subtitle of it."""
        label = self.label(heading)
        if label and (label.opens or label.shuts):
            return True
        if heading.index == opening.index + 1 or (heading.level == IMPLIED_HEADING and not self._competes):
            return False
        is_weak = rank_of(opening) >= IMPLIED_HEADING
        if self.slot.type != "person_name":
            return self._competes or not is_weak
        name = leading_name(heading.text)
        if (formats := self.context.layout.formats).of(heading) == formats.of(opening):
            below = self.page.blocks[heading.index + 1 : heading.index + 3]
            heads_names = len(below) == 2 and all(not line.level and name_score(line.text) >= SURE for line in below)
            return not label and (heads_names or not name or name.confidence < SURE)
        is_name = name or (" " in heading.text and could_be_name(heading.text.partition(",")[0]))
        return not (is_name or label or (is_weak and heading.level > SECTION_RANK))


def _is_outermost(span: Span, spans: Sequence[Span]) -> bool:
    return not any(other != span and other[0] <= span[0] and span[1] <= other[1] for other in spans)
