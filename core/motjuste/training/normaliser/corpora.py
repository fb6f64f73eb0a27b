"""Assemble the training sets of the bundled models from edited and unedited texts."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from random import Random

from motjuste.lexicon.forms import Forms
from motjuste.normalisation.attestations import is_common_word
from motjuste.normalisation.keys import ELLIPSIS
from motjuste.normalisation.letter_rules import derive_spellings
from motjuste.normalisation.word_boundaries import NO_SEPARATOR
from motjuste.text.letters import fold_word
from motjuste.training.normaliser import variants
from motjuste.training.normaliser.examples import ExampleUse, NormalisationExample

_UNRELIABLE_TOKEN_PATTERN = re.compile(r"[AO]$|E(?![lnmrstux]|$)|Et[aeéru]|\.\.\.")
_MAX_OVERLOOKED_COUNT = 3
_CONVENTIONAL_GAPS = [
    (re.compile(r"(?<!dès) (?:lors|puis) qu[e']$| long temps$| (?:bien|aussi) tôt$"), NO_SEPARATOR),
    (
        re.compile(r" (?:mal (?:heur|aisé)|bon heur|gentils? homme|autre fois$|plus part$)"),
        NO_SEPARATOR,
    ),
    (re.compile(r" très \w+$"), " "),
    (re.compile(r" (?:[mts]oi|lui|eux|elles?|[nv]ous) mêmes?$"), "-"),
    (re.compile(r" (?:au|là|ci) (?:dessus|dessous|dedans|delà)$"), "-"),
    (re.compile(r" (?:celui|ceux|celles?) (?:ci|là)$| (?:ici|là) (?:bas|haut)$"), "-"),
    (re.compile(r" est à dire$"), "-"),
]


def _index_original_spellings(examples: Sequence[NormalisationExample]) -> dict[str, list[str]]:
    """Map each normalised word to the original spelling of each of its occurrences."""
    spellings = defaultdict(list)
    for example in examples:
        for token, spelling in zip(example.passage.tokens, example.spellings, strict=True):
            if spelling and not token.is_fixed:
                spellings[spelling].append(token.key)
    return spellings


def _drop_inconsistent_labels(example: NormalisationExample, forms: Forms) -> NormalisationExample:
    """Set to None the labels where this editor departs from the usual conventions."""
    words, gaps = list(example.spellings), list(example.gaps)
    for index, word in enumerate(example.spellings):
        previous_words = [
            previous_word or "" for previous_word in example.spellings[max(index - 2, 0) : index]
        ]
        phrase = " ".join(["", *previous_words, word or ""])
        if any(
            gaps[index] != gap and pattern.search(phrase) for pattern, gap in _CONVENTIONAL_GAPS
        ):
            gaps[index] = None
        if word and (word == ELLIPSIS or ("oe" in word and fold_word(word) != word)):
            words[index] = None
        # "ils sont éloignez"
        is_participle = word and word.endswith("ez") and f"{word[:-2]}és" in forms
        if is_participle and any(
            entry.pos == "AUX"
            for previous_word in previous_words
            for entry in forms.get_readings(previous_word)
        ):
            words[index] = None
    return example._replace(spellings=words, gaps=gaps)


def _drop_overlooked_words(
    examples: Sequence[NormalisationExample],
) -> list[NormalisationExample]:
    """Set to None the labels of rare old spellings that an editor left unchanged: "effects"."""
    unchanged_counts = Counter(
        spelling
        for example in examples
        for token, spelling in zip(example.passage.tokens, example.spellings, strict=True)
        if spelling == token.key and spelling.isalpha() and not token.is_fixed
    )
    overlooked_words = {
        word
        for word, count in unchanged_counts.items()
        if count <= _MAX_OVERLOOKED_COUNT
        and not is_common_word(word)
        and any(map(is_common_word, derive_spellings(word)))
    }
    return [
        example._replace(
            spellings=[None if word in overlooked_words else word for word in example.spellings]
        )
        for example in examples
    ]


def _drop_unreliable_labels(example: NormalisationExample) -> NormalisationExample:
    """Set to None the labels of tokens that modern print leaves as is: "A", "Eglise", "..."."""
    pairs = zip(example.passage.tokens, example.spellings, strict=True)
    return example._replace(
        spellings=[
            None
            if _UNRELIABLE_TOKEN_PATTERN.match(token.text) and spelling == token.key
            else spelling
            for token, spelling in pairs
        ]
    )


def build_regularisation_examples(
    regularised: Sequence[NormalisationExample], modernised: Sequence[NormalisationExample]
) -> list[NormalisationExample]:
    """Return the training set of the regularised level.

    The regularised corpus has no accents or long s, so lines are derived from `modernised` too.
    """
    examples = [*modernised[::2], *map(variants.convert_to_capitals, modernised[1::16])]
    return [*regularised, *map(variants.derive_regularised, examples)]


def iter_modernisation_examples(
    modernised: Sequence[NormalisationExample],
    guessed: Sequence[NormalisationExample],
    prose: Sequence[NormalisationExample],
    modern: Sequence[NormalisationExample],
    forms: Forms,
) -> Iterator[NormalisationExample]:
    """Yield the training set of the modernised level.

    The modernised corpus covers the 17th century. Synthetic variants extend it to the 16th and
    18th.
    """
    attested, classical = _index_original_spellings(guessed), _index_original_spellings(modernised)
    random = Random(0)
    modernised = [_drop_inconsistent_labels(example, forms) for example in modernised]
    modernised = _drop_overlooked_words(modernised)
    prose = [_drop_inconsistent_labels(example, forms) for example in prose]
    modern = [
        _drop_unreliable_labels(_drop_inconsistent_labels(example, forms)) for example in modern
    ]
    yield from modernised
    yield from prose
    yield from modern
    guessed = [_drop_inconsistent_labels(example, forms) for example in guessed]
    guessed_prose = [example for example in guessed if ExampleUse.NGRAM_COUNTS in example.uses]
    yield from (
        variants.add_ambiguous_archaisms(_drop_unreliable_labels(example), classical, random)
        for example in [*prose, *guessed_prose]
    )
    yield from (
        variants.add_ambiguous_archaisms(example, classical, random) for example in modern[::2]
    )
    yield from (
        variants.simulate_1530_spelling(example, attested, random) for example in modernised[::4]
    )
    yield from (
        variants.simulate_1550_spelling(example, forms, random) for example in modernised[2::4]
    )
    # Novels have many simple pasts, which "prist" and "fist" stand for before 1600.
    for example in modern[1::2]:
        archaic = variants.add_ambiguous_archaisms(example, classical, random)
        yield variants.simulate_1550_spelling(archaic, forms, random)._replace(uses=archaic.uses)
    yield from map(variants.simulate_1780_spelling, modernised[1::8])
    yield from map(variants.convert_to_capitals, modernised[5::32])
    hyphenated = [example for example in modernised if "-" in example.passage.gaps]
    questions = [example for example in modern if example.spellings[-1:] == ["?"]]
    yield from map(variants.remove_hyphens, [*hyphenated[::3], *questions])
    yield from (variants.remove_gaps(example, random) for example in modernised[7::10])
    yield from map(variants.remove_apostrophes, modernised[2::16])
    yield from (
        variants.simulate_ocr_errors(example, forms, random) for example in modernised[3::24]
    )
    for example in guessed:
        # A guess that "aimez" or "a" is unchanged, only because the lexicon has it, is unreliable.
        pairs = zip(example.passage.tokens, example.spellings, strict=True)
        yield example._replace(
            spellings=[spelling if spelling != token.key else None for token, spelling in pairs]
        )
