"""The user's vocabulary, as the commands with --no-vocabulary read it."""

from motjuste.storage.vocabulary_entries import VocabularyEntry


def load_vocabulary(no_vocabulary: bool) -> list[VocabularyEntry]:
    """Return the stored entries, or none if `no_vocabulary` is set."""
    from motjuste.storage.vocabulary import stored_entries

    return [] if no_vocabulary else stored_entries()
