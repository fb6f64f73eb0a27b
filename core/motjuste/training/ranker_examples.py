"""Model-written and model-labelled sentences that every ranker is fitted on."""

from collections.abc import Iterator, Mapping, Sequence

from motjuste.engine import Engine
from motjuste.evaluation.semdis import BenchmarkItem
from motjuste.lexicon.pronominal import split_reflexive_pronoun
from motjuste.substitution.request import Request
from motjuste.substitution.target_context import TargetContext
from motjuste_resources import RESOURCE_DIRECTORY

_SEMDIS_SUFFIX_BY_POS = {"NOUN": "n", "VERB": "v", "ADJ": "a", "ADV": "adv"}


def compute_gold(lemmas: Sequence[str]) -> dict[str, float]:
    """Score each lemma 1 / rank, which approximates the votes of the SemDis judges."""
    return {lemma: 1 / rank for rank, lemma in enumerate(lemmas, 1)}


def build_item(
    name: str, target_context: TargetContext, gold: Mapping[str, float]
) -> BenchmarkItem:
    """Return an item whose empty `lemma` and `pos` leave the reading to the tagger."""
    request, word = target_context.request, target_context.target.word
    bare_gold = {split_reflexive_pronoun(lemma)[0]: score for lemma, score in gold.items()}
    target = f"{word.lemma}.{_SEMDIS_SUFFIX_BY_POS.get(word.pos, word.pos)}"
    return BenchmarkItem(name, target, "", "", request.text, request.start, request.end, bare_gold)


def load_bundled_examples(engine: Engine) -> Iterator[BenchmarkItem]:
    """Yield the items of ranker_examples.tsv, in which "-" means no substitute."""
    lines = (RESOURCE_DIRECTORY / "ranker_examples.tsv").read_text("utf-8").splitlines()[1:]
    for index, line in enumerate(lines):
        sentence, substitutes = line.split("\t")
        gold = compute_gold([] if substitutes == "-" else substitutes.split(", "))
        request = Request.from_marked_sentence(sentence, period="modern")
        yield build_item(f"example {index}", engine.analyse_request(request), gold)
