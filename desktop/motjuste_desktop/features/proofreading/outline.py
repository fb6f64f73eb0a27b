"""The current document's headings, and the chapter to which the style report is limited."""

from bisect import bisect_left
from collections.abc import Iterator
from itertools import islice

from PySide6.QtCore import QMetaObject, QObject, QTimer, Signal
from PySide6.QtGui import QTextCursor, QTextDocument

from motjuste.proofreading.masking import is_markdown
from motjuste.proofreading.outline import (
    Heading,
    get_section_lines,
    iterate_markdown_levels,
    iterate_plain_levels,
)
from motjuste.storage.recovery import ParagraphSplice
from motjuste_desktop.editor.text_editor import TextEditor
from motjuste_desktop.editor.text_formats import get_heading_level

_DEBOUNCE_MS = 400
_LINES_PER_STEP = 400


def _iterate_styled_levels(content: QTextDocument) -> Iterator[int]:
    block = content.firstBlock()
    while block.isValid():
        yield get_heading_level(QTextCursor(block).charFormat()) if block.length() > 1 else 0
        block = block.next()


class DocumentOutline(QObject):
    """Keep `headings` up to date, by scanning the document in short steps between events.

    `changed` is emitted after each scan, and when another chapter is selected.
    """

    changed = Signal()

    def __init__(self, editor: TextEditor, parent: QObject) -> None:
        super().__init__(parent)
        self._editor = editor
        self.headings: list[Heading] = []
        self.chapter_index: int | None = None
        # The current line of each heading, which edits shift until the next scan.
        self._line_indices: list[int] = []
        self._connection: QMetaObject.Connection | None = None
        self._scan: Iterator[None] | None = None
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._run_scan_step)
        editor.document_switched.connect(self._reset_headings)
        self._reset_headings()

    @property
    def is_current(self) -> bool:
        """Whether `headings` describes the current text."""
        return self._scan is None

    @property
    def chapter_lines(self) -> slice:
        """The lines of the selected chapter, or all lines if there is none."""
        if self.chapter_index is None:
            return slice(0, None)
        return get_section_lines(self.headings, self.chapter_index)

    def list_indented_titles(self) -> list[str]:
        """Return the titles, each indented by its depth below the outermost level."""
        min_level = min((heading.level for heading in self.headings), default=1)
        return ["\u2003" * (level - min_level) + title for _, level, title in self.headings]

    def select_chapter(self, index: int | None) -> None:
        """Limit the report to `headings[index]`, or to no chapter if `index` is None."""
        self.chapter_index = index
        self.changed.emit()

    def show_heading(self, index: int) -> None:
        """Move the caret to `headings[index]`, and scroll it to the top of the editor."""
        block = self._editor.document().findBlockByNumber(self._line_indices[index])
        self._editor.setTextCursor(QTextCursor(block))
        self._editor.verticalScrollBar().setValue(block.firstLineNumber())

    def _reset_headings(self) -> None:
        if self._connection:
            QObject.disconnect(self._connection)
        self._connection = self._editor.current_document.blocks_changed.connect(self._on_edit)
        self.headings, self._line_indices, self.chapter_index = [], [], None
        self._restart_scan(0)
        self.changed.emit()

    def _on_edit(self, splice: ParagraphSplice) -> None:
        start, old_texts, new_texts = splice
        if line_count_change := len(new_texts) - len(old_texts):
            for index in range(bisect_left(self._line_indices, start), len(self._line_indices)):
                old_index = self._line_indices[index] - start
                if old_index >= len(old_texts):
                    self._line_indices[index] += line_count_change
                elif old_texts[old_index] in new_texts:
                    self._line_indices[index] = start + new_texts.index(old_texts[old_index])
                else:
                    self._line_indices[index] = start
        self._restart_scan(_DEBOUNCE_MS)

    def _restart_scan(self, delay_ms: int) -> None:
        self._scan = self._scan_headings()
        self._timer.start(delay_ms)

    def _run_scan_step(self) -> None:
        if self._scan is None:
            return
        if len(list(islice(self._scan, _LINES_PER_STEP))) == _LINES_PER_STEP:
            self._timer.start(0)
        else:
            self._scan = None
            self.changed.emit()

    def _scan_headings(self) -> Iterator[None]:
        """Yield after each line, then store the headings."""
        document = self._editor.current_document
        lines = document.block_texts
        if is_markdown(document.source):
            sources = [iterate_markdown_levels(lines)]
        elif document.source.can_track_changes:
            # Many documents have no heading style, only a line that reads "Chapitre 3".
            sources = [_iterate_styled_levels(document.content), iterate_plain_levels(lines)]
        else:
            sources = [iterate_plain_levels(lines)]
        headings: list[Heading] = []
        for levels in sources:
            for line_index, level in enumerate(levels):
                if level:
                    headings.append(Heading.from_line(line_index, level, lines[line_index]))
                yield
            if headings:
                break
        chapter_line = (
            None if self.chapter_index is None else self._line_indices[self.chapter_index]
        )
        self.headings, self._line_indices = headings, [heading.line_index for heading in headings]
        self.chapter_index = next(
            (index for index, heading in enumerate(headings) if heading.line_index == chapter_line),
            None,
        )
