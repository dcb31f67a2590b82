from itertools import product

import pytest
from page.pdfs import PROSE, line, paragraph, pdf, sideways

from ontocrawl.page import parse
from ontocrawl.scholarly.front_matter import PARTS, front_matter

TITLE = "How Garden Snails Find Their Way Home"
HEADING = line(TITLE, 90, 17, bold=True)
BODY = (
    line("Abstract", 300, 12, bold=True)
    + paragraph(PROSE, 320)
    + line("1 Introduction", 400, 12, bold=True)
    + paragraph(f"{PROSE} {PROSE}", 420)
)
BYLINE = line("Ada Quill and Boris Reed", 130, 12)


def parts(body: bytes | str, content_type: str = "application/pdf") -> dict[str, list[str]]:
    page = parse(body, "https://snails.example/paper", content_type)
    spans = front_matter(page)
    return {part: [" ".join(page.text[start:end].split()) for start, end in spans[part]] for part in PARTS}


def paper(front: str, *further: str) -> dict[str, list[str]]:
    return parts(pdf(HEADING + front + BODY, *further))


def rows(top: float, size: float, *texts: str, left: float = 72) -> str:
    return "".join(line(text, top + 1.6 * size * number, size, left) for number, text in enumerate(texts))


def test_a_byline_of_hundreds_of_authors_is_read_whole():
    authors = [f"Ada Quil{''.join(letters)}" for letters in product("aeioukl", repeat=3)]
    assert parts(f"{TITLE}\n\n{', '.join(authors)}\n\nAbstract\n\n{PROSE}", "text/plain")["authors"] == authors


def test_a_paper_with_marked_affiliations():
    addresses = ("^1^Department of Zoology, Lakeside University, College Park, MD", "^2^Helix Robotics, Lyon, France")
    front = line("Ada Quill^1,*^, Boris van der Reed^2^ and Zhuoxi Qelvar^1^", 130, 12)
    assert paper(front + rows(150, 10, *addresses, "ada@lakeside.example")) == {
        "title": [TITLE],
        "authors": ["Ada Quill", "Boris van der Reed", "Zhuoxi Qelvar"],
        "affiliations": ["Lakeside University", "Helix Robotics"],
        "abstract": [PROSE],
        "email": ["ada@lakeside.example"],
        "note": [],
        "venue": [],
        "issue": [],
        "year": [],
        "references": [],
    }


def test_a_grid_of_authors_in_one_font():
    found = paper(
        rows(130, 11, "Ada Quill", "Lakeside University") + rows(130, 11, "Tzovi Qelvar", "UC Merced", left=350)
    )
    assert found["authors"] == ["Ada Quill", "Tzovi Qelvar"]
    assert found["affiliations"] == ["Lakeside University", "UC Merced"]


def test_a_figure_s_labels_and_the_authors_roles_are_no_affiliations():
    addresses = rows(148, 10, "Helix Robotics", "ada@helix.example", "^*^Project Lead")
    figure = line("Ground Truth", 220, 9) + line("Figure 1: Trails at Hillside University.", 270, 9)
    assert paper(BYLINE + addresses + figure)["affiliations"] == ["Helix Robotics"]


def test_a_name_broken_over_two_lines():
    front = line("Ada Quill, Boris Reed, Senior Member, IEEE, and Clara", 130, 12) + line("Stroud", 144, 12, left=200)
    assert paper(front)["authors"] == ["Ada Quill", "Boris Reed", "Clara Stroud"]


def test_names_in_capitals_before_their_institutions():
    found = paper(rows(130, 10, "ADA QUILL, Lakeside University, France", "BORIS REED, Helix Robotics, USA"))
    assert found["authors"] == ["ADA QUILL", "BORIS REED"]
    assert found["affiliations"] == ["Lakeside University", "Helix Robotics"]


@pytest.mark.parametrize(
    "footnotes",
    [
        ["^*^Equal contribution ^1^Lakeside University, Lyon, France ^2^Helix Robotics. Correspondence to: Ada Quill."],
        [
            "This work was supported by the Hillside University Fund.",
            "A. Quill is with the Department of Zoology, Lakeside University, Lyon, France.",
            "B. Reed is with Helix Robotics, Austin, TX 78701 USA (e-mail: boris@helix.example).",
        ],
    ],
)
def test_affiliations_in_footnotes(footnotes):
    found = parts(pdf(HEADING + BYLINE + BODY + rows(680, 8, *footnotes)))
    assert found["affiliations"] == ["Lakeside University", "Helix Robotics"]


def test_affiliations_after_the_references():
    entry = "[1] C. Stroud. Shells. Hillside University Press, 2020."
    last = rows(
        200, 9, "References", entry, "Department of Zoology, Lakeside University", "Email: ada@lakeside.example"
    )
    assert paper(BYLINE, last)["affiliations"] == ["Lakeside University"]


