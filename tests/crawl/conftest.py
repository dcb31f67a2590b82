import os

import pytest
from loopback import FakeResolver, Site
from robot import Robot

from ontocrawl.crawl.workers.pool import Pool
from ontocrawl.fetch.http import client


@pytest.fixture(autouse=True)
def names(monkeypatch):
    """The only host names that resolve. No proxy or search engine of the developer's is used either."""
    known: dict[str, list[str]] = {}
    monkeypatch.setattr(client, "system_resolver", lambda: FakeResolver(known))
    for name in list(os.environ):
        if name.lower().endswith("_proxy") or name in ("SEARXNG_URL", "BRAVE_API_KEY"):
            monkeypatch.delenv(name)
    return known


@pytest.fixture
def serve():
    sites: list[Site] = []

    def start(*arguments, **options) -> Site:
        sites.append(Site(*arguments, **options))
        return sites[-1]

    yield start
    for site in sites:
        site.close()


@pytest.fixture
def processed(monkeypatch):
    """The responses that are handed to the reading processes."""
    responses, process = [], Pool.process
    monkeypatch.setattr(Pool, "process", lambda pool, response: responses.append(response) or process(pool, response))
    return responses


@pytest.fixture
def robot(tmp_path) -> Robot:
    return Robot(tmp_path / "crawl.db")
