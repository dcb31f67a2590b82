"""A domain's words by language: their files, and which of them apply to a text."""

import pytest
from in_process import run

import ontocrawl
from ontocrawl.domain import load_domain
from ontocrawl.domain.loading.compiling import compile_domain
from ontocrawl.domain.model import DomainSource
from ontocrawl.domain.problems import DomainError
from ontocrawl.text.folding import fold

DOMAIN = """
classes: {job: {}}
concepts: {intern: [internship], teacher: [teacher], meeting: [meeting], phd_student: [phd student]}
slots: {job.name: {type: title}}
"""


@pytest.fixture
def domain_with(tmp_path):
    def make(**files):
        (tmp_path / "words").mkdir(exist_ok=True)
        (tmp_path / "domain.yaml").write_text(DOMAIN)
        for name, text in files.items():
            (tmp_path / "words" / f"{name}.txt").write_bytes(text if isinstance(text, bytes) else text.encode())
        return load_domain(tmp_path)

    return make


def found(domain, text, language=""):
    spans = domain.languages.matcher_for(fold(text), language).match(text).spans
    return {concept: [text[start:end] for start, end in own] for concept, own in spans.items()}


def test_a_word_has_optional_letters_choices_and_open_ends(domain_with):
    domain = domain_with(es="teacher: profesor(a|es),\n  catedrátic[o|a] de número", de="meeting: *tagung, treff*")
    assert found(domain, "Profesores y catedratica de numero") == {"teacher": ["Profesores", "catedratica de numero"]}
    assert found(domain, "Jahrestagung und Treffen", "de-AT") == {"meeting": ["Jahrestagung", "Treffen"]}


def test_a_false_friend_counts_only_on_pages_in_its_language(domain_with):
    domain = domain_with(fr="intern: stage, stagiaire\nteacher: enseignant")
    english = "The first stage of the project brings together people from several countries."
    assert found(domain, english) == found(domain, english, "fr") == {}
    assert found(domain, f"{english} Enseignant", "fr") == {"teacher": ["Enseignant"]}
    assert found(domain, "Stage chez un enseignant", "en") == {"intern": ["Stage"], "teacher": ["enseignant"]}


def test_words_without_spaces_match_anywhere_but_in_their_exceptions(domain_with):
    domain = domain_with(
        zh="phd_student：博士生，！博士生导师\nteacher：教授、助教", ja="intern: 助教", ko="phd_student: 박사 과정"
    )
    assert found(domain, "教　授，博士生导师，指导博士生3名") == {"teacher": ["教　授"], "phd_student": ["博士生"]}
    assert found(domain, "助教のmeetingです") == {"intern": ["助教"], "meeting": ["meeting"]}
    assert found(domain, "박사과정을 마친") == {"phd_student": ["박사과정"]}


@pytest.mark.parametrize(
    "saved",
    [
        "\ufeff# Español\r\n\r\nPhD Student : doctorando ; tesista;\r\n".encode(),
        "phd_student\tdoctorando\ttesista\t\t\r\n\t\t\t\r\n".encode("utf-16"),
        b'phd_student\t"doctorando, tesista"\n',
        b"phd_student: [doctorando, tesista]  # as in YAML\n",
        b"phd_student = doctorando,\ntesista\nteacher:\n",
        b"phd_student:\n\tdoctorando\nphd_student: tesista",
    ],
)
def test_files_are_read_as_editors_and_spreadsheets_save_them(domain_with, saved):
    assert domain_with(es_MX=saved).spec.words == {"es": {"phd_student": ("doctorando", "tesista")}}


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("es", "\ntaecher: profesor", 'es.txt:2: unknown concept "taecher"; did you mean "teacher"?'),
        ("es", "teacher: profesor\nmeeting reunión", 'es.txt:2: expected "concept: word, word"'),
        ("es", "teacher: profesor(a, docente", 'es.txt:1: "profesor(a" has a stray bracket'),
        ("es", "teacher: (docente)", "needs a letter or digit outside"),
        ("es", "teacher: a" + "(b|c)" * 40, "more than 500 spellings"),
        ("Spanish", "teacher: profesor", '"Spanish" is no language code; write "es"'),
        ("jp", "teacher: 先生", '"jp" is no language code'),
    ],
)
def test_a_fault_is_reported_with_its_line_and_fix(domain_with, name, text, message):
    with pytest.raises(DomainError) as error:
        domain_with(**{name: text})
    assert message in str(error.value)


def test_a_domain_adds_to_imported_words_and_takes_some_back_and_is_stored_with_them(domain_with, tmp_path):
    domain_with(es="teacher: profesor, maestro")
    (own := tmp_path / "own" / "words").mkdir(parents=True)
    (own.parent / "domain.yaml").write_text("imports: [..]")
    (own / "es.txt").write_text("teacher: docente, !maestro")
    stored = compile_domain(DomainSource.from_json(load_domain(own.parent).source.to_json()))
    assert found(stored, "profesor, maestro y docente") == {"teacher": ["profesor", "docente"]}


def test_traditional_and_simplified_chinese_match_each_other(domain_with):
    domain = domain_with(zh="teacher: 教师\nmeeting: 研討會")
    assert found(domain, "教師，研讨会") == {"teacher": ["教師"], "meeting": ["研讨会"]}


def test_a_translator_is_told_what_a_language_lacks_and_fills_it_in(domain_with, tmp_path):
    domain_with(nl="teacher: docent\nintern: -")
    assert "nl has no words for 2 of 4 concepts: meeting, phd_student" in run("domain", "check", tmp_path).stdout
    form = run("domain", "words", tmp_path, "nl").stdout
    assert "# phd student\nphd_student:\n" in form
    assert "teacher:" not in form
    filled = form.replace("\nmeeting:", "\nmeeting: bijeenkomst").replace(
        "\nphd_student:", "\nphd_student: promovendus"
    )
    assert found(domain_with(nl_BE=filled), "Bijeenkomst met docent") == {
        "meeting": ["Bijeenkomst"],
        "teacher": ["docent"],
    }
    assert "note:" not in run("domain", "check", tmp_path).stdout


def test_a_slot_without_rules_takes_its_concepts_words_as_labels(tmp_path):
    (tmp_path / "words").mkdir()
    (tmp_path / "words" / "fi.txt").write_text("keeper: hoitaja")
    (tmp_path / "domain.yaml").write_text(
        "classes: {hut: {}}\nconcepts: {keeper: [warden]}\nslots: {hut.name: {type: title}, hut.keeper: {type: text}}"
    )
    page = "<html lang=fi><h1>Tunturimaja</h1><p>Omistaja: Metsähallitus</p><p>Hoitaja: Lapin retkeilyseura</p>"
    assert ontocrawl.extract(page, tmp_path)[0].value["keeper"] == "Lapin retkeilyseura"
