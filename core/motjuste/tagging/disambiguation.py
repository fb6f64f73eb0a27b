"""Rank a word's readings in the lexicon by the network's probabilities."""

from dataclasses import dataclass
from functools import cache, lru_cache
from operator import sub
from typing import NamedTuple

from motjuste.lexicon.forms import LexiconEntry, Morph, Tense
from motjuste.tagging.features import WordFeatureExtractor, get_bare_form
from motjuste.tagging.tag_scores import (
    COLUMN_BY_POS,
    TAG_BLOCKS,
    TagScores,
    get_morph_columns,
    select_best_morph,
)
from motjuste.tagging.target import OPEN_CLASSES, Reading

# In nats: the penalty for a part of speech that the lexicon does not list for a known word, the
# penalty for one that cannot have the word's relation, and the bonus for a lemma that is ten times
# as frequent.
UNLISTED_POS_PENALTY = 5.0
RELATION_MISMATCH_PENALTY = 2.5
FREQUENCY_WEIGHT = 0.4
NOMINAL_POS_TAGS = ("NOUN", "PROPN", "PRON", "NUM", "ADJ", "ADV")
ALLOWED_POS_BY_RELATION = {
    "amod": ("ADJ",),
    "det": ("DET",),
    "nsubj": NOMINAL_POS_TAGS,
    "obj": NOMINAL_POS_TAGS,
    "nmod": NOMINAL_POS_TAGS,
}
_POS_PENALTIES_BY_RELATION = {
    relation: [RELATION_MISMATCH_PENALTY * (pos not in suited) for pos in COLUMN_BY_POS]
    for relation, suited in ALLOWED_POS_BY_RELATION.items()
}
_SYMBOL_COLUMNS = COLUMN_BY_POS["PUNCT"], COLUMN_BY_POS["SYM"]
CONTRACTIONS = {
    "au": ("à", Morph(gender="m", number="s")),
    "aux": ("à", Morph(number="p")),
    "du": ("de", Morph(gender="m", number="s")),
    "des": ("de", Morph(number="p")),
}
# Lemmas that frequency cannot distinguish from a more probable lemma with the same form.
EXCLUDED_LEMMA_BY_FORM = {"faut": "faillir", "admirent": "admettre"} | {
    plural: plural for plural in ("yeux", "cieux", "cheveux")
}


@dataclass(slots=True, eq=False)
class ParsedWord:
    """A token during disambiguation; `entries` holds all its readings, best first."""

    index: int
    form: str
    entries: list[LexiconEntry]
    tag_scores: TagScores
    head: int
    relation: str
    lemma: str = ""
    pos: str = ""
    morph: Morph = Morph()  # noqa: RUF009

    def set_reading(self, entry: LexiconEntry) -> None:
        """Set the lemma, part of speech and morphology to those of `entry`."""
        _, self.lemma, self.pos, self.morph = entry

    def find_entry(self, pos: str) -> LexiconEntry | None:
        """Return the best entry whose part of speech is `pos`, if any."""
        return next((entry for entry in self.entries if entry.pos == pos), None)

    def get_same_pos_entries(self) -> list[LexiconEntry]:
        """Return the entries that have the word's current part of speech."""
        return [entry for entry in self.entries if entry.pos == self.pos]


def get_candidate_entries(feature_extractor: WordFeatureExtractor, form: str) -> list[LexiconEntry]:
    """Return the lexicon's entries for `form`, adjusted for contractions and participles."""
    lexicon_entries = feature_extractor.get_entries(form)
    entries = [
        entry for entry in lexicon_entries if entry.lemma != EXCLUDED_LEMMA_BY_FORM.get(form)
    ]
    if form in CONTRACTIONS:
        lemma, morph = CONTRACTIONS[form]
        entries.append(LexiconEntry(form, lemma, "ADP", morph))
    participles = [entry for entry in entries if entry.pos == "ADJ" and entry.morph.tense]
    entries = [entry for entry in entries if entry not in participles]
    if any(entry.morph.gender == "f" for entry in participles):  # "surprise" is surpris
        entries = [entry for entry in entries if (entry.pos, entry.lemma) != ("ADJ", form)]
    # Lefff lists "isolée" under both isolé and isoler, but "tuée" only under tuer.
    if any(entry.pos == "ADJ" for entry in entries):
        return entries
    return entries + [_convert_to_adjective(feature_extractor, entry) for entry in participles]


def _convert_to_adjective(
    feature_extractor: WordFeatureExtractor, participle: LexiconEntry
) -> LexiconEntry:
    masculine = feature_extractor.forms.inflect_lemma(
        participle.lemma, "VERB", Morph(Tense.PAST_PARTICIPLE, "", "m", "s")
    )
    lemma = (masculine or participle).form
    return LexiconEntry(participle.form, lemma, "ADJ", participle.morph._replace(tense=""))


