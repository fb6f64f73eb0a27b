"""Words that a text uses far more often than fiction usually does."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import pairwise
from math import exp, log
from typing import NamedTuple

from motjuste.lexicon.fiction_frequencies import get_fiction_frequency
from motjuste.lexicon.forms import Forms
from motjuste.proofreading.findings import StyleFinding, StyleRule
from motjuste.proofreading.lemmatiser import ContentLemma
from motjuste.proofreading.style.chunks import Chunk
from motjuste.text.edits import Span
from motjuste.text.words import parse_word_set

_MIN_USE_COUNT, _MIN_FREQUENCY, _MIN_FREQUENCY_RATIO = 5, 1.5e-4, 2.5
# The log-likelihood ratio statistic. Thousands of lemmas are tested, so the threshold is high.
_MIN_LOG_LIKELIHOOD = 20
# A mannerism occurs throughout a text, and the subject of one scene in few of its equal parts.
_PART_COUNT, _MIN_PART_COUNT = 8, 5
# A word that recurs within a few hundred words, more than by chance, names a scene's subject.
_SCENE_CHARACTER_COUNT, _MIN_ISOLATION_RATIO = 1500, 0.8
# Model-written: verbs of speech, of gesture and of impression. Other verbs tell the plot.
_MANNERISM_VERBS = parse_word_set(
    """ajouter affirmer articuler balbutier bafouiller bégayer bougonner bredouiller chuchoter
    conclure déclarer écrier exclamer gémir glapir grogner grommeler hurler insister lâcher
    marmonner marmotter murmurer objecter prononcer répéter répliquer rétorquer riposter ronchonner
    souffler soupirer susurrer
    acquiescer blêmir bondir cligner déglutir dévisager écarquiller esquisser fixer frémir
    frissonner froncer grimacer hausser hésiter hocher opiner pâlir pouffer ricaner rire rougir
    sangloter scruter sourire sursauter toiser tressaillir
    apercevoir contempler demeurer éprouver paraître regarder ressentir sembler sentir songer"""
)
_LOCATIVE_ADVERBS = {"là-bas", "là-haut", "partout", "dehors", "dedans", "en face"}


def _can_be_mannerism(forms: Forms, lemma: ContentLemma) -> bool:
    """Return whether `lemma` is in `_MANNERISM_VERBS`, an adverb or a pure adjective.

    Nouns, other verbs and locative adverbs are required by the topic.
    """
    if lemma.pos == "VERB":
        return lemma.text in _MANNERISM_VERBS
    return (
        lemma.pos != "NOUN"
        and lemma.text not in _LOCATIVE_ADVERBS
        and not any(entry.pos in ("NOUN", "INTJ") for entry in forms.get_readings(lemma.text))
    )


def _compute_overuse_score(lemma: ContentLemma, use_count: int, word_count: int) -> float:
    """Return the log-likelihood ratio statistic of `lemma`, or 0 if it is not overused."""
    if use_count < max(_MIN_USE_COUNT, _MIN_FREQUENCY * word_count):
        return 0.0
    # The general frequency covers the words that are rare or absent in the reference novels.
    expected_count = word_count * max(get_fiction_frequency(lemma.text), 10 ** (lemma.zipf - 9))
    score = 2 * (use_count * log(use_count / expected_count) - use_count + expected_count)
    is_overused = use_count >= _MIN_FREQUENCY_RATIO * expected_count
    return score if is_overused and score >= _MIN_LOG_LIKELIHOOD else 0.0


def _list_use_offsets(chunks: Sequence[Chunk], lemma: ContentLemma) -> list[int]:
    """Return the start and end offsets in the text, interleaved, of the uses of `lemma`."""
    offsets, chunk_offset = [], 0
    for chunk in chunks:
        offsets += [chunk_offset + offset for offset in chunk.offsets_by_lemma.get(lemma, ())]
        chunk_offset += chunk.character_count
    return offsets


def _is_dispersed(starts: Sequence[int], text_length: int) -> bool:
    """Return whether the uses at the offsets `starts` are spread out, and not grouped in scenes."""
    part_count = len({_PART_COUNT * start // text_length for start in starts})
    isolated_count = sum(b - a > _SCENE_CHARACTER_COUNT for a, b in pairwise(starts))
    # The gaps between random uses follow an exponential distribution.
    expected_count = (len(starts) - 1) * exp(-_SCENE_CHARACTER_COUNT * len(starts) / text_length)
    return part_count >= _MIN_PART_COUNT and isolated_count >= int(
        _MIN_ISOLATION_RATIO * expected_count
    )


class OverusedWord(NamedTuple):
    """An overused lemma, its score, and the start and end offsets of its uses, interleaved."""

    lemma: str
    score: float
    offsets: list[int]

    def list_findings(self) -> Iterator[StyleFinding]:
        """Yield each use. The first carries the whole weight."""
        for index, span in enumerate(map(Span, self.offsets[::2], self.offsets[1::2])):
            weight = 0.0 if index else self.score
            yield StyleFinding(StyleRule.OVERUSE, self.lemma, span, span, (), weight)


def find_overused_words(
    chunks: Sequence[Chunk],
    use_counts: Mapping[ContentLemma, int],
    forms: Forms,
    ignored: Collection[str],
) -> Iterator[OverusedWord]:
    """Yield the lemmas that are overused throughout `chunks`, given their `use_counts`."""
    word_count = sum(chunk.word_count for chunk in chunks)
    text_length = sum(chunk.character_count for chunk in chunks)
    for lemma, use_count in use_counts.items():
        score = _compute_overuse_score(lemma, use_count, word_count)
        if score and lemma.text not in ignored and _can_be_mannerism(forms, lemma):
            offsets = _list_use_offsets(chunks, lemma)
            if _is_dispersed(offsets[::2], text_length):
                yield OverusedWord(lemma.text, score, offsets)
