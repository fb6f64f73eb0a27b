"""Find the arguments of a verb: phrases after it, clitic pronouns and relative pronouns.

The tables are model-labelled.
"""

from collections.abc import Iterator

from motjuste.grammar import clauses
from motjuste.grammar.arguments import (
    ATTRIBUTE,
    DATIVE,
    DIRECT_OBJECT,
    LOCATIVE,
    REQUIRED_WEIGHT,
    Argument,
    ArgumentRole,
    Realisation,
    get_phrase_roles,
)
from motjuste.grammar.complement_phrases import (
    find_following_noun_phrase,
    has_following_infinitive,
    has_following_object,
    is_adjunct,
    is_after_object_pronoun,
    is_agreeing_pronominal,
)
from motjuste.grammar.complements import INFINITIVE_KIND_BY_PREPOSITION, can_take_complement
from motjuste.grammar.genders import is_person_noun
from motjuste.grammar.noun_phrases import NounPhraseFinder
from motjuste.grammar.sentence import TargetSentence
from motjuste.grammar.verb_classes import (
    CAUSATIVE_AND_PERCEPTION_VERBS,
    ETRE_AUXILIARY_VERBS,
    OBJECT_CONTROL_VERBS,
    OBLIGATORY_OBJECT_CONTROL_VERBS,
    OPTIONAL_OBJECT_VERBS,
    RARELY_TRANSITIVE_VERBS,
)
from motjuste.grammar.verb_group import VerbGroup
from motjuste.grammar.word_classes import (
    ADVERBIAL_ADJECTIVES,
    COPULAS,
    DIRECT_PRONOUNS,
    FIRST_AND_SECOND_PERSON_OBJECTS,
    FLOATING_QUANTIFIERS,
    PERSONAL_STATE_ADJECTIVES,
    RELATIVE_PRONOUNS,
    TIME_NOUNS,
)
from motjuste.lexicon.forms import Morph, Tense
from motjuste.lexicon.sense_format import ComplementCategory
from motjuste.text.words import parse_word_set

_GENITIVE: ArgumentRole = ComplementCategory.NOUN_PHRASE, "de"
_CLAUSE: ArgumentRole = ComplementCategory.CLAUSE, ""
_QUOTATION: ArgumentRole = ComplementCategory.QUOTATION, ""
_LIKELY_WEIGHT, _POSSIBLE_WEIGHT, _UNLIKELY_WEIGHT = 0.6, 0.2, 0.0
_LOCATIVE_VERBS = OPTIONAL_OBJECT_VERBS - RARELY_TRANSITIVE_VERBS | parse_word_set(
    "être aller venir arriver rester"
)
_SPEECH_OBJECT_VERBS = parse_word_set("ajouter annoncer déclarer demander dire répéter")
_OBJECT_AND_CLAUSE_VERBS = parse_word_set("avertir aviser convaincre informer persuader prévenir")
_MAX_DISTANCE = 14
_LOCATIVE_ADVERBS = parse_word_set(
    """ici là là-bas là-haut dehors dedans loin près autour partout ailleurs dessus dessous devant
    derrière au-dessus au-dessous au-delà auprès hors"""
)
# These belong to the noun phrase after them, so a preposition would have to precede them.
_NOUN_PHRASE_ADVERBS = parse_word_set("environ presque près quasiment quelque")
# "De façon à" and "jusqu'à" introduce adjuncts.
_COMPOUND_PREPOSITION_WORDS = parse_word_set("façon manière jusque quitte grâce quant")
_CONJUNCTION_ADVERBS = parse_word_set("avant après alors ainsi aussitôt sitôt bien tandis parce")
_INTERROGATIVES = parse_word_set("comment pourquoi combien quel quelle quels quelles où")
_CONTRACTED_RELATIVES = dict.fromkeys(
    parse_word_set("auquel auxquels auxquelles"), "à"
) | dict.fromkeys(parse_word_set("duquel desquels desquelles"), "de")
_STRESSED_RELATIVES = parse_word_set("qui quoi lequel laquelle lesquels lesquelles")