def compute_lemma_prior(feature_extractor: WordFeatureExtractor, entry: LexiconEntry) -> float:
    """Return the score of the lemma of `entry` relative to other lemmas of the same form."""
    form, lemma, pos, morph = entry
    if pos not in OPEN_CLASSES:
        return 0.01 * (lemma == form)
    prior = FREQUENCY_WEIGHT * (
        feature_extractor.get_lemma_frequency(lemma, pos) - feature_extractor.forms.get_zipf(form)
    )
    if pos == "NOUN" and morph.number == "p" and lemma == form:
        return prior - 0.3  # "jours" is jour, but "vacances" is not the rare vacance
    # "reine" is its own lemma rather than the feminine of roi.
    return prior + 0.5 * (pos == "NOUN" and lemma in (form, form[:-1]) and morph.gender == "f")


class _ReadingCandidates(NamedTuple):
    """The context-independent data for ranking a word's readings.

    Each entry has a prior and its columns in the tag scores. `possible_pos_columns` are those of
    the parts of speech that the word's characters allow.
    """

    entries: list[LexiconEntry]
    priors_and_columns: list[tuple[float, tuple[int, ...]]]
    listed_pos_tags: set[str]
    possible_pos_columns: tuple[int, ...]


@lru_cache(maxsize=20_000)
def _get_reading_candidates(
    feature_extractor: WordFeatureExtractor, written_form: str
) -> _ReadingCandidates:
    form = feature_extractor.get_lexicon_spelling(written_form)
    excluded_pos_tags = () if written_form[0].isupper() else ("PROPN",)
    entries = [
        e
        for e in dict.fromkeys(get_candidate_entries(feature_extractor, form))
        if e.pos not in excluded_pos_tags
    ]
    priors_and_columns = [
        (
            compute_lemma_prior(feature_extractor, e),
            (COLUMN_BY_POS[e.pos], *get_morph_columns(e.morph)),
        )
        for e in entries
    ]
    possible_pos_columns = (
        _get_pos_columns_except("PUNCT", *excluded_pos_tags)
        if any(map(str.isalnum, form))
        else _SYMBOL_COLUMNS
    )
    return _ReadingCandidates(
        entries, priors_and_columns, {entry.pos for entry in entries}, possible_pos_columns
    )


@cache
def _get_pos_columns_except(*excluded_pos_tags: str) -> tuple[int, ...]:
    return tuple(column for pos, column in COLUMN_BY_POS.items() if pos not in excluded_pos_tags)


def rank_entries(
    feature_extractor: WordFeatureExtractor,
    written_form: str,
    tag_scores: TagScores,
    relation: str,
    is_first: bool,
) -> list[LexiconEntry]:
    """Return a word's entries, best first, adding a guess if the best tag is not listed."""
    entries, priors_and_columns, listed_pos_tags, possible_pos_columns = _get_reading_candidates(
        feature_extractor, written_form
    )
    if penalties := _POS_PENALTIES_BY_RELATION.get(relation):
        tag_scores = [*map(sub, tag_scores, penalties), *tag_scores[len(penalties) :]]
    get_score = tag_scores.__getitem__
    scores = [
        prior + sum(map(get_score, score_columns)) for prior, score_columns in priors_and_columns
    ]
    best_column = max(possible_pos_columns, key=get_score)
    if (pos := TAG_BLOCKS[0][best_column]) not in listed_pos_tags:
        # The capital of "Pauvreté n'est pas vice" is no sign of a name.
        is_name = pos == "PROPN" and not is_first
        is_exempt = is_name or pos == "NUM" or listed_pos_tags.isdisjoint(OPEN_CLASSES)
        entries = [
            *entries,
            guess_entry(
                feature_extractor.get_lexicon_spelling(written_form), pos, tag_scores, entries
            ),
        ]
        scores.append(tag_scores[best_column] - UNLISTED_POS_PENALTY * (not is_exempt))
    sorted_indices = sorted(range(len(entries)), key=scores.__getitem__, reverse=True)
    return [entries[index] for index in sorted_indices]


def guess_entry(
    form: str, pos: str, tag_scores: TagScores, entries: list[LexiconEntry]
) -> LexiconEntry:
    """Build an entry that the lexicon lacks; a noun may reuse an adjective's, and conversely."""
    for entry in entries:
        if {entry.pos, pos} == {"NOUN", "ADJ"}:
            return entry._replace(pos=pos)
    morph = select_best_morph(tag_scores, pos)
    is_plural = pos in ("NOUN", "ADJ") and morph.number == "p"
    return LexiconEntry(
        form, form.removesuffix("s") if is_plural else get_bare_form(form), pos, morph
    )


def get_forced_entries(word: ParsedWord, reading: Reading) -> list[LexiconEntry]:
    """Return the entries of `word` for an imposed `reading`; an empty lemma matches any."""
    entries = [entry for entry in word.entries if entry.pos == reading.pos]
    entries = entries or [guess_entry(word.form, reading.pos, word.tag_scores, word.entries)]
    exact = [entry for entry in entries if reading.lemma in ("", entry.lemma)]
    return exact or [entry._replace(lemma=reading.lemma) for entry in entries]
