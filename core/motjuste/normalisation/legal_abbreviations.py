"""Expand the abbreviations of "ledit" and its family: "led.", "lad.", "dud.", "susd."."""

from motjuste.lexicon.forms import get_lexicon

# What follows the d of each abbreviation. A plural is masculine unless the next word is feminine.
_ENDING_BY_STEM = (
    dict.fromkeys(("le", "du", "au", "ou", "ce", "mon", "son"), "it")
    | dict.fromkeys(("la", "ma", "sa", "ceste"), "ite")
    | dict.fromkeys(("les", "des", "aus", "aux", "aulx", "es", "ces", "mes", "ses", "noz"), "its")
    | dict.fromkeys(("nostre", "vostre", "notre", "votre", "leur", "sus", "dessus"), "it")
)
_STEMS_OF_EITHER_GENDER = frozenset(["nostre", "vostre", "notre", "votre", "leur", "sus", "dessus"])
_MODERN_STEMS = {"aus": "aux", "aulx": "aux", "es": "ès", "noz": "nos", "ceste": "cette"} | {
    "nostre": "notre",
    "vostre": "votre",
}
ABBREVIATED_WORD_PATTERN = "(?i:{})".format(
    "|".join(stem.replace("s", "[sſ]") + "d" for stem in _ENDING_BY_STEM)
)
LEGAL_ABBREVIATIONS = frozenset(f"{stem}d." for stem in _ENDING_BY_STEM)


def expand_legal_abbreviation(key: str, next_word: str, level: str) -> tuple[str, ...]:
    """Return the expansions of `key`, one of `LEGAL_ABBREVIATIONS`, the most likely first.

    There are two only if the gender depends on `next_word`, and the lexicon does not give it.
    """
    stem = key.removesuffix("d.")
    ending = _ENDING_BY_STEM[stem]
    prefix = (_MODERN_STEMS.get(stem, stem) if level == "modernised" else stem) + "d"
    if ending != "its" and stem not in _STEMS_OF_EITHER_GENDER:
        return (prefix + ending,)
    expansion_by_gender = {"m": prefix + ending, "f": prefix + ending.replace("it", "ite")}
    genders = {
        entry.morph.gender for entry in get_lexicon().get_readings(next_word) if entry.pos == "NOUN"
    }
    expansions = [text for gender, text in expansion_by_gender.items() if gender in genders]
    return tuple(expansions or expansion_by_gender.values())
