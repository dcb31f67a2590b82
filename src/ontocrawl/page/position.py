"""Where a block lies, in formats that have pages."""

from dataclasses import dataclass

from ontocrawl.page.model import Block

#: The tags of the empty nodes that stand where a printed line was wrapped, and where it has a wide space.
WRAP = "wbr"
GAP = "spacer"


@dataclass(frozen=True, slots=True)
class Position:
    """The page's number, from 1, and the block's edges as shares of the page, from its top left corner."""

    page: int
    left: float
    top: float
    right: float
    bottom: float

    def as_attributes(self) -> tuple[tuple[str, str], ...]:
        edges = " ".join(f"{edge:.3f}" for edge in (self.left, self.top, self.right, self.bottom))
        return ("data-page", str(self.page)), ("data-box", edges)


def position_of(block: Block) -> Position | None:
    """None for a block of a format without pages."""
    attrs = block.node.attrs
    try:
        left, top, right, bottom = map(float, (attrs.get("data-box") or "").split())
        return Position(int(attrs.get("data-page") or ""), left, top, right, bottom)
    except ValueError:
        return None
