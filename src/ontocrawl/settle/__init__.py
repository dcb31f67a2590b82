"""Adds what one page can't know: joins pages into wholes, chooses their values, and resolves entities."""

from ontocrawl.settle.settling import settle

__all__ = ["settle"]
