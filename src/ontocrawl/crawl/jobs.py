"""What a run sets out to do, and the record of runs by which the same command resumes."""

import hashlib
import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

from sqlalchemy import Connection, bindparam, func, select

from ontocrawl.crawl.frontier.scope import Scope
from ontocrawl.crawl.plan import Plan
from ontocrawl.crawl.report import Stop
from ontocrawl.fetch import Settings
from ontocrawl.store.schema.crawl import runs, seeds

if TYPE_CHECKING:
    from ontocrawl.crawl.focus import Focus

SEARCH = "search:"

_CHANGE_RUN = runs.update().where(runs.c.id == bindparam("run"))


@dataclass(frozen=True, slots=True)
class Job:
    """A plan with its sources sorted out. `want` holds the domain's own names."""

    command: Literal["gather", "refresh", "reread"]
    plan: Plan
    settings: Settings
    seeds: tuple[str, ...] = ()
    paths: tuple[Path | str, ...] = ()
    queries: tuple[str, ...] = ()
    want: tuple[str, ...] = ()
    #: Set if the plan is about something, or the domain has nothing but topics.
    focus: "Focus | None" = None

    @property
    def key(self) -> str:
        """A hash of the starting points. Runs with the same key share one budget."""
        return _digest([self.command, sorted(self.seeds), sorted(map(str, self.paths)), sorted(self.queries)])

    @property
    def fetches(self) -> bool:
        return self.command == "refresh" or (self.command == "gather" and bool(self.seeds or self.queries))

    def scope(self) -> Scope:
        sponsors = [*self.seeds, *(SEARCH + query for query in self.queries)]
        return Scope(
            sponsors,
            self.settings,
            whole_web=self.plan.scope == "web",
            extends_core=self.focus is not None,
            include=self.plan.include,
            exclude=self.plan.exclude,
        )

    def terms(self) -> dict[str, Any]:
        """Return all that decides which URLs are fetched, and no secret."""
        return {
            "scope": self.plan.scope,
            "include": list(self.plan.include),
            "exclude": list(self.plan.exclude),
            "want": list(self.want),
            "about": self.plan.about,
            "queries": list(self.queries),
            "crawls": self.fetches,
            "allow_private": self.plan.allow_private,
            "archive": self.plan.archive and str(Path(self.plan.archive).resolve()),
            "settings": _digest([asdict(self.settings.without_secrets()), repr(self.settings.sites)]),
        }


def resumes(connection: Connection, job: Job) -> bool:
    """Return whether the last run was this one, and was cut off."""
    last = connection.execute(select(runs).order_by(runs.c.id.desc()).limit(1)).first()
    return bool(last and (last.job, last.plan) == (job.key, job.terms()) and last.stop in (None, Stop.INTERRUPTED))


def pages_spent(connection: Connection, job: Job) -> int:
    return connection.scalar(select(func.sum(runs.c.spent)).where(runs.c.job == job.key)) or 0


def pages_of_run(connection: Connection, run_id: int) -> tuple[int, int]:
    """Return the number of a run's pages, and of those that the budget counts."""
    row = connection.execute(select(runs.c.pages, runs.c.spent).where(runs.c.id == run_id)).one()
    return row.pages, row.spent


def last_crawl(connection: Connection) -> tuple[dict[str, Any], Sequence[str], Sequence[str]]:
    """Return the terms of the last `gather` that followed links, and the seeds and queries of all of them."""
    gathers = connection.scalars(select(runs.c.plan).where(runs.c.command == "gather").order_by(runs.c.id))
    crawls = [terms for terms in gathers if terms["crawls"]]
    queries = sorted({query for terms in crawls for query in terms["queries"]})
    all_seeds = connection.scalars(select(seeds.c.seed).distinct().order_by(seeds.c.seed)).all()
    return crawls[-1] if crawls else {}, all_seeds, queries


def begin_run(connection: Connection, job: Job) -> int:
    row = {"command": job.command, "job": job.key, "plan": job.terms(), "started_at": datetime.now(UTC)}
    return int(connection.execute(runs.insert().returning(runs.c.id), row).scalar_one())


def note_run(connection: Connection, run_id: int, pages: int, spent: int, stop: Stop | None = None) -> None:
    ending = {"stop": stop.value, "ended_at": datetime.now(UTC)} if stop else {}
    connection.execute(_CHANGE_RUN, {"run": run_id, "pages": pages, "spent": spent, **ending})


def _digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value).encode()).hexdigest()[:16]
