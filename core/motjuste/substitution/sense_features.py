"""Features of each sense of a target: its frequency, its cues and its construction."""

import re
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from motjuste.grammar.slot import Slot
from motjuste.lexicon.forms import Forms
from motjuste.lexicon.pronominal import split_reflexive_pronoun
from motjuste.lexicon.sense_format import ComplementCategory, Sense
from motjuste.lexicon.synonym_graph import FloatArray, SynonymGraph
from motjuste.substitution.lexical_features import ContextWords, Features, compute_centroid
from motjuste.tagging.features import get_bare_form
from motjuste.tagging.target import OPEN_CLASSES, Target
from motjuste.text.letters import fold_word

# In Early Modern text, an obsolete sense must outweigh the surviving senses, whose frequencies are
# modern ones.
_LOST_SENSE_FACTOR = 3
_EXAMPLE_PARTS = re.compile(r"(.*?)\[(.*)\](.*)")
_WORD = re.compile(r"\w+'?|[,.!?]")
# These complements are too common to tell senses apart.
_UNMARKED_ROLES = (ComplementCategory.NOUN_PHRASE, ""), (ComplementCategory.LOCATIVE, "")


class SenseProfile(NamedTuple):
    """What is compared with a sentence. Vectors have unit length."""

    cues: frozenset[str]
    cue_centroid: FloatArray
    substitute_centroid: FloatArray
    example_lemmas: frozenset[str]
    example_neighbours: tuple[str, str]
    example_form: str


@lru_cache(maxsize=5_000)
def build_sense_profile(forms: Forms, graph: SynonymGraph, sense: Sense, pos: str) -> SenseProfile:
    """Return the cached profile of a sense whose headword has class `pos`."""
    parts = _EXAMPLE_PARTS.fullmatch(fold_word(sense.example))
    before, form, after = parts.groups() if parts else ("", "", "")
    left, right = ["", *_WORD.findall(before)], [*_WORD.findall(after), ""]
    words = [word for word in (*left, *right, *_WORD.findall(sense.gloss)) if len(word) > 3]
    readings = (entry for word in words for entry in forms.get_readings(word))
    lemmas = {entry.lemma for entry in readings if entry.pos in OPEN_CLASSES}
    return SenseProfile(
        frozenset(split_reflexive_pronoun(cue)[0] for cue in sense.cues),
        compute_centroid(graph, sense.cues),
        compute_centroid(graph, (substitute.lemma for substitute in sense.substitutes), (pos,)),
        frozenset(lemmas),
        (get_bare_form(left[-1]), get_bare_form(right[0])),
        form,
    )


def get_frequency(sense: Sense, is_early_modern: bool) -> int:
    """Return the frequency of `sense` in the period; 0 if it was not in use."""
    if not is_early_modern:
        return sense.modern_frequency
    return sense.early_modern_frequency * (1 if sense.modern_frequency else _LOST_SENSE_FACTOR)


def compute_sense_features(
    forms: Forms,
    graph: SynonymGraph,
    target: Target,
    slot: Slot,
    context: ContextWords,
    sense_indexes: list[int],
    is_early_modern: bool,
) -> Features:
    """Return one value per feature for each of `slot.senses` in `sense_indexes`."""
    tokens, index = target.tokens, target.index
    neighbours = [
        get_bare_form(tokens[i].form) if 0 <= i < len(tokens) else ""
        for i in (index - 1, index + 1)
    ]
    rows = []
    for sense_index in sense_indexes:
        sense, match = slot.senses[sense_index], slot.match_sense(sense_index)
        profile = build_sense_profile(forms, graph, sense, target.word.pos)
        is_cue = np.array([lemma in profile.cues for lemma in context.lemmas], bool)
        is_in_example = np.array(
            [lemma in profile.example_lemmas for lemma in context.lemmas], bool
        )
        bound_complements = zip(match.construction.complements, match.bindings, strict=True)
        marked_weights = [
            argument.weight
            for complement, argument in bound_complements
            if argument and complement[:2] not in (*_UNMARKED_ROLES, *argument.unlikely_roles)
        ]
        rows.append(
            {
                "sense_frequency": get_frequency(sense, is_early_modern),
                "sense_is_first": sense_index == 0,
                "cue_proximity": context.proximities[is_cue].max(initial=0),
                "cue_count": np.sqrt(context.rarities[is_cue].sum()),
                "cue_topic": context.topic @ profile.cue_centroid,
                "cue_wide_topic": context.wide_topic @ profile.cue_centroid,
                "substitute_topic": context.wide_topic @ profile.substitute_centroid,
                "example_weight": np.sqrt(context.weights[is_in_example].sum()),
                "example_left": neighbours[0] == profile.example_neighbours[0],
                "example_right": neighbours[1] == profile.example_neighbours[1],
                "example_form": target.word.form == profile.example_form,
                "missing_complements": match.missing_count,
                "unbound_arguments": match.unbound_weight,
                "marked_complements": np.sqrt(sum(marked_weights)),
                "marker_conflict": match.marker_conflict,
                "unlikely_roles": match.unlikely_count,
                "matched_markers": 0 if match.marker_conflict else len(match.construction.markers),
            }
        )
    return {name: np.array([row[name] for row in rows], float) for name in rows[0]} if rows else {}
