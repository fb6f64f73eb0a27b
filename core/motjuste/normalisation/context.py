"""Filter a token's candidates by context, and build the ranker's inputs for them."""

import re
from collections.abc import Callable, Sequence

from motjuste.normalisation.context_features import PADDING_LENGTH, PADDING_WORD, ContextFeatures
from motjuste.normalisation.evidence import FREQUENT_KEY_COUNT
from motjuste.normalisation.homographs import NOUN_DETERMINERS
from motjuste.normalisation.key_analysis import SpellingCandidate
from motjuste.normalisation.keys import is_abbreviated, strip_accents, to_skeleton
from motjuste.normalisation.mlp import RankingBatch, create_float_packer, hash_feature
from motjuste.normalisation.vocabulary import UNKNOWN_GRAMMAR, WordFeatures, is_name
from motjuste.normalisation.word_boundaries import AmbiguousBoundary
from motjuste.text.words import parse_word_set

_VOWELS = frozenset("aeiouyhàâéèêîôûœ")
_FIRST_NAMES = frozenset(["françois", "francois", "françoise", "francoise"])
# "mon frère François", "avec Françoiſe": after these, the word is never the nationality.
_FIRST_NAME_PREDECESSORS = parse_word_set(
    "saint sainte roi frère sœur oncle tante cousin cousine maître messire monsieur madame "
    "mademoiselle feu nommé nommée à avec chez par contre vers sous dit fils neveu ami"
)
_ABBREVIATED_TITLES = parse_word_set("m me mr s st")
# "parler François", "naître François": these verbs take the language or the nationality.
_NATIONALITY_VERBS = parse_word_set(
    "être parler entendre savoir apprendre écrire naître mourir devenir redevenir rendre faire "
    "rester demeurer sembler paraître croire déclarer appeler nommer habiller vêtir"
)
# "beaucoup de François", "le nom de François": after these words and "de", it is no forename.
_NATIONALITY_HEAD = re.compile(
    "beaucoup|peu|tant|autant|plus|moins|trop|assez|combien|que|point|pas|guère|nombre|quantité"
    "|foule|troupe|multitude|armée|poignée|milliers?|nom|titre|qualité|cœur|mots?|tradui.*|,|et"
)
_CLAUSE_OPENERS = parse_word_set("que quand lorsque puisque comme si mais car alors dont où")
_NON_VERBS_IN_EZ = frozenset(["nez", "assez", "chez"])
_MAX_CLAUSE_LENGTH = 30
_MIN_ACCENTED_ZIPF_MARGIN = 0.5
_pack_token_features = create_float_packer(2)


def _prefer_matching(
    candidates: Sequence[SpellingCandidate], predicate: Callable[[SpellingCandidate], bool]
) -> Sequence[SpellingCandidate]:
    """Return the candidates that satisfy `predicate` if one is a known word, or else all."""
    matching = list(filter(predicate, candidates))
    return matching if any(candidate.is_known for candidate in matching) else candidates


def _splits_off_name(candidate: SpellingCandidate) -> bool:
    """Return whether `candidate` splits its key into an unseen proper noun and another word."""
    return (
        " " in candidate.text
        and not candidate.first_word.occurrence_count
        and is_name(candidate.first_word)
    )


def _restores_accents(source_word: WordFeatures, candidate: SpellingCandidate) -> bool:
    """Return whether `candidate` is a much more frequent word that differs only by its accents."""
    source_zipf = max(source_word.zipf, source_word.non_lexicon_zipf)
    return (
        strip_accents(candidate.text) == strip_accents(source_word.text)
        and candidate.last_word.zipf > source_zipf + _MIN_ACCENTED_ZIPF_MARGIN
    )


