"""Read unlabelled period text, preprocessed as the annotator preprocesses it."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from random import Random

from cattex.corpora import CattexTrainingWord
from motjuste.documents import open_document
from motjuste.normalisation.modernised import ModernisedText
from motjuste.normalisation.normaliser import Normaliser
from motjuste.tagging import segments
from motjuste.tagging.early_modern.unknown_words import ProxyWordFinder
from motjuste.tagging.pipeline import SyntaxComponent

# The number of words to sample from the files of each glob pattern.
WORD_COUNT_BY_PATTERN = {
    "freem-norm/train/*.tsv": 190_000,
    "tei/*.xml": 60_000,
    "semid-norm/train.tsv": 70_000,
}
# Above this ratio of unknown words, a sentence is Latin, a list of names or bad OCR.
_MAX_UNKNOWN_WORD_RATIO = 0.12


def _read_text(path: Path) -> str:
    if path.suffix == ".xml":
        return open_document(path).text
    lines = path.read_text("utf-8").splitlines()
    return "\n".join(line.partition("\t")[0] for line in lines)


def _extract_sentences(
    text: str, normaliser: Normaliser, unknown_word_resolver: ProxyWordFinder
) -> Iterator[list[CattexTrainingWord]]:
    for block in segments.segment_text(text, partial(ModernisedText, normaliser=normaliser)):
        for sentence in block:
            words = [
                unknown_word_resolver.find_proxy(word).word
                for segment in sentence
                for word in segment.words
            ]
            unknown_words = [
                w
                for w in words
                if w.isalpha() and not unknown_word_resolver.is_known_word(w.lower(), True)
            ]
            if len(words) > 3 and len(unknown_words) <= _MAX_UNKNOWN_WORD_RATIO * len(words):
                yield [CattexTrainingWord(word, ()) for word in words]


def sample_period_sentences(
    corpus_directory: Path, syntax: SyntaxComponent
) -> Iterator[list[CattexTrainingWord]]:
    """Yield random sentences from each source, up to its `WORD_COUNT_BY_PATTERN` quota."""
    normaliser = Normaliser(syntax.feature_extractor.forms)
    unknown_word_resolver = ProxyWordFinder(syntax.feature_extractor, syntax.id_by_feature)
    for pattern, remaining_word_count in WORD_COUNT_BY_PATTERN.items():
        # The start of a long file is enough to sample from.
        texts = (
            _read_text(path)[: 10 * remaining_word_count]
            for path in sorted(corpus_directory.glob(pattern))
        )
        sentences = [
            sentence
            for text in texts
            for sentence in _extract_sentences(text, normaliser, unknown_word_resolver)
        ]
        Random(0).shuffle(sentences)
        while sentences and remaining_word_count > 0:
            remaining_word_count -= len(sentences[-1])
            yield sentences.pop()