def test_a_cover_sheet_is_skipped():
    cover = line("Lakeside Research Repository", 90, 24) + rows(200, 10, "To cite this version:", "Terms of use apply.")
    found = parts(pdf(cover, HEADING + BYLINE + BODY))
    assert (found["title"], found["authors"]) == ([TITLE], ["Ada Quill", "Boris Reed"])


def test_a_journal_s_masthead_is_no_title():
    masthead = line("Contents lists available at the publisher", 25, 8) + line("Molluscs and Gardens", 45, 19)
    found = parts(pdf(masthead + line("journal homepage: www.molluscs.example", 60, 8) + HEADING + BYLINE + BODY))
    assert (found["title"], found["authors"]) == ([TITLE], ["Ada Quill", "Boris Reed"])


def test_a_sidebar_that_is_drawn_first_does_not_hide_the_title():
    found = parts(pdf(paragraph(PROSE, 550, 7, left=10, letters=40) + HEADING + BYLINE + BODY))
    assert (found["title"], found["authors"]) == ([TITLE], ["Ada Quill", "Boris Reed"])


def test_a_thesis_has_one_author_and_one_university():
    front = (
        line("Lakeside University", 100, 20)
        + line("Master Thesis", 160, 16)
        + line(TITLE, 240, 20, bold=True)
        + line("Author:", 340, 12)
        + line("Supervisor:", 340, 12, left=400)
        + line("Ada Quill", 356, 12)
        + line("Prof. Boris Reed", 356, 12, left=400)
        + line("Examiner: Clara Stroud, Hillside University", 420, 12)
        + line("June 2027", 500, 12)
    )
    found = parts(pdf(front, BODY))
    assert (found["title"], found["authors"], found["affiliations"]) == (
        [TITLE],
        ["Ada Quill"],
        ["Lakeside University"],
    )
    assert {"Master Thesis", "June 2027"} <= set(found["note"])
    assert found["abstract"] == [PROSE]


def test_notes_say_where_and_when():
    header, stamp = "Published as a conference paper at SNAIL 2027", "arXiv:2701.00001v1 [q-bio] 4 Jan 2027"
    foot = ("Figure 1: A snail in 2019.", "Supported by a grant of 2021.", "© 2027 The Authors. doi:10.1000/snail.1")
    running = "Snail Letters 12 (2027)"
    first = line(header, 40, 9) + HEADING + BYLINE + BODY + rows(690, 8, *foot) + sideways(stamp)
    found = parts(pdf(first, line(running, 40, 8) + paragraph(PROSE, 200)))
    assert found["note"] == [header, foot[2], stamp, running]


@pytest.mark.parametrize(
    ("note", "venue", "year", "is_journal"),
    [
        ("Snail Letters B 716 (2027) 1-29", "Snail Letters B", "2027", True),
        ("SNAIL REVIEW E 84, 010103(R) (2027)", "SNAIL REVIEW E", "2027", True),
        ("Eur. Snail J. C (2027) 80:123", "Eur. Snail J. C", "2027", True),
        ("Molluscs 2027, 20, 1234", "Molluscs", "2027", True),
        ("Garden Economics Review 2027, 110(3): 1-30", "Garden Economics Review", "2027", True),
        ("Gastropoda, Vol. 88, No. 2 (March, 2027), 1-30", "Gastropoda", "2027", True),
        ("A. Quill et al. / Snail Letters 12 (2027) 45-67", "Snail Letters", "2027", True),
        ("Caracol, v. 17, n. 50, p. 201-215, 2027. ISSN 1999-0001", "Caracol", "2027", True),
        ("Received 3 May 2025; revised 9 June 2026; published 1 March 2027", None, "2027", True),
        ("SNAIL '27, May 3-5, 2027, Lyon, France", "SNAIL '27", "2027", False),
        ("C. Stroud (Ed.): SNAIL 2027, LNCS 3500, pp. 569-584, 2027.", "SNAIL 2027", "2027", False),
        ("Proceedings of the Garden Conference, vol. 2, 2027", None, "2027", False),
        ("First draft: May 2025. This version: June 2027", None, "2027", False),
        ("Downloaded from the library of a university on 3 May 2029", None, None, False),
    ],
)
def test_the_imprint_gives_venue_and_year(note, venue, year, is_journal):
    found = parts(pdf(line(note, 40, 8) + HEADING + BYLINE + BODY))
    assert (found["venue"], found["year"]) == ([venue] if venue else [], [year] if year else [])
    assert bool(found["issue"]) == is_journal


