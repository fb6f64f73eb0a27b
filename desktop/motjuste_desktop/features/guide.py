"""Help > Writer's Guide: the manual, offline, opened at the guide in the interface's language."""

import re
from functools import cached_property
from pathlib import Path

from PySide6.QtCore import QEvent, QObject, Qt, QUrl
from PySide6.QtGui import QDesktopServices, QImage, QTextDocument
from PySide6.QtWidgets import QDialog, QTextBrowser, QWidget

from motjuste_desktop.context import EditorContext
from motjuste_desktop.shell.menus import MenuRegistry
from motjuste_desktop.translation import get_interface_language, tr
from motjuste_desktop.widgets.controls import create_button, raise_window
from motjuste_desktop.widgets.dialogs import set_dialog_layout
from motjuste_desktop.widgets.layouts import create_row
from motjuste_desktop.widgets.theme import create_serif_font
from motjuste_resources import RESOURCE_DIRECTORY

_GUIDE_NAME_BY_LANGUAGE = {"en": "writers.md", "fr": "ecrivains.md"}
_IMAGE_WIDTH = 680
_STYLE_SHEET = (
    "td, th { padding: 4px 10px 4px 0; } th { text-align: left; } h2 { margin-top: 24px; }"
)


def get_manual_directory() -> Path:
    """Return the manual's directory: the copy in a wheel or an installer, or a checkout's docs."""
    packaged_directory = RESOURCE_DIRECTORY / "manual"
    return (
        packaged_directory
        if packaged_directory.is_dir()
        else RESOURCE_DIRECTORY.parents[1] / "docs"
    )


def render_page(markdown: str) -> str:
    """Convert a page of the manual to HTML, with GitHub's anchor on each heading."""
    from markdown_it import MarkdownIt

    def add_anchor(match: re.Match[str]) -> str:
        name = re.sub(r"<.*?>|&\w+;|[^\w -]", "", match[2]).lower().replace(" ", "-")
        return f'{match[1]}<a name="{name}"></a>{match[2]}'

    html = MarkdownIt().enable("table").render(markdown)
    # Files outside the manual are not packaged.
    html = re.sub(r'<a href="\.\./.*?>(.*?)</a>', r"\1", html, flags=re.DOTALL)
    return re.sub(r"(<h\d>)(.*)(?=</h\d>)", add_anchor, html)


class ManualBrowser(QTextBrowser):
    """Show the Markdown pages of the manual. A web link opens in the system's browser."""

    def __init__(self) -> None:
        super().__init__(openLinks=False)
        self.setFont(create_serif_font(16))
        self.document().setDocumentMargin(20)
        self.document().setDefaultStyleSheet(_STYLE_SHEET)
        self.anchorClicked.connect(self.open_link)

    def open_link(self, link: QUrl) -> None:
        """Show `link`, which may be relative to the current page."""
        url = self.source().resolved(link)
        if url.isLocalFile():
            self.setSource(url, QTextDocument.ResourceType.HtmlResource)
        else:
            QDesktopServices.openUrl(url)

    def changeEvent(self, event: QEvent) -> None:
        """Reload the page when the palette changes: links keep the colour that they load with."""
        super().changeEvent(event)
        if event.type() == QEvent.Type.PaletteChange and self.source().isLocalFile():
            scroll_position = self.verticalScrollBar().value()
            self.reload()
            self.verticalScrollBar().setValue(scroll_position)

    def loadResource(self, resource_type: int, name: QUrl | str) -> object:
        """Return the page `name` as HTML, or the image `name` scaled to `_IMAGE_WIDTH`."""
        path = Path(self.source().resolved(name).toLocalFile())
        if path.suffix == ".md":
            return render_page(path.read_text("utf-8"))
        pixel_ratio = self.devicePixelRatioF()
        image = QImage(str(path)).scaledToWidth(
            round(_IMAGE_WIDTH * pixel_ratio), Qt.TransformationMode.SmoothTransformation
        )
        image.setDevicePixelRatio(pixel_ratio)
        return image


class GuideWindow(QDialog):
    """Show the manual beside the editor."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("Writer’s Guide"))
        self.browser = ManualBrowser()
        self.browser.setAccessibleName(tr("Writer’s Guide"))
        back_button = create_button(tr("Back"), self.browser.backward)
        back_button.setEnabled(False)
        self.browser.backwardAvailable.connect(back_button.setEnabled)
        buttons = create_row(back_button, None, create_button(tr("Close"), self.close))
        set_dialog_layout(self, self.browser, buttons, stretch=self.browser)
        self.resize(
            _IMAGE_WIDTH + 120, min(760, round(0.9 * self.screen().availableSize().height()))
        )


class GuideController(QObject):
    """Add the writer's guide to the Help menu."""

    def __init__(self, context: EditorContext) -> None:
        super().__init__(context.root_widget)
        self._dialog_parent = context.root_widget

    @cached_property
    def window(self) -> GuideWindow:
        """The guide's window, created on first use."""
        return GuideWindow(self._dialog_parent)

    def add_actions(self, menus: MenuRegistry) -> None:
        """Add Help > Writer's Guide."""
        menus.add_action(menus.help_menu, tr("&Writer’s Guide"), self.show_guide, "F1")

    def show_guide(self) -> None:
        """Show the guide in the interface's language."""
        path = get_manual_directory() / _GUIDE_NAME_BY_LANGUAGE[get_interface_language()]
        self.window.browser.open_link(QUrl.fromLocalFile(path))
        raise_window(self.window)
