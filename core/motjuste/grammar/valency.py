"""Check that a verb accepts the target's complements, and whether it needs "se" to do so."""

from motjuste.grammar.complements import INFINITIVE_KIND_BY_PREPOSITION, can_take_complement
from motjuste.grammar.lexemes import PREPOSITIONS, Lexeme
from motjuste.grammar.verb_classes import (
    DATIVE_REFLEXIVE_VERBS,
    ETRE_AUXILIARY_VERBS,
    MIDDLE_VOICE_VERBS,
    OBLIGATORY_OBJECT_CONTROL_VERBS,
    OPTIONAL_OBJECT_VERBS,
    RARELY_TRANSITIVE_VERBS,
    get_usage,
)
from motjuste.grammar.verb_group import VerbGroup
from motjuste.grammar.word_classes import COPULAS

_INTERCHANGEABLE_COMPLEMENT_KINDS = (
    {"object", "à", "de"},
    set(INFINITIVE_KIND_BY_PREPOSITION.values()),
)


def _is_causative(verb: Lexeme) -> bool:
    return verb.head in ("faire", "laisser") and verb.has_infinitive


def is_complement_allowed(verb: Lexeme, complement_kind: str) -> bool:
    """Return whether `verb`, which may be a phrase, accepts a complement of `complement_kind`."""
    if verb.words_after:
        last_word = verb.words_after[-1]
        if complement_kind == "object":
            has_free_object_slot = (
                not verb.has_own_object or _is_causative(verb) or verb.head == "rendre"
            )
            is_transitive = get_usage().get_valency(verb.head).transitive and not verb.is_pronominal
            return (has_free_object_slot and is_transitive) or last_word in PREPOSITIONS
        # No table lists the complements of a phrase, but few phrases take these.
        if complement_kind in ("infinitive", "attribute", "speech", "impersonal", "existence"):
            return False
        if verb.governed_preposition and complement_kind.split()[0] in ("à", "de"):
            return complement_kind.split()[0] == verb.governed_preposition
        return last_word not in PREPOSITIONS or complement_kind.split()[0] == last_word
    if complement_kind == "object" and not verb.is_pronominal:
        return (
            get_usage().get_valency(verb.head).transitive
            and verb.head not in RARELY_TRANSITIVE_VERBS
        )
    # "S'en aller" is built as "aller" is.
    return can_take_complement(
        verb.head, complement_kind, verb.is_pronominal and not verb.words_before
    )


def _are_complements_allowed(verb: Lexeme, complement_kinds: frozenset[str]) -> bool:
    if verb.head == "falloir" and "impersonal" not in complement_kinds:
        return False
    if verb.head in OBLIGATORY_OBJECT_CONTROL_VERBS and not complement_kinds.isdisjoint(
        ("à infinitive", "de infinitive")
    ):
        if verb.is_pronominal == ("object" in complement_kinds):
            return False
        verb = verb._replace(is_pronominal=False)
    return all(is_complement_allowed(verb, complement_kind) for complement_kind in complement_kinds)


def is_valency_compatible(group: VerbGroup, verb: Lexeme) -> bool:
    """Return whether `verb` accepts the voice and all the complements of `group`."""
    if group.is_same_verb(verb):
        return True
    valency, non_pronominal_verb = (
        get_usage().get_valency(verb.head),
        verb._replace(is_pronominal=False),
    )
    if group.is_passive:
        if is_complement_allowed(non_pronominal_verb, "object"):
            return _are_complements_allowed(
                non_pronominal_verb, group.complement_kinds - {"dative"} | {"object"}
            )
        # "Un homme tué" gives "mort" or "évanoui", but "il a été mort" is ungrammatical.
        if group.auxiliary_index is None:
            return verb.head in ETRE_AUXILIARY_VERBS or valency.is_only_pronominal
        return verb.head in ETRE_AUXILIARY_VERBS and group.host_index == group.auxiliary_index
    # In "il se lave les mains" the pronoun is a complement like any other.
    is_reflexive = (
        verb.is_pronominal
        and group.reflexive_index is not None
        and not group.is_inherently_pronominal
    )
    if (
        is_reflexive
        and not valency.is_only_pronominal
        and _are_complements_allowed(non_pronominal_verb, group.complement_kinds)
    ):
        return True
    if not _are_complements_allowed(verb, group.complement_kinds):
        return False
    needs_object = is_complement_allowed(verb, "object") and (
        bool(verb.words_after) or verb.head not in OPTIONAL_OBJECT_VERBS
    )
    if group.complement_kinds == {"dative"}:  # "il lui parle", but not "il lui dit"
        return not needs_object or can_take_complement(verb.head, "à") or not group.is_intransitive
    has_no_complement = (
        group.is_intransitive and not group.complement_kinds and not verb.is_pronominal
    )
    return not (has_no_complement and needs_object)


