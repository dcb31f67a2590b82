"""The fictional webs that the fixtures were gathered from. The fixtures hold copies of these pages, so edit none."""

import json
import random
from pathlib import Path

#: The demo's web and the tutorial's, as they were at the release.
EXAMPLES = json.loads((Path(__file__).parent / "0.1.0" / "examples.json").read_text(encoding="utf-8"))
SOIL, EXCHANGE = "http://soil.example/", "http://exchange.example/"
CALL, VANISHING = f"{SOIL}soilsense2027/cfp.html", "http://peatcon.example/"


def home_page(name, role, university, email, more=""):
    return (
        f"<title>{name}</title><h1>{name}</h1><p>I am {role} at {university}.</p><p>E-mail: {email}</p>"
        f"<h2>Research interests</h2><p>Soil, water and what lives in them.</p>{more}"
    )


def call(acronym, subject, place, day):
    return (
        f"<title>{acronym} 2027</title><h1>{acronym} 2027: International Conference on {subject}</h1>"
        f"<p>{day} September 2027, {place}</p><h2>Call for Papers</h2><p>We invite papers on {subject.lower()}.</p>"
        f"<h2>Important dates</h2><p>Paper submission deadline: April {day}, 2027<br>Notification: June 1, 2027</p>"
    )


def publications():
    authors = ["Kenji Morimoto and Amira Haddad", "Kenji Morimoto, Nneka Okafor and Mateo Ferreira"]
    titles = ["Frost heave under rice paddies", "Counting earthworms by their sound", "A cheap probe for wet ash"]
    entries = (
        f"<li>{authors[at % 2]}. {title}. In Proceedings of the Conference on Field Robots, pages 1-9, {2022 + at}."
        for at, title in enumerate(titles)
    )
    return f"<h2>Publications</h2><ul>{''.join(entries)}</ul>"


def science_at_first():
    return {SOIL + path: html for path, html in EXAMPLES["web"].items()} | {
        VANISHING: call("PEATCON", "Peat and Bogs", "Tartu, Estonia", 6),
        "http://spam.example/": call("WORLDSOIL", "All Soils and Sciences", "Paris, France", 20),
        "http://nair.example/": home_page("Priya Nair", "a PhD student", "the University of York", "pn@york.example"),
        "http://morimoto.example/": home_page(
            "Kenji Morimoto", "a Professor", "Hokkaido University", "km@hokudai.example", publications()
        ),
        "http://pemberton.example/": home_page(
            "Lucy Pemberton", "a Lecturer", "the University of Otago", "lucy@otago.example"
        ),
        "http://halvorsen.example/": home_page(
            "Ingrid Halvorsen", "a Professor", "the University of Tromsø", "ih@uit.example"
        ),
        "http://desk.example/": "<title>Gustav Lindqvist</title><h1>Gustav Lindqvist</h1><p>Out to lunch.",
        "http://shed.example/": "<title>The Burrowers</title><h1>The Burrowers</h1><p>We meet on Fridays.",
    }


def science_later():
    """A deadline has moved, and a site has gone."""
    pages = science_at_first()
    del pages[VANISHING]
    return pages | {CALL: pages[CALL].replace("March 15", "March 22")}


def companies():
    return {EXCHANGE + path: html for path, html in EXAMPLES["finance"].items()}


def shops(*hosts):
    """Return the pages of some shops, and the class of each."""
    words = {
        "recipe": "ingredients flour butter oven bake minutes stir serve salt dough",
        "wine": "vintage grape tannin cellar bottle oak aroma vineyard finish decant",
        "": "privacy cookies imprint shipping terms returns contact account newsletter basket",
    }
    filler = "river stone meadow lantern harbour copper willow ember thistle orchard falcon marble cedar pebble"
    classes = {
        f"http://{host}.example/p/{letter}{number}.html": cls
        for host in hosts
        for letter, cls in zip("abc", words, strict=True)
        for number in range(2)
    }

    def page(url, cls):
        chance = random.Random(url)
        chosen = [*chance.sample(words[cls].split(), 6), *chance.sample(filler.split(), 6)]
        return f"<title>{' '.join(chosen[-2:]).title()}</title><p>{' '.join(chosen)}</p>"

    return {url: page(url, cls) for url, cls in classes.items()}, classes


def harbour(heading, *names):
    entries = "".join(f'<li><a href="/{name.lower()}">{name}</a></li>' for name in names)
    return f"<title>Harbour</title><p>Welcome to the water.</p><h2>{heading}</h2><ul>{entries}</ul>"


def log_book(*names):
    deeds = ["We sailed aboard {} last spring.", "They slept aboard {} until dawn.", "Lunch is served aboard {} daily."]
    lines = (deed.format(name) for name in names for deed in deeds)
    return "<title>Log</title>" + "".join(f"<p>{line}</p><p>The wind in Bergen was mild.</p>" for line in lines)


def harbours():
    return {
        "http://a.example/": harbour("Our vessels", "Vesk", "Orlan", "Tamsk", "Quillon", "Dredger"),
        "http://b.example/": harbour("In port", "Tamsk", "Quillon", "Brume"),
        "http://c.example/": harbour("Historic vessels", "Ketterly", "Zorvan", "Ulmar"),
        "http://d.example/": harbour("Quays", "Northmole", "Saltgate", "Tarwharf"),
        "http://e.example/": log_book("Vesk", "Orlan", "Tamsk", "Quillon", "Pellam"),
    }


def further_harbours():
    """One page for each kind of discovered rule. `Dredger` was rejected, and `Zorvan` forgotten."""
    return {
        "http://x.example/": harbour("Vessels", "Halcyra", "Morvane", "Zorvan", "Istrel"),
        "http://y.example/": harbour("Moored today", "Vesk", "Orlan", "Dredger", "Sabrel"),
        "http://z.example/": "<title>Diary</title><p>We dined aboard Corvane with friends.</p>",
    }


BOOKS = [
    {"title": ["Salt Roads"], "author": ["Ida Brandt"], "price": ["$9.99"], "isbn": ["978-1-00001"]},
    {"title": ["The Glass Orchard"], "author": ["Zoë Marsh", "Al Roy"], "price": ["$24.00"], "isbn": ["978-1-00002"]},
    {"title": ["Nine Winters"], "author": ["Omar Reyes"], "price": ["$5.25"], "isbn": ["978-1-00003"]},
    {"title": ["Tide Tables"], "author": ["Una Pike", "Leo Tan"], "price": ["$1,012.50"], "isbn": []},
]


def book_page(book):
    isbn = "".join(f"<tr><td>ISBN-13:</td><td>{number}</td></tr>" for number in book["isbn"])
    authors = ", ".join(f'<a class="by" href="/author/{at}">{name}</a>' for at, name in enumerate(book["author"]))
    return (
        f"<title>{book['title'][0]} | Shop</title><div id=book><h1>{book['title'][0]}</h1><p>by {authors}</p>"
        f"<p>Now only {book['price'][0]} with free delivery</p>"
        f"<table><tr><td>ISBN-10:</td><td>1-0000</td></tr>{isbn}<tr><td>Pages:</td><td>200</td></tr></table></div>"
        "<aside><h3>Also bought</h3><p><b>Dust</b> $3.00</p></aside>"
    )
