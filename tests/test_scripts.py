"""CI runs few of the benchmarks and none of the training, so a name that they use could go unnoticed."""

import ast
import pkgutil
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
SCRIPTS = sorted(path for folder in ("benchmarks", "fuzzing", "training") for path in (ROOT / folder).rglob("*.py"))


def exists(module, name):
    try:
        pkgutil.resolve_name(f"{module}.{name}")
    except (ImportError, AttributeError):
        return False
    return True


@pytest.mark.parametrize("script", SCRIPTS, ids=lambda path: str(path.relative_to(ROOT)))
def test_what_a_script_imports_from_the_package_exists(script):
    imports = [node for node in ast.walk(ast.parse(script.read_bytes())) if isinstance(node, ast.ImportFrom)]
    names = [
        (node.module, alias.name) for node in imports if node.module.startswith("ontocrawl") for alias in node.names
    ]
    assert [name for name in names if not exists(*name)] == []
