"""Why a document gave no Page."""

from ontocrawl.errors import OntocrawlError


class UnsupportedFormat(OntocrawlError):
    """A type of document that no reader knows. It is counted, not an error."""


class UnreadablePage(OntocrawlError):
    """A document that is not what its type says, or is broken."""
