"""The text that describes a page, by how much it counts."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Self

from ontocrawl.page import OWN_REGIONS, Page, Region

#: What a word counts in each place. `AROUND` is the text on both sides of an incoming link.
TITLE, HEADING, SUMMARY, TOP, BODY, MARGIN, ANCHOR, AROUND = 4.0, 2.0, 2.0, 2.0, 1.0, 0.2, 2.0, 0.5
#: The characters of a page that are indexed, and of those, its top.
LONGEST_TEXT, TOP_LENGTH = 5_000_000, 1500

#: An incoming link's text, and the same with 100 characters of its block on each side.
Anchor = tuple[str, str]


@dataclass(frozen=True, slots=True)
class PageText:
    """A page's text, by part.

    `body` has the headings too. `summary` is what meta tags say, and `margins` are menus and footers.
    """

    title: str = ""
    headings: str = ""
    summary: str = ""
    body: str = ""
    margins: str = ""

    @classmethod
    def of(cls, page: Page) -> Self:
        blocks = [block for block in page.blocks if block.start < LONGEST_TEXT and block.region is not Region.TITLE]
        own = [block for block in blocks if block.region in OWN_REGIONS]
        summary = (text for name in ("description", "keywords") for text in page.meta.get(name, ())[:1])
        return cls(
            page.title[:TOP_LENGTH],
            "\n".join(block.text[:TOP_LENGTH] for block in own if block.level),
            "\n".join(text[:TOP_LENGTH] for text in summary),
            "\n".join(block.text for block in own)[:LONGEST_TEXT],
            "\n".join(block.text for block in blocks if block.region not in OWN_REGIONS)[:LONGEST_TEXT],
        )

    @classmethod
    def from_json(cls, data: bytes) -> Self:
        return cls(*json.loads(data))

    @property
    def parts(self) -> tuple[str, ...]:
        return self.title, self.headings, self.summary, self.body, self.margins

    def to_json(self) -> bytes:
        return json.dumps(self.parts).encode()

    def weighted(self, anchors: Sequence[Anchor] = ()) -> Iterator[tuple[str, float]]:
        cut = self.body.find("\n", TOP_LENGTH, 2 * TOP_LENGTH)
        cut = cut if cut > 0 else self.body.find(" ", TOP_LENGTH) % (len(self.body) + 1)
        yield from ((self.title, TITLE), (self.headings, HEADING - BODY), (self.summary, SUMMARY))
        yield from ((self.body[:cut], TOP), (self.body[cut:], BODY), (self.margins, MARGIN))
        yield "\n".join(dict.fromkeys(anchor for anchor, _ in anchors)), ANCHOR
        yield "\n".join(dict.fromkeys(around.replace(anchor, " ", 1) for anchor, around in anchors)), AROUND
