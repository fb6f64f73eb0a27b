"""The gender of a noun whose spelling allows both. These tables are model-labelled."""

from motjuste.lexicon.forms import Forms
from motjuste.tagging.target import SentenceToken
from motjuste.text.words import parse_word_set

# The usual gender of an inanimate noun: "le livre", although "la livre" exists.
INANIMATE_NOUN_GENDERS = dict.fromkeys(
    parse_word_set(
        """livre tour poste mode voile manche espace couple physique geste office guide tome pilote
        parallèle champagne plastique graphique solde hymne litre greffe aigle moule poêle suspense
        baume gîte légume rouge jaune classique intermédiaire mime matricule coche automate homicide
        parasite après-midi après-guerre avant-guerre casse cache médium comique tonique transat
        relâche pourpre ocre simple rapide basket coca mille-feuille tout-terrain"""
    ),
    "m",
) | dict.fromkeys(
    parse_word_set(
        """fin politique mort part passe gauche aide période garde œuvre critique page mémoire radio
        somme orange ombre pub vague crème enseigne vapeur ordonnance barbe cave pique réclame
        manœuvre foudre claque teneur mystique platine mousse louche romance trompette cartouche
        rade ponte bohème démarque émeraude enzyme laque jarre barge prune pupille bure garenne
        statuaire galle pistache symbolique basque finale marine vase crêpe pendule rose faune
        manucure curie boum silicone holding jet-set coke"""
    ),
    "f",
)
# "Une aide" is help, but as the substitute of a man the word is "un aide".
PERSON_OR_INANIMATE_NOUNS = parse_word_set(
    """aide garde critique guide politique mort pilote mime comique médium enseigne manœuvre
    trompette pupille basque bohème mystique manucure parasite intermédiaire classique jaune rouge
    simple"""
)
# The other gender, when the word replaces one of these: a "donjon" is "une tour".
OPPOSITE_GENDER_TRIGGERS = {
    "tour": parse_word_set(
        "donjon beffroi clocher tourelle minaret campanile gratte-ciel immeuble phare"
    ),
    "mode": parse_word_set("vogue tendance engouement goût coutume usage couture habitude style"),
    "mémoire": parse_word_set(
        "rapport dissertation thèse essai étude traité exposé facture note écrit"
    ),
    "poste": parse_word_set("courrier messagerie"),
    "voile": parse_word_set("voilure foc navigation bateau navire voilier"),
    "manche": parse_word_set("partie set jeu round"),
    "somme": parse_word_set("sieste sommeil repos roupillon assoupissement"),
    "vase": parse_word_set(
        "pot récipient urne amphore cruche jarre potiche vaisseau coupe bocal calice"
    ),
    "livre": parse_word_set("kilo monnaie franc"),
    "moule": parse_word_set("coquillage mollusque"),
    "poêle": parse_word_set("casserole sauteuse poêlon"),
    "physique": parse_word_set("science"),
    "solde": parse_word_set("salaire paie paye traitement rémunération"),
    "greffe": parse_word_set("transplantation greffon bouture ente"),
    "parallèle": parse_word_set("droite ligne"),
}
# People named by a noun of one gender: "garçonne" and "médecine" are other words.
FIXED_GENDER_PERSON_NOUNS = parse_word_set(
    """femme fille dame demoiselle mère sœur tante nièce fillette grand-mère maman bru marraine
    nourrice commère matrone mégère nonne compagne servante gouvernante nana gonzesse homme garçon
    monsieur père frère fils oncle mari neveu gendre gars type mec seigneur gentilhomme valet soldat
    médecin professeur écrivain individu confrère bonhomme chef moine prêtre marin chevalier
    matelot mandarin camelot carabin plombier tribun"""
)
# Inanimate nouns whose paradigm has both genders, as that of a person noun does.
NON_PERSON_NOUNS = parse_word_set(
    """nouvelle première seconde générale arrivée venue saisie battue volée spirale croisée échappée
    cuisinière jumelle éolienne meurtrière partie droite commune moyenne capitale pratique sortie
    ouverte coupée tenue portée donnée pensée entrée suite découverte retraite conduite centrale
    chaîne machine locale nationale plaine courante variante dominante motrice matrice perceuse
    tondeuse glacière verrière routière cavale amour droit matin moyen plan champ secret passé
    présent futur travers boulot job institut retrait capital plat incident manuel couvert carré
    quart total matériel froid chaud découvert conduit composé reçu moral interdit courant"""
)
# No plural or elided determiner shows a gender, and the other gender of these nouns is rare.
USUAL_GENDERS = dict.fromkeys(
    parse_word_set("pages fins parts périodes œuvres sommes ombres vagues manches voiles aide"), "f"
) | dict.fromkeys(parse_word_set("livres espaces couples gestes postes offices tomes"), "m")


def is_person_noun(forms: Forms, noun: SentenceToken) -> bool:
    """Return whether `noun` denotes a person: it is listed, or it inflects for gender."""
    if noun.lemma in INANIMATE_NOUN_GENDERS or noun.form.removesuffix("s") in NON_PERSON_NOUNS:
        return False
    lemmas = {entry.lemma for entry in forms.get_readings(noun.form) if entry.pos == "NOUN"}
    gender_sets = ({e.morph.gender for e in forms.get_paradigm(lemma, "NOUN")} for lemma in lemmas)
    return noun.lemma in FIXED_GENDER_PERSON_NOUNS or any(
        genders - {"m"} and genders - {"f"} for genders in gender_sets
    )


def get_inanimate_gender(lemma: str, target_lemma: str) -> str:
    """Return the gender of `lemma` as a substitute of `target_lemma`, or "" if unambiguous."""
    gender = INANIMATE_NOUN_GENDERS.get(lemma, "")
    return (
        {"m": "f", "f": "m"}[gender]
        if target_lemma in OPPOSITE_GENDER_TRIGGERS.get(lemma, ())
        else gender
    )
