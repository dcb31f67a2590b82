"""Names, formulas and signs in BibTeX."""

import io

import pytest

from ontocrawl.domain import load_domain
from ontocrawl.scholarly.bibtex_export import write_bibtex
from ontocrawl.scholarly.tex import to_tex


def entry_by(*authors):
    row = {"id": "abcdef", "class": "journal_article", "pages": [], "name": "On dreams", "year": 1963}
    write_bibtex(out := io.StringIO(), [row | {"authors": list(authors)}], load_domain(), "publication")
    return out.getvalue()


@pytest.mark.parametrize(
    ("name", "written", "family"),
    [
        ("Martin Luther King, Jr.", "King, Jr., Martin Luther", "king"),
        ("Guy L. Steele Jr", "Steele, Jr, Guy L.", "steele"),
        ("Jan van der Berg III", "van der Berg, III, Jan", "berg"),
        ("Brooks, Jr., Frederick", "Brooks, Jr., Frederick", "brooks"),
        ("Srinivas Rao", "Srinivas Rao", "rao"),
        ("Moss and Fern Consortium", "{Moss and Fern Consortium}", "consortium"),
    ],
)
def test_a_name_is_written_as_bibtex_takes_it_apart(name, written, family):
    entry = entry_by({"id": "1", "name": name})
    assert entry.startswith(f"@article{{{family}1963-") and f"author = {{{written}}}," in entry


def test_authors_whose_names_are_left_out_are_not_given_by_id():
    assert "author" not in entry_by({"id": "f908508e4f7e"})


@pytest.mark.parametrize(
    ("text", "written"),
    [
        ("$k$-means in $O(n \\log n)$ time", "$k$-means in $O(n \\log n)$ time"),
        ("\\(\\ell_1\\) and $x_{α}^2$", "$\\ell_1$ and $x_{{\\alpha}}^2$"),
        ("α-helices ≤ 5 m²", "{$\\alpha$}-helices {$\\leq$} 5 m{${}^2$}"),
        ("From $5 to $10, or $3-$4", "From \\$5 to \\$10, or \\$3-\\$4"),
        ("Η γλώσσα", "Η γλώσσα"),
        ("$\\input x$", "\\$\\textbackslash{}input x\\$"),
        ("$a}$ 5%", "\\$a\\textbraceright{}\\$ 5\\%"),
    ],
)
def test_formulas_stay_formulas_and_all_else_stays_text(text, written):
    assert to_tex(text) == written
