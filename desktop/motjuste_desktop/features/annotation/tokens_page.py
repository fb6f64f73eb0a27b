"""The tokens page: every token of the text, beside the card that corrects the selected one."""

from contextlib import suppress
from operator import attrgetter

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox

from motjuste.annotation.tokens import AnnotatedToken, collapse_whitespace
from motjuste.text.edits import Span
from motjuste_desktop.features.annotation.formatting import format_tag_components
from motjuste_desktop.features.annotation.page_layout import (
    create_reference_column,
    create_split_layout,
    set_filled_and_focus,
)
from motjuste_desktop.features.annotation.session import AnnotationSession
from motjuste_desktop.features.annotation.token_card import TokenCard, get_morphology_components
from motjuste_desktop.translation import tr
from motjuste_desktop.widgets.controls import create_button, create_label
from motjuste_desktop.widgets.layouts import create_column, create_row
from motjuste_desktop.widgets.numbers import format_integer, format_percentage
from motjuste_desktop.widgets.pages import PlaceholderStack
from motjuste_desktop.widgets.segmented_control import SegmentedControl
from motjuste_desktop.widgets.styled_text import StyledSegment, StyledText
from motjuste_desktop.widgets.table import RecordTable, TableColumn

_get_pos_and_morph = attrgetter("pos", "morph")


def _format_confidence(token: AnnotatedToken) -> StyledText:
    if token.corrected:
        return "✓ " + tr("decided")
    percentage = format_percentage(int(100 * token.confidence))
    return [
        StyledSegment(f"{percentage} ?", "marked")
        if token.doubtful
        else StyledSegment(percentage, "muted")
    ]


class TokensPage(PlaceholderStack):
    """List the tokens, doubtful ones first or in text order, and apply corrections.

    The table's records are token indices, and a decision never reorders them. `token_opened`
    carries the span of a token.
    """

    token_opened = Signal(object)

    def __init__(self, session: AnnotationSession) -> None:
        super().__init__("")
        self._session = session
        self.order_switch = SegmentedControl(
            {"doubt": tr("Doubtful first"), "text": tr("Text order")}
        )
        self.order_switch.set_value("doubt")
        self.punctuation_checkbox = QCheckBox(tr("&Punctuation"))
        self.count_label = create_label(role="muted")
        self.table = RecordTable(tr("Tokens"))
        self.card = TokenCard()
        self.open_button = create_button(tr("Show in the &Editor"), self._open_selected_token)
        self._build_layout()
        self.order_switch.value_requested.connect(self._fill_table)
        self.punctuation_checkbox.toggled.connect(self._fill_table)
        self.table.selection_changed.connect(self._show_selected_token)
        self.table.row_activated.connect(self.card.lemma_field.setFocus)
        self.card.apply_requested.connect(self._apply_correction)
        self.card.reset_requested.connect(self._reset_selected_token)
        self.card.step_requested.connect(
            lambda step: self.table.selectRow(self._current_row + step)
        )
        session.annotation_replaced.connect(self._fill_table)
        session.changed.connect(self._refresh_view)
        self.setFocusProxy(self.card.lemma_field)

    def _build_layout(self) -> None:
        get_token = self._get_token
        self.table.set_columns(
            create_reference_column(lambda index: get_token(index).reference),
            TableColumn(
                tr("Form"),
                lambda index: [StyledSegment(collapse_whitespace(get_token(index).form), "strong")],
                13,
            ),
            TableColumn(tr("Lemma"), lambda index: get_token(index).lemma, 12),
            TableColumn(tr("Tag"), lambda index: get_token(index).pos, 10),
            TableColumn(
                tr("Morphology"),
                lambda index: format_tag_components(
                    get_morphology_components(*_get_pos_and_morph(get_token(index)))
                ),
            ),
            TableColumn(tr("Certainty"), lambda index: _format_confidence(get_token(index)), 9),
        )
        header = create_row(self.order_switch, self.punctuation_checkbox, None, spacing=18)
        table_layout = create_column(
            header,
            self.table,
            create_row(self.count_label, None, self.open_button),
            stretch=self.table,
        )
        self.content.setLayout(create_split_layout(table_layout, self.card))

    @property
    def selected_token(self) -> AnnotatedToken | None:
        """The token of the selected row, or None."""
        return next(map(self._get_token, self.table.selected_records), None)

    @property
    def _current_row(self) -> int:
        return self.table.currentIndex().row()

    def _get_token(self, index: int) -> AnnotatedToken:
        assert self._session.annotated is not None
        return self._session.annotated[index]

    def select_token_at(self, offset: int) -> None:
        """Select the token at `offset`, if the table lists it."""
        if (annotated := self._session.annotated) is not None:
            self._select_token(annotated.find_token_index(offset))

    def _select_token(self, index: int | None) -> None:
        with suppress(ValueError):
            self.table.selectRow(self.table.records.index(index))
            self.table.scrollTo(self.table.currentIndex(), RecordTable.ScrollHint.PositionAtCenter)

    def _fill_table(self) -> None:
        """Refill the table. Keep the selected token in text order; otherwise select row 0."""
        previous_index = next(iter(self.table.selected_records), None)
        annotated, words_only = self._session.annotated, not self.punctuation_checkbox.isChecked()
        doubtful_first = self.order_switch.value == "doubt"
        self.table.set_records(
            [] if annotated is None else annotated.get_ordered_indices(doubtful_first, words_only)
        )
        self.table.selectRow(0)
        if not doubtful_first:
            self._select_token(previous_index)
        self._refresh_view()

    def _refresh_view(self) -> None:
        annotated = self._session.annotated
        set_filled_and_focus(self, bool(self.table.records))
        self.placeholder_label.setText(
            self._session.unavailable_message or tr("This text has no word to annotate.")
        )
        if annotated is not None:
            counts = {
                "all": format_integer(len(annotated)),
                "left": format_integer(annotated.doubtful_count),
            }
            self.count_label.setText(tr("Tokens: {all}. Doubtful ones left: {left}", **counts))
        self.table.viewport().update()
        self._show_selected_token()

    def _show_selected_token(self) -> None:
        annotated = self._session.annotated
        if annotated is not None and (token := self.selected_token):
            self.card.show_token(annotated, token)

    def _apply_correction(self, everywhere: bool) -> None:
        """Apply the card's values, then select the next token that has no correction."""
        token, values = self.selected_token, self.card.field_values
        if token and self._session.apply_decision(
            lambda annotated: annotated.correct(token.index, *values, everywhere)
        ):
            token_indices = self.table.records
            following_rows = range(self._current_row + 1, len(token_indices))
            undecided_rows = (
                row for row in following_rows if not self._get_token(token_indices[row]).corrected
            )
            self.table.selectRow(next(undecided_rows, self._current_row))
            self.card.lemma_field.setFocus()

    def _reset_selected_token(self) -> None:
        if token := self.selected_token:
            self._session.apply_decision(lambda annotated: annotated.reset_correction(token.index))

    def _open_selected_token(self) -> None:
        if token := self.selected_token:
            self.token_opened.emit(Span(token.start, token.end))
