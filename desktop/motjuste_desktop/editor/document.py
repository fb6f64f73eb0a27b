"""The model of one open document: its source file, its editable content and its state."""

import os
from collections.abc import Callable, Iterator
from pathlib import Path
from time import monotonic

from PySide6.QtCore import QObject, QSignalBlocker, Signal
from PySide6.QtGui import QTextBlock, QTextCursor, QTextDocument
from PySide6.QtWidgets import QPlainTextDocumentLayout

from motjuste.documents import Document
from motjuste.engine.worker import PickledProfile
from motjuste.storage.recovery import ParagraphSplice, create_draft_id, join_terminated_paragraphs
from motjuste.text.edits import Span
from motjuste.text.line_paragraphs import has_one_line_paragraphs
from motjuste_desktop.editor.block_structure import BlockStructure
from motjuste_desktop.editor.character_escapes import insert_escaped_text
from motjuste_desktop.editor.counts import BlockCountCache
from motjuste_desktop.editor.text_formats import (
    OfficeLayout,
    ParagraphSpacingLayout,
    iterate_format_runs,
)
from motjuste_desktop.editor.text_range import TextRange, get_block_texts
from motjuste_desktop.translation import tr

_EVENT_PROCESSING_INTERVAL_SECONDS = 0.008
_MAX_CHARACTERS_PER_STEP = 30_000


class EditorDocument(QObject):
    """A document that is open in the editor.

    Attributes:
        source: The parsed file, which encodes a text as the file's bytes.
        file_bytes: The file as last read or saved.
        content: The Qt document that is being edited.
        block_texts: The text of each block of `content`, with its terminator.
        structure: The list items and the table cells of `content`.
        version: Incremented by each edit.
        profile: The engine's profile of the whole text, once it is computed.
        edited_character_count: Characters added or removed since the profile was requested.
        blocks_changed: Emitted after each edit, with a `ParagraphSplice` of `block_texts`.
        state_changed: Emitted when the name or the modified flag changes.
    """

    state_changed = Signal()
    blocks_changed = Signal(object)

    def __init__(
        self,
        source: Document,
        path: Path | None = None,
        file_bytes: bytes = b"",
        process_events: Callable[[], object] = lambda: None,
    ) -> None:
        """Load `source`, calling `process_events` regularly to keep the window responsive."""
        super().__init__()
        self.source, self.path, self.file_bytes = source, path, file_bytes
        # Names the recovery journal and, until the text has a path, its stored decisions.
        self.draft_id = create_draft_id()
        # The text as last read or saved, by which its stored decisions are recognised.
        self.saved_text = source.text
        self.period = "auto"
        # The author of the tracked changes that a save records; empty if tracking is off.
        self.author = ""
        self.profile: PickledProfile | None = None
        self.version = self.edited_character_count = 0
        self.block_texts: list[str] = []
        self._text: str | None = source.text
        self.count_cache = BlockCountCache()
        self.content = QTextDocument(self)
        self.structure = BlockStructure(self.content)
        deadline = monotonic() + _EVENT_PROCESSING_INTERVAL_SECONDS
        for _ in self._load_content():
            if monotonic() > deadline:
                process_events()
                deadline = monotonic() + _EVENT_PROCESSING_INTERVAL_SECONDS
        self.content.contentsChange.connect(self._sync_block_texts)
        self.content.modificationChanged.connect(self.state_changed)
        # The caret and the scroll position, stored while the editor shows another document.
        self.caret = QTextCursor(self.content)
        self.scroll_anchor = QTextCursor(self.content)

    @property
    def name(self) -> str:
        """The file name, or the translation of "Untitled"."""
        return self.path.name if self.path else tr("Untitled")

    @property
    def text(self) -> str:
        """The whole current text, cached until the next edit."""
        if self._text is None:
            self._text = join_terminated_paragraphs(self.block_texts)
        return self._text

    @property
    def is_blank(self) -> bool:
        """Whether this is a new document that has never been edited."""
        return not self.path and self.content.isEmpty() and not self.content.availableUndoSteps()

    def has_path(self, path: Path) -> bool:
        """Return whether `path` resolves to this document's file."""
        return self.path is not None and os.path.realpath(self.path) == os.path.realpath(path)

    def locate_position(self, position: int) -> tuple[int, int]:
        """Convert a Qt `position` to a block number and a code point offset in that block."""
        block = self.content.findBlock(position)
        return block.blockNumber(), TextRange.from_block(block).to_offset(position)

    def locate_selection(self, selection: QTextCursor) -> tuple[tuple[int, int], tuple[int, int]]:
        """Return the block number and offset of the start and of the end of `selection`."""
        return self.locate_position(selection.selectionStart()), self.locate_position(
            selection.selectionEnd()
        )

    def select_span(self, block_number: int, span: Span) -> QTextCursor:
        """Return a cursor over `span`, which is relative to a block and may extend past it."""
        start, text = (
            self.content.findBlockByNumber(block_number).position(),
            self.block_texts[block_number],
        )
        while len(text) < span.end:
            block_number += 1
            text += self.block_texts[block_number]
        return TextRange(self.content, start, text).select_span(span)

    def mark_saved(self, path: Path, source: Document, file_bytes: bytes, version: int) -> None:
        """Record that `version` was saved. Edits made during the save remain unsaved."""
        self.path, self.source, self.file_bytes = path, source, file_bytes
        # The first call moves the step of the undo history that counts as saved.
        with QSignalBlocker(self.content):
            self.content.setModified(False)
            self.content.setModified(version != self.version)
        self.state_changed.emit()

    def _load_content(self) -> Iterator[None]:
        """Fill `content` and `block_texts` from the source, yielding after each short step."""
        content = self.content
        content.setUndoRedoEnabled(False)
        cursor = QTextCursor(content)
        cursor.beginEditBlock()
        for text, text_format in iterate_format_runs(self.source):
            insert_escaped_text(cursor, text, text_format)
            yield
        cursor.endEditBlock()
        first_block = content.firstBlock()
        while first_block.isValid():
            last_block = self._find_block(first_block.position() + _MAX_CHARACTERS_PER_STEP)
            self.block_texts += get_block_texts(first_block, last_block)
            first_block = last_block.next()
            yield
        self.count_cache.invalidate_blocks(0, 0, len(self.block_texts))
        paragraphs = self.source.get_paragraph_structures()
        yield from self.structure.load_paragraphs(self.block_texts, paragraphs)
        if self.source.can_track_changes:
            content.setDocumentLayout(OfficeLayout(content))
        elif has_one_line_paragraphs(self.source.text):
            content.setDocumentLayout(ParagraphSpacingLayout(content))
        else:
            content.setDocumentLayout(QPlainTextDocumentLayout(content))
        content.setUndoRedoEnabled(True)
        content.setModified(False)

    def _sync_block_texts(self, position: int, removed_count: int, added_count: int) -> None:
        first_block = self._find_block(position)
        new_texts = get_block_texts(first_block, self._find_block(position + added_count))
        start = first_block.blockNumber()
        stop = start + len(new_texts) + len(self.block_texts) - self.content.blockCount()
        self.structure.sync_blocks(start, stop, len(new_texts))
        if new_texts != (old_texts := self.block_texts[start:stop]):
            self.block_texts[start:stop], self._text = new_texts, None
            self.count_cache.invalidate_blocks(start, stop, len(new_texts))
            self.version += 1
            self.edited_character_count += removed_count + added_count
            self.blocks_changed.emit(ParagraphSplice(start, old_texts, new_texts))

    def _find_block(self, position: int) -> QTextBlock:
        return self.content.findBlock(min(position, self.content.characterCount() - 1))
