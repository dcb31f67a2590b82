"""Who may use the server, and for what."""

import hmac
import ipaddress
import json
from collections.abc import Iterable
from dataclasses import dataclass

from ontocrawl.errors import OntocrawlError

SHORTEST_TOKEN = 16
FEED_TOKEN_LENGTH = 32
#: The parameters that a subscriber may add to a feed's address, since they tell nothing more.
_UNSIGNED = ("token", "remind")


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

    def feed_token(self, path: str, parameters: Iterable[tuple[str, str]]) -> str | None:
        """Return the token that opens one address and nothing else, or None if the server needs no token.

        A feed's address is given to calendar services and to colleagues, so it must not hold the server's own token.
        """
        signed = json.dumps([path, sorted(pair for pair in parameters if pair[0] not in _UNSIGNED)]).encode()
        return self.token and hmac.digest(self.token.encode(), signed, "sha256").hex()[:FEED_TOKEN_LENGTH]


def is_loopback(host: str) -> bool:
    try:
        return host.lower() == "localhost" or ipaddress.ip_address(host.strip("[]")).is_loopback
    except ValueError:
        return False
