"""Check dictionary entries against the format and the lexicon."""

import re
from collections import defaultdict
from collections.abc import Iterator

from antonyms import read_antonym_pairs
from motjuste.grammar.lexemes import parse_lexeme
from motjuste.lexicon.forms import Forms
from motjuste.lexicon.pronominal import split_reflexive_pronoun
from motjuste.lexicon.sense_format import (
    ComplementCategory,
    Sense,
    SenseFormatError,
    SenseSubstitute,
    parse_sense,
)
from motjuste.text.letters import fold_word
from sense_dictionary.source import DictionarySource, SourceEntry

MAX_SUBSTITUTE_COUNT = 10
MAX_GLOSS_WORD_COUNT = 8
MIN_CUE_COUNT = 3
_MARKERS_BY_POS = {"VERB": "il se ne", "NOUN": "m f pl", "ADJ": "N", "ADV": "ne", "CONJ": "ne"}
# The lexicon lists these only inside expressions, or not at all.
_BOUND_WORDS = {"au", "aux", "du", "des", "quant", "parce", "tandis", "afin", "aujourd'", "hui"}
_WORD_PATTERN = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*'?")
_BRACKETED_TEXT_PATTERN = re.compile(r"\[([^][]+)\]")
# Obsolete words are not in the lexicon, so their forms are matched by this many initial letters.
_STEM_LENGTH = 2


class DictionaryValidator:
    """Report the errors in the entries of a `DictionarySource`."""

    def __init__(self, source: DictionarySource) -> None:
        self._source, self._forms = source, Forms()
        self._antonyms: defaultdict[tuple[str, str], set[str]] = defaultdict(set)
        for first, second in read_antonym_pairs(self._forms):
            self._antonyms[first].add(second[0])
            self._antonyms[second].add(first[0])

    def find_errors(self) -> Iterator[str]:
        """Yield one message for each error, prefixed with the entry's location and headword."""
        for entry in self._source.entries:
            for message in self._check_entry(entry):
                yield f"{entry.location} {entry.headword} {entry.pos}: {message}"

    def _check_entry(self, entry: SourceEntry) -> Iterator[str]:
        if not entry.sense_lines:
            yield "no sense"
        antonyms = {*entry.antonyms, *self._antonyms[entry.headword, entry.pos]}
        for sense_number, line in enumerate(entry.sense_lines, 1):
            try:
                messages = list(self._check_sense(entry, parse_sense(line, entry.pos), antonyms))
            except SenseFormatError as error:
                messages = [str(error)]
            yield from (f"sense {sense_number}: {message}" for message in messages)

    def _check_sense(self, entry: SourceEntry, sense: Sense, antonyms: set[str]) -> Iterator[str]:
        allowed_markers = set(_MARKERS_BY_POS.get(entry.pos, "").split())
        for construction in sense.constructions:
            if invalid_markers := construction.markers - allowed_markers:
                yield f"invalid markers {sorted(invalid_markers)} for {entry.pos}"
        if not 0 < len(sense.gloss.split()) <= MAX_GLOSS_WORD_COUNT:
            yield f"the gloss must have 1 to {MAX_GLOSS_WORD_COUNT} words"
        if len(sense.substitutes) > MAX_SUBSTITUTE_COUNT:
            yield f"more than {MAX_SUBSTITUTE_COUNT} substitutes"
        if len(entry.sense_lines) > 1 and len(sense.cues) < MIN_CUE_COUNT:
            yield f"fewer than {MIN_CUE_COUNT} cues"
        if not self._contains_headword(sense.example, entry.headword):
            yield f"the example has no bracketed form of the headword: {sense.example!r}"
        if len(set(sense.substitutes)) < len(sense.substitutes):
            yield "a substitute is repeated"
        for substitute in sense.substitutes:
            if message := self._check_substitute(entry, substitute, antonyms):
                yield f"{substitute.lemma!r} {message}"

    def _check_substitute(
        self, entry: SourceEntry, substitute: SenseSubstitute, antonyms: set[str]
    ) -> str | None:
        lemma, pos = fold_word(substitute.lemma), entry.pos
        bare_lemma = split_reflexive_pronoun(lemma)[0]
        if bare_lemma == split_reflexive_pronoun(fold_word(entry.headword))[0]:
            return "is the headword"
        if lemma in antonyms:
            return "is an antonym"
        if any(
            c.preposition and c.category == ComplementCategory.QUOTATION
            for c in substitute.complements
        ):
            return "has a preposition before CIT"
        words = _WORD_PATTERN.findall(lemma)
        added_words = {word for word, _ in self._source.additions} | _BOUND_WORDS
        if (bare_lemma, pos) in self._source.additions:
            return None
        if len(words) > 1 and lemma not in self._forms:
            parts = (part for w in words if w not in self._forms for part in w.split("-"))
            unknown_words = [p for p in parts if p not in self._forms and p not in added_words]
            if unknown_words:
                return f"contains {unknown_words[0]!r}, which is not in the lexicon"
        if pos in ("ADP", "CONJ"):
            return None if len(words) > 1 or lemma in self._forms else "is not in the lexicon"
        parsed_lexeme = parse_lexeme(self._forms, lemma, pos)
        if parsed_lexeme is None:
            is_invariable_phrase = pos in ("ADV", "ADJ") and len(words) > 1
            has_added_head = bool(words) and (words[0], pos) in self._source.additions
            return None if is_invariable_phrase or has_added_head else f"is not a known {pos}"
        if pos == "VERB" and parsed_lexeme.head not in words:
            return "is not an infinitive"
        return None

    def _contains_headword(self, example: str, headword: str) -> bool:
        marked_text = fold_word(" ".join(_BRACKETED_TEXT_PATTERN.findall(example)))
        marked_words = set(re.findall(r"\w+", marked_text)) | set(
            _WORD_PATTERN.findall(marked_text)
        )
        lemmas = {entry.lemma for word in marked_words for entry in self._forms.get_readings(word)}
        return any(
            word in lemmas
            or any(form[:_STEM_LENGTH] == word[:_STEM_LENGTH] for form in marked_words)
            for word in _WORD_PATTERN.findall(fold_word(headword))
        )
