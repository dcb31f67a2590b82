"""Deals a page's links out to its cards. An icon or a picture has no text to show whose it is."""

from bisect import bisect_right
from collections import Counter
from itertools import islice

from ontocrawl.agents.cards.model import DEEPEST_BOX, Card, Head
from ontocrawl.agents.cards.openings import resembles
from ontocrawl.agents.cards.wording import Wording
from ontocrawl.page import Link, Node
from ontocrawl.urls import address


def deal_links(wording: Wording, cards: list[Card], boxes: dict[Head, Node | None]) -> None:
    """A link belongs to the card whose box holds it, or else whose text does. One that many cards have is none's."""
    if not cards:
        return
    owners = {box: card for card in cards if (box := boxes[card.head]) and len(cards) > 1}
    starts = [card.head.start for card in cards]
    for link in wording.context.page.links:
        if link.kind != "anchor" or link.node is None:
            continue
        owner = next((owners[node] for node in islice(link.node.lineage(), DEEPEST_BOX) if node in owners), None)
        if owner and link.end > link.start and not owner.head.line.start <= link.end <= owner.end + 1:
            continue
        if owner := owner or _by_offset(link, cards, bisect_right(starts, link.start + (link.end > link.start))):
            owner.links.append(link)
    shared = Counter(url for card in cards for url in {address(link.url) for link in card.links})
    names = {(address(link.url), card.head.value) for card in cards for link in card.links}
    sharers = Counter(url for url, _ in names if shared[url] > 1)
    for card in cards:
        card.links = [
            link for link in card.links if sharers[address(link.url)] < 2 or _is_own(link, card.head, wording)
        ]


def _is_own(link: Link, head: Head, wording: Wording) -> bool:
    is_over = link.start < head.end and head.start < link.end
    return wording.slot.type == "person_name" and (resembles(head.value, link.url) or (is_over and "#" not in link.url))


def _by_offset(link: Link, cards: list[Card], following: int) -> Card | None:
    """A link without text at the start of a card is its picture, or the last icon of the card before."""
    for card in cards[following : following + 1]:
        if link.start <= card.head.start < link.end:
            return card
    if not following:
        return None
    card = cards[following - 1]
    if link.start == link.end == card.head.line.start and following > 1 and not resembles(card.head.value, link.url):
        before = cards[following - 2]
        is_picture = link.node is not None and any(node.tag == "img" for node in link.node.walk())
        if resembles(before.head.value, link.url) or not is_picture or link.url.startswith("mailto:"):
            card = before
    return card if link.start <= card.end + (link.start == link.end) else None
