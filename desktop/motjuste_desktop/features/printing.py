"""Printing and PDF export: the text with its headings, bold and italics, on numbered pages."""

from collections.abc import Collection, Iterator
from functools import partial
from itertools import count, takewhile
from pathlib import Path

from PySide6.QtCore import (
    QBuffer,
    QCoreApplication,
    QEventLoop,
    QIODevice,
    QLocale,
    QMarginsF,
    QObject,
    QPointF,
    QRectF,
    Qt,
)
from PySide6.QtGui import (
    QFont,
    QPagedPaintDevice,
    QPageLayout,
    QPageSize,
    QPainter,
    QPdfWriter,
    QTextBlock,
    QTextLayout,
    QTextOption,
)
from PySide6.QtWidgets import QProgressDialog

from motjuste.documents import write_atomically
from motjuste.errors import MotjusteError
from motjuste_desktop.context import EditorContext
from motjuste_desktop.editor.deleted_notes import find_deleted_blocks
from motjuste_desktop.editor.document import EditorDocument
from motjuste_desktop.editor.text_formats import (
    SIZE_STEP_PROPERTY,
    ParagraphSpacingLayout,
    get_indent_ems,
)
from motjuste_desktop.files.dialogs import prompt_save_path
from motjuste_desktop.shell.menus import MenuRegistry, StandardKey
from motjuste_desktop.translation import tr
from motjuste_desktop.widgets.dialogs import show_error_dialog

_FONT_SIZE_POINTS = 11.5
# The factors that Qt applies on screen.
_SCALE_BY_SIZE_STEP = {-1: 0.8, 0: 1.0, 1: 1.2, 2: 1.5}
_MARGINS_MM = QMarginsF(30, 25, 30, 15)
_FOOTER_HEIGHT_INCHES = 0.5
# In screen pixels: Qt scales them to the printer's resolution.
_TAB_WIDTH_PIXELS = 32
_EXCLUDE_USER_INPUT = QEventLoop.ProcessEventsFlag.ExcludeUserInputEvents
_LETTER_PAPER_COUNTRIES = (QLocale.Country.UnitedStates, QLocale.Country.Canada)


class PrintController(QObject):
    """Print the current document, or export it as a PDF."""

    def __init__(self, context: EditorContext) -> None:
        super().__init__(context.root_widget)
        self._window, self._editor, self._files = context.root_widget, context.editor, context.files

    def add_actions(self, menus: MenuRegistry) -> None:
        """Add Export as PDF and Print to the File menu."""
        run_operation = self._files.operation_queue.run_or_enqueue
        actions = [
            menus.file_menu.addSeparator(),
            menus.add_action(
                menus.file_menu, tr("&Export as PDF…"), lambda: run_operation(self.export_pdf)
            ),
            menus.add_action(
                menus.file_menu,
                tr("&Print…"),
                lambda: run_operation(self.print_document),
                StandardKey.Print,
            ),
        ]
        menus.file_menu.insertActions(menus.file_end_separator, actions)

    def print_document(self) -> None:
        """Show the print dialog, and print the current document."""
        from PySide6.QtPrintSupport import QPrintDialog, QPrinter

        printer = QPrinter(QPrinter.PrinterMode.HighResolution)
        printer.setDocName(self._editor.current_document.name)
        printer.setPageMargins(_MARGINS_MM, QPageLayout.Unit.Millimeter)
        dialog = QPrintDialog(printer, self._window)
        if dialog.exec() and not self._paint_document(printer):
            printer.abort()
        dialog.deleteLater()

    def export_pdf(self) -> None:
        """Ask for a path, and export the current document there as a PDF."""
        document = self._editor.current_document
        default_path = (
            document.path or self._files.get_default_directory() / document.name
        ).with_suffix(".pdf")
        if path := prompt_save_path(
            self._window, default_path, ["PDF (*.pdf)"], tr("Export as PDF")
        ):
            try:
                self.write_pdf(path)
            except MotjusteError as error:
                show_error_dialog(self._window, error)

    def write_pdf(self, path: Path) -> None:
        """Write the current document to `path` as a PDF, unless the user cancels."""
        pdf_buffer = QBuffer()
        pdf_buffer.open(QIODevice.OpenModeFlag.WriteOnly)
        writer = QPdfWriter(pdf_buffer)
        writer.setTitle(path.stem)
        writer.setCreator("motjuste")
        uses_letter_paper = QLocale.system().territory() in _LETTER_PAPER_COUNTRIES
        writer.setPageSize(
            QPageSize.PageSizeId.Letter if uses_letter_paper else QPageSize.PageSizeId.A4
        )
        writer.setPageMargins(_MARGINS_MM, QPageLayout.Unit.Millimeter)
        if self._paint_document(writer):
            write_atomically(path, bytes(pdf_buffer.data().data()))

    def _paint_document(self, device: QPagedPaintDevice) -> bool:
        """Paint on `device`. Return False if the user cancels or the device fails."""
        document, content = self._editor.current_document, self._editor.document()
        deleted_blocks = self._find_deleted_blocks()
        font = QFont(self._editor.font().families())
        font.setPointSizeF(_FONT_SIZE_POINTS)
        font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
        progress = QProgressDialog(
            tr("Laying out the pages…"), tr("Cancel"), 0, content.blockCount(), self._window
        )
        progress.setWindowTitle("motjuste")
        progress.setWindowModality(Qt.WindowModality.WindowModal)
        progress.setMinimumDuration(300)
        painter = QPainter()
        if has_succeeded := painter.begin(device):
            painter.setFont(font)
            for block_number in _paint_pages(painter, device, document, deleted_blocks):
                progress.setValue(block_number)
                if not progress.isVisible():
                    # Key presses would otherwise still reach the editor.
                    QCoreApplication.processEvents(_EXCLUDE_USER_INPUT)
                if progress.wasCanceled():
                    break
            has_succeeded = painter.end() and not progress.wasCanceled()
        else:
            show_error_dialog(
                self._window, MotjusteError("The printer does not answer. Export a PDF.")
            )
        progress.deleteLater()
        return has_succeeded

    def _find_deleted_blocks(self) -> set[int]:
        document = self._editor.current_document
        search = partial(find_deleted_blocks, document.source, document.block_texts.copy())
        return self._files.operation_queue.run_on_thread(search, tr("Laying out the pages…"))


