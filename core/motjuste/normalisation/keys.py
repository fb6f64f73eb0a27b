"""Convert an Early Modern word to its lookup key, and restore its case and line breaks."""

import re
import unicodedata
from functools import lru_cache

from motjuste.text.letters import copy_case, normalise_typography

TILDE = "\u0303"
ABBREVIATION_MARKS = f"{TILDE}\u0365\u036cꝑꝓꝗꝝꝫꝯꝰð⁊"
# The macron, overline, double macron and double tilde, which transcribers type for a tilde.
BAR_MARKS = "\u0304\u0305\u035e\u0360"
ELLIPSIS = "..."
ALPHABET = f"abcdefghijklmnopqrstuvwxyzàâäæçèéêëîïôöùûüÿœßáíóúìò&'.{ABBREVIATION_MARKS}"
# The separator between the two halves of a word broken across lines.
WORD_BREAK_PATTERN = r"[-\u2010¬⸗\u00ad][ \t]*(?:\r\n?|[\n\u2028])[ \t]*|[¬\u00ad]"
WORD_BREAK = re.compile(WORD_BREAK_PATTERN)
# Like a line break, editorial brackets are not part of a word: "eſtoie[n]t".
BREAK_OR_BRACKET = re.compile(rf"{WORD_BREAK_PATTERN}|[\[\]]")
# Transcribers who lack ꝰ type the digit 9, which resembles it.
_NINE_AS_ABBREVIATION = re.compile("^([nvt]o|pl)9$")
_NON_LETTER = re.compile(r"[\W_]")
_ABBREVIATIONS = frozenset(ABBREVIATION_MARKS)
_GLYPH_TRANSLATION = str.maketrans(
    {"ſ": "s", "ꝛ": "r"}
    | {"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl", "ﬅ": "st", "ﬆ": "st"}
)
_NASAL_LETTERS = "ãẽĩõũñỹāēīōū"
# A tilde or a bar is a letter of its own, whatever it sits on: it stands for n or m.
_ABBREVIATION_TRANSLATION = str.maketrans(
    {
        letter: unicodedata.normalize("NFD", letter)[0] + TILDE
        for letter in _NASAL_LETTERS + _NASAL_LETTERS.upper()
    }
    | dict.fromkeys(BAR_MARKS, TILDE)
    | {"⁹": "ꝰ"}
)
_ACCENT_TRANSLATION = str.maketrans("àâçèéêëîïôùûüÀÉ", "aaceeeeiiouuuAE")
_SKELETON_TRANSLATION = str.maketrans(
    {"v": "u", "j": "i", "y": "i", "z": "s", "œ": "oe", "æ": "ae", "ß": "ss", TILDE: "n"}
    | {"&": "et", "⁊": "et", "ꝰ": "us", "ꝯ": "con", "ꝑ": "par", "ꝓ": "pro"}
    | {"\u0365": "ui", "\u036c": "ur"}
)


def modernise_glyphs(text: str) -> str:
    """Replace long s, round r and ligatures, which are glyph variants and not spellings."""
    return text.translate(_GLYPH_TRANSLATION)


def remove_word_breaks(word: str) -> str:
    """Return `word` on one line, without its line-break marks."""
    return " ".join(WORD_BREAK.sub("", word).split())


def to_lookup_key(word: str) -> str:
    """Return `word` in lower case, with modern glyphs and without breaks or brackets."""
    if word.isascii() and word.isalpha():
        return word.lower()
    key = (
        normalise_typography(modernise_glyphs(BREAK_OR_BRACKET.sub("", word) or word))
        .lower()
        .translate(_ABBREVIATION_TRANSLATION)
    )
    return _NINE_AS_ABBREVIATION.sub(r"\1ꝰ", key) if key.endswith("9") else key


def strip_accents(text: str) -> str:
    """Return `text` without accents or cedillas."""
    return text.translate(_ACCENT_TRANSLATION)


def split_spelling(spelling: str) -> list[str]:
    """Split `spelling` into its words: "l'homme", "de quoi", "moi-même"."""
    if spelling.isalpha():
        return [spelling]
    return spelling.replace("'", "' ").replace("-", " ").split()


