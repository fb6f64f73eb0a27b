"""Compute a low-dimensional vector for each lemma from its forms' in fr_core_news_md."""

from pathlib import Path

import numpy as np
import srsly
from spacy.strings import StringStore

from motjuste.lexicon.forms import Forms
from motjuste.lexicon.synonym_graph import FloatArray, normalise_vectors
from relations import LemmaKey

DIMENSION_COUNT = 128
# The model stores 20,000 vectors, and maps each rarer form to the nearest of them.
SHARED_VECTOR_WEIGHT = 0.3


def count_readings(form: str, forms: Forms) -> int:
    """Return the number of (lemma, part of speech) pairs of `form`, at least 1."""
    return len({(entry.lemma, entry.pos) for entry in forms.get_readings(form)}) or 1


def compute_lemma_vectors(
    source_directory: Path, words: list[LemmaKey], forms: Forms
) -> tuple[FloatArray, FloatArray]:
    """Return each lemma's unit vector, and how specific it is to the lemma, from 0 to 1."""
    vocabulary_directory = next(source_directory.glob("vectors/**/vocab/key2row")).parent
    form_vectors = np.load(vocabulary_directory / "vectors")
    # Whiten, or the few directions that encode frequency and grammar would dominate meaning.
    form_vectors = np.linalg.svd(
        normalise_vectors(form_vectors - form_vectors.mean(0)), full_matrices=False
    ).U[:, :DIMENSION_COUNT]
    row_by_key = srsly.read_msgpack(vocabulary_directory / "key2row")
    primary_key_by_row = {row: key for key, row in reversed(row_by_key.items())}
    string_store = StringStore()
    weighted_sums, reliabilities = np.zeros((len(words), DIMENSION_COUNT)), np.zeros(len(words))
    for index, (lemma, pos) in enumerate(words):
        for form in sorted({entry.form for entry in forms.get_paradigm(lemma, pos)} or {lemma}):
            if (key := string_store[form]) in row_by_key:
                weight = (
                    1 if primary_key_by_row[row_by_key[key]] == key else SHARED_VECTOR_WEIGHT
                ) / count_readings(form, forms)
                weighted_sums[index] += (
                    form_vectors[row_by_key[key]] * weight * max(forms.get_zipf(form), 1)
                )
                reliabilities[index] = max(reliabilities[index], weight)
    return normalise_vectors(weighted_sums), reliabilities
