"""A read-only table of records. A cell's text is computed only when it is drawn."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from PySide6.QtCore import (
    QAbstractTableModel,
    QModelIndex,
    QPersistentModelIndex,
    QRectF,
    Qt,
    Signal,
)
from PySide6.QtGui import QKeyEvent, QKeySequence, QPainter, QTextCursor, QTextDocument
from PySide6.QtWidgets import (
    QApplication,
    QHeaderView,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
)

from motjuste.documents.table import format_table
from motjuste_desktop.translation import tr
from motjuste_desktop.widgets.styled_text import (
    StyledText,
    draw_styled_line,
    set_styled_text,
    to_plain_text,
)

ModelIndex = QModelIndex | QPersistentModelIndex
DataRole = Qt.ItemDataRole
_PADDING_X, _PADDING_Y = 8, 5
_NO_PARENT = QModelIndex()
_RIGHT_ALIGNMENT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter


@dataclass(frozen=True, slots=True)
class TableColumn:
    """The definition of one column of a `RecordTable`.

    Attributes:
        get_text: Maps a record to the text of its cell.
        width_digits: The width in digits. With 0, the column shares the free space.
        sort_key: Maps a record to its sort key. With None, the column is not sortable.
        align_right: Right-align and elide on the left, as for the left context of a keyword.
    """

    title: str
    get_text: Callable[[Any], StyledText]
    width_digits: int = 0
    sort_key: Callable[[Any], Any] | None = None
    align_right: bool = False


class _RecordModel(QAbstractTableModel):
    def __init__(self, parent: QTableView) -> None:
        super().__init__(parent)
        self.columns: Sequence[TableColumn] = ()
        self.records: list[Any] = []
        # The index of the sort column, and whether the order is descending.
        self.sort_order: tuple[int, bool] | None = None

    def rowCount(self, parent: ModelIndex = _NO_PARENT) -> int:
        return len(self.records)

    def columnCount(self, parent: ModelIndex = _NO_PARENT) -> int:
        return len(self.columns)

    def get_cell_text(self, index: ModelIndex) -> StyledText:
        return self.columns[index.column()].get_text(self.records[index.row()])

    def data(self, index: ModelIndex, role: int = DataRole.DisplayRole) -> str | None:
        is_text_role = role in (DataRole.DisplayRole, DataRole.AccessibleTextRole)
        return to_plain_text(self.get_cell_text(index)) if is_text_role else None

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = DataRole.DisplayRole
    ) -> object:
        if orientation != Qt.Orientation.Horizontal:
            return None
        if role == DataRole.TextAlignmentRole and self.columns[section].align_right:
            return _RIGHT_ALIGNMENT
        if role != DataRole.DisplayRole:
            return None
        arrow = {(section, False): " ↑", (section, True): " ↓", None: ""}.get(self.sort_order, "")
        return self.columns[section].title + arrow


class RecordTable(QTableView):
    """A sortable table with one row per record. A double click or Enter emits `row_activated`."""

    row_activated = Signal()
    selection_changed = Signal()

    def __init__(self, accessible_name: str, line_count: int = 1) -> None:
        super().__init__(showGrid=False)
        self.setAccessibleName(accessible_name)
        self.setTabKeyNavigation(False)
        self._model = _RecordModel(self)
        self.setModel(self._model)
        self.setItemDelegate(_CellDelegate(self, self._model, line_count))
        self.setSelectionBehavior(self.SelectionBehavior.SelectRows)
        self.setSelectionMode(self.SelectionMode.SingleSelection)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        self.setHorizontalScrollMode(self.ScrollMode.ScrollPerPixel)
        row_header, header = self.verticalHeader(), self.horizontalHeader()
        row_header.hide()
        row_header.setDefaultSectionSize(
            line_count * self.fontMetrics().lineSpacing() + 2 * _PADDING_Y + 1
        )
        header.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
        header.setHighlightSections(False)
        header.sectionClicked.connect(self.sort_by_column)
        self.doubleClicked.connect(self.row_activated)
        self.selectionModel().selectionChanged.connect(self.selection_changed)
        self.selectionModel().currentChanged.connect(lambda: self.viewport().update())

    @property
    def records(self) -> list[Any]:
        """The records, in display order."""
        return self._model.records

    @property
    def selected_records(self) -> list[Any]:
        """The records of the selected rows, in display order."""
        rows = sorted({index.row() for index in self.selectedIndexes()})
        return [self.records[row] for row in rows]

    def set_columns(self, *columns: TableColumn) -> None:
        """Replace the columns and their sort actions, and clear the records."""
        self._model.beginResetModel()
        self._model.columns, self._model.records, self._model.sort_order = columns, [], None
        self._model.endResetModel()
        for action in self.actions():
            self.removeAction(action)
        header, digit_width = self.horizontalHeader(), self.fontMetrics().horizontalAdvance("0")
        header.setStretchLastSection(all(column.width_digits for column in columns))
        for column_index, column in enumerate(columns):
            if column.width_digits:
                header.setSectionResizeMode(column_index, QHeaderView.ResizeMode.Fixed)
                title_width = self.fontMetrics().horizontalAdvance(column.title) + 2 * digit_width
                header.resizeSection(
                    column_index,
                    max(column.width_digits * digit_width, title_width) + 2 * _PADDING_X,
                )
            else:
                header.setSectionResizeMode(column_index, QHeaderView.ResizeMode.Stretch)
            if column.sort_key:
                action = self.addAction(tr("Sort by “{column}”", column=column.title))
                action.setShortcut(QKeySequence(f"Ctrl+{column_index + 1}"))
                action.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
                action.triggered.connect(
                    lambda _=False, column_index=column_index: self.sort_by_column(column_index)
                )

    def set_records(self, records: Sequence[Any]) -> None:
        """Replace the records, keeping the sort order that the user chose."""
        records = list(records)
        if self._model.sort_order:
            column_index, is_descending = self._model.sort_order
            records.sort(key=self._model.columns[column_index].sort_key, reverse=is_descending)
        self._model.beginResetModel()
        self._model.records = records
        self._model.endResetModel()
        self.selection_changed.emit()

    def sort_by_column(self, column_index: int) -> None:
        """Sort by a column in ascending order, or in descending order on a second call."""
        if self._model.columns[column_index].sort_key:
            self._model.sort_order = column_index, self._model.sort_order == (column_index, False)
            self.set_records(self.records)
            self.selectRow(0)

    def fit_height_to_rows(self) -> None:
        """Fix the height so that every row is visible, with no scroll bar."""
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.ensurePolished()
        rows_height = len(self.records) * self.verticalHeader().defaultSectionSize()
        self.setFixedHeight(self.horizontalHeader().sizeHint().height() + rows_height + 2)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Emit `row_activated` on Enter, and copy the selected rows on Copy."""
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.row_activated.emit()
        elif event.matches(QKeySequence.StandardKey.Copy):
            columns = self._model.columns
            rows = (
                [to_plain_text(column.get_text(record)) for column in columns]
                for record in self.selected_records
            )
            QApplication.clipboard().setText(format_table(rows).removesuffix("\n"))
        else:
            super().keyPressEvent(event)


