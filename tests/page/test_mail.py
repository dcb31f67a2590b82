from email.message import EmailMessage

import pytest

from ontocrawl.page import UnreadablePage, parse, split_documents

URL = "file:///mail"


def message(subject: str, text: str) -> EmailMessage:
    mail = EmailMessage()
    mail["Subject"], mail["From"] = subject, "Ada Quill <ada@snails.example>"
    mail["Date"], mail["Message-ID"] = "Mon, 04 Jan 2027 10:00:00 +0100", f"<{len(subject)}@snails.example>"
    mail.set_content(text, charset="iso-8859-1", cte="quoted-printable")
    return mail


def mailbox(*messages: EmailMessage) -> bytes:
    return b"".join(b"From ada@snails.example Mon Jan  4 10:00:00 2027\n" + bytes(mail) + b"\n" for mail in messages)


def test_the_subject_is_the_title_and_headers_are_metadata():
    page = parse(bytes(message("Appel à articles", "Venez à Besançon.")), URL, "message/rfc822")
    assert (page.title, page.blocks[1].text) == ("Appel à articles", "Venez à Besançon.")
    assert page.meta["date"] == ["2027-01-04T10:00:00+01:00"]
    assert page.meta["from"] == ["Ada Quill <ada@snails.example>"]


def test_the_html_form_is_preferred_and_attachments_are_left():
    mail = message("Call", "Due 1 May 9 May")
    mail.add_alternative("<p>Due <s>1 May</s> 9 May</p>", subtype="html")
    mail.add_attachment("Not part of the message", filename="notes.txt")
    page = parse(bytes(mail), URL, "message/rfc822")
    assert page.text == "Call\nDue 1 May 9 May"
    assert page.is_struck(page.text.index("1 May"), page.text.index(" 9 May"))


def test_a_mailbox_is_split_into_its_messages_once_each():
    first, second = message("Call", "Hello.\n\nFrom now on, write to us."), message("Reminder", "Soon.")
    documents = list(split_documents(mailbox(first, second, first), "application/mbox"))
    pages = [parse(body, URL + suffix, content_type) for suffix, content_type, body in documents]
    assert [page.text for page in pages] == ["Call\nHello.\nFrom now on, write to us.", "Reminder\nSoon."]
    assert [suffix for suffix, _, _ in split_documents(mailbox(second), "")] == [documents[1][0]]


def test_another_file_is_its_own_document():
    assert list(split_documents(b"<p>x", "text/html")) == [("", "text/html", b"<p>x")]


def test_an_unsplit_mailbox_has_a_section_for_each_message():
    page = parse(mailbox(message("Call", "Hello."), message("Reminder", "Soon.")), URL, "application/mbox")
    assert [block.text for block in page.blocks if block.level == 1] == ["Call", "Reminder"]


def test_bad_headers_do_not_cost_the_text():
    body = b'Subject: Call\nFrom: <<@\nDate: never\nContent-Type: text/plain; charset="none"\n\nHello.'
    assert parse(body, URL, "message/rfc822").text == "Call\nHello."


def test_text_without_headers_is_no_message():
    with pytest.raises(UnreadablePage, match="no headers"):
        parse(b"Just some words", URL, "message/rfc822")


def test_a_forwarded_message_is_read_under_its_subject():
    mail = message("Fwd: Call", "See below.")
    mail.add_attachment(message("Call", "Due 9 May"))
    page = parse(bytes(mail), URL, "message/rfc822")
    assert (page.title, page.text) == ("Fwd: Call", "Fwd: Call\nSee below.\nCall\nDue 9 May")


def test_a_lists_footer_in_html_does_not_take_the_place_of_the_text():
    mail = message("Call", "Due 9 May")
    mail.add_attachment("<p>Unsubscribe</p>", subtype="html", disposition="inline")
    assert parse(bytes(mail), URL, "message/rfc822").text == "Call\nDue 9 May\nUnsubscribe"
