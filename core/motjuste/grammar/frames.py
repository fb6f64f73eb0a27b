"""Give a substitute its construction, from the sense that lists it or from its own entry."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache, cached_property

from motjuste.grammar.arguments import (
    ATTRIBUTE,
    DATIVE,
    DIRECT_OBJECT,
    REQUIRED_WEIGHT,
    Argument,
    ArgumentLink,
    ArgumentRole,
    ConstructionMatch,
    Realisation,
    has_role,
)
from motjuste.grammar.complements import (
    ADJECTIVE_PREPOSITIONS,
    INFINITIVE_KIND_BY_PREPOSITION,
    can_take_complement,
)
from motjuste.grammar.lexemes import Lexeme
from motjuste.grammar.slot_rules import SlotRules
from motjuste.grammar.verb_classes import (
    CAUSATIVE_AND_PERCEPTION_VERBS,
    MIDDLE_VOICE_VERBS,
    OBLIGATORY_OBJECT_CONTROL_VERBS,
    OPTIONAL_OBJECT_VERBS,
    get_usage,
)
from motjuste.grammar.word_classes import COPULAS, OBJECT_PREDICATE_VERBS
from motjuste.lexicon.sense_dictionary import get_dictionary
from motjuste.lexicon.sense_format import (
    ComplementCategory,
    Construction,
    Sense,
    SenseComplement,
    SenseSubstitute,
)

# A substitute of these classes stays grammatical in a construction of another sense.
_CONSTRUCTION_TOLERANT_CLASSES = ("NOUN", "ADJ", "ADV")
_MIN_BARE_FREQUENCY = 2
_INTRANSITIVE_COPULAS = ("sembler", "paraître", "apparaître")
_COST_TOLERANCE = 0.3
_NOMINAL_CATEGORIES = {ComplementCategory.NOUN_PHRASE, ComplementCategory.LOCATIVE}
_KIND_BY_CATEGORY = {
    ComplementCategory.CLAUSE: "que",
    ComplementCategory.ATTRIBUTE: "object attribute",
}
_BARE_INFINITIVE: ArgumentRole = ComplementCategory.INFINITIVE, ""
# From this weight, a verb must govern the argument even if the target's entry does not list it.
_MIN_WEIGHT_BY_CLAUSAL_ROLE: dict[ArgumentRole, float] = {
    _BARE_INFINITIVE: REQUIRED_WEIGHT,
    (ComplementCategory.INFINITIVE, "à"): 0.2,
    (ComplementCategory.INFINITIVE, "de"): REQUIRED_WEIGHT,
    (ComplementCategory.CLAUSE, ""): REQUIRED_WEIGHT,
    ATTRIBUTE: REQUIRED_WEIGHT,
}


class FrameResolver:
    """Set `Lexeme.links` for one target. Each `resolve` method returns None if that fails."""

    def __init__(self, rules: SlotRules, senses: Sequence[Sense], pos: str) -> None:
        self._rules, self._senses, self._pos = rules, senses, pos
        self._match_construction = cache(rules.match_construction)
        self._get_constructions = cache(self._list_constructions)

    def match_sense(self, sense: Sense) -> ConstructionMatch:
        """Return the match of the construction of `sense` that best explains the sentence."""
        return min(map(self._match_construction, sense.constructions), key=lambda match: match.cost)

    def select_senses(self, indexes: Iterable[int]) -> list[int]:
        """Return those of `indexes` that explain the sentence about as well as any sense does."""
        costs = {index: self.match_sense(self._senses[index]).cost for index in indexes}
        max_cost = (self._best_match.cost if self._best_match else 0) + _COST_TOLERANCE
        return sorted((i for i in costs if costs[i] <= max_cost), key=costs.__getitem__)

    @cached_property
    def _best_match(self) -> ConstructionMatch | None:
        return min(map(self.match_sense, self._senses), key=lambda match: match.cost, default=None)

    @cached_property
    def is_parse_doubtful(self) -> bool:
        """Whether the target itself fits the sentence in none of its senses."""
        return not any(self.match_sense(sense).is_exact for sense in self._senses)

    def resolve_listed(
        self, lexeme: Lexeme, sense: Sense, substitute: SenseSubstitute
    ) -> Lexeme | None:
        """Resolve a `substitute` that `sense` lists."""
        first_match, best_match = (
            self._match_construction(sense.constructions[0]),
            self.match_sense(sense),
        )
        is_verb = self._pos == "VERB"
        if (
            is_verb
            and _is_bare_infinitive_omitted(best_match)
            and any(c.preposition for c in substitute.complements)
        ):
            return None  # "Il ne peut plus" does not give "il n'arrive plus".
        if self._has_unbound_complement(best_match):
            return self._resolve_from_entry(lexeme, self._best_match, can_relink=not is_verb)
        lacks_first_complement = is_verb and first_match.bindings[:1] == (None,)
        if first_match is best_match and first_match.is_exact and not lacks_first_complement:
            construction = self._correct_listed_construction(lexeme, substitute, first_match)
            return (
                None
                if construction is None
                else self._attach_links(lexeme, first_match, construction)
            )
        is_parallel = substitute.complements == first_match.construction.complements
        if best_match.is_exact:
            # "De" and "à" alternate freely before an infinitive; before a noun they carry meaning.
            categories = {complement.category for complement in best_match.construction.complements}
            can_relink = ComplementCategory.INFINITIVE in categories or self._pos == "ADJ"
            if resolved := self._resolve_from_entry(lexeme, best_match, can_relink):
                return resolved
            if _lacks_object(lexeme, substitute, best_match) or not self._can_inherit(
                lexeme, best_match
            ):
                return None
            if is_verb and _list_roles(best_match)[:1] == _list_roles(first_match)[:1]:
                # "Remercier Paul pour" gives "rendre grâce à Paul pour".
                complements = (
                    *substitute.complements[:1],
                    *best_match.construction.complements[1:],
                )
                return self._attach_links(lexeme, best_match, Construction(complements=complements))
        elif is_verb and (
            best_match.marker_conflict >= 1 or self._has_pronominal_mismatch(best_match)
        ):
            return None
        elif not (
            is_parallel and (self.is_parse_doubtful or self._pos in _CONSTRUCTION_TOLERANT_CLASSES)
        ):
            return self._resolve_from_entry(lexeme, self._best_match) if is_verb else None
        elif is_verb and self._has_unsupported_object(lexeme, best_match):
            return None
        elif is_verb and _is_prepositional_complement_omitted(best_match):
            # "Il refuse de participer" does not give "il refuse de se joindre".
            return self._resolve_from_entry(lexeme, None)
        return self._attach_links(lexeme, best_match, best_match.construction)

    def _has_unbound_complement(self, match: ConstructionMatch) -> bool:
        """Return whether `match` leaves unbound a complement that the best match binds."""
        if self._pos == "ADJ":
            governed = _get_governed_arguments(self._best_match)
            return any(argument.weight and argument in governed for argument in match.unbound)
        if self._pos != "VERB" or not match.is_exact or self._best_match is None:
            return False
        return any(
            argument in match.unbound and _is_selected(complement, argument, index)
            for index, (complement, argument) in enumerate(_list_bound(self._best_match))
        )

    def _can_inherit(self, lexeme: Lexeme, match: ConstructionMatch) -> bool:
        """Return whether `lexeme` can take a construction that its own entry does not list."""
        bound = [complement for complement, _ in _list_bound(match)]
        if self._pos == "ADJ":  # "voisin de" does not give "adjacent de"
            prepositions = {
                c.preposition for c in bound if c.category == ComplementCategory.NOUN_PHRASE
            }
            return prepositions & {"à", "de"} <= {ADJECTIVE_PREPOSITIONS.get(lexeme.citation)}
        if self._pos != "VERB":  # these entries seldom list all their constructions
            return True
        # "Convaincre quelqu'un que" does not give "rallier quelqu'un que".
        clausal_roles = (c[:2] for c in bound[1:] if c[:2] in _MIN_WEIGHT_BY_CLAUSAL_ROLE)
        if not all(self._can_govern(lexeme, role) for role in clausal_roles):
            return False
        # "Élu maire" does not give "choisi maire".
        needs_entry = not bound or any(
            complement.category == ComplementCategory.ATTRIBUTE or complement.preposition == "par"
            for complement in bound
        )
        return not (needs_entry and self._get_constructions(lexeme)) and self._rules.is_suitable(
            lexeme
        )

    def _has_unsupported_object(self, lexeme: Lexeme, match: ConstructionMatch) -> bool:
        """Return whether `match` leaves a direct object unbound, and `lexeme` is intransitive."""
        has_object = any(
            argument.roles == (DIRECT_OBJECT,) and argument.weight >= REQUIRED_WEIGHT
            for argument in match.unbound
        )
        return has_object and self._is_intransitive(lexeme)

    def _is_intransitive(self, lexeme: Lexeme) -> bool:
        """Return whether the verb has an entry, and no direct object in it."""
        constructions = self._get_constructions(lexeme)
        return bool(constructions) and not has_role(constructions, DIRECT_OBJECT)

    def _correct_listed_construction(
        self, lexeme: Lexeme, substitute: SenseSubstitute, match: ConstructionMatch
    ) -> Construction | None:
        """Return the listed construction as the entry of `lexeme` corrects it, or None."""
        complements = list(substitute.complements)
        if self._pos == "ADJ" and lexeme.is_comparative_phrase and complements:
            # "Supérieur à la moyenne" gives "plus élevé que la moyenne".
            complements[0] = complements[0]._replace(preposition="")
        if self._pos == "VERB" and any(match.bindings[:1]):
            old_complement = match.construction.complements[0]
            if not (
                first := self._correct_first_complement(lexeme, complements[0], old_complement)
            ):
                return None
            complements[0] = first
        if self._pos == "VERB" and len(complements) == 2 and (argument := match.bindings[1]):
            if not (second := self._correct_second_complement(lexeme, complements[1], argument)):
                return None
            complements[1] = second
        return Construction(complements=tuple(complements))

    def _correct_first_complement(
        self, lexeme: Lexeme, listed: SenseComplement, old_complement: SenseComplement
    ) -> SenseComplement | None:
        """Return `listed` with the preposition that `lexeme` takes, or None if it takes none.

        Under `se ~ (sur N)`, a bare "trancher" or "ressortir" may mean no complement, and not a
        direct object.
        """
        if listed[:2] != DIRECT_OBJECT:
            return listed
        if not old_complement.preposition:
            is_transitive = (
                get_usage().get_valency(lexeme.head).transitive or lexeme.head in COPULAS
            )
            return listed if is_transitive or not self._is_intransitive(lexeme) else None
        constructions = self._get_constructions(lexeme)
        # "Approcher de la côte" does not give "venir de la côte".
        if old_complement.is_optional and not can_take_complement(lexeme.head, "destination"):
            if any(
                old_complement[:2] == c[:2] for each in constructions for c in each.complements[:1]
            ):
                return old_complement
            if lexeme.head in OPTIONAL_OBJECT_VERBS:
                return None
        return None if self._is_intransitive(lexeme) else listed

    def _correct_second_complement(
        self, lexeme: Lexeme, inherited: SenseComplement, argument: Argument
    ) -> SenseComplement | None:
        """Return `inherited` with the preposition that `lexeme` takes, or None if it takes none.

        Under `~ à N de INF`, "laisser" inherits a "de"; under `~ N à N`, "exiger" inherits an "à".
        """
        is_infinitive = inherited.category == ComplementCategory.INFINITIVE
        if is_infinitive and lexeme.citation in CAUSATIVE_AND_PERCEPTION_VERBS:
            return SenseComplement(ComplementCategory.INFINITIVE)
        is_dative = inherited[:2] == DATIVE
        if not is_infinitive and (not is_dative or can_take_complement(lexeme.head, "dative")):
            return inherited
        constructions = self._get_constructions(lexeme)
        later_complements = [
            complement
            for construction in constructions
            for complement in construction.complements[1:]
        ]
        options = [
            complement
            for complement in later_complements
            if complement.category == inherited.category
        ]
        if not constructions or any(complement[:2] == inherited[:2] for complement in options):
            return inherited
        if is_infinitive and options:
            return options[0]
        if is_infinitive:
            return inherited if self._can_govern(lexeme, inherited[:2]) else None
        # A phrase in "à" may be a locative, but "lui" is not.
        is_locative = argument.realisation != Realisation.CLITIC and any(
            complement.category == ComplementCategory.LOCATIVE for complement in later_complements
        )
        return inherited if is_locative else None

    def _has_pronominal_mismatch(self, match: ConstructionMatch) -> bool:
        """Return whether `match` and the best match disagree on whether the verb is pronominal."""
        markers = (self._best_match or match).construction.markers
        return ("se" in markers) != ("se" in match.construction.markers)

    def resolve_unlisted(self, lexeme: Lexeme, can_relink: bool = False) -> Lexeme | None:
        """Resolve a word that no sense of the target lists."""
        return self._resolve_from_entry(lexeme, self._best_match, can_relink)

    def has_conflicting_entry(self, lexeme: Lexeme) -> bool:
        """Return whether `lexeme` has an entry, and no construction of it fits the sentence."""
        has_entry = bool(self._get_constructions(lexeme))
        if (
            lexeme.is_pronominal
            and self._best_match
            and "se" in self._best_match.construction.markers
        ):
            # "S'arrêter à la gare" does not give "se desservir à la gare".
            has_entry |= (
                bool(self._get_constructions(lexeme._replace(is_pronominal=False)))
                and lexeme.head not in MIDDLE_VOICE_VERBS
            )
        return has_entry and not self.resolve_unlisted(lexeme)

    def _list_constructions(self, lexeme: Lexeme) -> list[Construction]:
        """Return the constructions in the entry of `lexeme`, the commonest first."""
        lemma = lexeme.citation if self._pos == "VERB" or lexeme.pos != "VERB" else ""
        frequencies = get_dictionary().get_constructions(lemma, self._pos)
        return [
            construction
            for construction, frequency in frequencies.items()
            if ("se" in construction.markers) == lexeme.is_pronominal
            # Ignore a rare intransitive use: "la sauce prend" is valid, but "il prend" does not
            # mean "il boit".
            and (
                frequency >= _MIN_BARE_FREQUENCY
                or bool(construction.complements)
                or self._pos != "VERB"
            )
        ]

    def _resolve_from_entry(
        self, lexeme: Lexeme, target_match: ConstructionMatch | None, can_relink: bool = False
    ) -> Lexeme | None:
        resolved = (
            self._attach_links(lexeme, match, construction)
            for match, construction in self._list_options(lexeme, target_match, can_relink)
        )
        return next(filter(None, resolved), None)

    def _list_options(
        self, lexeme: Lexeme, target_match: ConstructionMatch | None, can_relink: bool
    ) -> Iterator[tuple[ConstructionMatch, Construction]]:
        """Yield constructions of `lexeme` that fit as they are, then with other prepositions."""
        target_markers = target_match.construction.markers if target_match else frozenset()
        is_personal = target_match and target_match.is_exact and "il" not in target_markers
        # "Il me semble un fou" does not give "il me tend un fou".
        is_copula = self._rules.token.lemma in _INTRANSITIVE_COPULAS and lexeme.head not in COPULAS
        governed = _get_governed_arguments(target_match)
        constructions = self._get_constructions(lexeme)
        for construction in constructions:
            if "il" in target_markers - construction.markers or (
                is_personal and "il" in construction.markers
            ):
                continue
            markers = construction.markers - {"se"} | target_markers & {"se"}
            match = self._match_construction(construction._replace(markers=markers))
            if (
                match.is_exact
                and governed.isdisjoint(match.unbound)
                and not _is_false_locative(lexeme, match, target_match)
                and not (is_copula and DIRECT_OBJECT in _list_roles(match))
            ):
                yield match, match.construction
        if not can_relink or target_match is None or not target_match.is_exact:
            return
        bound = _list_bound(target_match)
        reduced_match = replace(
            target_match,
            construction=target_match.construction._replace(
                complements=tuple(complement for complement, _ in bound)
            ),
            bindings=tuple(argument for _, argument in bound),
        )
        categories = [complement.category for complement, _ in bound]
        for construction in constructions:
            leading_complements = construction.complements[: len(bound)]
            is_complete = all(
                complement.is_optional for complement in construction.complements[len(bound) :]
            )
            # "Entrer dans le village" gives "gagner le village".
            leading_roles = [complement[:2] for complement in leading_complements]
            is_goal = categories == [ComplementCategory.LOCATIVE] and leading_roles == [
                DIRECT_OBJECT
            ]
            if is_complete and (
                is_goal or [complement.category for complement in leading_complements] == categories
            ):
                yield reduced_match, construction._replace(complements=leading_complements)

    def _attach_links(
        self, lexeme: Lexeme, match: ConstructionMatch, construction: Construction
    ) -> Lexeme | None:
        """Pair each bound argument with the complement that `construction` has at its index."""
        rows = zip(
            match.bindings, match.construction.complements, construction.complements, strict=True
        )
        links = tuple(ArgumentLink(argument, old, new) for argument, old, new in rows if argument)
        for _, old, new in links:
            categories = {old.category, new.category}
            if len(categories) > 1 and categories != _NOMINAL_CATEGORIES:
                return None
        if self._pos == "VERB" and not self._accepts_arguments(lexeme, match, links):
            return None
        return self._rules.apply_links(lexeme._replace(links=links), match)

    def _accepts_arguments(
        self, lexeme: Lexeme, match: ConstructionMatch, links: tuple[ArgumentLink, ...]
    ) -> bool:
        """Check a verb against its own entry, where a list of substitutes is unreliable.

        Few verbs take a bare infinitive ("venir le voir", but not "arriver le voir") or a clause
        that `match` leaves unbound, and some cannot stand without a complement.
        """
        roles = [
            argument.roles[0]
            for argument in match.unbound
            if argument.weight >= _MIN_WEIGHT_BY_CLAUSAL_ROLE.get(argument.roles[0], math.inf)
        ]
        if (
            roles
            and not links
            and not lexeme.is_pronominal
            and lexeme.citation in OBLIGATORY_OBJECT_CONTROL_VERBS
        ):
            return False
        if sum(link.new_complement[:2] == DATIVE for link in links) > 1:
            return False  # "ce à quoi il lui ressemble"
        if len(links) == 1 and links[0].new_complement[:2] == _BARE_INFINITIVE:
            roles.append(_BARE_INFINITIVE)
        if not all(self._can_govern(lexeme, role) for role in roles):
            return False
        # "Il la sent lasse" does not give "il la perçoit lasse".
        has_object = any(link.old_complement[:2] == DIRECT_OBJECT for link in links)
        if (
            has_object
            and self._has_object_predicate(match)
            and not self._can_govern(lexeme, ATTRIBUTE)
        ):
            return False
        is_bare = not links and not any(argument.weight for argument in match.unbound)
        return not (is_bare and self._requires_complement(lexeme))

    def _has_object_predicate(self, match: ConstructionMatch) -> bool:
        """Return whether `match` leaves unbound an adjective that the target selects."""
        return can_take_complement(self._rules.token.lemma, "object attribute") and any(
            argument.roles == (ATTRIBUTE,) and argument.weight >= REQUIRED_WEIGHT / 2
            for argument in match.unbound
        )

    def _can_govern(self, lexeme: Lexeme, role: ArgumentRole) -> bool:
        """Return whether the tables or the entry of a verb give it a clause or an infinitive."""
        category, preposition = role
        kind = _KIND_BY_CATEGORY.get(category) or INFINITIVE_KIND_BY_PREPOSITION.get(
            preposition, "infinitive"
        )
        constructions = self._get_constructions(lexeme)
        if lexeme.words_after and not constructions and role != _BARE_INFINITIVE:
            return True
        is_in_table = can_take_complement(lexeme.head, kind, lexeme.is_pronominal)
        return is_in_table or has_role(constructions, role)

    def _requires_complement(self, lexeme: Lexeme) -> bool:
        """Return whether each construction of a verb has an obligatory complement: "se mettre".

        A simple verb can omit a direct object ("il boit"), but "mettre au monde" cannot.
        """
        constructions = [c for c in self._get_constructions(lexeme) if "il" not in c.markers]
        return bool(constructions) and all(
            any(
                not complement.is_optional
                and (
                    complement.preposition
                    or complement.category == ComplementCategory.LOCATIVE
                    or (lexeme.words_after and complement[:2] == DIRECT_OBJECT)
                )
                for complement in construction.complements[:1]
            )
            for construction in constructions
        )


def _list_roles(match: ConstructionMatch) -> list[ArgumentRole]:
    return [complement[:2] for complement in match.construction.complements]


def _is_prepositional_complement_omitted(match: ConstructionMatch) -> bool:
    has_argument = any(match.bindings) or match.unbound_weight > 0
    return not has_argument and any(c.preposition for c in match.construction.complements[:1])


def _is_bare_infinitive_omitted(match: ConstructionMatch) -> bool:
    complements = match.construction.complements
    return match.bindings == (None,) and complements[0] == SenseComplement(
        ComplementCategory.INFINITIVE
    )


def _lacks_object(lexeme: Lexeme, substitute: SenseSubstitute, match: ConstructionMatch) -> bool:
    """Return whether a phrase is listed with an object that `match` lacks: "trouver étrange"."""
    is_transitive = any(c[:2] == DIRECT_OBJECT for c in substitute.complements[:1])
    is_verb_phrase = lexeme.pos == "VERB" and bool(lexeme.words_after)
    return (
        is_verb_phrase
        and is_transitive
        and not any(match.bindings)
        and lexeme.head in OBJECT_PREDICATE_VERBS
    )


def _is_false_locative(
    lexeme: Lexeme, match: ConstructionMatch, target_match: ConstructionMatch | None
) -> bool:
    """Return whether `match` reads the target's complement in "de" as a source of motion.

    "Il a l'air d'un fou" does not give "il paraît d'un fou".
    """
    if target_match is None or any(
        can_take_complement(lexeme.head, kind, lexeme.is_pronominal)
        for kind in ("origin", "destination")
    ):
        return False
    genitives = {argument for c, argument in _list_bound(target_match) if c.preposition == "de"}
    return any(
        complement.category == ComplementCategory.LOCATIVE and argument in genitives
        for complement, argument in _list_bound(match)
    )


def _get_governed_arguments(match: ConstructionMatch | None) -> set[Argument]:
    """Return the arguments that are complements of the target, and not adjuncts."""
    if match is None:
        return set()
    return {
        argument
        for complement, argument in _list_bound(match)
        if argument.weight >= REQUIRED_WEIGHT / 2 or not complement.is_optional
    }


def _is_selected(complement: SenseComplement, argument: Argument, index: int) -> bool:
    """Return whether only some verbs can take `argument`, the bound complement at `index`.

    Any verb takes a locative, but not the phrases of "changé en statue" or "élu maire".
    """
    if complement.preposition and argument.weight >= REQUIRED_WEIGHT / 2:
        return True
    is_clausal = complement.category == ComplementCategory.INFINITIVE and argument.weight > 0
    return index > 0 and (is_clausal or complement.category == ComplementCategory.ATTRIBUTE)


def _list_bound(match: ConstructionMatch) -> list[tuple[SenseComplement, Argument]]:
    """Return the complements of `match` that have an argument, each with its argument."""
    pairs = zip(match.construction.complements, match.bindings, strict=True)
    return [(complement, argument) for complement, argument in pairs if argument]
