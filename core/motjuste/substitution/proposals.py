"""The last step of the published methods: convert proposed subwords to lemmas."""

from collections.abc import Sequence

import numpy as np

from motjuste.encoders.encoder import Encoder
from motjuste.lexicon.forms import Tense
from motjuste.substitution.lexical_context import LexicalContext
from motjuste.substitution.published_methods import ScoreTerms, SentenceScorer


def propose_lemmas(
    encoder: Encoder,
    scorer: SentenceScorer,
    lexical_context: LexicalContext,
    dropout: float,
    requested_lemmas: Sequence[str] = (),
) -> list[tuple[str, ScoreTerms]]:
    """Return a lemma and its score terms for each proposed subword or requested lemma.

    A lemma occurs once per subword that yields it. Subwords that yield none are not validated.
    """
    if requested_lemmas:
        lemma_subwords = [
            (lemma, encoder.encode_word(lexical_context.slot.form(lemma) or lemma)[0])
            for lemma in requested_lemmas
        ]
    else:
        lemmatised = (
            (
                _find_substitute_lemma(
                    lexical_context, encoder.tokeniser.decode_subword(subword_id)
                ),
                subword_id,
            )
            for subword_id in scorer.propose_subwords(dropout)
        )
        lemma_subwords = [(lemma, subword_id) for lemma, subword_id in lemmatised if lemma]
    terms = scorer.compute_terms([subword_id for _, subword_id in lemma_subwords], dropout)
    return [
        (lemma, score_terms) for (lemma, _), score_terms in zip(lemma_subwords, terms, strict=True)
    ]


def _find_substitute_lemma(lexical_context: LexicalContext, spelling: str) -> str | None:
    """Return the lemma of `spelling` in the target's part of speech.

    Return None if there is none, if it cannot be inflected, or if it is the target or an antonym.
    """
    word, (forms, graph, _) = lexical_context.target.word, lexical_context.lexicon
    entries = [entry for entry in forms.get_readings(spelling) if entry.pos == word.pos]
    fits_by_lemma = {entry.lemma: entry.morph.is_compatible_with(word.morph) for entry in entries}
    if not fits_by_lemma or word.lemma in fits_by_lemma:
        return None
    lemma = max(fits_by_lemma, key=lambda lemma: (fits_by_lemma[lemma], forms.get_zipf(lemma)))
    if word.pos == "ADJ" and all(
        entry.morph.tense == Tense.PAST_PARTICIPLE for entry in entries if entry.lemma == lemma
    ):
        participle = forms.inflect_lemma(
            lemma, "ADJ", entries[0].morph._replace(gender="m", number="s")
        )
        lemma = participle.form if participle else lemma
    node = graph.find_node(lemma, word.pos)
    if lemma == word.lemma or lexical_context.slot.form(lemma) is None:
        return None
    is_antonym = node is not None and lexical_context.flag_antonyms(np.array([node]))[0]
    return None if is_antonym else lexical_context.slot.adapt(lemma)
