"""The names page: the index of names, beside the card of the selected name."""

from collections.abc import Callable
from operator import attrgetter

from PySide6.QtCore import Signal
from PySide6.QtGui import QShowEvent

from motjuste.annotation.names import NamedEntity, NameIndex
from motjuste.text.letters import fold_word
from motjuste_desktop.features.annotation.formatting import get_kind_name
from motjuste_desktop.features.annotation.name_card import NameCard
from motjuste_desktop.features.annotation.page_layout import (
    create_split_layout,
    set_filled_and_focus,
)
from motjuste_desktop.features.annotation.session import AnnotationSession
from motjuste_desktop.tasks.latest_task import LatestTask
from motjuste_desktop.translation import tr
from motjuste_desktop.widgets.controls import create_button
from motjuste_desktop.widgets.layouts import create_column, create_row, create_wrapping_label
from motjuste_desktop.widgets.numbers import format_integer
from motjuste_desktop.widgets.pages import PlaceholderStack
from motjuste_desktop.widgets.styled_text import StyledSegment
from motjuste_desktop.widgets.table import RecordTable, TableColumn


def _count_mentions(name: NamedEntity) -> int:
    return len(name.mentions)


def _format_label(name: NamedEntity) -> list[StyledSegment]:
    return [StyledSegment(name.label, "muted" if name.kind == "ignored" else "strong")]


class NamesPage(PlaceholderStack):
    """List the names of the text, and merge, edit or split them.

    The index is built on the background thread, and only while the page is visible.
    `mention_opened` carries the span of a mention.
    """

    mention_opened = Signal(object)

    def __init__(self, session: AnnotationSession) -> None:
        super().__init__("")
        self._session = session
        self._name_index: NameIndex | None = None
        self._is_stale = True
        self._latest_build = LatestTask(self, lambda: session.annotated)
        self.table = RecordTable(tr("Names"))
        self.table.setSelectionMode(RecordTable.SelectionMode.ExtendedSelection)
        self.table.set_columns(
            TableColumn(tr("Name"), _format_label, 18, lambda name: fold_word(name.label)),
            TableColumn(tr("Type"), lambda name: get_kind_name(name.kind), 10, attrgetter("kind")),
            TableColumn(
                tr("Times"), lambda name: format_integer(_count_mentions(name)), 5, _count_mentions
            ),
            TableColumn(tr("Spellings"), lambda name: ", ".join(name.spellings)),
            TableColumn(
                tr("Identifier"), lambda name: name.identifier.rpartition("/")[2] or name.key, 10
            ),
        )
        self.card = NameCard()
        self.merge_button = create_button(tr("&Merge"), self._merge_selected_names)
        hint = create_wrapping_label(
            tr("Select several names to merge them into the commonest."), "muted"
        )
        table_layout = create_column(
            self.table, create_row(hint, self.merge_button, stretch=hint), stretch=self.table
        )
        self.content.setLayout(create_split_layout(table_layout, self.card))
        self.table.selection_changed.connect(self._show_selected_name)
        self.table.row_activated.connect(self.card.label_field.setFocus)
        self.card.apply_requested.connect(self._update_selected_name)
        self.card.split_requested.connect(self._split_selected_mentions)
        self.card.mention_opened.connect(self.mention_opened)
        session.annotation_replaced.connect(self._on_annotation_replaced)
        session.changed.connect(self._refresh_index)
        self.setFocusProxy(self.table)

    @property
    def selected_name(self) -> NamedEntity | None:
        """The selected name with the most mentions, or None if nothing is selected."""
        return max(self.table.selected_records, key=_count_mentions, default=None)

    def _on_annotation_replaced(self) -> None:
        self.table.set_records([])
        self.set_content_visible(False)
        self._refresh_index()

    def _refresh_index(self) -> None:
        """Rebuild the index, or defer that until the page is visible."""
        annotated = self._session.annotated
        self._name_index, self._is_stale = None, not self.isVisible()
        self.placeholder_label.setText(self._session.unavailable_message)
        if annotated is None or self._is_stale:
            return
        task = self._session.thread_runner.submit(lambda: annotated.names)
        self._latest_build.track_task(task).add_callbacks(
            self._show_index, self._session.activity.show_error
        )

    def _show_index(self, name_index: NameIndex) -> None:
        """Fill the table, and select the name that has the old selection's first mention."""
        self._name_index, previous_selection = name_index, self.selected_name
        name_to_select = previous_selection and name_index.find_name_at(
            previous_selection.mentions[0].start
        )
        self.table.set_records(sorted(name_index.entries, key=lambda name: name.kind == "ignored"))
        self.table.selectRow(self.table.records.index(name_to_select) if name_to_select else 0)
        self.placeholder_label.setText(tr("No name was found in this text."))
        set_filled_and_focus(self, bool(name_index.entries))

    def _show_selected_name(self) -> None:
        self.merge_button.setEnabled(len(self.table.selected_records) > 1)
        self.card.show_name(self._session.annotated, self.selected_name)

    def _apply_decision(self, decision: Callable[[NameIndex, NamedEntity], object]) -> None:
        name_index, name = self._name_index, self.selected_name
        if name_index is not None and name:
            self._session.apply_decision(lambda _: decision(name_index, name))

    def _merge_selected_names(self) -> None:
        names = sorted(self.table.selected_records, key=_count_mentions, reverse=True)
        self._apply_decision(lambda name_index, _: name_index.merge_names(names))

    def _update_selected_name(self) -> None:
        self._apply_decision(
            lambda name_index, name: name_index.update(name, *self.card.field_values)
        )

    def _split_selected_mentions(self) -> None:
        self._apply_decision(
            lambda name_index, name: name_index.split_name(
                name, self.card.mentions_table.selected_records
            )
        )

    def showEvent(self, event: QShowEvent) -> None:
        """Run the refresh that was deferred while the page was hidden."""
        if self._is_stale:
            self._refresh_index()
