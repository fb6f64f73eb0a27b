"""The contexts that only some nouns accept. The tables are model-labelled."""

from motjuste.grammar.context_patterns import PatternTable

# A singular noun with no determiner: "en guerre" gives "en conflit", but not "en hostilité".
BARE_NOUN_SLOTS = PatternTable(
    """en [guerre conflit lutte désaccord opposition contradiction rupture concurrence compétition
        rivalité accord harmonie conformité adéquation concordance phase contact relation rapport
        lien liaison communication collaboration coopération partenariat association concertation];
    en [paix repos sécurité sûreté confiance]; en [danger péril détresse difficulté perdition];
    en [crise récession déclin baisse recul diminution régression chute faillite ruine décadence];
    en [hausse augmentation progression croissance expansion développement progrès essor];
    en [marche route mouvement branle chemin action activité service fonction fonctionnement
        exercice poste vigueur application pratique usage circulation exploitation cours train];
    en [œuvre place scène jeu cause question doute garde demeure examen accusation page forme];
    en [lumière évidence relief valeur avant exergue vedette vue perspective projet];
    en [prison détention captivité réclusion cellule taule]; en [liberté exil fuite déroute];
    en [voyage mission déplacement tournée promenade balade visite excursion expédition campagne];
    en [congé permission retraite pension convalescence]; en [colère fureur rage furie rogne];
    en [vérité réalité fait pratique effet]; en [principe théorie règle général moyenne];
    en [conséquence conclusion résumé somme définitive substance bref gros détail];
    en [partie majorité totalité entier masse nombre quantité abondance foule bloc série groupe];
    en [secret cachette silence public privé confidence personne douce sourdine];
    en [retard avance attente suspens instance souffrance panne sursis réserve stock vente];
    en [retour échange revanche contrepartie compensation récompense remerciement réponse réaction];
    en [tête queue arrière face bas haut bordure marge surface profondeur hauteur largeur longueur];
    en [mer terre ville forêt montagne plaine province banlieue rade altitude orbite vol];
    en [classe salle cuisine studio atelier usine entreprise magasin boutique librairie clinique];
    en [commission comité séance réunion conseil assemblée session conférence congrès];
    en [appel cassation justice référé]; en [main poche bandoulière sautoir écharpe selle croupe];
    en [été hiver automne saison semaine journée soirée matinée | belle_saison saison_chaude
        période_estivale période_hivernale];
    en [feu flamme fleur floraison]; en [vers prose];
    en [cercle rond ligne rang file croix travers biais diagonale pente zigzag];
    en [spirale vrille hélice tire-bouchon]; en [fanfare beauté trombe force hâte vitesse urgence];
    en [ordre désordre équilibre état tenue deuil sueur nage sang vie mémoire charge compte
        considération possession présence cadence mesure chœur sursaut apparence priorité permanence
        option finale faute tort droit peine fête grève prière extase];
    en [temps période]; en [milieu zone secteur région territoire pays terrain] ADJ;
    en [début fin milieu cours commencement] de; en [cas] de; en [état situation position] de;
    en [raison vertu fonction] de; en [matière fait terme] de; en [guise manière forme signe] de;
    en [honneur mémoire souvenir] de; en [qualité] de; en [voie passe cours instance phase] de;
    en [quête recherche] de; en [vue prévision] de; en [faveur dépit compagnie direction] de;
    en [hommage référence proie butte] à""",
    """à [tort raison point temps terme peine part présent mort vie fond bord terre table pied
        cheval genou nouveau moitié côté droite gauche travers jour nu plat vide sec neuf flot bout
        court charge cœur gré loisir merveille souhait volonté regret dessein mesure force défaut
        cause propos condition partir titre hauteur distance proximité portée domicile destination
        disposition profusion foison outrance contrecœur découvert crédit perte nombre glace dîner
        déjeuner souper midi minuit feu sang confusion contribution exécution profit mal bien
        échéance maturité] !ADJ;
    à [titre] ADJ; à [voix] ADJ; à [pas] de/ADJ; à [coup] de/ADJ; à [temps] ADJ;
    à [usage but visée vocation caractère | utilisation emploi destination] ADJ;
    à [date heure jour échéance] ADJ; à [ciel cœur bras main] ADJ""",
    """être ADV* grand* [temps]; par [opposition | rapport comparaison] à""",
    """par [voie]; par [contraste opposition comparaison rapport référence analogie];
    par [hasard chance bonheur malheur miracle accident malchance mégarde inadvertance erreur];
    par [exemple terre cœur suite avance conséquent ailleurs principe définition nature essence
        excellence défaut écrit surcroît]""",
    """sous [forme]; sous [prétexte couleur couvert]; sous [peine menace]; sous [réserve condition];
    sous [contrôle surveillance tutelle protection supervision autorité commandement direction];
    sous [terre pression tension silence clé main presse serment caution contrat];
    sous [traitement médication perfusion anesthésie]""",
    """sur [place terre mer pied mesure parole scène rendez-vous commission fond base];
    sur [ordre instruction demande proposition décision recommandation avis conseil invitation
        requête injonction prescription ordonnance commande présentation];
    hors [service jeu saison pair série norme ligne taxe sujet concours antenne];
    pour [voie cause raison motif] de; pour [cause mémoire information rappel preuve] PUNCT;
    pour [but objet objectif mission fonction tâche vocation finalité ambition rôle];
    pour [conséquence effet résultat corollaire]; après [coup force];
    avant/après [usage emploi utilisation];
    sans [cesse arrêt relâche répit trêve fin interruption repos]; sans [doute conteste façon]""",
)

