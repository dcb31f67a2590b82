"""The list of commands, and Typer's classes, adapted so that `--help` spells arguments as the manual does."""

import sys
from collections.abc import Callable, Iterable, Mapping
from pkgutil import resolve_name
from typing import Any, TypeVar

import typer
from typer.core import TyperArgument, TyperCommand, TyperGroup

from ontocrawl.late import LateTable
from ontocrawl.plugins import BUNDLED, bundled

Function = TypeVar("Function", bound=Callable[..., Any])

#: The sections of `--help`, with each command's function or group within `ontocrawl.cli.commands`.
JOBS = {
    "Extract fields": {
        "extract": "extract:extract",
        "lists": "lists:lists",
        "wrap": "wrap:app",
    },
    "Gather and keep fresh": {
        "gather": "gather:gather",
        "refresh": "gather:refresh",
        "reread": "gather:reread",
        "changes": "status:changes",
        "status": "status:status",
        "copy": "export:copy",
    },
    "Teach": {
        "train": "train:train",
        "discover": "discover:discover",
        "correct": "judge:correct",
        "merge": "judge:merge",
        "split": "judge:split",
        "reject": "judge:reject",
        "forget": "judge:forget",
        "judgements": "judge:judgements",
        "domain": "domain:app",
        "eval": "evaluate:evaluate",
    },
    "Explore": {
        "show": "show:show",
        "explain": "explain:explain",
        "search": "topics:search",
        "topics": "topics:topics",
        "communities": "communities:communities",
        "messages": "status:messages",
        "export": "export:export",
        "serve": "serve:serve",
        "mcp": "serve:mcp",
    },
}
COMMANDS = {name: path for commands in JOBS.values() for name, path in commands.items()}
#: So that a query may begin with a minus.
_CONTEXT_SETTINGS = {"search": {"ignore_unknown_options": True}}


class Command(TyperCommand):
    """A command whose `--help` spells arguments as the manual does."""

    def collect_usage_pieces(self, ctx: Any) -> list[str]:
        return ["[OPTIONS]", *(_spelled(param) for param in self.params if isinstance(param, TyperArgument))]

    def format_options(self, ctx: Any, formatter: Any) -> None:
        arguments = [param for param in self.params if isinstance(param, TyperArgument)]
        sections: dict[str, list[tuple[str, str] | None]] = {
            "Arguments": [(_spelled(argument), argument.help or "") for argument in arguments],
            "Options": [param.get_help_record(ctx) for param in self.get_params(ctx) if param not in arguments],
        }
        for heading, rows in sections.items():
            if shown := [row for row in rows if row]:
                with formatter.section(heading):
                    formatter.write_dl(shown)


class Group(TyperGroup):
    """A group whose `--help` gives the whole first sentence of each command, where Typer would cut it off."""

    def sections(self) -> Mapping[str, Iterable[str]]:
        """Return the names of the commands under each heading."""
        return {"Commands": self.commands}

    def format_commands(self, ctx: Any, formatter: Any) -> None:
        width = max(map(len, self.commands))
        for heading, names in self.sections().items():
            rows = [(name.ljust(width), self.commands[name].get_short_help_str(sys.maxsize)) for name in names]
            with formatter.section(heading):
                formatter.write_dl(rows)


class App(typer.Typer):
    """A Typer application whose commands are of the class `Command`, in a `Group`."""

    def __init__(self, cls: type[Group] = Group, **options: Any) -> None:
        super().__init__(cls=cls, **options)

    def command(self, name: str | None = None, **options: Any) -> Callable[[Function], Function]:
        return super().command(name, cls=Command, **options)


class Commands(Group):
    """The top-level commands, with those of the bundled extension. Each is imported and built on first use."""

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self.commands = commands = LateTable(self.commands)
        commands.defer([*COMMANDS, *BUNDLED["commands"]], _command)

    def sections(self) -> Mapping[str, Iterable[str]]:
        return {**JOBS, "Other": BUNDLED["commands"]}


def _command(name: str) -> Any:
    found = resolve_name(f"ontocrawl.cli.commands.{COMMANDS[name]}") if name in COMMANDS else bundled("commands", name)
    app = App(add_completion=False, rich_markup_mode=None)
    if isinstance(found, typer.Typer):
        app.add_typer(found, name=name)
    else:
        app.command(name, context_settings=_CONTEXT_SETTINGS.get(name))(found)
    return typer.main.get_group(app).commands[name]


def _spelled(argument: TyperArgument) -> str:
    name = argument.metavar or str(argument.name).upper()
    return name if argument.required or name.startswith("[") else f"[{name}]"
