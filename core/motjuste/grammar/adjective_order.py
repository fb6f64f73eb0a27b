"""The position of an adjective before or after its noun. The tables are model-labelled."""

from motjuste.text.words import parse_word_set

# Alone after a noun, these sound wrong or mean something else: "un arbre beau".
PRENOMINAL_ONLY_ADJECTIVES = parse_word_set(
    "beau joli bon mauvais petit grand gros piètre moindre premier autre fieffé"
)
PRENOMINAL_ADJECTIVES = PRENOMINAL_ONLY_ADJECTIVES | parse_word_set(
    "jeune vieux nouveau haut bas faux vrai fin long court dernier double demi plein libre saint"
)
COLOURS = parse_word_set(
    """bleu vert rouge jaune noir blanc gris brun rose violet orange marron beige mauve roux
    pourpre écarlate cramoisi ocre indigo turquoise"""
)
SHADES = parse_word_set("clair foncé pâle vif sombre profond tendre marine ciel")
# Nouns that name a colour do not agree: "des robes azur".
INVARIABLE_COLOURS = parse_word_set(
    """abricot acajou acier amarante ambre améthyste anthracite ardoise argent aubergine auburn azur
    bistre bordeaux brique bronze cannelle caramel carmin cerise chair chamois champagne châtaigne
    chocolat citron corail crème cuivre ébène émeraude framboise garance grenat havane indigo ivoire
    jade jais kaki lavande lilas marine marron mastic moutarde nacre noisette ocre olive or orange
    paille pastel perle pervenche pistache prune rouille rubis sable safran saphir saumon sépia
    taupe turquoise vermillon"""
)
# Evaluative and scalar adjectives. Any other adjective is placed after its noun.
_FREE_POSITION_ADJECTIVES = parse_word_set(
    """magnifique fantastique unique authentique antique énergique tragique dramatique sympathique
    catastrophique mystique magique énigmatique chimérique pathétique mélancolique héroïque épique
    idyllique mirifique modique colossal monumental principal brutal fatal banal génial phénoménal
    infernal glacial cordial amical loyal royal magistral triomphal original éventuel cruel éternel
    réel actuel habituel perpétuel continuel mortel exceptionnel solennel sensationnel substantiel
    extraordinaire ordinaire légendaire spectaculaire nécessaire salutaire précaire sommaire
    ancien épais frais vif naïf relatif excessif illusoire dérisoire notoire meilleur
    enchanteur trompeur flatteur fier singulier grossier gigantesque pittoresque
    grotesque sacré damné maudit prétendu satané fichu dévoué regretté distingué vénéré parfait
    triste courtois sournois infortuné altier familier furtif fugitif hâtif tardif
    même seul pauvre tel certain quelque second large simple immense véritable propre brave vaste
    énorme vague nombreux chaque fort léger étrange terrible fameux excellent mince horrible noble
    lourd pareil honnête prochain doux étroit profond faible extrême rare sale malheureux heureux
    menu cher sombre mystérieux brusque rude maigre affreux secret riche brillant interminable futur
    humble patient admirable irrésistible pire vain effroyable innombrable important violent célèbre
    vilain curieux fou méchant tendre juste précieux dur puissant sourd morne lointain obscur
    misérable charmant formidable abominable odieux pur multiple illustre fréquent atroce infâme
    épouvantable indicible abondant remarquable bref soudain incroyable superbe pénible modeste
    intolérable digne triple élégant intéressant innocent gentil fâcheux lâche généreux féroce
    étonnant hideux lugubre monstrueux éclatant ample merveilleux ravissant soi-disant ignoble
    légitime sévère récent semblable effrayant impérieux touchant farouche impitoyable sinistre
    divin ingénieux exquis ineffable absurde glorieux agréable orgueilleux incomparable redoutable
    paisible égal prodigieux notable déplorable aimable imperceptible bienheureux précédent strict
    ultime sot savant louable confortable vertigineux lamentable auguste insolent invincible
    indéfinissable indispensable détestable incessant inépuisable séduisant chaleureux savoureux
    invraisemblable stupéfiant minuscule passionnant insignifiant mignon évident radieux honteux
    immonde méprisable inexorable grandiose frêle volumineux coûteux adorable délicieux splendide
    somptueux grave sérieux solide lent rapide intense infime éminent prestigieux imposant médiocre
    impressionnant joyeux douloureux sage sincère fidèle ardent total entier complet franc pâle
    fragile délicat gracieux luxueux majestueux sublime suprême fabuleux dangereux pitoyable robuste
    vigoureux copieux puissant vénérable valeureux vaillant maint quelconque présent moyen"""
)
# Before a noun, these are determiners, and need the plural: "différents amis".
_PLURAL_DETERMINER_ADJECTIVES = parse_word_set("différent divers plusieurs quelques")


def must_follow_noun(lemma: str, is_plural: bool) -> bool:
    """Return whether an adjective is unusual or wrong before its noun."""
    if lemma in _PLURAL_DETERMINER_ADJECTIVES:
        return not is_plural
    return not (
        lemma in _FREE_POSITION_ADJECTIVES
        or lemma in PRENOMINAL_ADJECTIVES
        or lemma.endswith("ième")
    )
