"""Compare a target's context with the exemplars of its word, and weigh their substitutes."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from motjuste.lexicon.exemplars import NEIGHBOUR_OFFSETS, Exemplar, ExemplarContext, Words
from motjuste.lexicon.forms import Tense
from motjuste.lexicon.pronominal import split_reflexive_pronoun
from motjuste.lexicon.synonym_graph import BoolArray, FloatArray, SynonymGraph, normalise_vectors
from motjuste.substitution.lexical_features import ContextWords, Features, find_vectors
from motjuste.substitution.ranker import (
    Weights,
    compute_linear_scores,
    compute_membership,
    compute_softmax,
)
from motjuste.tagging.features import get_bare_form
from motjuste.tagging.target import Target
from motjuste.text.words import parse_word_set

# The substitute of an exemplar that has none.
NO_SUBSTITUTE = ""
_BOUNDARY, _NUMBER = ".", "0"
# The words of each row are the same neighbour, and are stored as the first.
_NEIGHBOUR_CLASSES = (
    "le la les l'",
    "un une",
    "de du des",
    "à au aux",
    "ce cet cette ces",
    "son sa ses mon ma mes ton ta tes notre nos votre vos leurs",
    "il elle ils elles je tu on",
    "se me te",
)
_CLASS_BY_WORD = {word: row.split()[0] for row in _NEIGHBOUR_CLASSES for word in row.split()}
_CONSTRUCTION_WORDS = parse_word_set(
    "de à en dans sur sous par pour avec sans contre vers entre chez que se"
)
FUNCTION_WORDS = {_BOUNDARY, _NUMBER, *_CLASS_BY_WORD, *_CONSTRUCTION_WORDS} | parse_word_set(
    "et ou mais qui ne pas plus y lui leur nous vous si très est a tout tous toute toutes comme ça"
)
_COMPLEMENT_RELATIONS = ("obj", "iobj", "xcomp", "ccomp", "expl", "obl", "nmod")
_TAG_NAMES = ("relation", "left_tag", "right_tag", "tense")
# A cue is a direct dependent, the head or an adjacent word.
_MIN_CUE_PROXIMITY, _MAX_PROXIMITY = 0.45, 1.25
_MAX_CUE_COUNT, _MAX_DISTANT_CUE_COUNT = 4, 2
# Even the commonest word is evidence: "faire attention".
_MIN_RARITY = 0.15


def classify_neighbour(form: str) -> str:
    """Return the value under which a folded `form` is stored as a neighbour."""
    form = get_bare_form(form)
    if not form[:1].isalpha():
        return _NUMBER if form[:1].isdigit() else _BOUNDARY
    return _CLASS_BY_WORD.get(form, form)


def _list_neighbours(target: Target) -> list[tuple[str, str]]:
    """Return the class and the lemma of the token at each of `NEIGHBOUR_OFFSETS`."""
    tokens, indexes = target.tokens, (target.index + offset for offset in NEIGHBOUR_OFFSETS)
    return [
        (classify_neighbour(tokens[index].form), tokens[index].lemma)
        if 0 <= index < len(tokens)
        else (_BOUNDARY, _BOUNDARY)
        for index in indexes
    ]


def _describe_relation(target: Target, index: int) -> str:
    """Return the relation of token `index`, with its preposition or whether it is a pronoun."""
    token = target.tokens[index]
    markers = (
        classify_neighbour(child.form)
        for child in target.tokens
        if child.head == index and child.relation in ("case", "mark")
    )
    return f"{token.relation.partition(':')[0]} {next(markers, 'P' * (token.pos == 'PRON'))}"


def _describe_syntax(target: Target) -> tuple[Words, Words]:
    """Return the values of `_TAG_NAMES`, and the relations of the target's complements."""
    tokens, index = target.tokens, target.index

    def get_tag(token_index: int) -> str:
        if not 0 <= token_index < len(tokens):
            return "PUNCT"
        tense = tokens[token_index].morph.tense
        is_non_finite = tense in (Tense.INFINITIVE, Tense.PAST_PARTICIPLE)
        return tense if is_non_finite else tokens[token_index].pos

    complements = {
        _describe_relation(target, child_index)
        for child_index, child in enumerate(tokens)
        if child.head == index and child.relation.startswith(_COMPLEMENT_RELATIONS)
    }
    relation = _describe_relation(target, index)
    tags = relation, get_tag(index - 1), get_tag(index + 1), target.word.morph.tense
    return tags, tuple(sorted(complements))


