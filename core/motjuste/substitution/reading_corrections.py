"""Correct the tagger's reading of a single word. The tables are model-labelled."""

from collections.abc import Iterable

from motjuste.grammar.adjective_order import PRENOMINAL_ADJECTIVES, must_follow_noun
from motjuste.grammar.ellipses import SELECTIVE_ADJECTIVES
from motjuste.grammar.prepositions import ARTICLE_BY_CONTRACTION
from motjuste.grammar.sentence import is_detached
from motjuste.grammar.slot import Slot
from motjuste.grammar.verb_classes import CAUSATIVE_AND_PERCEPTION_VERBS
from motjuste.grammar.word_classes import ADVERBIAL_ADJECTIVES, COPULAS, OBJECT_PREDICATE_VERBS
from motjuste.lexicon.forms import Forms, Morph, Tense
from motjuste.lexicon.sense_dictionary import get_dictionary
from motjuste.substitution.compound_names import is_in_compound_name
from motjuste.tagging.target import Reading, Reason, Target

_GRAMMAR_PHRASES = {
    *((before, "chose") for before in ("quelque", "autre", "grand")),
    *((before, "bien") for before in ("eh", "hé", "ou")),
    *((before, "même") for before in ("le", "la", "les")),
    *((before, "dernier") for before in ("ce", "cette", "ces")),
}


def find_rejection_reason(target: Target) -> Reason | None:
    """Return why a word that the tagger puts in an open class cannot be replaced, if it cannot."""
    word = target.word
    previous_form = target.tokens[target.index - 1].form if target.index else ""
    next_tokens = target.tokens[target.index + 1 : target.index + 2]
    if (previous_form, word.lemma) in _GRAMMAR_PHRASES and all(
        token.pos != "NOUN" for token in next_tokens
    ):
        return Reason.GRAMMAR_WORD
    if word.form == "personne" and previous_form in ("à", "de", "pour", "avec", "chez", "sur"):
        return Reason.GRAMMAR_WORD
    if word.pos == "ADV" and word.relation.startswith("nsubj") and next_tokens:
        return None if next_tokens[0].pos == "ADP" else Reason.GRAMMAR_WORD  # "beaucoup viendront"
    return Reason.NAME if is_in_compound_name(target) else None


def find_corrected_reading(forms: Forms, target: Target) -> Reading | None:
    """Return the reading that the context or the dictionary prefers to the tagger's, if any."""
    return (
        _find_mistagged_verb(target)
        or _find_mistagged_adjective(target)
        or _find_participle_entry(forms, target)
        or _find_feminine_entry(target)
        or _find_other_lemma_entry(target)
    )


def _find_first_with_entry(readings: Iterable[Reading]) -> Reading | None:
    """Return the first of `readings` that has an entry in the sense dictionary."""
    return next((reading for reading in readings if get_dictionary().get_senses(*reading)), None)


def _find_mistagged_verb(target: Target) -> Reading | None:
    """Return the verb of a false noun or adjective: "en répondant", "il le fait dîner"."""
    word = target.word
    if word.pos == "VERB" or not target.index:
        return None
    is_infinitive = target.tokens[target.index - 1].lemma in CAUSATIVE_AND_PERCEPTION_VERBS
    verbs = (reading for reading in target.readings if reading.pos == "VERB")
    if is_infinitive and word.pos == "NOUN":
        return next((verb for verb in verbs if verb.lemma == word.form), None)
    is_participle = _is_present_participle(target) or _is_past_participle(target)
    return next(verbs, None) if is_participle else None


def _is_present_participle(target: Target) -> bool:
    """Return True for "en répondant" and "des rubans ressemblant à des feuilles"."""
    word = target.word
    is_invariable = word.pos == "ADJ" and 0 <= word.head < target.index
    is_invariable &= target.tokens[word.head].morph.number == "p"
    is_gerund = target.tokens[target.index - 1].form == "en"
    return word.form.endswith("ant") and (is_gerund or is_invariable)


def _is_past_participle(target: Target) -> bool:
    """Return True for "elle a un peu élevé Paul" and "il s'est fait construire une villa"."""
    word, tokens = target.word, target.tokens
    preceding_tokens = (
        token
        for token in reversed(tokens[: target.index])
        if token.pos != "ADV" and token.form not in ("un", "peu", "même")
    )
    is_causative = word.form == "fait" and any(
        token.morph.tense == Tense.INFINITIVE for token in tokens[target.index + 1 :][:1]
    )
    # In "ce bois a un poli parfait", "un" begins the object.
    is_in_object = tokens[target.index - 1].form == "un" or (
        word.relation == "amod" and word.head == target.index + 1
    )
    follows_avoir = next(preceding_tokens, word).lemma == "avoir" and not is_in_object
    return word.pos == "ADJ" and (is_causative or follows_avoir)


