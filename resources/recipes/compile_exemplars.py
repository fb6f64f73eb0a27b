"""Compile the exemplars. usage: compile_exemplars.py CORPORA (after compile_dictionary.py)"""

import sys
from collections import defaultdict
from math import ceil
from pathlib import Path

from exemplars.phrases import list_phrase_files, read_phrases
from exemplars.prose import analyse_label, read_labels
from motjuste.engine import Engine
from motjuste.lexicon.entry_archive import Headword
from motjuste.lexicon.exemplars import EXEMPLARS_PATH, Exemplar, write_exemplars
from motjuste.lexicon.forms import Forms
from motjuste.substitution.exemplar_features import describe_context
from motjuste.substitution.lexical_features import extract_context_words

# A request compares its sentence with every exemplar of its word.
MAX_PROSE_EXEMPLAR_COUNT = 100


def main(corpora_directory: Path) -> None:
    """Write the exemplars into the resources."""
    engine, forms = Engine(model="none"), Forms()
    exemplars: defaultdict[Headword, list[Exemplar]] = defaultdict(list)
    for label in read_labels(corpora_directory):
        if analysed := analyse_label(engine, label):
            target_context, substitutes = analysed
            target = target_context.target
            context = describe_context(
                target, extract_context_words(target_context.lexicon.graph, target)
            )
            headword = Headword(target.word.lemma, target.word.pos)
            exemplars[headword].append(Exemplar(context, substitutes, is_phrase=False))
    for items in exemplars.values():
        items[:] = items[:: ceil(len(items) / MAX_PROSE_EXEMPLAR_COUNT)]
    prose_count = sum(map(len, exemplars.values()))
    for path in list_phrase_files():
        for headword, exemplar in read_phrases(forms, path):
            exemplars[headword].append(exemplar)
    write_exemplars(EXEMPLARS_PATH, exemplars)
    phrase_count = sum(map(len, exemplars.values())) - prose_count
    print(f"{len(exemplars)} headwords, {phrase_count} phrases, {prose_count} words of prose")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
