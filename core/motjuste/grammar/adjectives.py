"""Replace an adjective: its agreement, and its position before or after the noun.

The tables are model-labelled.
"""

from functools import cached_property

from motjuste.grammar import clauses
from motjuste.grammar.adjective_order import (
    INVARIABLE_COLOURS,
    PRENOMINAL_ONLY_ADJECTIVES,
    must_follow_noun,
)
from motjuste.grammar.adjective_patterns import ADJECTIVE_SLOTS
from motjuste.grammar.arguments import (
    DIRECT_OBJECT,
    REQUIRED_WEIGHT,
    Argument,
    ConstructionMatch,
    Realisation,
    read_following_argument,
)
from motjuste.grammar.complement_phrases import is_adjunct
from motjuste.grammar.complements import (
    ADJECTIVE_PREPOSITIONS,
    can_adjective_govern,
    can_take_complement,
    has_entry_preposition,
)
from motjuste.grammar.draft import DraftWord, SentenceDraft, build_phrase
from motjuste.grammar.genders import USUAL_GENDERS
from motjuste.grammar.lexemes import Lexeme, inflect_adjective_phrase
from motjuste.grammar.liaison import ARTICLE_ROLE, EPITHET_ROLE
from motjuste.grammar.prepositions import replace_preposition, write_prepositions
from motjuste.grammar.slot_rules import UNGRADABLE_WORDS, GradableRules
from motjuste.grammar.verb_classes import get_usage
from motjuste.grammar.word_classes import (
    COPULAS,
    DEFINITE_DETERMINERS,
    DEGREE_ADVERBS,
    FIRST_AND_SECOND_PERSON_OBJECTS,
    OBJECT_PREDICATE_VERBS,
    QUANTIFIERS,
    STRESSED_PRONOUNS,
    TIME_NOUNS,
    extract_preposition,
    get_definite_article,
)
from motjuste.lexicon.forms import Morph, Tense
from motjuste.lexicon.sense_format import ComplementCategory, Construction, SenseComplement
from motjuste.text.words import parse_word_set

# In the plural these need no article: "de nombreux amis", but "divers amis".
_DETERMINER_LIKE_ADJECTIVES = parse_word_set(
    "divers différent maint plusieurs quelque quelques certain"
)
_PRENOMINAL_DETERMINERS = parse_word_set("chaque plusieurs quelques quelque maint soi-disant feu")
_SIMILARITY_ADJECTIVES = parse_word_set("pareil semblable égal")
# With a complement, these are verb forms: "une loi touchant à la pêche".
_PRESENT_PARTICIPLES = parse_word_set("touchant concernant provenant relevant découlant résultant")
_INDEFINITE_BY_ARTICLE = {"le": "un", "un": "un", "la": "une", "une": "une", "les": "des"}
_POSSESSIVE_DETERMINERS = parse_word_set("mon ma mes")
_UNGRADABLE_PHRASE_PREFIXES = ("de ", "d'", "du ", "des ", "sans ", "hors ", "par ", "pour ")


