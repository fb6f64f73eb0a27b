"""The user's vocabulary, cached in memory and saved on a background thread."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QObject, Signal

from motjuste.storage.directories import get_data_directory
from motjuste.storage.vocabulary_entries import (
    VOCABULARY_DATABASE_NAME,
    VocabularyEntry,
    VocabularyKind,
    merge_entry,
    select_words,
)
from motjuste_desktop.tasks.thread_runner import ThreadRunner
from motjuste_desktop.translation import tr
from motjuste_desktop.widgets.message_banner import MessageBanner


def _save_and_reload(
    added: Sequence[VocabularyEntry], removed: Sequence[VocabularyEntry]
) -> list[VocabularyEntry]:
    from motjuste.storage.vocabulary import VocabularyStore

    with VocabularyStore() as vocabulary:
        if added or removed:
            vocabulary.update_entries(added, removed)
        return vocabulary.list_entries()


class UserVocabulary(QObject):
    """In-memory copy of the user's vocabulary database.

    `changed` is emitted when `entries` changes. `failed` carries the error of a failed load or
    save.
    """

    changed = Signal()
    failed = Signal(object)

    def __init__(self, parent: QObject, banner: MessageBanner) -> None:
        super().__init__(parent)
        self.entries: list[VocabularyEntry] = []
        self.thread_runner = ThreadRunner(self)
        self._banner = banner
        self._words_by_kind: dict[VocabularyKind, frozenset[str]] = {}
        # Without a database file there is nothing to load, so the database modules are not
        # imported.
        if (get_data_directory() / f"{VOCABULARY_DATABASE_NAME}.sqlite").exists():
            self.update_entries()

    def get_words(self, kind: VocabularyKind) -> frozenset[str]:
        """Return the words of the entries of `kind`."""
        if kind not in self._words_by_kind:
            self._words_by_kind[kind] = select_words(self.entries, kind)
        return self._words_by_kind[kind]

    def add_entry(self, entry: VocabularyEntry) -> None:
        """Add `entry`, and show its effect in the banner with an Undo button."""
        replaced = list(set(self.entries) - set(merge_entry(self.entries, entry)))
        if entry not in self.entries:
            self.update_entries([entry], replaced)
            self._banner.show_temporary_message(
                _describe_effect(entry), tr("Undo"), partial(self.update_entries, replaced, [entry])
            )

    def update_entries(
        self, added: Sequence[VocabularyEntry] = (), removed: Sequence[VocabularyEntry] = ()
    ) -> None:
        """Update the entries in memory, then save and reload them in the background."""
        stale_entries = {*added, *removed}
        self._set_entries(
            [*(entry for entry in self.entries if entry not in stale_entries), *added]
        )
        self.thread_runner.submit(partial(_save_and_reload, added, removed)).add_callbacks(
            self._on_entries_loaded, self.failed.emit
        )

    def _on_entries_loaded(self, entries: list[VocabularyEntry]) -> None:
        """Adopt the stored entries, which another editor instance may have changed."""
        if not self.thread_runner.pending_count:
            self._set_entries(entries)

    def _set_entries(self, entries: list[VocabularyEntry]) -> None:
        if entries != self.entries:
            self.entries, self._words_by_kind = entries, {}
            self.changed.emit()


def _describe_effect(entry: VocabularyEntry) -> str:
    _, word, lemma, _ = entry
    match entry.kind:
        case VocabularyKind.HIDDEN:
            return tr("“{word}” is no longer offered for “{lemma}”.", word=word, lemma=lemma)
        case VocabularyKind.SPELT:
            return tr("“{word}” is in your dictionary.", word=word)
        case VocabularyKind.REPEATABLE:
            return tr("“{word}” may now be repeated.", word=word)
    return tr("“{word}” now comes first for “{lemma}”.", word=word, lemma=lemma)
