"""Guess the lemma of an out-of-lexicon word from its ending."""

import re

from motjuste.lexicon.forms import Forms, LexiconEntry, Morph, Tense

# Model verbs, each with the stem that its forms share.
_STEM_BY_MODEL_VERB = {"aimer": "aim", "finir": "fin"}
_PLURAL_RULES = [(re.compile("(?<=au)x$|(?<=[^s])[sz]$"), "")]
_FEMININE_RULES = [
    (re.compile(ending), masculine)
    for ending, masculine in (
        ("euse$", "eux"), ("ive$", "if"), ("(?<=[eo][nlt])[nlt]e$", ""), ("ère$", "er"),
        ("(?:(?<=[éi])|(?<=[^qg]u)|(?<=[ae]nt)|(?<=al)|(?<=in)|(?<=ard)|(?<=ois))e$", ""),
    )
]  # fmt: skip
_PARTICIPLE_RULES = [(re.compile("ez$"), "és"), (re.compile("e(?=es?$)"), "é")]
_OLD_SPELLING_RULES = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        ("o[iy](?=(?:s|t|ent)$)|oe(?=t$)", "ai"), ("ey$", "é"), ("y(?![aeiouéè])", "i"),
        ("(?<=..)erent$", "èrent"),
    )
]  # fmt: skip


def _apply_first_rule(form: str, rules: list[tuple[re.Pattern[str], str]]) -> str:
    return next(
        (pattern.sub(replacement, form) for pattern, replacement in rules if pattern.search(form)),
        form,
    )


def guess_entries(
    form: str, pos: str, tenses: tuple[Tense, ...], forms: Forms
) -> list[LexiconEntry]:
    """Return the entries that the ending of `form` suggests; a verb must have one of `tenses`."""
    if pos == "VERB":
        return _guess_verb_entries(form, tenses, forms)
    singular = (
        _apply_first_rule(form, _PLURAL_RULES) if len(form) > 3 and form[-3:] != "ois" else form
    )
    lemma = _apply_first_rule(singular, _FEMININE_RULES) if pos == "ADJ" else singular
    morph = Morph(gender="f" * (lemma != singular), number="s" if singular == form else "p")
    return [LexiconEntry(form, lemma, pos, morph)]


def _guess_verb_entries(form: str, tenses: tuple[Tense, ...], forms: Forms) -> list[LexiconEntry]:
    for pattern, replacement in _OLD_SPELLING_RULES:
        form = pattern.sub(replacement, form)
    if tenses == (Tense.PAST_PARTICIPLE,):
        form = _apply_first_rule(form, _PARTICIPLE_RULES)
    entries_by_ending_length: dict[int, list[LexiconEntry]] = {}
    for model_verb, stem in _STEM_BY_MODEL_VERB.items():
        for inflected, _, _, morph in forms.get_paradigm(model_verb, "VERB"):
            ending = inflected.removeprefix(stem)
            if morph.tense in tenses and form.endswith(ending) and form != ending:
                lemma = form.removesuffix(ending) + model_verb.removeprefix(stem)
                entries_by_ending_length.setdefault(len(ending), []).append(
                    LexiconEntry(form, lemma, "VERB", morph)
                )
    return (
        entries_by_ending_length[max(entries_by_ending_length)]
        if entries_by_ending_length
        else [LexiconEntry(form, form, "VERB", Morph())]
    )
