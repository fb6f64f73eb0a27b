"""The list items and table cells of a document, and the labels of list items."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

_ROMAN_NUMERALS = tuple(
    zip(
        (1000, 900, 500, 400, 100, 90, 50, 40, 10, 9, 5, 4, 1),
        ("m", "cm", "d", "cd", "c", "xc", "l", "xl", "x", "ix", "v", "iv", "i"),
        strict=True,
    )
)
_ALPHABET = "abcdefghijklmnopqrstuvwxyz"
# Larger numbers are written in digits: the other formats grow linearly.
_MAX_ALPHABETIC_NUMBER = 3999


class NumberFormat(Enum):
    """How the number of a list item is written. NONE omits it, as for a bullet."""

    NONE = auto()
    DECIMAL = auto()
    LOWER_LETTER = auto()
    UPPER_LETTER = auto()
    LOWER_ROMAN = auto()
    UPPER_ROMAN = auto()


@dataclass(frozen=True, slots=True, eq=False)
class ListSequence:
    """The items of one list level that are numbered consecutively, from `first_number`.

    `depth` is 0 for the outermost level.
    """

    prefix: str
    number_format: NumberFormat = NumberFormat.NONE
    suffix: str = ""
    first_number: int = 1
    depth: int = 0

    def format_label(self, item_index: int) -> str:
        """Return the bullet or the number of the item at `item_index`, counted from 0."""
        number = format_list_number(self.first_number + item_index, self.number_format)
        return self.prefix + number + self.suffix


class ParagraphStructure(NamedTuple):
    """The paragraph text[start:end], its list, and its table column from 1, or 0 outside one."""

    start: int
    end: int
    list_sequence: ListSequence | None
    column_number: int


def format_list_number(number: int, number_format: NumberFormat) -> str:
    """Return `number` in `number_format`. As in Word, letters go on with "aa", then "bb"."""
    if number_format is NumberFormat.NONE:
        return ""
    if number_format is NumberFormat.DECIMAL or not 0 < number <= _MAX_ALPHABETIC_NUMBER:
        return str(number)
    text = ""
    if number_format in (NumberFormat.LOWER_LETTER, NumberFormat.UPPER_LETTER):
        repeat_count, letter_index = divmod(number - 1, len(_ALPHABET))
        text = _ALPHABET[letter_index] * (repeat_count + 1)
    else:
        for value, numeral in _ROMAN_NUMERALS:
            repeat_count, number = divmod(number, value)
            text += numeral * repeat_count
    is_upper = number_format in (NumberFormat.UPPER_LETTER, NumberFormat.UPPER_ROMAN)
    return text.upper() if is_upper else text
