"""The structure parser: knows a page for one of the domain's kinds of document, tags its parts, and checks them."""

from bisect import bisect_left
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import islice

from ontocrawl.agents.candidates.text import candidates_at
from ontocrawl.agents.conditions.labels import SHAPELESS
from ontocrawl.agents.context import Candidate, PageContext, once_per_page
from ontocrawl.domain import Slot
from ontocrawl.domain.patterns import compiled
from ontocrawl.domain.schema import Document, Part
from ontocrawl.page import Span
from ontocrawl.page.selectors import select
from ontocrawl.values import Found
from ontocrawl.values.types import value_type

#: A page has at most this many parts and fields tagged, which hold at most this many times its text.
MOST_PARTS, MOST_COVERAGE = 50_000, 50
MOST_PROBLEMS = 20
QUOTED = 40


@dataclass(frozen=True, slots=True)
class TaggedPart:
    """A part of the page that has passed its checks. `values` are those of its type, if it has one."""

    name: str
    rules: Part
    span: Span
    values: list[Candidate]
    fields: list["TaggedPart"]


@dataclass(frozen=True, slots=True)
class DocumentStructure:
    """A page's kind of document, or None, and its parts. `problems` say what was refused, page or part."""

    kind: str | None
    parts: list[TaggedPart]
    problems: list[str]

    def walk(self) -> Iterator[TaggedPart]:
        """Yield each part, followed by its fields."""
        pending = self.parts[::-1]
        while pending:
            yield (part := pending.pop())
            pending += part.fields[::-1]


@once_per_page
def structure_of(context: PageContext) -> DocumentStructure:
    """Parse the page as the first kind of document whose tests it passes, and whose required parts it has."""
    refusals = []
    for kind, document in context.domain.spec.documents.items():
        if any(failed_tests(context, document)):
            continue
        tagger = _PartTagger(context, document)
        parts, lacking = tagger.tag(document.parts, (0, len(context.page.text)))
        if not lacking:
            return DocumentStructure(kind, parts, tagger.problems[:MOST_PROBLEMS])
        refusals += [f"looks like the document {kind}, but has no {lacking}", *tagger.problems]
    return DocumentStructure(None, [], refusals[:MOST_PROBLEMS])


def failed_tests(context: PageContext, document: Document) -> Iterator[str]:
    """Yield, in words, what keeps the page from being a kind of document."""
    page = context.page
    if document.url and not compiled(document.url).search(page.url):
        yield f"the URL does not match {document.url}"
    if document.has and not select(page.root, document.has):
        yield f"the page has no element {document.has}"
    if document.says and not compiled(f"(?m){document.says}").search(page.text):
        yield f"the text does not match {document.says}"


class _PartTagger:
    def __init__(self, context: PageContext, document: Document) -> None:
        self.problems: list[str] = []
        self._context = context
        self._slots = context.domain.slots(document.gives.class_) if document.gives.class_ else {}
        self._picked: dict[object, list[Span]] = {}
        self._parts, self._text_left = 0, MOST_COVERAGE * len(context.page.text)

    def tag(self, parts: Mapping[str, Part], within: Span) -> tuple[list[TaggedPart], str]:
        """Return the parts in a span, and the names of the required ones that it lacks."""
        found: list[TaggedPart] = []
        lacking = []
        for name, part in parts.items():
            checked = (self._checked(name, part, span) for span in self._spans(name, part, within))
            own = list(islice(filter(None, checked), None if part.many else 1))
            found += own
            lacking += [name] * (part.required and not own)
        return found, " and no ".join(lacking)

    def _checked(self, name: str, part: Part, span: Span) -> TaggedPart | None:
        slot = self._slots.get(part.slot or "")
        kind = slot.recogniser if slot else part.type
        values = _values(self._context, slot, kind, span) if kind else []
        fields, lacking = self.tag(part.fields, span)
        if lacking := lacking or (kind.partition("/")[0] if kind and not values else ""):
            words = self._context.page.text[span[0] : min(span[1], span[0] + QUOTED)].replace("\n", " ")
            self.problems.append(f'the {name} "{words}" has no {lacking}')
            return None
        return TaggedPart(name, part, span, values, fields)

    def _spans(self, name: str, part: Part, within: Span) -> Iterator[Span]:
        text = self._context.page.text
        for outer in self._elements(name, part, within):
            self._text_left -= outer[1] - outer[0]
            for start, end in _between(text, part, outer):
                self._parts += 1
                if self._context.page.exceeds(self._parts, MOST_PARTS, "parts of a document") or self._text_left < 0:
                    self.problems[:1] = [f"the page has too many parts; tagging stopped at a {name}"]
                    return
                words = text[start:end]
                if trimmed := words.strip():
                    start += len(words) - len(words.lstrip())
                    yield start, start + len(trimmed)
            if self._text_left < 0:
                return

    def _elements(self, name: str, part: Part, within: Span) -> list[Span]:
        """Return what the selector or wrapper picks inside a span. Each is applied to the page once."""
        if not (part.select or part.wrapper):
            return [within]
        page, source = self._context.page, part.select or (part.wrapper, part.field or name)
        if source not in self._picked:
            if part.select:
                picked = [(node.start, node.end) for node in select(page.root, part.select) if node.end > node.start]
            else:
                picked = self._context.domain.wrapper(part.wrapper or "").spans(page).get(part.field or name, [])
            self._picked[source] = sorted(set(picked), key=lambda span: (span[0], -span[1]))
        spans = self._picked[source]
        first, last = (bisect_left(spans, edge, key=lambda span: span[0]) for edge in within)
        return [span for span in spans[first:last] if span[1] <= within[1]]


def _between(text: str, part: Part, within: Span) -> Iterator[Span]:
    """Yield the spans from after each start, or from its first group, to the next stop or else the next start."""
    offset, text = within[0], text[slice(*within)]
    starts = [(0, 0, 0)]
    if part.start:
        matches = islice(compiled(f"(?m){part.start}").finditer(text), MOST_PARTS + 1)
        starts = [(m.start(), m.end(), m.start(1) if m.re.groups and m.start(1) >= 0 else m.end()) for m in matches]
    stops = [match.start() for match in compiled(f"(?m){part.stop}").finditer(text)] if part.stop else []
    for at, (_, after, first) in enumerate(starts):
        ends = [len(text), *stops[(following := bisect_left(stops, after)) : following + 1]]
        ends += [start for start, _, _ in starts[at + 1 : at + 2] if part.many]
        yield offset + first, offset + min(ends)


def _values(context: PageContext, slot: Slot | None, kind: str, span: Span) -> list[Candidate]:
    start, end = span
    if slot and kind in (*SHAPELESS, "choice", "person_name"):
        return list(candidates_at(context, slot, [span]))
    if kind in SHAPELESS:
        return [
            Candidate(
                Found(start, end, context.page.text[start:end].replace("\n", " ")), context.page.block_at(start), kind
            )
        ]
    # Values are read in their lines first, where links and the page's habits, such as its order of days, count.
    found = [
        f
        for block in context.page.blocks_in(*span)
        for f in context.values(kind, block)
        if start <= f.start <= f.end <= end
    ]
    if not found and kind not in ("url", "image"):
        found = [
            value.moved(start) for value in value_type(kind).find_in_field(context.scan, context.page.text[start:end])
        ]
    return [Candidate(value, context.page.block_at(value.start), kind) for value in found]
