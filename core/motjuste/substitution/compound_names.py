"""Detect a common noun or adjective that is part of a proper name: "l'Union européenne"."""

from motjuste.tagging.target import Target
from motjuste.text.words import parse_word_set

# Before a capitalised word, these nouns belong to the name: "madame Bovary", "rue Lafayette".
_NAME_PREFIXES = parse_word_set("monsieur madame mademoiselle rue avenue boulevard")
_DE_FORMS = ("de", "d'", "du", "des")
# With these, a capitalised noun is usually an inhabitant: "un Anglais maigre".
_NON_NAME_DETERMINERS = ("un", "ce", "son")


def is_in_compound_name(target: Target) -> bool:
    """Return whether the target is one word of a longer name.

    A capitalised noun alone is not: "le Président" keeps its substitutes.
    """
    index, word = target.index, target.word
    if word.pos not in ("NOUN", "ADJ"):
        return False
    if word.form in _NAME_PREFIXES and word.pos == "NOUN" and _is_capitalised(target, index + 1):
        return True
    if _is_capitalised(target, index):
        return _has_capitalised_neighbour(target) or _find_modifier(target, index) is not None
    return any(_find_modifier(target, head) == index for head in (index - 1, index - 2))


def _is_capitalised(target: Target, index: int) -> bool:
    """Return whether the token at `index` has a capital that no punctuation before it explains."""
    if not 0 < index < len(target.tokens):
        return False
    token, previous = target.tokens[index], target.tokens[index - 1]
    text = target.text[token.start : token.end]
    return text[0].isupper() and not text.isupper() and previous.form.rstrip("'")[-1:].isalpha()


def _has_capitalised_neighbour(target: Target) -> bool:
    """Skip prepositions and determiners after a noun ("Tour de France"), and "de" before it."""
    tokens, index = target.tokens, target.index
    previous, following = index - 1, index + 1
    if target.word.pos == "NOUN":
        previous -= tokens[previous].form in _DE_FORMS
        while following < len(tokens) and tokens[following].pos in ("ADP", "DET"):
            following += 1
    return _is_capitalised(target, previous) or _is_capitalised(target, following)


def _find_modifier(target: Target, head: int) -> int | None:
    """Return the index of the word that completes the name starting at `head`, if there is one.

    It is an adjective ("Banque centrale") or a noun after "de" ("Conseil de sécurité").
    """
    tokens = target.tokens
    if not _is_capitalised(target, head) or tokens[head].pos != "NOUN":
        return None
    determiners = (token for token in tokens[:head] if token.head == head and token.pos == "DET")
    if any(token.lemma in _NON_NAME_DETERMINERS for token in determiners):
        return None
    match tokens[head + 1 : head + 3]:
        case [adjective, *_] if adjective.pos == "ADJ":
            return head + 1
        case [preposition, noun] if preposition.form in _DE_FORMS and noun.pos == "NOUN":
            return head + 2
    return None
