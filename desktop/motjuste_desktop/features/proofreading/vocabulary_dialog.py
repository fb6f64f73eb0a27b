"""The dialog that lists the entries of the user's vocabulary."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QShortcut, QShowEvent
from PySide6.QtWidgets import QDialog, QLineEdit, QTreeWidgetItem, QWidget

from motjuste.storage.vocabulary_entries import VocabularyEntry, VocabularyKind
from motjuste.text.letters import fold_word
from motjuste_desktop.features.proofreading.vocabulary import UserVocabulary
from motjuste_desktop.features.proofreading.widgets import PlainTextTable
from motjuste_desktop.translation import tr
from motjuste_desktop.widgets.controls import create_button, create_label
from motjuste_desktop.widgets.dialogs import set_dialog_layout
from motjuste_desktop.widgets.display_names import get_pos_label
from motjuste_desktop.widgets.layouts import create_row


class VocabularyDialog(QDialog):
    """Let the user filter, remove and restore vocabulary entries."""

    def __init__(self, parent: QWidget, vocabulary: UserVocabulary) -> None:
        super().__init__(parent)
        self._vocabulary = vocabulary
        self._visible_entries: list[VocabularyEntry] = []
        self._undo_stack: list[list[VocabularyEntry]] = []
        self.setWindowTitle(tr("My Vocabulary"))
        self.filter_field = QLineEdit(placeholderText=tr("Filter"))
        self.filter_field.setAccessibleName(tr("Filter"))
        column_titles = [tr("Word"), tr("Choice"), tr("In place of")]
        self.entry_table = PlainTextTable(
            tr("My Vocabulary"), column_titles, range(len(column_titles))
        )
        self.entry_table.setSelectionMode(PlainTextTable.SelectionMode.ExtendedSelection)
        self.placeholder_label = create_label(role="muted", wrap=True)
        self.placeholder_label.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.placeholder_label.setText(
            tr(
                "Nothing yet. Right-click a substitute to favour or hide it, or an underlined "
                "word to accept it."
            )
        )
        self.remove_button = create_button(tr("Remove"), self._remove_selected)
        self.undo_button = create_button(tr("Put Back"), self._undo_removal)
        self.placeholder_label.setSizePolicy(self.entry_table.sizePolicy())
        button_row = create_row(
            self.remove_button, self.undo_button, None, create_button(tr("Close"), self.accept)
        )
        set_dialog_layout(
            self, self.filter_field, self.entry_table, self.placeholder_label, button_row
        )
        self.resize(620, 460)
        QShortcut(QKeySequence.StandardKey.Delete, self.entry_table, self.remove_button.click)
        self.filter_field.textChanged.connect(self._populate_table)
        self.entry_table.itemSelectionChanged.connect(self._update_buttons)
        vocabulary.changed.connect(self._populate_table)

    def showEvent(self, event: QShowEvent) -> None:
        """Refresh the table, which is not updated while the dialog is hidden."""
        super().showEvent(event)
        self._populate_table()

    def _populate_table(self) -> None:
        if not self.isVisible():
            return
        kind_labels = {
            VocabularyKind.FAVOURITE: tr("favourite substitute"),
            VocabularyKind.HIDDEN: tr("hidden substitute"),
            VocabularyKind.ADDED: tr("added synonym"),
            VocabularyKind.SPELT: tr("in my dictionary"),
            VocabularyKind.REPEATABLE: tr("may be repeated"),
        }
        filter_text, entries = fold_word(self.filter_field.text()).strip(), self._vocabulary.entries
        self._visible_entries = [
            e for e in reversed(entries) if filter_text in fold_word(f"{e.word}\n{e.lemma}")
        ]
        self.entry_table.clear()
        self.entry_table.addTopLevelItems(
            [
                QTreeWidgetItem(
                    [word, kind_labels[kind], lemma and f"{lemma}, {get_pos_label(pos)}"]
                )
                for kind, word, lemma, pos in self._visible_entries
            ]
        )
        self.placeholder_label.setVisible(not entries)
        for widget in (self.filter_field, self.entry_table):
            widget.setVisible(bool(entries))
        self._update_buttons()

    def _update_buttons(self) -> None:
        self.remove_button.setEnabled(self.entry_table.selectionModel().hasSelection())
        self.undo_button.setEnabled(bool(self._undo_stack))

    def _remove_selected(self) -> None:
        selected_rows = sorted(
            index.row() for index in self.entry_table.selectionModel().selectedRows()
        )
        self._undo_stack.append(
            [self._visible_entries[row_index] for row_index in reversed(selected_rows)]
        )
        self._vocabulary.update_entries(removed=self._undo_stack[-1])

    def _undo_removal(self) -> None:
        self._vocabulary.update_entries(self._undo_stack.pop())
        self._update_buttons()

    def done(self, result: int) -> None:
        """Clear the undo stack, and close the dialog."""
        # After the dialog closes, a new entry may conflict with a removed one, so undo is no longer
        # safe.
        self._undo_stack.clear()
        super().done(result)
