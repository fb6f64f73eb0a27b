"""General verbs for which their object calls for a precise one: "faire une erreur"."""

from collections.abc import Iterator
from functools import cache

from motjuste.lexicon.forms import Forms, Morph, Tense
from motjuste.proofreading.findings import StyleFinding, StyleRule
from motjuste.proofreading.style.passages import Passage
from motjuste.proofreading.style.rewriting import replace_tokens
from motjuste.text.edits import Span
from motjuste.text.words import parse_word_set

# Model-written. Each row is "objects: precise verbs", which take the same auxiliary and object.
# An object is left out if the plain verb is the idiom, and the precise one only more formal:
# "faire une concession", "donner un ordre", "mettre sa robe".
_ROWS_BY_VERB = {
    "faire": """sourire: esquisser adresser; geste: esquisser;
        erreur crime imprudence maladresse bévue injustice: commettre;
        exploit prouesse: accomplir; allocution: prononcer; conférence: donner prononcer;
        hypothèse: formuler émettre; requête: formuler présenter;
        liste inventaire bilan constat: dresser établir; portrait: brosser tracer;
        lettre article rapport: rédiger écrire; roman livre: écrire composer;
        poème chanson sonnet: composer écrire; film: tourner réaliser; tableau: peindre brosser;
        enquête: mener conduire; trajet kilomètre: parcourir; métier: exercer; sport: pratiquer;
        plan: élaborer concevoir; trou: creuser percer; tranchée fossé: creuser;
        mur: bâtir élever; maison: bâtir construire; dégât: causer provoquer;
        cercle trait: tracer""",
    "avoir": """sourire geste: esquisser; frisson: ressentir; soupir: pousser;
        sentiment sensation émotion douleur joie honte: éprouver ressentir;
        difficulté: rencontrer éprouver; influence: exercer; conséquence: entraîner;
        espoir: nourrir caresser; ambition rancune: nourrir;
        avantage inconvénient: présenter; odeur: dégager exhaler""",
    "mettre": """uniforme armure: revêtir endosser; signature: apposer;
        annonce: publier insérer; baiser: déposer""",
    "donner": """gifle: administrer flanquer; preuve: fournir apporter; punition: infliger;
        mission tâche: confier; récompense: décerner""",
    "dire": """secret: confier révéler; mensonge: débiter proférer; injure menace: proférer;
        histoire anecdote: raconter conter; poème: réciter; opinion avis: exprimer""",
}
_INDEFINITE_DETERMINERS = parse_word_set(
    "un une des de d' quelques plusieurs aucun aucune deux trois"
)
# With any verb but "mettre", these form idioms: "faire la grimace", "avoir le sentiment que".
_DEFINITE_DETERMINERS = parse_word_set(
    "le la les l' ce cet cette ces mon ma mes ton ta tes son sa ses notre nos votre vos leur leurs"
)
_ADVERBS = parse_word_set("pas plus jamais point alors encore aussi bien déjà même toujours donc")
_OBJECT_PRONOUNS = parse_word_set("ne n' me m' te t' lui leur nous vous")
# After these, the verb is pronominal, impersonal or a noun: "se fait", "y a", "au fait".
_EXCLUDING_WORDS = parse_word_set("se s' y en le la l' les au du un ce à")
_PERSON_BY_SUBJECT = {"je": "1", "j'": "1", "tu": "2"}


def _index_rows() -> dict[str, dict[str, list[str]]]:
    table: dict[str, dict[str, list[str]]] = {verb: {} for verb in _ROWS_BY_VERB}
    for verb, rows in _ROWS_BY_VERB.items():
        for nouns, precise_verbs in (row.split(":") for row in rows.split(";")):
            table[verb] |= dict.fromkeys(nouns.split(), precise_verbs.split())
    return table


PRECISE_VERBS = _index_rows()


