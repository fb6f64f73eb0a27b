"""Model-written tables of 16th-century spellings that no regular letter rule modernises."""

import re
from collections.abc import Iterator
from functools import cache

from motjuste.lexicon.forms import get_lexicon
from motjuste.normalisation.attestations import is_common_word
from motjuste.normalisation.keys import to_skeleton
from motjuste.normalisation.letter_rules import derive_spellings

# Each item is "old,old>modern".
_WORDS = """
    dous,doulx,douls>doux tans,tems,tens>temps printans,printems,printens>printemps
    longtans,lontans>longtemps passetans,passetemps>passe-temps yeus,yeuz,yeuls>yeux
    ieus,ieuz,jeus,jeuz>jeux cieus,cieuls>cieux dieus>dieux lieus>lieux mieus>mieux vieus>vieux
    ceus,ceuls>ceux deus>deux aus>aux faus,faulx>faux maus>maux beaus>beaux eaus,eaues>eaux eaue>eau
    leaue>l'eau deaue>d'eau cheveus>cheveux jalous>jaloux courrous>courroux
    genous,genoulx,genouils>genoux genouil,genoil>genou espous>époux cors>corps chois>choix ja,ia>jà
    desja>déjà nud>nu nuds>nus neud,neu>nœud neuds,neus,neux>nœuds euvre>œuvre euvres>œuvres
    euil,ueil,oeuil>œil dueil>deuil vueil>veuil flus>flux reflus>reflux clairté,clerté>clarté
    bled>blé bleds>blés avecq,avecques,aveques,aveque,aveq>avec doncq,donq,donques>donc
    adonc,adoncq>adonc verd>vert verds>verts verde>verte verdes>vertes adoncques,adonques>adoncques
    onq,oncq>onc alhors>alors dedens>dedans parauant>paravant derechief>derechef rechief>rechef
    dempuis>depuis davantaige,dadvantaige>davantage aucunesfois>aucunes_fois
    souventesfois>souventefois maintesfois>maintes_fois quelquesfois>quelquefois
    assavoir,ascavoir>à_savoir cestadire>c'est-à-dire cestascavoir,cestassavoir>c'est_à_savoir
    quelcun,quelqun,quelquun>quelqu'un quelcune,quelqune>quelqu'une toymesme,toymesmes>toi-même
    moymesme,moymesmes>moi-même soymesme,soymesmes>soi-même luymesme,luymesmes>lui-même
    aujourdhuy>aujourd'hui desquelz>desquels ausquelz,ausquels>auxquels ausquelles>auxquelles
    esquelz>èsquels esquelles>èsquelles desdits,desdicts,desditz>desdits desdites,desdictes>desdites
    ausdits,ausdicts,auxdicts>auxdits ausdites,ausdictes>auxdites dudict>dudit sondict>sondit
    sadicte>sadite nostredict,nostredit>notredit jesuchrist,jesuschrist>jésus-christ esperit>esprit
    esperits>esprits lesperit>l'esprit desperit>d'esprit eage,aage>âge leage,laage>l'âge paour>peur
    nepveu>neveu niepce>nièce poure>pauvre poures>pauvres pourement>pauvrement
    pourete,paourete>pauvreté prebstre,presbtre>prêtre prebstres,presbtres>prêtres
    pseaulme,pseaume,psalme>psaume pseaulmes,pseaumes,psalmes>psaumes debteur>débiteur
    debteurs>débiteurs hebrieu,ebrieu>hébreu hebrieux,ebrieux>hébreux benin,begnin>bénin brief>bref
    briefve>brève briefvement>brièvement mauvaistie>mauvaiseté ung>un ungs>uns dung>d'un lung>l'un
    qung,quung>qu'un vefve>veuve vefves>veuves pouure>pauvre pouures>pauvres ya>y_a poeux>peux
    gentz>gens faulse,faulce>fausse faulses,faulces>fausses royne,roine>reine roynes>reines
    faulsement,faulcement>faussement parquoy>parquoi deuement,deument,deubment>dûment cler>clair
    clers>clairs clere>claire cleres>claires clerement>clairement rolle,roolle>rôle
    rolles,roolles>rôles loz>los grans>grands umbres>ombres levres>lèvres prinse>prise
    prinses>prises vousist,voulsist,voulist>voulût vousissent,voulsissent>voulussent
    vousisse,voulsisse>voulusse faulsist,fausist,falust>fallût vesquit>vécut vesquirent>vécurent
    nasquit>naquit doint>donne puist>puisse dient>disent lairray>laisserai lairra>laissera
    lairroit>laisserait donray,donrray>donnerai donra,donrra>donnera ouyt>ouït ouyant>oyant
    beuvray>boirai beuvra>boira beuvrez>boirez beuvront>boiront beut>but beurent>burent
    envoyeray,envoiray>enverrai envoyera,envoira>enverra envoyeront,envoiront>enverront
    envoyeroit,envoiroit>enverrait scaivent,scayvent,scevent>savent scet>sait veoit>voit veoir>voir
    veons>voyons veez>voyez veoyent>voient veoyoit>voyait avoye,avoy>avais estoye,estoy>étais
    eult>eut seuffre>souffre veis,veiz,vey,vy>vis veit,veid,vid>vit veist>vit veismes>vîmes
    veistes>vîtes veirent>virent veisse>visse veissent>vissent veissiez>vissiez feis,feiz,fey>fis
    feit,feist>fit feismes>fîmes feistes>fîtes feirent>firent feisse>fisse feissent>fissent
    meis,meiz>mis meit,meist>mit meirent,misrent,misdrent>mirent meisse>misse deist>dit
    deirent,disrent,distrent>dirent
"""
# Each item is "old,old>modern,modern", and stands for every word of the lexicon that starts so.
_STEMS = """
    cueur,cuer,ceur>cœur aureill>oreill hereu,eureu>heureu malhereu,maleureu>malheureu
    seich>séch,sèch asseich>asséch,assèch deseich,desseich>desséch,dessèch fueill>feuill paour>pauvr
    nimf,nymf>nymph besongn,besoingn>besogn vergongn>vergogn yvrongn>ivrogn charongn>charogn
    eslongn,esloingn>éloign tesmoingn,tesmongn>témoign rongn>rogn cerch>cherch recerch>recherch
    demour>demeur plour>pleur prouffit,proufit>profit torment>tourment coronn>couronn arrous>arros
    trouppeau,tropeau>troupeau declair>déclar interrogu>interrog admonnest,amonnest>admonest
    esliev>élèv,élev rachapt>rachet,rachèt achapt>achet,achèt guar>guér confrair>confrér
    larrecin>larcin saig>sag aigneau>agneau pugn>pun meng>mang rigle>règle reigl>règl,régl
    solemn,solenn>solenn volunt,voulunt,voulent>volont debv>dev recoi,receoi>reçoi
"""
# Ancient and mythological names, which printers set without some or all of their accents.
_ACCENTED_NAMES = """
    achéron actéon adonaï agésilas alcée alcmène anacréon andromède antée aréthuse aristée arménie
    artémise astrée athènes athénée atrée bellérophon béotie bérénice bethléem briarée briséis caïn
    caïphe carnéade céphale céphée cerbère cérès césarée chaldée chaldéens chimène cicéron circé
    cléanthe cléomène cléopâtre créon crésus créuse cybèle cyrène cythère cythérée danaé danaïdes
    daphné déiphobe déjanire délos démétrius démocrite démosthène diogène dioclétien diomède égée
    égérie égine égisthe égypte électre élisée élysées empédocle énée énéide éole épaminondas éphèse
    éphésiens épictète épicure épire érasme érato érèbe ésaïe ésaü ésope étéocle éthiopie étrurie
    eumène euménides eusèbe évandre ézéchias ézéchiel galatée galilée ganymède gédéon génésareth
    hébé hécate hécube hélène hélicon héliogabale héraclite hérode hérodote hésiode hésione
    hespérides hespérie hippocrène homère hyménée ibères ibérie idumée iphigénie irénée isaïe ismaël
    israël jérémie jéricho jéroboam jérôme joël josué judée lacédémone lacédémoniens laërte léandre
    léda léonidas léthé lévi lucrèce macédoine macédoniens mécène médée mégare méléagre melchisédech
    melpomène ménades ménandre ménélas mésopotamie michée moïse morphée mycènes naïades némée
    némésis néoptolème nérée néréides néron nicée noé océanides origène orphée pasiphaé pégase
    pélias pélion péloponnèse pélops pénélope pénée penthée penthésilée périclès persée pétrarque
    phaéton phébé phébus phèdre phénicie phéniciens philémon philomèle phlégéton piérides pléiades
    polyphème polyxène pompée procné prométhée protée ptolémée pyrénées sémélé sémiramis sénèque
    silène tanaïs télémaque ténare térée térence téthys thalès thèbes thébains thémis thémistocle
    théocrite théodose théophraste thésée thétis tibère timothée tirésias tyrrhène valère xénocrate
    xénophon xerxès zébédée zénon zéphyre
"""
# The old simple past, participle and subjunctive of a verb and its compounds: "reprint".
_OLD_ENDINGS_BY_INFINITIVE = {
    "prendre": """
        prins,prinz>pris prinse>prise prinses>prises print,prinst>prit prindrent,prinrent>prirent
        prinsmes>prîmes prinsse>prisse prinssent>prissent prent>prend prengne>prenne
        prengnent>prennent
    """,
    "venir": "vindrent>vinrent viengne,viegne>vienne viengnent>viennent vinsmes>vînmes",
    "tenir": "tindrent>tinrent tiengne,tiegne>tienne tiengnent>tiennent tinsmes>tînmes",
    "mettre": "mins>mis minse>mise minses>mises meit>mit meirent,mindrent>mirent",
}
# Verbs that the lexicon lacks, which keep their stem: "bailloit" is not bâillait.
_OBSOLETE_VERB_STEMS = "baill cuid guerdonn"
_FIRST_GROUP_ENDINGS = """
    é>é és>és ee,ée>ée ees,ées>ées er>er ent>ent ons>ons ant>ant a>a ay>ai ast>ât erent>èrent
    ois,oye>ais oit>ait oient>aient era>era eray>erai eront>eront eroit>erait e>e es>es
"""
_VERB_PREFIXES = (
    ",ab,ad,ap,com,con,contre,de,dé,entre,inter,main,mé,ob,par,per,pré,pro,re,sou,sur,é"
)
_OLD_PREFIXES = {"ap": "a", "dé": "des", "mé": "mes", "é": "es", "sou": "soub"}


