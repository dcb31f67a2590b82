"""The one finder of a page's records and their fields. Reach it as `layout_of(page).records`."""

from ontocrawl.layout.records.columns import ColumnNames, FieldColumn
from ontocrawl.layout.records.elements import Cover, ElementIndex, Record
from ontocrawl.layout.records.finder import RecordFinder
from ontocrawl.layout.records.record_list import RecordList

__all__ = ["ColumnNames", "Cover", "ElementIndex", "FieldColumn", "Record", "RecordFinder", "RecordList"]
