"""The interface between the main window and its features.

A feature receives an `EditorContext` and imports no other feature. Features communicate through
the signals of `EditorEvents`.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Protocol

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QWidget

from motjuste_desktop.editor.protection import ProtectedSpans
from motjuste_desktop.editor.text_editor import TextEditor
from motjuste_desktop.files.controller import FileController
from motjuste_desktop.preferences import Preferences
from motjuste_desktop.shell.document_tabs import DocumentTabBar
from motjuste_desktop.shell.engine_state import EngineState
from motjuste_desktop.shell.menus import MenuRegistry
from motjuste_desktop.shell.page_stack import PageStack
from motjuste_desktop.shell.side_panel import SidePanel
from motjuste_desktop.shell.status_bar import StatusBar
from motjuste_desktop.tasks.engine_client import EngineClient
from motjuste_desktop.widgets.message_banner import MessageBanner

# Maps the selection of a target word to keyword arguments of `Engine.suggest`.
SuggestOptionProvider = Callable[[QTextCursor], dict[str, object]]


class EditorEvents(QObject):
    """Signals that any feature can emit or connect to. Slots run before `emit` returns."""

    # A review decision or a set of spelling corrections changed.
    corrections_changed = Signal()
    # A language model was installed, removed or selected.
    models_changed = Signal()
    # The user's vocabulary changed.
    vocabulary_changed = Signal()
    # Focus mode was enabled (True) or disabled (False).
    focus_mode_toggled = Signal(bool)
    # The substitute list opened on a word (True) or closed (False).
    substitutes_toggled = Signal(bool)
    # The substitute list received its final ranking.
    substitutes_finalised = Signal()
    # The user selected another lemma or part of speech for the target word.
    reading_overridden = Signal()
    # Escape was pressed in the editor while no substitute list was open.
    escape_unhandled = Signal()

    # List the substitutes of a selection, passed as a `QTextCursor`.
    substitutes_requested = Signal(object)
    # List the substitutes of the word at the caret, and give the list the keyboard focus.
    caret_substitutes_requested = Signal()
    # Close the substitute list, if it is open.
    substitutes_close_requested = Signal()
    # Add a `VocabularyEntry` to the user's vocabulary.
    vocabulary_addition_requested = Signal(object)
    # Remove a `VocabularyEntry` from the user's vocabulary.
    vocabulary_removal_requested = Signal(object)
    # Leave the page that hides the editor, if there is one.
    editor_page_requested = Signal()


@dataclass(frozen=True, kw_only=True, eq=False)
class EditorContext:
    """The components that the features of one main window share.

    Attributes:
        root_widget: The top-level widget, as a parent for dialogs and for `QObject`s.
        protection: The spans of the current document that no edit may change.
        suggest_option_providers: Called for each substitution request. Features append to it.
    """

    root_widget: QWidget
    editor: TextEditor
    protection: ProtectedSpans
    tabs: DocumentTabBar
    files: FileController
    menus: MenuRegistry
    panels: SidePanel
    pages: PageStack
    status_bar: StatusBar
    banner: MessageBanner
    engine_client: EngineClient
    engine_state: EngineState
    preferences: Preferences
    events: EditorEvents
    suggest_option_providers: list[SuggestOptionProvider] = field(default_factory=list)


class Feature(Protocol):
    """A part of the editor that the main window constructs and lists in its menus."""

    def add_actions(self, menus: MenuRegistry) -> None:
        """Add the feature's actions to `menus`. Called once, after all features are constructed."""
