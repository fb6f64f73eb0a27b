"""Each row gives the lemma, the part of speech, then tense, person, gender and number."""

import pytest


@pytest.fixture
def describe_target(analyse):
    def describe_marked_word(text):
        word = analyse(text).word
        return f"{word.lemma} {word.pos} {''.join(word.morph)}".strip()

    return describe_marked_word


@pytest.mark.parametrize(
    ("text", "expected_reading"),
    [
        ("Il dormit à l’[auberge].", "auberge NOUN fs"),
        ("Un vieux [logis] blanc se dressait là.", "logis NOUN ms"),
        ("LA [MAISON] DU PORT", "maison NOUN fs"),
        ("[Chevaux] et cavaliers passèrent.", "cheval NOUN mp"),
        ("Aujourd’hui je [regarde] la mer.", "regarder VERB P1s"),
        ("« Viens », [murmure]-t-elle.", "murmurer VERB P3s"),
        ("« Jamais », [crut]-il.", "croire VERB J3s"),
        ("Elles sont [parties] tôt.", "partir VERB Kfp"),
        ("Nous [mangions] le pain.", "manger VERB I1p"),
        ("Il faut qu’il [mange] le pain.", "manger VERB S3s"),
        ("Ils [épargnent] pour demain.", "épargner VERB P3p"),
        ("Il [ferme] la porte.", "fermer VERB P3s"),
        ("Elle vit dans une [ferme] isolée.", "ferme NOUN fs"),
        ("C’est un homme [riche] et généreux.", "riche ADJ ms"),
        ("Il marchait [lentement] vers la gare.", "lentement ADV"),
    ],
)
def test_a_word_gets_its_lemma_pos_and_morphology(describe_target, text, expected_reading):
    assert describe_target(text) == expected_reading


@pytest.mark.parametrize(
    ("text", "expected_reading"),
    [
        ("Il la [porte] dans ses bras.", "porter VERB P3s"),
        ("La [porte] grinça.", "porte NOUN fs"),
        ("La vieille femme [ferme] les volets.", "fermer VERB P3s"),
        ("Un chien garde la [ferme].", "ferme NOUN fs"),
        ("Il parla d'un ton [ferme].", "ferme ADJ ms"),
        ("Il parla d'un [ton] ferme.", "ton NOUN ms"),
        ("Le vent [souffle].", "souffler VERB P3s"),
        ("La [neige] tombe.", "neige NOUN fs"),
        ("L'[été] fut chaud.", "été NOUN ms"),
        ("Les jeunes [filles] dansent.", "fille NOUN fp"),
        ("Le gardien [ferme] la porte.", "fermer VERB P3s"),
        ("Le soleil [sèche] le linge.", "sécher VERB P3s"),
        ("La mère [ferme] la porte.", "fermer VERB P3s"),
        ("Une main [ferme] la guide.", "ferme ADJ fs"),
        ("Le bassin est [neuf].", "neuf ADJ ms"),
        ("Tout [change].", "changer VERB P3s"),
        ("Le [calme] revint.", "calme NOUN ms"),
        ("Cela le [calme].", "calmer VERB P3s"),
        ("Il [but] un verre d'eau.", "boire VERB J3s"),
        ("Son [but] était clair.", "but NOUN ms"),
        ("Nous [portions] des portions.", "porter VERB I1p"),
        ("Les [avions] passent.", "avion NOUN mp"),
        ("Viens [dîner].", "dîner VERB W"),
        ("Le [dîner] est servi.", "dîner NOUN ms"),
        ("Il parlait [bas].", "bas ADV"),
        ("Elle chante [faux].", "faux ADV"),
        ("La mer était grise et [calme].", "calme ADJ fs"),
        ("Elle ouvrit la porte et [vit] un homme.", "voir VERB J3s"),
        ("Elle [vit] dans une ferme isolée.", "vivre VERB P3s"),
        ("Je te [suis].", "suivre VERB P1s"),
        ("Il lui [plut] aussitôt.", "plaire VERB J3s"),
        ("Il [plut] toute la nuit.", "pleuvoir VERB J3s"),
        ("Ils [durent] partir.", "devoir VERB J3p"),
        ("Les guerres [durent] longtemps.", "durer VERB P3p"),
        ("La neige [fondait].", "fondre VERB I3s"),
        ("Il [faut] partir.", "falloir VERB P3s"),
        ("Il ouvrit les [yeux].", "œil NOUN mp"),
        ("Les [jours] passaient.", "jour NOUN mp"),
        ("La [reine] sourit.", "reine NOUN fs"),
        ("La [chanteuse] salua.", "chanteur NOUN fs"),
    ],
)
def test_context_disambiguates_homographs(describe_target, text, expected_reading):
    assert describe_target(text) == expected_reading


