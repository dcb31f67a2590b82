"""Cut records into pieces, each with a key that its counterparts in the other records share."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Sequence
from itertools import takewhile
from typing import NamedTuple

from ontocrawl.layout.formats import selector_of
from ontocrawl.layout.labels import Tie
from ontocrawl.layout.records.elements import ElementIndex, Record
from ontocrawl.layout.records.shapes import kind_of
from ontocrawl.page import Node, Span

#: A kind of line is cut at its inline elements if this share of such lines has any.
MARKED_SHARE = 0.5
#: A plain line is cut at a separator that this share of such lines has.
SEPARATED_SHARE = 0.7
#: A text before a colon is a label if this share of the records has it.
LABEL_SHARE = 0.25
#: A separator parts a line within this many characters, and a label has at most this many.
LONGEST_HEAD, LONGEST_LABEL = 60, 25
#: A line's key names this many elements between it and its record.
KEY_DEPTH = 6
#: A key's values are known by this many of them.
PROFILED = 50

_SEPARATORS = (" | ", " – ", " — ", " - ", " · ", ": ", ", ", " (")
_LOOSE_ENDS = " \n,;|·•–—→»"
_LABEL_TIES = (Tie.COLON, Tie.TERM, Tie.ROW)


class Piece(NamedTuple):
    """A stretch of a record. Its counterparts in the other records have the same key."""

    key: Hashable
    start: int
    end: int
    node: Node
    label: str = ""


def cut_records(elements: ElementIndex, records: Sequence[Record]) -> list[list[Piece]]:
    """Return each record's lines, cut further wherever most records agree on the cut."""
    lines = _parted_by_layout(records, [_lines(elements, record) for record in records])
    alike: dict[Hashable, list[Piece]] = defaultdict(list)
    for record_lines in lines:
        for line in record_lines:
            alike[line.key].append(line)
    single = sum(len(record_lines) == 1 for record_lines in lines) >= SEPARATED_SHARE * len(lines)
    cut = {line: parts for group in alike.values() for line, parts in _cut(elements, group, single).items()}
    return _labelled(elements, [[part for line in record_lines for part in cut[line]] for record_lines in lines])


def trimmed(text: str, start: int, end: int) -> Span:
    """Return a span without the punctuation that joins it to its neighbours."""
    while start < end and (text[start] in _LOOSE_ENDS or text[start : start + 2] in (". ", ": ", "- ")):
        start += 1
    while start < end and text[end - 1] in _LOOSE_ENDS:
        end -= 1
    if text.startswith("(", start) and text.find(")", start, end) == end - 1:
        return start + 1, end - 1
    return start, end


def _lines(elements: ElementIndex, record: Record) -> list[Piece]:
    lines = []
    for block in elements.page.blocks_in(record.start, record.end):
        steps, node = [], block.node
        while node is not record.node and node.parent and node.start >= record.start and node.end <= record.end:
            steps.append(selector_of(node))
            node = node.parent
        holder = block.node if steps else record.node
        start, end = max(block.start, record.start), min(block.end, record.end)
        lines.append(Piece(tuple(steps[:KEY_DEPTH]), start, end, holder))
    return lines


def _parted_by_layout(records: Sequence[Record], lines: list[list[Piece]]) -> list[list[Piece]]:
    """Return the lines with a key of their own for one-line records, which match no loose line of a card."""
    cards = {
        record.node.tag
        for record, own in zip(records, lines, strict=True)
        if own and own[0].key and any(not line.key for line in own)
    }
    return [
        [own[0]._replace(key=("alone",))] if cards and record.node.tag not in cards and _is_bare(own) else own
        for record, own in zip(records, lines, strict=True)
    ]


def _is_bare(lines: list[Piece]) -> bool:
    return len(lines) == 1 and not lines[0].key


def _cut(elements: ElementIndex, lines: list[Piece], single: bool) -> dict[Piece, list[Piece]]:
    """Return the parts of lines that are counterparts. `single` says that most records are one such line."""
    text = elements.page.text
    marked = {line: _at_elements(elements, line) for line in lines}
    several = [parts for parts in marked.values() if len(parts) > 1]
    kinds = {part.key for parts in several for part in parts}
    lone = {
        line: (line.key, kind)
        for line, parts in marked.items()
        if len(parts) == 1 and (kind := _kind(line, parts[0], kinds))
    }
    if len(several) + len(lone) >= MARKED_SHARE * len(lines) and several:
        separator = _commonest_separator(text, [parts[0].end for parts in several])
        marked |= {line: [marked[line][0]._replace(key=key)] for line, key in lone.items()}
        return _with_plain_lines(
            text, marked, [line for line in lines if len(marked[line]) == 1 and line not in lone], separator
        )
    for separator in _SEPARATORS if single else ():
        having = sum(separator in text[line.start + 1 : min(line.end, line.start + LONGEST_HEAD)] for line in lines)
        if having >= SEPARATED_SHARE * len(lines):
            cut = {line: _at_separator(text, line, separator, (line.key, 0), (line.key, 1)) for line in lines}
            return _with_plain_lines(text, cut, [line for line in lines if len(cut[line]) == 1], separator)
    return {line: [line._replace(node=parts[0].node) if len(parts) == 1 else line] for line, parts in marked.items()}


