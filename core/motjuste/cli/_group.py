"""A command whose subcommands are the modules of a package."""

import pkgutil
from importlib import import_module

import click


class ModuleGroup(click.Group):
    """A group that imports a subcommand's module only when that subcommand is needed."""

    def __init__(self, package: str, help: str) -> None:
        modules = pkgutil.iter_modules(import_module(package).__path__)
        # Click lists these names, and suggests the closest after a typo such as "normalize".
        placeholder_commands = [
            click.Command(module.name) for module in modules if module.name[0] != "_"
        ]
        context_settings = {"help_option_names": ["-h", "--help"]}
        super().__init__(
            commands=placeholder_commands, help=help, context_settings=context_settings
        )
        self._package = package

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        """Import the module `cmd_name` and return its `command`; None if there is none."""
        if cmd_name not in self.commands:
            return None
        command: click.Command = import_module(f"{self._package}.{cmd_name}").command
        return command
