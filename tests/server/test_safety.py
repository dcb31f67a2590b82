import hashlib
import html
import os
import re
import subprocess
import time

import httpx
import pytest
from gathering import COMMAND
from loopback import page
from serving import serving

from ontocrawl.errors import OntocrawlError
from ontocrawl.server import crawls
from ontocrawl.server.access import Access
from ontocrawl.store import Database

TOKEN = "a long and secret word"
LABEL = {"url": "https://desk.example/note.html", "role": "garbage"}


def fault(response):
    return response.status_code, response.json()["parameter"]


@pytest.mark.parametrize("host", ["other.example", "localhost.other.example:80", "127.0.0.1.other.example"])
def test_another_name_for_this_machine_is_refused(reader, host):
    assert fault(reader.get("/api/status", headers={"Host": host})) == (400, "Host")
    assert reader.get("/api/status", headers={"Host": "localhost:9"}).is_success


@pytest.mark.parametrize(
    "headers", [{"Origin": "https://other.example"}, {"Origin": "null"}, {"Sec-Fetch-Site": "same-site"}]
)
def test_another_site_changes_nothing(writer, headers):
    assert fault(writer.post("/api/labels", json=LABEL, headers=headers)) == (403, "Origin")
    assert writer.post("/label", data=LABEL, headers=headers).status_code == 403
    assert writer.get("/api/judgements").json() == []


def test_only_loopback_goes_without_a_token():
    with pytest.raises(OntocrawlError, match="needs a token"):
        Access(host="0.0.0.0")
    with pytest.raises(OntocrawlError, match="too easy"):
        Access(token="short")
    assert Access(host="::1").token is None


def test_a_token_is_needed_everywhere_and_is_traded_for_a_cookie(original):
    with serving(original, token=TOKEN) as client:
        for path in ("/", "/api/status", "/openapi.json", "/versions/1", "/docs?token=wrong"):
            assert client.get(path).status_code == 401
        assert client.get("/api/status", headers={"Authorization": f"Bearer {TOKEN}", "Host": "box.example"}).is_success
        assert client.get("/api/classes/event/export", params={"format": "ics", "token": TOKEN}).is_success
        traded = client.get("/classes/event", params={"token": TOKEN, "sort": "year"})
        assert traded.headers["location"] == "/classes/event?sort=year" and "HttpOnly" in traded.headers["set-cookie"]
        assert client.get("/").is_success


def test_a_feeds_address_opens_that_feed_and_nothing_else(original):
    with serving(original, token=TOKEN) as client:
        timeline = client.get(
            "/classes/event/timeline?where=city%3DBremen", headers={"Authorization": f"Bearer {TOKEN}"}
        )
        feed = html.unescape(re.search(r'id="feed"[^>]* value="([^"]+)"', timeline.text)[1])
        assert "MLBEE" in client.get(feed).text and "BEGIN:VALARM" in client.get(f"{feed}&remind=2").text
        token = feed.partition("token=")[2]
        wider = [feed.replace("=ics", "=csv"), feed.replace("Bremen", "Oslo"), feed.replace("/event/", "/person/")]
        for address in (*wider, f"{feed}&format=jsonl", f"/?token={token}", f"/api/status?token={token}"):
            assert client.get(address).status_code == 401
        assert client.delete(f"/api/judgements/1?token={token}").status_code == 401
        assert TOKEN not in timeline.text and not client.cookies


def test_read_only_refuses_every_change_and_writes_nothing(copy):
    before = hashlib.sha256(copy.db.read_bytes()).digest()
    with serving(copy.db, read_only=True) as client:
        paths = client.get("/openapi.json").json()["paths"]
        calls = [(method, path) for path, methods in paths.items() for method in methods if method != "get"]
        calls += [("post", path) for path in ("/correct", "/label", "/merge", "/split", "/undo/1", "/crawl/start")]
        assert {client.request(method, path).status_code for method, path in calls} == {403}
        for path in ("/", "/review/values", "/pages/1", "/search?q=soil", f"/entities/{client.workshop()['id']}"):
            assert 'method="post"' not in client.get(path).raise_for_status().text
    assert hashlib.sha256(copy.db.read_bytes()).digest() == before


