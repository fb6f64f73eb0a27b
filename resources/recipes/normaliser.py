"""Train both levels of the normaliser, and compile the attestations of period spellings.

usage: normaliser.py CORPORA
CORPORA holds freem-norm/, semid-norm/, freem-lpm/, ud-french/, eltec/ and tei/.
"""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

from wordfreq import top_n_list, zipf_frequency

from motjuste.documents import open_document, write_atomically
from motjuste.evaluation.pairs import LinePair, read_pairs
from motjuste.lexicon.forms import Forms
from motjuste.normalisation.attestations import ATTESTATIONS_FILE_NAME
from motjuste.normalisation.keys import strip_accents
from motjuste.normalisation.model import SHIPPED_MODEL_DIRECTORY, get_model_path
from motjuste.normalisation.similarity_index import SIMILARITY_INDEX_PATH, encode_similarity_index
from motjuste.normalisation.tokenisation import create_token
from motjuste.tagging.ner.gazetteer import list_names
from motjuste.text.letters import fold_word
from motjuste.training.normaliser.alignment import align_example, build_identity_example
from motjuste.training.normaliser.attestation_builder import compile_attestations
from motjuste.training.normaliser.corpora import (
    build_regularisation_examples,
    iter_modernisation_examples,
)
from motjuste.training.normaliser.examples import ExampleUse, NormalisationExample
from motjuste.training.normaliser.spelling_guesser import SpellingGuesser
from motjuste.training.normaliser.spelling_table import (
    build_name_table,
    iter_table_examples,
    read_spelling_table,
)
from motjuste.training.normaliser.trainer import train_normaliser

SPELLING_TABLE_DIRECTORY = Path(__file__).parent / "modernisations"
NOVEL_SENTENCE_STRIDE = 12
WORDFREQ_WORD_COUNT = 400_000
MIN_ZIPF = 1.5
MIN_OUT_OF_LEXICON_ZIPF = 2.3


def read_modern_sentences(corpus_directory: Path) -> list[str]:
    """Return the sentences of GSD's dev part, and a sample of those of the ELTeC novels."""
    treebank = (corpus_directory / "ud-french" / "fr_gsd-ud-dev.conllu").read_text("utf-8")
    novel_sentences = [
        sentence
        for path in sorted((corpus_directory / "eltec").glob("*.txt"))
        for line in path.read_text("utf-8").splitlines()
        for sentence in re.split(r"(?<=[.!?]) (?=[A-ZÉÀ])", line.strip())
        if sentence
    ]
    return [
        *re.findall(r"^# text = (.*)", treebank, re.MULTILINE),
        *novel_sentences[::NOVEL_SENTENCE_STRIDE],
    ]


def read_play_sentences(corpus_directory: Path) -> list[str]:
    """Return the detokenised sentences of the cornMol plays."""
    rows = (corpus_directory / "freem-lpm" / "cornMol_gold.tsv").read_text("utf-8").splitlines()[1:]
    text = " ".join(row.partition("\t")[0] for row in rows)
    return re.split(r"(?<=[.!?]) ", text.replace("' ", "'").replace(" -", "-"))


def mask_hyphenated_words(
    pairs: list[LinePair], examples: list[NormalisationExample]
) -> Iterator[NormalisationExample]:
    """Yield `examples` with no target spelling for words hyphenated across two lines."""
    starts_mid_word = False
    for pair, line in zip(pairs, examples, strict=True):
        spellings = list(line.spellings)
        ends_mid_word = pair.normalised.endswith("¬")
        if starts_mid_word:
            spellings[0] = None
        if ends_mid_word:
            spellings[-2:] = [None] * len(spellings[-2:])
        starts_mid_word = ends_mid_word
        yield line._replace(spellings=spellings, uses=ExampleUse.INFERRED_SPELLINGS)


def read_unlabelled_examples(corpus_directory: Path) -> Iterator[NormalisationExample]:
    """Yield the sentences of the TEI files, which have no gold normalisation."""
    for path in sorted((corpus_directory / "tei").glob("*.xml")):
        # The pamphlets are noisy OCR, whose accents are too unreliable for n-gram counts.
        uses = (
            ExampleUse.INFERRED_SPELLINGS | ExampleUse.NGRAM_COUNTS
            if path.name.startswith("rousseau")
            else ExampleUse.INFERRED_SPELLINGS
        )
        for line_index, line in enumerate(re.split(r"\n\n|(?<=\.) ", open_document(path).text)):
            yield build_identity_example(line, line_index, uses)


