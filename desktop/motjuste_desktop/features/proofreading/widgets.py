"""Widgets shared by the proofreading panels and dialogs."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QHideEvent, QKeyEvent, QKeySequence, QShowEvent
from PySide6.QtWidgets import QTreeWidget, QWidget

from motjuste_desktop.features.proofreading.match_navigator import MatchNavigator
from motjuste_desktop.features.proofreading.state import ProofreadingState
from motjuste_desktop.translation import tr
from motjuste_desktop.widgets.controls import create_button, create_label
from motjuste_desktop.widgets.layouts import create_row


class PlainTextTable(QTreeWidget):
    """A table of plain text, in which `stretch_columns` share the remaining width."""

    def __init__(
        self, accessible_name: str, column_titles: Sequence[str], stretch_columns: Sequence[int]
    ) -> None:
        super().__init__()
        self.setRootIsDecorated(False)
        self.setUniformRowHeights(True)
        self.setAccessibleName(accessible_name)
        self.setHeaderLabels(column_titles)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        header = self.header()
        header.setStretchLastSection(False)
        header.setSectionsMovable(False)
        header.setResizeContentsPrecision(50)
        header.setSectionResizeMode(header.ResizeMode.ResizeToContents)
        for column in stretch_columns:
            header.setSectionResizeMode(column, header.ResizeMode.Stretch)


class ProofreadingPanel(QWidget):
    """Base of the side panels that Escape leaves."""

    escape_pressed = Signal()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Emit `escape_pressed` on the Escape key."""
        if event.key() == Qt.Key.Key_Escape:
            self.escape_pressed.emit()
        else:
            super().keyPressEvent(event)


class MatchNavigationPanel(ProofreadingPanel):
    """Base of side panels that navigate matches, and highlight them while visible."""

    def __init__(self, state: ProofreadingState) -> None:
        super().__init__()
        self.navigator = navigator = MatchNavigator(state, self)
        self.summary_label = create_label(role="muted")
        self.previous_button = create_button(tr("Previous"), partial(navigator.move_selection, -1))
        self.next_button = create_button(tr("Next"), partial(navigator.move_selection, 1))
        for step_button, shortcut in ((self.previous_button, "Shift+F3"), (self.next_button, "F3")):
            step_button.setToolTip(
                QKeySequence(shortcut).toString(QKeySequence.SequenceFormat.NativeText)
            )
        self.navigation_row = create_row(
            self.summary_label,
            self.previous_button,
            self.next_button,
            stretch=self.summary_label,
            spacing=6,
        )
        navigator.changed.connect(self._update_navigation_row)
        self._update_navigation_row()

    def _update_navigation_row(self) -> None:
        self.summary_label.setText(summary := self.navigator.summary)
        matches = self.navigator.matches
        for step_button in (self.previous_button, self.next_button):
            step_button.setEnabled(bool(summary if matches is None else matches))

    def showEvent(self, event: QShowEvent) -> None:
        """Start highlighting the matches."""
        self.navigator.set_visible(True)

    def hideEvent(self, event: QHideEvent) -> None:
        """Stop highlighting the matches."""
        self.navigator.set_visible(False)
