"""The right answers that a domain is scored by: one label for each page."""

from dataclasses import replace
from pathlib import Path

from ontocrawl.domain import Domain
from ontocrawl.errors import OntocrawlError
from ontocrawl.learn.labels import UNKNOWN, Label, Warn, read_labels
from ontocrawl.urls import address


def read_answers(path: Path, domain: Domain, warn: Warn) -> list[Label]:
    """Return a sheet's labels. Raise OntocrawlError if it names no page or an unknown class, or contradicts itself."""
    labels, answers = read_labels(path, domain, warn), dict[str, Label]()
    if nameless := [label.place for label in labels if not label.page]:
        more = f", like {len(nameless) - 1} more" * bool(nameless[1:])
        warn(f"{nameless[0]}: the row names no page, and is not scored{more}")
    for label in (_checked(label, domain) for label in labels if label.page):
        first = answers.setdefault(address(label.url) if label.url[0] == "h" else label.url, label)
        if (first.cls, first.values) != (label.cls, label.values):
            raise OntocrawlError(f"{label.place}: {label.page} has other answers on line {first.line}; keep one row")
    if not answers:
        raise OntocrawlError(f"{path} names no page below its header")
    return list(answers.values())


def _checked(label: Label, domain: Domain) -> Label:
    try:
        if "://" not in label.url:
            raise OntocrawlError(f'"{label.page}" is no file, and no URL; a URL starts with https://')
        return replace(label, cls=domain.require_class(label.cls)) if label.cls and label.cls != UNKNOWN else label
    except OntocrawlError as error:
        raise OntocrawlError(f"{label.place}: {error}") from error
