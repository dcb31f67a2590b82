"""The one finder of a page's records and their fields. Reach it as `layout_of(page).records`.

`series` finds every way in which a page repeats itself. Callers select by fitted rank (`ranking`), or by the
records' heads: names (`people`), titles (`titles`) or any spans of their own, to which `bounds` gives records.
`plain` takes the items after a lead. A `RecordList` aligns its records' fields (`pieces`, `columns`).
"""

from ontocrawl.layout.records.columns import ColumnNames, FieldColumn
from ontocrawl.layout.records.elements import Cover, ElementIndex, Record
from ontocrawl.layout.records.finder import RecordFinder
from ontocrawl.layout.records.heads import Cues, RecordHead, fills_cell, resembles
from ontocrawl.layout.records.plain import acts_as_heading
from ontocrawl.layout.records.record_list import RecordList, is_picture

__all__ = [
    "ColumnNames",
    "Cover",
    "Cues",
    "ElementIndex",
    "FieldColumn",
    "Record",
    "RecordFinder",
    "RecordHead",
    "RecordList",
    "acts_as_heading",
    "fills_cell",
    "is_picture",
    "resembles",
]
