import re

import pytest
from gathering import ROOT, domain_from

from ontocrawl import OntocrawlError
from ontocrawl.domain import DomainSource, compile_domain, load_domain, schema

GOOD = """\
classes:
  fair: {}
concepts:
  opening: [opens, doors open]
slots:
  fair.day:
    type: date
    find: [{labelled: opening}]
"""


def problems(folder, text):
    with pytest.raises(OntocrawlError) as raised:
        domain_from(folder, text)
    return [line.removeprefix(f"{folder}/") for line in str(raised.value).splitlines()]


def test_all_problems_come_at_once_with_file_line_and_fix(tmp_path):
    text = GOOD.replace("labelled: opening", "labelled: openning").replace("fair: {}", "fair: {abstact: true}")
    found = problems(tmp_path, text + "  fair.town: {type: plase}\n")
    assert len(found) == 3
    assert re.match(r'domain.yaml:2: unknown key "abstact".*"abstract"', found[0])
    assert found[1] == 'domain.yaml:8: unknown concept "openning"; did you mean "opening"?'
    assert re.match(r'domain.yaml:9: .*"plase".*"place"', found[2])


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("classes:\n\tfair: {}\n", "indent with spaces"),
        ("format: 99\n", "newer ontocrawl"),
        ("klasses: {}\n", 'did you mean "classes"'),
        ("imports: [scienze]\n", 'did you mean "science"'),
        ("classes: {a: {is_a: b}, b: {is_a: a}}\n", "its own ancestor"),
        (GOOD + "  fair.x: {from: y}\n  fair.y: {from: x}\n", "depends on itself"),
        (GOOD + "  fair.x: {type: text, find: [{pattern: '(?<=a)b'}]}\n", "RE2"),
        (GOOD + "  fair.x: {type: text, find: [{wrapper: none.yaml}]}\n", "none.yaml"),
        (GOOD + "  fair.x: {type: text}\n  fair.y: {type: date, completed_by: x}\n", "a date or a year"),
        (GOOD + "  fair.x: {from: day}\n  fair.y: {from: x}\n", "a value type of its own"),
        (GOOD + "  fair.x: {type: fair, named_by: day}\n", "can't name a related thing"),
        (GOOD + "  fair.x: {type: text, find: [{metadata: a, bold: true}]}\n", "does not apply to metadata"),
        (GOOD.replace("fair: {}", "fair: {identified_by: [[]]}"), "at least one slot"),
        ("# nothing yet\n", "is empty"),
        (GOOD + "  fair.id: {type: text}\n", "SLOT is none of"),
    ],
)
def test_faults_are_named(tmp_path, text, words):
    assert words in problems(tmp_path, text)[0]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_as_an_editor_saves_it(tmp_path, encoding):
    clean = domain_from(tmp_path, GOOD).source.spec
    (tmp_path / "domain.yaml").write_bytes(GOOD.replace("\n", "\r\n").encode(encoding))
    assert load_domain(tmp_path).source.spec == clean


def test_an_import_is_overridden_key_by_key(tmp_path):
    domain = domain_from(tmp_path, "imports: [science]\nslots:\n  event.deadline: {least: 9}\n")
    deadline = domain.slots("workshop")["deadline"]
    assert (deadline.rules.least, deadline.type) == (9, "date")


def test_a_domain_survives_being_stored():
    domain = load_domain("science", ["events"])
    again = compile_domain(DomainSource.from_json(domain.source.to_json()))
    assert list(again.agents) == ["events"]
    assert again.spec == domain.spec


def test_concepts_match_whole_words_in_any_case_and_plural(tmp_path):
    matcher = domain_from(tmp_path, "concepts: {fair: [trade fair, exhibit*, Café]}").languages
    assert [bool(matcher.match(text).spans) for text in ("TRADE-FAIRS", "exhibition", "cafe", "trade fairy")] == [
        True,
        True,
        True,
        False,
    ]


def test_science_has_the_papers_classes():
    domain = load_domain()
    concrete = {cls: [c for c in domain.subclasses(cls) if not domain.classes[c].abstract] for cls in domain.classes}
    assert (len(concrete["event"]), len(concrete["publication"])) == (8, 10)
    assert sum(not slot.rules.internal for slot in domain.slots("workshop").values()) >= 21


def test_every_key_of_the_language_is_documented():
    manual = (ROOT / "docs" / "domains.md").read_text(encoding="utf-8")
    entries = [entry for entry in vars(schema).values() if isinstance(entry, type) and issubclass(entry, schema.Entry)]
    keys = {field.alias or name for entry in entries for name, field in entry.model_fields.items()}
    keys -= {"wrappers", "models", "slot_models", "words"}  # the texts of files, which no user writes
    assert {key for key in keys if f"`{key}`" not in manual} == set()
