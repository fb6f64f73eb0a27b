"""The side panel that lists the document's headings."""

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtWidgets import QTreeWidgetItem

from motjuste_desktop.context import EditorContext
from motjuste_desktop.features.proofreading.outline import DocumentOutline
from motjuste_desktop.features.proofreading.widgets import PlainTextTable, ProofreadingPanel
from motjuste_desktop.translation import tr
from motjuste_desktop.widgets.controls import create_button, create_label
from motjuste_desktop.widgets.dialogs import set_dialog_layout
from motjuste_desktop.widgets.theme import create_serif_font


class OutlinePanel(ProofreadingPanel):
    """Move the caret to a heading, or request the style report of its chapter."""

    report_requested = Signal()

    def __init__(self, context: EditorContext, outline: DocumentOutline) -> None:
        super().__init__()
        self._context, self._outline = context, outline
        self._titles: list[str] | None = None
        self.heading_table = PlainTextTable(tr("Outline"), [""], [0])
        self.heading_table.setHeaderHidden(True)
        self.placeholder_label = create_label(
            tr("No heading. Use a heading style, “#” in Markdown, or a line such as “Chapitre 3”."),
            "muted",
            wrap=True,
        )
        self.report_button = create_button(tr("Style of This Chapter"), self._request_report)
        set_dialog_layout(
            self,
            self.placeholder_label,
            self.heading_table,
            self.report_button,
            stretch=self.heading_table,
        )
        self.heading_table.itemSelectionChanged.connect(self._show_selected_heading)
        self.heading_table.itemClicked.connect(self._show_selected_heading)
        self.heading_table.itemActivated.connect(lambda: context.editor.setFocus())
        outline.changed.connect(self._populate_table)
        self._populate_table()

    @property
    def _selected_index(self) -> int | None:
        return next((index.row() for index in self.heading_table.selectedIndexes()), None)

    def _populate_table(self) -> None:
        if (titles := self._outline.list_indented_titles()) != self._titles:
            self._titles = titles
            # `clear` emits `itemSelectionChanged` while the stale row is still selected.
            with QSignalBlocker(self.heading_table):
                self.heading_table.clear()
            font = create_serif_font(16)
            for title in titles:
                QTreeWidgetItem(self.heading_table, [title]).setFont(0, font)
            self.placeholder_label.setVisible(not titles)
            self.report_button.setEnabled(False)

    def _show_selected_heading(self) -> None:
        index = self._selected_index
        self.report_button.setEnabled(index is not None)
        if index is not None:
            self._context.events.substitutes_close_requested.emit()
            self._outline.show_heading(index)

    def _request_report(self) -> None:
        self._outline.select_chapter(self._selected_index)
        self.report_requested.emit()
