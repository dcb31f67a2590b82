"""`ontocrawl.extract`."""

import asyncio
import pickle
import subprocess
import sys
from dataclasses import dataclass, field
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from enum import Enum
from pathlib import Path
from typing import Annotated, Literal, NotRequired, TypedDict

import pytest
from gathering import demo_pages
from pydantic import BaseModel, ConfigDict, Field, HttpUrl, field_validator
from pydantic.dataclasses import dataclass as pydantic_dataclass

import ontocrawl
from ontocrawl import OntocrawlError
from ontocrawl.extraction.schemas import compile_schema
from ontocrawl.page import parse

URL = "https://kiln.example/classes/raku"
PAGE = """<title>Raku Firing | The Kiln</title><h1>Raku Firing</h1>
<p>Date: 14 June 2027, 18:30<p>Duration: 2 hours 30 minutes<p>Price: €45.10<p>Level: Beginner<p>Seats: 12
<p>Dogs allowed: no<p>Handout: <a href="../files/raku.pdf">Handout</a>
<h2>Materials</h2><ul><li>Stoneware clay<li>Copper glaze<li>Sawdust</ul>"""


class Level(Enum):
    BEGINNER = 1
    ADVANCED = 2


def only(schema, html=PAGE, **options):
    (found,) = ontocrawl.extract(html, schema, **{"url": URL} | options)
    return found


def test_a_pydantic_model_gets_real_values_and_their_evidence():
    class Lesson(BaseModel):
        model_config = ConfigDict(strict=True, frozen=True)
        title: str = Field(alias="Titel")
        date: datetime
        duration: timedelta | None
        price: Decimal
        currency: str
        seats: int
        level: Level
        dogs_allowed: bool
        handout: HttpUrl
        materials: list[str]

    found = only(Lesson)
    assert dict(found.value) == {
        "title": "Raku Firing",
        "date": datetime(2027, 6, 14, 18, 30),
        "duration": timedelta(hours=2, minutes=30),
        "price": Decimal("45.10"),
        "currency": "EUR",
        "seats": 12,
        "level": Level.BEGINNER,
        "dogs_allowed": False,
        "handout": HttpUrl("https://kiln.example/files/raku.pdf"),
        "materials": ["Stoneware clay", "Copper glaze", "Sawdust"],
    }
    assert (found.url, found.cls, found.missing, found.errors) == (URL, "lesson", (), {})
    assert found.evidence["price"].quote == "Price: €45.10"
    assert parse(PAGE, URL).text[slice(*found.evidence["price"].span)] == "€45.10"
    assert found.evidence["materials"][1].quote == "Copper glaze"
    assert found.evidence["materials"].quote == "Stoneware clay\nCopper glaze\nSawdust"
    assert set(found.evidence) == set(Lesson.model_fields)


def test_a_dataclass_and_a_typed_dict():
    @dataclass(frozen=True, slots=True)
    class Lesson:
        title: str
        date: date
        duration: int
        level: Literal["beginner", "advanced"]
        materials: tuple[str, ...] = ()
        isbn: str = "none"

    class Row(TypedDict):
        price: float
        date: str
        isbn: NotRequired[str]

    materials = ("Stoneware clay", "Copper glaze", "Sawdust")
    assert only(Lesson).value == Lesson("Raku Firing", date(2027, 6, 14), 150, "beginner", materials)
    assert only(Row).value == {"price": 45.1, "date": "2027-06-14"}


def test_fields_give_a_dict_of_real_values():
    found = only("title, date:datetime, Duration, price, dogs allowed, isbn", PAGE.encode())
    assert found.value == {
        "title": "Raku Firing",
        "date": date(2027, 6, 14),
        "date_time": time(18, 30),
        "Duration": timedelta(minutes=150),
        "price": Decimal("45.1"),
        "price_currency": "EUR",
        "dogs allowed": False,
        "isbn": None,
    }
    assert "isbn" not in found.evidence
    assert pickle.loads(pickle.dumps(found)) == found


def test_a_domain_gives_what_the_verdict_says_or_the_class_that_is_vouched_for():
    html = demo_pages()["https://soil.example/soilsense2027/"]
    found = only("science", html)
    assert (found.cls, found.value["start_date"]) == ("workshop", date(2027, 6, 14))
    assert ontocrawl.extract("<h1>Gustav Lindqvist</h1><p>Out to lunch.", "science", cls="events") != []
    assert ontocrawl.extract("<p>Nothing here.", "science") == []


