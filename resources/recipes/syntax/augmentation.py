"""Generate each epoch's sentences: the corpora with words replaced, and synthetic dialogue.

The treebanks are news and encyclopaedia text, in the third person and in long sentences.
"""
# ruff: noqa: SIM905

from collections.abc import Iterator
from contextlib import suppress
from itertools import pairwise
from random import Random

from motjuste.lexicon.forms import Tense
from motjuste.tagging.features import WordFeatureExtractor
from syntax.clauses import AugmentationError, copy_words, create_dependent, find_children, find_root
from syntax.corpora import TreebankSentence, TreebankWord
from syntax.dialogue import SENTENCE_INITIAL_ADVERBS, DialogueGenerator
from syntax.word_sampler import WordSampler

DIALOGUE_ATTEMPT_COUNT = 13_000
PARENTHETICALS_BY_TAGS = {
    ("ADV", "advmod"): SENTENCE_INITIAL_ADVERBS,
    ("NOUN", "vocative"): "monsieur madame mademoiselle maman papa messieurs docteur ami".split(),
    ("INTJ", "discourse"): "ah oh eh hélas bah allons chut hein ô".split(),
}
ELIDABLE_WORDS = {"je", "me", "te", "se", "ne", "de", "que", "le", "la", "lorsque", "puisque"}


class SentenceAugmenter:
    """Augment the training sentences differently for each epoch."""

    def __init__(
        self, features: WordFeatureExtractor, sentences: list[TreebankSentence], random: Random
    ) -> None:
        self.sentences, self.forms, self.choose = sentences, features.forms, random.choice
        self.word_sampler = WordSampler(features, sentences, random)
        self.dialogue_generator = DialogueGenerator(
            [s for s in sentences if s[0].head], self.word_sampler, random
        )
        self.sample_bool = self.dialogue_generator.sample_bool

    def generate_epoch(self) -> Iterator[TreebankSentence]:
        """Yield a sample of the corpora's sentences, then synthetic dialogue."""
        for sentence in self.sentences:
            if self.sample_bool(0.85 if sentence[0].head else 0.45):
                words = copy_words(sentence)
                if not sentence[0].head:
                    self.clear_unreliable_tenses(words)
                self.word_sampler.replace_words(words, self.choose((0, 0, 0.2)))
                yield self.randomise_case(words)
        for _ in range(DIALOGUE_ATTEMPT_COUNT):
            with suppress(AugmentationError):
                words = self.add_punctuation(
                    self.vary_words(self.dialogue_generator.generate_utterance())
                )
                # A transformation may have removed the head of a remaining word.
                if all(word.head in words for word in words):
                    yield self.randomise_case(words)

    def clear_unreliable_tenses(self, words: TreebankSentence) -> None:
        """Clear a subjunctive or past tense whose form is also a present or imperfect.

        cornMol often mislabels these homographs.
        """
        for word in words:
            if word.morph.tense in (Tense.PRESENT_SUBJUNCTIVE, Tense.SIMPLE_PAST):
                tenses = {entry.morph.tense for entry in self.forms.get_readings(word.text)}
                word.morph = (
                    word.morph._replace(tense="")
                    if tenses & {Tense.PRESENT, Tense.IMPERFECT}
                    else word.morph
                )

    def vary_words(self, words: TreebankSentence) -> TreebankSentence:
        """Replace words, add adjectives and parentheticals, then elide and capitalise."""
        root = find_root(words)
        for word in words:
            word.text = word.text if word.pos == "PROPN" or not word.lemma else word.text.lower()
        nouns = [word for word in words if word.pos == "NOUN" and find_children(words, word, "det")]
        if nouns and self.sample_bool(0.3):
            index = words.index(noun := self.choose(nouns)) + 1
            words[index:index] = self.dialogue_generator.generate_adjectives(noun, "amod", noun)
        self.word_sampler.replace_words(words, 0.4)
        for (pos, relation), choices in PARENTHETICALS_BY_TAGS.items():
            if self.sample_bool(0.05):
                parenthetical = create_dependent(self.choose(choices), pos, relation, root)
                if relation == "vocative" and self.sample_bool(0.3):
                    parenthetical.text, parenthetical.pos = (
                        self.word_sampler.sample_proper_name().text,
                        "PROPN",
                    )
                comma = create_dependent(",", "PUNCT", "punct", parenthetical)
                is_last = relation == "vocative" and words[-1].text != "?" and self.sample_bool(0.5)
                words = (
                    [*words, comma, parenthetical] if is_last else [parenthetical, comma, *words]
                )
        for word, next_word in pairwise(words):
            if word.text in ELIDABLE_WORDS and next_word.text[0] in "aeéêiouy":
                word.text = word.text[:-1] + "'"
        words[0].text = words[0].text[0].upper() + words[0].text[1:]
        return words

    def add_punctuation(self, words: TreebankSentence) -> TreebankSentence:
        """Add final punctuation, and sometimes quotation marks and a reporting clause."""
        root = find_root(words)

        def create_punctuation(text: str) -> list[TreebankWord]:
            return [create_dependent(text, "PUNCT", "punct", root)] if text else []

        final_punctuation = (
            words.pop().text if words[-1].text == "?" else self.choose([*".......!!?", "...", ""])
        )
        opening, closing = self.choose([("", "")] * 4 + [("«", "»"), ("—", "")])
        if not self.sample_bool(0.45 if opening else 0.04):
            return (
                create_punctuation(opening)
                + words
                + create_punctuation(final_punctuation)
                + create_punctuation(closing)
            )
        reporting_clause = self.dialogue_generator.generate_reporting_clause(root)
        if final_punctuation in ("!", "?"):
            # The exclamation or question mark replaces the reporting clause's comma.
            ending = (
                create_punctuation(final_punctuation)
                + create_punctuation(closing)
                + reporting_clause[1:]
            )
        else:
            ending = create_punctuation(closing) + reporting_clause
        return create_punctuation(opening) + words + ending + create_punctuation(".")

    def randomise_case(self, words: TreebankSentence) -> TreebankSentence:
        """Randomly upper-case a sentence like a title, or capitalise nouns: "le Roi"."""
        is_title = len(words) < 20 and self.sample_bool(0.035)
        for previous_word, word in pairwise(words):
            if word.pos == "NOUN" and previous_word.pos == "DET" and self.sample_bool(0.02):
                word.text = word.text.capitalize()
        for word in words:
            word.text = word.text.upper() if is_title else word.text
        return words
