"""The words by which default rules know a class or slot."""

import re
from dataclasses import dataclass
from functools import cache

from ontocrawl.domain.terms import local_name, spelled_out
from ontocrawl.late import late_compile
from ontocrawl.text.inflection import plural, singulars
from ontocrawl.text.word_lists import languages_of, word_list
from ontocrawl.values import key
from ontocrawl.values.lexicon import is_common_word
from ontocrawl.values.yes_no import GRANTED

#: What pages call the plain value of a type. A slot with one of these names has them all, and needs no label.
USUAL_LABELS = {
    "phone": ("phone", "telephone", "tel", "phone number"),
    "email": ("email", "e mail", "mail", "mbox", "email address"),
    "postal_address": ("address", "postal address"),
    "opening_hours": ("opening hours", "hours", "opening times"),
    "money": ("price",),
    "image": ("image", "picture", "photo"),
    "url": ("website", "web site", "homepage", "home page"),
}

#: A concept matches the plural of a word this long by itself. A shorter singular is seldom one: "news", "gas".
SHORTEST_INFLECTED = 4

# A slot `has_garden` or `dogs_allowed` asks about gardens or dogs.
_ASKING = late_compile(rf"^(?:is|has|allows|accepts|offers) (?:an? )?| (?:{GRANTED})$")
# What a label may leave out, since the value shows it: "Posted" for `date_posted`, "Rooms" for `number_of_rooms`.
_IMPLIED = late_compile(r"^(?:date|year|number|name)(?: of)? | (?:date|year|number|count|name|amount|from|on|at)$")
_DATE_OF = late_compile(r"(?:date|year) of (\w{4,})|(\w{4,}) (?:date|year)")
_EVENT_ENDING = late_compile(r"(?:ing|ion|ment|al|e)$")
#: Words that name a page or its section rather than a thing: by themselves, and after the thing's class.
SECTIONS = "details?|description|overview|summary|information|info|profile|search|search results|results|home|about"
_AFTER_CLASS = ("detail", "description", "overview", "summary", "information", "profile", "search", "application for")
_BEFORE_CLASS = ("search", "find", "browse", "view")
_OPENINGS = ("apply for", "details for", "details of")


@dataclass(frozen=True, slots=True)
class Wordings:
    labels: list[str]
    #: Words such as "by", which say too little to be labels.
    leads: list[str]


def spellings(name: str, same_as: str | None) -> list[str]:
    """The words of a class or slot, and of its term in another vocabulary."""
    return [words for words in dict.fromkeys((spelled_out(name), spelled_out(local_name(same_as or "")))) if key(words)]


def is_plain(name: str, same_as: str | None, kind: str) -> bool:
    return not set(spellings(name, same_as)).isdisjoint(USUAL_LABELS.get(kind, ()))


def synonyms(name: str, same_as: str | None, kind: str = "") -> list[str]:
    """`kind` is a slot's value type."""
    own = spellings(name, same_as) or ["unnamed"]
    usual = USUAL_LABELS[kind] if is_plain(name, same_as, kind) else ()
    shorter = (words.removesuffix(" number") for words in own if kind == "phone")  # as "fax number" is
    own += [bare for words in own if kind == "yes_no" and (bare := _ASKING.sub("", words))]
    return list(dict.fromkeys([*own, *filter(None, map(_other_number, own)), *usual, *shorter]))


def other_wordings(name: str, same_as: str | None) -> Wordings:
    """What else pages call a slot, less surely than by its own words."""
    own = spellings(name, same_as)
    shorter, groups = _shortened(own), _groups_of(own)
    labels = [*shorter, *_participles(own), *(label for group in groups for label in group.labels)]
    leads = [lead for group in groups for lead in group.leads]
    return Wordings([label for label in dict.fromkeys(labels) if label not in own], list(dict.fromkeys(leads)))


def translations(name: str, same_as: str | None) -> dict[str, Wordings]:
    """Return what pages in other languages than English call a slot, by language."""
    found: dict[str, Wordings] = {}
    for group in _groups_of(spellings(name, same_as)):
        for language, foreign in _translations().get(group.labels[0], {}).items():
            known = found.get(language, Wordings([], []))
            found[language] = Wordings([*known.labels, *foreign.labels], [*known.leads, *foreign.leads])
    return found


@cache
def lead_words() -> frozenset[str]:
    """Return the words, in any language, that only lead in to a value, such as "by"."""
    return frozenset(
        lead for language in languages_of(__package__) for _, own in _lines(language) for lead in own.leads
    )


def naming_labels(class_words: list[str]) -> list[str]:
    return [f"{words} {noun}" for words in class_words for noun in ("name", "title")]


def page_phrases(class_words: list[str]) -> list[str]:
    """What a title or heading has besides the name."""
    forms = [*(f"{{}} {noun}" for noun in _AFTER_CLASS), *(f"{verb} {{}}" for verb in _BEFORE_CLASS)]
    return [*(form.format(words) for words in class_words for form in forms), *_OPENINGS]


def _shortened(names: list[str]) -> list[str]:
    return [short for words in names if len(short := _IMPLIED.sub("", words)) > 2]


def _participles(names: list[str]) -> list[str]:
    """Return "filed" for `filing_date`, and "granted" for `date_of_grant`."""
    events = (match[1] or match[2] for words in names if (match := _DATE_OF.fullmatch(words)))
    return [form for event in events if is_common_word(form := _EVENT_ENDING.sub("", event) + "ed")]


def _groups_of(names: list[str]) -> list[Wordings]:
    """Return the English lines that have one of a slot's names, or else its other number, or else its shortened name.

    The other number may mean something else, as "ratings" does beside "rating".
    """
    for wanted in (
        names,
        [*map(plural, names), *(one for name in names for one in singulars(name))],
        _shortened(names),
    ):
        if groups := [
            Wordings([*heads, *own.labels], own.leads) for heads, own in _lines("en") if heads.keys() & wanted
        ]:
            return groups
    return []


@cache
def _lines(language: str) -> list[tuple[dict[str, None], Wordings]]:
    parts = (
        [part.split(", ") for part in re.split(r"[:;] ", line)] for line in word_list(__package__, "wordings", language)
    )
    return [(dict.fromkeys(heads), Wordings(labels, leads[0] if leads else [])) for heads, labels, *leads in parts]


@cache
def _translations() -> dict[str, dict[str, Wordings]]:
    found: dict[str, dict[str, Wordings]] = {}
    for language in set(languages_of(__package__)) - {"en"}:
        for heads, wordings in _lines(language):
            found.setdefault(next(iter(heads)), {})[language] = wordings
    return {head: dict(sorted(by_language.items())) for head, by_language in found.items()}


def _other_number(words: str) -> str | None:
    """Return the English plural or singular, where a concept would not match it anyway."""
    if forms := singulars(words):
        return forms[0] if len(forms[0]) >= SHORTEST_INFLECTED else None
    form = plural(words)
    return form if form != f"{words}s" or len(words) == SHORTEST_INFLECTED - 1 else None
