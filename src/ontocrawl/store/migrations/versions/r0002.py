"""Format 0002: pages that are missing, and things that are gone or past."""

import json
import math
import re
from collections.abc import Callable
from typing import Any

import msgspec
import sqlalchemy as sa
import zstandard
from alembic import op

revision = "0002"
down_revision = "0001"

_ID = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    op.add_column("urls", sa.Column("missing_since", sa.DateTime()))
    op.add_column("mentions", sa.Column("presence", sa.Text(), nullable=False, server_default="live"))
    op.add_column("entities", sa.Column("gone", sa.Boolean(), nullable=False, server_default="0"))
    _create_revisions()
    _queue_pages()
    _create_shards()
    _create_originals()
    _record_gone_things()
    _mark_shells()
    _structure_reasons()
    _estimate_probabilities()
    _give_entities_probabilities()
    _index_relations()


def _create_revisions() -> None:
    op.create_table(
        "revisions",
        sa.Column("entity", sa.Text(), nullable=False),
        sa.Column("handle", sa.Text(), nullable=False),
        sa.Column("sequence", sa.Integer(), nullable=False),
        sa.Column("modified_at", sa.DateTime(), nullable=False),
        sa.PrimaryKeyConstraint("entity", "handle", name=op.f("pk_revisions")),
        sqlite_with_rowid=False,
    )


def _create_originals() -> None:
    op.create_table(
        "originals",
        sa.Column("entity", sa.Text(), nullable=False),
        sa.Column("state", sa.JSON(none_as_null=True), nullable=True),
        sa.PrimaryKeyConstraint("entity", name=op.f("pk_originals")),
        sqlite_with_rowid=False,
    )


def _queue_pages() -> None:
    """Format 0001 queued whole hosts for settling, in two tables. Page 0 stands for all of a host's."""
    op.execute("CREATE TABLE queued_hosts AS SELECT host FROM unsettled UNION SELECT host FROM relisted")
    op.drop_table("unsettled")
    op.drop_table("relisted")
    op.create_table(
        "unsettled",
        sa.Column("host", sa.Text(), nullable=False),
        sa.Column("page", _ID, autoincrement=False, nullable=False),
        sa.PrimaryKeyConstraint("host", "page", name=op.f("pk_unsettled")),
        sqlite_with_rowid=False,
    )
    op.execute("INSERT INTO unsettled (host, page) SELECT host, 0 FROM queued_hosts")
    op.drop_table("queued_hosts")


def _create_shards() -> None:
    """A large host of format 0001 stays one shard until it is settled again."""

    def texts(*names: str) -> list[sa.Column[Any]]:
        return [sa.Column(name, sa.Text(), nullable=False) for name in names]

    op.add_column("mentions", sa.Column("shard", sa.Text(), nullable=False, server_default=""))
    op.drop_index("ix_mentions_host", "mentions")
    op.create_index("ix_mentions_shard", "mentions", ["host", "shard", "key"])
    op.create_table(
        "shard_queue",
        *texts("step"),
        sa.Column("height", sa.Integer(), autoincrement=False, nullable=False),
        *texts("host", "shard"),
        sa.PrimaryKeyConstraint("step", "height", "host", "shard", name=op.f("pk_shard_queue")),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "shards",
        *texts("host", "name"),
        sa.Column("starts", sa.JSON(), nullable=False),
        sa.Column("tally", sa.JSON(), nullable=True),
        sa.PrimaryKeyConstraint("host", "name", name=op.f("pk_shards")),
    )
    op.create_table(
        "placements",
        sa.Column("page", _ID, autoincrement=False, nullable=False),
        *texts("host", "position", "sort_key", "shard"),
        sa.Column("leader", _ID, nullable=True),
        sa.PrimaryKeyConstraint("page", "host", name=op.f("pk_placements")),
        sqlite_with_rowid=False,
    )
    op.create_index("ix_placements_position", "placements", ["host", "position"])
    op.create_index("ix_placements_sort_key", "placements", ["host", "sort_key"])
    op.create_index("ix_placements_leader", "placements", ["leader"])
    op.create_index("ix_placements_shard", "placements", ["host", "shard"])
    op.create_table(
        "notes",
        *texts("host", "kind", "target", "rank"),
        sa.Column("page", _ID, nullable=False),
        *texts("gist"),
        sa.Column("packed", sa.LargeBinary(), nullable=False),
        sa.PrimaryKeyConstraint("host", "kind", "target", "rank", name=op.f("pk_notes")),
    )
    op.create_index("ix_notes_page", "notes", ["page", "kind"])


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


def _mark_shells() -> None:
    """Format 0001 knew a shell only by its URL's latest outcome."""
    op.add_column("versions", sa.Column("is_shell", sa.Boolean(), nullable=False, server_default="0"))
    op.execute(
        "UPDATE versions SET is_shell = TRUE WHERE id IN (SELECT version_id FROM urls WHERE outcome = 'empty shell')"
    )


def _structure_reasons() -> None:
    """Format 0001 stored reasons as words. Now each is a list of kind, text, gain and name, with the same wording."""

    def in_reading(packed: bytes) -> bytes:
        reading = _unpacked(zstandard.decompress(packed))
        for verdict in reading[0]:
            verdict[4] = _verdict_reasons(verdict[4])
        for claim in reading[2]:
            claim[3] = _claim_reasons(claim[3])
        return zstandard.compress(_packed(reading), 1)

    def in_mention(packed: bytes) -> bytes:
        mention = _unpacked(packed)
        for choice in (choice for choices in mention[6].values() for choice in choices):
            choice[2] = _claim_reasons(choice[2])
        return _packed(mention)

    _rewrite("readings", "url_id", sa.column("packed", sa.LargeBinary), in_reading)
    _rewrite("mentions", "key", sa.column("packed", sa.LargeBinary), in_mention)
    _rewrite("verdicts", "url_id", sa.column("reasons", sa.JSON), _verdict_reasons)


