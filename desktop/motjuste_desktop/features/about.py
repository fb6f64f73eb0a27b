"""Help > About: the version, and the licences of all that ships with motjuste."""

from importlib.metadata import distribution, version
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QFontDatabase
from PySide6.QtWidgets import (
    QDialog,
    QListWidget,
    QPlainTextEdit,
    QWidget,
)

from motjuste_desktop.context import EditorContext
from motjuste_desktop.shell.menus import MenuRegistry
from motjuste_desktop.translation import tr
from motjuste_desktop.widgets.controls import create_button, create_label
from motjuste_desktop.widgets.dialogs import set_dialog_layout
from motjuste_desktop.widgets.layouts import create_row
from motjuste_desktop.widgets.theme import FONT_DIRECTORY, create_serif_font
from motjuste_resources import RESOURCE_DIRECTORY


def find_licence_files() -> dict[str, Path]:
    """Return our licences, then the data's, the font's and, in an installer, the libraries'."""
    package_files = {
        file.name: Path(file.locate()) for file in distribution("motjuste").files or ()
    }
    library_licences = sorted(
        (RESOURCE_DIRECTORY / "licences").glob("*.txt"), key=lambda path: path.name.lower()
    )
    return {
        "motjuste": package_files["LICENSE"],
        tr("Dictionaries and data"): package_files["NOTICE"],
        **{
            path.stem: path for path in sorted((RESOURCE_DIRECTORY / "data_licences").glob("*.txt"))
        },
        "Charis SIL": FONT_DIRECTORY / "OFL.txt",
    } | {path.stem: path for path in library_licences}


class AboutDialog(QDialog):
    """Show the version, and let the user browse the licences."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("About motjuste"))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._path_by_title = find_licence_files()
        self.licence_list = QListWidget()
        self.licence_list.setAccessibleName(tr("Licences"))
        self.licence_list.setFixedWidth(220)
        self.licence_list.addItems(list(self._path_by_title))
        self.licence_view = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
        self.licence_view.setAccessibleName(tr("Text of the licence"))
        self.licence_view.setFont(QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont))
        self.licence_list.currentTextChanged.connect(self._show_licence)
        self.licence_list.setCurrentRow(0)
        self._build_layout()

    def _build_layout(self) -> None:
        title_label = create_label(f"motjuste {version('motjuste')}")
        title_label.setFont(create_serif_font(25))
        summary = tr(
            "Substitutes that fit a French sentence. Your texts never leave this computer. "
            "Free software under the MIT licence, built on the works below."
        )
        licence_row, button_row = (
            create_row(self.licence_list, self.licence_view),
            create_row(None, create_button(tr("Close"), self.close)),
        )
        set_dialog_layout(
            self, title_label, create_label(summary, wrap=True), licence_row, button_row
        )
        self.resize(920, 560)

    def _show_licence(self, title: str) -> None:
        self.licence_view.setPlainText(self._path_by_title[title].read_text("utf-8"))


class AboutController:
    """Add the About command to the Help menu."""

    def __init__(self, context: EditorContext) -> None:
        self._dialog_parent = context.root_widget

    def add_actions(self, menus: MenuRegistry) -> None:
        """Add Help > About."""
        action = menus.add_action(menus.help_menu, tr("&About motjuste"), self._open_dialog)
        action.setMenuRole(QAction.MenuRole.AboutRole)

    def _open_dialog(self) -> None:
        AboutDialog(self._dialog_parent).open()
