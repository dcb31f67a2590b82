"""Learns from the entries found so far what a page's formats and recurring names mean, and hints it to the tagger.

This is EM over one page. An entry never votes on its own words, so a format that occurs once proves nothing.
"""

from collections import Counter
from collections.abc import Iterator, Sequence

import numpy as np

from ontocrawl.models.categorical import Categorical, Indexes, Mask
from ontocrawl.models.chain import Table
from ontocrawl.page import Node
from ontocrawl.scholarly.citations.entries import CitationEntry
from ontocrawl.scholarly.citations.tagging.table import HINTED, TITLE, VENUE, TaggedLine, TokenTable
from ontocrawl.scholarly.citations.tagging.tagger import coarse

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

#: The key of a token that is in no name. It means nothing.
_NO_NAME = 0


def keys_of(tokens: TokenTable) -> Indexes:
    """Return for each token the numbers of what it may share with other entries, the most telling first.

    They are its name, its format at its place in a card, its format at its line of an element, and its format.
    """
    places = [place for run in tokens.runs for place in _places(run)]
    in_card, in_element = (Categorical.of(own).codes[tokens.line_of] for own in (places, [nth for nth, _ in places]))
    formats, count = tokens.format.codes, len(tokens.format.values)
    keys = np.stack([_names(tokens), formats + count * in_card, formats + count * in_element, formats], axis=1)
    # No number may stand in two columns. `_NO_NAME` stays as it is.
    return np.asarray(keys * keys.shape[1] + np.arange(keys.shape[1]))


def hint_formats(tokens: TokenTable, keys: Indexes, entries: Sequence[CitationEntry]) -> list[TaggedLine]:
    """Hint each token with what the other entries show its keys to mean. Return the lines to tag again."""
    labels = np.array([[coarse(label) == own for own in HINTED] for label in tokens.label.values])[tokens.label.codes]
    hints = _hints(keys, labels, entries)
    hints[_has_title(tokens, hints)[tokens.line_of] & (hints[:, TITLE] < 0), TITLE] = SECOND_TITLE
    is_new = (hints != tokens.hints).any(axis=1) & ~(tokens.is_known | tokens.is_bare)
    tokens.hints[is_new] = hints[is_new]
    fits = ((hints == 0) | (labels == (hints > 0))).all(axis=1)
    agrees = hints.any(axis=1) & fits & ((tokens.probability > SURE) | ~labels.any(axis=1))
    return [tokens.lines[at] for at in np.flatnonzero(np.bincount(tokens.line_of[is_new & ~agrees])).tolist()]


def _has_title(tokens: TokenTable, hints: Table) -> Mask:
    """Return for each line whether hints show a title on it, or on the line above it that names no authors."""
    titled = np.bincount(tokens.line_of, hints[:, TITLE] > 0) > 1
    unsigned = titled & (np.bincount(tokens.line_of, tokens.label.among({"author"})) == 0)
    titled[1:] |= unsigned[:-1] & (tokens.run_of[1:] == tokens.run_of[:-1])
    return titled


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


def _names(tokens: TokenTable) -> Indexes:
    """Return for each token a number for the two words of a name that it is one of, or `_NO_NAME`."""
    is_capitalised, is_name = tokens.case.among(_CAPITALISED), tokens.kind.among(_NAME_KINDS)
    is_pair = is_capitalised[:-1] & is_capitalised[1:] & (is_name[:-1] | is_name[1:])
    firsts = np.flatnonzero(is_pair & tokens.after[:-1].among({"", "."}) & (tokens.place[1:] > 0))
    words, names = tokens.folded.codes, np.full(len(tokens), _NO_NAME)
    names[firsts + 1] = names[firsts] = 1 + words[firsts] * len(tokens.folded.values) + words[firsts + 1]
    return names


def _hints(keys: Indexes, labels: Mask, entries: Sequence[CitationEntry]) -> Table:
    """Return for each token the meaning of its first key that means a field, or else that rules one out.

    `labels` says which of the `HINTED` fields each token has. An entry has one vote on each of its keys, which is
    shared among the labels of the tokens with that key.
    """
    owners, voting, in_title = np.full(len(keys), len(entries)), np.zeros(len(keys), bool), np.zeros(len(keys), bool)
    for at, entry in enumerate(entries):
        owners[entry.lines[0].first : entry.lines[-1].stop] = at
    for at, entry in enumerate(entries):  # again, since two entries may share a line
        own = slice(entry.fields[0].first, entry.fields[-1].stop)
        owners[own], voting[own], in_title[entry.title.first : entry.title.stop] = at, True, True
    votes = np.column_stack([labels & (voting & ~in_title)[:, None], voting])
    votes[:, TITLE] = in_title
    # Neighbours are mostly alike, so only the first of each run of like tokens is looked at.
    rows = np.column_stack([keys, owners, votes])
    firsts = np.flatnonzero(np.append(True, (rows[1:] != rows[:-1]).any(axis=1)))
    sizes = np.diff(firsts, append=len(keys))
    meanings = _meanings(keys[firsts], owners[firsts], votes[firsts] * sizes[:, None])
    telling = meanings.any(axis=2).astype(int) + (meanings > 0).any(axis=2)
    return np.repeat(meanings[np.arange(len(firsts)), telling.argmax(axis=1)], sizes, axis=0)


def _meanings(keys: Indexes, owners: Indexes, counts: Indexes) -> Table:
    """Return the hints that each key of each run of tokens gives, by the votes of all entries but the run's owner.

    `counts` has a run's tokens that vote for each of the `HINTED` fields, and last all that vote.
    """
    owner_count = owners.max() + 1
    pairs, pair_of = np.unique((keys * owner_count + owners[:, None]).ravel(), return_inverse=True)
    # From here on there is a column for each pair of a key and an owner, in the order of the keys.
    pair_keys = pairs // owner_count
    key_of = np.append(0, (np.diff(pair_keys) > 0).cumsum())
    tokens = np.array([np.bincount(pair_of, np.repeat(column, keys.shape[1])) for column in counts.T])
    own = tokens / np.maximum(tokens[-1], 1)
    others = np.array([np.bincount(key_of, shares)[key_of] for shares in own]) - own
    entries = others[-1]
    trust = np.minimum(entries / ENOUGH_ENTRIES, 1)
    hints = np.where(others[:-1] < ABSENCE * entries, trust * AGAINST, 0)
    hints[VENUE] = 0
    hints[TITLE, (hints[TITLE] == 0) & (others[TITLE] < SELDOM * entries)] = SLIGHTLY_AGAINST
    hints = np.where(others[:-1] >= PURITY * entries, np.outer([FOR[label] for label in HINTED], trust), hints)
    hints[:, (entries < LEAST_ENTRIES) | (pair_keys == _NO_NAME)] = 0
    return hints.T[pair_of].reshape(*keys.shape, len(HINTED))
