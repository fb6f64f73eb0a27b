"""Find noun phrases by word order: their boundaries, their heads and their conjuncts."""

from collections.abc import Iterator

from motjuste.grammar import clauses
from motjuste.grammar.sentence import TargetSentence
from motjuste.grammar.word_classes import NEGATIONS, OBJECT_PRONOUNS, QUANTIFIERS, RELATIVE_PRONOUNS
from motjuste.lexicon.forms import Morph
from motjuste.text.words import parse_word_set

# The token indexes of one noun or pronoun, or of several that "et" coordinates.
NounGroup = tuple[int, ...]
_MAX_SUBJECT_DISTANCE = 60
_PREPOSITION_NOUNS = parse_word_set(
    "moyen aide cause cours milieu sein travers propos sujet raison faveur bout fond côté lieu"
)
_FEMININE_VOCATIVES = parse_word_set(
    """madame mesdames mademoiselle mesdemoiselles maman mère fille sœur tante amie chère chérie
    grand-mère"""
)


class NounPhraseFinder:
    """Find the noun phrases of one sentence. Tokens are passed and returned as indexes."""

    def __init__(self, sentence: TargetSentence) -> None:
        self._sentence = sentence

    def get_group_morph(self, group: NounGroup) -> Morph:
        """Return the person, gender and number with which `group` controls agreement."""
        sentence = self._sentence
        if len(group) > 1:
            morphs = [sentence.get_agreement_morph(index) for index in group]
            genders = {morph.gender for morph in morphs}
            gender = "m" if "m" in genders else "f" if genders == {"f"} else ""
            return Morph("", min(morph.person or "3" for morph in morphs), gender, "p")
        word = sentence.words[group[0]]
        morph = OBJECT_PRONOUNS.get(word) or sentence.get_agreement_morph(group[0])
        if word in ("vous", "on"):  # either may be one person or several
            morph = morph._replace(number="")
        if word in ("je", "me") and self._has_female_speaker():
            return morph._replace(gender="f")
        if (
            word in ("tu", "te", "vous")
            and (vocative := self._find_feminine_vocative()) is not None
        ):
            return morph._replace(gender="f", number=sentence.get_agreement_morph(vocative).number)
        return morph

    def _has_female_speaker(self) -> bool:
        """Return whether a speech tag has a feminine subject: « Je suis triste », dit-elle."""
        sentence = self._sentence
        return any(
            sentence.words[verb + 1] == "elle"
            and sentence.has_inverted_subject(verb)
            and sentence.words[clauses.skip_clitics_backward(sentence, verb)]
            in clauses.MARKS_BEFORE_SPEECH_TAG
            for verb in range(sentence.length)
        )

    def _find_feminine_vocative(self) -> int | None:
        """Return the index of a feminine vocative: « Vous êtes aimable, madame. »"""
        sentence = self._sentence
        for index in range(sentence.length):
            is_detached = (
                sentence.pos[index + 1] == "PUNCT" and sentence.words[index] in _FEMININE_VOCATIVES
            )
            if is_detached and sentence.pos[self.find_phrase_start(index) - 1] == "PUNCT":
                return index
        return None

    def find_phrase_start(self, noun: int) -> int:
        """Return where the phrase of `noun` starts, with its determiners and any "beaucoup de"."""
        sentence = self._sentence
        index = sentence.find_modifiers_start(noun)
        while sentence.pos[index - 1] == "DET" or sentence.words[index - 1] in ("tout", "tous"):
            is_contraction = sentence.words[index - 1] in ("des", "du", "de")
            if is_contraction and sentence.pos[index - 2] in ("NOUN", "PRON"):
                break
            index -= 1
        index -= sentence.words[index - 1] in ("toute", "toutes")
        # "Point" is a noun in "un point de vue".
        is_noun = sentence.words[index - 2] in NEGATIONS and sentence.pos[index - 3] == "DET"
        is_quantifier = sentence.words[index - 2] in QUANTIFIERS and not is_noun
        if sentence.words[index - 1] in ("de", "des") and is_quantifier:
            index -= 2 + (sentence.pos[index - 3] == "DET")
        return index

    def is_prepositional(self, noun: int) -> bool:
        """Return whether a preposition introduces the phrase of `noun`."""
        start = self.find_phrase_start(noun)
        return self._sentence.pos[start - 1] in ("ADP", "DET")

    def _is_governed(self, noun: int) -> bool:
        sentence = self._sentence
        before = sentence.skip_adverbs_backward(self.find_phrase_start(noun))
        return self.is_prepositional(noun) or sentence.is_verb(before)

    def _is_nominal(self, index: int) -> bool:
        sentence = self._sentence
        if sentence.pos[index] == "ADJ":  # "la plus haute"
            determiner = sentence.skip_adverbs_backward(index)
            is_clause_initial = (
                sentence.pos[determiner - 1] == "PUNCT" or sentence.words[determiner - 1] == "dont"
            )
            is_subject = is_clause_initial and sentence.is_finite(index + 1)
            is_determined = sentence.pos[determiner] == "DET"
            return is_determined and (
                is_subject or self.find_partitive_complement(index) is not None
            )
        if sentence.pos[index] == "PRON":
            return not sentence.is_clitic(index) and sentence.words[index] not in RELATIVE_PRONOUNS
        is_quantifier = (
            sentence.words[index] in QUANTIFIERS
            and self.find_partitive_complement(index) is not None
        )
        return sentence.pos[index] in ("NOUN", "PROPN") and not is_quantifier

    def find_partitive_complement(self, part: int) -> int | None:
        """Return the index of the plural noun after "l'une de ces" or "la plus belle des"."""
        sentence = self._sentence
        index = part + 1
        if sentence.words[index] not in ("de", "des"):
            return None
        noun = sentence.find_following_noun(index + (sentence.pos[index + 1] == "DET"))
        return noun if noun and sentence.get_agreement_morph(noun).number == "p" else None

    def _list_noun_chain(self, index: int) -> list[int]:
        """Return the noun whose phrase ends at `index`, then the nouns that it depends on.

        For "le toit de la vieille ferme", these are "ferme" and "toit".
        """
        sentence = self._sentence
        chain: list[int] = []
        while True:
            while sentence.is_adjective(index) or sentence.pos[index] in ("ADV", "NUM"):
                is_coordinated = sentence.pos[index - 1] == "CCONJ" and sentence.is_adjective(
                    index - 2
                )
                index -= 1 + is_coordinated
            if sentence.pos[index] not in ("NOUN", "PROPN", "PRON") or sentence.is_clitic(index):
                return chain
            if not sentence.is_enclitic(index):
                chain.append(index)
            start = self.find_phrase_start(index)
            if sentence.pos[start - 1] in ("ADP", "DET"):
                index = start - 2
            elif sentence.pos[start - 1] in ("NOUN", "PROPN") and start == index:
                index -= 1
            else:
                return chain

    def _find_conjuncts(self, last: int) -> NounGroup:
        """Return the noun at `last` with its conjuncts: "le pain, le sel et l'eau"."""
        sentence = self._sentence
        group = [last]
        while sentence.words[(conjunction := self.find_phrase_start(group[0]) - 1)] in (
            "et",
            "ni",
            ",",
        ):
            chain = self._list_noun_chain(
                conjunction - 1 - (sentence.words[conjunction - 1] == ",")
            )
            if not chain or self._is_governed(chain[-1]):
                break
            if sentence.words[conjunction] == "," and len(group) == 1:
                break
            group.insert(0, chain[-1])
        dependents = (i for i in range(last + 1, sentence.length) if sentence.heads[i] == last)
        later_conjuncts = [
            i for i in dependents if sentence.tokens[i].relation == "conj" and self._is_nominal(i)
        ]
        if later_conjuncts and sentence.words[self.find_phrase_start(later_conjuncts[-1]) - 1] in (
            "et",
            "ni",
        ):
            group += later_conjuncts
        return tuple(group)

    def find_preceding_heads(self, end: int, dependent: int) -> Iterator[NounGroup]:
        """Yield the nouns up to `end` that `dependent` could modify, its parsed head first."""
        sentence = self._sentence
        chain = self._list_noun_chain(end)
        head = sentence.heads[dependent]
        if head in chain[1:] and self._is_in_compound_preposition(head):
            head = chain[chain.index(head) - 1]
        for noun in sorted(chain, key=lambda index: index != head):
            yield (noun,)
        for noun in chain:
            conjunction = self.find_phrase_start(noun) - 1 - self.is_prepositional(noun)
            if sentence.words[conjunction] in ("et", "ou") and (
                earlier_chain := self._list_noun_chain(conjunction - 1)
            ):
                yield (earlier_chain[0], noun)

    def _is_in_compound_preposition(self, noun: int) -> bool:
        """Return True for "moyen" in "au moyen de": it takes no modifier after its complement."""
        words = self._sentence.words
        return words[noun] in _PREPOSITION_NOUNS and not {"au", "à", "en"}.isdisjoint(
            words[noun - 2 : noun]
        )

    def find_preceding_subject(self, verb: int) -> NounGroup:
        """Return the nearest ungoverned noun group before `verb`, skipping relative clauses."""
        sentence = self._sentence
        clause_depth = 0
        end = clauses.skip_clitics_backward(sentence, verb)
        for index in range(end, max(-1, end - _MAX_SUBJECT_DISTANCE), -1):
            word = sentence.words[index]
            if sentence.is_finite(index):
                clause_depth += 1
            elif word in RELATIVE_PRONOUNS or sentence.pos[index] == "SCONJ":
                if not clause_depth:
                    break
                clause_depth -= 1
            elif word in clauses.CLAUSE_TERMINATORS or (
                index == end and sentence.pos[index] == "CCONJ"
            ):
                break
            elif not clause_depth and self._is_nominal(index) and not self._is_governed(index):
                is_apposed = sentence.tokens[index].relation in ("appos", "flat:name")
                if not is_apposed and sentence.pos[index - 1] not in ("NOUN", "PROPN"):
                    return self._find_conjuncts(index)
        return ()

    def find_antecedents(self, relative: int, verb: int) -> Iterator[NounGroup]:
        """Yield the possible antecedents of the pronoun `relative`, whose clause has `verb`."""
        sentence = self._sentence
        end = relative - 1
        while sentence.pos[end] == "ADP":
            end -= 1
        if sentence.pos[end] == "CCONJ":  # "qui ... et qui"
            earlier_relatives = (
                i for i in range(end - 1, 0, -1) if sentence.words[i] in RELATIVE_PRONOUNS
            )
            if previous_relative := next(earlier_relatives, 0):
                yield from self.find_antecedents(previous_relative, previous_relative)
            return
        if sentence.words[relative].startswith(("duquel", "desquel")) or (
            sentence.words[relative - 1] == "de" and sentence.words[relative] == "laquelle"
        ):  # "le parc au milieu duquel": the noun just before is part of the clause
            is_in_relative_clause = sentence.pos[end] == "NOUN" and self.is_prepositional(end)
            end = self.find_phrase_start(end) - 2 if is_in_relative_clause else end
        predicate = sentence.heads[verb] if sentence.pos[verb] == "AUX" else verb
        yield from self.find_preceding_heads(end - (sentence.words[end] == ","), predicate)
        head = sentence.heads[predicate]
        if sentence.tokens[predicate].relation == "acl:relcl" and 0 <= head < relative:
            yield (head,)
