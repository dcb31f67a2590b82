import pytest

from ontocrawl.domain.loading.files import SHIPPED
from ontocrawl.yaml_files import parse_trusted, parse_yaml


@pytest.mark.parametrize("path", sorted(SHIPPED.glob("*/*.yaml")), ids=lambda path: path.name)
def test_the_quick_parser_reads_a_shipped_file_as_the_careful_one_does(path):
    text = path.read_text(encoding="utf-8")
    assert parse_trusted(text) == parse_yaml(path, text)
