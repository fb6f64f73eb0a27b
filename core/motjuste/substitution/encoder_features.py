"""Features of the candidates and senses, computed from an encoder's masked predictions."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
import torch

from motjuste.encoders.context import WordContext
from motjuste.encoders.encoder import Encoder
from motjuste.encoders.probe import Probe, run_probes
from motjuste.grammar.onsets import has_vowel_onset
from motjuste.lexicon.synonym_graph import FloatArray
from motjuste.substitution.candidates import CandidateSet
from motjuste.substitution.lexical_context import LexicalContext
from motjuste.substitution.lexical_features import find_vectors
from motjuste.substitution.predicted_meaning import get_reference_words
from motjuste.substitution.sense_features import build_sense_profile
from motjuste.tagging.features import FULL_FORM_BY_ELISION
from motjuste.text.letters import normalise_typography

_LAYER_CONTEXT_SUBWORD_COUNT = 24
_ELIDED_WORD = re.compile(r"\b(?:[cdjlmnst]|qu)'$", re.IGNORECASE)
# In candidates: how strongly a group's offset is pulled towards 0.
_RIDGE_PENALTY = 1.0
_TARGET_MARGIN_RANGE = (-3.0, 8.0)


class ProbeInput(NamedTuple):
    """Candidates in a context; `spellings` are their forms as that context would write them."""

    context: WordContext
    lexical_context: LexicalContext
    candidates: CandidateSet
    spellings: list[str]


def add_probe_features(encoder: Encoder, inputs: Sequence[ProbeInput]) -> Iterator[CandidateSet]:
    """Yield the candidates of each input, none of them empty, with the probe's features."""
    references = [
        get_reference_words(encoder, lexical_context.lexicon.graph, lexical_context.target.word.pos)
        for _, lexical_context, *_ in inputs
    ]
    probes = [
        Probe(
            undo_elision(context),
            list(map(encoder.encode_word, [*spellings, context.word.lower()])),
            reference_words.subword_ids,
        )
        for (context, _, _, spellings), reference_words in zip(inputs, references, strict=True)
    ]
    for probe_input, reference_words, probe, result in zip(
        inputs, references, probes, run_probes(encoder, probes), strict=True
    ):
        lengths = np.array([len(word) for word in probe.words])
        yield _add_meaning_features(
            _add_fit_features(probe_input.candidates, result.log_probabilities, lengths),
            probe_input.lexical_context,
            reference_words.compute_meaning(result.reference_logits),
        )


def _add_fit_features(
    candidates: CandidateSet, log_probabilities: FloatArray, lengths: FloatArray
) -> CandidateSet:
    """Add the features of `log_probabilities`: those of the candidates, then the target's."""
    is_single = lengths[:-1] == 1
    fits = _standardise_fits(log_probabilities[:-1], lengths[:-1], candidates)
    features = {"single_fit": fits * is_single, "multiple_fit": fits * ~is_single}
    # Weights 1 / (rank + 2), since a membership is 1 / sqrt(rank).
    squares = candidates.memberships**2
    rank_weights = squares / (1 + 2 * squares)
    sense_features = {
        "sense_single_fit": _compute_weighted_means(rank_weights * is_single, fits),
        "sense_multiple_fit": _compute_weighted_means(rank_weights * ~is_single, fits),
    }
    target_margin = compute_target_margin(log_probabilities, lengths)
    return candidates.add_features(
        features, sense_features, {"empty_list_target_margin": target_margin}
    )


def _add_meaning_features(
    candidates: CandidateSet, lexical_context: LexicalContext, meaning: FloatArray
) -> CandidateSet:
    """Add the cosines of the predicted `meaning` with each candidate and each sense."""
    (forms, graph, _), pos = lexical_context.lexicon, lexical_context.target.word.pos
    profiles = [
        build_sense_profile(forms, graph, lexical_context.slot.senses[index], pos)
        for index in candidates.sense_indexes
    ]
    sense_features = {
        "predicted_substitutes": np.array([p.substitute_centroid @ meaning for p in profiles]),
        "predicted_cues": np.array([p.cue_centroid @ meaning for p in profiles]),
    }
    vectors = find_vectors(graph, (item.lemma for item in candidates.items), (pos,))
    return candidates.add_features({"predicted_meaning": vectors @ meaning}, sense_features, {})


def compute_target_margin(log_probabilities: FloatArray, lengths: FloatArray) -> float:
    """Return the log-ratio of the last word's probability to the mean of the other words'.

    It is high in a fixed term: "médaille de bronze". A single subword is compared only with single
    subwords, and a longer word with longer ones; with none to compare, the margin is 0.
    """
    others = log_probabilities[:-1][(lengths[:-1] == 1) == (lengths[-1] == 1)]
    if not len(others):
        return 0.0
    margin = log_probabilities[-1] - np.logaddexp.reduce(others) + np.log(len(others))
    return float(np.clip(margin, *_TARGET_MARGIN_RANGE))


def undo_elision(context: WordContext) -> WordContext:
    """Write out an elided word before the target, after which a tokenizer expects no space."""
    left = normalise_typography(context.left)
    if not (match := _ELIDED_WORD.search(left)):
        return context
    word = FULL_FORM_BY_ELISION.get(match[0].lower(), "le")
    return context._replace(left=f"{left[: match.start()]}{match[0][0]}{word[1:]} ")


def _standardise_fits(
    log_probabilities: FloatArray, lengths: FloatArray, candidates: CandidateSet
) -> FloatArray:
    """Remove what a word's length, onset and gender explain, then scale to unit variance.

    One mask and three do not compare, and the grammar will adapt "le" or "la" to the word.
    """
    onsets = [has_vowel_onset(item.form) for item in candidates.items]
    genders = [item.is_feminine for item in candidates.items]
    fits = np.zeros(len(lengths))
    for group in (lengths == 1, lengths > 1):
        if group.sum() > 1:
            design = np.stack([lengths > 2, onsets, genders], 1)[group].astype(float)
            design -= design.mean(0)
            values = log_probabilities[group] - log_probabilities[group].mean()
            gram = design.T @ design + _RIDGE_PENALTY * np.eye(design.shape[1])
            residuals = values - design @ np.linalg.solve(gram, design.T @ values)
            fits[group] = residuals / (residuals.std() + 1e-6)
    return fits


def _compute_weighted_means(weights: FloatArray, values: FloatArray) -> FloatArray:
    """Average `values` with each row of `weights`, pulled towards 0 where they weigh little."""
    return np.asarray(weights @ values / (weights.sum(1) + 0.3))


@torch.inference_mode()
def compute_layer_similarities(
    encoder: Encoder, context: WordContext, words: list[str]
) -> list[list[float]]:
    """Return each word's cosine with the target at layers 1 and up.

    Each word is encoded in a separate copy of the sentence, in the target's position.
    """
    left, target, right = encoder.encode_context(context, _LAYER_CONTEXT_SUBWORD_COUNT)
    subword_sequences = [target, *map(encoder.encode_word, words)]
    sentences = [
        encoder.build_sequences([left + subword_ids + right]) for subword_ids in subword_sequences
    ]
    encoder.network.run_forward(sentences)
    mean_states = torch.stack(
        [
            torch.cat(sentence.hidden_states[1:])[:, len(left) : len(left) + len(subword_ids)]
            .float()
            .mean(1)
            for sentence, subword_ids in zip(sentences, subword_sequences, strict=True)
        ]
    )
    return torch.cosine_similarity(mean_states[1:], mean_states[0], -1).tolist()
