"""Keeps links on the web from leading into the user's own network."""

import ipaddress
import socket
from collections.abc import Collection
from functools import lru_cache

from aiohttp.abc import AbstractResolver, ResolveResult

_NAT64 = ipaddress.ip_network("64:ff9b::/96")


class PrivateAddress(Exception):
    """A host has a private address. It is no OSError, which the HTTP client would take for a failure to connect."""

    def __init__(self, hostname: str, address: str) -> None:
        subject = address if hostname == address else f"{hostname} is {address}, which"
        super().__init__(f"{subject} is not a public address; name it as a seed, or use --allow-private")


@lru_cache(maxsize=1024)
def is_public(address: str) -> bool:
    ip = ipaddress.ip_address(address)
    if isinstance(ip, ipaddress.IPv6Address):
        ip = ip.ipv4_mapped or ip.sixtofour or (ipaddress.IPv4Address(ip.packed[-4:]) if ip in _NAT64 else ip)
    return ip.is_global and not ip.is_multicast


def is_literal(hostname: str) -> bool:
    """Return whether a canonical URL's host is an address. WHATWG lets no name end in a number."""
    return ":" in hostname or hostname.rpartition(".")[2].isdigit()


class PublicResolver(AbstractResolver):
    """A resolver that gives public addresses only, so the address that was checked is the one connected to."""

    def __init__(self, resolver: AbstractResolver, trusted: Collection[str], allow_private: bool) -> None:
        self._resolver = resolver
        self._trusted = trusted
        self._allow_private = allow_private
        #: For each name that was resolved, whether all its addresses have always been public.
        self._is_public: dict[str, bool] = {}

    def found_public(self, hostname: str) -> bool:
        """Return whether a host is known to be public: it is such an address, or has resolved to no other."""
        return is_public(hostname) if is_literal(hostname) else self._is_public.get(hostname, False)

    def trusts(self, hostname: str) -> bool:
        return self._allow_private or hostname in self._trusted

    def check_literal(self, hostname: str) -> None:
        """Raise PrivateAddress if the host is a private address and is not trusted.

        The client does not ask a resolver about an address that is written out.
        """
        if not self.trusts(hostname) and is_literal(hostname) and not is_public(hostname):
            raise PrivateAddress(hostname, hostname)

    async def resolve(
        self, host: str, port: int = 0, family: socket.AddressFamily = socket.AF_UNSPEC
    ) -> list[ResolveResult]:
        found = await self._resolver.resolve(host, port, family)
        public = [result for result in found if is_public(result["host"])]
        self._is_public[host] = self._is_public.get(host, True) and len(public) == len(found)
        if self.trusts(host):
            return found
        if found and not public:
            raise PrivateAddress(host, found[0]["host"])
        return public

    async def close(self) -> None:
        await self._resolver.close()
