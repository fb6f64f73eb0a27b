"""The choices that the popup and the context menu offer for a word."""

from collections.abc import Callable
from enum import IntEnum, auto
from typing import NamedTuple


class ChoiceSection(IntEnum):
    """The rows that one feature supplies. Sections are displayed in ascending order."""

    CORRECTIONS = auto()
    FIXES = auto()
    SUBSTITUTES = auto()


class WordChoice(NamedTuple):
    """A row: a `word` and a muted `note`. A command or a message has only a note.

    `activate` is None for a message. `preview` is called when the row becomes current.
    """

    word: str
    note: str = ""
    activate: Callable[[], object] | None = None
    preview: Callable[[], object] | None = None
