"""The contexts that adverbs and connectives accept or reject. The tables are model-labelled."""

from motjuste.grammar.context_patterns import PatternTable
from motjuste.grammar.sentence import TargetSentence

ADVERB_SLOTS = PatternTable(
    # Idioms.
    """dis/dites/allons/voyons/ainsi/or [donc]; [toujours] est il; [encore] faut/fallait/faudrait;
    ou bien* [encore | même alors aussi]; mais [encore | aussi également en_outre de_plus];
    [par-ci] ,* par-là; par-ci ,* [par-là]; que [oui non si]; ou [non | pas]; [non] plus/seulement;
    valoir/aimer ADV* [mieux | davantage]; tant [mieux pis]; de DET [mieux]; sans que [jamais];
    à/pour tout* [jamais | toujours]; que [jamais] PUNCT; [plus] rien/personne/jamais/aucun;
    [plus moins] de un/NUM; NOUN/NUM [plus moins] DET/NUM; [tant] que/pis/mieux/bien;
    ni [plus moins]; [là | ici] où/encore/aussi/même; de [ici] à/là/peu/NUM/DET; [tout] en/comme;
    avoir ADV* [bien mal] fait de/PUNCT; faire ADV* [bien mieux] de PRON/ADV* INF;
    aller/porter ADV* [bien mal mieux | à_merveille parfaitement] PUNCT/CCONJ;
    si [jamais | un_jour par_hasard d'aventure]; à/en [bas haut]; le [tout | très]; [non | pas] ADJ;
    ou [plus moins | davantage]; [ou_bien | ou ou_alors ou_encore sinon];
    [soit | c'est-à-dire à_savoir autrement_dit ou ou_bien] !PUNCT;
    [tantôt | parfois quelquefois] !START* tantôt; tantôt !START* [tantôt | parfois quelquefois];
    NOUN [même] !ADJ/PARTICIPLE/DET/SCONJ; sans [même | seulement]; [mieux] valoir; à/au/du [moins];
    jusque [au_loin là-bas ici là | au_lointain];
    le/la/l'/les/se/me/te/en/y [bien mal mieux | trop] INF; vouloir [bien];
    START [même] DET/PRON/PROPN; [y_compris | même notamment] ADP; le/la/les [plus moins] de;
    de/par [ici là | là-bas céans]; là [là]; [là] là; [non] sans/point/pas/loin; non [point pas];
    [oui] ou non; [d'autant] plus/moins/mieux/que; pour [mieux] dire; être ADV* [bien mal] à/de;
    aimer [bien | beaucoup fort vraiment]; aussi [bien]; [bien | beaucoup tant] de autres;
    en avoir ADV* [assez | marre]; [assez | suffisamment] pour; pas [assez | suffisamment];
    [autant | tant plus moins davantage] que; comme/depuis/pour/de [toujours];
    quoi/pourquoi/qui/comment/où/moi/toi [donc | alors enfin]; [donc | alors enfin] ?/!;
    aujourd'hui/ici/là/avant/hier/demain [même]; [après avant] même;
    un/une/uns/unes [après] le/l'/les autre;
    seconde/minute/heure/jour/semaine/mois/an/année/siècle/instant/temps/peu/juste/longtemps/bien
        [après avant | auparavant plus_tard plus_tôt ensuite];
    [en_tout] ou/et; [toujours] selon/d'après;
    START/, [mieux | plus bien_plus qui_plus_est] :/,/encore;
    faire/avoir/prendre [bien très | vraiment fort si tellement trop extrêmement terriblement] NOUN;
    être [plus | davantage plutôt] DET; [assez | suffisamment] ADJ/ADV/PARTICIPLE pour;
    [trop | par_trop] ADJ/ADV/PARTICIPLE pour; START/mais [si | aussi quelque] ADJ/ADV que;
    START/,/mais [autant] INF; voilà/voici [bien | vraiment];
    pour [beaucoup peu] PUNCT; non [pas_encore];
    de/à/pour/sans [tant autant | tellement trop] PRON* INF; START/, [plus] de;
    [si | aussi] ADJ FINITE il/elle/ils/elles; par [oui non]; zut/ça/mince/merde/chic [alors];
    [tant | aussi_bien autant] ADJ/ADP !START/FINITE* que ADJ/ADP;
    avoir ADV* [tant autant | tellement si] NOUN;
    ne [jamais | pas point plus guère nullement aucunement] PRON* INF;
    [debout | sur_pied en_pied à_la_verticale];
    [en_même_temps_que | avec ainsi_que] PRON !FINITE/PRON/ne""",
    # Beside a negation.
    """[même | seulement] pas/plus; pas [même | seulement]; [toujours | encore décidément] pas;
    [non_plus | davantage pour_autant]""",
    # Before a number or a comparative.
    """[environ à_peu_près approximativement près_de autour_de aux_alentours_de aux_environs_de |
        quelque presque quasiment pratiquement pas_loin_de dans_les grosso_modo] NUM;
    [près | autour pas_loin] de NUM; depuis/voilà [déjà maintenant bientôt | à_présent désormais];
    peu/beaucoup/bien [plus_tard plus_tôt | après avant auparavant];
    peu/beaucoup/bien/encore [plus_loin | plus_avant au-delà]""",
    # Before their own complement.
    """[séparément indépendamment différemment | à_l'écart en_dehors] de;
    [conformément contrairement parallèlement relativement antérieurement postérieurement
        proportionnellement comparativement préalablement] à;
    [tout_autour | autour] de; [au_moment_même | à_l'instant_même à_l'heure_même] de/où""",
)