@pytest.mark.parametrize(
    ("text", "expected_reading"),
    [
        ("Tu [mens] !", "mentir VERB P2s"),
        ("Je [mens] toujours.", "mentir VERB P1s"),
        ("Je ne le lui [donne] pas.", "donner VERB P1s"),
        ("C'est moi qui [pense] à tout.", "penser VERB P1s"),
        ("Toi qui [sais] tout, réponds.", "savoir VERB P2s"),
        ("J'ouvre la fenêtre et [respire].", "respirer VERB P1s"),
        ("Elle nous [regarde].", "regarder VERB P3s"),
        ("Où [cours]-tu ainsi ?", "courir VERB P2s"),
        ("Que [dis]-je ?", "dire VERB P1s"),
        ("Que m'[importe] ?", "importer VERB P3s"),
        ("Ainsi [parle] la raison.", "parler VERB P3s"),
        ("— Jamais, [réplique] la servante.", "répliquer VERB P3s"),
        ("— Il est tard, [remarque]-t-il.", "remarquer VERB P3s"),
        ("[Ferme] la porte !", "fermer VERB Y2s"),
        ("Ferme les yeux et [dors].", "dormir VERB Y2s"),
        ("Ne [bouge] pas.", "bouger VERB Y2s"),
        ("[Partons] vite !", "partir VERB Y1p"),
        ("[Va]-t'en !", "aller VERB Y2s"),
        ("Il est tard ; [montons] au grenier.", "monter VERB Y1p"),
        ("T'en [fais] pas.", "faire VERB Y2s"),
        ("Jean, [apporte] le vin.", "apporter VERB Y2s"),
        ("Jean [apporte] le vin.", "apporter VERB P3s"),
        ("Nous [partîmes] à l'aube.", "partir VERB J1p"),
    ],
)
def test_a_verb_takes_the_person_of_its_subject_or_is_imperative(
    describe_target, text, expected_reading
):
    assert describe_target(text) == expected_reading


@pytest.mark.parametrize(
    ("text", "expected_reading"),
    [
        ("Il faut que je [parle] au roi.", "parler VERB S1s"),
        ("Il faut que nous [mangions].", "manger VERB S1p"),
        ("Je savais que vous [restiez].", "rester VERB I2p"),
        ("Bien qu'il [chante] faux, on l'écoute.", "chanter VERB S3s"),
        ("Bien qu'il chante faux, on l'[écoute].", "écouter VERB P3s"),
        ("Parle plus fort pour qu'elle [pense] à toi.", "penser VERB S3s"),
        ("Il est sorti sans que personne le [remarque].", "remarquer VERB S3s"),
        ("Quoiqu'il [travaille], il reste pauvre.", "travailler VERB S3s"),
        ("À moins qu'il ne [refuse], nous partirons.", "refuser VERB S3s"),
        ("Je crois qu'il [mange].", "manger VERB P3s"),
        ("Je ne crois pas qu'il [mange].", "manger VERB S3s"),
        ("Je sais bien qu'il [triche].", "tricher VERB P3s"),
        ("J'ai peur qu'il ne [tombe].", "tomber VERB S3s"),
        ("Il faut qu'il mange et se [repose].", "reposer VERB S3s"),
        ("Il semble qu'il [hésite].", "hésiter VERB S3s"),
        ("Il me semble qu'il [hésite].", "hésiter VERB P3s"),
        ("Il se peut qu'elle [refuse].", "refuser VERB S3s"),
        ("Qu'il [entre] !", "entrer VERB S3s"),
        ("J'aime la chanson qu'elle [chante].", "chanter VERB P3s"),
        ("Elle est plus triste qu'elle ne le [montre].", "montrer VERB P3s"),
        ("Est-ce qu'il [mange] ?", "manger VERB P3s"),
        ("Il faut qu'ils [finissent] leur repas.", "finir VERB S3p"),
        ("Ils [finissent] leur repas.", "finir VERB P3p"),
        ("Il fallait qu'il [partît].", "partir VERB T3s"),
    ],
)
def test_the_subjunctive_follows_its_triggers(describe_target, text, expected_reading):
    assert describe_target(text) == expected_reading


