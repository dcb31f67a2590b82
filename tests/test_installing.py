import os
import re
import subprocess
import sys
import tomllib
import zipfile
from importlib.metadata import packages_distributions

from gathering import ROOT
from hatchling.builders.wheel import WheelBuilder


def test_the_demo_prints_what_the_readme_shows(tmp_path):
    command, variables = [sys.executable, ROOT / "examples" / "demo.py"], os.environ | {"COLUMNS": "130"}
    printed = subprocess.run(command, cwd=tmp_path, env=variables, capture_output=True, text=True, check=True).stdout
    shown = re.findall(r"^(?:SoilSense|Nneka|Priya) .*", (ROOT / "README.md").read_text("utf-8"), re.MULTILINE)
    assert len(shown) == 4
    shown += re.findall(r"^((?:Marlow|Tarn) .*)\.\.\.", (ROOT / "README.md").read_text("utf-8"), re.MULTILINE)
    assert len(shown) == 6
    assert [line for line in shown if line not in printed] == []


def test_the_dependencies_are_what_the_package_imports():
    def names(requirements):
        return {re.sub(r"[-_.]", "", re.match(r"[\w.-]+", one)[0].lower()) for one in requirements}

    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    extras = names(one for name, own in project["optional-dependencies"].items() if name != "dev" for one in own)
    source = "".join(path.read_text("utf-8") for path in (ROOT / "src").rglob("*.py"))
    modules = set(re.findall(r"^ *(?:from (?=\S+ import )|import )(\w+)", source, re.M)) - {"ontocrawl"}
    makers = packages_distributions()
    imported = names(name for module in modules - sys.stdlib_module_names for name in makers.get(module, [module]))
    brought_by_others = {"starlette", "yarl"}
    loaded_by_others = {"pythonmultipart", "ruamelyamlclib", "tzdata"}
    assert (imported - extras - brought_by_others) | loaded_by_others == names(project["dependencies"])


def test_a_wheel_holds_every_file_of_the_package(tmp_path):
    (wheel,) = WheelBuilder(str(ROOT)).build(directory=str(tmp_path), versions=["standard"])
    files = (path for path in (ROOT / "src").rglob("*") if path.is_file() and "__pycache__" not in path.parts)
    with zipfile.ZipFile(wheel) as packed:
        assert {path.relative_to(ROOT / "src").as_posix() for path in files} <= set(packed.namelist())
