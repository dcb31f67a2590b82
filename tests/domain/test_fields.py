"""Fields as users write them, and the domain that they stand for."""

import pytest

from ontocrawl import OntocrawlError
from ontocrawl.domain.fields import NamedField, field_domain, parse_fields
from ontocrawl.text.word_lists import word_list


def slots_of(text, cls="thing"):
    return field_domain(parse_fields(text), cls).compiled().slots(cls)


def typed(text):
    slot = next(iter(slots_of(text).values()))
    return slot.type + f".{slot.rules.take}" * bool(slot.rules.take) + "[]" * slot.rules.many


@pytest.mark.parametrize(
    ("field", "expected"),
    [
        ("name", "name"),
        ("flavour", "text"),
        ("allergens", "text[]"),
        ("status", "text"),
        ("series", "text"),
        ("Sale Price", "money.amount"),
        ("price per night", "money.amount"),
        ("price:str", "money.text"),
        ("price:float", "money.amount"),
        ("price:text", "text"),
        ("datePosted", "date.start"),
        ("date_of_birth", "date.start"),
        ("created_at", "date.start"),
        ("end_date:date", "date.end"),
        ("start_time", "time"),
        ("cook-time", "duration"),
        ("cook_time:int", "duration.minutes"),
        ("author", "person_name"),
        ("authors", "person_name[]"),
        ("cast", "person_name[]"),
        ("bedrooms", "number"),
        ("servings", "number"),
        ("number of authors", "number"),
        ("hatches:int", "number"),
        ("has_phone", "yes_no"),
        ("phone_numbers", "phone[]"),
        ("serial_number", "text"),
        ("country", "place.country"),
        ("minutes:url", "url"),
        ("slides:URL", "url[]"),
        ("keeper:person[]", "person_name[]"),
        ("keeper[]:person", "person_name[]"),
        ("keeper: list[person]", "person_name[]"),
        ("state:new|used", "choice"),
    ],
)
def test_a_type_follows_from_the_name_unless_it_is_given(field, expected):
    assert typed(field) == expected


def test_every_type_of_the_table_makes_a_sound_domain():
    names = [line.partition(": ")[2].split(", ")[0] for line in word_list("ontocrawl.domain", "field_types")]
    assert len(slots_of(", ".join(names))) > len(names)


def test_separators_spaces_and_descriptions():
    fields = parse_fields("\ufeff name ;\r\n yield : int (how many it serves, at most (adults)),, tags [] ,")
    assert fields == (
        NamedField("name"),
        NamedField("yield", "int", None, "how many it serves, at most (adults)"),
        NamedField("tags", many=True),
    )
    assert parse_fields(["name", "a, b"]) == tuple(map(NamedField, ["name", "a", "b"]))


def test_a_sum_of_money_comes_with_its_currency():
    assert list(slots_of("rent, deposit, city")) == ["rent", "rent_currency", "deposit", "deposit_currency", "city"]
    named = slots_of("currency, price")
    assert list(named) == ["currency", "price"]
    assert named["currency"].rules.from_ == "price"


def test_a_name_that_every_entity_has_gets_the_class_before_it():
    made = field_domain(parse_fields("ID, pages, class, url"), "Text Book")
    assert made.names == {"text_book_id": "ID", "text_book_pages": "pages", "text_book_class": "class", "url": "url"}
    assert len(made.renamings()) == 3
    assert made.compiled().slots("text_book")["text_book_pages"].type == "number"


@pytest.mark.parametrize("cls", ["pages", "image", "place", "Straße", "3D printer"])
def test_any_words_name_a_class(cls):
    made = field_domain(parse_fields("name, image, city, 名前, 2nd owner"), cls)
    assert [slot.target for slot in made.compiled().slots(made.cls).values()] == [None] * 5


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("name, price:flot", 'the field "price" has the unknown type "flot"; did you mean "float"?'),
        (" , ", "name at least one field"),
        ("name, price (in euros", "'price (in euros' is malformed"),
        ("name, Name", 'the fields "name" and "Name" are the same'),
        ("state:choice", "needs its choices"),
        ("_", "needs a name of letters and digits"),
        ("<html><p>Hello", "is malformed"),
    ],
)
def test_bad_fields_get_one_line_that_names_them(text, message):
    with pytest.raises(OntocrawlError) as raised:
        slots_of(text)
    assert message in str(raised.value)
    assert "\n" not in str(raised.value)
