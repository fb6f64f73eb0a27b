"""Data augmentation: synthetic examples for the conventions that the edited corpora lack."""

import re
from collections.abc import Callable, Mapping, Sequence
from random import Random

from motjuste.lexicon.forms import Forms, Tense
from motjuste.normalisation.attestations import is_imperfect
from motjuste.normalisation.keys import (
    align_letters,
    restore_formatting,
    strip_accents,
)
from motjuste.normalisation.letter_rules import regularise_spelling
from motjuste.normalisation.tokenisation import SpellingToken, TokenisedParagraph, create_token
from motjuste.training.normaliser.examples import ExampleUse, NormalisationExample

_SYNTHETIC_USES = ExampleUse.INFERRED_SPELLINGS | ExampleUse.RANKER_TRAINING
_HOMOGRAPHS = ("à", "où", "là", "dès", "fût", "eût", "dû", "sûr")
_LATE_ARCHAISM_PATTERN = re.compile(r"a[iî]|[ae]nts$|temps|^et$")

# Each pattern maps to its replacements, where "*" is the matched text.
_RENAISSANCE_RULES = [
    (re.compile(pattern), replacements.split("|"))
    for pattern, replacements in (
        ("(?<=.[aeo]u)x$", "s|z|lx"),
        ("(?<=[aeo]u)(?=[tcd].)", "l"),
        ("(?<=.[tdlfcui])s$", "z"),
        ("(?<=.[aeiourn])[tdp]s$", "s|z"),
        ("(?<=[aeu]i)(?=te?s?$)|(?<=in)(?=te?s?$)", "c"),
        ("ph", "f"),
        (r"([flmnprt])(?=\1)", ""),
        ("(?<=[aeiou])[flpt](?=[aeiou])", "**"),
        ("(?<=[aeiou])s(?=[aeioué])", "z"),
        ("(?<=..a)(?=ges?$)", "i"),
        ("(?<=[ao])(?=gn)", "i"),
        ("(?<=.)i(?![aeioué])", "y"),
        ("y", "i"),
        ("[éèê](?=.[^z]|[^sz]$)", "e"),
        ("e(?=n[cdst].)", "a"),
        ("a(?=n[cdg].)|a(?=in)", "e"),
        ("e(?=in)", "a"),
        ("(?<=[nr])c(?=[eé])", "s"),
        ("(?<=[aeiu])(?=que)", "c"),
        ("^v(?=[aeiou])", "u"),
    )
]
_RULE_PROBABILITY = 0.4
_JOIN_PROBABILITY_BY_GAP: dict[str | None, float] = {"-": 0.5, " ": 0.03}
_JOINED_WORDS = re.compile(r"\w+[ -]\w+")
# The Zipf frequency above which a respelling would be read as the word that it now spells.
_MAX_HOMOGRAPH_ZIPF = 3.5


def derive_regularised(modernised: NormalisationExample) -> NormalisationExample:
    """Relabel an example to change only u/v, i/j, abbreviations and word division."""
    source = modernised.passage
    spellings = [
        spelling
        if spelling in (None, token.key)
        else regularise_spelling(token.key, spelling or "")
        for token, spelling in zip(source.tokens, modernised.spellings, strict=True)
    ]
    return NormalisationExample(
        source, spellings, source.gaps[:-1], modernised.line_index, _SYNTHETIC_USES
    )


def _respell_tokens(
    example: NormalisationExample, respell_token: Callable[[SpellingToken, str], str]
) -> NormalisationExample:
    """Replace each labelled token of `example` by `respell_token(token, spelling)`."""
    tokens = [
        create_token(respell_token(original, spelling))
        if spelling and not original.is_fixed
        else original
        for original, spelling in zip(example.passage.tokens, example.spellings, strict=True)
    ]
    return example._replace(passage=example.passage._replace(tokens=tokens), uses=_SYNTHETIC_USES)


def _join_tokens(
    example: NormalisationExample, should_join: Callable[[SpellingToken, str, str | None], bool]
) -> NormalisationExample:
    """Join each token to the next if `should_join(token, spelling, expected gap after it)`."""
    tokens: list[SpellingToken] = []
    spellings: list[str | None] = []
    gaps: list[str] = []
    expected_gaps: list[str | None] = []
    _, old_tokens, old_gaps = example.passage
    rows = zip(old_tokens, example.spellings, old_gaps, example.gaps, strict=False)
    for word, spelling, gap, expected_gap in rows:
        if spellings and (left := spellings[-1]) and should_join(tokens[-1], left, expected_gap):
            is_elided = left[-1] == "'"
            left_text = tokens[-1].text[:-1] if is_elided else tokens[-1].text
            separator = "" if is_elided else expected_gap
            tokens[-1] = create_token(left_text + word.text.lower())
            spellings[-1] = f"{left}{separator}{spelling}" if spelling else None
        else:
            tokens.append(word)
            spellings.append(spelling)
            gaps.append(gap)
            expected_gaps.append(expected_gap)
    return NormalisationExample(
        TokenisedParagraph(0, tokens, [*gaps, ""]),
        spellings,
        expected_gaps,
        example.line_index,
        _SYNTHETIC_USES,
    )


def remove_apostrophes(example: NormalisationExample) -> NormalisationExample:
    """Join elided words, as printed before the apostrophe was used: "lhomme sen va"."""
    return _join_tokens(example, lambda token, spelling, _: spelling[-1] == token.key[-1] == "'")


