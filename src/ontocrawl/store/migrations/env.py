"""Alembic runs this for each of its commands."""

from typing import Literal

from alembic import context

from ontocrawl.store.schema import Moment, metadata
from ontocrawl.store.schema.base import format_version


def _render(kind: str, item: object, _context: object) -> str | Literal[False]:
    """Render `Moment` as a plain type. A revision must not depend on our own types, which may change after it."""
    return "sa.DateTime()" if kind == "type" and isinstance(item, Moment) else False


context.configure(
    connection=context.config.attributes["connection"],
    target_metadata=metadata,
    version_table=format_version.name,
    render_item=_render,
    render_as_batch=True,
)
context.run_migrations()
