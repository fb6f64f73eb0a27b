"""Infer the gender and number that a form does not mark from the words that agree with it."""

from collections.abc import Iterable, Iterator

from motjuste.lexicon.forms import Morph, Tense
from motjuste.tagging.disambiguation import ParsedWord
from motjuste.tagging.tag_scores import select_best_morph
from motjuste.tagging.tree import AUXILIARY_RELATIONS, DependencyTree

LINKING_VERBS = ("sembler", "paraître", "devenir", "rester", "demeurer")
VOWELS = "aàâeéèêëiîïoôœuùûyh"


def _get_marked_agreement(word: ParsedWord) -> Morph:
    """Return the gender and number that the form of `word` marks unambiguously."""
    morphs = [entry.morph for entry in word.get_same_pos_entries() if entry.lemma == word.lemma]
    genders, numbers = {m.gender for m in morphs}, {m.number for m in morphs}
    return Morph(
        gender=genders.pop() if len(genders) == 1 else "",
        number=numbers.pop() if len(numbers) == 1 else "",
    )


def _complete_agreement(word: ParsedWord, evidence: Iterable[Morph]) -> None:
    """Set the unmarked gender and number of `word` to the first values in `evidence`."""
    _, _, gender, number = _get_marked_agreement(word)
    for morph in evidence:
        gender, number = gender or morph.gender, number or morph.number
    agreed_morph = Morph(word.morph.tense, word.morph.person, gender, number)
    compatible_entries = [
        entry
        for entry in word.get_same_pos_entries()
        if entry.morph.is_compatible_with(agreed_morph)
    ]
    if compatible_entries and all(entry.lemma != word.lemma for entry in compatible_entries):
        word.lemma = compatible_entries[0].lemma
    is_open_class = word.pos in ("NOUN", "ADJ", "VERB")
    word.morph = agreed_morph._replace(
        gender=gender or word.morph.gender,
        number=number
        or (select_best_morph(word.tag_scores, "NOUN").number if is_open_class else ""),
    )


def _iter_noun_evidence(tree: DependencyTree, noun: ParsedWord) -> Iterator[Morph]:
    for word in tree.get_children(noun, "det", "case", "nummod", "amod", "acl"):
        if word.form in ("mon", "ton", "son"):  # "mon élève" can be either
            is_elided = tree.words[min(word.index + 1, noun.index)].form[0] in VOWELS
            yield Morph(gender="" if is_elided else "m", number="s")
        elif word.relation == "nummod" and word.index < noun.index:
            yield Morph(number="s" if word.form in ("un", "une", "1") else "p")
        elif word.pos != "VERB" or word.morph.tense == Tense.PAST_PARTICIPLE:
            yield _get_marked_agreement(word)
    predicate = tree.get_head(noun)
    if noun.relation.startswith("nsubj") and not tree.get_children(noun, "conj"):
        if predicate.pos == "ADJ" or _has_etre_auxiliary(tree, predicate):
            yield _get_marked_agreement(predicate)
        for verb in (*tree.get_children(predicate, *AUXILIARY_RELATIONS), predicate):
            yield Morph(number=verb.morph.number if verb.morph.person else "")
    if tree.get_children(noun, "cop") and (subject := tree.find_subject(noun)):
        yield _get_marked_agreement(subject)


def _has_etre_auxiliary(tree: DependencyTree, participle: ParsedWord) -> bool:
    auxiliaries = tree.get_children(participle, *AUXILIARY_RELATIONS)
    return participle.pos == "VERB" and any(word.lemma == "être" for word in auxiliaries)


def _find_agreement_controller(tree: DependencyTree, word: ParsedWord) -> ParsedWord | None:
    """Return the noun or pronoun with which an adjective or a participle agrees."""
    head = tree.get_head(word)
    auxiliaries = tree.get_children(word, *AUXILIARY_RELATIONS)
    if auxiliaries and word.pos == "VERB" and not _has_etre_auxiliary(tree, word):
        for complement in tree.get_children(word, "obj"):
            if complement.index < word.index:
                return head if complement.lemma == "que" else complement
        return None
    if head is word or (auxiliaries and word.relation != "xcomp"):
        return tree.find_subject(word)
    if head.pos in ("NOUN", "PROPN", "PRON") and word.relation != "advcl":
        return head
    if word.relation == "conj":
        return _find_agreement_controller(tree, head)
    if word.relation == "xcomp" and head.lemma not in LINKING_VERBS:  # "il la trouve triste"
        for complement in tree.get_children(head, "obj"):
            if complement.lemma not in ("se", "air"):
                return complement
    return tree.find_subject(head)


def _iter_adjective_evidence(tree: DependencyTree, word: ParsedWord) -> Iterator[Morph]:
    controller = _find_agreement_controller(tree, word)
    if controller and controller.form in ("ce", "c'", "cela", "ça", "ceci", "rien"):
        yield Morph(gender="m", number="s")
    elif controller:
        conjuncts = (
            tree.get_children(controller, "conj") if controller.relation.startswith("nsubj") else []
        )
        if conjuncts and not any(
            conjunction.form == "ou"
            for conjunct in conjuncts
            for conjunction in tree.get_children(conjunct, "cc")
        ):
            all_feminine = all(noun.morph.gender == "f" for noun in (controller, *conjuncts))
            yield Morph(gender="f" if all_feminine else "m", number="p")
        # The polite "vous" takes a singular.
        yield Morph() if controller.lemma == "vous" else controller.morph
    elif word.pos == "VERB":
        yield Morph(gender="m", number="s")
    first_conjunct = tree.get_head(word) if word.relation == "conj" else word
    for other in (
        first_conjunct,
        *tree.get_children(first_conjunct, "conj"),
        *tree.get_children(word, "det"),
    ):
        if other.pos in ("ADJ", "DET") or other.morph.tense == Tense.PAST_PARTICIPLE:
            yield _get_marked_agreement(other)


def resolve_agreement(tree: DependencyTree) -> None:
    """Complete the gender and number of the nouns, then of adjectives and participles."""
    for word in tree.words:
        if word.pos in ("NOUN", "PROPN"):
            _complete_agreement(word, _iter_noun_evidence(tree, word))
    for word in tree.words:
        if word.pos == "ADJ" or (word.pos == "VERB" and word.morph.tense == Tense.PAST_PARTICIPLE):
            _complete_agreement(word, _iter_adjective_evidence(tree, word))
