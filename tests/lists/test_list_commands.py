"""`lists` and `wrap`, run as a user runs them, on files and on a site on loopback."""

import csv
import json
import threading
from contextlib import closing
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import in_process
import pytest
from loopback import Site, redirect

TOOLS = ["Awl", "Bradawl", "Chisel", "Drawknife", "End mill", "File", "Gimlet", "Hand saw", "Inshave"]


def catalogue(number):
    cards = "".join(
        f'<div class="tool"><h3><a href="t{n}.html">{TOOLS[n]}</a></h3>{"<i>New in stock</i>" * (n == 5)}'
        f"<p>Forged in workshop {n} from good steel</p><span>${n}.50</span></div>"
        for n in range(4 * number - 4, min(4 * number, len(TOOLS)))
    )
    onward = f'<a rel="next" href="list{number + 1}.html">Next</a>' * (number < 3)
    return f"<title>Tools</title><h1>Tools</h1><main>{cards}</main>{onward}"


@pytest.fixture
def folder(tmp_path):
    for number in (1, 2, 3):
        (tmp_path / f"list{number}.html").write_text(catalogue(number))
    for n, tool in enumerate(TOOLS):
        (tmp_path / f"t{n}.html").write_text(f"<h1>{tool}</h1><p>Price: <b>${n}.50</b></p>")
    return tmp_path


@pytest.fixture
def site(folder):
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


@pytest.fixture
def run(folder):
    def run(*words, status=0):
        done = in_process.run(*words, cwd=folder)
        assert done.returncode == status, done.stderr
        return done

    return run


def rows(done):
    return list(csv.DictReader(done.stdout.splitlines()))


def test_the_overview(run):
    shown = run("lists", "list1.html").stdout
    assert 'List 1: 4 items under "Tools"' in shown
    assert "Drawknife" in shown


@pytest.mark.parametrize("examples", [[], ["--example", "awl", "--example", "chisel"]])
def test_pagination_keeps_the_columns_down_to_a_last_page_of_one(run, site, examples):
    done = run("lists", f"{site}/list1.html", "--max-pages", "9", "--delay", "0", "--format", "csv", *examples)
    assert [(row["name"], row["price"], row["url"]) for row in rows(done)] == [
        (tool, f"${n}.50", f"{site}/t{n}.html") for n, tool in enumerate(TOOLS)
    ]
    assert all(row["field_2"].startswith("Forged") for row in rows(done))
    assert "page 3 is the last" in done.stderr


def test_pagination_says_why_it_stops(run, site, folder):
    done = run("lists", "list1.html", "--max-pages", "2", "--format", "jsonl")
    assert [json.loads(line)["name"] for line in done.stdout.splitlines()] == TOOLS[:8]
    assert "stopped at --max-pages 2" in done.stderr
    (folder / "robots.txt").write_text("User-agent: *\nDisallow: /list2")
    done = run("lists", f"{site}/list1.html", "--max-pages", "9", "--delay", "0", "--format", "csv")
    assert len(rows(done)) == 4
    assert "robots.txt" in done.stderr


def test_bad_input_to_lists(run, folder):
    (folder / "note.html").write_text("<p>Closed.</p>")
    assert "note.html has no list" in run("lists", "note.html", status=1).stderr
    assert "no such file" in run("lists", "lost.html", status=1).stderr
    assert "numbered 1 to" in run("lists", "list1.html", "--list", "99", status=1).stderr
    assert '"Chisel"' in run("lists", "list1.html", "--example", "Awl", "--example", "Chissel", status=1).stderr


def test_a_url_that_only_leads_elsewhere_says_so(run):
    routes = {"/loop": redirect("/loop"), "/mail": redirect("mailto:a@lab.example"), "/": "<frameset><frame src=/in>"}
    with closing(Site(routes)) as site:
        said = {path: run("lists", site.url + path, "--delay", "0", status=1).stderr for path in routes}
    assert "more than 10 redirects (setting redirects)" in said["/loop"]
    assert "something other than a web page" in said["/mail"]
    assert f"so try {site.url}/in" in said["/"]


