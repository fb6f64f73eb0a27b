"""The tab bar of the open documents."""

import sys
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QTabBar, QWidget

from motjuste_desktop.editor.document import EditorDocument
from motjuste_desktop.editor.text_editor import TextEditor
from motjuste_desktop.shell.menus import MenuRegistry
from motjuste_desktop.translation import tr
from motjuste_desktop.widgets.controls import create_button, escape_mnemonics, escape_tooltip


class DocumentTabBar(QTabBar):
    """One tab per open document. A tab is added when the editor shows a new document.

    `document_added`, `document_removed` and `close_requested` carry an `EditorDocument`.
    """

    document_added = Signal(object)
    document_removed = Signal(object)
    close_requested = Signal(object)

    def __init__(self, window: QWidget, editor: TextEditor) -> None:
        super().__init__(window, movable=True, expanding=False, drawBase=False)
        self.documents: list[EditorDocument] = []
        self._editor = editor
        self.setAccessibleName(tr("Open texts"))
        self.setElideMode(Qt.TextElideMode.ElideMiddle)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.currentChanged.connect(self._show_document_at)
        self.tabMoved.connect(self._move_document)
        editor.document_switched.connect(self._select_current_tab)
        self._select_current_tab()

    def add_actions(self, menus: MenuRegistry) -> None:
        """Add Next Tab and Previous Tab to the View menu."""
        menus.view_menu.addSeparator()
        # On macOS, Qt's Ctrl is Cmd and its Meta is Ctrl; Cmd+Tab belongs to the system.
        modifier = "Meta" if sys.platform == "darwin" else "Ctrl"
        select_next, select_previous = partial(self._cycle_tabs, 1), partial(self._cycle_tabs, -1)
        menus.add_action(
            menus.view_menu, tr("&Next Tab"), select_next, f"{modifier}+Tab", "Ctrl+PgDown"
        )
        menus.add_action(
            menus.view_menu,
            tr("&Previous Tab"),
            select_previous,
            f"{modifier}+Shift+Tab",
            "Ctrl+PgUp",
        )

    def remove_document(self, document: EditorDocument) -> None:
        """Remove and delete `document`, which must not be the only one."""
        index = self.documents.index(document)
        del self.documents[index]
        self.removeTab(index)
        self.document_removed.emit(document)
        document.deleteLater()

    def replace_document(self, old_document: EditorDocument, new_document: EditorDocument) -> None:
        """Show `new_document` at the tab index of `old_document`, and delete the latter."""
        self._editor.show_document(new_document)
        self.moveTab(self.documents.index(new_document), self.documents.index(old_document))
        self.remove_document(old_document)

    def _cycle_tabs(self, delta: int) -> None:
        self.setCurrentIndex((self.currentIndex() + delta) % self.count())

    def _show_document_at(self, index: int) -> None:
        if self.documents[index] is not self._editor.current_document:
            self._editor.show_document(self.documents[index])

    def _move_document(self, from_index: int, to_index: int) -> None:
        self.documents.insert(to_index, self.documents.pop(from_index))

    def _select_current_tab(self) -> None:
        document = self._editor.current_document
        if document not in self.documents:
            self.documents.append(document)
            close_button = create_button("×", partial(self.close_requested.emit, document), "close")
            close_button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            close_button.setAccessibleName(tr("Close"))
            self.setTabButton(self.addTab(""), QTabBar.ButtonPosition.RightSide, close_button)
            document.state_changed.connect(self._update_titles)
            self.document_added.emit(document)
        self.setCurrentIndex(self.documents.index(document))
        self._update_titles()

    def _update_titles(self) -> None:
        for index, document in enumerate(self.documents):
            modified_suffix = " •" if document.content.isModified() else ""
            self.setTabText(index, escape_mnemonics(document.name) + modified_suffix)
            self.setTabToolTip(index, escape_tooltip(str(document.path or document.name)))
        current_document = self._editor.current_document
        # In a Qt title, "[*]" is the placeholder of the modified marker, and "[*][*]" a literal
        # one.
        self.window().setWindowTitle(
            f"{current_document.name.replace('[*]', '[*][*]')}[*] — motjuste"
        )
        self.window().setWindowModified(current_document.content.isModified())

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        """Emit `close_requested` on a middle click."""
        super().mouseReleaseEvent(event)
        index = self.tabAt(event.position().toPoint())
        if event.button() == Qt.MouseButton.MiddleButton and index >= 0:
            self.close_requested.emit(self.documents[index])
