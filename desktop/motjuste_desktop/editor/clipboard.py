"""Copy text without Qt's conversions, which turn no-break spaces into spaces."""

from PySide6.QtCore import QMimeData
from PySide6.QtGui import QClipboard, QGuiApplication, QTextCursor

from motjuste_desktop.editor.text_range import get_selected_text


class SelectionMimeData(QMimeData):
    """Clipboard data that holds the exact plain text of `selection`."""

    def __init__(self, selection: QTextCursor) -> None:
        super().__init__()
        self.setText(get_selected_text(selection))


def detach_clipboard_data() -> None:
    """Replace any `SelectionMimeData` on the clipboard by a copy that Qt owns.

    Call this before quitting: Qt crashes if it deletes a Python object after Python has shut down.
    """
    clipboard = QGuiApplication.clipboard()
    for mode in (QClipboard.Mode.Clipboard, QClipboard.Mode.Selection):
        if isinstance(mime_data := clipboard.mimeData(mode), SelectionMimeData):
            clipboard.setText(mime_data.text(), mode)
