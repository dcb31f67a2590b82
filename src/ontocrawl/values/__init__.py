"""The value types: each finds its values in text, cleans them, and knows when two are the same.

`TYPES[name].in_text(text)` and `TYPES[name].find(Scan(page), block)` give `Found` values in order.
"""

from ontocrawl.values.folding import fold, key
from ontocrawl.values.found import Found
from ontocrawl.values.scan import Scan
from ontocrawl.values.types import TYPES, ValueType

__all__ = ["TYPES", "Found", "Scan", "ValueType", "fold", "key"]
