"""Corrections of lemmas and tags, for one token or as a rule for all similar tokens."""

import unicodedata
from collections.abc import Iterator, Mapping
from functools import cache
from typing import NamedTuple

import numpy as np

from motjuste.annotation.decisions import AnnotationDecisions
from motjuste.annotation.tags import get_morph_for_tag, get_tagset
from motjuste.annotation.tokens import (
    BooleanMask,
    CorrectedColumns,
    TokenColumns,
    collapse_whitespace,
)
from motjuste.errors import MotjusteError, check_choice
from motjuste.normalisation.keys import to_lookup_key
from motjuste.storage.decisions.schema import DecisionSubject, DecisionValue
from motjuste.tagging.analysis import Analysis

# The kinds of stored decision. A token's value is its lemma, tag and morphology. In a rule's value,
# an empty morphology keeps that of each token.
TOKEN_DECISION, RULE_DECISION = "token", "like"
# Ends the value of each token that a rule reached when it was made, so that the token stays
# corrected whatever a later tagger proposes. Version 0.1.0 stored only the token from which the
# rule was made, and ended its value with RULE_DECISION.
_RULE_MEMBER = "member"


class _CorrectionState(NamedTuple):
    """The tokens after `change_count` entries of the change log. Immutable: threads share it.

    `rule_mask` marks the proposed analyses that a rule changed, `individual_mask` the tokens that
    have their own decision, and `rule_source_mask` those of them whose decision is part of a rule.
    """

    change_count: int
    corrected_columns: CorrectedColumns
    rule_mask: BooleanMask
    individual_mask: BooleanMask
    rule_source_mask: BooleanMask


