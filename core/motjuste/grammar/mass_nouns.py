"""Classify a noun as a mass noun or a count noun. The tables are model-labelled."""

from motjuste.lexicon.forms import Forms
from motjuste.text.words import parse_word_set

# A noun without a plural has one that is rare, and far rarer than its singular: "des patiences".
_USUAL_PLURAL_ZIPF, _MAX_PLURAL_ZIPF_DEFICIT = 2.8, 2.2
# A noun whose plural is ten times rarer than its singular is often a mass noun.
_MASS_NOUN_ZIPF_DEFICIT = 1.0
_ABSTRACT_SUFFIXES = tuple(
    parse_word_set("té ance ence esse isme ion ment ie eur ude ure age ise erie ia")
)
_MASS_NOUNS = parse_word_set(
    """alcool aide air amitié amour appui argent art attrait besogne bien bois boue bruit cas
    chagrin chair champ chance charme colère cœur crainte crédit cuir danger débat dégât délai désir
    doute eau écho éclat effet effort ennui espace espoir esprit fatigue fer feu force forme fruit
    fumée gain gaz génie glace goût grâce graisse herbe huile intérêt jeu joie jour jus lait liquide
    loisir lumière mal marge matériel matière mérite métal monnaie mouvement neige ombre ordre pain
    papier peine pierre pitié place plaisir pluie poids poisson poudre poussière pouvoir pratique
    profit progrès recul regret relief remords répit repos ressort retard risque roche rythme sable
    sang secours sel sens soin son souci souffle soutien sport style succès sucre talent temps
    terrain terre tissu tort tracas trafic travail trouble veine vent verre viande vide vin voix
    volume"""
)
_COLLECTIVE_NOUNS = parse_word_set(
    "bétail argent fric pognon monnaie main-d'œuvre vaisselle linge courrier mobilier gibier"
)
# These have an abstract suffix or a rare plural, but are only counted.
_COUNT_NOUNS = parse_word_set(
    """moment instant durée période somme miroir endroit lieu voiture figure partie portion question
    occasion situation opération décision solution réponse village visage page image nuage étage
    bâtiment document monument logement vêtement instrument élément événement côté été fleur
    moteur quantité nuit journée soirée année semaine heure fois chose maison ville"""
)


def _measure_plural_deficit(forms: Forms, noun: str) -> float:
    plural = noun + "s"
    return forms.get_zipf(noun) - forms.get_zipf(plural) if plural in forms else 0.0


def has_usual_plural(forms: Forms, noun: str) -> bool:
    """Return whether the lemma `noun` is used in the plural: not "courage"."""
    return noun not in _COLLECTIVE_NOUNS and (
        _measure_plural_deficit(forms, noun) <= _MAX_PLURAL_ZIPF_DEFICIT
        or forms.get_zipf(noun + "s") >= _USUAL_PLURAL_ZIPF
    )


def is_mass_noun(forms: Forms, noun: str) -> bool:
    """Return whether the lemma `noun` takes a partitive article: "du pain", "de la patience"."""
    return noun not in _COUNT_NOUNS and (
        noun in _MASS_NOUNS
        or noun.endswith(_ABSTRACT_SUFFIXES)
        or _measure_plural_deficit(forms, noun) >= _MASS_NOUN_ZIPF_DEFICIT
    )
