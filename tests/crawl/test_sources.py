import pytest

from ontocrawl.crawl.inputs.sources import sort_sources
from ontocrawl.errors import OntocrawlError

A, B = "https://a.example/", "https://b.example/x?ids=1,2;3"


@pytest.mark.parametrize(
    ("typed", "seed"),
    [
        ("uni.edu", "https://uni.edu/"),
        ("www.Uni.ac.uk/~ada#cv", "https://www.uni.ac.uk/~ada"),
        ("localhost:8000/x", "http://localhost:8000/x"),
        ("127.0.0.1", "http://127.0.0.1/"),
        (" <HTTP://münchen.example/a b> ", "http://xn--mnchen-3ya.example/a%20b"),
        ("https://ada:secret@a.example/?utm_source=mail", A),
    ],
)
def test_urls_as_they_are_typed(typed, seed):
    assert sort_sources([typed], pytest.fail).seeds == (seed,)


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("missing.warc.gz", "no such file or folder"),
        ("notes.md", "no such file or folder"),
        ("pages/2027", "no such file or folder"),
        ("", "no such file or folder"),
        ("ftp://ada:secret@a.example/", "^ftp://a.example/: only http and https"),
        ("https://a b.example/", "not a well-formed URL"),
    ],
)
def test_what_is_neither_a_file_nor_a_url(source, message):
    with pytest.raises(OntocrawlError, match=message):
        sort_sources([source], pytest.fail)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("seeds.txt", f"# fairs\n\n{A}\n  {B}  # the second\n{A}\n".encode()),
        ("seeds", f"a.example\r{B}\r".encode()),
        ("seeds.txt", f'\ufeff"{A}"\r\n{B}\u00a0\r\n'.encode()),
        ("seeds.txt", f"URL\r\n{A}\r\n{B}\r\n".encode("utf-16")),
        ("seeds.txt", f"- {A}\n2. {B}\n".encode()),
        ("seeds.csv", f'Our fairs;;\nName;Web Site;Note\nCafé;{A};x\n;;\nMill;"{B}";\n'.encode("cp1252")),
        ("seeds.csv", f'name,note,url\nApple,"two\nlines",{A}\nMill,,"{B}"\n'.encode()),
        ("seeds.csv", f'Apple,{A}\nMill,"{B}"\n'.encode()),
        ("seeds.csv", f"{A}\n{B}\n".encode()),
        ("seeds.csv", f"url\n{A}\n{B}\n".encode()),
        ("seeds.tsv", f"{A}\tApple\n{B}\tMill\n".encode()),
    ],
)
def test_lists_of_urls_as_they_are_saved(tmp_path, name, content):
    (path := tmp_path / name).write_bytes(content)
    assert sort_sources([path], pytest.fail).seeds == (A, B)


def test_a_bad_line_is_named_and_the_others_are_kept(tmp_path):
    (path := tmp_path / "seeds.txt").write_text(f"{A}\nhtps//oops\n{B}\n")
    warnings: list[str] = []
    assert sort_sources([path], warnings.append).seeds == (A, B)
    assert warnings == [f'{path}:2: "htps//oops" is not an http(s) URL, and is left out']


@pytest.mark.parametrize(
    "text",
    [f"Apple Fair\n{A}\nHeld on 3 May.\nAll are welcome.\n", f"Apple Fair\nWebsite\n{A}\nOn\n3 May\nat the\nmill\n"],
)
def test_a_text_that_mentions_a_url_is_a_document(tmp_path, text):
    (path := tmp_path / "call.txt").write_text(text)
    sources = sort_sources([path], pytest.fail)
    assert (sources.seeds, sources.paths) == ((), (path,))


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("seeds.txt", b"\n# none yet\n", "is empty"),
        ("seeds.csv", b"name,town\nApple,Ely\n", "has no URLs"),
        ("seeds.xlsx", b"PK\x03\x04", "is damaged, or is no workbook"),
        ("a.warc.gz", b"", "is empty"),
        ("a.warc.gz", b"<html>Not found</html>", "is not a WARC file"),
    ],
)
def test_files_that_give_nothing(tmp_path, name, content, message):
    (path := tmp_path / name).write_bytes(content)
    with pytest.raises(OntocrawlError, match=message):
        sort_sources([path], pytest.fail)
