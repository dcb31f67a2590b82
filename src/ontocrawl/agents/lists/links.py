"""Tell an entry's own links and addresses from those that it shares, and choose the link to its own page."""

from collections import Counter

from ontocrawl.agents.lists.entries import ListEntry
from ontocrawl.agents.lists.labels import LabelMatcher
from ontocrawl.agents.site import url_words
from ontocrawl.late import late_compile
from ontocrawl.layout.records import RecordHead, is_picture, resembles
from ontocrawl.page import Link
from ontocrawl.urls import address, host_of

#: What speaks for a link as the entry's own page, and the sum that it takes.
OVER_NAME, WORDED, PICTURE, NAMED, ON_SITE, OF_ANOTHER_KIND, ENOUGH = 4.0, 5.0, 2.0, 2.0, 1.0, -3.0, 1.0
#: An address that this many entries spell is their office's.
SHARED_BY = 3
#: A longer anchor is prose, and says nothing of its target.
SHORT_ANCHOR = 30
#: An icon says what it stands for in these attributes of its first few elements.
_ICON_ATTRIBUTES, _ICON_ELEMENTS = ("class", "title", "aria-label", "data-tooltip"), 5

_DOCUMENT = late_compile(r"(?i)\.(?:pdf|ps|gz|docx?|pptx?|mp4|zip|jpe?g|png|gif|webp|bib|vcf)$|youtu\.be|/watch\?")


def drop_shared_links(entries: list[ListEntry], of_people: bool) -> None:
    """Remove from the entries the links that several have, unless a person's name claims one."""
    named = {(address(link.url), entry.head.value) for entry in entries for link in entry.links}
    sharers = Counter(url for url, _ in named)

    def is_claimed(link: Link, head: RecordHead) -> bool:
        return of_people and (resembles(head.value, link.url) or (_is_over(link, head) and "#" not in link.url))

    for entry in entries:
        entry.links = [link for link in entry.links if sharers[address(link.url)] < 2 or is_claimed(link, entry.head)]


def note_shared_addresses(matcher: LabelMatcher, entries: list[ListEntry]) -> None:
    """Note in each entry the e-mail addresses that others spell too, unless its name claims them."""
    page, values = matcher.page, matcher.context.values
    lines = {entry: page.blocks_in(entry.head.end, entry.end) for entry in entries}
    spelled = {
        entry: {m.value for line in own for m in values("email", line) if entry.head.end <= m.start < entry.end}
        for entry, own in lines.items()
    }
    sharers = Counter(mail for mail, _ in {(mail, e.head.value) for e, mails in spelled.items() for mail in mails})
    for entry, mails in spelled.items():
        entry.shared = {mail for mail in mails if sharers[mail] >= SHARED_BY and not resembles(entry.head.value, mail)}


def own_link(matcher: LabelMatcher, entry: ListEntry) -> str | None:
    """Return the address of the entry's own page, or None if no link is likely to be that."""
    here = address(matcher.page.url)
    pages = (link for link in entry.links if link.url.startswith("http") and address(link.url) != here)
    scored = [(_score(matcher, entry.head, link), link) for link in pages if not _DOCUMENT.search(link.url)]
    score, link = max(scored, key=lambda pair: pair[0], default=(0.0, None))
    return link.url if link and score >= ENOUGH else None


def _score(matcher: LabelMatcher, head: RecordHead, link: Link) -> float:
    if _is_over(link, head):
        return OVER_NAME
    concepts, rules = matcher.context.matcher, matcher.rules
    inner = list(link.node.walk())[:_ICON_ELEMENTS] if link.node else []
    marks = (node.attrs.get(name) or "" for node in inner for name in _ICON_ATTRIBUTES)
    words = concepts.match(" ".join([link.text if len(link.text) < SHORT_ANCHOR else "", *marks]))
    is_worded = words.has(rules.links)
    is_other = (
        not is_worded and ".github.io" not in link.url and concepts.match(url_words(link.url)).has(rules.not_links)
    )
    is_portrait = link.start == link.end <= head.start and is_picture(link)
    return (
        WORDED * is_worded
        + PICTURE * is_portrait
        + NAMED * (resembles(head.value, link.url) and bool(matcher.slot.rules.cards))
        + ON_SITE * (is_portrait and host_of(link.url) == host_of(matcher.page.url))
        + OF_ANOTHER_KIND * (is_other or words.has(rules.not_links))
    )


def _is_over(link: Link, head: RecordHead) -> bool:
    return link.start < head.end and head.start < link.end
