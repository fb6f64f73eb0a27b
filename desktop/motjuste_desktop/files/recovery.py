"""Crash recovery: journal each unsaved document, and restore the journals of an earlier run."""

from contextlib import suppress
from functools import partial
from threading import Event

from PySide6.QtCore import QCoreApplication, QObject, QTimer, Signal
from PySide6.QtWidgets import QWidget

from motjuste.documents import Document, create_document, parse_document, read_source_bytes
from motjuste.errors import MotjusteError
from motjuste.storage.recovery import (
    RecoveryDraft,
    RecoveryJournal,
    join_terminated_paragraphs,
    list_journals,
)
from motjuste.text.diff import compute_diff
from motjuste.text.edits import Edit, Span
from motjuste_desktop.editor.document import EditorDocument
from motjuste_desktop.editor.text_range import TextRange
from motjuste_desktop.files.journal_writer import JournalWriter
from motjuste_desktop.files.load import parse_aligned_source
from motjuste_desktop.files.operation_queue import FileOperationQueue
from motjuste_desktop.shell.document_tabs import DocumentTabBar
from motjuste_desktop.tasks.thread_runner import ThreadRunner
from motjuste_desktop.translation import tr
from motjuste_desktop.widgets.dialogs import StandardButton, ask_question, show_error_dialog

_WRITE_INTERVAL_MS = 1000
_MAX_LISTED_NAME_COUNT = 8


