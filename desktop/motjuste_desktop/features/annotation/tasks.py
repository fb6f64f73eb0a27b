"""Annotation functions that run in the engine process or in a job. Never imports Qt."""

from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from motjuste.documents import parse_document, write_atomically
from motjuste.engine import Engine
from motjuste.errors import MotjusteError
from motjuste_desktop.tasks.worker import CancellationCheck, ProgressCallback

if TYPE_CHECKING:
    from motjuste.annotation.annotated import Annotated
    from motjuste.annotation.concordance import ConcordanceLine, ConcordanceQuery
    from motjuste.annotation.frequencies import FrequencyTable
    from motjuste.annotation.source import AnnotationSource
    from motjuste.engine.batch.corpus import Corpus, FileReport


class WordAnalysis(NamedTuple):
    """A token's analysis in built-in types, so that unpickling it imports no tagger module.

    `tag_components` holds the untranslated fields and values of the tag and morphology.
    """

    lemma: str
    pos: str
    morph: str
    tag_components: list[tuple[str, str]]


class OmittedFiles(NamedTuple):
    """The error of each unreadable document, and the reason for each skipped file."""

    errors: list[MotjusteError]
    skip_reasons: list[MotjusteError]


def analyse_word(
    text: str, offset: int, path: Path | None, draft_id: str, period: str, engine: Engine
) -> WordAnalysis | None:
    """Return the analysis of the token at `offset` in `text`, or None if there is no token."""
    from motjuste.tagging.cattex import describe_tag

    if token := engine.annotate_word(text, offset, path, period, draft_id):
        tag_components = [(field, value) for field, value in describe_tag(token.pos, token.morph)]
        return WordAnalysis(token.lemma, token.pos, token.morph, tag_components)
    return None


def has_decisions(path: Path | None, draft_id: str, engine: Engine) -> bool:
    """Return whether any version of the file or untitled text has stored decisions."""
    from motjuste.documents.decision_store import open_decision_store
    from motjuste.storage.decisions.snapshot import TextSnapshot

    with open_decision_store() as store:
        return store.has_document(TextSnapshot("", path, draft_id).location)


def annotate_in_engine(
    source: "AnnotationSource", period: str, previous_annotation: "Annotated | None", engine: Engine
) -> "Annotated":
    """Annotate `source` with the loaded `engine`, reusing `previous_annotation` where possible."""
    return _build_name_index(engine.annotate(source, period=period, earlier=previous_annotation))


def annotate_in_job(
    source: "AnnotationSource",
    period: str,
    previous_annotation: "Annotated | None",
    progress: ProgressCallback,
    cancelled: CancellationCheck,
) -> "Annotated":
    """Annotate `source` with a new engine and the disk cache, reporting progress."""
    annotated = Engine().annotate(
        source, period=period, earlier=previous_annotation, cache=True, progress=progress
    )
    return _build_name_index(annotated)


def _build_name_index(annotated: "Annotated") -> "Annotated":
    """Return `annotated` with its name index, so that the GUI thread need not build it."""
    _ = annotated.names
    return annotated


def export_annotation(
    annotated: "Annotated",
    format: str,
    source_bytes: bytes,
    output_path: Path,
    progress: ProgressCallback,
    cancelled: CancellationCheck,
) -> None:
    """Write `annotated` to `output_path` in `format`, unless the job is cancelled.

    `source_bytes` is the file as last read or saved, which is cheaper to send than its parsed tree.
    """
    document = (
        parse_document(source_bytes, annotated.source.name).relocate(output_path.parent)
        if source_bytes and format == "tei"
        else None
    )
    data = annotated.encode(format, document)
    if not cancelled():
        write_atomically(output_path, data)


def parse_query(query: str, match_field: str, engine: Engine) -> "ConcordanceQuery":
    """Parse a concordance query in the engine process, where the normaliser is already loaded."""
    from motjuste.annotation.concordance import ConcordanceQuery

    return ConcordanceQuery(query, match_field)


def search_directory(
    directory: Path,
    query: str,
    match_field: str,
    progress: ProgressCallback,
    cancelled: CancellationCheck,
) -> "tuple[list[ConcordanceLine], OmittedFiles]":
    """Return the concordance lines of the files in `directory`."""
    from motjuste.annotation.concordance import ConcordanceQuery

    parsed_query = ConcordanceQuery(query, match_field)
    corpus, omitted_files = _open_corpus(directory, progress, cancelled)
    return corpus.find_lines(parsed_query), omitted_files


def count_directory(
    directory: Path,
    word: str,
    match_field: str,
    by: str,
    progress: ProgressCallback,
    cancelled: CancellationCheck,
) -> "tuple[FrequencyTable, OmittedFiles]":
    """Count the words of `directory`, or those that match `word`: by year, if it has metadata."""
    from motjuste.annotation.concordance import ConcordanceQuery
    from motjuste.documents.corpus_metadata import METADATA_FILE_NAME

    query = ConcordanceQuery(word, match_field) if word else None
    per = "year" if query and (directory / METADATA_FILE_NAME).exists() else "corpus"
    corpus, omitted_files = _open_corpus(directory, progress, cancelled)
    return corpus.count_frequencies(by, per, query), omitted_files


def _open_corpus(
    directory: Path, progress: ProgressCallback, cancelled: CancellationCheck
) -> "tuple[Corpus, OmittedFiles]":
    """Return the corpus of `directory`, and the lists that a query on it appends to."""
    omitted_files = OmittedFiles([], [])

    def record_file(report: "FileReport") -> None:
        if report.error:
            omitted_files.errors.append(report.error)
        if report.skip_reason:
            omitted_files.skip_reasons.append(report.skip_reason)
        progress(report.file_number, report.file_count)
        if cancelled():
            raise MotjusteError("The task stopped before its end. Try again.")

    return Engine().open_corpus(directory, on_file=record_file), omitted_files
