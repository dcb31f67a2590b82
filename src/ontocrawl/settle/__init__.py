"""Adds what one page can't know: joins pages into wholes, chooses their values, and resolves entities."""

from typing import TYPE_CHECKING

from ontocrawl.late import late_names

if TYPE_CHECKING:
    from ontocrawl.settle.settling import settle

__all__ = ["settle"]

# Imported on first use, since `extract` chooses values without a database.
__getattr__ = late_names(__name__, {"settle": "settling"})
