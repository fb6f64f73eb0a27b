"""Import a Pyrrha table of a text as corrections of its tokens."""

from functools import cache
from itertools import accumulate, pairwise
from pathlib import Path
from typing import NamedTuple

from motjuste.annotation.corrections import TokenCorrections
from motjuste.annotation.tags import get_tagset
from motjuste.documents import decode_text, pyrrha, read_bytes
from motjuste.errors import MotjusteError
from motjuste.normalisation.keys import to_lookup_key
from motjuste.runtime import pause_garbage_collection
from motjuste.text.diff import OffsetMapper


class ImportCounts(NamedTuple):
    """The numbers of table rows that matched a token, that changed it, and that matched none."""

    matched: int
    corrected: int
    unmatched: int


@pause_garbage_collection()
def import_pyrrha(path: Path, corrections: TokenCorrections) -> ImportCounts:
    """Apply the labels of the table at `path` to `corrections`, as one undo step.

    Raises MotjusteError if too few of its rows match a token.
    """
    passages = pyrrha.parse_passages(
        decode_text(read_bytes(path), path), path, get_tagset(corrections.period)
    )
    rows = [row for passage in passages for row in passage]
    tokens = corrections.get_corrected_columns().get_token_analyses()
    index_pairs = _align_forms([row.form for row in rows], [token.form for token in tokens])
    if 2 * len(index_pairs) < min(len(rows), len(tokens) or 1):
        raise MotjusteError(
            "{file} is not a table of this text: {count} of its {total} tokens were found. "
            "Open the text that it was made from.",
            file=path,
            count=len(index_pairs),
            total=len(rows),
        )
    labels_by_index = {}
    for row_index, token_index in index_pairs:
        row, token = rows[row_index], tokens[token_index]
        pos, morph = (row.pos, row.morph) if row.pos else (token.pos, row.morph or token.morph)
        old_labels = token.lemma, token.pos, token.morph
        if (row.lemma or token.lemma, pos, morph) != old_labels:
            new_labels = corrections.build_value(token, row.lemma or None, pos, morph)
            if new_labels != old_labels:
                labels_by_index[token_index] = new_labels
    corrections.correct_tokens(labels_by_index)
    return ImportCounts(len(index_pairs), len(labels_by_index), len(rows) - len(index_pairs))


def _align_forms(old_forms: list[str], new_forms: list[str]) -> list[tuple[int, int]]:
    """Return the (old, new) index pairs of the forms common to two tokenisations of a text."""
    id_by_key: dict[str, int] = {}
    encode_form = cache(
        lambda form: f"w{id_by_key.setdefault(to_lookup_key(form).strip('-'), len(id_by_key))}"
    )
    encoded_lists = [list(map(encode_form, forms)) for forms in (old_forms, new_forms)]
    old_offsets, new_offsets = (
        list(accumulate((len(code) + 1 for code in codes), initial=0)) for codes in encoded_lists
    )
    mapper = OffsetMapper(" ".join(encoded_lists[0]), " ".join(encoded_lists[1]))
    new_index_by_offset = {start: index for index, start in enumerate(new_offsets)}
    spans = (mapper.map_word_span(start, end - 1) for start, end in pairwise(old_offsets))
    return [
        (old_index, new_index_by_offset[span.start]) for old_index, span in enumerate(spans) if span
    ]
