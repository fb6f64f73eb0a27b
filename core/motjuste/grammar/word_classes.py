"""The closed word classes of French, and the small lexical classes that the rules test."""

from motjuste.lexicon.forms import Morph
from motjuste.text.words import parse_word_set

SUBJECT_PRONOUNS = {
    "je": Morph(person="1", number="s"),
    "tu": Morph(person="2", number="s"),
    "il": Morph(person="3", gender="m", number="s"),
    "elle": Morph(person="3", gender="f", number="s"),
    "on": Morph(person="3", number="s"),
    "nous": Morph(person="1", number="p"),
    "vous": Morph(person="2", number="p"),
    "ils": Morph(person="3", gender="m", number="p"),
    "elles": Morph(person="3", gender="f", number="p"),
    "ce": Morph(person="3", gender="m"),
}
OBJECT_PRONOUNS = {
    "me": Morph(person="1", number="s"),
    "moi": Morph(person="1", number="s"),
    "te": Morph(person="2", number="s"),
    "toi": Morph(person="2", number="s"),
    "nous": Morph(person="1", number="p"),
    "vous": Morph(person="2", number="p"),
    "le": Morph(person="3", gender="m", number="s"),
    "la": Morph(person="3", gender="f", number="s"),
    "l'": Morph(person="3", number="s"),
    "les": Morph(person="3", number="p"),
    "lui": Morph(person="3", number="s"),
    "leur": Morph(person="3", number="p"),
}
FIRST_AND_SECOND_PERSON_OBJECTS = parse_word_set("me te nous vous moi toi")
STRESSED_PRONOUNS = parse_word_set("moi toi lui elle nous vous eux elles")
DIRECT_PRONOUNS = parse_word_set("le la l' les")
CLITICS = parse_word_set("se y en") | OBJECT_PRONOUNS.keys()
RELATIVE_PRONOUNS = parse_word_set(
    "qui que dont où lequel laquelle lesquels lesquelles auquel auxquels auxquelles duquel "
    "desquels desquelles"
)
POSSESSIVE_DETERMINERS = parse_word_set(
    "mon ma mes ton ta tes son sa ses notre nos votre vos leur leurs"
)
DEFINITE_DETERMINERS = parse_word_set(
    "le la l' les du au des aux mon ma mes ton ta tes son sa ses notre nos votre vos"
)
PARTITIVE_PRONOUNS = parse_word_set(
    """un une l'un l'une aucun aucune chacun chacune certains certaines quelques-uns quelques-unes
    lequel laquelle lesquels lesquelles plusieurs"""
)
NEGATIONS = parse_word_set("pas point plus jamais guère rien nullement aucunement")
FLOATING_QUANTIFIERS = parse_word_set("tout tous toute toutes rien chacun chacune")
# "Beaucoup de maisons sont vides": the complement, and not the quantifier, is agreed with.
QUANTIFIERS = parse_word_set(
    """beaucoup peu trop tant tellement assez combien bien plus moins autant plupart nombre
    quantité dizaine douzaine vingtaine trentaine centaine millier pas point jamais"""
)
DEGREE_ADVERBS = parse_word_set("très si trop assez fort bien plus moins aussi tout toute toutes")
COPULAS = parse_word_set(
    """être sembler paraître devenir redevenir rester demeurer apparaître naître mourir tomber
    avérer révéler montrer"""
)
# "Il la trouve belle", "elle se sent lasse".
OBJECT_PREDICATE_VERBS = parse_word_set(
    """trouver rendre juger croire laisser sentir savoir dire déclarer estimer voir vouloir faire
    garder tenir maintenir imaginer retrouver penser supposer aimer préférer"""
)
# Before a noun phrase these are invariable prepositions: "vu son âge".
PREPOSITIONAL_PARTICIPLES = parse_word_set("attendu excepté passé vu")
# "La rose sent bon": after a verb these are adverbs, and do not agree.
ADVERBIAL_ADJECTIVES = parse_word_set(
    "bon mauvais cher fort bas haut clair faux droit net court lourd dur ferme juste"
)
# These describe a person: in "elle quitta la maison, furieuse", not the house.
PERSONAL_STATE_ADJECTIVES = parse_word_set(
    """content mécontent furieux heureux malheureux joyeux fier honteux confus inquiet anxieux
    soucieux pensif songeur rêveur silencieux seul las fatigué épuisé ravi déçu surpris étonné ému
    troublé effrayé soulagé rassuré résolu décidé désespéré convaincu persuadé satisfait prêt sûr
    certain tremblant haletant essoufflé souriant impatient curieux désireux conscient indigné
    triste gai calme tranquille serein ivre soûl malade affamé harassé exténué éreinté fourbu
    trempé blessé indemne bredouille penaud perplexe stupéfait abasourdi bouleversé désolé navré
    vexé humilié irrité agacé fâché enchanté radieux triomphant vainqueur victorieux accablé abattu
    découragé dégoûté écœuré terrifié affolé apaisé reposé ruiné muet pâle nu transi vivant
    assis accroupi agenouillé"""
)
# These nouns express a person's state, so such an adjective can modify them: "elle prit un air
# furieux".
EXPRESSIVE_NOUNS = parse_word_set(
    """air regard œil visage figure face mine trait voix ton accent sourire rire geste pas démarche
    allure main bras tête front bouche lèvre corps cœur âme esprit humeur caractère cri mot parole
    lettre vie enfance jeunesse existence mer vent ciel"""
)
TIME_NOUNS = parse_word_set(
    """matin soir nuit jour journée matinée soirée après-midi semaine mois an année heure minute
    seconde instant moment fois temps lendemain veille hiver été automne printemps lundi mardi
    mercredi jeudi vendredi samedi dimanche janvier février mars avril mai juin juillet août
    septembre octobre novembre décembre peu siècle"""
)