def test_descriptions_reach_the_domain():
    class Model(BaseModel):
        """A class in pottery."""

        a: str = Field(description="first")
        b: Annotated[str | None, "second"] = None

    @dataclass
    class Data:
        a: str = field(metadata={"description": "first"})
        b: Annotated[str, Field(description="second")] = ""

    for schema, about in ((Model, "A class in pottery."), (Data, "")):
        compiled = compile_schema(schema, None)
        assert [slot.rules.description for slot in compiled.domain.slots(compiled.cls).values()] == ["first", "second"]
        assert compiled.domain.classes[compiled.cls].description == about
        assert compile_schema(schema, None) is compiled


def test_a_missing_required_field_is_none_and_is_named():
    class Model(BaseModel):
        price: Decimal
        phone: str
        email: str | None
        authors: list[str]

    @dataclass
    class Data:
        price: Decimal
        phone: str
        email: str | None
        authors: list[str]

        def __post_init__(self):
            self.phone = self.phone.strip()

    for schema in (Model, Data):
        found = only(schema)
        assert isinstance(found.value, schema)
        assert vars(found.value) == {"price": Decimal("45.1"), "phone": None, "email": None, "authors": []}
        assert (found.missing, found.errors) == (("phone",), {})


def test_a_value_that_the_class_refuses_counts_as_not_found():
    class Lesson(BaseModel):
        title: str
        seats: int | None = Field(None, le=10)
        price: Decimal | None = None

        @field_validator("title")
        @classmethod
        def shouted(cls, title):
            return title.upper()

        @field_validator("price")
        @classmethod
        def cheap(cls, price):
            raise ValueError("too dear")

    found = only(Lesson)
    assert found.value == Lesson(title="RAKU FIRING")
    assert "10" in found.errors["seats"]
    assert "too dear" in found.errors["price"]


def test_a_year_alone_is_no_date_and_another_currency_is_no_choice():
    @pydantic_dataclass
    class Book:
        price: Decimal
        published: datetime = Field(description="When it came out")
        currency: Literal["USD"] | None = None

    found = only(Book, "<h1>Salt Roads</h1><p>Published: 2010<p>Price: €9")
    assert vars(found.value) == {"price": 9, "published": None, "currency": None}
    assert (found.missing, list(found.errors)) == (("published",), ["currency"])
    assert only(Book, "<h1>Salt Roads</h1><p>Published: 3 May 2010").value.published == datetime(2010, 5, 3)


def test_without_a_url_links_stay_as_written():
    assert only("handout:url, url", url="").value == {"handout": "../files/raku.pdf", "url": None}


def test_it_works_inside_an_event_loop():
    async def callback():
        return only("seats").value

    assert asyncio.run(callback()) == {"seats": 12}


PUBLICATIONS = "<title>Publications</title><h1>Publications</h1>" + "".join(
    f"<p>I. Brandt and O. Reyes. Measuring {what} with cheap radios. In Proceedings of SenSys, 2021."
    for what in ("soil moisture", "river levels", "night frost")
)


@pytest.mark.parametrize(("html", "schema"), [("<h1>A</h1>", "name, price"), (PUBLICATIONS, "science")])
def test_it_imports_no_database_or_network_code(html, schema):
    code = f"import ontocrawl, sys; assert ontocrawl.extract({html!r}, {schema!r}); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert {"sqlalchemy", "aiohttp", "fastapi"}.isdisjoint(loaded)


class Nested(BaseModel):
    teacher: dict[str, str]


@pytest.mark.parametrize(
    ("html", "schema", "message"),
    [
        (PAGE, Nested, "Nested.teacher has the annotation dict[str, str]"),
        (PAGE, int, "int is no pydantic model"),
        (PAGE, {"name": str}, "not an object of the type dict"),
        (PAGE, "price:flot", 'unknown type "flot"'),
        (PAGE, "./no-such-folder", 'no domain or folder "./no-such-folder"'),
        (Path("page.html"), "name", 'not its address "page.html"'),
        (URL, "name", "not its address"),
        (None, "name", "str or bytes"),
    ],
)
def test_bad_input_is_named(html, schema, message):
    with pytest.raises(OntocrawlError) as raised:
        ontocrawl.extract(html, schema)
    assert message in str(raised.value)