def read_verb_arguments(
    sentence: TargetSentence, group: VerbGroup, noun_phrases: NounPhraseFinder
) -> tuple[Argument, ...]:
    """Return the arguments of `group`, those whose role is least ambiguous first."""
    if group.is_speech_tag():
        arguments = [Argument(group.verb_index, (_QUOTATION,), REQUIRED_WEIGHT, Realisation.FIXED)]
    else:
        arguments = [
            *_read_bare_phrases(sentence, group),
            *_read_prepositional_phrases(sentence, group),
        ]
        has_object = any(DIRECT_OBJECT in argument.roles for argument in arguments)
        # The "que" of a cleft sentence is no relative object.
        cleft_arguments = list(_read_cleft_phrase(sentence, group))
        arguments += cleft_arguments
        has_object |= bool(cleft_arguments)
        arguments += _read_fronted_arguments(sentence, group, noun_phrases, has_object)
    has_complement = any(argument.weight >= REQUIRED_WEIGHT for argument in arguments)
    arguments += _read_clitics(group, has_complement)
    return tuple(sorted(arguments, key=lambda argument: argument.roles == (DIRECT_OBJECT, DATIVE)))


def _read_bare_phrases(sentence: TargetSentence, group: VerbGroup) -> Iterator[Argument]:
    """Yield the arguments that follow the verb without a preposition."""
    after, word = group.complement_start, sentence.words[group.complement_start]
    if has_following_infinitive(sentence, group.verb_index):
        negations = (i for i in range(group.verb_index, after) if sentence.words[i] == "ne")
        yield Argument(
            next(negations, after), ((ComplementCategory.INFINITIVE, ""),), REQUIRED_WEIGHT
        )
        return
    is_restrictive = group.is_negated and after == group.verb_index + 1 + len(group.enclitics)
    has_later_verb = any(map(sentence.is_finite, range(after, sentence.length)))
    if word == "que" and has_later_verb and sentence.pos[after] == "SCONJ" and not group.is_passive:
        is_compared = sentence.words[after - 1] in ("plus", "moins", "mieux", "autant", "tant")
        # "Il dort avant que", but "il dit alors que".
        is_conjunction = sentence.words[
            after - 1
        ] in _CONJUNCTION_ADVERBS and not can_take_complement(group.lemma, "que")
        is_adjunct = is_restrictive or is_compared or is_conjunction
        weight = _POSSIBLE_WEIGHT if is_adjunct else REQUIRED_WEIGHT
        yield Argument(after, (_CLAUSE,), weight, Realisation.FIXED)
    elif (
        group.has_indirect_question
        or word == "si"
        or _INTERROGATIVES.intersection(sentence.words[group.verb_index + 1 : after + 1])
    ):
        yield Argument(after, (_CLAUSE, DIRECT_OBJECT), _POSSIBLE_WEIGHT, Realisation.FIXED)
    elif word == ":":
        weight = REQUIRED_WEIGHT if _introduces_speech(group) else _POSSIBLE_WEIGHT
        yield Argument(after, (_QUOTATION, DIRECT_OBJECT), weight, Realisation.FIXED)
    elif word == "que" and is_restrictive:
        yield Argument(after, (DIRECT_OBJECT,), _POSSIBLE_WEIGHT, Realisation.FIXED)
    elif _is_predicate_noun(sentence, group):
        yield Argument(after, (ATTRIBUTE,), REQUIRED_WEIGHT)
        return
    elif (
        sentence.is_adjective(after)
        and sentence.find_following_noun(after) is None
        and word not in FLOATING_QUANTIFIERS
    ):
        yield Argument(
            after,
            (ATTRIBUTE,),
            _POSSIBLE_WEIGHT if word in ADVERBIAL_ADJECTIVES else _LIKELY_WEIGHT,
        )
    if _LOCATIVE_ADVERBS.intersection(sentence.words[group.verb_index + 1 : after + 1]):
        yield Argument(group.verb_index + 1, (LOCATIVE,), _POSSIBLE_WEIGHT, Realisation.FIXED)
    if argument := _read_object(sentence, group):
        yield argument


