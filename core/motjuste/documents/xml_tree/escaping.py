"""Escaping of arbitrary text as XML character data."""

import html
import re
from collections.abc import Mapping
from functools import lru_cache

_ILLEGAL_CHARACTER = re.compile("[\0-\x08\v\f\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_ATTRIBUTE_ESCAPES = str.maketrans({'"': "&quot;", "\t": "&#9;", "\n": "&#10;", "\r": "&#13;"})


def escape_xml(text: str) -> str:
    """Escape `&`, `<` and `>`, and replace the characters that XML forbids."""
    return replace_illegal_characters(html.escape(text, quote=False))


def replace_illegal_characters(text: str) -> str:
    """Replace each character that XML forbids with a visible substitute."""
    return _ILLEGAL_CHARACTER.sub(_replace_illegal_character, text)


@lru_cache(maxsize=20_000)
def quote_attribute(value: str) -> str:
    """Return `value` escaped and in double quotes."""
    return f'"{escape_xml(value).translate(_ATTRIBUTE_ESCAPES)}"'


def format_attributes(attributes: Mapping[str, str]) -> str:
    """Return the markup of `attributes`, each after a space."""
    return "".join([f" {name}={quote_attribute(value)}" for name, value in attributes.items()])


def _replace_illegal_character(match: re.Match[str]) -> str:
    """Return a visible substitute, such as ␌: XML forbids even a reference to a form feed."""
    return chr(0x2400 + ord(match[0])) if match[0] < " " else "\ufffd"
