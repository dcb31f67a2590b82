"""What a run looks for: its domain, the wanted classes, its subject and its queries."""

import os
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from ontocrawl.crawl.plan import Plan
from ontocrawl.domain import Domain, DomainSource, compile_domain, load_domain
from ontocrawl.domain.loading.compiling import DEFAULT_DOMAIN
from ontocrawl.domain.loading.files import shipped_domains
from ontocrawl.errors import OntocrawlError, suggestion
from ontocrawl.store import Database
from ontocrawl.store.access.entities import count_entities
from ontocrawl.store.access.own_domain import source_in

if TYPE_CHECKING:
    from ontocrawl.crawl.focus import Focus


#: A domain, its name or its folder; None for the database's own.
GivenDomain = Domain | str | os.PathLike[str] | None


class Aims(NamedTuple):
    """What a run looks for: its domain, queries, wanted classes and subject."""

    domain: Domain
    queries: tuple[str, ...]
    want: tuple[str, ...]
    focus: "Focus | None"


def aims_of(
    plan: Plan,
    given: GivenDomain,
    agents: Sequence[str],
    held: str | None,
    warn: Callable[[str], None],
) -> Aims:
    """Return what a gather looks for. `held` is the database's domain, as it is stored."""
    stored = DomainSource.from_json(held) if held else None
    loaded = domain_for(given, agents, stored)
    want = tuple(map(loaded.require_class, plan.want))
    if (
        stored
        and stored.name == loaded.name
        and (earlier := set(stored.agents or loaded.spec.agents) - set(loaded.agents))
    ):
        # Without its agent, what an earlier run found would be lost.
        want = want or tuple(agent.cls for agent in loaded.agents.values())
        loaded = domain_for(given, [*agents, *earlier & set(loaded.spec.agents)], stored)
        warn(f"the database's agents go on reading too: {', '.join(sorted(earlier))}; `reread --agents` drops them")
    focus = focus_of(plan, loaded)
    return Aims(loaded, _queries(plan, loaded, want, focus), want, focus)


def domain_for(given: GivenDomain, agents: Sequence[str], stored: DomainSource | None) -> Domain:
    """Load the given domain, or else the database's own: afresh, so that edits count, unless it has no files."""
    if isinstance(given, Domain):
        if unknown := [agent for agent in agents if agent not in given.spec.agents]:
            raise OntocrawlError(f'the domain has no agent "{unknown[0]}"; {suggestion(unknown[0], given.spec.agents)}')
        return given
    if given is None and stored and not has_files(stored):
        if tuple(sorted(agents)) not in ((), stored.agents):
            raise OntocrawlError(f"{stored.name}, the database's domain, is gone; name its new place with --domain")
        return compile_domain(replace(stored, agents=tuple(sorted(agents))))
    return load_domain(given or (stored.name if stored else DEFAULT_DOMAIN), agents)


def has_files(source: DomainSource) -> bool:
    """Return whether a domain can be loaded by its name. One that was made of fields can't, nor one that is gone."""
    return source.name in shipped_domains() or (Path(source.name).is_absolute() and Path(source.name).exists())


def dropped_by(domain: Domain, database: Database) -> str:
    """Return the classes whose things would go if the database were read with this domain, in words with counts."""
    if (stored := source_in(database)) is None or stored == domain.source:
        return ""
    with database.connect() as connection:
        counts = Counter(count_entities(connection)) + Counter(count_entities(connection, presented=False))
    if lacking := [cls for cls in sorted(counts) if cls not in domain.classes or not domain.is_tended(cls)]:
        # Others' pages still name the things of an agent that is not running.
        former = compile_domain(stored)
        lacking = [c for c in lacking if c in former.classes and (c not in domain.classes or former.is_tended(c))]
    return ", ".join(f"{cls} ({counts[cls]:,})" for cls in lacking)


def focus_of(plan: Plan, domain: Domain) -> "Focus | None":
    if plan.about is None and (domain.classes or not domain.spec.topics):
        return None
    from ontocrawl.crawl.focus import Focus

    return Focus.of(domain, plan.about)


def _queries(plan: Plan, domain: Domain, want: Sequence[str], focus: "Focus | None") -> tuple[str, ...]:
    queries = [" ".join(query.split()) for query in plan.search]
    if not all(queries):
        raise OntocrawlError('--search needs words, such as --search "workshop on soil ecology"')
    if plan.sources and not (queries or plan.agent_queries):
        return ()
    from ontocrawl.fetch.search import NO_ENGINE, configured_engines

    asked = queries or plan.agent_queries
    if not configured_engines():
        raise OntocrawlError(NO_ENGINE if asked else f"give a URL, a WARC file or a folder to start from; {NO_ENGINE}")
    if plan.agent_queries or not queries:
        for agent in domain.agents.values():
            if not want or any(domain.is_a(cls, agent.cls) or domain.is_a(agent.cls, cls) for cls in want):
                queries += (f"{query} {focus.about}".strip() if focus else query for query in agent.queries)
        if focus and not want:
            queries += focus.queries(domain)
    if not queries:
        raise OntocrawlError("the agents have no queries; give a URL to start from, or a query with --search")
    return tuple(dict.fromkeys(queries))