def _estimate_probabilities() -> None:
    """Format 0001 had no probabilities. Until its host is settled again, a value's rests on its weight and its lead."""

    def in_mention(packed: bytes) -> bytes:
        mention = _unpacked(packed)
        hearsay = 0.0 if mention[3] else 2.0  # what the values of a thing that is only named have lost
        for choices in mention[6].values():
            lost = max((choice[1] for choice in choices if not choice[11] and choice[8] != "user"), default=-hearsay)
            for choice in choices:
                weight, field, won = choice[1], choice[8], choice[11]
                lead = min(weight - (lost if won else choices[0][1]), 3.0)
                odds = -0.7 + 0.3 * (weight + hearsay) + 0.6 * lead
                estimate = round(min(max((1 + math.tanh(odds / 2)) / 2, 0.01), 0.99), 2)
                choice.append(float(won) if field == "user" else estimate)
        return _packed(mention)

    _rewrite("mentions", "key", sa.column("packed", sa.LargeBinary), in_mention)


def _give_entities_probabilities() -> None:
    """The columns are filled when the entities are made anew, which follows every migration."""
    op.add_column("entities", sa.Column("probabilities", sa.JSON(), nullable=False, server_default="{}"))
    op.add_column("entities", sa.Column("least_probability", sa.Double(), nullable=False, server_default="1"))
    op.create_index("ix_entities_doubt", "entities", ["cls", "presented", "least_probability"])


def _index_relations() -> None:
    """Format 0001 copied some relations into the mentions at their other ends. Now those copies are only echoes."""
    op.create_table(
        "stale",
        sa.Column("entity", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("entity", name=op.f("pk_stale")),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "relations",
        sa.Column("entity", sa.Text(), nullable=False),
        sa.Column("slot", sa.Text(), nullable=False),
        sa.Column("place", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("target", sa.Text(), nullable=True),
        sa.Column("packed", sa.LargeBinary(), nullable=False),
        sa.PrimaryKeyConstraint("entity", "slot", "place", name=op.f("pk_relations")),
        sqlite_with_rowid=False,
    )
    op.create_index(op.f("ix_relations_target"), "relations", ["target"])
    connection = op.get_bind()
    domain = connection.scalar(sa.text("SELECT value FROM meta WHERE key = 'domain'"))
    slots = json.loads(json.loads(domain)["spec"]).get("slots", {}) if domain else {}
    inverses = {rules.get("inverse") for rules in slots.values()}
    presented = set(connection.scalars(sa.text("SELECT key FROM mentions WHERE presented")))

    def in_mention(packed: bytes) -> bytes:
        mention = _unpacked(packed)
        for slot in () if mention[3] else mention[6].keys() & inverses:
            for choice in mention[6][slot]:
                if choice[8] != "user" and choice[10] in presented:
                    choice[8] = "echo"
        return _packed(mention)

    _rewrite("mentions", "key", sa.column("packed", sa.LargeBinary), in_mention)


def _claim_reasons(rule: str) -> list[list[Any]]:
    first, *others = rule.split("; ")
    reasons: list[list[Any]] = [["discovery" if first.startswith("discovered") else "template", first]]
    for words in others:
        match = re.fullmatch(r"([+-]\d+(?:\.\d+)?) (.*)", words, re.DOTALL)
        is_adjustment = match and f"{float(match[1]):+g}" == match[1]
        reasons.append(["adjust", match[2], float(match[1])] if match and is_adjustment else ["note", words])
    return reasons


def _verdict_reasons(stored: list[str]) -> list[list[Any]]:
    def reason(words: str) -> list[Any]:
        if words.startswith("is a copy of "):
            return ["copy", "", 0.0, words.removeprefix("is a copy of ")]
        if match := re.fullmatch(r"([^:]+) ([+-]\d+(?:\.\d+)?)(?:: (.+))?", words, re.DOTALL):
            name, gain, text = match[1], float(match[2]), match[3] or ""
            if name in ("model", "site", "anchors") and text and f"{gain:+.1f}" == match[2]:
                return ["vote", text, gain, name]
            if f"{gain:+g}" == match[2]:
                return ["bonus" if name == "site" else "case", text, gain, name]
        return ["note", words]

    return list(map(reason, stored))


def _rewrite(name: str, key_name: str, column: sa.ColumnClause[Any], convert: Callable[[Any], Any]) -> None:
    """Convert a column's values, a batch at a time, so that a large database needs little memory."""
    connection = op.get_bind()
    key: sa.ColumnClause[Any] = sa.column(key_name)
    table = sa.table(name, key, column)
    update = table.update().where(key == sa.bindparam("at")).values({column: sa.bindparam("new", type_=column.type)})
    query = batch = sa.select(key, column).order_by(key).limit(500)
    while rows := connection.execute(batch).all():
        connection.execute(update, [{"at": at, "new": convert(old)} for at, old in rows])
        batch = query.where(key > rows[-1][0])


def _unpacked(packed: bytes) -> Any:
    return json.loads(packed) if packed.startswith(b"[") else msgspec.msgpack.decode(packed)


def _packed(data: Any) -> bytes:
    try:
        return msgspec.msgpack.encode(data)
    except (OverflowError, UnicodeEncodeError):  # a vast number, or half a surrogate pair
        return json.dumps(data).encode()
