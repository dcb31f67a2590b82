"""The commands for writing a domain."""

import shlex
import sys
from pathlib import Path
from typing import Annotated

import typer

from ontocrawl.cli.commands import domain_try
from ontocrawl.cli.help import App
from ontocrawl.cli.options import Fields, require_both

app = App(no_args_is_help=True, help="Write, check, try, import and export a domain.")

#: The names that an import prints for each thing that it left out.
NAMED = 3
MANY_CLASSES = 300

Location = Annotated[
    str,
    typer.Argument(
        metavar="NAME|FOLDER", callback=domain_try.noting_namesake, help="A shipped domain, or the folder of your own."
    ),
]


@app.command()
def new(
    folder: Annotated[Path, typer.Argument(metavar="FOLDER", help="A new or empty folder.")],
    fields: Fields = None,
    cls: Annotated[
        str | None,
        typer.Option(
            "--class", metavar="CLASS", help="The kind of thing that has the --fields. Default: the folder's name."
        ),
    ] = None,
) -> None:
    """Start a domain from its fields, or from a small working one with comments."""
    from ontocrawl.authoring.folders import scaffold, write_fields
    from ontocrawl.domain.fields import domain_to_gather
    from ontocrawl.domain.loading.files import reference_to

    if fields is None:
        require_both(fields, cls)
        scaffold(folder)
    else:
        write_fields(folder, domain_to_gather(fields, cls or folder.resolve().name))
    name, page = shlex.quote(reference_to(folder)), "URL" if fields else shlex.quote(str(folder / "example.html"))
    print(f"Wrote {folder / 'domain.yaml'}. Edit it, and see what it makes of a page:", file=sys.stderr)
    print(f"  ontocrawl domain try {page} --domain {name}", file=sys.stderr)


@app.command()
def check(
    location: Location,
    strict: Annotated[bool, typer.Option("--strict", help="Exit with 1 after a warning too.")] = False,
) -> None:
    """Find a domain's mistakes, and warn of rules that can do nothing."""
    from ontocrawl.authoring.doubts import doubts
    from ontocrawl.authoring.overview import census
    from ontocrawl.authoring.translating import gaps
    from ontocrawl.cli.output.terminal import safe
    from ontocrawl.domain.loading.compiling import read_domain
    from ontocrawl.errors import counted

    written = read_domain(location)
    warnings = doubts(written, written.compiled())
    for warning in warnings:
        print(f"warning: {safe(warning).plain}")
    for gap in gaps(written):
        print(f"note: {safe(gap).plain}")
    but = f", with {counted(len(warnings), 'warning')}" if warnings else ""
    print(f"{location} is sound{but}: {census(written)}.")
    if strict and warnings:
        raise typer.Exit(1)


app.command(name="try")(domain_try.try_pages)


@app.command()
def show(
    location: Location,
    cls: Annotated[str | None, typer.Option("--class", metavar="CLASS", help="Only this class and its own.")] = None,
    defaults: Annotated[
        bool, typer.Option("--defaults", help="Print the default rules instead, as YAML to copy and edit.")
    ] = False,
) -> None:
    """Print a domain's tree of classes with their slots, its agents and its topics."""
    from ontocrawl.authoring.overview import overview
    from ontocrawl.cli.output.terminal import console, safe
    from ontocrawl.domain.loading.compiling import read_domain
    from ontocrawl.domain.loading.writing import as_yaml

    written = read_domain(location)
    domain = written.compiled()
    if defaults:
        print(as_yaml(written.defaults) or "# Every slot has templates, and every class has cases.\n", end="")
        return
    out = console()
    for text, style in overview(written, domain, cls and domain.require_class(cls)):
        out.print(safe(text, style), soft_wrap=True)


@app.command()
def words(
    location: Location,
    language: Annotated[str, typer.Argument(metavar="LANGUAGE", help="Its ISO 639 code, such as nl.")],
) -> None:
    """Print the concepts that lack words in a language, as a file for a translator to fill in."""
    from ontocrawl.authoring.translating import form_for
    from ontocrawl.domain.loading.compiling import read_domain

    print(form_for(read_domain(location), language), end="")


@app.command(name="import")
def import_(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="OWL, RDFS or SKOS, as Turtle or RDF/XML.")],
    out: Annotated[Path, typer.Option(metavar="FOLDER", help="A new or empty folder.")],
    branch: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="Only this class or concept and those below it; may be repeated."),
    ] = None,
) -> None:
    """Make a domain from an ontology, and say what was left out."""
    from ontocrawl.authoring.folders import LEFT_OUT_FILE, import_into
    from ontocrawl.authoring.overview import tally
    from ontocrawl.cli.output.terminal import safe

    imported = import_into(out, file, branch or ())
    lines = [f"Wrote {out}: {tally(imported.sizes)}."]
    lines += [f"Left out ({out / LEFT_OUT_FILE} has every name):"] * bool(imported.left_out)
    for reason, names in imported.left_out.items():
        lines.append(f"{len(names):>7,}  {reason}: {', '.join(names[:NAMED])}" + ", ..." * bool(names[NAMED:]))
    if imported.sizes.get("classes", 0) > MANY_CLASSES:
        lines.append(
            "So many classes are slow to load and hard to tell apart; --branch takes only those that you need."
        )
    print(*(safe(line).plain for line in lines), sep="\n", file=sys.stderr)


@app.command()
def export(
    location: Location,
    out: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE", help="RDF/XML if it ends in .owl, .rdf or .xml. Default: Turtle, to standard output."
        ),
    ] = None,
) -> None:
    """Write a domain's classes and slots as OWL, and its topics as SKOS."""
    from ontocrawl.cli.output.formats import binary_output
    from ontocrawl.domain import load_domain
    from ontocrawl.domain.ontology.exporting import as_owl

    data = as_owl(load_domain(location), as_xml=bool(out and out.suffix.lower() in (".owl", ".rdf", ".xml")))
    with binary_output(out) as stream:
        stream.write(data)


@app.command()
def schema() -> None:
    """Print the JSON Schema from which editors complete a domain's files."""
    from ontocrawl.domain.loading.json_schema import json_schema

    print(json_schema(), end="")
