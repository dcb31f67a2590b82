import json
import sqlite3
from contextlib import closing

import psycopg
import pytest
from alembic.migration import MigrationContext
from alembic.operations import Operations
from gathering import Gathered, demo_pages, domain_from
from psycopg.rows import dict_row
from psycopg.types.numeric import FloatLoader
from psycopg.types.string import TextLoader
from sqlalchemy import Column, Text, inspect
from stocked import club_and_players, said, stocked, thing

import ontocrawl
from ontocrawl.mediator.row_values import plain
from ontocrawl.store import Database, database, migrations
from ontocrawl.store.schema import metadata
from ontocrawl.store.views import PREFIX, refresh_views


def query(db, sql):
    """As another program would ask. Lists come as JSON from both systems."""
    if "://" not in str(db):
        with closing(sqlite3.connect(db)) as connection, connection:
            connection.row_factory = sqlite3.Row
            return [dict(row) for row in connection.execute(sql)]
    with psycopg.connect(db, row_factory=dict_row) as connection:
        for name in ("json", "jsonb"):
            connection.adapters.register_loader(name, TextLoader)
        connection.adapters.register_loader("numeric", FloatLoader)
        cursor = connection.execute(sql)
        return cursor.fetchall() if cursor.description else []


def views(db):
    with Database(db) as opened, opened.connect() as connection:
        return set(inspect(connection).get_view_names())


@pytest.fixture
def clubs(tmp_path, any_db):
    return stocked(tmp_path, club_and_players(), db=any_db)


def test_a_class_has_a_flat_row_for_each_entity(clubs):
    full, empty = query(clubs, "SELECT * FROM v_club ORDER BY id")
    assert (full["name"], full["founded"], full["courts"]) == ("Zürich Shuttlers", "1987-04-02", 4)
    assert (full["captain"], full["captain_id"], full["changed"]) == ("Ines Okafor", "p1", "2027-01-02T03:04:05+00:00")
    assert json.loads(full["players"]) == ["Tomas Berg", "Ines Okafor"]
    assert json.loads(full["fixtures"]) == ["2027-05-01", "2027-06-01"]
    assert (empty["captain"], empty["players"], empty["courts"]) == (None, "[]", None)


def test_a_relation_has_a_row_for_each_pair(clubs):
    rows = query(clubs, "SELECT id, rank, related_id, related_name, role FROM v_club_players ORDER BY rank")
    assert [tuple(row.values()) for row in rows] == [
        ("c1", 1, "p2", "Tomas Berg", None),
        ("c1", 2, "p1", "Ines Okafor", "coach"),
    ]
    assert query(clubs, "SELECT related_id FROM v_club_captain") == [{"related_id": "p1"}]
    assert [row["label"] for row in query(clubs, "SELECT label FROM v_club_fixtures")] == ["Derby", None]


def test_the_views_agree_with_the_rows_and_follow_the_domain(tmp_path, any_db):
    demo = Gathered(tmp_path)
    demo.db = any_db
    demo.add(demo_pages())
    for cls in ("event", "person"):
        flat = {row["id"]: row for row in query(demo.db, f"SELECT * FROM v_{cls}")}
        assert flat.keys() == {row["id"] for row in demo.rows(cls)} != set()
        for row in demo.rows(cls):
            for name in row.keys() - {"is_a"}:
                if isinstance(held := row[name], list):
                    values = [v.get("value", v.get("name")) if isinstance(v, dict) else v for v in held]
                    assert json.loads(flat[row["id"]][name]) == values
                elif isinstance(held, int | float):
                    assert flat[row["id"]][name] == pytest.approx(held, abs=0.01)
                else:
                    assert plain(flat[row["id"]][name]) == plain(held)
    demo.run("reread", "--domain", "tourism")
    assert "v_hotel" in views(demo.db)
    assert "v_workshop" not in views(demo.db)


def test_any_name_is_safe(tmp_path, any_db):
    names = ["name", "Name", "ID", "select", "größe", "ö" * 40 + "a", "ö" * 40 + "b"]
    fields = ["rank", 'a"b', "it's", "x); DROP TABLE entities; --", ":bound ?", "a.b[0]", "%s"]
    classes = {name: {} for name in ("entities", "sqlite_master", "Order", "order", "order_tags", "Bücher")}
    slots = {f"order.{name}": {"type": "text"} for name in names}
    slots |= {"order.tags": {"type": "text", "many": True, "record": dict.fromkeys(fields, "label")}}
    tags = [said("red", record={field: f"of {field}" for field in fields})]
    order = thing("o1", "order", tags=tags, **{name: f"of {name}" for name in names})
    db = stocked(tmp_path, [order], classes, slots, any_db)
    assert sum(len(query(db, f'SELECT * FROM "{name}"')) for name in views(db)) == 3
    (row,) = query(db, "SELECT * FROM v_order_2")
    assert list(row)[2:7] == ["name", "Name_2", "ID_2", "select", "größe"]
    assert list(row.values())[2:9] == [f"of {name}" for name in names]
    (tag,) = query(db, "SELECT * FROM v_order_tags_2")
    assert [tag[field] for field in ("rank_2", *fields[1:])] == [f"of {field}" for field in fields]


