"""Why a page got its verdict, and an entity its values."""

from dataclasses import dataclass
from typing import Any

from sqlalchemy import Connection, select

from ontocrawl.agents.results import CLASS_SLOT
from ontocrawl.domain import Domain
from ontocrawl.errors import OntocrawlError
from ontocrawl.mediator.row_values import Row
from ontocrawl.mediator.rows import entity_named, rows_of, unknown_entity
from ontocrawl.settle.entities.choices import entity_choices
from ontocrawl.settle.entities.merging import merged_choices
from ontocrawl.settle.values.evidence import confidence
from ontocrawl.store.access.entities import StoredEntity, entities_by_id
from ontocrawl.store.access.readings import load_reading, reasons_of
from ontocrawl.store.access.register import UrlHistory, url_history
from ontocrawl.store.schema.knowledge import mentions, verdicts
from ontocrawl.store.structs import Choice


@dataclass(frozen=True, slots=True)
class ExplainedValue:
    """A value that won its slot or lost it. `quote` is from the page at `url`, or from its metadata `field`."""

    value: Any
    won: bool
    weight: float
    confidence: float
    rule: str
    quote: str
    url: str
    field: str | None
    #: How likely it is to be right.
    probability: float


@dataclass(frozen=True, slots=True)
class PageVerdict:
    """A page's role and class, and the cases that gave them."""

    url: str
    role: str
    cls: str | None
    score: float
    reasons: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Explanation:
    """The evidence for a page or an entity.

    For a URL, `verdicts` are its own and those that lost; for an entity, those of its pages.
    """

    entity: Row | None
    #: Each slot's winners, then its losers.
    slots: dict[str, tuple[ExplainedValue, ...]]
    verdicts: tuple[PageVerdict, ...]
    #: How the URL was found and what came of it, in words. Empty for an entity.
    history: tuple[str, ...] = ()


def explain(connection: Connection, domain: Domain, subject: str) -> Explanation:
    """Explain a URL or an entity. Raise OntocrawlError if `subject` names neither."""
    subject = subject.strip()
    looks_like_url = "/" in subject or ("." in subject and " " not in subject)
    if looks_like_url and (story := url_history(connection, subject)):
        return _of_url(connection, domain, story)
    if entity := entity_named(connection, domain, subject):
        own = (
            select(verdicts).join(mentions, mentions.c.key == verdicts.c.mention).where(mentions.c.entity == entity.id)
        )
        places = {url: place for place, url in enumerate(entity.pages)}
        judged = sorted(
            map(_page_verdict, connection.execute(own)), key=lambda verdict: places.get(verdict.url, len(places))
        )
        return Explanation(rows_of(connection, domain, [entity])[0], _slots(connection, domain, entity), tuple(judged))
    if looks_like_url:
        raise OntocrawlError(f"{subject} was never seen: no seed, page or search named it; gather it to find out")
    raise unknown_entity(subject)


def _of_url(connection: Connection, domain: Domain, story: UrlHistory) -> Explanation:
    history, seen = _history(story), {story.url}
    while (
        story.redirects_to
        and story.redirects_to not in seen
        and (onward := url_history(connection, story.redirects_to))
    ):
        story = onward
        seen.add(story.url)
        history += _history(story)[:1]
    query = select(verdicts, mentions.c.entity).outerjoin(mentions, mentions.c.key == verdicts.c.mention)
    row = connection.execute(query.where(verdicts.c.url_id == story.id)).first()
    reading = load_reading(connection, story.id)
    if row is None or reading is None:
        return Explanation(None, {}, (), tuple(history))
    others = (v for v in (reading.verdict, *reading.rivals) if v.case and (v.case, v.role) != (row.case, row.role))
    judged = (
        _page_verdict(row),
        *(PageVerdict(row.url, v.role, v.cls, v.score, tuple(map(str, v.reasons))) for v in others),
    )
    if entity := entities_by_id(connection, [row.entity] if row.entity else []).get(row.entity):
        slots = _slots(connection, domain, entity)
        return Explanation(rows_of(connection, domain, [entity])[0], slots, judged, tuple(history))
    return Explanation(None, {}, judged, tuple(history))


def _page_verdict(row: Any) -> PageVerdict:
    return PageVerdict(row.url, row.role, row.cls, row.score, tuple(map(str, reasons_of(row))))


def _history(story: UrlHistory) -> list[str]:
    outcome = ": ".join(filter(None, (story.outcome or "waiting to be fetched", story.reason)))
    lines = [f"{story.url}: {outcome}" + (f" ({story.checked_at:%Y-%m-%d %H:%M} UTC)" if story.checked_at else "")]
    found = f"found by {story.source}" + (f" on {story.found_on}" if story.found_on else "")
    asked = f", for the {story.agent} agent" if story.agent else ""
    lines.append(found + asked + (f", score {story.score:.2f}" if story.found_on else ""))
    lines += [f'linked from {link.url} as "{link.anchor}"' for link in story.incoming[:3]]
    return lines + ["the page is gone; its last version is kept"] * story.gone


def _slots(connection: Connection, domain: Domain, entity: StoredEntity) -> dict[str, tuple[ExplainedValue, ...]]:
    own = entity_choices(connection, domain, entity.id)
    merged = {CLASS_SLOT: merged_choices(own.mentions, CLASS_SLOT, False)}
    merged |= {name: own.merged(slot) for name, slot in domain.shown_slots(entity.cls).items()}
    return {name: tuple(map(_candidate, choices)) for name, choices in merged.items() if choices}


def _candidate(c: Choice) -> ExplainedValue:
    return ExplainedValue(
        c.value, c.won, c.weight, confidence(c.weight), c.rule, c.quote, c.url, c.field, c.probability
    )
