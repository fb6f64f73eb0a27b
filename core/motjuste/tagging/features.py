"""The network's input features for a word: its spelling and its readings in the lexicon."""

import re
from functools import cache, lru_cache

from motjuste.lexicon.forms import Forms, LexiconEntry, Morph
from motjuste.lexicon.reform import to_traditional
from motjuste.text.inclusive import strip_inclusive_ending
from motjuste.text.letters import fold_word

# Capitals often lack their accents: "Etat", "A demain", "LA FORET".
ACCENTED_VARIANTS = {"a": "àâ", "c": "ç", "e": "éèêë", "i": "îï", "o": "ô", "u": "ùû"}
FULL_FORM_BY_ELISION = {
    "c'": "ce", "ç'": "ça", "d'": "de", "j'": "je", "m'": "me", "n'": "ne", "s'": "se", "t'": "te",
    "qu'": "que", "jusqu'": "jusque", "lorsqu'": "lorsque", "puisqu'": "puisque",
    "quoiqu'": "quoique", "presqu'": "presque", "quelqu'": "quelque", "entr'": "entre",
}  # fmt: skip
# The treebanks have one style of quotation marks and of dashes; novels have them all.
PUNCTUATION_EQUIVALENTS = (
    dict.fromkeys("«»“”„‹›", '"') | dict.fromkeys("—–―", "-") | {"…": "...", "[": "(", "]": ")"}
)
_DIGIT = re.compile(r"\d")
_INVERSION_PREFIX = re.compile(r"^-(?:t-)?(?=\w)")


def get_bare_form(form: str) -> str:
    """Undo the inversion or elision of a folded word: "-t-il" is "il", "qu'" is "que"."""
    form = _INVERSION_PREFIX.sub("", form) if form.startswith("-") else form
    return FULL_FORM_BY_ELISION.get(form, form)


def _get_word_shape(word: str) -> str:
    if any(map(str.isdigit, word)):
        return "0" if word[-1].isdigit() else "0a"
    if not any(map(str.isalpha, word)):
        return "."
    if word.isupper() and len(word) > 1:
        return "AA"
    if word[0].isupper():
        return "Aa"
    return "-a" if word[0] == "-" else "a"


@cache
def _get_reading_features(pos: str, morph: Morph, rarity: int) -> tuple[str, ...]:
    inflection = f"{pos}={morph.tense}", f"{pos}={'.'.join(morph)}"
    return (
        pos,
        *inflection,
        f"{pos}~{max(-1, min(4, rarity))}",
        f"agrees={morph.gender}{morph.number}",
    )


class WordFeatureExtractor:
    """Compute and cache the spelling, frequency and network features of words."""

    def __init__(self, forms: Forms) -> None:
        self.forms = forms
        self.get_lexicon_spelling = lru_cache(maxsize=20_000)(self._compute_lexicon_spelling)
        self.extract_features = lru_cache(maxsize=20_000)(self._compute_features)
        self.get_lemma_frequency = lru_cache(maxsize=20_000)(self._compute_lemma_frequency)

    def _compute_lexicon_spelling(self, word: str) -> str:
        """Return the lexicon's spelling of `word`, restoring the accents of its capitals."""
        form = to_traditional(strip_inclusive_ending(fold_word(word)))
        if not word[0].isupper() or (word.isupper() and not form.isascii()):
            return form
        prefixes = [""]
        for index, letter in enumerate(form):
            letters = letter + (
                ACCENTED_VARIANTS.get(letter, "") if index == 0 or word.isupper() else ""
            )
            extended_prefixes = (prefix + letter for prefix in prefixes for letter in letters)
            prefixes = list(filter(self.forms.has_prefix, extended_prefixes))
        best_form = max(
            filter(self.forms.get_readings, prefixes), key=self.forms.get_zipf, default=form
        )
        # "FORET" is forêt, but "MARCHE" stays marche.
        is_form_plausible = self.forms.get_readings(form) and self.forms.get_zipf(
            form
        ) + 1 > self.forms.get_zipf(best_form)
        return form if is_form_plausible else best_form

    def get_entries(self, form: str) -> tuple[LexiconEntry, ...]:
        """Return the lexicon's entries for `form`, ignoring inversion and elision."""
        return self.forms.get_readings(get_bare_form(form))

    def _compute_lemma_frequency(self, lemma: str, pos: str) -> float:
        """Estimate a lemma's Zipf frequency from the forms least shared with its homographs.

        "porte" is a likely noun because "portes" is common; "dit" is not, because "dits" is rare.
        """
        zipf = self.forms.get_zipf
        if pos not in ("NOUN", "ADJ"):
            return zipf(lemma)
        zipf_by_number: dict[str, float] = {}
        for form, _, _, morph in self.forms.get_paradigm(lemma, pos):
            zipf_by_number[morph.number] = max(zipf(form), zipf_by_number.get(morph.number, 0))
        return min(zipf_by_number.values(), default=0)

    def _compute_features(
        self, word: str, forced_pos: str = ""
    ) -> tuple[tuple[str, ...], tuple[str, ...]]:
        """Return the features that identify `word`, and those it shares with similar words.

        `forced_pos` hides the other parts of speech, so that the tree is built around it.
        """
        form = self.get_lexicon_spelling(word)
        form = PUNCTUATION_EQUIVALENTS.get(form) or _DIGIT.sub("0", form)
        zipf = self.forms.get_zipf(get_bare_form(form))
        entries = [e for e in self.get_entries(form) if forced_pos in ("", e.pos)]
        common_entries = [e for e in entries if e.pos != "PROPN"]
        class_features = {
            "shape=" + _get_word_shape(word),
            "all=" + " ".join(sorted({e.pos for e in common_entries})),
        }
        for _, lemma, pos, morph in entries:
            rarity = round(1.5 * (zipf - self.get_lemma_frequency(lemma, pos)))
            class_features.update(_get_reading_features(pos, morph, rarity))
        if forced_pos:
            return (), tuple(sorted(class_features | {"given=" + forced_pos}))
        class_features |= {"end=" + form[-length:] for length in (2, 3, 4) if len(form) > length}
        class_features.add(f"zipf={int(zipf)}")
        identity_features = {"word=" + form, "bare=" + get_bare_form(form)}
        identity_features |= {
            "lemma=" + e.lemma for e in common_entries if e.pos in ("VERB", "ADJ", "DET")
        }
        return tuple(sorted(identity_features)), tuple(sorted(class_features))
