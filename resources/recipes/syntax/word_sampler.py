"""Sample lexicon words to replace training words that have the same tags."""

from collections import Counter, defaultdict
from itertools import accumulate
from random import Random

from wordfreq import top_n_list

from motjuste.lexicon.forms import LexiconEntry, Morph, Tense
from motjuste.tagging.features import WordFeatureExtractor
from motjuste.tagging.target import OPEN_CLASSES
from syntax.clauses import AugmentationError
from syntax.corpora import TreebankSentence, TreebankWord

# Verbs with a specific construction, in which no other verb can replace them.
IRREPLACEABLE_VERBS = {
    "être",
    "avoir",
    "falloir",
    "pouvoir",
    "devoir",
    "faire",
    "aller",
    "agir",
    "vouloir",
}
# Function words that are also common nouns; Lefff has "la", "de" and "si" as nouns too.
FUNCTION_WORD_NOUNS = {
    "ton",
    "son",
    "été",
    "or",
    "pas",
    "bien",
    "point",
    "personne",
    "vers",
    "mal",
    "être",
}


class WordSampler:
    """Sample words by part of speech and morphology, weighted by frequency and ambiguity."""

    def __init__(
        self, features: WordFeatureExtractor, sentences: list[TreebankSentence], random: Random
    ) -> None:
        self.forms, self.random = features.forms, random
        words = [word for sentence in sentences for word in sentence]
        self.proper_names = [
            word.text for word in words if word.pos == "PROPN" and word.text.istitle()
        ]
        self.entries_by_tags: dict[tuple[str, Morph], list[LexiconEntry]] = defaultdict(list)
        weights = defaultdict(list)
        morphs = {(word.pos, word.morph) for word in words if word.pos in ("NOUN", "ADJ")}
        occurrence_counts = Counter((word.text, word.pos) for word in words)
        for form in filter(str.isalpha, top_n_list("fr", 50_000)):
            entries = [entry for entry in self.forms.get_readings(form) if entry.pos != "PROPN"]
            pos_tags = {entry.pos for entry in entries}
            if len(form) < 2 or (
                pos_tags - {*OPEN_CLASSES, "INTJ"} and form not in FUNCTION_WORD_NOUNS
            ):
                continue
            for entry in entries:
                if entry.lemma in IRREPLACEABLE_VERBS or (entry.pos == "ADJ" and entry.morph.tense):
                    continue
                zipf = min(
                    self.forms.get_zipf(form),
                    features.get_lemma_frequency(entry.lemma, entry.pos),
                    5,
                )
                # Ambiguous words are the most informative for training.
                weight = 10 ** (0.6 * zipf) * min(2, len(pos_tags))
                # Lefff lists most adjectives as nouns too, and many nouns as adjectives.
                if entry.pos != "VERB" and {"NOUN", "ADJ"} <= pos_tags:
                    occurrence_count = sum(
                        occurrence_counts[form, pos] for pos in ("NOUN", "ADJ", "VERB")
                    )
                    prior = 0.4 if entry.pos == "ADJ" else 0.15
                    weight *= (occurrence_counts[form, entry.pos] + prior) / (occurrence_count + 1)
                compatible_morphs = [
                    m for pos, m in morphs if pos == entry.pos and m.is_compatible_with(entry.morph)
                ]
                for morph in compatible_morphs or [entry.morph]:
                    self.entries_by_tags[entry.pos, morph].append(entry)
                    weights[entry.pos, morph].append(weight)
        self.cumulative_weights = {
            tags: list(accumulate(values)) for tags, values in weights.items()
        }

    def sample_word(self, pos: str, morph: Morph) -> TreebankWord:
        """Return a random word with `pos` and `morph`, or raise `AugmentationError`."""
        if (pos, morph) not in self.cumulative_weights:
            raise AugmentationError
        [entry] = self.random.choices(
            self.entries_by_tags[pos, morph], cum_weights=self.cumulative_weights[pos, morph]
        )
        return TreebankWord(entry.form, entry.lemma, pos, morph)

    def sample_proper_name(self) -> TreebankWord:
        """Return a random proper name, which is often a common word: Rose, Boulanger, Legrand."""
        if self.random.random() < 0.65:
            return TreebankWord(self.random.choice(self.proper_names), pos="PROPN")
        morph = Morph(gender=self.random.choice("mf"), number="s")
        common_word = self.sample_word(self.random.choice(("NOUN", "ADJ")), morph)
        return TreebankWord(common_word.text.capitalize(), pos="PROPN")

    def replace_words(self, words: TreebankSentence, probability: float) -> None:
        """Replace each eligible word, with `probability`, by another with the same tags."""
        protected_heads = {
            w.head for w in words if w.relation in ("fixed", "ccomp", "xcomp", "aux:tense")
        }
        for word in words:
            if (
                word in protected_heads
                or word.relation == "fixed"
                or self.random.random() >= probability
            ):
                continue
            is_replaceable = word.pos in ("NOUN", "VERB") and word.lemma not in IRREPLACEABLE_VERBS
            if word.pos == "ADJ":
                is_replaceable = all(
                    e.pos in OPEN_CLASSES for e in self.forms.get_readings(word.text)
                )
            is_inflected = word.morph.number or word.morph.tense == Tense.INFINITIVE
            if (
                is_replaceable
                and is_inflected
                and (word.pos, word.morph) in self.cumulative_weights
            ):
                word.text = self.sample_word(word.pos, word.morph).text