def _is_predicate_noun(sentence: TargetSentence, group: VerbGroup) -> bool:
    """Return True for "il entra commis chez un notaire" and "on l'a nommé directeur"."""
    after = group.complement_start
    token = sentence.tokens[after]
    if token.pos not in ("NOUN", "VERB") or token.form in PERSONAL_STATE_ADJECTIVES:
        return False
    has_object = not DIRECT_PRONOUNS.isdisjoint(group.index_by_pronoun) and token.pos == "NOUN"
    is_intransitive = group.lemma in ETRE_AUXILIARY_VERBS - COPULAS
    return (
        (has_object or is_intransitive)
        and sentence.words[after - 1] != ","
        and is_person_noun(sentence.forms, token)
    )


def _read_object(sentence: TargetSentence, group: VerbGroup) -> Argument | None:
    after, word = group.complement_start, sentence.words[group.complement_start]
    is_copula = group.lemma in COPULAS and not group.lexeme.words_after
    if group.is_passive or (group.auxiliary_lemma == "être" and group.reflexive_index is None):
        is_attribute = sentence.pos[after] in ("NOUN", "DET") and word not in ("du", "des", "de")
        return Argument(after, (ATTRIBUTE,), _POSSIBLE_WEIGHT) if is_attribute else None
    if group.reflexive_index is not None and can_take_complement(group.lemma, "attribute", True):
        # "Il se fait le complice de Paul", but "il se fait un café".
        head = sentence.tokens[sentence.find_following_noun(after) or -1]
        is_copula |= word in DIRECT_PRONOUNS and is_person_noun(sentence.forms, head)
    roles = (DIRECT_OBJECT, ATTRIBUTE) if is_copula else (DIRECT_OBJECT,)
    weight = _POSSIBLE_WEIGHT if group.is_under_causative else REQUIRED_WEIGHT
    if group.has_postposed_subject:
        return Argument(after, roles, _POSSIBLE_WEIGHT, Realisation.FIXED)
    if (
        word in ("de", "du", "des")
        and not has_following_infinitive(sentence, after)
        and not _has_later_object(sentence, group)
    ):
        return _read_partitive_object(sentence, group, roles, weight)
    noun = find_following_noun_phrase(sentence, group.verb_index)
    if _has_inverted_subject(sentence, group):
        return None
    if has_following_object(sentence, group.verb_index):
        can_take_preposition = (
            noun is not None and sentence.words[after - 1] not in _NOUN_PHRASE_ADVERBS
        )
        return Argument(
            after, roles, weight, Realisation.PHRASE if can_take_preposition else Realisation.FIXED
        )
    if noun is not None and group.lemma == "être" and sentence.pos[after] == "NOUN":
        return Argument(after, roles, weight, Realisation.FIXED)  # "c'était jour de fête"
    if noun is not None:
        is_time = sentence.tokens[noun].lemma in TIME_NOUNS
        return Argument(
            after, roles, _UNLIKELY_WEIGHT if is_time else _POSSIBLE_WEIGHT, Realisation.FIXED
        )
    if is_after_object_pronoun(sentence, group.verb_index):
        return Argument(group.verb_index - 1, roles, _LIKELY_WEIGHT, Realisation.FIXED)
    return None


def _has_later_object(sentence: TargetSentence, group: VerbGroup) -> bool:
    """Return whether an object follows the first phrase: "il tire de sa poche un papier"."""
    if find_following_noun_phrase(sentence, group.verb_index) is not None:
        return False
    heads = (
        t for t in sentence.tokens[group.complement_start :] if t.pos in ("NOUN", "PROPN", "PRON")
    )
    return next(heads, sentence.tokens[-1]).relation != "obj" and has_following_object(
        sentence, group.verb_index
    )


