"""Typographic rules for words and spaces: dialogue dashes, œ, ordinals and stray spaces."""

import re
from collections.abc import Iterator

from motjuste.text.edits import Edit
from motjuste.text.letters import copy_case

NO_BREAK_SPACE = "\u00a0"
# A capitalised word takes the ligature only if it starts with the stem: "Coeur", not "Leboeuf".
_LIGATURE_WORD = r"""
    (?:[a-zà-ÿ]*?[a-zà-ÿ]|[BCMNSV]|Ch|Man|Éc|Ranc)?oe(?=u[dfrvx]|il)[a-zà-ÿ]+
    |(?:Oe(?=uf|uv|il)|[oO]e(?=cum|dèm|dip|nolog|soph|stro)|[fF]oe(?=t))[a-zà-ÿ]+
    |(?:[BCMNSV]|CH|MAN)?OE(?=U[DFRVX]|IL)[A-Z]+
    |[vV]oeu"""
_PATTERN = re.compile(
    rf"""(?<![\w/@.])(?P<ligature>{_LIGATURE_WORD})(?![\w@/])
    |(?<!\w)(?:\d+|[IVX]+)(?P<ordinal>i?[èe]me|(?<=[1I])(?:i?ère|ier))(?=s?(?!\w))
    |(?P<dialogue_dash>^(?:-{{2,3}}[ ]+(?!.*--$)|[–—][ ]*)(?=[^\W\d_]|[«"“…*]))
    |(?<=[^\s|-][ ])(?P<dash>--)(?=[ ][^\s|-])
    |(?<=[^\W_])(?P<space_before_stop>[ ]+)(?=,(?!\d)|\.(?=\s))
    |(?<=[^\W_]|[,.;:!?…»])[ ](?P<second_space>[ ])(?=[^\W\d_]|[«"])""",
    re.VERBOSE | re.MULTILINE,
)
_ORDINAL_SUFFIXES = {"ère": "re", "ière": "re", "ier": "er"}
_LIGATURE = re.compile("oe", re.IGNORECASE)


def generate_word_edits(text: str) -> Iterator[Edit]:
    """Yield the edits of `text`, in text order."""
    for match in _PATTERN.finditer(text):
        assert match.lastgroup
        start, end = match.span(match.lastgroup)
        match match.lastgroup:
            case "ligature":
                letters = _LIGATURE.search(text, start, end)
                assert letters
                yield Edit(*letters.span(), copy_case(letters[0], "œ"))
            case "ordinal":
                yield Edit(start, end, _ORDINAL_SUFFIXES.get(match["ordinal"], "e"))
            case "dialogue_dash":
                # An en dash is the writer's choice.
                yield Edit(start, end, text[start].replace("-", "—") + NO_BREAK_SPACE)
            case "dash":
                yield Edit(start, end, "—")
            case _:
                yield Edit(start, end, "")
