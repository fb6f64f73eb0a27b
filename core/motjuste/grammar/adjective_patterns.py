"""The contexts that only some adjectives accept. The tables are model-labelled."""

from motjuste.grammar.context_patterns import PatternTable

ADJECTIVE_SLOTS = PatternTable(
    # Idioms.
    """[autre] chose/part; [bon] sang/cœur/gré/marché/dieu; [bonne] heure/grâce/foi;
    [meilleur] cœur/marché; [in] vitro/vivo/situ/extremis/fine/extenso; le trop [plein];
    [premier] venu/abord/lieu/né; en [second dernier] lieu; [dernier] né/venu; à [juste] titre;
    en [plein] NOUN; de/à [plein] NOUN; à [haut] voix; de/en [haut bas]; à coup [sûr];
    bien [sûr entendu] PUNCT/que; tout [court]; à [vrai] dire; de [nouveau] !NOUN/ADJ;
    au [grand] jour/air/dam/complet; au [petit] jour/matin/bonheur; un [beau] jour/matin/soir;
    au [beau] milieu; cœur [net]; avoir ADV* [beau] INF; à part [entier]; de [long] en;
    en [général]; un [certain] PROPN/nombre/temps; [nombreux] de;
    il faire ADV* [beau bon mauvais chaud froid frais doux lourd sombre noir clair gris | humide
        glacial tiède];
    au plus [haut] point/degré; en [flagrant] délit; en [premier] ligne/instance;
    pour la [premier second deuxième troisième dernier | ultime] fois; jusque au [dernier] !NOUN;
    non [content] de; [bon] me/te/lui/nous/vous/leur sembler;
    sur/dans/avec/à/de le/la [premier second dernier] !NOUN/ADJ/NUM/de;
    pour la [seconde | deuxième] fois; [âgé | vieux] de NUM/ADV; poste [restant]""",
    # Adjectives that are determiners or pronouns here.
    """DET/NUM/de/entre [autre] !NOUN/ADJ/NUM; tout/aucun/nul/quelque/quel [autre | nouveau];
    NUM/quelques/plusieurs [autre | nouveau]; de [autres | nouveau différent divers]; [autre] que;
    un/une ou l' [autre]; [autre] ADV* que; [différent | distinct éloigné] de; toute/tout [grand];
    les/des/aux/ses/ces/leurs [autres | nouveau différent divers]; [tel] que/quel/ou/et/autre/DET;
    [premier | principal] PARTICIPLE; [tel] être; [seul] PROPN/DET; PUNCT [seul] PRON;
    DET NOUN [seul] FINITE/PRON/ne; tout/toute/toutes [seul | solitaire];
    un [seul | unique simple même] NOUN; pas un [seul]; ce [premier dernier] de;
    [dernier] des dernier; dernier des [dernier]; le [premier dernier seul] à PRON* INF""",
    # "Le plus vite possible", "aussi peu que possible".
    "plus/moins/mieux ADV/ADJ* [possible | imaginable]; que/si [possible]; dès que [possible]",
    # An adjective that describes a clause: "il est rare qu'il pleuve".
    """il/ce ne/lui/me/te/nous/vous/leur/AUX* être/sembler/paraître/devenir/rester ADV* [certain sûr
        clair évident manifeste vrai exact faux probable vraisemblable plausible improbable douteux
        indéniable incontestable indiscutable indubitable notoire visible flagrant patent acquis
        établi entendu convenu prévu admis connu avéré exclu possible impossible concevable
        inconcevable envisageable pensable impensable imaginable inimaginable incroyable
        invraisemblable rare fréquent courant habituel inhabituel exceptionnel normal anormal
        naturel logique juste injuste légitime compréhensible nécessaire indispensable essentiel
        impératif important capital primordial crucial vital fondamental urgent utile inutile
        souhaitable préférable bon mauvais opportun convenable dommage regrettable fâcheux
        déplorable malheureux heureux triste navrant désolant étonnant surprenant curieux étrange
        bizarre singulier drôle extraordinaire remarquable frappant significatif intéressant
        paradoxal absurde ridicule inadmissible inacceptable intolérable scandaleux honteux choquant
        inquiétant rassurant obligatoire] QUE;
    il/ce ne/lui/me/te/nous/vous/leur/AUX* être/sembler/paraître/devenir/rester ADV* [possible
        impossible | concevable inconcevable envisageable inenvisageable pensable impensable
        imaginable inimaginable permis interdit défendu exclu loisible facile aisé difficile malaisé
        faisable infaisable hors_de_question] de ADV/PRON* INF;
    [inférieur supérieur égal équivalent antérieur postérieur | comparable identique semblable
        analogue préalable préexistant consécutif ultérieur] à;
    [inférieur supérieur] ou égal; [inférieur supérieur antérieur postérieur] de NUM NOUN/SYM à""",
)
