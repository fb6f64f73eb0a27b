"""Propose spellings by analogy with decisions: "beaus" → "beaux" gives "chevaus" → "chevaux"."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from motjuste.lexicon.forms import get_lexicon
from motjuste.normalisation.keys import restore_formatting
from motjuste.review.forms import get_form_key
from motjuste.review.word import AnalogicalSpelling, ReviewWord
from motjuste.text.diff import create_minimal_edit

_MAX_EDIT_LENGTH = 3
# One character of context on each side of the edit.
_MAX_PATTERN_LENGTH = _MAX_EDIT_LENGTH + 2
# Almost any edit of a shorter word gives a known word.
_MIN_SOURCE_LENGTH = 4
_WORD_EDGE = "#"
# Below this confidence, an analogy also replaces a proposal that is a known word.
_WEAK_CONFIDENCE = 0.5


class _Example(NamedTuple):
    """A decided form, its proposal and its decided spelling, all as form keys."""

    form: str
    proposal: str
    spelling: str


class _Rule(NamedTuple):
    """A rewriting of `pattern` as `replacement`. Both may hold a word edge: "us#" as "ux#"."""

    pattern: str
    replacement: str


class AnalogyProposer:
    """Keep the `analogy` of each doubtful word in step with the decisions on all `words`.

    An analogy applies the edit of a decision, with one letter of context on each side, and must
    turn an unknown word into a known one. It depends only on the current decisions, so undoing or
    resuming a review restores it.
    """

    def __init__(self, words: Iterable[ReviewWord]) -> None:
        self._lexicon = get_lexicon()
        self._example_by_word: dict[ReviewWord, _Example] = {}
        self._word_count_by_example: dict[_Example, int] = defaultdict(int)
        self._examples_by_form: dict[str, set[_Example]] = defaultdict(set)
        self._examples_by_pattern: dict[str, set[tuple[_Rule, _Example]]] = defaultdict(set)
        self._doubtful_words_by_form: dict[str, list[ReviewWord]] = defaultdict(list)
        self._forms_by_source: dict[str, set[str]] = defaultdict(set)
        decided_words = []
        for word in words:
            if word.decision:
                decided_words.append(word)
            if not word.is_certain and word.reading is None:
                form = get_form_key(word.original)
                self._doubtful_words_by_form[form].append(word)
                for source in self._list_sources(word):
                    self._forms_by_source[source].add(form)
        self._update_examples(decided_words)
        if decided_words:
            self._update_forms(self._doubtful_words_by_form)

    def update_analogies(self, words: Iterable[ReviewWord]) -> None:
        """Take into account that the decisions on `words` were made, changed or undone."""
        examples = self._update_examples(words)
        forms = {example.form for example in examples}
        for pattern in {rule.pattern for example in examples for rule in _extract_rules(example)}:
            for source in (source for source in self._forms_by_source if pattern in source):
                forms |= self._forms_by_source[source]
        self._update_forms(forms)

    def _update_examples(self, words: Iterable[ReviewWord]) -> set[_Example]:
        """Index the decisions on `words`, and return the examples that were added or removed."""
        examples = set()
        for word in words:
            if example := self._example_by_word.pop(word, None):
                self._word_count_by_example[example] -= 1
                examples.add(example)
            if word.decision:
                example = _create_example(word.original, word.proposal, word.decision.spelling)
                self._example_by_word[word] = example
                self._word_count_by_example[example] += 1
                examples.add(example)
        for example in examples:
            update = set.add if self._word_count_by_example[example] else set.discard
            update(self._examples_by_form[example.form], example)
            for rule in _extract_rules(example):
                update(self._examples_by_pattern[rule.pattern], (rule, example))
        return examples

    def _update_forms(self, forms: Iterable[str]) -> None:
        for form in forms:
            analogies: dict[tuple[object, ...], AnalogicalSpelling | None] = {}
            for word in self._doubtful_words_by_form.get(form, ()):
                key = word.original, word.proposal, word.alternatives, _is_weak(word)
                if key not in analogies:
                    analogies[key] = self._find_analogy(word)
                word.analogy = analogies[key]

    def _list_sources(self, word: ReviewWord) -> list[str]:
        """Return the unknown spellings of `word` that a rule may rewrite, with word edges."""
        if get_form_key(word.proposal) in self._lexicon and not _is_weak(word):
            return []
        keys = map(get_form_key, (word.proposal, *word.alternatives, word.original))
        return [
            _add_edges(key)
            for key in keys
            if len(key) >= _MIN_SOURCE_LENGTH and key.isalpha() and key not in self._lexicon
        ]

    def _find_analogy(self, word: ReviewWord) -> AnalogicalSpelling | None:
        decided = {e.spelling for e in self._examples_by_form[get_form_key(word.original)]}
        candidates = [
            (self._lexicon.get_zipf(spelling), spelling, example.form)
            for source in self._list_sources(word)
            for spelling, example in self._apply_rules(source)
            # A decision on the same form outranks an analogy with another form.
            if spelling in self._lexicon and (not decided or spelling in decided)
        ]
        if not candidates:
            return None
        _, spelling, example_form = max(candidates)
        if spelling == get_form_key(word.proposal):
            return None
        return AnalogicalSpelling(restore_formatting(word.original, spelling), example_form)

    def _apply_rules(self, source: str) -> Iterator[tuple[str, _Example]]:
        for start in range(len(source)):
            for end in range(start + 2, min(start + _MAX_PATTERN_LENGTH, len(source)) + 1):
                for rule, example in self._examples_by_pattern.get(source[start:end], ()):
                    result = source[:start] + rule.replacement + source[end:]
                    yield result.strip(_WORD_EDGE), example


def _is_weak(word: ReviewWord) -> bool:
    return word.confidence < _WEAK_CONFIDENCE


def _add_edges(key: str) -> str:
    return f"{_WORD_EDGE}{key}{_WORD_EDGE}"


@lru_cache(maxsize=1000)
def _create_example(original: str, proposal: str, spelling: str) -> _Example:
    return _Example(*map(get_form_key, (original, proposal, spelling)))


def _extract_rules(example: _Example) -> Iterator[_Rule]:
    """Yield the short edits that lead to the spelling from the form, and from its proposal."""
    if not example.spelling.isalpha() or example.spelling == example.form:
        return
    for key in {example.form, example.proposal} - {example.spelling}:
        source = _add_edges(key)
        edit = create_minimal_edit(1, key, example.spelling)
        if key.isalpha() and max(edit.end - edit.start, len(edit.text)) <= _MAX_EDIT_LENGTH:
            left, right = source[edit.start - 1], source[edit.end]
            yield _Rule(source[edit.start - 1 : edit.end + 1], left + edit.text + right)
