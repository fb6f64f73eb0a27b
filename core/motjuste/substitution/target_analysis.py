"""Refine the tagger's reading of a target with the sense dictionary and the requested lemmas."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import chain

from motjuste.grammar.connectives import CONNECTIVE_CLASSES
from motjuste.grammar.lexemes import parse_lexeme
from motjuste.grammar.slot import Slot
from motjuste.lexicon.forms import Forms
from motjuste.lexicon.pronominal import split_reflexive_pronoun
from motjuste.lexicon.sense_dictionary import get_dictionary
from motjuste.substitution.expression_matcher import ExpressionMatch, split_expression
from motjuste.substitution.expressions import find_expressions
from motjuste.substitution.reading_corrections import find_corrected_reading, find_rejection_reason
from motjuste.tagging.features import get_bare_form
from motjuste.tagging.tagger import Tagger
from motjuste.tagging.target import Reading, Reason, SentenceToken, Target
from motjuste.text.edits import Span
from motjuste.text.letters import fold_word
from motjuste.text.words import iter_token_spans

_MAX_SELECTION_LENGTH = 200
_MIN_TRANSPARENT_SUBSTITUTE_COUNT = 2


def analyse_target(
    tagger: Tagger,
    forms: Forms,
    text: str,
    span: Span,
    lemma: str | None = None,
    pos: str | None = None,
    requested_lemmas: Sequence[str] = (),
    is_early_modern: bool = False,
) -> Target:
    """Analyse the word at `span`, or its expression; `lemma` and `pos` force a reading."""
    target = tagger.analyse(text, span, lemma, pos)
    word, matches = _find_covering_expressions(tagger, forms, text, span)
    replaceable_matches = [match for match in matches if match.is_replaceable]
    readings = [*target.readings, *(match.reading for match in replaceable_matches)]
    if lemma or pos:
        expression = _analyse_forced_expression(tagger, word, replaceable_matches, lemma, pos)
    else:
        expression = _analyse_expression(tagger, forms, word, matches, requested_lemmas)
    if expression:
        target = expression
    elif target.reason:
        target = _analyse_dictionary_only_word(tagger, target, is_early_modern)
    elif not (lemma or pos):
        if requested_lemmas:
            target = _select_requested_reading(tagger, forms, target, span, requested_lemmas)
        elif not is_early_modern and (reason := find_rejection_reason(target)):
            target = replace(target, reason=reason)
        elif reading := find_corrected_reading(forms, target):
            target = tagger.analyse(target.text, span, *reading)
    if not target.reason:
        readings.insert(0, Reading(target.word.lemma, target.word.pos))
    return replace(target, readings=tuple(dict.fromkeys(readings)))


def _find_covering_expressions(
    tagger: Tagger, forms: Forms, text: str, span: Span
) -> tuple[Target, list[ExpressionMatch]]:
    """Return the last word of `span`, and the expressions that contain all of `span`."""
    is_short = span.end - span.start <= _MAX_SELECTION_LENGTH
    selected_spans = list(iter_token_spans(text[slice(*span)])) if is_short else []
    words = [token for token in selected_spans if text[span.start + token.start].isalnum()]
    if len(words) < 2:
        word = tagger.analyse(text, span)
        return word, find_expressions(forms, word.tokens, word.index) if word.word.form else []
    word = tagger.analyse(text, Span(span.start + words[-1].start, span.start + words[-1].end))
    covering = []
    for match in find_expressions(forms, word.tokens, word.index) if word.word.form else ():
        # A verb's pronouns and auxiliary may be selected with it.
        outside = (token for token in word.tokens[: match.head.start] if token.end > span.start)
        if all(token.pos in ("PRON", "AUX", "DET") or token.lemma == "ne" for token in outside):
            covering.append(match)
    return word, covering


def _analyse_forced_expression(
    tagger: Tagger,
    word: Target,
    matches: Sequence[ExpressionMatch],
    lemma: str | None,
    pos: str | None,
) -> Target | None:
    """Analyse the first of `matches` that has `lemma` and `pos`, if there is one."""
    bare_lemma = split_reflexive_pronoun(fold_word(lemma or ""))[0].removeprefix("s'")
    for match in matches:
        if match.reading.lemma == bare_lemma and pos in (None, match.reading.pos):
            return tagger.reparse_expression(word, match.reading, match.head, match.tail)
    return None


def _analyse_expression(
    tagger: Tagger,
    forms: Forms,
    word: Target,
    matches: Sequence[ExpressionMatch],
    requested_lemmas: Sequence[str],
) -> Target | None:
    """Analyse the first of `matches` that fits the sentence, if there is one."""
    for match in matches:
        if not match.is_replaceable:
            if not requested_lemmas:
                return replace(word, reason=word.reason or Reason.NO_FITTING_SUBSTITUTE)
        elif _is_expression_intended(forms, word, match, requested_lemmas):
            expression = tagger.reparse_expression(word, match.reading, match.head, match.tail)
            if not _lacks_complement(forms, expression):
                return expression
    return None


def _is_expression_intended(
    forms: Forms, word: Target, match: ExpressionMatch, requested_lemmas: Sequence[str]
) -> bool:
    """Return whether a request on `word` applies to the whole expression."""
    if requested_lemmas:
        return any(parse_lexeme(forms, lemma, match.reading.pos) for lemma in requested_lemmas)
    # In "sans cesse" the noun can be replaced alone: "sans arrêt", "sans répit".
    dictionary, words = get_dictionary(), split_expression(match.reading.lemma)
    if len(words) != 2 or word.index != match.head[-1] or word.word.pos != "NOUN":
        return True
    noun_senses = dictionary.get_senses(word.word.lemma, "NOUN")
    if len(noun_senses) != 1:
        return True
    phrases = {f"{words[0]} {substitute.lemma}" for substitute in noun_senses[0].substitutes}
    transparent_count = sum(
        substitute.lemma in phrases
        for sense in dictionary.get_senses(*match.reading)
        for substitute in sense.substitutes
    )
    return transparent_count < _MIN_TRANSPARENT_SUBSTITUTE_COUNT


def _lacks_complement(forms: Forms, expression: Target) -> bool:
    """Return whether a preposition, or a verb with only a clitic, fits none of its senses.

    "Elle n'en veut pas d'autre" lacks the complement of "en vouloir".
    """
    word = expression.word
    clitic, verb, *rest = split_expression(word.lemma)
    # Unlike "s'en tirer" or "s'en faire", "s'en aller" has no literal reading.
    has_clitic = clitic in ("en", "y", "l'") and not rest and verb != "aller"
    needs_complement = word.pos == "ADP" or (word.pos == "VERB" and has_clitic)
    return needs_complement and Slot(expression, forms).fits_no_sense


def _analyse_dictionary_only_word(tagger: Tagger, target: Target, is_early_modern: bool) -> Target:
    """Analyse a connective or an obsolete word, which the tagger marks as irreplaceable."""
    dictionary, word = get_dictionary(), target.word
    if target.reason is Reason.GRAMMAR_WORD and word.pos in CONNECTIVE_CLASSES:
        if dictionary.get_senses(get_bare_form(word.form), word.pos):
            return _replace_word(target, word._replace(lemma=get_bare_form(word.form)))
    elif is_early_modern and (entries := dictionary.find_obsolete_words(word.form)):
        pos = max((entry.pos for entry in entries), key=word.pos.__eq__)
        reading = Reading(
            next(entry.lemma for entry in entries if entry.pos == pos), pos.replace("CONJ", "CCONJ")
        )
        analysed = tagger.reparse_expression(target, reading, range(target.index, target.index + 1))
        predicted_morph = analysed.word.morph
        morphs = (entry.morph for entry in entries if entry.pos == pos)
        morph = max(
            morphs, key=lambda entry_morph: sum(map(str.__eq__, entry_morph, predicted_morph))
        )
        morph = morph._replace(gender=morph.gender or predicted_morph.gender)
        return _replace_word(analysed, analysed.word._replace(morph=morph))
    return target


def _replace_word(target: Target, word: SentenceToken) -> Target:
    before, after = target.tokens[: target.index], target.tokens[target.index + 1 :]
    return replace(target, tokens=(*before, word, *after), reason=None)


def _select_requested_reading(
    tagger: Tagger, forms: Forms, target: Target, span: Span, requested_lemmas: Sequence[str]
) -> Target:
    """Analyse the first reading of `target` that one of `requested_lemmas` can replace.

    In "toute surprise", asking for "étonné" shows that the word is an adjective.
    """
    alternatives = (tagger.analyse(target.text, span, *reading) for reading in target.readings[1:])
    for alternative in chain([target], alternatives):
        if alternative.span == target.span and any(
            map(Slot(alternative, forms).form, requested_lemmas)
        ):
            return alternative
    return target
