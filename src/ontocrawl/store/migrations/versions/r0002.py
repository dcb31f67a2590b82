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


def upgrade() -> None:
    op.add_column("urls", sa.Column("missing_since", sa.DateTime()))
    op.add_column("mentions", sa.Column("presence", sa.Text(), nullable=False, server_default="live"))
    op.add_column("entities", sa.Column("gone", sa.Boolean(), nullable=False, server_default="0"))
    _record_gone_things()
    _structure_reasons()
    _estimate_probabilities()
    _give_entities_probabilities()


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
        for choices in mention[6].values():
            lost = max((choice[1] for choice in choices if not choice[11] and choice[8] != "user"), default=0.0)
            for choice in choices:
                weight, field, won = choice[1], choice[8], choice[11]
                lead = min(weight - (lost if won else choices[0][1]), 3.0)
                odds = -0.7 + 0.3 * weight + 0.6 * lead
                estimate = round(min(max((1 + math.tanh(odds / 2)) / 2, 0.01), 0.99), 2)
                choice.append(float(won) if field == "user" else estimate)
        return _packed(mention)

    _rewrite("mentions", "key", sa.column("packed", sa.LargeBinary), in_mention)


def _give_entities_probabilities() -> None:
    """Give each value of an entity the highest probability that one of its mentions has for it."""
    op.add_column("entities", sa.Column("probabilities", sa.JSON(), nullable=False, server_default="{}"))
    op.add_column("entities", sa.Column("least_probability", sa.Double(), nullable=False, server_default="1"))
    connection, mentions = op.get_bind(), sa.table("mentions", sa.column("entity"), sa.column("packed", sa.LargeBinary))
    documents = (sa.column(name, sa.JSON) for name in ("slots", "probabilities"))
    entities = sa.table("entities", sa.column("id"), sa.column("least_probability"), *documents)
    query = batch = sa.select(entities.c.id, entities.c.slots).order_by(entities.c.id).limit(500)
    while rows := connection.execute(batch).all():
        best: dict[tuple[str, str, str], float] = {}
        for entity, packed in connection.execute(sa.select(mentions).where(mentions.c.entity.in_(r.id for r in rows))):
            for slot, choices in _unpacked(packed)[6].items():
                for choice in choices:
                    said = entity, slot, str(choice[10] or choice[0])
                    best[said] = max(best.get(said, 0.0), choice[12])
        updates = []
        for entity, slots in rows:
            own = {slot: [best.get((entity, slot, v), 0.5) for v in _spellings(held)] for slot, held in slots.items()}
            least = min(map(min, own.values()), default=1.0)
            updates.append({"at": entity, "probabilities": own, "least_probability": least})
        connection.execute(entities.update().where(entities.c.id == sa.bindparam("at")), updates)
        batch = query.where(entities.c.id > rows[-1].id)
    op.create_index("ix_entities_doubt", "entities", ["cls", "presented", "least_probability"])


def _spellings(held: Any) -> list[str]:
    """Return each value of an entity's slot as text, or for a relation the other mention."""
    values = held if isinstance(held, list) else [held]
    return [str(value.get("mention") or value.get("value") if isinstance(value, dict) else value) for value in values]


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
