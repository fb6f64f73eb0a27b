"""Word families: the base from which a lemma derives by suffixes, checked in the lexicon."""

from functools import lru_cache

from motjuste.lexicon.forms import Forms
from motjuste.lexicon.pronominal import split_reflexive_pronoun
from motjuste.lexicon.sense_dictionary import get_dictionary
from motjuste.proofreading.lemmatiser import ContentLemma
from motjuste.text.words import split_tokens

# By part of speech: a suffix, the ending of the base's form, and the base's part of speech.
_DERIVATIONS = {
    "ADV": """amment ant ADJ; emment ent ADJ; ément e ADJ; ment - ADJ""",
    "NOUN": """issement ir VERB; ement er VERB; cation quer VERB; ation er VERB;
        esse e ADJ; eur e ADJ; ité e ADJ;
        ité - ADJ; eté e ADJ; té - ADJ; ance ant ADJ; ence ent ADJ; itude e ADJ; ise e ADJ;
        erie er VERB; age er VERB; ure er VERB; e er VERB; - er VERB; - - VERB;
        - - ADJ""",
    "ADJ": """ieux e NOUN; eux e NOUN; eux - NOUN; issant ir VERB; ant er VERB; able er VERB;
        eur er VERB; ique ie NOUN; if er VERB; âtre e ADJ""",
    "VERB": """ir e ADJ""",
}
_MIN_STEM_LENGTH, _MAX_DERIVATION_DEPTH = 3, 3
_MIN_BASE_ZIPF = 2.3
_MAIN_SENSE_COUNT = 2
_RULES_BY_POS = {
    pos: [tuple(part.strip("-") for part in row.split()) for row in rows.split(";")]
    for pos, rows in _DERIVATIONS.items()
}


@lru_cache(maxsize=100_000)
def find_family_root(forms: Forms, lemma: str, pos: str) -> str:
    """Return the lemma from which `lemma` derives, or itself: "lent" for "lentement"."""
    for _ in range(_MAX_DERIVATION_DEPTH):
        if not (base := _find_base(forms, lemma, pos)):
            break
        lemma, pos = base
    return lemma


def _find_base(forms: Forms, lemma: str, pos: str) -> tuple[str, str] | None:
    for suffix, ending, base_pos in _RULES_BY_POS.get(pos, ()):
        stem = lemma.removesuffix(suffix)
        if lemma.endswith(suffix) and len(stem) >= _MIN_STEM_LENGTH:
            for entry in forms.get_readings(stem + ending):
                # An adjective's derivatives start from its feminine: "douce-ment", "blanch-eur".
                is_base = entry.pos == base_pos and (base_pos == "ADJ" or entry.lemma == entry.form)
                if is_base and forms.get_zipf(entry.lemma) >= _MIN_BASE_ZIPF:
                    return entry.lemma, base_pos
    return None


def list_main_substitutes(lemma: str, pos: str) -> set[str]:
    """Return the lemmas of the substitutes for the first senses of `lemma`."""
    return {
        split_reflexive_pronoun(substitute.lemma)[0]
        for sense in get_dictionary().get_senses(lemma, pos)[:_MAIN_SENSE_COUNT]
        for substitute in sense.substitutes
    }


@lru_cache(maxsize=20_000)
def _find_substitute_roots(forms: Forms, lemma: ContentLemma) -> frozenset[str]:
    """Return the family roots of the main substitutes of `lemma`, and of an adverb's adjective."""
    headwords = [(lemma.text, lemma.pos)]
    if lemma.pos == "ADV" and (adjective := _find_base(forms, lemma.text, lemma.pos)):
        headwords.append(adjective)
    return frozenset(
        find_family_root(forms, substitute, pos)
        for text, pos in headwords
        for substitute in list_main_substitutes(text, pos)
    )


def _is_action_noun(noun: ContentLemma, verb: ContentLemma) -> bool:
    """Return whether the gloss of the first sense of `noun` has `verb`: "action de regarder"."""
    return (noun.pos, verb.pos) == ("NOUN", "VERB") and any(
        verb.text in split_tokens(sense.gloss)
        for sense in get_dictionary().get_senses(noun.text, noun.pos)[:1]
    )


def is_transparent_derivation(forms: Forms, first: ContentLemma, second: ContentLemma) -> bool:
    """Return whether two lemmas of one family share a sense, and not only an etymology.

    They do if one names the action of the other, or if their substitutes share a family too:
    "trembler" has "frémir", and "tremblement" has "frémissement". "Gros" and "grossesse" do not.
    """
    first_roots, second_roots = (_find_substitute_roots(forms, lemma) for lemma in (first, second))
    return (
        not first_roots.isdisjoint(second_roots)
        or _is_action_noun(first, second)
        or _is_action_noun(second, first)
    )
