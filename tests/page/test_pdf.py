import pytest
from page.pdfs import PROSE, line, paragraph, pdf, sideways

from ontocrawl.layout import layout_of
from ontocrawl.page import Page, Region, UnreadablePage, parse, position_of
from ontocrawl.page.pdf.sheets import FIRST_PAGES, LAST_PAGES


def read(body: bytes) -> Page:
    return parse(body, "https://snails.example/paper.pdf", "application/pdf")


def texts(*pages: str) -> list[str]:
    return [block.text for block in read(pdf(*pages)).blocks]


def test_title_headings_and_paragraphs():
    title = line("How Snails Find", 80, 20) + line("Their Way Home^*^", 104, 20)
    page = read(pdf(title + line("1 Introduction", 200, 12, bold=True) + paragraph(PROSE, 220)))
    assert page.title == "How Snails Find Their Way Home"
    assert [(block.level, block.size) for block in page.blocks[1:]] == [(1, 20), (2, 12), (0, 10)]
    heading = layout_of(page).sections.heading_above(page.blocks[-1])
    assert (page.blocks[-1].text, heading.text) == (PROSE, "1 Introduction")


def test_a_block_knows_its_page_and_place():
    position = position_of(read(pdf(line("one", 300), line("two", 396, left=306))).blocks[-1])
    assert (position.page, position.left, position.bottom) == (2, pytest.approx(0.5, abs=0.01), 0.5)
    assert position_of(parse("<p>one", "https://snails.example/").blocks[0]) is None


def test_a_word_broken_at_the_end_of_a_line_is_mended():
    page = line("All garden snails that we watched were well acquain-", 300) + line("ted with the garden.", 312)
    assert texts(page) == ["All garden snails that we watched were well acquainted with the garden."]


def test_a_detached_accent_joins_its_letter():
    assert texts("BT /R 10 Tf 72 -300 Td [(M) -110 (\\250) 443 (uller)] TJ ET") == ["Müller"]


def test_a_mark_is_parted_from_its_name_but_not_from_its_number():
    assert texts(line("Ada Quill^1^ came 3^rd^", 300)) == ["Ada Quill 1 came 3rd"]


def test_columns_are_read_in_order_however_they_were_drawn():
    left, right = PROSE, PROSE.replace("snails", "slugs")
    page = paragraph(right, 300, left=320, letters=45) + paragraph(left, 300, letters=45)
    assert " ".join(texts(page)) == f"{left} {right}"


def test_a_stretched_line_stays_whole_but_cells_stay_apart():
    stretched = "BT /R 10 Tf 72 -300 Td [(Lakeside) -2500 (University,) -2500 (Lyon)] TJ ET\n"
    cells = line("Name", 400) + line("Town", 400, left=200) + line("Land", 400, left=500)
    assert texts(stretched + cells) == ["Lakeside University, Lyon", "Name", "Town", "Land"]


def test_running_heads_and_stamps_are_footers():
    pages = [line(f"Snail Letters {number}", 40, 8) + paragraph(PROSE, 200) for number in (1, 2)]
    page = read(pdf(pages[0] + sideways("Preprint of 1 May"), pages[1]))
    footers = [block.text for block in page.blocks if block.region is Region.FOOTER]
    assert footers == ["Snail Letters 1", "Preprint of 1 May", "Snail Letters 2"]


def test_links_and_information_fields():
    link = "/Annots [<< /Subtype /Link /Rect [70 488 130 502] /A << /S /URI /URI (https://snails.example/data) >> >>]"
    page = read(pdf(line("our data", 300), page_entries=link, info="/Author (Ada Quill)"))
    assert [(link.text, link.url) for link in page.links] == [("our data", "https://snails.example/data")]
    assert (page.meta["pdf:author"], page.meta["pdf:pages"]) == (["Ada Quill"], ["1"])


@pytest.mark.parametrize(
    ("size", "pages", "shape"),
    [
        ((595, 842), 1, "portrait"),
        ((720, 405), 9, "landscape"),
        ((1920, 1080), 9, "landscape"),
        ((2384, 3370), 1, "poster"),
    ],
)
def test_shape(size, pages, shape):
    assert read(pdf(*[line("Snails", 200)] * pages, size=size)).meta["pdf:shape"] == [shape]


def test_of_a_long_document_every_page_is_read():
    count = FIRST_PAGES + LAST_PAGES + 5
    numbers = [position_of(block).page for block in read(pdf(*[line("snails", 300)] * count)).blocks]
    assert numbers == list(range(1, count + 1))


def test_a_scan_has_no_text():
    assert texts("0 0 100 -100 re f") == []


@pytest.mark.parametrize(
    "body", [b"", b"<p>Not found</p>", pdf(line("Snails", 100))[:60]], ids=["empty", "HTML", "cut"]
)
def test_a_broken_pdf_is_refused(body):
    with pytest.raises(UnreadablePage, match="broken PDF"):
        read(body)


def test_a_damaged_page_costs_no_other_and_is_reported():
    whole = pdf(line("The first page", 100), line("The second page", 100))
    page = read(whole.replace(b"[4 0 R 6 0 R]", b"[4 0 R 9 0 R]"))
    assert "first page" in page.text and page.limits == ["some pages of the PDF are damaged"]
    assert read(whole).limits == []