def describe_context(target: Target, words: ContextWords) -> ExemplarContext:
    """Return what an exemplar keeps of the target's sentence."""
    order = [
        index
        for index in np.argsort(-words.proximities, kind="stable")
        if words.lemmas[index] not in FUNCTION_WORDS
    ]
    close = [i for i in order[:_MAX_CUE_COUNT] if words.proximities[i] >= _MIN_CUE_PROXIMITY]
    distant = sorted(order[len(close) :], key=lambda index: -words.weights[index])
    return ExemplarContext(
        target.word.form,
        tuple((word_class,) for word_class, _ in _list_neighbours(target)),
        tuple(words.lemmas[index] for index in close if not words.is_after_target[index]),
        tuple(words.lemmas[index] for index in close if words.is_after_target[index]),
        tuple(words.lemmas[index] for index in distant[:_MAX_DISTANT_CUE_COUNT]),
        *_describe_syntax(target),
    )


def _compare_neighbours(target: Target, contexts: Sequence[ExemplarContext]) -> Features:
    neighbours = _list_neighbours(target)
    columns = list(zip(*(context.neighbours for context in contexts), strict=True))
    is_stated: BoolArray = np.array([list(map(bool, column)) for column in columns])
    matches: BoolArray = np.array(
        [
            [word_class in words or lemma in words for words in column]
            for (word_class, lemma), column in zip(neighbours, columns, strict=True)
        ]
    )
    features: Features = {"all_neighbours": np.asarray((matches | ~is_stated).all(0))}
    for side, near, far in ("left", 1, 0), ("right", 2, 3):
        near_word, is_match = neighbours[near][0], matches[near]
        has_construction = np.array(
            [not _CONSTRUCTION_WORDS.isdisjoint(words) for words in columns[near]]
        )
        features |= {
            f"{side}_match": is_match,
            f"{side}_content_match": is_match & (near_word not in FUNCTION_WORDS),
            f"{side}_construction_match": is_match & (near_word in _CONSTRUCTION_WORDS),
            f"{side}_pair_match": is_match & matches[far],
            f"{side}_mismatch": is_stated[near] & ~is_match,
            f"{side}_construction_missing": has_construction & ~is_match,
            f"{side}_construction_added": ~is_match & (near_word in _CONSTRUCTION_WORDS),
        }
    return features


def _compare_syntax(target: Target, contexts: Sequence[ExemplarContext]) -> Features:
    tags, complements = _describe_syntax(target)
    shared_counts = np.array(
        [sum(map(complements.__contains__, context.complements)) for context in contexts]
    )
    is_parsed = np.array([bool(context.tags) for context in contexts])
    return {
        f"same_{name}": np.array(
            [context.tags[i : i + 1] == tags[i : i + 1] for context in contexts]
        )
        for i, name in enumerate(_TAG_NAMES)
    } | {
        "shared_complements": shared_counts,
        "missing_complements": [len(context.complements) for context in contexts] - shared_counts,
        "added_complements": is_parsed * (len(complements) - shared_counts),
    }


