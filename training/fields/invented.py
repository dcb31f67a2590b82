"""Invents small pages about made-up kinds of things, in the common layouts, with their right values.

The corpus has few classes, and no short pages. These add types, wordings and layouts that it lacks, and fields that a
page leaves out.
"""

import json
import random
from dataclasses import dataclass, field
from datetime import date, timedelta

from ontocrawl.domain.default_words import other_wordings

WORDS = "amber birch cedar delta ember fjord grove harbour iris juniper kestrel larch meadow oak pine river slate"
GIVEN, FAMILY = (
    "Ada Omar Lena Marek Aiko Ines Tom Priya Jonas Ruth",
    "Moss Reyes Fischer Novak Tanabe Costa Hale Raman Berg Klein",
)
TOWNS = "Leeds Lyon Porto Graz Denver Utrecht Turin Aarhus"
THINGS = (
    "boat lamp flat course tour sofa game vacancy concert album museum wine bicycle telescope grant podcast plant trail"
)
PROSE = [
    "It is one of the things that we are proudest of, and people come back to it year after year.",
    "Write to us if anything is unclear, and we will answer as soon as we can.",
    "Over 40 people have worked on it since we began, in 3 countries.",
    "Our friend {person} first told us about it on a walk by the river.",
    "We moved to our present rooms on {date}, after a long search through the town and the villages around it.",
]
#: By type, the names of slots. A name in `MANY` takes many values, and one in `UNITS` may follow its number.
SLOTS = {
    "name": "manufacturer brand seller publisher organizer venue company studio builder owner sponsor agency",
    "text": "colour material condition category format edition level status sku language size licence style finish",
    "person_name": "author director instructor designer curator translator editor founder artist contact",
    "date": "date_posted deadline start_date end_date release_date founded opened launched updated",
    "money": "price salary rent deposit fee shipping budget",
    "number": "bedrooms seats floors berths tracks episodes pieces rating review_count credits capacity",
    "quantity": "weight height width distance area volume power",
    "duration": "duration running_time travel_time battery_life",
    "time": "start_time check_in doors_open",
    "phone": "phone fax",
    "email": "email",
    "place": "location origin destination",
    "postal_address": "address",
    "url": "website brochure manual tickets",
    "year": "vintage year_built year year",
}
MANY = {"features": "text", "amenities": "text", "requirements": "text", "tags": "text", "colours": "text"}
MANY |= {"speakers": "person_name", "cast": "person_name", "partners": "name"}
UNITS = {"bedrooms", "seats", "floors", "berths", "tracks", "episodes", "pieces", "credits"}
#: A class's only slot of one of these types needs no label.
TELLING = {"date", "money", "phone", "email", "postal_address", "year", "duration"}
UNLABELLED = {"price", "phone", "email", "address", "start_date", "date_posted", "release_date"}
UNLABELLED |= {"year", "vintage", "duration", "running_time"}
SENTENCES = ["<p>{}</p>"] * 3 + [
    "<p>Now {}</p>",
    "<p>Thank you for looking</p><p>{}</p>",
    "<p>For this one it is {}.</p>",
]
LAYOUTS = [
    ("", "<p>{label}: {value}</p>", ""),
    ("", "<p><b>{label}:</b> {value}</p>", ""),
    ("<table>", "<tr><th>{label}</th><td>{value}</td></tr>", "</table>"),
    ("<table>", "<tr><td>{label}:</td><td>{value}</td></tr>", "</table>"),
    ("<dl>", "<dt>{label}</dt><dd>{value}</dd>", "</dl>"),
    ("<ul>", "<li><span>{label}</span> {value}</li>", "</ul>"),
    ("<div>", "<div><div>{label}</div><div>{value}</div></div>", "</div>"),
    ("<p>", "{label}: {value} | ", "</p>"),
    ("", "<h3>{label}</h3><p>{value}</p>", ""),
    ("", '<div class="{thing}-{css}">{value}</div>', ""),
]


@dataclass
class Invented:
    """A page about a thing of the class `thing`. `slots` has each slot's type, and whether it takes many values."""

    thing: str
    url: str
    html: str = ""
    slots: dict[str, tuple[str, bool]] = field(default_factory=dict)
    #: As the page writes them.
    values: dict[str, list[str]] = field(default_factory=dict)


