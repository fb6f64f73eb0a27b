"""Count content lemmas in novels. usage: fiction_frequencies.py CORPORA (after forms.py)"""

import sys
from collections import Counter
from pathlib import Path
from statistics import mean

from motjuste.lexicon.fiction_frequencies import write_fiction_frequencies
from motjuste.proofreading.line_analyser import TextLines
from motjuste.proofreading.service import get_line_analyser

# The other novels of the corpus are held out, to score the style rules.
AUTHORS = ("Audoux", "Barbusse", "Daudet", "Flaubert", "France", "Leblanc", "Proust", "Sand")
MIN_FREQUENCY = 5e-6


def compute_frequencies(path: Path) -> dict[str, float]:
    """Return the occurrences per word of each content lemma in the novel at `path`."""
    lines = get_line_analyser().analyse_lines(TextLines(path.read_text("utf-8").splitlines()))
    word_count = sum(line.word_count for line in lines)
    counts = Counter(occurrence.lemma.text for line in lines for occurrence in line.occurrences)
    return {lemma: count / word_count for lemma, count in counts.items()}


def main(corpora_directory: Path) -> None:
    """Write each lemma's mean frequency, without the two novels that use it most and least."""
    novels = [
        compute_frequencies(next(corpora_directory.glob(f"eltec/*_{author}.txt")))
        for author in AUTHORS
    ]
    frequencies = {
        lemma: mean(sorted(novel.get(lemma, 0.0) for novel in novels)[1:-1])
        for lemma in set().union(*novels)
    }
    write_fiction_frequencies(
        {lemma: value for lemma, value in frequencies.items() if value >= MIN_FREQUENCY}
    )


if __name__ == "__main__":
    main(Path(sys.argv[1]))