NOUN_SLOTS = PatternTable(
    # Idioms.
    """au même [titre]; à juste [titre]; tout le [monde]; [heure] et demie; [quart] de heure;
    au/à l'/la* [moyen aide cours sein travers suite issue faveur] duquel/desquels/desquelles;
    le [cœur] net; de/à bonne [heure]; tout à l' [heure]; en tout/aucun [cas]; à tout [prix hasard];
    de/en toute [façon manière]; de/en telle/quelque [façon manière sorte];
    de un/une ADJ* [façon manière] ADJ/ADV/pour/PUNCT; en plein/pleine [air jour nuit mer];
    au fur et à [mesure]; dans la [mesure] où/du; dans une certaine/large [mesure];
    de/à la [part] de; de une/autre [part]; nulle/quelque/autre [part]; pour ma/sa/leur [part];
    en premier/second/dernier [lieu]; au [lieu] de; en même [temps]; de [temps] à autre;
    la [plupart] du; la plupart du [temps]; [point] de vue; point de [vue]; ma [foi parole];
    de bonne/mauvaise [foi grâce humeur]; de bon/tout/grand [cœur gré]; mon [dieu]; à mon [tour];
    aux quatre [coins]; coup de [œil main pied poing feu fil grâce théâtre foudre état];
    [coup] de œil/main/fil/grâce/théâtre/foudre/état/téléphone; serrement/battement de [cœur];
    à la [fois]; une/NUM [fois] par;
    par [heure minute seconde jour semaine mois an | année journée]; [nom] de dieu/un;
    à l' [égard instar insu encontre] de;
    demain/hier/lendemain/lundi/mardi/mercredi/jeudi/vendredi/samedi/dimanche [matin soir après-midi
        midi];
    au bout du [compte]; en fin de [compte]; à perte de [vue]; à haute/basse/mi [voix];
    à première [vue]; à grand [peine]; à toute [vitesse allure];
    ouvrir/fermer/lever/baisser les [œil paupière]; hausser les [épaule]; de tout mon [cœur âme];
    de mon/ma/ta/sa/notre/votre/leur [part]; nom de un [chien pipe];
    heure du [matin soir | après-midi]; à mes/tes/ses/nos/vos/leurs [côté]; le [cas] de le;
    à ADJ [pas | enjambée foulée]; à des/ces/toutes [fin]; [secret] défense;
    sur le [plan | terrain] ADJ; à plusieurs/maintes/NUM [reprise | occasion]; à l' [heure] actuel;
    au [point_de_vue | plan] ADV* ADJ; du [point_de_vue] ADV* ADJ;
    au/du [point_de_vue] de/NOUN;
    à mon/ton/son/notre/votre/leur [avis sens | idée];
    à mon/ton/son/notre/votre/leur [tour insu aise guise gré égard]; sur le [champ coup];
    sur mes/ses/leurs [garde]; au [fur]; à tour de [rôle bras]; à tout [bout] de champ;
    de mon/son/leur [côté mieux vivant]; mot de [ordre passe]; [mot] de ordre/passe;
    [chemin] de fer; chemin de [fer]; [maître] de armes/hôtel; maître de [arme hôtel];
    pomme de [terre]; le [cas] échéant; sentir de [appétit humeur force taille]; [mont] blanc/PROPN;
    de [autrefois]; passe de [arme]; pour l' [exemple]; par-dessus [bord];
    DET [bien mal moins plus] ADJ NOUN; être tout [surprise]""",
    # Units.
    """NUM/quelques/plusieurs [seconde minute heure jour journée nuit semaine mois an année siècle |
        instant décennie printemps saison huitaine quinzaine trimestre berge balai pige plombe];
    NUM [franc sou euro dollar centime | balle louis écu livre];
    NUM [mètre kilomètre lieue | borne pas]""",
    # Quantities: "passer du temps", but not "passer de la durée".
    """VERB ADV* du [temps | loisir répit]; ADV de [temps | loisir répit délai];
    VERB ADV* du [monde | peuple public]; ADV de [monde | peuple public]""",
    # Complements.
    """[ambition art audace autorisation avantage besoin bonheur bonté capacité certitude chagrin
        chance charge choix consigne courage coutume crainte culot décence décision défense désir
        dessein devoir difficulté don douleur droit embarras engagement ennui envie erreur espérance
        espoir éventualité excuse façon faculté faiblesse fait faveur fierté folie force gentillesse
        gloire goût grâce habitude hâte honneur honte idée illusion impatience impossibilité
        impression imprudence incapacité inconvénient initiative intention interdiction intérêt joie
        latitude liberté loisir malchance malheur mandat manie manière mérite mission moment motif
        moyen nécessité obligation obligeance occasion offre opportunité ordre orgueil patience
        peine pensée permission perspective peur plaisir possibilité pouvoir précaution prétention
        privilège probabilité projet promesse proposition question rage raison refus regret remords
        résolution responsabilité rêve risque sagesse satisfaction sensation sentiment serment soif
        soin souci souhait soulagement souvenir surprise tâche talent temps tentation tentative
        terreur tort tristesse urgence utilité veine vœu volonté heure but objectif assurance
        conscience conviction hantise angoisse appréhension fureur témérité hardiesse sottise bêtise
        amabilité politesse délicatesse prudence conseil prétexte] ADJ* de ADV/PRON* INF;
    [aptitude capacité difficulté disposition facilité habileté hésitation impuissance inaptitude
        incapacité incitation inclination intérêt invitation mal obstination acharnement ardeur
        empressement entêtement peine penchant plaisir propension réticence répugnance tendance joie
        bonheur satisfaction fierté avantage encouragement appel détermination persistance
        insistance lenteur promptitude vocation talent faculté] à ADV/PRON* INF;
    [assurance certitude conscience constat conviction crainte croyance désir doute espérance espoir
        fait garantie hypothèse idée illusion impression intuition nouvelle pensée peur possibilité
        pressentiment preuve principe probabilité promesse regret risque sensation sentiment signe
        souhait soupçon thèse chance condition prétexte motif indice confirmation constatation
        affirmation annonce] QUE;
    avoir/donner ADV* le/la/l' [impression sensation sentiment certitude conviction idée intuition
        preuve assurance espoir illusion pressentiment conscience] que""",
    """[question interrogation doute information renseignement précision indication détail donnée
        explication éclaircissement enquête étude recherche investigation débat discussion réflexion
        remarque commentaire observation avis opinion jugement vote accord controverse polémique
        exposé communication déclaration conférence discours loi directive règlement résolution
        proposition idée analyse convention négociation | rapport article livre ouvrage essai
        travail note position vue regard compte_rendu document dossier texte traité soupçon réserve
        incertitude hésitation crainte inquiétude] sur;
    [effet impact influence incidence conséquence répercussion action emprise ascendant pouvoir
        autorité contrôle pression retentissement empire prise retombée] sur;
    [effort tentative démarche action initiative lutte combat] pour INF;
    [lien rapport relation liaison contact accord entente alliance conflit désaccord différence
        écart distinction comparaison ressemblance similitude analogie échange dialogue discussion
        conversation entretien entrevue rencontre coopération collaboration partenariat rupture
        connexion corrélation correspondance divergence contraste opposition équilibre distance
        querelle dispute différend lutte guerre combat rivalité union mariage négociation pacte
        traité convention compromis arrangement concertation rapprochement séparation frontière
        limite décalage fossé disparité parenté affinité interaction amitié] ADJ* entre;
    [lutte combat bataille guerre action campagne attaque offensive révolte rébellion protestation
        plainte recours protection défense garantie remède mesure sanction accusation crime attentat
        agression colère croisade résistance mobilisation poursuite procès] contre""",
)
