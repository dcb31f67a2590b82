"""Lists and wrappers: any page's records, from two examples or none."""

from typing import TYPE_CHECKING

from ontocrawl.late import late_names

if TYPE_CHECKING:
    from ontocrawl.lists.finding import find_lists, lists_of
    from ontocrawl.lists.items import ItemList, ListItem
    from ontocrawl.lists.wrappers.wrapper import Wrapper, learn_wrapper, load_wrapper

__all__ = ["ItemList", "ListItem", "Wrapper", "find_lists", "learn_wrapper", "lists_of", "load_wrapper"]

# Imported on first use, since reading a page needs only a few of the modules.
_HOMES = {
    **dict.fromkeys(("find_lists", "lists_of"), "finding"),
    **dict.fromkeys(("ItemList", "ListItem"), "items"),
    **dict.fromkeys(("Wrapper", "learn_wrapper", "load_wrapper"), "wrappers.wrapper"),
}
__getattr__ = late_names(__name__, _HOMES)
