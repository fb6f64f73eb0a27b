"""Replace an adverb by one that its position allows. The tables are model-labelled."""

from functools import cached_property, reduce

from motjuste.grammar import clauses
from motjuste.grammar.adverb_patterns import ADVERB_SLOTS, accepts_context
from motjuste.grammar.arguments import REQUIRED_WEIGHT, Argument, Realisation
from motjuste.grammar.complement_phrases import has_following_infinitive
from motjuste.grammar.complements import can_take_complement
from motjuste.grammar.draft import DraftWord, SentenceDraft, build_phrase
from motjuste.grammar.lexemes import PREPOSITIONS, Lexeme
from motjuste.grammar.liaison import ARTICLE_ROLE, build_intensifier
from motjuste.grammar.slot_rules import GradableRules
from motjuste.grammar.verb_classes import ETRE_AUXILIARY_VERBS
from motjuste.grammar.word_classes import (
    DEGREE_ADVERBS,
    NEGATIONS,
    SUBJECT_PRONOUNS,
    TIME_NOUNS,
    extract_preposition,
    get_definite_article,
)
from motjuste.lexicon.forms import Tense
from motjuste.lexicon.sense_format import ComplementCategory, Construction
from motjuste.text.words import parse_word_set

_REQUIRING_ADJECTIVE = parse_word_set("très si tout")
_REQUIRING_FOLLOWING_MODIFIER = _REQUIRING_ADJECTIVE | parse_word_set(
    "comme pas_aussi pas_si pas_très"
)
_REQUIRING_NE = parse_word_set(
    "guère jamais nullement aucunement nulle_part en_aucun_cas à_aucun_moment pas_une_fois"
)
_REQUIRING_PREDICATE = parse_word_set("tellement à_ce_point")
_INTERJECTIONS = parse_word_set("bon pardon nenni hein ouais soit allons eh_bien")
_CLAUSE_INITIAL_ADVERBS = parse_word_set(
    "puis et_puis car or mais c'est_pourquoi voilà_pourquoi d'où bref voire y_compris"
)
_ALSO_PREPOSITIONS = parse_word_set("après avant depuis devant derrière avec contre")
_REQUIRING_COMPLEMENT = parse_word_set("hors auprès lors quantité nombre tandis afin")
# These include the meaning of "très": "très bien" gives "parfaitement".
_SUPERLATIVE_ADVERBS = parse_word_set(
    """admirablement impeccablement magnifiquement merveilleusement parfaitement remarquablement
    superbement"""
)
_UNGRADABLE = _SUPERLATIVE_ADVERBS | parse_word_set(
    """extrêmement notamment absolument infiniment énormément tellement vraiment également seulement
    uniquement excessivement immensément aucunement nullement totalement entièrement complètement
    définitivement principalement essentiellement éternellement indéfiniment effectivement"""
)
_GRADABLE = parse_word_set(
    """bien mieux mal peu vite souvent tôt tard loin près longtemps fort bas haut cher juste clair
    volontiers en_avant en_arrière en_détail à_propos"""
)
_PRENOMINAL_DEGREES = parse_word_set("très fort bien si aussi assez trop plus moins tout vraiment")
_PREDICATIVE_ADVERBS = parse_word_set("bien mal mieux comme_il_faut à_l'aise")
_REQUIRING_VERB = parse_word_set("beaucoup tant autant davantage")
_QUANTITY_ADVERBS = parse_word_set(
    """beaucoup peu trop tant tellement assez autant plus moins davantage énormément infiniment
    suffisamment plein guère pas_mal un_peu bien quantité nombre"""
)
_SMALL_QUANTITIES = parse_word_set(
    "un_brin un_soupçon une_pointe un_minimum un_rien un_tantinet une_once un_tant_soit_peu"
)
# "Il y a longtemps que", "depuis longtemps": only a noun phrase can stand there.
_DURATIONS = parse_word_set(
    """belle_lurette beau_temps des_lustres une_éternité des_années des_siècles des_heures
    un_long_moment un_bon_moment un_bail"""
)
_DURATION_GOVERNORS = parse_word_set("avoir faire voilà depuis pour pendant durant")
# "Elle se tut, tant elle était lasse."
_CAUSAL_DEGREES = parse_word_set("tant tellement")
_EXCLAMATIVE_DEGREES = parse_word_set("à_quel_point jusqu'à_quel_point comme")
# "Dès maintenant", but neither "dès désormais" nor "d'actuellement".
_PREPOSITION_OBJECTS = parse_word_set(
    """ici là là-bas là-haut céans ici-bas ailleurs partout nulle_part dehors dedans dessus dessous
    devant derrière loin près plus_loin plus_haut plus_bas aujourd'hui hier demain maintenant alors
    jadis autrefois naguère toujours jamais longtemps bientôt tantôt tout_à_l'heure plus_tard après
    avant avant-hier après-demain peu beaucoup trop plus moins davantage autant tant mieux assez
    belle_lurette"""
)
_DETERMINER_PREFIXES = ("ce ", "cet ", "cette ", "un ", "une ", "des ", "quelque", "nos ", "l'")
_BEFORE_DE = parse_word_set(
    """près loin non_loin auprès autour à_côté à_proximité tout_près à_l'écart à_distance au-delà
    au-dessus au-dessous en_face en_dehors aux_alentours aux_environs à_deux_pas hors"""
)
_CONSECUTIVE_ADVERBS = parse_word_set("si tellement tant à_ce_point")
_BEFORE_QUE = parse_word_set(
    """heureusement peut-être sans_doute sûrement certainement probablement bien_sûr évidemment
    apparemment assurément"""
)
_COMPARATIVE_ADVERBS = parse_word_set("aussi plus moins autant davantage")
_INVERSION_TRIGGERS = parse_word_set(
    """peut-être sans_doute ainsi aussi à_peine encore du_moins au_moins en_vain vainement
    probablement tout_au_plus à_plus_forte_raison"""
)
_BEFORE_SI = parse_word_set("à_peine tout_juste")
# "Peu avant la nuit", "longtemps après son départ".
_TEMPORAL_PREPOSITIONS = ("avant", "après")
_BEFORE_TEMPORAL_PREPOSITION = parse_word_set(
    """peu un_peu quelque_peu peu_de_temps bien juste tout_juste longtemps aussitôt immédiatement
    tout_de_suite sitôt légèrement largement nettement"""
)
# "Deux jours plus tard", "un siècle auparavant".
_AFTER_DURATION = parse_word_set("après avant auparavant plus_tard plus_tôt")
# "Il a sans doute ouvert", but "il a ouvert avec lenteur".
_POSTVERBAL_PHRASE_PREFIXES = tuple(
    parse_word_set(
        """avec_ de_façon de_manière d'un en_un à_pas à_voix à_haute à_mi- à_la_hâte en_hâte
        en_bonne comme_il de_travers de_près de_cette de_la_sorte comme_ça comme_cela à_merveille
        à_fond en_silence en_détail en_secret en_cachette en_douceur en_personne sans_bruit à_part
        sans_hâte sans_peine sans_difficulté à_toute au_ralenti pour_de par_cœur à_l'écart"""
    )
)
# In tokens: "si fatigué de son voyage qu'il tomba".
_MAX_CONSEQUENCE_DISTANCE = 7


