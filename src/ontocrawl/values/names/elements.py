"""Names in a line of a page, whose elements show edges that its text does not."""

from ontocrawl.page import Block, Span
from ontocrawl.values.cutting import at_elements
from ontocrawl.values.found import Found
from ontocrawl.values.names.finding import find_names
from ontocrawl.values.scan import LONGEST_BLOCK, Scan, recognised

MOST_ELEMENTS = 400
SHORTEST_NAME, LONGEST_NAME = 5, 50


def names_in(_: Scan, block: Block) -> list[Found]:
    """An element that holds just a name ends it, whatever is glued on. Such a name has the trait `set_apart`."""
    found = recognised(find_names, block.text[:LONGEST_BLOCK])
    apart: list[Found] = []
    for start, end in _pieces(block):
        words = block.text[start:end].strip(" ,;*")
        names = recognised(find_names, words) if " " in words and SHORTEST_NAME <= len(words) <= LONGEST_NAME else []
        if len(names) == 1 and names[0].confidence >= 0.5 and names[0].end >= len(words) and not _goes_on(block, end):
            name = names[0].moved(block.text.index(words, start)).marked("set_apart")
            apart += [name] * (not any(_overlap(name, other) for other in apart))
    if not (found or apart):
        return []
    kept = [name for name in found if not any(_overlap(name, other) for other in apart)] if apart else found
    return sorted((name.moved(block.start) for name in (*kept, *apart)), key=lambda name: name.start)


def _pieces(block: Block) -> list[Span]:
    """The stretches between the edges of a line's elements, and the elements themselves, longest first."""
    if not block.node.children or len(block.node.children) > MOST_ELEMENTS:
        return []
    pieces = at_elements(block) - {(0, len(block.text))}
    return sorted(pieces, key=lambda span: (span[0] - span[1], span))


def _goes_on(block: Block, end: int) -> bool:
    return block.text[end : end + 1].islower() or block.text[end - 1 : end + 1].startswith("-")


def _overlap(a: Found, b: Found) -> bool:
    return a.start < b.end and b.start < a.end
