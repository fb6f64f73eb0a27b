"""The layout of the network's scores for a word: its part of speech and morphological fields."""

from functools import cache
from itertools import count

from motjuste.lexicon.forms import NON_FINITE_TENSES, Morph, Tense

POS_TAGS = "ADJ ADP ADV AUX CCONJ DET INTJ NOUN NUM PRON PROPN PUNCT SCONJ SYM VERB X"
# The part of speech, then the fields of Morph: one block of scores each.
TAG_BLOCKS = (
    tuple(POS_TAGS.split()),
    tuple(tense.value for tense in Tense),
    tuple("123"),
    tuple("mf"),
    tuple("sp"),
)
# One score for each label of TAG_BLOCKS, with the blocks concatenated.
TagScores = list[float]

_column_counter = count()
COLUMN_BY_POS, *_MORPH_FIELD_COLUMNS = [
    {tag: next(_column_counter) for tag in block} for block in TAG_BLOCKS
]


@cache
def get_morph_columns(morph: Morph) -> tuple[int, ...]:
    """Return the indices in a TagScores list of the field values of `morph`."""
    pairs = zip(_MORPH_FIELD_COLUMNS, morph, strict=True)
    return tuple(
        index_by_label[label] for index_by_label, label in pairs if label in index_by_label
    )


def _select_best_label(tag_scores: TagScores, index_by_label: dict[str, int]) -> str:
    return max(index_by_label, key=lambda label: tag_scores[index_by_label[label]])


def select_best_pos(tag_scores: TagScores) -> str:
    """Return the part of speech with the highest score."""
    return _select_best_label(tag_scores, COLUMN_BY_POS)


def select_best_morph(tag_scores: TagScores, pos: str) -> Morph:
    """Return the highest-scoring value of each morphological field that `pos` takes."""
    if pos not in ("NOUN", "ADJ", "VERB", "AUX"):
        return Morph()
    tense, person, gender, number = (
        _select_best_label(tag_scores, index_by_label) for index_by_label in _MORPH_FIELD_COLUMNS
    )
    if pos in ("NOUN", "ADJ"):
        return Morph("", "", gender, number)
    if tense == Tense.PAST_PARTICIPLE:
        return Morph(tense, "", gender, number)
    return Morph(tense) if tense in NON_FINITE_TENSES else Morph(tense, person, "", number)
