"""Relates a host's new mentions to those that it had, so that ids and judgements stay with the things they are about.

A mention continues a former one, or brings a past one back, or is new. A former mention that nothing continues is kept
as past if the web has changed under it, and is dropped if only the domain, a label or the rest of the site has.
"""

from collections.abc import Callable, Container, Iterator, Mapping
from dataclasses import dataclass, field, replace

import msgspec

from ontocrawl.domain import Domain
from ontocrawl.settle.mentions.identifiers import address_mark
from ontocrawl.settle.site.sameness import agreement, is_successor
from ontocrawl.settle.site.whole import digest
from ontocrawl.store.access.entities import ID_LENGTH
from ontocrawl.store.structs import Choice, Mention, Presence
from ontocrawl.text.folding import key
from ontocrawl.urls import address


@dataclass
class Succession:
    """Gives the mentions `found` their entities. All mentions are as the pages have them, without judgements.

    `versions` has the current version of each page that may be read, by its address. `stored` returns any mention that
    the hosts had, also one that has not changed and so is not among the `former`. `other_editions` are the addresses of
    the parts that are about another edition than their wholes.
    """

    found: list[Mention]
    former: list[Mention]
    stored: Callable[[str], Mention | None]
    versions: Mapping[str, int]
    other_editions: Container[str]
    domain: Domain
    #: What rests on a later page version than this is a half-way state, which leaves no past.
    provisional_after: int | None = None
    #: Each mention that continues a former one, with that.
    continued: dict[Mention, Mention] = field(default_factory=dict)
    #: The mentions that are kept as past, with those that they name.
    past: list[Mention] = field(default_factory=list)
    #: The new key of each mention that has become past, or has come back.
    moved: dict[str, str] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.past = [m for m in self.former if m.presence is Presence.PAST and self._may_be_kept(m)]
        current = [mention for mention in self.former if mention.presence is not Presence.PAST]
        succeeded = self._continue(current)
        for mention in self.found if self.past else ():
            if mention.presented and mention not in self.continued:
                self._bring_back(mention)
        lasting = set(self.continued.values())
        for old in current:
            # A user's own file that no longer presents the thing was meant to change.
            is_lost = old in succeeded or (old.presented and old.pages[0].startswith("http"))
            leaves_entity = is_lost and old not in lasting and old.entity
            if leaves_entity and self._may_be_kept(old) and self.has_changed(old):
                self._retire(old)

    @property
    def renamed(self) -> dict[str, str]:
        """The former key of each mention that continues one under another key."""
        return {new.key: old.key for new, old in self.continued.items() if new.key != old.key}

    def has_changed(self, old: Mention) -> bool:
        """Return whether a page that gave one of its values has a newer version."""
        return any(self._is_outdated(choice) for choice in _choices(old) if choice.won)

    def _is_outdated(self, choice: Choice) -> bool:
        if self.provisional_after is not None and choice.version_id > self.provisional_after:
            return False
        return self.versions.get(address(choice.url), choice.version_id) != choice.version_id

    def _continue(self, current: list[Mention]) -> set[Mention]:
        """Match mentions by key, or else by their pages. Return the former ones whose place another thing has taken."""
        by_key, succeeded = {mention.key: mention for mention in current}, set()
        by_trace = {trace: mention for mention in current for trace in self._traces(mention)}
        for mention in self.found:
            old = by_key.get(mention.key) or next(filter(None, map(by_trace.get, self._traces(mention))), None)
            if old is None:
                continue
            # The same pages, read in another way, still present the same thing.
            may_differ = mention.presented and (old.key != mention.key or self.has_changed(old))
            if may_differ and old.entity and is_successor(mention, old, self.domain):
                mention.entity = digest(old.entity, mention.key)[:ID_LENGTH]
                succeeded.add(old)
            else:
                mention.entity, self.continued[mention] = old.entity, old
                self._keep_overtaken_values(mention, old)
        return succeeded

    def _keep_overtaken_values(self, mention: Mention, old: Mention) -> None:
        """Keep what a part said before it went on to the next edition, ahead of the home page."""
        for slot, choices in old.choices.items():
            overtaken = [c for c in choices if c.won and not c.target and self._is_overtaken(c)]
            others = mention.choices.get(slot, [])
            if overtaken and slot in self.domain.slots(mention.cls) and not any(choice.won for choice in others):
                mention.choices[slot] = [*overtaken, *others]

    def _is_overtaken(self, choice: Choice) -> bool:
        return address(choice.url) in self.other_editions and self._is_outdated(choice)

    def _traces(self, mention: Mention) -> list[tuple[str, str]]:
        first_slot = (choice for choices in list(mention.choices.values())[:1] for choice in choices)
        places = mention.pages if mention.presented else [f"{c.url} {c.value}" for c in first_slot if c.url]
        return [(place, self.domain.lineage(mention.cls)[-1]) for place in places]

    def _may_be_kept(self, old: Mention) -> bool:
        """Return whether the domain has its class, and its page is neither forgotten nor closed to robots."""
        return old.cls in self.domain.classes and (not old.presented or address(old.pages[0]) in self.versions)

    def _bring_back(self, mention: Mention) -> None:
        traces = set(self._traces(mention))
        shown_here = (old for old in self.past if old.presented and not traces.isdisjoint(self._traces(old)))
        same = [old for old in shown_here if not is_successor(mention, old, self.domain)]
        if old := max(same, key=lambda old: agreement(mention, old, self.domain), default=None):
            self.past.remove(old)
            mention.entity, self.moved[old.key] = old.entity, mention.key
            then, by_key = _named(old), {other.key: other for other in self.found}
            for relation, target in _named(mention).items():
                before, now = self.stored(then.get(relation, "")), by_key.get(target)
                if before and now and not now.presented:
                    now.entity, self.moved[before.key] = now.entity or before.entity, target

    def _retire(self, old: Mention) -> None:
        """Keep a mention, and those that only it names, under keys of their own."""
        stamp = str(sorted({choice.version_id for choice in _choices(old)}))
        named = [other for other in map(self.stored, set(_named(old).values())) if other and not other.presented]
        keys = {mention.key: digest(mention.key, old.key, stamp) for mention in (old, *named)}
        for mention in (old, *named):
            choices = {slot: [_retargeted(c, keys) for c in own] for slot, own in mention.choices.items()}
            self.past.append(replace(mention, key=keys[mention.key], choices=choices, presence=Presence.PAST))
        self.past[-1 - len(named)].identifiers.add(address_mark(self.domain, old.cls, old.pages[0]))
        self.moved |= keys


def without_orphans(mentions: list[Mention]) -> list[Mention]:
    """Drop the past mentions of things that no past page names any longer."""
    past = [mention for mention in mentions if mention.presence is Presence.PAST]
    named = {choice.target for mention in past if mention.presented for choice in _choices(mention)}
    orphans = {mention for mention in past if not (mention.presented or mention.key in named)}
    return [mention for mention in mentions if mention not in orphans]


def _choices(mention: Mention) -> Iterator[Choice]:
    return (choice for choices in mention.choices.values() for choice in choices)


def _named(mention: Mention) -> dict[tuple[str, str], str]:
    """Return the key of each related mention, by the slot and the name."""
    return {(slot, key(str(c.value))): c.target for slot, own in mention.choices.items() for c in own if c.target}


def _retargeted(choice: Choice, keys: Mapping[str, str]) -> Choice:
    target = keys.get(choice.target or "")
    return msgspec.structs.replace(choice, target=target) if target else choice
