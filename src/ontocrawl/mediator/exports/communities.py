"""Communities as rows, and as a graph in GraphML."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import BinaryIO

import networkx as nx

from ontocrawl.mediator.queries.associates import Profile
from ontocrawl.mediator.queries.communities import History
from ontocrawl.mediator.row_values import Row
from ontocrawl.page.xml import NOT_IN_XML


def community_rows(history: History) -> Iterator[Row]:
    for period in history.periods:
        for community in period.communities:
            yield {
                "id": community.id,
                "period": period.label,
                "events": community.events,
                "from": [other.id for other in community.before],
                "to": [other.id for other in community.after],
                "members": [{"id": member, "name": history.names[member]} for member in community.members],
            }


def write_graphml(history: History, profiles: Mapping[str, Profile], out: BinaryIO) -> None:
    """Write a graph with a node for each member and each community.

    A member's node has the values of its profile. An edge's `kind` is `works with`, `member of` or `becomes`.
    """
    graph = nx.MultiGraph()
    for period in history.periods:
        for member in period.graph:
            said = _attributes(profiles[member]) | {"kind": "entity", "label": history.names[member]}
            graph.add_nodes_from([(member, {name: NOT_IN_XML.sub(" ", text) for name, text in said.items()})])
        for a, b, data in period.graph.edges(data=True):
            graph.add_edge(a, b, kind="works with", period=period.label, **data)
        for community in period.communities:
            events = " ".join(community.events)
            graph.add_node(community.id, kind="community", label=community.id, period=period.label, events=events)
            graph.add_edges_from(((m, community.id) for m in community.members), kind="member of", period=period.label)
            graph.add_edges_from(
                ((old.id, community.id) for old in community.before if old.id in graph), kind="becomes"
            )
    # Edges are numbered throughout, since GraphML wants their ids unique.
    numbered = nx.MultiGraph()
    numbered.add_nodes_from(graph.nodes(data=True))
    numbered.add_edges_from((a, b, f"e{at}", data) for at, (a, b, data) in enumerate(graph.edges(data=True)))
    nx.write_graphml_xml(numbered, out)


def _attributes(profile: Profile) -> dict[str, str]:
    """Return each slot's values as one text. Relations that have ended stand apart, under `past_SLOT`."""
    texts: dict[str, list[str]] = defaultdict(list)
    for slot, values in profile.values.items():
        for value in values:
            texts[f"past_{slot}" if value.past else slot].append(value.text)
    return {name: "; ".join(own) for name, own in texts.items()}
