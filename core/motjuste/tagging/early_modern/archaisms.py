"""Obsolete words, each with the modern word that the tagger receives instead."""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from motjuste.text.words import parse_word_set


class Archaism(NamedTuple):
    """The modern equivalent of an obsolete word.

    An empty `lemma` means that of the modern word; an empty `tag` leaves the choice to the tagger.
    """

    modern: str
    lemma: str = ""
    tag: str = ""


# Each key lists spellings; each value is "modern [lemma [tag]]".
_ARCHAISM_ROWS = {
    "ains ainz": "mais ains", "ainçois aincois ainçoys": "plutôt ainçois",
    "onc oncq oncques onques onque oncque": "jamais onques", "jà ja": "déjà jà",
    "jaçoit jacoit": "bien jaçoit", "moult": "beaucoup moult ADVgen", "prou": "assez prou",
    "ores ore": "maintenant ores", "orendroit": "maintenant orendroit", "huy hui": "hier hui",
    "meshuy meshui méshui": "désormais meshui",
    "adonc adoncq adoncque adoncques adonque adonques": "alors adonc",
    "doncques donques doncq donque doncque": "donc", "illec illecques": "là illec",
    "léans leans": "là léans", "lassus": "là-haut lassus", "sus": "sur sus", "fors": "sauf fors",
    "emmi emmy": "parmi emmi", "ensemblement": "ensemble ensemblement", "atant": "alors atant",
    "mêmement mesmement": "surtout mêmement", "finablement": "finalement finablement",
    "voirement": "vraiment voirement", "derechef": "encore derechef", "guères gueres": "guère",
    "avecque avecques avecq aveques aveque": "avec", "jusques": "jusque", "encor encores": "encore",
    "presques": "presque", "naguères nagueres naguieres": "naguère", "pource": "parce",
    "parquoi parquoy": "ainsi par_quoi", "nenny": "nenni", "aujourdhui aujourdhuy": "aujourd'hui",
    "quelcun quelqun": "quelqu'un", "chascun": "chacun", "chascune": "chacune", "ung": "un",
    "nully nulli": "personne nului PROind", "maint": "chaque maint", "mainte": "chaque maint",
    "maints maintes mainctz maintz": "plusieurs maint", "cest cestuy cettui cestui": "cet ce",
    "ceste": "cette", "icelui iceluy ycelui yceluy": "lui icelui PROdem",
    "icelle ycelle": "elle icelui PROdem", "iceux iceulx yceulx": "eux icelui PROdem",
    "icelles": "elles icelui PROdem", "ledit ledict": "le ledit DETcom",
    "ladite ladicte": "la ledit DETcom", "dudit dudict": "du de_ledit PRE.DETcom",
    "lesdits lesdites lesdicts lesdictz lesditz lesdictes": "les ledit DETcom",
    "audit audict": "au à_ledit PRE.DETcom",
    "auxdits auxdites ausdits ausdites": "aux à_ledit PRE.DETcom",
    "desdits desdites desdicts desdictz desdictes": "des de_ledit PRE.DETcom",
    "ès": "aux en_le", "ausquels": "auxquels", "ausquelles": "auxquelles",
    "ie": "je", "vn": "un", "ay": "ai", "grand'": "grande",
    "ausquelz": "auxquels", "desquelz": "desquels", "dequoi dequoy": "quoi de_quoi PRE.PROrel",
    "vueil": "veux", "die": "dise", "dient": "disent", "doint": "donne",
    "vindrent": "vinrent", "tindrent": "tinrent",
    "prindrent prinrent": "prirent", "print": "prit", "prins": "pris", "prinse": "prise",
    "prinses": "prises", "mindrent": "mirent", "misrent": "mirent", "véquit vesquit": "vécut",
    "lairrai lairai lairray": "laisserai", "lairra": "laissera", "donra": "donnera",
    "voulsist voulsit": "voulût", "fausist faulsist": "fallût", "sceu sçu sçeu": "su",
    "soulait souloit": "devait souloir", "soulais soulois": "devais souloir",
    "soulaient souloient souloyent": "devaient souloir", "st": "saint", "ste": "sainte",
    # Editions keep these, which would be read as names or as forms of "ester".
    "roy": "roi", "roys": "rois", "royne": "reine", "&": "et",
    "esté": "été", "estes": "êtes", "estant": "étant",
    # The lexicon has these as rare or recent words.
    "fame": "femme", "fames": "femmes", "home": "homme", "homes": "hommes", "mestre": "maître",
    "mestres": "maîtres", "bort": "bord", "borts": "bords", "grant": "grand", "grants": "grands",
    "quarte": "pinte quarte", "pel": "peau", "ia": "déjà jà",
    # Abbreviations in references and dates.
    "art. artic.": "article", "chap. cha.": "chapitre", "tit.": "titre", "liv.": "livre",
    "fol.": "folio", "pag.": "page", "ordon. ordonn.": "ordonnance", "janv. ian. ianu.": "janvier",
    "févr. fevr. feur.": "février", "juil. juill. iuil.": "juillet", "septemb.": "septembre",
    "octob.": "octobre", "novemb. nouemb.": "novembre", "décemb. decemb.": "décembre",
    # Old forms that no respelling reaches.
    "eaue": "eau", "eaues": "eaux", "roigne roygne roine": "reine", "baillif": "bailli",
    "baillifs": "baillis", "saulx": "saules", "viel": "vieil", "dempuis": "depuis",
    "viron": "environ viron ADVgen", "paravant": "auparavant paravant",
    "aucunefois aucunesfois": "parfois aucunefois", "maintefois maintesfois": "souvent maintefois",
    "souventefois souventesfois": "souvent souventefois", "piéça pieça": "jadis piéça",
    "orenavant": "dorénavant", "nuitantre": "nuitamment nuitantre",
    "ensuivant": "suivant ensuivant", "ensuivante": "suivante ensuivant",
    "derrain desrain": "dernier derrain", "derrains desrains": "derniers derrain",
    "derraine desraine": "dernière derrain", "dessusdit": "susdit dessusdit",
    "dessusdite": "susdite dessusdit", "dessusdits": "susdits dessusdit",
    "dessusdites": "susdites dessusdit", "ouyt": "ouït", "oit oyt": "entend ouïr",
    "orra": "entendra ouïr", "orront": "entendront ouïr", "orrez": "entendrez ouïr",
    "chet": "tombe choir", "ard": "brûle ardre", "ardre": "brûler ardre",
    "tollir": "ôter tollir", "tollu": "ôté tollir", "tollue": "ôtée tollir",
    "semondre": "inviter semondre", "semond": "invite semondre", "douloir": "souffrir douloir",
    "deult": "souffre douloir", "querre": "quérir",
    "vensist viensist venist": "vînt", "prensist prenist": "prît", "tenist tensist": "tînt",
}  # fmt: skip
# Each obsolete noun maps to a modern one of the same gender; both take "s" in the plural.
_MODERN_BY_OBSOLETE_NOUN = {
    "courtil": "jardin", "roberie": "rapine", "vitaille": "provision",
    "coûtage": "coût", "chevance": "richesse", "meschef": "malheur", "guerdon": "salaire",
    "estrain": "foin", "souvenance": "mémoire",
    "demourance": "demeure", "mauvaistié": "malice",
    "arondelle": "hirondelle", "récréance": "possession",
}  # fmt: skip
# Each old verb in -er maps to "modern [lemma]", where the modern verb has one stem.
_OLD_VERB_ROWS = {
    "bailler": "donner bailler", "rebailler": "redonner rebailler", "cuider": "penser cuider",
    "adirer": "égarer adirer", "détourber": "troubler détourber", "mulcter": "condamner mulcter",
    "accoiser": "calmer accoiser", "engeigner": "tromper engeigner",
    "achapter": "procurer acheter", "achepter": "procurer acheter", "naviger": "naviguer",
    "demourer": "demeurer", "plourer": "pleurer", "cercher": "chercher", "treuver": "trouver",
    "poyer": "payer", "déclairer": "déclarer", "mostrer": "montrer",
    "admonnester": "admonester", "mucher": "cacher musser", "targer": "tarder",
}  # fmt: skip
# These look like forms of the verbs above, and are more often nouns.
_NOUN_HOMOGRAPHS = parse_word_set("targe targes")
_FIRST_GROUP_ENDINGS = parse_word_set(
    "er e es ent ons ez ais ait aient ions iez ai as a âmes èrent era erai eront erait eraient "
    "ât assent ant é ée és ées"
)


def _iter_archaisms() -> Iterator[tuple[str, Archaism]]:
    """Yield each spelling of the tables above with its archaism; later ones take precedence."""
    for noun, modern in _MODERN_BY_OBSOLETE_NOUN.items():
        yield noun, Archaism(modern, noun)
        yield f"{noun}s", Archaism(f"{modern}s", noun)
    for (verb, row), ending in product(_OLD_VERB_ROWS.items(), _FIRST_GROUP_ENDINGS):
        modern, _, lemma = row.partition(" ")
        if (form := verb.removesuffix("er") + ending) not in _NOUN_HOMOGRAPHS:
            yield form, Archaism(modern.removesuffix("er") + ending, lemma)
    for spellings, row in _ARCHAISM_ROWS.items():
        for spelling in spellings.split():
            yield spelling, Archaism(*row.split())


ARCHAISMS = dict(_iter_archaisms())
