"""Modal dialogs (a choice, an error, a line of text), and the standard dialog layout."""

from collections.abc import Iterable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QInputDialog,
    QLabel,
    QMessageBox,
    QPlainTextEdit,
    QWidget,
)

from motjuste.errors import MotjusteError
from motjuste_desktop.translation import tr, translate_error
from motjuste_desktop.widgets.details_button import DetailsButton
from motjuste_desktop.widgets.layouts import LayoutItem, create_column

StandardButton = QMessageBox.StandardButton


def set_dialog_layout(dialog: QWidget, *items: LayoutItem, stretch: QWidget | None = None) -> None:
    """Lay out `items` in a column, with the standard margins of dialogs and panels."""
    dialog.setContentsMargins(22, 18, 22, 16)
    dialog.setLayout(create_column(*items, stretch=stretch, spacing=10))


def ask_question(
    parent: QWidget,
    text: str,
    buttons: StandardButton,
    default_button: StandardButton,
    label_by_button: dict[StandardButton, str] | None = None,
    error: MotjusteError | None = None,
) -> StandardButton:
    """Show a modal message, and return the button that the user chose.

    A Details button is added if `error` has a traceback.
    """
    message_box = QMessageBox(QMessageBox.Icon.NoIcon, "motjuste", text, buttons, parent)
    message_box.setTextFormat(Qt.TextFormat.PlainText)
    message_box.setDefaultButton(default_button)
    if buttons & StandardButton.Discard:
        message_box.button(StandardButton.Discard).setText(tr("&Don’t Save"))
    for button, button_label in (label_by_button or {}).items():
        message_box.button(button).setText(button_label)
    if error and error.details:
        details_button = DetailsButton()
        message_box.addButton(details_button, QMessageBox.ButtonRole.HelpRole)
        # The box would close on a click of any of its buttons.
        details_button.clicked.disconnect()
        details_button.clicked.connect(details_button.open_dialog)
        details_button.set_error(error)
        message_box.setEscapeButton(
            StandardButton.Cancel if buttons & StandardButton.Cancel else default_button
        )
    answer = StandardButton(message_box.exec())
    message_box.deleteLater()
    return answer


def show_error_dialog(parent: QWidget, error: MotjusteError) -> None:
    """Show `error` in a modal message box."""
    ask_question(parent, translate_error(error), StandardButton.Ok, StandardButton.Ok, error=error)


def show_lines(parent: QWidget, title: str, lines: Iterable[str]) -> None:
    """Open a dialog that shows `lines` as read-only plain text."""
    dialog = QDialog(parent)
    dialog.setWindowTitle(title)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    text_view = QPlainTextEdit("\n".join(lines), readOnly=True)
    text_view.setAccessibleName(title)
    buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
    buttons.rejected.connect(dialog.reject)
    set_dialog_layout(dialog, text_view, buttons, stretch=text_view)
    dialog.resize(720, 360)
    dialog.open()


def prompt_for_text(parent: QWidget, question: str, default_text: str) -> str:
    """Ask for one line of text. Return it stripped, or "" if the user cancels."""
    dialog = QInputDialog(parent)
    dialog.setWindowTitle("motjuste")
    dialog.setLabelText(question)
    dialog.setTextValue(default_text)
    dialog.sizeHint()  # Qt makes the buttons and the layout only when it needs them
    for buttons in dialog.findChildren(QDialogButtonBox):
        ok_button = buttons.button(QDialogButtonBox.StandardButton.Ok)
        ok_button.setEnabled(bool(default_text))
        dialog.textValueChanged.connect(
            lambda text, ok_button=ok_button: ok_button.setEnabled(bool(text.strip()))
        )
    if layout := dialog.layout():
        layout.setContentsMargins(24, 22, 24, 18)
        layout.setSpacing(14)
    for label in dialog.findChildren(QLabel):
        label.setWordWrap(True)
        label.setMinimumWidth(400)
    answer = dialog.textValue().strip() if dialog.exec() else ""
    dialog.deleteLater()
    return answer
