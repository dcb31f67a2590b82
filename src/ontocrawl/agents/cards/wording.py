"""What a slot's concepts make of a page's lines: which are labels, and which lie within reach of its lists."""

import re
from bisect import bisect_left
from functools import cached_property

from ontocrawl.agents.cards.model import PLAIN, Label, format_at, node_at, rank_of
from ontocrawl.agents.context import PageContext
from ontocrawl.domain import Slot
from ontocrawl.domain.schema import Cards, Template
from ontocrawl.lists.examples.heads import NAME_END, POSSIBLE, could_be_name, name_likeness, skip_titles
from ontocrawl.page import IMPLIED_HEADING, OWN_REGIONS, Block, Span
from ontocrawl.values.lexicon import FUNCTION_WORDS

LONGEST_LABEL, LONGEST_LEAD = 90, 200
#: The words that a label may have besides its concepts: in a heading above names, and anywhere else.
SPARE_IN_HEADING, SPARE = 8, 1
MOST_LINES = 50_000
#: A page whose body has a smaller share of its lines than this has lost the body to its margins.
LEAST_BODY = 0.05

_JOINT = re.compile(r"\band\b|[&/+,]", re.IGNORECASE)
_YEAR = r"(?:\d\d?[/.])?(?:19|20)\d\d"
_CLOSED = re.compile(rf"{_YEAR}(?: \w+)? ?(?:[-–—~]+|to) ?(?:\w+\.? )?{_YEAR}")
_OPEN = re.compile(rf"{_YEAR}(?: \w+)? ?[-–—~]+ ?(?:[);,]|$|(?i:present|now|current|today))", re.MULTILINE)
_ASIDE = re.compile(r"\([^)]*\)")


