"""The command that finds a page's lists."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated

import typer

from ontocrawl.cli import crawl_options as option
from ontocrawl.cli.output.formats import RowsChoice, format_option
from ontocrawl.errors import OntocrawlError

if TYPE_CHECKING:
    from ontocrawl.cli.opening import Opener
    from ontocrawl.lists import ItemList
    from ontocrawl.page import Page

#: The overview shows this many lists, and this many rows of each.
SHOWN_LISTS, SHOWN_ROWS = 5, 6


def lists(
    source: Annotated[str, typer.Argument(metavar="URL|FILE", help="The page.")],
    example: Annotated[
        list[str] | None, typer.Option(metavar="TEXT", help="An entry as the page shows it; give it twice or more.")
    ] = None,
    unlike: Annotated[
        list[str] | None, typer.Option(metavar="TEXT", help="An entry to leave out, with its like; may be repeated.")
    ] = None,
    number: Annotated[
        int | None, typer.Option("--list", min=1, metavar="N", help="All of the Nth list, rather than an overview.")
    ] = None,
    format: Annotated[
        RowsChoice, format_option("csv and jsonl export one list, by default the first.")
    ] = RowsChoice.TEXT,
    max_pages: Annotated[
        int, typer.Option(min=1, metavar="N", help="Follow the list through up to N pages, by their next-page links.")
    ] = 1,
    delay: option.Delay = None,
    timeout: option.Timeout = None,
    contact: option.Contact = None,
    allow_private: option.AllowPrivate = False,
    settings: option.SettingsFile = None,
) -> None:
    """Show a page's lists as tables, best first, or export one."""
    from ontocrawl.cli.opening import Opener, refuse, tell
    from ontocrawl.cli.output.lists import export, rows_of, show
    from ontocrawl.lists.finding import lists_like, lists_of

    with Opener(option.settings(settings, delay, timeout, contact), allow_private) as opener:
        opener.trust([source])
        page = opener.one(source)
        found = lists_like(page, example or (), unlike or (), refuse) if example or unlike else lists_of(page)
        if not found:
            raise OntocrawlError(f"{source} has no list{_why_empty(page)}")
        if number and number > len(found):
            raise OntocrawlError(f"--list {number}: the lists of {source} are numbered 1 to {len(found)}")
        if format is RowsChoice.TEXT and not (number or example or max_pages > 1):
            for place, each in enumerate(found[:SHOWN_LISTS], 1):
                show(_title(place, each, len(each.spans)), rows_of([each]), SHOWN_ROWS)
            tell(f"{len(found)} in all; --list N shows one in full, and --format csv exports it")
            return
        number = number or 1
        rows = rows_of(list(_followed(opener, page, found[number - 1], bool(example) and number == 1, max_pages)))
    if format is RowsChoice.TEXT:
        show(_title(number, found[number - 1], len(rows)), rows)
    else:
        export(rows, list(rows[0]), format)


def _why_empty(page: "Page") -> str:
    from ontocrawl.fetch.answers import printable
    from ontocrawl.page import is_empty_shell

    if shown := [link.url for link in page.links if link.kind in ("refresh", "frame")]:
        return printable(f"; it shows other pages, so try {' or '.join(shown[:SHOWN_LISTS])}")
    return "; a script fills the page in, so save it from a browser first" if is_empty_shell(page) else ""


def _title(number: int, found: "ItemList", rows: int) -> str:
    shared = [heading for heading in found.items[0].headings if heading in found.items[-1].headings]
    return f"List {number}: {rows} items" + (f' under "{shared[-1]}"' if shared else "")


def _followed(opener: "Opener", page: "Page", found: "ItemList", by_example: bool, most: int) -> Iterator["ItemList"]:
    """Yield the list on each page in turn. Why it ends early is said on standard error."""
    from ontocrawl.cli.opening import tell
    from ontocrawl.lists.pagination import ListContinuation, next_link

    yield found
    if most == 1:
        return
    sequel, urls, seen = (
        ListContinuation(page, found, by_example),
        {page.url},
        {tuple(item.text for item in found.items)},
    )
    while (link := next_link(page)) and link.url not in urls:
        if len(seen) == most:
            return tell(f"stopped at --max-pages {most}; the list goes on at {link.url}")
        urls.add(link.url)
        try:
            page = opener.linked(link.url, page)
        except OntocrawlError as error:
            return tell(f"stopped after page {len(seen)}: {error}")
        more = sequel.on(page)
        if more is None or (texts := tuple(item.text for item in more.items)) in seen:
            return tell(f"stopped after page {len(seen)}: {page.url} has no more of the list")
        seen.add(texts)
        yield more
    return tell(f"page {len(seen)} is the last: it links to no further page")
