"""Context words that indicate a person or a place, in modern spelling."""

from motjuste.text.words import parse_word_set

ABBREVIATED_TITLES = parse_word_set("m mm mr mrs mme mde mad mlle mgr sr p dr")
SAINT_PREFIXES = parse_word_set("saint sainte s st ste")
NAME_PARTICLES = parse_word_set("de d' du des la le")
FORMS_OF_DE = parse_word_set("de d' du des")
PLURAL_DETERMINERS = parse_word_set("les des aux ces nos vos leurs")
COMMON_NOUN_DETERMINERS = parse_word_set(
    "un une quelque chaque aucun aucune nul nulle tel telle quel quelle maint mainte leur"
)
# Headings and references: "CHAP. XII", "Lib. 3".
REFERENCE_WORDS = parse_word_set("chap cap liv lib tom fol pag art tit sect epist psal ibid etc")
# Latin words that are in the French lexicon, or too short to show a Latin ending.
SHORT_LATIN_WORDS = parse_word_set(
    "ab ad cum ego ex hic hoc id in inter nec per pro quod sed sic sub ut"
)
LATIN_HOMOGRAPHS = parse_word_set("a de es est et me ne non nos qui si te tu vos")
# "Monsieur de Turenne", "le duc d'Orléans": after these titles, a place name denotes a person.
TITLES_BEFORE_DE = ABBREVIATED_TITLES | parse_word_set(
    "monsieur messieurs madame mesdames mademoiselle monseigneur messire sieur milord duc duchesse "
    "marquis marquise comte comtesse vicomte vicomtesse baron baronne chevalier maréchal maréchale "
    "cardinal prince princesse président présidente abbé connétable amiral chancelier commandeur"
)
# These also name an office in a place: "le président de Thou", but "l'abbé de Cîteaux".
OFFICE_TITLES = parse_word_set("président abbé chancelier commandeur connétable")
TITLES = TITLES_BEFORE_DE | parse_word_set(
    "roi reine empereur impératrice pape sultan seigneur dame demoiselle maître sire don dom dona "
    "père mère frère sœur oncle tante docteur capitaine colonel général lord lady signor prophète "
    "poète philosophe déesse nymphe berger bergère ministre professeur pasteur archiduc "
    "pontife prêtresse dauphin infante chanoine apôtre évangéliste orateur historien"
)
NON_NAMES = TITLES | SAINT_PREFIXES | NAME_PARTICLES | parse_word_set("et nosseigneurs")
LIST_SEPARATORS = parse_word_set(", et ou ni")
PLACE_NOUNS = parse_word_set("fleuve mont rue faubourg quai lac cap")
PLACE_NOUNS_BEFORE_DE = parse_word_set(
    "ville cité village bourg faubourg royaume duché comté province pays île rivière fleuve "
    "lac mer golfe port mont montagne vallée plaine forêt château abbaye église rue route chemin "
    "frontière siège blocus bataille concile diocèse université parlement république territoire "
    "habitant bourgeois citoyen natif roi reine empereur gouverneur évêque archevêque curé "
    "ambassadeur"
)
TERRITORY_NOUNS = parse_word_set("pays île royaume ville")
MOTION_LEMMAS = parse_word_set(
    "aller venir arriver revenir retourner partir rester demeurer séjourner naître mourir imprimer "
    "entrer passer mener conduire aborder voyage séjour retour arrivée être"
)
DIRECTION_PREPOSITIONS = parse_word_set("à a au vers pour jusqu' par")


def _build_score_table(*rows: tuple[float, str]) -> dict[str, float]:
    """Map each word to its row's score: positive for a person, negative for a place."""
    return {word: person_score for person_score, words in rows for word in words.split()}


SCORE_BY_PREVIOUS_WORD = _build_score_table(
    (-3, "en"),
    (-2, "dans dedans lez lès"),
    (-1, "toute à a vers près"),
    (-0.5, "la l' au"),
    (1, "ce cet ô par avec contre grand bon vieux jeune"),
    (2, "chez dit cher chère pauvre feu ami nommé mon ma"),
)
# The head is the word before "de".
SCORE_BY_HEAD_WORD = _build_score_table(
    (-1.5, "cour peuple couronne guerre mur muraille porte rempart côte bord rive champ environ"),
    (-1.5, "sortir partir revenir venir hors près voyage séjour prise conquête traité vin"),
    (-1.5, "terre terroir contrée région empire détroit désert marais fontaine source eau havre"),
    (-1.5, "pont couvent monastère paroisse bailliage sénéchaussée foire marchand moine"),
    (1.5, "fils fille femme mari père mère frère sœur neveu ami amant valet disciple mort vie"),
    (1.5, "âme esprit main cœur œil tête lettre livre œuvre vers amour amitié conduite règne"),
)
SCORE_BY_NEXT_WORD = _build_score_table((-2, "où"), (1, "dit dont lui"), (0.5, "qui"))
