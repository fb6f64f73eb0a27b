"""Normalise a text or a document, applying the user's corrections and review decisions."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path

from motjuste.documents import (
    EDITION_FORMATS,
    Document,
    convert_for_path,
    create_document,
    encode_edition,
)
from motjuste.documents.decision_store import get_document_path
from motjuste.documents.edition import FORMAT_BY_SUFFIX
from motjuste.documents.office.document import OfficeDocument
from motjuste.documents.plain import PlainTextDocument
from motjuste.errors import check_choice
from motjuste.lexicon.forms import get_lexicon
from motjuste.normalisation.changes import Change
from motjuste.normalisation.drop_capitals import lower_after_drop_capitals
from motjuste.normalisation.editorial_options import (
    EditorialOptions,
    keep_ampersands,
    limit_modernisation,
)
from motjuste.normalisation.normaliser import Normaliser
from motjuste.normalisation.recorded_spellings import (
    normalise_through_readings,
    restore_recorded_spellings,
)
from motjuste.normalisation.reviewed_spellings import load_reviewed_spellings
from motjuste.storage.corrections import EDITORIAL_OPTIONS, CorrectionStore
from motjuste.storage.decisions import ReviewPosition
from motjuste.storage.decisions.snapshot import TextSnapshot
from motjuste.text.edits import Edit, Span, apply_edits, has_overlap, override_edits
from motjuste.text.provenance import Origin, extract_readings

CorrectionsArgument = Mapping[str, str] | str | None
_NO_OPTIONS = EditorialOptions()


@dataclass(frozen=True, slots=True)
class Normalised:
    """A document, and the changes to its `text` at `level`."""

    document: Document
    changes: tuple[Change, ...]
    level: str = "modernised"

    @property
    def edits(self) -> list[Edit]:
        """The edits of the changes that alter the text."""
        original = self.document.text
        edits = (change.edit for change in self.changes)
        return [edit for edit in edits if edit.text != original[edit.start : edit.end]]

    @property
    def text(self) -> str:
        """The normalised text."""
        original = self.document.text
        recorded = self.document.find_existing_normalisations(original, self.level)
        return apply_edits(original, override_edits(recorded, [c.edit for c in self.changes]))

    def encode(self, format: str = "same") -> bytes:
        """Return the normalised document as a file in `format`, one of `EDITION_FORMATS`."""
        return encode_changes(self.document, self.document.text, self.changes, self.level, format)

    def encode_for_path(self, path: Path) -> bytes:
        """Encode in the format of the suffix of `path`, or else in the document's own format."""
        suffix, source_suffix = path.suffix.lower(), Path(self.document.name).suffix.lower()
        if isinstance(self.document, PlainTextDocument) and suffix in (".txt", source_suffix):
            return self.encode()  # It keeps its encoding.
        relocated = replace(self, document=self.document.relocate(path.parent))
        if suffix in FORMAT_BY_SUFFIX:
            return relocated.encode(FORMAT_BY_SUFFIX[suffix])
        # This refuses a suffix whose format cannot be written.
        text = self.text
        target = convert_for_path(path, relocated.document, text)
        if isinstance(target, OfficeDocument) or isinstance(self.document, OfficeDocument):
            return target.encode(text)
        return relocated.encode()


