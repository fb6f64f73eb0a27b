import pytest


@pytest.mark.parametrize(
    ("text", "lemma", "expected_lemma"),
    [
        ("Il [mange] le pain.", "enfuir", "s'enfuir"),
        ("Il [part] demain.", "éloigner", "s'éloigner"),
        ("Il [part] demain.", "sortir", "sortir"),
        ("Il [chasse] le chat.", "éloigner", "éloigner"),
        ("Il [va] à la gare.", "rendre", "se rendre"),
        ("Il [mange].", "dévorer", "dévorer"),
        ("Il s’[enfuit].", "partir", "partir"),
        ("Il s’[enfuit].", "sauver", "se sauver"),
        ("Il s’[enfuit].", "filer", "filer"),
        ("Il se [lave].", "laver", "se laver"),
        ("Il [pense] à la mer.", "intéresser", "s'intéresser"),
        ("Il [part].", "S’en aller", "s'en aller"),
        ("Il [part].", "mettre en route", "se mettre en route"),
        ("Il a été [chassé].", "éloigner", "éloigner"),
        ("La [maison] dort.", "logis", "logis"),
    ],
)
def test_adapt_adds_reflexive_pronoun_when_required(slot_factory, text, lemma, expected_lemma):
    assert slot_factory(text).adapt(lemma) == expected_lemma
    assert slot_factory(text).adapt(expected_lemma) == expected_lemma


@pytest.mark.parametrize(
    ("text", "suitable_lemma", "unsuitable_lemma"),
    [
        ("Il [regarde] la mer.", "observer", "bavarder"),
        ("Il la [regarde].", "observer", "s'intéresser"),
        ("La mer qu’il [regarde] est calme.", "observer", "dormir"),
        ("Il [garde] son argent.", "mettre de côté", "prendre la fuite"),
        ("Il [pense] à la mer.", "songer", "imaginer"),
        ("Il se [souvient] de la mer.", "se rappeler", "dormir"),
        ("Il [essaie] de dormir.", "chercher", "goûter"),
        ("Il [commence] à pleuvoir.", "se mettre", "débuter"),
        ("Il [veut] partir.", "désirer", "exiger"),
        ("Il [croit] que tout va bien.", "penser", "accréditer"),
        ("Il lui [donne] un livre.", "offrir", "doter"),
        ("Elle [semble] triste.", "paraître", "ressembler"),
        ("« Viens », [dit]-elle.", "murmurer", "parler"),
        ("Il a été [tué] hier.", "abattre", "mourir"),
        ("Il [part] demain.", "filer", "quitter"),
        ("Il se [rendit] à la gare.", "aller", "restituer"),
        ("Je [pense] à toi.", "rêver", "dire"),
        ("J’en [raffole].", "rêver", "dormir"),
        ("Je la [trouve] belle.", "juger", "dénicher"),
        ("Il lui [parle].", "écrire", "dire"),
        ("Il [raconte] une histoire.", "conter", "parler"),
        ("Il a [beaucoup] travaillé.", "énormément", "très"),
        ("Il a [beaucoup] de chance.", "énormément", "souvent"),
        ("Il est [très] grand.", "fort", "beaucoup"),
        ("Je crois [devoir] partir.", "pouvoir", "falloir"),
        ("Il ne dort [guère].", "point", "presque"),
        ("Il [était] un homme bon.", "rester", "avoir"),
        ("Il court très [vite].", "rapidement", "à la hâte"),
        ("Il mange [beaucoup].", "énormément", "très"),
        ("Il y [a] une solution.", "exister", "posséder"),
        ("Il est [si] grand qu’il se baisse.", "tellement", "très"),
        ("Il vit [près] du port.", "à côté", "presque"),
        ("[Peut-être] viendra-t-il.", "sans doute", "éventuellement"),
        ("Un très [bon] repas.", "délicieux", "excellent"),
        ("Il a sonné plusieurs [fois].", "reprise", "coup"),
        ("Le [matin], il dort.", "soir", "aube"),
        ("Elle a douze [ans].", "printemps", "année"),
        ("Il agit de [manière] brutale.", "façon", "moyen"),
        ("Le prince fut [changé] en crapaud.", "transformer", "modifier"),
        ("Elle a été [élue] présidente.", "nommer", "choisir"),
        ("Il [demande] une faveur à son frère.", "réclamer", "exiger"),
        ("La grève s’[étend] aux usines.", "se propager", "se développer"),
        ("Elle ne [répond] rien.", "répliquer", "réagir"),
        ("Il se fait [appeler] Paul.", "nommer", "s'intituler"),
        ("Je [peux] savoir la vérité.", "arriver", "savoir"),
        ("Il plaint cet homme qui [souffre] tant.", "peiner", "avoir mal"),
        ("– Demain, [continua] M. Martin.", "poursuivre", "durer"),
        ("C’est pour le [futur] baptisé un grand jour.", "prochain", "ultérieur"),
        ("Il était parti deux jours [auparavant].", "avant", "précédemment"),
        ("Il partit [peu] avant la nuit.", "juste", "rarement"),
        ("Les routes sont [peu] sûres.", "moyennement", "guère"),
        ("Il a des amis [aussi].", "également", "tellement"),
        ("[Bien] dressé, ce chien obéit.", "très", "bon"),
        ("Nous aimons être [ensemble].", "côte à côte", "conjointement"),
        ("Il est [plus] grand que moi.", "moins", "autant"),
        ("Il vit très [près] du port.", "loin", "à côté"),
    ],
)
def test_suits_requires_compatible_construction(
    slot_factory, text, suitable_lemma, unsuitable_lemma
):
    assert slot_factory(text).suits(suitable_lemma)
    assert not slot_factory(text).suits(unsuitable_lemma)


@pytest.mark.parametrize(
    ("text", "lemma"),
    [
        ("[Dis] donc, tu viens ?", "déclarer"),
        ("[Allez]-y.", "partir"),
        ("Où veut-il en [venir] ?", "provenir"),
        ("Elle en prend [grand] soin.", "immense"),
        ("Il espère [autre] chose.", "différent"),
        ("Combien de [fois] a-t-il menti ?", "reprise"),
        ("Il est trois [fois] plus riche.", "reprise"),
    ],
)
def test_suits_rejects_substitute_in_fixed_expression(slot_factory, text, lemma):
    assert not slot_factory(text).suits(lemma)
