"""Follows the guides and the tutorial as a reader would, and expects what they show."""

import os
import re
import runpy
import shlex
import shutil
import time

import pytest
from gathering import ROOT
from typer.testing import CliRunner

from ontocrawl.cli import app

PAGES = [ROOT / "docs" / "tutorial.md", *sorted((ROOT / "docs" / "guides").glob("*.md"))]
ADDRESS = "http://127.0.0.1:8000/"
# A block, and the paragraph that introduces it.
STEP = re.compile(r"((?:^[^`\n].*\n|^`[^`].*\n)*)\n```(\w+)\n((?s:.*?))```", re.MULTILINE)


def save(folder, instruction, text):
    path = folder / re.findall(r"`([\w/]+\.\w+)`", instruction)[-1]
    path.parent.mkdir(exist_ok=True)
    if "to the end of" in instruction:
        text = path.read_text(encoding="utf-8") + text
    elif "change the" in instruction:
        text = re.sub(f"(?m)^{text.partition(':')[0]}:.*\n", text, path.read_text(encoding="utf-8"), count=1)
    path.write_text(text, encoding="utf-8")


def run(command, shown):
    result = CliRunner().invoke(app, shlex.split(command)[1:], env={"COLUMNS": "120"}, catch_exceptions=False)
    print(f"$ {command}\n{result.output}")
    assert result.exit_code == 0
    printed = " ".join(result.output.split())
    pieces = (" ".join(piece.split()) for line in shown for piece in line.split("..."))
    assert [piece for piece in pieces if piece not in printed] == []


def change_a_price(path):
    path.write_text(path.read_text("utf-8").replace("49.90", "44.90"), "utf-8")
    os.utime(path, (time.time() + 60,) * 2)  # the server's dates count whole seconds


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.stem)
def test_a_guide_does_what_it_says(path, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    guide, served, commands = path.read_text("utf-8"), runpy.run_path("examples/demo.py")["served"], 0
    folder = re.search(r"--directory (\S+)", guide)
    with served(tmp_path / (folder[1] if folder else "examples")) as address:
        for instruction, language, text in STEP.findall(guide.replace(ADDRESS, address)):
            if changed := re.match(r"Change a price in `(\S+)`", instruction):
                change_a_price(tmp_path / changed[1])
            if language == "python":
                exec(text, {"__name__": "guide"})
            elif language == "console":
                for session in re.split(r"(?m)^\$ ", text)[1:]:
                    command, *shown = session.splitlines()
                    run(command, shown)
                    commands += 1
            elif language != "sh":
                save(tmp_path, instruction, text)
    assert commands == guide.count("\n$ ontocrawl") > 0


def test_the_readme_s_commands_work_outside_the_clone(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    readme = (ROOT / "README.md").read_text("utf-8").partition("## How it compares")[0]
    page, command, row = re.search(r"^\$ echo '(.*)' \| (.*)\n(.*)", readme, re.MULTILINE).groups()
    assert CliRunner().invoke(app, shlex.split(command)[1:], input=page).stdout.strip() == row
    exec(re.search(r"```python\n(.*?)```", readme, re.DOTALL)[1], {})
    assert capsys.readouterr().out.startswith("49.9")
    with runpy.run_path(str(ROOT / "examples" / "demo.py"))["served"](ROOT / "examples" / "shop") as address:
        for command in re.findall(
            r"^ontocrawl (?!serve)[^#\n]*", readme.replace("https://shop.example/", address), re.M
        ):
            is_fetching = command.split()[1] in ("gather", "refresh")
            run(command + " --delay 0" * is_fetching, ["Marlow"] * (command.split()[1] in ("gather", "show", "search")))
