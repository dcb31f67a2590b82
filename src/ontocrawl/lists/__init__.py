"""Lists and wrappers: any page's records, from two examples or none."""

from ontocrawl.lists.finding import find_lists, lists_of
from ontocrawl.lists.model import Item, ItemList

__all__ = ["Item", "ItemList", "find_lists", "lists_of"]