class Wording:
    def __init__(self, context: PageContext, slot: Slot, template: Template) -> None:
        self.context, self.slot = context, slot
        self.rules = slot.rules.cards or Cards()
        self.choice_of = {concept: choice for choice, concepts in self.rules.choices.items() for concept in concepts}
        self.past = self.rules.choices.get(self.rules.past or "", ())
        self._own, self._others = template.list_under, slot.rules.other_lists
        self._named = (*template.list_under, *template.page_named)
        self._known = (*self._own, *self._others, *self.choice_of)
        self._labels: dict[Span, Label | None] = {}

    @cached_property
    def opening(self) -> Label:
        """What the site calls the page labels all of it."""
        names = self.context.name_matches
        opens = not self.context.is_front and names.has(self._named)
        shuts = names.has(self._others) and not (names.has(self._own) and _JOINT.search(self.context.name))
        is_past = opens and names.has(self.past) and not _JOINT.search(self.context.name)
        return Label((0, 0), 0, opens=opens and not shuts, past=is_past)

    def lines(self) -> list[Block]:
        """The lines from each of the slot's labels to the next heading of its rank, without other lists."""
        if not (self.opening.opens or self.context.matches.has(self._own)):
            return []
        lines: list[Block] = []
        #: The labels in force, each with its rank and whether it opens; and the line of the last that opened.
        stack, since = [(0, self.opening.opens)], -2
        for line in self._body():
            label, rank = self.label(line), rank_of(line)
            is_heading = 0 < line.level < IMPLIED_HEADING
            if is_heading and not (stack[-1][1] and self._may_be_entry(line, stack[-1][0], since)):
                stack = [entry for entry in stack if entry[0] < rank]
            if label and label.opens and (is_heading or (not stack[-1][1] and (line.level or len(stack) == 1))):
                stack.append((rank, True))
                since = line.index
            elif label and label.shuts and is_heading:
                stack.append((rank, False))
                lines += [line] * bool(lines)
            if stack[-1][1]:
                lines.append(line)
        return self.context.page.limited(lines, MOST_LINES, "lines of a list")

    def _body(self) -> list[Block]:
        """A menu that is never closed takes in the page's own lines, headings and all."""
        blocks = self.context.page.blocks
        body = [line for line in blocks if line.region in OWN_REGIONS]
        return body if len(body) > len(blocks) * LEAST_BODY else blocks[1:]

    def label(self, line: Block, end: int | None = None) -> Label | None:
        """The line as a label, or its opening up to `end`."""
        span = (line.start, end or line.end)
        if span not in self._labels:
            self._labels[span] = self._label(line, span[1])
        return self._labels[span]

    def _label(self, line: Block, end: int) -> Label | None:
        context = self.context
        text = line.text[: end - line.start]
        leads = text.rstrip().endswith(":")
        if len(text) > (LONGEST_LEAD if leads else LONGEST_LABEL):
            return None
        if not self.concepts_in(line.start, end):
            return None
        if self.slot.type == "person_name":
            spare = SPARE_IN_HEADING if rank_of(line) < PLAIN or end < line.end else SPARE
        else:  # "Funded projects" is a label, and "Health research" may be a title
            spare = SPARE * text.lower().endswith("s")
        if not leads and self.spare_words((line.start, end)) > spare:
            return None
        others = self._standing(self._others, line.start, end)
        own = [
            s for s in context.matches.within(self._own, line.start, end) if not any(a <= s[0] < b for a, b in others)
        ]
        shuts = bool(others) and not (own and _JOINT.search(text))
        is_name = context.matches.any_in(self.slot.rules.cut_at, line.start, end) or line.level == 1
        if (
            not own
            and is_name
            and all(last < end - 1 for _, last in others)
            and self.spare_words((line.start, end)) > SPARE
        ):  # "Machine Teaching Lab"
            return None
        form = format_at(context.page, line, node_at(line, line.start, end - text.endswith(":"))), line.text.isupper()
        opens = bool(own) and not shuts
        return Label((line.start, end), rank_of(line), form, shuts, opens, self._says_past(line.start, end))

    def concepts_in(self, start: int, end: int) -> list[tuple[Span, str]]:
        """The slot's concepts that lie within a span, in order, and the longest first."""
        found = self._found
        first, last = (bisect_left(found, at, key=lambda one: one[0][0]) for at in (start, end))
        return [one for one in found[first:last] if one[0][1] <= end + 1]

    def choices_in(self, span: Span) -> list[tuple[Span, str]]:
        """The concepts of choices. Of two that overlap, the first stands, unless it is vague and the other is not."""
        kept: list[tuple[Span, str]] = []
        for found, concept in self.concepts_in(*span):
            if concept not in self.choice_of:
                continue
            if not kept or found[0] >= kept[-1][0][1]:
                kept.append((found, concept))
            elif kept[-1][1] in self.rules.vague and concept not in self.rules.vague:
                kept[-1] = (found, concept)
        return kept

    def has_ended(self, line: str) -> bool:
        """Whether a line's period has an end, on a page where others have none."""
        return bool(_CLOSED.search(line)) and not _OPEN.search(line) and self._has_open_periods

    @cached_property
    def _has_open_periods(self) -> bool:
        return bool(_OPEN.search(self.context.page.text))

    @cached_property
    def _found(self) -> list[tuple[Span, str]]:
        found = ((span, concept) for concept in self._known for span in self.context.matches.spans.get(concept, ()))
        return sorted(found, key=lambda one: (one[0][0], -one[0][1]))

    def spare_words(self, span: Span) -> int:
        """How many words of a span no concept accounts for, asides and numbers apart."""
        start, end = span
        letters = list(self.context.folded[start:end])
        asides = (match.span() for match in _ASIDE.finditer(self.context.page.text, start, end))
        for first, last in (*(span for span, _ in self.concepts_in(start, end)), *asides):
            letters[first - start : last - start] = " " * (min(last, end) - first)
        words = "".join(letters).split()
        return sum(len(word) > 1 and word.isalpha() and word not in FUNCTION_WORDS for word in words)

    def _standing(self, concepts: tuple[str, ...], start: int, end: int) -> list[Span]:
        """The occurrences of some concepts that are no mere part of a longer one."""
        found = self.concepts_in(start, end)
        every, spans = [span for span, _ in found], [span for span, concept in found if concept in concepts]
        return [s for s in spans if not any(o != s and o[0] <= s[0] and s[1] <= o[1] for o in every)]

    def _says_past(self, start: int, end: int) -> bool | None:
        """In "Members and alumni", the word for the past speaks of only some."""
        text, matches = self.context.page.text, self.context.matches
        end = aside if (aside := text.find(" (incl", start, end)) > 0 else end
        is_current = matches.any_in(self.rules.current, start, end)
        if not (spans := self._standing(self.past, start, end)):
            return False if is_current else None
        if joint := _JOINT.search(text, start, end):
            first = min(spans)[0]
            return not (is_current or joint.start() < first)
        return True

    def _may_be_entry(self, heading: Block, rank: int, since: int) -> bool:
        """Whether a heading belongs to the open list although its rank would end it. The list opened at `since`."""
        label = self.label(heading)
        if label and (label.opens or label.shuts):
            return False
        if heading.index == since + 1:  # the list's subtitle, or its first entry
            return True
        if self.slot.type != "person_name":
            return rank >= IMPLIED_HEADING
        words = NAME_END.split(heading.text[skip_titles(heading.text, 0) :])[0].strip()
        is_name = name_likeness(words) >= POSSIBLE or (" " in words and could_be_name(words))
        return is_name or label is not None or (heading.level > 3 and rank >= IMPLIED_HEADING)
