"""`eval`: how right a domain is by a sheet of answers, or how well each site fills its slots."""

from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ontocrawl.cli import crawl_options as option
from ontocrawl.cli.options import DEFAULT_DB, Db, DomainName
from ontocrawl.cli.output.formats import ReportChoice, ReportFormat
from ontocrawl.errors import OntocrawlError

if TYPE_CHECKING:
    from ontocrawl.cli.opening import Opener

#: The exit status when a site has drifted; 1 and 2 are errors.
DRIFTED = 3
MOST_DROP = 20.0


def evaluate(
    labels: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE", help='A CSV, XLSX or ODS table of right answers: a column "url", and one for each slot.'
        ),
    ] = None,
    db: Db = DEFAULT_DB,
    domain: DomainName = None,
    against: Annotated[
        str | None, typer.Option(metavar="NAME|FOLDER", help="An earlier version of the domain, to compare with.")
    ] = None,
    max_drop: Annotated[
        float | None,
        typer.Option(metavar="PERCENT", min=0, max=100, help="Without labels: the fall that is drift. Default: 20."),
    ] = None,
    format: ReportFormat = ReportChoice.TEXT,
    delay: option.Delay = None,
    timeout: option.Timeout = None,
    contact: option.Contact = None,
    allow_private: option.AllowPrivate = False,
    settings: option.SettingsFile = None,
) -> None:
    """Score a domain against right answers. Without them, show each site's fill rates, and exit with 3 on drift."""
    as_json = format is ReportChoice.JSON
    if labels is None:
        if domain or against:
            raise OntocrawlError("--domain and --against need --labels; fill rates are those of the database as it is")
        _report_fills(db, MOST_DROP if max_drop is None else max_drop, as_json)
        return
    if max_drop is not None:
        raise OntocrawlError("--max-drop is for the report without --labels")
    from ontocrawl.cli.opening import Opener

    with Opener(option.settings(settings, delay, timeout, contact), allow_private) as opener:
        _report_scores(labels, db, domain, against, opener, as_json)


def _report_fills(db: str, max_drop: float, as_json: bool) -> None:
    from ontocrawl.authoring.coverage import site_fills
    from ontocrawl.cli.output.fills import print_fills
    from ontocrawl.store import Database

    with Database(db) as database:
        fills = list(site_fills(database, max_drop / 100))
    print_fills(fills, as_json)
    if any(fill.drifted for fill in fills):
        raise typer.Exit(DRIFTED)


def _report_scores(
    labels: Path, db: str, name: str | None, against: str | None, opener: "Opener", as_json: bool
) -> None:
    from ontocrawl.authoring.answers import read_answers
    from ontocrawl.authoring.rereading import latest_domain, sample_of, things_by_page
    from ontocrawl.authoring.scores import marks_of
    from ontocrawl.cli.opening import tell
    from ontocrawl.cli.output.scores import print_scores
    from ontocrawl.domain import load_domain
    from ontocrawl.store import Database

    with ExitStack() as opened:
        database = opened.enter_context(Database(db)) if db != DEFAULT_DB or Path(db).exists() else None
        domains = [load_domain(name) if name else latest_domain(database), *([load_domain(against)] if against else [])]
        answers = read_answers(labels, domains[0], tell)
        wanted = [answer.url for answer in answers]
        opener.trust(url for url in wanted if not url.startswith("file:"))
        sample = opened.enter_context(sample_of(wanted, database, opener.response, tell))
        marks, *earlier = (marks_of(answers, things_by_page(sample, domain), domain) for domain in domains)
    print_scores(marks, earlier[0] if earlier else None, labels, as_json)
