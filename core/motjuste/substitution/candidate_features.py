"""Features and penalties of the candidates, and features of the empty list."""

import numpy as np

from motjuste.lexicon.pronominal import split_reflexive_pronoun
from motjuste.lexicon.sense_dictionary import get_dictionary
from motjuste.lexicon.synonym_graph import BoolArray, FloatArray
from motjuste.lexicon.usage import Register
from motjuste.normalisation.attestations import get_attestation_score
from motjuste.substitution.candidate_collector import SubstituteCandidate
from motjuste.substitution.lexical_context import LexicalContext
from motjuste.substitution.lexical_features import Features, compute_centroid

MIN_GRAPH_SCORE = -8.0
# In log-odds. The training labels tolerate a change of register more than a writer does.
_REGISTER_PENALTIES = {
    Register.STANDARD: 0.0,
    Register.EARLY_MODERN: 0.0,
    Register.LITERARY: 0.5,
    Register.RARE: 0.5,
    Register.DATED: 0.5,
    Register.FAMILIAR: 1.0,
    Register.PEJORATIVE: 1.0,
    Register.REGIONAL: 1.0,
    Register.SLANG: 2.0,
}


def compute_candidate_features(
    lexical_context: LexicalContext,
    items: list[SubstituteCandidate],
    graph_scores: dict[str, float],
    reciprocities: dict[str, float],
    has_entry: bool,
) -> Features:
    """Return the features of `items` that come from the graph and from their own entries."""
    forms = lexical_context.lexicon.forms
    lemmas = [split_reflexive_pronoun(item.lemma)[0] for item in items]
    graph_score = np.array([graph_scores.get(lemma, MIN_GRAPH_SCORE) for lemma in lemmas])
    graph_score -= MIN_GRAPH_SCORE
    reciprocity = np.array([reciprocities.get(lemma, 0.0) for lemma in lemmas])
    is_phrase = np.array([" " in lemma for lemma in lemmas], bool)
    zipf = np.array([forms.get_zipf(lemma) for lemma in lemmas])
    features = {
        "graph_score": graph_score * has_entry,
        "graph_score_alone": graph_score * (not has_entry),
        "reciprocity": reciprocity * has_entry,
        "reciprocity_alone": reciprocity * (not has_entry),
        "reciprocal_cue_topic": _compare_reciprocal_cues(lexical_context, lemmas, reciprocity > 0),
        "is_repetition": [lemma in lexical_context.context_words.lemmas for lemma in lemmas],
        "is_outside_graph": graph_score == 0,
        "is_phrase": is_phrase,
        "word_frequency": np.where(is_phrase, 0, np.minimum(zipf, 5) - 4),
    }
    return {name: np.asarray(values, float) for name, values in features.items()}


def _compare_reciprocal_cues(
    lexical_context: LexicalContext, lemmas: list[str], lists_target: BoolArray
) -> FloatArray:
    """Return the centred cosine between the sentence and the cues of each lemma's own entry.

    Only the senses that list the target count. A lemma that has no such cues gets 0.
    """
    dictionary, word = get_dictionary(), lexical_context.target.word
    cosines = np.zeros(len(lemmas))
    for index in np.flatnonzero(lists_target):
        cues = dictionary.find_listing_cues(lemmas[index], word.pos, word.lemma)
        cosines[index] = (
            compute_centroid(lexical_context.lexicon.graph, cues)
            @ lexical_context.context_words.topic
        )
    if (has_cues := cosines != 0).any():
        cosines[has_cues] -= cosines[has_cues].mean()
    return cosines


def flag_sense_links(
    lexical_context: LexicalContext,
    sense_indexes: list[int],
    items: list[SubstituteCandidate],
    is_attested: BoolArray,
) -> BoolArray:
    """Return, for each sense and item, whether the entry of a substitute of the sense lists it.

    An item for which `is_attested` is true counts as linked to every sense.
    """
    senses, pos = lexical_context.slot.senses, lexical_context.target.word.pos
    substitute_sets = [
        {split_reflexive_pronoun(substitute.lemma)[0] for substitute in senses[index].substitutes}
        for index in sense_indexes
    ]
    is_linked = np.ones((len(sense_indexes), len(items)), bool)
    for column in np.flatnonzero(~is_attested) if sense_indexes else ():
        lemma = split_reflexive_pronoun(items[column].lemma)[0]
        headwords = get_dictionary().find_listing_headwords(lemma, pos)
        is_linked[:, column] = [not lemmas.isdisjoint(headwords) for lemmas in substitute_sets]
    return is_linked


def compute_penalties(
    lexical_context: LexicalContext, items: list[SubstituteCandidate]
) -> FloatArray:
    """Return each item's penalty for its register and, in period text, its anachronism."""
    word = lexical_context.target.word
    target_penalty = _REGISTER_PENALTIES[
        lexical_context.lexicon.usage.get_register(word.lemma, word.pos)
    ]
    penalties = np.array(
        [max(0.0, _REGISTER_PENALTIES[item.register] - target_penalty) for item in items]
    )
    if lexical_context.is_early_modern:
        penalties += [_measure_anachronism(lexical_context, item.lemma) for item in items]
    return penalties


def _measure_anachronism(lexical_context: LexicalContext, lemma: str) -> float:
    """Return a penalty for a lemma that is unattested in the period.

    It is higher for a word that is frequent today, such as "automobile".
    """
    lemma = split_reflexive_pronoun(lemma)[0]
    return (1 - get_attestation_score(lemma)) * (
        2 + 2 * max(0, lexical_context.lexicon.forms.get_zipf(lemma) - 3)
    )


def compute_empty_list_features(
    lexical_context: LexicalContext, features: Features, has_entry: bool
) -> dict[str, float]:
    """Describe the answer "no substitute"; `features` are those of the candidates."""
    target, word = lexical_context.target, lexical_context.target.word
    previous_pos = target.tokens[target.index - 1].pos if target.index else ""
    values = {
        "bias": 1.0,
        "alone": not has_entry,
        "is_verb": word.pos == "VERB",
        "is_adverb": word.pos == "ADV",
        "is_capitalised": target.index > 1 and target.text[word.start].isupper(),
        "is_bare_noun": word.pos == "NOUN" and previous_pos == "ADP",
        "reciprocity": features["reciprocity"].max(initial=0),
    }
    return {f"empty_list_{name}": float(value) for name, value in values.items()}
