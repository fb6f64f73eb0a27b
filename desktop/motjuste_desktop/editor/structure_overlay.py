"""Draw list labels in the editor's margin, and frames around table cells."""

from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QTextBlock
from PySide6.QtWidgets import QWidget

from motjuste.documents import BOUNDARY
from motjuste_desktop.editor.block_structure import get_column_number
from motjuste_desktop.editor.character_escapes import get_block_terminator
from motjuste_desktop.editor.inline_preview import InlinePreview
from motjuste_desktop.editor.text_formats import PARAGRAPH_SPACING_EMS
from motjuste_desktop.editor.text_input import TextInputWidget

_LABEL_GAP_PIXELS = 4
_CELL_PADDING_PIXELS = 4
_CELL_TINT_ALPHA = 14


class StructureOverlay(QWidget):
    """A transparent layer over the editor, which is hidden unless the text has a list or a table.

    The cells of a row are stacked in one frame, and a darker line starts each row.
    """

    def __init__(self, editor: TextInputWidget, preview: InlinePreview) -> None:
        super().__init__(editor)
        self._editor, self._preview = editor, preview
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.hide()
        editor.updateRequest.connect(self._update_margins)
        preview.toggled.connect(self.update)

    def _update_margins(self, viewport_rect: QRect) -> None:
        """Repaint the full width at `viewport_rect`: Qt repaints the viewport, not the margins."""
        if self.isVisible():
            top = self._editor.viewport().y() + viewport_rect.top()
            self.update(0, top, self.width(), viewport_rect.height())

    def paintEvent(self, event: QPaintEvent) -> None:
        """Draw the labels and the frames of the blocks that `event` covers."""
        editor, viewport_rect = self._editor, self._editor.viewport().geometry()
        structure = editor.current_document.structure
        painter = QPainter(self)
        painter.setClipRect(0, viewport_rect.top(), self.width(), viewport_rect.height())
        block = editor.firstVisibleBlock()
        top = viewport_rect.top() + editor.contentOffset().y()
        while block.isValid() and top <= event.rect().bottom() + editor.font().pixelSize():
            height = editor.blockBoundingRect(block).height() + self._preview.get_height_change(
                block
            )
            rect = QRectF(viewport_rect.left(), top, viewport_rect.width(), height)
            if rect.bottom() >= event.rect().top():
                if get_column_number(block):
                    self._draw_cell_frame(painter, block, rect)
                if label := structure.format_label(block):
                    self._draw_label(painter, block, rect, label)
            top, block = top + height, block.next()

    def _draw_label(self, painter: QPainter, block: QTextBlock, rect: QRectF, label: str) -> None:
        painter.setFont(self._editor.font())
        painter.setPen(self.palette().placeholderText().color())
        first_line = block.layout().lineAt(0)
        indent = first_line.x() - block.document().documentMargin()
        right = round(rect.left() + indent) - _LABEL_GAP_PIXELS
        right -= _CELL_PADDING_PIXELS if get_column_number(block) else 0
        label = painter.fontMetrics().elidedText(label, Qt.TextElideMode.ElideLeft, right)
        baseline = round(rect.top() + first_line.ascent())
        painter.drawText(right - painter.fontMetrics().horizontalAdvance(label), baseline, label)

    def _draw_cell_frame(self, painter: QPainter, block: QTextBlock, rect: QRectF) -> None:
        palette = self.palette()
        half_spacing = round(PARAGRAPH_SPACING_EMS * self._editor.font().pixelSize() / 2)
        frame = rect.adjusted(-_CELL_PADDING_PIXELS, 0, _CELL_PADDING_PIXELS, 0).toRect()
        frame.translate(0, -half_spacing)
        tint = palette.text().color()
        tint.setAlpha(_CELL_TINT_ALPHA)
        painter.fillRect(frame, tint)
        painter.setPen(palette.mid().color())
        painter.drawLine(frame.topLeft(), frame.bottomLeft())
        painter.drawLine(frame.topRight(), frame.bottomRight())
        previous_block = block.previous()
        if not previous_block.isValid() or get_block_terminator(previous_block) == BOUNDARY:
            if get_column_number(block) == 1:
                painter.setPen(palette.placeholderText().color())
            painter.drawLine(frame.topLeft(), frame.topRight())
        if not (block.next().isValid() and get_column_number(block.next())):
            painter.setPen(palette.placeholderText().color())
            painter.drawLine(frame.bottomLeft(), frame.bottomRight())