def _read_partitive_object(
    sentence: TargetSentence,
    group: VerbGroup,
    roles: tuple[ArgumentRole, ...],
    object_weight: float,
) -> Argument | None:
    """Read a phrase in "de", "du" or "des", which may be an article or a preposition."""
    after = group.complement_start
    is_object = find_following_noun_phrase(sentence, group.verb_index) is not None
    # With "avoir", "il a passé du temps" is transitive.
    is_object |= (
        group.auxiliary_lemma == "avoir"
        and group.lemma in ETRE_AUXILIARY_VERBS
        and sentence.pos[after] == "DET"
    )
    if ATTRIBUTE not in roles and not DIRECT_PRONOUNS.isdisjoint(group.index_by_pronoun):
        return None  # "il la renvoie de la ferme"
    if is_agreeing_pronominal(sentence, group.verb_index):
        return None
    is_partitive = sentence.words[after] != "de" or sentence.words[after + 1] in ("la", "l'")
    is_quantified = sentence.pos[after - 1] == "ADV" and sentence.pos[after + 1] != "DET"
    if not (is_object or is_partitive or is_quantified) or is_adjunct(sentence, after):
        return None
    is_article = is_object or sentence.pos[after] == "DET"
    is_article &= not can_take_complement(group.lemma, "de", group.reflexive_index is not None)
    unlikely_roles = () if is_quantified else roles
    if is_article:
        unlikely_roles = (_GENITIVE,)
    weight = object_weight if is_object else _LIKELY_WEIGHT
    return Argument(after, (*roles, _GENITIVE), weight, unlikely_roles=unlikely_roles)


def _has_inverted_subject(sentence: TargetSentence, group: VerbGroup) -> bool:
    """Return True for "les fleurs que guettent les photographes" and "comment va Pierre"."""
    host_index = group.host_index
    if sentence.get_tense(host_index) == Tense.INFINITIVE:  # "là où devait finir Pierre"
        host_index = clauses.skip_clitics_backward(sentence, host_index)
    before = sentence.words[clauses.skip_clitics_backward(sentence, host_index)]
    is_finite = sentence.is_finite(host_index) and not sentence.has_inverted_subject(host_index)
    return is_finite and before in ("que", "dont", "où", "comment") and not group.is_imperative


def _read_prepositional_phrases(sentence: TargetSentence, group: VerbGroup) -> Iterator[Argument]:
    """Yield the prepositional phrases of the verb's clause, and an object's predicate."""
    after = group.complement_start
    if has_following_infinitive(sentence, group.verb_index):
        return
    for index in range(after, min(after + _MAX_DISTANCE, sentence.length)):
        word = sentence.words[index]
        if (
            sentence.is_finite(index)
            or word in clauses.CLAUSE_TERMINATORS
            or word in RELATIVE_PRONOUNS
        ):
            if word == ":" and index > after and _introduces_speech(group):
                yield Argument(
                    index, (_QUOTATION, DIRECT_OBJECT), REQUIRED_WEIGHT, Realisation.FIXED
                )
            elif word == "que" and index > after and sentence.pos[index] == "SCONJ":
                weight = (
                    REQUIRED_WEIGHT if group.lemma in _OBJECT_AND_CLAUSE_VERBS else _UNLIKELY_WEIGHT
                )
                yield Argument(index, (_CLAUSE,), weight, Realisation.FIXED)
            return
        if sentence.tokens[index].relation == "xcomp" and sentence.heads[index] == group.verb_index:
            is_after_noun = sentence.pos[index - 1] in ("NOUN", "PROPN")
            if index > after and sentence.is_adjective(index):
                yield Argument(index, (ATTRIBUTE,), _POSSIBLE_WEIGHT)
            elif sentence.get_tense(index) == Tense.INFINITIVE and is_after_noun:
                yield Argument(
                    index, ((ComplementCategory.INFINITIVE, ""),), _LIKELY_WEIGHT, Realisation.FIXED
                )
        if sentence.get_tense(index) in (Tense.INFINITIVE, Tense.PRESENT_PARTICIPLE):
            return
        roles = get_phrase_roles(sentence, index)
        if not roles or (index == after and _is_read_as_object(sentence, group)):
            continue
        # "Il sourit à peine", "il fut saisi d'un tremblement".
        if sentence.is_multiword_adverb_start(index) or (
            index == after and group.has_agent_with_de
        ):
            continue
        if sentence.words[index - 1] in _COMPOUND_PREPOSITION_WORDS and word == "à":
            continue
        if index == after and _is_predicate_phrase(sentence, group):
            roles = (ATTRIBUTE,) if word == "de" else (ATTRIBUTE, LOCATIVE)
            yield Argument(index, roles, _LIKELY_WEIGHT, Realisation.FIXED)
            continue
        if roles[0] == _GENITIVE and group.lemma in COPULAS - ETRE_AUXILIARY_VERBS:
            roles = (_GENITIVE,)  # "il est de Paris" does not give "il se trouve de Paris"
        is_infinitive = roles[0][0] == ComplementCategory.INFINITIVE
        is_toponym = word == "à" and sentence.pos[index + 1] == "PROPN"
        if is_toponym and group.lemma in _LOCATIVE_VERBS:
            yield Argument(index, roles, _POSSIBLE_WEIGHT, unlikely_roles=(DATIVE,))
        elif index == after and not is_adjunct(sentence, index):
            is_governed = is_infinitive and word in ("à", "de", "par")
            yield Argument(index, roles, REQUIRED_WEIGHT if is_governed else _LIKELY_WEIGHT)
        elif sentence.words[index - 1] == "," or sentence.pos[index - 1] in ("ADP", "CCONJ"):
            if sentence.heads[sentence.heads[index]] == group.verb_index:
                yield Argument(index, roles, _UNLIKELY_WEIGHT)
        elif sentence.heads[sentence.heads[index]] == group.verb_index:
            if not is_adjunct(sentence, index):
                is_addressee = DATIVE in roles and can_take_complement(group.lemma, "dative")
                is_addressee &= is_person_noun(
                    sentence.forms, sentence.tokens[sentence.heads[index]]
                )
                yield Argument(index, roles, _LIKELY_WEIGHT if is_addressee else _POSSIBLE_WEIGHT)
        elif index > after and (is_infinitive or roles[0][1] != "de"):
            yield Argument(index, roles, _UNLIKELY_WEIGHT)