def _is_ment_adverb(adverb: str) -> bool:
    return adverb.endswith("ment") and " " not in adverb


def _is_gradable(adverb: str) -> bool:
    return adverb in _GRADABLE or (_is_ment_adverb(adverb) and adverb not in _UNGRADABLE)


class AdverbRules(GradableRules):
    """The rules for replacing an adverb: what it modifies, and which adverbs are grammatical."""

    _slot_patterns = ADVERB_SLOTS

    @cached_property
    def _is_quantifier(self) -> bool:
        is_before_de = extract_preposition(self.sentence.words[self.target_index + 1]) == "de"
        return is_before_de and self.token.form in _QUANTITY_ADVERBS and self._has_quantified_noun()

    @cached_property
    def _allowed_adverbs(self) -> frozenset[str] | None:
        """The only adverbs that the position allows, or None if it has no closed class."""
        classes = (self._get_governing_class(), self._get_modifier_class())
        constraints = [adverbs for adverbs in classes if adverbs is not None]
        return reduce(frozenset.intersection, constraints) if constraints else None

    def _get_governing_class(self) -> frozenset[str] | None:
        """Return the target's class if it licenses a later "de", "que", "si" or inversion."""
        sentence, word, after = self.sentence, self.token.form, self.target_index + 1
        if self._is_quantifier:
            return _SMALL_QUANTITIES if word == "un peu" else _QUANTITY_ADVERBS
        if extract_preposition(sentence.words[after]) == "de":
            return _BEFORE_DE if word in _BEFORE_DE else None
        if word in _CONSECUTIVE_ADVERBS:
            return _CONSECUTIVE_ADVERBS if self._is_before_que(_MAX_CONSEQUENCE_DISTANCE) else None
        is_additive = (word, sentence.words[after]) == ("aussi", "que")  # "il croit aussi que"
        if word in _COMPARATIVE_ADVERBS and self._is_before_que(2) and not is_additive:
            return _COMPARATIVE_ADVERBS
        if word in _BEFORE_QUE and self._is_clause_initial and self._is_before_que(1):
            return _BEFORE_QUE
        if word in _BEFORE_SI and sentence.pos[after] == "SCONJ":
            return _BEFORE_SI
        verb = next(filter(sentence.is_verb, range(after, after + 4)), after)
        is_inverted = (
            self._is_clause_initial
            and clauses.skip_clitics_backward(sentence, verb) == self.target_index
            and sentence.has_inverted_subject(verb)
        )
        return _INVERSION_TRIGGERS if is_inverted and word in _INVERSION_TRIGGERS else None

    def _get_modifier_class(self) -> frozenset[str] | None:
        """Return the target's class if the words around it select one."""
        sentence, word = self.sentence, self.token.form
        if word in _PREDICATIVE_ADVERBS and self._is_predicate():
            return _PREDICATIVE_ADVERBS
        if word == "longtemps" and self._is_duration_complement():
            return _DURATIONS
        if word == "combien" and not self._is_quantifier:
            return _EXCLAMATIVE_DEGREES
        is_before_clause = sentence.words[self.target_index + 1] in SUBJECT_PRONOUNS
        if word in _CAUSAL_DEGREES and self._is_clause_initial and is_before_clause:
            return _CAUSAL_DEGREES
        if self._is_before_prenominal_adjective():
            return _PRENOMINAL_DEGREES
        if word in _AFTER_DURATION and sentence.tokens[self.target_index - 1].lemma in TIME_NOUNS:
            return _AFTER_DURATION
        is_before_preposition = sentence.words[self.target_index + 1] in _TEMPORAL_PREPOSITIONS
        if is_before_preposition and word in _BEFORE_TEMPORAL_PREPOSITION:
            return _BEFORE_TEMPORAL_PREPOSITION
        return None

    def _is_duration_complement(self) -> bool:
        """Return True for "il y a longtemps", "cela fait longtemps que" and "depuis longtemps"."""
        return self._governor_lemma in _DURATION_GOVERNORS and not self._auxiliary_lemma

    @cached_property
    def _governor_lemma(self) -> str:
        """The lemma of the last word before the target that is no adverb."""
        return self.sentence.tokens[self.sentence.skip_adverbs_backward(self.target_index)].lemma

    def _is_before_que(self, max_distance: int) -> bool:
        """Return whether "que" follows within `max_distance` tokens, before any finite verb."""
        sentence, start = self.sentence, self.target_index + 1
        for index in range(start, min(start + max_distance, sentence.length)):
            if sentence.words[index] == "que":
                return True
            if sentence.is_finite(index):
                break
        return False

    def _has_quantified_noun(self) -> bool:
        """Return True for "il a beaucoup de soucis", False for "il parle beaucoup de politique"."""
        sentence, preposition_index = self.sentence, self.target_index + 1
        verb = sentence.skip_adverbs_backward(self.target_index)
        lemma = sentence.tokens[verb].lemma
        is_pronominal = sentence.is_verb(verb) and (
            clauses.find_reflexive(sentence, clauses.find_clitic_host(sentence, verb)) is not None
        )
        if can_take_complement(lemma, "de", is_pronominal) or can_take_complement(
            lemma, "origin", is_pronominal
        ):
            return False
        if self.token.form == "bien" and sentence.words[preposition_index] == "de":
            return sentence.words[preposition_index + 1] in ("la", "l'")
        return sentence.pos[preposition_index + 1] not in ("DET", "PRON", "PROPN") and not (
            has_following_infinitive(sentence, preposition_index)
        )

    @cached_property
    def arguments(self) -> tuple[Argument, ...]:
        """The phrase in "de", the adjective or the clause that the adverb may modify."""
        sentence, after = self.sentence, self.target_index + 1
        weighted_roles: list[tuple[ComplementCategory, str, float]] = []
        if sentence.words[after] in ("de", "du", "des"):
            weighted_roles.append(
                (
                    ComplementCategory.NOUN_PHRASE,
                    "de",
                    REQUIRED_WEIGHT if self._is_quantifier else 0.0,
                )
            )
        elif self._is_premodifier:
            is_certain = sentence.pos[after] == "ADJ" and self.token.form in DEGREE_ADVERBS
            is_certain |= self.token.form in _REQUIRING_ADJECTIVE
            weighted_roles.append(
                (ComplementCategory.ATTRIBUTE, "", REQUIRED_WEIGHT if is_certain else 0.3)
            )
        if self._is_clause_initial:
            weighted_roles.append((ComplementCategory.SENTENCE, "", 0.1))
        return tuple(
            Argument(after, ((category, marker),), weight, Realisation.FIXED)
            for category, marker, weight in weighted_roles
        )

    @cached_property
    def _is_premodifier(self) -> bool:
        """Whether the adverb may modify the adjective or adverb after it."""
        sentence, after = self.sentence, self.target_index + 1
        is_gradable = sentence.is_adjective(after) or sentence.pos[after] == "ADV"
        is_active = self._auxiliary_lemma == "avoir" or (
            bool(self._auxiliary_lemma) and sentence.tokens[after].lemma in ETRE_AUXILIARY_VERBS
        )
        return is_gradable and not is_active and sentence.words[after] != "ne"

    @cached_property
    def _is_clause_initial(self) -> bool:
        return self.sentence.pos[self.target_index - 1] in ("PUNCT", "CCONJ")

    def _measure_marker_conflict(self, construction: Construction) -> float:
        return float("ne" in construction.markers and not self._is_near_ne)

    @cached_property
    def _is_near_ne(self) -> bool:
        """Whether a "ne" goes with the target: "il ne viendra jamais", "jamais il ne viendra"."""
        end = self.target_index + 3 * (self.token.form in NEGATIONS)
        return "ne" in self.sentence.words[max(0, self.target_index - 6) : end]

    def is_suitable(self, lexeme: Lexeme) -> bool:
        """Return whether the position and `lexeme` meet each other's requirements."""
        words, adverb = self.sentence.words, lexeme.head
        first_word = extract_preposition(adverb.replace("d'", "de ").partition(" ")[0])
        last_word = adverb.rpartition(" ")[2]
        if first_word == words[self.target_index - 1] or last_word == words[self.target_index + 1]:
            return False  # "pas pas plus", "de du moins"
        if not self._is_in_slot_class(lexeme) or not accepts_context(self.sentence, adverb):
            return False
        if self.token.form in NEGATIONS and self._is_near_ne:
            return self._can_negate(adverb)
        return (
            self._is_allowed_at_position(adverb)
            and self._has_required_context(adverb)
            and self._can_modify_next_word(adverb)
            # "Très à la hâte", "très beaucoup".
            and (
                not self._is_graded()
                or _is_gradable(self._to_comparative(lexeme).head)
                or self._absorbs_degree(adverb)
            )
        )

    def _absorbs_degree(self, adverb: str) -> bool:
        """Return whether `adverb` replaces both the target and the "très" before it."""
        sentence, before = self.sentence, self.target_index - 1
        return (
            adverb in _SUPERLATIVE_ADVERBS
            and sentence.words[before] in ("très", "fort")
            and sentence.words[before - 1] != "très"
            and sentence.is_free_of_marks(before, self.target_index)
        )

    def _can_negate(self, adverb: str) -> bool:
        if self._is_clause_initial and adverb in ("pas", "point", "plus", "guère"):
            return False
        neighbours = self.sentence.words[self.target_index - 1 : self.target_index + 2 : 2]
        if adverb in ("pas", "point") and not {"plus", "rien", "personne"}.isdisjoint(neighbours):
            return self.token.form in ("pas", "point")  # "plus jamais", but not "plus pas"
        return adverb in NEGATIONS or adverb.startswith(("pas ", "en aucun", "à aucun"))

    def _is_allowed_at_position(self, adverb: str) -> bool:
        sentence = self.sentence
        if self._is_quantifier and sentence.pos[self.target_index + 2] == "NUM":
            return False  # "plus de trois ans"
        if adverb == "que":
            return False
        if self._allowed_adverbs is not None:
            return adverb in self._allowed_adverbs
        if self._is_predicate() and not _is_ment_adverb(self.token.form):
            return not _is_ment_adverb(adverb)  # "être ensemble", but not "être conjointement"
        if sentence.pos[self.target_index - 1] == "ADP" and self._is_preposition_object():
            return adverb in _PREPOSITION_OBJECTS or adverb.startswith(_DETERMINER_PREFIXES)
        # After a determiner, and before no other word, the target is a noun: "une ci-devant".
        return sentence.pos[self.target_index - 1 : self.target_index + 2 : 2] != ["DET", "PUNCT"]

    def _has_required_context(self, adverb: str) -> bool:
        """Return whether the sentence has the clause boundary or complement that `adverb` needs."""
        sentence, before, after = self.sentence, self.target_index - 1, self.target_index + 1
        if adverb in _CLAUSE_INITIAL_ADVERBS:
            is_et_puis = (sentence.words[before], adverb) == ("et", "puis")
            return sentence.pos[before] == "PUNCT" or is_et_puis
        if adverb in _INTERJECTIONS:
            is_detached = sentence.pos[before] == sentence.pos[after] == "PUNCT"
            return is_detached or (adverb == "bon" and sentence.is_verb(before))  # "sentir bon"
        if adverb == "à quoi bon":
            return not any(map(sentence.is_finite, range(before, sentence.length))) and (
                self._is_clause_initial
            )
        if adverb == "non":  # "un ami non averti", but not "il n'a pas non de clé"
            return self._is_premodifier or sentence.pos[before] in ("PUNCT", "CCONJ", "SCONJ")
        if adverb in _REQUIRING_NE:
            follows_verb = sentence.is_verb(sentence.skip_adverbs_backward(self.target_index))
            return self._is_near_ne or not (follows_verb or adverb == "guère")
        if adverb in ("pas", "point"):
            return self._is_premodifier or self._is_quantifier or sentence.pos[after] == "DET"
        if adverb in _REQUIRING_COMPLEMENT:
            return self._allowed_adverbs is not None
        if adverb in _ALSO_PREPOSITIONS and self._allowed_adverbs is not _AFTER_DURATION:
            # "Il est après nécessaire".
            return sentence.pos[after] in ("PUNCT", "ADP", "CCONJ")
        return True

    def _can_modify_next_word(self, adverb: str) -> bool:
        """Return whether `adverb` fits the class of the next word: "très grand", "tant aimé"."""
        sentence, after = self.sentence, self.target_index + 1
        if self._must_follow_next_word(adverb):
            return self._can_move_after_verb()
        if adverb in _REQUIRING_FOLLOWING_MODIFIER:
            return self._is_premodifier
        if adverb in _REQUIRING_PREDICATE and self._allowed_adverbs is not _CAUSAL_DEGREES:
            return self._is_premodifier or sentence.is_verb(
                sentence.skip_adverbs_backward(self.target_index)
            )
        if sentence.words[after] in ("plus", "moins", "mieux", "trop"):
            return adverb != "peu"
        return (
            adverb not in _REQUIRING_VERB
            or not self._is_premodifier
            or sentence.get_tense(after) == Tense.PAST_PARTICIPLE
        )

    def _is_preposition_object(self) -> bool:
        """Return whether the target is the whole object of the preposition before it."""
        sentence, after = self.sentence, self.target_index + 1
        is_modifier = self._is_premodifier or sentence.pos[after] in ("DET", "NUM", "PRON", "NOUN")
        is_before_verb = sentence.get_tense(after) in (Tense.INFINITIVE, Tense.PRESENT_PARTICIPLE)
        return not is_modifier and not is_before_verb

    def _is_predicate(self) -> bool:
        """Return whether the target is the predicate of "être": "tout est bien"."""
        sentence = self.sentence
        return self._governor_lemma == "être" and sentence.words[self.target_index + 1] in (
            "",
            ",",
            *clauses.CLAUSE_TERMINATORS,
        )

    def _is_before_prenominal_adjective(self) -> bool:
        """Return whether the target modifies a prenominal adjective: "une très bonne femme"."""
        context_tags = [self.sentence.pos[self.target_index + offset] for offset in (-1, 1, 2)]
        return context_tags == ["DET", "ADJ", "NOUN"]

    def _is_graded(self) -> bool:
        """Return whether an adverb of degree modifies the target."""
        before = self.sentence.words[self.target_index - 1]
        if before == "plus":
            return self._is_after_comparative_plus()
        is_adverb = self.sentence.pos[self.target_index - 1] == "ADV"
        if before in ("bien", "peu"):
            return is_adverb and self.token.form in _GRADABLE - {"mieux"}
        return is_adverb and before in ("très", "si", "trop", "assez", "aussi", "moins", "fort")

    @cached_property
    def _auxiliary_lemma(self) -> str:
        """The lemma of the auxiliary of a following participle, or ""."""
        sentence, after = self.sentence, self.target_index + 1
        verb = clauses.find_auxiliary(sentence, after) if sentence.is_adjective(after) else None
        return "" if verb is None else sentence.tokens[verb].lemma

    def inflect_lexeme(self, lexeme: Lexeme) -> list[str] | None:
        """Return `lexeme`, as a synthetic comparative where the sentence needs one."""
        # Dictionaries translate "never" by "ne" as well as by "jamais".
        return None if lexeme.head == "ne" else [self._to_comparative(lexeme).head]

    def build_draft(self, lexeme: Lexeme, words: list[str]) -> SentenceDraft | None:
        """Return a draft with `words`, adjusting "tout", a quantifier's article or word order."""
        sentence, after, draft = (
            self.sentence,
            self.target_index + 1,
            self._create_draft(lexeme, words),
        )
        if words == ["tout"] and sentence.is_adjective(after):
            morph = sentence.tokens[after].morph
            draft.set_words(self.target_index, build_intensifier(morph.gender, morph.number))
        elif self._absorbs_degree(lexeme.head):
            draft.set_words(self.target_index - 1)
        elif self._is_quantifier and lexeme.head in _QUANTITY_ADVERBS:
            self._update_quantifier_article(draft, lexeme.head == "bien")
        elif self._must_follow_next_word(lexeme.head) and self._can_move_after_verb():
            draft.set_words(self.target_index)
            draft.append_words(after, *build_phrase(words))
        return draft

    def _must_follow_next_word(self, adverb: str) -> bool:
        """Return whether `adverb` is a phrase of manner before the word that it modifies."""
        sentence, after = self.sentence, self.target_index + 1
        is_before_infinitive = (
            sentence.get_tense(after) == Tense.INFINITIVE
            and sentence.pos[self.target_index - 1] == "ADP"
        )
        is_after_verb = not self._auxiliary_lemma and sentence.is_verb(self.target_index - 1)
        is_before_head = is_before_infinitive or (
            sentence.is_adjective(after) and not is_after_verb
        )
        # "Une loi unanimement adoptée" gives "une loi adoptée à l'unanimité".
        is_in_epithet = (
            sentence.pos[self.target_index - 1] == "NOUN"
            and sentence.is_adjective(after)
            and self._is_before_verb_form
            and _is_ment_adverb(self.token.form)
        )
        if is_in_epithet and adverb.partition(" ")[0] in PREPOSITIONS:
            return True
        return is_before_head and adverb.startswith(_POSTVERBAL_PHRASE_PREFIXES)

    @cached_property
    def _is_before_verb_form(self) -> bool:
        """Whether an infinitive or a participle follows, even one tagged as an adjective."""
        readings = self.sentence.get_readings(self.target_index + 1)
        return any(e.morph.tense in (Tense.INFINITIVE, Tense.PAST_PARTICIPLE) for e in readings)

    def _can_move_after_verb(self) -> bool:
        sentence, before = self.sentence, self.target_index - 1
        is_modified = sentence.pos[before] == "ADV" and sentence.words[before] not in NEGATIONS
        is_last_participle = sentence.words[self.target_index + 1] != "été"
        return (
            is_last_participle
            and self._is_before_verb_form
            and not is_modified
            and sentence.is_free_of_marks(self.target_index, self.target_index + 1)
        )

    def _update_quantifier_article(self, draft: SentenceDraft, needs_article: bool) -> None:
        """Add or remove the article that "bien" needs as a quantifier.

        Compare "beaucoup de soucis" and "beaucoup de peine" with "bien des" and "bien de la".
        """
        sentence, preposition_index = self.sentence, self.target_index + 1
        has_article = sentence.words[preposition_index + 1] in ("la", "l'")
        if not needs_article and self.token.form == "bien":
            draft.set_words(preposition_index, DraftWord("de"))
            if has_article:
                draft.set_words(preposition_index + 1)
        elif needs_article and self.token.form != "bien":
            morph = sentence.get_agreement_morph(
                sentence.find_following_noun(preposition_index) or preposition_index + 1
            )
            draft.set_words(
                preposition_index,
                DraftWord("de"),
                DraftWord(get_definite_article(morph), ARTICLE_ROLE),
            )
