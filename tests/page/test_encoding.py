import codecs

import pytest

from ontocrawl.page import parse

FRENCH = "Les actes de la conférence seront publiés à Besançon, après révision."
RUSSIAN = "Приглашаем вас принять участие в работе конференции по изучению садовых улиток."
JAPANESE = "かたつむりの研究に関する論文を募集しています。締め切りは五月一日です。"


@pytest.mark.parametrize(
    ("body", "content_type", "text"),
    [
        pytest.param(codecs.BOM_UTF8 + FRENCH.encode(), "text/html; charset=koi8-r", FRENCH, id="BOM over header"),
        pytest.param(FRENCH.encode("utf-16"), "text/html", FRENCH, id="UTF-16"),
        pytest.param(FRENCH.encode("utf-16-le"), "text/plain; charset=utf-16le", FRENCH, id="UTF-16 without BOM"),
        pytest.param(
            b"<meta charset=utf-8>" + RUSSIAN.encode("koi8-r"), 'text/html; charset="KOI8-R"', RUSSIAN, id="header"
        ),
        pytest.param(b"<meta charset=koi8-r>" + RUSSIAN.encode("koi8-r"), "text/html", RUSSIAN, id="meta"),
        pytest.param(b" " * 2000 + b"<meta charset=iso-8859-7>\xe1", "text/html", "α", id="late meta"),
        pytest.param(b"\x93a\x94", "text/html; charset=iso-8859-1", "“a”", id="Latin-1 means windows-1252"),
        pytest.param(FRENCH.encode(), "text/html; charset=nonsense", FRENCH, id="unknown label"),
        pytest.param(FRENCH.encode("cp1252"), "text/html", FRENCH, id="detected western"),
        pytest.param(RUSSIAN.encode("cp1251"), "text/html", RUSSIAN, id="detected Cyrillic"),
        pytest.param(JAPANESE.encode("shift_jis"), "text/html", JAPANESE, id="detected Japanese"),
        pytest.param(b'<?xml version="1.0" encoding="iso-8859-7"?><a>\xe1</a>', "text/xml", "α", id="XML"),
        pytest.param("<meta charset=koi8-r> é".encode(), "text/plain", "<meta charset=koi8-r> é", id="text"),
        pytest.param(b"a\xffb", "text/html; charset=utf-8", "a\ufffdb", id="bad byte"),
    ],
)
def test_encoding(body, content_type, text):
    assert parse(body, "https://snails.example/", content_type).text == text


def test_a_string_is_not_decoded_again():
    assert parse("<meta charset=koi8-r>é", "https://snails.example/").text == "é"
