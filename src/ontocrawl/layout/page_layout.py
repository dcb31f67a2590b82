"""The layout of one page. Each part is worked out when it is first used."""

from functools import cached_property
from typing import cast

from ontocrawl.layout.formats import Formats
from ontocrawl.layout.sections import Sections
from ontocrawl.page import Block, Page
from ontocrawl.page.tables import Grid, Grids


class Layout:
    """What all readers of a page share. Get it from `layout_of`, and change nothing that it returns."""

    def __init__(self, page: Page) -> None:
        self.page = page
        self.grids = Grids()

    @cached_property
    def formats(self) -> Formats:
        return Formats(self.page, self.grids)

    @cached_property
    def sections(self) -> Sections:
        return Sections(self.page, self.formats)

    def grid(self, block: Block) -> Grid | None:
        """Return the grid of the table in which a line is a cell, if it is one."""
        return self.grids.around(block.item)


def layout_of(page: Page) -> Layout:
    """Return the page's layout, which is made once and kept with the page."""
    if page.layout is None:
        page.layout = Layout(page)
    return cast(Layout, page.layout)
