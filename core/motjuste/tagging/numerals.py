"""Recognise Roman numerals, and spell out the lower-case ordinals of old texts."""

import re

# "XIXe" and "Ier" are numerals, but "Le", "M" and "DIX" are words.
_ROMAN_NUMERAL = re.compile(
    r"(?!DIX$|[CDLM]I?(?![A-Z]))(?=[A-Z])"
    r"M*(?:CM|CD|D?C{0,4})(?:XC|XL|L?X{0,4})(?:IX|IV|V?I{0,4})(?<=.)(?:e|ème|(?<=^I)(?:er|re))?"
)
# Scribes set a numeral between points, and write its last i as j: ".xxiiije.".
_LOWER_CASE_ORDINAL = re.compile(r"\.?(x{0,3})(ix|iv|v?i{0,3}[ij]?)(?:e|[eè]?me|iesme)\.?")
_UNIT_BY_NUMERAL = {"iv": 4, "ix": 9}
_ORDINAL_STEMS = (
    "", "un", "deux", "trois", "quatr", "cinqu", "six", "sept", "huit", "neuv", "dix", "onz",
    "douz", "treiz", "quatorz", "quinz", "seiz", "dix-sept", "dix-huit", "dix-neuv",
)  # fmt: skip
_TENS = {2: "vingt", 3: "trente"}


def is_roman_numeral(word: str) -> bool:
    """Return whether `word` is an upper-case Roman numeral, cardinal or ordinal."""
    return bool(_ROMAN_NUMERAL.fullmatch(word))


def spell_roman_ordinal(word: str) -> str:
    """Return a lower-case Roman ordinal from 2 to 39 in words, or "": ".ixe." is "neuvième"."""
    if not (match := _LOWER_CASE_ORDINAL.fullmatch(word)):
        return ""
    tens, numeral = len(match[1]), match[2]
    unit = _UNIT_BY_NUMERAL.get(numeral, len(numeral) + 4 * numeral.count("v"))
    if tens not in _TENS:
        number = 10 * tens + unit
        return f"{_ORDINAL_STEMS[number]}ième" if number > 1 else ""
    if not unit:
        return f"{_TENS[tens].removesuffix('e')}ième"
    return f"{_TENS[tens]}-{'et-' * (unit == 1)}{_ORDINAL_STEMS[unit]}ième"
