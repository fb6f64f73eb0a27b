"""Export for TXM: a flat TEI file of sentences and words, and the corpus's metadata.csv."""

import re
from collections.abc import Iterable, Iterator, Mapping
from itertools import groupby
from pathlib import Path

from motjuste.annotation.names import TEI_ELEMENT_BY_KIND
from motjuste.annotation.token_sequence import TokenSequence
from motjuste.documents.corpus_metadata import CorpusSource
from motjuste.documents.table import format_table, parse_table
from motjuste.documents.tei.document import encode_new_tei
from motjuste.documents.xml_tree.escaping import escape_xml, format_attributes

TXM_METADATA_FILE_NAME = "metadata.csv"
_METADATA_HEADER = "id", "title", "author", "year", "licence"
_PARAGRAPH_BREAK = re.compile(r"\n\s*\n|\u2029")


def encode_txm(annotated: TokenSequence) -> bytes:
    """Return `annotated` as a new TEI file in which every token, even punctuation, is a <w>.

    The source's markup is not kept, because TXM would index its notes and both sides of a <choice>.
    """
    return encode_new_tei(annotated.source.name, "\n".join(_TxmWriter(annotated).iter_paragraphs()))


def format_txm_metadata(source_by_id: Mapping[str, CorpusSource], existing_table: str) -> str:
    """Return `existing_table`, which may be empty, with a row for each text ID that it lacks."""
    existing_ids = {cells[0] for _, cells in parse_table(existing_table, TXM_METADATA_FILE_NAME)}
    rows = [
        (text_id, source.title, source.author, source.year, source.licence)
        for text_id, source in sorted(source_by_id.items())
        if text_id not in existing_ids
    ]
    header = (
        existing_table.rstrip("\n") + "\n"
        if existing_ids
        else format_table([_METADATA_HEADER], ",")
    )
    return header + format_table(rows, ",")


class _TxmWriter:
    """Format the tokens of `annotated` once, in text order."""

    def __init__(self, annotated: TokenSequence) -> None:
        self._annotated, self._names = annotated, annotated.names
        self._analyses = annotated.corrected_columns.get_token_analyses()
        self._starts, self._ends = annotated.starts.tolist(), annotated.ends.tolist()
        self._lines = list(map(annotated.get_line, self._starts))
        self._text_id = re.sub(r"[^A-Za-z0-9_-]", "_", Path(annotated.source.name).stem)

    def iter_paragraphs(self) -> Iterator[str]:
        """Yield each <p>, inside an <sp> if it has a speaker."""
        paragraphs: list[list[range]] = []
        for sentence in self._annotated.iter_sentence_ranges():
            if not paragraphs or _PARAGRAPH_BREAK.search(self._get_gap_before(sentence.start)):
                paragraphs.append([])
            paragraphs[-1].append(sentence)
        for sentences in paragraphs:
            line = self._lines[sentences[0].start]
            paragraph = "<p>\n" + "".join(map(self._format_sentence, sentences)) + "</p>"
            speaker = format_attributes({"n": line.speaker})
            yield f"<sp{speaker}>{paragraph}</sp>" if line.speaker else paragraph

    def _get_gap_before(self, index: int) -> str:
        return self._annotated.text[self._ends[index - 1] : self._starts[index]] if index else ""

    def _format_sentence(self, indices: Iterable[int]) -> str:
        parts: list[str] = []
        for name, group in groupby(indices, lambda i: self._names.find_name_at(self._starts[i])):
            first_index, *other_indices = group
            words = self._format_word(first_index) + "".join(
                self._format_separator(index) + self._format_word(index) for index in other_indices
            )
            if name and (element := TEI_ELEMENT_BY_KIND.get(name.kind)):
                words = f"<{element}{format_attributes(name.tei_attributes)}>{words}</{element}>"
            parts += self._format_separator(first_index), words
        return f"<s>{''.join(parts).lstrip()}</s>\n"

    def _format_separator(self, index: int) -> str:
        """Return the space and the page or line break that precede the token at `index`."""
        line, previous_line = self._lines[index], self._lines[index - 1] if index else None
        separator = " " if self._get_gap_before(index) else ""
        if line.page != (previous_line.page if previous_line else ""):
            separator += f"<pb{format_attributes({'n': line.page})}/>"
        return separator if line is previous_line else f"{separator}<lb/>"

    def _format_word(self, index: int) -> str:
        analysis = self._analyses[index]
        attributes = {
            "n": self._lines[index].reference,
            "norm": analysis.modern,
            "lemma": analysis.lemma,
            "pos": analysis.pos,
            "msd": analysis.morph,
        }
        xml_id = f"w_{self._text_id}_{index + 1}"
        return (
            f'<w xml:id="{xml_id}"{format_attributes(attributes)}>{escape_xml(analysis.form)}</w>'
        )
