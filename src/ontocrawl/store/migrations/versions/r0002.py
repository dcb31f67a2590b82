"""Format 0002: pages that are missing, and things that are gone or past."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.add_column("urls", sa.Column("missing_since", sa.DateTime()))
    op.add_column("mentions", sa.Column("presence", sa.Text(), nullable=False, server_default="live"))
    op.add_column("entities", sa.Column("gone", sa.Boolean(), nullable=False, server_default="0"))
    _record_gone_things()


def _record_gone_things() -> None:
    """Format 0001 worked out on each query which things had lost their first page. Now settling records it."""
    lost = "FROM urls JOIN verdicts ON verdicts.url_id = urls.id JOIN mentions ON mentions.key = verdicts.mention"
    is_first = "urls.gone AND verdicts.url = verdicts.whole"
    op.execute(f"UPDATE mentions SET presence = 'gone' WHERE key IN (SELECT mentions.key {lost} WHERE {is_first})")
    op.execute(
        "UPDATE entities SET gone = TRUE WHERE presented AND NOT EXISTS"
        " (SELECT 1 FROM mentions WHERE entity = entities.id AND mentions.presented AND presence = 'live')"
    )
    as_json = "to_json" if op.get_bind().dialect.name == "postgresql" else "json_quote"
    op.execute(
        'INSERT INTO changes (at, entity, cls, name, kind, "before")'
        f" SELECT urls.checked_at, entities.id, entities.cls, entities.name, 'gone', {as_json}(verdicts.url)"
        f" {lost} JOIN entities ON entities.id = mentions.entity WHERE {is_first} ORDER BY urls.id"
    )
