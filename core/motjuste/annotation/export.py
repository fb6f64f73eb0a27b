"""Export an annotated text as Pyrrha's TSV, CoNLL-U, TEI, TEI for TXM or CSV."""

from collections.abc import Iterator
from itertools import accumulate, pairwise

from motjuste.annotation.names import TEI_ELEMENT_BY_KIND
from motjuste.annotation.token_sequence import TokenSequence
from motjuste.annotation.txm import encode_txm
from motjuste.documents import Document, conllu, create_document, pyrrha
from motjuste.documents.document import remove_notes
from motjuste.documents.edition import convert_to_tei
from motjuste.documents.table import encode_table
from motjuste.documents.tei.annotations import TeiAnnotation
from motjuste.errors import check_choice

SUFFIX_BY_FORMAT = {"tsv": ".tsv", "conllu": ".conllu", "tei": ".xml", "txm": ".xml", "csv": ".csv"}
EXPORT_FORMATS = tuple(SUFFIX_BY_FORMAT)
_CSV_HEADER = (
    "page", "line", "form", "normalised", "lemma", "POS", "morph", "confidence", "name", "speaker",
    "reference",
)  # fmt: skip


def encode_annotation(annotated: TokenSequence, format: str, document: Document | None) -> bytes:
    """Return `annotated` in `format`; TEI keeps the markup of `document`, if given."""
    check_choice("format", format, EXPORT_FORMATS)
    if format == "tei":
        return _encode_tei(annotated, document)
    if format == "txm":
        return encode_txm(annotated)
    if format == "csv":
        return encode_table([_CSV_HEADER, *_iter_csv_rows(annotated)], format)
    return (_format_pyrrha(annotated) if format == "tsv" else _format_conllu(annotated)).encode(
        errors="replace"
    )


def _format_pyrrha(annotated: TokenSequence) -> str:
    """Return a Pyrrha table with a blank line after each input passage, or else each sentence."""
    rows: list[tuple[str, ...]] = [
        (analysis.form, analysis.lemma, analysis.pos, analysis.morph)
        for analysis in annotated.corrected_columns.get_token_analyses()
    ]
    columns: tuple[str, ...] = pyrrha.PYRRHA_COLUMNS
    if annotated.source.has_own_references:
        columns += (pyrrha.REFERENCE_COLUMN,)
        lines = map(annotated.get_line, annotated.starts.tolist())
        rows = [(*row, line.reference) for row, line in zip(rows, lines, strict=True)]
    groups = annotated.source.passages or annotated.iter_sentence_ranges()
    group_bounds = pairwise(accumulate(map(len, groups), initial=0))
    return pyrrha.format_passages((rows[first:last] for first, last in group_bounds), columns)


def _format_conllu(annotated: TokenSequence) -> str:
    analyses, names = annotated.corrected_columns.get_token_analyses(), annotated.names
    starts, ends = annotated.starts.tolist(), annotated.ends.tolist()

    def build_word(index: int) -> conllu.ConlluWord:
        analysis = analyses[index]
        misc = {"Norm": analysis.modern} if analysis.modern != analysis.form else {}
        if (name := names.find_name_at(starts[index])) and name.kind in TEI_ELEMENT_BY_KIND:
            misc["NameKind"] = name.kind
        line = annotated.get_line(starts[index])
        if line.has_own_reference:
            misc["Ref"] = line.reference
        if line.speaker:
            misc["Speaker"] = line.speaker
        has_space_after = index + 1 == len(starts) or starts[index + 1] > ends[index]
        xpos = analysis.pos if analysis.pos != analysis.upos else ""
        return conllu.ConlluWord(
            analysis.form,
            analysis.lemma,
            analysis.upos,
            xpos,
            analysis.feats,
            misc,
            has_space_after,
        )

    return conllu.format_sentences(
        list(map(build_word, token_indices)) for token_indices in annotated.iter_sentence_ranges()
    )


def _iter_csv_rows(annotated: TokenSequence) -> Iterator[tuple[str, ...]]:
    names = annotated.names
    for token in annotated:
        name = names.find_name_at(token.start)
        label = name.label if name and name.kind in TEI_ELEMENT_BY_KIND else ""
        confidence = "1" if token.corrected else f"{token.confidence:g}"
        yield (
            token.page,
            str(token.line),
            token.form,
            token.modern,
            token.lemma,
            token.pos,
            token.morph,
            confidence,
            label,
            token.speaker,
            token.reference,
        )


def _encode_tei(annotated: TokenSequence, document: Document | None) -> bytes:
    analyses, analysis_indices, corrected_mask = annotated.corrected_columns
    element_names = ["pc" if analysis.is_punctuation else "w" for analysis in analyses]
    attributes = [
        {"pos": analysis.pos}
        if analysis.is_punctuation
        else {"lemma": analysis.lemma, "pos": analysis.pos, "msd": analysis.morph}
        for analysis in analyses
    ]
    columns = (
        column.tolist()
        for column in (annotated.starts, annotated.ends, analysis_indices, corrected_mask)
    )
    rows = zip(*columns, strict=True)
    word_marks = (
        TeiAnnotation(
            start, end, element_names[analysis_index], attributes[analysis_index], is_confirmed
        )
        for start, end, analysis_index, is_confirmed in rows
    )
    if document is None:
        document = create_document(annotated.text)
        document.name = annotated.source.name
    text = remove_notes(annotated.text, annotated.source.deleted_notes)
    return convert_to_tei(document, text).encode_with_annotations(
        annotated.text, word_marks, annotated.names.iter_tei_marks()
    )
