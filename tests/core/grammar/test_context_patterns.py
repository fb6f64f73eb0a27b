import pytest

from motjuste.grammar.context_patterns import PatternTable
from motjuste.grammar.sentence import TargetSentence
from motjuste.tagging.tagger import Tagger
from motjuste.text.edits import Span


@pytest.mark.parametrize(
    ("patterns", "expected_substitutes"),
    [
        ("[idée | envie] de INF", None),
        ("[idée | envie] ADJ* de INF", {"idée", "envie"}),
        ("[envie | idée] ADJ", None),
        ("START PRON avoir DET [idée]", {"idée"}),
        ("[idée] !ADJ", None),
        ("[idée] !START* partir START START", {"idée"}),
        ("[idée a]; [idée b] ADJ; DET [idée c]", {"idée", "b", "c"}),
    ],
)
def test_the_longest_matching_patterns_give_the_substitutes(forms, patterns, expected_substitutes):
    target = Tagger(forms).analyse("Elle eut cette idée étrange de partir.", Span(15, 19))
    substitutes = PatternTable(patterns).find_substitutes(TargetSentence(target, forms))
    assert substitutes == expected_substitutes


@pytest.mark.parametrize(
    ("text", "suitable_lemma", "unsuitable_lemma"),
    [
        ("Les deux pays sont en [guerre].", "conflit", "hostilité"),
        ("On dit fleuve par [opposition] à rivière.", "rapport", "contraste"),
        ("Voilà [bien] une idée de poète.", "vraiment", "bon"),
        ("En [réalité], il dormait.", "vérité", "existence"),
        ("Il est parti sur [ordre] du roi.", "instruction", "rang"),
        ("Revenez demain [matin].", "soir", "matinée"),
        ("Il pleut depuis trente [heures].", "jour", "moment"),
        ("Elle eut l’[idée] de partir.", "envie", "notion"),
        ("Il a la [sensation] qu’il pleut.", "impression", "perception"),
        ("J’ai une [question] sur ce texte.", "interrogation", "sujet"),
        ("Ils ont des [forces] immenses.", "énergie", "courage"),
        ("Il lit depuis sa tendre [enfance].", "jeunesse", "jeune âge"),
        ("Il est [rare] qu’il neige.", "exceptionnel", "clairsemé"),
        ("Il a vu d’[autres] villes.", "nouveau", "second"),
        ("Le village est [éloigné] de la gare.", "distant", "lointain"),
        ("Voici le gâteau dont il est [friand].", "gourmand", "savoureux"),
        ("Elle en est [sûre].", "convaincu", "fiable"),
        ("Ce prix est [supérieur] au nôtre.", "égal", "excellent"),
        ("Prends le train ou [encore] le bus.", "aussi", "de nouveau"),
        ("Le bourg a six cents habitants [environ].", "à peu près", "quelque"),
        ("Le garde, [alors], ouvrit la porte.", "ensuite", "puis"),
        ("Il n’ira pas [non plus].", "davantage", "pas plus"),
        ("[Peut-être] ne le savait-elle pas.", "sans doute", "éventuellement"),
        ("On croyait [aussi] qu’il viendrait.", "également", "très"),
        ("Il s’était [déjà] levé.", "auparavant", "dès maintenant"),
        ("Venez dès [maintenant].", "aujourd'hui", "sur-le-champ"),
        ("Il est [assez] fort pour gagner.", "suffisamment", "plutôt"),
        ("Tu serais [bien] sot de refuser.", "vraiment", "correctement"),
        ("Il jure de ne [jamais] mentir.", "point", "en aucun cas"),
        ("Il boit tant de [glace].", "neige", "miroir"),
        ("A-t-on [jamais] vu cela ?", "déjà", "à aucun moment"),
        ("Ma tante est [bien] venue hier.", "effectivement", "très"),
        ("Il est [très] bien là.", "fort", "avec soin"),
        ("Il n’a pas [assez] de courage.", "suffisamment", "bien"),
        ("Préviens-moi si [jamais] elle vient.", "par hasard", "à aucun moment"),
    ],
)
def test_suits_requires_a_word_of_the_slot_class(
    slot_factory, text, suitable_lemma, unsuitable_lemma
):
    assert slot_factory(text).suits(suitable_lemma)
    assert not slot_factory(text).suits(unsuitable_lemma)


@pytest.mark.parametrize(
    ("text", "lemma"),
    [
        ("Le remède se prend par [voie] orale.", "route"),
        ("Je veux en avoir le [cœur] net.", "âme"),
        ("Viens aussi vite que [possible].", "éventuel"),
        ("C’est une ville [telle] que Lyon.", "semblable"),
        ("Il refuse pour l’une ou l’[autre] raison.", "nouveau"),
        ("Le public, [tant] rural qu’urbain, hésite.", "tellement"),
        ("Dis [donc], tu viens ?", "alors"),
        ("Il sera bientôt [temps] de rentrer.", "moment"),
        ("[Autant] avouer que j’ai perdu.", "tant"),
        ("[Toujours] est-il qu’il pleut.", "constamment"),
    ],
)
def test_suits_rejects_a_substitute_in_an_idiom(slot_factory, text, lemma):
    assert not slot_factory(text).suits(lemma)


@pytest.mark.parametrize(
    ("text", "lemma"),
    [
        ("Il posa le [livre] sur la table.", "volume"),
        ("Il a des [doutes] sur ce point.", "soupçon"),
        ("Il gravit le [mont] escarpé.", "pic"),
        ("Tout est [déjà] prêt.", "dès maintenant"),
        ("Il a trop de [travail].", "besogne"),
        ("Il parle de [nouveaux] grands projets.", "autre"),
        ("Cette étude est [antérieure] à la vente.", "préalable"),
    ],
)
def test_suits_accepts_a_substitute_in_a_free_phrase(slot_factory, text, lemma):
    assert slot_factory(text).suits(lemma)


@pytest.mark.parametrize(
    ("text", "lemma"),
    [
        ("Un prix [inférieur] suffit.", "plus petit que"),
        ("Le prix est égal ou [supérieur] à dix euros.", "plus élevé que"),
        ("Le prix est [supérieur] ou égal à dix euros.", "haut"),
        ("Le prix est [supérieur] de dix euros à la moyenne.", "haut"),
    ],
)
def test_suits_rejects_a_substitute_that_breaks_a_comparison(slot_factory, text, lemma):
    assert not slot_factory(text).suits(lemma)


def test_a_contracted_article_is_no_bare_preposition(slot_factory):
    assert slot_factory("Il dort au [pied] du mur.").suits("base")
    assert not slot_factory("Il rentre à [pied].").suits("base")