@cache
def _index_verb_forms(forms: Forms) -> dict[str, str]:
    """Map each form of a weak verb to its lemma."""
    return {
        entry.form: verb for verb in PRECISE_VERBS for entry in forms.get_paradigm(verb, "VERB")
    }


def find_weak_verbs(passage: Passage, forms: Forms) -> Iterator[StyleFinding]:
    """Yield each weak verb with its object, and a fix for each precise verb."""
    verb_by_form = _index_verb_forms(forms)
    for index, word in enumerate(passage.words):
        verb = verb_by_form.get(word)
        if not verb or not (match := _find_object(passage, index, verb)):
            continue
        object_index, noun = match
        morph = _select_morph(passage, index, verb, forms)
        # The plain verb is the natural one in speech.
        if morph is None or passage.is_spoken(index):
            continue
        if not passage.is_contiguous(index, object_index + 1):
            continue
        fixes = tuple(
            replace_tokens(passage, index, index + 1, entry.form)
            for precise_verb in PRECISE_VERBS[verb][noun]
            if (entry := forms.inflect_lemma(precise_verb, "VERB", morph))
        )
        if fixes:
            span = Span(min(fix.start for fix in fixes), passage.get_span(object_index).end)
            label = f"{verb} + {noun}"
            yield StyleFinding(StyleRule.WEAK_VERB, label, span, passage.get_span(index), fixes)


def _find_object(passage: Passage, verb_index: int, verb: str) -> tuple[int, str] | None:
    """Return the index and lemma of the verb's direct object, if the table lists it."""
    index = verb_index + 1
    while passage.get_word(index) in _ADVERBS:
        index += 1
    determiner = passage.get_word(index)
    if not (
        determiner in _INDEFINITE_DETERMINERS
        or (verb == "mettre" and determiner in _DEFINITE_DETERMINERS)
    ):
        return None
    for noun_index, lemma in enumerate(passage.lemmas[index + 1 : index + 3], index + 1):
        if lemma and lemma.text in PRECISE_VERBS[verb]:
            return noun_index, lemma.text
        if not lemma or lemma.pos != "ADJ":
            break
    return None


def _select_morph(passage: Passage, index: int, verb: str, forms: Forms) -> Morph | None:
    """Return the inflection of the verb at `index`, or None if it cannot be replaced there."""
    previous_index = index - 1
    while passage.get_word(previous_index) in _ADVERBS or (
        passage.get_word(previous_index).startswith("-") and previous_index > 0
    ):
        previous_index -= 1
    previous_lemmas = {
        entry.lemma for entry in forms.get_readings(passage.get_word(previous_index))
    }
    morphs = [e.morph for e in forms.get_readings(passage.words[index]) if e.lemma == verb]
    if any(morph.tense == Tense.PAST_PARTICIPLE for morph in morphs):
        if "avoir" in previous_lemmas:
            is_impersonal = passage.get_word(previous_index - 1) == "y"
            return None if is_impersonal else Morph(Tense.PAST_PARTICIPLE, "", "m", "s")
        if "être" in previous_lemmas:
            return None
    morphs = [morph for morph in morphs if morph.tense and morph.tense != Tense.PAST_PARTICIPLE]
    previous_word = passage.get_word(index - 1)
    is_non_finite = previous_word in ("à", "en") and not any(morph.person for morph in morphs)
    if previous_word in _EXCLUDING_WORDS and not is_non_finite:
        return None
    subject_index = index - 1
    while passage.get_word(subject_index) in _OBJECT_PRONOUNS:
        subject_index -= 1
    person = _PERSON_BY_SUBJECT.get(passage.get_word(subject_index))
    # Without "je" or "tu", "fais" is an imperative, and "faites" has a subject only if "vous".
    is_imperative = not person and not {"nous", "vous"} & set(
        passage.words[subject_index + 1 : index]
    )
    return max(
        morphs,
        key=lambda morph: (
            morph.person == person,
            (morph.tense == Tense.IMPERATIVE) == is_imperative,
            morph.tense == Tense.PRESENT,
        ),
        default=None,
    )
