"""Analyse the word or expression under a span of text, in the context of its sentence."""

import re
from collections.abc import Sequence

from motjuste.lexicon.forms import Forms, Morph
from motjuste.tagging import expressions
from motjuste.tagging.disambiguation import ParsedWord
from motjuste.tagging.features import get_bare_form
from motjuste.tagging.parser import SentenceParser
from motjuste.tagging.rules.tenses import score_past_narration
from motjuste.tagging.sentences import find_sentence_tokens
from motjuste.tagging.target import OPEN_CLASSES, Reading, Reason, SentenceToken, Target
from motjuste.text.edits import Span
from motjuste.text.letters import fold_word
from motjuste.text.words import find_word_at

FUNCTION_ADVERBS = {"ne", "pas", "que", "y", "en", "ci", "où"}
_MAX_SELECTION_LENGTH = 200
_REASON_BY_POS = {"PROPN": Reason.NAME, "NUM": Reason.NUMBER}
_PLACEHOLDER_BY_POS = {"ADV": "ainsi", "ADP": "pour", "SCONJ": "quand", "CCONJ": "mais"}
_REFLEXIVE = re.compile("^s(?:e |')")
_NUMERAL = re.compile(r"\d.*|(?=[xvi]{2})x{0,3}(?:i[xv]|v?i{0,3})e?(?<!vie)")


