"""The proxies that the environment names."""

import urllib.request

from yarl import URL

from ontocrawl.errors import OntocrawlError
from ontocrawl.urls import host_of


class Proxies:
    """Read once. aiohttp's own `trust_env` would read them for each request, and send the passwords in .netrc."""

    def __init__(self) -> None:
        self._environment = urllib.request.getproxies_environment()
        self._by_scheme = {
            scheme: _parse(scheme, text)
            for scheme in ("http", "https")
            if (text := self._environment.get(scheme) or self._environment.get("all"))
        }

    @property
    def hostnames(self) -> set[str]:
        return {proxy.host for proxy in self._by_scheme.values() if proxy.host}

    def proxy_for(self, url: str) -> URL | None:
        proxy = self._by_scheme.get(url.partition(":")[0])
        if proxy is None or urllib.request.proxy_bypass_environment(host_of(url), self._environment):  # type: ignore[attr-defined]
            return None
        return proxy


def _parse(scheme: str, text: str) -> URL:
    try:
        proxy = URL(text if "://" in text else f"http://{text}")
    except ValueError:
        proxy = URL()
    if proxy.scheme not in ("http", "https") or not proxy.host:  # the text may hold a password, so it is not shown
        raise OntocrawlError(f"{scheme}_proxy or all_proxy must name an HTTP proxy, such as http://proxy.example:3128")
    return proxy