# As substitutes, these words need one of their contexts.
_REQUIRED_CONTEXTS = PatternTable(
    """[quelque dans_les] NUM; [près_de autour_de pas_loin_de aux_alentours_de] !PUNCT/ADP;
    [n'est-ce_pas] ?; START/CCONJ [non_content_de]; [jusqu'à] !PUNCT/ADP/FINITE;
    [quasi] ADJ/PARTICIPLE/ADV;
    avoir/faire/voilà/depuis ADV* [belle_lurette beau_temps] !PARTICIPLE; PUNCT [ça_suffit] PUNCT;
    [çà] et là; [par-ci] ,* par-là; [si_ce_n'est] !PUNCT; ,/et/mais/START [non_pas] !PUNCT;
    passer ADV* [outre]; [outre] DET/PRON/PROPN"""
)

# As substitutes, these words are ungrammatical in these contexts.
_EXCLUDED_CONTEXTS = PatternTable(
    """START [y_compris voire]; [puis et_puis car or mais c'est_pourquoi voilà_pourquoi d'où] START;
    START !FINITE/START* , [puis et_puis car or mais c'est_pourquoi voilà_pourquoi d'où] ,;
    [aussi également de_même pareillement constamment sans_cesse] pas/point;
    pas [aussi également] PUNCT; [très fort si tout extrêmement assez] plus/moins/mieux/trop;
    [des_lustres une_éternité des_années des_siècles des_heures un_bail] ADJ/PARTICIPLE;
    étais/était/étions/étiez/étaient/avais/avait/avions/aviez/avaient ADV* [dès_maintenant
        dès_à_présent];
    pas/plus/point/jamais [bien] de; [si tellement très fort] autre/même; [soit] QUE;
    ADV [beaucoup fort] PARTICIPLE; aller [avant]; trop/très/si/assez [généralement];
    !ou [plutôt relativement passablement] START; avoir ADV* [beaucoup fort très] fait;
    être [avant]; [bien] de DET; de/à [pour_le_moins]; [très fort extrêmement] tel/autour;
    [correctement convenablement attentivement soigneusement habilement comme_il_faut volontiers]
        ADJ/NOUN"""
)


def accepts_context(sentence: TargetSentence, word: str) -> bool:
    """Return whether the adverb or connective `word` can have the target's neighbours."""
    if word in _REQUIRED_CONTEXTS and not _REQUIRED_CONTEXTS.has_match(sentence, word):
        return False
    return not _EXCLUDED_CONTEXTS.has_match(sentence, word)
