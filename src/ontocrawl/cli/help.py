"""Typer's classes, adapted: `--help` spells arguments as the manual does, and extensions add commands."""

from collections.abc import Callable
from typing import Any, TypeVar

import typer
from typer.core import TyperArgument, TyperCommand, TyperGroup

from ontocrawl.late import LateTable
from ontocrawl.plugins import BUNDLED, bundled

Function = TypeVar("Function", bound=Callable[..., Any])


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


class App(typer.Typer):
    """A Typer application whose commands are of the class `Command`."""

    def command(self, name: str | None = None, **options: Any) -> Callable[[Function], Function]:
        return super().command(name, cls=Command, **options)


class Commands(TyperGroup):
    """The top-level commands, with those of the bundled extension, which are imported on first use."""

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self.commands = commands = LateTable(self.commands)
        commands.defer(BUNDLED["commands"], _bundled_command)


def _bundled_command(name: str) -> Any:
    app = App(add_completion=False, rich_markup_mode=None)
    app.command(name)(bundled("commands", name))
    return typer.main.get_command(app)


def _spelled(argument: TyperArgument) -> str:
    name = argument.metavar or str(argument.name).upper()
    return name if argument.required or name.startswith("[") else f"[{name}]"
