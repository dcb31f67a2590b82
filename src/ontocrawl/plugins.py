"""The extension points: what the bundled extension and other installed packages add to the engine.

docs/extending.md has the contracts. Everything is looked up by name and imported on first use.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any, Literal

from ontocrawl.errors import OntocrawlError

if TYPE_CHECKING:
    from importlib.metadata import EntryPoint

Group = Literal["sources", "value_types", "exporters"]
Point = Literal["value_types", "metadata", "span_finders", "conditions", "settlers", "erasers", "exporters", "commands"]

#: The extension that ships with the engine. It is named here and not in entry points, which an editable install
#: does not keep up to date.
BUNDLED: dict[Point, dict[str, str]] = {
    # A `ValueType`.
    "value_types": {
        "citation": "ontocrawl.scholarly.citations:CITATION",
        "doi": "ontocrawl.scholarly.identifiers:DOI",
        "orcid": "ontocrawl.scholarly.identifiers:ORCID",
    },
    # By the prefix of their fields' names: a function from a page to the values of each field.
    "metadata": {"bibtex": "ontocrawl.scholarly.bibtex:metadata_fields"},
    # By a template's key: for each word that the key takes, a function from a `PageContext` to spans.
    "span_finders": {"front_matter": "ontocrawl.scholarly.front_matter:SPAN_FINDERS"},
    # By a template's key: a test of a `PageContext` and a `Candidate`.
    "conditions": {"in_byline": "ontocrawl.scholarly.front_matter.web_byline:in_byline"},
    # By the value type of the listing slots that it settles: a `ListSettler` class.
    "settlers": {"citation": "ontocrawl.scholarly.settling:CitationSettler"},
    # By the table that it clears of a forgotten thing: a function of a connection, domain, class and names.
    "erasers": {"library_records": "ontocrawl.scholarly.libraries.matching:erase_records"},
    # By format: a function of a text stream, rows, domain and class.
    "exporters": {"bibtex": "ontocrawl.scholarly.bibtex_export:write_bibtex"},
    # A function that is annotated for Typer.
    "commands": {"confirm": "ontocrawl.scholarly.command:confirm"},
}


@cache
def bundled(point: Point, name: str) -> Any:
    """Import and return what the bundled extension has under a name. Raise KeyError if it has nothing."""
    return resolve_name(BUNDLED[point][name])


@dataclass(frozen=True, slots=True)
class Plugin:
    """An entry point of another installed package."""

    point: "EntryPoint"

    @contextmanager
    def running(self) -> Iterator[Callable[..., Any]]:
        """Yield the plugin's function. Turn any failure in the block into an OntocrawlError that names its package."""
        try:
            yield _loaded(self.point)
        except (OntocrawlError, BrokenPipeError):
            raise
        except Exception as error:
            package = self.point.dist.name if self.point.dist else self.point.module
            raise OntocrawlError(
                f'"{self.point.name}" of the package {package} failed: {type(error).__name__}: {error}'
            ) from error


@cache
def plugins(group: Group) -> dict[str, Plugin]:
    """Return the installed plugins of a group, by lower-case name."""
    return {point.name.lower(): Plugin(point) for point in _installed().select(group=f"ontocrawl.{group}")}


@cache
def _installed() -> Any:
    """Return all entry points. Finding them reads a file of every installed package."""
    from importlib.metadata import entry_points  # late, since many commands look for no plugin

    return entry_points()


@cache
def _loaded(point: "EntryPoint") -> Any:
    return point.load()
