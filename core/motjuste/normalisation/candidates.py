"""Generate the candidate spellings of a key, with their context-independent features."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from math import log, log1p

from rapidfuzz.distance import Postfix, Prefix

from motjuste.lexicon.forms import Forms
from motjuste.normalisation.evidence import (
    FAMILIAR_KEY_COUNT,
    FREQUENT_KEY_COUNT,
    LIKELY_REWRITE_SCORE,
    SpellingEvidence,
    collect_evidence,
    is_unambiguous,
)
from motjuste.normalisation.irregular_spellings import find_irregular_spellings
from motjuste.normalisation.key_analysis import (
    KeyAnalysis,
    SpellingCandidate,
    pack_spelling_signals,
)
from motjuste.normalisation.keys import strip_accents, to_skeleton
from motjuste.normalisation.mlp import create_float_packer, hash_feature
from motjuste.normalisation.model import CorpusStatistics
from motjuste.normalisation.rewrites import MIN_REWRITE_SCORE
from motjuste.normalisation.similarity_index import find_similar_words
from motjuste.normalisation.vocabulary import (
    STEM_LENGTH,
    UNKNOWN_GRAMMAR,
    NormaliserVocabulary,
    WordFeatures,
    is_name,
)
from motjuste.normalisation.word_boundaries import BoundaryCandidateGenerator

_MIN_CONFIDENT_REWRITE_SCORE = -3
_EDITED_CORPUS_WORD_COUNT = 250_000
_MAX_CACHED_WORD_COUNT = 50_000
_pack_key_features, _pack_spelling_features = create_float_packer(8), create_float_packer(19)

RewriteProposer = Callable[[Sequence[str]], list[dict[str, float]]]


def _describe_edit(key: str, spelling: str) -> str:
    """Return the edit from `key` to `spelling` as a feature string: "y>i$"."""
    if key == spelling:
        return ""
    prefix_length = Prefix.similarity(key, spelling)
    suffix_length = Postfix.similarity(key[prefix_length:], spelling[prefix_length:])
    removed_text = key[prefix_length : len(key) - suffix_length]
    inserted_text = spelling[prefix_length : len(spelling) - suffix_length]
    return (
        f"{removed_text}>{inserted_text}{'$' * (not suffix_length)}"
        if len(removed_text + inserted_text) < 5
        else "long"
    )


def _is_plausible_word(evidence: SpellingEvidence, is_similar: bool) -> bool:
    """Return whether the candidate is a known word and a plausible spelling of its key."""
    word = evidence.rarest_word
    if word.grammar == UNKNOWN_GRAMMAR and not word.non_lexicon_zipf and not word.occurrence_count:
        return False
    if evidence.inferred_count or (is_similar and not is_name(word)):
        return True
    return evidence.rewrite_score > (
        LIKELY_REWRITE_SCORE if is_similar else _MIN_CONFIDENT_REWRITE_SCORE
    )


def _is_typo(key: str, spelling: str) -> bool:
    """Return whether `key` only has a wrong accent or apostrophe: "trés", "precaution"."""
    return strip_accents(key) == strip_accents(spelling).replace("'", "")


class SpellingCandidateGenerator:
    """Generate and cache the context-independent analysis of each key."""

    def __init__(
        self,
        forms: Forms,
        statistics: CorpusStatistics,
        propose_rewrites: RewriteProposer,
        level: str,
    ) -> None:
        self._level = level
        self.vocabulary = NormaliserVocabulary(forms, statistics)
        self.boundary_generator = BoundaryCandidateGenerator(self.vocabulary)
        self._spelling_counts = statistics.spelling_counts
        self._counts = statistics.counts
        self._propose_rewrites = propose_rewrites
        self._analysis_cache: dict[str, KeyAnalysis] = {}
        self.analyse_fixed_key = lru_cache(maxsize=1_000)(self._build_fixed_analysis)

    def analyse_keys(self, keys: Iterable[str]) -> dict[str, KeyAnalysis]:
        """Return a mapping with the analysis of all `keys`, computing new ones in one batch."""
        if self.vocabulary.get_word.cache_info().currsize > _MAX_CACHED_WORD_COUNT:
            self._analysis_cache = {}
            self.vocabulary.clear_caches()
        analyses = self._analysis_cache
        if new_keys := sorted(set(keys).difference(analyses)):
            for key, rewrite_scores in zip(new_keys, self._propose_rewrites(new_keys), strict=True):
                analyses[key] = self._analyse_key(key, rewrite_scores)
        return analyses

    def _build_fixed_analysis(self, key: str) -> KeyAnalysis:
        """Return the single-spelling analysis of a punctuation mark, number or foreign word."""
        word = self.vocabulary.get_word("0" if key[0].isdigit() else key[:3])
        return KeyAnalysis(key, word, word)

    def _analyse_key(self, key: str, rewrite_scores: dict[str, float]) -> KeyAnalysis:
        spelling_counts = self._spelling_counts.get(key, {})
        source_word = self.vocabulary.get_word(key)
        edited_count = inferred_count = 0
        for edited, inferred in spelling_counts.values():
            edited_count += edited
            inferred_count += inferred
        # An editor's spelling, the user's included, takes precedence over the tables.
        uses_tables = self._level == "modernised" and not edited_count
        irregular_spellings = find_irregular_spellings(key) if uses_tables else ()
        evidence_rows = collect_evidence(
            self.vocabulary, key, edited_count, rewrite_scores, irregular_spellings
        )
        best = evidence_rows[0]
        is_certain = (
            len(evidence_rows) == 1
            if irregular_spellings
            else is_unambiguous(key, evidence_rows, edited_count)
        )
        is_unknown = not edited_count and all(
            evidence.rarest_word.grammar == UNKNOWN_GRAMMAR for evidence in evidence_rows
        )
        expected_modern_count = 10 ** (source_word.zipf - 9) * _EDITED_CORPUS_WORD_COUNT
        is_modern_non_lexicon_word = (
            source_word.non_lexicon_zipf > 0
            and not edited_count
            and inferred_count < FREQUENT_KEY_COUNT
        )
        is_typo = source_word.grammar == UNKNOWN_GRAMMAR and _is_typo(key, best.text)
        return KeyAnalysis(
            best.text,
            best.first_word,
            best.last_word,
            candidates=()
            if is_certain
            else self._build_candidates(source_word, evidence_rows, edited_count, inferred_count),
            compound_continuations=self.vocabulary.get_compound_continuations(best.last_word.text),
            is_in_training_data=edited_count > 0,
            is_unknown=is_unknown,
            is_current=source_word.grammar != UNKNOWN_GRAMMAR
            or is_modern_non_lexicon_word
            or is_typo,
            is_typo=is_typo,
            is_irregular=bool(irregular_spellings),
            letter_rewrite=""
            if is_certain or edited_count
            else max(rewrite_scores, key=rewrite_scores.__getitem__, default=key),
            signals=pack_spelling_signals(source_word, best.text, spelling_counts, is_unknown),
            log_frequency_ratio=max(
                -3, min(log((edited_count + 0.5) / (expected_modern_count + 0.5)), 3)
            ),
        )

    def _build_candidates(
        self,
        source_word: WordFeatures,
        evidence_rows: list[SpellingEvidence],
        edited_count: int,
        inferred_count: int,
    ) -> list[SpellingCandidate]:
        """Return the candidates with the ranker's inputs. The model depends on their order."""
        key = source_word.text
        best_prior = max([evidence.prior for evidence in evidence_rows])
        has_pair_feature = (
            edited_count + inferred_count >= FREQUENT_KEY_COUNT and len(evidence_rows) > 1
        )
        similar_words = (
            find_similar_words(key)
            if edited_count < FAMILIAR_KEY_COUNT and len(evidence_rows) > 1
            else ()
        )
        ending_feature, generic_pair_feature = (
            hash_feature("ending", key[-2:]),
            hash_feature("pair"),
        )
        key_features = _pack_key_features(
            log1p(edited_count) / 3,
            log1p(inferred_count) / 3,
            not edited_count,
            source_word.grammar != UNKNOWN_GRAMMAR,
            source_word.zipf / 4,
            source_word.non_lexicon_zipf / 4,
            len(key) / 8,
            any(evidence.rarest_word.grammar != UNKNOWN_GRAMMAR for evidence in evidence_rows),
        )
        counts = self._counts
        unaccented_key, key_skeleton = strip_accents(key), to_skeleton(key)
        candidates = []
        for evidence in evidence_rows:
            text, rarest_word = evidence.text, evidence.rarest_word
            feature_ids = (
                hash_feature("tail", text[-2:]),
                hash_feature("pair", key, text) if has_pair_feature else generic_pair_feature,
                hash_feature("edit", _describe_edit(key, text)),
                hash_feature("grammar", evidence.last_word.grammar),
                ending_feature,
            )
            dense_features = key_features + _pack_spelling_features(
                log1p(evidence.edited_count) / 3,
                evidence.edited_count / (edited_count + 0.5),
                evidence.inferred_count / (inferred_count + 0.5),
                evidence.rewrite_score / 4,
                max(evidence.prior - best_prior, -12) / 4,
                text == key,
                rarest_word.grammar != UNKNOWN_GRAMMAR,
                rarest_word.zipf / 4,
                rarest_word.non_lexicon_zipf / 4,
                log1p(rarest_word.occurrence_count) / 3,
                log1p(counts.get(f"{rarest_word.text[:STEM_LENGTH]}~", 0)) / 3,
                evidence.rewrite_score <= MIN_REWRITE_SCORE,
                text in similar_words,
                text == key or to_skeleton(text) == key_skeleton,
                len(text) - len(key) < -1,
                key[-1] == "é" and text[-1] == "e",
                evidence.is_split,
                log1p(counts.get(text, 0)) / 2 if evidence.is_split else 0,
                text != key and len(text) == len(key) and strip_accents(text) == unaccented_key,
            )
            is_known = _is_plausible_word(evidence, text in similar_words)
            candidates.append(
                SpellingCandidate(
                    text,
                    evidence.first_word,
                    evidence.last_word,
                    is_known,
                    feature_ids,
                    dense_features,
                )
            )
        return candidates