class TokenCorrections:
    """Record the user's corrections in `decisions`, and apply them to the tagger's output."""

    def __init__(
        self, token_columns: TokenColumns, decisions: AnnotationDecisions, period: str
    ) -> None:
        self._token_columns, self._decisions, self.period = token_columns, decisions, period
        empty_analysis_mask = np.zeros(len(token_columns.analyses), bool)
        empty_token_mask = np.zeros(len(token_columns.analysis_indices), bool)
        uncorrected_columns = CorrectedColumns(
            token_columns.analyses, token_columns.analysis_indices, empty_token_mask
        )
        self._state = _CorrectionState(
            0, uncorrected_columns, empty_analysis_mask, empty_token_mask, empty_token_mask
        )
        self._rule_aliases = self._find_rule_aliases()

    def get_corrected_columns(self) -> CorrectedColumns:
        """Return the analyses with all the current corrections applied."""
        return self._update_state().corrected_columns

    def correct_token(
        self, index: int, lemma: str | None, pos: str | None, morph: str | None, everywhere: bool
    ) -> None:
        """Correct the token at `index`; `everywhere` also stores a rule for similar tokens."""
        analyses, analysis_indices, _ = self.get_corrected_columns()
        value = self.build_value(analyses[int(analysis_indices[index])], lemma, pos, morph)
        if not everywhere:
            self.correct_tokens({index: value})
            return
        proposed = self._get_proposed_analysis(index)
        rule_morph = "" if value[1:] == (proposed.pos, proposed.morph) else value[2]
        changes: dict[DecisionSubject, DecisionValue | None] = {
            _get_rule_subject(proposed): (*value[:2], rule_morph)
        }
        for similar_index in self.find_similar_tokens(index):
            morph = rule_morph or self._get_proposed_analysis(similar_index).morph
            changes[self._get_token_subject(similar_index)] = (*value[:2], morph, _RULE_MEMBER)
        self._decisions.apply_changes(changes)

    def correct_tokens(self, value_by_index: Mapping[int, DecisionValue]) -> None:
        """Correct several tokens as one undo step."""
        self._decisions.apply_changes(
            {self._get_token_subject(index): value for index, value in value_by_index.items()}
        )

    def find_similar_tokens(self, index: int) -> list[int]:
        """Return the indices of the tokens that a rule made from the token `index` would change."""
        state = self._update_state()
        affected_mask = self._get_similarity_mask(index) & (
            state.rule_source_mask | ~state.individual_mask
        )
        affected_mask[index] = True
        return list(np.flatnonzero(affected_mask).tolist())

    def reset_correction(self, index: int) -> None:
        """Delete the individual correction of the token at `index`, or else its rule."""
        state = self._update_state()
        is_individual = state.individual_mask[index] and not state.rule_source_mask[index]
        self._decisions.apply_changes(
            {self._get_token_subject(index): None}
            if is_individual
            else self._build_rule_removal(index)
        )

    def build_value(
        self, old_analysis: Analysis, lemma: str | None, pos: str | None, morph: str | None
    ) -> DecisionValue:
        """Return the validated (lemma, tag, morphology) to store; None keeps the old field."""
        if pos is not None:
            check_choice("pos", pos, get_tagset(self.period))
        # A decomposed "é" would otherwise create a second lemma.
        lemma = (
            old_analysis.lemma
            if lemma is None
            else unicodedata.normalize("NFC", collapse_whitespace(lemma))
        )
        pos = pos or old_analysis.pos
        if not lemma:
            raise MotjusteError("Type a lemma.")
        return (
            lemma,
            pos,
            "".join((morph or "").split()) or get_morph_for_tag(pos, old_analysis, self.period),
        )

    def _get_proposed_analysis(self, index: int) -> Analysis:
        return self._token_columns.analyses[int(self._token_columns.analysis_indices[index])]

    def _get_token_subject(self, index: int) -> DecisionSubject:
        return DecisionSubject(
            TOKEN_DECISION,
            "",
            int(self._token_columns.starts[index]),
            int(self._token_columns.ends[index]),
        )

    def _find_rule_subject(self, analysis: Analysis) -> DecisionSubject:
        subject = _get_rule_subject(analysis)
        is_stored = subject in self._decisions.value_by_subject
        return subject if is_stored else self._rule_aliases.get(subject, subject)

    def _find_rule_aliases(self) -> dict[DecisionSubject, DecisionSubject]:
        """Return each rule of version 0.1.0 by today's proposal for its token, if that changed."""
        values = self._decisions.value_by_subject
        source_subjects = [
            subject
            for subject, value in self._decisions.iter_by_kind(TOKEN_DECISION)
            if RULE_DECISION in value[3:]
        ]
        rule_by_correction = {
            (rule.key.split("\t")[0], *value[:2]): rule
            for rule, value in self._decisions.iter_by_kind(RULE_DECISION)
        }
        aliases = {}
        for index, subject in self._locate_tokens(source_subjects):
            proposed = self._get_proposed_analysis(index)
            rule = rule_by_correction.get((to_lookup_key(proposed.form), *values[subject][:2]))
            if rule and _get_rule_subject(proposed) not in values:
                aliases[_get_rule_subject(proposed)] = rule
        return aliases

    def _get_similarity_mask(self, index: int) -> BooleanMask:
        proposed = self._get_proposed_analysis(index)
        is_similar = [
            analysis.lemma == proposed.lemma
            and _get_rule_subject(analysis) == _get_rule_subject(proposed)
            for analysis in self._token_columns.analyses
        ]
        return np.array(is_similar)[self._token_columns.analysis_indices]

    def _build_rule_removal(self, index: int) -> dict[DecisionSubject, DecisionValue | None]:
        rule_source_indices = np.flatnonzero(
            self._get_similarity_mask(index) & self._update_state().rule_source_mask
        ).tolist()
        rule = _get_rule_subject(self._get_proposed_analysis(index))
        return dict.fromkeys(
            [
                rule,
                self._rule_aliases.get(rule, rule),
                *map(self._get_token_subject, rule_source_indices),
            ]
        )

    def _update_state(self) -> _CorrectionState:
        """Apply only the new entries of the change log, and return the resulting state."""
        state = self._state
        if subjects := self._decisions.change_log[state.change_count :]:
            analyses, rule_mask = self._apply_rules(
                state, {subject for subject in subjects if subject.kind == RULE_DECISION}
            )
            analysis_indices = state.corrected_columns.analysis_indices.copy()
            individual_mask, rule_source_mask = (
                state.individual_mask.copy(),
                state.rule_source_mask.copy(),
            )

            @cache
            def add_corrected_analysis(analysis_index: int, value: DecisionValue) -> int:
                analyses.append(
                    self._token_columns.analyses[analysis_index].with_labels(*value[:3])
                )
                return len(analyses) - 1

            for index, subject in self._locate_tokens(
                [subject for subject in subjects if subject.kind == TOKEN_DECISION]
            ):
                value = self._decisions.value_by_subject.get(subject, ())
                analysis_index = self._token_columns.analysis_indices.item(index)
                analysis_indices[index] = (
                    add_corrected_analysis(analysis_index, value) if value else analysis_index
                )
                individual_mask[index], rule_source_mask[index] = (
                    bool(value),
                    bool(value[3:]),
                )
            corrected_columns = CorrectedColumns(
                analyses,
                analysis_indices,
                rule_mask[self._token_columns.analysis_indices] | individual_mask,
            )
            self._state = state = _CorrectionState(
                state.change_count + len(subjects),
                corrected_columns,
                rule_mask,
                individual_mask,
                rule_source_mask,
            )
        return state

    def _apply_rules(
        self, state: _CorrectionState, rules: set[DecisionSubject]
    ) -> tuple[list[Analysis], BooleanMask]:
        analyses, rule_mask = state.corrected_columns.analyses.copy(), state.rule_mask.copy()
        if not rules:
            return analyses, rule_mask
        lemmas = {rule.key.split("\t")[1] for rule in (*rules, *self._rule_aliases)}
        for analysis_index, old_analysis in enumerate(self._token_columns.analyses):
            if old_analysis.lemma in lemmas:
                value = self._decisions.value_by_subject.get(self._find_rule_subject(old_analysis))
                analyses[analysis_index] = (
                    old_analysis.with_labels(value[0], value[1], value[2] or old_analysis.morph)
                    if value
                    else old_analysis
                )
                rule_mask[analysis_index] = bool(value)
        return analyses, rule_mask

    def _locate_tokens(
        self, subjects: list[DecisionSubject]
    ) -> Iterator[tuple[int, DecisionSubject]]:
        """Yield each of `subjects` whose span is still one token, after that token's index."""
        starts = np.array([subject.start for subject in subjects], np.int32)
        indices = self._token_columns.starts.searchsorted(starts).tolist()
        for index, subject in zip(indices, subjects, strict=True):
            if (
                index < len(self._token_columns.starts)
                and self._get_token_subject(index) == subject
            ):
                yield index, subject


def _get_rule_subject(analysis: Analysis) -> DecisionSubject:
    return DecisionSubject(
        RULE_DECISION, f"{to_lookup_key(analysis.form)}\t{analysis.lemma}\t{analysis.pos}"
    )
