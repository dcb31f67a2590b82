"""`status`, `changes` and `messages`: what the crawls and the agents have done."""

import json
from typing import Annotated

import typer

from ontocrawl.cli.options import DEFAULT_DB, Db
from ontocrawl.cli.output.formats import ReportChoice, ReportFormat, RowsChoice, RowsFormat, print_lines, write_rows
from ontocrawl.errors import OntocrawlError, suggestion


def status(db: Db = DEFAULT_DB, format: ReportFormat = ReportChoice.TEXT) -> None:
    """Count the URLs, pages and entities, and say how well each source of URLs has done."""
    from ontocrawl.cli.output.terminal import console, safe, table
    from ontocrawl.mediator import KnowledgeBase

    with KnowledgeBase(db) as base:
        state = base.status()
    if format is ReportChoice.JSON:
        print(json.dumps(state))
        return
    out = console()
    lines = [f"Domain: {state['domain']}" + (f", with the agents {', '.join(state['agents'])}" * bool(state["agents"]))]
    if run := state["last_run"]:
        ending = run["stop"] or "still running, or was killed"
        lines.append(f"Last run: {run['command']} at {run['started']}, {run['pages']:,} pages; {ending}")
    for title, counts in (("URLs", state["urls"]), ("Pages", state["roles"])):
        lines += [f"{title}: " + ", ".join(f"{count:,} {name}" for name, count in counts.items())] * bool(counts)
    lines += [f"Paused: {host}: {reason}" for host, reason in state["paused_hosts"].items()]
    for line in lines:
        out.print(safe(line), soft_wrap=True)
    if things := state["entities"]:
        rows = ((cls, f"{n['presented']:,}", f"{n['mentioned']:,}") for cls, n in things.items())
        out.print("", table(("class", "with pages", "only named"), rows))
    if sources := state["sources"]:
        tallies = ((name, f"{n['pages']:,}", f"{n['right']:,}", f"{n['precision']:.0%}") for name, n in sources.items())
        out.print("", table(("source of URLs", "pages", "right", "precision"), tallies))


def changes(
    db: Db = DEFAULT_DB,
    since: Annotated[
        str | None, typer.Option(metavar="WHEN", help="A date; 12h, 7d, 2w ago; or last-run. Default: ever.")
    ] = None,
    slot: Annotated[list[str] | None, typer.Option(metavar="SLOT", help="Only this slot; may be repeated.")] = None,
    format: RowsFormat = RowsChoice.TEXT,
) -> None:
    """List what is new, changed, gone or back."""
    from ontocrawl.mediator import KnowledgeBase
    from ontocrawl.mediator.queries.changes import CHANGE_COLUMNS

    with KnowledgeBase(db) as base:
        rows = base.changes(since, slot or ())
    if format is RowsChoice.TEXT:
        print_lines(rows, "{at:.10}  {entity}  {name}: {summary}", "Nothing has changed.")
    else:
        write_rows(rows, CHANGE_COLUMNS, format)


def messages(
    db: Db = DEFAULT_DB,
    agent: Annotated[str | None, typer.Option(metavar="NAME", help="Only what this agent sent or received.")] = None,
    kind: Annotated[str | None, typer.Option(metavar="joined|rules|hint|fact", help="Only this kind.")] = None,
    format: RowsFormat = RowsChoice.TEXT,
) -> None:
    """List what the agents told each other."""
    from ontocrawl.agents.links.messages import MessageKind
    from ontocrawl.store import Database
    from ontocrawl.store.access.messages import message_rows
    from ontocrawl.store.access.own_domain import domain_of

    with Database(db) as database, database.connect() as connection:
        for given, noun, known in (
            (agent, "agent", list(domain_of(database).spec.agents)),
            (kind, "kind", list(MessageKind)),
        ):
            if given and given not in known:
                raise OntocrawlError(f'no {noun} "{given}"; {suggestion(given, known)}')
        rows = message_rows(connection, agent, MessageKind(kind) if kind else None)
        if format is not RowsChoice.JSONL:
            rows = (row | {"content": json.dumps(row["content"], ensure_ascii=False)} for row in rows)
        if format is RowsChoice.TEXT:
            line = "({performative} :sender {sender} :receiver {receiver} :kind {kind} :content {content})"
            print_lines(rows, line, "No messages.")
        else:
            write_rows(rows, ("at", "performative", "kind", "sender", "receiver", "content"), format)
