"""The dictionary's calls in the analysis process. This module does not import Qt."""

from motjuste.lookup.entries import LookupResult
from motjuste.runtime import pause_garbage_collection


def look_up_word(word: str, text_before: str) -> LookupResult:
    """Return the dictionary entries of `word`, starting with the likeliest after `text_before`."""
    from motjuste.lookup import service

    return service.look_up_word(word, text_before)


def preload_resources() -> None:
    """Load what rare, period and misspelt words need, which takes a few seconds."""
    from motjuste.lookup import service

    # A collection would block the lookups of the other thread.
    with pause_garbage_collection():
        service.preload_resources()
