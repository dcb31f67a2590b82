"""A database whose entities a test writes itself, so that they can hold what no page would give."""

import io
import json
from datetime import UTC, datetime

from gathering import domain_from

from ontocrawl.agents.reasons import note
from ontocrawl.mediator.exports.export import Export
from ontocrawl.mediator.queries.filters import Query
from ontocrawl.settle.entities.merging import entity_of
from ontocrawl.store import Database
from ontocrawl.store.access.entities import save_entities
from ontocrawl.store.access.mentions import insert_mentions
from ontocrawl.store.access.own_domain import domain_of
from ontocrawl.store.structs import Choice, Mention
from ontocrawl.store.views import refresh_views

PAGE = "https://club.example/"
CLASSES = {"club": {"same_as": "schema:SportsClub"}, "player": {"same_as": "schema:Person"}}
SLOTS = {
    "club.name": {"type": "title", "same_as": "schema:name"},
    "club.founded": {"type": "date"},
    "club.courts": {"type": "number"},
    "club.link": {"type": "url"},
    "club.contact": {"type": "email", "personal": True},
    "club.fixtures": {"type": "date", "many": True, "record": {"label": "label", "ring": "phone"}},
    "club.players": {"type": "player", "many": True, "record": {"email": "email", "role": "label"}},
    "club.captain": {"type": "player"},
    "player.name": {"type": "person_name", "personal": True, "same_as": "schema:name"},
    "player.email": {"type": "email", "personal": True},
    "player.phone": {"type": "phone", "personal": True},
    "player.rating": {"type": "number"},
}


def said(value, quote="as quoted", url=PAGE, **more) -> Choice:
    return Choice(value, 3.0, (note("a rule"),), quote, url, 1, **more)


def thing(key, cls, page=PAGE, entity=None, **slots) -> Mention:
    """A slot is given as its choices, or as one bare value."""
    choices = {name: held if isinstance(held, list) else [said(held)] for name, held in slots.items()}
    return Mention(key, "club.example", cls, True, 3.0, [page], choices, entity or key)


def club_and_players() -> list[Mention]:
    home = f"{PAGE}~okafor/"
    return [
        thing(
            "c1",
            "club",
            name=[said("Zürich Shuttlers", "Zürich Shuttlers, led by Ines Okafor")],
            founded=[said("1987-04-02", "1987-04-02", field="SportsClub.foundingDate")],
            courts=[said(4, "", "", field="user")],
            link=[said("https://club.example/a b|c", url="https://library.example/7", field="Atlas record")],
            contact="desk@club.example",
            fixtures=[said("2027-05-01", record={"label": "Derby", "ring": "555 0100"}), said("2027-06-01")],
            players=[
                said("Tomas Berg", "Tomas Berg", target="p2"),
                said("Ines Okafor", "Ines Okafor, ines@club.example", target="p1", record=COACH),
                said("T. Berg", target="p3"),
            ],
            captain=[said("Ines Okafor", url=home, target="p1")],
        ),
        thing("c2", "club", name="Empty Hall"),
        thing("p1", "player", home, name="Ines Okafor", email="ines@club.example", rating=[said(7.5, url=home)]),
        thing("p2", "player", f"{PAGE}~berg/", name="Tomas Berg"),
        thing("p3", "player", entity="p2", name="T. Berg"),
    ]


COACH = {"email": "ines@club.example", "role": "coach"}


def stocked(folder, things, classes=CLASSES, slots=SLOTS, db=None):
    domain = domain_from(folder, json.dumps({"format": 1, "classes": classes, "slots": slots}, ensure_ascii=False))
    db, now = db or folder / "stocked.db", datetime(2027, 1, 2, 3, 4, 5, 999999, UTC)
    with Database(db, "create") as database:
        database.set_meta("domain", domain.source.to_json())
        with database.begin() as connection:
            insert_mentions(connection, things)
            save_entities(connection, [entity_of([one], domain, now) for one in things if one.entity == one.key], [])
            refresh_views(connection, domain)
    return db


class Pipe(io.RawIOBase):
    """It can't seek, like standard output or a download."""

    data = b""

    def writable(self):
        return True

    def write(self, chunk):
        self.data += bytes(chunk)
        return len(chunk)


def exported(db, cls, format_name, warn=print, **options) -> bytes:
    out = Pipe()
    with Database(db) as database:
        Export(domain_of(database), cls, format_name, **options).write(out, database, Query(()), warn)
    assert not out.closed
    return out.data
