import pytest
from zoo import PAGES, TREE, warehouse

from ontocrawl.domain import load_domain
from ontocrawl.topics.mapping.embeddings import VARIABLE
from ontocrawl.topics.mapping.enhancement import Enhancer
from ontocrawl.topics.mapping.tree import tree_of


@pytest.fixture(autouse=True, scope="package")
def without_embeddings():
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv(VARIABLE, "off")
        yield


@pytest.fixture(scope="package")
def enhancer(tmp_path_factory) -> Enhancer:
    (folder := tmp_path_factory.mktemp("tree")).joinpath("topics.txt").write_text(TREE)
    return Enhancer(tree_of(load_domain(folder)))


@pytest.fixture(scope="package")
def gathered_once(tmp_path_factory):
    return warehouse(tmp_path_factory.mktemp("zoo"), PAGES)


@pytest.fixture
def zoo(gathered_once, tmp_path):
    """A copy that has not been indexed yet."""
    copy = warehouse(tmp_path, {})
    copy.db.write_bytes(gathered_once.db.read_bytes())
    return copy
