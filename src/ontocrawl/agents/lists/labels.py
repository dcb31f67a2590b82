"""Match a slot's concepts to the labels of a page's lists."""

import re
from bisect import bisect_left
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache, partial

from ontocrawl.agents.context import PageContext
from ontocrawl.domain import Matches, Slot
from ontocrawl.domain.schema import Cards
from ontocrawl.late import late_compile
from ontocrawl.layout import PLAIN_RANK, Tie, rank_of
from ontocrawl.layout.records import Cues
from ontocrawl.page import IMPLIED_HEADING, OWN_REGIONS, Block, Region, Span
from ontocrawl.text.scripts import COLONS, has_unspaced, word_count
from ontocrawl.text.word_lists import word_pattern
from ontocrawl.urls import address
from ontocrawl.values import Found
from ontocrawl.values.lexicon import is_function_word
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
#: The elements that a reader clicks.
CONTROLS = ("a", "button")

_NO_CARDS = Cards()
_JOINT = late_compile(rf"\b{word_pattern('ontocrawl.values', 'conjunctions')}\b|[&/+,、・及与與和및]", re.IGNORECASE)
_PIECE = late_compile(r"[^|:·•»–—-]+")
_REST_OF_WORD = late_compile(r"(?<=[a-z])[a-z]+")
_WORD_ENDING = late_compile(r"[a-z]* *$", re.MULTILINE)
_ASIDE = late_compile(r"[(（][^)）]*[)）]")
_SENTENCE_LEAD = late_compile(rf"[^.:]{{3,80}}?( {word_pattern(__package__, 'list_verbs')} )")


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
        self.context, self.slot, self.rules = context, slot, slot.rules.cards or _NO_CARDS
        self.choice_of = {concept: choice for choice, concepts in self.rules.choices.items() for concept in concepts}
        self.choice_concepts = tuple(self.choice_of)
        self.past = self.rules.choices.get(self.rules.past or "", ())
        self._own, self._named = own, (*own, *named)
        #: Without `cards`, the labels of all of a class's lists compete, and the longest and innermost wins.
        self._competes = not slot.rules.cards
        if slot.rules.cards:
            self._others = slot.rules.other_lists
            self._roles, self._digressions = self.choice_concepts, slot.rules.not_fields
        else:
            self._others = tuple(sorted(context.domain.list_labels(slot.owner).difference(own)))
            self._roles, self._digressions = slot.rules.not_fields, ()
        self._labels: dict[Span, ListLabel | None] = {}

    @property
    def settings(self) -> Hashable:
        """What decides the entries on this page. A concept that the page lacks makes no difference."""
        rules, is_on_page = self.slot.rules, self.context.matches.spans.__contains__
        groups = self._own, self._others, rules.not_fields, rules.cut_at
        kind = _people_key(self.slot) if self.slot.type == "person_name" else self.slot
        return kind, self.page_label, *(tuple(filter(is_on_page, group)) for group in groups)

    def values(self, kind: str, line: Block) -> list[Found]:
        return self.context.found[kind][line]

    def is_label(self, line: Block) -> bool:
        return self.label(line) is not None

    def heads_list(self, line: Block) -> bool:
        label = self.label(line)
        return label is not None and bool(line.level or label.past or line.text.lower().endswith(("s", *COLONS)))

    def opens_list(self, line: Block) -> bool:
        return (label := self.label(line)) is not None and label.opens

    def is_role(self, line: Block) -> bool:
        """Return whether a line says which choice one entry has, as "Lab manager" does and "Lab managers" doesn't."""
        label = self.label(line)
        is_single = label is not None and not (label.past or label.shuts or line.text.lower().endswith(("s", *COLONS)))
        return is_single and bool(self.choices_in((line.start, line.end)))

    def entry_start(self, line: Block) -> int:
        if inline := self.inline_label(line):
            return inline[1]
        if not self.context.matches.any_in(self.choice_concepts, line.start, line.start + 1):
            return line.start
        names = self.values("person_name", line)[:1] if self.slot.type == "person_name" else ()
        return next((name.start for name in names if self.spare_words((line.start, name.start)) <= SPARE), line.start)

    def roles(self, start: int, end: int) -> list[Span]:
        return self.context.matches.within(self._roles, start, end)

    def digressions(self, start: int, end: int) -> list[Span]:
        return self.context.matches.within(self._digressions, start, end)

    def organization_words(self, start: int, end: int) -> list[Span]:
        return self.context.matches.within(self.slot.rules.cut_at, start, end)

    @cached_property
    def page_label(self) -> ListLabel:
        """What the site calls the page, which labels all of it."""
        name, names = self.context.name, self.context.name_matches
        if not (self._competes or names.has((*self._named, *self._others, *self.choice_of))):
            name = self._own_title()
            names = self.context.matcher.match(name)
        is_joint = bool(_JOINT.search(name))
        is_named = names.has(self._named) or (self.slot.type == "person_name" and self._names_a_choice(name, names))
        opens = is_named and (self._competes or not self.context.is_front)
        shuts = self._shuts(names.of(self._own), names.of(self._others), is_joint)
        is_past = opens and names.has(self.past) and not is_joint
        return ListLabel((0, 0), 0, opens=opens and not shuts, past=is_past)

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
                if state is None and (above := self._name_above(line)):
                    is_open[above.index : line.index] = [True] * (line.index - above.index)
            elif not (state or label) and self._opens_entries(line):
                is_open[line.index] = True
        body = [line for line in page.blocks if line.region in OWN_REGIONS]
        body = body if len(body) > len(page.blocks) * LEAST_BODY else page.blocks[1:]
        return page.limited([line for line in body if is_open[line.index]], MOST_LINES, "lines of a list")

    def label(self, line: Block, end: int | None = None) -> ListLabel | None:
        """Return the label that a line is, or that its opening is up to `end`."""
        span = (line.start, end or line.end)
        if span not in self._labels:
            self._labels[span] = self.label_at(line, span) if self.concepts_in(*span) else None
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
        found, starts = self._concepts
        near = found[bisect_left(starts, start) : bisect_left(starts, end)]
        return [one for one in near if one[0][1] <= end + 1]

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
        words = (word for word in "".join(letters).split() if len(word) > 1 and word.isalpha())
        return sum(word_count(word) for word in words if not is_function_word(word))

    @cached_property
    def _concepts(self) -> tuple[list[tuple[Span, str]], list[int]]:
        """The occurrences of the slot's concepts, and their starts."""
        spans = self.context.matches.spans
        named = ((span, name) for name in (*self._own, *self._others, *self.choice_of) for span in spans.get(name, ()))
        found = (((start, self._word_end(end)), name) for (start, end), name in named)
        ordered = sorted(found, key=lambda one: (one[0][0], -one[0][1]))
        return ordered, [start for (start, _), _ in ordered]

    def _word_end(self, offset: int) -> int:
        """Return the end of the word that a synonym with any ending, such as "undergrad*", has matched."""
        rest = _REST_OF_WORD.match(self.context.folded, offset)
        return rest.end() if rest else offset

    def _own_title(self) -> str:
        """Return the piece of the title that is nothing but a wanted label, as in "Moss Lab | People", or ""."""
        lines = self.context.regions[Region.TITLE]
        pieces = (piece.span() for line in lines for piece in _PIECE.finditer(self.page.text, line.start, line.end))
        labels = (span for span in pieces if self.context.matches.any_in(self._own, *span))
        return next((self.page.text[slice(*span)] for span in labels if not self.spare_words(span)), "")

    def _names_a_choice(self, name: str, matches: Matches) -> bool:
        """Return whether one of a page's names is nothing but a choice, as that of `phd.html` or `past/` is."""
        opening = (end for start, end in matches.of(self.choice_concepts) if name[start - 1 : start] in ("", "\n"))
        return any(_WORD_ENDING.match(name, end) for end in opening)

    def _name_above(self, line: Block) -> Block | None:
        """Return the name whose role a label is, where nothing but its first entry's role announces a list."""
        if self.slot.type != "person_name" or not line.index or not self.is_role(line):
            return None
        above = self.page.blocks[line.index - 1]
        is_name = above.level != 1 and rank_of(above) <= rank_of(line) and name_score(above.text) >= LIKELY
        return above if is_name else None

    def _leads_elsewhere(self, line: Block) -> bool:
        """Return whether a line is a link to another page, or a row of links or buttons, as filters are."""
        if line.level:
            return False
        children = line.node.children
        first, last = (bisect_left(children, at, key=lambda node: node.start) for at in (line.start, line.end))
        controls = [node for node in children[first:last] if node.tag in CONTROLS and node.start < node.end]
        if len(controls) > 1:
            return 2 * sum(node.end - node.start for node in controls) > len(line.text)
        link = self.scan.link_over(Found(line.start, line.end, line.text))
        return link is not None and link.end >= line.end and address(link.url) != address(self.page.url)

    def _opens_entries(self, line: Block) -> bool:
        """Return whether a line of the page's own text is a wanted label, or opens with one."""
        if line.region not in OWN_REGIONS:
            return False
        return self.opens_list(line) or bool(self._competes and (inline := self.inline_label(line)) and inline[0].opens)

    def label_at(self, line: Block, span: Span) -> ListLabel | None:
        """Return the label that a span of a line is, if it is one."""
        start, end = span
        text = self.page.text[start:end]
        leads = text.rstrip().endswith(COLONS)
        if len(text) > (LONGEST_LEAD if leads else LONGEST_LABEL):
            return None
        if self.slot.rules.cards and self.slot.type != "person_name":
            # "Funded projects" is a label, and "Health research" may be a title
            allowed = SPARE * text.lower().endswith("s")
        else:
            allowed = SPARE_IN_HEADING if rank_of(line) < PLAIN_RANK or end < line.end else SPARE
        spare = self.spare_words(span)
        if (not leads and spare > allowed) or self._has_unspaced_name(line, end):
            return None
        others = self._outermost(self._others, start, end)
        own = self.context.matches.within(self._own, start, end)
        own = [one for one in own if not any(first <= one[0] < last for first, last in others)]
        is_name = line.level == 1 or self.organization_words(start, end)  # "Machine Teaching Lab"
        if is_name and not own and spare > SPARE and all(last < end - 1 for _, last in others):
            return None
        shuts = self._shuts(own, others, bool(_JOINT.search(text)))
        formats = self.context.layout.formats
        form = formats.at(start, end - text.endswith(COLONS)), formats.place(line).is_first, line.text.isupper()
        is_pointer = bool(self.slot.rules.cards) and span == (line.start, line.end) and self._leads_elsewhere(line)
        past = None if is_pointer else self._says_past(start, end)
        return ListLabel(span, rank_of(line), form, shuts, bool(own) and not shuts, past)

    def _has_unspaced_name(self, line: Block, end: int) -> bool:
        """Return whether a person's name stands beside the concepts, though it is as short as one spare word."""
        names = self.values("person_name", line) if has_unspaced(line.text) else ()
        sure = (name for name in names if name.confidence >= SURE and name.end <= end and has_unspaced(name.value))
        return any(not self.concepts_in(name.start, name.end - 1) for name in sure)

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


@lru_cache(maxsize=256)
def _people_key(slot: Slot) -> str:
    return repr(slot.rules.cards)


def _is_outermost(span: Span, spans: Sequence[Span]) -> bool:
    return not any(other != span and other[0] <= span[0] and span[1] <= other[1] for other in spans)
