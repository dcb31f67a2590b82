"""Follows docs/tutorial.md as a reader would: saves its files, runs its commands, and expects what it shows."""

import re
import runpy
import shlex

from gathering import ROOT
from typer.testing import CliRunner

from ontocrawl.cli import app

TUTORIAL = (ROOT / "docs" / "tutorial.md").read_text(encoding="utf-8")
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


def test_the_tutorial_does_what_it_says(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    served, commands = runpy.run_path(str(ROOT / "examples" / "demo.py"))["served"], 0
    with served(ROOT / re.search(r"--directory (\S+)", TUTORIAL)[1]) as address:
        for instruction, language, text in STEP.findall(TUTORIAL.replace(ADDRESS, address)):
            if language != "console":
                save(tmp_path, instruction, text)
                continue
            for session in re.split(r"(?m)^\$ ", text)[1:]:
                command, *shown = session.splitlines()
                run(command, shown)
                commands += 1
    assert commands == TUTORIAL.count("\n$ ontocrawl")
