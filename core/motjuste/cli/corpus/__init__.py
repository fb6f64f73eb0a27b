"""`motjuste corpus`."""

from motjuste.cli._group import ModuleGroup

command = ModuleGroup(__name__, help="Compile texts into a corpus to train on.")
