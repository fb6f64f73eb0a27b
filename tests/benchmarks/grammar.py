"""Time the grammar, and count the sentences that a round-trip substitution leaves unchanged."""

import random
import statistics
from collections import Counter
from pathlib import Path

from benchmarks.measurement import measure_cpu_time
from motjuste.grammar.slot import Slot
from motjuste.lexicon.forms import Forms
from motjuste.tagging.tagger import Tagger
from motjuste.text.edits import Span, apply_edits
from motjuste.text.letters import fold_word
from motjuste.text.words import iter_token_spans

SENTENCE_COUNT = 300
# Each changes the gender, the first sound, the pronoun or the auxiliary of many targets.
INTERMEDIATE_LEMMAS = {
    "NOUN": ["habitation", "édifice", "château", "demeure"],
    "VERB": ["observer", "regarder", "s'enfuir", "partir", "dormir"],
    "ADJ": ["étrange", "merveilleux"],
    "ADV": ["aussitôt", "rapidement"],
}
forms = Forms()
tagger = Tagger(forms)


def substitute_round_trip(target, intermediate_lemma):
    """Return the text with `intermediate_lemma` substituted, then with the original restored.

    Return None if `intermediate_lemma` does not fit the target.
    """
    slot = Slot(target, forms)
    forward_rewrite = slot.rewrite(intermediate_lemma) if slot.suits(intermediate_lemma) else None
    if not forward_rewrite:
        return None
    text = apply_edits(target.text, forward_rewrite.edits)
    word = fold_word(forward_rewrite.form).replace("'", " ").split()[-1]
    matching_spans = [
        span for span in iter_token_spans(text) if fold_word(text[slice(*span)]) == word
    ]
    span = min(matching_spans, key=lambda span: abs(span.start - target.span.start))
    intermediate_target = tagger.analyse(text, span, pos=target.word.pos)
    reverse_rewrite = Slot(intermediate_target, forms).rewrite(slot.adapt(target.word.lemma))
    return text, apply_edits(text, reverse_rewrite.edits) if reverse_rewrite else ""


def simulate_click(target, lemmas):
    """Do the grammar work of one request: inflect all `lemmas` and rewrite the first 30."""
    slot = Slot(target, forms)
    for lemma in lemmas:
        slot.form(lemma)
        slot.suits(slot.adapt(lemma))
    for lemma in lemmas[:30]:
        slot.rewrite(lemma)


def add_arguments(parser):
    parser.add_argument("treebank", type=Path, help="a CoNLL-U file")
    parser.add_argument("--show", action="store_true", help="print each changed sentence")


def run_benchmark(arguments):
    lines = arguments.treebank.read_text("utf-8").splitlines()
    texts = [line.removeprefix("# text = ") for line in lines if line.startswith("# text = ")]
    random_generator = random.Random(0)
    analyses = [
        tagger.analyse(text, Span(*span))
        for text in random_generator.sample(texts, SENTENCE_COUNT)
        for span in iter_token_spans(text)
    ]
    targets = [target for target in analyses if not target.reason]
    attempt_counts, unchanged_counts = Counter(), Counter()
    for target in targets:
        pos = target.word.pos
        if round_trip := substitute_round_trip(
            target, random_generator.choice(INTERMEDIATE_LEMMAS[pos])
        ):
            attempt_counts[pos] += 1
            unchanged_counts[pos] += fold_word(round_trip[1]) == fold_word(target.text)
            if arguments.show and fold_word(round_trip[1]) != fold_word(target.text):
                print(target.word.form, target.text, *round_trip, sep="\n  ")
    for pos, count in attempt_counts.items():
        pos_targets = [target for target in targets if target.word.pos == pos]
        lemmas = sorted({target.word.lemma for target in pos_targets})
        durations_ms = [
            1000
            * measure_cpu_time(simulate_click, target, random_generator.choices(lemmas, k=150))[0]
            for target in pos_targets[:200]
        ]
        unchanged_ratio, median = unchanged_counts[pos] / count, statistics.median(durations_ms)
        print(f"{pos}: {unchanged_ratio:.1%} of {count} come back; {median:.1f} ms a click")
