"""Distinguish a regularisation from a change of spelling."""

import re
import unicodedata

_EQUIVALENT_LETTERS = str.maketrans({"v": "u", "j": "i", "ꝛ": "r", "œ": "oe", "æ": "ae"})
# Each abbreviation mark, with a pattern for its expansions.
_EXPANSIONS = {
    **dict.fromkeys("\u0303\u0304\u0305\u035e\u0360", "n|m|ue"),
    "\u0365": "ui",
    "\u036c": "ur",
    "&": "et",
    "⁊": "et",
    "9": "us",
    "ꝯ": "co[nm]",
    "ꝑ": "p[ae]r",
    "ꝓ": "pro",
    "ꝗ": "qu[ei]",
    "ꝝ": "rum",
}
_SEPARATOR = re.compile(r"[\s'’ʼ\-\u2010\u00ad¬⸗\[\]]")


def is_regularisation(form: str, spelling: str) -> bool:
    """Return whether `spelling` only regularises `form`, as "l’homme" does "lhõme".

    Case, letter shapes, u/v, i/j, abbreviations and word division may differ.
    """
    pattern = "".join(
        f"(?:{character}|{_EXPANSIONS[character]})"
        if character in _EXPANSIONS
        else re.escape(character)
        for character in _fold_letters(form)
    )
    return re.fullmatch(pattern, _fold_letters(spelling)) is not None


def _fold_letters(text: str) -> str:
    # NFKD also replaces the long s and the ligatures, and turns "ꝰ" into "ꝯ".
    decomposed = unicodedata.normalize("NFKD", text.replace("ꝰ", "9")).casefold()
    return _SEPARATOR.sub("", decomposed).translate(_EQUIVALENT_LETTERS)
