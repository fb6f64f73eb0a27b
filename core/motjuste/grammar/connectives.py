"""Replace a preposition or a conjunction: "lors du dîner" gives "pendant le dîner".

The tables are model-labelled.
"""

from functools import cached_property

from motjuste.grammar.adverb_patterns import ADVERB_SLOTS, accepts_context
from motjuste.grammar.arguments import REQUIRED_WEIGHT, Argument, ArgumentRole, Realisation
from motjuste.grammar.complement_phrases import has_following_infinitive
from motjuste.grammar.draft import DraftWord, SentenceDraft, build_phrase
from motjuste.grammar.lexemes import Lexeme
from motjuste.grammar.liaison import ARTICLE_ROLE
from motjuste.grammar.prepositions import (
    ARTICLE_BY_CONTRACTION,
    find_conjunct_starts,
    replace_preposition,
)
from motjuste.grammar.slot_rules import SlotRules
from motjuste.grammar.word_classes import RELATIVE_PRONOUNS, extract_preposition
from motjuste.lexicon.forms import SUBJUNCTIVE_TENSES, Tense
from motjuste.lexicon.sense_format import ComplementCategory
from motjuste.tagging.features import get_bare_form
from motjuste.text.words import parse_word_set

CONNECTIVE_CLASSES = ("ADP", "SCONJ", "CCONJ")
# These join two main clauses, so they cannot open a subordinate clause that comes first.
_COORDINATORS = parse_word_set("car mais or donc en_effet")
_EXPLETIVE_NE_CONJUNCTIONS = parse_word_set("avant_que à_moins_que de_peur_que de_crainte_que")
_APPROXIMATORS = parse_word_set(
    "presque environ quasiment pratiquement à_peu_près approximativement"
)
_CONDITIONAL_CONJUNCTIONS = parse_word_set(
    """quand_bien_même au_cas_où dans_le_cas_où pour_le_cas_où dans_l'hypothèse_où des_fois_que
    dans_l'éventualité_où"""
)


