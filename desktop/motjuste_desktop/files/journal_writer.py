"""Incremental writes to a recovery journal."""

from collections.abc import Iterable
from itertools import compress
from operator import ne

from motjuste.storage.recovery import ParagraphSplice, RecoveryDraft, RecoveryJournal
from motjuste_desktop.editor.character_escapes import join_soft_breaks

# Above this, a full snapshot is written, so that a journal stays small and quick to replay.
_MAX_APPENDED_CHARACTER_COUNT = 20_000_000


class JournalWriter:
    """Append changed paragraphs to a recovery journal.

    Not thread-safe. After a failed write, the next write stores a full snapshot.
    """

    def __init__(self, journal: RecoveryJournal) -> None:
        self.journal = journal
        self._last_draft: RecoveryDraft | None = None
        self._appended_character_count = 0

    def write_draft(self, draft: RecoveryDraft) -> None:
        """Store `draft`, as a splice of the last draft if possible, or else as a snapshot."""
        draft = draft._replace(paragraphs=join_soft_breaks(draft.paragraphs))
        last_draft, self._last_draft = self._last_draft, None
        is_same_file = (
            last_draft
            and last_draft.path == draft.path
            and last_draft.file_bytes is draft.file_bytes
        )
        if (
            last_draft
            and is_same_file
            and self._appended_character_count < _MAX_APPENDED_CHARACTER_COUNT
        ):
            splice = _compute_splice(last_draft.paragraphs, draft.paragraphs)
            self.journal.append_splices([splice])
            self._appended_character_count += sum(map(len, splice.new_paragraphs))
        else:
            self.journal.write_snapshot(draft)
            self._appended_character_count = 0
        self._last_draft = draft

    def record_pending_save(self, file_bytes: bytes) -> None:
        """Store the hash of `file_bytes`, so that recovery can tell whether the save completed."""
        last_draft, self._last_draft = self._last_draft, None
        self.journal.record_pending_save(file_bytes)
        self._last_draft = last_draft


def _compute_splice(old: list[str], new: list[str]) -> ParagraphSplice:
    max_count = min(len(old), len(new))
    prefix_count = _count_common_prefix(old, new, max_count)
    suffix_count = _count_common_prefix(reversed(old), reversed(new), max_count - prefix_count)
    return ParagraphSplice(
        prefix_count,
        old[prefix_count : len(old) - suffix_count],
        new[prefix_count : len(new) - suffix_count],
    )


def _count_common_prefix(old: Iterable[str], new: Iterable[str], max_count: int) -> int:
    """Return the number of equal leading paragraphs in `old` and `new`, at most `max_count`."""
    return next(compress(range(max_count), map(ne, old, new)), max_count)
