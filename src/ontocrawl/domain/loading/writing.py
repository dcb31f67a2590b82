"""A domain's sections as YAML that people can read."""

from collections.abc import Mapping
from typing import Any

from ruamel.yaml.comments import CommentedMap, CommentedSeq

from ontocrawl.yaml_files import dump_yaml

WIDTH = 120
#: A mapping with about this many characters or fewer stands on one line.
SHORT = 75


def as_yaml(sections: Mapping[str, Any]) -> str:
    """Return the sections as YAML, leaving out the empty ones."""
    texts = []
    for name, entries in sections.items():
        if entries:
            styled = {key: _styled(entry) for key, entry in entries.items()} if isinstance(entries, dict) else entries
            texts.append("".join(f"{line.rstrip()}\n" for line in dump_yaml({name: styled}, WIDTH).splitlines()))
    return "\n".join(texts)


def _styled(value: Any) -> Any:
    node: CommentedMap | CommentedSeq
    if isinstance(value, Mapping):
        node, fits = CommentedMap({key: _styled(item) for key, item in value.items()}), len(str(value)) <= SHORT
    elif isinstance(value, list | tuple):
        node, fits = CommentedSeq(map(_styled, value)), not any(isinstance(item, Mapping) for item in value)
    else:
        return int(value) if isinstance(value, float) and value.is_integer() else value
    if fits:
        node.fa.set_flow_style()
    return node