def test_the_issue_s_year_beats_that_of_the_copyright():
    first = line("Snail Letters 12 (2027) 45-67", 40, 8) + HEADING + BYLINE + BODY + line("© 2026 The Authors", 700, 8)
    assert parts(pdf(first))["year"] == ["2027"]


def test_a_stamp_on_every_page_makes_no_cover_sheet():
    stamp = line("Downloaded from the publisher, subject to its terms of use", 770, 6)
    found = parts(pdf(HEADING + BYLINE + BODY + stamp, paragraph(PROSE, 200) + stamp))
    assert found["title"] == [TITLE]


def test_a_cover_sheet_serves_a_paper_without_a_byline():
    cover = HEADING + BYLINE + rows(200, 10, "To cite this version:", "Terms of use apply.")
    found = parts(pdf(cover, BODY))
    assert (found["title"], found["authors"]) == ([TITLE], ["Ada Quill", "Boris Reed"])


def test_a_title_s_translations_are_left_out():
    own = "O caminho dos caracóis no jardim"
    titles = line(own, 80, 12, bold=True) + line("The way of the snails in the garden", 110, 12, bold=True)
    found = parts(pdf(titles + rows(150, 12, "Maria Clara Teixeira da Rocha Lima", "Rui Prado") + BODY))
    assert (found["title"], found["authors"]) == ([own], ["Maria Clara Teixeira da Rocha Lima", "Rui Prado"])


def test_a_working_paper_s_footnote_gives_addresses_but_not_thanks():
    note = (
        "*Quill: Department of Economics, Lakeside University. Reed: Seaside University. We are grateful to seminar "
        "participants at Hillside University for all of the many comments that they made on an earlier draft of this "
        "paper, and to those who helped us to count the snails."
    )
    found = parts(pdf(HEADING + BYLINE + BODY + paragraph(note, 660, 8)))
    assert found["affiliations"] == ["Lakeside University", "Seaside University"]


@pytest.mark.parametrize(
    ("title", "byline", "authors", "label"),
    [
        ("蜗牛回家路径的预测方法", "张伟，李娜", ["张伟", "李娜"], "摘 要："),
        ("カタツムリの帰巣経路の推定に関する研究", "山田 太郎 鈴木 花子", ["山田 太郎", "鈴木 花子"], "概要："),
        ("달팽이의 귀소 경로 추정에 관한 연구", "김민수, 이지은", ["김민수", "이지은"], "요약: "),
    ],
)
def test_scripts_without_capitals(title, byline, authors, label):
    found = parts(f"{title}\n\n{byline}\n\n{label}{PROSE}", "text/plain")
    assert (found["title"], found["authors"], found["abstract"]) == ([title], authors, [PROSE])


def test_a_thesis_in_another_language():
    front = line("Thèse présentée par Ada Quill", 160, 14) + line("Le chemin des escargots", 300, 24)
    found = parts(pdf(front + rows(420, 11, "Thèse dirigée par", "Boris Reed"), BODY))
    assert (found["title"], found["authors"]) == (["Le chemin des escargots"], ["Ada Quill"])


ENTRIES = [
    "Quill, A. and Reed, B. (2020). On the trails that garden snails leave behind them on walls, on leaves and on "
    "paths. Snail Letters, 3:1-9.",
    "Reed, B. (2021). Shells. Hillside Press.",
    "Stroud, C. (2019). Slugs compared. In Proceedings of SNAIL.",
]


@pytest.mark.parametrize(
    ("heading", "label"), [("References", "[{}] "), ("7 References", "{}. "), ("Bibliography", ""), ("", "[{}] ")]
)
def test_each_reference_is_one_span(heading, label):
    entries = "".join(paragraph(label.format(n) + entry, 200 + 36 * n, 9) for n, entry in enumerate(ENTRIES, 1))
    appendix = line("Appendix", 400, 12, bold=True) + paragraph(PROSE, 420)
    assert paper(BYLINE, line(heading, 200, 12, bold=True) + entries + appendix)["references"] == ENTRIES


def test_plain_text():
    found = parts(
        "To appear in Snail Letters, 2027\nHow Garden Snails Find\nTheir Way Home\nAda Quill Boris T. Reed\n"
        f"Department of Zoology\nLakeside University\n\nAbstract\n{PROSE} Keywords: snails\n",
        "text/plain",
    )
    assert (found["title"], found["authors"]) == ([TITLE], ["Ada Quill", "Boris T. Reed"])
    assert (found["affiliations"], found["abstract"]) == (["Lakeside University"], [PROSE])
    assert found["note"] == ["To appear in Snail Letters, 2027"]


def test_a_document_without_text_has_no_parts():
    assert parts(pdf("")) == parts("", "text/plain") == {part: [] for part in PARTS}
