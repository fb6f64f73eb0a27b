"""The context-independent analysis of a key: its candidates and its spelling signals."""

from collections.abc import Container, Sequence
from dataclasses import dataclass

from motjuste.normalisation.keys import is_abbreviated
from motjuste.normalisation.vocabulary import UNKNOWN_GRAMMAR, WordFeatures

SIGNAL_COUNT = 9


@dataclass(slots=True)
class SpellingCandidate:
    """One possible spelling of a token or gap, with its inputs to the ranker."""

    text: str
    first_word: WordFeatures
    last_word: WordFeatures
    is_known: bool
    feature_ids: tuple[int, ...]
    dense_features: bytes


@dataclass(slots=True)
class KeyAnalysis:
    """A key's most likely spelling, its other candidates, and its evidence of the text's period.

    `candidates` has the spellings to rank in context, and is empty if no context could change
    `spelling`. `compound_continuations` has the words that can follow it after a hyphen.
    `signals` packs SIGNAL_COUNT flags, one per byte, so that integer addition counts them all.
    `log_frequency_ratio` compares the key's Early Modern frequency with its modern frequency.
    `is_current` means that the key is still written, if only as a name or a typo.
    `is_typo` means that it differs from `spelling` only by an accent or an apostrophe.
    `is_irregular` means that the tables of irregular spellings supplied the candidates.
    `letter_rewrite` is the letter network's best rewrite of the key, in the lexicon or not.
    """

    spelling: str
    first_word: WordFeatures
    last_word: WordFeatures
    candidates: Sequence[SpellingCandidate] = ()
    compound_continuations: Container[str] = ()
    is_in_training_data: bool = False
    is_unknown: bool = False
    is_current: bool = False
    is_typo: bool = False
    is_irregular: bool = False
    letter_rewrite: str = ""
    signals: int = 0
    log_frequency_ratio: float = 0.0


def pack_spelling_signals(
    source_word: WordFeatures,
    best_spelling: str,
    spelling_counts: dict[str, list[int]],
    is_unknown: bool,
) -> int:
    """Return the spelling signals of `source_word`, packed as one flag per byte."""
    key = source_word.text
    unchanged_count = spelling_counts.get(key, (0, 0))[0]
    is_old_spelling = (
        key[0].isalpha()
        and not unchanged_count
        and source_word.zipf < 3.5
        and spelling_counts.get(best_spelling, (0, 0))[0] > 1
    )
    is_modern_spelling = "è" in key or (
        source_word.occurrence_count > 20 * unchanged_count + 10
        and source_word.grammar != UNKNOWN_GRAMMAR
    )
    flags = (
        is_old_spelling,  # "estoit"
        is_modern_spelling,  # "était"
        is_abbreviated(key) and bool(spelling_counts),  # but not "São"
        is_unknown,
        "é" in key,
        key == "à",
        key[-1] == "'",
        best_spelling.count("v") != key.count("v"),
        bool(spelling_counts) and key not in spelling_counts and not source_word.zipf,  # "ung"
    )
    return int.from_bytes(bytes(flags), "little")