class Tagger:
    """Identify and parse the target of a substitution request."""

    def __init__(self, forms: Forms) -> None:
        self._forms = forms
        self._parser = SentenceParser(forms)

    def analyse(
        self, text: str, span: Span, lemma: str | None = None, pos: str | None = None
    ) -> Target:
        """Return the word or words under `span` as a target; `lemma` and `pos` force a reading."""
        if span.start == span.end:
            span = find_word_at(text, span.start) or span
        if span.end - span.start > _MAX_SELECTION_LENGTH:
            return _build_empty_target(text, span, Reason.TOO_LONG)
        letter_offsets = [offset for offset in range(*span) if text[offset].isalnum()]
        trimmed_span = Span(letter_offsets[0], letter_offsets[-1] + 1) if letter_offsets else span
        spans = find_sentence_tokens(text, trimmed_span)
        written_forms = tuple(text[start:end] for start, end in spans)
        selected_indices = [
            index
            for index, (start, end) in enumerate(spans)
            if start < trimmed_span.end
            and trimmed_span.start < end
            and any(map(str.isalnum, written_forms[index]))
        ]
        if not selected_indices:
            return _build_empty_target(text, span, Reason.NOT_A_WORD)
        has_punctuation = len(selected_indices) <= selected_indices[-1] - selected_indices[0]
        if has_punctuation or len(selected_indices) > expressions.MAX_EXPRESSION_WORD_COUNT:
            return _build_empty_target(text, span, Reason.TOO_LONG)
        past_narration_score = score_past_narration(
            self._forms, text, Span(spans[0].start, spans[-1].end)
        )
        words = self._parser.parse_sentence(written_forms, past_narration_score)
        selected_words = expressions.trim_selection(
            self._forms, words[selected_indices[0] : selected_indices[-1] + 1]
        )

        words_by_reading = self._collect_readings(words, selected_words)
        word = selected_words[0]
        if len(selected_words) == 1 and (word.pos, word.relation) == ("AUX", "cop"):
            # The treebanks call it an auxiliary, but "il était seul" can become "il restait seul".
            pos = pos or "VERB"
        reading = _select_requested_reading(
            words_by_reading, selected_words, fold_word(lemma or "").strip(), pos
        )
        if len(selected_words) == 1 and reading in (None, (word.lemma, word.pos)):
            reason = (
                None if reading in words_by_reading else self._get_rejection_reason(word, words)
            )
            return Target(
                text, _build_tokens(spans, words), word.index, tuple(words_by_reading), reason
            )

        reading = reading or expressions.select_expression_reading(self._forms, selected_words)
        selected_words = words_by_reading.get(reading, selected_words)
        tokens = self._reparse_with_reading(
            reading, selected_words, written_forms, spans, past_narration_score
        )
        index = selected_words[0].index
        if reading.pos not in OPEN_CLASSES:
            return Target(
                text,
                tokens,
                index,
                tuple(words_by_reading),
                _REASON_BY_POS.get(reading.pos, Reason.GRAMMAR_WORD),
            )
        chosen_reading = Reading(tokens[index].lemma, reading.pos)
        return Target(
            text, tokens, index, tuple(dict.fromkeys((chosen_reading, *words_by_reading)))
        )

    def reparse_expression(
        self, target: Target, reading: Reading, head: range, tail: range = range(0)
    ) -> Target:
        """Parse the sentence of `target` again, with the tokens of `head` as one word.

        `tail` holds the rest of a verbal expression that adverbs split; it becomes one adverb.
        """
        text, old_tokens = target.text, target.tokens
        spans = [Span(token.start, token.end) for token in old_tokens]
        written_forms = [text[start:end] for start, end in spans]
        forms = [token.form for token in old_tokens]
        for part, placeholder in (
            (tail, "ainsi"),
            (head, _choose_placeholder(reading, old_tokens, head)),
        ):
            if part:
                merged = slice(part.start, part.stop)
                spans[merged] = [Span(spans[part[0]].start, spans[part[-1]].end)]
                forms[merged] = [expressions.join_forms(forms[merged])]
                written_forms[merged] = [placeholder]
        past_narration_score = score_past_narration(self._forms, text, target.sentence)
        words = self._parser.parse_sentence(
            tuple(written_forms), past_narration_score, (head.start, reading)
        )
        tokens = list(_build_tokens(spans, words))
        tail_index = tail.start - len(head) + 1 if tail else None
        for index in {head.start, tail_index or head.start}:
            tokens[index] = tokens[index]._replace(form=forms[index])
        morph = _find_expression_verb(old_tokens, head).morph
        if reading.pos == "VERB" and (len(head) > 1 or tail) and morph.tense:
            # Without its other words, the verb's tense and mood may be misread.
            tokens[head.start] = tokens[head.start]._replace(morph=morph)
        return Target(text, tuple(tokens), head.start, (reading,), None, tail_index)

    def _reparse_with_reading(
        self,
        reading: Reading,
        selected_words: list[ParsedWord],
        written_forms: tuple[str, ...],
        spans: list[Span],
        past_narration_score: int,
    ) -> tuple[SentenceToken, ...]:
        """Parse the sentence again, with the selection replaced by one word that has `reading`."""
        first, last = selected_words[0].index, selected_words[-1].index
        is_adverbial = reading.pos == "ADV" and first < last
        placeholder = (
            "ainsi"
            if is_adverbial
            else written_forms[expressions.find_expression_head(selected_words).index]
        )
        written_forms = (*written_forms[:first], placeholder, *written_forms[last + 1 :])
        spans = [*spans[:first], Span(spans[first].start, spans[last].end), *spans[last + 1 :]]
        tokens = _build_tokens(
            spans,
            self._parser.parse_sentence(written_forms, past_narration_score, (first, reading)),
        )
        target = tokens[first]._replace(
            form=expressions.join_forms([word.form for word in selected_words])
        )
        return (*tokens[:first], target, *tokens[first + 1 :])

    def _collect_readings(
        self, words: list[ParsedWord], selected_words: list[ParsedWord]
    ) -> dict[Reading, list[ParsedWord]]:
        """Map each open-class reading, most probable first, to the words that it covers."""
        word = selected_words[0]
        if len(selected_words) > 1:
            selection_readings = [
                expressions.select_expression_reading(self._forms, selected_words)
            ]
            selection_readings += expressions.look_up_readings(self._forms, selected_words)
        else:
            selection_readings = [
                Reading(word.lemma, word.pos),
                *(Reading(e.lemma, e.pos) for e in word.entries),
            ]
        words_by_reading = {
            reading: selected_words for reading in selection_readings if reading.pos in OPEN_CLASSES
        }
        for reading, index_range in expressions.find_enclosing_expressions(
            self._forms, words, word.index
        ):
            if selected_words[-1].index in index_range:
                words_by_reading.setdefault(reading, words[index_range.start : index_range.stop])
        return words_by_reading

    def _get_rejection_reason(self, word: ParsedWord, words: list[ParsedWord]) -> Reason | None:
        """Return why `word` can have no substitutes, or None if it can have some."""
        if _NUMERAL.fullmatch(word.form):
            return Reason.NUMBER
        if word.pos in _REASON_BY_POS:
            return _REASON_BY_POS[word.pos]
        if not self._parser.feature_extractor.get_entries(word.form) and word.pos in (
            *OPEN_CLASSES,
            "X",
            "SYM",
        ):
            return Reason.UNKNOWN
        return Reason.GRAMMAR_WORD if _is_function_word(word, words) else None