_GENDER_PAIRS = """
    le/la un/une ce/cette mon/ma ton/ta son/sa du/de_la au/à_la tout/toute tous/toutes quel/quelle
    quels/quelles aucun/aucune nul/nulle tel/telle tels/telles certain/certaine certains/certaines
    maint/mainte maints/maintes divers/diverses différents/différentes ledit/ladite
    lesdits/lesdites dudit/de_ladite audit/à_ladite lequel/laquelle lesquels/lesquelles
    auquel/à_laquelle auxquels/auxquelles duquel/de_laquelle desquels/desquelles il/elle ils/elles
    celui/celle ceux/celles celui-ci/celle-ci celui-là/celle-là ceux-ci/celles-ci ceux-là/celles-là
    lui-même/elle-même eux-mêmes/elles-mêmes chacun/chacune uns/unes quelques-uns/quelques-unes
    l'un/l'une mien/mienne tien/tienne sien/sienne miens/miennes tiens/tiennes siens/siennes
    demi/demie 1er/1re
"""
FEMININE_BY_MASCULINE: dict[str, str] = dict(
    pair.split("/") for pair in parse_word_set(_GENDER_PAIRS)
)
MASCULINE_BY_FEMININE = {
    feminine: masculine for masculine, feminine in FEMININE_BY_MASCULINE.items()
}
# The masculine form that is used before a vowel.
PREVOCALIC_FORMS = {
    "beau": "bel",
    "nouveau": "nouvel",
    "vieux": "vieil",
    "fou": "fol",
    "mou": "mol",
}
PRECONSONANTAL_FORMS = {linking: form for form, linking in PREVOCALIC_FORMS.items()} | {"cet": "ce"}
_PREPOSITION_BY_CONTRACTION = {"du": "de", "des": "de", "au": "à", "aux": "à"}


def get_definite_article(morph: Morph) -> str:
    """Return the definite article for the gender and number of `morph`."""
    return "les" if morph.number == "p" else "la" if morph.gender == "f" else "le"


def extract_preposition(word: str) -> str:
    """Return the preposition in a contraction such as "du" or "aux", else `word` itself."""
    return _PREPOSITION_BY_CONTRACTION.get(word, word)