class RecoveryManager(QObject):
    """Keep a recovery journal for each modified document.

    `failed` carries a write error, and is not repeated until a write has succeeded.
    """

    failed = Signal(object)

    def __init__(
        self, window: QWidget, tabs: DocumentTabBar, operation_queue: FileOperationQueue
    ) -> None:
        super().__init__(window)
        self._window, self._operation_queue = window, operation_queue
        self._writers: dict[EditorDocument, JournalWriter] = {}
        self._dirty_documents: set[EditorDocument] = set()
        self._failing_documents: set[EditorDocument] = set()
        self.runner = ThreadRunner(self)
        self._write_timer = QTimer(self, singleShot=True, interval=_WRITE_INTERVAL_MS)
        self._write_timer.timeout.connect(self.flush_journals)
        tabs.document_added.connect(self._watch_document)
        tabs.document_removed.connect(self._discard_journal)
        for document in tabs.documents:
            self._watch_document(document)

    def flush_journals(self) -> None:
        """Queue a journal write for each document that was edited since its last one."""
        while self._dirty_documents:
            document = self._dirty_documents.pop()
            draft = RecoveryDraft(document.path, document.file_bytes, document.block_texts.copy())
            self.runner.submit(partial(self._writers[document].write_draft, draft)).add_callbacks(
                partial(self._handle_write_success, document),
                partial(self._handle_write_failure, document),
            )

    def record_pending_save(self, document: EditorDocument, file_bytes: bytes) -> Event:
        """Journal the current text and the hash of the `file_bytes` about to be saved.

        Return an event that is set once both are written.
        """
        self.flush_journals()
        if writer := self._writers.get(document):
            record_hash = partial(writer.record_pending_save, file_bytes)
            self.runner.submit(record_hash).on_failure(
                partial(self._handle_write_failure, document)
            )
        return self.runner.create_idle_event()

    def discard_journals(self) -> None:
        """Delete all journals, once every document is saved or discarded."""
        for document in list(self._writers):
            self._discard_journal(document)

    def prompt_recovery(self) -> list[EditorDocument]:
        """Offer to recover abandoned journals, and return the documents if the user accepts.

        Call this within a file operation.
        """
        abandoned = self._find_abandoned_drafts()
        if not abandoned:
            return []
        names = [
            draft.path.name if draft.path else _format_untitled_name(draft)
            for _, draft in abandoned
        ]
        if len(names) > _MAX_LISTED_NAME_COUNT:
            names[_MAX_LISTED_NAME_COUNT:] = ["…"]
        question = tr("motjuste stopped before these texts were saved:")
        question += "\n\n" + "\n".join(f"•  {name}" for name in names)
        labels = {StandardButton.Open: tr("&Recover"), StandardButton.Cancel: tr("&Later")}
        answer = ask_question(
            self._window,
            question,
            StandardButton.Open | StandardButton.Cancel,
            StandardButton.Open,
            labels,
        )
        if answer == StandardButton.Open:
            return [self._restore_document(journal, draft) for journal, draft in abandoned]
        for journal, _ in abandoned:
            journal.release_lock()
        return []

    def _find_abandoned_drafts(self) -> list[tuple[RecoveryJournal, RecoveryDraft]]:
        abandoned = []
        for journal in list_journals():
            try:
                draft = self._operation_queue.run_on_thread(
                    partial(_claim_unsaved_draft, journal), tr("Recovering…")
                )
            except MotjusteError as error:
                show_error_dialog(self._window, error)
            else:
                if draft:
                    abandoned.append((journal, draft))
        return abandoned

    def _restore_document(self, journal: RecoveryJournal, draft: RecoveryDraft) -> EditorDocument:
        """Load the file as last saved, then apply the unsaved edits as one undo step."""
        source, edits = self._operation_queue.run_on_thread(
            partial(_compute_unsaved_edits, draft), tr("Recovering…")
        )
        document = EditorDocument(
            source, draft.path, draft.file_bytes, QCoreApplication.processEvents
        )
        document.draft_id = journal.draft_id
        saved_range = TextRange(document.content, 0, source.text)
        saved_range.apply_edits(edits)
        if edits:
            recovered_range = TextRange(document.content, 0, document.text)
            end = edits[-1].end + len(recovered_range.text) - len(saved_range.text)
            document.caret = document.scroll_anchor = recovered_range.select_span(Span(end, end))
        document.content.setModified(True)
        self._writers[document] = JournalWriter(journal)
        return document

    def _watch_document(self, document: EditorDocument) -> None:
        document.blocks_changed.connect(lambda _: self._schedule_write(document))
        document.state_changed.connect(partial(self._sync_journal_state, document))
        self._sync_journal_state(document)

    def _sync_journal_state(self, document: EditorDocument) -> None:
        if document.content.isModified():
            self._writers.setdefault(document, JournalWriter(RecoveryJournal(document.draft_id)))
            self._schedule_write(document)
        else:
            self._discard_journal(document)

    def _schedule_write(self, document: EditorDocument) -> None:
        if document in self._writers:
            self._dirty_documents.add(document)
            if not self._write_timer.isActive():
                self._write_timer.start()

    def _discard_journal(self, document: EditorDocument) -> None:
        self._dirty_documents.discard(document)
        self._failing_documents.discard(document)
        if writer := self._writers.pop(document, None):
            self.runner.submit(writer.journal.delete_file).on_failure(self.failed.emit)

    def _handle_write_success(self, document: EditorDocument, _: None) -> None:
        self._failing_documents.discard(document)

    def _handle_write_failure(self, document: EditorDocument, error: MotjusteError) -> None:
        if document in self._writers:
            if not self._failing_documents:
                self.failed.emit(error)
            self._failing_documents.add(document)
            self._schedule_write(document)


def _format_untitled_name(draft: RecoveryDraft) -> str:
    words = next((line for line in draft.paragraphs if line.strip()), "")[:40]
    return tr("Untitled: “{words}…”", words=words.strip().rstrip(".…"))


def _claim_unsaved_draft(journal: RecoveryJournal) -> RecoveryDraft | None:
    """Claim `journal` and return its draft, or None if it holds no unsaved text.

    That is the case if the crash came just after a save.
    """
    if (draft := journal.claim_draft()) is None:
        return None
    with suppress(MotjusteError):
        saved_text = ""
        if path := draft.path:
            draft = draft.apply_pending_save(file_bytes := read_source_bytes(path))
            saved_text = parse_document(file_bytes, path).text
        if join_terminated_paragraphs(draft.paragraphs) == saved_text:
            journal.delete_file()
            return None
    return draft


def _compute_unsaved_edits(draft: RecoveryDraft) -> tuple[Document, list[Edit]]:
    source, text = create_document(), join_terminated_paragraphs(draft.paragraphs)
    # The text is recovered even if the file's bytes can no longer be parsed.
    with suppress(MotjusteError):
        if draft.path:
            source, text = parse_aligned_source(draft.file_bytes, draft.path, text)
    return source, compute_diff(source.text, text)