class ConnectiveRules(SlotRules):
    """The rules for replacing a preposition or conjunction of one or more words."""

    _slot_patterns = ADVERB_SLOTS

    @cached_property
    def _last_word(self) -> str:
        return self.token.form.replace("'", "' ").split()[-1]

    @cached_property
    def _clause_tenses(self) -> set[str]:
        """The possible tenses of the first finite verb after the target."""
        sentence = self.sentence
        verb = next(filter(sentence.is_finite, range(self.target_index + 1, sentence.length)), None)
        readings = () if verb is None else sentence.get_readings(verb)
        return {entry.morph.tense for entry in readings if entry.morph.person}

    @cached_property
    def arguments(self) -> tuple[Argument, ...]:
        """The noun phrase, infinitive or clause that the connective introduces."""
        sentence, after = self.sentence, self.target_index + 1
        roles: list[ArgumentRole] = []
        if self.token.pos == "ADP":
            has_article = self._last_word in ARTICLE_BY_CONTRACTION
            is_infinitive = not has_article and has_following_infinitive(
                sentence, self.target_index
            )
            roles.append(
                (
                    ComplementCategory.INFINITIVE
                    if is_infinitive
                    else ComplementCategory.NOUN_PHRASE,
                    "",
                )
            )
        else:
            if self._clause_tenses & SUBJUNCTIVE_TENSES:
                roles.append((ComplementCategory.SUBJUNCTIVE, ""))
            if self._clause_tenses - SUBJUNCTIVE_TENSES - {Tense.IMPERATIVE}:
                roles.append((ComplementCategory.INDICATIVE, ""))
        weight = REQUIRED_WEIGHT if self.token.pos == "ADP" else 0.0
        return (Argument(after, tuple(roles), weight, Realisation.FIXED),) if roles else ()

    def is_suitable(self, lexeme: Lexeme) -> bool:
        """Return whether `lexeme` can introduce the target's phrase or clause."""
        sentence, after = self.sentence, self.target_index + 1
        before = sentence.words[self.target_index - 1]
        if not self._is_in_slot_class(lexeme) or not accepts_context(sentence, lexeme.head):
            return False
        if self.token.pos == "ADP":
            is_stacked = sentence.pos[self.target_index - 1] == "ADP"  # "de chez lui"
            # "En matière de" and "après" take a bare noun, and "sur le plan de" does not.
            needs_bare_noun = self._has_bare_noun() and (
                self.token.form.startswith("en ") or self.token.form in ("après", "avant", "par")
            )
            if needs_bare_noun and not lexeme.head.startswith("en "):
                return False
            if lexeme.head in _APPROXIMATORS:  # "près de Metz" does not give "presque Metz"
                is_quantity = sentence.pos[after] == "NUM" or sentence.words[after] in ("un", "une")
                return is_quantity and self._last_word not in ARTICLE_BY_CONTRACTION
            return not is_stacked and sentence.words[after] not in RELATIVE_PRONOUNS
        if lexeme.head == "tel que":  # it would have to agree
            return False
        is_conditional = Tense.CONDITIONAL in self._clause_tenses
        if lexeme.head in _CONDITIONAL_CONJUNCTIONS:
            return is_conditional
        if is_conditional and lexeme.head.split()[-1] == "si":  # "même si il viendrait"
            return False
        has_expletive = self.token.lemma in _EXPLETIVE_NE_CONJUNCTIONS
        if has_expletive and "ne" in sentence.words[after:]:
            return lexeme.head in _EXPLETIVE_NE_CONJUNCTIONS
        if self.token.pos == "SCONJ" and lexeme.head in _COORDINATORS:
            is_cleft = (
                sentence.tokens[sentence.skip_adverbs_backward(self.target_index)].lemma == "être"
            )
            follows_clause = any(map(sentence.is_finite, range(self.target_index)))
            return follows_clause and not is_cleft and before not in ("et", "mais", "ou")
        return True

    def inflect_lexeme(self, lexeme: Lexeme) -> list[str] | None:
        """Return `lexeme` unchanged: connectives are invariable."""
        return [lexeme.head]

    def build_draft(self, lexeme: Lexeme, words: list[str]) -> SentenceDraft | None:
        """Return a draft with `lexeme`, restoring or dropping the article after it."""
        sentence, after, draft = self.sentence, self.target_index + 1, SentenceDraft(self.sentence)
        new_words = build_phrase(lexeme.head.replace("jusqu'", "jusque ").split())
        if self.token.pos == "ADP":
            ends_in_de = new_words[-1].form == "de"
            self._update_conjuncts(draft, new_words[-1].form)
            if article := ARTICLE_BY_CONTRACTION.get(self._last_word):
                new_words.append(DraftWord(article, ARTICLE_ROLE))
            elif ends_in_de and extract_preposition(sentence.words[after]) == "de":
                draft.set_words(after)  # "pendant des heures" gives "au cours d'heures"
            elif self._has_bare_noun() and not ends_in_de:
                noun = sentence.find_following_noun(self.target_index)
                if self._last_word not in ("de", "d'") or noun is None:
                    return None
                if sentence.get_agreement_morph(noun).number != "p":
                    return None
                new_words.append(DraftWord("des" if noun == after else "de"))
        elif lexeme.head.split()[-1] == "si" and sentence.words[after] in ("il", "ils"):
            new_words[-1] = DraftWord("s'")
        if new_words[0].form.startswith("jusque"):
            new_words[0] = DraftWord(new_words[0].form.replace("jusque ", "jusqu'"))
        draft.set_words(self.target_index, *new_words)
        return draft

    def _update_conjuncts(self, draft: SentenceDraft, new_preposition: str) -> None:
        """Change a repeated preposition: "afin de lire et d'écrire", "pour lire et pour écrire"."""
        old_preposition = extract_preposition(get_bare_form(self._last_word))
        _, *starts = find_conjunct_starts(self.sentence, self.target_index + 1, old_preposition)
        for start in starts if old_preposition in ("de", "à") else ():
            replace_preposition(draft, start, old_preposition, new_preposition)

    def _has_bare_noun(self) -> bool:
        sentence, after = self.sentence, self.target_index + 1
        is_common_noun = (
            sentence.pos[after] in ("NOUN", "ADJ") and sentence.get_source_text(after).islower()
        )
        return is_common_noun and self._last_word not in ARTICLE_BY_CONTRACTION
