"""Export of a text and its normalisations as plain text, an aligned table, HTML or TEI."""

from bisect import bisect_left
from collections.abc import Mapping, Sequence
from itertools import accumulate

from motjuste.documents.document import BOUNDARY, LINE_BREAK, Document, remove_notes
from motjuste.documents.ocr import OcrDocument
from motjuste.documents.office.document import OfficeDocument
from motjuste.documents.parallel_html import encode_parallel_html
from motjuste.documents.plain import PlainTextDocument, UnencodableError, convert_breaks_to_newlines
from motjuste.documents.table import encode_table
from motjuste.documents.tei import TeiDocument
from motjuste.storage.decisions import ReviewPosition
from motjuste.text.edits import Edit, Span, apply_edits, has_overlap, override_edits
from motjuste.text.provenance import Provenance

EDITION_FORMATS = ("same", "text", "tsv", "csv", "tei", "html")
SUFFIX_BY_FORMAT = {"text": ".txt", "tsv": ".tsv", "csv": ".csv", "tei": ".xml", "html": ".html"}
FORMAT_BY_SUFFIX = {suffix: format for format, suffix in SUFFIX_BY_FORMAT.items()} | {".tei": "tei"}
_OFFICE_TO_TEI_BREAKS = str.maketrans({"\n": "\n\n", BOUNDARY: "\n\n", LINE_BREAK: "\n"})


def encode_edition(
    document: Document,
    text: str,
    edits: Sequence[Edit],
    format: str = "same",
    level: str = "modernised",
    provenance_by_edit: Mapping[Edit, Provenance] | None = None,
    position: ReviewPosition | None = None,
) -> bytes:
    """Return the bytes of `text` with the normalisation `edits`, in `format`.

    `text` is the text of `document`, possibly edited. `edits` must not overlap its excluded spans.
    They override the spellings that it records at `level`. Only TEI keeps `provenance_by_edit`
    and `position`.
    """
    if format == "same" and isinstance(document, PlainTextDocument | OfficeDocument):
        normalised = apply_edits(text, edits)
        try:
            return document.encode(normalised)
        except UnencodableError:
            return document.as_utf8().encode(normalised)
    provenances = [(provenance_by_edit or {}).get(edit) for edit in edits]
    if notes := document.find_deleted_notes(text):
        provenances = [
            provenance
            for edit, provenance in zip(edits, provenances, strict=True)
            if not has_overlap(notes, edit.start, edit.end)
        ]
        text, edits = remove_notes(text, notes), _shift_past_notes(edits, notes)
        if position and (offset := position.offset) is not None:
            shifted = _shift_past_notes([Edit(offset, offset + 1, "")], notes)
            position = position._replace(offset=shifted[0].start if shifted else None)
    if format == "tei" or (format == "same" and document.format == "tei"):
        pairs = list(zip(edits, provenances, strict=True))
        return convert_to_tei(document, text).encode_with_choices(text, pairs, level, position)
    edits = override_edits(document.find_existing_normalisations(text, level), edits)
    if isinstance(document, OfficeDocument):
        text = convert_breaks_to_newlines(text)
        edits = [
            Edit(edit.start, edit.end, convert_breaks_to_newlines(edit.text)) for edit in edits
        ]
    if format == "html":
        title, lines = document.get_title(), document.find_lines(text)
        edits, forme_work = _preserve_line_counts(text, edits), document.find_forme_work(text)
        return encode_parallel_html(title, text, edits, lines, forme_work)
    if format in ("tsv", "csv"):
        return encode_table(_align_lines(text, edits), format)
    # The text projected from an XML file has no final newline.
    final_newline = "" if isinstance(document, PlainTextDocument) else "\n"
    return (apply_edits(text, edits) + final_newline).encode()


def convert_to_tei(document: Document, text: str) -> TeiDocument:
    """Return `text` as TEI: in the markup of `document` if it is TEI, else in a new file."""
    if isinstance(document, TeiDocument):
        return document.reparse_for_saving(text)
    if isinstance(document, OcrDocument):
        return document.convert_to_tei(text)
    plain_text = (
        text.translate(_OFFICE_TO_TEI_BREAKS) if isinstance(document, OfficeDocument) else text
    )
    return TeiDocument.from_text(plain_text, document.name)


def _shift_past_notes(edits: Sequence[Edit], notes: Sequence[Span]) -> list[Edit]:
    """Return the `edits` outside `notes`, with their offsets in the result of `remove_notes`."""
    removed_lengths = [0, *accumulate(end - start + len(BOUNDARY) for start, end in notes)]
    return [
        edit.shift_by(-removed_lengths[bisect_left(notes, (edit.start,))])
        for edit in edits
        if not has_overlap(notes, edit.start, edit.end)
    ]


def _align_lines(text: str, edits: Sequence[Edit]) -> list[tuple[str, str]]:
    """Return a header, then an (original, normalised) row for each non-blank line."""
    normalised = apply_edits(text, _preserve_line_counts(text, edits))
    pairs = zip(text.split("\n"), normalised.split("\n"), strict=True)
    return [("original", "normalised"), *(pair for pair in pairs if pair[0].strip())]


def _preserve_line_counts(text: str, edits: Sequence[Edit]) -> list[Edit]:
    """Return `edits`, adjusted so that each writes as many line feeds as it replaces."""
    line_preserving_edits = []
    for edit in edits:
        newline_count = text.count("\n", edit.start, edit.end)
        if edit.text.count("\n") != newline_count:
            edit = Edit(edit.start, edit.end, edit.text.replace("\n", " ") + "\n" * newline_count)
        line_preserving_edits.append(edit)
    return line_preserving_edits
