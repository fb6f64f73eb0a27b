"""The panel that edits one entry of the index of names and lists its mentions."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame

from motjuste.annotation.annotated import Annotated
from motjuste.annotation.mentions import NameMention
from motjuste.annotation.names import NAME_KINDS, NamedEntity
from motjuste.text.edits import Span
from motjuste_desktop.features.annotation.formatting import get_kind_name
from motjuste_desktop.features.annotation.page_layout import (
    create_context_columns,
    create_reference_column,
)
from motjuste_desktop.translation import tr
from motjuste_desktop.widgets.controls import create_button, create_combo_box, create_form_layout
from motjuste_desktop.widgets.correction_field import CorrectionField
from motjuste_desktop.widgets.layouts import create_column, create_row
from motjuste_desktop.widgets.table import RecordTable

_CONTEXT_LENGTH = 60
_WIDTH_IN_DIGITS = 68


def _get_mention_context(text: str, mention: NameMention) -> tuple[str, str, str]:
    left_context = text[max(0, mention.start - _CONTEXT_LENGTH) : mention.start]
    right_context = text[mention.end : mention.end + _CONTEXT_LENGTH]
    return left_context, mention.spelling, right_context


class NameCard(QFrame):
    """Edit a name's label, kind and identifier, and list its mentions.

    `mention_opened` carries the span of a mention.
    """

    apply_requested = Signal()
    split_requested = Signal()
    mention_opened = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.label_field = CorrectionField(maxLength=200)
        self.kind_combo = create_combo_box(NAME_KINDS, get_kind_name)
        self.identifier_field = CorrectionField(
            maxLength=500, placeholderText=tr("Q123, an IdRef number or an address")
        )
        self.apply_button = create_button(tr("&Apply"), self.apply_requested.emit, "primary")
        self.mentions_table = RecordTable(tr("Mentions"))
        self.mentions_table.setSelectionMode(RecordTable.SelectionMode.ExtendedSelection)
        self.split_button = create_button(tr("&Split These Off"), self.split_requested.emit)
        self.open_button = create_button(tr("Show in the &Editor"), self._open_selected_mention)
        fields = {tr("&Name"): self.label_field, tr("&Type"): self.kind_combo}
        layout = create_column(
            create_form_layout(fields | {tr("I&dentifier"): self.identifier_field}),
            create_row(None, self.apply_button),
            self.mentions_table,
            create_row(None, self.split_button, self.open_button),
            stretch=self.mentions_table,
        )
        layout.setContentsMargins(18, 14, 18, 10)
        self.setLayout(layout)
        self.setFixedWidth(_WIDTH_IN_DIGITS * self.fontMetrics().horizontalAdvance("0"))
        for return_pressed in (self.label_field.returnPressed, self.identifier_field.returnPressed):
            return_pressed.connect(self.apply_requested)
        self.mentions_table.row_activated.connect(self._open_selected_mention)
        self.mentions_table.selection_changed.connect(self._update_buttons)

    @property
    def field_values(self) -> tuple[str, str, str]:
        """The label, kind and identifier currently entered."""
        return self.label_field.text(), self.kind_combo.currentData(), self.identifier_field.text()

    def show_name(self, annotated: Annotated | None, name: NamedEntity | None) -> None:
        """Show `name` and its mentions in `annotated`, or no mention if either is None."""
        self.apply_button.setEnabled(name is not None)
        if annotated is None or name is None:
            self.mentions_table.set_records([])
            return
        self.label_field.setText(name.label)
        self.kind_combo.setCurrentIndex(NAME_KINDS.index(name.kind))
        self.identifier_field.setText(name.identifier)
        self.mentions_table.set_columns(
            create_reference_column(lambda mention: annotated.get_line(mention.start).reference),
            *create_context_columns(lambda mention: _get_mention_context(annotated.text, mention)),
        )
        self.mentions_table.set_records(name.mentions)
        self.mentions_table.selectRow(0)

    def _update_buttons(self) -> None:
        selected_count = len(self.mentions_table.selected_records)
        self.split_button.setEnabled(0 < selected_count < len(self.mentions_table.records))
        self.open_button.setEnabled(selected_count > 0)

    def _open_selected_mention(self) -> None:
        for mention in self.mentions_table.selected_records[:1]:
            self.mention_opened.emit(Span(mention.start, mention.end))
