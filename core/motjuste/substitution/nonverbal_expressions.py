"""Match nominal, adjectival, adverbial, prepositional and conjunctive expressions.

The tables are model-labelled.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from motjuste.grammar.complements import can_take_complement
from motjuste.grammar.sentence import is_detached
from motjuste.grammar.word_classes import (
    POSSESSIVE_DETERMINERS,
    extract_preposition,
)
from motjuste.lexicon.entry_archive import Headword
from motjuste.lexicon.sense_format import ComplementCategory
from motjuste.substitution.expression_matcher import (
    REFLEXIVE_PRONOUNS,
    UNAMBIGUOUS_EXPRESSIONS,
    ExpressionMatch,
    ExpressionMatcher,
    list_complements,
    split_expression,
)
from motjuste.tagging.target import Reading, SentenceToken
from motjuste.text.words import parse_word_set

_COORDINATING_CONJUNCTIONS = parse_word_set("c'est_pourquoi ou_bien sans_quoi")
# Before "que", these always form a conjunction.
_BOUND_ADVERBS = parse_word_set("parce tandis afin")
_COMPARISON_ADVERBS = parse_word_set("plus moins trop")
_DEFINITE_ARTICLES = parse_word_set("le la les l' au aux du des")
_DETERMINERS = (
    _DEFINITE_ARTICLES
    | POSSESSIVE_DETERMINERS
    | parse_word_set("un une ce cette ces chaque tout toute")
)
_FUNCTION_WORDS = _DETERMINERS | parse_word_set("à de en par pour sur sous dans sans avec")
# A possessive can be the complement of these prepositions: "de ma part" for "de la part de moi".
_POSSESSIVE_PREPOSITIONS = parse_word_set(
    """à_défaut_de à_l'égard_de à_l'encontre_de à_l'endroit_de à_l'intention_de à_l'insu_de
    à_la_disposition_de à_la_merci_de à_la_place_de à_la_portée_de à_la_recherche_de
    à_la_rencontre_de à_la_santé_de à_la_suite_de au_chevet_de au_détriment_de au_profit_de
    au_secours_de au_service_de au_sujet_de aux_côtés_de aux_dépens_de aux_frais_de aux_pieds_de
    aux_yeux_de de_la_part_de en_compagnie_de en_faveur_de en_l'honneur_de en_présence_de
    par_les_soins_de pour_le_compte_de sous_le_nez_de sous_les_yeux_de"""
)
_PLURAL_BY_QUANTIFIER = {"tout": "tous", "toute": "toutes"}


@lru_cache(maxsize=10_000)
def _list_spellings(headword: Headword) -> list[tuple[str, ...]]:
    """Return the words of `headword`, then those of its variants: "en tous cas"."""
    words = split_expression(headword.lemma)
    spellings = [words]
    if len(words) == 3 and words[1] in _PLURAL_BY_QUANTIFIER:
        plural = words[2] if words[2][-1] in "sx" else words[2] + "s"
        spellings.append((words[0], _PLURAL_BY_QUANTIFIER[words[1]], plural))
    if len(words) == 4 and words[1] == words[3]:  # "bon gré, mal gré"
        spellings.append((*words[:2], ",", *words[2:]))
    if headword.pos == "NOUN" and len(words) > 2 and words[-2] == "de":  # "poignée de mains"
        spellings.append((*words[:-1], words[-1] + "s"))
    return spellings


def _is_unambiguous(headword: Headword) -> bool:
    """Return whether the last noun of `headword` never takes a modifier: "en même temps".

    With a determiner it can: "au premier rang de la classe".
    """
    words = split_expression(headword.lemma)
    return headword.lemma in UNAMBIGUOUS_EXPRESSIONS or (
        headword.pos == "ADV" and _count_content_words(words) > 1 and _DETERMINERS.isdisjoint(words)
    )


def _count_content_words(words: Sequence[str]) -> int:
    return sum(word not in _FUNCTION_WORDS for word in words)


class NonverbalExpressionMatcher(ExpressionMatcher):
    """Match expressions whose words are adjacent and form one constituent."""

    def match_headword(self, headword: Headword, index: int) -> Iterator[ExpressionMatch]:
        """Yield the occurrences of `headword` that contain token `index`."""
        pos = headword.pos
        if pos == "CONJ":
            pos = "CCONJ" if headword.lemma in _COORDINATING_CONJUNCTIONS else "SCONJ"
        reading = Reading(headword.lemma, pos)
        for words in _list_spellings(headword):
            for start in range(max(0, index - len(words) + 1), index + 1):
                span = range(start, start + len(words))
                if self._has_words(words, start, pos) and self._is_constituent(headword, span):
                    yield ExpressionMatch(reading, span)
        if headword.lemma in _POSSESSIVE_PREPOSITIONS and self._has_possessive(headword, index):
            yield ExpressionMatch(reading, range(index - 2, index + 1), is_replaceable=False)

    def _has_possessive(self, headword: Headword, index: int) -> bool:
        """Return whether token `index` is the noun of a preposition with a possessive."""
        words = split_expression(headword.lemma)
        if index < 2 or self._words[index - 1] not in POSSESSIVE_DETERMINERS:
            return False
        preposition, _, noun = self._words[index - 2 : index + 1]
        # In "de sa part d'héritage", the noun has its own meaning.
        has_modifier = any(token.pos == "ADJ" for token in self._tokens[index + 1 : index + 2]) or (
            self._words[index + 1 : index + 2] == ["de"]
            and any(token.head == index and token.relation == "nmod" for token in self._tokens)
        )
        is_same_phrase = preposition == extract_preposition(words[0]) and noun == words[-2]
        return is_same_phrase and not has_modifier

    def _is_constituent(self, headword: Headword, span: range) -> bool:
        """Return False if the words of `span` belong to other phrases: "il en fait trop"."""
        first, last = self._tokens[span[0]], self._tokens[span[-1]]
        following = self._tokens[span.stop] if span.stop < len(self._tokens) else None
        previous = self._tokens[span.start - 1] if span.start else None
        if headword.pos == "NOUN":
            return not first.morph.person
        is_unambiguous = _is_unambiguous(headword)
        if headword.pos == "ADP" and not is_unambiguous and self._is_verb_complement(span):
            return False
        if previous is not None and (previous.form, first.form) == ("que", "de"):
            return headword.pos != "ADV" or last.pos != "NOUN"  # "plus de ruse que de force"
        is_determined = previous is not None and previous.pos == "DET"
        if is_determined and (first.pos == "NOUN" or first.form in ("peu", "plus", "moins")):
            return False  # "l'histoire du port", "un peu après", "le plus loin possible"
        is_governed_noun = previous is not None and (previous.pos, first.pos) == ("ADP", "DET")
        if is_governed_noun and headword.pos == "ADV" and last.form != "peu":
            return False  # "sous un jour nouveau"
        if first.pos == "PRON" and first.form in ("en", "y") and last.pos in ("VERB", "AUX"):
            return False
        if headword.pos == "CONJ":
            return previous is None or self._is_conjunction(span, previous)
        if headword.pos == "ADP":
            # "Il parle à la fin" has no complement.
            is_stacked = previous is not None and previous.pos == "ADP"  # "jusqu'à la fin de"
            return following is not None and following.pos != "PUNCT" and not is_stacked
        if is_unambiguous and (last.pos == "NOUN" or following is None):
            return True
        if not is_unambiguous and self._is_noun_complement(headword, span):
            return False
        return following is None or not self._is_in_longer_phrase(headword, span)

    def _is_verb_complement(self, span: range) -> bool:
        """Return whether a verb governs the "à" of `span`: "s'attaquer au fond du problème"."""
        if not span.start or self._tokens[span.start].form not in ("à", "au", "aux"):
            return False
        verb = self._tokens[span.start - 1]
        if verb.pos != "VERB" or _DEFINITE_ARTICLES.isdisjoint(self._words[span.start : span[-1]]):
            return False
        preceding_words = self._words[max(0, span.start - 3) : span.start]
        is_pronominal = not REFLEXIVE_PRONOUNS.isdisjoint(preceding_words)
        return can_take_complement(verb.lemma, "à", is_pronominal)

    def _is_noun_complement(self, headword: Headword, span: range) -> bool:
        """Return True for "une démonstration de force" and "un protocole d'accord"."""
        first, last = self._tokens[span[0]], self._tokens[span[-1]]
        if first.form not in ("de", "du", "d'") or last.relation != "nmod" or not span.start:
            return False
        if headword.pos == "ADJ" and not list_complements(headword):
            return False
        follows_verb = self._tokens[span.start - 1].pos == "VERB"  # "elle tremblait d'avance"
        is_long = _count_content_words(split_expression(headword.lemma)) > 1
        is_adverb = last.pos == "ADV" and last.form not in _COMPARISON_ADVERBS  # "de près"
        return not (is_detached(self._tokens, span) or follows_verb or is_long or is_adverb)

    def _is_in_longer_phrase(self, headword: Headword, span: range) -> bool:
        """Return whether the last word of `span` forms a phrase with the words after it."""
        first, last, following = (self._tokens[index] for index in (span[0], span[-1], span.stop))
        complements = list_complements(headword)
        is_epithet = headword.pos == "ADJ" and not complements
        if last.form in ("avant", "après") and following.pos in ("DET", "NUM", "PROPN"):
            return True  # "peu après la guerre"
        if last.form == "peu" and self._words[span.stop] == "de" and first.pos == "ADP":
            return True  # "au bout de peu de temps"
        if last.pos == "NOUN" and following.form in ("que", "qu'") and headword.pos == "ADJ":
            return True  # "dû au fait que"
        if last.head >= span.stop and last.relation in ("amod", "det", "nummod"):
            return self._tokens[last.head].pos in ("NOUN", "PROPN")  # "de nouveau matériel"
        if last.form in _COMPARISON_ADVERBS and following.pos == "ADJ" and last.head == span.stop:
            # "En plus grand nombre" and "le sort du moins riche", but "une paix du moins durable".
            return first.form != "du" or self._tokens[span.stop].relation not in ("amod", "conj")
        has_object = any(
            token.head == span[-1] and token.relation == "obj" for token in self._tokens
        )
        if last.pos == "VERB" and has_object and len(span) == 2 and first.pos == "ADP":
            return True  # "en attendant leur bus"
        if last.form in ("près", "loin", "beaucoup") and self._words[span.stop] == "de":
            return first.form == "de"  # "une hausse de près de dix euros"
        if last.pos != "NOUN" or following.pos == "PUNCT":
            return False
        if following.relation == "amod" and following.head == span[-1]:
            # "À peine arrivé" is the expression, but "en silence complet" is not.
            is_modifier = any(c.category == ComplementCategory.ATTRIBUTE for c in complements)
            return not is_modifier and self._can_agree(span.stop, span[-1])
        if following.pos == "PROPN" and following.head == span[-1]:
            return True  # "à la maison Hachette"
        if is_epithet and following.form in ("sur", "en") and last.lemma in ("mise", "prise"):
            return True  # "une autorisation de mise sur le marché"
        has_complement = (
            extract_preposition(self._words[span.stop]) == "de" and following.head > span[-1]
        )
        if not has_complement or self._tokens[following.head].head != span[-1]:
            return False
        # "En état de partir" is the expression, but "en état de grâce" is not.
        is_verb = self._tokens[following.head].pos in ("VERB", "AUX")
        category = ComplementCategory.INFINITIVE if is_verb else ComplementCategory.NOUN_PHRASE
        return not any(c.preposition == "de" and c.category == category for c in complements)

    def _can_agree(self, adjective_index: int, noun_index: int) -> bool:
        """Return False for "aux trois quarts vide", where the adjective is not the noun's."""
        noun_morph = self._tokens[noun_index].morph
        entries = self._forms.get_readings(self._words[adjective_index])
        return not entries or any(entry.morph.is_compatible_with(noun_morph) for entry in entries)

    def _is_conjunction(self, span: range, previous: SentenceToken) -> bool:
        """Return False if `span` is an adverb followed by an unrelated "que"."""
        words = self._words[span.start : span.stop]
        has_adverb = len(words) == 2 and self._tokens[span.start].pos == "ADV"
        is_ambiguous = has_adverb and words[1] == "que" and words[0] not in _BOUND_ADVERBS
        if not is_ambiguous and words != ["dès", "lors", "que"]:
            return True
        # In "je sais bien que" and "il dit alors que", the verb governs the clause.
        preceding_tokens = reversed(self._tokens[max(0, span.start - 2) : span.start])
        governor = next(
            (token for token in preceding_tokens if token.pos in ("VERB", "PUNCT", "NOUN")), None
        )
        if governor and governor.pos == "VERB" and can_take_complement(governor.lemma, "que"):
            return False
        if previous.lemma in ("aussi", "plus", "moins", "très", "être"):
            return False
        if previous.form == "ou" and words[0] == "alors":
            return False  # "ou alors qu'il parte"
        if previous.pos in ("VERB", "AUX") and words[0] == "encore":
            return False  # "il n'a encore que dix ans"
        # "Si faible encore qu'on l'entendait à peine".
        return not (previous.pos == "ADJ" and self._words[span.start - 2] in ("si", "tellement"))
