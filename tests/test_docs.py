"""The manual and the command line describe each other."""

import re
import tomllib

import pytest
import typer
from gathering import ROOT
from typer.testing import CliRunner

import ontocrawl
from ontocrawl.cli import app

PAGES = {path: path.read_text("utf-8") for path in [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]}
#: A command that has these has them as `gather` does, and the page on crawling says so once.
SHARED = {"--db", "--delay", "--timeout", "--contact", "--allow-private", "--settings"}


def commands(group, path=()):
    for name, command in group.commands.items():
        if hasattr(command, "commands"):
            yield from commands(command, (*path, name))
        else:
            yield " ".join((*path, name)), command


COMMANDS = dict(commands(typer.main.get_command(app)))


def options_of(command):
    return {name for param in command.params for name in (*param.opts, *param.secondary_opts) if name.startswith("--")}


def options_in(text):
    return set(re.findall(r"(?<![\w#-])--[a-z][a-z-]*", text))


@pytest.mark.parametrize("name", COMMANDS)
def test_a_command_and_its_options_are_documented(name):
    command = COMMANDS[name]
    assert command.help
    assert [param.name for param in command.params if not param.help] == []
    pages = [text for text in PAGES.values() if re.search(rf"(?:`|ontocrawl ){name}[` \n]", text)]
    assert pages, f"no page names `{name}`"
    assert options_of(command) - options_in(" ".join(pages)) - SHARED == set()


def test_help_spells_arguments_as_the_manual_does():
    shown = CliRunner().invoke(app, ["correct", "--help"], prog_name="ontocrawl").output
    assert shown.startswith("Usage: ontocrawl correct [OPTIONS] ENTITY SLOT [VALUE]\n")
    assert re.search(r"Arguments:\n  ENTITY +An entity's .*Options:\n  --remove", shown, re.S)


@pytest.mark.parametrize("group", [[], ["domain"], ["wrap"]])
def test_help_lists_every_command_with_a_whole_sentence(group):
    listed = CliRunner().invoke(app, [*group, "--help"]).output.partition("Options:")[2]
    names = {words[len(group)] for words in map(str.split, COMMANDS) if words[: len(group)] == group}
    assert set(re.findall(r"^  (\w+)  ", listed, re.M)) == names
    assert "..." not in listed


def test_the_shared_options_are_documented():
    assert options_in(PAGES[ROOT / "docs" / "crawling.md"]) >= SHARED


def test_every_example_uses_a_real_command_and_its_own_options():
    code = "".join(block for text in PAGES.values() for block in re.findall(r"^```.*?^```", text, re.M | re.S))
    examples = re.findall(r"^(?:\$ )?ontocrawl ([a-z]+ .*)", code, re.M)
    assert len(examples) > 30
    for line in examples:
        (name,) = (name for name in COMMANDS if line.startswith(f"{name} "))
        assert options_in(line.partition("#")[0]) <= options_of(COMMANDS[name]), line


def test_every_extra_is_documented():
    extras = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["optional-dependencies"]
    listed = re.findall(r'`pip install "\.\[(\w+)\]"`', PAGES[ROOT / "docs" / "installing.md"])
    assert set(listed) == extras.keys() - {"dev"}


def test_every_public_name_is_documented():
    text = PAGES[ROOT / "docs" / "python.md"]
    assert [name for name in ontocrawl.__all__ if f"`{name}" not in text] == []


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.name)
def test_links_lead_somewhere(path):
    prose = re.sub(r"```.*?```|`[^`\n]*\]\([^`\n]*`", "", PAGES[path], flags=re.S)
    for target, _, anchor in (link.partition("#") for link in re.findall(r"\]\((?!https?:)([^)\s]+)\)", prose)):
        page = (path.parent / target).resolve() if target else path
        assert page.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", PAGES[page], re.M)
            assert anchor in {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("name", ["formats.md", "markup.md"])
def test_an_example_gives_the_values_in_its_comments(name):
    code, names = re.search(r"```python\n(.*?)```", PAGES[ROOT / "docs" / name], re.S)[1], {}
    exec(code, names)
    shown = re.findall(r"^(.*)  # (.*)", code, re.M)
    assert shown
    assert [eval(expression, names) for expression, _ in shown] == [eval(value) for _, value in shown]


def test_the_map_of_the_code_names_real_files():
    text = PAGES[ROOT / "docs" / "architecture.md"].partition("## Developing")[0]
    paths = re.findall(r"`([a-z_/]+(?:/|\.py))`", text.replace("`src/ontocrawl/`", ""))
    assert len(paths) > 50
    assert [path for path in paths if not (ROOT / "src" / "ontocrawl" / path).exists()] == []


def test_the_contents_list_every_page():
    contents = PAGES[ROOT / "docs" / "README.md"]
    pages = (path.relative_to(ROOT / "docs").as_posix() for path in PAGES if path.name != "README.md")
    assert [page for page in pages if f"({page})" not in contents] == []
