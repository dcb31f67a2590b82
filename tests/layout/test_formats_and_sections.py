from ontocrawl.layout import HeadingKind, layout_of
from ontocrawl.page import parse


def read(markup, content_type="text/html"):
    page = parse(markup, "https://snails.example/", content_type)
    return page, layout_of(page), {block.text: block for block in page.blocks}


def under(page, span):
    return [block.text for block in layout_of(page).sections.lines(span)]


def tree(page):
    sections = layout_of(page).sections
    return {one.heading.text: under(page, (one.start, one.end)) for one in sections}


def test_a_page_has_one_layout():
    page, layout, _ = read("<p>Snails")
    assert layout_of(page) is layout


def test_lines_are_alike_by_their_elements_whatever_their_numbered_classes_or_highlights():
    _, layout, lines = read(
        "<ul><li class='post-1 card'>Helix<li class='post-2 card'><b>Cepaea</b>"
        "<li class='more'>All</ul><p class=card>Arion"
    )
    assert [block.text for block in layout.formats.alike(lines["Helix"])] == ["Helix", "Cepaea"]


def test_spans_are_alike_by_their_inline_elements_too():
    page, layout, _ = read("<p><i>Helix</i> eats leaves<p><i>Arion</i> eats roots")
    formats = {word: layout.formats.at(at := page.text.index(word), at + len(word)) for word in page.text.split()}
    assert formats["Helix"] == formats["Arion"] != formats["leaves"] == formats["roots"]


def test_a_place_tells_columns_and_first_lines():
    _, layout, lines = read("<table><tr><td>Helix<td>Rome<br>Italy</table>")
    assert [layout.formats.place(block) for block in lines.values()] == [(True, 0), (True, 1), (False, 1)]


def test_sections_nest_by_level_and_leave_out_the_margins():
    page, layout, lines = read(
        "<h1>Snails</h1><h2>Land</h2><p><b>Large</b><p>Helix<h2>Sea</h2><p>Conus<footer>Imprint</footer>"
    )
    assert tree(page) == {
        "Snails": ["Land", "Large", "Helix", "Sea", "Conus"],
        "Land": ["Large", "Helix"],
        "Large": ["Helix"],
        "Sea": ["Conus"],
    }
    assert [block.text for block in layout.sections.headings_above(lines["Helix"])] == ["Large", "Land", "Snails"]
    assert layout.sections.opened_by(lines["Large"]).kind is HeadingKind.IMPLIED
    assert layout.sections.heading_above(lines["Imprint"]) is None


def test_leads_and_captions_govern_only_their_lists():
    page, layout, lines = read(
        "<h2>Care</h2><p>They eat:<ul><li>kale<li>chalk</ul><p>Mist daily."
        "<dl><dt>Size<dd>4 cm<dd>30 g<dt>Age<dd>9</dl><details><summary>More</summary><p>Shy</details><p>End"
    )
    found = tree(page)
    assert [found[name] for name in ("They eat:", "Size", "Age", "More")] == [
        ["kale", "chalk"],
        ["4 cm", "30 g"],
        ["9"],
        ["Shy"],
    ]
    assert layout.sections.heading_above(lines["kale"]) is lines["Care"]
    assert layout.sections.at(lines["Mist daily."]).heading is lines["Care"]


def test_plain_text_has_sections():
    page, _, _ = read("Snails\n======\n\nThey are shy.\nThey eat:\n- kale\n- chalk\nMist them daily.\n", "text/plain")
    assert tree(page)["They eat:"] == ["kale", "chalk"]


def test_bold_entries_stand_in_the_scope_of_a_bold_line_of_another_format():
    page, layout, lines = read("<p><b>Land</b></p><div><b>Helix</b></div><div><b>Arion</b></div><p><b>Sea</b><p>Conus")
    assert under(page, layout.sections.scope(lines["Land"])) == ["Helix", "Arion"]
