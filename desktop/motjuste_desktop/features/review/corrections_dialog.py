"""The dialog that edits the sets of spelling corrections and protected words."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QCheckBox, QComboBox, QDialog, QLineEdit, QWidget

from motjuste.documents.corrections_file import export_correction_set, import_correction_set
from motjuste.errors import MotjusteError
from motjuste.normalisation.keys import to_lookup_key
from motjuste.storage.corrections import ALL_LEVELS, DEFAULT_SET, Correction, CorrectionStore
from motjuste_desktop.features.review.word_list import WordListEntry, WordListView
from motjuste_desktop.files.dialogs import prompt_open_path, prompt_save_path
from motjuste_desktop.files.formats import get_table_filters
from motjuste_desktop.tasks.thread_runner import ThreadRunner
from motjuste_desktop.translation import tr
from motjuste_desktop.widgets.controls import create_button, create_frame, create_label
from motjuste_desktop.widgets.dialogs import (
    StandardButton,
    ask_question,
    prompt_for_text,
    show_error_dialog,
)
from motjuste_desktop.widgets.display_names import get_level_label
from motjuste_desktop.widgets.layouts import create_column, create_row
from motjuste_desktop.widgets.letter_palette import open_letter_palette
from motjuste_desktop.widgets.theme import create_serif_font

CorrectionSetsOperation = Callable[[CorrectionStore], object]
# The names of all sets, the current set's name, its editorial options, and its corrections, each
# with the key of its form.
CorrectionSetsSnapshot = tuple[list[str], str, list[str], list[tuple[str, Correction]]]


def _apply_and_read_snapshot(operation: CorrectionSetsOperation) -> CorrectionSetsSnapshot:
    with CorrectionStore() as sets:
        operation(sets)
        keyed_corrections = [
            (to_lookup_key(correction.form), correction) for correction in sets.list_corrections()
        ]
        return (
            list(sets.get_set_sizes()),
            sets.get_current_set(),
            sets.list_options(),
            keyed_corrections[::-1],
        )


def format_correction_set_name(name: str) -> str:
    """Return the display name of a correction set: the default set's name is translated."""
    return tr("default") if name == DEFAULT_SET else name


def _create_field(name: str) -> QLineEdit:
    field = QLineEdit(placeholderText=name, maxLength=200)
    field.setAccessibleName(name)
    field.setFont(create_serif_font(15))
    return field


