"""A wrapper takes the fields out of the pages of one template."""

import warnings
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from os import PathLike
from pathlib import Path

from ontocrawl.files import replace_file
from ontocrawl.lists.clues import ClueIndexes
from ontocrawl.lists.spans import SpanIndex
from ontocrawl.lists.wrappers import wrapper_file
from ontocrawl.lists.wrappers.rules import field_spans
from ontocrawl.lists.wrappers.teaching import FieldValues, PageExample, WrapperField, taught, taught_again
from ontocrawl.page import Page, Span, parse_untrusted
from ontocrawl.sheets import read_text


@dataclass(frozen=True, slots=True)
class Wrapper:
    """Rules for the fields of one template, with the `examples` that taught them, to learn again after a redesign."""

    fields: Mapping[str, WrapperField]
    examples: tuple[PageExample, ...] = ()

    def extract(self, html: bytes | str) -> dict[str, list[str]]:
        """Return every field's values; `[]` where the page has none."""
        return self.values(parse_untrusted(html, ""))

    def values(self, page: Page) -> dict[str, list[str]]:
        spans = self.spans(page)
        return {name: [page.text[start:end].replace("\n", " ") for start, end in spans[name]] for name in spans}

    def spans(self, page: Page) -> dict[str, list[Span]]:
        """Return every field's values as offsets into `page.text`."""
        indexes = ClueIndexes(SpanIndex(page))
        return {name: field_spans(field.votes, indexes) for name, field in self.fields.items()}

    def broken(self, results: Sequence[Mapping[str, Sequence[str]]]) -> list[str]:
        """Return the fields that most of some `extract` results lack or garble, though no example did."""
        return [
            name
            for name, field in self.fields.items()
            if 2 * sum(field.is_amiss(result[name]) for result in results) > len(results)
        ]

    def relearn(self, pages: Iterable[bytes | str]) -> "Wrapper":
        """Return a wrapper for the new design, from the new versions of the pages that taught this one."""
        return self.relearned([parse_untrusted(html, "") for html in pages], warn)

    def relearned(self, pages: Sequence[Page], complain: Callable[[str], None]) -> "Wrapper":
        return Wrapper(*taught_again(self.fields, self.examples, pages, complain))

    def save(self, path: str | PathLike[str]) -> None:
        replace_file(path, self.to_yaml().encode())

    def to_yaml(self) -> str:
        return wrapper_file.written(self.fields, self.examples)

    @classmethod
    def from_yaml(cls, text: str, name: str = "wrapper") -> "Wrapper":
        """Return the wrapper in a YAML text. Raise OntocrawlError, naming the file as `name`, if it is unsound."""
        return cls(*wrapper_file.read(text, name))


def learn_wrapper(examples: Iterable[tuple[bytes | str, FieldValues]]) -> Wrapper:
    """Learn from pages of one template, each with its fields' values as a reader would copy them.

    `[]` says that a page lacks a field; a field that is left out says nothing. A value that is not on its
    page is a warning if other pages teach the field, and else an `OntocrawlError`.
    """
    return Wrapper(*taught([(parse_untrusted(html, ""), values) for html, values in examples], warn, warn))


def load_wrapper(path: str | PathLike[str]) -> Wrapper:
    """Read a file that `Wrapper.save` or `ontocrawl wrap learn` wrote."""
    return Wrapper.from_yaml(read_text(Path(path)), str(path))


def warn(message: str) -> None:
    warnings.warn(message, stacklevel=2)
