"""The marks that keep out a forgotten person's other spellings, such as "A. Lindqvist" for "Ada Lindqvist".

A spelling is kept out where resolving would have attached it: it shares a tie with the person, such as the host or a
co-author, and its given name abridges theirs, or spells out the fullest one that was known.
"""

from collections.abc import Sequence
from dataclasses import replace

from ontocrawl.settle.site.whole import digest
from ontocrawl.store.structs import Mention
from ontocrawl.values.names import NameForm, name_form


def barred_spellings(own: Sequence[Mention]) -> set[str]:
    """Return the marks to store when the person with these mentions is forgotten."""
    forms = [form for mention in own if (form := _form_of(mention))]
    fullest = max(forms, key=lambda form: len(form.given[0]), default=None)
    names = [("given", form.block, short) for form in forms for short in _abridged(form)]
    names += [("fullest", fullest.block, fullest.given[0])] if fullest else []
    return {digest(tie, *name) for mention in own for tie in mention.ties for name in names}


def spelling_marks(mention: Mention) -> list[str]:
    """Return the marks of which one is among `barred_spellings` if the mention means that person."""
    if mention.presented or not (form := _form_of(mention)):
        return []
    names = [("given", form.block, form.given[0]), *(("fullest", form.block, short) for short in _abridged(form))]
    return [digest(tie, *name) for tie in mention.ties for name in names]


def _form_of(mention: Mention) -> NameForm | None:
    form = name_form(str(mention.value("name"))) if mention.ties else None
    return form if form and form.given else None


def _abridged(form: NameForm) -> list[str]:
    """Return the first given name, and those of its beginnings that may stand for it."""
    beginnings = (form.given[0][: length + 1] for length in range(len(form.given[0])))
    return [short for short in beginnings if form.fits(replace(form, given=(short, *form.given[1:])))]