def normalise_document(
    source: str | Document,
    *,
    level: str = "modernised",
    corrections: CorrectionsArgument = None,
    keep: Collection[str] | None = None,
    decisions: bool = True,
    normaliser: Path | str | None = None,
) -> Normalised:
    """Normalise the spelling of `source` at `level`.

    `corrections` is a mapping, or the name of a set; by default, the current set.
    `keep` names the editorial options; by default, those of that set.
    With `decisions`, the review of a document at `level` overrides the normaliser.
    `normaliser` is a directory written by `motjuste train normaliser`.
    """
    document = create_document(source) if isinstance(source, str) else source
    text, spellings = document.text, resolve_corrections(corrections, level)
    excluded = document.find_excluded_spans(text)
    recorded = document.find_recorded_spellings(text, level)
    options = EditorialOptions.from_document(resolve_options(keep, corrections), document, text)
    readings = extract_readings(recorded)
    proposed = propose_changes(text, readings, level, spellings, normaliser, options)
    proposed = lower_after_drop_capitals(text, document.find_drop_capitals(text), proposed)
    changes = exclude_protected(excluded, restore_recorded_spellings(text, proposed, recorded))
    if decisions and not isinstance(source, str):
        snapshot = TextSnapshot(text, get_document_path(document))
        reviewed = load_reviewed_spellings(snapshot, level, excluded, recorded)
        changes = exclude_protected([Span(c.edit.start, c.edit.end) for c in reviewed], changes)
        changes = sorted(changes + reviewed, key=lambda change: change.edit.start)
    return Normalised(document, tuple(changes), level)


def propose_changes(
    text: str,
    readings: Sequence[Edit],
    level: str,
    corrections: Mapping[str, str],
    model_directory: Path | str | None = None,
    options: EditorialOptions = _NO_OPTIONS,
) -> list[Change]:
    """Return the normaliser's changes to `text`, which it reads through the file's `readings`."""
    normaliser = load_normaliser(model_directory)

    def normalise(read_text: str) -> list[Change]:
        changes = normaliser.normalise_text(read_text, level, corrections)
        if level == "modernised" and options.limits_modernisation:
            mapped_options = options.map_to_text(text, read_text)
            regularised = normaliser.normalise_text(read_text, "regularised")
            changes = limit_modernisation(
                read_text, changes, regularised, mapped_options, normaliser.forms
            )
        return keep_ampersands(read_text, changes) if "ampersand" in options.keep else changes

    return normalise_through_readings(text, readings, normalise)


def encode_changes(
    document: Document,
    text: str,
    changes: Iterable[Change],
    level: str,
    format: str,
    position: ReviewPosition | None = None,
) -> bytes:
    """Return the edition of `text`, the possibly edited text of `document`, in `format`.

    TEI also records each unchanged word that is doubtful, or on which the user overruled the
    normaliser, and `position`, so that the file alone resumes the review.
    """
    check_choice("format", format, EDITION_FORMATS)
    provenance_by_edit = {
        change.edit: change.provenance
        for change in changes
        if change.origin is not Origin.READING
        and (
            change.origin is not Origin.NORMALISER
            or change.doubtful
            or change.reading is not None
            or change.edit.text != text[change.edit.start : change.edit.end]
        )
    }
    return encode_edition(
        document, text, list(provenance_by_edit), format, level, provenance_by_edit, position
    )


@lru_cache(maxsize=2)
def load_normaliser(model_directory: Path | str | None, /) -> Normaliser:
    """Return the cached normaliser of `model_directory`, or the shipped one for None."""
    return Normaliser(get_lexicon(), Path(model_directory) if model_directory else None)


def resolve_corrections(
    corrections: CorrectionsArgument, level: str = "modernised"
) -> Mapping[str, str]:
    """Return `corrections` if it is a mapping, or else load the named or current set at `level`."""
    if isinstance(corrections, Mapping):
        return corrections
    with CorrectionStore() as store:
        return store.load_spellings(corrections, level)


def resolve_options(keep: Collection[str] | None, corrections: CorrectionsArgument) -> list[str]:
    """Return `keep` if it is given, or else the options of the set `corrections`, if it is one."""
    if keep is None and not isinstance(corrections, Mapping):
        with CorrectionStore() as store:
            return store.list_options(corrections)
    options = [keep] if isinstance(keep, str) else list(keep or ())
    for option in options:
        check_choice("keep", option, EDITORIAL_OPTIONS)
    return options


def exclude_protected(protected: Sequence[Span], changes: Iterable[Change]) -> list[Change]:
    """Return the `changes` that overlap none of the sorted `protected` spans."""
    return [
        change
        for change in changes
        if not has_overlap(protected, change.edit.start, change.edit.end)
    ]
