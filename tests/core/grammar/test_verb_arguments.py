import pytest


def is_offered(slot, lemma):
    """Return whether `lemma` suits `slot` by itself, or through any sense that lists it."""
    return any(slot.suits(lemma, sense) for sense in (None, *range(len(slot.senses))))


@pytest.mark.parametrize(
    ("text", "suitable_lemma", "unsuitable_lemma"),
    [
        ("Il [habitait], près du port, une petite maison.", "occuper", "séjourner"),
        ("Il se [contentait] de rire.", "se borner", "suffire"),
        ("On [approche], sans hâte, de dix heures.", "se rapprocher", "se profiler"),
        ("Elle [attend] le train.", "guetter", "patienter"),
        ("La tour se [détachait] sur le ciel.", "se découper", "se désintéresser"),
        ("Ils [jouent] les uns contre les autres.", "lutter", "livrer"),
        ("Le lézard a [glissé] le long de la gouttière.", "filer", "introduire"),
        ("Il se [passe] quelque chose de grave.", "se produire", "se refiler"),
        ("Sa vie [est] en danger.", "rester", "exister"),
        ("La salle [est] de forme ronde.", "rester", "provenir"),
        ("Il la [sentait] inquiète.", "savoir", "ressentir"),
        ("Le roi m’y [autorise].", "habiliter", "permettre"),
        ("Tu en es [sorti].", "partir", "débiter"),
        ("Le souvenir lui [revint].", "échoir", "renaître"),
        ("On l’[accuse] de mentir.", "soupçonner", "inculper"),
        ("Il a [déplié] la carte de façon à voir la route.", "déployer", "dormir"),
        ("Il passa sans [regarder] personne.", "observer", "dormir"),
        ("Le patron pourrait la [renvoyer] de la boutique.", "chasser", "dormir"),
        ("Voici les arbres que vous vous [préparez] à couper.", "s'apprêter", "dormir"),
        ("Il lui a [rendu] son livre.", "restituer", "aller voir"),
        ("Il [peut] s’agir d’un oubli.", "sembler", "savoir"),
        ("Le toit [peut] être réparé.", "risquer", "parvenir"),
        ("Voici la maison qu’elle [finit] par acheter.", "parvenir", "achever"),
        ("Marie [dit] à son frère : « Viens. »", "déclarer", "tenter"),
        ("Il [sortit] de son sac un carnet.", "tirer", "partir"),
        ("Il [veille] à ce que tout soit prêt.", "s'assurer", "garantir"),
        ("Je vous [concède] que la route est longue.", "accorder", "convenir"),
        ("Elle a [convaincu] ses amis que la route était sûre.", "persuader", "rallier"),
        ("Il m’a [semblé] un brave homme.", "paraître", "tendre"),
        ("Il refuse de [participer].", "collaborer", "se joindre"),
        ("Il [est] pourtant utile de relire le contrat.", "rester", "se trouver"),
        ("Elle craint de [voir] les prix monter.", "regarder", "envisager"),
        ("Elles [venaient] toutes se baigner.", "accourir", "approcher"),
        ("Hier, je n’ai [pensé] qu’à m’amuser de tout.", "songer", "imaginer"),
        ("C’est de ce projet que nous devons lui [parler].", "causer", "avouer"),
        ("Elle [jeta] sur les invités endormis un regard sévère.", "lancer", "tomber"),
        ("Le bébé se remet à [crier].", "hurler", "s'écrier"),
    ],
)
def test_substitute_must_take_the_complements(slot_factory, text, suitable_lemma, unsuitable_lemma):
    slot = slot_factory(text)
    assert is_offered(slot, suitable_lemma)
    assert not is_offered(slot, unsuitable_lemma)


@pytest.mark.parametrize(
    ("text", "lemma"),
    [
        ("[Veuillez] fermer la porte.", "désirer"),
        ("Pose-le n’[importe] où.", "compter"),
        ("Les murs, [excepté] en ville, sont bas.", "exclure"),
        ("Il [prend] cette menace au sérieux.", "saisir"),
        ("Elles s’en [trouvent] bien.", "se juger"),
        ("Il [entra] commis chez un drapier.", "pénétrer"),
        ("Il a été [condamné] à trois ans de prison.", "punir"),
        ("Elle [prend] grand soin du jardin.", "saisir"),
        ("Ce conflit [a] un malentendu pour origine.", "posséder"),
        ("Il [faisait] si froid dehors.", "fabriquer"),
        ("Quel [est] le prix du billet ?", "constituer"),
        ("Le projet dont il [est] question avance.", "constituer"),
        ("On s’[rait] mieux ailleurs.", "bramer"),
        ("Il [était] déjà 7h45.", "constituer"),
        ("Il [est] 9 h 15.", "constituer"),
        ("Il y [a] erreur, je crois.", "exister"),
    ],
)
def test_fixed_construction_rejects_substitute(slot_factory, text, lemma):
    assert not is_offered(slot_factory(text), lemma)
