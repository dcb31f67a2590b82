import pytest

from ontocrawl import OntocrawlError
from ontocrawl.domain import DomainError, load_domain
from ontocrawl.domain.loading.compiling import read_domain

WRAPPED = "classes: {a: {}}\nslots:\n  a.b: {type: text, find: [{wrapper: %s}]}\n"
WRAPPER = "format: 1\nfields: {b: {rules: []}}\n"


def aliases(first, later):
    levels = (f"  a{n + 1}: &a{n + 1} {later % ', '.join([f'*a{n}'] * 9)}\n" for n in range(12))
    return f"concepts:\n  a0: &a0 {first}\n" + "".join(levels)


def refusal(folder, text=None):
    if text is not None:
        (folder / "d.yaml").write_text(text)
    with pytest.raises(OntocrawlError) as raised:
        load_domain(folder)
    return str(raised.value).splitlines()[0].removeprefix(f"{folder}/")


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (aliases("[x]", "[%s]"), "d.yaml:8: too large with its aliases spelled out"),
        (aliases("{x: y}", "{<<: [%s]}"), "too large with its aliases spelled out"),
        (f"concepts:\n  a: &a {'x' * 9000}\n  b: [{'*a, ' * 900}]", "d.yaml:3: too large with its aliases"),
        ("classes: &a\n  b: *a\n", "d.yaml:1: an alias is used in itself"),
        ("classes:\n" + "- " * 5000 + "x", "d.yaml:2: nested more than 30 deep"),
        ("#" * (2**20 + 1), "larger than 1 MiB"),
        ("classes:\n  a: !!python/name:os.getcwd\n", "d.yaml:2: tags are not allowed"),
        ("classes:\n  a: {is_a: b}\n  b: {is_a: a}\n", 'd.yaml:2: "a" is its own ancestor'),
        ("topics:\n  a: {is_a: b}\n  b: {is_a: a}\n", 'd.yaml:2: "a" is its own ancestor'),
        ("\nimports: .\n", 'd.yaml:2: "." imports this domain in turn'),
        (WRAPPED.replace("wrapper: %s", "pattern: '((a{99}){99}){99}'"), "d.yaml:3: bad pattern"),
        (WRAPPED.replace("wrapper: %s", 'pattern: "\\ud800"'), "d.yaml:3: an escape stands for no character"),
        (WRAPPED.replace("wrapper: %s", 'pattern: "\\d"'), "put a pattern in single quotes"),
        ("concepts:\n  a: [x, y\n  b: [z]\n", "close the bracket or quote on line 2"),
        ("classes:\n  a: {slots: {}}\n", "move it to the left margin"),
        ("classes: {a: }\nslots: {a.b: {type: string}}\n", 'did you mean "text"?'),
        ("classes: {a: }\nslots: {a.b: {type: text, listed_on: lsit}}\n", 'did you mean "list"?'),
        ("classes: {a: {show: b}}\nslots: {a.b: {type: text, listed_on: any}}\n", 'd.yaml:1: unknown slot "b"'),
        ('classes: {a: {"\\e[2J": 1}}\n', 'unknown key " [2J"'),
    ],
    ids=range(19),
)
def test_a_bad_file_is_refused_with_its_line(tmp_path, text, words):
    assert words in refusal(tmp_path, text)


def test_a_domain_reads_nothing_outside_its_folder(tmp_path):
    folder = tmp_path / "domain"
    folder.mkdir()
    (tmp_path / "outside.yaml").write_text(WRAPPER)
    (folder / "link.txt").symlink_to(tmp_path / "outside.yaml")
    for name in ("../outside.yaml", tmp_path / "outside.yaml", "link.txt"):
        assert refusal(folder, WRAPPED % name).startswith(f'd.yaml:3: "{name}" leads out of the domain\'s folder')
    (folder / "inside.yaml").write_text(WRAPPER)
    (folder / "d.yaml").write_text(WRAPPED % "inside.yaml")
    assert load_domain(folder).spec.wrappers == {"inside.yaml": WRAPPER}
    (folder / "more.yaml").symlink_to(tmp_path / "outside.yaml")
    assert refusal(folder).startswith('more.yaml:1: "more.yaml" leads out')


def test_only_a_domain_can_be_imported(tmp_path):
    (tmp_path / "notes.txt").write_text("secret: words")
    assert refusal(tmp_path, "imports: notes.txt") == 'd.yaml:1: "notes.txt" is neither a folder nor a .yaml file'


def test_text_pasted_from_a_web_page_is_read(tmp_path):
    (tmp_path / "d.yaml").write_text("concepts:\r\xa0\xa0day:\xa0[2031-05-09]\r")
    assert load_domain(tmp_path).spec.concepts == {"day": ("2031-05-09",)}


@pytest.mark.filterwarnings("error")
def test_an_anchor_may_be_defined_again(tmp_path):
    (tmp_path / "d.yaml").write_text("classes: {fair: &a {}, expo: &a {is_a: fair}, show: *a}")
    assert read_domain(tmp_path).spec.classes["show"].is_a == "fair"


@pytest.mark.parametrize("key", ["count", "entries"])
@pytest.mark.parametrize("least", [-1, 10**30])
def test_a_count_is_one_that_a_page_could_reach(tmp_path, key, least):
    case = f"{{gives: {{role: content, class: fair}}, text: {{{key}: {{date: {least}}}}}}}"
    (tmp_path / "d.yaml").write_text(f"classes: {{fair: {{}}}}\ncases: {{dated: {case}}}")
    with pytest.raises(DomainError, match=r"d\.yaml:2: .*than or equal to"):
        read_domain(tmp_path)
