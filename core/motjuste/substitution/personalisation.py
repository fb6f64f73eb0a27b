"""Adjust a ranking to the user's vocabulary and the nearby text. The result is never cached."""

from collections.abc import Sequence
from dataclasses import replace

from motjuste.lexicon.pronominal import split_reflexive_pronoun
from motjuste.proofreading.service import extract_lemmas
from motjuste.proofreading.vocabulary import SubstituteOverrides
from motjuste.storage.ranking import RankedLemma
from motjuste.substitution.expression_matcher import split_expression
from motjuste.substitution.results import RankedSense, Substitute
from motjuste.substitution.target_context import TargetContext
from motjuste.tagging.target import Reading, Reason
from motjuste.text.letters import fold_word


def personalise_substitutes(
    target_context: TargetContext, rows: Sequence[RankedLemma], senses: Sequence[RankedSense]
) -> tuple[Substitute, ...]:
    """Return the substitutes, with the user's own first and those that cause a repetition last."""
    request, word = target_context.request, target_context.target.word
    is_fixed = request.candidates is not None or target_context.reason not in (None, Reason.UNKNOWN)
    if is_fixed or not (request.vocabulary or request.nearby):
        return target_context.build_substitutes(rows, senses)
    choices = SubstituteOverrides(request.vocabulary, Reading(word.lemma, word.pos))
    nearby_lemmas = extract_lemmas(request.nearby, target_context.period)
    if " " in word.lemma:
        # `nearby` surrounds the clicked word, so it includes the rest of its expression.
        for part in split_expression(word.lemma):
            nearby_lemmas -= {part, *extract_lemmas(part, "modern")}

    def flag_substitute(substitute: Substitute) -> Substitute:
        # "prendre la fuite" repeats "fuite"; "fatigué" repeats the verb "fatiguer".
        words = {*split_reflexive_pronoun(fold_word(substitute.lemma))[0].split()}
        words |= extract_lemmas(substitute.lemma, "modern") if word.pos == "ADJ" else set()
        repeats = not nearby_lemmas.isdisjoint(words)
        return replace(substitute, own=choices.get_kind(substitute.lemma), repeats=repeats)

    substitutes = map(
        flag_substitute, target_context.build_substitutes(choices.apply_to_ranking(rows), senses)
    )
    return tuple(sorted(substitutes, key=lambda substitute: substitute.repeats))