def remove_gaps(example: NormalisationExample, random: Random) -> NormalisationExample:
    """Join the words of compounds and a few others, as in a tight line: "peutestre", "enhaut"."""

    def should_join(token: SpellingToken, spelling: str, gap: str | None) -> bool:
        probability = _JOIN_PROBABILITY_BY_GAP.get(gap, 0) if spelling.isalpha() else 0
        return token.key.isalpha() and random.random() < probability

    joined = _join_tokens(example, should_join)
    labels = [
        spelling if spelling and _JOINED_WORDS.fullmatch(spelling) else None
        for spelling in joined.spellings
    ]
    return joined._replace(
        spellings=labels, gaps=[None] * len(labels), uses=ExampleUse.RANKER_TRAINING
    )


def remove_hyphens(example: NormalisationExample) -> NormalisationExample:
    """Replace hyphens by spaces, as in "croit il", and label only those gaps."""
    original_gaps = example.passage.gaps
    expected_gaps = [
        gap if gap == original_gap == "-" else None
        for gap, original_gap in zip(example.gaps, original_gaps, strict=False)
    ]
    source = example.passage._replace(gaps=[" " if gap == "-" else gap for gap in original_gaps])
    return NormalisationExample(
        source,
        [None] * len(expected_gaps),
        expected_gaps,
        example.line_index,
        ExampleUse.RANKER_TRAINING,
    )


def simulate_1530_spelling(
    example: NormalisationExample, attested: Mapping[str, Sequence[str]], random: Random
) -> NormalisationExample:
    """Respell as around 1530: no accents, and a random `attested` spelling for each word."""

    def respell_token(original: SpellingToken, spelling: str) -> str:
        if spelling in attested and spelling[-1] != "'":
            return restore_formatting(original.text, random.choice(attested[spelling]))
        return strip_accents(original.text.replace("ſ", "s"))

    respelled = _respell_tokens(example, respell_token)
    return remove_apostrophes(respelled) if random.random() < 0.7 else respelled


def _respell_verb_ending(key: str, spelling: str, forms: Forms, random: Random) -> str:
    """Return `key` with a 16th-century ending: "il prist" for prit, "ie pensoy" for pensais."""
    readings = forms.get_readings(spelling)
    if key.endswith("it") and any(entry.morph.tense == Tense.SIMPLE_PAST for entry in readings):
        return key.removesuffix("t") + random.choice(("st", "t"))
    if key.endswith("ois") and spelling.endswith("ais") and is_imperfect(spelling):
        return key.removesuffix("is") + random.choice(("i", "y", "ye", "is"))
    return key


def simulate_1550_spelling(
    example: NormalisationExample, forms: Forms, random: Random
) -> NormalisationExample:
    """Respell as around 1550, by a random subset of the period's habits: "beaus", "rozes"."""
    rules = [
        (pattern, random.choice(replacements).replace("*", r"\g<0>"))
        for pattern, replacements in _RENAISSANCE_RULES
        if random.random() < _RULE_PROBABILITY
    ]

    def respell_token(original: SpellingToken, spelling: str) -> str:
        if not original.key.isalpha():
            return original.text
        key = _respell_verb_ending(original.key, spelling, forms, random)
        for pattern, replacement in rules:
            key = pattern.sub(replacement, key, count=1)
        is_homograph = key in forms and forms.get_zipf(key) > _MAX_HOMOGRAPH_ZIPF
        return original.text if is_homograph else restore_formatting(original.text, key)

    return _respell_tokens(example, respell_token)


def simulate_1780_spelling(example: NormalisationExample) -> NormalisationExample:
    """Respell as around 1780: modern spelling except for -oit, "enfans", "tems" and "&"."""

    def respell_token(original: SpellingToken, spelling: str) -> str:
        if not spelling.rstrip("'").isalpha() or (original.key[-1] == "'") != (spelling[-1] == "'"):
            return original.text
        if _LATE_ARCHAISM_PATTERN.search(spelling):
            letters = zip(spelling, align_letters(spelling, original.key), strict=True)
            spelling = "".join(
                old_letters if (modern_letter, old_letters) == ("a", "o") else modern_letter
                for modern_letter, old_letters in letters
            )
            spelling = re.sub(r"(?<=..[ae]n)t(?=s$)|(?<=tem)p", "", spelling)
        return original.text if original.key == "&" else restore_formatting(original.text, spelling)

    return _respell_tokens(example, respell_token)


def convert_to_capitals(example: NormalisationExample) -> NormalisationExample:
    """Respell as a title in a typeface without U or J: "AVIOVRD’HVY"."""
    return _respell_tokens(
        example, lambda original, _: original.text.upper().replace("U", "V").replace("J", "I")
    )


def simulate_ocr_errors(
    example: NormalisationExample, forms: Forms, random: Random
) -> NormalisationExample:
    """Confuse some long s with f, as OCR does, unless the result is another word."""

    def respell_token(original: SpellingToken, spelling: str) -> str:
        text = re.sub("ſ|(?<=.)f(?=.)", lambda _: random.choice("fſ"), original.text)
        return original.text if create_token(text).key in forms else text

    return _respell_tokens(example, respell_token)


def add_ambiguous_archaisms(
    example: NormalisationExample, attested: Mapping[str, Sequence[str]], random: Random
) -> NormalisationExample:
    """Give a modern line spellings that only context resolves: "aimez", "a", "ou", "fut"."""
    drops_accents = random.random() < 0.25

    def respell_token(original: SpellingToken, spelling: str) -> str:
        if drops_accents and spelling in _HOMOGRAPHS:
            return strip_accents(original.text)
        if spelling in attested and spelling[-1] != "'":
            return restore_formatting(original.text, random.choice(attested[spelling]))
        return re.sub("és$", "ez", original.text)

    return _respell_tokens(example, respell_token)._replace(uses=ExampleUse.RANKER_TRAINING)