class RankingContext(ContextFeatures):
    """Select the candidates of a paragraph's tokens, and add them to a ranking batch."""

    def filter_candidates(self, index: int, level: str) -> Sequence[SpellingCandidate]:
        """Return the candidates that the case and context of token `index` allow at `level`."""
        token, analysis = self.tokens[index], self.analyses[index]
        candidates = analysis.candidates
        if token.shape == "a":
            # "guerdonnoient" is not Guer donnaient.
            candidates = [candidate for candidate in candidates if not _splits_off_name(candidate)]
        if level == "regularised":
            return candidates
        if token.key in _FIRST_NAMES and token.shape != "a" and self._is_in_person_name(index):
            return [
                c for c in candidates if to_skeleton(c.text) == to_skeleton(token.key)
            ] or candidates
        if token.key.endswith("ez") and self._follows_auxiliary(index):
            participles = [
                c for c in candidates if c.text[-2:] == "és" and "Kp" in c.last_word.grammar
            ]
            if participles and token.key not in _NON_VERBS_IN_EZ:
                return participles
        # "il prist" is a simple past in a main clause, and a subjunctive after "que".
        if token.key.endswith("ist") and self._is_in_main_clause(index):
            candidates = _prefer_matching(candidates, lambda c: c.last_word.grammar != "VERBT3")
        if analysis.is_in_training_data:
            return candidates
        # The filters can exclude every candidate, and the ranker needs one.
        return self._filter_unseen_word_candidates(index, candidates) or analysis.candidates

    def is_possible_name(self, index: int) -> bool:
        """Return whether token `index` has a capital that neither its position nor a noun explains.

        Printers capitalise the first word of a sentence or a line, and many nouns: "vne Maulue".
        """
        previous_word = self.get_neighbours(index)[0]
        starts_unit = index == 0 or "\n" in self.gaps[index] or previous_word.role == "stop"
        is_noun = previous_word.text in NOUN_DETERMINERS
        return self.tokens[index].shape != "a" and not (starts_unit or is_noun)

    def _follows_auxiliary(self, index: int) -> bool:
        return self._verb_cues[index][0].role == "auxiliary"

    def _is_in_main_clause(self, index: int) -> bool:
        """Return whether token `index` has no "que", "qui" or "si" before, or subject after."""
        if self.get_neighbours(index)[1].role == "subject":
            return False
        end = index + PADDING_LENGTH
        for word in reversed(self._left_words[max(end - _MAX_CLAUSE_LENGTH, 0) : end]):
            if word.role in ("que", "qui") or word.text.endswith(("qu'", "que", "dont", "où")):
                return False
            if word.role == "stop" or word.text == PADDING_WORD:
                return True
        return False

    def _follows_name_cue(self, index: int) -> bool:
        """Detect "avec François", "dit François" and "le fils de François"."""
        _, second_previous_word, previous_word = self._left_words[index : index + PADDING_LENGTH]
        if previous_word.text == ".":
            return index > 1 and self.tokens[index - 2].key in _ABBREVIATED_TITLES
        if previous_word.text == "de":
            return not _NATIONALITY_HEAD.fullmatch(second_previous_word.text)
        if previous_word.text == "et":
            # "Pierre et François", but not "Anglois et François".
            is_capitalised = index > 1 and self.tokens[index - 2].shape != "a"
            is_people = (
                "ADJ" in second_previous_word.grammar or second_previous_word.text[-1] == "s"
            )
            return is_capitalised and not is_people
        readings = self._vocabulary.forms.get_readings(previous_word.text)
        takes_person = bool(readings) and all(
            entry.pos == "VERB" and entry.lemma not in _NATIONALITY_VERBS for entry in readings
        )
        return takes_person or previous_word.text in _FIRST_NAME_PREDECESSORS

    def _is_in_person_name(self, index: int) -> bool:
        """Detect "ſainct François", "François I." and "François Rabelais", not "les François"."""
        previous_word, next_word = self.get_neighbours(index)
        if self._follows_name_cue(index):
            return True
        has_determiner = "DET" in previous_word.grammar and previous_word.text != "de"
        if has_determiner or self.gaps[index + 1] != " ":
            return False
        starts_clause = (
            index == 0 or previous_word.role == "stop" or previous_word.text in _CLAUSE_OPENERS
        )
        if starts_clause and any(
            entry.morph.person == "3" and entry.morph.number == "s"
            for entry in self._vocabulary.forms.get_readings(next_word.text)
            if entry.pos in ("VERB", "AUX")
        ):
            # Only a name is the subject of a singular verb without a determiner.
            return True
        next_tokens = self.tokens[index + 1 : index + 2]
        return next_word.text == "premier" or any(
            token.shape != "a"
            and (token.is_fixed or next_word.grammar == UNKNOWN_GRAMMAR or is_name(next_word))
            for token in next_tokens
        )

    def _has_abbreviation_stop(self, index: int) -> bool:
        """Return whether a full stop that ends no sentence follows: "chap. vij"."""
        next_tokens = self.tokens[index + 1 : index + 3]
        return len(next_tokens) == 2 and next_tokens[0].key == "." and next_tokens[1].shape == "a"

    def _filter_unseen_word_candidates(
        self, index: int, candidates: Sequence[SpellingCandidate]
    ) -> Sequence[SpellingCandidate]:
        token = self.tokens[index]
        key, key_skeleton = token.key, to_skeleton(token.key)
        # Outside capitals, only a first v may be a u: "povreté" is not pureté.
        if "v" in token.text[1:]:
            candidates = _prefer_matching(candidates, lambda c: "v" in c.text[1:])
        # A printer who has é would not leave it off a participle: "chocque" is choque.
        if key[-1] == "e" and not self._follows_auxiliary(index) and self._has_accents(index):
            candidates = _prefer_matching(candidates, lambda c: c.text[-1] != "é")
        # Both letters of a final -ee are kept: "seichee" is not seiche.
        if key.endswith(("ee", "ees")):
            candidates = _prefer_matching(candidates, lambda c: c.text.endswith(("ée", "ées")))
        # "ie ſeroi" is an imperfect or a conditional, never a simple past or a future.
        if key.endswith(("oi", "oy", "oie", "oye")):
            candidates = [c for c in candidates if not c.text.endswith("ai")] or candidates
        if self.analyses[index].is_irregular:
            return candidates
        # The lexicon has "Pole" and "Ocean" as names, and printers often omit a capital's accents.
        source_word = self._vocabulary.get_word(key)
        if is_name(source_word) and any(_restores_accents(source_word, c) for c in candidates):
            candidates = [c for c in candidates if c.text != key]
        if self._has_abbreviation_stop(index):
            return [c for c in candidates if to_skeleton(c.text) == key_skeleton]
        if token.shape == "a":
            # A common word does not become a name: "sceus" is not Zeus.
            return [
                c
                for c in candidates
                if not is_name(c.last_word)
                or c.last_word.occurrence_count > FREQUENT_KEY_COUNT
                or to_skeleton(c.text) == key_skeleton
            ]
        # A name may be spelled with i or y to this day: Lisandre is not Lysandre.
        candidates = [
            c
            for c in candidates
            if not (is_name(c.last_word) and c.text.replace("y", "i") == key != c.text)
        ]
        # An unknown name becomes a known word or is left unchanged.
        return [c for c in candidates if c.is_known or c.text == key or is_abbreviated(key)]

    def add_word_query(
        self, index: int, candidates: Sequence[SpellingCandidate], batch: RankingBatch
    ) -> None:
        """Add to `batch` the `candidates` of token `index`, with their context features."""
        token, gaps = self.tokens[index], self.gaps
        third_previous_word, second_previous_word, previous_word = self._left_words[
            index : index + PADDING_LENGTH
        ]
        next_word, second_next_word = self._right_words[index + 1 : index + 3]
        head_word, earlier_role, role = self._verb_cues[index]
        feature_ids = (
            third_previous_word.cluster.position_feature_ids[0],
            second_previous_word.cluster.position_feature_ids[1],
            previous_word.cluster.position_feature_ids[2],
            next_word.cluster.position_feature_ids[3],
            second_next_word.cluster.position_feature_ids[4],
            head_word.cluster.position_feature_ids[5],
            hash_feature("roles", earlier_role, role),
            hash_feature("shape", token.shape, gaps[index] == "-", gaps[index + 1] == "-"),
        )
        dense_features = self._compute_window_features(index) + _pack_token_features(
            token.has_old_glyphs, next_word.text[0] in _VOWELS
        )
        batch.add_query(len(candidates), feature_ids, dense_features)
        compute_association = self._vocabulary.compute_association
        cue_name = previous_word.role or f"far {role}"
        for candidate in candidates:
            first, last = candidate.first_word, candidate.last_word
            batch.add_candidate(
                (*candidate.feature_ids, hash_feature(cue_name, first.grammar)),
                candidate.dense_features
                + compute_association(previous_word, first)
                + compute_association(last, next_word),
            )

    def add_boundary_query(
        self, index: int, boundary: AmbiguousBoundary, batch: RankingBatch
    ) -> None:
        """Add to `batch` the candidates of the `boundary` before token `index`."""
        second_previous_word, previous_word, left = self._left_words[index : index + PADDING_LENGTH]
        right, next_word = self._right_words[index : index + 2]
        feature_ids = (
            second_previous_word.cluster.position_feature_ids[0],
            previous_word.cluster.position_feature_ids[1],
            left.cluster.position_feature_ids[2],
            right.cluster.position_feature_ids[3],
            next_word.cluster.position_feature_ids[4],
            hash_feature("shapes", self.tokens[index - 1].shape + self.tokens[index].shape),
        )
        batch.add_query(
            len(boundary.candidates),
            feature_ids,
            self._compute_window_features(index) + boundary.dense_features,
        )
        compute_association = self._vocabulary.compute_association
        for candidate in boundary.candidates:
            association_features = compute_association(
                previous_word, candidate.first_word
            ) + compute_association(candidate.last_word, next_word)
            batch.add_candidate(
                candidate.feature_ids, candidate.dense_features + association_features
            )