def _compare_cues(
    graph: SynonymGraph, words: ContextWords, contexts: Sequence[ExemplarContext]
) -> Features:
    groups = [
        cues
        for context in contexts
        for cues in (context.left_cues, context.right_cues, context.distant_cues)
    ]
    cues = [cue for group in groups for cue in group]
    sizes = np.array([len(group) for group in groups])
    group_indexes = np.repeat(np.arange(len(groups)), sizes)

    def compute_group_maxima(values: FloatArray) -> FloatArray:
        """Return the maximum of `values[cue, word]` for each exemplar and kind of cue."""
        maxima = np.zeros(len(groups))
        np.maximum.at(maxima, group_indexes, values.max(1, initial=0))
        return maxima.reshape(len(contexts), -1)

    vectors = find_vectors(graph, cues)
    cosines = np.maximum(vectors @ words.vectors.T, 0)
    is_same = np.array(cues, object)[:, None] == np.array(words.lemmas, object)
    proximities = np.minimum(words.proximities, _MAX_PROXIMITY)
    rarities = np.maximum(words.rarities, _MIN_RARITY)
    is_same_side = (group_indexes % 3 == 1)[:, None] == words.is_after_target
    maxima_by_name = {
        "cue_close": compute_group_maxima(is_same * proximities * rarities),
        "cue_cosine": compute_group_maxima(cosines * is_same_side * proximities),
        "cue_squared_cosine": compute_group_maxima(cosines**2 * proximities * rarities),
    }
    centroids = normalise_vectors(
        (group_indexes // 3 == np.arange(len(contexts))[:, None]) @ vectors
    )
    return {
        f"{side}_{name}": maxima[:, column]
        for name, maxima in maxima_by_name.items()
        for column, side in enumerate(("left", "right"))
    } | {
        "topic": centroids @ words.topic,
        "wide_topic": centroids @ words.wide_topic,
        "cue_count": np.log1p(sizes.reshape(len(contexts), -1)[:, :2].sum(1)),
    }


def compute_exemplar_features(
    graph: SynonymGraph, target: Target, words: ContextWords, exemplars: Sequence[Exemplar]
) -> Features:
    """Return one value per feature for each of `exemplars`, then a 0 for "none of them"."""
    contexts, form = [exemplar.context for exemplar in exemplars], target.word.form
    is_phrase = np.array([exemplar.is_phrase for exemplar in exemplars])
    features = _compare_neighbours(target, contexts) | _compare_cues(graph, words, contexts)
    features |= {
        "bias": np.ones(len(exemplars)),
        "same_form": np.array([context.form == form for context in contexts]),
        "same_ending": np.array([context.form[-1:] == form[-1:] for context in contexts]),
        "is_empty": np.array([not exemplar.substitutes for exemplar in exemplars]),
        "count": np.log(np.where(is_phrase, is_phrase.sum(), (~is_phrase).sum())),
    }
    # A phrase states only what is typical, so it has its own weights.
    phrase_features = {f"phrase_{name}": values * is_phrase for name, values in features.items()}
    features |= phrase_features | _compare_syntax(target, contexts)
    rows = np.zeros((len(features), len(exemplars) + 1), np.float32)
    rows[:, :-1] = list(features.values())
    return {f"exemplar_{name}": row for name, row in zip(features, rows, strict=True)}


def list_memberships(substitutes: Sequence[str]) -> dict[str, float]:
    """Return the membership of each of `substitutes` without `se`, or of `NO_SUBSTITUTE`."""
    return {
        split_reflexive_pronoun(lemma)[0]: compute_membership(rank)
        for rank, lemma in enumerate(substitutes or [NO_SUBSTITUTE], 1)
    }


def compute_exemplar_memberships(
    graph: SynonymGraph,
    target: Target,
    words: ContextWords,
    exemplars: Sequence[Exemplar],
    weights: Weights,
) -> dict[str, float]:
    """Average each substitute's memberships by the exemplars' softmax; the highest come first."""
    if not exemplars:
        return {}
    features = compute_exemplar_features(graph, target, words, exemplars)
    probabilities = compute_softmax(compute_linear_scores(weights, features)).tolist()
    means: defaultdict[str, float] = defaultdict(float)
    for exemplar, probability in zip(exemplars, probabilities[:-1], strict=True):
        for lemma, membership in list_memberships(exemplar.substitutes).items():
            means[lemma] += probability * membership
    return dict(sorted(means.items(), key=lambda item: -item[1]))
