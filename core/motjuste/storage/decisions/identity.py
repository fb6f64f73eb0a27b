"""Find the stored document that a text belongs to, after renames, copies and edits."""

from collections.abc import Callable
from enum import Enum, auto
from pathlib import Path
from typing import NamedTuple

from sqlite_utils import Database

from motjuste.storage.decisions.fingerprint import compute_digest, split_digests
from motjuste.storage.decisions.snapshot import (
    TextSnapshot,
    get_location_path,
    is_draft_location,
)
from motjuste.text.span_mapping import SegmentedText

_MIN_OVERLAP_AT_SAME_PATH = 0.3
_MIN_OVERLAP_AFTER_RENAME = 0.5
# Shorter paragraphs, such as headings, recur in unrelated texts.
_MIN_DISTINCTIVE_PARAGRAPH_LENGTH = 20
# Texts that share less, such as an imprint, are not versions of one document.
_MIN_SHARED_FRACTION, _CONCLUSIVE_SHARED_LENGTH = 0.1, 1000

# Returns the text of a file in any format, or None if it cannot be read.
TextReader = Callable[[Path], str | None]


class DocumentRelation(Enum):
    """How a text relates to a stored document."""

    SAME = auto()
    # The document's former location no longer holds it.
    RENAMED = auto()
    # The document is still at another location, or the text is a rewrite or a part of it.
    COPIED = auto()
    # The text took the document's location or a few of its paragraphs, but is mostly different.
    REPLACED = auto()


class DocumentMatch(NamedTuple):
    """A stored document, and how the queried text relates to it."""

    document_id: int
    relation: DocumentRelation


class _Document(NamedTuple):
    id: int
    location: str | None
    sketch: bytes


def find_document(
    database: Database, snapshot: TextSnapshot, read_text: TextReader
) -> DocumentMatch | None:
    """Return the best match for `snapshot`: equal content outranks the path, then similarity."""

    def select_documents(condition: str, *parameters: str) -> list[_Document]:
        query = f"select id, location, sketch from documents where {condition} order by -id"
        return [_Document._make(row) for row in database.execute(query, parameters)]

    def has_moved(document: _Document) -> bool:
        return _has_left_location(database, document, read_text)

    document_at_location = next(iter(select_documents("location = ?", snapshot.location)), None)
    condition = "id in (select document from digests where digest = ?)"
    identical = select_documents(condition, snapshot.digest)
    if not snapshot.text.strip():
        # Every new text starts empty.
        identical = [document for document in identical if document == document_at_location]
    elif len(identical) > 1:
        # A document that has this text now outranks one that once had it.
        identical.sort(key=lambda document: document.sketch != snapshot.sketch)
    is_file = get_location_path(snapshot.location) is not None
    if document_at_location and (document_at_location in identical or not is_file):
        return DocumentMatch(document_at_location.id, DocumentRelation.SAME)
    if is_file and (renamed := next(filter(has_moved, identical), None)):
        return DocumentMatch(renamed.id, DocumentRelation.RENAMED)
    if document_at_location and (
        are_versions(snapshot, document_at_location.sketch)
        # The file is unchanged, so `snapshot` has unsaved edits.
        or not has_moved(document_at_location)
    ):
        return DocumentMatch(document_at_location.id, DocumentRelation.SAME)
    if identical:
        return DocumentMatch(identical[0].id, DocumentRelation.COPIED)
    # A text that never had a file is located by its digest, and has no edited versions.
    condition = "location is null or location like 'file:%'"
    overlaps = {
        document: snapshot.estimate_overlap(document.sketch)
        for document in (select_documents(condition) if is_file else ())
    }
    for document in sorted(overlaps, key=overlaps.__getitem__, reverse=True):
        if overlaps[document] >= _MIN_OVERLAP_AFTER_RENAME and has_moved(document):
            return DocumentMatch(document.id, DocumentRelation.RENAMED)
    if source := _find_paragraph_source(database, snapshot, list(overlaps), read_text):
        document, length = source
        if length >= min(_MIN_SHARED_FRACTION * len(snapshot.text), _CONCLUSIVE_SHARED_LENGTH):
            return DocumentMatch(document.id, DocumentRelation.COPIED)
        return DocumentMatch((document_at_location or document).id, DocumentRelation.REPLACED)
    return (
        DocumentMatch(document_at_location.id, DocumentRelation.REPLACED)
        if document_at_location
        else None
    )


def are_versions(snapshot: TextSnapshot, sketch: bytes) -> bool:
    """Return whether `snapshot` and the text of `sketch`, at one path, are the same document."""
    return snapshot.estimate_overlap(sketch) >= _MIN_OVERLAP_AT_SAME_PATH


def _find_paragraph_source(
    database: Database, snapshot: TextSnapshot, candidates: list[_Document], read_text: TextReader
) -> tuple[_Document, int] | None:
    """Return the candidate that lost the most paragraphs to `snapshot`, and their total length."""
    length_by_digest = _measure_paragraphs(snapshot.text) if candidates else {}
    sources = []
    for document in candidates:
        query = "select paragraph_digests from revisions where document = ?"
        digests = b"".join(row[0] for row in database.execute(query, [document.id]))
        moved_digests = length_by_digest.keys() & split_digests(digests)
        path = get_location_path(document.location)
        if moved_digests and path and document.location != snapshot.location:
            moved_digests -= _measure_paragraphs(read_text(path) or "").keys()
        if moved_digests:
            sources.append((document, sum(length_by_digest[digest] for digest in moved_digests)))
    return max(sources, key=lambda source: source[1], default=None)


def _measure_paragraphs(text: str) -> dict[bytes, int]:
    """Return the length of each distinctive paragraph of `text`, by digest."""
    return {
        compute_digest(text[start:end]): end - start
        for _, start, end, _ in SegmentedText(text).paragraphs
        if end - start >= _MIN_DISTINCTIVE_PARAGRAPH_LENGTH
    }


def _has_left_location(database: Database, document: _Document, read_text: TextReader) -> bool:
    """Return whether `document` has no file, or its path now holds an unrelated text."""
    path = get_location_path(document.location)
    if path is None:
        return not is_draft_location(document.location)
    if (text := read_text(path)) is None:
        return True
    disk_snapshot = TextSnapshot(text)
    query = "select 1 from digests where digest = ? and document = ?"
    is_known = database.execute(query, [disk_snapshot.digest, document.id]).fetchall()
    return not (is_known or are_versions(disk_snapshot, document.sketch))
