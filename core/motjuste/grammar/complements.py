"""The complements that words take. These tables are model-labelled.

"se:" marks the pronominal verb: one "pense à" but "s'intéresse à".
"""

from motjuste.grammar.word_classes import OBJECT_PREDICATE_VERBS
from motjuste.lexicon.sense_dictionary import get_dictionary
from motjuste.text.words import parse_word_set

_VERB_LISTS = {
    "à": """applaudir confiner conspirer cotiser postuler préluder rechigner renaître repenser
        retoucher retourner rêvasser rimer sacrifier trinquer vaquer œuvrer
        aboutir accéder acquiescer adhérer appartenir aspirer assister attenter céder collaborer
        compatir concourir consentir contrevenir contribuer convenir coopérer correspondre croire
        déplaire déroger désobéir échapper écrire équivaloir faillir goûter incomber jouer manquer
        mentir nuire obéir parer parler participer parvenir penser plaire pourvoir présider
        prétendre procéder profiter réagir recourir réfléchir remédier renoncer répondre répugner
        résister ressembler rêver satisfaire servir songer sourire souscrire subvenir succéder
        succomber suffire suppléer surseoir survivre téléphoner tendre tenir toucher travailler
        veiller viser se:abandonner se:accoutumer se:accrocher se:adapter se:adonner se:adresser
        se:agripper se:allier se:apparenter se:appliquer se:associer se:attacher se:attaquer
        se:attendre se:borner se:confier se:conformer se:consacrer se:cramponner se:dérober
        se:dévouer se:élever se:exposer se:fier se:habituer se:heurter se:intéresser se:joindre
        se:limiter se:livrer se:mêler se:opposer se:plier se:prêter se:rallier se:rapporter
        se:référer se:résigner se:résoudre se:soumettre se:soustraire se:unir se:vouer""",
    "de": """abuser accoucher bénéficier causer changer convenir déborder débattre décider découler
        dépendre dériver différer discourir discuter disposer douter émaner fourmiller grouiller
        hériter jouer jouir juger manquer médire parler pâtir procéder profiter provenir raffoler
        regorger relever répondre résulter rêver rire servir souffrir témoigner traiter triompher
        user se:abstenir se:accommoder se:acquitter se:affliger se:affranchir se:alarmer se:amuser
        se:apercevoir se:approcher se:assurer se:aviser se:charger se:composer se:contenter
        se:débarrasser se:défaire se:défier se:délecter se:délivrer se:désintéresser se:détacher
        se:détourner se:douter se:écarter se:éloigner se:emparer se:enorgueillir se:enquérir
        se:entretenir se:éprendre se:étonner se:excuser se:féliciter se:flatter se:garder
        se:gausser se:glorifier se:indigner se:informer se:inquiéter se:inspirer se:jouer
        se:lamenter se:lasser se:libérer se:méfier se:mêler se:moquer se:munir se:nourrir
        se:occuper se:passer se:plaindre se:préoccuper se:priver se:rapprocher se:réjouir
        se:repentir se:rire se:saisir se:satisfaire se:séparer se:servir se:soucier se:souvenir
        se:targuer se:tromper se:vanter se:venger se:agir""",
    "sur": """agir compter déboucher donner empiéter influer insister méditer miser peser porter
        régner renchérir reposer statuer tabler veiller se:acharner se:appesantir se:appuyer
        se:attarder se:baser se:concentrer se:étendre se:fonder se:interroger se:jeter se:pencher
        se:précipiter se:prononcer se:renseigner se:reposer se:ruer""",
    "dative": """accorder adresser affirmer annoncer apporter apprendre arracher assurer attribuer
        avouer cacher causer céder chanter chuchoter commander communiquer concéder confesser
        conférer confier conseiller conter coûter crier déclarer décrire défendre délivrer demander
        dérober désigner destiner devoir dévoiler dicter dire dissimuler distribuer donner écrire
        emprunter enlever enseigner envoyer épargner expédier expliquer exposer exprimer faire
        fournir garantir imposer indiquer infliger inspirer interdire jeter jurer laisser lancer
        léguer lire livrer montrer murmurer narrer octroyer offrir ordonner ôter pardonner passer
        payer permettre porter prendre présenter prêter procurer prodiguer promettre proposer
        prouver raconter rappeler rapporter ravir réclamer recommander refuser relater remettre
        rendre répéter répliquer répondre reprocher restituer retirer rétorquer révéler signaler
        signifier souffler souhaiter soumettre suggérer tendre transmettre valoir vendre verser
        voler appartenir arriver convenir déplaire désobéir échapper importer incomber manquer
        mentir nuire obéir paraître parler parvenir plaire profiter résister ressembler rester
        revenir sembler servir sourire succéder suffire survivre téléphoner venir apparaître acheter
        amener asséner décerner décocher déléguer dispenser garder manifester occasionner opposer
        préciser préparer prescrire ramener réserver subtiliser témoigner
        reprendre confisquer soustraire soutirer redire redonner renvoyer notifier objecter
        échoir""",
    "infinitive": """accourir adorer affirmer aimer aller assurer avouer compter courir croire
        daigner déclarer descendre désirer détester devoir dire écouter emmener entendre envoyer
        espérer estimer faillir faire falloir filer laisser monter nier oser paraître partir passer
        penser pouvoir préférer prétendre reconnaître regarder rentrer retourner revenir savoir
        sembler sentir sortir souhaiter venir voir vouloir se:figurer se:imaginer se:rappeler""",
    "à infinitive": """aider aimer amener apprendre arriver aspirer autoriser avoir chercher
        commencer concourir condamner conduire consentir consister continuer contraindre contribuer
        convier demander destiner encourager engager enseigner exceller exhorter forcer hésiter
        inciter inviter obliger parvenir peiner penser persévérer persister porter pousser
        recommencer renoncer répugner rester réussir servir songer suffire tarder tendre tenir
        travailler veiller viser demeurer dresser entraîner exercer former habituer œuvrer
        se:accoutumer se:acharner se:amuser se:appliquer se:apprêter
        se:attacher se:attendre se:borner se:complaire se:décider se:déterminer se:disposer
        se:employer se:engager se:entêter se:escrimer se:évertuer se:exercer se:habituer
        se:ingénier se:limiter se:mettre se:obstiner se:plaire se:prendre se:préparer se:refuser
        se:remettre se:résigner se:résoudre se:risquer""",
    "de infinitive": """accepter accuser achever affecter ambitionner appréhender arrêter brûler
        cesser charger choisir commander commencer conjurer conseiller continuer contraindre
        convaincre convenir craindre décider dédaigner défendre demander désespérer dire dispenser
        dissuader empêcher enjoindre entreprendre envisager essayer éviter exiger feindre finir
        implorer importer imposer interdire jurer manquer menacer mériter négliger obtenir offrir
        omettre ordonner oublier parler permettre persuader prescrire presser prévoir prier projeter
        promettre proposer recommander redouter refuser regretter remercier reprocher résoudre rêver
        risquer sommer souhaiter soupçonner suffire suggérer supplier supporter tâcher tenter venir
        se:abstenir se:agir se:arrêter se:aviser se:charger se:contenter se:dépêcher se:dispenser
        se:efforcer se:empêcher se:empresser se:étonner se:excuser se:féliciter se:flatter
        se:garder se:hâter se:lasser se:permettre se:plaindre se:presser se:promettre se:proposer
        se:réjouir se:repentir se:retenir se:souvenir se:vanter""",
    "que": """accepter admettre affirmer aimer ajouter alléguer annoncer apercevoir apparaître
        apprendre arriver assurer attendre attester avancer avertir avouer cacher certifier
        chuchoter comprendre concéder concevoir conclure confesser confier confirmer conjecturer
        considérer constater contester convenir craindre crier croire décider déclarer découvrir
        décréter déduire demander démontrer déplorer désirer deviner dire douter écrire empêcher
        entendre escompter espérer estimer établir éviter exiger expliquer falloir garantir ignorer
        imaginer impliquer indiquer informer insinuer juger jurer lire maintenir montrer murmurer
        nier noter objecter observer obtenir ordonner oublier paraître parier penser permettre
        postuler préciser prédire préférer pressentir présumer prétendre prévenir prévoir proclamer
        promettre proposer prouver raconter rappeler rapporter réaliser reconnaître redouter refuser
        regretter relever remarquer répéter répliquer répondre rétorquer rêver révéler savoir
        sembler sentir signaler signifier songer souhaiter souligner soupçonner soutenir stipuler
        suffire suggérer supposer témoigner tolérer trouver vérifier voir vouloir se:apercevoir
        se:assurer se:aviser se:dire se:douter se:étonner se:figurer se:imaginer se:persuader
        se:plaindre se:rappeler se:réjouir se:souvenir""",
    "question": """apercevoir apprendre avouer calculer chercher comprendre concevoir confier
        considérer constater conter contrôler décider découvrir décrire demander démontrer
        déterminer deviner dévoiler dire discerner distinguer écouter entendre estimer étudier
        évaluer examiner expliquer exposer ignorer imaginer indiquer juger mesurer montrer noter
        observer oublier préciser pressentir prévoir raconter rappeler réaliser rechercher
        reconnaître regarder remarquer révéler saisir savoir sentir signaler souligner vérifier voir
        se:demander se:douter se:enquérir se:expliquer se:figurer se:imaginer se:informer
        se:rappeler se:remémorer se:représenter se:souvenir""",
    "attribute": """apparaître demeurer devenir être paraître redevenir rester sembler se:annoncer
        se:avérer se:croire se:déclarer se:dire se:estimer se:faire se:juger se:maintenir se:montrer
        se:rendre se:retrouver se:révéler se:savoir se:sentir se:tenir se:trouver se:voir""",
    "speech": """aboyer acquiescer admettre affirmer ajouter annoncer approuver articuler assurer
        avancer avouer bafouiller balbutier bégayer beugler bougonner brailler bredouiller
        chantonner chuchoter clamer commander commencer commenter concéder conclure confesser
        confier confirmer conseiller constater continuer corriger couper crier croire déclarer
        demander déplorer dire écrire enchaîner estimer expliquer faire geindre gémir glisser
        grogner grommeler gronder haleter hasarder hurler implorer indiquer insinuer insister
        interroger interrompre intervenir intimer ironiser jeter juger jurer lâcher lancer marmonner
        marmotter maugréer murmurer noter objecter observer ordonner penser plaisanter poursuivre
        préciser prétendre proclamer proférer promettre prononcer proposer protester questionner
        raconter railler rappeler reconnaître rectifier remarquer renchérir repartir répéter
        répliquer répondre reprendre rétorquer ricaner riposter ronchonner rugir sangloter siffler
        songer souffler souligner soupirer soutenir suggérer supplier supposer susurrer tonner
        vociférer se:demander se:dire se:écrier se:emporter se:enquérir se:étonner se:exclamer
        se:excuser se:indigner se:inquiéter se:lamenter se:plaindre se:récrier""",
    # Only the pronominal verbs: the lexicon knows which of the others are transitive.
    "object": """se:adjuger se:approprier se:arroger se:attribuer se:concilier se:figurer
        se:imaginer se:octroyer se:procurer se:rappeler se:remémorer se:représenter se:demander""",
    "destination": """accourir aller arriver cheminer courir descendre entrer filer foncer fuir
        galoper grimper marcher mener monter partir parvenir passer pénétrer redescendre remonter
        rentrer repartir retourner revenir rouler sortir trotter venir voler voyager se:acheminer
        se:avancer se:diriger se:élancer se:enfuir se:porter se:précipiter se:présenter
        se:promener se:réfugier se:rendre se:retirer se:ruer se:sauver se:traîner se:transporter""",
    "origin": """décamper déguerpir déménager partir sortir se:absenter se:aller se:échapper
        se:éclipser se:éloigner se:enfuir se:évader se:retirer se:sauver""",
    "subjunctive": """accepter adorer aimer apprécier attendre commander conseiller contester
        craindre défendre demander déplorer désirer détester douter empêcher éviter exiger falloir
        importer imposer interdire mériter nécessiter nier ordonner permettre préférer proposer
        réclamer recommander redouter refuser regretter requérir souhaiter suffire suggérer
        souffrir supporter tolérer vouloir se:étonner se:féliciter se:indigner se:inquiéter
        se:réjouir""",
    "either mood": """admettre arriver comprendre concevoir convenir décider entendre impliquer
        obtenir prétendre rêver sembler supposer se:assurer se:plaindre""",
    "existence": "demeurer être exister rester subsister se:rencontrer se:trouver",
    "impersonal": "falloir convenir importer suffire valoir",
    "time": "passer attendre perdre consacrer employer fixer choisir prendre gagner compter aimer",
}
VERBS_BY_COMPLEMENT = {kind: parse_word_set(verbs) for kind, verbs in _VERB_LISTS.items()}
VERBS_BY_COMPLEMENT["object attribute"] = OBJECT_PREDICATE_VERBS | parse_word_set(
    "apercevoir découvrir décrire dépeindre deviner peindre reconnaître représenter revoir"
)
INFINITIVE_KIND_BY_PREPOSITION = {"de": "de infinitive", "à": "à infinitive", "": "infinitive"}


