"""What users' judgements teach: labels for `train`, and right and wrong names for `discover`."""

from collections.abc import Sequence

from sqlalchemy import Connection, select

from ontocrawl.agents.results import Role
from ontocrawl.domain import Domain
from ontocrawl.learn.labels import TrainingLabel
from ontocrawl.store.access.judgements import page_labels
from ontocrawl.store.schema.judgements import judged, judgements
from ontocrawl.store.schema.knowledge import mentions
from ontocrawl.urls import address
from ontocrawl.values import key


def with_stored_labels(connection: Connection, given: Sequence[TrainingLabel]) -> list[TrainingLabel]:
    """Return a file's labels with the database's.

    A stored label outranks a file's for the same page. Only a page that presents a thing is of its class.
    """
    stored = page_labels(connection)
    return [label for label in given if address(label.url) not in stored] + [
        TrainingLabel(label.url, label.cls if label.role == Role.CONTENT else None, f"judgement {label.judgement}")
        for label in stored.values()
    ]


def judged_names(connection: Connection, domain: Domain, cls: str) -> tuple[list[str], list[str]]:
    """Return the names of things of a class that were confirmed or typed, and those that were rejected."""
    query = (
        select(judgements.c.detail)
        .join_from(judgements, judged)
        .join(mentions, mentions.c.key == judged.c.mark)
        .where(judgements.c.kind == "correct", mentions.c.cls.in_(domain.subclasses(cls)))
        .order_by(judgements.c.id)
    )
    said = (detail for detail in connection.scalars(query) if detail["slot"] == "name")
    latest = {key(detail["value"]): detail for detail in said if isinstance(detail["value"], str)}.values()
    return [d["value"] for d in latest if d["right"]], [d["value"] for d in latest if not d["right"]]
