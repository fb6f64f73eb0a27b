"""Rules that distinguish adjectives from nouns, participles, verbs and adverbs."""

from itertools import pairwise

from motjuste.lexicon.forms import Forms, Tense
from motjuste.tagging.disambiguation import ParsedWord
from motjuste.tagging.features import WordFeatureExtractor
from motjuste.tagging.tree import AUXILIARY_RELATIONS, SUBJECT_RELATIONS, DependencyTree
from motjuste.text.words import parse_word_set

# With these verbs, "être" forms a compound tense rather than a passive or a state.
ETRE_AUXILIARY_VERBS = parse_word_set(
    """aller venir partir arriver entrer sortir rester tomber naître mourir revenir rentrer
    monter descendre retourner passer parvenir repartir demeurer devenir apparaître"""
)
# "parler bas", "sentir bon", "coûter cher", "tenir ferme".
VERBS_WITH_ADVERBIAL_ADJECTIVE = parse_word_set(
    """parler chanter sonner sentir coûter voir tenir crier marcher aller frapper viser travailler
    payer peser voler filer rire penser dire répondre jouer arrêter tourner"""
)
PRENOMINAL_ADJECTIVES = parse_word_set(
    "jeune vieux petit grand gros beau joli bon mauvais pauvre cher brave"
)
DEGREE_ADVERBS = {"très", "si", "trop", "fort", "assez", "tout", "toute"}
VERBAL_COMPLEMENT_RELATIONS = (
    "obj",
    "iobj",
    "obl:agent",
    "obl:arg",
    "obl:mod",
    "expl:pv",
    "expl:pass",
)


def _has_degree_adverb(tree: DependencyTree, word: ParsedWord) -> bool:
    return any(adverb.form in DEGREE_ADVERBS for adverb in tree.get_preceding_words(word, 1))


def _relabel_auxiliaries(tree: DependencyTree, word: ParsedWord, relation: str) -> None:
    """Give `relation` to the "être" of `word`, and make a passive subject an active one."""
    for verb in tree.get_children(word, *AUXILIARY_RELATIONS):
        verb.relation = relation if verb.lemma == "être" else verb.relation
    for subject in tree.get_children(word, "nsubj:pass"):
        subject.relation = "nsubj"


def find_mistagged_noun(words: list[ParsedWord]) -> ParsedWord | None:
    """Return a noun tagged as the epithet of its adjective: "filles" in "les jeunes filles"."""
    for first, second in pairwise(words):
        is_epithet = (second.head, second.relation) == (first.index, "amod")
        if is_epithet and first.lemma in PRENOMINAL_ADJECTIVES and second.find_entry("NOUN"):
            return second
    return None


def find_mistagged_verb(
    words: list[ParsedWord], feature_extractor: WordFeatureExtractor
) -> ParsedWord | None:
    """Return a verb tagged as an adjective: "ferme" in "le gardien ferme la porte"."""
    for determiner, adjective, pronoun, tagged_verb in zip(
        words, words[2:], words[3:], words[4:], strict=False
    ):
        # "Une main ferme la guide": an indefinite noun is likelier to have an epithet.
        if (determiner.lemma, adjective.pos, pronoun.pos, tagged_verb.pos) != (
            "le",
            "ADJ",
            "PRON",
            "VERB",
        ):
            continue
        verb, article = adjective.find_entry("VERB"), pronoun.find_entry("DET")
        noun = tagged_verb.find_entry("NOUN")
        if (
            verb
            and article
            and noun
            and verb.morph.person
            and noun.morph.is_compatible_with(article.morph)
        ):
            current_frequency = sum(
                feature_extractor.get_lemma_frequency(word.lemma, word.pos)
                for word in (adjective, tagged_verb)
            )
            if (
                sum(
                    feature_extractor.get_lemma_frequency(entry.lemma, entry.pos)
                    for entry in (verb, noun)
                )
                > current_frequency
            ):
                return adjective
    return None


def disambiguate_participle(tree: DependencyTree, word: ParsedWord, forms: Forms) -> None:
    """Retag a past participle as an adjective if it describes a state.

    It does in "une ferme isolée" and "elle est très fatiguée", but not in "isolée par la neige".
    """
    auxiliaries = tree.get_children(word, *AUXILIARY_RELATIONS)
    if (
        word.lemma in ETRE_AUXILIARY_VERBS
        and len(auxiliaries) == 1
        and not tree.get_children(word, "obl:agent")
    ):
        _relabel_auxiliaries(tree, word, "aux:tense")
        return
    adjective = word.find_entry("ADJ")
    # "il fut blessé" and "il a été blessé" describe an action.
    is_state = all(
        verb.lemma == "être"
        and verb.relation != "aux:tense"
        and verb.morph.tense not in ("", Tense.SIMPLE_PAST, Tense.PAST_PARTICIPLE)
        for verb in auxiliaries
    )
    is_coordinated_with_verb = word.relation == "conj" and tree.get_head(word).pos == "VERB"
    if not adjective or not is_state or (is_coordinated_with_verb and not auxiliaries):
        return
    is_listed = any(e.pos == "ADJ" and not e.morph.tense for e in forms.get_readings(word.form))
    has_no_complement = not tree.get_children(word, *VERBAL_COMPLEMENT_RELATIONS)
    if _has_degree_adverb(tree, word) or (has_no_complement and (is_listed or not auxiliaries)):
        word.set_reading(adjective)
        word.relation = "amod" if word.relation == "acl" else word.relation
        _relabel_auxiliaries(tree, word, "cop")


def disambiguate_adverb(tree: DependencyTree, word: ParsedWord) -> None:
    """Retag an adjective as an adverb if it modifies its verb: "parler bas"."""
    verb = tree.get_head(word)
    adverb = word.find_entry("ADV")
    # In "elle se sent forte" or "je le vois seul", it describes the object.
    has_no_object = word.relation in ("xcomp", "advmod") and not tree.get_children(
        verb, "obj", "expl:pv"
    )
    if adverb and has_no_object and verb.lemma in VERBS_WITH_ADVERBIAL_ADJECTIVE:
        word.set_reading(adverb)
        word.relation = "advmod"


def disambiguate_predicative(tree: DependencyTree, word: ParsedWord) -> None:
    """Retag a predicative word as an adjective.

    For example in "elle était grise et calme" and "elle était toute surprise".
    """
    adjective = word.find_entry("ADJ")
    if word.pos == "VERB" and word.relation == "conj" and tree.get_head(word).pos == "ADJ":
        complements = (
            *VERBAL_COMPLEMENT_RELATIONS,
            *SUBJECT_RELATIONS,
            *AUXILIARY_RELATIONS,
            "xcomp",
            "ccomp",
        )
        is_predicative = not tree.get_children(word, *complements)
    elif word.form == "neuf":  # "il est neuf", but "ils sont neuf"
        is_predicative = any(verb.morph.number == "s" for verb in tree.get_children(word, "cop"))
    else:
        is_predicate = word.pos == "NOUN" and bool(tree.get_children(word, "cop", "aux:pass"))
        # Without a determiner, "si" and "très" precede only an adjective: "pas si bête".
        is_predicate |= word.pos == "NOUN" and any(
            adverb.form in ("si", "très") and adverb.pos == "ADV"
            for adverb in tree.get_preceding_words(word, 1)
        )
        is_predicative = is_predicate and _has_degree_adverb(tree, word)
    if adjective and is_predicative:
        word.set_reading(adjective)
        _relabel_auxiliaries(tree, word, "cop")
