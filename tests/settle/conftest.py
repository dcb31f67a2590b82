import pytest

from ontocrawl.settle.entities import remaking


@pytest.fixture
def made(monkeypatch):
    """The names of the entities that are made anew."""
    seen, entity_of = [], remaking.entity_of

    def watched(*given):
        seen.append((entity := entity_of(*given)).name)
        return entity

    monkeypatch.setattr(remaking, "entity_of", watched)
    return seen