def _introduces_speech(group: VerbGroup) -> bool:
    """Return whether the text after a colon is the verb's object: "il dit à Paul : …"."""
    has_no_other_complement = group.complement_kinds <= {"dative", "à"} and not group.is_passive
    is_pronominal = group.reflexive_index is not None and can_take_complement(
        group.lemma, "speech", True
    )
    return has_no_other_complement and not is_pronominal and group.lemma in _SPEECH_OBJECT_VERBS


def _is_predicate_phrase(sentence: TargetSentence, group: VerbGroup) -> bool:
    """Return True for "il est de grande taille" and "elle se sent en sécurité"."""
    after, is_pronominal = group.complement_start, group.reflexive_index is not None
    is_copula = can_take_complement(group.lemma, "attribute", is_pronominal)
    prepositions = ("en", "sans", "de") if group.lemma == "être" else ("en", "sans")
    is_bare = sentence.pos[after + 1] in ("NOUN", "ADJ", "ADV")
    is_bare &= not has_following_infinitive(sentence, after)
    return (
        is_copula
        and is_bare
        and sentence.words[after] in prepositions
        and not group.lexeme.words_after
    )


def _is_read_as_object(sentence: TargetSentence, group: VerbGroup) -> bool:
    argument = _read_object(sentence, group)
    return argument is not None and _GENITIVE in argument.roles


def _read_cleft_phrase(sentence: TargetSentence, group: VerbGroup) -> Iterator[Argument]:
    """Yield the complement that a cleft sentence extracts: "c'est de cela que je veux parler"."""
    finite_index = group.host_index
    if sentence.get_tense(finite_index) == Tense.INFINITIVE:
        finite_index = sentence.skip_adverbs_backward(
            clauses.skip_clitics_backward(sentence, finite_index) + 1
        )
        finite_index = clauses.find_clitic_host(sentence, max(finite_index, 0))
    opener = clauses.find_subordinator(sentence, finite_index)
    if sentence.words[opener] != "que" or has_following_infinitive(sentence, group.verb_index):
        return
    copula = next(filter(sentence.is_finite, range(opener, -1, -1)), None)
    if copula is None or sentence.tokens[copula].lemma != "être":
        return
    subject = clauses.find_pronoun_subject(sentence, copula)
    start = sentence.skip_adverbs_forward(copula)
    roles = get_phrase_roles(sentence, start)
    if subject is None or sentence.words[subject] != "ce" or not roles:
        return
    preposition, is_pronominal = roles[0][1], group.reflexive_index is not None
    if (
        preposition in ("à", "de", "sur")
        and can_take_complement(group.lemma, preposition, is_pronominal)
        and not is_adjunct(sentence, start)
    ):
        yield Argument(start, roles, _LIKELY_WEIGHT, Realisation.FIXED)