def test_probabilities_stand_beside_the_values(tmp_path, any_db):
    days = [said("2027-05-01", probability=0.9), said("2027-06-01", probability=0.3)]
    db = stocked(tmp_path, [thing("c1", "club", courts=[said(4, probability=0.25)], fixtures=days)], db=any_db)
    (row,) = query(db, "SELECT courts, name FROM v_club_probability")
    assert (float(row["courts"]), row["name"]) == (0.25, None)
    assert [float(one["probability"]) for one in query(db, "SELECT * FROM v_club_fixtures ORDER BY rank")] == [0.9, 0.3]


def test_no_table_of_ours_could_be_a_view():
    names = [item.name for table in metadata.tables.values() for item in (table, *table.indexes)]
    assert [name for name in names if name.lower().startswith(PREFIX)] == []


def test_what_the_user_made_is_left_alone(clubs, tmp_path):
    query(clubs, "CREATE VIEW v_team AS SELECT 'mine' AS whose")
    domain = domain_from(tmp_path, "format: 1\nclasses: {team: {}}\nslots: {team.name: {type: title}}")
    with Database(clubs, "write") as opened, opened.begin() as connection:
        refresh_views(connection, domain)
        refresh_views(connection, domain)
    assert views(clubs) == {"v_team", "v_team_2", "v_team_probability"}
    assert query(clubs, "SELECT * FROM v_team") == [{"whose": "mine"}]


def test_a_view_that_the_users_rests_on_does_not_stand_in_the_way(clubs, tmp_path):
    query(clubs, "CREATE VIEW mine AS SELECT name FROM v_club")
    domain = domain_from(tmp_path, "format: 1\nclasses: {club: {}, team: {}}\nslots: {club.name: {type: title}}")
    with Database(clubs, "write") as opened, opened.begin() as connection:
        refresh_views(connection, domain)
    assert views(clubs) == {"v_club", "v_team", "mine", "v_club_probability", "v_team_probability"}
    assert len(query(clubs, "SELECT * FROM mine")) == 2


def test_a_value_that_postgresql_cannot_take_apart_spoils_no_view(tmp_path, postgres_url):
    club = thing("c1", "club", name="Hall \\u0000 🏸", contact="a\0b\ud800c")
    rows = query(stocked(tmp_path, [club], db=postgres_url), "SELECT name, contact FROM v_club")
    assert rows == [{"name": "Hall \\u0000 🏸", "contact": "abc"}]


def test_a_migration_in_postgresql_keeps_the_views(tmp_path, postgres_url, monkeypatch):
    stocked(tmp_path, club_and_players(), db=postgres_url)
    change = "ALTER TABLE entities ALTER id TYPE varchar"
    monkeypatch.setattr(database, "REVISION", "9999")
    monkeypatch.setattr(migrations, "upgrade", lambda connection: connection.exec_driver_sql(change))
    Database(postgres_url).close()
    assert query(postgres_url, "SELECT DISTINCT pg_typeof(id)::text AS t FROM v_club") == [{"t": "character varying"}]


def test_a_migration_can_rebuild_a_table_under_the_views(tmp_path, monkeypatch):
    clubs = stocked(tmp_path, club_and_players())

    def upgrade(connection):
        with Operations(MigrationContext.configure(connection)).batch_alter_table(
            "entities", recreate="always"
        ) as table:
            table.add_column(Column("added", Text))

    query(clubs, "CREATE VIEW mine AS SELECT name FROM v_club WHERE courts > 1")
    query(clubs, "CREATE TRIGGER kept INSTEAD OF DELETE ON mine BEGIN SELECT 1; END")
    monkeypatch.setattr(database, "REVISION", "9999")
    monkeypatch.setattr(migrations, "upgrade", upgrade)
    ontocrawl.KnowledgeBase(clubs).close()
    assert query(clubs, "SELECT added FROM entities LIMIT 1") == [{"added": None}]
    assert query(clubs, "SELECT * FROM mine") == [{"name": "Zürich Shuttlers"}]
    assert query(clubs, "SELECT name FROM sqlite_master WHERE type = 'trigger'") == [{"name": "kept"}]
