"""Learns from the entries found so far what a page's formats and recurring names mean, and hints it to the tagger.

This is EM over one page. An entry never votes on its own words, so a format that occurs once proves nothing.
"""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Sequence
from itertools import count, pairwise

from ontocrawl.page import Node
from ontocrawl.scholarly.citations.entries import CitationEntry
from ontocrawl.scholarly.citations.tagging.tagger import coarse
from ontocrawl.scholarly.citations.tagging.tokens import TaggedLine, TaggedToken

#: A format says something once so many other entries have it, and all that it can from the second number on.
LEAST_ENTRIES, ENOUGH_ENTRIES = 2, 5
#: It means a field if that share of its words are the field, and rules one out below the second share.
PURITY, ABSENCE = 0.8, 0.08
#: The hint for a field that a format means. Venues share their formats with dates and numbers.
FOR = {"title": 0.4, "author": 0.4, "venue": 0.15}
#: The hint against a field that it rules out, and against a second title on or below a line whose format shows one.
AGAINST, SECOND_TITLE = -0.15, -0.7
#: A format that holds titles less often than this has little against them, but holds no second one.
SELDOM, SLIGHTLY_AGAINST = 0.4, -0.01
#: An element with more children is a list, and not one entry.
CARD_PARTS = 8
#: A label of this probability stays when a hint agrees with it.
SURE = 0.9

_CAPITALISED = ("A", "Aa", "aA")
_NAME_KINDS = frozenset({"given", "family", "Rare", "initial"})

#: A number for each of some labels.
Votes = dict[str, float]
#: For each token of a line, what it may share with tokens of other entries, each thing by its number.
Keys = list[tuple[int, ...]]


class _Meanings(dict[int, Votes]):
    """What each key means to one entry, whose own votes don't count. Worked out when it is first asked."""

    def __init__(self, total: dict[int, Votes], own: dict[int, Votes]) -> None:
        self._total, self._own = total, own

    def __missing__(self, key: int) -> Votes:
        meaning = self[key] = _meaning(self._total[key], self._own.get(key, {})) if key in self._total else {}
        return meaning


def keys_of(runs: Sequence[Sequence[TaggedLine]]) -> dict[TaggedLine, Keys]:
    """Return the formats and names that each token may share with other entries."""
    numbers: dict[Hashable, int] = defaultdict(count().__next__)
    return {line: _keys(line, nth, numbers) for run in runs for line, nth in zip(run, _places(run), strict=True)}


def hint_formats(
    runs: Sequence[Sequence[TaggedLine]], keys: dict[TaggedLine, Keys], entries: Sequence[CitationEntry]
) -> list[TaggedLine]:
    """Hint each token with what the other entries show its keys to mean. Return the lines to tag again."""
    own: dict[TaggedLine, _Meanings] = {}
    total: dict[int, Votes] = defaultdict(lambda: defaultdict(float))
    for entry in entries:
        votes = _votes(entry, keys)
        own |= dict.fromkeys(entry.lines, _Meanings(total, votes))
        for key, shares in votes.items():
            for label, share in shares.items():
                total[key][label] += share
    to_others = _Meanings(total, {})
    hints = {line: _hints(keys[line], own.get(line, to_others)) for line in keys}
    titled = {line for line in keys if len([hint for hint in hints[line] if hint.get("title", 0) > 0]) > 1}
    unsigned = {line for line in titled if all(token.label != "author" for token in line.tokens)}
    titled |= {after for run in runs for line, after in pairwise(run) if line in unsigned}
    changed = []
    for line, line_hints in hints.items():
        is_changed, has_title = False, line in titled
        for token, hint in zip(line.tokens, line_hints, strict=True):
            hint = hint | {"title": SECOND_TITLE} if has_title and hint.get("title", 0) < 0 else hint
            if not (token.is_known or token.is_bare) and hint != token.hints:
                token.hints = hint
                is_changed = is_changed or not _agrees(token)
        changed += [line] * is_changed
    return changed


def _agrees(token: TaggedToken) -> bool:
    label = coarse(token.label)
    fits = all((label == hinted) == (strength > 0) for hinted, strength in token.hints.items())
    return bool(token.hints) and fits and (token.probability > SURE or label not in FOR)


def _holder(line: TaggedLine) -> Node | None:
    return line.block.node if line.block else None


def _places(run: Sequence[TaggedLine]) -> Iterator[tuple[int, int]]:
    """Yield each line's place among the lines of its element, and the element's place in its row or card."""
    counts: Counter[object] = Counter()
    for line in run:
        holder = _holder(line)
        siblings = holder.parent.children if holder and holder.parent else []
        yield counts[holder], siblings.index(holder) if holder and 1 < len(siblings) <= CARD_PARTS else -1
        counts[holder] += 1


def _keys(line: TaggedLine, nth: tuple[int, int], numbers: dict[Hashable, int]) -> Keys:
    names: dict[int, int] = {}
    for at, (a, b) in enumerate(pairwise([token.word for token in line.tokens])):
        is_pair = a.case in _CAPITALISED and b.case in _CAPITALISED and a.after in ("", ".")
        if is_pair and (a.kind in _NAME_KINDS or b.kind in _NAME_KINDS):
            names[at] = names[at + 1] = numbers["name", a.folded, b.folded]
    formats = [token.format for token in line.tokens]
    own = {format: (numbers[format, nth], numbers[format, nth[0]], numbers[format]) for format in set(formats)}
    return [(names[at], *own[format]) if at in names else own[format] for at, format in enumerate(formats)]


def _votes(entry: CitationEntry, keys: dict[TaggedLine, Keys]) -> dict[int, Votes]:
    """Return the entry's one vote on each key, shared among the labels that its tokens have."""
    start, end, title_start, title_end = entry.start, entry.end, entry.title.start, entry.title.end
    tokens = Counter(
        (own, "title" if title_start <= token.start < title_end else "other" if token.label == "title" else token.label)
        for line in entry.lines
        for token, own in zip(line.tokens, keys[line], strict=True)
        if start <= token.start < end
    )
    counts: dict[int, Votes] = {}
    for (own, fine), times in tokens.items():
        label = coarse(fine)
        for key in own:
            held = counts.setdefault(key, {})
            held[label] = held.get(label, 0) + times
    return {key: {label: n / sum(held.values()) for label, n in held.items()} for key, held in counts.items()}


def _hints(keys: Keys, meanings: _Meanings) -> list[Votes]:
    """Return for each token the meaning of its first key that means a field, or else that rules one out."""
    decided: dict[tuple[int, ...], Votes] = {}
    for group in set(keys):
        decided[group] = {}
        for key in group:
            if meanings[key] and max(meanings[key].values()) > 0:
                decided[group] = meanings[key]
                break
            decided[group] = decided[group] or meanings[key]
    return [decided[group] for group in keys]


def _meaning(total: Votes, own: Votes) -> Votes:
    if (entries := round(sum([share - own.get(label, 0) for label, share in total.items()]))) < LEAST_ENTRIES:
        return {}
    trust, meaning = min(entries / ENOUGH_ENTRIES, 1), {}
    for label, hint in FOR.items():
        others = total.get(label, 0) - own.get(label, 0)
        if others >= PURITY * entries:
            meaning[label] = trust * hint
        elif label != "venue" and others < ABSENCE * entries:
            meaning[label] = trust * AGAINST
        elif label == "title" and others < SELDOM * entries:
            meaning[label] = SLIGHTLY_AGAINST
    return meaning
