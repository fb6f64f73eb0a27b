"""The line edit in which a spelling, a lemma or a name is corrected."""

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QLineEdit


class CorrectionField(QLineEdit):
    """Pass the Undo and Redo shortcuts to the window, unless the field has typing to undo."""

    def event(self, event: QEvent) -> bool:
        """Decline the shortcuts that belong to the window."""
        if event.type() == QEvent.Type.ShortcutOverride and isinstance(event, QKeyEvent):
            is_window_undo = (
                event.matches(QKeySequence.StandardKey.Undo) and not self.isUndoAvailable()
            )
            is_window_redo = (
                event.matches(QKeySequence.StandardKey.Redo) and not self.isRedoAvailable()
            )
            # On macOS, the field would take Alt+← and Alt+→ as well.
            if (
                is_window_undo
                or is_window_redo
                or event.modifiers() == Qt.KeyboardModifier.AltModifier
            ):
                return False
        return super().event(event)
