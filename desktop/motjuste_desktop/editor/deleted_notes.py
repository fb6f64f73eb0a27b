"""Strike out the notes whose references were deleted. Saving removes them from the file."""

from bisect import bisect_left, bisect_right
from functools import partial
from itertools import accumulate

from PySide6.QtCore import QObject, QTimer
from PySide6.QtGui import QTextCharFormat

from motjuste.documents import Document
from motjuste.errors import MotjusteError
from motjuste.storage.recovery import join_terminated_paragraphs
from motjuste.text.edits import Span
from motjuste_desktop.editor.decorations import Decoration
from motjuste_desktop.editor.text_editor import TextEditor
from motjuste_desktop.tasks.error_reporter import report_unexpected_error
from motjuste_desktop.tasks.latest_task import LatestTask
from motjuste_desktop.tasks.thread_runner import ThreadRunner

_DEBOUNCE_MS = 400


def find_deleted_blocks(source: Document, block_texts: list[str]) -> set[int]:
    """Return the numbers of deleted note blocks, counted from the end of the document."""
    if not (spans := source.find_deleted_notes(join_terminated_paragraphs(block_texts))):
        return set()
    block_offsets = [0, *accumulate(map(len, block_texts))]
    return {
        len(block_texts) - number
        for start, end in spans
        for number in range(bisect_left(block_offsets, start), bisect_right(block_offsets, end))
    }


class DeletedNoteMarker(QObject):
    """Strike out each footnote or endnote whose reference was deleted.

    The note's text stays in the editor, so Undo and pasting its reference both restore it.
    """

    def __init__(self, editor: TextEditor) -> None:
        super().__init__(editor)
        self._editor = editor
        # Block numbers counted from the end stay valid while the body is edited.
        self._reverse_block_numbers: set[int] = set()
        self._runner = ThreadRunner(self)
        self._latest_search = LatestTask(self, self._get_state)
        self._debounce_timer = QTimer(self, singleShot=True, interval=_DEBOUNCE_MS)
        self._debounce_timer.timeout.connect(self._start_search)
        editor.textChanged.connect(self._debounce_timer.start)
        editor.document_switched.connect(self._reset_blocks)
        editor.decorations.add_provider(self._get_decorations)

    def _reset_blocks(self) -> None:
        self._reverse_block_numbers = set()
        self._debounce_timer.start()

    def _start_search(self) -> None:
        document = self._editor.current_document
        if not document.source.fixed_characters:
            self._set_blocks(set())
        elif self._runner.pending_count:
            self._debounce_timer.start()
        else:
            search = partial(find_deleted_blocks, document.source, document.block_texts.copy())
            task = self._latest_search.track_task(self._runner.submit(search))
            task.add_callbacks(self._set_blocks, self._handle_failure)

    def _handle_failure(self, error: MotjusteError) -> None:
        self._set_blocks(set())
        report_unexpected_error(error)

    def _get_state(self) -> tuple[int, int]:
        return id(self._editor.current_document), self._editor.current_document.version

    def _set_blocks(self, reverse_block_numbers: set[int]) -> None:
        if reverse_block_numbers != self._reverse_block_numbers:
            self._reverse_block_numbers = reverse_block_numbers
            self._editor.decorations.schedule_refresh()

    def _get_decorations(self, block_number: int) -> list[Decoration]:
        document = self._editor.current_document
        if (
            len(document.block_texts) - block_number not in self._reverse_block_numbers
            or not document.source.fixed_characters
        ):
            return []
        text_format = QTextCharFormat()
        text_format.setFontStrikeOut(True)
        text_format.setForeground(self._editor.palette().placeholderText())
        return [Decoration(Span(0, len(document.block_texts[block_number]) - 1), text_format)]
