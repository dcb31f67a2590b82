"""Invented shops whose pages show a wine's values without labels, so that only answers or examples can place them."""

import json
import random

NAMES = [
    "Alder",
    "Birch",
    "Cedar",
    "Dune",
    "Ember",
    "Fjord",
    "Garnet",
    "Heron",
    "Islet",
    "Juniper",
    "Kestrel",
    "Larch",
    "Moss",
    "Nettle",
    "Osprey",
    "Pebble",
]
GROWERS = ["Varnholt", "Quistorp", "Belmarre", "Ostrander", "Kalloway", "Drevenna", "Tolliver", "Marrable"]
DOMAIN = """\
classes: {wine: {single_page: true}}
slots:
  wine.name: {type: name}
  wine.grower: {type: name}
  wine.price: {type: money, take: amount}
  wine.bottled: {type: date}
"""


def wine(number):
    chance = random.Random(number)
    return {
        "name": f"{NAMES[number % 16]} {chance.choice(['Ridge', 'Hollow', 'Slope'])} {number + 101}",
        "grower": f"{GROWERS[number % 8]} {NAMES[(number * 7 + 3) % 16]}",
        "price": 11.5 + number,
        "bottled": f"2021-{number % 12 + 1:02}-{(number + 4) % 12 + 1:02}",
    }


def page(number, label="", markup=False, style="a"):
    """The grower is the second of three plain lines, or stands after a label. The date has its day first."""
    one = wine(number)
    year, month, day = one["bottled"].split("-")
    stated = {"@context": "https://schema.org", "@type": "Product", "name": one["name"], "grower": one["grower"]}
    script = f'<script type="application/ld+json">{json.dumps(stated)}</script>' * markup
    return (
        f"<title>{one['name']} | Wine</title>{script}<main><h1>{one['name']}</h1><div class='{style}1'>"
        f"<p>{NAMES[(number + 5) % 16]} Valley</p><p>{label}{one['grower']}</p><p>{NAMES[(number + 9) % 16]} Cask</p>"
        f"</div><p class='{style}2'>Price: €{one['price']:.2f}</p><p class='{style}3'>Bottled: {day}/{month}/{year}</p>"
        "</main>"
    )


def shop(host, numbers, **options):
    return {f"https://{host}/wine/{number}": page(number, **options) for number in numbers}


def write_domain(folder):
    (folder / "wines").mkdir(exist_ok=True)
    (folder / "wines" / "domain.yaml").write_text(DOMAIN)
    return folder / "wines"