class CorrectionsDialog(QDialog):
    """Edit, import and export correction sets. Each change is stored immediately.

    `corrections_modified` is emitted after the dialog closes, if anything changed.
    """

    corrections_modified = Signal()

    def __init__(self, parent: QWidget, get_default_directory: Callable[[], Path]) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("Corrections"))
        self._get_default_directory = get_default_directory
        self._keyed_corrections: list[tuple[str, Correction]] = []
        self.visible_corrections: list[Correction] = []
        self._is_modified = False
        self.thread_runner = ThreadRunner(self)
        self.set_combo = QComboBox(minimumContentsLength=16)
        self.set_combo.setSizeAdjustPolicy(
            QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon
        )
        self.set_combo.activated.connect(lambda: self._select_set(self.set_combo.currentData()))
        self.form_field, self.spelling_field = (
            _create_field(tr("Original form")),
            _create_field(tr("Spelling, or nothing to protect it")),
        )
        self.level_combo = QComboBox()
        self.level_combo.setAccessibleName(tr("Level"))
        for level in ("regularised", "modernised"):
            self.level_combo.addItem(get_level_label(level), level)
        self.level_combo.addItem(tr("Both levels"), ALL_LEVELS)
        self.form_field.textChanged.connect(self._filter_corrections)
        self.correction_list = WordListView(tr("Corrections"), self._get_list_entry)
        self.correction_list.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.status_label = create_label(role="muted", wrap=True)
        self.checkbox_by_option = {
            "ampersand": QCheckBox(tr("The sign &&")),
            "names": QCheckBox(tr("Names")),
            "rhyme": QCheckBox(tr("Rhymes")),
            "metre": QCheckBox(tr("Metre")),
        }
        for option, checkbox in self.checkbox_by_option.items():
            checkbox.clicked.connect(partial(self._store_option, option))
        self._build_layout()
        QShortcut(QKeySequence("Ctrl+L"), self, lambda: open_letter_palette(self.focusWidget()))
        delete_shortcut = QShortcut(
            QKeySequence(QKeySequence.StandardKey.Delete),
            self.correction_list,
            self.remove_correction,
        )
        delete_shortcut.setContext(Qt.ShortcutContext.WidgetShortcut)

    def _build_layout(self) -> None:
        set_label = create_label(tr("Current &set"))
        set_label.setBuddy(self.set_combo)
        add_button = create_button(tr("Add"), self.add_correction, "primary")
        add_button.setDefault(True)
        fields_row = create_row(self.form_field, self.spelling_field, self.level_combo, add_button)
        fields_row.setStretch(0, 2)
        fields_row.setStretch(1, 3)
        list_layout = create_column(self.correction_list)
        list_layout.setContentsMargins(5, 5, 5, 5)
        (card := create_frame("card")).setLayout(list_layout)
        new_set_button = create_button(tr("&New Set…"), self.create_set)
        sets_row = create_row(
            set_label,
            self.set_combo,
            None,
            new_set_button,
            create_button(tr("&Delete the Set…"), self.delete_set),
        )
        buttons_row = create_row(
            create_button(tr("&Remove the Entry"), self.remove_correction),
            create_button(tr("&Import…"), self.import_table),
            create_button(tr("E&xport…"), self.export_table),
            None,
            create_button(tr("Close"), self.reject),
        )
        options_row = create_row(
            create_label(tr("Keep the old spelling for:")),
            *self.checkbox_by_option.values(),
            None,
            spacing=16,
        )
        layout = create_column(
            sets_row,
            options_row,
            fields_row,
            card,
            self.status_label,
            buttons_row,
            stretch=card,
            spacing=12,
        )
        layout.setContentsMargins(22, 20, 22, 18)
        self.setLayout(layout)
        self.resize(760, 500)

    def select_level(self, level: str) -> None:
        """Select the `level` of the entries that are added next."""
        self.level_combo.setCurrentIndex(self.level_combo.findData(level))

    def open(self) -> None:
        """Load the current set and show the dialog."""
        self._run_operation(lambda sets: None)
        super().open()
        self.form_field.setFocus()

    def done(self, result: int) -> None:
        """Close the dialog, and emit `corrections_modified` if needed."""
        super().done(result)
        self._emit_if_modified()

    def add_correction(self) -> None:
        """Store the entered correction. An empty spelling protects the form from normalisation."""
        if form := self.form_field.text().strip():
            spelling = self.spelling_field.text().strip() or form
            level = self.level_combo.currentData()
            self._modify_sets(lambda sets: sets.update_spellings({form: spelling}, level=level))
            self.form_field.clear()
            self.spelling_field.clear()
            self.form_field.setFocus()

    def remove_correction(self) -> None:
        """Delete the selected correction."""
        if self.correction_list.current_row >= 0:
            correction = self.visible_corrections[self.correction_list.current_row]
            self._modify_sets(lambda sets: sets.erase_corrections([correction]))

    def _store_option(self, option: str, _is_checked: bool = False) -> None:
        is_enabled = self.checkbox_by_option[option].isChecked()
        self._modify_sets(lambda sets: sets.update_options([option], is_enabled))

    def create_set(self) -> None:
        """Ask for a name, and make that set the current one."""
        if name := prompt_for_text(self, tr("Name of the new set:"), ""):
            self._select_set(name)

    def _select_set(self, name: str) -> None:
        self._modify_sets(lambda sets: sets.select_set(name))

    def delete_set(self) -> None:
        """Ask for confirmation, and delete the current set."""
        name = self.set_combo.currentData()
        question = tr(
            "Delete the set “{name}” and its corrections?", name=format_correction_set_name(name)
        )
        if (
            ask_question(
                self, question, StandardButton.Yes | StandardButton.Cancel, StandardButton.Cancel
            )
            == StandardButton.Yes
        ):
            self._modify_sets(lambda sets: sets.delete_set(name))

    def import_table(self) -> None:
        """Ask for a table file, and add its corrections to the current set."""
        if path := prompt_open_path(self, self._get_default_directory(), get_table_filters()):
            self._modify_sets(lambda sets: import_correction_set(sets, path))

    def export_table(self) -> None:
        """Ask for a path, and write the current set there as a table."""
        if path := prompt_save_path(
            self, self._get_default_directory() / "corrections.tsv", get_table_filters()
        ):
            message = tr("The set is saved as “{name}”.", name=path.name)
            self._run_operation(lambda sets: export_correction_set(sets, path), message)

    def _modify_sets(self, operation: CorrectionSetsOperation) -> None:
        self._is_modified = True
        self._run_operation(operation)

    def _run_operation(self, operation: CorrectionSetsOperation, message: str = "") -> None:
        function = partial(_apply_and_read_snapshot, operation)
        self.thread_runner.submit(function).add_callbacks(
            partial(self._show_snapshot, message), self._show_error
        )

    def _show_snapshot(self, message: str, snapshot: CorrectionSetsSnapshot) -> None:
        set_names, current_set, options, self._keyed_corrections = snapshot
        for option, checkbox in self.checkbox_by_option.items():
            checkbox.setChecked(option in options)
        self.set_combo.clear()
        for name in set_names:
            self.set_combo.addItem(format_correction_set_name(name), name)
        self.set_combo.setCurrentIndex(set_names.index(current_set))
        self._filter_corrections()
        count_message = tr("Entries: {count}", count=len(self._keyed_corrections))
        self.status_label.setText(message or count_message)
        self._emit_if_modified()

    def _show_error(self, error: MotjusteError) -> None:
        show_error_dialog(self, error)
        self._emit_if_modified()

    def _emit_if_modified(self) -> None:
        """Emit `corrections_modified` once the dialog is closed and every write has finished."""
        if self._is_modified and not self.thread_runner.pending_count and not self.isVisible():
            self._is_modified = False
            self.corrections_modified.emit()

    def _filter_corrections(self) -> None:
        """List the corrections whose form contains the text of the form field."""
        row_index, filter_key = (
            self.correction_list.current_row,
            to_lookup_key(self.form_field.text().strip()),
        )
        self.visible_corrections = [
            correction for key, correction in self._keyed_corrections if filter_key in key
        ]
        self.correction_list.word_model.setStringList(
            [correction.form for correction in self.visible_corrections]
        )
        self.correction_list.select_row(min(row_index, len(self.visible_corrections) - 1))

    def _get_list_entry(self, row_index: int) -> WordListEntry:
        form, spelling, level = self.visible_corrections[row_index]
        note = get_level_label(level) if level else tr("Both levels")
        if form == spelling:
            return WordListEntry(form, f"{tr('protected')} · {note}")
        return WordListEntry(form, note, suffix=f"  →  {spelling}")