def _build_preposition_table(words_with_de: str, words_with_a: str) -> dict[str, str]:
    return dict.fromkeys(parse_word_set(words_with_de), "de") | dict.fromkeys(
        parse_word_set(words_with_a), "à"
    )


VERB_PHRASE_PREPOSITIONS = _build_preposition_table(
    words_with_de="""avoir_besoin avoir_conscience avoir_coutume avoir_envie avoir_hâte avoir_honte
    avoir_horreur avoir_l'intention avoir_peur avoir_pitié avoir_soin faire_cadeau faire_cas
    faire_don faire_état faire_l'éloge faire_mention faire_mine faire_part faire_partie faire_preuve
    faire_semblant faire_usage prendre_congé prendre_connaissance prendre_conscience prendre_note
    prendre_possession prendre_soin rendre_compte tenir_compte tirer_avantage tirer_bénéfice
    tirer_parti tirer_profit venir_à_bout""",
    words_with_a="""avoir_recours couper_court donner_lieu donner_naissance faire_allusion
    faire_appel faire_attention faire_confiance faire_face faire_front faire_honte faire_mal
    faire_obstacle faire_peur faire_plaisir faire_référence faire_tort mettre_fin mettre_le_feu
    mettre_un_terme porter_atteinte porter_préjudice porter_secours prendre_garde prendre_part
    prendre_plaisir prêter_attention prêter_main-forte rendre_grâce rendre_hommage rendre_service
    rendre_visite tenir_tête venir_en_aide""",
)
ADJECTIVE_PREPOSITIONS = _build_preposition_table(
    words_with_de="""amoureux avide capable certain conscient content coupable curieux dépourvu
    désireux désolé différent digne distinct enchanté épris exempt fier heureux honteux impatient
    incapable indigne jaloux las libre mécontent orgueilleux plein proche ravi rempli responsable
    satisfait soucieux sûr susceptible voisin absent amateur assoiffé assuré caractéristique
    complice convaincu coutumier débordant dénué dépendant distant éloigné envieux familier féru
    friand gourmand honoré ignorant inconscient indépendant inquiet inséparable issu natif
    originaire persuadé préoccupé redevable représentatif respectueux synonyme tributaire
    typique anxieux""",
    words_with_a="""accoutumé analogue apte attentif comparable conforme contraire décidé déterminé
    disposé enclin étranger favorable fidèle habile habitué hostile identique impropre inapte
    indifférent indispensable insensible nécessaire nuisible opposé pareil prêt prompt propice
    résolu semblable sensible similaire sujet utile accessible adapté adjacent afférent antérieur
    attaché attenant consécutif contigu défavorable destiné dévoué égal équivalent étanche
    imputable inaccessible inférieur infidèle inhérent lié néfaste parallèle perpendiculaire
    postérieur préférable préjudiciable profitable proportionnel réfractaire relatif supérieur
    vulnérable préalable préexistant ultérieur""",
)
_ADJECTIVES_BY_COMPLEMENT = {
    # "Cela lui est égal", "il m'est pénible de partir".
    "dative": parse_word_set(
        """accessible acquis agréable aisé antipathique attaché bénéfique cher commode connu
        contraire coutumier cruel défavorable défendu déplaisant désagréable dévoué difficile
        douloureux doux dû dur égal essentiel étranger facile familier fatal favorable fidèle
        funeste habituel hostile impossible inconnu indifférent indispensable inférieur infidèle
        insupportable interdit intolérable inutile loisible malaisé naturel nécessaire néfaste
        nuisible obligé odieux ordinaire particulier pénible permis personnel possible précieux
        préjudiciable profitable propice propre reconnaissant redevable salutaire semblable
        supérieur supportable suspect sympathique utile"""
    ),
    # With a personal subject: "elle est fière de chanter".
    "infinitive": parse_word_set(
        """accoutumé aise anxieux apte assuré avide capable certain charmé comblé confus conscient
        content convaincu coupable curieux décidé déçu désireux désolé déterminé digne disposé ému
        enchanté enclin étonné fâché fatigué fier flatté furieux habile habitué heureux honoré
        honteux impatient inapte incapable indigne joyeux las libre mécontent navré persuadé porté
        préparé pressé prêt prompt propre ravi résolu satisfait soucieux soulagé sujet sûr surpris
        susceptible triste à_même en_état en_mesure"""
    ),
}


def can_adjective_govern(adjective: str, complement_kind: str) -> bool:
    """Return whether `adjective` takes a complement of kind "dative" or "infinitive"."""
    return adjective in _ADJECTIVES_BY_COMPLEMENT[complement_kind]


def can_take_complement(verb: str, complement_kind: str, is_pronominal: bool = False) -> bool:
    """Return whether `verb` is listed under `complement_kind`, a key of `VERBS_BY_COMPLEMENT`."""
    return (f"se:{verb}" if is_pronominal else verb) in VERBS_BY_COMPLEMENT[complement_kind]


def has_entry_preposition(lemma: str, pos: str, preposition: str) -> bool:
    """Return whether the dictionary entry of `lemma` has a first complement in `preposition`."""
    constructions = get_dictionary().get_constructions(lemma, pos)
    return any(c.preposition == preposition for each in constructions for c in each.complements[:1])
