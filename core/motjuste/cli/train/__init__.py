"""`motjuste train`."""

from motjuste.cli._group import ModuleGroup

command = ModuleGroup(__name__, help="Fit motjuste to an encoder or to your own data.")
