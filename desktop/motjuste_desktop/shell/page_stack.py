"""The central widget of the main window."""

from PySide6.QtWidgets import QStackedWidget, QWidget


class PageStack(QStackedWidget):
    """Show either the editor page or a page that a feature added with `addWidget`."""

    def __init__(self, editor_page: QWidget) -> None:
        super().__init__()
        self._editor_page = editor_page
        self.addWidget(editor_page)

    @property
    def is_editor_current(self) -> bool:
        """Whether the editor page is the current page."""
        return self.currentWidget() is self._editor_page

    def show_page(self, page: QWidget) -> None:
        """Make `page` current. A hidden editor page is disabled, so it receives no key event."""
        self.setCurrentWidget(page)
        self._editor_page.setEnabled(self.is_editor_current)

    def show_editor(self) -> None:
        """Make the editor page current."""
        self.show_page(self._editor_page)
