"""Disambiguate the lemma, person, mood and tense of a conjugated verb from its context."""

from collections.abc import Callable

from motjuste.lexicon.forms import SUBJUNCTIVE_TENSES, Forms, LexiconEntry, Morph, Tense
from motjuste.tagging.disambiguation import ParsedWord
from motjuste.tagging.rules.moods import is_subjunctive
from motjuste.tagging.rules.tenses import is_simple_past
from motjuste.tagging.tree import AUXILIARY_RELATIONS, SUBJECT_RELATIONS, DependencyTree
from motjuste.text.words import parse_word_set

# Verbs that share a form: the first is meant when it has one of these complements.
RELATIONS_BY_HOMOGRAPH_PAIR = {
    ("voir", "vivre"): ("obj", "ccomp", "expl:pv"),
    ("suivre", "être"): ("obj",),
    ("devoir", "durer"): ("xcomp", "iobj", "expl:pv"),
    ("fonder", "fondre"): ("obj", "expl:pv"),
    ("plaire", "pleuvoir"): ("iobj", "obl:arg", "expl:pv"),
}
# Only an imperative is followed by these: "sers-t'en".
OBJECT_ENCLITICS = parse_word_set("-moi -toi -m' -t' -le -la -les -l' -lui -leur -en -y")


def _get_subject_agreement(tree: DependencyTree, verb: ParsedWord) -> Morph:
    """Return the person and number that the subject of `verb` requires."""
    subject = tree.find_clitic_subject(verb) or tree.find_subject(tree.get_predicate(verb))
    if subject is None:  # "que m'importe"
        return Morph(person="3")
    if subject.form == "qui" or any(
        word.pos != "VERB" for word in tree.get_children(subject, "conj")
    ):
        return Morph()
    if subject.pos == "PRON" and subject.morph.person:
        return Morph(person=subject.morph.person, number=subject.morph.number)
    return Morph(person="3")


def _select_lemma(tree: DependencyTree, verb: ParsedWord, lemmas: set[str]) -> str:
    for (first_lemma, second_lemma), relations in RELATIONS_BY_HOMOGRAPH_PAIR.items():
        if {first_lemma, second_lemma} <= lemmas and verb.pos == "VERB":
            has_infinitive = any(
                word.morph.tense == Tense.INFINITIVE for word in tree.get_children(verb, "xcomp")
            )
            subject = tree.find_subject(verb)
            if second_lemma == "pleuvoir" and subject and subject.lemma != "il":
                return first_lemma
            is_first = tree.get_children(verb, *relations) or (
                first_lemma == "voir" and has_infinitive
            )
            return first_lemma if is_first else second_lemma
    return verb.lemma


def _is_imperative(tree: DependencyTree, verb: ParsedWord) -> bool:
    clause = tree.get_predicate(verb)
    if any(word.form in OBJECT_ENCLITICS for word in tree.words[verb.index + 1 : verb.index + 2]):
        return True
    forms = [word.form for word in tree.words[max(0, verb.index - 2) : verb.index + 2]]
    if (
        forms[:2] == ["t'", "en"]
        and forms[3:] == ["pas"]
        and (verb.index == 2 or tree.words[verb.index - 3].pos == "PUNCT")
    ):
        return True  # "t'en fais pas"
    if tree.find_clitic_subject(verb) or tree.get_children(clause, *SUBJECT_RELATIONS):
        return False
    if clause.relation == "conj":
        head = tree.get_head(clause)
        if head.morph.tense == Tense.IMPERATIVE:
            return True
        # "La fusée lance sa tige, couche et immobilise la ligne."
        has_noun_subject = any(word.pos == "NOUN" for word in tree.get_children(head, "nsubj"))
        if has_noun_subject and any(e.morph == head.morph for e in verb.get_same_pos_entries()):
            return False
    # "Montons" has no subject in "il est tard ; montons".
    is_initial = verb.index == 0 or tree.words[verb.index - 1].pos == "PUNCT"
    has_plural_subject = any(word.form in ("nous", "vous") for word in tree.words[: verb.index])
    if is_initial and verb.form.endswith(("ons", "ez")) and not has_plural_subject:
        return True
    return verb.morph.tense == Tense.IMPERATIVE


def disambiguate_speech_tag(tree: DependencyTree, word: ParsedWord) -> None:
    """Retag a participle or an adjective as a finite verb in a speech tag: "oui, dit Paul"."""
    if word.relation != "parataxis:insert" or word.morph.person:
        return
    has_subject = any(child.index > word.index for child in tree.get_children(word, "nsubj"))
    finite_entry = next((entry for entry in word.entries if entry.morph.person == "3"), None)
    if finite_entry and has_subject and not tree.get_children(word, *AUXILIARY_RELATIONS):
        word.set_reading(finite_entry)


def disambiguate_verb(
    tree: DependencyTree, verb: ParsedWord, past_narration_score: int, forms: Forms
) -> None:
    """Set the reading of `verb` to the most probable one that the sentence allows."""
    candidates = [entry for entry in verb.get_same_pos_entries() if entry.morph.person]

    def narrow_candidates(predicate: Callable[[LexiconEntry], bool]) -> None:
        candidates[:] = list(filter(predicate, candidates)) or candidates
        verb.set_reading(candidates[0])

    if len(candidates) < 2:
        return
    is_imperative = _is_imperative(tree, verb)
    narrow_candidates(lambda entry: (entry.morph.tense == Tense.IMPERATIVE) == is_imperative)
    agreement = Morph() if is_imperative else _get_subject_agreement(tree, verb)
    narrow_candidates(lambda entry: entry.morph.is_compatible_with(agreement))
    lemma = _select_lemma(tree, verb, {entry.lemma for entry in candidates})
    narrow_candidates(lambda entry: entry.lemma == lemma)
    expects_subjunctive = is_subjunctive(tree, tree.get_predicate(verb))
    narrow_candidates(
        lambda entry: (entry.morph.tense in SUBJUNCTIVE_TENSES) == expects_subjunctive
    )
    # "qu'il finisse" is right after any tense.
    narrow_candidates(lambda entry: entry.morph.tense != Tense.IMPERFECT_SUBJUNCTIVE)
    if {Tense.PRESENT, Tense.SIMPLE_PAST} <= {entry.morph.tense for entry in candidates}:
        # "sortit" is also the present of a verb that only lawyers use.
        present_entries = (
            forms.inflect_lemma(e.lemma, "VERB", e.morph)
            for e in candidates
            if e.morph.tense == Tense.PRESENT
        )
        is_rare = all(
            usual_entry and usual_entry.form != verb.form for usual_entry in present_entries
        )
        tense = (
            Tense.SIMPLE_PAST
            if is_rare or is_simple_past(tree, verb, past_narration_score)
            else Tense.PRESENT
        )
        narrow_candidates(lambda entry: entry.morph.tense == tense)
