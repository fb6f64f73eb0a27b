"""The text editor widget."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import QEvent, QMimeData, QPoint, Qt, Signal
from PySide6.QtGui import (
    QAction,
    QContextMenuEvent,
    QDropEvent,
    QFont,
    QKeyEvent,
    QMouseEvent,
    QResizeEvent,
    QTextCursor,
    QWheelEvent,
)

from motjuste.documents import create_document
from motjuste.text.changed_words import find_changed_words
from motjuste.text.edits import Edit, apply_edits
from motjuste_desktop.editor.context_menu import WordContextMenu
from motjuste_desktop.editor.decorations import DecorationLayer
from motjuste_desktop.editor.document import EditorDocument
from motjuste_desktop.editor.inline_preview import InlinePreview
from motjuste_desktop.editor.popup_placement import PopupAnchor
from motjuste_desktop.editor.reading_position import ReadingPosition, scroll_to_anchor
from motjuste_desktop.editor.structure_overlay import StructureOverlay
from motjuste_desktop.editor.text_input import TextInputWidget
from motjuste_desktop.editor.text_range import TextRange
from motjuste_desktop.editor.word_popup import WordPopup
from motjuste_desktop.editor.word_selection import select_target_word
from motjuste_desktop.preferences import DEFAULT_TEXT_SIZE
from motjuste_desktop.translation import tr
from motjuste_desktop.widgets.theme import create_serif_font

_COLUMN_WIDTH_EMS = 33
_MARGIN_PIXELS = 28
_LIST_MARGIN_EMS = 3
_WHEEL_DELTA_PER_NOTCH = 120


class TextEditor(TextInputWidget):
    """Display and edit one `EditorDocument` at a time, in a centred column.

    `word_selected` carries a `QTextCursor` over the word, or None. After a click that selects no
    text, `word_clicked` follows it with the same word.
    `context_menu_opening` carries the `WordContextMenu`, which holds the enabled `edit_actions`,
    and a cursor at the position that it applies to.
    """

    document_switched = Signal()
    word_selected = Signal(object)
    word_clicked = Signal(object)
    pointer_moved = Signal(QPoint)
    escape_pressed = Signal()
    file_dropped = Signal(object)
    context_menu_opening = Signal(object, object)
    zoom_requested = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        self.highlighted_word: QTextCursor | None = None
        self.decorations = DecorationLayer(self)
        self.preview = InlinePreview(self)
        self._structure_overlay = StructureOverlay(self, self.preview)
        self._reading_position = ReadingPosition(self)
        self.word_popup = WordPopup(self)
        self.word_popup.preview_ended.connect(self.preview.hide)
        self.edit_actions: list[QAction] = []
        self._wheel_delta = 0
        self.setFont(create_serif_font(DEFAULT_TEXT_SIZE))
        self.setAccessibleName(tr("Text"))
        self.setPlaceholderText(tr("Write here, or open a text."))
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        # The scroll bar always takes up its width, so the column never shifts. It is drawn only
        # when enabled.
        scroll_bar = self.verticalScrollBar()
        scroll_bar.setEnabled(False)
        scroll_bar.rangeChanged.connect(self._update_scroll_bar)
        for signal in (self.textChanged, self.document_switched, scroll_bar.valueChanged):
            signal.connect(self._hide_overlays)
        for signal in (self.cursorPositionChanged, self.word_selected, self.escape_pressed):
            signal.connect(self.word_popup.close_all_sections)
        self.viewport().setMouseTracking(True)
        self._attach_document(EditorDocument(create_document()))

    def show_document(self, document: EditorDocument) -> None:
        """Switch to `document`, which the editor owns until its `deleteLater` is called."""
        self.store_view_state()
        self._attach_document(document)

    def store_view_state(self) -> None:
        """Store the caret and the scroll position in the current document."""
        self.current_document.caret = self.textCursor()
        self.current_document.scroll_anchor = self.cursorForPosition(QPoint())

    def set_text_font(self, font: QFont) -> None:
        """Apply `font`, keeping the reading position."""
        self._hide_overlays()
        with self._reading_position.preserve_position(self.viewport().height()):
            self.setFont(font)
            self.setTabStopDistance(2 * font.pixelSize())
            self._centre_column()

    def _attach_document(self, document: EditorDocument) -> None:
        self.boundary_guard.set_document(document)
        self.highlighted_word = None
        self.decorations.clear()
        document.setParent(self)
        if document.content.defaultFont() != self.font():
            document.content.setDefaultFont(self.font())
        self.current_document = document
        self.setDocument(document.content)
        self.setTabStopDistance(2 * self.font().pixelSize())
        self.setTextCursor(document.caret)
        self._centre_column()
        self._structure_overlay.setVisible(not document.structure.is_empty)
        scroll_to_anchor(self, document.scroll_anchor)
        self.document_switched.emit()
        self.decorations.schedule_refresh()

    def highlight_word(self, word: QTextCursor | None) -> None:
        """Highlight the selection `word`, or remove the highlight if it is None."""
        self.highlighted_word = word
        self.decorations.highlight_word(word)

    def apply_and_mark_edits(self, text_range: TextRange, edits: Sequence[Edit]) -> None:
        """Apply `edits` to `text_range` as one undo step, and briefly mark the changed words."""
        text_range.apply_edits(edits)
        edited_text = apply_edits(text_range.text, edits)
        edited_range = TextRange(text_range.document, text_range.start, edited_text)
        self.decorations.mark_changes(
            map(edited_range.select_span, find_changed_words(text_range.text, edited_text))
        )

    def _hide_overlays(self) -> None:
        self.word_popup.close_all_sections()
        self.preview.hide()

    def find_word_at_point(self, point: QPoint) -> QTextCursor | None:
        """Return a cursor over the word drawn at `point`, or None, as past the end of a line."""
        caret = self.cursorForPosition(point)
        tolerance = self.font().pixelSize() // 2
        hit_rect = self.cursorRect(caret).adjusted(-tolerance, 0, tolerance, 0)
        return select_target_word(caret) if hit_rect.contains(point) else None

    def _update_scroll_bar(self, minimum: int, maximum: int) -> None:
        self.verticalScrollBar().setEnabled(maximum > minimum)

    def event(self, event: QEvent) -> bool:
        """Handle wheel events over the margins too."""
        # Qt ignores the wheel over the margins.
        if isinstance(event, QWheelEvent):
            self.wheelEvent(event)
            return True
        return super().event(event)

    def wheelEvent(self, event: QWheelEvent) -> None:
        """Emit `zoom_requested` if Ctrl is held, and scroll otherwise."""
        if event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            # A touchpad sends fractions of a notch.
            self._wheel_delta += event.angleDelta().y()
            if notch_count := int(self._wheel_delta / _WHEEL_DELTA_PER_NOTCH):
                self._wheel_delta = 0
                self.zoom_requested.emit(notch_count)
        else:
            super().wheelEvent(event)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        """Show the context menu, after features have added their actions."""
        is_from_mouse = event.reason() == QContextMenuEvent.Reason.Mouse
        cursor = self.cursorForPosition(event.pos()) if is_from_mouse else self.textCursor()
        self.word_popup.close_all_sections()
        origin = self.viewport().mapToGlobal(QPoint())
        anchor = PopupAnchor.from_word(self, select_target_word(cursor) or cursor, origin)
        if is_from_mouse:
            anchor = anchor.include_pointer(origin + event.pos())
        menu = WordContextMenu(self, anchor)
        menu.preview_ended.connect(self.preview.hide)
        menu.addActions([action for action in self.edit_actions if action.isEnabled()])
        self.context_menu_opening.emit(menu, cursor)
        menu.popup_beside_sentence()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        """Emit `pointer_moved` if no button is pressed."""
        super().mouseMoveEvent(event)
        if not event.buttons():
            self.pointer_moved.emit(event.position().toPoint())

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        """Emit `word_selected` for the selection or the clicked word, then `word_clicked`."""
        super().mouseReleaseEvent(event)
        if event.button() == Qt.MouseButton.LeftButton:
            cursor, point = self.textCursor(), event.position().toPoint()
            if cursor.hasSelection():
                self.word_selected.emit(select_target_word(cursor))
            else:
                self.word_selected.emit(word := self.find_word_at_point(point))
                if word:
                    self.word_clicked.emit(word)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """Select the word under the pointer, using French word boundaries."""
        super().mouseDoubleClickEvent(event)
        word = self.find_word_at_point(event.position().toPoint())
        if word and event.button() == Qt.MouseButton.LeftButton:
            self.setTextCursor(word)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Emit `escape_pressed`, or `word_selected` if the key changes the selection."""
        if event.key() == Qt.Key.Key_Escape:
            self.escape_pressed.emit()
        elif not self.word_popup.handle_editor_key(event):
            previous_cursor = self.textCursor()
            super().keyPressEvent(event)
            cursor = self.textCursor()
            if cursor.hasSelection() and cursor != previous_cursor:
                self.word_selected.emit(select_target_word(cursor))

    def dropEvent(self, event: QDropEvent) -> None:
        """Emit `file_dropped` for a file, and insert any other dropped text."""
        if path := get_dragged_path(event.mimeData()):
            # Qt removes its drop caret only on a drop event, so send it an empty one.
            empty_data = QMimeData()
            args = event.position(), event.possibleActions(), empty_data, event.buttons()
            super().dropEvent(QDropEvent(*args, event.modifiers()))
            event.acceptProposedAction()
            self.file_dropped.emit(path)
        else:
            super().dropEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        """Keep the text column centred, and the reading position."""
        self._hide_overlays()
        self._structure_overlay.resize(self.size())
        with self._reading_position.preserve_position(event.oldSize().height()):
            self._centre_column()
            super().resizeEvent(event)

    def _centre_column(self) -> None:
        available_width = self.width() - self.verticalScrollBar().sizeHint().width()
        em = self.font().pixelSize()
        min_margin = (
            _MARGIN_PIXELS if self.current_document.structure.is_empty else _LIST_MARGIN_EMS * em
        )
        side_margin = max(min_margin, (available_width - _COLUMN_WIDTH_EMS * em) // 2)
        if side_margin != self.viewportMargins().left():
            self.setViewportMargins(side_margin, _MARGIN_PIXELS, side_margin, 0)
        self.decorations.schedule_refresh()

    def changeEvent(self, event: QEvent) -> None:
        """Redraw the decorations when the palette changes."""
        super().changeEvent(event)
        if event.type() == QEvent.Type.PaletteChange:
            self.decorations.schedule_refresh()


def get_dragged_path(mime_data: QMimeData) -> Path | None:
    """Return the path of the first local file in `mime_data`, or None."""
    return next((Path(url.toLocalFile()) for url in mime_data.urls() if url.isLocalFile()), None)