def _find_mistagged_adjective(target: Target) -> Reading | None:
    """Return the noun or adverb of a false adjective: "mon petit", "le fermier", "bon !"."""
    following_tags = [token.pos for token in target.tokens[target.index + 1 :][:1]]
    if target.word.pos != "ADJ" or following_tags in (["NOUN"], ["NUM"], ["CCONJ"]):
        return None
    pos = "ADV" if _is_adverbial(target) else "NOUN" if _is_nominalised(target) else None
    return _find_first_with_entry(reading for reading in target.readings if reading.pos == pos)


def _is_adverbial(target: Target) -> bool:
    """Return True for the adjectives of "bon, je viens" and "il parle très bas"."""
    if target.word.form == "bon" and is_detached(
        target.tokens, range(target.index, target.index + 1)
    ):
        return True
    tokens = (token for token in reversed(target.tokens[: target.index]) if token.pos != "ADV")
    verb = next(tokens, target.word)
    is_action = verb.pos == "VERB" and verb.lemma not in COPULAS | OBJECT_PREDICATE_VERBS
    return is_action and target.word.form in ADVERBIAL_ADJECTIVES


def _is_nominalised(target: Target) -> bool:
    """Return True for "mon petit", "le même domestique" and "petit malheureux !"."""
    word, tokens, start = target.word, target.tokens, target.index
    if start and tokens[start - 1].lemma in (*PRENOMINAL_ADJECTIVES, "même", "pauvre"):
        start -= 1
        if is_detached(tokens, range(start, target.index + 1)):
            return True
    determiner = tokens[start - 1] if start else word
    if determiner.pos != "DET" and determiner.form not in ARTICLE_BY_CONTRACTION:
        return False
    is_prenominal = not must_follow_noun(word.lemma, is_plural=False)
    if word.head > target.index and word.relation == "amod" and is_prenominal:
        return False
    # In "la rouge" or "le premier", a noun is understood.
    has_antecedent = any(
        token.pos == "NOUN" and token.morph.gender == word.morph.gender for token in tokens[:start]
    )
    is_elliptical = word.lemma in SELECTIVE_ADJECTIVES or (
        word.lemma in PRENOMINAL_ADJECTIVES and has_antecedent
    )
    if any(token.pos in ("PROPN", "ADJ") for token in tokens[target.index + 1 :][:1]):
        return not is_prenominal and not is_elliptical  # "le café Procope", "l'issue secrète"
    return not is_elliptical or determiner.form in ("mon", "ma", "mes")


def _find_feminine_entry(target: Target) -> Reading | None:
    """Return the noun of a false feminine: "arrivée" is not a form of "un arrivé"."""
    word = target.word
    reading = Reading(word.form.removesuffix("s"), "NOUN")
    is_feminine = word.pos == "NOUN" and reading.lemma == word.lemma + "e"
    return _find_first_with_entry([reading]) if is_feminine and reading in target.readings else None


def _find_other_lemma_entry(target: Target) -> Reading | None:
    """Return the lemma that has an entry if the tagger's has none: "relatif" for "relative"."""
    word = target.word
    if word.pos not in ("ADJ", "NOUN") or get_dictionary().get_senses(word.lemma, word.pos):
        return None
    # A noun such as "amie" keeps its lemma, which carries its gender.
    readings = (
        reading
        for reading in target.readings
        if reading.pos == word.pos
        and " " not in reading.lemma
        and (word.pos == "ADJ" or reading.lemma == word.form)
    )
    return _find_first_with_entry(readings)


def _find_participle_entry(forms: Forms, target: Target) -> Reading | None:
    """Return the verb of an adjective that has no entry: "baissé" means what "baisser" does."""
    word = target.word
    precedes_noun = word.head > target.index and word.relation in ("amod", "conj")
    if word.pos != "ADJ" or precedes_noun or Slot(target, forms).senses:
        return None
    participles = (
        entry
        for entry in forms.get_readings(word.form)
        if entry.morph.is_compatible_with(Morph(Tense.PAST_PARTICIPLE)) and entry.morph.tense
    )
    return _find_first_with_entry(Reading(entry.lemma, "VERB") for entry in participles)
