"""Match verbal expressions, inflected or split by adverbs. The tables are model-labelled."""

from collections.abc import Iterator, Sequence

from motjuste.grammar.arguments import DIRECT_OBJECT
from motjuste.grammar.word_classes import (
    CLITICS,
    DIRECT_PRONOUNS,
)
from motjuste.lexicon.entry_archive import Headword
from motjuste.lexicon.forms import Tense
from motjuste.lexicon.sense_dictionary import get_dictionary
from motjuste.substitution.expression_matcher import (
    REFLEXIVE_PRONOUNS,
    UNAMBIGUOUS_EXPRESSIONS,
    ExpressionMatch,
    ExpressionMatcher,
    list_complements,
    split_expression,
)
from motjuste.tagging.features import get_bare_form
from motjuste.tagging.target import Reading
from motjuste.text.words import parse_word_set

_LEADING_CLITICS = DIRECT_PRONOUNS | {"en", "y"}
_PROCLITICS = CLITICS | {"ne"}
# These make a verb's bare noun or adjective gradable: "avoir si peur", "prendre grand soin".
_INTENSIFIERS = parse_word_set("très si grand grande toute pleine entière aucun aucune")
# After "faire", other infinitives often keep their own meaning: "faire chanter un chœur".
_CAUSATIVE_INFINITIVES = parse_word_set(
    """comprendre connaître croire entendre miroiter observer parvenir remarquer ressortir
    rire savoir subir taire valoir venir voir"""
)
_MAX_ADVERB_COUNT = 4
_MAX_OBJECT_LENGTH = 5


