import os
import shutil

import pytest

from ontocrawl.page import UnreadablePage, UnsupportedFormat, parse
from ontocrawl.page.pdf import parse_postscript

URL = "https://snails.example/paper.ps"
PAPER = b"""%!PS
/Helvetica findfont 20 scalefont setfont 72 700 moveto (How Snails Find Home) show
/Helvetica findfont 10 scalefont setfont 72 660 moveto (They follow their own trails, as a rule.) show showpage"""


@pytest.fixture
def ghostscript():
    if not shutil.which("gs"):
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)("needs Ghostscript: apt install ghostscript")


def test_postscript_is_read_like_a_pdf(ghostscript):
    page = parse(PAPER, URL, "application/octet-stream")
    assert (page.format, page.title) == ("postscript", "How Snails Find Home")
    assert page.blocks[-1].text == "They follow their own trails, as a rule."


def test_broken_postscript_is_refused(ghostscript):
    with pytest.raises(UnreadablePage, match="broken PostScript"):
        parse(b"%!PS\nnosuchoperator", URL, "application/postscript")


def test_an_endless_program_is_stopped(ghostscript):
    with pytest.raises(UnreadablePage, match="ran for more than"):
        parse_postscript(b"%!PS\n{} loop", URL, seconds=0.3)


def test_without_ghostscript_the_message_says_what_to_install(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(UnsupportedFormat, match="install Ghostscript"):
        parse(PAPER, URL, "application/postscript")
