"""The marks that keep out a forgotten person's other spellings, such as "A. Lindqvist" for "Ada Lindqvist".

A spelling is kept out where resolving would have attached it: it shares a tie with the person, such as the host or a
co-author, and its given name abridges theirs, or spells out the initial that was all that was known.
"""

from collections.abc import Sequence
from dataclasses import replace

from ontocrawl.settle.site.whole import digest
from ontocrawl.store.structs import Mention
from ontocrawl.values.names import NameForm, name_form


def barred_spellings(own: Sequence[Mention]) -> set[str]:
    """Return the marks to store when the person with these mentions is forgotten."""
    forms = [form for mention in own if (form := _form_of(mention))]
    ties, given = {tie for mention in own for tie in mention.ties}, {g for form in forms for g in _abridged(form)}
    marks = {digest("given", tie, name) for tie in ties for name in given}
    is_spelled_out = any(form.is_full for form in forms)
    return marks if is_spelled_out else marks | {digest("initial", tie) for tie in ties}


def spelling_marks(mention: Mention) -> list[str]:
    """Return the marks of which one is among `barred_spellings` if the mention means that person."""
    if mention.presented or not (form := _form_of(mention)):
        return []
    return [mark for tie in mention.ties for mark in (digest("given", tie, form.given[0]), digest("initial", tie))]


def _form_of(mention: Mention) -> NameForm | None:
    form = name_form(str(mention.value("name"))) if mention.ties else None
    return form if form and form.given else None


def _abridged(form: NameForm) -> list[str]:
    """Return the first given name, and those of its beginnings that may stand for it."""
    beginnings = (form.given[0][: length + 1] for length in range(len(form.given[0])))
    return [short for short in beginnings if form.fits(replace(form, given=(short, *form.given[1:])))]
