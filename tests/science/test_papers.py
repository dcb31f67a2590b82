"""Papers as the common kinds of site present them."""

import pytest
from gathering import Gathered, names
from page.pdfs import PROSE, line, paragraph, pdf

TITLE = "How Garden Snails Find Their Way Home"
AUTHORS = ["Ada Quill", "Boris Reed"]
ABSTRACT = f"<h2>Abstract</h2><p>{PROSE}</p>"
MENU = '<nav><a href="/">Home</a> <a href="/publications/">Publications</a> <a href="/talks/">Talks</a></nav>'
OTHERS = "".join(f'<li><a href="/publication/{n}/">Slugs at the Annual Meeting of 201{n}</a></li>' for n in range(9))


def html(body: str, title: str = f"{TITLE} | Snail Lab", **meta: list[str]) -> str:
    tags = "".join(f'<meta name="{name}" content="{value}">' for name, values in meta.items() for value in values)
    return f"<html><head><title>{title}</title>{tags}</head><body>{MENU}{body}</body></html>"


def thing(cls: str, authors: list[str] = AUTHORS, affiliations: tuple[str, ...] = (), name: str = TITLE) -> dict:
    return {"class": cls, "name": name, "authors": authors, "affiliations": list(affiliations), "year": 2024}


PAGES = {
    "sidebar.example/publication/snails/": (
        html(
            f"<aside><ul>{OTHERS * 3}</ul></aside><main><h1>{TITLE}</h1><div><span>Feb 7, 2024</span> ·"
            "<div>Ada Quill</div>,<div>Zhuoxi Qelvar</div>,<div>Boris Reed</div></div><div>PDF Cite</div>"
            f"{ABSTRACT}<div>Type</div><div>Journal article</div><div>Publication</div><div>Sci. Rep.</div></main>"
        ),
        thing("journal_article", ["Ada Quill", "Zhuoxi Qelvar", "Boris Reed"]),
    ),
    "recommended.example/publication/2024-05-01-snails": (
        html(
            f"<h1>{TITLE}</h1><p>Published in <i>Gastropoda</i>, 2024</p><p>{PROSE}</p><p><a href=a.pdf>Download paper"
            f'</a></p><p>Recommended citation: Quill, A. and Reed, B. (2024). "{TITLE}." Gastropoda, 12(3), 45-67.</p>'
        ),
        thing("journal_article", ["A. Quill", "B. Reed"]),
    ),
    "labelled.example/work/2024/snails.html": (
        html(
            f"<h1>{TITLE}</h1><div>Authors</div><p>Ada Quill</p><p>Rui Pedro de Sousa Lima</p><div>Published</div>"
            f"<p>May 1, 2024</p><p>{PROSE}</p><pre>@article{{k, title = {{{TITLE}}}, date = {{2024-05}},"
            " journaltitle = {Gastropoda},"
            " author = {Quill, Ada and family=Sousa Lima, given=Rui Pedro, prefix=de}}</pre>"
        ),
        thing("journal_article", ["Ada Quill", "Rui Pedro de Sousa Lima"]),
    ),
    "front.example/": (
        html(
            f"<h2>{TITLE}</h2><p>Ada Quill · Boris Reed</p><p>Lakeside University</p><h3>Results</h3><p>{PROSE}</p>"
            f"<pre>@inproceedings{{k, title={{{TITLE}}}, booktitle={{Conference on Gardens}}, year={{2024}}}}\n"
            "@article{l, title={Slugs Compared}, author={Stroud, Clara}, journal={Gastropoda}, year={2019}}</pre>",
            "Snails",
        ),
        thing("conference_article", affiliations=("Lakeside University",)),
    ),
    "project.example/": (
        html(
            f"<h1>{TITLE}</h1><h3>SNAILS 2024 (Oral)</h3><p>Ada Quill<sup>1</sup>, Boris Reed<sup>2</sup></p>"
            "<p><sup>1</sup>Lakeside University, <sup>2</sup>Helix Robotics</p><p><sup>*</sup>Equal contribution</p>"
            f"<p><a href=a.pdf>Paper</a> <a href=c>Code</a></p>{ABSTRACT}",
            TITLE,
        ),
        thing("conference_article", affiliations=("Lakeside University", "Helix Robotics")),
    ),
    "short.example/publication/mind/": (
        html(
            f"<h1>Mind the Snail</h1><p>Ada Quill, Boris Reed</p><p>Gastropoda 2024 Nov;19(6):1082-8</p>{ABSTRACT}",
            "Mind the Snail | Snail Lab",
        ),
        thing("journal_article", name="Mind the Snail"),
    ),
    "journal.example/index.php/snails/article/view/12": (
        html(
            f"<h1>{TITLE}</h1><h2>Authors</h2><p>Ada Quill</p><p>Lakeside University</p><p>Boris Reed</p>{ABSTRACT}",
            citation_title=[TITLE],
            citation_author=AUTHORS,
            citation_author_institution=["Lakeside University"],
            citation_date=["2024/05/01"],
            citation_journal_title=["Gastropoda"],
        ),
        thing("journal_article", affiliations=("Lakeside University",)),
    ),
    "repository.example/handle/123/45": (
        html(
            f"<h2>{TITLE}</h2><h5>Author</h5><p>Quill, Ada</p>{ABSTRACT}",
            **{"citation_title": [TITLE], "DC.creator": ["Quill, Ada"], "DCTERMS.issued": ["2024"]},
            **{"DC.date": ["2025-01-09T10:00:00Z"], "citation_dissertation_institution": ["Lakeside University"]},
        ),
        thing("thesis", ["Ada Quill"], ("Lakeside University",)),
    ),
    "commons.example/biology/7/": (
        html(
            f"<h1>{TITLE}</h1>{ABSTRACT}",
            bepress_citation_title=[TITLE],
            bepress_citation_author=["Quill, Ada", "Reed, Boris"],
            bepress_citation_date=["2024"],
            bepress_citation_journal_title=["Gastropoda"],
        ),
        thing("journal_article"),
    ),
    "blog.example/wp-content/uploads/2026/01/caracoles.pdf": (
        pdf(
            line("Caracol 2024;30:170-7", 40, 8)
            + line("El camino de los caracoles", 90, 17)
            + line("Ada Quill y Boris Reed", 130, 12)
            + paragraph(PROSE * 4, 200),
            *[paragraph(PROSE * 8, 100)] * 2,
        ),
        thing("journal_article", name="El camino de los caracoles"),
    ),
}


@pytest.mark.parametrize("address", PAGES)
def test_a_paper_s_page(tmp_path, address):
    body, expected = PAGES[address]
    (paper,) = Gathered(tmp_path).add({f"https://{address}": body}).presented("publication")
    found = paper | {"authors": names(paper["authors"])}
    assert {slot: found[slot] for slot in expected} == expected
