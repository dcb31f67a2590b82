import json
import re
import signal
import subprocess
from itertools import takewhile

import jsonschema
import pytest
from gathering import COMMAND, ROOT
from loopback import Site
from ruamel.yaml import YAML

from ontocrawl import OntocrawlError
from ontocrawl.domain.loading.files import SHIPPED

BASE = """\
classes:
  fair: {}
concepts:
  fair: [fair]
  opening: [opens]
slots:
  fair.name: {type: title}
  fair.day: {type: date, find: [{labelled: opening}]}
cases:
  headed: {gives: {role: content, class: fair}, headline: {any: fair}}
"""
GIVES = "gives: {role: content, class: fair}"


def edit(path, old, new):
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))


def test_a_new_domain_works_without_warnings(run, fairs):
    assert run("domain", "check", fairs, "--strict").exit_code == 0
    tried = run("domain", "try", fairs / "example.html", "--domain", fairs).stdout
    assert "Verdict: content, fair" in tried
    assert "opens: 2031-05-09" in tried
    assert "1 page: 0 mistakes" in run("eval", "--labels", fairs / "labels.csv", "--domain", fairs).stdout


def test_a_new_domain_overwrites_nothing(run, fairs):
    (fairs / "domain.yaml").write_text("mine")
    with pytest.raises(OntocrawlError, match="has files already"):
        run("domain", "new", fairs)
    assert (fairs / "domain.yaml").read_text() == "mine"


def test_a_folder_with_a_shipped_name_is_called_by_its_path(run):
    assert "--domain ./tourism" in run("domain", "new", "tourism").stderr
    assert "for your folder, write ./tourism" in run("domain", "check", "tourism").stderr
    assert "1 class," in run("domain", "check", "./tourism").stdout


@pytest.mark.parametrize(
    ("old", "new", "line", "words"),
    [
        ("concepts:", "concepts:\n  stall: [booth]", 4, 'no rule uses the concept "stall"'),
        ("any: fair}", "concepts: fair, none: fair}", 10, 'both needs and forbids the concept "fair"'),
        ("any: fair}", "any: fair}, text: {none: fair}", 10, 'forbids every concept of "any"'),
        ("any: fair}", "any: fair, slots: day, lacks: day}", 10, 'both needs and forbids a value of "day"'),
        ("any: fair}", "any: fair}, page: {longer_than: 90, shorter_than: 50}", 10, "no page is shorter"),
        ("any: fair}", "any: fair}, url: {entries: {date: 1}}", 10, '"url" has none'),
        ("any: fair}", "any: fair}, weight: 2", 10, "add up to 2, and a page needs 3"),
        ("role: content, ", "", 10, 'add "role: content"'),
        (
            "cases:",
            f"  fair.hall: {{type: text, find: []}}\ncases:\n  c: {{{GIVES}, top: {{slots: hall}}}}",
            11,
            "no template",
        ),
        ("cases:", f"cases:\n  c: {{{GIVES}}}", 10, "fires on every page"),
        ("labelled: opening", "labelled: opening, weight: 0.5", 8, "gets 0.5 at most"),
        ("labelled: opening", "near: opening, unless: {near: [opening, fair]}", 8, "never holds"),
        ("fair.name", "fair.label", 2, "has no name"),
    ],
)
def test_check_warns_of_rules_that_can_do_nothing(run, tmp_path, old, new, line, words):
    (tmp_path / "d.yaml").write_text(BASE.replace(old, new))
    checked = run("domain", "check", "d.yaml")
    [warning, _] = checked.stdout.splitlines()
    assert warning.startswith(f"warning: d.yaml:{line}: ")
    assert words in warning
    assert (checked.exit_code, run("domain", "check", "d.yaml", "--strict").exit_code) == (0, 1)


def test_an_imports_unused_concepts_are_not_the_authors(run, tmp_path):
    (tmp_path / "words.yaml").write_text("concepts: {stall: [booth]}")
    (tmp_path / "d.yaml").write_text(f"imports: words.yaml\n{BASE}")
    assert "warning" not in run("domain", "check", "d.yaml").stdout


