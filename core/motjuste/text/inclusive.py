"""Inclusive endings: "étudiant·es", "salarié·e·s", "candidat(e)s", "élu.e.s"."""

import re
from os.path import commonprefix

_FEMININE = "(?:[nltfvs]?e|t?rice|euse|ère|esse)"
INCLUSIVE_ENDING_PATTERN = (
    rf"(?:[·•⋅‧](?:{_FEMININE}(?:[·•⋅‧]?s)?|s)|\({_FEMININE}s?\)s?|[.-]{_FEMININE}[.-]s)(?!\w)"
)
_ENDING = re.compile(rf"(?<=\w){INCLUSIVE_ENDING_PATTERN}$", re.IGNORECASE)


def strip_inclusive_ending(word: str) -> str:
    """Return the masculine of an inclusive `word`, in its number; any other word unchanged."""
    if not (ending := _ENDING.search(word)):
        return word
    stem = word[: ending.start()]
    is_plural = ending[0].rstrip(")")[-1] in "sS" and stem[-1] not in "sxSX"
    return stem + "s" * is_plural


def build_inclusive_form(masculine: str, feminine: str, template_word: str) -> str | None:
    """Join two singulars with the separators and number of `template_word`.

    Return None if it has no inclusive ending, or if the two forms are equal.
    """
    if not (ending := _ENDING.search(template_word)) or masculine == feminine:
        return None
    suffix = feminine[len(commonprefix((masculine, feminine))) :]  # noqa: RUF071
    suffix = {"se": "euse"}.get(suffix, suffix) if masculine.endswith(("eur", "eux")) else suffix
    pattern = re.sub(_FEMININE, "{}", ending[0].lower(), count=1)
    return masculine + (pattern if "{}" in pattern else pattern[0] + "{}s").format(suffix)