def test_learn_apply_and_relearn(run, folder, site):
    run("wrap", "learn", "t0.html", "name=Awl", "price=$0.50", "t1.html", "name=Bradawl", "--out", "w.yaml")
    done = run("wrap", "apply", "w.yaml", f"{site}/t4.html", f"{site}/lost.html", "t5.html", "--delay", "0")
    assert [(row["name"], row["price"]) for row in rows(done)] == [("End mill", "$4.50"), ("File", "$5.50")]
    assert "lost.html: HTTP 404" in done.stderr

    for n, tool in enumerate(TOOLS):
        (folder / f"t{n}.html").write_text(
            f"<div><span>Tool</span> <i>{tool}</i></div><ul><li>Buy for ${n}.50 now</ul>"
        )
    assert "wrap relearn w.yaml --out w.yaml" in run("wrap", "apply", "w.yaml", "t4.html", "--strict", status=1).stderr
    run("wrap", "relearn", "w.yaml", "--out", "w.yaml")
    row = json.loads(run("wrap", "apply", "w.yaml", "t7.html", "--format", "jsonl", "--strict").stdout)
    assert (row["name"], row["price"]) == (["Hand saw"], ["$7.50"])


def test_examples_as_a_spreadsheet_saves_them(run, folder):
    table = "My tools;;\r\n\r\nURL;Tool Name;Price\r\nt0.html; Awl ;$0.50\r\nt2.html;Chisel;$2.50\r\n;;\r\n"
    (folder / "examples.csv").write_bytes(table.encode("utf-16"))
    (folder / "w.yaml").write_text(run("wrap", "learn", "--examples", "examples.csv").stdout)
    assert rows(run("wrap", "apply", "w.yaml", "t6.html"))[0]["tool_name"] == "Gimlet"


def test_bad_input_to_wrap(run):
    assert "name the page before" in run("wrap", "learn", "name=Awl", status=1).stderr
    assert "quotation marks" in run("wrap", "learn", "t4.html", "name=End", "mill", status=1).stderr
    assert 't0.html: the name "Owl" is not on the page' in run("wrap", "learn", "t0.html", "name=Owl", status=1).stderr


def test_a_wrapper_without_a_rule_is_not_written(run, folder):
    (folder / "prose.html").write_text("<p>a b a b c a b a b d a b</p>")
    done = run("wrap", "learn", "prose.html", "letter=d", "--out", "w.yaml", status=1)
    assert 'no rule finds the letter "d"' in done.stderr
    assert not (folder / "w.yaml").exists()


def test_a_wrapper_file_cannot_send_requests_to_a_private_host(run, site):
    run("wrap", "learn", f"{site}/t0.html", "name=Awl", "--out", "w.yaml", "--delay", "0")
    assert "--allow-private" in run("wrap", "relearn", "w.yaml", status=1).stderr
    assert "rules:" in run("wrap", "relearn", "w.yaml", "--allow-private", "--delay", "0").stdout


def test_a_redesign_that_puts_another_field_in_the_place_is_noticed(run, folder):
    def save(name, *facts):
        lines = (f"<p><b>{label}:</b> <span class=v{at}>{value}</span></p>" for at, (label, value) in enumerate(facts))
        (folder / name).write_text(f"<h1>A book</h1>{''.join(lines)}")

    def author(name, status=0):
        done = run("wrap", "apply", "w.yaml", name, "--strict", status=status)
        return rows(done)[0]["author"], "under another label" in done.stderr

    save("new.html", ("Publisher", "Elm Tree"), ("Author", "Di Lee"))
    save("other.html", ("Translator", "Cy Young"), ("Publisher", "Elm Tree"))
    rules = "[{label: author, weight: 10}, {element: .v0, weight: 8}, {position: 'p[1] > span[1]', weight: 4}]"
    (folder / "w.yaml").write_text(f"format: 1\nfields:\n  author: {{rules: {rules}}}\n")
    assert author("new.html") == ("Di Lee", False)
    assert author("other.html", status=1) == ("Cy Young", True)
