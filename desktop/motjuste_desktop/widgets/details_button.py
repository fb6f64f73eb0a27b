"""The button that shows the traceback of an unexpected error."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QFontDatabase
from PySide6.QtWidgets import QDialog, QPlainTextEdit, QPushButton, QWidget

from motjuste.errors import MotjusteError
from motjuste_desktop.translation import tr
from motjuste_desktop.widgets.controls import create_button, create_label
from motjuste_desktop.widgets.layouts import create_column, create_row


class DetailsDialog(QDialog):
    """Show a traceback as plain text that can be copied."""

    def __init__(self, parent: QWidget, details: str) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(tr("Details"))
        self.text_view = QPlainTextEdit(readOnly=True, plainText=details)
        self.text_view.setAccessibleName(tr("Details"))
        self.text_view.setFont(QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont))
        hint_label = create_label(
            tr("Copy these lines into a bug report. They hold none of your text."), wrap=True
        )
        buttons = create_row(None, create_button(tr("Close"), self.close))
        self.setContentsMargins(22, 18, 22, 16)
        self.setLayout(
            create_column(hint_label, self.text_view, buttons, stretch=self.text_view, spacing=10)
        )
        self.resize(760, 400)


class DetailsButton(QPushButton):
    """Open a `DetailsDialog`. The button is hidden unless its error has a traceback."""

    def __init__(self) -> None:
        super().__init__(tr("Details"), autoDefault=False)
        self._details = ""
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.clicked.connect(self.open_dialog)
        self.hide()

    def set_error(self, error: MotjusteError | None) -> None:
        """Offer the traceback of `error`. Call this once the button has a parent."""
        self._details = error.details if error else ""
        self.setVisible(bool(self._details))

    def open_dialog(self) -> None:
        """Show the traceback above the button's window."""
        DetailsDialog(self.window(), self._details).open()