def is_modern_word(word: str) -> bool:
    """Return whether `word` is frequent in modern French or English."""
    return len(word) > 2 and max(zipf_frequency(word, "en"), zipf_frequency(word, "fr") - 0.7) > 2.7


def build_similarity_index(corpus_directory: Path, forms: Forms) -> bytes:
    """Encode the index of common words, in the lexicon or not, and of known names."""
    frequent_words = [
        word
        for word in top_n_list("fr", WORDFREQ_WORD_COUNT)
        if word.isalpha() and not create_token(word).is_fixed
    ]
    zipf_by_word = {word: zipf_frequency(word, "fr") for word in frequent_words}
    # "egalite" is only a misspelling of a more frequent word.
    most_frequent_by_key = {strip_accents(word): word for word in reversed(frequent_words)}
    out_of_lexicon = {
        word: zipf_by_word[word]
        for word in most_frequent_by_key.values()
        if fold_word(word) not in forms and zipf_by_word[word] >= MIN_OUT_OF_LEXICON_ZIPF
    }
    lexicon_words = [
        word for word in frequent_words if word in forms and zipf_by_word[word] >= MIN_ZIPF
    ]
    names = {
        fold_word(name)
        for line in read_play_sentences(corpus_directory)
        for name in re.findall(r"\b[A-ZÉ]\w+", line)
    }
    names.update(fold_word(name) for name in list_names() if name.isalpha())
    out_of_lexicon = {name: MIN_ZIPF for name in names if name not in forms} | out_of_lexicon
    # Rare names are listed so that their accents can be restored, but are not candidates for other
    # words.
    accented_words = {
        word: zipf_by_word[word]
        for word in most_frequent_by_key.values()
        if "é" in word and fold_word(word) not in forms
    }
    return encode_similarity_index(
        {*lexicon_words, *out_of_lexicon}, accented_words | out_of_lexicon
    )


def train_models(
    corpus_directory: Path,
    freem_pairs: list[LinePair],
    semid_pairs: list[LinePair],
    output_directory: Path,
) -> None:
    """Train a model for each level, and write both and the attestations to `output_directory`."""
    forms = Forms()
    modernised = [align_example(*pair, line_index) for line_index, pair in enumerate(freem_pairs)]
    regularised = [align_example(*pair, line_index) for line_index, pair in enumerate(semid_pairs)]
    modern = [
        build_identity_example(
            sentence, index, ExampleUse.NGRAM_COUNTS | ExampleUse.RANKER_TRAINING
        )
        for index, sentence in enumerate(read_modern_sentences(corpus_directory))
    ]
    prose = [
        build_identity_example(sentence, index, ExampleUse.NGRAM_COUNTS)
        for index, sentence in enumerate(read_play_sentences(corpus_directory))
    ]
    spelling_table = read_spelling_table(sorted(SPELLING_TABLE_DIRECTORY.glob("*.tsv")))
    pseudo_labeller = SpellingGuesser(modernised, spelling_table, forms)
    pseudo_labelled = list(
        map(
            pseudo_labeller.modernise_example,
            [
                *mask_hyphenated_words(semid_pairs, regularised),
                *read_unlabelled_examples(corpus_directory),
            ],
        )
    )
    examples_by_level = {
        "modernised": [
            *iter_modernisation_examples(modernised, pseudo_labelled, prose, modern, forms),
            *iter_table_examples(build_name_table(list_names()) | spelling_table, is_modern_word),
        ],
        "regularised": [*build_regularisation_examples(regularised, modernised), *modern[::2]],
    }
    for level, lines in examples_by_level.items():
        write_atomically(
            get_model_path(output_directory, level),
            train_normaliser(level, lines, forms).to_bytes(),
        )
    attestations = compile_attestations(
        [*modernised, *pseudo_labelled, *prose], forms, is_modern_word
    )
    write_atomically(output_directory / ATTESTATIONS_FILE_NAME, attestations)


def main(corpus_directory: Path) -> None:
    """Write the similarity index and the models into the resources."""
    write_atomically(SIMILARITY_INDEX_PATH, build_similarity_index(corpus_directory, Forms()))
    freem_pairs = read_pairs([corpus_directory / "freem-norm" / "train"])
    train_models(
        corpus_directory,
        freem_pairs,
        read_pairs([corpus_directory / "semid-norm" / "train.tsv"]),
        SHIPPED_MODEL_DIRECTORY,
    )


if __name__ == "__main__":
    main(Path(sys.argv[1]))