def is_abbreviated(key: str) -> bool:
    """Return whether `key` contains a scribal abbreviation mark."""
    return not _ABBREVIATIONS.isdisjoint(key)


@lru_cache(maxsize=20_000)
def to_skeleton(key: str) -> str:
    """Reduce `key` to the letters that spelling variants share: no accents, v as u, j as i."""
    letters = key.replace(f"q{TILDE}", "que").translate(_SKELETON_TRANSLATION)
    return _NON_LETTER.sub("", unicodedata.normalize("NFD", letters))


@lru_cache(maxsize=5_000)
def _get_substitution_cost(old: str, new: str) -> float:
    if old == new:
        return 0
    if not new.isalpha():
        return 1.2 if old == "'" else 3
    if to_skeleton(old)[:1] == to_skeleton(new)[:1]:
        return 0.3
    return 1.2 if (to_skeleton(old)[:1] in "aeiou") == (to_skeleton(new)[:1] in "aeiou") else 1.7


def align_letters(old: str, new: str) -> list[str]:
    """Return the part of `new` aligned with each letter of `old`.

    "estoit" and "était" give "é", "", "t", "a", "i", "t".
    """
    if old == new:
        return list(old)
    costs: list[list[float]] = [list(range(len(new) + 1))]
    for i, letter in enumerate(old, 1):
        previous_row, row = costs[-1], [float(i)]
        for j, new_letter in enumerate(new):
            row.append(
                min(
                    previous_row[j] + _get_substitution_cost(letter, new_letter),
                    previous_row[j + 1] + 1,
                    row[j] + 1,
                )
            )
        costs.append(row)
    pieces = [""] * len(old)
    i, j = len(old), len(new)
    while i and j:
        if costs[i][j] == costs[i - 1][j] + 1:
            i -= 1
            continue
        pieces[i - 1] = new[j - 1] + pieces[i - 1]
        if costs[i][j] != costs[i][j - 1] + 1:
            i -= 1
        j -= 1
    pieces[0] = new[:j] + pieces[0]
    return pieces


def restore_formatting(original: str, spelling: str) -> str:
    """Return `spelling` with the case, line breaks and brackets of `original`."""
    markers = [] if original.isalpha() else BREAK_OR_BRACKET.findall(original)
    if not markers and (original[1:].islower() or original.isupper() or original.islower()):
        return copy_case(original, spelling)
    segments = [
        normalise_typography(modernise_glyphs(segment)).translate(_ABBREVIATION_TRANSLATION)
        for segment in BREAK_OR_BRACKET.split(original)
    ]
    if not (letters := "".join(segments)):
        return spelling
    pieces = align_letters("".join(letter.lower()[0] for letter in letters), spelling)
    cased_pieces = (
        piece.upper() if letters.isupper() else copy_case(letter, piece)
        for letter, piece in zip(letters, pieces, strict=True)
    )
    new_segments = ["".join(next(cased_pieces) for _ in segment) for segment in segments]
    if WORD_BREAK.search(original):
        new_segments = [segment.strip(" -") for segment in new_segments]
        # "avec¬|que" cannot lose its second half without changing the lines.
        if any(old and not new for old, new in zip(segments, new_segments, strict=True)):
            return modernise_glyphs(original)
    text = "".join(
        segment + marker for segment, marker in zip(new_segments, [*markers, ""], strict=True)
    )
    text = text.replace("[]", "")
    return text[:1].upper() + text[1:] if letters[:1].isupper() else text


def strip_formatting(original: str, spelling: str) -> str:
    """Return `spelling` without the case, line breaks and brackets that come from `original`."""
    if BREAK_OR_BRACKET.search(original):
        original, spelling = BREAK_OR_BRACKET.sub("", original), BREAK_OR_BRACKET.sub("", spelling)
    if original.isupper() and spelling.isupper():
        return spelling.lower()
    return spelling[:1].lower() + spelling[1:] if original[:1].isupper() else spelling
