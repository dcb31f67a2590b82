"""Reads one of a domain's files, and refuses what would be unsafe or slow to read."""

import re
import unicodedata
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple

from ruamel.yaml import YAML, MappingNode, Node, ScalarNode
from ruamel.yaml.composer import MaxDepthExceededError
from ruamel.yaml.error import MarkedYAMLError, YAMLError

from ontocrawl.errors import OntocrawlError
from ontocrawl.page.encoding import decode

LARGEST_FILE = 2**20
#: With its aliases spelled out, a file has at most this many values, and this many characters in them.
MOST_VALUES, MOST_CHARACTERS = 200_000, 4 * LARGEST_FILE
DEEPEST, LONGEST_NUMBER = 30, 100

_YAML = "tag:yaml.org,2002:"
_PLAIN_TAGS = frozenset({"map", "seq", "str", "int", "float", "bool", "null", "merge", "timestamp", "value"})
_SURROGATE = re.compile("[\ud800-\udfff]")
#: What a user can do about the parser's complaints, by words in them.
_ADVICE = {
    "\\t": "indent with spaces",
    "duplicate key": "keep one, or give it another name",
    "another document": 'remove the "---", or use a second file',
    "'`'": "remove the ``` lines",
    "alias": 'put words that start with "*" in quotes',
    "escape": "put a pattern in single quotes",
    "mapping values": "check the indentation, and put words that hold a colon in quotes",
}


class FileFault(OntocrawlError):
    def __init__(self, path: Path, line: int, message: str) -> None:
        super().__init__(f"{path}:{line}: {message}")


def bytes_within(folder: Path, name: str, largest: int = LARGEST_FILE) -> bytes:
    """A file that a domain holds or names. Neither its name nor a link may lead out of the domain's folder."""
    path = folder / name
    try:
        if not path.resolve().is_relative_to(folder.resolve()):
            raise OntocrawlError(f'"{name}" leads out of the domain\'s folder; copy the file into it')
        if not path.is_file():
            raise OntocrawlError(f'no file "{name}" in {folder}')
        with path.open("rb") as file:
            data = file.read(largest + 1)
    except (OSError, ValueError, RuntimeError) as error:
        raise OntocrawlError(f'cannot read "{name}": {getattr(error, "strerror", None) or error}') from error
    if len(data) > largest:
        raise OntocrawlError(f'"{name}" is larger than {largest // 2**20} MiB; split it into several files')
    return data


def text_within(folder: Path, name: str) -> str:
    text = decode(bytes_within(folder, name)).rstrip("\x1a")
    if "\0" in text or text.startswith(("PK\x03\x04", "{\\rtf")):
        raise OntocrawlError(f'"{name}" is not plain text; save it as UTF-8')
    return text


def parse_yaml(path: Path, text: str) -> Any:
    """Mappings and lists remember their lines."""
    # Text that is pasted from a web page is indented with no-break spaces.
    text = unicodedata.normalize("NFC", text).replace("\xa0", " ").replace("\r\n", "\n").replace("\r", "\n")
    yaml = YAML()
    yaml.max_depth = DEEPEST
    yaml.composer.warn_double_anchors = False  # YAML allows it: the latest counts
    try:
        if (root := yaml.compose(text)) is None:
            return None
        _measure(path, root, {})
        return yaml.constructor.construct_document(root)
    except MaxDepthExceededError as error:
        raise FileFault(path, error.problem_mark.line + 1, f"nested more than {DEEPEST} deep") from error
    except MarkedYAMLError as error:
        mark, problem = error.problem_mark or error.context_mark, str(error.problem or error.context)
        advice = next((fix for sign, fix in _ADVICE.items() if sign in problem), "check the indentation and quotes")
        if (opening := error.context_mark) and opening.line < mark.line and _is_left_open(str(error.context)):
            advice = f"close the bracket or quote on line {opening.line + 1}"
        raise FileFault(
            path, mark.line + 1, f"{problem.partition(' with value')[0].removeprefix('but ')}; {advice}"
        ) from error
    except (YAMLError, ValueError, TypeError) as error:
        line = text.count("\n", 0, getattr(error, "position", 0)) + 1
        raise FileFault(path, line, f"can't be read as YAML: {str(error).splitlines()[0]}") from error


def parse_trusted(text: str) -> Any:
    """For the files that ship with the product: ten times as fast, but without lines or guards."""
    return YAML(typ="safe").load(text)


def _is_left_open(context: str) -> bool:
    return "flow" in context or "quoted" in context


class _Size(NamedTuple):
    values: int
    characters: int
    height: int


def _measure(path: Path, node: Node, sizes: dict[int, _Size | None]) -> _Size:
    """The size of a node with its aliases spelled out, found without spelling them out."""
    line = node.start_mark.line + 1
    if id(node) in sizes:
        if (known := sizes[id(node)]) is None:
            raise FileFault(path, line, "an alias is used in itself; remove it")
        return known
    if str(node.tag).removeprefix(_YAML) not in _PLAIN_TAGS:
        raise FileFault(path, line, 'a domain takes no tags; put words that start with "!" in quotes')
    if isinstance(node, ScalarNode):
        if _SURROGATE.search(node.value):
            raise FileFault(path, line, "an escape stands for no character; type the character itself")
        if node.tag in (f"{_YAML}timestamp", f"{_YAML}value") or len(node.value) > LONGEST_NUMBER:
            node.tag = f"{_YAML}str"
        return _Size(1, len(node.value), 0)
    if isinstance(node, MappingNode) and not all(isinstance(key, ScalarNode) for key, _ in node.value):
        raise FileFault(path, line, "a list or mapping stands where a name should; check the brackets")
    sizes[id(node)] = None
    inner = chain.from_iterable(node.value) if isinstance(node, MappingNode) else node.value
    values, characters, heights = zip(_Size(1, 0, 0), *(_measure(path, part, sizes) for part in inner), strict=True)
    sizes[id(node)] = size = _Size(sum(values), sum(characters), max(heights) + 1)
    if size.values > MOST_VALUES or size.characters > MOST_CHARACTERS or size.height > DEEPEST:
        raise FileFault(path, line, "too large with its aliases spelled out; use fewer, or split the file")
    return size
