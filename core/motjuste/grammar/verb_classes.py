"""Syntactic classes of verbs that the lexicon's valencies lack. The tables are model-labelled."""

from functools import cache

from motjuste.lexicon.usage import Usage
from motjuste.tagging.rules import adjectives
from motjuste.text.words import parse_word_set

get_usage = cache(Usage)

# Without an object these take "être": "elle est sortie", but "elle a sorti le chien".
ETRE_AUXILIARY_VERBS = adjectives.ETRE_AUXILIARY_VERBS | parse_word_set(
    """accourir advenir décéder échoir éclore intervenir provenir réapparaître redescendre redevenir
    remonter renaître repasser ressortir retomber survenir"""
)
# The lexicon allows these an object, which they take in a few set phrases only.
RARELY_TRANSITIVE_VERBS = parse_word_set(
    """aboutir abuser accoucher atterrir avorter basculer batailler bavarder blaguer bosser bouillir
    capoter chavirer circuler collaborer courir croître débuter décamper déguerpir délibérer
    démissionner dépendre détaler dialoguer discourir échapper échouer éclater emménager entrer
    évoluer expirer fantasmer flotter foncer frissonner gémir hériter innover maigrir médire migrer
    nager pâlir paniquer parler patiner peiner plaisanter planer pleuvoir poindre progresser
    protester raffoler raisonner ramer rayonner recourir réfléchir renoncer repartir répugner
    riposter sombrer sommeiller somnoler songer soupirer suer surseoir téléphoner temporiser tomber
    transiter transpirer trébucher triompher valser vibrer"""
)
# Verbs that the lexicon lists as transitive, but that also have an intransitive use. "Il mange" and
# "il quitte" still imply an object, so they are not listed.
OPTIONAL_OBJECT_VERBS = RARELY_TRANSITIVE_VERBS | parse_word_set(
    """abdiquer aboyer accélérer approcher augmenter avancer baisser balancer blanchir bouder bouger
    brailler bronzer brûler casser causer céder cesser changer chanter chauffer chuchoter claquer
    combattre commencer continuer converser couler craquer crever crier cuire danser débarquer
    déborder déboucher décliner décoller décrocher défiler dégager déménager démarrer dériver
    descendre déserter désespérer dévier différer diminuer discuter doubler durcir embarquer empirer
    enfler exagérer figurer filer finir flamber fléchir fleurir fondre freiner fuir fusionner geler
    glisser gonfler grandir grimper gronder grossir guérir habiter hurler jouer loger lutter
    manœuvrer méditer monter muer mûrir murmurer noircir passer pencher pendre peser pleurer plier
    plonger pourrir prier rajeunir ralentir recommencer reculer redémarrer redescendre redoubler
    remonter remuer rentrer repasser reposer respirer ressortir ressusciter retourner réussir rêver
    revivre rompre rougir rouler saigner sauter sécher siéger siffler sonner sortir souffler
    souffrir stopper tourner traîner travailler varier veiller vieillir virer vivre voler voter"""
)
# Verbs that need "se" to be intransitive: "il part", but "il s'éloigne".
MIDDLE_VOICE_VERBS = parse_word_set(
    """abaisser abandonner abattre abîmer abriter absenter accentuer accomplir accouder accroître
    accroupir accumuler acheminer achever activer adosser adoucir affaiblir affaisser affaler
    affermir affliger affoler agenouiller aggraver agiter agrandir alarmer allonger allumer altérer
    améliorer amenuiser amplifier amuser anéantir animer apaiser appliquer apprêter arranger arrêter
    assembler asseoir assombrir assoupir attabler attarder attendrir atténuer attrister avérer
    baigner balader barrer battre blottir briser cabrer cacher calmer chamailler clore concrétiser
    consumer contracter coucher courber creuser débiner déchaîner déchirer déclarer déclencher
    décomposer décourager défaire défiler déformer dégrader délasser démener dépêcher déplacer
    déployer dérober dérouler désagréger désaltérer désoler dessécher dessiner détacher détendre
    détériorer développer diffuser dilater diriger disperser disputer dissimuler dissiper dissoudre
    distraire divertir dresser ébranler écarter échapper échauffer éclaircir éclairer éclipser
    écouler écraser écrouler effacer effectuer effondrer effrayer effriter égarer élancer élargir
    élever éloigner emballer embraser embrouiller émerveiller émouvoir emporter endormir énerver
    enfermer enflammer enfoncer engager engloutir engouffrer enivrer ennuyer enraciner enrichir
    entasser entêter épancher épanouir éparpiller épuiser esquiver estomper établir étaler éteindre
    étendre éterniser étioler étirer étonner évaporer éveiller exiler expatrier exprimer fâcher
    faner fatiguer faufiler fendre fermer figer fixer flétrir former fortifier fracasser gâter hâter
    hisser immobiliser impatienter incliner indigner inquiéter installer intensifier interrompre
    irriter jeter lamenter lasser lever liquéfier maintenir manifester marier modifier montrer
    morfondre mouvoir multiplier nicher obscurcir ouvrir perdre perpétuer placer plaindre poser
    poursuivre précipiter prélasser présenter presser produire prolonger promener propager
    prosterner raccourcir raidir ranimer rapprocher rassembler rassurer ratatiner réaliser
    réchauffer réconcilier recroqueviller recueillir redresser réduire refermer refroidir réjouir
    relâcher relever remettre rendormir rendre renforcer renouveler renverser répandre replier
    reposer reproduire résorber ressaisir resserrer rétablir retirer rétrécir réunir réveiller
    révéler révolter sauver séparer situer soûler soulever taire tarir tenir terminer terrer tirer
    tordre tourmenter transformer tromper troubler trouver tuer unir vanter vautrer vider
    volatiliser"""
)
# "Ils se sont parlé": the pronoun is not an object, so the participle does not agree.
DATIVE_REFLEXIVE_VERBS = parse_word_set(
    """parler plaire déplaire complaire succéder sourire rire téléphoner écrire mentir nuire
    ressembler suffire survivre convenir répondre dire demander promettre permettre jurer imaginer
    figurer obéir pardonner"""
)
INVARIABLE_BEFORE_INFINITIVE = parse_word_set(
    "faire laisser vouloir pouvoir devoir savoir croire oser dire"
)
# "Il me dit de partir": the object is the subject of the infinitive.
OBJECT_CONTROL_VERBS = parse_word_set(
    """dire demander ordonner conseiller permettre interdire défendre proposer suggérer recommander
    commander prier supplier conjurer sommer empêcher obliger forcer contraindre inviter inciter
    pousser aider autoriser encourager engager exhorter persuader convaincre dissuader charger
    accuser reprocher apprendre enseigner faire laisser voir regarder entendre écouter sentir
    envoyer falloir arriver plaire suffire importer presser amener condamner crier"""
)
# These select no subject, so their infinitive can be impersonal: "il peut s'agir d'une erreur".
RAISING_VERBS = parse_word_set(
    """aller avoir_l'air cesser commencer continuer devoir faillir finir menacer mettre paraître
    pouvoir recommencer remettre risquer sembler venir"""
)
# Their subject makes an effort or moves, so they do not govern a passive infinitive.
AGENTIVE_VERBS = parse_word_set(
    "accourir arriver compter courir envisager filer partir parvenir prévoir réussir savoir"
)
CAUSATIVE_AND_PERCEPTION_VERBS = parse_word_set(
    "faire laisser voir regarder entendre écouter sentir envoyer"
)
# "Il voit le jour tomber": these take an object and its bare infinitive.
OBJECT_AND_INFINITIVE_VERBS = CAUSATIVE_AND_PERCEPTION_VERBS | parse_word_set(
    "apercevoir contempler emmener imaginer observer ouïr revoir"
)
# "Il est normal de partir": these copulas take an impersonal subject.
IMPERSONAL_COPULAS = parse_word_set(
    "apparaître demeurer devenir être paraître redevenir rester sembler avérer révéler"
)
# "On pousse quelqu'un à partir": these need an object, or "se", before their infinitive.
OBLIGATORY_OBJECT_CONTROL_VERBS = parse_word_set(
    """amener autoriser condamner conduire contraindre convier destiner encourager engager exhorter
    forcer inciter inviter obliger porter pousser accuser charger conjurer convaincre dispenser
    dissuader empêcher persuader presser prier remercier sommer soupçonner supplier
    dresser entraîner exercer former habituer"""
)
# The agent of their passive can take "de" in place of "par": "saisi d'un tremblement".
DE_AGENT_VERBS = parse_word_set(
    """accabler accompagner admirer adorer affecter affliger agiter aimer animer apprécier assaillir
    atteindre connaître détester dévorer envahir escorter estimer frapper haïr ignorer mépriser
    précéder prendre redouter respecter ronger saisir secouer suivre tourmenter"""
)
# These verbs require a destination.
DESTINATION_VERBS = parse_word_set("aller rendre diriger acheminer transporter")
LEXICAL_EN_VERBS = parse_word_set("aller retourner venir revenir")
# "Quitter la ville" is "sortir de la ville".
DEPARTURE_VERBS = parse_word_set("quitter fuir déserter évacuer")
