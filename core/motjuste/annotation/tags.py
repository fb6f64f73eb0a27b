"""The tags and morphologies from which a user may choose a correction."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import product

from motjuste.lexicon.forms import FINITE_TENSES, Morph, Tense
from motjuste.tagging import cattex
from motjuste.tagging.analysis import Analysis

UNIVERSAL_TAGS = (
    "NOUN", "PROPN", "VERB", "AUX", "ADJ", "ADV", "PRON", "DET", "NUM", "ADP", "CCONJ", "SCONJ",
    "INTJ", "PART", "PUNCT", "SYM", "X",
)  # fmt: skip
_TAGS_WITH_CASE = ("PROper", "PROimp", "PROind", "PROint", "PROrel")
_NOMINAL_MORPHS = [
    Morph("", "", gender, number) for number, gender in product(("s", "p", ""), ("m", "f", ""))
]


def get_tagset(period: str) -> tuple[str, ...]:
    """Return the part-of-speech tags of `period`: UD for "modern", otherwise CATTEX."""
    return UNIVERSAL_TAGS if period == "modern" else cattex.CATTEX_TAGS


def _list_verb_morphs(tenses: Iterable[Tense]) -> list[Morph]:
    morphs = []
    for tense in tenses:
        if tense in FINITE_TENSES:
            morphs += [Morph(tense, person, "", number) for number, person in product("sp", "123")]
        else:
            morphs += [
                m._replace(tense=tense)
                for m in (_NOMINAL_MORPHS if tense != Tense.INFINITIVE else [Morph()])
            ]
    return morphs


def list_morphologies(pos: str, period: str) -> list[str]:
    """Return the morphology strings that the tag `pos` allows, simplest first."""
    if pos in ("VERB", "AUX") or pos in cattex.TENSES_BY_VERB_TAG:
        morphs = _list_verb_morphs(cattex.TENSES_BY_VERB_TAG.get(pos) or Tense)
    elif pos in ("PRON", "PROper", "PROimp"):
        morphs = [
            morph._replace(person=person)
            for person in ("3", "1", "2", "")
            for morph in _NOMINAL_MORPHS
        ]
    elif period == "modern" and pos not in ("NOUN", "PROPN", "ADJ", "DET", "NUM"):
        morphs = [Morph()]
    else:
        morphs = _NOMINAL_MORPHS
    formatted_morphs = (
        cattex.format_ud_features(m) if period == "modern" else cattex.format_morph(pos, m)
        for m in morphs
    )
    base_morphs = list(dict.fromkeys(formatted_morphs))
    if pos.endswith("pos"):
        return base_morphs + [
            f"PERS.={possessor}|{base_morph}" for possessor in "123" for base_morph in base_morphs
        ]
    if pos in _TAGS_WITH_CASE:
        caseless_morphs = [base_morph.removesuffix("|CAS=x") for base_morph in base_morphs]
        return base_morphs + [
            f"{base_morph}|CAS={case}" for case in "nri" for base_morph in caseless_morphs
        ]
    return base_morphs


def get_morph_for_tag(pos: str, old_analysis: Analysis, period: str) -> str:
    """Return the morphology of `old_analysis`, adapted if its tag changes to `pos`."""
    return (
        old_analysis.morph
        if pos == old_analysis.pos
        else find_closest_morph(old_analysis.morph, pos, period)
    )


@lru_cache(maxsize=2_000)
def find_closest_morph(morph: str, pos: str, period: str) -> str:
    """Return the morphology for `pos` that keeps the most features of `morph` and adds fewest."""
    old_features = set(morph.split("|"))

    def compute_similarity(candidate: str) -> tuple[int, int]:
        new_features = {
            pair for pair in candidate.split("|") if "=" in pair and not pair.endswith("=x")
        }
        return len(new_features & old_features), -len(new_features - old_features)

    return max(list_morphologies(pos, period), key=compute_similarity)
