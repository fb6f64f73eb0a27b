"""Parse a sentence: run the network, rank the lexicon's readings, then apply the rules."""

import os
import re
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache
from typing import TypeVar, cast

import numpy as np
import torch
from spacy.tokens import Doc

from motjuste.lexicon.forms import Forms, Tense
from motjuste.tagging.disambiguation import ParsedWord, get_forced_entries, rank_entries
from motjuste.tagging.features import WordFeatureExtractor
from motjuste.tagging.pipeline import (
    SYNTAX_COMPONENT_NAME,
    SentenceParse,
    SyntaxComponent,
    load_pipeline,
)
from motjuste.tagging.rules.adjectives import (
    disambiguate_adverb,
    disambiguate_participle,
    disambiguate_predicative,
    find_mistagged_noun,
    find_mistagged_verb,
)
from motjuste.tagging.rules.agreement import resolve_agreement
from motjuste.tagging.rules.verbs import disambiguate_speech_tag, disambiguate_verb
from motjuste.tagging.target import Reading
from motjuste.tagging.tree import DependencyTree
from motjuste.text.letters import fold_word

# After these, any capitalised word is a name: "Mme Rose", "M. Petit".
_HONORIFIC = re.compile(r"\b(?:MM? \.|Mme|Mlle|Mgr|Dr|[Mm](?:onsieur|adame|ademoiselle))$")
_Result = TypeVar("_Result")
_ForcedReading = tuple[int, Reading] | None


def _create_single_core_executor() -> ThreadPoolExecutor:
    """Create an executor whose one thread runs torch on a single core.

    On two cores, each step of the LSTM would wait for the core that the encoder is using.
    """
    executor = ThreadPoolExecutor(1, "tagger")
    # torch keeps a thread count per thread, initialised on first use from the last value set.
    thread_count = executor.submit(torch.get_num_threads).result()
    executor.submit(torch.set_num_threads, 1).result()
    torch.set_num_threads(thread_count)
    return executor


def _restore_initial_accent(written_forms: Sequence[str]) -> list[str]:
    """Replace an initial "A" with "À" in "A demain", but not in "A-t-il"."""
    texts, first_word_index = list(written_forms), _find_first_word_index(written_forms)
    if texts[first_word_index] == "A" and not fold_word(
        "".join(texts[first_word_index + 1 :])
    ).startswith("-"):
        texts[first_word_index] = "À"
    return texts


def _find_first_word_index(texts: Sequence[str]) -> int:
    return next((index for index, text in enumerate(texts) if text[0].isalnum()), 0)


class SentenceParser:
    """Assign a lemma, a part of speech, a morphology and a head to each word of a sentence."""

    def __init__(self, forms: Forms) -> None:
        self._nlp = load_pipeline()
        self.syntax = cast(SyntaxComponent, self._nlp.get_pipe(SYNTAX_COMPONENT_NAME))
        # Shared, so that a new word is looked up once.
        self.feature_extractor = self.syntax.feature_extractor = WordFeatureExtractor(forms)
        # A single thread also serialises access to spaCy's vocabulary, which grows with every new
        # word.
        self._executor = _create_single_core_executor()
        self._process_id = os.getpid()
        self.parse_sentence = lru_cache(maxsize=256)(self._parse_uncached)

    def run_on_single_core(self, function: Callable[..., _Result], *arguments: object) -> _Result:
        """Call `function` in the parser's thread and return its result."""
        if self._process_id != os.getpid():
            # A forked child inherits the executor without its thread.
            self._executor, self._process_id = _create_single_core_executor(), os.getpid()
        return self._executor.submit(function, *arguments).result()

    def parse_sentences(self, sentences: Sequence[tuple[str, ...]]) -> list[list[ParsedWord]]:
        """Parse `sentences` in batches, without caching the results."""
        accented_sentences = list(map(_restore_initial_accent, sentences))
        parses = self.run_on_single_core(self.syntax.parse_sentences, accented_sentences)
        return [
            self._apply_rules(written_forms, self._build_words(words, parsed))
            for written_forms, words, parsed in zip(
                sentences, accented_sentences, parses, strict=True
            )
        ]

    def _run_pipeline(
        self, written_forms: tuple[str, ...], forced_reading: _ForcedReading
    ) -> list[ParsedWord]:
        texts = _restore_initial_accent(written_forms)
        doc = Doc(self._nlp.vocab, texts)
        if forced_reading:
            doc[forced_reading[0]].pos_ = forced_reading[1].pos
        doc = self._nlp(doc)
        heads, relations = [token.head.i for token in doc], [token.dep_ for token in doc]
        return self._build_words(
            texts, SentenceParse(heads, relations, np.asarray(doc.tensor)), forced_reading
        )

    def _build_words(
        self, texts: list[str], parsed: SentenceParse, forced_reading: _ForcedReading = None
    ) -> list[ParsedWord]:
        first_word_index = _find_first_word_index(texts)
        words = []
        rows = zip(texts, parsed.tag_scores.tolist(), parsed.heads, parsed.relations, strict=True)
        for index, (text, tag_scores, head, relation) in enumerate(rows):
            entries = rank_entries(
                self.feature_extractor, text, tag_scores, relation, index == first_word_index
            )
            form = self.feature_extractor.get_lexicon_spelling(text)
            word = ParsedWord(index, form, entries, tag_scores, head, relation)
            if forced_reading and forced_reading[0] == index:
                word.entries = get_forced_entries(word, forced_reading[1])
            elif text.istitle() and _HONORIFIC.search(" ".join(texts[max(0, index - 2) : index])):
                word.entries = get_forced_entries(word, Reading("", "PROPN"))
            word.set_reading(word.entries[0])
            words.append(word)
        return words

    def _parse_uncached(
        self,
        written_forms: tuple[str, ...],
        past_narration_score: int = 0,
        forced_reading: _ForcedReading = None,
    ) -> list[ParsedWord]:
        """Parse one sentence; `parse_sentence` is the cached version.

        `past_narration_score` comes from `score_past_narration`. `forced_reading` is the index of
        a word and the reading imposed on it.
        """
        words = self.run_on_single_core(self._run_pipeline, written_forms, forced_reading)
        return self._apply_rules(written_forms, words, past_narration_score, forced_reading)

    def _apply_rules(
        self,
        written_forms: tuple[str, ...],
        words: list[ParsedWord],
        past_narration_score: int = 0,
        forced_reading: _ForcedReading = None,
    ) -> list[ParsedWord]:
        """Correct `words` by rule, parsing again if the network missed a noun or a verb."""
        if not forced_reading and (noun := find_mistagged_noun(words)):
            return self._parse_uncached(
                written_forms, past_narration_score, (noun.index, Reading("", "NOUN"))
            )
        if not forced_reading and (verb := find_mistagged_verb(words, self.feature_extractor)):
            return self._parse_uncached(
                written_forms, past_narration_score, (verb.index, Reading("", "VERB"))
            )
        tree = DependencyTree(words)
        for word in words:
            disambiguate_predicative(tree, word)
            disambiguate_speech_tag(tree, word)
            if word.pos in ("VERB", "AUX") and word.morph.person:
                disambiguate_verb(tree, word, past_narration_score, self.feature_extractor.forms)
        for word in words:
            if word.pos == "VERB" and word.morph.tense == Tense.PAST_PARTICIPLE:
                disambiguate_participle(tree, word, self.feature_extractor.forms)
            elif word.pos == "ADJ":
                disambiguate_adverb(tree, word)
        resolve_agreement(tree)
        return words
