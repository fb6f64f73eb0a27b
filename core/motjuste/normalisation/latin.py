"""Detect Latin passages, which must not be normalised as French: "vt", "etiam", "natura"."""

import re
from collections.abc import Sequence

from motjuste.normalisation.key_analysis import KeyAnalysis
from motjuste.normalisation.tokenisation import SpellingToken
from motjuste.text.words import parse_word_set

_LATIN_WORDS = parse_word_set("""
    ab ac ad apud atque aut autem contra cuius cum dei deo deum deus domine domini domino dominus
    ego eius enim eo ergo erat esse etiam ex gratia haec hæc hanc hic hoc huius iam id idem illa
    ille in inter ipse ita mea meum meus mihi nam nec neque nihil nisi nobis noster nunc omne omnes
    omnia omnis per pro quae quæ quam quem quia quid quo quod quoque secundum sed semper sibi sic
    sicut sine sit sub sum sunt super tamen tibi tua tuum tuus ubi uobis ut vbi vel vero
    vobis vt
""")
# Latin words that are no French word in any spelling, written with u for v and i for j.
_DISTINCTIVE_LATIN_WORDS = parse_word_set("""
    absit accipe accipit actio adhuc agere alii aliis aliquid aliquis aliud amici amicus animi anni
    annus apud aqua artis atque aures beati beatus belli benedicite benedictus caeli caelis caput
    caritas carnis christus ciuitas coeli coelis cogit cordis corpora corpore corporis crucis cuique
    cuius culpa cuncta deinde dicere dicit dixi docet domine domini dominus domus donec ecce
    ecclesia eius enim episcopus erit etsi exempli facere facta facti fecit fidei fides fieri filii
    filiis filius forsan fortis fortuna fratres fuerit habere habet homine homines hominis huius
    idest igitur ignis illi illis illos illud inquit ipsa ipsi ipsis ipsius istis istud itaque iudex
    iura iuris iussit iustitia iustus iuxta laus legis libri magis magni maior melius mihi multa
    multi multis mundi mundus natura nemo neque nescit nisi nobis noli nolite nomini nondum nostra
    nostri nostris nullus numquid nunc omnes omni omnia omnis oportet pacis panis patria patris
    peccata peccatis peccator populi populus possit potest potestas potius praeter primus prius
    propter quare quia quicquid quidem quidquid quisque quomodo quoque ratione regnat requiescat
    saecula saepe salus sancta sancti sanctis sanguis sapiens sapientia satis scilicet secula semper
    sibi sicut siue spes spiritus tamen tempora tempore temporis tempus tibi tollit totus tunc uade
    ubique uerba uerbi ueritas uestra uestris uidelicet uidet uidit uincit uirgo uiri uirtus uirtute
    uita uiuat unus uobis uoluntas uox urbis usque uxor
""")
# Words of both languages: they lie in a passage only if Latin comes before and after them.
_AMBIGUOUS_WORDS = parse_word_set(
    "& ⁊ a e o de es est et me ne non nos qui quis se si te tu vis vos"
)
_POSSIBLE_LATIN_ENDING = re.compile(r"(?:[aeiuo]s|[aeu]m|[aeioæ]|[aeu]nt|[aei]t|[aeou]r|en|x)$")
_DISTINCTIVE_LATIN_ENDING = re.compile(r"..(?:[^aeo]us|[au]m|[aoæ]|ae|unt|tur|[ms]que)$")
_NON_FRENCH_ENDING = re.compile(r"...(?:[^af]um|[^d]am|ibus|[aei]tur|ae|æ|[eiu]runt|io)$")
_MIN_RUN_SCORE = 3


def is_latin_word(key: str) -> bool:
    """Return whether `key` is Latin even between French words: "vobis", "peccatorum"."""
    if key.replace("v", "u").replace("j", "i") in _DISTINCTIVE_LATIN_WORDS:
        return True
    return bool(_NON_FRENCH_ENDING.search(key)) and key.replace("æ", "").isascii()


def _score_token(token: SpellingToken, analysis: KeyAnalysis) -> float | None:
    """Return the evidence that `token` is Latin, or None if it cannot be Latin."""
    key, best_word = token.key, analysis.last_word
    if key in _LATIN_WORDS:
        return 2
    if key in _AMBIGUOUS_WORDS:
        return 0
    if (
        best_word.occurrence_count > 25
        or not _POSSIBLE_LATIN_ENDING.search(key)
        or not key.replace("æ", "").isascii()
    ):
        return None
    if analysis.is_in_training_data and best_word.text != key:
        return None
    # A list of names is no Latin: "Varus, Arminius, Numa".
    weight = 1 if token.shape == "a" else 0.5
    if _DISTINCTIVE_LATIN_ENDING.search(key):
        return weight * (1.5 if analysis.is_unknown else 1)
    return weight * analysis.is_unknown


def find_latin_indices(
    tokens: Sequence[SpellingToken], analyses: Sequence[KeyAnalysis]
) -> set[int]:
    """Return the indices of the `tokens` that are in a run of Latin."""
    latin_indices: set[int] = set()
    if not any(
        analysis.is_unknown or t.key in _LATIN_WORDS
        for t, analysis in zip(tokens, analyses, strict=True)
    ):
        return latin_indices
    run_indices: list[int] = []
    run_score = 0.0
    for index, (token, analysis) in enumerate(zip(tokens, analyses, strict=True)):
        if token.is_fixed:
            continue
        score = _score_token(token, analysis)
        if score is None:
            run_indices, run_score = [], 0
            continue
        run_score += score
        if run_score:
            run_indices.append(index)
        if score and run_score >= _MIN_RUN_SCORE:
            latin_indices.update(run_indices)
            run_indices = []
    return latin_indices
