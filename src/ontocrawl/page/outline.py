"""Corrects the regions that a page's markup gave its lines, and marks its top and its implied headings."""

from ontocrawl.page.model import IMPLIED_HEADING, Block, Page, Region

TOP_CHARACTERS = 900
LONGEST_IMPLIED_HEADING = 90
#: A row of this many short lines that are nothing but a link, before any prose, is a menu.
MENU_LINKS = 3
LONGEST_MENU_LABEL = 32
MENU_WORDS = 3
#: A menu on one line is among this many first lines of the body, and the page's first so many lines and links.
MENU_WITHIN, FIRST_LINES, FIRST_LINKS = 4, 20, 200
LONGEST_MENU_LINE = 300
#: An <aside> that opens the body is a menu if it has this many lines, and this share of them are links.
SIDE_MENU_LINES, SIDE_MENU_SHARE = 8, 0.7
#: A menu or footer is less than this share of its page, and has no line as long as this.
MOST_OF_PAGE, PROSE = 0.7, 200


def outline(page: Page) -> None:
    """Set each block's final `region` and `level`, in place. `ontocrawl.layout` builds the sections from them."""
    _restore_swallowed_body(page)
    _mark_plain_menus(page)
    _mark_menu_lines(page)
    _mark_side_menu(page)
    shown = 0
    for block in page.blocks:
        if block.region is not Region.BODY:
            continue
        if shown < TOP_CHARACTERS and not block.hidden:
            block.region = Region.TOP
            page.top_end = min(block.end, block.start + TOP_CHARACTERS)
            shown += len(block.text)
        if block.bold and not block.level and _acts_as_heading(block):
            block.level = IMPLIED_HEADING


def _acts_as_heading(block: Block) -> bool:
    return len(block.text) <= LONGEST_IMPLIED_HEADING and (block.item is None or block.item.tag == "td")


def _restore_swallowed_body(page: Page) -> None:
    """Give the body back its prose, where an unclosed <nav> or a wrapper whose class says "menu" took it."""
    for region in (Region.NAVIGATION, Region.FOOTER):
        blocks = [block for block in page.blocks if block.region is region]
        size = sum(len(block.text) for block in blocks)
        if size > MOST_OF_PAGE * len(page.text) and any(len(block.text) > PROSE for block in blocks):
            for block in blocks:
                block.region = Region.BODY


def _mark_plain_menus(page: Page) -> None:
    """Mark as navigation an opening run of short lines that are nothing but links."""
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
    if MENU_LINKS <= len(run) < MOST_OF_PAGE * len(page.blocks) and is_terse:
        for block in run:
            block.region = Region.NAVIGATION


def _mark_side_menu(page: Page) -> None:
    """Mark as navigation a sidebar of links that comes before the page's main heading."""
    first = next((block for block in page.blocks if block.region is Region.BODY), None)
    aside = first and next((node for node in first.node.lineage() if node.tag == "aside"), None)
    if not aside or len(blocks := page.blocks_in(aside.start, aside.end)) < SIDE_MENU_LINES:
        return
    linked = {(link.start, link.end) for link in page.links}
    is_menu = sum((block.start, block.end) in linked for block in blocks) >= SIDE_MENU_SHARE * len(blocks)
    if is_menu and any(block.level == 1 for block in page.blocks[blocks[-1].index + 1 :]):
        for block in blocks:
            block.region = Region.NAVIGATION


def _mark_menu_lines(page: Page) -> None:
    """Mark as navigation an opening line that is mostly short links within the site, with no commas."""
    site = "/".join(page.url.split("/", 3)[:3]) + "/"
    for block in [block for block in page.blocks[:FIRST_LINES] if block.region is Region.BODY][:MENU_WITHIN]:
        if "," in block.text or len(block.text) > LONGEST_MENU_LINE:
            continue
        links = page.links[:FIRST_LINKS]
        own = (link for link in links if block.start <= link.start < block.end and link.url.startswith(site))
        sizes = [link.end - link.start for link in own if 0 < link.end - link.start <= LONGEST_MENU_LABEL]
        if len(sizes) >= MENU_LINKS and 2 * sum(sizes) > len(block.text):
            block.region = Region.NAVIGATION
