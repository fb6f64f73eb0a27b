"""Run one level's model to predict the spelling of each word and gap of a paragraph."""

from collections.abc import Callable, Sequence
from functools import partial

from motjuste.lexicon.forms import Forms
from motjuste.normalisation.attestations import is_common_word
from motjuste.normalisation.candidates import SpellingCandidateGenerator
from motjuste.normalisation.changes import (
    DOUBT_THRESHOLD,
    RULE_CONFIDENCE,
    ParagraphPredictions,
    SpellingPrediction,
    may_alter_metre,
)
from motjuste.normalisation.compounds import (
    complete_compound_hyphens,
    hyphenate_demonstratives,
    insert_euphonic_t,
    join_drop_capital,
    mark_compound_gaps,
)
from motjuste.normalisation.context import RankingContext
from motjuste.normalisation.guess_validation import validate_guess
from motjuste.normalisation.homographs import HOMOGRAPH_KEYS, resolve_homograph
from motjuste.normalisation.latin import find_latin_indices, is_latin_word
from motjuste.normalisation.legal_abbreviations import (
    LEGAL_ABBREVIATIONS,
    expand_legal_abbreviation,
)
from motjuste.normalisation.mlp import MultilayerPerceptron, RankingBatch
from motjuste.normalisation.model import NormaliserModel
from motjuste.normalisation.rewrites import CharacterRewriter
from motjuste.normalisation.tokenisation import TokenisedParagraph
from motjuste.normalisation.word_boundaries import NO_SEPARATOR

_MIN_ALTERNATIVE_PROBABILITY = 0.01
_MAX_PENDING_QUERY_COUNT = 2_000
_RULE_KEYS = HOMOGRAPH_KEYS | LEGAL_ABBREVIATIONS


def _select_prediction(
    candidate_texts: Sequence[str], probabilities: list[float]
) -> SpellingPrediction:
    max_probability = max(probabilities)
    if max_probability > 1 - _MIN_ALTERNATIVE_PROBABILITY:
        return SpellingPrediction(
            candidate_texts[probabilities.index(max_probability)], max_probability
        )
    (_, text), *runners_up = sorted(zip(probabilities, candidate_texts, strict=True), reverse=True)
    alternatives = tuple(
        alternative
        for probability, alternative in runners_up
        if probability > _MIN_ALTERNATIVE_PROBABILITY
    )
    return SpellingPrediction(text, max_probability, alternatives)


class _RankingQueue:
    """Accumulate ranking queries, so that the network scores them in batches."""

    def __init__(self, network: MultilayerPerceptron) -> None:
        self.batch = RankingBatch()
        self._network = network
        self._pending: list[tuple[Sequence[str], Callable[[SpellingPrediction], None]]] = []

    def register_callback(
        self, candidate_texts: Sequence[str], callback: Callable[[SpellingPrediction], None]
    ) -> None:
        self._pending.append((candidate_texts, callback))
        if len(self._pending) >= _MAX_PENDING_QUERY_COUNT:
            self.run_batch()

    def run_batch(self) -> None:
        batch_probabilities = self.batch.compute_probabilities(self._network)
        for (candidate_texts, callback), probabilities in zip(
            self._pending, batch_probabilities, strict=True
        ):
            callback(_select_prediction(candidate_texts, probabilities))
        self.batch, self._pending = RankingBatch(), []


def _record_word_prediction(
    predictions: ParagraphPredictions,
    index: int,
    excluded_spellings: tuple[str, ...],
    prediction: SpellingPrediction,
) -> None:
    """Store `prediction` if it changes the token or is doubtful.

    `excluded_spellings` were not ranked, but are still offered to the user as alternatives.
    """
    token = predictions.paragraph.tokens[index]
    if (
        token.has_old_glyphs
        or prediction.text != token.key
        or prediction.confidence < DOUBT_THRESHOLD
        or (prediction.alternatives and may_alter_metre(token.key, prediction))
    ):
        prediction.alternatives += excluded_spellings
        predictions.words[index] = prediction


def _record_guess(
    predictions: ParagraphPredictions,
    index: int,
    excluded_spellings: tuple[str, ...],
    context: RankingContext,
    guess: SpellingPrediction,
) -> None:
    """Store the `guess` for a key that no editor has normalised, validated if it is doubtful."""
    token, letter_rewrite = context.tokens[index], context.analyses[index].letter_rewrite
    key = token.key
    if guess.text != key and token.shape == "a" and is_latin_word(key):
        guess = SpellingPrediction(key, RULE_CONFIDENCE, (guess.text, *guess.alternatives))
    elif guess.confidence < DOUBT_THRESHOLD:
        guess = validate_guess(key, letter_rewrite, context.is_possible_name(index), guess)
    _record_word_prediction(predictions, index, excluded_spellings, guess)


