"""A fictional web to serve, and the server on loopback."""

import socket
import threading
import time
from contextlib import contextmanager
from datetime import date

import httpx
from gathering import demo_pages

from ontocrawl.server.access import Access
from ontocrawl.server.app import create_app, web_server
from ontocrawl.store import Database

ROOT = "https://soil.example/"
#: The year of the coming workshop, so that it stays ahead.
YEAR = date.today().year + 2
TEAM = ["Ida Brandt", "Omar Reyes", "Lena Fischer", "Marek Sobczak", "Aiko Tanabe"]


def roster(names):
    rows = "".join(f'<li><a href="/{at}.html">{name}</a>, <i>Room {at + 10}</i>' for at, name in enumerate(names))
    return f"<title>Keys</title><h1>Who has a key</h1><p>Ask at the desk.<ul>{rows}</ul><p>Return them by Friday."


def pages():
    def cited(authors, title, year):
        return f"<li>{authors}. {title}. In Proceedings of the Conference on Field Robots, pages 1-9, {year}."

    early, late = "Ida Brandt, Omar Reyes and Lena Fischer", "Ida Brandt, Marek Sobczak and Aiko Tanabe"
    papers = [cited(early, f"Weeding {crop} with small machines", 2012) for crop in ("beets", "leeks", "beans")]
    papers += [cited(late, f"Counting {crop} from the air", 2024) for crop in ("plums", "pears", "olives")]
    listed = "<ul>" + "".join(papers)
    call = (
        "<title>{0} 2019</title><h1>{0} 2019: Workshop on Machine Learning for {1}</h1><p>3 May 2019, Bremen, Germany"
        "<h2>Call for Papers</h2><p>We invite papers on machine learning, deep learning and neural networks for {1}."
        "<p>Paper submission deadline: February {2}, 2019<p>Notification: March 9, 2019"
    )
    subjects = {"MLBEE": "Beehives", "MLHOP": "Hop Gardens", "MLVINE": "Vineyards", "MLNUT": "Nut Groves"}
    demo = {url: html.replace("2027", str(YEAR)) for url, html in demo_pages().items()}
    return (
        {url.replace("2027", str(YEAR)): html for url, html in demo.items()}
        | {f"https://{a.lower()}.example/": call.format(a, s, at + 1) for at, (a, s) in enumerate(subjects.items())}
        | {"https://weeds.example/papers.html": "<title>Publications</title><h1>Publications</h1>" + listed}
        | {"https://desk.example/keys.html": roster(TEAM)}
        | {"https://desk.example/note.html": "<title>Gustav Lindqvist</title><h1>Gustav Lindqvist</h1><p>Out to lunch."}
    )


class Client(httpx.Client):
    url: str

    def rows(self, cls, **parameters):
        return self.get(f"/api/classes/{cls}/entities", params=parameters).raise_for_status().json()["rows"]

    def workshop(self):
        return self.rows("workshop", where=f"year={YEAR}")[0]

    def page(self, words):
        return self.get("/api/pages", params={"q": words}).json()["rows"][0]


@contextmanager
def serving(db, **access):
    with Database(db) as database, socket.create_server(("127.0.0.1", 0)) as listener:
        server = web_server(create_app(database, Access(**access)))
        thread = threading.Thread(target=server.run, args=([listener],), daemon=True)
        thread.start()
        while not server.started and thread.is_alive():
            time.sleep(0.01)
        url = f"http://127.0.0.1:{listener.getsockname()[1]}"
        try:
            with Client(base_url=url, trust_env=False, timeout=120) as client:
                client.url = url
                yield client
        finally:
            server.should_exit = True
            thread.join()
