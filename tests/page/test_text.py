from ontocrawl.layout import layout_of
from ontocrawl.page import Page, parse


def read(text: str) -> Page:
    return parse(text, "file:///call.txt", "text/plain")


def texts(text: str) -> list[str]:
    return [block.text for block in read(text).blocks]


def test_wrapped_lines_are_joined():
    first, second = "The workshop brings together all those who study the habits of", "garden snails."
    assert texts(f"{first}\r\n{second}\r\n") == [f"{first} {second}"]


def test_lines_that_were_ended_on_purpose_stay_apart():
    lines = ["Submission of full papers and of posters for review: 1 May 2027", "Notification: 9 May 2027", "Ada Quill"]
    assert texts("\n".join(lines)) == lines


def test_headings_and_bullets():
    page = read("*** TOPICS ***\n- shells\n* trails\n\nWho may take part, and how\n-------\n\nAll may, we hope.")
    assert [(block.node.tag, block.text) for block in page.blocks] == [
        ("h2", "TOPICS"),
        ("li", "shells"),
        ("li", "trails"),
        ("h2", "Who may take part, and how"),
        ("p", "All may, we hope."),
    ]
    assert layout_of(page).sections.heading_above(page.blocks[2]) is page.blocks[0]


def test_urls_become_links_without_their_punctuation():
    assert [link.url for link in read("See (https://snails.example/cfp).").links] == ["https://snails.example/cfp"]


def test_markup_stays_text_and_colour_codes_go():
    assert texts("\x1b[32mwrite <b>this</b> &amp; that\x1b[0m") == ["write <b>this</b> &amp; that"]