class AdjectiveRules(GradableRules):
    """The rules for replacing an adjective."""

    _slot_patterns = ADJECTIVE_SLOTS

    @cached_property
    def _following_noun(self) -> int | None:
        return self.sentence.find_following_noun(self.target_index)

    @cached_property
    def _morph(self) -> Morph:
        """The gender and number that a substitute must have."""
        overt_morph, tagged_morph = (
            self.sentence.get_overt_morph(self.target_index),
            self.sentence.get_agreement_morph(self.target_index),
        )
        if self._is_neuter():
            return Morph(gender=overt_morph.gender or "m", number=overt_morph.number or "s")
        group = (
            ()
            if overt_morph.gender and overt_morph.number
            else self.agreement.find_controller(self.target_index)
        )
        controller_morph = (
            self.agreement.subject_resolver.get_group_morph(group) if group else Morph()
        )
        if not overt_morph.gender and (
            gender := self._read_participle_gender()
            or self._read_coordinated_gender()
            or self._get_usual_gender(group)
        ):
            controller_morph = controller_morph._replace(gender=gender)
        return Morph(
            gender=overt_morph.gender or controller_morph.gender or tagged_morph.gender or "m",
            number=overt_morph.number or controller_morph.number or tagged_morph.number or "s",
        )

    def _get_usual_gender(self, group: tuple[int, ...]) -> str:
        """Return the usual gender of a controller whose determiner shows none: not "un aide"."""
        if len(group) != 1:
            return ""
        words = self.sentence.words
        determiner = words[self.sentence.find_modifiers_start(group[0]) - 1]
        return "" if determiner in ("un", "cet") else USUAL_GENDERS.get(words[group[0]], "")

    def _read_participle_gender(self) -> str:
        """Return "f" after a feminine participle, as in "je me suis rendue libre", else ""."""
        sentence, before = self.sentence, self.sentence.skip_adverbs_backward(self.target_index)
        is_participle = sentence.get_tense(before) == Tense.PAST_PARTICIPLE
        is_feminine = is_participle and sentence.get_overt_morph(before).gender == "f"
        return "f" if is_feminine and not self._following_noun else ""

    def _read_coordinated_gender(self) -> str:
        """Return the gender that a following conjunct shows: "ironique, tantôt sérieuse"."""
        sentence, conjunction = self.sentence, self.target_index + 1
        conjunct = sentence.skip_adverbs_forward(conjunction)
        is_conjunct = (
            sentence.pos[conjunct] == "ADJ" and sentence.find_following_noun(conjunct) is None
        )
        is_conjunct &= sentence.tokens[conjunct].relation == "conj"
        is_coordinated = sentence.words[conjunction] == "," or sentence.pos[conjunction] == "CCONJ"
        return sentence.get_overt_morph(conjunct).gender if is_coordinated and is_conjunct else ""

    def _is_neuter(self) -> bool:
        """Return True for "rien de triste", "elle trouve sot de partir" and "cela rend fou"."""
        sentence, before = self.sentence, self.sentence.skip_adverbs_backward(self.target_index)
        if sentence.words[before] == "de":
            return sentence.words[before - 1] in ("chose", "rien", "quelqu'un", "personne", "quoi")
        is_object_predicate = sentence.tokens[
            before
        ].lemma in OBJECT_PREDICATE_VERBS and sentence.is_verb(before)
        has_clause = sentence.words[self.target_index + 1] in ("de", "que")
        host = clauses.find_clitic_host(sentence, before)
        has_no_object = (
            sentence.tokens[before].lemma in ("laisser", "rendre")
            and sentence.is_finite(before)
            and sentence.pos[self.target_index + 1] == "PUNCT"
            and not clauses.find_proclitics(sentence, host)
            and sentence.words[clauses.find_subordinator(sentence, host)] != "que"
        )
        return has_no_object or (
            is_object_predicate and has_clause and not clauses.find_object_pronouns(sentence, host)
        )

    @cached_property
    def arguments(self) -> tuple[Argument, ...]:
        """The prepositional phrase or clause after the adjective, or its pronoun, if any."""
        sentence, after = self.sentence, self.target_index + 1
        if self._has_fronted_complement():
            roles = ((ComplementCategory.NOUN_PHRASE, "de"),)
            return (Argument(after, roles, REQUIRED_WEIGHT, Realisation.FIXED),)
        if not self._following_noun and sentence.pos[self.target_index - 1] != "NOUN":
            return read_following_argument(sentence, after, 0.3)
        # In "la vie privée du roi", the phrase is the complement of the noun.
        is_noun_complement = (
            extract_preposition(sentence.words[after]) == "de"
            and self.token.lemma not in ADJECTIVE_PREPOSITIONS
            and sentence.heads[sentence.heads[after]] != self.target_index
        )
        return read_following_argument(sentence, after, 0.0 if is_noun_complement else 0.1)

    def match_construction(self, construction: Construction) -> ConstructionMatch:
        """Match `construction`, in which `~ N` and `N ~` give the adjective's position."""
        is_prenominal = construction.complements == (
            SenseComplement(ComplementCategory.NOUN_PHRASE),
        )
        if is_prenominal:
            argument = Argument(self.target_index + 1, (DIRECT_OBJECT,), 0.0, Realisation.FIXED)
            return ConstructionMatch(construction, (argument,), (), float(not self._following_noun))
        return super().match_construction(construction)

    def _measure_marker_conflict(self, construction: Construction) -> float:
        return float("N" in construction.markers and self._following_noun is not None)

    def inflect_lexeme(self, lexeme: Lexeme) -> list[str] | None:
        """Return the words of `lexeme` in the target's gender and number."""
        _, _, gender, number = self._morph
        if lexeme.head in ("plusieurs", "quelques"):
            return [lexeme.head] if number == "p" else None
        if lexeme.links and lexeme.citation in _PRESENT_PARTICIPLES:
            return [lexeme.citation]
        if self.sentence.words[self.target_index + 1] == "gens" and self._following_noun:
            gender = "m" if self._must_follow_noun(lexeme) else "f"  # "de bonnes gens"
        return inflect_adjective_phrase(
            self.sentence.forms, self._to_comparative(lexeme), gender, number
        )

    def build_draft(self, lexeme: Lexeme, words: list[str]) -> SentenceDraft | None:
        """Return a draft with `words` on the side of the noun that `lexeme` requires."""
        noun, lexeme = self._following_noun, self._to_adjective(lexeme)
        role = EPITHET_ROLE if self._morph.number == "s" else ""
        draft = self._create_draft(lexeme, words, role if noun else "")
        if noun and self._must_follow_noun(lexeme):
            if self._movable_start is not None:
                self._move_after_noun(
                    draft,
                    self._movable_start,
                    noun,
                    [*self._build_degree_words(lexeme), *build_phrase(words)],
                )
            elif " " in lexeme.citation:
                return None
        elif (
            noun
            and lexeme.head in _DETERMINER_LIKE_ADJECTIVES
            and self._is_plural_indefinite_article(self.target_index - 1, "de")
        ):
            draft.set_words(self.target_index - 1)
        elif (
            not noun
            and lexeme.citation in PRENOMINAL_ONLY_ADJECTIVES
            and not self._build_degree_words(lexeme)
        ):
            self._move_before_noun(draft, DraftWord(" ".join(words), role))
        elif not noun:
            self._update_preposition(draft, lexeme)
        if noun and self.token.lemma == "même":
            self._make_article_indefinite(draft)
        return draft

    def _to_adjective(self, lexeme: Lexeme) -> Lexeme:
        """Return a participle as the tables cite it: "convaincu" for "convaincre"."""
        morph = Morph(Tense.PAST_PARTICIPLE, "", "m", "s")
        entry = lexeme.inflect_head(self.sentence.forms, morph) if lexeme.pos == "VERB" else None
        return lexeme._replace(head=entry.form, pos="ADJ") if entry else lexeme

    def _make_article_indefinite(self, draft: SentenceDraft) -> None:
        """Change the article of "le même chemin" to that of "un chemin semblable"."""
        index = self.target_index - 1
        if article := _INDEFINITE_BY_ARTICLE.get(self.sentence.words[index]):
            is_prenominal = article == "des" and bool(draft.get_words(self.target_index))
            draft.set_words(index, DraftWord("de" if is_prenominal else article))

    def _update_preposition(self, draft: SentenceDraft, lexeme: Lexeme) -> None:
        """Change the complement's preposition: "prête à partir" to "désireuse de partir"."""
        if lexeme.links:
            write_prepositions(draft, lexeme.links)
            return
        sentence, after = self.sentence, self.target_index + 1
        old_preposition = ADJECTIVE_PREPOSITIONS.get(self.token.lemma)
        is_adverbial = is_adjunct(sentence, after)
        if (
            old_preposition == extract_preposition(sentence.words[after])
            and old_preposition
            and not is_adverbial
        ):
            replace_preposition(
                draft,
                after,
                old_preposition,
                ADJECTIVE_PREPOSITIONS.get(lexeme.citation, old_preposition),
            )

    def is_suitable(self, lexeme: Lexeme) -> bool:
        """Return whether `lexeme` accepts the target's degree adverb and position."""
        lexeme = self._to_adjective(lexeme)
        is_graded = self.sentence.words[self.target_index - 1] in DEGREE_ADVERBS
        if is_graded and lexeme.head in UNGRADABLE_WORDS:
            return self._to_comparative(lexeme) is not lexeme
        if is_graded and (
            lexeme.words_before
            or (not lexeme.pos and lexeme.head.startswith(_UNGRADABLE_PHRASE_PREFIXES))
        ):
            return False  # "très de France", "très peu sûr"
        if self._is_in_fixed_phrase or not self._is_in_slot_class(lexeme):
            return False
        if not self._accepts_complements(lexeme):
            return False
        if lexeme.citation in ("tout", "à soi") or not self._accepts_determiner(lexeme):
            return False
        if self._is_before_nominalised_adjective():
            return not self._must_follow_noun(lexeme)
        if lexeme.head in _PRENOMINAL_DETERMINERS and not self._following_noun:
            return False
        if lexeme.head in ("chaque", "plusieurs", "quelques", "quelque", "maint"):
            is_determiner = self.sentence.pos[self.target_index - 1] == "DET"
            return not is_determiner or self._is_plural_indefinite_article(
                self.target_index - 1, "de"
            )
        return (
            not self._following_noun
            or self._movable_start is not None
            or not self._must_follow_noun(lexeme)
        )

    def _accepts_complements(self, lexeme: Lexeme) -> bool:
        """Return whether `lexeme` can take the target's dative, agent or infinitive."""
        if self._has_dative and not can_adjective_govern(lexeme.citation, "dative"):
            return False
        changed_links = [link for link in lexeme.links or () if link.is_changed]
        if lexeme.is_comparative_phrase:  # in "égal ou supérieur à", the complement is shared
            return bool(changed_links) and self.sentence.words[self.target_index - 1] != "ou"
        if not self.arguments or not self.arguments[0].weight:
            return True
        category, preposition = self.arguments[0].roles[0]
        is_governed = ADJECTIVE_PREPOSITIONS.get(self.token.lemma) == preposition
        # In an entry, `~ N` is a position and not an object.
        if any(link.new_complement[:2] == DIRECT_OBJECT for link in changed_links):
            return lexeme.citation in _PRESENT_PARTICIPLES
        if changed_links:
            return True
        if is_governed and category == ComplementCategory.INFINITIVE:
            # "Il est bizarre de partir" is impersonal, but "elle est bizarre de voir" is wrong.
            return self._may_be_impersonal or can_adjective_govern(lexeme.citation, "infinitive")
        can_relink = is_governed and self.arguments[0].realisation == Realisation.PHRASE
        if can_relink and not lexeme.links and lexeme.citation in ADJECTIVE_PREPOSITIONS:
            return True
        if is_governed or (self._has_agent and not lexeme.links):  # "fréquenté des Parisiens"
            return self._takes_preposition(lexeme, preposition)
        return True

    def _takes_preposition(self, lexeme: Lexeme, preposition: str) -> bool:
        """Return whether `lexeme` is known to take a noun phrase after `preposition`."""
        return (
            ADJECTIVE_PREPOSITIONS.get(lexeme.citation) == preposition
            or has_entry_preposition(lexeme.citation, "ADJ", preposition)
            or lexeme.citation in _PRESENT_PARTICIPLES
            or (preposition != "à" and self._is_passive_participle(lexeme.citation))
        )

    def _has_fronted_complement(self) -> bool:
        """Return whether "dont" or "en" is the adjective's complement: "ce dont il est fier"."""
        sentence = self.sentence
        verb = sentence.skip_adverbs_backward(self.target_index)
        if ADJECTIVE_PREPOSITIONS.get(self.token.lemma) != "de" or not sentence.is_verb(verb):
            return False
        if extract_preposition(sentence.words[self.target_index + 1]) == "de":
            return False
        host = clauses.find_clitic_host(sentence, verb)
        clitics = (sentence.words[index] for index in clauses.find_proclitics(sentence, host))
        return (
            "en" in clitics or sentence.words[clauses.find_subordinator(sentence, host)] == "dont"
        )

    @cached_property
    def _copula_host_index(self) -> int | None:
        """The index of the verb that has the clitics of the target's "être", or None."""
        sentence = self.sentence
        before = sentence.skip_adverbs_backward(self.target_index)
        if sentence.words[before] == "ou":  # "qu'il lui fût ou non possible"
            before -= 1
        is_copula = sentence.is_verb(before) and sentence.tokens[before].lemma == "être"
        return clauses.find_clitic_host(sentence, before) if is_copula else None

    @cached_property
    def _has_dative(self) -> bool:
        """Whether a clitic is the complement of the adjective: "ce geste lui est familier"."""
        sentence, host = self.sentence, self._copula_host_index
        if host is None or clauses.find_reflexive(sentence, host) is not None:
            return False
        pronouns = (sentence.words[i] for i in clauses.find_proclitics(sentence, host))
        return not (FIRST_AND_SECOND_PERSON_OBJECTS | {"lui", "leur"}).isdisjoint(pronouns)

    @cached_property
    def _may_be_impersonal(self) -> bool:
        """Whether the adjective may describe an infinitive: "c'est curieux de le voir"."""
        sentence, host = self.sentence, self._copula_host_index
        if host is None:
            return sentence.is_verb(sentence.skip_adverbs_backward(self.target_index))
        subject = clauses.find_pronoun_subject(sentence, host)
        return subject is not None and sentence.words[subject] in ("il", "ce")

    @cached_property
    def _has_agent(self) -> bool:
        """Whether the target is a participle with an agent: "occupé d'autres pensées"."""
        category, preposition = self.arguments[0].roles[0]
        is_agent = category == ComplementCategory.NOUN_PHRASE and preposition in ("de", "par")
        return is_agent and self._is_passive_participle(self.token.form.split()[-1])

    def _is_passive_participle(self, form: str) -> bool:
        return any(
            entry.morph.tense == Tense.PAST_PARTICIPLE
            and entry.pos == "VERB"
            and get_usage().get_valency(entry.lemma).transitive
            for entry in self.sentence.forms.get_readings(form)
        )

    def _accepts_determiner(self, lexeme: Lexeme) -> bool:
        """Return whether `lexeme` can replace an adjective that depends on the word before it."""
        sentence, before = self.sentence, self.target_index - 1
        determiner = sentence.words[before]
        if self._following_noun and self.token.lemma == "même":
            # Neither "du nom identique" nor "un âge identique que moi" is grammatical.
            is_compared = "que" in sentence.words[self._following_noun + 1 :][:2]
            is_time = sentence.tokens[self._following_noun].lemma in TIME_NOUNS
            return determiner in _INDEFINITE_BY_ARTICLE and not (is_compared or is_time)
        if self.token.lemma == "seul" and determiner in STRESSED_PRONOUNS:  # "à moi seul"
            return sentence.is_enclitic(before)
        if self._following_noun or sentence.pos[before] != "DET":
            return True
        if determiner in _POSSESSIVE_DETERMINERS:  # "mon cher" is a noun
            return any(e.pos == "NOUN" for e in sentence.forms.get_readings(lexeme.citation))
        return bool(lexeme.pos) or lexeme.head in INVARIABLE_COLOURS  # not "les d'après"

    @cached_property
    def _is_in_fixed_phrase(self) -> bool:
        """Whether the adjective forms an idiom with a bare singular noun: "avoir grand soin"."""
        sentence, noun = self.sentence, self.target_index + 1
        if self._following_noun != noun or self._morph.number != "s":
            return False
        before = sentence.skip_adverbs_backward(self.target_index)
        return sentence.is_verb(before) and sentence.tokens[before].lemma not in COPULAS

    def _is_before_nominalised_adjective(self) -> bool:
        """Return True for "le futur baptisé", whose noun the tagger read as an adjective."""
        sentence = self.sentence
        is_pair = sentence.pos[self.target_index - 1] == "DET" and sentence.is_adjective(
            self.target_index + 1
        )
        return is_pair and not self._following_noun

    def _must_follow_noun(self, lexeme: Lexeme) -> bool:
        if (
            lexeme.citation in _SIMILARITY_ADJECTIVES
            and self.sentence.words[self.target_index - 1] in DEFINITE_DETERMINERS
        ):
            return True  # "un pareil principe", but not "le pareil principe"
        return must_follow_noun(lexeme.citation, self._morph.number == "p")

    @cached_property
    def _movable_start(self) -> int | None:
        """The index of the target or of its first adverb, or None if it cannot follow the noun."""
        sentence, noun = self.sentence, self._following_noun or self.target_index
        first, start = self.target_index, sentence.find_modifiers_start(noun)
        while first > start and sentence.words[first - 1] in DEGREE_ADVERBS:
            first -= 1
        adjacent_modifiers = {first - 1, self.target_index + 1}.intersection(range(start, noun))
        is_coordinated = any(
            sentence.pos[i] == "CCONJ" or sentence.words[i] == "," for i in adjacent_modifiers
        )
        can_move = not is_coordinated and sentence.pos[noun] != "PROPN"
        return first if can_move and sentence.is_free_of_marks(first, self.target_index) else None

    def _move_after_noun(
        self, draft: SentenceDraft, first: int, noun: int, words: list[DraftWord]
    ) -> None:
        """Move the adjective after its noun: "un très vieil homme" to "un homme très âgé"."""
        sentence = self.sentence
        words = [*map(self.liaison.get_underlying_word, range(first, self.target_index)), *words]
        if words[0].form in ("plus", "moins") and self._has_definite_determiner(first):
            words.insert(
                0, DraftWord(get_definite_article(self._morph))
            )  # "le jour le plus ensoleillé"
        for index in range(first, self.target_index + 1):
            draft.set_words(index)
        # A relational adjective stays next to its noun: "une voiture électrique bleue".
        has_complement = sentence.words[noun + 2] in ("de", "à", "par") or (
            sentence.pos[noun + 2] == "PROPN"  # "un bandit appelé Krom"
        )
        last = noun + 1 if sentence.pos[noun + 1] == "ADJ" and not has_complement else noun
        last = noun if sentence.pos[last + 1] == "CCONJ" else last
        draft.append_words(last, *words)
        if self.target_index + 1 == noun and self._is_plural_indefinite_article(first - 1, "de"):
            draft.set_words(first - 1, DraftWord("des", ARTICLE_ROLE))

    def _move_before_noun(self, draft: SentenceDraft, word: DraftWord) -> None:
        sentence, noun, after = self.sentence, self.target_index - 1, self.target_index + 1
        conjunct = sentence.skip_adverbs_forward(after)
        has_dependent = sentence.pos[after] == "CCONJ" and sentence.is_adjective(conjunct)
        has_dependent |= sentence.words[after] == "comme" or self.token.relation == "xcomp"
        has_dependent |= sentence.words[after] == "," and sentence.is_adjective(after + 1)
        if (
            sentence.pos[noun] != "NOUN"
            or has_dependent
            or not sentence.is_free_of_marks(noun, self.target_index)
        ):
            return
        if self.agreement.find_controller(self.target_index) != (noun,):
            return
        draft.set_words(self.target_index)
        draft.prepend_words(noun, word)
        if self._is_plural_indefinite_article(noun - 1, "des"):
            draft.set_words(noun - 1, DraftWord("de"))

    def _is_plural_indefinite_article(self, index: int, form: str) -> bool:
        """Return whether token `index` is the plural indefinite article, spelt `form`.

        The article is "de" before an adjective and "des" before a noun.
        """
        sentence = self.sentence
        if sentence.words[index] != form or self._morph.number != "p":
            return False
        before = sentence.skip_adverbs_backward(index)
        if QUANTIFIERS.intersection(sentence.words[before + 1 : index]):
            return form == "des" or sentence.tokens[before].lemma == "être"
        if sentence.is_verb(before) and can_take_complement(sentence.tokens[before].lemma, "de"):
            return False  # "il parle des problèmes"
        return sentence.pos[before] == "ADP" or (
            sentence.pos[index] == "DET" and sentence.pos[before] not in ("NOUN", "ADJ")
        )