class _CellDelegate(QStyledItemDelegate):
    def __init__(self, table: RecordTable, model: _RecordModel, line_count: int) -> None:
        super().__init__(table)
        self._table, self._model, self._line_count = table, model, line_count
        self._document = QTextDocument(self, documentMargin=0, undoRedoEnabled=False)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: ModelIndex) -> None:
        palette, cell_rect, text = option.palette, option.rect, self._model.get_cell_text(index)
        left, top, width, height = (
            cell_rect.x(),
            cell_rect.y(),
            cell_rect.width(),
            cell_rect.height(),
        )
        if QStyle.StateFlag.State_Selected in option.state:
            painter.fillRect(cell_rect, palette.alternateBase())
        painter.fillRect(left, top + height - 1, width, 1, palette.mid())
        if index.row() == self._table.currentIndex().row() and self._has_keyboard_focus(index):
            painter.fillRect(left, top, 2, height, palette.accent())
        text_rect = cell_rect.adjusted(_PADDING_X, _PADDING_Y, -_PADDING_X, -_PADDING_Y)
        if self._line_count == 1:
            draw_styled_line(
                painter, text, text_rect, palette, self._model.columns[index.column()].align_right
            )
            return
        set_styled_text(self._document, text, palette)
        self._document.setDefaultFont(option.font)
        self._document.setTextWidth(text_rect.width())
        self._elide_overflow(option.fontMetrics.horizontalAdvance(" …"))
        painter.save()
        painter.translate(text_rect.topLeft())
        self._document.drawContents(painter, QRectF(0, 0, text_rect.width(), text_rect.height()))
        painter.restore()

    def _has_keyboard_focus(self, index: ModelIndex) -> bool:
        table, current = self._table, self._table.currentIndex()
        selects_rows = table.selectionBehavior() == table.SelectionBehavior.SelectRows
        return table.hasFocus() and index == (
            current.siblingAtColumn(0) if selects_rows else current
        )

    def _elide_overflow(self, ellipsis_width: int) -> None:
        document = self._document
        document.size()  # Lays the text out.
        layout = document.firstBlock().layout()
        if layout.lineCount() > self._line_count:
            last_line, cursor = layout.lineAt(self._line_count - 1), QTextCursor(document)
            cursor.setPosition(last_line.xToCursor(document.textWidth() - 1.5 * ellipsis_width))
            cursor.movePosition(QTextCursor.MoveOperation.End, QTextCursor.MoveMode.KeepAnchor)
            cursor.insertText("…")
