"""Reads and writes YAML. Reading refuses what would be unsafe or slow, and names the line of each fault."""

import io
import pickle
import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple

from ruamel.yaml import YAML, MappingNode, Node, ScalarNode
from ruamel.yaml.composer import MaxDepthExceededError
from ruamel.yaml.error import MarkedYAMLError, YAMLError
from ruamel.yaml.resolver import VersionedResolver

from ontocrawl.errors import OntocrawlError

#: With its aliases spelled out, a file has at most this many values, and this many characters in them.
MOST_VALUES, MOST_CHARACTERS = 200_000, 4 * 2**20
DEEPEST, LONGEST_NUMBER = 30, 100

_YAML = "tag:yaml.org,2002:"
_PLAIN_TAGS = frozenset({"map", "seq", "str", "int", "float", "bool", "null", "merge", "timestamp", "value"})
_SURROGATE = re.compile("[\ud800-\udfff]")
_ANY_ADVICE = "check the indentation and quotes"
#: What a user can do about the parser's complaints, by words in them.
_ADVICE = {
    "\\t": "indent with spaces, not tabs",
    "duplicate key": "keep one of the repeated keys, or give it another name",
    "another document": 'remove the "---", or use a second file',
    "'`'": "remove the ``` lines",
    "alias": 'put words that start with "*" in quotes',
    "escape": "put a pattern in single quotes",
    "mapping values": "check the indentation, and put words that hold a colon in quotes",
}


class FileFault(OntocrawlError):
    """A fault at a line of a file. `problem` may quote the file, and `advice` never does."""

    def __init__(self, path: Path | str, line: int, problem: str, advice: str = "") -> None:
        super().__init__(f"{path}:{line}: {problem}{'; ' * bool(advice)}{advice}")
        self.line, self.advice = line, advice


def parse_yaml(path: Path | str, text: str) -> Any:
    """Return a document as plain data whose mappings and lists remember their lines and comments.

    Dates stay strings. Raise FileFault, which names `path`, for bad syntax, a tag, or a document that is too large.
    """
    # Text that is pasted from a web page is indented with no-break spaces.
    text = text.replace("\xa0", " ").replace("\r\n", "\n").replace("\r", "\n")
    with _reader(path, text) as yaml:
        if (root := yaml.compose(text)) is None:
            return None
        for node in _checked_nodes(path, root):
            _make_plain(path, node)
        return yaml.constructor.construct_document(root)


def compose_yaml(path: Path | str, text: str) -> Node | None:
    """Return a document as nodes, whose scalars stay as they were typed. Raise FileFault if it is bad or too large."""
    with _reader(path, text) as yaml:
        root: Node | None = yaml.compose(text)
    if root is not None:
        _checked_nodes(path, root)
    return root


def parse_trusted(text: str) -> Any:
    """Return a document that ships with the product: ten times as fast as `parse_yaml`, without lines or guards."""
    return pickle.loads(_pickled(text))


@lru_cache(maxsize=64)
def _pickled(text: str) -> bytes:
    """Parse a text once in a process. Each caller may change its document, and unpickling is the quickest copy."""
    yaml = YAML(typ="safe")
    yaml.Resolver = _RememberingResolver
    return pickle.dumps(yaml.load(text))


class _RememberingResolver(VersionedResolver):
    """Works out a scalar's type only once, since most are keys and numbers that recur."""

    resolve = lru_cache(maxsize=2048)(VersionedResolver.resolve)


def dump_yaml(document: Any, width: int) -> str:
    """Return a document as text, indented as people write it, with lines broken at about `width`."""
    yaml, out = YAML(), io.StringIO()
    yaml.width = width
    yaml.indent(mapping=2, sequence=4, offset=2)
    yaml.dump(document, out)
    return out.getvalue()


@contextmanager
def _reader(path: Path | str, text: str) -> Iterator[YAML]:
    """Yield a reader, and turn its errors into FileFaults."""
    yaml = YAML()
    yaml.max_depth = DEEPEST
    yaml.composer.warn_double_anchors = False  # YAML allows it: the latest counts
    try:
        yield yaml
    except MaxDepthExceededError as error:
        line = error.problem_mark.line + 1
        raise FileFault(path, line, f"nested more than {DEEPEST} deep", "check the brackets") from error
    except MarkedYAMLError as error:
        mark, problem = error.problem_mark or error.context_mark, str(error.problem or error.context)
        advice = next((fix for sign, fix in _ADVICE.items() if sign in problem), _ANY_ADVICE)
        if (opening := error.context_mark) and opening.line < mark.line and _is_left_open(str(error.context)):
            advice = f"close the bracket or quote on line {opening.line + 1}"
        problem = problem.partition(" with value")[0].removeprefix("but ")
        raise FileFault(path, mark.line + 1, problem, advice) from error
    except (YAMLError, ValueError, TypeError) as error:
        line = text.count("\n", 0, getattr(error, "position", 0)) + 1
        raise FileFault(path, line, f"can't be read as YAML: {str(error).splitlines()[0]}", _ANY_ADVICE) from error


def _is_left_open(context: str) -> bool:
    return "flow" in context or "quoted" in context


class _Size(NamedTuple):
    values: int
    characters: int
    height: int


def _checked_nodes(path: Path | str, root: Node) -> list[Node]:
    """Return each node of a document once. Raise FileFault if its aliases are circular or make it too large."""
    sizes: dict[Node, _Size | None] = {}
    _measure(path, root, sizes)
    return list(sizes)


def _measure(path: Path | str, node: Node, sizes: dict[Node, _Size | None]) -> _Size:
    """Return the size of a node with its aliases spelled out, without spelling them out."""
    line = node.start_mark.line + 1
    if node in sizes:
        if (known := sizes[node]) is None:
            raise FileFault(path, line, "an alias is used in itself", "remove it")
        return known
    if isinstance(node, ScalarNode):
        sizes[node] = size = _Size(1, len(node.value), 0)
        return size
    sizes[node] = None
    inner = chain.from_iterable(node.value) if isinstance(node, MappingNode) else node.value
    values, characters, heights = zip(_Size(1, 0, 0), *(_measure(path, part, sizes) for part in inner), strict=True)
    sizes[node] = size = _Size(sum(values), sum(characters), max(heights) + 1)
    if size.values > MOST_VALUES or size.characters > MOST_CHARACTERS or size.height > DEEPEST:
        raise FileFault(path, line, "too large with its aliases spelled out", "use fewer, or split the file")
    return size


def _make_plain(path: Path | str, node: Node) -> None:
    """Retag a date or an overlong number as a string. Raise FileFault if the node can't become plain data."""
    line = node.start_mark.line + 1
    if str(node.tag).removeprefix(_YAML) not in _PLAIN_TAGS:
        raise FileFault(path, line, "tags are not allowed", 'put words that start with "!" in quotes')
    if isinstance(node, MappingNode) and not all(isinstance(key, ScalarNode) for key, _ in node.value):
        raise FileFault(path, line, "a list or mapping stands where a name should", "check the brackets")
    if isinstance(node, ScalarNode):
        if _SURROGATE.search(node.value):
            raise FileFault(path, line, "an escape stands for no character", "type the character itself")
        if node.tag in (f"{_YAML}timestamp", f"{_YAML}value") or len(node.value) > LONGEST_NUMBER:
            node.tag = f"{_YAML}str"
