"""The tabbed panels beside the editor."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QTabWidget, QVBoxLayout, QWidget

from motjuste_desktop.translation import tr


class SidePanel(QTabWidget):
    """Show one feature panel at a time.

    `show_panel` emits `panel_requested`, even for the current panel. The default panel embeds
    `word_details_layout` under the target word, and any feature can add a widget to it.
    """

    panel_requested = Signal()

    def __init__(self) -> None:
        super().__init__(tabBarAutoHide=True, usesScrollButtons=False)
        self.word_details_layout = QVBoxLayout()
        self.setMinimumWidth(300)
        self.setElideMode(Qt.TextElideMode.ElideRight)
        self.tabBar().setAccessibleName(tr("Panels"))
        self.tabBar().setFocusPolicy(Qt.FocusPolicy.TabFocus)

    def add_panel(self, panel: QWidget, title: str) -> None:
        """Add `panel` as a tab. Keep `title` to one word, since four tabs share the width."""
        panel.setAccessibleName(title)
        self.addTab(panel, title)

    def select_default_panel(self) -> None:
        """Make the panel that was added first current, without emitting `panel_requested`."""
        self.setCurrentIndex(0)

    def show_panel(self, panel: QWidget) -> None:
        """Make `panel` current, and emit `panel_requested`."""
        self.setCurrentWidget(panel)
        self.panel_requested.emit()