@pytest.mark.parametrize(
    ("text", "expected_reading"),
    [
        ("Il se leva et [dit] quelques mots.", "dire VERB J3s"),
        ("Il se lève et [dit] quelques mots.", "dire VERB P3s"),
        ("Il entra. Il [finit] son verre. Il sortit.", "finir VERB J3s"),
        ("Il entre. Il [finit] son verre. Il sort.", "finir VERB P3s"),
        ("Il [finit] son travail.", "finir VERB P3s"),
        ("« Je viens », [dit]-il.", "dire VERB J3s"),
        ("— Je [finis] mon café, dit-il.", "finir VERB P1s"),
        ("Il marchait. Il avait froid. « Je [réfléchis] », dit-il.", "réfléchir VERB P1s"),
        ("Je marchais depuis une heure. Je [choisis] un banc. J'étais las.", "choisir VERB J1s"),
        (
            "Elle entre. Elle pose son sac. « Bonjour », [dit]-elle. Il se lève et vient.",
            "dire VERB P3s",
        ),
        ("Tu [souris] toujours.", "sourire VERB P2s"),
    ],
)
def test_present_and_simple_past_follow_the_verbs_nearby(describe_target, text, expected_reading):
    assert describe_target(text) == expected_reading


@pytest.mark.parametrize(
    ("text", "expected_reading"),
    [
        ("Elle vit dans une ferme [isolée].", "isolé ADJ fs"),
        ("Une ferme [isolée] par la neige.", "isoler VERB Kfs"),
        ("Elle est [fatiguée].", "fatigué ADJ fs"),
        ("Elle semblait [épuisée].", "épuisé ADJ fs"),
        ("[Épuisée], elle s'assit.", "épuisé ADJ fs"),
        ("Elle était toute [surprise].", "surpris ADJ fs"),
        ("Elle avait les yeux [baissés].", "baissé ADJ mp"),
        ("Elle avait [baissé] les yeux.", "baisser VERB Kms"),
        ("Il fut [tué] à la guerre.", "tuer VERB Kms"),
        ("La porte a été [fermée] par le vent.", "fermer VERB Kfs"),
        ("Elle est [partie].", "partir VERB Kfs"),
        ("Elle est [arrivée].", "arriver VERB Kfs"),
        ("Elle s'est [trompée].", "tromper VERB Kfs"),
        ("Ils ont [pris] la route.", "prendre VERB Kms"),
        ("Les livres qu'il a [mis] là sont à moi.", "mettre VERB Kmp"),
    ],
)
def test_a_participle_is_an_adjective_where_it_acts_as_one(describe_target, text, expected_reading):
    assert describe_target(text) == expected_reading


