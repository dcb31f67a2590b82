"""A table's cells on a grid, with their spans resolved, so that a cell can be known by its headers."""

from dataclasses import dataclass
from itertools import islice

from ontocrawl.page.model import Node

#: No span reaches past this column, so that a hostile table can't exhaust memory. Further cells take one column each.
SPANNED_COLUMNS = 200


@dataclass(frozen=True, slots=True)
class Grid:
    """`rows[r][c]` is the cell that covers row r and column c; a spanning cell stands in several places."""

    rows: list[list[Node | None]]
    places: dict[Node, tuple[int, int]]

    def row_before(self, cell: Node) -> list[Node]:
        """Return the cells to the left, nearest first, up to `SPANNED_COLUMNS` of them."""
        row, column = self.places[cell]
        return list(dict.fromkeys(filter(None, reversed(self.rows[row][max(column - SPANNED_COLUMNS, 0) : column]))))

    def row_header(self, cell: Node) -> Node | None:
        row, column = self.places[cell]
        return next(filter(None, islice(self.rows[row], column)), None)

    def column_header(self, cell: Node) -> Node | None:
        row, column = self.places[cell]
        return self.rows[0][column] if row and column < len(self.rows[0]) else None


class Grids:
    """The grids of one page's tables, each worked out when it is first needed."""

    def __init__(self) -> None:
        self._tables: set[Node] = set()
        self._by_cell: dict[Node, Grid] = {}

    def around(self, cell: Node | None) -> Grid | None:
        """Return the grid of a cell's table, or None for any other element."""
        if cell is None or cell.tag not in ("td", "th"):
            return None
        if cell not in self._by_cell and (table := table_of(cell)) and table not in self._tables:
            self._tables.add(table)
            grid = grid_of(table)
            self._by_cell |= dict.fromkeys(grid.places, grid)
        return self._by_cell.get(cell)

    def column_header(self, cell: Node | None) -> Node | None:
        """Return the cell that heads a cell's column, or None."""
        grid = self.around(cell)
        return grid.column_header(cell) if grid and cell else None


def table_of(cell: Node) -> Node | None:
    return next((node for node in cell.lineage() if node.tag == "table"), None)


def grid_of(table: Node) -> Grid:
    lines = [row for child in table.children for row in (child, *child.children) if row.tag == "tr"]
    rows: list[list[Node | None]] = []
    places: dict[Node, tuple[int, int]] = {}
    hanging: dict[int, tuple[Node, int]] = {}
    for number, line in enumerate(lines):
        hanging = {column: held for column, held in hanging.items() if held[1] > number}
        row = {column: cell for column, (cell, _) in hanging.items()}
        column = 0
        for cell in line.children:
            if cell.tag not in ("td", "th"):
                continue
            while column in row:
                column += 1
            places[cell] = (number, column)
            height = _span(cell, "rowspan")
            for covered in range(column, max(min(column + _span(cell, "colspan"), SPANNED_COLUMNS), column + 1)):
                row[covered] = cell
                if height > 1 and covered < SPANNED_COLUMNS:
                    hanging[covered] = (cell, number + height)
        rows.append([row.get(column) for column in range(max(row, default=-1) + 1)])
    return Grid(rows, places)


def _span(cell: Node, name: str) -> int:
    value = (cell.attrs.get(name) or "").strip()
    return max(int(value), 1) if value.isdecimal() and len(value) < 6 else 1
