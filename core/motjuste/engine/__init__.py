"""The facade that the editor, the command line and Python programs call."""

from motjuste.engine.facade import Engine

__all__ = ["Engine"]
