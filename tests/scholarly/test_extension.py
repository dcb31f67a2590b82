import subprocess
import sys

import pytest

from ontocrawl.plugins import BUNDLED, bundled

RUN = """
import sys
from ontocrawl.cli import app
for command in ("gather book.html --domain books.yaml --workers 1", "export book"):
    app(command.split(), standalone_mode=False)
print([name for name in sys.modules if name.startswith("ontocrawl.scholarly")])
"""
DOMAIN = """
classes: {book: {single_page: true}}
slots: {book.name: {type: text, find: [{metadata: "og:title"}]}}
cases: {titled: {gives: {role: content, class: book}, weight: 5, page: {metadata: "og:title"}}}
"""


@pytest.mark.parametrize(("point", "name"), [(point, name) for point, names in BUNDLED.items() for name in names])
def test_each_name_of_the_bundled_extension_resolves(point, name):
    assert bundled(point, name) is not None


def test_a_domain_without_scholarly_types_never_imports_the_extension(tmp_path):
    (tmp_path / "books.yaml").write_text(DOMAIN)
    (tmp_path / "book.html").write_text('<meta property="og:title" content="Peat"><h1>Peat</h1><p>A book on bogs.</p>')
    done = subprocess.run([sys.executable, "-c", RUN], cwd=tmp_path, capture_output=True, text=True, check=True)
    *_, row, imported = done.stdout.splitlines()
    assert '"name": "Peat"' in row
    assert imported == "[]"
