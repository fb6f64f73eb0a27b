"""A preview of edits, drawn over the text that they would change."""

from collections.abc import Sequence

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QHideEvent, QRegion, QTextBlock, QTextCursor, QTextDocument
from PySide6.QtWidgets import QPlainTextEdit, QTextEdit

from motjuste.text.changed_words import find_changed_words
from motjuste.text.edits import Edit, Span, apply_edits
from motjuste_desktop.editor.decorations import create_change_format, create_extra_selection
from motjuste_desktop.editor.text_range import TextRange, create_cursor
from motjuste_desktop.translation import tr


class InlinePreview(QPlainTextEdit):
    """Cover the editor's viewport with an edited copy of its blocks, from the first edited one.

    The editor's document and its undo history are never modified. An edit, a scroll or a resize
    hides the preview. `toggled` is emitted when it is shown or hidden.
    """

    toggled = Signal()

    def __init__(self, editor: QPlainTextEdit) -> None:
        super().__init__(editor.viewport(), readOnly=True, undoRedoEnabled=False)
        self._editor = editor
        self._last_edited_block_number = -1
        self._height_change = 0.0
        self._copy: QTextDocument | None = None
        self.setAccessibleName(tr("Preview"))
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.hide()

    def show_edits(self, text_range: TextRange, edits: Sequence[Edit]) -> None:
        """Show `text_range` with `edits` applied and the changed words marked, if it is in view."""
        self.hide()
        if not edits:
            return
        editor, content = self._editor, text_range.document
        span = Span(min(edits).start, max(edits).end)
        edited_selection = text_range.select_span(span)
        first_block = content.findBlock(edited_selection.selectionStart())
        last_visible_block = editor.cursorForPosition(editor.viewport().rect().bottomLeft()).block()
        if (
            last_visible_block < first_block
            or edited_selection.block() < editor.firstVisibleBlock()
        ):
            return
        # One more block comes into view if the edits remove a line.
        last_block = max(edited_selection.block(), last_visible_block, key=QTextBlock.position)
        last_block = last_block.next() if last_block.next().isValid() else last_block
        origin = first_block.position()
        copy = self._copy_blocks(first_block, last_block)
        selections = self._copy_decorations(copy, origin)
        # `text_range` may start before the copy: only the offsets of the edits are converted.
        start = text_range.start - origin
        TextRange(copy, start, text_range.text).apply_edits(edits)
        edited_range = TextRange(copy, start, apply_edits(text_range.text, edits))
        change_format = create_change_format(editor.palette())
        selections += [
            create_extra_selection(edited_range.select_span(word), change_format)
            for word in find_changed_words(text_range.text, edited_range.text)
        ]
        self._cover_viewport(copy, first_block)
        self.setExtraSelections(selections)
        next_block = edited_selection.block().next()
        # The copy and the original have the same blocks after the edited ones.
        copied_next_block = copy.findBlockByNumber(
            copy.blockCount() - 1 - last_block.blockNumber() + next_block.blockNumber()
        )
        self._last_edited_block_number = edited_selection.blockNumber()
        self._height_change = (
            self.y() + _get_block_top(self, copied_next_block) - _get_block_top(editor, next_block)
            if next_block.isValid()
            else 0
        )
        self.toggled.emit()

    def get_height_change(self, block: QTextBlock) -> float:
        """Return how far down the preview moves the text after `block`, if it is the edited one."""
        is_edited = self.isVisible() and block.blockNumber() == self._last_edited_block_number
        return self._height_change if is_edited else 0

    def hideEvent(self, event: QHideEvent) -> None:
        """Emit `toggled`."""
        super().hideEvent(event)
        self.toggled.emit()

    def _copy_blocks(self, first_block: QTextBlock, last_block: QTextBlock) -> QTextDocument:
        content = self._editor.document()
        end = last_block.position() + last_block.length() - 1
        copy = QTextDocument(self, undoRedoEnabled=False)
        copy.setDefaultFont(content.defaultFont())
        copy.setDefaultTextOption(content.defaultTextOption())
        cursor = QTextCursor(copy)
        cursor.insertFragment(create_cursor(content, first_block.position(), end).selection())
        # A fragment has no format for its first block.
        QTextCursor(copy).setBlockFormat(first_block.blockFormat())
        copy.setDocumentLayout(type(content.documentLayout())(copy))
        return copy

    def _copy_decorations(self, copy: QTextDocument, origin: int) -> list[QTextEdit.ExtraSelection]:
        """Return the editor's underlines as selections in `copy`, which starts at `origin`."""
        selections = []
        for selection in self._editor.extraSelections():
            start = selection.cursor.selectionStart() - origin
            end = selection.cursor.selectionEnd() - origin
            is_highlight = selection.format.background().style() != Qt.BrushStyle.NoBrush
            if start >= 0 and end < copy.characterCount() and not is_highlight:
                cursor = create_cursor(copy, start, end)
                selections.append(create_extra_selection(cursor, selection.format))
        return selections

    def _cover_viewport(self, copy: QTextDocument, first_block: QTextBlock) -> None:
        editor = self._editor
        # Qt leaves this margin above the first block of a document.
        margin = round(copy.documentMargin())
        top = round(_get_block_top(editor, first_block)) - margin
        self.setGeometry(0, top, editor.viewport().width(), editor.viewport().height() - top)
        self.setMask(QRegion(self.rect().adjusted(0, margin, 0, 0)))
        self.setFont(editor.font())
        self.setExtraSelections([])
        self.setDocument(copy)
        if self._copy:
            self._copy.deleteLater()
        self._copy = copy
        self.show()


def _get_block_top(view: QPlainTextEdit, block: QTextBlock) -> float:
    return view.blockBoundingGeometry(block).top() + view.contentOffset().y()