def _find_expression_verb(tokens: Sequence[SentenceToken], head: range) -> SentenceToken:
    """Return the inflected verb of an expression: "fit" in "fit venir", "aimé" in "mieux aimé"."""
    return next((tokens[i] for i in head if tokens[i].pos != "ADV"), tokens[head.start])


def _choose_placeholder(reading: Reading, tokens: Sequence[SentenceToken], head: range) -> str:
    """Return a single word with the same syntactic role as the expression."""
    if reading.pos in _PLACEHOLDER_BY_POS:
        return _PLACEHOLDER_BY_POS[reading.pos]
    if reading.pos == "VERB":
        return _find_expression_verb(tokens, head).form
    candidates = (tokens[index] for index in head)
    if reading.pos == "ADJ" and tokens[head.start].pos != "ADJ" and len(head) > 1:
        return "calme"
    return next(
        (token for token in candidates if token.pos == reading.pos), tokens[head.start]
    ).form


def _is_function_word(word: ParsedWord, words: list[ParsedWord]) -> bool:
    """Return whether `word` is a function word.

    This includes "tout le jour" and "ne ... plus", which the treebanks tag with open classes.
    """
    if word.pos != "ADV":
        return word.pos not in OPEN_CLASSES or (word.pos, word.lemma) == ("ADJ", "tout")
    is_negation = word.form == "plus" and any(
        get_bare_form(other.form) == "ne" and other.head == word.head for other in words
    )
    return is_negation or get_bare_form(word.form) in FUNCTION_ADVERBS or word.form[0] == "-"


def _select_requested_reading(
    words_by_reading: dict[Reading, list[ParsedWord]],
    selected_words: list[ParsedWord],
    lemma: str,
    pos: str | None,
) -> Reading | None:
    """Return the reading that matches `lemma` and `pos`, or None if neither is given."""
    if not lemma and not pos:
        return None
    if pos in (None, "VERB"):
        lemma = _REFLEXIVE.sub("", lemma)
    for reading in words_by_reading:
        # A part of speech alone does not widen "coup" to "tout à coup".
        is_match = lemma == reading.lemma if lemma else words_by_reading[reading] is selected_words
        if is_match and pos in (None, reading.pos):
            return reading
    if len(selected_words) > 1:
        lemma = lemma or expressions.join_forms([word.form for word in selected_words])
    return Reading(lemma, pos or next((reading.pos for reading in words_by_reading), "NOUN"))


def _build_tokens(spans: list[Span], words: list[ParsedWord]) -> tuple[SentenceToken, ...]:
    return tuple(
        SentenceToken(*span, word.form, word.lemma, word.pos, word.morph, word.head, word.relation)
        for span, word in zip(spans, words, strict=True)
    )


def _build_empty_target(text: str, span: Span, reason: Reason) -> Target:
    return Target(text, (SentenceToken(*span, "", "", "X", Morph(), 0, "root"),), 0, (), reason)
