"""An input field for the path of a file or a directory."""

import os
from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLineEdit, QWidget

from motjuste_desktop.translation import tr
from motjuste_desktop.widgets.controls import create_button
from motjuste_desktop.widgets.layouts import create_row


class PathField(QWidget):
    """A path that is typed, pasted or chosen in a dialog."""

    changed = Signal()

    def __init__(self, placeholder: str, choose_path: Callable[[], Path | None]) -> None:
        super().__init__()
        self.line_edit = QLineEdit(placeholderText=placeholder)
        self.line_edit.editingFinished.connect(self.changed)
        self.browse_button = create_button("…", lambda: self.set_path(choose_path()))
        self.browse_button.setAccessibleName(tr("Choose…"))
        self.browse_button.setToolTip(tr("Choose…"))
        self.setLayout(
            create_row(self.line_edit, self.browse_button, stretch=self.line_edit, spacing=6)
        )
        self.setFocusProxy(self.line_edit)

    @property
    def path(self) -> Path | None:
        """The entered path, with "~" expanded, or None if the field is empty."""
        # Windows copies a path in quotation marks.
        text = self.line_edit.text().strip().strip('"')
        return Path(os.path.expanduser(text)) if text else None  # noqa: PTH111 (never raises)

    def set_path(self, path: Path | None) -> None:
        """Show `path` and emit `changed`. None, from a cancelled dialog, is ignored."""
        if path:
            self.line_edit.setText(str(path))
            self.changed.emit()
