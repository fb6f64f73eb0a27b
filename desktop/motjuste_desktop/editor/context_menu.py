"""The editor's context menu, which starts with the choices for a word."""

from collections.abc import Sequence

from PySide6.QtCore import QPoint, Qt, QTimer, Signal
from PySide6.QtGui import QAction, QActionEvent
from PySide6.QtWidgets import QMenu, QWidget

from motjuste_desktop.editor.popup_placement import PopupAnchor
from motjuste_desktop.editor.word_choices import ChoiceSection, WordChoice
from motjuste_desktop.widgets.controls import escape_mnemonics

_MAX_NOTE_LENGTH = 48


class WordContextMenu(QMenu):
    """Open beside the sentence of `anchor`, which is in global coordinates.

    `preview_ended` is emitted when the active row changes, before the preview of the new one, and
    when the menu closes.
    """

    preview_ended = Signal()

    def __init__(self, parent: QWidget, anchor: PopupAnchor) -> None:
        super().__init__(parent)
        self._anchor = anchor
        self._choice_by_action: dict[QAction, WordChoice] = {}
        self._actions_by_section: dict[ChoiceSection, list[QAction]] = {}
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.hovered.connect(self._preview_action)
        self.aboutToHide.connect(self.preview_ended)

    def popup_beside_sentence(self) -> None:
        """Show the menu."""
        self.popup(self._compute_position())

    def show_choices(self, section: ChoiceSection, choices: Sequence[WordChoice]) -> None:
        """Replace the rows of `section` by `choices`. Sections precede all other actions."""
        for action in self._actions_by_section.pop(section, ()):
            self._choice_by_action.pop(action, None)
            self.removeAction(action)
        if not choices:
            return
        index = sum(len(rows) for key, rows in self._actions_by_section.items() if key < section)
        actions = [*map(self._create_action, choices), separator := QAction(self)]
        separator.setSeparator(True)
        self._actions_by_section[section] = actions
        if next_actions := self.actions()[index:]:
            self.insertActions(next_actions[0], actions)
        else:
            self.addActions(actions)

    def repeat_preview(self, section: ChoiceSection) -> bool:
        """Preview the active row again. Return whether it is a previewed row of `section`."""
        action = self.activeAction()
        self._preview_action(action)
        choice = self._choice_by_action.get(action)
        return bool(
            choice and choice.preview and action in self._actions_by_section.get(section, ())
        )

    def actionEvent(self, event: QActionEvent) -> None:
        """Reposition the open menu, whose size changes when late results arrive."""
        super().actionEvent(event)
        if self.isVisible():
            QTimer.singleShot(0, self, lambda: self.move(self._compute_position()))

    def _compute_position(self) -> QPoint:
        return self._anchor.compute_position(self.sizeHint(), self.screen().availableGeometry())

    def _create_action(self, choice: WordChoice) -> QAction:
        word, note, activate, _ = choice
        if word and len(note) > _MAX_NOTE_LENGTH:
            note = note[:_MAX_NOTE_LENGTH].rpartition(" ")[0] + "…"
        # A menu shows the text after a tab in a second column.
        text = "\t".join(map(escape_mnemonics, filter(None, (word, note))))
        action = QAction(text, self, enabled=activate is not None)
        if activate:
            action.triggered.connect(lambda: activate())
        self._choice_by_action[action] = choice
        return action

    def _preview_action(self, action: QAction) -> None:
        self.preview_ended.emit()
        if (choice := self._choice_by_action.get(action)) and choice.preview:
            choice.preview()
