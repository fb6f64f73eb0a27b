"""Session state: the recent files, the open files, and the view state of each."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, QStandardPaths
from PySide6.QtWidgets import QMenu

from motjuste.text.periods import PERIODS
from motjuste_desktop.editor.document import EditorDocument
from motjuste_desktop.editor.text_editor import TextEditor
from motjuste_desktop.preferences import Preferences
from motjuste_desktop.shell.document_tabs import DocumentTabBar
from motjuste_desktop.shell.menus import MenuRegistry
from motjuste_desktop.translation import tr
from motjuste_desktop.widgets.controls import escape_mnemonics

_MAX_RECENT_FILE_COUNT = 10
_MAX_CLOSED_STATE_COUNT = 50


class SessionStore(QObject):
    """Store the session in the preferences, and expose the files of the previous run."""

    def __init__(self, editor: TextEditor, tabs: DocumentTabBar, preferences: Preferences) -> None:
        super().__init__(editor)
        self._editor, self._tabs, self._preferences = editor, tabs, preferences
        self.previous_open_paths = [Path(str(file)) for file in preferences.open_files]
        self.previous_current_path = Path(preferences.current_file)
        editor.document_switched.connect(self.save_state)
        tabs.document_removed.connect(self.save_state)

    def get_default_directory(self) -> Path:
        """Return the directory of the most recent file, or else Documents or the home one."""
        documents_location = QStandardPaths.StandardLocation.DocumentsLocation
        directories = [Path(file).parent for file in self._preferences.recent_files[:1]]
        directories.append(Path(QStandardPaths.writableLocation(documents_location)))
        return next(filter(Path.is_dir, directories), Path.home())

    def add_recent_file(self, path: Path) -> None:
        """Move `path` to the top of the recent files, and save the session."""
        recent_files = dict.fromkeys([str(path), *self._preferences.recent_files])
        self._preferences.recent_files = list(recent_files)[:_MAX_RECENT_FILE_COUNT]
        self.save_state()

    def save_state(self, closed_document: EditorDocument | None = None) -> None:
        """Store the open files, and the view state of each and of `closed_document`."""
        self._editor.store_view_state()
        titled_documents = [document for document in self._tabs.documents if document.path]
        self._preferences.open_files = [str(document.path) for document in titled_documents]
        self._preferences.current_file = str(self._editor.current_document.path or "")
        states = {
            str(document.path): [
                document.caret.position(),
                document.scroll_anchor.position(),
                document.period,
                document.author,
            ]
            for document in (closed_document, *titled_documents)
            if document and document.path
        }
        older_states = [
            item for item in self._preferences.document_states.items() if item[0] not in states
        ]
        self._preferences.document_states = states | dict(older_states[:_MAX_CLOSED_STATE_COUNT])

    def restore_document_state(self, document: EditorDocument) -> None:
        """Restore the caret, scroll position and options of `document`, before it is shown."""
        max_position = document.content.characterCount() - 1
        with suppress(KeyError, TypeError, ValueError):
            caret_position, scroll_position, *_ = self._preferences.document_states[
                str(document.path)
            ]
            document.caret.setPosition(min(caret_position, max_position))
            document.scroll_anchor.setPosition(min(scroll_position, max_position))
        self.restore_document_options(document)

    def restore_document_options(self, document: EditorDocument) -> None:
        """Restore the period and the tracked changes author of `document`."""
        with suppress(KeyError, TypeError, ValueError):
            *_, period, author = self._preferences.document_states[str(document.path)]
            document.period = period if period in PERIODS else "auto"
            document.author = str(author)

    def fill_recent_menu(
        self, menus: MenuRegistry, menu: QMenu, open_file: Callable[[Path], None]
    ) -> None:
        """Fill `menu` with one action per recent file, which calls `open_file`."""
        menu.clear()
        paths = [Path(file) for file in self._preferences.recent_files]
        for path in paths:
            menus.add_action(
                menu, escape_mnemonics(f"{path.name}  —  {path.parent}"), partial(open_file, path)
            )
        menu.addSeparator()
        menus.add_action(menu, tr("&Clear the List"), self._clear_recent_files).setEnabled(
            bool(paths)
        )

    def _clear_recent_files(self) -> None:
        self._preferences.recent_files, self._preferences.document_states = [], {}