def _paint_pages(
    painter: QPainter,
    device: QPagedPaintDevice,
    document: EditorDocument,
    deleted_blocks: Collection[int],
) -> Iterator[int]:
    """Paint the requested pages, and yield the block number reached after each.

    `deleted_blocks` are omitted. They are counted from the end of `document`.
    """
    content = document.content
    footer_height = _FOOTER_HEIGHT_INCHES * device.logicalDpiY()
    text_area = QRectF(0, 0, device.width(), device.height() - footer_height)
    page_ranges = device.pageRanges()
    page_number, y, has_started, is_page_selected = 0, text_area.height(), False, False
    content_layout, em = content.documentLayout(), _FONT_SIZE_POINTS * device.logicalDpiY() / 72
    for block in takewhile(QTextBlock.isValid, map(content.findBlockByNumber, count())):
        if content.blockCount() - block.blockNumber() in deleted_blocks:
            continue
        label = document.structure.format_label(block)
        label_x = get_indent_ems(block) * em
        indent = label_x + (painter.fontMetrics().horizontalAdvance(f"{label}  ") if label else 0)
        layout = _lay_out_block(block, painter, text_area.width() - indent)
        for line in map(layout.lineAt, range(layout.lineCount())):
            if y + line.height() > text_area.height():
                yield block.blockNumber()
                page_number, y = page_number + 1, 0
                if is_page_selected := page_ranges.isEmpty() or page_ranges.contains(page_number):
                    has_started = device.newPage() if has_started else True
                    footer_alignment = Qt.AlignmentFlag.AlignHCenter | Qt.AlignmentFlag.AlignBottom
                    painter.drawText(
                        text_area.adjusted(0, 0, 0, footer_height),
                        footer_alignment,
                        str(page_number),
                    )
            if is_page_selected:
                line.draw(painter, QPointF(indent, y))
                if label and not line.lineNumber():
                    painter.drawText(QPointF(label_x, y + line.ascent()), label)
            y += line.height()
        if isinstance(content_layout, ParagraphSpacingLayout):
            y += content_layout.get_spacing_after_ems(block) * em


def _lay_out_block(block: QTextBlock, painter: QPainter, width: float) -> QTextLayout:
    """Break `block` into lines of at most `width`, all positioned at the origin."""
    layout = QTextLayout(block.text(), painter.font(), painter.device())
    option = QTextOption()
    option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
    option.setUseDesignMetrics(True)
    option.setTabStopDistance(_TAB_WIDTH_PIXELS)
    layout.setTextOption(option)
    layout.setCacheEnabled(True)
    format_ranges = block.textFormats()
    for format_range in format_ranges:
        text_format = format_range.format
        text_format.setFontPointSize(
            _FONT_SIZE_POINTS * _SCALE_BY_SIZE_STEP[text_format.intProperty(SIZE_STEP_PROPERTY)]
        )
        text_format.clearProperty(SIZE_STEP_PROPERTY)
        format_range.format = text_format
    layout.setFormats(format_ranges)
    layout.beginLayout()
    while (line := layout.createLine()).isValid():
        line.setLineWidth(width)
    layout.endLayout()
    return layout
