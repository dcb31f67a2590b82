"""The value types: each finds its values in text, cleans them, and knows when two are the same.

`TYPES[name].in_text(text)` and `TYPES[name].find(Scan(page), block)` give `Found` values in order.
"""

from typing import TYPE_CHECKING

from ontocrawl.late import late_names
from ontocrawl.text.folding import fold, key
from ontocrawl.values.found import Found

if TYPE_CHECKING:
    from ontocrawl.values.scan import Scan
    from ontocrawl.values.types import TYPES, ValueType

__all__ = ["TYPES", "Found", "Scan", "ValueType", "fold", "key"]
__getattr__ = late_names(__name__, {"Scan": "scan", "TYPES": "types", "ValueType": "types"})
