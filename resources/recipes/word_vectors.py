"""Build the word vectors, from pretrained ones and from the dictionary's co-occurrences.

usage: word_vectors.py SOURCES (after neighbours.py and compile_dictionary.py)
"""

import re
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path

import numpy as np
from scipy import sparse
from scipy.sparse.linalg import norm, svds

from exemplars.phrases import list_phrase_files, read_phrases
from motjuste.lexicon.entry_archive import Headword
from motjuste.lexicon.forms import Forms
from motjuste.lexicon.graph_format import pack_vectors
from motjuste.lexicon.sense_dictionary import get_dictionary
from motjuste.lexicon.synonym_graph import FloatArray, SynonymGraph, normalise_vectors
from motjuste.substitution.exemplar_features import list_memberships
from motjuste.substitution.lexical_features import STOP_WORD_ZIPF, find_node_in_classes
from motjuste.tagging.target import OPEN_CLASSES
from motjuste.text.letters import fold_word
from motjuste_resources import RESOURCE_DIRECTORY
from pretrained_vectors import DIMENSION_COUNT, compute_lemma_vectors

# Context counts are raised to this power, or rare contexts would dominate the mutual information.
_CONTEXT_SMOOTHING = 0.75
# The weight of each node in one sense or phrase.
WordGroup = dict[int, float]


def _list_content_lemmas(forms: Forms, text: str) -> Iterator[str]:
    for word in re.findall(r"\w{3,}", fold_word(text)):
        lemmas = [entry.lemma for entry in forms.get_readings(word) if entry.pos in OPEN_CLASSES]
        if lemmas and forms.get_zipf(word) < STOP_WORD_ZIPF:
            yield word if word in lemmas else lemmas[0]


def _build_group(
    graph: SynonymGraph, headword: Headword, substitutes: Iterable[str], cues: Iterable[str]
) -> WordGroup:
    weights = list_memberships([*substitutes]) | {headword.lemma: 1.0}
    group = {find_node_in_classes(graph, cue, OPEN_CLASSES): 1.0 for cue in cues}
    for lemma, weight in weights.items():
        group[find_node_in_classes(graph, lemma, (headword.pos,))] = weight
    return {node: weight for node, weight in group.items() if node >= 0}


def list_word_groups(
    forms: Forms, graph: SynonymGraph, headwords: Iterable[Headword]
) -> Iterator[WordGroup]:
    """Yield the words of each current sense of `headwords`, then those of each phrase."""
    for headword in headwords:
        for sense in get_dictionary().get_senses(*headword):
            if sense.modern_frequency:
                cues = *sense.cues, *_list_content_lemmas(forms, f"{sense.gloss} {sense.example}")
                yield _build_group(
                    graph, headword, (item.lemma for item in sense.substitutes), cues
                )
    for path in list_phrase_files():
        for headword, (context, substitutes, _) in read_phrases(forms, path):
            yield _build_group(graph, headword, substitutes, context.left_cues + context.right_cues)


def compute_cooccurrence_vectors(
    groups: list[WordGroup], node_count: int, dimension_count: int
) -> FloatArray:
    """Return a unit vector per node, by SVD of the positive pointwise mutual information.

    A node that shares no group with another gets zeros.
    """
    cells = [(row, *cell) for row, group in enumerate(groups) for cell in group.items()]
    rows, nodes, weights = zip(*cells, strict=True)
    occurrences = sparse.csr_array((weights, (rows, nodes)), (len(groups), node_count))
    counts = occurrences.T @ occurrences
    counts.setdiag(0)
    counts.eliminate_zeros()
    pairs, totals = counts.tocoo(), counts.sum(1)
    context_shares = totals**_CONTEXT_SMOOTHING / (totals**_CONTEXT_SMOOTHING).sum()
    information = np.log(pairs.data / totals[pairs.row] / context_shares[pairs.col])
    pairs.data = np.maximum(information, 0) * np.sqrt(np.minimum(pairs.data, 1))
    matrix = sparse.diags_array((norm(pairs, axis=1) + 1e-3) ** -0.5) @ pairs
    left, values, _ = svds(matrix.astype(np.float32), dimension_count + 1, random_state=0)
    # The last singular vector, the largest, only measures frequency.
    return normalise_vectors((left * np.sqrt(values))[:, :-1] * (totals > 0)[:, None])


def main(source_directory: Path) -> None:
    """Write the principal components of both kinds of vector into the resources."""
    forms, graph = Forms(), SynonymGraph()
    headwords = list(map(graph.get_headword, range(len(graph.nodes))))
    groups = list(list_word_groups(forms, graph, headwords))
    vectors = np.hstack(
        [
            compute_lemma_vectors(source_directory, [*headwords], forms)[0],
            compute_cooccurrence_vectors(groups, len(headwords), DIMENSION_COUNT),
        ]
    )
    # Fitted on the frequent lemmas, which are those that sentences have.
    frequent_vectors = vectors[graph.nodes["zipf"] > np.median(graph.nodes["zipf"])]
    components = np.linalg.eigh(frequent_vectors.T @ frequent_vectors).eigenvectors
    reduced_vectors = vectors @ components[:, -DIMENSION_COUNT:]
    # A random rotation evens out the components' ranges, which 4 bits then cover better.
    rotation = np.linalg.qr(np.random.default_rng(0).normal(size=(DIMENSION_COUNT,) * 2)).Q
    path = RESOURCE_DIRECTORY / "lexicon" / "vectors.npy"
    path.unlink()  # running processes have the old file mapped
    np.save(path, pack_vectors(reduced_vectors @ rotation))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
