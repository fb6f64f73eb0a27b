"""The dialogs that select a file or a directory."""

from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QWidget

from motjuste_desktop.translation import tr


def prompt_open_path(parent: QWidget, directory: Path, name_filters: list[str]) -> Path | None:
    """Ask for an existing file, starting in `directory`. Return None if the user cancels."""
    dialog = QFileDialog(parent, tr("Open"), str(directory), ";;".join(name_filters))
    dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
    return _run_file_dialog(dialog)


def prompt_any_file(parent: QWidget, initial_path: Path | None) -> Path | None:
    """Ask for an existing file of any type, starting in the directory of `initial_path`."""
    directory = (
        initial_path if initial_path is None or initial_path.is_dir() else initial_path.parent
    )
    return prompt_open_path(parent, directory or Path.home(), [tr("All files (*)")])


def prompt_save_path(
    parent: QWidget, default_path: Path, name_filters: list[str], title: str = ""
) -> Path | None:
    """Ask for a path to write, or return None. A missing suffix is that of `default_path`."""
    dialog = QFileDialog(parent, title or tr("Save As"), str(default_path), ";;".join(name_filters))
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix(default_path.suffix)
    return _run_file_dialog(dialog)


def prompt_directory(parent: QWidget, title: str) -> Path | None:
    """Ask for an existing directory. Return None if the user cancels."""
    dialog = QFileDialog(parent, title, str(Path.home()))
    dialog.setFileMode(QFileDialog.FileMode.Directory)
    return _run_file_dialog(dialog)


def _run_file_dialog(dialog: QFileDialog) -> Path | None:
    # Qt's own translations lack these two.
    dialog.setLabelText(QFileDialog.DialogLabel.LookIn, tr("Folder:"))
    dialog.setLabelText(QFileDialog.DialogLabel.FileType, tr("Type:"))
    path = Path(dialog.selectedFiles()[0]) if dialog.exec() else None
    dialog.deleteLater()
    return path