def invent(number: int) -> Invented:
    """Return the page of a number, which is the same each time."""
    chance = random.Random(number)
    thing, name, site = chance.choice(THINGS.split()), _name(chance), _name(chance).replace(" ", "")
    page = Invented(thing, f"https://www.{site.lower()}.example/{chance.choice([thing + 's', 'view', 'p'])}/{number}")
    naming = chance.choice(["name", "title"])
    page.slots[naming], page.values[naming] = ("name", False), [name]
    pool = [(slot, kind) for kind, names in SLOTS.items() for slot in names.split()] + list(MANY.items())
    pool += [("price", "money"), ("phone", "phone"), ("author", "person_name"), ("date", "date")] * 3
    pool += [("price", "money"), ("brand", "name"), ("rating", "number"), ("author", "person_name")] * 3
    drawn = dict(chance.sample(pool, chance.randint(3, 10)))
    asked = dict(list(drawn.items())[: chance.randint(2, 7)])
    page.slots |= {slot: (kind, slot in MANY) for slot, kind in asked.items()}
    kinds = list(drawn.values())
    share = chance.choice([0.9, 0.8, 0.8, 0.3, 0])
    shown = {slot: kind for slot, kind in drawn.items() if chance.random() < share}
    values = {slot: _values(chance, slot, kind) for slot, kind in shown.items()}
    page.values |= {slot: values.get(slot, []) for slot in asked}
    alone = [
        s
        for s, k in shown.items()
        if s in UNLABELLED and k in TELLING and kinds.count(k) == 1 and chance.random() < 0.5
    ]
    taken = {slot.replace("_", " ") for slot in drawn} | {naming}
    taken |= {
        label for label in (one for slot in drawn for one in _usual(slot)) if sum(label in _usual(s) for s in drawn) > 1
    }
    opening, row, closing = chance.choice(LAYOUTS)
    rows, others = [], [chance.choice(SENTENCES).format(values[slot][0]) for slot in alone]
    for slot in chance.sample(sorted(shown.keys() - alone), len(shown) - len(alone)):
        label, text = _label(chance, slot, taken), _written(shown[slot], values[slot])
        text += chance.choice(["", " out of 5", "/5", " stars"]) if slot == "rating" else ""
        if slot in MANY and chance.random() < 0.6:
            others.append(f"<h2>{label}</h2><ul>" + "".join(f"<li>{one}</li>" for one in values[slot]) + "</ul>")
        elif slot in UNITS and chance.random() < 0.4:
            others.append(chance.choice(["<p>{} {}</p>", "<p>It has {} {}.</p>"]).format(text, slot))
        elif slot == "author" and chance.random() < 0.5:
            others.insert(0, f"<p>By {text}</p>")
        elif shown[slot] == "url":
            others.append(f'<p><a href="{text}">{label}</a></p>')
        else:
            rows.append(row.format(label=label, value=text, thing=thing, css=slot.replace("_", "-")))
    prose = [
        f"<p>{line.format(person=_value(chance, 'person_name'), date=_value(chance, 'date'))}</p>" for line in PROSE
    ]
    body = [*others, opening + "".join(rows) + closing][:: chance.choice([1, 1, -1])]
    head, top = _heading(chance, name, site, thing, naming)
    markup = _markup(chance, thing, name, site, {s: own for s, own in values.items() if shown[s] != "url"})
    body += chance.sample(prose, chance.randint(0, 3))
    if chance.random() > 0.35:
        markup = ""
    elif chance.random() < 0.3:  # the markup alone has the values
        body = prose[:2]
        page.values |= {slot: [] for slot, own in values.items() if slot in asked and not _is_in(own[0], markup)}
    page.html = f'<html lang="en">{head}{markup}{_menu(chance)}{top}{"".join(body)}'
    contact = f"<h3>Contact</h3><p>Name: {_value(chance, 'person_name')}</p><p>Title: Head of {_name(chance)}</p>"
    page.html += contact if "<p>" not in top and "person_name" not in kinds and chance.random() < 0.2 else ""
    page.html += _related(chance, thing) + chance.choice(["", f"<footer>© 2024 {site}</footer>"])
    return page


def _is_in(value: str, markup: str) -> bool:
    return json.dumps(value) in markup or f'"price": "{value.strip("$£€ EUR")}"' in markup


def _name(chance) -> str:
    return " ".join(chance.sample(WORDS.split(), chance.randint(2, 3))).title()


def _usual(slot: str) -> list[str]:
    return other_wordings(slot, None).labels


def _label(chance, slot: str, taken: set[str]) -> str:
    usual = [label for label in _usual(slot) if label not in taken and len(label) > 3]
    return (chance.choice(usual) if usual and chance.random() < 0.35 else slot.replace("_", " ")).capitalize()


def _values(chance, slot: str, kind: str) -> list[str]:
    if slot == "sku":
        return [f"{chance.choice('ABKX')}-{chance.randint(10, 9999)}"]
    if slot == "rating":
        return [f"{chance.uniform(2, 5):.1f}"]
    return list(dict.fromkeys(_value(chance, kind) for _ in range(chance.randint(1, 6) if slot in MANY else 1)))


def _written(kind: str, values: list[str]) -> str:
    return ", ".join(values) if kind != "person_name" or len(values) != 2 else " and ".join(values)


