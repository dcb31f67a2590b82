"""Gives each block its region and the headings above it."""

from ontocrawl.page.model import IMPLIED_HEADING, Block, Page, Region

TOP_CHARACTERS = 900
LONGEST_IMPLIED_HEADING = 90
#: A row of this many short lines that are nothing but a link, before any prose, is a menu.
MENU_LINKS = 3
LONGEST_MENU_LABEL = 32
MENU_WORDS = 3
#: A menu on one line is among this many first lines.
MENU_WITHIN = 4


def outline(page: Page) -> None:
    _restore_swallowed_body(page)
    _mark_plain_menus(page)
    _mark_menu_lines(page)
    shown = 0
    above: Block | None = None
    for block in page.blocks:
        if block.region is not Region.BODY:
            continue
        if shown < TOP_CHARACTERS and not block.hidden:
            block.region = Region.TOP
            page.top_end = min(block.end, block.start + TOP_CHARACTERS)
            shown += len(block.text)
        if block.bold and not block.level and _acts_as_heading(block):
            block.level = IMPLIED_HEADING
        if block.level:
            while above is not None and above.level >= block.level:
                above = above.heading
            block.heading, above = above, block
        else:
            block.heading = above


def _acts_as_heading(block: Block) -> bool:
    return len(block.text) <= LONGEST_IMPLIED_HEADING and (block.item is None or block.item.tag == "td")


def _restore_swallowed_body(page: Page) -> None:
    """An unclosed <nav>, or a wrapper whose class says "menu", must not take the page's prose with it."""
    for region in (Region.NAVIGATION, Region.FOOTER):
        blocks = [block for block in page.blocks if block.region is region]
        size = sum(len(block.text) for block in blocks)
        if size > 0.7 * len(page.text) and any(len(block.text) > 200 for block in blocks):
            for block in blocks:
                block.region = Region.BODY


def _mark_plain_menus(page: Page) -> None:
    linked = {(link.start, link.end) for link in page.links if link.end - link.start <= LONGEST_MENU_LABEL}
    run: list[Block] = []
    seen = 0
    for block in page.blocks:
        if (block.start, block.end) in linked and not block.level:
            run.append(block)
            continue
        if len(run) >= MENU_LINKS:
            break
        run = []
        seen += len(block.text) if block.region is Region.BODY else 0
        if seen > TOP_CHARACTERS / 3 or block.level > 1:
            return
    words = sum(block.text.count(" ") + 1 for block in run)
    # Linked authors, and cards with a name and a role, have more words than a menu's entries.
    is_terse = words < MENU_WORDS * len(run) and any(" " not in block.text for block in run)
    if MENU_LINKS <= len(run) < 0.7 * len(page.blocks) and is_terse:
        for block in run:
            block.region = Region.NAVIGATION


def _mark_menu_lines(page: Page) -> None:
    """One of the first lines that is mostly short links within the site, with no commas between them."""
    site = "/".join(page.url.split("/", 3)[:3]) + "/"
    for block in [block for block in page.blocks[:20] if block.region is Region.BODY][:MENU_WITHIN]:
        if "," in block.text or len(block.text) > MENU_LINKS * 100:
            continue
        own = (link for link in page.links[:200] if block.start <= link.start < block.end and link.url.startswith(site))
        sizes = [link.end - link.start for link in own if 0 < link.end - link.start <= LONGEST_MENU_LABEL]
        if len(sizes) >= MENU_LINKS and 2 * sum(sizes) > len(block.text):
            block.region = Region.NAVIGATION