def _read_fronted_arguments(
    sentence: TargetSentence, group: VerbGroup, noun_phrases: NounPhraseFinder, has_object: bool
) -> Iterator[Argument]:
    """Yield the arguments that precede the clause: a passive's subject, or a relative pronoun."""
    if group.is_passive:
        if group.valency.transitive:
            yield Argument(group.verb_index, (DIRECT_OBJECT,), _LIKELY_WEIGHT, Realisation.FIXED)
        if group.auxiliary_index is None:
            return
    has_object = (
        has_object or group.is_passive or not DIRECT_PRONOUNS.isdisjoint(group.index_by_pronoun)
    )
    if group.morph.tense == Tense.INFINITIVE:
        if not has_object and _has_implicit_object(sentence, group):
            needs_object = not group.is_intransitive and group.reflexive_index is None
            weight = _LIKELY_WEIGHT if needs_object else _UNLIKELY_WEIGHT
            yield Argument(group.verb_index, (DIRECT_OBJECT,), weight, Realisation.FIXED)
        return
    opener = clauses.find_subordinator(sentence, group.host_index)
    word = sentence.words[opener]

    def build_relative(start: int, roles: tuple[ArgumentRole, ...], weight: float) -> Argument:
        antecedents = map(
            noun_phrases.get_group_morph, noun_phrases.find_antecedents(opener, group.host_index)
        )
        antecedent = next(antecedents, Morph())
        if "quel" in word:  # "laquelle" and "auxquels" show their antecedent's gender and number
            gender = "f" if "elle" in word else "m"
            antecedent = Morph(gender=gender, number="p" if word[-1] == "s" else "s")
        return Argument(start, roles, weight, Realisation.RELATIVE, antecedent)

    if word == "que" and not has_object and _can_be_relative_object(sentence, group, opener):
        is_relative = sentence.pos[opener] == "PRON" and sentence.tokens[opener].relation not in (
            "mark",
            "fixed",
        )
        if opener > 0 and (is_relative or group.preceding_object_morph):
            yield build_relative(
                opener, (DIRECT_OBJECT,), REQUIRED_WEIGHT if is_relative else _POSSIBLE_WEIGHT
            )
        elif is_relative:
            yield Argument(opener, (DIRECT_OBJECT,), _LIKELY_WEIGHT, Realisation.FIXED)
    elif word == "dont" and group.dont_antecedent is not None:
        yield build_relative(
            opener, (_GENITIVE,), _POSSIBLE_WEIGHT if has_object else _LIKELY_WEIGHT
        )
    elif word == "dont":  # "la loi dont le ministre parle", but "la femme dont le fils parle"
        yield Argument(opener, (_GENITIVE,), _POSSIBLE_WEIGHT, Realisation.FIXED)
    elif word == "où":
        yield Argument(opener, (LOCATIVE,), _POSSIBLE_WEIGHT, Realisation.FIXED)
    elif word in _CONTRACTED_RELATIVES:
        yield build_relative(
            opener, ((ComplementCategory.NOUN_PHRASE, _CONTRACTED_RELATIVES[word]),), _LIKELY_WEIGHT
        )
    elif word in _STRESSED_RELATIVES and opener > 1:
        if roles := get_phrase_roles(sentence, opener - 1):
            yield build_relative(opener - 1, roles, _LIKELY_WEIGHT)
    elif not has_object and sentence.tokens[opener].lemma in ("quel", "combien"):
        yield Argument(opener, (DIRECT_OBJECT,), _POSSIBLE_WEIGHT, Realisation.FIXED)


def _can_be_relative_object(sentence: TargetSentence, group: VerbGroup, opener: int) -> bool:
    """Return False for "le but qu'il cherche à atteindre" and "voilà une heure que je frappe"."""
    is_time = (
        sentence.tokens[opener - 1].lemma in TIME_NOUNS and group.lemma in OPTIONAL_OBJECT_VERBS
    )
    if is_time and not can_take_complement(group.lemma, "time"):
        return False
    if sentence.words[group.complement_start] == "par":  # "la ville qu'il finit par quitter"
        return not has_following_infinitive(sentence, group.complement_start)
    has_own_object = group.lemma in OBJECT_CONTROL_VERBS and group.reflexive_index is None
    if (
        not has_own_object
        and group.lemma != "avoir"
        and not group.complement_kinds.isdisjoint(INFINITIVE_KIND_BY_PREPOSITION.values())
    ):
        return False
    return not has_following_infinitive(sentence, group.verb_index)