def adapt_pronominal_form(group: VerbGroup, verb: Lexeme) -> Lexeme:
    """Return `verb`, made pronominal if the construction of `group` requires "se"."""
    if verb.is_pronominal or verb.pos != "VERB":
        return verb
    return verb._replace(is_pronominal=True) if _is_reflexive_required(group, verb) else verb


def _is_reflexive_required(group: VerbGroup, verb: Lexeme) -> bool:
    has_reflexive = group.reflexive_index is not None
    if get_usage().get_valency(verb.head).is_only_pronominal:
        return True
    if group.is_passive or group.is_same_verb(verb):
        return has_reflexive
    # "Il pense à" gives "il s'intéresse à", and "il se met à" gives "il commence à".
    kinds = group.complement_kinds - {"dative"}
    can_alternate = (
        group.is_inherently_pronominal
        if has_reflexive
        else group.complement_kinds.isdisjoint(("object", "dative"))
    )
    if kinds and not verb.words_after and can_alternate:
        fits_bare = _are_complements_allowed(verb, kinds)
        fits_pronominal = _are_complements_allowed(verb._replace(is_pronominal=True), kinds)
        if fits_bare or fits_pronominal:
            # "S'écria-t-elle" gives "dit-elle", and "se demanda-t-elle" gives "se dit-elle".
            keeps_reflexive = has_reflexive and not (
                kinds == {"speech"} and group.valency.is_only_pronominal
            )
            return fits_pronominal and (keeps_reflexive or not fits_bare)
        # With another preposition: "il se souvient de" gives "il se rappelle" and "il oublie".
        related_kinds = next(
            (
                kind_set
                for kind_set in _INTERCHANGEABLE_COMPLEMENT_KINDS
                if has_reflexive and kinds <= kind_set
            ),
            (),
        )
        if any(can_take_complement(verb.head, kind, is_pronominal=True) for kind in related_kinds):
            return True
        if verb.head not in MIDDLE_VOICE_VERBS and any(
            is_complement_allowed(verb, kind) for kind in related_kinds
        ):
            return False
    if has_reflexive:
        return _is_reflexive_retained(group, verb)
    if not group.is_intransitive or group.complement_kinds or group.is_under_causative:
        return False
    if verb.words_after:  # "il part" gives "il se met en route"
        return verb.head in ("mettre", "remettre") and verb.words_after[0] in ("en", "à")
    return verb.head in MIDDLE_VOICE_VERBS and verb.head not in OPTIONAL_OBJECT_VERBS


def _is_reflexive_retained(group: VerbGroup, verb: Lexeme) -> bool:
    valency = get_usage().get_valency(verb.head)
    if verb.words_after or verb.words_before:
        return is_complement_allowed(verb, "object") and verb.head not in COPULAS
    if group.is_inherently_pronominal:  # "il se promène" gives "il marche", but "il se balade"
        needs_object = valency.transitive and verb.head not in OPTIONAL_OBJECT_VERBS
        return verb.head in MIDDLE_VOICE_VERBS or (valency.pronominal and needs_object)
    # "Ils se parlent" gives "ils se sourient" and "ils se regardent", but "ils discutent".
    if group.lemma in DATIVE_REFLEXIVE_VERBS and verb.head in OPTIONAL_OBJECT_VERBS:
        return False
    if verb.head in RARELY_TRANSITIVE_VERBS:
        return verb.head in DATIVE_REFLEXIVE_VERBS
    return valency.transitive or verb.head in DATIVE_REFLEXIVE_VERBS
