"""The options that several commands share."""

import re
from collections.abc import Sequence
from typing import Annotated

import typer

from ontocrawl.errors import OntocrawlError

# The store has the same constant, but importing it would slow `--help` down.
DEFAULT_DB = "ontocrawl.db"

Db = Annotated[
    str, typer.Option("--db", metavar="FILE|URL", help="The database: a SQLite file, or a postgresql:// URL.")
]
DomainName = Annotated[
    str | None,
    typer.Option(
        "--domain",
        metavar="NAME|FOLDER",
        help="What to look for. Default: the domain that the database was made with, or else science.",
    ),
]
Fields = Annotated[
    list[str] | None,
    typer.Option("--fields", metavar="NAME,...", help='What to find out, such as "name, price, agenda:url, tags[]".'),
]
FieldsClass = Annotated[
    str | None,
    typer.Option("--class", metavar="CLASS", help="The kind of thing that has the --fields, such as product."),
]

Where = Annotated[
    list[str] | None,
    typer.Option(
        "--where",
        metavar="CONDITION",
        help="Such as country=DE, 'deadline>=today' or name~learning (contains). May be repeated.",
    ),
]
Upcoming = Annotated[bool, typer.Option("--upcoming", help="Only what has a date today or later.")]
ChangedSince = Annotated[
    str | None,
    typer.Option("--changed-since", metavar="WHEN", help="Only what changed since a date, or 12h, 7d, 2w ago."),
]
MinConfidence = Annotated[float, typer.Option("--min-confidence", metavar="0..1", help="Leave out what is less sure.")]
MinProbability = Annotated[
    float,
    typer.Option("--min-probability", metavar="0..1", help="Leave a value empty if it is less likely to be right."),
]
Sort = Annotated[str | None, typer.Option("--sort", metavar="SLOT", help="Order by a slot; -SLOT reverses the order.")]
About = Annotated[str | None, typer.Option("--about", metavar="WORDS", help="Only what is about this subject.")]


def require_both(fields: Sequence[str] | None, cls: str | None) -> None:
    """Raise OntocrawlError if only one of --fields and --class is given."""
    if fields is not None and cls is None:
        raise OntocrawlError("--fields needs --class, such as --class product, by which its pages are recognised")
    if fields is None and cls is not None:
        raise OntocrawlError('--class goes with --fields, such as --fields "name, price"')


def refuse_stray_database(arguments: Sequence[str]) -> None:
    """Raise OntocrawlError if a database's URL stands where none is expected.

    Any other complaint would quote the URL, with its password.
    """
    for place, argument in enumerate(arguments):
        is_expected = arguments[place - 1] == "--db" or (arguments[0] == "copy" and place <= 2)
        if re.match(r"(?!--db=)(--[\w-]+=)?postgres(ql)?://", argument) and not is_expected:
            raise OntocrawlError("a database's URL goes after --db")
