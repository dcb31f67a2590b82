"""Says what a run did, why it stopped, and why it found nothing if so."""

import shlex
import sys
from collections.abc import Iterator, Mapping
from itertools import islice

import typer
from sqlalchemy import Connection, select

from ontocrawl.agents import Role
from ontocrawl.cli.options import DEFAULT_DB
from ontocrawl.crawl.report import Report, Stop
from ontocrawl.errors import counted
from ontocrawl.fetch.answers import printable
from ontocrawl.outcomes import SKIPPED, Outcome
from ontocrawl.store import Database
from ontocrawl.store.access.entities import count_entities
from ontocrawl.store.schema.knowledge import verdicts

MOST_LISTED = 5
INTERRUPTED_STATUS = 130

_ADVICE = {
    Stop.PAGES: "raise --max-pages to go on",
    Stop.TIME: "the same command goes on",
    Stop.ENTITIES: "raise --max-entities to go on",
    Stop.HOSTS_PAUSED: "the same command tries them again",
    Stop.INTERRUPTED: "the same command goes on",
}


def conclude(report: Report, db: str, has_read: bool = True) -> None:
    """Print a run's summary and findings. Exit with status 130 if it was interrupted."""
    for line in summary(report):
        _say(line)
    with Database(db) as database:
        where = f" --db {shlex.quote(str(database))}" if db != DEFAULT_DB else ""
        if not report.stored:
            _say(f"Nothing was found: {why_nothing(report)}.")
        elif has_read:
            _say_findings(database, report, where)
        else:
            _say(f"To read the pages: ontocrawl reread{where}")
    if report.stop is Stop.INTERRUPTED:
        raise typer.Exit(INTERRUPTED_STATUS)


def _say_findings(database: Database, report: Report, where: str) -> None:
    from ontocrawl.cli.output.findings import print_findings
    from ontocrawl.store.access.own_domain import domain_of

    domain = domain_of(database)
    with database.connect() as connection:
        if not domain.classes and _has_content(connection):
            _say(f"Next: ontocrawl topics{where}")
            _say(f"      ontocrawl search WORDS{where}")
        elif not (count_entities(connection) or count_entities(connection, presented=False)):
            _say(f"Nothing was found: {why_nothing(report)}.")
    print_findings(database, domain)


def summary(report: Report) -> Iterator[str]:
    """Yield the lines that say what a run did, and what it left out."""
    done = [counted(report.pages, "page")] if report.pages or not report.read_again else []
    done += [f"{counted(report.read_again, 'stored page')} read again"] if report.read_again else []
    stop = f"the budget of {counted(report.budget or 0, 'page')} is spent" if report.stop is Stop.PAGES else report.stop
    waiting = f", with {counted(report.waiting, 'URL')} waiting" if report.waiting else ""
    advice = f"; {_ADVICE[report.stop]}" if report.stop in _ADVICE else ""
    only_read = report.stop is Stop.FINISHED and report.read_again and not report.pages
    yield f"{' and '.join(done)} in {report.seconds:.1f} s." + (
        "" if only_read else f" Stopped: {stop}{waiting}{advice}."
    )
    if report.relevant is not None:
        yield f"{report.relevant:>7,} relevant"
    for outcome, count in {**report.outcomes, **report.skipped}.items():
        if outcome != Outcome.PAGE:
            url, reason = report.examples.get(outcome, ("", ""))
            yield f"{count:>7,} {outcome}" + (f", such as {url[:100]}: {reason}" if url else "")
    for limit, urls in report.limits.items():
        yield f"{len(urls):>7,} read in part, such as {urls[0][:100]}: {limit}"
    yield from _listed("No page from", report.lost_seeds, "seeds")
    reasons = set(report.lost_seeds.values())
    yield from _listed(
        "Paused", {host: why for host, why in report.paused_hosts.items() if why not in reasons}, "hosts"
    )


def why_nothing(report: Report) -> str:
    """Return the likeliest reason that a run found no thing."""
    if not report.stored:
        if report.lost_seeds:
            return "no seed gave a page"
        if any(outcome not in SKIPPED for outcome in report.outcomes):
            return "no document could be read"
        if any(outcome != Outcome.UNSUPPORTED for outcome in report.outcomes):
            return "every URL was left out"
        return "there was no document to read; ontocrawl reads HTML, text, PDF, PostScript, XML and mail"
    if 2 * report.outcomes.get(Outcome.EMPTY_SHELL, 0) >= report.stored:
        return "the pages are empty until scripts fill them"
    pages = "the one page is not" if report.stored == 1 else f"none of the {report.stored:,} pages is"
    if report.stop is not Stop.FINISHED:
        hint = "the run stopped early"
    elif report.skipped.get(Outcome.OUT_OF_SCOPE):
        hint = "--scope web would follow the links that lead elsewhere"
    else:
        hint = "--domain chooses another"
    return f"{pages} about a thing that the domain describes. `ontocrawl explain URL` says why, and {hint}"


def _has_content(connection: Connection) -> bool:
    return connection.scalar(select(verdicts.c.url_id).where(verdicts.c.role == Role.CONTENT).limit(1)) is not None


def _listed(label: str, reasons: Mapping[str, str], plural: str) -> Iterator[str]:
    yield from (f"{label} {name}: {reason}" for name, reason in islice(reasons.items(), MOST_LISTED))
    if len(reasons) > MOST_LISTED:
        yield f"{label} further {plural} too; `ontocrawl explain URL` says why"


def _say(line: str) -> None:
    print(printable(line), file=sys.stderr)
