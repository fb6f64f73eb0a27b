"""Add and remove a verb's clitic pronouns, in the order that French requires."""

from motjuste.grammar.draft import DraftWord, SentenceDraft
from motjuste.grammar.lexemes import Lexeme
from motjuste.grammar.liaison import PRONOUN_ROLE
from motjuste.grammar.verb_group import VerbGroup
from motjuste.grammar.word_classes import FIRST_AND_SECOND_PERSON_OBJECTS

_REFLEXIVES = {("1", "s"): "me", ("2", "s"): "te", ("1", "p"): "nous", ("2", "p"): "vous"}
_PERSONAL_CLITICS = FIRST_AND_SECOND_PERSON_OBJECTS | {"se"}
# "Il se le dit", but "dis-le-toi".
_PROCLITIC_RANKS = dict.fromkeys(_PERSONAL_CLITICS, 0) | {"lui": 2, "leur": 2, "y": 3, "en": 4}
_ENCLITIC_RANKS = _PROCLITIC_RANKS | dict.fromkeys(_PERSONAL_CLITICS, 2)
_DIRECT_OBJECT_RANK = 1


def build_reflexive_pronoun(group: VerbGroup) -> DraftWord:
    """Return the reflexive pronoun for the subject of `group`."""
    return DraftWord(_REFLEXIVES.get(group.person_and_number, "se"))


def write_clitics(
    draft: SentenceDraft, group: VerbGroup, verb: Lexeme, removed_indexes: set[int]
) -> bool:
    """Write the clitics of `verb` to `draft`, and delete those at `removed_indexes`.

    Return False if the clitics cannot be combined, as with "se" and "lui".
    """
    sentence = draft.sentence
    keeps_lexical_clitic = (
        group.lexical_clitic_index is not None
        and sentence.words[group.lexical_clitic_index] in verb.words_before
    )
    if (
        group.lexical_clitic_index is not None
        and not group.is_same_verb(verb)
        and not keeps_lexical_clitic
    ):
        removed_indexes = removed_indexes | {group.lexical_clitic_index}
    retained_indexes = [
        index for index in group.index_by_pronoun.values() if index not in removed_indexes
    ]
    if verb.is_pronominal and group.reflexive_index is not None:
        retained_indexes.append(group.reflexive_index)
    index_by_pronoun = {sentence.words[index]: index for index in sorted(retained_indexes)}
    added_pronouns = [word for word in verb.words_before if word not in index_by_pronoun]
    if verb.is_pronominal and group.reflexive_index is None:
        if {*index_by_pronoun, *added_pronouns} & {*_PERSONAL_CLITICS, "lui", "leur"}:
            return False
        added_pronouns.insert(0, build_reflexive_pronoun(group).form)
    if "en" in added_pronouns and "y" in index_by_pronoun:
        return False
    for index in (group.reflexive_index, *removed_indexes):
        if index is not None and index not in retained_indexes:
            draft.set_words(index)
    if group.is_imperative and not group.is_negated and not group.proclitics:
        _write_enclitics(draft, group, index_by_pronoun, added_pronouns)
        return True
    for word in reversed(added_pronouns):
        rank = _PROCLITIC_RANKS.get(word, _DIRECT_OBJECT_RANK)
        later_indexes = (
            i
            for other, i in index_by_pronoun.items()
            if _PROCLITIC_RANKS.get(other, _DIRECT_OBJECT_RANK) > rank
        )
        draft.prepend_words(next(later_indexes, group.host_index), DraftWord(word, PRONOUN_ROLE))
    return True


def _write_enclitics(
    draft: SentenceDraft,
    group: VerbGroup,
    index_by_pronoun: dict[str, int],
    added_pronouns: list[str],
) -> None:
    """Write the pronouns after an imperative: "enfuis-toi", "va-t'en", "allez-vous-en".

    Also add the "s" of "vas-y" and "manges-en".
    """
    pronouns = sorted(
        [*index_by_pronoun, *added_pronouns],
        key=lambda word: _ENCLITIC_RANKS.get(word, _DIRECT_OBJECT_RANK),
    )
    verb = draft.get_words(group.host_index)[0].form
    if pronouns[:1] in (["y"], ["en"]) and verb[-1] in "ae":
        draft.set_words(group.host_index, DraftWord(verb + "s"))
    if not added_pronouns and len(index_by_pronoun) == len(group.enclitics):
        return
    last_index, previous_form = group.host_index, ""
    for word, next_pronoun in zip(pronouns, [*pronouns[1:], ""], strict=False):
        form = {"me": "moi", "te": "toi"}.get(word, word)
        if next_pronoun in ("y", "en") and form in ("moi", "toi", "le", "la"):
            form = form[0] + "'"
        previous_form = form if previous_form.endswith("'") else "-" + form
        if word in index_by_pronoun:
            last_index = index_by_pronoun[word]
            draft.set_words(last_index, DraftWord(previous_form))
        else:
            draft.append_words(last_index, DraftWord(previous_form, PRONOUN_ROLE))