def _parse_table(table: str) -> Iterator[tuple[str, str]]:
    """Yield each old spelling of `table` with its modern side, where "_" stands for a space."""
    for item in table.split():
        old_spellings, modern = item.split(">")
        for old_spelling in old_spellings.split(","):
            yield old_spelling, modern.replace("_", " ")


def _generate_conjugations() -> Iterator[tuple[str, str]]:
    """Yield the old and modern forms of the obsolete verbs, and of the lexicon's compounds."""
    for stem in _OBSOLETE_VERB_STEMS.split():
        for old_ending, modern_ending in _parse_table(_FIRST_GROUP_ENDINGS):
            if not is_common_word(stem + old_ending):
                yield stem + old_ending, stem + modern_ending
    for infinitive, endings in _OLD_ENDINGS_BY_INFINITIVE.items():
        for prefix in _VERB_PREFIXES.split(","):
            if prefix + infinitive in get_lexicon():
                for old_ending, modern_ending in _parse_table(endings):
                    for old_prefix in (prefix, _OLD_PREFIXES.get(prefix, prefix)):
                        yield old_prefix + old_ending, prefix + modern_ending


class _SpellingTable:
    """The tables, indexed so that u/v, i/j/y, accents and tildes do not matter."""

    def __init__(self) -> None:
        self.words = dict([*_generate_conjugations(), *_parse_table(_WORDS)])
        self.words_by_skeleton = {to_skeleton(name): name for name in _ACCENTED_NAMES.split()}
        self.words_by_skeleton |= {to_skeleton(old): modern for old, modern in self.words.items()}
        self.stems = {to_skeleton(old): modern.split(",") for old, modern in _parse_table(_STEMS)}
        self.stem_pattern = re.compile("|".join(sorted(self.stems, key=len, reverse=True)))


_get_table = cache(_SpellingTable)


def find_irregular_spellings(key: str) -> tuple[str, ...]:
    """Return the modern spellings that the tables give `key`, the most likely first.

    A `key` that is itself a common word must be listed exactly: "cors", but not "côrs".
    """
    table = _get_table()
    if key in table.words:
        return (table.words[key],)
    skeleton = to_skeleton(key)
    spelling, match = table.words_by_skeleton.get(skeleton), table.stem_pattern.match(skeleton)
    if not (spelling or match) or "'" in key or is_common_word(key):
        return ()
    if spelling:
        return (spelling,)
    if not match or len(skeleton) != len(key):
        return ()
    return tuple(
        text
        for stem in table.stems[match[0]]
        for text in derive_spellings(stem + key[match.end() :])
        if text.startswith(stem)
    )
