"""`motjuste evaluate`."""

from motjuste.cli._group import ModuleGroup

command = ModuleGroup(__name__, help="Score motjuste on a benchmark.")