@pytest.mark.parametrize(
    ("text", "expected_reading"),
    [
        ("Une [enfant] pleurait.", "enfant NOUN fs"),
        ("L'[élève] est contente.", "élève NOUN fs"),
        ("Mon [camarade] est là.", "camarade NOUN ms"),
        ("Les [souris] dansent.", "souris NOUN fp"),
        ("La [souris] danse.", "souris NOUN fs"),
        ("Il parle aux [fils] du roi.", "fils NOUN mp"),
        ("Trois [fois] il frappa.", "fois NOUN fp"),
        ("Le [tour] est joué.", "tour NOUN ms"),
        ("La [tour] s'écroula.", "tour NOUN fs"),
        ("Les [voiles] blanches claquaient.", "voile NOUN fp"),
        ("Marie est [triste].", "triste ADJ fs"),
        ("Je suis [triste].", "triste ADJ s"),
        ("Il la trouvait [aimable].", "aimable ADJ fs"),
        ("Elle resta [immobile] un instant.", "immobile ADJ fs"),
        ("Elle voulait être [libre].", "libre ADJ fs"),
        ("[Triste], elle s'éloigna.", "triste ADJ fs"),
        ("Une femme qui était [jeune] entra.", "jeune ADJ fs"),
        ("Le père et la mère sont [malades].", "malade ADJ mp"),
        ("Ils sont [heureux].", "heureux ADJ mp"),
        ("C'est [facile].", "facile ADJ ms"),
        ("Est-elle [malade] ?", "malade ADJ fs"),
    ],
)
def test_gender_and_number_come_from_the_words_that_agree(describe_target, text, expected_reading):
    assert describe_target(text) == expected_reading


@pytest.mark.parametrize(
    ("text", "expected_reading"),
    [
        ("[Femmes] et enfants pleuraient.", "femme NOUN fp"),
        ("[Portes] et fenêtres étaient closes.", "porte NOUN fp"),
        ("[Pauvreté] n'est pas vice.", "pauvreté NOUN fs"),
        ("[Nuit] noire.", "nuit NOUN fs"),
        ("Il servait le [Roi] avec zèle.", "roi NOUN ms"),
        ("L'[Etat] est ruiné.", "état NOUN ms"),
        ("LA [FORET] EST SOMBRE", "forêt NOUN fs"),
        ("IL [FERME] LA PORTE", "fermer VERB P3s"),
        ("IL FERME LA [PORTE].", "porte NOUN fs"),
        ("NE [TOUCHE] PAS À ÇA !", "toucher VERB Y2s"),
    ],
)
def test_a_capitalised_common_word_is_not_a_proper_noun(describe_target, text, expected_reading):
    assert describe_target(text) == expected_reading


@pytest.mark.parametrize(
    ("text", "expected_arcs"),
    [
        ("Elle est [partie] hier.", "nsubj>partie aux:tense>partie root>partie advmod>partie"),
        ("Il fut [tué].", "nsubj:pass>tué aux:pass>tué root>tué"),
        ("La porte est [fermée].", "det>porte nsubj>fermée cop>fermée root>fermée"),
        (
            "Il parle du vieux [logis].",
            "nsubj>parle root>parle case>logis amod>logis obl:arg>parle",
        ),
        ("Il mange des [pommes].", "nsubj>mange root>mange det>pommes obj>mange"),
        ("« Viens », [dit]-elle.", "root>viens parataxis:insert>viens nsubj>dit"),
        (
            "Les [maisons] qu’il a vues brûlent.",
            "det>maisons nsubj>brûlent obj>vues nsubj>vues aux:tense>vues acl:relcl>maisons "
            "root>brûlent",
        ),
    ],
)
def test_the_tree_has_the_relations_that_the_grammar_uses(analyse, text, expected_arcs):
    tokens = analyse(text).tokens
    words = (token for token in tokens if token.pos != "PUNCT")
    assert " ".join(f"{word.relation}>{tokens[word.head].form}" for word in words) == expected_arcs


@pytest.mark.parametrize(
    ("text", "tense"),
    [
        ("Il [sortit].", "J"),
        ("Elle [repartit].", "J"),
        ("Il [finit].", "P"),
        ("[Sers]-t’en.", "Y"),
        ("[Viens]-tu ?", "P"),
    ],
)
def test_an_isolated_verb_gets_its_tense_from_its_form_or_pronoun(analyse, text, tense):
    assert analyse(text).word.morph.tense == tense
