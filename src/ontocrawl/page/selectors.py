"""Users' CSS selectors. Each step is one pass over the elements, so the time is linear whatever the page."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from itertools import pairwise

from ontocrawl.errors import OntocrawlError
from ontocrawl.late import late_compile
from ontocrawl.page.model import Node

MOST_STEPS = 50

_TOKEN = late_compile(
    r"""\s*(?P<joint>[>+~,])\s*|(?P<space>\s+)|(?P<tag>\*|[\w-]+)|\#(?P<id>[\w-]+)|\.(?P<cls>[\w-]+)
    |\[\s*(?P<attribute>[\w:-]+)\s*(?:(?P<operator>[~^$*]?=)\s*(?P<value>"[^"]*"|'[^']*'|[^\s\]"']+)\s*)?\]
    |:(?P<place>first|last|nth)-(?P<among>child|of-type)(?:\(\s*(?P<number>\d{1,6})\s*\))?""",
    re.VERBOSE,
)
_OPERATORS: dict[str | None, Callable[[str, str], bool]] = {
    None: lambda own, wanted: True,
    "=": str.__eq__,
    "~=": lambda own, wanted: wanted in own.split(),
    "^=": str.startswith,
    "$=": str.endswith,
    "*=": str.__contains__,
}

Filter = Callable[[list[Node]], list[Node]]


@dataclass(frozen=True, slots=True)
class _SelectorStep:
    #: How its elements stand to those of the step before: a space, `>`, `+` or `~`. A comma starts anew.
    joint: str
    filters: list[Filter]


def select(root: Node, selector: str) -> list[Node]:
    """Return the elements that match, in the page's order. Raise OntocrawlError if the selector is malformed."""
    nodes = list(root.walk())[1:]
    found: set[Node] = set()
    current: list[Node] = []
    for step in parse_selector(selector):
        if step.joint == ",":
            found.update(current)
        current = nodes if step.joint == "," else _related(nodes, set(current), step.joint)
        for keep in step.filters:
            current = keep(current)
    found.update(current)
    return [node for node in nodes if node in found]


@cache
def parse_selector(selector: str) -> list[_SelectorStep]:
    text, at, steps = selector.strip(), 0, [_SelectorStep(",", [])]
    while at < len(text):
        token = _TOKEN.match(text, at)
        joint = token and (token["joint"] or token["space"])
        if not token or (joint and not steps[-1].filters) or (token["place"] == "nth") != bool(token["number"]):
            break
        if joint:
            steps.append(_SelectorStep(token["joint"] or " ", []))
        else:
            steps[-1].filters.append(_filter(token))
        at = token.end()
    if at < len(text) or not steps[-1].filters:
        known = "tag, #id, .class, [name=value], :first-child, :last-child, :nth-child(2) and :nth-of-type(2)"
        raise OntocrawlError(f'bad selector at "{text[at : at + 30] or text[-30:]}"; it may have {known}')
    if sum(len(step.filters) for step in steps) > MOST_STEPS:
        raise OntocrawlError(f"a selector has at most {MOST_STEPS} tests")
    return steps


def _filter(token: re.Match[str]) -> Filter:
    if tag := token["tag"]:
        return lambda nodes: [node for node in nodes if tag == "*" or node.tag.lower() == tag.lower()]
    if token["place"]:
        index = -1 if token["place"] == "last" else int(token["number"] or 1) - 1
        return lambda nodes: _placed(nodes, index, token["among"] == "of-type") if token["number"] != "0" else []
    name = "id" if token["id"] else "class" if token["cls"] else token["attribute"].lower()
    wanted = token["id"] or token["cls"] or (token["value"] or "").strip("\"'")
    test = _OPERATORS[token["operator"] if token["attribute"] else "~="]
    return lambda nodes: [node for node in nodes if name in node.attrs and test(node.attrs[name] or "", wanted)]


def _placed(nodes: list[Node], index: int, of_type: bool) -> list[Node]:
    chosen: set[Node] = set()
    for parent in {node.parent for node in nodes if node.parent}:
        groups: dict[str, list[Node]] = {}
        for child in parent.children:
            groups.setdefault(child.tag * of_type, []).append(child)
        chosen.update(group[index] for group in groups.values() if index < len(group))
    return [node for node in nodes if node in chosen]


def _related(nodes: list[Node], earlier: set[Node], joint: str) -> list[Node]:
    reached: set[Node] = set()
    if joint in "+~":
        for parent in {node.parent for node in earlier if node.parent}:
            for before, node in pairwise(parent.children):
                if before in earlier or (joint == "~" and before in reached):
                    reached.add(node)
    else:
        for node in nodes:
            if node.parent in earlier or (joint == " " and node.parent in reached):
                reached.add(node)
    return [node for node in nodes if node in reached]