def _predict_by_rule(context: RankingContext, index: int, level: str) -> SpellingPrediction | None:
    """Return the prediction for an abbreviation or a homograph; None if no rule applies."""
    key, analysis = context.tokens[index].key, context.analyses[index]
    previous_word, next_word = context.get_neighbours(index)
    if key in LEGAL_ABBREVIATIONS and not analysis.is_in_training_data:
        # In modern text, "une led." and "un lad." end a sentence.
        if context.tokens[index + 1].shape != "a" and not context.has_old_spellings(index):
            return SpellingPrediction(key)
        text, *alternatives = expand_legal_abbreviation(key, next_word.text, level)
        return SpellingPrediction(text, 0.5 if alternatives else 1.0, tuple(alternatives))
    if analysis.is_irregular and is_common_word(key):
        if not context.has_old_spellings(index):
            return SpellingPrediction(key)
        return SpellingPrediction(analysis.spelling, RULE_CONFIDENCE, (key,))
    if key in HOMOGRAPH_KEYS and level == "modernised" and context.has_old_spellings(index):
        spelling = resolve_homograph(key, previous_word, next_word)
        if spelling and spelling != analysis.spelling:
            return SpellingPrediction(spelling, RULE_CONFIDENCE, (analysis.spelling,))
    return None


def _record_gap_prediction(
    predictions: ParagraphPredictions, index: int, joined_word: str, prediction: SpellingPrediction
) -> None:
    needs_change = (
        prediction.text != predictions.paragraph.gaps[index]
        or prediction.confidence < DOUBT_THRESHOLD
    )
    # A word is joined to one neighbour only.
    if needs_change and not (joined_word and index - 1 in predictions.joined_words):
        predictions.gaps[index] = prediction
        if NO_SEPARATOR in (prediction.text, *prediction.alternatives):
            predictions.joined_words[index] = joined_word


class SpellingPredictor:
    """Predict spellings with the model of one normalisation level."""

    def __init__(self, forms: Forms, model: NormaliserModel) -> None:
        self._model = model
        self._forms = forms
        self._rewriter = CharacterRewriter(model.letters, model.outcomes, model.level, forms)
        self._generator = SpellingCandidateGenerator(
            forms, model.statistics, self._propose_rewrites, model.level
        )
        self.is_word = self._generator.vocabulary.is_word

    def _propose_rewrites(self, keys: Sequence[str]) -> list[dict[str, float]]:
        stored = self._model.proposals
        computed = self._rewriter.propose_rewrites([key for key in keys if key not in stored])
        return [stored[key] if key in stored else computed[key] for key in keys]

    def predict_paragraphs(
        self, batch: list[TokenisedParagraph], text_period: str | None = None
    ) -> list[ParagraphPredictions]:
        """Return the predictions for each paragraph of `batch`.

        `text_period` is the result of `detect_period` on the whole text, if it is long enough.
        """
        analyses = self._generator.analyse_keys(
            [t.key for paragraph in batch for t in paragraph.tokens if not t.is_fixed]
        )
        batch_predictions = [
            ParagraphPredictions(paragraph, {}, {}, {}, set()) for paragraph in batch
        ]
        word_queue, gap_queue = _RankingQueue(self._model.words), _RankingQueue(self._model.gaps)
        for predictions in batch_predictions:
            context = RankingContext(predictions.paragraph, analyses, self._generator, text_period)
            self._enqueue_queries(predictions, context, word_queue, gap_queue)
        word_queue.run_batch()
        gap_queue.run_batch()
        for predictions in batch_predictions:
            join_drop_capital(predictions, self._forms)
            complete_compound_hyphens(predictions, self._forms)
            if self._model.level == "modernised":
                insert_euphonic_t(predictions, self._forms)
                hyphenate_demonstratives(predictions)
            mark_compound_gaps(predictions, self._forms)
        return batch_predictions

    def _enqueue_queries(
        self,
        predictions: ParagraphPredictions,
        context: RankingContext,
        word_queue: _RankingQueue,
        gap_queue: _RankingQueue,
    ) -> None:
        tokens = predictions.paragraph.tokens
        latin_indices = find_latin_indices(tokens, context.analyses)
        for index, (token, analysis) in enumerate(zip(tokens, context.analyses, strict=True)):
            if token.is_fixed or index in latin_indices:
                if token.has_old_glyphs:
                    predictions.words[index] = SpellingPrediction(token.key)
                continue
            spelling = analysis.spelling
            if (analysis.is_irregular or token.key in _RULE_KEYS) and (
                prediction := _predict_by_rule(context, index, self._model.level)
            ):
                _record_word_prediction(predictions, index, (), prediction)
            elif not analysis.candidates:
                if token.has_old_glyphs or (
                    spelling != token.key and not context.is_modern_in_context(index)
                ):
                    predictions.words[index] = SpellingPrediction(spelling)
            elif not context.is_modern_in_context(index):
                candidates = context.filter_candidates(index, self._model.level)
                texts = [candidate.text for candidate in candidates]
                excluded_spellings = () if spelling in texts else (spelling,)
                context.add_word_query(index, candidates, word_queue.batch)
                is_guess = self._model.level == "modernised" and not (
                    analysis.is_in_training_data or analysis.is_irregular
                )
                arguments = predictions, index, excluded_spellings
                word_queue.register_callback(
                    texts,
                    partial(_record_guess, *arguments, context)
                    if is_guess
                    else partial(_record_word_prediction, *arguments),
                )
        for index, boundary in self._generator.boundary_generator.find_ambiguous(
            predictions.paragraph, context.analyses
        ):
            if index not in latin_indices and not context.is_modern_in_context(index):
                context.add_boundary_query(index, boundary, gap_queue.batch)
                separators = [candidate.text for candidate in boundary.candidates]
                gap_queue.register_callback(
                    separators,
                    partial(_record_gap_prediction, predictions, index, boundary.joined_word),
                )
