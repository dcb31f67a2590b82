"""The labels that tabs give their panes. A tab stands apart from its pane, and names it by the element's id."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from ontocrawl.agents.lists.labels import CONTROLS, LabelMatcher, ListLabel
from ontocrawl.layout import node_at
from ontocrawl.page import Block, Node

#: A tab's text is at most this many elements deep in it.
DEEPEST_TEXT = 4
#: The attributes by which a tab names its pane.
_TARGETS = ("aria-controls", "data-bs-target", "data-target", "href")


class Pane(NamedTuple):
    """An element, and the label that its tab is."""

    node: Node
    label: ListLabel


def panes_of(matcher: LabelMatcher, lines: Sequence[Block]) -> list[Pane]:
    """Return the panes whose tabs stand above the last of the lines, and say that entries are past or unwanted."""
    tabs = dict(_tabs(matcher, lines[-1].end))
    nodes = (node for node in matcher.page.root.walk() if node.attrs.get("id") in tabs) if tabs else ()
    # A link to a heading further down is no tab.
    return [
        Pane(node, tabs[node.attrs["id"]]) for node in nodes if len(matcher.page.blocks_in(node.start, node.end)) > 1
    ]


def _tabs(matcher: LabelMatcher, end: int) -> Iterator[tuple[str | None, ListLabel]]:
    """Yield each such tab's label, after the id of its pane."""
    for first, last in matcher.context.matches.within((*matcher.past, *matcher.slot.rules.other_lists), 0, end):
        line = matcher.page.block_at(first)
        around = islice(node_at(line, first, last).lineage(), DEEPEST_TEXT)
        if tab := next((node for node in around if node.tag in CONTROLS), None):
            target = next(filter(None, map(tab.attrs.get, _TARGETS)), "")
            if target and "/" not in target and (label := matcher.label_at(line, (tab.start, tab.end))):
                yield target.lstrip("#"), label


def with_panes(labels: Sequence[ListLabel], panes: Sequence[Pane], line: Block) -> list[ListLabel]:
    """Return the labels above a line, in order, with that of its pane, and without those that other panes hold."""
    for node, tab in panes:
        before = [label for label in labels if label.span[0] < node.start and label.span != tab.span]
        within = [label for label in labels if node.start <= label.span[0] < node.end]
        after = [label for label in labels if label.span[0] >= node.end]
        labels = [*before, tab, *within] if node.start <= line.start < node.end else [*before, *after]
    return list(labels)
