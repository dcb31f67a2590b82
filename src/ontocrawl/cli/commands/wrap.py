"""The commands that learn and apply wrappers for the pages of one template."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ontocrawl.cli import crawl_options as option
from ontocrawl.cli.help import App
from ontocrawl.cli.output.formats import RowsChoice, format_option
from ontocrawl.errors import OntocrawlError

if TYPE_CHECKING:
    from ontocrawl.lists import Wrapper

app = App(no_args_is_help=True, help="Learn a wrapper for the pages of one template, and apply it.")

WrapperFile = Annotated[Path, typer.Argument(metavar="WRAPPER", help='A file that "wrap learn" wrote.')]
Typed = list[tuple[str, dict[str, list[str]]]]

_VALUE = re.compile(r"(\w[\w -]*)=(.*)", re.DOTALL)
_PAGE_COLUMN = ("page", "url", "file", "source", "link")


@app.command()
def learn(
    words: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[PAGE FIELD=VALUE...]...",
            help="Each URL or file, followed by its values. Repeat a field for several values; FIELD= means none.",
        ),
    ] = None,
    examples: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help='A CSV, XLSX or ODS table with a column "page" and a column for each field.'),
    ] = None,
    out: Annotated[Path | None, typer.Option(metavar="FILE", help="Default: standard output.")] = None,
    delay: option.Delay = None,
    timeout: option.Timeout = None,
    contact: option.Contact = None,
    allow_private: option.AllowPrivate = False,
    settings: option.SettingsFile = None,
) -> None:
    """Learn a wrapper from the values of a few pages; three are usually enough."""
    from ontocrawl.cli.opening import Opener, refuse, tell
    from ontocrawl.lists import Wrapper
    from ontocrawl.lists.wrappers.teaching import taught

    typed = [*(_tabled(examples) if examples else ()), *_typed(words or [])]
    with Opener(option.settings(settings, delay, timeout, contact), allow_private) as opener:
        opener.trust(source for source, _ in typed)
        pages = [(opener.one(source), values) for source, values in typed]
    for (page, _), (source, _) in zip(pages, typed, strict=True):
        page.url = source if page.url.startswith("file:") else page.url
    wrapper = Wrapper(*taught(pages, refuse, tell))
    if not any(field.votes for field in wrapper.fields.values()):
        raise OntocrawlError("no rule was found for any field, so there is no wrapper")
    _save(wrapper, out)


@app.command()
def apply(
    file: WrapperFile,
    sources: Annotated[
        list[str], typer.Argument(metavar="SOURCE...", help="URLs, files, folders, WARC files, or files of URLs.")
    ],
    format: Annotated[
        RowsChoice, format_option("A cell with several values joins them with semicolons.")
    ] = RowsChoice.CSV,
    strict: Annotated[bool, typer.Option("--strict", help="Exit with 1 if the wrapper seems broken.")] = False,
    delay: option.Delay = None,
    timeout: option.Timeout = None,
    contact: option.Contact = None,
    allow_private: option.AllowPrivate = False,
    settings: option.SettingsFile = None,
) -> None:
    """Print a row for each page, or each record of its list, and say if a redesign seems to have broken the wrapper."""
    from ontocrawl.cli.opening import Opener, refuse, tell
    from ontocrawl.cli.output.lists import Row, export, show
    from ontocrawl.lists import load_wrapper

    wrapper, amiss, pages = load_wrapper(file), Counter[str](), 0
    column = "page_url" if "page" in wrapper.fields else "page"

    def rows() -> Iterator[Row]:
        nonlocal pages
        for page in opener.all(sources):
            found: Sequence[Row]
            if wrapper.records:
                found = records = wrapper.table(page)
                values = wrapper.columns(records)
            else:
                found = [values := wrapper.values(page)]
            amiss.update({*wrapper.broken([values]), *wrapper.relabelled(page)})
            pages += 1
            yield from ({column: page.url, **row} for row in found)

    with Opener(option.settings(settings, delay, timeout, contact), allow_private) as opener:
        opener.trust(sources)
        if format is not RowsChoice.TEXT:
            export(rows(), [column, *wrapper.fields], format)
        elif table := list(rows()):
            show(str(file), table, most_lines=None)
    if not pages:
        raise OntocrawlError("no page could be read")
    if broken := [f"{name} on {count}" for name, count in amiss.items() if 2 * count > pages]:
        (refuse if strict else tell)(
            f"values are missing, of another type or under another label: {', '.join(broken)} of {pages} pages. "
            f'If the site was redesigned, run "ontocrawl wrap relearn {file} --out {file}"'
        )


@app.command()
def relearn(
    file: WrapperFile,
    sources: Annotated[
        list[str] | None,
        typer.Argument(metavar="SOURCE...", help="The taught pages in their new design. Default: where they were."),
    ] = None,
    out: Annotated[Path | None, typer.Option(metavar="FILE", help="Default: standard output.")] = None,
    delay: option.Delay = None,
    timeout: option.Timeout = None,
    contact: option.Contact = None,
    allow_private: option.AllowPrivate = False,
    settings: option.SettingsFile = None,
) -> None:
    """Learn new rules after a redesign, from the values that the wrapper knows."""
    from ontocrawl.cli.opening import Opener, tell
    from ontocrawl.lists import load_wrapper

    wrapper = load_wrapper(file)
    with Opener(option.settings(settings, delay, timeout, contact), allow_private) as opener:
        opener.trust(sources or ())
        pages = list(opener.all(sources or [example.page for example in wrapper.examples if example.page]))
    _save(wrapper.relearned(pages, tell), out)


def _typed(words: list[str]) -> Typed:
    from ontocrawl.sheets import column_name

    typed: Typed = []
    for word in words:
        value = _VALUE.fullmatch(word)
        if value is None:
            typed.append((word, {}))
        elif not typed:
            raise OntocrawlError(f'name the page before its values: wrap learn page.html "{word}"')
        else:
            typed[-1][1].setdefault(column_name(value[1]), []).append(value[2])
    for source, values in typed:
        if not values:
            raise OntocrawlError(
                f'"{source}" is followed by no FIELD=VALUE; put quotation marks around a value with spaces'
            )
    return typed


def _tabled(path: Path) -> Typed:
    """Read the examples in a table. A file's name is taken from the table's own folder, if the file is there."""
    from ontocrawl.crawl.inputs.sources import sort_sources
    from ontocrawl.sheets import read_sheet

    sheet, typed = read_sheet(path, _PAGE_COLUMN), []
    for row in sheet.rows:
        if len(row.cells["page"]) != 1:
            raise OntocrawlError(f"{path}:{row.line}: the row must name one page")
        beside = path.parent / row["page"]
        values = {name: list(cells) for name, cells in row.cells.items() if name != "page"}
        source = str(beside) if "://" not in row["page"] and beside.is_file() else row["page"]
        try:
            sort_sources([source], lambda _: None)
        except OntocrawlError as error:
            raise OntocrawlError(f"{path}:{row.line}: {error}") from error
        typed.append((source, values))
    return typed


def _save(wrapper: "Wrapper", out: Path | None) -> None:
    from ontocrawl.cli.opening import tell

    if out is None:
        print(wrapper.to_yaml(), end="")
        return
    try:
        wrapper.save(out)
    except OSError as error:
        raise OntocrawlError(f"cannot write {out}: {error.strerror}") from error
    tell(f"wrote {out}, with rules for {', '.join(name for name, field in wrapper.fields.items() if field.has_rules)}")
