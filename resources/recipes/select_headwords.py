"""Print the headwords that the sense dictionary lacks, the most frequent first, and its coverage.

usage: select_headwords.py CORPORA [HEADWORD_COUNT]

CORPORA holds eltec/*.txt and ud-french/*.conllu.
"""

import sys
from collections import Counter
from collections.abc import Iterator
from math import log10
from pathlib import Path

from motjuste.engine import Engine
from motjuste.lexicon.forms import Forms, Morph
from motjuste.lexicon.synonym_graph import SynonymGraph
from motjuste.tagging.features import get_bare_form
from motjuste.tagging.tagger import FUNCTION_ADVERBS
from motjuste.tagging.target import OPEN_CLASSES
from motjuste.text.letters import fold_word
from sense_dictionary.source import list_source_files, read_source

Headword = tuple[str, str]
DEFAULT_HEADWORD_COUNT = 15_000


def get_headword(forms: Forms, form: str, lemma: str, pos: str) -> Headword | None:
    """Return a token's headword, or None if the lexicon lacks it. Participles are adjectives."""
    readings = [entry for entry in forms.get_readings(form) if entry.pos == pos]
    if not readings:
        return None
    reading = next((entry for entry in readings if entry.lemma == fold_word(lemma)), readings[0])
    if pos == "ADJ" and reading.morph.tense:
        participle = forms.inflect_lemma(
            reading.lemma, pos, Morph(reading.morph.tense, "", "m", "s")
        )
        return (participle.form, pos) if participle else None
    return reading.lemma, pos


def read_novel_tokens(corpus_directory: Path) -> Iterator[tuple[str, str, str]]:
    """Yield the form, lemma and part of speech of each token of the novels."""
    engine = Engine(model="none")
    for path in sorted(corpus_directory.glob("eltec/*.txt")):
        for token in engine.annotate(path.read_text("utf-8"), period="modern", decisions=False):
            yield token.form, token.lemma, token.pos


def read_treebank_tokens(corpus_directory: Path) -> Iterator[tuple[str, str, str]]:
    """Yield the form, lemma and part of speech of each token of the treebanks."""
    for path in sorted(corpus_directory.glob("ud-french/*.conllu")):
        for line in path.read_text("utf-8").splitlines():
            if line[:1].isdigit():
                _, form, lemma, pos, *_ = line.split("\t")
                yield form, lemma, pos


def count_headwords(forms: Forms, tokens: Iterator[tuple[str, str, str]]) -> Counter[Headword]:
    """Count the content words among `tokens` by headword."""
    counts: Counter[Headword] = Counter()
    for (form, lemma, pos), count in Counter(tokens).items():
        if pos in OPEN_CLASSES and (
            pos != "ADV" or get_bare_form(fold_word(form)) not in FUNCTION_ADVERBS
        ):
            counts[get_headword(forms, form, lemma, pos) or (fold_word(lemma), "")] += count
    return counts


def rank_headwords(corpus_counts: list[Counter[Headword]]) -> list[Headword]:
    """Sort lemmas by frequency in the corpora and in wordfreq, and by their thesaurus links."""
    graph, forms = SynonymGraph(), Forms()
    frequencies: dict[Headword, float] = {}
    for counts, weight in zip(corpus_counts, (1.0, 0.4), strict=True):
        scale = weight * 0.45e9 / counts.total()
        for headword, count in counts.items():
            frequencies[headword] = frequencies.get(headword, 0) + scale * (count - 0.5)
    link_counts = {}
    for node, row in enumerate(graph.nodes):
        lemma = graph.get_lemma(node)
        for pos in OPEN_CLASSES:
            if graph.find_node(lemma, pos) == node and forms.get_paradigm(lemma, pos):
                link_counts[lemma, pos] = int(row["count"])
                # wordfreq has no parts of speech: a homograph needs the corpora's confirmation.
                is_homograph = len({entry.pos for entry in forms.get_readings(lemma)}) > 1
                # It also estimates a compound's frequency from its parts, far too high.
                weight = 0.0 if "-" in lemma else 0.03 if is_homograph else 0.6
                frequency = min(weight * 10 ** float(row["zipf"]), 1500 if is_homograph else 1e9)
                frequencies[lemma, pos] = frequencies.get((lemma, pos), 0) + frequency
    scores = {
        headword: log10(frequency + 30) + 0.7 * log10(2 + min(link_counts.get(headword, 0), 40))
        for headword, frequency in frequencies.items()
        if headword[1] and len(headword[0]) > 1 and " " not in headword[0]
    }
    return sorted(scores, key=lambda headword: (-scores[headword], headword))


def main(corpus_directory: Path, headword_count: int) -> None:
    """Print the missing headwords on standard output and the coverage on standard error."""
    forms = Forms()
    novel_counts = count_headwords(forms, read_novel_tokens(corpus_directory))
    treebank_counts = count_headwords(forms, read_treebank_tokens(corpus_directory))
    entries = read_source(list_source_files()).entries
    existing_headwords = {(entry.headword, entry.pos) for entry in entries if entry.is_current}
    for headword in rank_headwords([novel_counts, treebank_counts])[:headword_count]:
        if headword not in existing_headwords:
            print(*headword)
    covered_count = sum(
        count for headword, count in novel_counts.items() if headword in existing_headwords
    )
    print(f"{covered_count} of {novel_counts.total()} content words have an entry", file=sys.stderr)


if __name__ == "__main__":
    main(Path(sys.argv[1]), int(sys.argv[2]) if sys.argv[2:] else DEFAULT_HEADWORD_COUNT)
