"""The commands by which a user overrules the pages: merge, split, correct, reject, forget, and the list of those."""

import sys
from typing import TYPE_CHECKING, Annotated

import typer

from ontocrawl.cli.options import DEFAULT_DB, Db
from ontocrawl.cli.output.formats import RowsChoice, RowsFormat, write_rows
from ontocrawl.errors import OntocrawlError

if TYPE_CHECKING:
    from ontocrawl.store.access.judgements import StoredJudgement

JUDGEMENT_COLUMNS = ("number", "date", "kind", "judgement")

Entity = Annotated[str, typer.Argument(metavar="ENTITY", help="An entity's id, name or link.")]


def merge(
    entities: Annotated[list[str], typer.Argument(metavar="ENTITY...", help="Two or more ids, names or links.")],
    db: Db = DEFAULT_DB,
) -> None:
    """Say that several entities are one thing."""
    from ontocrawl.mediator.judgements import judging
    from ontocrawl.store import Database

    with Database(db, "write") as database:
        _tell(judging.merge(database, entities))


def split(
    entity: Entity,
    urls: Annotated[list[str], typer.Argument(metavar="URL...", help="The pages or sites that mean another thing.")],
    db: Db = DEFAULT_DB,
) -> None:
    """Say that an entity is two things."""
    from ontocrawl.mediator.judgements import judging
    from ontocrawl.store import Database

    with Database(db, "write") as database:
        _tell(judging.split(database, entity, urls))


def correct(
    entity: Entity,
    slot: Annotated[str, typer.Argument(metavar="SLOT", help="A slot of its class, such as deadline.")],
    value: Annotated[
        str | None, typer.Argument(metavar="[VALUE]", help="For a relation, an entity's id, name or link.")
    ] = None,
    remove: Annotated[
        bool, typer.Option("--remove", help="The value is wrong. Without a value: the slot has none.")
    ] = False,
    new: Annotated[bool, typer.Option("--new", help="The related thing is none of those with a similar name.")] = False,
    db: Db = DEFAULT_DB,
) -> None:
    """Set a slot's value, add one to a slot of many, or remove one."""
    from ontocrawl.mediator.judgements import judging
    from ontocrawl.store import Database

    with Database(db, "write") as database:
        _tell(judging.correct(database, entity, slot, value, right=not remove, new=new))


def reject(entity: Entity, db: Db = DEFAULT_DB) -> None:
    """Say that an entity is no thing of its class, such as a heading that was taken for a person."""
    from ontocrawl.mediator.judgements import judging
    from ontocrawl.store import Database

    with Database(db, "write") as database:
        _tell(judging.reject(database, entity))


def forget(
    entity: Annotated[str | None, typer.Argument(metavar="[ENTITY]", help="An entity's id, or its whole name.")] = None,
    site: Annotated[str | None, typer.Option(metavar="URL", help="A host, or a folder or page on it.")] = None,
    db: Db = DEFAULT_DB,
) -> None:
    """Remove a thing and its pages, or a site, and keep it out of later crawls."""
    from ontocrawl.mediator.judgements.forgetting import forget_entity, forget_site
    from ontocrawl.store import Database

    if bool(entity) == bool(site):
        raise OntocrawlError("name an entity, or a site with --site")
    with Database(db, "write") as database:
        done = forget_entity(database, entity) if entity else forget_site(database, site or "")
    _tell(done.judgement)
    print(f"Stored pages removed: {done.pages}.", file=sys.stderr)
    if done.naming_pages:
        print(f"Other pages that name it: {done.naming_pages}. Their stored text stays.", file=sys.stderr)
    if done.namesakes:
        print(f"Namesakes with pages of their own stay: {' '.join(done.namesakes)}", file=sys.stderr)
    for path in done.unchanged:
        print(f"{path} could not be rewritten, and may still have the name.", file=sys.stderr)


def judgements(
    undo: Annotated[int | None, typer.Option(metavar="N", help="Take judgement N back.")] = None,
    db: Db = DEFAULT_DB,
    format: RowsFormat = RowsChoice.TEXT,
) -> None:
    """List what was merged, split, corrected, labelled, rejected and forgotten."""
    from ontocrawl.cli.output.terminal import console, safe, table
    from ontocrawl.mediator.judgements import judging
    from ontocrawl.store import Database
    from ontocrawl.store.access.judgements import all_judgements

    with Database(db, "read" if undo is None else "write") as database:
        if undo is not None:
            judgement = judging.undo(database, undo)
            again = " Gather again to get its pages back." * (judgement.kind == "forget")
            console(stderr=True).print(safe(f"Took back {judgement.kind} {judgement.summary}.{again}"), soft_wrap=True)
            return
        with database.connect() as connection:
            rows = [(r.id, f"{r.at:%Y-%m-%d}", r.kind, r.summary) for r in all_judgements(connection)]
    if format is not RowsChoice.TEXT:
        write_rows((dict(zip(JUDGEMENT_COLUMNS, row, strict=True)) for row in rows), JUDGEMENT_COLUMNS, format)
    elif rows:
        console().print(table(JUDGEMENT_COLUMNS, rows))
    else:
        print("No judgements yet; merge, split, correct, reject and forget make them.", file=sys.stderr)


def _tell(judgement: "StoredJudgement") -> None:
    from ontocrawl.cli.output.terminal import console, safe

    console(stderr=True).print(safe(f"Judgement {judgement.id}: {judgement.kind} {judgement.summary}"), soft_wrap=True)