class VerbalExpressionMatcher(ExpressionMatcher):
    """Match an expression's verb, its clitics and the words after the verb."""

    def match_headword(self, headword: Headword, index: int) -> Iterator[ExpressionMatch]:
        """Yield the occurrences of `headword` that contain token `index`."""
        words = split_expression(headword.lemma)
        clitic_count = next(i for i, word in enumerate(words) if word not in _LEADING_CLITICS)
        clitics, (verb, *tail_words) = words[:clitic_count], words[clitic_count:]
        min_start = max(0, index - len(tail_words) - _MAX_OBJECT_LENGTH)
        for start, token in enumerate(self._tokens[min_start : index + 2], min_start):
            # The tagger often reads the participle of "il a fait venir" as an adjective.
            is_causative = (verb, token.form, token.relation) == ("faire", "fait", "aux:caus")
            if not is_causative and (token.lemma != verb or token.pos not in ("VERB", "AUX")):
                continue
            if verb == "aller" and not clitics and self._words[start - 1] == "en":
                continue  # "il s'en alla chercher du pain"
            match = self._match_preverbal_adverb(headword, tail_words, start)
            match = match or self._match_tail(headword, tail_words, start)
            if (
                match
                and (index in match.head or index in match.tail)
                and not self._is_auxiliary(start, match)
                and self._has_clitics(headword, clitics, start, match.is_replaceable)
            ):
                yield match

    def _is_auxiliary(self, verb_index: int, match: ExpressionMatch) -> bool:
        """Return True for "il a mal tourné", but not for "il a beau crier" or "il fait venir"."""
        verb = self._tokens[verb_index]
        if verb.relation == "aux:caus" and verb.lemma != "avoir":
            return split_expression(match.reading.lemma)[-1] not in _CAUSATIVE_INFINITIVES
        if not verb.relation.startswith("aux") or verb.head in (*match.head, *match.tail):
            return False
        return verb.lemma != "avoir" or self._tokens[verb.head].morph.tense != Tense.INFINITIVE

    def _match_preverbal_adverb(
        self, headword: Headword, tail_words: Sequence[str], verb_index: int
    ) -> ExpressionMatch | None:
        """Match "il a mieux aimé" and "mieux vaut"."""
        if list(tail_words) != ["mieux"] or self._words[verb_index - 1 : verb_index] != ["mieux"]:
            return None
        return ExpressionMatch(
            Reading(*headword),
            range(verb_index - 1, verb_index + 1),
            is_replaceable=not self._tokens[verb_index].morph.person,
        )

    def _match_tail(
        self, headword: Headword, tail_words: Sequence[str], verb_index: int
    ) -> ExpressionMatch | None:
        """Match `tail_words`, the part of `headword` after its verb."""
        reading, head = Reading(*headword), range(verb_index, verb_index + 1)
        for tail_start in range(verb_index + 1, verb_index + 2 + _MAX_OBJECT_LENGTH):
            if not self._has_words(tail_words, tail_start, "VERB"):
                continue
            tail, gap = (
                range(tail_start, tail_start + len(tail_words)),
                range(head.stop, tail_start),
            )
            is_modified = self._has_noun_modifier(headword, tail)
            if len(gap) <= _MAX_ADVERB_COUNT and all(map(self._can_intervene, gap)):
                if is_modified:
                    # In "jouer un rôle important", only the verb can be replaced.
                    is_fixed = headword.lemma in UNAMBIGUOUS_EXPRESSIONS
                    match = ExpressionMatch(reading, range(0), tail, is_replaceable=False)
                    return match if is_fixed else None
                if gap:
                    return ExpressionMatch(reading, head, tail)
                return ExpressionMatch(reading, range(verb_index, tail.stop))
            if self._is_intensifier(gap, tail) or (
                self._is_object(headword, gap, tail) and not is_modified
            ):
                return ExpressionMatch(reading, head, tail, is_replaceable=False)
            break
        return None

    def _is_intensifier(self, gap: range, tail: range) -> bool:
        """Return whether `gap` grades a bare word: "il n'a pas si peur", "il a grand tort"."""
        return (
            len(tail) == 1
            and self._words[gap[-1]] in _INTENSIFIERS
            and self._tokens[tail[0]].pos != "VERB"
            and all(map(self._can_intervene, gap[:-1]))
        )

    def _is_object(self, headword: Headword, gap: range, tail: range) -> bool:
        """Return whether `gap` is the expression's object: "mettre ce projet à exécution"."""
        tokens = self._tokens[gap.start : gap.stop]
        return (
            self._tokens[tail[0]].pos == "ADP"
            and any(token.relation == "obj" and token.head == gap.start - 1 for token in tokens)
            and all(token.pos not in ("PUNCT", "VERB", "AUX", "CCONJ") for token in tokens)
            and any(complement[:2] == DIRECT_OBJECT for complement in list_complements(headword))
        )

    def _can_intervene(self, index: int) -> bool:
        """Return whether token `index` can separate a verb from the rest of its expression."""
        token = self._tokens[index]
        # The adverb of "il a très peur" would be left without an adjective.
        is_adverb = token.pos == "ADV" and token.form not in ("très", "si", "que", "qu'")
        return is_adverb or (token.form[:1] == "-" and token.form[1:2].isalpha())

    def _has_noun_modifier(self, headword: Headword, tail: range) -> bool:
        """Return whether the final noun has its own modifier: "prendre une décision rapide"."""
        if not tail or tail.stop >= len(self._tokens) or self._words[tail[-1]] == "air":
            return False
        following = self._tokens[tail.stop]
        if (
            self._words[tail.stop] == "de"
            and following.head == tail.stop + 1
            and self._tokens[following.head].pos == "NOUN"
        ):
            # "Avoir droit de vote", but "avoir besoin de repos".
            prepositions = {c.preposition for c in list_complements(headword)}
            return "à" in prepositions and "de" not in prepositions
        return following.relation == "amod" and following.head == tail[-1]

    def _collect_clitics(self, verb_index: int) -> tuple[set[str], int]:
        """Return the words of the verb group, clitics included, and the index of its first token.

        An "l'" also counts as "le", "la" and "les".
        """
        clitics, start = set(), verb_index
        while start and self._can_precede_verb(start - 1):
            start -= 1
            if self._tokens[start].pos != "ADP":  # the "en" of a gerund is not a clitic
                clitics.add(self._words[start])
        following_tokens = self._tokens[verb_index + 1 : verb_index + 3]
        for token in following_tokens:
            if token.form.startswith("-") or following_tokens[0].form == "-t'":
                clitics.add(get_bare_form(token.form.lstrip("-")))
        return (clitics | DIRECT_PRONOUNS if "l'" in clitics else clitics), start

    def _can_precede_verb(self, index: int) -> bool:
        """Return whether token `index` can stand between a clitic and its verb."""
        token = self._tokens[index]
        is_clitic = self._words[index] in _PROCLITICS or token.form.startswith("-")
        return is_clitic or token.pos in ("AUX", "ADV")

    def _has_clitics(
        self, headword: Headword, expected: Sequence[str], verb_index: int, checks_subject: bool
    ) -> bool:
        """Return whether the verb has the `expected` clitics, and "se" if every sense needs it.

        With `checks_subject`, an impersonal verb must also have "il".
        """
        clitics, group_start = self._collect_clitics(verb_index)
        constructions = get_dictionary().get_constructions(*headword)
        marker_sets = [construction.markers for construction in constructions]
        is_impersonal = checks_subject and all("il" in markers for markers in marker_sets)
        if is_impersonal and "il" not in self._words[max(0, group_start - 3) : verb_index + 2]:
            return False
        is_pronominal = any("se" in markers for markers in marker_sets)
        is_causative = self._tokens[verb_index].relation == "aux:caus"
        if is_causative and "se" in clitics and not is_pronominal:
            return False  # "il se fait comprendre de tous"
        needs_reflexive = all("se" in markers for markers in marker_sets)
        if needs_reflexive and clitics.isdisjoint(REFLEXIVE_PRONOUNS):
            return False
        return clitics.issuperset(expected)
