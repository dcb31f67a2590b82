"""Who may use the server, and for what."""

import ipaddress
from dataclasses import dataclass

from ontocrawl.errors import OntocrawlError

SHORTEST_TOKEN = 16


@dataclass(frozen=True, slots=True, kw_only=True)
class Access:
    """Who may use the server, and for what. Each field is an option of `ontocrawl serve`."""

    host: str = "127.0.0.1"
    token: str | None = None
    read_only: bool = False
    allow_private: bool = False

    def __post_init__(self) -> None:
        if not (self.token or is_loopback(self.host)):
            raise OntocrawlError(
                f"others could reach {self.host or 'every address'}, so it needs a token; "
                f"set ONTOCRAWL_TOKEN to a secret of {SHORTEST_TOKEN} or more characters"
            )
        if self.token and len(self.token) < SHORTEST_TOKEN:
            raise OntocrawlError(f"the token is too easy to guess; give it {SHORTEST_TOKEN} or more characters")


def is_loopback(host: str) -> bool:
    try:
        return host.lower() == "localhost" or ipaddress.ip_address(host.strip("[]")).is_loopback
    except ValueError:
        return False
