"""Model-written rules for old spellings that are also other modern words: "plaine de vin"."""

from collections.abc import Callable

from motjuste.normalisation.vocabulary import WordFeatures
from motjuste.text.words import parse_word_set

# Determiners that, unlike "le", "la" and "les", are never object pronouns.
NOUN_DETERMINERS = parse_word_set(
    "un une du des au aux ce cet cette ces mon ma mes ton ta tes son sa ses notre nos votre vos"
    " leurs"
)
_DEGREE_ADVERBS = parse_word_set("si tant trop très fort plus tout toute tous toutes assez")
_PARTITIVES = parse_word_set("de d' du des")
_SUBJECTS = parse_word_set("je j' tu")

_Condition = Callable[[WordFeatures, WordFeatures], bool]


def _follows_determiner(previous_word: WordFeatures, _: WordFeatures) -> bool:
    return previous_word.text in NOUN_DETERMINERS


def _follows_degree_adverb(previous_word: WordFeatures, _: WordFeatures) -> bool:
    return previous_word.text in _DEGREE_ADVERBS and not previous_word.text.startswith("tou")


def _follows_subject(previous_word: WordFeatures, _: WordFeatures) -> bool:
    return previous_word.text in _SUBJECTS


def _means_full(previous_word: WordFeatures, next_word: WordFeatures) -> bool:
    """Match "coupe plaine de vin" and "en plaine mer", but not "la grande plaine de Beauce"."""
    if previous_word.text in ("en", "à"):
        return "NOUN" in next_word.grammar and not any(
            pos in next_word.grammar for pos in ("ADP", "DET", "PRON", "CONJ", "AUX")
        )
    is_attribute = previous_word.role == "auxiliary" or previous_word.text in _DEGREE_ADVERBS
    is_after_noun = previous_word.text == "," or (
        "NOUN" in previous_word.grammar
        and not any(pos in previous_word.grammar for pos in ("ADJ", "DET", "ADP"))
    )
    return is_attribute or (is_after_noun and next_word.text in _PARTITIVES)


def _means_stained(_: WordFeatures, next_word: WordFeatures) -> bool:
    """Match "taschee de sang"; the participle of tâcher neither agrees nor takes a noun."""
    return next_word.text != "à"


def _means_stain(previous_word: WordFeatures, _: WordFeatures) -> bool:
    return previous_word.text in ("sans", "aucune", "nulle")


def _means_was_able(previous_word: WordFeatures, next_word: WordFeatures) -> bool:
    """Match "il a peu venir"; the adverb would need a preposition before an infinitive."""
    return previous_word.role == "auxiliary" and next_word.grammar == "VERBW"


# Each item is "old>modern".
_RULES: tuple[tuple[str, _Condition], ...] = (
    ("plain>plein plains>pleins plaine>pleine plaines>pleines", _means_full),
    (
        "taschee>tachée taschée>tachée taschees>tachées taschées>tachées taschés>tachés",
        _means_stained,
    ),
    ("tasche>tache tasches>taches", _means_stain),
    ("peu>pu", _means_was_able),
    ("salle>sale salles>sales", _follows_degree_adverb),
    (
        "vois>voix crois>croix pris>prix dois>doigts fais>faix feus>feux feuz>feux",
        _follows_determiner,
    ),
    ("soye>sois veus>veux peus>peux", _follows_subject),
)
_RULE_BY_KEY = {
    key: (spelling, condition)
    for items, condition in _RULES
    for key, spelling in (item.split(">") for item in items.split())
}
HOMOGRAPH_KEYS = frozenset(_RULE_BY_KEY)


def resolve_homograph(key: str, previous_word: WordFeatures, next_word: WordFeatures) -> str | None:
    """Return the spelling that the neighbours of `key`, one of `HOMOGRAPH_KEYS`, require."""
    spelling, condition = _RULE_BY_KEY[key]
    return spelling if condition(previous_word, next_word) else None
