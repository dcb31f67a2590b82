"""Lists and wrappers: any page's records, from two examples or none."""

from ontocrawl.lists.finding import find_lists, lists_of
from ontocrawl.lists.items import ItemList, ListItem
from ontocrawl.lists.wrappers.wrapper import Wrapper, learn_wrapper, load_wrapper

__all__ = ["ItemList", "ListItem", "Wrapper", "find_lists", "learn_wrapper", "lists_of", "load_wrapper"]
