"""Open the decision store with a reader for every file format."""

from pathlib import Path

from motjuste.documents import Document, parse_document, read_source_bytes
from motjuste.errors import MotjusteError
from motjuste.storage.decisions.store import DecisionStore


def open_decision_store() -> DecisionStore:
    """Open the user's decision store, able to read documents of any supported format."""
    return DecisionStore(_read_text)


def get_document_path(document: Document) -> Path | None:
    """Return the path of `document`, or None for standard input and new texts."""
    # Standard input and new texts have a name too, but no suffix.
    is_file = isinstance(document.name, Path) or Path(document.name).suffix
    return Path(document.name) if is_file else None


def _read_text(path: Path) -> str | None:
    try:
        is_source = path.is_file() or path.is_dir()
        return parse_document(read_source_bytes(path), path).text if is_source else None
    except (MotjusteError, OSError):
        return None
