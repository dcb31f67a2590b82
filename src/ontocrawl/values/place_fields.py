"""Places that only their label gives away."""

import re

from ontocrawl.text.folding import key
from ontocrawl.values import gazetteer
from ontocrawl.values.found import Found
from ontocrawl.values.lexicon import is_common_word

LONGEST_FIELD = 60

_FIELD_PIECE = re.compile(
    r"\b[A-Z]{2,3}\b(?=-|$)|[^\W\d_](?:[^\W\d_]|[.'’]| (?![A-Z]{2}\b)(?=[^\W\d_])|-(?![A-Z]{2}\b))*"
)


def place_in_field(text: str) -> Found | None:
    """The town in a field that is labelled as a place, however small it is and in whatever order: "US-VA-Reston"."""
    pieces = [piece for piece in _FIELD_PIECE.finditer(text) if piece[0].strip()] if len(text) <= LONGEST_FIELD else []
    names = [key(piece[0]) for piece in pieces]
    region = next((regions[0] for name in reversed(names) if (regions := gazetteer.regions(name))), None)
    towns = [
        p for p, name in zip(pieces, names, strict=True) if not gazetteer.regions(name) and not gazetteer.country(name)
    ]
    for piece in towns[:1] or pieces[: len(pieces) - 1][-1:]:
        known = [city for city in gazetteer.cities(key(piece[0])) if region is None or city.country == region.country]
        if region or (known and not is_common_word(key(piece[0]))):
            city = piece[0].title() if piece[0].islower() or piece[0].isupper() else piece[0]
            value = {"city": city, "region": region and region.name, "country": (region or known[0]).country}
            return Found(pieces[0].start(), pieces[-1].end(), value, 0.7, frozenset({"city"}))
    return None
