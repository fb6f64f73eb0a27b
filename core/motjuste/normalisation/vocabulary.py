"""The grammar, frequency and bigram statistics of normalised words."""

from collections import defaultdict
from collections.abc import Container
from dataclasses import dataclass
from functools import cache
from math import log

from motjuste.lexicon.forms import FINITE_TENSES, Forms, Tense
from motjuste.normalisation.mlp import create_float_packer, hash_feature
from motjuste.normalisation.model import CorpusStatistics
from motjuste.normalisation.similarity_index import get_non_lexicon_zipf
from motjuste.text.letters import fold_word

UNKNOWN_GRAMMAR = "X"
COMMON_WORD_COUNT = 150
STEM_LENGTH = 5
_pack_pair = create_float_packer(2)
_RELATIVE_POSITIONS = (-3, -2, -1, 1, 2, 0)
_ROLES = (
    {"vous": "vous", "qui": "qui", "que": "que", "qu'": "que", "si": "que", "être": "auxiliary"}
    | dict.fromkeys(["je", "j'", "tu", "il", "elle", "on", "ils", "elles"], "subject")
    | dict.fromkeys(".!?:;…", "stop")
)


@dataclass(slots=True, eq=False)
class WordCluster:
    """The words that share a grammar code, or one common word.

    `position_feature_ids` has its feature as the third, second and first word before a token, the
    first and second word after it, and the last non-adverb before it.
    """

    name: str
    occurrence_count: int
    position_feature_ids: list[int]


@dataclass(slots=True, eq=False)
class WordFeatures:
    """The features of a normalised word.

    `non_lexicon_zipf` is the modern frequency of a word that the lexicon lacks, such as a name. A
    word with a `role` constrains the form of a verb, even several words later.
    """

    text: str
    occurrence_count: int
    zipf: float
    non_lexicon_zipf: float
    grammar: str
    cluster: WordCluster
    role: str


def is_name(word: WordFeatures) -> bool:
    """Return whether `word` is only a proper noun, or is attested only outside the lexicon."""
    return word.non_lexicon_zipf > 0 or word.grammar.count("PROPN") > word.grammar.count("|")


def get_grammar_code(word: str, forms: Forms) -> str:
    """Return the readings of `word` as a compact code: "NOUNp|VERBKp"."""
    tags = set()
    for _, _, pos, (tense, person, _, number) in forms.get_readings(word):
        if pos == "VERB":
            if tense not in FINITE_TENSES:
                tags.add(pos + tense + number)
            else:
                tags.add(pos + (tense if tense == Tense.IMPERFECT_SUBJUNCTIVE else "") + person)
        else:
            tags.add(pos + number)
    return "|".join(sorted(tags)) or UNKNOWN_GRAMMAR


class NormaliserVocabulary:
    """Compute and cache word features.

    The caches are unbounded, which makes lookups faster; call `clear_caches` to free them.
    """

    def __init__(self, forms: Forms, statistics: CorpusStatistics) -> None:
        self.forms = forms
        self.statistics = statistics
        self.get_word = cache(self._build_word)
        self._continuations_by_word: defaultdict[str, list[str]] = defaultdict(list)
        for name in statistics.counts:
            if "-" in name:
                left, _, right = name.partition("-")
                self._continuations_by_word[left].append(right)
        self._get_cluster = cache(self._build_cluster)
        self._get_cluster_lift = cache(
            lambda a, b: self._compute_log_lift(
                a.name, b.name, a.occurrence_count * b.occurrence_count
            )
        )

    def clear_caches(self) -> None:
        """Empty the caches of words and of cluster associations."""
        self.get_word.cache_clear()
        self._get_cluster_lift.cache_clear()

    def is_word(self, key: str) -> bool:
        """Return whether `key` is in the modern lexicon or the training texts."""
        return key in self.forms or key in self.statistics.spelling_counts

    def get_compound_continuations(self, left: str) -> Container[str]:
        """Return the words that follow `left` and a hyphen, in the lexicon or training texts."""
        prefix = left + "-"
        lexicon_words = [
            compound.removeprefix(prefix)
            for compound in self.forms.list_spellings_with_prefix(prefix)
        ]
        return frozenset([*lexicon_words, *self._continuations_by_word.get(left, ())]) or ()

    def _build_cluster(self, name: str) -> WordCluster:
        feature_ids = [hash_feature(position, name) for position in _RELATIVE_POSITIONS]
        return WordCluster(name, self.statistics.counts.get(name, 0), feature_ids)

    def _build_word(self, text: str) -> WordFeatures:
        folded = fold_word(text) if "oe" in text else text
        occurrence_count = self.statistics.counts.get(text, 0)
        grammar = self.statistics.grammar_by_word.get(text) or (
            get_grammar_code(text, self.forms) if folded in self.forms else UNKNOWN_GRAMMAR
        )
        if grammar == UNKNOWN_GRAMMAR:
            zipf, non_lexicon_zipf = 0.0, get_non_lexicon_zipf(text)
        else:
            zipf, non_lexicon_zipf = self.forms.get_zipf(folded), 0.0
        cluster = self._get_cluster(text if occurrence_count >= COMMON_WORD_COUNT else grammar)
        role = "auxiliary" if "AUX" in grammar else _ROLES.get(text, "")
        return WordFeatures(text, occurrence_count, zipf, non_lexicon_zipf, grammar, cluster, role)

    def _compute_log_lift(self, left: str, right: str, count_product: int) -> float:
        bigram_count = self.statistics.counts.get(f"{left} {right}", 0)
        return log((bigram_count + 0.2) / (count_product / self.statistics.token_count + 0.2)) / 2

    def compute_association(self, left: WordFeatures, right: WordFeatures) -> bytes:
        """Return the packed log lift of `right` after `left`, as words and as clusters."""
        cluster_lift = self._get_cluster_lift(left.cluster, right.cluster)
        if left.occurrence_count >= COMMON_WORD_COUNT <= right.occurrence_count:
            return _pack_pair(cluster_lift, cluster_lift)
        count_product = left.occurrence_count * right.occurrence_count
        word_lift = (
            self._compute_log_lift(left.text, right.text, count_product) if count_product else 0
        )
        return _pack_pair(word_lift, cluster_lift)
