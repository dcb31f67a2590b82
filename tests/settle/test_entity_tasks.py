"""Entities are made in tasks that may run elsewhere, and a changed page remakes only those that it changes."""

import pickle

import pytest
from gathering import domain_from
from sqlalchemy import select

from ontocrawl.agents.reasons import note
from ontocrawl.settle import settle
from ontocrawl.settle.entities import tasks
from ontocrawl.settle.entities.choices import entity_choices
from ontocrawl.settle.entities.replacing import replace_mentions, rows_of
from ontocrawl.settle.mentions.identifiers import identify
from ontocrawl.settle.mentions.of_wholes import name_related
from ontocrawl.settle.site.whole import digest
from ontocrawl.settle.values.evidence import USER
from ontocrawl.store import Database
from ontocrawl.store.access.cells import cells_of
from ontocrawl.store.access.entities import entities_of
from ontocrawl.store.schema.cells import cells
from ontocrawl.store.structs import Choice, Mention

SHOP = """
classes:
  product: {single_page: true}
  brand: {identified_by: [[name]]}
slots:
  product.name: {type: title}
  product.price: {type: number}
  product.brand: {type: brand, record: {country: text}, inverse: products}
  product.country: {type: text, inherits: brand.country}
  brand.name: {type: name}
  brand.country: {type: text}
  brand.products: {type: product, many: true}
"""
#: Nothing points back, so only inheritance ties a product to its brand.
ONE_WAY = SHOP.replace(", inverse: products", "").replace("  brand.products: {type: product, many: true}\n", "")
PRODUCTS = ["Kettle", "Toaster", "Urn", "Whisk", "Ladle", "Sieve"]


class Shop:
    """A database in which each product has a host of its own."""

    def __init__(self, database, domain, executor=None):
        self.database, self.domain, self.executor = database, domain, executor

    def store(self, host, name, price=10, brand="Acme", country=None, field=None):
        url, named = f"https://{host}.example/", {}

        def said(value, **more):
            return Choice(value, 4.0, (note("a rule"),), f"{name} for {price}", url, price, price, **more)

        own = Mention(digest(url), host, "product", True, 4.0, [url], {"name": [said(name)], "price": [said(price)]})
        slot, maker = self.domain.slots("product")["brand"], said(brand, record={"country": country}, field=field)
        own.choices["brand"] = [name_related(slot, maker, own, named, self.domain)]
        identify(found := [own, *named.values()], self.domain)
        with self.database.begin() as connection:
            replace_mentions(connection, [host], rows_of(found, self.domain), self.domain, {}, ())
        return self

    def stock(self):
        for name in PRODUCTS:
            self.store(name, name, country="Norway" if name == "Kettle" else None)
        return self.settle()

    def settle(self):
        settle(self.database, self.domain, executor=self.executor)
        with self.database.connect() as connection:
            return {entity.name: entity for entity in entities_of(connection, ["product", "brand"])}


class Elsewhere:
    """Takes all tasks before it gives a result, and shares no object with them."""

    is_remote = True

    def __init__(self, domain):
        self.domain, self.most_tasks = domain, 0

    def map(self, work, given):
        sent = [pickle.dumps((work, task)) for task in given]
        self.most_tasks = max(self.most_tasks, len(sent))
        return (pickle.loads(pickle.dumps(work(self.domain, task))) for work, task in map(pickle.loads, sent))


@pytest.fixture
def database(any_db):
    with Database(any_db, "create") as opened:
        yield opened


def test_a_page_whose_other_values_change_leaves_what_it_names_alone_but_for_the_evidence(database, tmp_path, made):
    shop = Shop(database, domain_from(tmp_path, SHOP))
    shop.stock()
    made.clear()
    found = shop.store("Kettle", "Kettle", 12, country="Norway").settle()
    assert made == ["Kettle"]
    with database.connect() as connection:
        brand, heir = (entity_choices(connection, shop.domain, found[name].id) for name in ("Acme", "Urn"))
    assert {c.value: c.quote for c in brand.stated("products")}["Kettle"] == "Kettle for 12"
    assert [(c.value, c.quote, c.version_id) for c in heir.stated("country")] == [("Norway", "Kettle for 12", 12)]


def test_a_new_page_remakes_what_it_names_but_not_the_others_that_name_it(database, tmp_path, made):
    shop = Shop(database, domain_from(tmp_path, SHOP))
    shop.stock()
    made.clear()
    found = shop.store("Pan", "Pan").store("Urn", "Anchor urn").settle()
    assert sorted(made) == ["Acme", "Anchor urn", "Pan"]
    assert {one["name"] for one in found["Acme"].slots["products"]} == found.keys() - {"Acme"}
    wanted = sorted((cell[0], cell[3], cell[7]) for entity in found.values() for cell in cells_of(entity))
    with database.connect() as connection:
        assert sorted(map(tuple, connection.execute(select(cells.c.entity, cells.c.slot, cells.c.key)))) == wanted


@pytest.mark.parametrize("text", [SHOP, ONE_WAY], ids=["inverse", "one way"])
def test_heirs_follow_a_value_that_changes_or_goes(database, tmp_path, text):
    shop = Shop(database, domain_from(tmp_path, text))
    assert shop.stock()["Urn"].slots["country"] == "Norway"
    assert shop.store("Kettle", "Kettle", country="Chile").settle()["Urn"].slots["country"] == "Chile"
    assert "country" not in shop.store("Kettle", "Kettle", brand="Bolt", country="Chile").settle()["Urn"].slots


def test_a_value_that_a_user_gave_is_inherited_with_the_evidence_of_the_relation(database, tmp_path):
    shop = Shop(database, domain_from(tmp_path, ONE_WAY))
    heir = shop.store("Urn", "Urn").store("Kettle", "Kettle", country="Chile", field=USER).settle()["Urn"]
    assert heir.slots["country"] == "Chile"
    with database.connect() as connection:
        (inherited,) = entity_choices(connection, shop.domain, heir.id).stated("country")
    assert (inherited.quote, inherited.field) == ("Urn for 10", None)


def test_tasks_that_run_elsewhere_and_at_once_give_the_same_entities(database, tmp_path, monkeypatch):
    def history(shop):
        shop.stock()
        for number, name in enumerate(PRODUCTS):
            shop.store(name, name, brand=f"Maker {number % 3}", country=f"Land {number}")
        return {name: (e.id, e.slots, e.probabilities, e.sources) for name, e in shop.settle().items()}

    domain = domain_from(tmp_path, SHOP)
    with Database(tmp_path / "inline.db", "create") as inline:
        wanted = history(Shop(inline, domain))
    monkeypatch.setattr(tasks, "FIRST_ITEMS", 1)
    monkeypatch.setattr(tasks, "TASK_MENTIONS", 1)
    assert history(Shop(database, domain, executor := Elsewhere(domain))) == wanted
    assert executor.most_tasks > len(PRODUCTS)
