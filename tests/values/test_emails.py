import pytest

from ontocrawl.page import parse
from ontocrawl.values import TYPES, Scan
from ontocrawl.values.emails import complete, find_emails, mailto_address

OMAR = "omar@birchlab.example"


def on_page(html):
    page = parse(html, "https://a.example/")
    scan = Scan(page)
    return [
        found.value for block in page.blocks for found in TYPES["email"].find(scan, block) if found.confidence > 0.5
    ]


@pytest.mark.parametrize(
    "address",
    [
        *("jörg.voss@birchlab.example", "élodie@société.fr", "łukasz.żak@uw.edu.pl", "info@müller-bau.de"),
        *("иван@пример.рф", "info@xn--mller-kva.de", "info@example.xn--p1ai", "info@例え.jp", "o'neil@a.ie"),
        *("nospam@a.org", "bruno.spamer@a.org", "antispam-team@a.org", "info@nospam.com", "remove@lists.a.org"),
    ],
)
def test_an_address_is_read_whole(address):
    for text in (address, f"Mail: {address}.", f"邮箱{address}电话", f"({address})"):
        assert [(found.value, text[found.start : found.end]) for found in find_emails(text)] == [(address, address)]


@pytest.mark.parametrize(
    "text",
    [
        *("omarREMOVETHIS@birchlab.example", "omar.REMOVE.THIS@birchlab.example", "omar-nospam@birchlab.example"),
        *("NOSPAMomar@birchlab.example", "no_spam.omar@birchlab.example", "omarnospam@birchlab.example"),
        *("omar@NOSPAMbirchlab.example", "omar@birchNOSPAMlab.example", "omar@birch_NO_SPAM_lab.example"),
        *("omar@birchlab.NOSPAM.example", "omar@birchlab.example.nospam", "omar@birchlab.example.invalid"),
        *("omar@remove-this.birchlab.example", "omar(remove this)@birchlab.example", "omar@[REMOVE]birchlab.example"),
        *("omarDELETE@birchlab.example", "omar@removethisbirchlab.example"),
        *("omar.KEINSPAM@birchlab.example", "omar@pasdespam.birchlab.example"),
        *("omar NOSPAM at birchlab dot example", "omarNOSPAM [at] birchlab [dot] example"),
        *("omarXYZ@birchlab.example (remove XYZ)", 'omar@fish.birchlab.example, please remove "fish"'),
        *("omar (at) birchlab (punkt) example", "Почтаomar@birchlab.exampleТелефон", "omar@birchlab.exampleÉcrire"),
        *("omar@birchlab.example (no spam please)", "No spam: omar@birchlab.example", "NOSPAM omar@birchlab.example"),
    ],
)
def test_a_decoy_is_removed(text):
    assert [found.value for found in find_emails(text)] == [OMAR]


def test_a_link_is_read_like_text():
    assert mailto_address("mailto:j%C3%B6rg@birchlab.example?subject=Hi") == "jörg@birchlab.example"
    assert mailto_address("mailto:omarREMOVETHIS@birchlab.example") == OMAR


@pytest.mark.parametrize(
    "html",
    [
        '<p>omar<span style="display: none">.junk</span>@birchlab.example',
        '<p>omar<span style="display:none">Junk</span>@birchlab.example',
        "<p>omar@<span hidden>null</span>birchlab<!-- x -->.example",
        '<p>om<i style="font-size:0">x</i>ar@birch<span class="displaynone">foo</span>lab.example',
        '<style>p .k9, .z {display:none}</style><p>omar@<b class="k9">null</b>birchlab.example',
        '<style>@media print {.host {display:none}}</style><p>omar@<b class="host">birchlab</b>.example',
        '<div class="hidden md:flex" style="opacity:0">omar@birchlab.example</div>',
        f"<div hidden><h2>Contact</h2><p>{'We answer within a day. ' * 6}<p>omar@birchlab.example</div>",
        "<p>omar<s>junk</s>@birchlab.example",
        '<p><span class="sr-only">Mail</span>omar@birchlab.example',
        '<p><span style="display:none">trap@birchlab.example</span> omar@birchlab.example',
        '<p>omar@birchlab.example<a href="mailto:trap@birchlab.example" style="display:none"></a>',
        '<p>omar@birchlab.example</p><div style="visibility:hidden">trap@birchlab.example</div>',
        '<p>omar@birchlab.example</p><div style="position:absolute; left:-9999px"><p>trap@birchlab.example</div>',
        '<p><a href="mailto:omar@birchlab.example"><span class="sr-only">Mail us</span></a>',
    ],
)
def test_what_a_page_hides_is_left_out(html):
    assert on_page(html) == [OMAR]


@pytest.mark.parametrize(
    ("mailbox", "expected"),
    [("first.last", "omar.haddad"), ("prénom.nom", "omar.haddad"), ("[first initial][last name]", "ohaddad")],
)
def test_a_rule_for_a_mailbox_is_completed_by_a_name(mailbox, expected):
    (found,) = find_emails(f"Mail: {mailbox}@birchlab.example")
    assert complete(found.value, "Omar Haddad") == f"{expected}@birchlab.example"


@pytest.mark.parametrize(
    ("address", "traits"), [(OMAR, set()), ("info@birchlab.example", {"shared"}), ("you@example.org", {"placeholder"})]
)
def test_an_address_may_be_an_offices_or_a_templates(address, traits):
    assert find_emails(address)[0].traits == traits
