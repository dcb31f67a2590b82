"""What `--db` names: a file, or a PostgreSQL database whose password is kept apart from its URL."""

import os
import re
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import unquote

from ontocrawl.errors import OntocrawlError

#: A path, or a URL.
Location = str | os.PathLike[str]

_SECRET = re.compile(r"(?<=[?&])((?:ssl)?password)=([^&]*)&?", re.IGNORECASE)
#: The options that may hold an @. Any other ? might be part of a password, since people don't escape those.
_OPTIONS = re.compile(r"\?(?:[a-z_]+=[^&@]*&)*(?:user|application_name|options|host|passfile|ssl[a-z]+)=|$")


@dataclass(frozen=True, slots=True)
class ServerAddress:
    """Where a PostgreSQL database is.

    `url` may be shown. `secrets` are connection parameters, so that no parser's error can quote them.
    """

    url: str
    secrets: dict[str, str] = field(default_factory=dict, repr=False)

    def __str__(self) -> str:
        return self.url


def locate(location: Location) -> Path | ServerAddress:
    """Return the file or the server that `--db` names. Raise OntocrawlError if it can name neither."""
    written = os.fspath(location)
    scheme, is_url, rest = written.partition("://")
    if is_url and scheme.lower() in ("postgresql", "postgres"):
        return _server_address(scheme.lower(), rest)
    if is_url and scheme == "sqlite":
        return Path(rest.removeprefix("/"))
    # From here on, what was written may hold a password, so it is not repeated.
    if is_url:
        raise OntocrawlError(f"a database is a file or a postgresql:// URL; {scheme[:30]}:// is not supported")
    if re.match(r"postgres(ql)?:/|(.*\s)?password\s*=", written):
        raise OntocrawlError("a PostgreSQL database is named by a URL, as a string: postgresql://USER@HOST/NAME")
    return Path(written).expanduser()


def shown(location: Location) -> str:
    """Return a database's name for messages and hints."""
    found = locate(location)
    return os.fspath(location) if isinstance(found, Path) else found.url


def _server_address(scheme: str, rest: str) -> ServerAddress:
    secrets = {name.lower(): unquote(value) for name, value in _SECRET.findall(rest)}
    rest = _SECRET.sub("", rest).rstrip("?&")
    login = _OPTIONS.split(rest, maxsplit=1)[0].rpartition("@")[0]
    user, has_password, password = login.partition(":")
    if has_password:
        secrets["password"] = unquote(password)
    return ServerAddress(f"{scheme}://{user.replace('@', '%40')}{rest[len(login) :]}", secrets)
