"""Puts a page's lines in reading order.

Nearly every program draws text in the order in which it is read, and that order knows more than geometry does
about sidebars and grids of names. So it is kept unless the prose runs backwards.
"""

from itertools import pairwise

from ontocrawl.page.pdf.lines import Line

SHORTEST_PROSE_LINE = 30
#: A blank strip across the page that is this many font sizes high ends the columns above it.
COLUMN_END_GAP = 3.0
MOST_CUT_DEPTH = 6


def in_reading_order(lines: list[Line]) -> list[Line]:
    prose = [line for line in lines if len(line.text) >= SHORTEST_PROSE_LINE]
    return _cut(lines, MOST_CUT_DEPTH) if any(_runs_backwards(*pair) for pair in pairwise(prose)) else lines


def _runs_backwards(before: Line, line: Line) -> bool:
    if line.overlaps(before):
        return line.base < before.base - before.size
    return line.right <= before.left and line.base < before.base + 1.5 * before.size


def _cut(lines: list[Line], depth: int) -> list[Line]:
    """Order lines by bands from top to bottom, and by the columns of each from left to right."""
    ordered: list[Line] = []
    for band in _bands(lines):
        columns = _columns(band)
        if len(columns) == 1 or not depth:
            ordered += band
            continue
        for left, right in columns:
            ordered += _cut([line for line in band if left <= line.left <= right], depth - 1)
    return ordered


def _bands(lines: list[Line]) -> list[list[Line]]:
    """Group rows into bands, each of which lasts as long as a gutter runs through all its rows."""
    bands: list[list[Line]] = []
    columns: list[tuple[float, float]] = []
    for row in _rows(lines):
        joined = _merged([*columns, *_columns(row)])
        near = bands and row[0].base - bands[-1][-1].base < (1 + COLUMN_END_GAP) * row[0].size
        if near and len(joined) > 1:
            bands[-1] += row
            columns = joined
        else:
            bands.append(row)
            columns = _columns(row)
    return bands


def _rows(lines: list[Line]) -> list[list[Line]]:
    rows: list[list[Line]] = []
    for line in sorted(lines, key=lambda line: line.base):
        if rows and line.base - rows[-1][0].base < line.size / 2:
            rows[-1].append(line)
        else:
            rows.append([line])
    return [sorted(row, key=lambda line: line.left) for row in rows]


def _columns(lines: list[Line]) -> list[tuple[float, float]]:
    return _merged([(line.left, max(line.left, line.right)) for line in lines])


def _merged(extents: list[tuple[float, float]]) -> list[tuple[float, float]]:
    merged: list[tuple[float, float]] = []
    for left, right in sorted(extents):
        if merged and left <= merged[-1][1]:
            merged[-1] = (merged[-1][0], max(right, merged[-1][1]))
        else:
            merged.append((left, right))
    return merged
