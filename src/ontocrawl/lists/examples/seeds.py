"""Choose the place that each example means, where it occurs several times."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache
from math import log

from ontocrawl.errors import OntocrawlError
from ontocrawl.layout import style_of
from ontocrawl.lists.cuts import Cut, cuts_for
from ontocrawl.lists.examples.phrases import CLAUSE, Phrase, phrase, phrases_in, stripped
from ontocrawl.lists.matching import TextFinder, squeezed
from ontocrawl.lists.spans import SpanIndex
from ontocrawl.page import MARGINS, Block, Span

MOST_OCCURRENCES = 30
#: The clarity of an example that no tag or punctuation bounds.
UNBOUNDED = 0.2


def located(finder: TextFinder, typed: Sequence[str], on_missing: Callable[[str], None]) -> dict[str, list[Span]]:
    """Return the occurrences of each example that is on the page. Raise OntocrawlError if none is."""
    found = {text: finder.find(text) or finder.find_reordered(text) for text in typed}
    missing = [f'the example "{text}" is not on the page; {finder.missing(text)}' for text in found if not found[text]]
    if len(missing) == len(found):
        raise OntocrawlError("\n".join(missing))
    for message in missing:
        on_missing(message)
    return {text: spans for text, spans in found.items() if spans}


def seeds_of(span_index: SpanIndex, occurrences: Mapping[str, Sequence[Span]]) -> list[Phrase]:
    """Return the occurrences that stand clearest, in a format that the page repeats and the other examples share."""
    phrases = cache(phrases_in)  # the occurrences may all be on one long line
    choices = [
        [bounded(span_index, *span, phrases) for span in spans[:MOST_OCCURRENCES]] for spans in occurrences.values()
    ]
    repeats = Counter(span_index.elements.path[text_span.node] for text_span in span_index.texts)
    styles = [{(style_of(choice.node, 3), choice.opener) for choice in each} for each in choices]
    holders = [{style_of(choice.line.node, 3) for choice in each} for each in choices]

    def worth(choice: Phrase) -> float:
        line = choice.line
        shared = 1.5 * (sum((style_of(choice.node, 3), choice.opener) in others for others in styles) > 1)
        shared += 2.5 * (sum(style_of(line.node, 3) in others for others in holders) > 1)
        shared += 2.5 * any(span_index.page.text[choice.start : choice.end] in typed for typed in occurrences)
        plain = 3 * choice.clarity + (choice.opener == "^") + 0.5 * bool(line.level) - len(line.text) / 500
        unseen = 3 * (line.region in MARGINS) + 3 * line.hidden
        return plain - unseen + shared + 0.3 * log(min(repeats[span_index.elements.path[choice.node]], 20) + 1)

    seeds = [max(each, key=worth) for each in choices]
    shared = set.intersection(*(set(_ways(span_index, seed)) for seed in seeds)) if len(seeds) > 1 else set()
    least = CLAUSE if any(any(map(str.isalpha, cut.start + cut.stop)) for cut in shared) else UNBOUNDED
    return [seed.as_cut() if seed.clarity <= least else seed for seed in seeds]


def cuts_of(span_index: SpanIndex, seeds: Sequence[Phrase]) -> list[Cut]:
    """Return how to take what the user took, where no tag or clear punctuation bounds it.

    The cut that fits most seeds wins: the one with the longest marks if several agree on it, else the simplest.
    """
    ways = [_ways(span_index, seed) for seed in seeds]
    fits = Counter(cut for cuts in ways for cut in cuts)

    def worth(cut: Cut) -> tuple[int, float]:
        words = sum(len(edge.split()) < 3 and any(map(str.isalpha, edge)) for edge in (cut.start, cut.stop))
        return fits[cut], words * (fits[cut] > 1) - cut.doubt / 10

    needed = (cuts for seed, cuts in zip(seeds, ways, strict=True) if cuts and seed.is_cut)
    return list(dict.fromkeys(max(cuts, key=worth) for cuts in needed))


def _ways(span_index: SpanIndex, seed: Phrase) -> list[Cut]:
    texts = span_index.texts_in(seed.start, seed.end)
    text_span = texts[0] if len(texts) == 1 else span_index.at(seed.line.start, seed.line.end)
    return cuts_for(span_index.page.text, text_span, [seed[:2]]) if seed.end <= seed.line.end else []


def cut_phrases(span_index: SpanIndex, line: Block, cuts: Sequence[Cut]) -> Iterator[Phrase]:
    """Yield what the cuts take out of a line and of each of its texts."""
    for cut in cuts:
        holders = [*span_index.texts_in(line.start, line.end), span_index.at(line.start, line.end)]
        for holder in dict.fromkeys(holders):
            found = (phrase(span_index, *span, CLAUSE) for span in cut.apply(span_index.page.text, holder))
            yield from map(Phrase.as_cut, found) if cut.stop in span_index.text_of(holder) else found


def bounded(span_index: SpanIndex, start: int, end: int, phrases: Callable[..., list[Phrase]] = phrases_in) -> Phrase:
    """Return the phrase of its line that a span is, give or take punctuation."""
    text = span_index.page.text
    wanted = squeezed(text[start:end])
    near = (p for p in phrases(span_index, span_index.page.block_at(start), True) if p.start < end and start < p.end)
    same = [p for p in near if p.end - p.start <= end - start + 4 and squeezed(text[p.start : p.end]) == wanted]
    if same:
        return max(same, key=lambda p: p.clarity)
    bare = stripped(text, start, end)
    return phrase(span_index, *(bare if bare[0] < bare[1] else (start, end)), UNBOUNDED)
