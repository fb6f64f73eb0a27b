"""Score the shipped pipeline on the held-out sentences. usage: tagger_scores.py CORPORA"""

import sys
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from statistics import mean, median
from time import perf_counter

from motjuste.lexicon.forms import Forms
from motjuste.tagging.disambiguation import ParsedWord
from motjuste.tagging.parser import SentenceParser
from motjuste.tagging.tagger import Tagger
from motjuste.tagging.target import OPEN_CLASSES
from motjuste.text.edits import Span
from syntax.corpora import TreebankSentence, load_corpus_split


def compare_with_gold(
    sentence: TreebankSentence, words: list[ParsedWord]
) -> Iterator[tuple[str, bool]]:
    """Yield each metric's name and whether the prediction is correct, for each word.

    Only annotations that the corpus has are scored; lemma and morphology only in the open classes.
    """
    for gold, word in zip(sentence, words, strict=True):
        if gold.pos:
            yield "UPOS", word.pos == gold.pos
        if gold.pos in OPEN_CLASSES and gold.lemma:
            yield "lemma", word.lemma == gold.lemma
        if gold.pos in OPEN_CLASSES and any(gold.morph):
            pairs = zip(gold.morph, word.morph, strict=True)
            yield "morphology", all(expected in ("", actual) for expected, actual in pairs)
        if gold.head:
            is_attached = sentence[word.head] is gold.head
            yield "UAS", is_attached
            yield "LAS", is_attached and (gold.head is gold or word.relation == gold.relation)


def measure_latency(sentences: list[TreebankSentence]) -> str:
    """Return a line with the load time and the median time to tag a 30-token sentence."""
    start_time = perf_counter()
    tagger = Tagger(Forms())
    load_seconds = perf_counter() - start_time
    durations = []
    for sentence in sentences:
        if 25 <= len(sentence) <= 35:
            text = " ".join(word.text for word in sentence).replace("' ", "'")
            start_time = perf_counter()
            tagger.analyse(text, Span(len(text) // 2, len(text) // 2 + 2))
            durations.append(perf_counter() - start_time)
    return (
        f"load {load_seconds:.2f} s; a new sentence of 30 tokens {1000 * median(durations):.1f} ms"
    )


def main(corpus_directory: Path) -> None:
    """Print the latency, and the scores on each held-out corpus."""
    held_out = load_corpus_split(corpus_directory)[1]
    print(measure_latency(held_out["GSD test"]))
    parser = SentenceParser(Forms())
    for name, sentences in held_out.items():
        results = defaultdict(list)
        for sentence in sentences:
            words = parser.parse_sentence(tuple(word.text for word in sentence))
            for metric, is_correct in compare_with_gold(sentence, words):
                results[metric].append(is_correct)
        scores = (f"{metric} {100 * mean(outcomes):.1f}" for metric, outcomes in results.items())
        print(f"{name}, {sum(map(len, sentences))} tokens:", ", ".join(scores))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
