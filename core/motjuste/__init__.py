"""Contextual word substitution for French, and normalisation of Early Modern spelling."""

from motjuste.engine import Engine
from motjuste.errors import MotjusteError
from motjuste.runtime import register_fork_handler
from motjuste.text.edits import Edit, apply_edits

__all__ = ["Edit", "Engine", "MotjusteError", "apply_edits"]

register_fork_handler()