def _value(chance, kind: str) -> str:
    def pick(words: str) -> str:
        return chance.choice(words.split())

    day, number = date(2015, 1, 1) + timedelta(chance.randrange(5000)), chance.randint
    return {
        "name": _name(chance) + chance.choice(["", "", " Ltd", " & Sons"]),
        "text": " ".join(chance.sample(WORDS.split(), number(1, 4))).capitalize(),
        "person_name": f"{pick(GIVEN)} {pick(FAMILY)}",
        "date": day.strftime(chance.choice(["%d %B %Y", "%B %d, %Y", "%Y-%m-%d", "%d %b %Y"])),
        "money": chance.choice(["${}", "£{}", "€{}.50", "{} EUR"]).format(number(2, 900)),
        "number": str(number(2, 300)),
        "quantity": f"{number(2, 900)} {pick('kg cm km m l kW')}",
        "duration": chance.choice([f"{number(5, 55)} minutes", f"{number(1, 9)} hr {number(5, 55)} min"]),
        "time": f"{number(13, 22)}:{pick('00 15 30')}",
        "phone": f"+44 113 496 0{number(100, 999)}",
        "email": f"{pick(WORDS)}@{pick(WORDS)}.example",
        "place": pick(TOWNS),
        "postal_address": f"{number(1, 99)} {pick(WORDS).title()} Lane, Leeds LS{number(1, 9)} 7BT",
        "url": f"https://{pick(WORDS)}.example/{pick(WORDS)}",
        "year": str(day.year),
    }[kind]


def _heading(chance, name: str, site: str, thing: str, naming: str) -> tuple[str, str]:
    general, motto = f"{thing.title()} Details", _name(chance) + " Daily"
    titles = [name, f"{name} | {site}", f"{site} - {name}", f"{name} | {thing.title()}s", f"{name} in Leeds - {site}"]
    label = chance.choice([f"{thing} {naming}", naming]).capitalize()
    usual = [(chance.choice(titles), f"<h1>{name}</h1>")] * 8
    title, top = chance.choice(
        [
            *usual,
            (chance.choice(titles), f'<h1><a href="/">{site}</a></h1><h2>{name}</h2>'),
            (f"{motto} - {name}", f"<h1>{name}</h1>"),
            (f"{motto} - {name}", f"<h1>{name}</h1><h2>{motto}</h2>"),
            (f"{motto} - {name}", f"<p>From: <b>{motto}</b></p><h3>{name}</h3>"),
            (f"{general}: {name}", f"<h1>{general}: {name}</h1>"),
            (general, f"<h1>{general}</h1><p>{label}: {name}</p>"),
            (site, f"<h2>Overview</h2><p><b>{label}:</b> {name}</p>"),
            (site, f'<h1><a href="/">{motto}</a></h1><div class="{thing}{naming.title()}">{name}</div>'),
        ]
    )
    return f"<title>{title}</title>", top


def _markup(chance, thing: str, name: str, site: str, values: dict[str, list[str]]) -> str:
    """Return JSON-LD for the thing, and for the site's owner, on some pages."""
    item = {"@type": thing.title(), "name": name}
    for slot, own in values.items():
        first, *others = slot.split("_")
        if chance.random() < 0.7:
            item |= _NESTED[slot](own[0]) if slot in _NESTED else {first + "".join(map(str.title, others)): own}
    owner = {"@type": chance.choice(["Store", "Organization"]), "name": site, "url": "/"}
    owner |= {"priceRange": _value(chance, "money"), "foundingDate": _value(chance, "date")}
    items = [item, *[owner] * (chance.random() < 0.5)]
    return f'<script type="application/ld+json">{json.dumps(items)}</script>'


def _offer(price: str) -> dict:
    currency = {"$": "USD", "£": "GBP"}.get(price[0], "EUR")
    return {"offers": {"@type": "Offer", "price": price.strip("$£€ EUR"), "priceCurrency": currency}}


_NESTED = {
    "price": _offer,
    "brand": lambda name: {"brand": {"@type": "Brand", "name": name}},
    "company": lambda name: {"hiringOrganization": {"@type": "Organization", "name": name}},
    "author": lambda name: {"author": {"@type": "Person", "name": name}},
    "venue": lambda name: {"location": {"@type": "Place", "name": name}},
    "phone": lambda number: {"telephone": number},
    "rating": lambda value: {"aggregateRating": {"bestRating": "5", "ratingValue": value, "ratingCount": "431"}},
}


def _menu(chance) -> str:
    entries = "".join(f'<a href="/{word}">{word.title()}</a> ' for word in ("home", "about", "prices", "contact"))
    return chance.choice(["", f"<nav>{entries}</nav>"])


def _related(chance, thing: str) -> str:
    if chance.random() > 0.25:
        return ""
    cards = (
        f'<li><a href="/{at}">{_name(chance)}</a><p>{_value(chance, "money")}<p>{_value(chance, "date")}'
        for at in range(4)
    )
    return f"<h2>More {thing}s</h2><ul>{''.join(cards)}</ul>"
