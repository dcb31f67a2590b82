"""A domain's words by language: their files, and which of them apply to a text."""

import pytest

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
