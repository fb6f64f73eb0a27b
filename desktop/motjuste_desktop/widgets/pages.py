"""The layout of a tool window and of its pages."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QLayout, QStackedWidget, QTabWidget, QWidget

from motjuste_desktop.widgets.controls import create_frame
from motjuste_desktop.widgets.layouts import (
    create_column,
    create_row,
    create_scroll_area,
    create_wrapping_label,
)

_SIDEBAR_WIDTH_DIGITS = 42
_WINDOW_FRAME_SIZE = QSize(16, 40)


def configure_tool_window(window: QWidget) -> None:
    """Size a tool window, bind Ctrl+W, and let the application quit while it is open.

    Such a window has no parent, which would keep it on top of the editor.
    """
    window.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
    QShortcut(QKeySequence("Ctrl+W"), window).activated.connect(window.close)
    window.resize(QSize(1280, 690).boundedTo(window.screen().availableSize() - _WINDOW_FRAME_SIZE))


def set_page_layout(
    page: QWidget, settings_layout: QLayout, results: QWidget, footer: QWidget
) -> None:
    """Put `settings_layout` in a left sidebar, and `results` above `footer` on the right."""
    settings_layout.setContentsMargins(18, 14, 18, 14)
    sidebar = create_scroll_area(settings_layout, "sidebar")
    sidebar.setFixedWidth(_SIDEBAR_WIDTH_DIGITS * page.fontMetrics().horizontalAdvance("0"))
    results_frame = create_frame("page")
    results_frame.setLayout(
        results_layout := create_column(results, footer, stretch=results, spacing=6)
    )
    results_layout.setContentsMargins(20, 12, 20, 8)
    page.setLayout(create_row(sidebar, results_frame, stretch=results_frame, spacing=0))


class PageTabs(QTabWidget):
    """The pages of a tool window, one per tab. theme.qss styles their content."""

    def __init__(self, page_by_title: dict[str, QWidget]) -> None:
        super().__init__(documentMode=True)
        self.tabBar().setDrawBase(False)
        for title, page in page_by_title.items():
            self.addTab(page, title)


class PlaceholderStack(QStackedWidget):
    """Show either the `content` frame or, while it is empty, a placeholder message."""

    def __init__(self, placeholder_text: str) -> None:
        super().__init__()
        self.placeholder_label = create_wrapping_label(placeholder_text, "muted")
        self.placeholder_label.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.placeholder_label.setMargin(60)
        self.content = create_frame("page")
        self.addWidget(self.placeholder_label)
        self.addWidget(self.content)

    @property
    def is_content_visible(self) -> bool:
        """Whether `content` is shown rather than the placeholder."""
        return self.currentWidget() is self.content

    def set_content_visible(self, is_visible: bool) -> None:
        """Show `content` if `is_visible`, and the placeholder otherwise."""
        self.setCurrentWidget(self.content if is_visible else self.placeholder_label)
