"""Tells whether a response only repeats the version of a page that is stored, so that it need not be read."""

import hashlib
from typing import NamedTuple

from ontocrawl.fetch.answers import NOT_MODIFIED, Response
from ontocrawl.fetch.directives import directives


def digest_of(body: bytes) -> str:
    return hashlib.sha256(body).hexdigest()


class HeldVersion(NamedTuple):
    """A stored version's validators, and all that its reading depends on."""

    digest: str
    content_type: str
    robots_tag: str | None
    etag: str | None
    last_modified: str | None
    #: Whether a browser may find more in the same bytes.
    is_shell: bool

    @property
    def conditions(self) -> dict[str, str]:
        """The headers that ask for the page only if it has changed.

        There are none if its X-Robots-Tag forbids something, since a 304 would not show that this was lifted.
        """
        validators = {"If-None-Match": self.etag, "If-Modified-Since": self.last_modified}
        is_unrestricted = all(directives(self.robots_tag, {}))
        return {name: value for name, value in validators.items() if value and is_unrestricted}

    def is_repeated_by(self, response: Response) -> bool:
        """Return whether a document would be read just as this version was."""
        return self.has_headers_of(response) and digest_of(response.body) == self.digest

    def has_headers_of(self, response: Response) -> bool:
        """Return whether a response has this version's rules for robots and, unless it is a 304, its content type."""
        if directives(response.robots_tag, {}) != directives(self.robots_tag, {}):
            return False
        return response.status == NOT_MODIFIED or _plain(response.content_type) == _plain(self.content_type)


def _plain(content_type: str) -> str:
    return content_type.lower().replace(" ", "")
