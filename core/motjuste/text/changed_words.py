"""Locate the words that an edit changes."""

from rapidfuzz.distance import Indel

from motjuste.text.edits import Span
from motjuste.text.words import iter_token_spans


def find_changed_words(old_text: str, new_text: str) -> list[Span]:
    """Return the sorted spans of the tokens of `new_text` that differ from `old_text`.

    One edit may cover unchanged words: "la très vieille maison" keeps "très" with "logis".
    """
    old_tokens = [old_text[slice(*span)] for span in iter_token_spans(old_text)]
    new_spans = list(iter_token_spans(new_text))
    operations = Indel.editops(old_tokens, [new_text[slice(*span)] for span in new_spans])
    return [new_spans[operation.dest_pos] for operation in operations if operation.tag == "insert"]
