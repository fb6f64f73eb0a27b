"""Match patterns of neighbouring words that restrict the substitutes of a target.

A pattern is a word class in brackets with its context, and ";" separates patterns:

    demain/hier [matin soir | midi]; [idée envie] ADJ* de INF

- The words before "|" match a target by form or by lemma. The words after it are only substitutes.
- A context element is a word, a lemma or a tag, and "/" joins alternatives. The tags are those of
  Universal Dependencies, with INF, FINITE, PARTICIPLE, QUE (the conjunction) and START (a
  sentence boundary).
- "*" after an element matches it any number of times, and "!" before it matches any other token.
"""

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from motjuste.grammar.sentence import TargetSentence
from motjuste.grammar.word_classes import extract_preposition
from motjuste.lexicon.forms import FINITE_TENSES, Tense
from motjuste.text.words import parse_word_set

_TAG_BY_TENSE: dict[str, str] = {
    Tense.INFINITIVE: "INF",
    Tense.PAST_PARTICIPLE: "PARTICIPLE",
    **dict.fromkeys(FINITE_TENSES, "FINITE"),
}
_BOUNDARY_MARKS = parse_word_set(". ! ? … ... : — – - --")


class _Element(NamedTuple):
    labels: frozenset[str]
    is_negated: bool
    is_repeated: bool


class _Pattern(NamedTuple):
    """A word class and its context. Both contexts start with the element next to the target."""

    substitutes: frozenset[str]
    left_context: tuple[_Element, ...]
    right_context: tuple[_Element, ...]


def _parse_context(text: str) -> tuple[_Element, ...]:
    return tuple(
        _Element(
            parse_word_set(item.removeprefix("!").removesuffix("*").replace("/", " ")),
            is_negated=item.startswith("!"),
            is_repeated=item.endswith("*"),
        )
        for item in text.split()
    )


def _get_labels(sentence: TargetSentence, index: int) -> set[str]:
    """Return the words and tags that match token `index`, which may be outside the sentence."""
    if not 0 <= index < sentence.length:
        return {"PUNCT", "START"}
    word, pos = sentence.words[index], sentence.pos[index]
    if word in _BOUNDARY_MARKS:
        tag = "START"
    elif (word, pos) == ("que", "SCONJ"):
        tag = "QUE"
    else:
        tag = _TAG_BY_TENSE.get(sentence.get_tense(index), pos)
    return {word, extract_preposition(word), sentence.tokens[index].lemma, pos, tag}


def _matches_context(
    sentence: TargetSentence, context: tuple[_Element, ...], index: int, step: int
) -> bool:
    """Return whether `context` matches the tokens from `index`, in direction `step` (-1 or 1)."""
    if not context:
        return True
    element = context[0]
    is_match = element.labels.isdisjoint(_get_labels(sentence, index)) == element.is_negated
    if not element.is_repeated:
        return is_match and _matches_context(sentence, context[1:], index + step, step)
    return _matches_context(sentence, context[1:], index, step) or (
        is_match
        and 0 <= index < sentence.length
        and _matches_context(sentence, context, index + step, step)
    )


class PatternTable:
    """The patterns of `sources`, indexed by word. They are parsed on first use."""

    def __init__(self, *sources: str) -> None:
        self._sources = sources

    @cached_property
    def _patterns_by_word(self) -> dict[str, list[_Pattern]]:
        patterns_by_word: dict[str, list[_Pattern]] = {}
        for text in (text for source in self._sources for text in source.split(";")):
            left_text, rest = text.split("[")
            word_class, right_text = rest.split("]")
            pattern = _Pattern(
                parse_word_set(word_class.replace("|", " ")),
                _parse_context(left_text)[::-1],
                _parse_context(right_text),
            )
            for word in parse_word_set(word_class.partition("|")[0]):
                patterns_by_word.setdefault(word, []).append(pattern)
        return patterns_by_word

    def __contains__(self, word: str) -> bool:
        """Return whether `word` has a pattern."""
        return word in self._patterns_by_word

    def _find_matches(self, sentence: TargetSentence, word: str) -> Iterator[_Pattern]:
        index = sentence.target_index
        return (
            pattern
            for pattern in self._patterns_by_word.get(word, ())
            if _matches_context(sentence, pattern.left_context, index - 1, -1)
            and _matches_context(sentence, pattern.right_context, index + 1, 1)
        )

    def has_match(self, sentence: TargetSentence, word: str) -> bool:
        """Return whether a pattern of `word` matches the context of the target."""
        return word in self and any(self._find_matches(sentence, word))

    def find_substitutes(self, sentence: TargetSentence) -> frozenset[str] | None:
        """Return the words of the target's longest matching patterns, or None if none matches."""
        token = sentence.tokens[sentence.target_index]
        substitutes_by_length: dict[int, frozenset[str]] = {}
        for word in {token.form, token.lemma}:
            for substitutes, *contexts in self._find_matches(sentence, word):
                length = sum(map(len, contexts))
                substitutes_by_length[length] = substitutes.union(
                    substitutes_by_length.get(length, ())
                )
        return substitutes_by_length[max(substitutes_by_length)] if substitutes_by_length else None