def test_a_change_must_wait_for_another_writer_and_says_so(writer, copy):
    with Database(copy.db, "write"):
        assert "must wait" in writer.get("/review/values").text
        refusal = writer.post("/api/labels", json=LABEL)
        assert refusal.status_code == 409 and "nothing was changed" in refusal.text
    assert writer.post("/api/labels", json=LABEL).status_code == 201


def test_a_crawl_names_no_file_and_no_private_address(writer, site, tmp_path):
    (file := tmp_path / "own.html").write_text("<title>Own</title>")
    for seed in (str(file), file.as_uri(), str(tmp_path), "--archive=own.warc", site.url, f"localhost:{site.port}"):
        assert fault(writer.post("/api/crawl", json={"urls": seed})) == (400, "urls")
    assert fault(writer.post("/api/crawl", json={"urls": site.url, "domain": str(tmp_path)})) == (400, "domain")
    assert "choose from science" in writer.post("/api/crawl", json={"urls": site.url, "domain": "./science"}).text
    assert site.requests == []


@pytest.mark.parametrize(("host", "has_proxy"), [("127.0.0.1", False), ("127.0.0.1", True), ("localhost", True)])
def test_a_seed_that_turns_private_after_its_check_is_not_fetched(writer, site, monkeypatch, host, has_proxy):
    site.routes["/"] = page("Inside")
    if has_proxy:  # which is on the seed's machine
        monkeypatch.setenv("http_proxy", f"http://{host}:{site.port}")
        monkeypatch.setenv("no_proxy", host)
    monkeypatch.setattr(crawls, "_is_private", lambda host: False)
    assert writer.post("/api/crawl", json={"urls": f"http://{host}:{site.port}/"}).status_code == 202
    while (state := writer.get("/api/crawl").json())["phase"] not in ("ended", "failed"):
        time.sleep(0.1)
    assert "not a public address" in state["notes"][0] and site.requests == []


@pytest.mark.parametrize(
    ("address", "status", "parameter"),
    [
        ("/api/classes/evnt/entities", 404, "class"),
        ("/api/classes/event/entities?where=cty=Rome", 400, "where"),
        ("/api/classes/event/entities?where=deadline>soon", 400, "where"),
        ("/api/classes/event/entities?where=year>soon", 400, "where"),
        ("/api/classes/event/entities?sort=size", 400, "sort"),
        ("/api/classes/event/entities?size=501", 422, "size"),
        ("/api/classes/event/entities?country=DE", 422, "country"),
        ("/api/classes/person/entities?upcoming=true", 400, "upcoming"),
        ("/api/classes/person/export?format=ics", 400, "format"),
        ("/api/entities/none", 404, "id"),
        ("/api/pages?class=evnt", 400, "class"),
        ("/api/pages?outcome=lost", 422, "outcome"),
        ("/api/search?q=", 400, "q"),
        ("/api/communities?years=0", 422, "years"),
    ],
)
def test_a_bad_parameter_is_named(reader, address, status, parameter):
    assert fault(reader.get(address)) == (status, parameter)


def test_a_large_body_is_refused_and_a_form_leads_back_only_to_this_site(writer):
    assert writer.post("/api/labels", content=b" " * (2**20 + 1)).status_code == 413
    back = writer.post("/label", data=LABEL, headers={"Referer": f"{writer.url}//other.example/"})
    assert back.headers["location"] == "/other.example/"


def test_the_command_serves_a_new_database_and_names_a_port_that_is_taken(tmp_path):
    variables = {name: value for name, value in os.environ.items() if name != "ONTOCRAWL_TOKEN"}
    options = {"cwd": tmp_path, "env": variables, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen([*COMMAND, "serve", "--port", "0"], **options) as server:
        try:
            assert "new and empty" in server.stderr.readline()
            url, port = re.search(r"(http://127\.0\.0\.1:(\d+))/", server.stderr.readline()).groups()
            with httpx.Client(base_url=url, trust_env=False, timeout=60) as client:
                screens = ("/", "/classes/event", "/classes/event/timeline", "/pages", "/topics", "/search?q=soil")
                queues = (f"/review/{name}" for name in ("values", "pages", "merges", "splits", "judgements"))
                for path in (*screens, *queues, "/communities", "/messages", "/docs", "/openapi.json"):
                    assert client.get(path).is_success, path
            second = subprocess.run([*COMMAND, "serve", "--port", port], check=False, **options)
            assert second.returncode == 1 and "try another --port" in second.stderr
        finally:
            server.terminate()