def _kind(line: Piece, part: Piece, kinds: set[Hashable]) -> str | None:
    """Return the selector of an element around a line's only part, if such elements are parts of other lines."""
    around = takewhile(lambda node: node is not line.node, part.node.lineage())
    return next((kind for kind in map(selector_of, around) if (line.key, kind) in kinds), None)


def _with_plain_lines(
    text: str, cut: dict[Piece, list[Piece]], plain: list[Piece], separator: str
) -> dict[Piece, list[Piece]]:
    """Return `cut` with the lines that lack the others' marks. One that is a typed value goes where such values are."""
    several = [parts for parts in cut.values() if len(parts) > 1]
    (first, second), _ = Counter((parts[0].key, parts[1].key) for parts in several).most_common(1)[0]
    typed = Counter((kind_of(text[p.start : p.end]), p.key) for parts in several[:PROFILED] for p in parts if plain)
    homes = {kind: key for (kind, key), _ in reversed(typed.most_common()) if kind}
    for line in plain:
        part = cut[line][0]
        if home := homes.get(kind_of(text[part.start : part.end]) or ""):
            cut[line] = [part._replace(key=home)]
        else:  # such as a name without the link that the others have
            cut[line] = _at_separator(text, part, separator, first, second)
    return cut


def _commonest_separator(text: str, places: list[int]) -> str:
    return max(_SEPARATORS, key=lambda separator: sum(text.startswith(separator, at) for at in places))


def _at_separator(text: str, line: Piece, separator: str, first: Hashable, second: Hashable) -> list[Piece]:
    at = text.find(separator, line.start + 1, line.end)
    if at < 0:
        return [line._replace(key=first)]
    return [
        line._replace(key=first, end=at),
        Piece(second, *trimmed(text, at + (separator != ": "), line.end), line.node),
    ]


def _at_elements(elements: ElementIndex, line: Piece) -> list[Piece]:
    """Return a line's inline elements and the text between them. Emphasis within a sentence cuts nothing."""
    text, node = elements.page.text, line.node
    inner = elements.children_in(node, line.start, line.end)
    while len(inner) == 1 and inner[0].start <= line.start and inner[0].end >= line.end:
        node = inner[0]
        inner = elements.children_in(node, line.start, line.end)
    parts: list[Piece] = []
    at, before = line.start, ""

    def add(kind: str, start: int, end: int, holder: Node) -> None:
        start, end = trimmed(text, start, end)
        if not any(map(str.isalnum, text[start:end])):
            return
        follows_its_like = parts and parts[-1].key == (line.key, kind) and "." not in kind
        if follows_its_like and text[parts[-1].end - 1] != ":" and not kind_of(text[start:end]):
            parts[-1] = parts[-1]._replace(end=end)  # a series, such as authors
        else:
            parts.append(Piece((line.key, kind), start, end, holder))

    for child in inner:
        start, end = max(child.start, line.start), min(child.end, line.end)
        if _stands_apart(text, child, at, line.end, opens=start == line.start):
            add(f"after {before}", at, start, node)
            add(before := selector_of(child), start, end, child)
            at = end
    add(f"after {before}", at, line.end, node)
    return parts or [line]


def _stands_apart(text: str, child: Node, since: int, until: int, opens: bool) -> bool:
    before, after = text[max(since, child.start - 2) : child.start], text[child.end : min(until, child.end + 2)]
    if "class" in child.attrs and child.tag not in ("b", "em", "mark", "strong") and not after[:1].isalpha():
        return not (before.rstrip()[-1:].islower() and after.lstrip()[:1].islower())
    return not before.rstrip()[-1:].isalpha() and not after.lstrip()[:1].islower() and (opens or not before.isalnum())


def _labelled(elements: ElementIndex, records: list[list[Piece]]) -> list[list[Piece]]:
    """Return the records with each label that many of them repeat made the key of the value after it."""
    page, index = elements.page, elements.layout.labels

    def label_of(piece: Piece) -> tuple[str, int]:
        """Return the label that opens a piece, and where the piece's own value begins."""
        may_label = piece.node.tag in ("dt", "th") or page.text.find(":", piece.start, piece.end + 1) > 0
        for (start, end), (value, _), tie in index.in_line(page.block_at(piece.start)) if may_label else ():
            if start == piece.start and end - start <= LONGEST_LABEL and tie in _LABEL_TIES:
                return page.text[start:end], min(value, piece.end)
        return "", 0

    labels = [[label_of(piece) for piece in pieces] for pieces in records]
    counts = Counter(name for found in labels for name in {name for name, _ in found} if name)
    least = max(2, LABEL_SHARE * len(records))
    result = []
    for pieces, found in zip(records, labels, strict=True):
        kept, waiting = [], ""
        for piece, (name, end) in zip(pieces, found, strict=True):
            if counts[name] >= least:
                piece, waiting = piece._replace(start=end), name
            if piece.start < piece.end:
                kept.append(piece._replace(key=waiting.casefold(), label=waiting) if waiting else piece)
                waiting = ""
        result.append(kept)
    return result