def test_show_prints_the_tree(run, tmp_path):
    text = BASE.replace("  fair: {}", "  fair: {}\n  book_fair: {is_a: fair}\n  art_fair: {is_a: fair}")
    listing = "  fair.listed: {type: title, listed_on: any, find: [{in: heading}]}\ncases:"
    (tmp_path / "d.yaml").write_text(text.replace("cases:", listing) + "topics: {books: , maps: {is_a: books}}")
    assert run("domain", "show", "d.yaml").stdout.splitlines()[:10] == [
        "fair (1 case)",
        "│  .name: title (default templates)",
        "│  .day: date (1 template)",
        "│  .listed: title (listed on any, 1 template)",
        "├─ book_fair (default cases)",
        "└─ art_fair (default cases)",
        "",
        "Topics",
        "  books",
        "  └─ maps",
    ]


def test_the_printed_defaults_can_replace_them(run, fairs, tmp_path):
    def values(domain):
        return re.findall(r"^  \w+: .*", run("domain", "try", fairs / "example.html", "--domain", domain).stdout, re.M)

    (tmp_path / "own.yaml").write_text("imports: fairs\n" + run("domain", "show", fairs, "--defaults").stdout)
    assert "default" not in run("domain", "show", "own.yaml").stdout
    assert values("own.yaml") == values(fairs) != []


def test_the_json_schema_takes_real_files_and_refuses_mistakes(run, fairs):
    validator = jsonschema.Draft7Validator(json.loads(run("domain", "schema").stdout))
    yaml = YAML(typ="safe")
    for path in [fairs / "domain.yaml", *SHIPPED.glob("tourism/*.yaml"), *ROOT.glob("examples/jobs/*.yaml")]:
        validator.validate(yaml.load(path))
    assert validator.is_valid(yaml.load("classes: {a: }\nslots: {a.b: {find: [{in: top}, {in: [top, body]}]}}"))
    for wrong in ("clases: {}", "classes: {a: {abstact: true}}", "slots: {a.b: {find: [{in: bottom}]}}"):
        assert not validator.is_valid(yaml.load(wrong))


def test_try_names_the_condition_that_failed(run, fairs):
    edit(fairs / "example.html", "<th>Dates", "<th>Held")
    edit(fairs / "domain.yaml", "      - {in: top, weight: 1.5}\n", "")
    tried = run("domain", "try", fairs / "example.html", "--domain", fairs).stdout
    assert "Verdict: garbage; content, fair has 2 of the 3 that it needs" in tried
    assert re.search(r'says_when_it_opens: .*\(domain.yaml:\d+\)\n +the text has none of "opens", "opening"', tried)
    assert re.search(r'opens: nothing\n.*\(domain.yaml:\d+\): the page has none of "opens"', tried)
    assert "city: Ghent" in tried


def test_try_shows_the_value_that_nearly_fitted(run, fairs):
    edit(fairs / "domain.yaml", "{labelled: opening, weight: 3}", "{labelled: opening, bold: true, weight: 3}")
    tried = run("domain", "try", fairs / "example.html", "--domain", fairs, "--slot", "opens").stdout
    assert '"9-11 May 2031" fails "bold: true"; its label is "Dates"' in tried
    assert "city" not in tried


def test_try_fetches_once_and_reads_again_on_save(fairs):
    def next_report():
        return "".join(takewhile(lambda line: not line.startswith("Save the domain"), process.stdout))

    site = Site({"/fair": (fairs / "example.html").read_text()})
    command = [*COMMAND, "domain", "try", f"{site.url}/fair", "--domain", fairs, "--watch", "--delay", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True) as process:
        try:
            assert "city: Ghent" in next_report()
            edit(fairs / "domain.yaml", "{type: place}", "{type: plaice}")
            assert 'did you mean "place"?' in next_report()
            edit(fairs / "domain.yaml", "{type: plaice}", "{type: place, take: country}")
            assert "city: BE" in next_report()
        finally:
            process.send_signal(signal.SIGINT)
            site.close()
    assert (process.returncode, site.paths.count("/fair")) == (0, 1)


def test_try_says_why_a_page_is_no_known_document(run, fairs, tmp_path):
    def tried():
        return run("domain", "try", fairs / "example.html", "--domain", "d.yaml").stdout

    (tmp_path / "d.yaml").write_text(
        "classes: {fair: }\nslots: {fair.name: {type: text, find: []}}\n"
        "documents:\n  poster: {gives: {class: fair}, has: main, parts: {head: {select: h1, slot: name}}}"
    )
    assert "poster (d.yaml:4)\n      the page has no element main" in tried()
    edit(tmp_path / "d.yaml", "has: main", "has: table")
    assert "Document: poster\n  head: 1 found" in tried()
    assert "name: Riverside Book Fair" in tried()