def _has_implicit_object(sentence: TargetSentence, group: VerbGroup) -> bool:
    """Return True for "le livre qu'il veut lire", "facile à lire" and "il le fait lire"."""
    before = clauses.skip_clitics_backward(sentence, group.verb_index)
    if sentence.words[before] in ("pour", "sans"):
        return False
    if sentence.words[before] == "à" and not sentence.is_finite(before - 1):
        is_conjunct = sentence.pos[before - 1] in ("CCONJ", "PUNCT")
        governor = sentence.tokens[sentence.skip_adverbs_backward(before)].lemma
        if not is_conjunct and (
            governor in ("avoir", "rester") or not can_take_complement(governor, "à infinitive")
        ):
            return True
    if group.is_under_causative and group.lemma in ETRE_AUXILIARY_VERBS | OPTIONAL_OBJECT_VERBS:
        # In "on le fit passer", the pronoun is the subject of the infinitive.
        return not group.causative_pronouns.isdisjoint(("lui", "leur", "se"))
    governors = [i for i in range(max(0, before - 4), before + 1) if sentence.is_verb(i)]
    if not governors:
        return False
    opener = clauses.find_subordinator(sentence, clauses.find_clitic_host(sentence, governors[-1]))
    is_relative = sentence.words[opener] == "que" and (
        sentence.pos[opener] == "PRON" or sentence.pos[opener - 1] == "NOUN"
    )
    is_causative = sentence.tokens[governors[-1]].lemma in CAUSATIVE_AND_PERCEPTION_VERBS
    return is_relative or (is_causative and sentence.pos[before] != "ADP")


def _read_clitics(group: VerbGroup, has_complement: bool) -> Iterator[Argument]:
    # Beside another complement, a dative may be a possessor: "elle lui serrait la main".
    has_complement = has_complement or not DIRECT_PRONOUNS.isdisjoint(group.index_by_pronoun)
    dative_weight = _LIKELY_WEIGHT if has_complement else REQUIRED_WEIGHT
    for word, index in group.index_by_pronoun.items():
        roles: tuple[ArgumentRole, ...]
        if index == group.lexical_clitic_index:
            continue
        if word in DIRECT_PRONOUNS:
            roles = (DIRECT_OBJECT, ATTRIBUTE) if group.lemma in COPULAS else (DIRECT_OBJECT,)
            weight = REQUIRED_WEIGHT
        elif word in FIRST_AND_SECOND_PERSON_OBJECTS:
            is_dative = group.lemma in RARELY_TRANSITIVE_VERBS or not group.valency.transitive
            is_dative &= can_take_complement(group.lemma, "dative")  # "il nous a parlé"
            roles, weight = (DATIVE,) if is_dative else (DIRECT_OBJECT, DATIVE), dative_weight
        elif word == "en":
            is_intransitive = group.auxiliary_lemma == "être" and group.reflexive_index is None
            roles = (_GENITIVE,) if is_intransitive else (_GENITIVE, DIRECT_OBJECT)
            weight = _POSSIBLE_WEIGHT if has_complement else _LIKELY_WEIGHT
        elif word == "y":
            prepositional_roles = (
                (ComplementCategory.NOUN_PHRASE, preposition)
                for preposition in ("à", "sur", "dans")
            )
            roles, weight = (LOCATIVE, *prepositional_roles), _LIKELY_WEIGHT
        else:
            roles, weight = (DATIVE,), dative_weight
        if word in ("en", "y") and group.lemma in OBLIGATORY_OBJECT_CONTROL_VERBS:
            # "Il m'y autorise" and "il m'en empêche": the pronoun stands for an infinitive.
            roles = (*roles, (ComplementCategory.INFINITIVE, "à" if word == "y" else "de"))
        yield Argument(index, roles, weight, Realisation.CLITIC)
    if group.reflexive_index is not None:
        roles = DIRECT_OBJECT, DATIVE
        yield Argument(
            group.reflexive_index, roles, dative_weight, Realisation.REFLEXIVE, Morph(), roles
        )
